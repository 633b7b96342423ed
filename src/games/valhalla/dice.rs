//! Weapon dice.

use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use serde::{Serialize, Serializer};

use crate::engine::Stream;

/// What each side of a battle rolls.
pub const BATTLE_DICE: u8 = 6;
/// A side never has more, however many cards give it one.
pub const MOST_DICE: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Face {
    Axe,
    Sword,
    Spear,
    Bow,
    Shield,
    X,
}

impl Face {
    pub const ALL: [Self; 6] = [Self::Axe, Self::Sword, Self::Spear, Self::Bow, Self::Shield, Self::X];
    pub const WEAPONS: [Self; 5] = [Self::Axe, Self::Sword, Self::Spear, Self::Bow, Self::Shield];

    pub fn name(self) -> &'static str {
        ["axe", "sword", "spear", "bow", "shield", "X"][self as usize]
    }

    pub fn weapon(name: &str) -> Option<Self> {
        Self::WEAPONS.into_iter().find(|weapon| weapon.name() == name)
    }
}

/// How many there are of each face, among dice or symbols: one byte a face, so that all six are added or
/// compared at once.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dice(u64);

const ONES: u64 = 0x0101_0101_0101;
const TOPS: u64 = ONES << 7;

/// By face and number: the rolls of fewer dice than that which show no later face.
const SMALLER_ROLLS: [[u16; 16]; 6] = {
    let mut rolls = [[0; 16]; 6];
    let mut cell = 0;
    while cell < 6 * 16 {
        let (face, count) = (cell / 16, cell % 16);
        if count > 0 {
            rolls[face][count] = rolls[face][count - 1] + if face == 0 { 1 } else { rolls[face - 1][count] };
        }
        cell += 1;
    }
    rolls
};

impl Dice {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn of(face: Face, count: u8) -> Self {
        Self((count as u64) << (8 * face as u32))
    }

    #[inline]
    pub const fn one(face: Face) -> Self {
        Self::of(face, 1)
    }

    /// More of `face` than any squad shows.
    #[inline]
    pub const fn every(face: Face) -> Self {
        Self::of(face, 64)
    }

    /// Takes all the dice from one random word, so one more die leaves the others as they were.
    #[inline]
    pub fn roll(count: u8, chance: &mut Stream) -> Self {
        loop {
            let (mut word, mut dice, mut outcomes) = (chance.bits(), 0, 1u64);
            for _ in 0..count {
                let product = u128::from(word) * 6;
                dice += 1 << (8 * (product >> 64) as u32);
                (word, outcomes) = (product as u64, outcomes * 6);
            }
            // Lemire's test throws out the few words that would favour some rolls.
            if word >= outcomes || word >= outcomes.wrapping_neg() % outcomes {
                return Self(dice);
            }
        }
    }

    #[inline]
    pub const fn showing(self, face: Face) -> u8 {
        (self.0 >> (8 * face as u32)) as u8
    }

    #[inline]
    pub const fn count(self) -> u8 {
        (self.0.wrapping_mul(ONES) >> 40) as u8
    }

    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        ((self.0 | TOPS) - other.0) & TOPS == TOPS
    }

    /// What is left when as many of `other` as there are have been taken away.
    #[inline]
    pub const fn without(self, other: Self) -> Self {
        let difference = (self.0 | TOPS) - other.0;
        let enough = difference & TOPS;
        Self(difference & (enough - (enough >> 7)))
    }

    /// With `other` added, or else taken out again.
    #[inline]
    pub const fn toggle(self, other: Self, joins: bool) -> Self {
        Self(self.0.wrapping_add(other.0.wrapping_mul(if joins { 1 } else { u64::MAX })))
    }

    /// What the two have in common.
    #[inline]
    pub const fn shared(self, other: Self) -> Self {
        Self(self.0 - self.without(other).0)
    }

    /// The number of pairs, one from each, that show the same face.
    #[inline]
    pub const fn clashes(self, other: Self) -> u8 {
        (self.0.wrapping_mul(other.0.swap_bytes() >> 16) >> 40) as u8
    }

    /// The first in the order of [`Face::ALL`].
    #[inline]
    pub fn first(self) -> Option<Face> {
        Face::ALL.get(self.0.trailing_zeros() as usize / 8).copied()
    }

    /// Its place among all rolls, where those of fewer dice come first.
    #[inline]
    pub fn rank(self) -> usize {
        let totals = self.0.wrapping_mul(ONES).to_le_bytes();
        (0..Face::ALL.len())
            .map(|face| usize::from(SMALLER_ROLLS[face][usize::from(totals[face]) % 16]))
            .sum()
    }

    /// A face for each die.
    pub fn faces(self) -> impl Iterator<Item = Face> {
        Face::ALL.into_iter().flat_map(move |face| std::iter::repeat_n(face, self.showing(face).into()))
    }

    /// Every way to pick some of them, from none to all.
    #[inline]
    pub fn selections(self) -> impl ExactSizeIterator<Item = Self> {
        let count: usize = Face::ALL.iter().map(|&face| usize::from(self.showing(face)) + 1).product();
        // An odometer, whose wheels start so far on that each carries as it passes its own count.
        let start = (ONES * 0xFF) - self.0;
        let mut wheels = start;
        (0..count).map(move |_| {
            let selection = Self(wheels - start);
            let turned = wheels + 1;
            let carried = (wheels & !turned & TOPS) >> 7;
            wheels = turned | (start & (carried * 0xFF));
            selection
        })
    }
}

