//! What is measured in a game, and what the report makes of it.

mod about;
mod draft;
mod fates;
mod glyphs;
mod metrics;
mod moments;
mod outline;
mod spaces;
mod watcher;

pub use moments::Finder;
pub use outline::outline;
pub use watcher::Watcher;
