//! Battlefields as they are built, before any rule is applied to them.

mod hex;

pub use hex::Hex;

use super::content::Glyph;

/// The most floors of a map. Tables of range and sight grow with its square.
pub const MAX_FLOORS: usize = 3_000;

/// The highest level that a figure can stand on.
pub const MAX_LEVEL: u8 = 120;

/// A battlefield.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub name: String,
    /// In reading order, and from the ground up within a hex.
    pub floors: Vec<Floor>,
    pub walls: Vec<Wall>,
    pub glyphs: Vec<GlyphSpot>,
    pub zones: Vec<Vec<Spot>>,
}

/// A hex and a floor of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub at: Hex,
    pub level: u8,
}

/// The top of a stack of tiles. It is a space unless an obstacle stands on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Floor {
    pub at: Hex,
    /// Where a figure stands. Water and ice add none.
    pub level: u8,
    /// The underside of the stack: 0 on the table, more for an overhang.
    pub base: u8,
    pub terrain: Terrain,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Terrain {
    Grass,
    Rock,
    Sand,
    Water,
    Ice,
    Snow,
    /// One whose rules Norn lacks. Where a study allows it, it is plain ground.
    Other(String),
}

/// What no figure can enter, and sight cannot cross.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// Its top, in levels above its floor.
    pub peak: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// A hex of the glacier mountain with this number.
    Glacier(u16),
    /// One whose rules Norn lacks. Where a study allows it, it is a plain obstacle.
    Other(String),
}

/// A ruin's wall on the edge between two hexes, either of which may be off the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wall {
    pub between: [Hex; 2],
    /// The level that it stands on.
    pub base: u8,
    pub height: u8,
}

/// A glyph on the battlefield.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphSpot {
    pub spot: Spot,
    pub face: GlyphFace,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GlyphFace {
    Up(Glyph),
    /// Drawn at random in each game.
    Down,
    /// One whose rules Norn lacks. Where a study allows it, it is left off.
    Other(String),
}

impl Floor {
    pub fn spot(&self) -> Spot {
        Spot { at: self.at, level: self.level }
    }
}
