use std::hint::{cold_path, select_unpredictable};

/// The steps of the counter within a turn, and from one turn to the next. Both are odd, so no value repeats.
const ROLL_STEP: u64 = 0x2D35_8DCC_AA6C_78A5;
const TURN_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// A die for a game that does little but roll, from [`Stream::die`](super::Stream::die).
///
/// It is quicker than [`Stream::roll`](super::Stream::roll). Each turn also has rolls of its own, so that rolling
/// more often in one turn does not change the luck of the next.
///
/// ```
/// let mut die = norn::Luck::of_game(1, 0).stream([0]).die::<6>();
/// assert!((1..=6).contains(&die.roll().face()));
/// ```
#[derive(Clone, Debug)]
pub struct Die<const SIDES: u8> {
    /// The counter at the start of this turn, and now.
    turn: u64,
    roll: u64,
}

impl<const SIDES: u8> Die<SIDES> {
    /// Without the words that leave less than this, each face comes from as many words as any other.
    const SPARE_WORDS: u64 = (SIDES as u64).wrapping_neg() % SIDES as u64;

    #[inline]
    pub(super) fn new(seed: u64) -> Self {
        Self { turn: seed, roll: seed }
    }

    /// The next roll of this turn.
    #[inline]
    pub fn roll(&mut self) -> Roll<SIDES> {
        loop {
            // Wang Yi's wyrand: one multiplication turns the counter into 64 random bits.
            let product = u128::from(self.roll) * u128::from(self.roll ^ 0x8BB8_4B93_962E_ACC9);
            let word = (product >> 64) as u64 ^ product as u64;
            self.roll = self.roll.wrapping_add(ROLL_STEP);
            if word.wrapping_mul(SIDES.into()) >= Self::SPARE_WORDS {
                return Roll(word);
            }
            cold_path();
        }
    }

    /// Goes on to the next turn's rolls if `turn_ends`. It takes no branch on that.
    #[inline]
    pub fn pass_if(&mut self, turn_ends: bool) {
        let next = self.turn.wrapping_add(TURN_STEP);
        self.turn = select_unpredictable(turn_ends, next, self.turn);
        self.roll = select_unpredictable(turn_ends, next, self.roll);
    }
}

/// One roll of a [`Die`].
#[derive(Clone, Copy, Debug)]
pub struct Roll<const SIDES: u8>(u64);

impl<const SIDES: u8> Roll<SIDES> {
    /// From 1 to `SIDES`.
    #[inline]
    pub fn face(self) -> u8 {
        ((u128::from(self.0) * u128::from(SIDES)) >> 64) as u8 + 1
    }

    /// Whether the face is 1. This takes no multiplication, so it is known sooner than the face.
    #[inline]
    pub fn is_one(self) -> bool {
        self.0 <= u64::MAX / SIDES as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::Luck;

    fn turn_of(die: &mut Die<6>, rolls: u8) -> Vec<u8> {
        let rolled = (0..rolls).map(|_| (die.roll().face(), die.pass_if(false)).0).collect();
        die.pass_if(true);
        rolled
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn a_turns_rolls_are_the_same_however_long_the_last_turn_was(seed: u64, lengths: [u8; 2]) {
            let [one, other] = lengths.map(|length| {
                let mut die = Luck::of_game(seed, 0).stream([]).die();
                turn_of(&mut die, length);
                turn_of(&mut die, 30)
            });
            prop_assert_eq!(one, other);
        }
    }

    #[test]
    fn the_ones_end_where_the_twos_begin() {
        let rolls = [0, u64::MAX / 6, u64::MAX / 6 + 1, u64::MAX].map(Roll::<6>);
        assert_eq!(
            rolls.map(|roll| (roll.face(), roll.is_one())),
            [(1, true), (1, true), (2, false), (6, false)]
        );
    }

    #[test]
    fn rolls_are_fair_and_independent_within_a_turn_and_across_turns() {
        let (mut die, mut counts) = (Luck::of_game(1, 0).stream([]).die(), [0.0f64; 216]);
        for _ in 0..216_000 {
            let rolls = [turn_of(&mut die, 2), turn_of(&mut die, 1)].concat();
            counts[rolls.iter().fold(0, |cell, &roll| 6 * cell + usize::from(roll - 1))] += 1.0;
        }
        let chi_square: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_square < 284.8, "past the 99.9% point for 215 degrees of freedom: {chi_square}");
    }
}
