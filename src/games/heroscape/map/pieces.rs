//! Builds a map from the pieces that an editor's file lists.

use std::collections::{BTreeMap, BTreeSet};

use super::file::{breach, too_far, within_limit};
use super::{
    Fitting, Floor, GlyphFace, GlyphSpot, Hex, MAX_COORDINATE, MAX_LEVEL, Map, Obstacle, ObstacleKind, Spot,
    Terrain, WallKind, shape,
};
use crate::input::BadInput;

/// The most pieces in an editor's file.
pub(super) const MAX_PIECES: usize = 100_000;

/// The height of a castle's arch, with the one level that spans its doorway.
const ARCH_HEIGHT: u8 = 10;

/// One piece, where it lies.
pub(super) struct Piece {
    pub kind: Kind,
    /// In the order of its shape before it was turned.
    pub hexes: Vec<Hex>,
    pub at: Position,
}

/// How high a piece lies and how it is turned.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// The level beneath it.
    pub z: u8,
    pub turns: usize,
}

pub(super) enum Kind {
    Land(Terrain),
    Glacier,
    /// With the hexes of its shape that it runs along, each by its place and its side before any turn.
    Wall(WallKind, Vec<(usize, usize)>),
    /// A low wall that hangs from the tiles on these sides of each of its hexes.
    Parapet(WallKind, &'static [usize]),
    /// A long Laur wall, which starts at the corner after a pillar's side and runs between its two neighbours.
    LaurSpan,
    /// One rung of a ladder, which leans on the side that it is turned to.
    Rung,
    /// With its height.
    Obstacle(ObstacleKind, u8),
    Outcrop,
    /// Two pillars of a castle's wall, and the way between them.
    Arch {
        door: bool,
    },
    Fitting(String),
    Glyph(GlyphFace),
    /// Zones are put in the order of these numbers.
    Start(u32),
}

impl Kind {
    pub fn land(name: &str) -> Self {
        Self::Land(Terrain::named(name).unwrap_or_else(|| Terrain::Other(name.into())))
    }

    pub fn ruin(length: usize) -> Self {
        Self::Wall(WallKind::Ruin, (0..length).flat_map(|hex| [(hex, 1), (hex, 2)]).chain([(0, 3)]).collect())
    }

    /// An obstacle whose rules Norn lacks.
    pub fn other_obstacle(name: &str, height: u8) -> Self {
        Self::Obstacle(ObstacleKind::Other(name.into()), height)
    }

    pub fn laur_pillar() -> Self {
        Self::Obstacle(ObstacleKind::LaurPillar, WallKind::Laur.height())
    }

    /// A piece whose code Norn does not know. If the code gives a tile's size it is ground, so as to leave no hole.
    pub fn unknown(code: &str, size: usize) -> (Self, Vec<shape::Axial>) {
        match shape::tile(size) {
            Some(shape) => (Self::Land(Terrain::other(super::terrain::UNKNOWN, code)), shape),
            None => (Self::Fitting(short(&format!("unknown piece {code}"))), shape::line(1)),
        }
    }
}

impl Position {
    /// Checks a record's numbers. `across` and `down` are its two coordinates.
    pub fn new([across, down]: [i64; 2], z: i64, turns: i64) -> Result<([i16; 2], Self), BadInput> {
        let near =
            |n: i64| i16::try_from(n).ok().filter(|n| (-2 * MAX_COORDINATE..=2 * MAX_COORDINATE).contains(n));
        let (across, down) = near(across).zip(near(down)).ok_or_else(too_far)?;
        let z = u8::try_from(z).ok().filter(|&z| z < MAX_LEVEL).ok_or_else(|| {
            let problem = format!("a piece lies at level {z}, outside the limits of 0 and {}", MAX_LEVEL - 1);
            BadInput::new(problem, "Build it lower, or check that the file is whole.")
        })?;
        Ok(([across, down], Self { z, turns: turns.rem_euclid(6) as usize }))
    }
}

pub(super) fn too_many() -> BadInput {
    BadInput::new(format!("the map is over the limit of {MAX_PIECES} pieces"), "Make it smaller.")
}

/// One hex of a tile.
struct Layer<'a> {
    z: u8,
    top: u8,
    terrain: &'a Terrain,
    piece: usize,
}

