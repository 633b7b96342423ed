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
