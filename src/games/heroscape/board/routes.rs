//! How far it is on foot over an empty board, for bots to steer by. No rule reads it.

use std::sync::Arc;

use super::{Board, FAR, Fall, Gait, Space, Table};

/// About what a move loses by ending early in water, and what a fall is worth going around for.
const WATER: u8 = 2;
const LAVA_FIELD: u8 = 1;
const MINOR_FALL: u8 = 4;
const MAJOR_FALL: u8 = 12;
/// What cannot be walked to counts as this plus its range, so that a figure still draws near.
const NO_WAY: u8 = 150;

/// The steps of one gait, with what each is worth avoiding.
#[derive(Clone, Debug)]
pub struct Routes {
    steps: Arc<[Vec<(Space, u8)>]>,
    /// The move that it takes to stand adjacent: by walker and then by target, and the other way round.
    pub from: Table,
    pub onto: Table,
}

impl Routes {
    pub fn new(board: &Board, gait: &Gait) -> Self {
        let steps_from = |from: Space| {
            let weighed = gait.steps(from).iter().filter_map(move |step| {
                let extra = match gait.build.fall(board, from, step.to) {
                    None => WATER * u8::from(step.stops),
                    Some(Fall::Minor) => MINOR_FALL,
                    Some(Fall::Major) => MAJOR_FALL,
                    Some(Fall::Extreme) => return None,
                };
                let scorches = board.is_lava_field(step.to) && !gait.build.lava_proof;
                let cost = step.cost + extra + LAVA_FIELD * u8::from(scorches);
                (!gait.build.melts(board, step.to)).then_some((step.to, cost))
            });
            weighed.collect()
        };
        let steps: Arc<[Vec<_>]> = board.spaces().map(steps_from).collect();
        let mut from = Table::by_rows(board.len(), |walker, row| {
            unreached(board, walker, row);
            let beside =
                board.links(walker).iter().filter(|link| link.least.iter().all(|&h| gait.build.height >= h));
            beside.map(|link| link.to).chain([walker]).for_each(|target| row[target.index()] = 0);
        });
        // A walker's whole row is improved from its neighbours' at once, which vector instructions do fast.
        let mut row = vec![0; board.levels().len()];
        settle(board, |walker| {
            row.copy_from_slice(from.row(walker));
            for &(to, cost) in &steps[walker.index()] {
                row.iter_mut()
                    .zip(from.row(to))
                    .for_each(|(best, on)| *best = on.saturating_add(cost).min(*best));
            }
            from.replace_row(walker, &row)
        });
        Self { steps, onto: from.transposed().shared(), from: from.shared() }
    }

    /// The move that it takes from each space to the nearest of `goals`.
    pub fn to_any(&self, board: &Board, goals: &[Space]) -> Vec<u8> {
        let mut row = vec![FAR; board.levels().len()];
        let Some(&first) = goals.first() else { return row };
        unreached(board, first, &mut row);
        goals.iter().for_each(|goal| row[goal.index()] = 0);
        settle(board, |from| {
            let ways =
                self.steps[from.index()].iter().map(|&(to, cost)| row[to.index()].saturating_add(cost));
            let best = ways.fold(row[from.index()], u8::min);
            std::mem::replace(&mut row[from.index()], best) != best
        });
        row
    }
}

fn unreached(board: &Board, from: Space, row: &mut [u8]) {
    row.iter_mut().zip(board.range.row(from)).for_each(|(cell, range)| *cell = range.saturating_add(NO_WAY));
}

/// Sweeps up and down the board until `improve` changes no space.
fn settle(board: &Board, mut improve: impl FnMut(Space) -> bool) {
    let sweep = || (0..board.len()).chain((0..board.len()).rev()).map(Space::new);
    while sweep().fold(false, |changed, space| improve(space) | changed) {}
}
