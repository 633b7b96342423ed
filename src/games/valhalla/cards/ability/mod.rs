//! The `ability` column of a card sheet: one or several effects.

mod effect;
mod read;
mod vocabulary;
mod words;
mod write;

use super::Design;
use crate::games::valhalla::dice::Face;
use crate::games::valhalla::need::Cover;
pub use effect::{Change, Condition, Count, Effect, Favour, Moment, Place, Thing, What, Whose};
pub use vocabulary::VOCABULARY;

/// The largest number in an ability, above or below 0.
pub const MOST_BONUS: i8 = 99;
/// The keys by which a study changes an ability's numbers, in the order that they are written.
const NUMBER_KEYS: [&str; MOST_EFFECTS] = ["bonus", "second_bonus", "third_bonus", "fourth_bonus"];
const MOST_EFFECTS: usize = 4;

/// A card's effects, with the masks that let the rules pass over most cards at a glance.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ability {
    len: u8,
    /// A bit for each [`Moment`] at which some effect acts.
    moments: u8,
    /// A bit for each effect that adds to its own side's strength by that side's squad alone,
    inward: u8,
    /// and for each other effect on either side's strength as the card is used.
    outward: u8,
    /// A bit for each [`Favour`].
    favours: u8,
    cover: Option<(Cover, Face)>,
    effects: [Effect; MOST_EFFECTS],
}

impl Ability {
    /// Adds an effect, for which there must be room.
    fn push(&mut self, effect: Effect) {
        match effect.what {
            What::Cover(cover, weapon) => self.cover = Some((cover, weapon)),
            What::Favour(favour) => self.favours |= 1 << favour as u8,
            What::Change(Change::Strength) if effect.when == Moment::Used => {
                let is_inward = !effect.on_opponent && effect.counts().all(Count::is_of_own_squad);
                *(if is_inward { &mut self.inward } else { &mut self.outward }) |= 1 << self.len;
            }
            What::Change(_) => self.moments |= effect.when.bit(),
        }
        self.effects[usize::from(self.len)] = effect;
        self.len += 1;
    }

    #[inline]
    pub fn effects(&self) -> &[Effect] {
        &self.effects[..usize::from(self.len).min(MOST_EFFECTS)]
    }

    #[inline]
    pub fn is_none(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn cover(&self) -> Option<(Cover, Face)> {
        self.cover
    }

    #[inline]
    pub fn favours(&self, favour: Favour) -> bool {
        self.favours >> favour as u8 & 1 == 1
    }

    /// Whether it does something at `moment`, besides changing strength as the card is used.
    #[inline]
    pub fn acts_at(&self, moment: Moment) -> bool {
        self.moments & moment.bit() != 0
    }

    /// Whether it does so at any moment.
    #[inline]
    pub fn acts(&self) -> bool {
        self.moments != 0
    }

    /// Whether it changes strength by something outside its own squad, or changes the opponent's.
    #[inline]
    pub fn looks_outward(&self) -> bool {
        self.outward != 0
    }

    /// Whether it adds strength by its own squad alone.
    #[inline]
    pub fn looks_inward(&self) -> bool {
        self.inward != 0
    }

    /// The effects on strength that [`Self::strength_among`] leaves out.
    #[inline]
    pub fn outward(&self) -> impl Iterator<Item = &Effect> {
        self.picked(self.outward)
    }

    /// Every effect that [`Self::strength_among`] leaves out.
    #[inline]
    pub fn not_inward(&self) -> impl Iterator<Item = &Effect> {
        self.picked(!self.inward)
    }

    #[inline]
    fn picked(&self, mask: u8) -> impl Iterator<Item = &Effect> {
        self.effects().iter().zip(0..).filter(move |(_, index)| mask >> index & 1 == 1).map(|pair| pair.0)
    }

    /// The strength that it adds to `bearer` whoever the opponent is, in a `squad` that includes the bearer.
    #[inline]
    pub fn strength_among<'a>(
        &self,
        bearer: &Design,
        squad: impl Iterator<Item = &'a Design> + Clone,
    ) -> i16 {
        if self.inward == 0 {
            return 0;
        }
        let size = |effect: &Effect| effect.size(|count| count.among(squad.clone(), Some(bearer)));
        self.picked(self.inward).map(size).sum()
    }

    /// Its numbers, each with the key that a study changes it by.
    pub fn numbers(&mut self) -> Vec<(&'static str, &mut i8)> {
        let effects = self.effects[..self.len.into()].iter_mut().filter(|effect| effect.has_number);
        NUMBER_KEYS.into_iter().zip(effects.map(|effect| &mut effect.amount)).collect()
    }
}
