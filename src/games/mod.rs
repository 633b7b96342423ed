//! The games, and what a game must provide to be studied.

mod about;
mod army_games;
mod bot_maker;
mod capabilities;
pub mod conformance;
mod diagram;
mod dyn_game;
mod external_bots;
mod listing;
mod market;
mod material;
mod narration;
mod outline;
mod playable;
mod registry;
mod scene;
mod side_games;

pub(crate) mod heroscape;
pub(crate) mod pig;
pub(crate) mod valhalla;

pub(crate) use about::{About, ArmyChoice, Lever, Topic};
pub(crate) use army_games::{ArmyGames, ArmyRules, Chosen, Matchup, Outcome, Scoring};
pub(crate) use capabilities::Capabilities;
pub(crate) use diagram::{Colour, Diagram, Stroke, Tile};
pub(crate) use dyn_game::{DynGame, Learner, Narration};
pub(crate) use external_bots::ExternalBots;
pub use listing::Listing;
pub(crate) use market::{Army, Brings, Buyer, Market, MarketCard, Mix, SearchOptions};
pub(crate) use material::{Checked, Starter};
pub(crate) use narration::{Branch, Moments};
pub use outline::{Alarm, Chart, ChartKind, Finding, Highlight, Outline, Ruling, Telling};
pub use playable::{Playable, ReplayEvent, Told};
pub(crate) use registry::GameType;
pub use registry::Registry;
pub(crate) use scene::{MOST_SCENES, Piece, Row};
pub use scene::{Panel, Scene, Token};
pub(crate) use side_games::SideGames;
