//! The ground around each space: its heights, and what can be seen from it.

use crate::games::heroscape::board::{Board, Space};
use crate::games::heroscape::rules::Heroscape;

/// About the levels by which two figures can differ and still be engaged.
const ENGAGING: u8 = 3;
/// The move, the range and the Height of a usual figure.
const USUAL_MOVE: u8 = 5;
const USUAL_RANGE: u8 = 7;
pub const USUAL_HEIGHT: u8 = 5;

#[derive(Clone, Copy)]
pub struct Relief {
    /// How many of its neighbours are lower, and how many higher.
    pub lower: u8,
    pub higher: u8,
    /// The highest level from which a figure on it can be attacked hand to hand.
    pub perch: u8,
    /// About the highest level that one move from it reaches.
    pub vantage: u8,
    /// Of the spaces in sight and in a usual range, how many are lower, and how many higher.
    pub commands: u8,
    pub commanded: u8,
    /// The most that any space within one move commands.
    pub next_command: u8,
}

/// The place among the atlas's Heights of the one that is nearest to the usual.
pub fn usual_eye(game: &Heroscape) -> usize {
    let heights = &game.atlas.needs.heights;
    (0..heights.len()).min_by_key(|&eye| heights[eye].abs_diff(USUAL_HEIGHT)).unwrap_or(0)
}

/// By space.
pub fn of(game: &Heroscape) -> Vec<Relief> {
    let (board, eye) = (&game.atlas.board, usual_eye(game));
    let seen = |space: Space, is_counted: fn(u8, u8) -> bool| {
        let lines = board.range.row(space).iter().zip(game.atlas.sight.onto(eye, space)).zip(board.levels());
        let counted = lines.map(|((&hexes, &least_seen), &level)| {
            (hexes <= USUAL_RANGE) & (least_seen <= USUAL_HEIGHT) & is_counted(level, board.level(space))
        });
        counted.map(u16::from).sum::<u16>().min(u8::MAX.into()) as u8
    };
    let commands: Vec<u8> = board.spaces().map(|space| seen(space, |other, own| other < own)).collect();
    let relief = |space: Space| {
        let level = board.level(space);
        let beside = || board.links(space).iter().map(|link| board.level(link.to));
        Relief {
            lower: beside().filter(|&other| other < level).count() as u8,
            higher: beside().filter(|&other| other > level).count() as u8,
            perch: beside().filter(|other| other.abs_diff(level) <= ENGAGING).max().unwrap_or(level),
            vantage: most_within_a_move(board, space, board.levels()),
            commands: commands[space.index()],
            commanded: seen(space, |other, own| other > own),
            next_command: most_within_a_move(board, space, &commands),
        }
    };
    board.spaces().map(relief).collect()
}

/// `numbers` has one for each space.
fn most_within_a_move(board: &Board, from: Space, numbers: &[u8]) -> u8 {
    let (level, spaces) = (board.level(from), board.range.row(from).iter().zip(board.levels()).zip(numbers));
    let reached = spaces.map(|((&hexes, &other), &number)| {
        number * u8::from(hexes.saturating_add(other.saturating_sub(level)) <= USUAL_MOVE)
    });
    reached.fold(numbers[from.index()], u8::max)
}
