//! The games, and what a game must provide to be studied.

#[cfg(test)]
pub(crate) mod conformance;
mod diagram;
mod dyn_game;
mod external_bots;
mod listing;
mod market;
mod material;
mod outline;
mod playable;
mod registry;
mod scene;

pub(crate) mod heroscape;
pub(crate) mod pig;
pub(crate) mod valhalla;

pub(crate) use diagram::{Colour, Diagram, Stroke, Tile};
pub(crate) use dyn_game::DynGame;
pub(crate) use external_bots::ExternalBots;
pub use listing::Listing;
pub(crate) use market::{Arena, Army, Buyer, Market, MarketCard, Outcome, Pricing, Scoring};
pub(crate) use material::{Checked, Starter};
pub use outline::{Alarm, Chart, ChartKind, Finding, Highlight, Outline, Ruling, Telling};
pub use playable::{Playable, ReplayEvent, Told};
pub(crate) use registry::GameType;
pub use registry::Registry;
pub(crate) use scene::{MOST_SCENES, Piece, Row};
pub use scene::{Panel, Scene, Token};
