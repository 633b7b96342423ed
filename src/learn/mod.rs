//! The `expert` bot of any game, and how it is trained.
//!
//! A game supplies [`Features`]. A [`Model`] has a value network, which gives each seat's chance to win from a position,
//! and a network for each kind of decision, which scores its actions. An action's features may hold what the value
//! expects of it.

mod candidates;
mod expert;
mod features;
mod layout;
mod learning;
mod luck;
mod model;
mod network;
pub(crate) mod training;
mod value;

pub(crate) use candidates::Candidates;
pub(crate) use expert::Expert;
pub(crate) use features::{Features, chances_in};
pub(crate) use layout::{DecisionKind, Layout, features};
pub(crate) use learning::Learning;
pub(crate) use luck::LuckMeter;
pub(crate) use model::Model;
pub(crate) use value::{Chances, SeatInputs, Value};
