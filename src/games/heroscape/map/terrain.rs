//! The names of terrain and pieces, and what a map holds that Norn has no rules for.

use std::fmt;

use indexmap::IndexMap;

use super::{GlyphFace, Map, ObstacleKind, Terrain};
use crate::games::Colour;
use crate::games::heroscape::content::Glyph;
use crate::input::slug;

/// Each terrain that Norn plays, with its short name in a map file and its colour.
const RULED: [(Terrain, &str, Colour); 6] = [
    (Terrain::Grass, "g", [163, 204, 122]),
    (Terrain::Rock, "r", [176, 172, 168]),
    (Terrain::Sand, "s", [232, 211, 150]),
    (Terrain::Water, "w", [110, 165, 226]),
    (Terrain::Ice, "i", [190, 234, 242]),
    (Terrain::Snow, "sn", [252, 252, 255]),
];

/// What an obstacle stands on that has no tile beneath it.
const BARE: &str = "bare";

/// Each terrain that Norn can only draw, with its colour and whether its tiles have height.
const UNRULED: [(&str, Colour, bool); 12] = [
    (BARE, [255, 255, 255], true),
    ("asphalt", [84, 84, 92], true),
    ("concrete", [216, 214, 205], true),
    ("dungeon", [124, 116, 132], true),
    ("lava", [232, 72, 36], false),
    ("lavafield", [146, 62, 52], true),
    ("road", [196, 178, 160], true),
    ("shadow", [44, 40, 56], false),
    ("swamp", [108, 128, 62], true),
    ("swampwater", [84, 132, 120], false),
    ("wallwalk", [150, 142, 120], true),
    ("wellspring", [190, 160, 236], false),
];

impl Terrain {
    /// The terrain of a full or a short name.
    pub fn named(name: &str) -> Option<Self> {
        let name = slug(name).replace('-', "");
        let ruled = RULED.into_iter().find(|(terrain, short, _)| terrain.name() == name || *short == name);
        let unruled = || UNRULED.iter().any(|(known, ..)| *known == name).then(|| Self::Other(name.clone()));
        ruled.map(|(terrain, ..)| terrain).or_else(unruled)
    }

    pub(super) fn bare() -> Self {
        Self::Other(BARE.into())
    }

    pub fn is_tile(&self) -> bool {
        self.name() != BARE
    }

    pub(super) fn names() -> impl Iterator<Item = String> {
        let ruled = RULED.into_iter().map(|(terrain, ..)| terrain.name().to_owned());
        ruled.chain(UNRULED.iter().map(|(name, ..)| (*name).to_owned()))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Grass => "grass",
            Self::Rock => "rock",
            Self::Sand => "sand",
            Self::Water => "water",
            Self::Ice => "ice",
            Self::Snow => "snow",
            Self::Other(name) => name,
        }
    }

    pub fn short_name(&self) -> &str {
        RULED.iter().find(|(terrain, ..)| terrain == self).map_or(self.name(), |&(_, short, _)| short)
    }

    /// Whether a tile of it adds a level.
    pub(super) fn has_height(&self) -> bool {
        let flat = UNRULED.iter().any(|&(name, _, solid)| name == self.name() && !solid);
        !flat && !matches!(self, Self::Water | Self::Ice)
    }

    pub(super) fn colour(&self) -> Colour {
        let ruled = RULED.iter().map(|(terrain, _, colour)| (terrain.name(), *colour));
        let mut all = ruled.chain(UNRULED.iter().map(|&(name, colour, _)| (name, colour)));
        all.find(|(name, _)| *name == self.name()).map_or([200; 3], |(_, colour)| colour)
    }
}

/// The glyphs of later sets, which Norn can only draw, each with its letter in a VirtualScape file.
pub(super) const LATER_GLYPHS: [(u8, &str); 11] = [
    (b'L', "Lodin"),
    (b'S', "Sturla"),
    (b'R', "Rannveig"),
    (b'J', "Jalgard"),
    (b'W', "Wannok"),
    (b'P', "Proftaka"),
    (b'O', "Oreld"),
    (b'N', "Nilrend"),
    (b'C', "Crevcor"),
    (b'T', "Thorian"),
    (b'U', "Ulaniva"),
];

impl GlyphFace {
    /// Every face that has a name.
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let others = LATER_GLYPHS.iter().map(|&(_, name)| name).chain(["treasure", "unknown"]);
        let others = others.map(|name| Self::Other(name.to_owned()));
        Glyph::ALL.into_iter().map(Self::Up).chain([Self::Down]).chain(others)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let name = slug(name);
        Self::all().find(|face| slug(&face.to_string()) == name)
    }
}

impl fmt::Display for GlyphFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Up(glyph) => glyph.fmt(f),
            Self::Down => f.write_str("face-down"),
            Self::Other(name) => f.write_str(name),
        }
    }
}

/// Something on a map that Norn has no rules for.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Unruled {
    pub name: String,
    /// In hexes, or for glyphs and fittings in pieces.
    pub count: usize,
    /// What becomes of it where a study allows it.
    pub played: &'static str,
}

const GROUND: &str = "played as plain ground";
const OBSTACLE: &str = "played as plain obstacles";
const LEFT_OFF: &str = "left off";

impl Map {
    /// All that it holds, with these glyphs on it, that Norn has no rules for.
    pub fn unruled(&self, glyphs: &[super::GlyphSpot]) -> Vec<Unruled> {
        let ground = self.floors.iter().filter_map(|floor| match &floor.terrain {
            Terrain::Other(name) if floor.terrain.is_tile() || floor.is_space() => {
                Some((name.clone(), GROUND))
            }
            _ => None,
        });
        let obstacles = self.floors.iter().filter_map(|floor| match &floor.obstacle.as_ref()?.kind {
            ObstacleKind::Other(name) => Some((name.clone(), OBSTACLE)),
            ObstacleKind::Glacier(_) => None,
        });
        let fittings = self.fittings.iter().map(|fitting| (fitting.name.clone(), LEFT_OFF));
        let glyphs = glyphs.iter().filter(|glyph| matches!(glyph.face, GlyphFace::Other(_)));
        let glyphs = glyphs.map(|glyph| (format!("{} glyph", glyph.face), LEFT_OFF));
        let mut counts = IndexMap::<_, usize>::new();
        let things = ground.chain(obstacles).chain(fittings).chain(glyphs);
        things.for_each(|thing| *counts.entry(thing).or_default() += 1);
        counts.into_iter().map(|((name, played), count)| Unruled { name, count, played }).collect()
    }
}

impl fmt::Display for Unruled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = match (self.played == LEFT_OFF, self.count) {
            (true, 1) => "piece",
            (true, _) => "pieces",
            (false, 1) => "hex",
            (false, _) => "hexes",
        };
        write!(f, "{} ({} {unit})", self.name, self.count)
    }
}
