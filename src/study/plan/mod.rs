//! What is to be played: a study file, the variants that it sets up, and the facts that identify a run.

mod file;
mod job;
mod setup_keys;
mod shard;
mod variants;

pub(crate) use file::Study;
pub(crate) use job::{Job, facts};
pub(crate) use setup_keys::SetupKeys;
pub(crate) use shard::{MAX_SHARDS, SHARD, Shard};
pub(crate) use variants::{Plan, Variant};
