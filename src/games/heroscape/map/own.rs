//! Reads Norn's own map format: a grid of terrain and levels, and lists of what stands on it.

use serde::Deserialize;

use super::places::{hex, words};
use super::{
    Fitting, Floor, Hex, Ladder, MAX_COORDINATE, MAX_FLOORS, MAX_LEVEL, Map, Obstacle, ObstacleKind, Spot,
    Terrain, WallKind, shape,
};
use crate::input::{BadInput, Document, Faults, Key, Place, suggest};

/// A hex's sides, in the order of [`Hex::step`].
pub(super) const SIDES: [&str; 6] = ["E", "SE", "SW", "W", "NW", "NE"];

#[derive(Deserialize)]
struct MapFile {
    hexes: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    source: String,
    #[serde(default)]
    first_column: i16,
    #[serde(default)]
    overhangs: Vec<Overhang>,
    #[serde(default)]
    glaciers: Vec<Glacier>,
    #[serde(default)]
    obstacles: Vec<OtherObstacle>,
    #[serde(default)]
    walls: Vec<Walls>,
    #[serde(default)]
    ladders: Vec<Rungs>,
    #[serde(default)]
    fittings: Vec<OtherPiece>,
    #[serde(default)]
    glyphs: Vec<String>,
    #[serde(default)]
    zones: Vec<String>,
}

#[derive(Deserialize)]
struct Overhang {
    at: String,
    terrain: String,
    base: u8,
    level: u8,
}

#[derive(Deserialize)]
struct Glacier {
    at: String,
    peaks: Vec<u8>,
}

#[derive(Deserialize)]
struct OtherObstacle {
    name: String,
    at: String,
    height: u8,
}

#[derive(Deserialize)]
struct Walls {
    at: String,
    sides: String,
    kind: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rungs {
    at: String,
    side: String,
    rungs: u8,
}

#[derive(Deserialize)]
struct OtherPiece {
    name: String,
    at: String,
}

pub(super) fn read(document: &Document) -> Result<Map, BadInput> {
    let file: MapFile = document.parse()?;
    let mut map = Map { name: super::pieces::short(&file.name), source: file.source, ..Map::default() };
    let mut reader = Reader { document, faults: Faults::default() };
    reader.grid(&file.hexes, file.first_column, &mut map)?;
    reader.each("overhangs", &file.overhangs, |_, overhang| add_overhang(&mut map, overhang))?;
    reader.each("glaciers", &file.glaciers, |number, glacier| add_glacier(&mut map, number, glacier))?;
    reader.each("obstacles", &file.obstacles, |_, other| {
        let kind =
            Obstacle::named(&other.name).map_or(ObstacleKind::Other(other.name.clone()), |known| known.kind);
        let obstacle = Obstacle { kind, peak: other.height };
        let floors = floors_named(&map, &other.at)?;
        floors.into_iter().try_for_each(|floor| stand(&mut map, floor, obstacle.clone()))
    })?;
    reader.each("walls", &file.walls, |_, walls| add_walls(&mut map, walls))?;
    reader.each("ladders", &file.ladders, |_, rungs| add_ladder(&mut map, rungs))?;
    reader.each("fittings", &file.fittings, |_, fitting| {
        let spot = any_spot(&map, &fitting.at)?;
        map.fittings.push(Fitting { name: fitting.name.clone(), spot });
        Ok(())
    })?;
    reader.each("glyphs", &file.glyphs, |_, text| map.glyph(text).map(|glyph| map.glyphs.push(glyph)))?;
    reader
        .each("zones", &file.zones, |_, text| map.zone(text, &map.glyphs).map(|zone| map.zones.push(zone)))?;
    map.tidy();
    reader.faults.or(map)
}

struct Reader<'a> {
    document: &'a Document,
    faults: Faults,
}

