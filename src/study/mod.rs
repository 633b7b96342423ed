//! Turns a study file into variants, plays them, and keeps the results.

pub(crate) mod advice;
mod checkpoint;
#[cfg(test)]
mod coverage;
mod error;
mod file;
mod folder;
pub(crate) mod interrupt;
mod job;
mod library;
mod lock;
mod log;
mod plan;
mod precision;
mod records;
mod results;
mod run;
mod saved;
mod session;
mod shard;
mod showing;
mod summary;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use error::Error;
pub(crate) use file::Study;
pub(crate) use folder::{OutputFile, OutputFolder};
pub(crate) use job::Job;
pub use library::{Played, play};
pub(crate) use plan::{Plan, Variant};
pub(crate) use precision::Precision;
pub(crate) use records::Split;
pub(crate) use results::{Figures, Results, VariantResult};
pub(crate) use run::{Extent, Run, rewrite_report};
pub(crate) use saved::Saved;
pub(crate) use session::{Console, Session, Start};
pub(crate) use shard::{MAX_SHARDS, Merged, Shard};
pub(crate) use showing::{GameId, Showing};
pub(crate) use summary::Summary;
pub(crate) use verdict::{Balance, Fair, Verdict};
