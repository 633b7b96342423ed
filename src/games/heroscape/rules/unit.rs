use std::ops::Deref;

use super::effects::Script;
use crate::games::heroscape::board::Build;
use crate::games::heroscape::content::effects::Stat;
use crate::games::heroscape::content::powers::Enhancement;
use crate::games::heroscape::content::{Card, CardId, Size};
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
    pub script: Script,
    /// The cards that its powers name as friends, or whose powers name it.
    pub partners: Vec<CardId>,
    /// Another edition of the same hero.
    pub namesake: Option<CardId>,
}

impl Unit {
    /// A card that cannot come into play has no tables, and gets the first of each.
    pub fn new(card: &Card, cards: &[Card], builds: &[Build], heights: &[u8], script: Script) -> Self {
        let enhances =
            |other: &Card| card.powers.enhancement.as_ref().is_some_and(|power| is_for(power, other));
        let mut own = card.clone();
        own.powers.flying |= card.powers.always(Stat::Flies) > 0;
        own.powers.ghost_walk |= card.powers.always(Stat::Ghost) > 0;
        Self {
            card: own,
            script,
            partners: Vec::new(),
            namesake: None,
            gait: builds.iter().position(|&known| known == build(card)).unwrap_or(0),
            eye: heights.iter().position(|&known| known == card.height).unwrap_or(0),
            samurai: is_alike(&card.class, "samurai"),
            enhances: cards.iter().map(enhances).collect(),
        }
    }

    /// Whether it has no power at all.
    pub fn is_plain(&self) -> bool {
        self.powers == Default::default()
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
        climb: card.climb(),
        swims: card.powers.always(Stat::Swims) > 0,
        lava_proof: card.powers.always(Stat::LavaProof) > 0,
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
