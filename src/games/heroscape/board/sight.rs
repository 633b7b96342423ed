//! Lines of sight in three dimensions, worked out once for every pair of spaces.

use rayon::prelude::*;

use super::grid::Grid;
use super::{Board, FAR, Space, Table};
use crate::games::heroscape::map::Hex;

/// How far under its Height a figure's eye is.
const BROW: f32 = 0.01;
/// A line that runs along an edge or through a corner is tried this far to either side of it.
const NUDGE: f64 = 1e-6;

/// How many Heights of eye are worked out at once.
const EYES: usize = 8;

/// Who sees whom.
#[derive(Debug)]
pub struct Sight {
    heights: Vec<u8>,
    /// For each eye's Height, by target and then by viewer: the least Height of a target that is seen.
    least_seen: Vec<Table>,
    /// By target and then by thrower: the highest level between them.
    highest: Table,
}

/// A line's way over one hex.
#[derive(Clone, Copy, PartialEq)]
struct Crossing {
    offset: isize,
    /// The reciprocals of the shares of its length at which it enters and leaves.
    stretch: [f32; 2],
    /// The direction of the edge that it leaves by.
    exit: Option<usize>,
}

/// Something solid on a line: its underside and top, and the reciprocals of where it starts and ends.
struct Blocker {
    span: [f32; 2],
    stretch: [f32; 2],
}

/// What rises along one line.
#[derive(Default)]
struct Profile {
    /// What starts below both figures, and so hides all that is lower, and what hangs over it.
    standing: Vec<Blocker>,
    hanging: Vec<Blocker>,
    highest: u16,
}

impl Sight {
    /// Works out the lines of up to `reach` hexes, for eyes of each of `heights`.
    /// `known` are those of the same board and reach, whose tables are used again.
    pub fn new(board: &Board, grid: &Grid, heights: &[u8], reach: u8, known: &[&Self]) -> Self {
        let table_in = |sight: &Self, height: u8| {
            sight.heights.iter().position(|&own| own == height).map(|eye| sight.least_seen[eye].clone())
        };
        let is_new = |&height: &u8| known.iter().all(|sight| table_in(sight, height).is_none());
        let missing: Vec<u8> = heights.iter().copied().filter(is_new).collect();
        let new =
            (!missing.is_empty() || known.is_empty()).then(|| Self::work_out(board, grid, &missing, reach));
        let all: Vec<&Self> = known.iter().copied().chain(&new).collect();
        let least_seen =
            heights.iter().filter_map(|&height| all.iter().find_map(|sight| table_in(sight, height)));
        Self { heights: heights.to_vec(), least_seen: least_seen.collect(), highest: all[0].highest.clone() }
    }

    fn work_out(board: &Board, grid: &Grid, heights: &[u8], reach: u8) -> Self {
        let count = board.len();
        let in_reach =
            board.spaces().flat_map(|space| board.range.row(space)).filter(|&&range| range <= reach);
        let widest = i32::from(in_reach.copied().max().unwrap_or(0));
        let deltas = (-widest..=widest).flat_map(|q| (-widest..=widest).map(move |r| [q, r]));
        let lines: Vec<_> = deltas.map(|delta| both_sides(grid, delta)).collect();
        let line_of = |[q, r]: [i32; 2]| &lines[((q + widest) * (2 * widest + 1) + r + widest) as usize];
        let axials: Vec<[i32; 2]> =
            board.spaces().map(|space| board.hex(space).axial().map(i32::from)).collect();
        let layers = heights.len() + 1;
        let rows_of = |target: Space| {
            let (mut rows, mut profile) = (vec![FAR; count * layers], Profile::default());
            let ([q, r], floor) = (axials[target.index()], board.level(target));
            for viewer in board.spaces().filter(|&viewer| board.range.get(target, viewer) <= reach) {
                let ([from_q, from_r], feet) = (axials[viewer.index()], board.level(viewer));
                let cells = &mut rows[viewer.index() * layers..][..layers];
                for line in line_of([q - from_q, r - from_r]) {
                    profile.gather(grid, grid.cell(board.hex(viewer)), line, [feet, feet.min(floor)]);
                    cells[0] = cells[0].min(profile.highest.clamp(floor.into(), u16::from(FAR)) as u8);
                    if profile.highest == 0 {
                        // Nothing rises along it, so every eye sees everything.
                        cells[1..].fill(1);
                        break;
                    }
                    for (cells, heights) in cells[1..].chunks_mut(EYES).zip(heights.chunks(EYES)) {
                        let mut eyes = [f32::from(feet) - BROW; EYES];
                        eyes.iter_mut().zip(heights).for_each(|(eye, &height)| *eye += f32::from(height));
                        for (cell, lowest) in cells.iter_mut().zip(profile.lowest_seen(eyes, floor.into())) {
                            *cell = (*cell).min(((lowest - f32::from(floor)) as u8).saturating_add(1));
                        }
                    }
                }
            }
            rows
        };
        let rows: Vec<Vec<u8>> = (0..count).into_par_iter().map(|index| rows_of(Space::new(index))).collect();
        let layer = |layer: usize| {
            Table::by_rows(count, |target, row| {
                let cells = rows[target.index()].chunks_exact(layers);
                row.iter_mut().zip(cells).for_each(|(cell, cells)| *cell = cells[layer]);
            })
        };
        let least_seen =
            (1..).zip(heights).map(|(index, &height)| mutual(layer(index), count, height).shared());
        Self { heights: heights.to_vec(), least_seen: least_seen.collect(), highest: layer(0).shared() }
    }

