//! Heroscape: the Master Game, with Thaelenk Tundra.

pub(crate) mod content;
pub(crate) mod map;
