//! Ways to pick an army.

use crate::engine::{Luck, Stream};
use crate::games::{Army, Buyer, Market};

/// An army's cards vary in number by this part either way, and by at least one.
const SPREAD: f64 = 0.25;
/// The copies of a common card that an army can hold and still differ from the next.
const USEFUL_COPIES: f64 = 4.0;

/// The chance for one game's armies. No game has a key like it.
pub(super) fn chance(seed: u64, game: u64) -> Stream {
    Luck::of_game(seed, game).stream([u32::MAX; 3])
}

/// From 0 up to 1.
pub(super) fn fraction(chance: &mut Stream) -> f64 {
    (chance.bits() >> 11) as f64 / (1u64 << 53) as f64
}

/// Armies drawn without a look at any card's price. Their totals vary, which tells what a point is worth.
pub(super) struct BlindDraft<'a> {
    market: &'a Market,
    /// The mean number of cards, by seat.
    sizes: Vec<f64>,
    /// A card that one army of every game holds.
    focus: Option<usize>,
}

impl<'a> BlindDraft<'a> {
    /// A seat gets about as many cards as its limit buys at `mean_price`, but no more than half of all: armies
    /// that hold every card cannot tell one from another.
    pub fn new(market: &'a Market, mean_price: f64, focus: Option<usize>) -> Self {
        let places: f64 = market.cards.iter().map(|card| if card.unique { 1.0 } else { USEFUL_COPIES }).sum();
        let figures = market.cards.iter().map(|card| card.figures).sum::<usize>() as f64;
        let room = market.most_figures as f64 * market.cards.len() as f64 / figures;
        let most = (places / 2.0).min(room.min(market.most_kinds as f64) / (1.0 + SPREAD));
        let bought = market.buyers.iter().map(|buyer| (f64::from(buyer.limit) / mean_price).max(2.0));
        let shrink = bought.clone().fold(1.0, |shrink: f64, size| shrink.min(most / size));
        Self { market, sizes: bought.map(|size| (size * shrink).max(1.5)).collect(), focus }
    }

    pub fn seats(&self) -> usize {
        self.sizes.len()
    }

    /// Armies share a card only if they must, since one that is on both sides tells nothing.
    pub fn armies(&self, seed: u64, game: u64) -> Vec<Army> {
        self.armies_around(self.focus.into_iter().collect(), chance(seed, game))
    }

    /// One of the armies holds `card` and one of its partners. Returns that army's seat too.
    pub fn armies_with_company(&self, card: usize, seed: u64, game: u64) -> (usize, Vec<Army>) {
        let (mut chance, partners) = (chance(seed, game), &self.market.cards[card].partners);
        let partner = partners[chance.below(partners.len())];
        let armies = self.armies_around(vec![card, partner], chance);
        let seat = armies.iter().position(|army| army.contains(&card) && army.contains(&partner));
        (seat.expect("one army was given both"), armies)
    }

    /// The army of a seat at random starts with `given`.
    fn armies_around(&self, given: Army, mut chance: Stream) -> Vec<Army> {
        let mut order: Vec<usize> = (0..self.sizes.len()).collect();
        chance.shuffle(&mut order);
        let (mut armies, mut taken) = (vec![Army::new(); order.len()], vec![false; self.market.cards.len()]);
        armies[order[0]] = given;
        for seat in order {
            let size = self.sizes[seat];
            let drawn = size + (size * SPREAD).max(1.0) * (2.0 * fraction(&mut chance) - 1.0);
            let size = ((drawn + fraction(&mut chance)) as usize).max(1);
            self.grow(&mut armies[seat], size, &taken, &mut chance);
            armies[seat].iter().for_each(|&card| taken[card] = true);
        }
        armies
    }

    fn grow(&self, army: &mut Army, size: usize, taken: &[bool], chance: &mut Stream) {
        let mut joiners = Vec::with_capacity(taken.len());
        while army.len() < size {
            joiners.clear();
            joiners.extend(self.market.joiners(army).filter(|&card| !taken[card]));
            if joiners.is_empty() {
                joiners.extend(self.market.joiners(army));
            }
            if joiners.is_empty() {
                break;
            }
            army.push(joiners[chance.below(joiners.len())]);
        }
        // The first card deploys first.
        chance.shuffle(army);
    }
}

/// A legal army with no room for another card. `pick` chooses among the cards that fit.
pub(super) fn fill(market: &Market, buyer: &Buyer, mut pick: impl FnMut(&[usize]) -> usize) -> Army {
    let mut army = buyer.requires.clone();
    loop {
        let left = buyer.limit.saturating_sub(market.cost(&army));
        let fits: Vec<usize> = market.joiners(&army).filter(|&at| market.cards[at].printed <= left).collect();
        if fits.is_empty() {
            return army;
        }
        army.push(pick(&fits));
    }
}

pub(super) fn at_random(market: &Market, buyer: &Buyer, chance: &mut Stream) -> Army {
    fill(market, buyer, |fits| fits[chance.below(fits.len())])
}
