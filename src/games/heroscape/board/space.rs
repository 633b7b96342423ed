use serde::Serialize;

/// A hex and a floor that a figure can stand on. Spaces are numbered in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Space(u16);

impl Space {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its word in a set of spaces, and its bit of that word.
    #[inline]
    pub const fn word(self) -> usize {
        self.index() / 64
    }

    #[inline]
    pub const fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    /// The spaces of one word of a set.
    #[inline]
    pub fn each_in(word: usize, mut bits: u64) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(Self::new(64 * word + bit))
        })
    }

    /// The same with their number known, which makes them quicker to add to a list.
    #[inline]
    pub fn counted_in(word: usize, mut bits: u64) -> impl Iterator<Item = Self> {
        (0..bits.count_ones()).map(move |_| {
            let bit = bits.trailing_zeros() as usize;
            bits &= bits.wrapping_sub(1);
            Self::new(64 * word + bit)
        })
    }
}

/// The spaces under a figure. For a one-hex figure they are the same one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Stance(pub Space, pub Space);

impl Stance {
    #[inline]
    pub const fn on(space: Space) -> Self {
        Self(space, space)
    }

    /// The same whichever end leads.
    #[inline]
    pub fn across(one: Space, other: Space) -> Self {
        Self(one.min(other), one.max(other))
    }

    #[inline]
    pub fn is_wide(self) -> bool {
        self.0 != self.1
    }

    #[inline]
    pub fn covers(self, space: Space) -> bool {
        self.0 == space || self.1 == space
    }

    /// Each space once.
    #[inline]
    pub fn spaces(self) -> impl Iterator<Item = Space> + Clone {
        [self.0, self.1].into_iter().take(1 + usize::from(self.is_wide()))
    }
}
