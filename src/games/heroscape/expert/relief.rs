//! The heights around each space, which decide who will have the height advantage once an attacker has moved.

use crate::games::heroscape::board::{Board, Space};

/// About the levels by which two figures can differ and still be engaged.
const ENGAGING: u8 = 3;
/// The move of a usual figure.
const USUAL_MOVE: u8 = 5;

#[derive(Clone, Copy)]
pub struct Relief {
    /// How many of its neighbours are lower, and how many higher.
    pub lower: u8,
    pub higher: u8,
    /// The highest level from which a figure on it can be attacked hand to hand.
    pub perch: u8,
    /// About the highest level that one move from it reaches.
    pub vantage: u8,
}

/// By space.
pub fn of(board: &Board) -> Vec<Relief> {
    let relief =
        |space: Space| {
            let level = board.level(space);
            let beside = || board.links(space).iter().map(|link| board.level(link.to));
            let engaging = beside().filter(|other| other.abs_diff(level) <= ENGAGING);
            let near = board.range.row(space).iter().zip(board.levels()).take(board.len());
            let reached = near.map(|(&hexes, &other)| {
                if hexes.saturating_add(other.saturating_sub(level)) <= USUAL_MOVE { other } else { 0 }
            });
            Relief {
                lower: beside().filter(|&other| other < level).count() as u8,
                higher: beside().filter(|&other| other > level).count() as u8,
                perch: engaging.max().unwrap_or(level),
                vantage: reached.fold(level, u8::max),
            }
        };
    board.spaces().map(relief).collect()
}
