//! Lines of sight in three dimensions, worked out once for every pair of spaces.

use std::collections::HashMap;

use rayon::prelude::*;

use super::grid::Grid;
use super::{Board, FAR, Space, Table};
use crate::games::heroscape::map::Hex;

/// How far under its Height a figure's eye is.
const BROW: f32 = 0.01;
/// A line that runs along an edge or through a corner is tried this far to either side of it.
const NUDGE: f64 = 1e-6;

/// The eyes that are worked out side by side, in vector instructions.
const EYES: usize = 8;

/// Who sees whom.
#[derive(Debug)]
pub struct Sight {
    /// For each eye's Height, by target and then by viewer: the least Height of a target that is seen.
    least_seen: Vec<Table>,
    /// By target and then by thrower: the highest level between them.
    highest: Table,
}

/// A line's way over one hex, in shares of its length.
#[derive(Clone, Copy, PartialEq)]
struct Crossing {
    offset: isize,
    enters: f32,
    leaves: f32,
    /// The direction of the edge that it leaves by.
    exit: Option<usize>,
}

/// Something solid on a line: its underside and top, and the reciprocals of where it starts and ends.
struct Blocker {
    span: [f32; 2],
    stretch: [f32; 2],
}

impl Sight {
    /// Works out the lines of up to `reach` hexes, for eyes of each of `heights`.
    pub fn new(board: &Board, grid: &Grid, heights: &[u8], reach: u8) -> Self {
        let count = board.len();
        let mut lines = HashMap::new();
        let widest = board.spaces().flat_map(|space| board.range.row(space)).filter(|&&range| range <= reach);
        let widest = i32::from(widest.copied().max().unwrap_or(0));
        for delta in (-widest..=widest).flat_map(|q| (-widest..=widest).map(move |r| [q, r])) {
            if (delta[0] + delta[1]).abs() <= widest {
                lines.insert(delta, both_sides(grid, delta));
            }
        }
        let layers = heights.len() + 1;
        let padded = |some: &[u8]| std::array::from_fn(|index| f32::from(some[index.min(some.len() - 1)]));
        let eye_heights: Vec<[f32; EYES]> = heights.chunks(EYES).map(padded).collect();
        let rows_of = |target: Space| {
            let (mut rows, mut blockers) = (vec![FAR; count * layers], Vec::new());
            let [q, r] = board.hex(target).axial().map(i32::from);
            for viewer in board.spaces().filter(|&viewer| board.range.get(target, viewer) <= reach) {
                let [from_q, from_r] = board.hex(viewer).axial().map(i32::from);
                let [feet, floor] = [viewer, target].map(|space| board.level(space));
                let cells = &mut rows[viewer.index() * layers..][..layers];
                for line in &lines[&[q - from_q, r - from_r]] {
                    let top =
                        gather(grid, grid.cell(board.hex(viewer)), line, feet.min(floor), &mut blockers);
                    cells[0] = cells[0].min(top.clamp(floor.into(), u16::from(FAR)) as u8);
                    for (cells, heights) in cells[1..].chunks_mut(EYES).zip(&eye_heights) {
                        let eyes = heights.map(|height| f32::from(feet) + height - BROW);
                        for (cell, lowest) in
                            cells.iter_mut().zip(lowest_seen_by(eyes, floor.into(), &blockers))
                        {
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
                let cells = rows[target.index()].iter().skip(layer).step_by(layers);
                row.iter_mut().zip(cells).for_each(|(cell, &value)| *cell = value);
            })
        };
        let least_seen = (1..).zip(heights).map(|(index, &height)| mutual(layer(index), count, height));
        Self { least_seen: least_seen.collect(), highest: layer(0) }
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
    let (mut at, mut enters, mut line) = ([0, 0], 0.0, Vec::new());
    while at != delta {
        // The line leaves a hex by the first edge that it meets of those that it is heading for.
        let facing = (0..6).map(|direction| (direction, point(steps[direction])));
        let meets = facing.filter(|(_, normal)| dot(along, *normal) > 1e-9).map(|(direction, normal)| {
            (direction, (0.5 + dot(point(at), normal) - dot(start, normal)) / dot(along, normal))
        });
        let (exit, leaves) = meets.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a line heads somewhere");
        line.push(Crossing { offset: grid.offset(at), enters, leaves: leaves as f32, exit: Some(exit) });
        (at, enters) = ([at[0] + steps[exit][0], at[1] + steps[exit][1]], leaves as f32);
    }
    line.push(Crossing { offset: grid.offset(at), enters, leaves: 1.0, exit: None });
    line
}

/// Lists what rises above `floor` along a line. Returns the highest level that the line passes.
fn gather(grid: &Grid, from: isize, line: &[Crossing], floor: u8, blockers: &mut Vec<Blocker>) -> u16 {
    blockers.clear();
    let mut highest = 0;
    for crossing in line {
        let column = grid.at(from + crossing.offset);
        if column.top <= u16::from(floor) {
            continue;
        }
        let solids = column.solids.iter().map(|&span| (span, crossing.enters));
        let walls = column.walls.iter().filter(|wall| Some(wall.0) == crossing.exit);
        for ([foot, top], starts) in solids.chain(walls.map(|wall| (wall.1, crossing.leaves))) {
            highest = highest.max(top);
            let foot = if foot == 0 { f32::NEG_INFINITY } else { f32::from(foot) };
            blockers
                .push(Blocker { span: [foot, top.into()], stretch: [1.0 / starts, 1.0 / crossing.leaves] });
        }
    }
    highest
}

/// [`lowest_seen`] for several eyes. Where everything stands on the table, the highest shadow settles it.
#[inline]
fn lowest_seen_by(eyes: [f32; EYES], floor: f32, blockers: &[Blocker]) -> [f32; EYES] {
    let mut lowest = [floor; EYES];
    for Blocker { span: [foot, top], stretch } in blockers {
        if foot.is_finite() {
            return eyes.map(|eye| lowest_seen(eye, floor, blockers));
        }
        for stretch in stretch {
            for (lowest, eye) in lowest.iter_mut().zip(eyes) {
                let shadow = eye + (top - eye) * stretch;
                *lowest = if shadow > *lowest { shadow } else { *lowest };
            }
        }
    }
    lowest
}

/// The lowest point above `floor`, at the far end of the line, that is in no blocker's shadow.
fn lowest_seen(eye: f32, floor: f32, blockers: &[Blocker]) -> f32 {
    let mut lowest = floor;
    loop {
        let before = lowest;
        for Blocker { span, stretch } in blockers {
            let [under, over] = span.map(|level| stretch.map(|stretch| eye + (level - eye) * stretch));
            let shadow = under[0].min(under[1])..over[0].max(over[1]);
            if shadow.contains(&lowest) {
                lowest = shadow.end;
            }
        }
        if lowest == before {
            return lowest;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn eyes_side_by_side_see_as_each_does_alone(
            eyes: [u8; EYES],
            floor in 0..12u8,
            solids in prop::collection::vec((0..24u8, 1..20u8, 0..10u8), 0..6),
        ) {
            let blocker = |(foot, top, tenths): (u8, u8, u8)| Blocker {
                span: [if foot < top / 4 { f32::from(foot + 1) } else { f32::NEG_INFINITY }, top.into()],
                stretch: [tenths, tenths + 1].map(|tenths| 10.0 / f32::from(tenths)),
            };
            let blockers: Vec<Blocker> = solids.into_iter().map(blocker).collect();
            let eyes = eyes.map(|eye| f32::from(eye % 24) - BROW);
            let alone = eyes.map(|eye| lowest_seen(eye, floor.into(), &blockers));
            prop_assert_eq!(lowest_seen_by(eyes, floor.into(), &blockers), alone);
        }
    }
}
