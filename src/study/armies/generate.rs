//! Makes legal armies for one seat: new ones, and ones that are like others.

use crate::engine::Stream;
use crate::games::{Army, Buyer, Market};

/// Of every hundred picks, how many look first for a card that goes with one already held.
const PARTNER_PICKS: usize = 40;

pub(super) struct Generator<'a> {
    pub market: &'a Market,
    pub buyer: &'a Buyer,
}

impl Generator<'_> {
    /// An army that is built around `card`, if that fits.
    pub fn around(&self, card: usize, chance: &mut Stream) -> Army {
        self.complete([card], chance)
    }

    /// `parent` with one or two changes.
    pub fn mutated(&self, parent: &Army, chance: &mut Stream) -> Army {
        let mut kept = self.optional_cards(parent, chance);
        let Some(dropped) = kept.pop() else { return self.complete([], chance) };
        match chance.below(4) {
            0 => kept.retain(|&card| card != dropped),
            1 => drop(kept.pop()),
            // A new card goes in first, and pushes out whatever no longer fits.
            2 => kept.insert(0, chance.below(self.market.cards.len())),
            _ => kept.insert(0, self.partner(parent, chance).unwrap_or(dropped)),
        }
        self.complete(kept, chance)
    }

    /// An army from the cards of both parents.
    pub fn crossed(&self, parents: [&Army; 2], chance: &mut Stream) -> Army {
        let mut cards = parents.map(|parent| self.optional_cards(parent, chance)).concat();
        chance.shuffle(&mut cards);
        self.complete(cards, chance)
    }

    /// The cards of `army` that the scenario does not require, in a random order.
    fn optional_cards(&self, army: &Army, chance: &mut Stream) -> Army {
        let mut cards = army.clone();
        for required in &self.buyer.requires {
            if let Some(at) = cards.iter().position(|card| card == required) {
                cards.swap_remove(at);
            }
        }
        chance.shuffle(&mut cards);
        cards
    }

    /// A card that one of `army` names in its powers, or is named by, or another copy of a common card.
    fn partner(&self, army: &[usize], chance: &mut Stream) -> Option<usize> {
        let held = *army.get(chance.below(army.len().max(1)))?;
        let card = &self.market.cards[held];
        if !card.unique && (card.partners.is_empty() || chance.below(2) == 0) {
            return Some(held);
        }
        card.partners.get(chance.below(card.partners.len().max(1))).copied()
    }

    /// The required cards, then those of `wanted` that fit, then others until none does. It is sorted, so that
    /// equal armies compare equal.
    fn complete(&self, wanted: impl IntoIterator<Item = usize>, chance: &mut Stream) -> Army {
        let mut army = self.buyer.requires.clone();
        for card in wanted {
            if self.market.affordable(self.buyer, &army).any(|fitting| fitting == card) {
                army.push(card);
            }
        }
        loop {
            let fitting: Vec<usize> = self.market.affordable(self.buyer, &army).collect();
            if fitting.is_empty() {
                army.sort_unstable();
                return army;
            }
            let partner = (chance.below(100) < PARTNER_PICKS).then(|| self.partner(&army, chance)).flatten();
            let partner = partner.filter(|card| fitting.contains(card));
            army.push(partner.unwrap_or_else(|| fitting[chance.below(fitting.len())]));
        }
    }
}
