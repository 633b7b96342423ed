//! A map as the rules read it: spaces, neighbours, range, sight and steps, each worked out once.

mod atlas;
mod gait;
mod grid;
mod routes;
mod sight;
mod space;
mod space_set;
mod surface;
mod table;

use std::ops::Range;

pub use atlas::{Atlas, Needs};
pub use gait::{Build, DEAREST_STEP, Fall, Gait, Step};
pub use routes::Routes;
pub use space::{Space, Stance};
pub use space_set::SpaceSet;
pub use table::{FAR, LANES, Table, at_most};

use super::map::{Hex, Ladder, Map, Spot, Terrain};
use grid::{Column, Grid};
use surface::Surfaces;

/// The way from one space to a neighbouring one.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: Space,
    /// The least Heights, on this side and on that, at which two figures are adjacent across it.
    pub least: [u8; 2],
    /// The tallest figure that can walk through: none where a high wall stands.
    pub opening: u8,
    /// The level that a walker must rise to on the way: the higher floor, or the top of a low wall.
    pub crest: u8,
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
    slow: bool,
    /// The highest space of the next hex in each direction.
    onward: [Option<Space>; 6],
    /// The space of the same level to the east, south-east and south-west, if a figure can stand on both.
    twins: [Option<Space>; 3],
}

#[derive(Debug)]
pub struct Board {
    ground: Vec<Ground>,
    surfaces: Surfaces,
    has_low_walls: bool,
    /// What a step onto a rung costs.
    rung_cost: u8,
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
    fn new(map: &Map, grid: &Grid, rung_cost: u8, is_slow: impl Fn(&Terrain) -> bool) -> Self {
        let sites = &grid.sites;
        let ground = sites.iter().map(|site| {
            let (hex, level) = (site.spot.at, u16::from(site.spot.level));
            let roofs = grid.column(hex).solids.iter().filter(|[base, top]| *base >= level && *top > level);
            let is_floor = |space: &Space| sites[space.index()].leans.is_none();
            Ground {
                hex,
                floor: site.floor as u16,
                headroom: roofs.map(|[base, _]| (base - level) as u8).min().unwrap_or(u8::MAX),
                slow: site.leans.is_none() && is_slow(&map.floors[site.floor].terrain),
                onward: hex.neighbours().map(|hex| grid.column(hex).spaces.iter().copied().rfind(is_floor)),
                twins: [None; 3],
            }
        });
        let mut levels: Vec<u8> = sites.iter().map(|site| site.spot.level).collect();
        levels.resize(levels.len().next_multiple_of(LANES), 0);
        let rows =
            sites.first().zip(sites.last()).map(|(first, last)| first.spot.at.row..=last.spot.at.row + 1);
        let row_starts = rows.into_iter().flatten().map(|row| sites.partition_point(|s| s.spot.at.row < row));
        let mut board = Self {
            ground: ground.collect(),
            surfaces: Surfaces::new(map, grid),
            has_low_walls: map.walls.iter().any(|wall| wall.kind.is_low()),
            rung_cost,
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
                let walls = grid.column(hex).walls.iter().filter(|wall| {
                    wall.direction == direction && wall.span[1] > sill && wall.span[0] < lintel
                });
                let crest = walls.clone().map(|wall| wall.span[1]).fold(sill, u16::max);
                // Each figure's head must rise over the higher floor, and over any wall.
                let least = levels.map(|level| (crest - level + 1).min(255) as u8);
                // A ladder is left only at its foot, or onto what it leans on.
                let leans = [from, to].map(|space| grid.sites[space.index()].leans);
                let is_way = match leans {
                    [None, None] => true,
                    [Some(side), None] => side == direction && levels[0].abs_diff(levels[1]) <= 1,
                    [None, Some(side)] => side == (direction + 3) % 6 && levels[0].abs_diff(levels[1]) <= 1,
                    [Some(_), Some(_)] => false,
                };
                let is_open = is_way && walls.clone().all(|wall| wall.kind.is_low());
                let opening = if is_open { lintel.saturating_sub(crest) as u8 } else { 0 };
                if direction < 3 && levels == [crest; 2] && leans == [None; 2] {
                    self.ground[from.index()].twins[direction] = Some(to);
                }
                links.push(Link { to, least, opening, crest: crest.min(255) as u8 });
            }
        }
        for to in self.same_ladder(grid, from) {
            let crest = self.level(from).max(self.level(to));
            let is_next = self.level(from).abs_diff(self.level(to)) <= Ladder::RUNG;
            let least = [from, to].map(|space| crest - self.level(space) + 1);
            links.push(Link { to, least, opening: if is_next { self.headroom(to) } else { 0 }, crest });
        }
        self.links.push(links);
    }

    /// The other spaces of the ladder that `space` is a rung or the foot of.
    fn same_ladder(&self, grid: &Grid, space: Space) -> impl Iterator<Item = Space> {
        let spaces = grid.column(self.hex(space)).spaces.iter().copied();
        spaces.filter(move |&other| other != space && self.floor(other) == self.floor(space))
    }

    /// The level that a step falls from: its start's, or the top of a low wall that it crosses.
    #[inline]
    fn brink(&self, from: Space, to: Space) -> u8 {
        let links = if self.has_low_walls { self.links(from) } else { &[] };
        links.iter().find(|link| link.to == to).map_or(self.level(from), |link| link.crest)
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
            self.same_ladder(grid, from).for_each(|space| row[space.index()] = 1);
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
