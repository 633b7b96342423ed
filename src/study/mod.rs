//! Turns a study file into variants, plays them, and keeps the results.

pub(crate) mod advice;
mod error;
mod file;
mod folder;
mod library;
mod plan;
mod results;
mod session;
mod summary;
#[cfg(test)]
mod tests;
mod verdict;

pub(crate) use error::Error;
pub(crate) use file::Study;
pub(crate) use folder::{OutputFile, OutputFolder};
pub use library::{Played, play};
pub(crate) use plan::{Plan, Variant};
pub(crate) use results::{Figures, Results, VariantResult};
pub(crate) use session::{Console, Session};
pub(crate) use summary::Summary;
pub(crate) use verdict::{Balance, Fair, Verdict};
