//! Turns a study file into variants, plays them, and keeps the results.
//!
//! Each part uses only those before it: `verdict`, `armies`, `plan`, `results`, `storage`, `run`, `advice`.

pub(crate) mod advice;
mod armies;
#[cfg(test)]
mod coverage;
mod error;
mod figures;
#[cfg(test)]
mod luck_tests;
mod plan;
mod results;
mod run;
mod storage;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use armies::{FoundArmies, Method};
pub(crate) use error::Error;
#[cfg(test)]
pub(crate) use figures::Figures;
pub(crate) use plan::{Job, MAX_SHARDS, Plan, Shard, Study, Variant};
pub(crate) use results::{Caution, FeaturedGame, GameId, Results, Summary, VariantResult};
pub(crate) use run::{Console, Extent, Run, Session, Start, interrupt, rewrite_report};
pub use run::{Played, play};
pub(crate) use storage::records::Split;
pub(crate) use storage::{Mark, Merged, OutputFile, OutputFolder, Saved, keep_edited, write_whole};
pub(crate) use verdict::{Balance, Fair, Verdict};
