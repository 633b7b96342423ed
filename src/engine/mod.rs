//! Plays games: the traits that games and bots implement, chance, forks and the parallel runner.

mod card_swings;
mod chance;
mod counter;
mod deck;
mod die;
mod game;
mod game_loop;
mod luck_removal;
mod notable;
mod observer;
mod policy;
mod progress;
mod runner;
mod seat;
mod shared;
mod simulation;
mod tallies;
#[cfg(test)]
mod tests;

pub(crate) use card_swings::{CardMetrics, CardSimulator, card_metric, group_metric};
pub use chance::{Luck, Stream};
pub(crate) use deck::{CardGroup, CardNumber, CardUse, Deck, DeckCard};
pub use die::{Die, Roll};
pub(crate) use game::emptied;
pub use game::{Game, Status};
pub use game_loop::Fork;
pub(crate) use game_loop::GameLoop;
pub(crate) use luck_removal::LuckSource;
pub use observer::{Measure, Observer};
pub use policy::{BotFailure, Decision, Policy};
pub(crate) use progress::Progress;
pub(crate) use runner::{GameFailure, Queue, Runner, WorkerOutput};
pub use seat::{MAX_SEATS, Seat, WHOLE_WIN, Winners};
pub(crate) use shared::{Interner, Shared};
pub(crate) use simulation::{GameSimulator, Lineup, Simulation, Simulator, StandardMetrics};
pub(crate) use tallies::{Pairing, Tallies};
