//! What is measured in a game, and what the report makes of it.

mod fates;
mod glyphs;
mod metrics;
mod outline;
mod spaces;
mod watcher;

pub use outline::outline;
pub use watcher::Watcher;
