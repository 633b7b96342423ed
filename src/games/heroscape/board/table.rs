use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rayon::prelude::*;

use super::Space;

/// Rows are padded to a multiple of this many spaces, so that they can be read a vector at a time.
pub const LANES: usize = 32;

/// What a table holds for a pair of spaces that it has no figure for.
pub const FAR: u8 = u8::MAX;

/// A byte for every pair of spaces. Clones share their cells.
#[derive(Clone, Debug)]
pub struct Table {
    stride: usize,
    cells: Arc<[u8]>,
}

/// The cells of every finished table that is in use.
fn in_use() -> MutexGuard<'static, Vec<Weak<[u8]>>> {
    static IN_USE: Mutex<Vec<Weak<[u8]>>> = Mutex::new(Vec::new());
    let mut in_use = IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    in_use.retain(|cells| cells.strong_count() > 0);
    in_use
}

impl Table {
    pub fn blank(spaces: usize) -> Self {
        let stride = spaces.next_multiple_of(LANES);
        Self { stride, cells: std::iter::repeat_n(FAR, spaces * stride).collect() }
    }

    /// This finished table, sharing the cells of any equal one. Figures of different Heights often see or
    /// walk alike.
    pub fn shared(self) -> Self {
        let mut in_use = in_use();
        match in_use.iter().filter_map(Weak::upgrade).find(|cells| *cells == self.cells) {
            Some(cells) => Self { cells, ..self },
            None => {
                in_use.push(Arc::downgrade(&self.cells));
                self
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.cells.len()
    }

    /// The memory of all shared tables together.
    pub fn bytes_in_use() -> usize {
        in_use().iter().filter_map(Weak::upgrade).map(|cells| cells.len()).sum()
    }

    /// `fill` writes one space's row, which starts as all [`FAR`].
    pub fn by_rows(spaces: usize, fill: impl Fn(Space, &mut [u8]) + Sync) -> Self {
        let mut table = Self::blank(spaces);
        let rows = Arc::make_mut(&mut table.cells).par_chunks_mut(table.stride).enumerate();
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
        Arc::make_mut(&mut self.cells)[row.index() * self.stride + column.index()] = value;
    }

    /// Returns whether that changed it.
    pub fn replace_row(&mut self, space: Space, row: &[u8]) -> bool {
        let changed = self.row(space) != row;
        Arc::make_mut(&mut self.cells)[space.index() * self.stride..][..self.stride].copy_from_slice(row);
        changed
    }

    pub fn transposed(&self) -> Self {
        let spaces = self.cells.len() / self.stride;
        Self::by_rows(spaces, |space, row| {
            (0..spaces).for_each(|other| row[other] = self.get(Space::new(other), space));
        })
    }
}

/// The spaces of one word whose cell in `row` is at most `most`, which must be under 128.
#[inline]
pub fn at_most(row: &[u8], word: usize, most: u8) -> u64 {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const TOPS: u64 = ONES << 7;
    let eights = row[64 * word..].as_chunks().0.iter().take(8).enumerate();
    eights.fold(0, |spaces, (place, &cells)| {
        // Eight cells at once: a cell that is over carries into its top bit, and a product gathers those bits.
        let cells = u64::from_le_bytes(cells);
        let over = ((cells & !TOPS) + u64::from(127 - most) * ONES) | cells;
        spaces | ((!over & TOPS) >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * place)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn cells_compare_eight_at_once_as_they_do_one_by_one(row in prop::collection::vec(any::<u8>(), 96), most in 0..128u8) {
            for (word, cells) in row.chunks(64).enumerate() {
                let plain = cells.iter().rev().fold(0, |bits, &cell| bits << 1 | u64::from(cell <= most));
                prop_assert_eq!(super::at_most(&row, word, most), plain);
            }
        }
    }
}
