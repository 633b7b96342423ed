//! How far it is on foot over an empty board, for bots to steer by. No rule reads it.

use std::collections::VecDeque;

use super::{Board, Fall, Gait, Space, Table};

/// About what a move loses by ending early in water, and what a fall is worth going around for.
const WATER: u8 = 2;
const MINOR_FALL: u8 = 4;
const MAJOR_FALL: u8 = 12;
/// What cannot be walked to counts as this plus its range, so that a figure still draws near.
const NO_WAY: u8 = 150;

/// The steps of one gait, each listed under the space that it leads to.
#[derive(Debug)]
pub struct Routes {
    steps_into: Vec<Vec<(Space, u8)>>,
    /// By target and then by walker: the move that it takes to stand adjacent.
    pub approach: Table,
}

impl Routes {
    pub fn new(board: &Board, gait: &Gait) -> Self {
        let mut steps_into = vec![Vec::new(); board.len()];
        for from in board.spaces() {
            for step in
                gait.even_steps(from).iter().chain(gait.other_steps(from)).filter(|step| step.to != from)
            {
                let extra = match gait.build.fall(board, from, step.to) {
                    None => WATER * u8::from(step.stops),
                    Some(Fall::Minor) => MINOR_FALL,
                    Some(Fall::Major) => MAJOR_FALL,
                    Some(Fall::Extreme) => continue,
                };
                steps_into[step.to.index()].push((from, step.cost + extra));
            }
        }
        let mut routes = Self { steps_into, approach: Table::blank(0) };
        let height = gait.build.height;
        routes.approach = Table::by_rows(board.len(), |target, row| {
            let beside =
                board.links(target).iter().filter(|link| link.least.iter().all(|&least| height >= least));
            routes.fill(board, beside.map(|link| link.to).chain([target]), row);
        });
        routes
    }

    /// Writes the move that it takes from each space to the nearest of `goals`.
    pub fn fill(&self, board: &Board, goals: impl Iterator<Item = Space>, row: &mut [u8]) {
        let mut queue: VecDeque<Space> = goals.collect();
        let Some(&first) = queue.front() else { return };
        row.iter_mut()
            .zip(board.range.row(first))
            .for_each(|(cell, range)| *cell = range.saturating_add(NO_WAY));
        queue.iter().for_each(|goal| row[goal.index()] = 0);
        while let Some(to) = queue.pop_front() {
            for &(from, cost) in &self.steps_into[to.index()] {
                let total = row[to.index()].saturating_add(cost);
                if total < row[from.index()] {
                    row[from.index()] = total;
                    queue.push_back(from);
                }
            }
        }
    }
}
