//! A scenario's map, with its glyphs and start zones.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MAX_GLYPHS;
use super::scenario::{Keys, Layers, texts};
use crate::games::heroscape::map::{GlyphFace, GlyphSpot, Map, Spot};
use crate::input::{BadInput, Faults, Place};

/// What becomes of terrain and glyphs that Norn has no rules for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum UnknownTerrain {
    Refuse,
    Plain,
}

pub(super) struct Battlefield {
    pub map: Map,
    pub glyphs: Vec<GlyphSpot>,
    /// One a seat.
    pub zones: Vec<Vec<Spot>>,
}

impl Battlefield {
    pub fn new(
        layers: &Layers<'_>,
        keys: &Keys,
        seats: usize,
        caveats: &mut Vec<String>,
    ) -> Result<Self, BadInput> {
        let source = (!Map::is_link(&keys.map)).then(|| layers.file("map", &keys.map, "maps")).transpose()?;
        let at_map = |error: BadInput| match &source {
            Some(source) => error.at(Place::new(source)),
            None => layers.both.blame("map", error),
        };
        let mut map = source.as_ref().map_or_else(|| Map::from_link(&keys.map).map_err(at_map), Map::read)?;
        let mut faults = Faults::default();
        for (from, to) in &keys.terrain {
            let hexes =
                map.recast(from, to).map_err(|error| layers.both.blame(&format!("terrain.{from}"), error));
            caveats.extend(faults.keep(hexes).map(|hexes| match hexes {
                0 => format!("{} has no tile called {from}, so `terrain.{from}` changes nothing.", map.name),
                _ => format!("On {}, {from} is played as {to}.", map.name),
            }));
        }
        faults.keep(map.check_building().map_err(at_map));
        let blame = |key: &str, value: &Value, error: BadInput| {
            let cure =
                format!("Set `{key}` in the study too: to places on this map, or to \"map\" for its own.");
            let moved = BadInput::new(format!("the scenario's `{key}` do not fit {}", map.name), cure);
            match layers.study_sets("map") && !layers.study_sets(key) {
                // The fault of each hex would only bury the cause.
                true => layers.study.blame("map", if value.is_array() { moved } else { error }),
                false => layers.both.blame(key, error),
            }
        };

        let mut glyphs = faults
            .keep(glyphs(&map, &keys.glyphs).map_err(|e| blame("glyphs", &keys.glyphs, e)))
            .unwrap_or_default();
        let unruled = unruled(&map, &glyphs, keys.unknown_terrain).map_err(at_map);
        caveats.extend(faults.keep(unruled).flatten());
        caveats.extend(map.ornaments(&glyphs));
        glyphs.retain(|glyph| !matches!(glyph.face, GlyphFace::Other(_)));

        let zones = zones(&map, &glyphs, &keys.zones, seats, caveats)
            .map_err(|error| blame("zones", &keys.zones, error));
        let zones = faults.keep(zones).unwrap_or_default();
        let is_kept = |key, value: &Value| {
            !layers.study_sets(key) && value.as_array().is_some_and(|list| !list.is_empty())
        };
        if layers.study_sets("map")
            && source.as_ref().is_none_or(|source| source.stem() != layers.own_map)
            && (is_kept("zones", &keys.zones) || is_kept("glyphs", &keys.glyphs))
        {
            caveats.push(format!(
                "The scenario's zones and glyphs keep their columns and rows on {}.",
                map.name
            ));
        }
        faults.or(Self { map, glyphs, zones })
    }
}

fn is_word(value: &Value, word: &str) -> bool {
    value.as_str().is_some_and(|text| text.trim().eq_ignore_ascii_case(word))
}

fn glyphs(map: &Map, written: &Value) -> Result<Vec<GlyphSpot>, BadInput> {
    let (mut glyphs, mut faults) = (Vec::<GlyphSpot>::new(), Faults::default());
    for text in texts("glyphs", written)? {
        match text.trim().to_lowercase().as_str() {
            "map" => glyphs.extend_from_slice(&map.glyphs),
            "none" => {}
            _ => glyphs.extend(faults.keep(map.glyph(&text))),
        }
        if glyphs.len() > MAX_GLYPHS {
            let problem = format!("{} glyphs are over the limit of {MAX_GLYPHS}", glyphs.len());
            return Err(BadInput::new(problem, "List fewer under `glyphs`, such as [\"astrid 9,6\"]."));
        }
    }
    for (index, glyph) in glyphs.iter().enumerate() {
        if glyphs[..index].iter().any(|other| other.spot == glyph.spot) {
            faults.add(BadInput::new(format!("two glyphs lie at {}", glyph.spot.at), "Move one."));
        }
    }
    faults.or(glyphs)
}

