//! What stands on the edges of hexes: walls, doors and ladders.

use super::{Hex, Map, Spot};
use crate::input::slug;

/// A wall on the edge between two hexes, either of which may be off the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wall {
    /// The hex that holds it, and the one outside.
    pub between: [Hex; 2],
    /// The level that it stands on.
    pub base: u8,
    pub height: u8,
    pub kind: WallKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WallKind {
    Ruin,
    RoadWall,
    Battlement,
    Laur,
    Fortified,
    Door,
}

impl WallKind {
    pub const ALL: [Self; 6] =
        [Self::Ruin, Self::RoadWall, Self::Battlement, Self::Laur, Self::Fortified, Self::Door];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ruin => "ruin",
            Self::RoadWall => "road wall",
            Self::Battlement => "battlement",
            Self::Laur => "Laur wall",
            Self::Fortified => "fortified wall",
            Self::Door => "door",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| slug(kind.name()) == slug(name))
    }

    pub const fn height(self) -> u8 {
        match self {
            Self::Ruin => 6,
            Self::RoadWall | Self::Battlement => 2,
            Self::Laur => 10,
            Self::Fortified => 8,
            Self::Door => 9,
        }
    }

    /// Whether a walker can climb over it.
    pub fn is_low(self) -> bool {
        matches!(self, Self::RoadWall | Self::Battlement)
    }

    /// A wall of this kind on one side of a hex.
    pub fn on(self, Spot { at, level }: Spot, side: usize) -> Wall {
        Wall { between: [at, at.step(side % 6)], base: level, height: self.height(), kind: self }
    }
}

/// Rungs one above another, over the space at their foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ladder {
    pub foot: Spot,
    /// The direction of what it leans on.
    pub side: usize,
    pub rungs: u8,
}

impl Ladder {
    /// The levels that one rung spans.
    pub const RUNG: u8 = 2;

    /// The level that a figure stands on at each rung, from the lowest.
    pub fn levels(self) -> impl Iterator<Item = u8> {
        (0..self.rungs).map(move |rung| self.foot.level + 1 + Self::RUNG * rung)
    }
}

impl Map {
    /// Hangs one of an editor's rungs, which may lengthen the ladder beneath. Returns whether it could.
    pub(super) fn hang_rung(&mut self, foot: Spot, side: usize, z: u8) -> bool {
        let rungs = z.saturating_sub(foot.level) / Ladder::RUNG + 1;
        let ladder = Ladder { foot, side, rungs };
        if !self.has_room_for(ladder) {
            return false;
        }
        match self.ladders.iter_mut().find(|lower| lower.foot == foot) {
            Some(lower) if lower.side != side => return false,
            Some(lower) => lower.rungs = lower.rungs.max(rungs),
            None => self.ladders.push(ladder),
        }
        true
    }

    /// Whether a ladder stands on a space, and ends beneath any floor above it and within the limit of height.
    pub(super) fn has_room_for(&self, ladder: Ladder) -> bool {
        let Some(index) = self.index_of(ladder.foot) else { return false };
        let above = self.floors.get(index + 1).filter(|above| above.at == ladder.foot.at);
        let top = u16::from(ladder.foot.level) + u16::from(Ladder::RUNG) * u16::from(ladder.rungs);
        self.floors[index].is_space() && top <= above.map_or(super::MAX_LEVEL, |above| above.base).into()
    }

    /// Its floors and its ladders' rungs, which together are held to the limit of spaces.
    pub(super) fn size(&self) -> usize {
        self.floors.len() + self.ladders.iter().map(|ladder| usize::from(ladder.rungs)).sum::<usize>()
    }
}
