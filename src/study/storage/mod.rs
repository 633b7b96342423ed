//! What is kept on disk: output folders, checkpoints, saved results, shards and records.

mod checkpoint;
mod folder;
mod lock;
mod log;
mod manifest;
mod merge;
pub(super) mod records;
mod saved;
mod single_file;

pub(crate) use checkpoint::{Checkpoint, Found};
pub(crate) use folder::{OutputFile, OutputFolder, RESULTS, SPOOL};
pub(crate) use log::Mark;
pub(crate) use merge::{Merged, read_shard};
pub(crate) use saved::Saved;
pub(crate) use single_file::{keep_edited, write_whole};
