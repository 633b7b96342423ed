use serde::{Deserialize, Serialize};

use super::Powers;

/// A card's place in [`Setup::cards`](super::Setup::cards).
pub type CardId = u8;

/// An Army Card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub species: String,
    pub class: String,
    pub kind: Kind,
    pub unique: bool,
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
