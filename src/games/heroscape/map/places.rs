//! Places on a map as users write them: `9,12`, `9,12@5`, `1..6,18`, `ice and snow except brandar`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::{Floor, GlyphFace, GlyphSpot, Hex, MAX_COORDINATE, Map, Spot, Terrain};
use crate::input::{BadInput, suggest};

const SEE_THE_MAP: &str = "`norn map show` gives each hex's column and row.";

/// Columns, rows and perhaps a level.
struct Area {
    columns: RangeInclusive<i16>,
    rows: RangeInclusive<i16>,
    level: Option<u8>,
}

impl Area {
    fn parse(word: &str) -> Option<Self> {
        let number =
            |text: &str| text.parse().ok().filter(|n| (-MAX_COORDINATE..=MAX_COORDINATE).contains(n));
        let range = |text: &str| {
            let (low, high) = text.split_once("..").unwrap_or((text, text));
            Some(number(low)?..=number(high)?)
        };
        let (hexes, level) = match word.split_once('@') {
            Some((hexes, level)) => (hexes, Some(level.parse().ok()?)),
            None => (word, None),
        };
        let (columns, rows) = hexes.split_once(',')?;
        Some(Self { columns: range(columns)?, rows: range(rows)?, level })
    }

    fn only_hex(&self) -> Option<Hex> {
        (self.columns.len() == 1 && self.rows.len() == 1)
            .then(|| Hex::new(*self.columns.start(), *self.rows.start()))
    }
}

/// The words of `text`. A space beside the comma of `9, 12` parts nothing, and nor do brackets round it.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || ";()[]".contains(c)).filter(|w| !w.is_empty()) {
        let is_half = |last: &str| {
            last.starts_with(|c: char| c.is_ascii_digit() || c == '-') && last.matches(',').count() < 2
        };
        match words.last_mut() {
            Some(last)
                if is_half(last) && (last.ends_with(',') || !last.contains(',') && word.starts_with(',')) =>
            {
                last.push_str(word);
            }
            _ => words.push(word.to_lowercase()),
        }
    }
    words.iter().map(|word| word.trim_matches(',').to_owned()).filter(|word| !word.is_empty()).collect()
}

/// One hex, and its level if that is given.
pub(super) fn hex(text: &str) -> Result<(Hex, Option<u8>), BadInput> {
    let area = <[String; 1]>::try_from(words(text)).ok().and_then(|[word]| Area::parse(&word));
    area.and_then(|area| Some((area.only_hex()?, area.level))).ok_or_else(|| {
        let cure = "Write its column and row, such as 9,12. Under an overhang add the level: 9,12@1.";
        BadInput::new(format!("`{text}` is not a hex"), cure)
    })
}

impl Map {
    /// The index of the floor that `text` names: the top one of its hex, unless it gives a level.
    pub(super) fn floor_named(&self, text: &str) -> Result<usize, BadInput> {
        let (at, level) = hex(text)?;
        let found = self.span(at).rfind(|&index| level.is_none_or(|level| self.floors[index].level == level));
        found.ok_or_else(|| match (self.floors_at(at), level) {
            (floors @ [_, ..], Some(level)) => {
                let levels: Vec<String> = floors.iter().map(|floor| floor.level.to_string()).collect();
                let cure = format!("Its floors are at: {}.", levels.join(", "));
                BadInput::new(format!("the hex {at} has no floor at level {level}"), cure)
            }
            _ => BadInput::new(format!("the map has no hex at {at}"), SEE_THE_MAP),
        })
    }

    /// The one space that `text` names.
    pub fn space(&self, text: &str) -> Result<Spot, BadInput> {
        let floor = &self.floors[self.floor_named(text)?];
        match &floor.obstacle {
            None => Ok(floor.spot()),
            Some(obstacle) => {
                let problem = format!("no figure can stand at {}, under a {}", floor.at, obstacle.name());
                Err(BadInput::new(problem, format!("Name a free space. {SEE_THE_MAP}")))
            }
        }
    }

