//! The cards of a game, as a card sheet describes them.

mod ability;
mod sheet;

use std::ops::Index;

use serde::{Serialize, Serializer};

use super::need::Need;
pub use ability::{
    Ability, Change, Condition, Count, Effect, Favour, MOST_BONUS, Moment, Place, Thing, VOCABULARY, What,
    Whose,
};
pub use sheet::{BASE_SET, CardSheet, Listed, MOST_NUMBER};

/// The most cards in one game, copies included,
pub const MOST_CARDS: usize = 500;
/// and the most rows of a sheet among them.
pub const MOST_DESIGNS: usize = 256;

/// There is no hand limit, so any pile may hold every card.
pub type Pile = arrayvec::ArrayVec<Card, MOST_CARDS>;

/// A card in play. Its copies are all alike. In JSON it is its place in the list of cards, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card(u8);

impl Card {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.index() + 1).serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Warrior,
    Tactic,
    Thor,
    Heimdall,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Warrior, Self::Tactic, Self::Thor, Self::Heimdall];

    pub fn name(self) -> &'static str {
        ["warrior", "tactic", "thor", "heimdall"][self as usize]
    }

    pub fn plural(self) -> &'static str {
        ["Warriors", "Tactics", "Thor cards", "Heimdall cards"][self as usize]
    }
}

/// A clan's number in its sheet, from 1. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clan(u8);

impl Clan {
    #[inline]
    pub fn bit(self) -> u32 {
        (1u32 << self.0) >> 1
    }

    fn find(name: &str, clans: &[String]) -> Option<Self> {
        clans.iter().position(|clan| clan == name).map(|index| Self(index as u8 + 1))
    }

    pub fn name(self, clans: &[String]) -> &str {
        usize::from(self.0).checked_sub(1).map_or("", |index| &clans[index])
    }
}

/// Whom a Thor card may help, by the size of their squad against their opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Eligibility {
    #[default]
    Fewer,
    FewerOrEqual,
}

impl Eligibility {
    pub const ALL: [Self; 2] = [Self::Fewer, Self::FewerOrEqual];

    pub fn name(self) -> &'static str {
        ["fewer", "fewer-or-equal"][self as usize]
    }

    #[inline]
    pub fn admits(self, own: usize, opposing: usize) -> bool {
        own < opposing + usize::from(self == Self::FewerOrEqual)
    }
}

/// What is printed on a card.
// In this order, all but the effects themselves are in the first bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Design {
    pub weapons: Need,
    pub copies: u16,
    pub kind: Kind,
    pub clan: Clan,
    pub strength: u8,
    pub glory: u8,
    pub requires: Eligibility,
    pub ability: Ability,
}

/// The cards in play.
#[derive(Clone, Debug)]
pub struct Cards {
    /// As long as a [`Card`] can count, so that looking one up needs no check.
    designs: Box<[Design; MOST_DESIGNS]>,
    listed: Vec<Listed>,
    pub clans: Vec<String>,
    /// Every copy.
    pub deck: Vec<Card>,
    /// Whether some card acts without being played from hand or adding its own strength. Most decks have
    /// none, and the rules then skip the search for them.
    pub has_triggers: bool,
}

impl Cards {
    /// There must be no more than [`MOST_DESIGNS`] of `listed`.
    pub fn new(listed: Vec<Listed>, clans: Vec<String>) -> Self {
        let design = |index| listed.get(index).map_or_else(Design::default, |card: &Listed| card.design);
        let copies = |(card, index): (&Listed, u8)| vec![Card(index); card.design.copies.into()];
        let deck = listed.iter().zip(0..=u8::MAX).flat_map(copies).collect();
        let triggers = |Listed { design, .. }: &Listed| {
            design.ability.effects().iter().any(|effect| match (effect.when, effect.what) {
                (Moment::Won | Moment::Lost | Moment::End, _) => true,
                (Moment::Used, What::Change(Change::Strength)) => {
                    design.kind == Kind::Warrior && effect.on_opponent
                }
                (_, what) => design.kind == Kind::Warrior && matches!(what, What::Change(_)),
            })
        };
        let has_triggers = listed.iter().any(triggers);
        Self { designs: Box::new(std::array::from_fn(design)), deck, listed, clans, has_triggers }
    }

    /// One of each.
    pub fn all(&self) -> impl Iterator<Item = Card> + Clone + use<> {
        (0..=u8::MAX).take(self.listed.len()).map(Card)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = Card> + Clone {
        self.all().filter(move |&card| self[card].kind == kind)
    }

    pub fn name(&self, card: Card) -> &str {
        &self.listed[card.index()].name
    }

    pub fn listed(&self, card: Card) -> &Listed {
        &self.listed[card.index()]
    }

    /// The card's ability, as a sheet writes it.
    pub fn ability(&self, card: Card) -> String {
        self[card].ability.written(self[card].kind, &self.clans)
    }
}

impl Index<Card> for Cards {
    type Output = Design;

    #[inline]
    fn index(&self, card: Card) -> &Design {
        &self.designs[card.index()]
    }
}
