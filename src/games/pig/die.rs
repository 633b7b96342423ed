use std::hint::{cold_path, select_unpredictable};

use crate::engine::Luck;

/// Without the words that leave less than this, each face comes from as many words as any other.
const SPARE_WORDS: u64 = 6u64.wrapping_neg() % 6;

/// The die. Each turn has a row of lucks of its own, so that no choice shifts the luck of a later turn.
#[derive(Clone, Debug)]
pub(super) struct Die {
    /// The start of this turn's row, and the place in it.
    turn: Luck,
    roll: Luck,
}

impl Die {
    #[inline]
    pub fn new(turn: Luck) -> Self {
        Self { turn, roll: turn }
    }

    #[inline]
    pub fn roll(&mut self) -> Roll {
        loop {
            let word = self.roll.word();
            self.roll = self.roll.next();
            if word.wrapping_mul(6) >= SPARE_WORDS {
                return Roll(word);
            }
            cold_path();
        }
    }

    /// Goes on to the next turn's rolls if `turn_ends`. It takes no branch on that.
    #[inline]
    pub fn pass_if(&mut self, turn_ends: bool) {
        let next = self.turn.next_row();
        self.turn = select_unpredictable(turn_ends, next, self.turn);
        self.roll = select_unpredictable(turn_ends, next, self.roll);
    }
}

/// A random word, each sixth of whose range is a face.
#[derive(Clone, Copy)]
pub(super) struct Roll(u64);

impl Roll {
    #[inline]
    pub fn face(self) -> u8 {
        ((u128::from(self.0) * 6) >> 64) as u8 + 1
    }

    /// The next roll waits for this, and it is known sooner than the face.
    #[inline]
    pub fn is_one(self) -> bool {
        self.0 <= u64::MAX / 6
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn turn_of(die: &mut Die, rolls: u8) -> Vec<u8> {
        let rolled = (0..rolls).map(|_| (die.roll().face(), die.pass_if(false)).0).collect();
        die.pass_if(true);
        rolled
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn a_turns_rolls_are_the_same_however_long_the_last_turn_was(seed: u64, lengths: [u8; 2]) {
            let [one, other] = lengths.map(|length| {
                let mut die = Die::new(Luck::of_game(seed, 0));
                turn_of(&mut die, length);
                turn_of(&mut die, 30)
            });
            prop_assert_eq!(one, other);
        }
    }

    #[test]
    fn the_ones_end_where_the_twos_begin() {
        let rolls = [0, u64::MAX / 6, u64::MAX / 6 + 1, u64::MAX].map(Roll);
        assert_eq!(
            rolls.map(|roll| (roll.face(), roll.is_one())),
            [(1, true), (1, true), (2, false), (6, false)]
        );
    }

    #[test]
    fn rolls_are_fair_and_independent_within_a_turn_and_across_turns() {
        let (mut die, mut counts) = (Die::new(Luck::of_game(1, 0)), [0.0f64; 216]);
        for _ in 0..216_000 {
            let rolls = [turn_of(&mut die, 2), turn_of(&mut die, 1)].concat();
            counts[rolls.iter().fold(0, |cell, &roll| 6 * cell + usize::from(roll - 1))] += 1.0;
        }
        let chi_square: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_square < 284.8, "past the 99.9% point for 215 degrees of freedom: {chi_square}");
    }
}
