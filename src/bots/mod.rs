//! Bots that play any game.

mod random;

use crate::engine::{Game, Policy};
use crate::input::BadInput;

pub(crate) const NAMES: &[&str] = &["random"];

/// The bot of that name, or `None` if the name is not one of these.
pub(crate) fn by_name<G: Game>(name: &str) -> Result<Option<Box<dyn Policy<G>>>, BadInput> {
    Ok(match name {
        "random" => Some(Box::new(random::Random)),
        _ => None,
    })
}
