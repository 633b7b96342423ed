//! The shapes of pieces, as axial steps from a piece's own first hex.

use std::ops::RangeInclusive;

use super::Hex;

pub(super) type Axial = [i16; 2];

/// The peaks of each glacier mountain, in the reading order of its shape.
const PEAKS: [&[u8]; 4] = [&[7], &[5, 9, 7], &[7, 11, 11, 9], &[17, 17, 9, 9, 17, 17]];

/// The hexes of a shape that is given row by row.
fn rows(rows: &[RangeInclusive<i16>]) -> Vec<Axial> {
    (0..).zip(rows).flat_map(|(r, columns)| columns.clone().map(move |q| [q, r])).collect()
}

pub(super) fn line(length: i16) -> Vec<Axial> {
    (0..length).map(|q| [q, 0]).collect()
}

/// The usual tile, glacier or tree of this many hexes.
pub(super) fn tile(size: usize) -> Option<Vec<Axial>> {
    Some(match size {
        1 => line(1),
        2 => line(2),
        3 => rows(&[0..=1, 0..=0]),
        4 => rows(&[0..=1, 0..=1]),
        6 => rows(&[0..=2, -1..=1]),
        7 => rows(&[0..=1, -1..=1, -1..=0]),
        24 => rows(&[0..=1, -1..=1, -1..=1, -2..=2, -2..=2, -3..=2]),
        _ => return None,
    })
}

pub(super) fn wall_walk(size: usize) -> Option<Vec<Axial>> {
    match size {
        1 => Some(line(1)),
        7 => Some(rows(&[0..=3, 0..=2])),
        9 => Some(rows(&[0..=4, 0..=3])),
        _ => None,
    }
}

pub(super) fn marvel_ruin() -> Vec<Axial> {
    rows(&[0..=1, 0..=3])
}

/// Hexoscape turns the Marvel ruin about the second hex of its top row.
pub(super) fn marvel_ruin_of_hexoscape() -> Vec<Axial> {
    rows(&[-1..=0, -1..=2])
}

pub(super) fn fortified_wall() -> Vec<Axial> {
    vec![[0, 0], [-1, 0], [1, -1]]
}

pub(super) fn peaks(size: usize) -> Option<&'static [u8]> {
    PEAKS.into_iter().find(|peaks| peaks.len() == size)
}

/// `shape` after some sixths of a turn clockwise about its first hex.
pub(super) fn turned(shape: &[Axial], turns: usize) -> Vec<Axial> {
    shape.iter().map(|&hex| (0..turns).fold(hex, |[q, r], _| [-r, q + r])).collect()
}

/// `shape` with its origin on `at`.
pub(super) fn placed(shape: &[Axial], at: Axial) -> Vec<Hex> {
    shape.iter().map(|[q, r]| Hex::from_axial([q + at[0], r + at[1]])).collect()
}

/// `shape` with its first hex in reading order on `at`.
pub(super) fn placed_by_first(shape: &[Axial], at: Hex) -> Vec<Hex> {
    let ([first_q, first_r], [q, r]) =
        (shape.iter().copied().min_by_key(|&[q, r]| (r, q)).unwrap_or_default(), at.axial());
    placed(shape, [q - first_q, r - first_r])
}

/// Each way in which a glacier mountain can cover just these hexes, as its peaks in their order.
pub(super) fn glaciers_on(hexes: &[Hex]) -> Vec<Vec<u8>> {
    let (Some(shape), Some(peaks), Some(&first)) =
        (tile(hexes.len()), peaks(hexes.len()), hexes.iter().min())
    else {
        return Vec::new();
    };
    let fit = |turns| {
        let covered = placed_by_first(&turned(&shape, turns), first);
        let under = |hex: &Hex| Some(peaks[covered.iter().position(|other| other == hex)?]);
        let all_covered = covered.iter().all(|hex| hexes.contains(hex));
        hexes.iter().map(under).collect::<Option<Vec<u8>>>().filter(|_| all_covered)
    };
    let mut ways: Vec<Vec<u8>> = (0..6).filter_map(fit).collect();
    ways.sort();
    ways.dedup();
    ways
}