type Columns<'a> = BTreeMap<Hex, Vec<Layer<'a>>>;

pub(super) fn build(name: &str, author: &str, mut pieces: Vec<Piece>) -> Result<Map, BadInput> {
    let far = |at: &Hex| at.column.abs().max(at.row.abs()) > MAX_COORDINATE;
    if pieces.iter().flat_map(|piece| &piece.hexes).any(far) {
        return Err(too_far());
    }
    pieces.sort_by_key(|piece| (piece.at.z, piece.hexes.iter().min().copied()));
    let columns = columns(&pieces)?;
    let mut map = Map { name: short(name), source: short(author), ..Map::default() };
    map.floors = columns.iter().flat_map(|(&at, layers)| floors(at, layers)).collect();
    within_limit(map.floors.len())?;
    let breaches = pieces.iter().enumerate().filter_map(|(index, piece)| stacking(index, piece, &columns));
    map.breaches = breaches.take(MOST_BREACHES).collect();

    let glaciers = pieces.iter().filter(|piece| matches!(piece.kind, Kind::Glacier));
    (0..=u16::MAX).zip(glaciers).try_for_each(|(number, glacier)| map.raise_glacier(number, glacier))?;
    pieces.iter().try_for_each(|piece| map.raise(piece))?;
    map.mark(&pieces);
    within_limit(map.size())?;
    map.tidy();
    Ok(map)
}

const MOST_BREACHES: usize = 100;

/// A name on one line, and of a length that a title can hold.
pub(super) fn short(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|c: char| c.is_whitespace() || c.is_control()).filter(|w| !w.is_empty()).collect();
    words.join(" ").chars().take(80).collect()
}

/// The tiles of each hex, from the table up.
fn columns(pieces: &[Piece]) -> Result<Columns<'_>, BadInput> {
    let mut columns = Columns::new();
    for (index, piece) in pieces.iter().enumerate() {
        let (Kind::Land(terrain), z) = (&piece.kind, piece.at.z) else { continue };
        for &at in &piece.hexes {
            let layers = columns.entry(at).or_default();
            layers.push(Layer { z, top: z + u8::from(terrain.has_height()), terrain, piece: index });
            if layers.len() > 4 * usize::from(MAX_LEVEL) {
                let problem = format!("{} tiles lie on the hex {at}", layers.len());
                return Err(BadInput::new(problem, "Remove those that lie within each other."));
            }
        }
        within_limit(columns.len())?;
    }
    columns.values_mut().for_each(|layers| layers.sort_by_key(|layer| (layer.z, layer.top)));
    Ok(columns)
}