impl Add for Dice {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Dice {
    type Output = Self;

    /// `other` must be among them.
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl AddAssign for Dice {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Dice {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl FromIterator<Face> for Dice {
    fn from_iter<I: IntoIterator<Item = Face>>(faces: I) -> Self {
        faces.into_iter().fold(Self::NONE, |dice, face| dice + Self::one(face))
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.faces().map(Face::name).collect::<Vec<_>>().join(", "))
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl Serialize for Dice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.faces())
    }
}

/// [`Dice`] at half a byte a face, which keeps an action small.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "Dice")]
pub struct Kept([u8; 3]);

impl From<Dice> for Kept {
    #[inline]
    fn from(dice: Dice) -> Self {
        let [a, b, c, ..] = (dice.0 | dice.0 >> 20).to_le_bytes();
        Self([a, b, c])
    }
}

impl From<Kept> for Dice {
    #[inline]
    fn from(Kept([a, b, c]): Kept) -> Self {
        let packed = u64::from(u32::from_le_bytes([a, b, c, 0]));
        Self((packed & 0x0F_0F0F) | (packed & 0xF0_F0F0) << 20)
    }
}

impl fmt::Debug for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", Dice::from(*self))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use proptest::prelude::*;

    use super::*;
    use crate::engine::Luck;

    fn any_dice() -> impl Strategy<Value = Dice> {
        prop::collection::vec(prop::sample::select(&Face::ALL), 0..=12).prop_map(Dice::from_iter)
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn packed_arithmetic_agrees_with_counting_face_by_face(a in any_dice(), b in any_dice()) {
            let pairs = Face::ALL.map(|face| (a.showing(face), b.showing(face)));
            let each = |dice: Dice| Face::ALL.map(|face| dice.showing(face));
            prop_assert_eq!(usize::from(a.count()), a.faces().count());
            prop_assert_eq!(Dice::from(Kept::from(a)), a);
            prop_assert_eq!(a.contains(b), pairs.iter().all(|(a, b)| a >= b));
            prop_assert_eq!(each(a.without(b)), pairs.map(|(a, b)| a.saturating_sub(b)));
            prop_assert_eq!(each(a.shared(b)), pairs.map(|(a, b)| a.min(b)));
            prop_assert_eq!(a.clashes(b), pairs.iter().map(|(a, b)| a * b).sum::<u8>());
        }

        #[test]
        fn every_selection_is_listed_once(dice in any_dice()) {
            let listed: HashSet<Dice> = dice.selections().collect();
            prop_assert_eq!(listed.len(), dice.selections().len());
            prop_assert!(listed.iter().all(|&selection| dice.contains(selection)));
            prop_assert!(listed.contains(&dice) && listed.contains(&Dice::NONE));
        }
    }

    #[test]
    fn the_last_two_dice_of_a_word_are_fair_and_independent() {
        let mut counts = [0.0f64; 36];
        for game in 0..36_000 {
            let roll = |count| Dice::roll(count, &mut Luck::of_game(1, game).stream([0]));
            let die = |place| (roll(place) - roll(place - 1)).first().unwrap() as usize;
            counts[6 * die(MOST_DICE - 1) + die(MOST_DICE)] += 1.0;
        }
        let chi_square: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_square < 66.6, "past the 99.9% point for 35 degrees of freedom: {chi_square}");
    }
}
