//! Plays the powers that are written in Norn's vocabulary.
//!
//! A card's powers are compiled into a [`Script`]. Its passives change what [`query`] answers. Its effects are put on
//! the [`stack`] by their triggers, and their [`deeds`] are done one at a time, with [`choices`] where there are any.

mod choices;
mod control;
mod deeds;
mod placing;
mod query;
mod script;
mod special;
mod stack;
mod turns;

pub use query::{Blow, Query, Scene};
pub use script::{PowerId, Script, forms};
pub use stack::{Boost, Harm, Powers as PowerState, Run, Strike, Task};
