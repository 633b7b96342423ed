use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::find;
use crate::cli::new::write;
use crate::cli::output::{Output, warn};
use crate::games::heroscape::content::Setup;
use crate::games::heroscape::map::{Floor, GlyphSpot, Map, ObstacleKind, Spot, Terrain, Wall, WallKind};
use crate::input::{BadInput, Document, Place, Settings, Source};
use crate::report::diagram_svg;
use crate::study::Error;

const EXAMPLES: &str = "\
Examples:
  norn map show my-map.hsc --svg my-map.svg
  norn map show storm-of-frozen-shards         With that scenario's glyphs and start zones
  norn map show my-study.toml                  As that study's [setup] lays it out";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Args {
    /// A .hsc, .json, .gz or .toml file, a Hexoscape link, frozen-souls, a scenario or a study
    map: String,
    /// Also draw it in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

/// A map with the glyphs and the zones that a game on it would have.
struct Shown {
    map: Map,
    glyphs: Vec<GlyphSpot>,
    zones: Vec<Vec<Spot>>,
    proposed: bool,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    let shown = Shown::read(&args.map)?;
    warn(&shown.map.breaches.iter().map(|breach| format!("{breach}.")).collect::<Vec<_>>());
    if let Some(path) = &args.svg {
        if path
            .canonicalize()
            .is_ok_and(|path| Path::new(&args.map).canonicalize().is_ok_and(|map| map == path))
        {
            let same = BadInput::new("the picture would replace the map", "Give --svg another name.");
            return Err(same.at(Place::new(path.display())).into());
        }
        let mut diagram = shown.map.diagram(&shown.glyphs, &shown.zones);
        diagram.title += if shown.proposed { ", with proposed start zones" } else { "" };
        write(path, &diagram_svg(&diagram))?;
    }
    output.answer(&shown.json(), || shown.text())
}

impl Shown {
    fn read(name: &str) -> Result<Self, BadInput> {
        if Map::is_link(name) {
            return Map::from_link(name).map(Self::of_map);
        }
        let source =
            find(name).or_else(|no_map| Source::find(name, "scenarios", None).map_err(|_| no_map))?;
        if source.ending() == "toml" {
            let document = Document::read(&source)?;
            let has = |key: &str| document.root.get(key).is_some();
            if document.root["game"].as_str().is_some_and(|game| game.eq_ignore_ascii_case("heroscape")) {
                return Setup::from_settings(&Settings::of_document("setup", &document)).map(Self::of_setup);
            } else if has("map") {
                return Setup::of_scenario(&document, &Settings::none(&source)).map(Self::of_setup);
            }
        }
        Map::read(&source).map(Self::of_map)
    }

    fn of_map(map: Map) -> Self {
        let proposed = if map.zones.len() < 2 { map.proposed_zones(2, &map.glyphs) } else { Vec::new() };
        let (proposed, zones) =
            if proposed.is_empty() { (false, map.zones.clone()) } else { (true, proposed) };
        Self { glyphs: map.glyphs.clone(), zones, proposed, map }
    }

    fn of_setup(setup: Setup) -> Self {
        let zones: Vec<_> = setup.sides.into_iter().map(|side| side.zone).collect();
        let proposed = zones == setup.map.proposed_zones(zones.len(), &setup.glyphs);
        Self { map: setup.map, glyphs: setup.glyphs, zones, proposed }
    }

