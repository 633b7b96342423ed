use rayon::prelude::*;

use super::Space;

/// Rows are padded to a multiple of this many spaces, so that they can be read a vector at a time.
pub const LANES: usize = 32;

/// What a table holds for a pair of spaces that it has no figure for.
pub const FAR: u8 = u8::MAX;

/// A byte for every pair of spaces.
#[derive(Clone, Debug)]
pub struct Table {
    stride: usize,
    cells: Vec<u8>,
}

impl Table {
    pub fn blank(spaces: usize) -> Self {
        let stride = spaces.next_multiple_of(LANES);
        Self { stride, cells: vec![FAR; spaces * stride] }
    }

    /// `fill` writes one space's row, which starts as all [`FAR`].
    pub fn by_rows(spaces: usize, fill: impl Fn(Space, &mut [u8]) + Sync) -> Self {
        let mut table = Self::blank(spaces);
        let rows = table.cells.par_chunks_mut(table.stride).enumerate();
        rows.for_each(|(index, row)| fill(Space::new(index), row));
        table
    }

    #[inline]
    pub fn row(&self, space: Space) -> &[u8] {
        &self.cells[space.index() * self.stride..][..self.stride]
    }

    #[inline]
    pub fn get(&self, row: Space, column: Space) -> u8 {
        self.cells[row.index() * self.stride + column.index()]
    }

    #[inline]
    pub fn set(&mut self, row: Space, column: Space, value: u8) {
        self.cells[row.index() * self.stride + column.index()] = value;
    }

    /// Returns whether that changed it.
    pub fn replace_row(&mut self, space: Space, row: &[u8]) -> bool {
        let changed = self.row(space) != row;
        self.cells[space.index() * self.stride..][..self.stride].copy_from_slice(row);
        changed
    }

    pub fn transposed(&self) -> Self {
        let spaces = self.cells.len() / self.stride;
        Self::by_rows(spaces, |space, row| {
            (0..spaces).for_each(|other| row[other] = self.get(Space::new(other), space));
        })
    }
}
