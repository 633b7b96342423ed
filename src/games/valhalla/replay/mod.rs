//! A game as people and outside bots read it.

mod covering;
mod json;
mod moments;
mod scene;
mod story;

pub use json::{ability_list, card_list, setup_json, view_json};
pub use moments::Finder;
pub use scene::scene;
pub use story::tell;