/// One floor for each run of tiles with no gap in it.
fn floors(at: Hex, layers: &[Layer<'_>]) -> impl Iterator<Item = Floor> {
    // Hexoscape counts a level for a tile with no height when another lies on it.
    let is_flat = |layer: &Layer<'_>| layer.top == layer.z;
    let touches = move |below: &Layer<'_>, above: &Layer<'_>| {
        above.z <= below.top + u8::from(is_flat(below) && is_flat(above))
    };
    layers.chunk_by(touches).map(move |stack| {
        let top = &stack[stack.len() - 1];
        Floor { at, level: top.top, base: stack[0].z, terrain: top.terrain.clone(), obstacle: None }
    })
}

/// The breach, if this is ice, snow or a glacier that is stacked on a tile with no height.
fn stacking(index: usize, piece: &Piece, columns: &Columns<'_>) -> Option<String> {
    let (name, is_flat) = match &piece.kind {
        Kind::Land(Terrain::Ice) => ("ice", true),
        Kind::Land(Terrain::Snow) => ("snow", false),
        Kind::Glacier => ("a glacier", false),
        _ => return None,
    };
    let z = piece.at.z;
    let layers = |at: &Hex| columns.get(at).into_iter().flatten();
    let is_held = |at: &Hex| layers(at).any(|layer| layer.top == z && layer.z < z);
    // A tile that is held up elsewhere only juts out over the water, as any tile may.
    let juts = !matches!(piece.kind, Kind::Glacier) && piece.hexes.iter().any(is_held);
    piece.hexes.iter().find_map(|at| {
        // Editors differ on whether a tile with no height counts as a level beneath the next.
        let under =
            layers(at).filter(|layer| layer.top == layer.z && layer.piece != index).find(|layer| {
                let is_twin_above = is_flat && *layer.terrain == Terrain::Ice && layer.piece > index;
                layer.z == z && !is_twin_above || layer.z + 1 == z && !juts && !is_held(at)
            })?;
        Some(breach(name, under.terrain, Spot { at: *at, level: under.top }))
    })
}

impl Map {
    /// The floor that a piece with `z` levels beneath it stands on, or over.
    fn floor_under(&self, at: Hex, z: u8) -> Option<usize> {
        self.index_of(Spot { at, level: z })
            .or_else(|| self.span(at).rfind(|&index| self.floors[index].base <= z))
    }

    /// Makes a floor for an obstacle that has no tile to stand on.
    fn bare_floor(&mut self, at: Hex, level: u8) -> Result<usize, BadInput> {
        let index = self.floors.partition_point(|floor| floor.spot() < Spot { at, level });
        self.floors.insert(index, Floor { at, level, base: level, terrain: Terrain::bare(), obstacle: None });
        within_limit(self.floors.len()).map(|()| index)
    }

    fn raise_glacier(&mut self, number: u16, glacier: &Piece) -> Result<(), BadInput> {
        let z = glacier.at.z;
        for (&at, &peak) in glacier.hexes.iter().zip(shape::peaks(glacier.hexes.len()).unwrap_or_default()) {
            let reaches = |floor: &Floor| floor.level + u8::from(!floor.terrain.has_height()) >= z;
            let under = self.floor_under(at, z).filter(|&index| reaches(&self.floors[index]));
            let index = under.map_or_else(|| self.bare_floor(at, z), Ok)?;
            let obstacle = Obstacle { kind: ObstacleKind::Glacier(number), peak };
            if self.floors[index].obstacle.replace(obstacle).is_some() && self.breaches.len() < MOST_BREACHES
            {
                self.breaches.push(format!("a glacier is stacked on another at {at}"));
            }
        }
        Ok(())
    }

    fn raise(&mut self, piece: &Piece) -> Result<(), BadInput> {
        let (Position { z, turns }, hexes) = (piece.at, &piece.hexes);
        match &piece.kind {
            Kind::Obstacle(kind, height) => {
                return hexes.iter().try_for_each(|&at| self.block(at, z, kind, *height));
            }
            Kind::Outcrop => {
                let mut peaks = hexes.iter().zip(shape::peaks(hexes.len()).unwrap_or_default());
                return peaks.try_for_each(|(&at, &peak)| self.block(at, z, &ObstacleKind::Outcrop, peak));
            }
            &Kind::Arch { door } => {
                let (castle, way) = (&ObstacleKind::CastleWall, Spot { at: hexes[1], level: z });
                hexes.iter().step_by(2).try_for_each(|&at| self.block(at, z, castle, ARCH_HEIGHT))?;
                self.block(way.at, (z + ARCH_HEIGHT - 1).min(MAX_LEVEL), castle, 1)?;
                self.walls.extend(
                    [1, 2].into_iter().filter(|_| door).map(|side| WallKind::Door.on(way, side + turns)),
                );
            }
            Kind::Wall(kind, sides) => {
                let wall =
                    |&(hex, side): &(usize, usize)| kind.on(Spot { at: hexes[hex], level: z }, side + turns);
                self.walls.extend(sides.iter().map(wall));
            }
            Kind::Parapet(kind, sides) => {
                for (outside, side) in
                    hexes.iter().flat_map(|hex| sides.iter().map(move |side| (hex, side + turns)))
                {
                    // It lies level with the tile that holds it, and so stands on that tile's top.
                    self.walls.push(kind.on(Spot { at: outside.step(side % 6), level: z + 1 }, side + 3));
                }
            }
            Kind::LaurSpan => {
                self.walls.push(WallKind::Laur.on(Spot { at: hexes[0].step(turns), level: z }, turns + 2))
            }
            Kind::Fitting(name) => self.fit(name, hexes[0], z),
            Kind::Land(_) | Kind::Glacier | Kind::Glyph(_) | Kind::Start(_) | Kind::Rung => {}
        }
        if self.walls.len().max(self.fittings.len()) > super::MAX_FLOORS {
            let problem = format!("the map is over the limit of {} walls or fittings", super::MAX_FLOORS);
            return Err(BadInput::new(problem, "Make it smaller."));
        }
        Ok(())
    }

    fn fit(&mut self, name: &str, at: Hex, level: u8) {
        self.fittings.push(Fitting { name: name.into(), spot: Spot { at, level } });
    }

    /// Stands an obstacle on a hex, or on top of the one that is there.
    fn block(&mut self, at: Hex, z: u8, kind: &ObstacleKind, height: u8) -> Result<(), BadInput> {
        // One that hangs clear of all beneath it, as over a doorway, leaves the way under it open.
        let reaches =
            |floor: &Floor| floor.level + floor.obstacle.as_ref().map_or(0, |lower| lower.peak) + 1 >= z;
        let under = self.floor_under(at, z).filter(|&index| reaches(&self.floors[index]));
        let index = under.map_or_else(|| self.bare_floor(at, z), Ok)?;
        let above = self.floors.get(index + 1).filter(|above| above.at == at);
        let top = z.saturating_add(height).min(above.map_or(u8::MAX, |above| above.base));
        let peak = top.saturating_sub(self.floors[index].level).min(MAX_LEVEL);
        match &mut self.floors[index].obstacle {
            Some(Obstacle { kind: ObstacleKind::Glacier(_), .. }) => self.fit("obstacle on a glacier", at, z),
            Some(lower) => lower.peak = lower.peak.max(peak),
            free => *free = Some(Obstacle { kind: kind.clone(), peak }),
        }
        Ok(())
    }

    /// Lays the glyphs, the ladders and the start markers. One that lies on no space cannot be played as it is.
    fn mark(&mut self, pieces: &[Piece]) {
        let mut zones = BTreeMap::<u32, BTreeSet<Spot>>::new();
        for piece in pieces {
            let (at, z) = (piece.hexes[0], piece.at.z);
            let floor = self.floor_under(at, z).map(|index| &self.floors[index]);
            match (&piece.kind, floor.filter(|floor| floor.is_space()).map(Floor::spot)) {
                (Kind::Glyph(face), Some(spot)) => self.glyphs.push(GlyphSpot { spot, face: face.clone() }),
                (Kind::Start(zone), Some(spot)) => _ = zones.entry(*zone).or_default().insert(spot),
                (Kind::Rung, foot) if !foot.is_some_and(|foot| self.hang_rung(foot, piece.at.turns, z)) => {
                    self.fit("ladder with no room", at, z);
                }
                (Kind::Glyph(_), None) => self.fit("glyph on no space", at, z),
                (Kind::Start(_), None) => self.fit("start marker on no space", at, z),
                _ => {}
            }
        }
        self.zones = zones.into_values().map(Vec::from_iter).collect();
    }

    /// Puts its lists in one order, so that a map is equal to itself in any format.
    pub(super) fn tidy(&mut self) {
        self.walls.sort_by_key(|wall| (wall.between[0], wall.base, wall.kind, wall.between[1]));
        self.ladders.sort();
        self.walls.dedup();
        self.fittings.sort_by(|a, b| (a.spot, &a.name).cmp(&(b.spot, &b.name)));
        self.glyphs.sort_by_key(|glyph| glyph.spot);
    }
}