    /// For an eye of the `eye`th Height on each space, the least Height that it sees on `target`.
    #[inline]
    pub fn onto(&self, eye: usize, target: Space) -> &[u8] {
        self.least_seen[eye].row(target)
    }

    #[inline]
    pub fn sees(&self, eye: usize, viewer: Space, target: Space, height: u8) -> bool {
        self.least_seen[eye].get(target, viewer) <= height
    }

    #[inline]
    pub fn highest_between(&self, thrower: Space, target: Space) -> u8 {
        self.highest.get(target, thrower)
    }
}

/// Like figures see each other or neither does, though under a roof one might see only the other's feet.
fn mutual(mut table: Table, count: usize, height: u8) -> Table {
    for (one, other) in (0..count).flat_map(|a| (0..count).map(move |b| (Space::new(a), Space::new(b)))) {
        if table.get(one, other) <= height && table.get(other, one) > height {
            table.set(other, one, height);
        }
    }
    table
}

/// The hexes that the line to `delta` crosses: two lists if it runs along an edge or through a corner.
fn both_sides(grid: &Grid, delta: [i32; 2]) -> Vec<Vec<Crossing>> {
    let mut sides = vec![crossings(grid, delta, NUDGE), crossings(grid, delta, -NUDGE)];
    sides.dedup_by(|a, b| a.iter().map(|c| c.offset).eq(b.iter().map(|c| c.offset)));
    sides
}

fn crossings(grid: &Grid, delta: [i32; 2], nudge: f64) -> Vec<Crossing> {
    let point = |[q, r]: [i32; 2]| [f64::from(q) + f64::from(r) / 2.0, f64::from(r) * 0.75f64.sqrt()];
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    let along = point(delta);
    let start = [-along[1] * nudge, along[0] * nudge];
    let steps = Hex::default().neighbours().map(|hex| hex.axial().map(i32::from));
    let (mut at, mut enters, mut line) = ([0, 0], 0.0f32, Vec::new());
    while at != delta {
        // The line leaves a hex by the first edge that it meets of those that it is heading for.
        let facing = (0..6).map(|direction| (direction, point(steps[direction])));
        let meets = facing.filter(|(_, normal)| dot(along, *normal) > 1e-9).map(|(direction, normal)| {
            (direction, (0.5 + dot(point(at), normal) - dot(start, normal)) / dot(along, normal))
        });
        let (exit, leaves) = meets.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a line heads somewhere");
        line.push(Crossing {
            offset: grid.offset(at),
            stretch: [1.0 / enters, 1.0 / leaves as f32],
            exit: Some(exit),
        });
        (at, enters) = ([at[0] + steps[exit][0], at[1] + steps[exit][1]], leaves as f32);
    }
    line.push(Crossing { offset: grid.offset(at), stretch: [1.0 / enters, 1.0], exit: None });
    line
}

impl Profile {
    /// Lists what rises above `floor` along a line from a viewer whose `feet` are on the cell `from`.
    fn gather(&mut self, grid: &Grid, from: isize, line: &[Crossing], [feet, floor]: [u8; 2]) {
        self.standing.clear();
        self.hanging.clear();
        self.highest = 0;
        for crossing in line {
            let column = grid.at(from + crossing.offset);
            if column.top <= u16::from(floor) {
                continue;
            }
            let walls = column.walls.iter().filter(|wall| Some(wall.direction) == crossing.exit);
            // A figure behind a low wall looks from its outer edge, so neither the wall nor its own tile is in the way.
            let leans_over = crossing.offset == 0
                && walls
                    .clone()
                    .any(|wall| wall.kind.is_low() && wall.inside && wall.span[0] == u16::from(feet));
            let is_in_way = |span: &[u16; 2]| !leans_over || span[0] > u16::from(feet);
            column
                .solids
                .iter()
                .copied()
                .filter(is_in_way)
                .for_each(|span| self.add(span, crossing.stretch, floor));
            for span in walls.map(|wall| wall.span).filter(is_in_way) {
                self.add(span, [crossing.stretch[1]; 2], floor);
            }
        }
    }

    #[inline]
    fn add(&mut self, [foot, top]: [u16; 2], stretch: [f32; 2], floor: u8) {
        self.highest = self.highest.max(top);
        let list = if foot <= u16::from(floor) { &mut self.standing } else { &mut self.hanging };
        list.push(Blocker { span: [foot.into(), top.into()], stretch });
    }

    /// For each eye, the lowest point above `floor` at the far end of the line that is in no shadow.
    #[inline]
    fn lowest_seen(&self, eyes: [f32; EYES], floor: f32) -> [f32; EYES] {
        let higher = |a: f32, b: f32| if a > b { a } else { b };
        let mut lowest = [floor; EYES];
        for Blocker { span: [_, top], stretch: [near, far] } in &self.standing {
            for (lowest, eye) in lowest.iter_mut().zip(eyes) {
                *lowest = higher(*lowest, eye + higher((top - eye) * near, (top - eye) * far));
            }
        }
        if !self.hanging.is_empty() {
            lowest.iter_mut().zip(eyes).for_each(|(lowest, eye)| self.rise_past_overhangs(eye, lowest));
        }
        lowest
    }

    fn rise_past_overhangs(&self, eye: f32, lowest: &mut f32) {
        let shadow = |&Blocker { span: [foot, top], stretch: [near, far] }: &Blocker| {
            let cast = |level: f32, stretch: f32| eye + (level - eye) * stretch;
            cast(foot, near).min(cast(foot, far))..cast(top, near).max(cast(top, far))
        };
        while let Some(shadow) = self.hanging.iter().map(shadow).find(|shadow| shadow.contains(lowest)) {
            *lowest = shadow.end;
        }
    }
}
