use std::ops::Deref;

use crate::games::heroscape::board::Build;
use crate::games::heroscape::content::powers::Enhancement;
use crate::games::heroscape::content::{Card, Size};
use crate::input::slug;

/// A card, with what the rules would otherwise look up by name.
#[derive(Clone, Debug)]
pub struct Unit {
    card: Card,
    /// Its places among the atlas's builds and Heights.
    pub gait: usize,
    pub eye: usize,
    pub samurai: bool,
    /// For each card, whether this one's enhancement is for it.
    pub enhances: Vec<bool>,
}

impl Unit {
    /// A card that cannot come into play has no tables, and gets the first of each.
    pub fn new(card: &Card, cards: &[Card], builds: &[Build], heights: &[u8]) -> Self {
        let enhances =
            |other: &Card| card.powers.enhancement.as_ref().is_some_and(|power| is_for(power, other));
        Self {
            card: card.clone(),
            gait: builds.iter().position(|&known| known == build(card)).unwrap_or(0),
            eye: heights.iter().position(|&known| known == card.height).unwrap_or(0),
            samurai: is_alike(&card.class, "samurai"),
            enhances: cards.iter().map(enhances).collect(),
        }
    }

    pub fn helps_others(&self) -> bool {
        let powers = &self.powers;
        powers.attack_aura.is_some()
            || powers.defensive_aura.is_some()
            || powers.protective_aura.is_some()
            || powers.enhancement.is_some()
    }

    #[inline]
    pub fn is_wide(&self) -> bool {
        self.hexes == 2
    }

    #[inline]
    pub fn attacks(&self) -> u8 {
        self.powers.double_attack.map_or(1, |power| power.attacks)
    }
}

impl Deref for Unit {
    type Target = Card;

    #[inline]
    fn deref(&self) -> &Card {
        &self.card
    }
}

pub fn build(card: &Card) -> Build {
    Build {
        height: card.height,
        wide: card.hexes == 2,
        slowed: !card.powers.snow_and_ice_movement,
        climb: card.height,
        swims: false,
        lava_proof: false,
        ladders: card.hexes == 1 && card.size <= Size::Medium,
    }
}

pub fn is_for(enhancement: &Enhancement, card: &Card) -> bool {
    is_alike(&enhancement.species, &card.species) && is_alike(&enhancement.class, &card.class)
}

/// A hero's class is singular and a squad's plural.
fn is_alike(one: &str, other: &str) -> bool {
    slug(one).trim_end_matches('s') == slug(other).trim_end_matches('s')
}
