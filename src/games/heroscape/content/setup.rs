use serde::{Deserialize, Serialize};

use super::{Card, CardId, TerrainRules, Units};
use crate::engine::Seat;
use crate::games::heroscape::map::{GlyphSpot, Map, Spot};
use crate::games::{Mix, SearchOptions};

/// A scenario with a study's settings laid over it: whole, checked, and within every limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub title: String,
    pub map: Map,
    /// Every card that an army can name.
    pub cards: Vec<Card>,
    /// Each card's other names.
    pub aliases: Vec<Vec<String>>,
    /// The cards that random armies are drawn from.
    pub pool: Vec<CardId>,
    /// Each card of which the pool has only so many, for all best and drafted armies together.
    pub copies: Vec<(CardId, usize)>,
    pub search: SearchOptions,
    /// One a seat.
    pub sides: Vec<Side>,
    /// A random army's limit is drawn anew in each game, up to this many points either side of its seat's.
    pub points_spread: u16,
    /// Both seats' random armies are the same one.
    pub mirror: bool,
    /// The most spaces of a start zone that an army may take.
    pub army_hexes: Option<u8>,
    pub scoring: Scoring,
    /// Whether to measure what the map does: its glyphs' worth, its use, and the armies that it favours.
    pub map_report: bool,
    /// The glyphs in play, each on a space of its own. The map's own lists are not read in play.
    pub glyphs: Vec<GlyphSpot>,
    pub snow: Snow,
    pub ice: Ice,
    pub rounds: u8,
    pub storm: Storm,
    pub brandar: Brandar,
    pub ending: Ending,
    pub rules: Rules,
    /// What a report must say before any figure, such as terrain that is played as plain ground.
    pub caveats: Vec<String>,
}

/// One seat's army and start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub points: u16,
    pub army: Army,
    /// The cards that its army must hold. A typed army has been checked for them.
    pub requires: Vec<CardId>,
    /// Never empty, and with no glyph in it that the scenario forbids.
    pub zone: Vec<Spot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Army {
    /// A new legal army each game, with no room for another card.
    Random,
    /// Never empty. A common card is listed once for each copy.
    Typed(Vec<CardId>),
    /// One of the armies that a search has found, by their cards' numbers. Until then, a random army.
    Best(Mix),
    /// Picked card by card as the game begins. If one seat drafts, all do.
    Drafted,
}

impl Setup {
    /// Its cards, for reading an army list.
    pub fn units(&self) -> Units {
        Units { cards: self.cards.clone(), aliases: self.aliases.clone() }
    }

    pub fn is_drafted(&self) -> bool {
        self.sides[0].army == Army::Drafted
    }

    pub fn has_best_seat(&self) -> bool {
        self.sides.iter().any(|side| matches!(side.army, Army::Best(_)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Snow {
    Light,
    Heavy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ice {
    Normal,
    Slippery,
}

/// The storm that may come at the end of each round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Storm {
    /// It comes on a d20 of this or less, so 0 is no storm.
    pub roll: u8,
    pub dice: u8,
}

/// What the Glyph of Brandar does for its holder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brandar {
    /// Shelter from the storm of each round, though never from a last storm.
    pub shelters: bool,
    /// What the holder's other glyphs are multiplied by.
    pub multiplier: u8,
}

/// Who wins if several armies are left after the last round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The most points left. A tie is shared.
    Points,
    /// The most figures on ice or snow. A tie goes to `ties` if that seat is in it, and is otherwise shared.
    IceAndSnow { ties: Option<Seat> },
    /// The last to survive a storm that never stops. It has at least one die.
    LastStorm { dice: u8 },
}

/// What a card counts for when the points left are added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scoring {
    /// All its points, while it has a figure left.
    Full,
    /// The share of its figures that is left, or for a hero of its life.
    Partial,
}

/// The rulings that are switches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub tundra: Tundra,
    pub major_fall_dice: u8,
    pub fly_over_glaciers: bool,
    pub traverse_provokes: bool,
    pub terrain: TerrainRules,
}

/// Which of the Tundra sheet's terrain rules are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tundra {
    /// Every hex of ice or snow counts as 1, whatever the scenario says.
    Basic,
    Master,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            tundra: Tundra::Master,
            major_fall_dice: 3,
            fly_over_glaciers: true,
            traverse_provokes: true,
            terrain: TerrainRules::default(),
        }
    }
}
