//! A map as the rules read it: spaces, neighbours, range, sight and steps, each worked out once.

mod atlas;
mod gait;
mod grid;
mod routes;
mod sight;
mod space;
mod space_set;
mod table;

use std::ops::Range;

pub use atlas::{Atlas, Needs};
pub use gait::{Build, DEAREST_STEP, Fall, Gait, Step};
pub use routes::Routes;
pub use space::{Space, Stance};
pub use space_set::SpaceSet;
pub use table::{FAR, LANES, Table, at_most};

use super::map::{Floor, Hex, Map, Spot, Terrain};
use grid::{Column, Grid};

/// The way from one space to a neighbouring one.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: Space,
    /// The least Heights, on this side and on that, at which two figures are adjacent across it.
    pub least: [u8; 2],
    /// The tallest figure that can walk through: none where a ruin stands.
    pub opening: u8,
}

/// A space beside a glacier mountain, or a mountain beside a space.
#[derive(Clone, Copy, Debug)]
pub struct Shore<T> {
    pub of: T,
    /// How far the space lies under the mountain's base.
    pub depth: u8,
}

#[derive(Clone, Debug)]
struct Ground {
    hex: Hex,
    /// Its place in the map's floors.
    floor: u16,
    headroom: u8,
    water: bool,
    frozen: bool,
    slow: bool,
    /// The highest space of the next hex in each direction.
    onward: [Option<Space>; 6],
    /// The space of the same level to the east, south-east and south-west, if a figure can stand on both.
    twins: [Option<Space>; 3],
}

#[derive(Debug)]
pub struct Board {
    ground: Vec<Ground>,
    /// Padded like a table's row.
    levels: Vec<u8>,
    /// The least depth of each space's shores, padded likewise.
    glacier_depths: Vec<u8>,
    links: Vec<Vec<Link>>,
    mountains_by_space: Vec<Vec<Shore<usize>>>,
    spaces_by_mountain: Vec<Vec<Shore<Space>>>,
    /// The first space of each row of hexes, counted from the top one, and then the number of spaces.
    row_starts: Vec<usize>,
    /// Hexes counted over existing hexes.
    pub range: Table,
}

impl Board {
    fn new(map: &Map, grid: &Grid, is_slow: impl Fn(&Terrain) -> bool) -> Self {
        let floors: Vec<(usize, &Floor)> =
            map.floors.iter().enumerate().filter(|(_, floor)| floor.obstacle.is_none()).collect();
        let ground = floors.iter().map(|&(index, floor)| {
            let level = u16::from(floor.level);
            let roofs =
                grid.column(floor.at).solids.iter().filter(|[base, top]| *base >= level && *top > level);
            Ground {
                hex: floor.at,
                floor: index as u16,
                headroom: roofs.map(|[base, _]| (base - level) as u8).min().unwrap_or(u8::MAX),
                water: floor.terrain == Terrain::Water,
                frozen: matches!(floor.terrain, Terrain::Ice | Terrain::Snow),
                slow: is_slow(&floor.terrain),
                onward: floor.at.neighbours().map(|hex| grid.column(hex).spaces.last().copied()),
                twins: [None; 3],
            }
        });
        let mut levels: Vec<u8> = floors.iter().map(|(_, floor)| floor.level).collect();
        levels.resize(levels.len().next_multiple_of(LANES), 0);
        let rows = floors.first().zip(floors.last()).map(|(first, last)| first.1.at.row..=last.1.at.row + 1);
        let row_starts = rows.into_iter().flatten().map(|row| floors.partition_point(|f| f.1.at.row < row));
        let mut board = Self {
            ground: ground.collect(),
            glacier_depths: vec![u8::MAX; levels.len()],
            levels,
            links: Vec::new(),
            mountains_by_space: Vec::new(),
            spaces_by_mountain: Vec::new(),
            row_starts: row_starts.collect(),
            range: Table::blank(0),
        };
        board.spaces().for_each(|space| board.link(grid, space));
        board.find_shores(grid);
        board.range = board.count_hexes(grid, |column| column.exists);
        board
    }

