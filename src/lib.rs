//! Norn plays a board game a great many times, and tells its designer what the rules do and how sure that is.
//!
//! The library is for adding a game or a bot: implement [`Game`] and [`Playable`], add the game to a
//! [`Registry`], and hand that to [`main`].

#![warn(missing_docs)]

mod bots;
mod cli;
mod engine;
mod games;
mod input;
mod learn;
mod report;
mod stats;
mod study;
#[cfg(test)]
mod testing;

pub use bots::{Guide, HeuristicOptions};
pub use cli::main;
pub use engine::{
    BotFailure, Decision, Die, Fork, Game, Luck, MAX_SEATS, Measure, Observer, Policy, Roll, Seat, Status,
    Stream, WHOLE_WIN, Winners,
};
pub use games::conformance;
pub use games::{
    Alarm, Chart, ChartKind, Finding, Highlight, Listing, Outline, Panel, Playable, Registry, ReplayEvent,
    Ruling, Scene, Telling, Token, Told,
};
pub use input::{BadInput, Settings};
pub use stats::{Column, Estimate, Metric, MetricId, MetricList, Rows, Scorecard};
pub use study::{Played, play};

/// The types that a bot for Pig needs.
pub mod pig {
    pub use crate::games::pig::{Action, Pig, Position};
}