    /// A glyph as in `brandar 6,6`.
    pub fn glyph(&self, text: &str) -> Result<GlyphSpot, BadInput> {
        let (name, at) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
        let at = if name.ends_with('-') { format!("-{at}") } else { at.to_owned() };
        let words = words(name);
        let name: Vec<&str> =
            words.iter().map(String::as_str).filter(|word| !["glyph", "of", "at"].contains(word)).collect();
        let face = GlyphFace::named(&name.join(" ")).ok_or_else(|| {
            let playable = GlyphFace::all().filter(|face| !matches!(face, GlyphFace::Other(_)));
            let cure = suggest(&name.join(" "), playable.map(|face| face.to_string().to_lowercase()));
            BadInput::new(format!("`{text}` names no glyph"), format!("Write it as `brandar 6,6`. {cure}"))
        })?;
        if at.is_empty() {
            return Err(BadInput::new(format!("`{text}` has no hex"), "Write it as `brandar 6,6`."));
        }
        Ok(GlyphSpot { spot: self.space(&at)?, face })
    }

    /// The spaces of a start zone, in reading order. `glyphs` are those that it can name.
    pub fn zone(&self, text: &str, glyphs: &[GlyphSpot]) -> Result<Vec<Spot>, BadInput> {
        let (mut zone, mut adding) = (BTreeSet::new(), true);
        let mut words = words(text).into_iter();
        while let Some(word) = words.next() {
            let spots = match word.as_str() {
                "and" | "or" => continue,
                "except" => {
                    adding = false;
                    continue;
                }
                "map" => self.own_zone(&words.next().unwrap_or_default())?,
                _ => self.spaces_named(&word, glyphs)?,
            };
            if adding {
                zone.extend(spots);
            } else {
                spots.iter().for_each(|spot| _ = zone.remove(spot));
            }
        }
        if zone.is_empty() {
            let problem = format!("the start zone `{text}` has no space on this map");
            return Err(BadInput::new(problem, format!("Name its hexes. {SEE_THE_MAP}")));
        }
        Ok(zone.into_iter().collect())
    }

    fn own_zone(&self, number: &str) -> Result<Vec<Spot>, BadInput> {
        let zone = number.parse::<usize>().ok().and_then(|number| self.zones.get(number.checked_sub(1)?));
        zone.cloned().ok_or_else(|| {
            let cure = format!("The map marks {}, and the first would be `map 1`.", self.zones.len());
            BadInput::new(format!("the map has no start zone `{number}`"), cure)
        })
    }

    fn spaces_named(&self, word: &str, glyphs: &[GlyphSpot]) -> Result<Vec<Spot>, BadInput> {
        let spaces = |wanted: &dyn Fn(&Floor) -> bool| {
            self.floors.iter().filter(|floor| floor.is_space() && wanted(floor)).map(Floor::spot).collect()
        };
        if let Some(area) = Area::parse(word) {
            if area.only_hex().is_some() {
                return Ok(vec![self.space(word)?]);
            }
            Ok(spaces(&|floor| {
                area.columns.contains(&floor.at.column)
                    && area.rows.contains(&floor.at.row)
                    && area.level.map_or_else(|| self.is_top(floor.spot()), |level| level == floor.level)
            }))
        } else if let Some(terrain) = Terrain::named(word) {
            Ok(spaces(&|floor| floor.terrain == terrain))
        } else if let Some(face) = GlyphFace::named(word) {
            Ok(glyphs.iter().filter(|glyph| glyph.face == face).map(|glyph| glyph.spot).collect())
        } else {
            let cure = "Write hexes (9,12), ranges (1..6,18..20), terrains (snow), or a zone of the map's \
                        own (map 1). Those after `except` are left out.";
            Err(BadInput::new(format!("`{word}` is no part of a start zone"), cure))
        }
    }

    pub(super) fn is_top(&self, spot: Spot) -> bool {
        self.floors_at(spot.at).last().is_some_and(|top| top.level == spot.level)
    }

    /// A spot as users write it.
    pub fn spot_text(&self, spot: Spot) -> String {
        if self.is_top(spot) { spot.at.to_string() } else { format!("{}@{}", spot.at, spot.level) }
    }

    /// A zone in reading order as users write it, with a range for each run along a row.
    pub fn zone_text(&self, zone: &[Spot]) -> String {
        let follows = |a: &Spot, b: &Spot| a.at.step(0) == b.at && self.is_top(*a) && self.is_top(*b);
        let runs = zone.chunk_by(follows).map(|run| match run {
            [first, .., last] => format!("{}..{}", first.at.column, last.at),
            _ => self.spot_text(run[0]),
        });
        runs.collect::<Vec<_>>().join(" ")
    }
}