impl Reader<'_> {
    /// Reads each entry of a list, and notes each fault at its line.
    fn each<T>(
        &mut self,
        list: &str,
        entries: &[T],
        mut read: impl FnMut(u16, &T) -> Result<(), BadInput>,
    ) -> Result<(), BadInput> {
        let key = Key::parse(list);
        if entries.len() > MAX_FLOORS {
            let problem = format!("`{list}` is over the limit of {MAX_FLOORS} entries");
            return Err(BadInput::new(problem, "Make the map smaller.").at(self.document.place(&key)));
        }
        let read = (0..).zip(entries).map(|(index, entry)| (key.child(index + 1), read(index, entry)));
        let failed: Vec<_> = read.filter_map(|(key, read)| Some((key, read.err()?))).collect();
        if !failed.is_empty() {
            let places = self.document.places(failed.iter().map(|(key, _)| key));
            failed.into_iter().zip(places).for_each(|((_, fault), place)| self.faults.add(fault.at(place)));
        }
        Ok(())
    }

    fn grid(&mut self, grid: &str, first_column: i16, map: &mut Map) -> Result<(), BadInput> {
        let top = std::cell::LazyCell::new(|| self.document.place(&Key::parse("hexes")));
        let mut rows = Vec::new();
        for (index, line) in (1..).zip(grid.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let place = || Place { line: top.line.map(|top| top + index), ..top.clone() };
            let read = row(line, first_column, &mut rows, &mut map.floors);
            self.faults.keep(read.map_err(|fault| fault.at(place())));
            super::file::within_limit(map.floors.len()).map_err(|fault| fault.at(place()))?;
        }
        map.floors.sort_by_key(Floor::spot);
        Ok(())
    }
}

/// Reads a line such as `4: . g1 sn2`.
fn row(line: &str, first_column: i16, rows: &mut Vec<i16>, floors: &mut Vec<Floor>) -> Result<(), BadInput> {
    let numbered =
        line.split_once(':').and_then(|(row, cells)| Some((row.trim().parse::<i16>().ok()?, cells)));
    let (row, cells) = numbered.ok_or_else(|| {
        BadInput::new("this row has no number", "Start it with its number and a colon, as in `4: . g1 sn2`.")
    })?;
    let columns = i64::from(first_column)..i64::from(first_column) + cells.split_whitespace().count() as i64;
    if [columns.start, columns.end - 1, row.into()].iter().any(|n| n.abs() > MAX_COORDINATE.into()) {
        return Err(super::file::too_far());
    }
    if rows.contains(&row) {
        return Err(BadInput::new(format!("there are two rows {row}"), "Give each row its own number."));
    }
    rows.push(row);
    let cells = (first_column..).zip(cells.split_whitespace()).filter(|(_, cell)| *cell != ".");
    let read = |(column, cell): (i16, &str)| {
        let at = Hex::new(column, row);
        let digits = cell.find(|c: char| c.is_ascii_digit()).unwrap_or(cell.len());
        let (name, level) = cell.split_once('@').unwrap_or(cell.split_at(digits));
        let level = level.parse().ok().filter(|&level| level <= MAX_LEVEL).ok_or_else(|| {
            let cure =
                format!("Write a terrain and a level up to {MAX_LEVEL}, such as g1, or a dot for none.");
            BadInput::new(format!("`{cell}`, at {at}, is not a hex"), cure)
        })?;
        floors.push(Floor { at, level, base: 0, terrain: terrain(name)?, obstacle: None });
        Ok(())
    };
    BadInput::gather(cells.map(read).filter_map(Result::err))
}

fn terrain(name: &str) -> Result<Terrain, BadInput> {
    let known = Terrain::named(name).filter(|_| name.ends_with(char::is_alphanumeric));
    known.ok_or_else(|| BadInput::new(format!("unknown terrain `{name}`"), suggest(name, Terrain::names())))
}

fn add_overhang(map: &mut Map, overhang: &Overhang) -> Result<(), BadInput> {
    let &Overhang { base, level, .. } = overhang;
    if base > level || level > MAX_LEVEL {
        let cure =
            format!("Its `base` is its underside, so at most its `level`, which is at most {MAX_LEVEL}.");
        return Err(BadInput::new(format!("an overhang cannot reach from {base} up to {level}"), cure));
    }
    for word in words(&overhang.at) {
        let at = hex(&word)?.0;
        if let Some(other) = map.floors_at(at).iter().find(|other| base <= other.level && other.base <= level)
        {
            let problem =
                format!("the overhang at {at} touches the {} at level {}", other.terrain.name(), other.level);
            return Err(BadInput::new(problem, "Leave a gap between them, or give only the top one."));
        }
        let floor = Floor { at, level, base, terrain: terrain(&overhang.terrain)?, obstacle: None };
        map.floors.insert(map.floors.partition_point(|other| other.spot() < floor.spot()), floor);
        super::file::within_limit(map.floors.len())?;
    }
    Ok(())
}

