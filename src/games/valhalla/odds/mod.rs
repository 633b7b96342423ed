//! The odds of covering weapon symbols: exactly, and from tables for the heuristic.

mod exact;
mod table;

pub use exact::chance_to_cover;
pub use table::{Chances, Gap, Page, Shortfall};
