use super::Space;
use crate::games::heroscape::map::MAX_FLOORS;

/// A set of spaces on any board.
#[derive(Clone, Debug)]
pub struct SpaceSet([u64; MAX_FLOORS.div_ceil(64)]);

impl SpaceSet {
    pub const NONE: Self = Self([0; _]);

    #[inline]
    pub fn contains(&self, space: Space) -> bool {
        self.0[space.word()] & space.bit() != 0
    }

    #[inline]
    pub fn insert_if(&mut self, space: Space, wanted: bool) {
        self.0[space.word()] |= space.bit() * u64::from(wanted);
    }

    #[inline]
    pub fn remove(&mut self, space: Space) {
        self.0[space.word()] &= !space.bit();
    }

    /// The 64 spaces of one word.
    #[inline]
    pub fn word(&self, word: usize) -> u64 {
        self.0[word]
    }
}

impl FromIterator<Space> for SpaceSet {
    fn from_iter<I: IntoIterator<Item = Space>>(spaces: I) -> Self {
        let mut set = Self::NONE;
        spaces.into_iter().for_each(|space| set.insert_if(space, true));
        set
    }
}
