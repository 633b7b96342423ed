//! Bots that play any game.

mod command;
mod greedy;
mod guide;
mod options;
mod random;
mod search;

use crate::engine::{Game, Policy};
use crate::input::BadInput;
pub(crate) use command::{CommandBot, Programs};
pub use guide::Guide;
pub use options::HeuristicOptions;
pub(crate) use options::options_of;
use search::{MAX_SIMULATIONS, Search};

pub(crate) const NAMES: &[&str] = &["random", "greedy", "mcts:N", "cmd:PROGRAM ARGS"];

/// The bot of that name, or `None` if the name is not one of these.
pub(crate) fn by_name<G: Game>(
    game: &G,
    name: &str,
    guide: impl FnOnce() -> Option<Box<dyn Guide<G>>>,
) -> Result<Option<Box<dyn Policy<G>>>, BadInput> {
    Ok(Some(match name.split_once(':').unwrap_or((name, "")) {
        ("random", "") => Box::new(random::Random),
        ("greedy", "") => Box::new(greedy::Greedy::new(game)),
        ("mcts", count) => Box::new(Search::new(game, guide(), simulations(name, count)?)),
        _ => return Ok(None),
    }))
}

fn simulations(name: &str, count: &str) -> Result<u32, BadInput> {
    let count = count.trim().replace('_', "").parse().ok();
    count.filter(|count| (1..=MAX_SIMULATIONS).contains(count)).ok_or_else(|| {
        let problem = format!("the bot `{name}` needs a number of simulations from 1 to {MAX_SIMULATIONS}");
        BadInput::new(problem, "Write it like `mcts:200`.")
    })
}
