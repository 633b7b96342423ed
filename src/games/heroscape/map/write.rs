//! Writes a map in Norn's own format.

use indexmap::IndexMap;

use super::own::SIDES;
use super::{Floor, Map, ObstacleKind, Spot, Terrain, Wall, WallKind};

const GRID_NOTE: &str = "\
# Each line is a row: its number, then a terrain and a level for each hex, or a dot for none.
# g is grass, r rock, s sand, w water, i ice and sn snow. Odd rows are pushed right.
";

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

impl Map {
    pub fn to_toml(&self) -> String {
        let mut text = format!("name = {}\n", quoted(&self.name));
        if !self.source.is_empty() {
            text += &format!("source = {}\n", quoted(&self.source));
        }
        let ground = |floors: &[Floor]| {
            let floor = floors.first().filter(|floor| floor.base == 0)?;
            // The name of a custom tile may have digits of its own.
            let mark =
                if matches!(floor.terrain, Terrain::Other(_)) && floor.terrain.is_tile() { "@" } else { "" };
            let name = floor.terrain.short_name();
            Some(format!("{name}{mark}{}", floor.level))
        };
        let first_column = self.floors.iter().map(|floor| floor.at.column).min().unwrap_or(0);
        let later = self.later_terrain_key().map_or(String::new(), |key| format!("# {key}\n"));
        text += &format!(
            "\n{GRID_NOTE}{later}first_column = {first_column}\nhexes = \"\"\"\n{}\"\"\"\n",
            self.grid(false, ground)
        );

        let fittings = self.fittings.iter().map(|fitting| {
            format!("{{ name = {}, at = \"{}\" }}", quoted(&fitting.name), self.spot_text(fitting.spot))
        });
        let ladders = self.ladders.iter().map(|ladder| {
            let (at, side) = (self.spot_text(ladder.foot), SIDES[ladder.side]);
            format!("{{ at = \"{at}\", side = \"{side}\", rungs = {} }}", ladder.rungs)
        });
        let glyphs = self.glyphs.iter().map(|glyph| format!("{} {}", glyph.face, self.spot_text(glyph.spot)));
        let lists: [(&str, Vec<String>); 8] = [
            ("overhangs", self.overhang_entries()),
            ("glaciers", self.glacier_entries()),
            ("obstacles", self.obstacle_entries()),
            (
                "walls",
                self.walls
                    .chunk_by(|a, b| (footing(a), a.kind) == (footing(b), b.kind))
                    .map(|walls| self.wall_entry(walls))
                    .collect(),
            ),
            ("ladders", ladders.collect()),
            ("fittings", fittings.collect()),
            ("glyphs", glyphs.map(|glyph| quoted(&glyph.to_lowercase())).collect()),
            ("zones", self.zones.iter().map(|zone| quoted(&self.zone_text(zone))).collect()),
        ];
        for (key, entries) in lists.iter().filter(|(_, entries)| !entries.is_empty()) {
            text += &format!("\n{key} = [\n  {},\n]\n", entries.join(",\n  "));
        }
        text
    }

    /// What the short names mean of those of its terrains that came after the first six.
    pub fn later_terrain_key(&self) -> Option<String> {
        let later = Terrain::names().skip(6).filter_map(Terrain::named);
        let used = later.filter(|terrain| self.floors.iter().any(|floor| floor.terrain == *terrain));
        let key: Vec<String> =
            used.map(|terrain| format!("{} is {}", terrain.short_name(), terrain.name())).collect();
        (!key.is_empty()).then(|| format!("{}.", key.join(", ")))
    }

