//! What a map holds that Norn has no rules for.

use std::fmt;

use indexmap::IndexMap;

use super::{GlyphFace, GlyphSpot, Map, ObstacleKind, Terrain};

/// Pieces that are no part of the battlefield's rules, so that a map plays without them.
const ORNAMENTS: [&str; 5] =
    ["figure", "flag", "objective marker", "treasure glyph", "start marker on no space"];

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
    pub fn unruled(&self, glyphs: &[GlyphSpot]) -> Vec<Unruled> {
        self.unplayed(glyphs).filter(|thing| !ORNAMENTS.contains(&thing.name.as_str())).collect()
    }

    /// A sentence that names the ornaments that are left off, if there are any.
    pub fn ornaments(&self, glyphs: &[GlyphSpot]) -> Option<String> {
        let ornaments = self.unplayed(glyphs).filter(|thing| ORNAMENTS.contains(&thing.name.as_str()));
        let names: Vec<String> = ornaments.map(|thing| thing.to_string()).collect();
        (!names.is_empty()).then(|| format!("These are left off {}: {}.", self.name, names.join(", ")))
    }

    fn unplayed(&self, glyphs: &[GlyphSpot]) -> impl Iterator<Item = Unruled> {
        let ground = self.floors.iter().filter_map(|floor| match &floor.terrain {
            Terrain::Other(name) if floor.terrain.is_tile() || floor.is_space() => {
                Some((name.clone(), GROUND))
            }
            _ => None,
        });
        let obstacles = self.floors.iter().filter_map(|floor| match &floor.obstacle.as_ref()?.kind {
            ObstacleKind::Other(name) => Some((name.clone(), OBSTACLE)),
            _ => None,
        });
        let fittings = self.fittings.iter().map(|fitting| (fitting.name.clone(), LEFT_OFF));
        let glyphs = glyphs.iter().filter(|glyph| matches!(glyph.face, GlyphFace::Other(_)));
        let glyphs = glyphs.map(|glyph| (format!("{} glyph", glyph.face), LEFT_OFF));
        let mut counts = IndexMap::<_, usize>::new();
        let things = ground.chain(obstacles).chain(fittings).chain(glyphs);
        things.for_each(|thing| *counts.entry(thing).or_default() += 1);
        counts.into_iter().map(|((name, played), count)| Unruled { name, count, played })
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
