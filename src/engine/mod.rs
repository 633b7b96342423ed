//! Plays games: the traits that games and bots implement, chance, forks and the parallel runner.

mod chance;
mod contest;
mod game;
mod ledger;
mod notable;
mod observer;
mod policy;
mod runner;
mod seat;
mod table;
mod tallies;
#[cfg(test)]
mod tests;

pub use chance::{Luck, Stream};
pub(crate) use contest::{Contest, Dealer, Lineup, MeasuredTable, StandardMetrics};
pub(crate) use game::emptied;
pub use game::{Game, Status};
pub(crate) use ledger::Ledger;
pub use observer::{Measure, Observer};
pub use policy::{BotFailure, Decision, Policy};
pub(crate) use runner::{GameFailure, Queue, Runner, Share};
pub use seat::{MAX_SEATS, Seat, WHOLE_WIN, Winners};
pub use table::Fork;
pub(crate) use table::Table;
pub(crate) use tallies::{Pairing, Tallies};
