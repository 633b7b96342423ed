//! Arithmetic on a byte for each space, a vector of spaces at a time.

use std::ops::Range;

use crate::games::heroscape::board::LANES;

/// A run of whole vectors of spaces.
#[derive(Clone)]
pub struct Window(Range<usize>);

/// What an attack between one figure and each space is worth.
pub struct Shot<'a> {
    pub ranges: &'a [u8],
    pub range: u8,
    pub least_seen: &'a [u8],
    pub height: u8,
    pub level: u8,
    /// For a space under the figure, level with it, and over it.
    pub values: [u8; 3],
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

    /// Joins into `row` the shot's value on each space that has the range and the sight for it.
    #[inline(always)]
    pub fn join(&self, row: &mut [u8], levels: &[u8], shot: &Shot<'_>, join: impl Fn(u8, u8) -> u8) {
        let Shot { range, height, level, values: [under, even, over], .. } = *shot;
        let inputs = self.of(levels).iter().zip(self.of(shot.ranges)).zip(self.of(shot.least_seen));
        for (row, ((levels, ranges), least_seen)) in self.of_mut(row).iter_mut().zip(inputs) {
            let mut joined = *row;
            for lane in 0..LANES {
                let value = pick(levels[lane] > level, over, pick(levels[lane] < level, under, even));
                joined[lane] = join(
                    joined[lane],
                    pick((ranges[lane] <= range) & (least_seen[lane] <= height), value, 0),
                );
            }
            *row = joined;
        }
    }

    /// Adds `values[0]` to each space within `reach`, or `values[1]` to one above `level`.
    #[inline(always)]
    pub fn add_within(
        &self,
        row: &mut [u8],
        levels: &[u8],
        distances: &[u8],
        reach: u8,
        level: u8,
        values: [u8; 2],
    ) {
        for (row, (levels, distances)) in
            self.of_mut(row).iter_mut().zip(self.of(levels).iter().zip(self.of(distances)))
        {
            let mut sums = *row;
            for lane in 0..LANES {
                let value = pick(levels[lane] > level, values[1], values[0]);
                sums[lane] = sums[lane].saturating_add(pick(distances[lane] <= reach, value, 0));
            }
            *row = sums;
        }
    }
}

/// A choice made with a mask, which the compiler turns into vector instructions where it may not an `if`.
#[inline(always)]
pub fn pick(condition: bool, yes: u8, no: u8) -> u8 {
    let mask = u8::from(condition).wrapping_neg();
    yes & mask | no & !mask
}
