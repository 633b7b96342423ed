//! Scorecards as bytes, for checkpoints and for records on their way to Parquet.

use std::ops::Range;

use super::Scorecard;
use super::scorecard::Entry;

impl Scorecard {
    /// Appends the entries whose index is `wanted`, and all rows.
    pub(crate) fn pack(&self, bytes: &mut Vec<u8>, wanted: impl Fn(usize) -> bool) {
        for (_, entry) in self.0.iter().enumerate().filter(|(index, _)| wanted(*index)) {
            put(bytes, entry.total);
            put(bytes, entry.trials);
        }
        for cells in &self.1 {
            put(bytes, cells.len() as i32);
            cells.iter().for_each(|&cell| put(bytes, cell));
        }
    }

    /// Takes what [`Self::pack`] wrote off the front of `bytes`. `None` if they end too soon.
    pub(crate) fn unpack(&mut self, bytes: &mut &[u8], wanted: impl Fn(usize) -> bool) -> Option<()> {
        self.clear();
        for (_, entry) in self.0.iter_mut().enumerate().filter(|(index, _)| wanted(*index)) {
            *entry = Entry { total: take(bytes)?, trials: take(bytes)? };
        }
        for cells in &mut self.1 {
            for _ in 0..take(bytes)? {
                cells.push(take(bytes)?);
            }
        }
        Some(())
    }
}

/// Seven bits a byte, with the sign in the lowest bit, so that small numbers take one byte.
#[inline]
fn put(bytes: &mut Vec<u8>, number: i32) {
    let mut bits = ((number << 1) ^ (number >> 31)) as u32;
    while bits >= 0x80 {
        bytes.push(bits as u8 | 0x80);
        bits >>= 7;
    }
    bytes.push(bits as u8);
}

#[inline]
fn take(bytes: &mut &[u8]) -> Option<i32> {
    let mut bits = 0u32;
    for shift in (0..32).step_by(7) {
        let byte = *bytes.split_off_first()?;
        bits |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Some((bits >> 1) as i32 ^ -((bits & 1) as i32));
        }
    }
    None
}

/// The header of a run of packed cards: for each of `games` in turn, one card a variant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Batch {
    pub games: Range<u64>,
    /// The size of the cards that follow.
    pub bytes: u64,
}

impl Batch {
    pub const HEADER: usize = 24;

    /// Starts a batch at the end of `bytes`, and returns the place that [`Self::close`] needs.
    pub fn open(games: &Range<u64>, bytes: &mut Vec<u8>) -> usize {
        bytes.extend([games.start, games.end, 0].into_iter().flat_map(u64::to_le_bytes));
        bytes.len()
    }

    pub fn close(start: usize, bytes: &mut [u8]) {
        let size = (bytes.len() - start) as u64;
        bytes[start - size_of::<u64>()..start].copy_from_slice(&size.to_le_bytes());
    }

    pub fn read(header: &[u8; Self::HEADER]) -> Self {
        let word = |index: usize| u64::from_le_bytes(header.as_chunks().0[index]);
        Self { games: word(0)..word(1), bytes: word(2) }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn a_card_comes_back_as_it_was_packed(entries: Vec<(i32, i8)>, mut cells: Vec<i32>) {
            cells.extend([i32::MIN, i32::MAX, 0, -1, 63, 64]);
            let entries = entries.into_iter().map(|(total, trials)| Entry { total, trials: trials.into() });
            let card = Scorecard(entries.collect(), vec![cells, Vec::new()]);
            let (mut bytes, mut again) = (Vec::new(), Scorecard::with_tables(card.0.len(), 2));
            card.pack(&mut bytes, |_| true);
            prop_assert_eq!(again.unpack(&mut &bytes[..bytes.len() - 1], |_| true), None);
            prop_assert_eq!(again.unpack(&mut &bytes[..], |_| true), Some(()));
            prop_assert_eq!((again.0, again.1), (card.0, card.1));
        }
    }
}