/// The caveat for what is played without its rules, if the study allows that.
pub(super) fn unruled(
    map: &Map,
    glyphs: &[GlyphSpot],
    choice: UnknownTerrain,
) -> Result<Option<String>, BadInput> {
    let unruled = map.unruled(glyphs);
    let listed = |things: &[_]| things.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    let fates = unruled.chunk_by(|a, b| a.played == b.played);
    let fates: Vec<_> = fates.map(|things| format!("{} {}", listed(things), things[0].played)).collect();
    match choice {
        _ if unruled.is_empty() => Ok(None),
        UnknownTerrain::Plain => Ok(Some(format!(
            "This is not {} as it is really played, because Norn lacks some of its rules. It has {}.",
            map.name,
            fates.join("; ")
        ))),
        UnknownTerrain::Refuse => Err(BadInput::new(
            format!("Norn has no rules for {}", listed(&unruled)),
            "To play such terrain as plain ground or plain obstacles, and leave the rest off, put \
             `unknown_terrain = \"plain\"` under [setup], or add --set setup.unknown_terrain=plain. \
             To say what a tile is, put a line such as `terrain.custom-bridge = \"road\"` there.",
        )),
    }
}

fn zones(
    map: &Map,
    glyphs: &[GlyphSpot],
    written: &Value,
    seats: usize,
    caveats: &mut Vec<String>,
) -> Result<Vec<Vec<Spot>>, BadInput> {
    let marked = map.zones.len();
    if is_word(written, "map") && marked >= seats {
        let chosen = map.matching_zones(seats);
        let listed =
            |numbers: Vec<usize>| numbers.iter().map(usize::to_string).collect::<Vec<_>>().join(", ");
        let sizes: Vec<usize> = map.zones.iter().map(Vec::len).collect();
        if marked > seats {
            caveats.push(format!(
                "{} marks start zones of {} spaces. Numbers {} are used, as they are most alike in size and \
                 farthest apart. `zones = [\"map 1\", \"map 2\"]` under [setup] chooses others.",
                map.name,
                listed(sizes.into_iter().take(12).collect()),
                listed(chosen.iter().map(|zone| zone + 1).collect()),
            ));
        }
        return Ok(chosen.into_iter().map(|zone| map.zones[zone].clone()).collect());
    }
    if is_word(written, "map") || is_word(written, "proposed") {
        let (zones, is_symmetric) = map.proposal(seats, glyphs);
        if zones.is_empty() {
            let problem = format!("{} has too few spaces for {seats} start zones", map.name);
            return Err(BadInput::new(problem, "Use a larger map, or give each seat's hexes under `zones`."));
        }
        let doubt = match is_symmetric {
            true => "They follow the map's symmetry",
            false => {
                "The map has no symmetry to follow, so an edge for a seat may come from them and not from the points"
            }
        };
        caveats.push(format!(
            "The verdict rests on start zones that Norn proposed for {}. {doubt}. `norn map show` draws them, \
             and `zones` under [setup] sets others.",
            map.name
        ));
        return Ok(zones);
    }
    let Some(list) = written.as_array().filter(|list| list.len() == seats) else {
        let cure =
            "Give a zone for each, such as [\"1..6,18..20\", \"13..16,2..5\"], or \"map\" or \"proposed\".";
        return Err(BadInput::new(format!("`zones` does not have one for each of the {seats} seats"), cure));
    };
    let mut faults = Faults::default();
    // A list of [column, row] pairs reads as the same text would.
    let text = |zone: &Value| zone.as_str().map_or_else(|| zone.to_string().replace('"', " "), str::to_owned);
    let zones = list.iter().filter_map(|zone| faults.keep(map.zone(&text(zone), glyphs))).collect();
    faults.or(zones)
}
