use serde::{Deserialize, Serialize};

use super::effects::Stat;
use super::{MAX_STAT, Powers};

/// A card's place in [`Setup::cards`](super::Setup::cards).
pub type CardId = u16;

/// An Army Card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub species: String,
    pub class: String,
    pub general: String,
    pub personality: String,
    /// The box that it came in.
    pub set: String,
    pub kind: Kind,
    pub unique: bool,
    /// An army may hold it several times, and each copy is a card of its own.
    pub uncommon: bool,
    /// 1 for a hero.
    pub figures: u8,
    pub size: Size,
    pub height: u8,
    /// The spaces that one figure covers: 1 or 2.
    pub hexes: u8,
    pub life: u8,
    #[serde(rename = "move")]
    pub moves: u8,
    pub range: u8,
    pub attack: u8,
    pub defense: u8,
    pub points: u16,
    pub powers: Powers,
    #[serde(skip)]
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// One of the first 17, or the user's own. These are the pool unless a study names another.
    #[default]
    Base,
    /// One of the other classic cards.
    Later,
}

impl Card {
    /// Whether powers treat it as unique, as they do an uncommon hero.
    #[inline]
    pub fn is_unique(&self) -> bool {
        self.unique || self.uncommon
    }

    pub fn starts_off_board(&self) -> bool {
        self.powers.the_drop.is_some() || self.powers.always(Stat::Reserve) > 0
    }

    /// Its name without the edition, as in `(SotM)`. No army holds two unique cards that share it.
    pub fn person(&self) -> &str {
        self.name.strip_suffix(" (SotM)").unwrap_or(&self.name)
    }

    /// A power of its that Norn cannot play, and why.
    pub fn lacks(&self) -> Option<(String, &'static str)> {
        self.powers.written.iter().find_map(|power| Some((power.title(), power.lacks()?)))
    }

    /// Its Height, for going up and down.
    pub fn climb(&self) -> u8 {
        let passives = self.powers.written.iter().flat_map(|power| &power.rule.passives);
        let gains = passives.filter(|passive| passive.stat == Stat::Climb).map(|passive| {
            let levels = if passive.amount.per.is_some() { self.height } else { 1 };
            (i32::from(passive.amount.each) * i32::from(levels)).min(passive.amount.most.into())
        });
        (i32::from(self.height) + gains.sum::<i32>()).clamp(1, MAX_STAT.into()) as u8
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Hero,
    Squad,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Size {
    Small,
    Medium,
    Large,
    Huge,
}
