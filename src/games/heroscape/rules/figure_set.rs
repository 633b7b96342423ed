use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use serde::Serialize;

use crate::games::heroscape::content::MAX_FIGURES;

/// A figure of the game in play, numbered army by army.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct FigureId(u8);

impl FigureId {
    /// What stands on a free space: a figure of no Height, which is adjacent to nothing.
    pub const NOBODY: Self = Self::new(MAX_FIGURES);

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FigureSet(u128);

const _: () = assert!(MAX_FIGURES == u128::BITS as usize);

impl FigureSet {
    pub const NONE: Self = Self(0);

    #[inline]
    pub const fn only(figure: FigureId) -> Self {
        Self::only_if(figure, true)
    }

    #[inline]
    pub const fn only_if(figure: FigureId, wanted: bool) -> Self {
        Self((wanted as u128).wrapping_shl(figure.0 as u32))
    }

    #[inline]
    pub const fn contains(self, figure: FigureId) -> bool {
        self.0 & Self::only(figure).0 != 0
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline]
    pub fn first(self) -> Option<FigureId> {
        self.iter().next()
    }

    #[inline]
    pub fn iter(self) -> Figures {
        Figures { word: self.0 as u64, next_word: (self.0 >> 64) as u64, base: 0 }
    }

    /// Those that pass a test.
    #[inline(always)]
    pub fn those(self, test: impl Fn(FigureId) -> bool) -> Self {
        let mut kept = [0; 2];
        for (half, kept) in kept.iter_mut().enumerate() {
            let mut word = (self.0 >> (64 * half)) as u64;
            while word != 0 {
                let lowest = word & word.wrapping_neg();
                let figure = FigureId::new(64 * half + word.trailing_zeros() as usize);
                *kept |= lowest & u64::from(test(figure)).wrapping_neg();
                word ^= lowest;
            }
        }
        Self(u128::from(kept[1]) << 64 | u128::from(kept[0]))
    }
}

/// The figures of a set, in order. It goes a word at a time, since few games fill the first.
#[derive(Clone)]
pub struct Figures {
    word: u64,
    next_word: u64,
    base: u8,
}

impl Iterator for Figures {
    type Item = FigureId;

    #[inline]
    fn next(&mut self) -> Option<FigureId> {
        if self.word == 0 {
            if self.next_word == 0 {
                return None;
            }
            *self = Self { word: self.next_word, next_word: 0, base: 64 };
        }
        let index = self.word.trailing_zeros() as u8;
        self.word &= self.word - 1;
        Some(FigureId((self.base + index) % MAX_FIGURES as u8))
    }
}

impl IntoIterator for FigureSet {
    type Item = FigureId;
    type IntoIter = Figures;

    #[inline]
    fn into_iter(self) -> Figures {
        self.iter()
    }
}

impl BitOr for FigureSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for FigureSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for FigureSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOrAssign for FigureSet {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAndAssign for FigureSet {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl SubAssign for FigureSet {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
