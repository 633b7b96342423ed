//! Heroscape: the Master Game, with Thaelenk Tundra.

mod board;
mod bots;
pub(crate) mod content;
mod expert;
mod findings;
pub(crate) mod map;
pub(crate) mod odds;
mod playable;
mod replay;
mod rules;
#[cfg(test)]
mod tests;

pub(crate) use rules::{Heroscape, reach_alone};