    fn link(&mut self, grid: &Grid, from: Space) {
        let mut links = Vec::new();
        let hex = self.hex(from);
        for (direction, neighbour) in hex.neighbours().into_iter().enumerate() {
            for &to in &grid.column(neighbour).spaces {
                let levels = [from, to].map(|space| u16::from(self.level(space)));
                let roofs = [from, to].map(|s| u16::from(self.level(s)) + u16::from(self.headroom(s)));
                let (sill, lintel) = (levels[0].max(levels[1]), roofs[0].min(roofs[1]));
                if lintel <= sill {
                    continue;
                }
                let walls = grid.column(hex).walls.iter().filter(|wall| wall.0 == direction);
                let ruin =
                    walls.filter(|(_, [foot, top])| *top > sill && *foot < lintel).map(|w| w.1[1]).max();
                // Each figure's head must rise over the higher floor, and over any ruin.
                let least = levels.map(|level| (ruin.unwrap_or(sill) - level + 1).min(255) as u8);
                let opening = if ruin.is_some() { 0 } else { (lintel - sill) as u8 };
                if direction < 3 && levels[0] == levels[1] && ruin.is_none() {
                    self.ground[from.index()].twins[direction] = Some(to);
                }
                links.push(Link { to, least, opening });
            }
        }
        self.links.push(links);
    }

    fn find_shores(&mut self, grid: &Grid) {
        let mut numbers = Vec::new();
        for space in self.spaces() {
            let mut shores: Vec<Shore<usize>> = Vec::new();
            let neighbours = self.hex(space).neighbours();
            for &(number, base) in neighbours.iter().flat_map(|&hex| &grid.column(hex).glaciers) {
                let mountain = numbers.iter().position(|&known| known == number).unwrap_or_else(|| {
                    numbers.push(number);
                    self.spaces_by_mountain.push(Vec::new());
                    numbers.len() - 1
                });
                if shores.iter().all(|shore| shore.of != mountain) {
                    let depth = base.saturating_sub(self.level(space));
                    shores.push(Shore { of: mountain, depth });
                    self.spaces_by_mountain[mountain].push(Shore { of: space, depth });
                }
            }
            self.glacier_depths[space.index()] = shores.iter().map(|s| s.depth).min().unwrap_or(u8::MAX);
            self.mountains_by_space.push(shores);
        }
    }

    /// The hexes from each space to each other one, counted over the columns that are `open`.
    fn count_hexes(&self, grid: &Grid, open: impl Fn(&Column) -> bool + Sync) -> Table {
        let steps = grid.steps();
        Table::by_rows(self.len(), |from, row| {
            let start = grid.cell(self.hex(from));
            let mut seen = vec![false; grid.columns()];
            seen[grid.number(start)] = true;
            let (mut queue, mut next) = (vec![(start, 0u8)], 0);
            while let Some(&(cell, hexes)) = queue.get(next) {
                next += 1;
                // Another floor of the same hex is reached by going out and back.
                let count = if hexes == 0 { 2 } else { hexes };
                grid.at(cell).spaces.iter().for_each(|space| row[space.index()] = count);
                for neighbour in steps.map(|step| cell + step) {
                    if !std::mem::replace(&mut seen[grid.number(neighbour)], true) && open(grid.at(neighbour))
                    {
                        queue.push((neighbour, (hexes + 1).min(FAR - 1)));
                    }
                }
            }
            row[from.index()] = 0;
        })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ground.len()
    }

    pub fn spaces(&self) -> impl Iterator<Item = Space> + Clone + use<> {
        (0..self.len()).map(Space::new)
    }

    pub fn find(&self, spot: Spot) -> Option<Space> {
        let first = self.ground.partition_point(|ground| ground.hex < spot.at);
        let floors = (first..self.len()).map(Space::new).take_while(|&space| self.hex(space) == spot.at);
        floors.into_iter().find(|&space| self.level(space) == spot.level)
    }

