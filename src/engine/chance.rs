use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

use super::Die;

/// All the chance of one game. Each purpose draws on its own [`Stream`], so that two variants meet the
/// same luck for as long as they can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Luck(u64);

impl Luck {
    /// The luck of one game of a study.
    #[inline]
    pub fn of_game(seed: u64, game: u64) -> Self {
        Self(mix(mix(seed) ^ game))
    }

    /// The stream for one purpose, such as `[STORM, round]`. The same key gives the same stream.
    #[inline]
    pub fn stream<const N: usize>(self, key: [u32; N]) -> Stream {
        let low = key.iter().fold(self.0, |hash, &part| mix(hash ^ u64::from(part)));
        Stream(Pcg64Mcg::new(u128::from(mix(low)) << 64 | u128::from(low)))
    }

    /// The other outcomes that this game's luck is measured against. No key of a game or of a bot can reach them.
    pub(crate) fn samples(self) -> Stream {
        self.of_bots().of_bots().stream([])
    }

    /// Luck for the bots, which no key of a game can reach.
    #[inline]
    pub(super) fn of_bots(self) -> Self {
        Self(mix(!self.0))
    }
}

/// The SplitMix64 step: one-to-one, and every bit in moves every bit out.
#[inline]
fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ (value >> 31)
}

/// A sequence of random numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream(Pcg64Mcg);

impl Stream {
    /// A number from 0 to `count - 1`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// A die, from 1 to `sides`.
    #[inline]
    pub fn roll(&mut self, sides: u8) -> u8 {
        self.below(usize::from(sides)) as u8 + 1
    }

    /// A quick die with rolls of its own, for a game that does little but roll.
    #[inline]
    pub fn die<const SIDES: u8>(&mut self) -> Die<SIDES> {
        Die::new(self.bits())
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Fresh luck, for a game that a bot imagines.
    #[inline]
    pub fn luck(&mut self) -> Luck {
        Luck(self.bits())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_seed_game_and_key_has_its_own_stream() {
        let mut firsts = HashSet::new();
        for (seed, game) in (0..20).flat_map(|seed| (0..20).map(move |game| (seed, game))) {
            let luck = Luck::of_game(seed, game);
            let streams =
                [luck.stream([0, 1]), luck.stream([1, 0]), luck.stream([0]), luck.of_bots().stream([0])];
            for mut stream in streams {
                assert!(firsts.insert(stream.bits()));
            }
        }
    }

    #[test]
    fn first_rolls_of_neighbouring_games_are_fair_and_independent() {
        let first_roll = |game: u64| usize::from(Luck::of_game(1, game).stream([0]).roll(6)) - 1;
        let mut counts = [0.0f64; 36];
        (0..36_000).for_each(|pair| counts[6 * first_roll(2 * pair) + first_roll(2 * pair + 1)] += 1.0);
        let chi_square: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_square < 66.6, "past the 99.9% point for 35 degrees of freedom: {chi_square}");
    }
}
