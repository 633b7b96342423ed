//! Bots that play any game.

mod command;
mod greedy;
mod guide;
mod name;
mod options;
mod random;
mod search;

use crate::engine::{Game, Policy};
use crate::input::BadInput;
pub(crate) use command::{CommandBot, Programs};
pub use guide::Guide;
pub(crate) use name::{BotName, ExpertOptions};
pub use options::HeuristicOptions;
pub(crate) use options::{bans, options_of};
use search::Search;

pub(crate) const NAMES: &[&str] = &["random", "greedy", "mcts:N", "cmd:PROGRAM ARGS"];

pub(crate) fn random<G: Game>() -> Box<dyn Policy<G>> {
    Box::new(random::Random)
}

pub(crate) fn greedy<G: Game>(game: &G) -> Box<dyn Policy<G>> {
    Box::new(greedy::Greedy::new(game))
}

/// The bot `name`, whose number of simulations is written as `count`.
pub(crate) fn search<G: Game>(
    game: &G,
    guide: Option<Box<dyn Guide<G>>>,
    name: &str,
    count: &str,
) -> Result<Box<dyn Policy<G>>, BadInput> {
    Ok(Box::new(Search::new(game, guide, name::simulations(name, count)?)))
}