    fn json(&self) -> Value {
        let floor = |floor: &Floor| {
            let mut entry = json!({ "at": floor.at, "level": floor.level, "terrain": floor.terrain.name() });
            if floor.base > 0 {
                entry["base"] = json!(floor.base);
            }
            if let Some(obstacle) = &floor.obstacle {
                (entry["obstacle"], entry["peak"]) = (json!(obstacle.name()), json!(obstacle.peak));
                if let ObstacleKind::Glacier(number) = obstacle.kind {
                    entry["glacier"] = json!(number);
                }
            }
            entry
        };
        let floors = |wanted: fn(&Terrain) -> bool| -> Value {
            self.map.floors.iter().filter(|floor| wanted(&floor.terrain)).map(floor).collect()
        };
        let named = |name: String, spot: Spot| json!({ "name": name, "at": spot.at, "level": spot.level });
        let zones: Value =
            self.zones.iter().map(|zone| zone.iter().map(|spot| json!(spot.at)).collect::<Value>()).collect();
        let (marked, proposed) = if self.proposed { (json!([]), zones) } else { (zones, json!([])) };
        let wall = |wall: &Wall| json!({ "between": wall.between, "level": wall.base, "kind": wall.kind.name(), "height": wall.height });
        let ladders = self.map.ladders.iter().map(|ladder| {
            let Spot { at, level } = ladder.foot;
            json!({ "at": at, "level": level, "leans_on": at.step(ladder.side), "rungs": ladder.rungs })
        });
        json!({
            "name": self.map.name,
            "source": self.map.source,
            "spaces": floors(|terrain| terrain.is_tile() && !terrain.is_custom()),
            "custom_tiles": floors(Terrain::is_custom),
            "bare_obstacles": floors(|terrain| !terrain.is_tile()),
            "walls": self.map.walls.iter().map(wall).collect::<Value>(),
            "ladders": ladders.collect::<Value>(),
            "glyphs": self.glyphs.iter().map(|glyph| named(glyph.face.to_string(), glyph.spot)).collect::<Value>(),
            "zones": marked,
            "proposed_zones": proposed,
            "unknown_terrain": self.map.unruled(&self.glyphs),
            "breaches": self.map.breaches,
        })
    }

    fn text(&self) -> String {
        let map = &self.map;
        let top = |floors: &[Floor]| {
            let floor = floors.last()?;
            let more = if floors.len() > 1 { "*" } else { "" };
            Some(match &floor.obstacle {
                Some(obstacle) => format!("^{}{more}", obstacle.peak),
                None => format!(
                    "{}{}{more}",
                    floor.terrain.short_name().chars().take(3).collect::<String>(),
                    floor.level
                ),
            })
        };
        let mut lines = vec![format!("{}: {}", map.name, map.extent())];
        lines.extend((!map.source.is_empty()).then(|| format!("Source: {}", map.source)));
        lines.push(format!("\n{}", map.grid(true, top)));
        lines.push(
            "Each hex has its terrain and level. ^ is an obstacle's height, and * has a floor beneath."
                .into(),
        );

        lines.extend(map.later_terrain_key());

        let mut counts = IndexMap::<&str, usize>::new();
        for floor in &map.floors {
            let name = floor.obstacle.as_ref().map_or(floor.terrain.name(), |obstacle| obstacle.name());
            *counts.entry(name).or_default() += 1;
        }
        counts.sort_by(|_, a, _, b| b.cmp(a));
        let mut list = |heading: &str, items: Vec<String>| {
            lines.extend((!items.is_empty()).then(|| format!("{heading}: {}", items.join(", "))));
        };
        list("Hexes", counts.iter().map(|(name, count)| format!("{count} {name}")).collect());
        let edges = WallKind::ALL
            .map(|kind| (map.walls.iter().filter(|wall| wall.kind == kind).count(), kind.name()));
        list(
            "Walls, in hex edges",
            edges
                .iter()
                .filter(|(count, _)| *count > 0)
                .map(|(count, name)| format!("{count} {name}"))
                .collect(),
        );
        list(
            "Ladders",
            map.ladders.iter().map(|l| format!("{} rungs at {}", l.rungs, map.spot_text(l.foot))).collect(),
        );
        list(
            "Glyphs",
            self.glyphs.iter().map(|g| format!("{} at {}", g.face, map.spot_text(g.spot))).collect(),
        );
        for (number, zone) in (1..).zip(&self.zones) {
            let heading = if self.proposed { "Proposed start zone" } else { "Start zone" };
            list(&format!("{heading} {number}"), vec![map.zone_text(zone)]);
        }
        list("Norn has no rules for", map.unruled(&self.glyphs).iter().map(ToString::to_string).collect());
        lines.extend(map.ornaments(&self.glyphs));
        lines.join("\n")
    }
}
