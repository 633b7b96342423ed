//! The games, and what a game must provide to be studied.

#[cfg(test)]
pub(crate) mod conformance;
mod diagram;
mod fixture;
mod guests;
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
pub(crate) use fixture::Fixture;
pub(crate) use guests::Guests;
pub use listing::Listing;
pub(crate) use market::{Arena, Army, Buyer, Market, Outcome, Pricing, Scoring, Ware};
pub(crate) use material::{Checked, Starter};
pub use outline::{Alarm, Chart, ChartKind, Finding, Outline, Ruling, Telling};
pub use playable::{Playable, Told};
pub(crate) use registry::Entry;
pub use registry::Registry;
pub(crate) use scene::{MOST_SCENES, Piece, Row};
pub use scene::{Panel, Scene, Token};
