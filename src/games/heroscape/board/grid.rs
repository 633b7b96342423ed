use super::Space;
use crate::games::heroscape::map::{Hex, Map, ObstacleKind, Spot, WallKind};
use crate::input::BadInput;

/// The most hexes from one edge of a map to the other.
const MAX_SPAN: i32 = 2_000;
/// Room for walls on the map's edge, and for lines of sight that graze it.
const MARGIN: i32 = 2;

/// Everything that stands on one hex.
#[derive(Clone, Debug, Default)]
pub struct Column {
    /// Whether it has a tile, so that range is counted over it.
    pub exists: bool,
    pub spaces: Vec<Space>,
    /// The underside and the top of each stack, with any obstacle on it.
    pub solids: Vec<[u16; 2]>,
    pub walls: Vec<Edge>,
    /// The obstacles other than glaciers, each with its foot and top.
    pub obstacles: Vec<(ObstacleKind, [u16; 2])>,
    /// Each glacier mountain's number and the level of its base.
    pub glaciers: Vec<(u16, u8)>,
    /// The highest of its solids and walls.
    pub top: u16,
}

/// A wall, seen from one of its two hexes.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub direction: usize,
    /// Its foot and top.
    pub span: [u16; 2],
    pub kind: WallKind,
    /// Whether this hex holds it.
    pub inside: bool,
}

/// Where a space is: on a floor, or on a rung above one.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub spot: Spot,
    /// Its place in the map's floors.
    pub floor: usize,
    /// For a rung, the direction of what the ladder leans on.
    pub leans: Option<usize>,
}

/// A map by hex, for working out its tables. A step in any direction is a fixed offset between cells.
#[derive(Debug)]
pub struct Grid {
    origin: [i32; 2],
    width: i32,
    /// Indices into `columns`, whose first is empty.
    cells: Vec<u32>,
    columns: Vec<Column>,
    /// One for each space.
    pub sites: Vec<Site>,
}

impl Grid {
    pub fn new(map: &Map) -> Result<Self, BadInput> {
        let hexes = map.floors.iter().map(|floor| floor.at).chain(map.walls.iter().flat_map(|w| w.between));
        let [(left, right), (top, bottom)] = [0, 1].map(|axis| {
            let values = hexes.clone().map(|hex| i32::from(hex.axial()[axis]));
            (values.clone().min().unwrap_or(0) - MARGIN, values.max().unwrap_or(0) + MARGIN)
        });
        if (right - left).max(bottom - top) > MAX_SPAN {
            let problem = format!("the map is over the limit of {MAX_SPAN} hexes from edge to edge");
            return Err(BadInput::new(problem, "Remove the tiles that lie far from the rest."));
        }
        let width = right - left + 1;
        let cells = vec![0; (width * (bottom - top + 1)) as usize];
        let mut grid =
            Self { origin: [left, top], width, cells, columns: vec![Column::default()], sites: Vec::new() };
        for (index, floor) in map.floors.iter().enumerate() {
            let first = grid.sites.len();
            grid.sites.extend(floor.is_space().then(|| Site {
                spot: floor.spot(),
                floor: index,
                leans: None,
            }));
            for ladder in map.ladders.iter().filter(|ladder| ladder.foot == floor.spot()) {
                let rung = |level| Site {
                    spot: Spot { at: floor.at, level },
                    floor: index,
                    leans: Some(ladder.side),
                };
                grid.sites.extend(ladder.levels().map(rung));
            }
            let spaces = (first..grid.sites.len()).map(Space::new);
            let column = grid.column_mut(floor.at);
            let top = u16::from(floor.level) + floor.obstacle.as_ref().map_or(0, |o| u16::from(o.peak));
            column.exists = true;
            column.solids.push([floor.base.into(), top]);
            column.top = column.top.max(top);
            match floor.obstacle.as_ref().map(|obstacle| &obstacle.kind) {
                None => column.spaces.extend(spaces),
                Some(&ObstacleKind::Glacier(mountain)) => column.glaciers.push((mountain, floor.level)),
                Some(kind) => column.obstacles.push((kind.clone(), [floor.level.into(), top])),
            }
        }
        for wall in &map.walls {
            let span = [u16::from(wall.base), u16::from(wall.base) + u16::from(wall.height)];
            for [from, to] in [wall.between, [wall.between[1], wall.between[0]]] {
                let direction = from.neighbours().iter().position(|&hex| hex == to);
                let column = grid.column_mut(from);
                let inside = from == wall.between[0];
                column.walls.extend(direction.map(|direction| Edge {
                    direction,
                    span,
                    kind: wall.kind,
                    inside,
                }));
                column.top = column.top.max(span[1]);
            }
        }
        Ok(grid)
    }

    #[inline]
    pub fn offset(&self, [q, r]: [i32; 2]) -> isize {
        (r * self.width + q) as isize
    }

    #[inline]
    pub fn cell(&self, hex: Hex) -> isize {
        let [q, r] = hex.axial().map(i32::from);
        self.offset([q - self.origin[0], r - self.origin[1]])
    }

    /// The offsets to a cell's six neighbours.
    pub fn steps(&self) -> [isize; 6] {
        Hex::default().neighbours().map(|hex| self.offset(hex.axial().map(i32::from)))
    }

    /// The number of the column in a cell, below [`Self::columns`].
    #[inline]
    pub fn number(&self, cell: isize) -> usize {
        self.cells[cell as usize] as usize
    }

    pub fn columns(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn at(&self, cell: isize) -> &Column {
        &self.columns[self.number(cell)]
    }

    pub fn column(&self, hex: Hex) -> &Column {
        self.at(self.cell(hex))
    }

    fn column_mut(&mut self, hex: Hex) -> &mut Column {
        let cell = self.cell(hex) as usize;
        if self.cells[cell] == 0 {
            self.cells[cell] = self.columns.len() as u32;
            self.columns.push(Column::default());
        }
        &mut self.columns[self.cells[cell] as usize]
    }
}