    pub fn spot(&self, space: Space) -> Spot {
        Spot { at: self.hex(space), level: self.level(space) }
    }

    #[inline]
    pub fn hex(&self, space: Space) -> Hex {
        self.ground[space.index()].hex
    }

    /// Its place in the map's floors.
    pub fn floor(&self, space: Space) -> usize {
        self.ground[space.index()].floor.into()
    }

    #[inline]
    pub fn level(&self, space: Space) -> u8 {
        self.levels[space.index()]
    }

    #[inline]
    pub fn levels(&self) -> &[u8] {
        &self.levels
    }

    /// The tallest figure that fits under any overhang.
    #[inline]
    pub fn headroom(&self, space: Space) -> u8 {
        self.ground[space.index()].headroom
    }

    #[inline]
    pub fn is_water(&self, space: Space) -> bool {
        self.ground[space.index()].water
    }

    /// Whether it is ice or snow.
    #[inline]
    pub fn is_frozen(&self, space: Space) -> bool {
        self.ground[space.index()].frozen
    }

    /// Whether it is heavy snow or slippery ice.
    #[inline]
    pub fn is_slow(&self, space: Space) -> bool {
        self.ground[space.index()].slow
    }

    #[inline]
    pub fn links(&self, space: Space) -> &[Link] {
        &self.links[space.index()]
    }

    /// The later spaces that a two-hex figure can share with this one.
    #[inline]
    pub fn twins(&self, space: Space) -> [Option<Space>; 3] {
        self.ground[space.index()].twins
    }

    #[inline]
    pub fn is_beside_glacier(&self, space: Space, height: u8) -> bool {
        self.glacier_depths[space.index()] < height
    }

    #[inline]
    pub fn glacier_depths(&self) -> &[u8] {
        &self.glacier_depths
    }

    /// The top spaces on a straight line, as far as the first hex that has none.
    #[inline]
    pub fn ray(&self, from: Space, direction: usize) -> impl Iterator<Item = Space> {
        let next = move |space: &Space| self.ground[space.index()].onward[direction];
        std::iter::successors(next(&from), next)
    }

    /// The spaces beside each mountain that `space` is beside, for a figure of `height`.
    pub fn same_shores(&self, space: Space, height: u8) -> impl Iterator<Item = Space> {
        let mountains = self.mountains_by_space[space.index()].iter().filter(move |m| m.depth < height);
        let shores = mountains.flat_map(|mountain| &self.spaces_by_mountain[mountain.of]);
        shores.filter(move |shore| shore.depth < height).map(|shore| shore.of)
    }

    /// The indices of a run of spaces that holds all within `hexes` of a stance.
    #[inline]
    pub fn around(&self, stance: Stance, hexes: u8) -> Range<usize> {
        let row = |space| (self.hex(space).row - self.ground[0].hex.row) as usize;
        let last = (row(stance.1) + usize::from(hexes) + 1).min(self.row_starts.len() - 1);
        self.row_starts[row(stance.0).saturating_sub(hexes.into())]..self.row_starts[last]
    }

    /// The words of a set of spaces that hold those.
    #[inline]
    pub fn words_around(&self, stance: Stance, hexes: u8) -> Range<usize> {
        let spaces = self.around(stance, hexes);
        spaces.start / 64..spaces.end.div_ceil(64)
    }

    /// The range between two figures, from their nearer ends.
    #[inline]
    pub fn between(&self, one: Stance, other: Stance) -> u8 {
        let near = self.range.get(one.0, other.0);
        if !(one.is_wide() | other.is_wide()) {
            return near;
        }
        let others = [(one.0, other.1), (one.1, other.0), (one.1, other.1)];
        others.into_iter().fold(near, |near, (from, to)| near.min(self.range.get(from, to)))
    }
}
