//! Arithmetic on a byte for each space, a vector of spaces at a time.

use std::ops::Range;

use crate::games::heroscape::board::LANES;

/// A run of whole vectors of spaces.
#[derive(Clone)]
pub struct Window(Range<usize>);

/// How one figure bears on each space.
pub struct Bearing<'a> {
    /// The spaces that count are those within `reach` by `distances`.
    pub distances: &'a [u8],
    pub reach: u8,
    /// Those of them that are in sight have a `least_seen` of at most `height`.
    pub least_seen: &'a [u8],
    pub height: u8,
    pub level: u8,
}

impl Window {
    pub fn covering(spaces: Range<usize>) -> Self {
        Self(spaces.start / LANES..spaces.end.div_ceil(LANES))
    }

    #[inline(always)]
    pub fn of<'a, T>(&self, row: &'a [T]) -> &'a [[T; LANES]] {
        &row.as_chunks().0[self.0.clone()]
    }

    #[inline(always)]
    pub fn of_mut<'a, T>(&self, row: &'a mut [T]) -> &'a mut [[T; LANES]] {
        &mut row.as_chunks_mut().0[self.0.clone()]
    }

    #[inline(always)]
    pub fn clear(&self, row: &mut [u8]) {
        self.of_mut(row).fill([0; LANES]);
    }

    /// Changes each cell of `row` that a bearing reaches, from whether its space is in sight, higher and lower.
    #[inline(always)]
    pub fn update(
        &self,
        row: &mut [u8],
        levels: &[u8],
        bearing: &Bearing<'_>,
        change: impl Fn(u8, [bool; 3]) -> u8,
    ) {
        let Bearing { reach, height, level, .. } = *bearing;
        let inputs = self.of(levels).iter().zip(self.of(bearing.distances)).zip(self.of(bearing.least_seen));
        for (row, ((levels, distances), least_seen)) in self.of_mut(row).iter_mut().zip(inputs) {
            let mut cells = *row;
            for lane in 0..LANES {
                let changed = change(
                    cells[lane],
                    [least_seen[lane] <= height, levels[lane] > level, levels[lane] < level],
                );
                cells[lane] = pick(distances[lane] <= reach, changed, cells[lane]);
            }
            *row = cells;
        }
    }
}

impl<'a> Bearing<'a> {
    /// One for which sight does not matter.
    #[inline(always)]
    pub fn blind(distances: &'a [u8], reach: u8, level: u8) -> Self {
        Self { distances, reach, least_seen: distances, height: u8::MAX, level }
    }
}

/// A choice made with a mask, which the compiler turns into vector instructions where it may not an `if`.
#[inline(always)]
pub fn pick(condition: bool, yes: u8, no: u8) -> u8 {
    let mask = u8::from(condition).wrapping_neg();
    yes & mask | no & !mask
}