fn floors_named(map: &Map, text: &str) -> Result<Vec<usize>, BadInput> {
    words(text).iter().map(|word| map.floor_named(word)).collect()
}

fn stand(map: &mut Map, floor: usize, obstacle: Obstacle) -> Result<(), BadInput> {
    let floor = &mut map.floors[floor];
    if obstacle.peak > MAX_LEVEL {
        let problem = format!("the {} at {} is too high", obstacle.name(), floor.at);
        return Err(BadInput::new(problem, format!("Give it a height of at most {MAX_LEVEL}.")));
    }
    match floor.obstacle.replace(obstacle) {
        Some(other) => {
            Err(BadInput::new(format!("a {} stands at {} already", other.name(), floor.at), "Move one."))
        }
        None => Ok(()),
    }
}

fn add_glacier(map: &mut Map, number: u16, glacier: &Glacier) -> Result<(), BadInput> {
    let floors = floors_named(map, &glacier.at)?;
    let ways = shape::glaciers_on(&floors.iter().map(|&floor| map.floors[floor].at).collect::<Vec<_>>());
    if ways.is_empty() {
        let cure = "A glacier covers 1 hex, a triangle of 3, a diamond of 4, or 6 in two rows of 3.";
        return Err(BadInput::new(format!("no glacier has the shape `{}`", glacier.at), cure));
    }
    if !ways.contains(&glacier.peaks) {
        let ways: Vec<String> = ways.iter().map(|peaks| format!("{peaks:?}")).collect();
        let problem = format!("the glacier at `{}` cannot have the peaks {:?}", glacier.at, glacier.peaks);
        return Err(BadInput::new(problem, format!("On these hexes it has {}.", ways.join(" or "))));
    }
    for (&index, &peak) in floors.iter().zip(&glacier.peaks) {
        stand(map, index, Obstacle { kind: ObstacleKind::Glacier(number), peak })?;
        let floor = &map.floors[index];
        if !floor.terrain.has_height() {
            map.breaches.push(super::file::breach("a glacier", &floor.terrain, floor.spot()));
        }
    }
    Ok(())
}

/// A hex with a level, which need not be a floor's.
fn any_spot(map: &Map, text: &str) -> Result<Spot, BadInput> {
    match hex(text)? {
        (at, Some(level)) if level <= MAX_LEVEL => Ok(Spot { at, level }),
        _ => Ok(map.floors[map.floor_named(text)?].spot()),
    }
}

fn add_walls(map: &mut Map, walls: &Walls) -> Result<(), BadInput> {
    let (spot, name) = (any_spot(map, &walls.at)?, walls.kind.as_deref().unwrap_or("ruin"));
    let kind = WallKind::named(name).ok_or_else(|| {
        BadInput::new(
            format!("no wall is of the kind `{name}`"),
            suggest(name, WallKind::ALL.map(WallKind::name)),
        )
    })?;
    let named = walls.sides.split([' ', ',']).filter(|side| !side.is_empty()).map(direction);
    let sides = named.collect::<Result<std::collections::BTreeSet<_>, _>>()?;
    map.walls.extend(sides.into_iter().map(|side| kind.on(spot, side)));
    Ok(())
}

fn direction(side: &str) -> Result<usize, BadInput> {
    let direction = SIDES.iter().position(|name| name.eq_ignore_ascii_case(side));
    direction.ok_or_else(|| BadInput::new(format!("a hex has no side `{side}`"), suggest(side, SIDES)))
}

fn add_ladder(map: &mut Map, rungs: &Rungs) -> Result<(), BadInput> {
    let ladder =
        Ladder { foot: map.space(&rungs.at)?, side: direction(rungs.side.trim())?, rungs: rungs.rungs };
    if ladder.rungs == 0
        || !map.has_room_for(ladder)
        || map.ladders.iter().any(|other| other.foot == ladder.foot)
    {
        let cure = format!(
            "A space holds one ladder. Each rung is 2 levels, up to the next floor or level {MAX_LEVEL}."
        );
        return Err(BadInput::new(
            format!("a ladder of {} rungs cannot stand at {}", ladder.rungs, rungs.at),
            cure,
        ));
    }
    map.ladders.push(ladder);
    super::file::within_limit(map.size())
}
