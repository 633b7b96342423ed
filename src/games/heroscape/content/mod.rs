//! What a game is played with: cards, armies and a scenario.

mod army;
mod battlefield;
mod card;
mod catalogue;
pub mod effects;
mod glyph;
mod ignored;
mod material;
pub mod powers;
mod scenario;
mod setup;
mod sides;
mod terrain_rules;
#[cfg(test)]
mod tests;
mod unit_sheet;
mod units;

pub use card::{Card, CardId, Kind, Origin, Size};
pub use glyph::Glyph;
pub use material::{check, lists, starter};
pub use powers::Powers;
pub use setup::{Army, Brandar, Ending, Ice, Rules, Scoring, Setup, Side, Snow, Storm, Tundra};
pub use sides::{footprint, stock};
#[cfg(test)]
pub use terrain_rules::Doors;
pub use terrain_rules::TerrainRules;
pub use units::Units;

/// The most figures in one game, of all seats together.
pub const MAX_FIGURES: usize = 128;
/// The most different cards in one army. The copies of a common card count once.
pub const MAX_ARMY_CARDS: usize = 20;
/// The most different cards in one game, counted army by army.
pub const MAX_CARDS_IN_PLAY: usize = 64;
/// The most cards that armies can be drawn from.
pub const MAX_CARDS: usize = 500;
/// The cards that Norn has of its own.
pub const CLASSIC_CARDS: usize = 208;
/// The most figures on one card.
pub const MAX_SQUAD: u8 = 8;
pub const MAX_GLYPHS: usize = 24;
pub const MAX_ROUNDS: u8 = 100;
/// The most dice that a card, a power or a storm can name.
pub const MAX_DICE: u8 = 20;
/// The most that a card's Life, Move, Range or Height, or a power's reach, can be.
pub const MAX_STAT: u8 = 30;
/// The most that Brandar can multiply other glyphs by.
pub const MAX_MULTIPLIER: u8 = 10;
