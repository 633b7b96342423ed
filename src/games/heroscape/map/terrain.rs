//! The names and colours of terrain, obstacles and glyphs.

use std::fmt;

use super::{GlyphFace, Obstacle, ObstacleKind, Terrain};
use crate::games::Colour;
use crate::games::heroscape::content::Glyph;
use crate::input::slug;

/// Each terrain that Norn plays, with its name, its short name in a map file and its colour.
static RULED: [(Terrain, &str, &str, Colour); 19] = [
    (Terrain::Grass, "grass", "g", [163, 204, 122]),
    (Terrain::Rock, "rock", "r", [176, 172, 168]),
    (Terrain::Sand, "sand", "s", [232, 211, 150]),
    (Terrain::Water, "water", "w", [110, 165, 226]),
    (Terrain::Ice, "ice", "i", [190, 234, 242]),
    (Terrain::Snow, "snow", "sn", [252, 252, 255]),
    (Terrain::Road, "road", "rd", [196, 178, 160]),
    (Terrain::WallWalk, "wallwalk", "wk", [150, 142, 120]),
    (Terrain::Lava, "lava", "l", [232, 72, 36]),
    (Terrain::LavaField, "lavafield", "lf", [146, 62, 52]),
    (Terrain::Swamp, "swamp", "sw", [108, 128, 62]),
    (Terrain::SwampWater, "swampwater", "ws", [84, 132, 120]),
    (Terrain::Shadow, "shadow", "sh", [44, 40, 56]),
    (Terrain::Wellspring, "wellspring", "ww", [190, 160, 236]),
    (Terrain::Dungeon, "dungeon", "d", [124, 116, 132]),
    (Terrain::Asphalt, "asphalt", "a", [84, 84, 92]),
    (Terrain::Concrete, "concrete", "c", [216, 214, 205]),
    (Terrain::Wood, "wood", "wd", [176, 130, 84]),
    (Terrain::Ancient, "ancient", "at", [206, 190, 130]),
];

/// What an obstacle stands on that has no tile beneath it.
const BARE: &str = "bare";
const TOXIC_WATER: &str = "toxicwater";

/// Each terrain that Norn can only draw, with its colour.
const UNRULED: [(&str, Colour); 3] =
    [(BARE, [255, 255, 255]), ("toxic", [150, 170, 40]), (TOXIC_WATER, [190, 230, 60])];

/// How the name starts of a map maker's own tile, and of a tile with a code that Norn does not know.
pub(super) const CUSTOM: &str = "custom-";
pub(super) const UNKNOWN: &str = "unknown-";

impl Terrain {
    /// The terrain of a full or a short name.
    pub fn named(name: &str) -> Option<Self> {
        let name = slug(name);
        if name.starts_with(CUSTOM) || name.starts_with(UNKNOWN) {
            return Some(Self::Other(name));
        }
        let name = name.replace('-', "").replace("moltenlava", "lava");
        let ruled = RULED.iter().find(|(_, full, short, _)| *full == name || *short == name);
        let unruled = || UNRULED.iter().any(|(known, _)| *known == name).then(|| Self::Other(name.clone()));
        ruled.map(|(terrain, ..)| terrain.clone()).or_else(unruled)
    }

    /// Ground that is known only by a name or a code, which follows `prefix`.
    pub(super) fn other(prefix: &str, name: &str) -> Self {
        let name = slug(&name.chars().take(40).collect::<String>());
        Self::Other(format!("{prefix}{}", if name.is_empty() { "tile" } else { &name }))
    }

    pub(super) fn bare() -> Self {
        Self::Other(BARE.into())
    }

    pub fn is_tile(&self) -> bool {
        self.name() != BARE
    }

    pub fn is_custom(&self) -> bool {
        self.name().starts_with(CUSTOM)
    }

    pub fn is_road(&self) -> bool {
        matches!(self, Self::Road | Self::WallWalk)
    }

    /// Whether it can wound or destroy a figure on it.
    pub fn burns(&self) -> bool {
        matches!(self, Self::Lava | Self::LavaField)
    }

    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        RULED.iter().map(|&(_, name, ..)| name)
    }

    fn row(&self) -> Option<&'static (Self, &'static str, &'static str, Colour)> {
        RULED.iter().find(|(terrain, ..)| terrain == self)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Other(name) => name,
            _ => self.row().map_or("", |&(_, name, ..)| name),
        }
    }

    pub fn short_name(&self) -> &str {
        self.row().map_or(self.name(), |&(_, _, short, _)| short)
    }

    /// Whether a tile of it adds a level.
    pub(super) fn has_height(&self) -> bool {
        match self {
            Self::Water | Self::Ice | Self::Lava | Self::SwampWater | Self::Shadow | Self::Wellspring => {
                false
            }
            Self::Other(name) => name != TOXIC_WATER,
            _ => true,
        }
    }

    pub(super) fn colour(&self) -> Colour {
        let unruled = UNRULED.iter().find(|(name, _)| *name == self.name()).map(|&(_, colour)| colour);
        self.row().map(|&(.., colour)| colour).or(unruled).unwrap_or([200; 3])
    }
}

/// Each obstacle that Norn plays, glaciers aside, with its name and its usual height.
pub(super) static OBSTACLES: [(ObstacleKind, &str, u8); 6] = [
    (ObstacleKind::Tree, "tree", 10),
    (ObstacleKind::Jungle, "jungle", 9),
    (ObstacleKind::LaurPillar, "Laur pillar", 10),
    (ObstacleKind::CastleWall, "castle wall", 10),
    (ObstacleKind::Outcrop, "outcrop", 7),
    (ObstacleKind::Hive, "hive", 17),
];

impl Obstacle {
    /// The one of this name at its usual height, if Norn has its rules.
    pub(super) fn named(name: &str) -> Option<Self> {
        let found = OBSTACLES.iter().find(|(_, known, _)| slug(known) == slug(name));
        found.map(|(kind, _, peak)| Self { kind: kind.clone(), peak: *peak })
    }

    pub fn name(&self) -> &str {
        match &self.kind {
            ObstacleKind::Glacier(_) => "glacier",
            ObstacleKind::Other(name) => name,
            kind => OBSTACLES.iter().find(|(known, ..)| known == kind).map_or("", |&(_, name, _)| name),
        }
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
        let others = super::hexoscape::glyph_names().chain(["treasure", "unknown"]);
        let others = others.filter(|name| Glyph::ALL.iter().all(|glyph| glyph.to_string() != *name));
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
