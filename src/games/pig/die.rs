use std::hint::{cold_path, select_unpredictable};

use crate::engine::Luck;

/// The rolls that one random word gives.
const ROLLS: u32 = 20;
const OUTCOMES: u64 = 6u64.pow(ROLLS);

/// The die. Each turn has rolls of its own, so that no choice shifts the luck of a later turn. They are the
/// digits in base six of a random fraction, which a multiplication takes off one by one.
#[derive(Clone, Debug)]
pub(super) struct Die {
    turn: Luck,
    fraction: u64,
    /// The turn's rolls so far. From [`ROLLS`] on, each comes from a stream.
    rolled: u32,
}

impl Die {
    #[inline]
    pub fn new(turn: Luck) -> Self {
        let fraction = turn.word();
        // Without the few words that fail this, every run of rolls comes from as many words as any other.
        let is_fair = fraction.wrapping_mul(OUTCOMES) >= OUTCOMES.wrapping_neg() % OUTCOMES;
        Self { turn, fraction, rolled: if is_fair { 0 } else { ROLLS } }
    }

    #[inline]
    pub fn roll(&mut self) -> u8 {
        self.rolled += 1;
        if self.rolled > ROLLS {
            cold_path();
            return self.turn.stream([self.rolled]).roll(6);
        }
        let product = u128::from(self.fraction) * 6;
        self.fraction = product as u64;
        (product >> 64) as u8 + 1
    }

    /// Goes on to the next turn's rolls if `turn_ends`. It takes no branch on that.
    #[inline]
    pub fn pass_if(&mut self, turn_ends: bool) {
        let next = Self::new(self.turn.next());
        self.turn = select_unpredictable(turn_ends, next.turn, self.turn);
        self.fraction = select_unpredictable(turn_ends, next.fraction, self.fraction);
        self.rolled = select_unpredictable(turn_ends, next.rolled, self.rolled);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Draws a number below 6²⁰ by Lemire's method, and divides it into digits.
    fn plain_rolls(turn: Luck) -> impl Iterator<Item = u8> {
        let product = u128::from(turn.word()) * u128::from(OUTCOMES);
        let digits = if product % (1 << 64) >= (1 << 64) % u128::from(OUTCOMES) { ROLLS } else { 0 };
        let digits = (0..digits).rev().map(move |place| ((product >> 64) / 6u128.pow(place) % 6) as u8 + 1);
        digits.chain((ROLLS + 1..).map(move |rolled| turn.stream([rolled]).roll(6)))
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(32))]
        #[test]
        fn a_turns_rolls_are_those_of_plain_division_whatever_came_before(seed: u64, lengths: [u8; 7]) {
            let mut turn = Luck::of_game(seed, 0);
            let mut die = Die::new(turn);
            // Enough turns for some words to be turned away.
            for length in lengths.iter().cycle().take(2_000) {
                for plain in plain_rolls(turn).take(usize::from(length % 30)) {
                    prop_assert_eq!(die.roll(), plain);
                    die.pass_if(false);
                }
                die.pass_if(true);
                turn = turn.next();
            }
        }
    }
}
