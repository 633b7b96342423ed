//! Battlefields as they are built, before any rule is applied to them.

mod diagram;
mod edges;
mod file;
mod hex;
mod hexoscape;
mod link;
mod own;
mod pieces;
mod places;
mod recast;
mod shape;
mod symmetry;
mod terrain;
#[cfg(test)]
mod tests;
mod unruled;
mod virtualscape;
mod write;
mod zones;

pub use edges::{Ladder, Wall, WallKind};
pub use hex::Hex;

use super::content::Glyph;

/// The most floors of a map. Tables of range and sight grow with its square.
pub const MAX_FLOORS: usize = 3_000;

/// The highest level that a figure can stand on.
pub const MAX_LEVEL: u8 = 120;

/// The farthest that a column or a row can be from 0.
pub const MAX_COORDINATE: i16 = 500;

/// A battlefield.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    pub name: String,
    /// Who made it, or where it came from.
    pub source: String,
    /// In reading order, and from the ground up within a hex.
    pub floors: Vec<Floor>,
    pub walls: Vec<Wall>,
    pub ladders: Vec<Ladder>,
    pub glyphs: Vec<GlyphSpot>,
    pub zones: Vec<Vec<Spot>>,
    pub fittings: Vec<Fitting>,
    /// Each place where it breaks a rule of building, as a clause.
    pub breaches: Vec<String>,
}

/// A piece that is left off in play: an ornament such as a flag or, where a study allows it, one whose
/// rules Norn lacks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fitting {
    pub name: String,
    pub spot: Spot,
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
    Road,
    WallWalk,
    /// Molten lava.
    Lava,
    LavaField,
    Swamp,
    SwampWater,
    Shadow,
    Wellspring,
    Dungeon,
    Asphalt,
    Concrete,
    Wood,
    Ancient,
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
    Tree,
    Jungle,
    LaurPillar,
    CastleWall,
    Outcrop,
    Hive,
    /// One whose rules Norn lacks. Where a study allows it, it is a plain obstacle.
    Other(String),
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

impl Map {
    /// The floors of one hex, from the ground up.
    pub fn floors_at(&self, at: Hex) -> &[Floor] {
        &self.floors[self.span(at)]
    }

    /// Its size in words.
    pub fn extent(&self) -> String {
        let levels = || self.floors.iter().filter(|floor| floor.is_space()).map(|floor| floor.level);
        match (levels().count(), levels().min().unwrap_or(0), levels().max().unwrap_or(0)) {
            (0, ..) => "no space".into(),
            (1, level, _) => format!("1 space at level {level}"),
            (spaces, low, high) if low == high => format!("{spaces} spaces at level {low}"),
            (spaces, low, high) => format!("{spaces} spaces at levels {low} to {high}"),
        }
    }

    /// The index in `floors` of the one at `spot`.
    pub fn index_of(&self, spot: Spot) -> Option<usize> {
        self.floors.binary_search_by_key(&spot, Floor::spot).ok()
    }

    fn span(&self, at: Hex) -> std::ops::Range<usize> {
        let before = |last: bool| self.floors.partition_point(|f| f.at < at || last && f.at == at);
        before(false)..before(true)
    }
}

impl Floor {
    pub fn is_space(&self) -> bool {
        self.obstacle.is_none()
    }

    pub fn spot(&self) -> Spot {
        Spot { at: self.at, level: self.level }
    }
}
