//! The dice that weapon symbols call for, and how the Warriors of Asgard ease that.

use std::fmt;
use std::ops::Add;

use super::dice::{Dice, Face};
use crate::input::{BadInput, slug, suggest};

/// The most symbols on one warrior.
pub const MOST_SYMBOLS: u8 = 6;

/// What it takes to cover the symbols of one warrior or of several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Need {
    /// Symbols that take only their own weapon,
    pub exact: Dice,
    /// and those that also take an X.
    pub or_x: Dice,
    /// A byte each, so that needs add as numbers: the dice in all, the symbols that take any face, and the
    /// groups of 1 to [`MOST_SYMBOLS`] that take any one weapon.
    counts: u64,
}

const ANY_FACE: u64 = 1 << 8;

const fn group_of(size: u8) -> u64 {
    ANY_FACE << (8 * size)
}

impl Need {
    /// Reads symbols as a card sheet writes them, such as `axe+axe+bow` or `same+same`.
    pub fn parse(text: &str) -> Result<Self, BadInput> {
        let written = slug(text);
        let words: Vec<&str> = written.split('-').filter(|word| !word.is_empty()).collect();
        if !(1..=MOST_SYMBOLS.into()).contains(&words.len()) {
            let problem = format!("a warrior cannot have {} weapon symbols", words.len());
            return Err(BadInput::new(problem, format!("Give 1 to {MOST_SYMBOLS}, like `axe+sword`.")));
        }
        let weapon = |word: &&str| {
            let known = Face::WEAPONS.map(Face::name).into_iter().chain(["same"]);
            Face::weapon(word)
                .ok_or_else(|| BadInput::new(format!("`{word}` is no weapon"), suggest(word, known)))
        };
        let exact: Dice =
            words.iter().filter(|&&word| word != "same").map(weapon).collect::<Result<_, _>>()?;
        let alike = words.len() as u8 - exact.count();
        let group = if alike > 0 { group_of(alike) } else { 0 };
        Ok(Self { exact, or_x: Dice::NONE, counts: words.len() as u64 + group })
    }

    /// A sum of printed symbols, with those of `warrior` added or else taken out again.
    #[inline]
    pub fn toggle(self, warrior: Self, joins: bool) -> Self {
        let sign = if joins { 1 } else { u64::MAX };
        let counts = self.counts.wrapping_add(warrior.counts.wrapping_mul(sign));
        Self { exact: self.exact.toggle(warrior.exact, joins), or_x: Dice::NONE, counts }
    }

    /// How many dice it takes.
    #[inline]
    pub fn dice(self) -> u8 {
        self.counts as u8
    }

    /// Whether every symbol takes only its own weapon.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.counts < ANY_FACE && self.or_x == Dice::NONE
    }

    #[inline]
    pub fn any_face(self) -> u8 {
        (self.counts / ANY_FACE) as u8
    }

    #[inline]
    pub fn any_weapon(self) -> u8 {
        (self.counts / group_of(1)) as u8
    }

    /// The size of its largest group of two or more `same` symbols, and all the rest.
    #[inline]
    pub fn split_group(self) -> Option<(u8, Self)> {
        let size = (self.counts.checked_ilog2()? / 8).checked_sub(1).filter(|&size| size >= 2)? as u8;
        Some((size, Self { counts: self.counts - group_of(size) - u64::from(size), ..self }))
    }

    /// Whether some assignment of `dice` covers every symbol.
    #[inline]
    pub fn is_met_by(self, dice: Dice) -> bool {
        let has_exact = dice.contains(self.exact);
        if self.is_plain() {
            has_exact
        } else {
            has_exact && self.dice() <= dice.count() && self.rest_is_met_by(dice - self.exact)
        }
    }

    fn rest_is_met_by(self, left: Dice) -> bool {
        if let Some((size, rest)) = self.split_group() {
            let mut groups = Face::WEAPONS.into_iter().map(|weapon| Dice::of(weapon, size));
            return groups.any(|group| left.contains(group) && rest.rest_is_met_by(left - group));
        }
        // An X is good for nothing else, so it goes first wherever it may.
        let xs = left.showing(Face::X);
        let weapons_taken = self.or_x.count().saturating_sub(xs) + self.any_weapon();
        self.or_x.without(left).count() <= xs && weapons_taken <= left.count() - xs
    }
}

impl Add for Need {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            exact: self.exact + other.exact,
            or_x: self.or_x + other.or_x,
            counts: self.counts + other.counts,
        }
    }
}

impl fmt::Display for Need {
    /// One warrior's symbols, as a card sheet writes them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.exact.faces().map(Face::name).chain(std::iter::repeat("same"));
        f.write_str(&names.take(self.dice().into()).collect::<Vec<_>>().join("+"))
    }
}

/// What a Warrior of Asgard does for one weapon's symbols on the other warriors of its squad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    /// One of them takes any weapon.
    One,
    /// They take an X.
    X,
    /// They take any weapon.
    Any,
    /// They need no die.
    Free,
}

impl Cover {
    pub const ALL: [Self; 4] = [Self::One, Self::X, Self::Any, Self::Free];

    pub fn name(self) -> &'static str {
        ["cover-one", "cover-x", "cover-any", "cover-free"][self as usize]
    }
}

/// The symbols that the Warriors of Asgard activated so far can still help with, for each [`Cover`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Covers([Dice; 4]);

impl Covers {
    #[inline]
    pub fn with(mut self, cover: Cover, weapon: Face) -> Self {
        let symbols = &mut self.0[cover as usize];
        *symbols +=
            if cover == Cover::One { Dice::one(weapon) } else { Dice::every(weapon).without(*symbols) };
        self
    }

    /// What `printed` symbols need with this help, and the help that is then left.
    ///
    /// [`Cover::One`] is spent at the first chance. Later symbols have at least as much other help, so it
    /// is never worth more there.
    #[inline]
    pub fn ease(self, printed: Need) -> (Need, Self) {
        let [one, x, any, free] = self.0;
        let unfree = printed.exact.without(free);
        let spent = unfree.without(any).shared(one);
        let loose = unfree.shared(any) + spent;
        let strict = unfree - loose;
        let counts = printed.counts - u64::from((printed.exact - unfree).count())
            + ANY_FACE * u64::from(loose.shared(x).count())
            + group_of(1) * u64::from(loose.without(x).count());
        (Need { exact: strict.without(x), or_x: strict.shared(x), counts }, Self([one - spent, x, any, free]))
    }
}
