//! Plays a plan, with progress, Ctrl-C and checkpoints or without them.

mod best_armies;
mod command;
mod in_memory;
pub(crate) mod interrupt;
mod library;
mod matchups;
mod session;

pub(crate) use command::{Extent, Run, rewrite_report};
pub use library::{Played, play};
pub(crate) use matchups::MatchupPlayer;
pub(crate) use session::{Console, Session, Start};