    /// A line for each row, with what `cell` says of each hex's floors. `headed` numbers the columns.
    pub fn grid(&self, headed: bool, cell: impl Fn(&[Floor]) -> Option<String>) -> String {
        let stacks = self.floors.chunk_by(|a, b| a.at == b.at);
        let cells: Vec<_> = stacks.filter_map(|floors| Some((floors[0].at, cell(floors)?))).collect();
        let columns = || self.floors.iter().map(|floor| floor.at.column);
        let (west, east) = (columns().min().unwrap_or(0), columns().max().unwrap_or(-1));
        let width = (cells.iter().map(|(_, cell)| cell.chars().count()).max().unwrap_or(0) + 1).max(4);
        let mut text = String::new();
        if headed {
            let numbers: String = (west..=east).map(|column| format!("{column:<width$}")).collect();
            text += &format!("     {}\n", numbers.trim_end());
        }
        for row in cells.chunk_by(|a, b| a.0.row == b.0.row) {
            let (number, last) = (row[0].0.row, row[row.len() - 1].0.column);
            let at = |column| row.iter().find(|(at, _)| at.column == column).map_or(".", |(_, cell)| cell);
            let line: String = (west..=last).map(|column| format!("{:<width$}", at(column))).collect();
            let push = if number % 2 == 0 { 0 } else { width / 2 };
            text += &format!("{number:>3}: {:push$}{}\n", "", line.trim_end());
        }
        text
    }

    fn overhang_entries(&self) -> Vec<String> {
        let floors = self.floors.iter().filter(|floor| floor.base > 0);
        let groups = grouped(
            floors.map(|floor| ((floor.terrain.name(), floor.base, floor.level), floor.at.to_string())),
        );
        let entry = |((terrain, base, level), at)| {
            format!("{{ terrain = \"{terrain}\", base = {base}, level = {level}, at = \"{at}\" }}")
        };
        groups.into_iter().map(entry).collect()
    }

    fn glacier_entries(&self) -> Vec<String> {
        let mut glaciers = std::collections::BTreeMap::<u16, (Vec<String>, Vec<u8>)>::new();
        for floor in &self.floors {
            if let Some(obstacle) = &floor.obstacle
                && let ObstacleKind::Glacier(number) = obstacle.kind
            {
                glaciers.entry(number).or_default().extend([(self.spot_text(floor.spot()), obstacle.peak)]);
            }
        }
        glaciers
            .values()
            .map(|(at, peaks)| format!("{{ at = \"{}\", peaks = {peaks:?} }}", at.join(" ")))
            .collect()
    }

    fn obstacle_entries(&self) -> Vec<String> {
        let groups = grouped(self.floors.iter().filter_map(|floor| {
            let obstacle = floor.obstacle.as_ref().filter(|o| !matches!(o.kind, ObstacleKind::Glacier(_)))?;
            Some(((obstacle.name(), obstacle.peak), self.spot_text(floor.spot())))
        }));
        let entry =
            |((name, height), at)| format!("{{ name = {}, height = {height}, at = \"{at}\" }}", quoted(name));
        groups.into_iter().map(entry).collect()
    }

    /// The walls of one hex.
    fn wall_entry(&self, walls: &[Wall]) -> String {
        let spot = footing(&walls[0]);
        let walled = (0..6).filter(|&side| walls.iter().any(|wall| wall.between[1] == spot.at.step(side)));
        let sides: Vec<&str> = walled.map(|side| SIDES[side]).collect();
        let kind = match walls[0].kind {
            WallKind::Ruin => String::new(),
            kind => format!(", kind = \"{}\"", kind.name()),
        };
        format!("{{ at = \"{}\", sides = \"{}\"{kind} }}", self.spot_text(spot), sides.join(" "))
    }
}

fn footing(wall: &Wall) -> Spot {
    Spot { at: wall.between[0], level: wall.base }
}

/// The places that share each key, as one text.
fn grouped<K: std::hash::Hash + Eq>(places: impl Iterator<Item = (K, String)>) -> Vec<(K, String)> {
    let mut groups = IndexMap::<K, Vec<String>>::new();
    places.for_each(|(key, place)| groups.entry(key).or_default().push(place));
    groups.into_iter().map(|(key, places)| (key, places.join(" "))).collect()
}
