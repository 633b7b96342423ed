//! The cards of a game whose armies are bought with points, and the rules for buying them.

use serde::{Deserialize, Serialize};

use crate::engine::Stream;

/// Places in [`Market::cards`], with a card once for each copy.
pub(crate) type Army = Vec<usize>;

/// The cards on sale, and the rules for buying them.
#[derive(Clone, Debug)]
pub(crate) struct Market {
    pub cards: Vec<MarketCard>,
    /// One a seat.
    pub buyers: Vec<Buyer>,
    /// The figures, and the different cards, that one army has room for.
    pub most_figures: usize,
    pub most_kinds: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct MarketCard {
    /// The game's own number for it.
    pub id: usize,
    pub name: String,
    pub printed: u32,
    /// Whether an army may hold only one.
    pub unique: bool,
    /// Whether each copy takes the room of a different card.
    pub is_separate: bool,
    /// The place of another edition of it, which no army may hold beside it.
    pub namesake: Option<usize>,
    pub figures: usize,
    /// The spaces that it takes in a start zone.
    pub spaces: usize,
    /// The places of the cards that its powers single out, or whose powers single it out.
    pub partners: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Buyer {
    pub limit: u32,
    pub requires: Army,
    /// The spaces of its start zone.
    pub spaces: usize,
    /// Each card of which the pool has only so many, with the copies that this seat may use.
    pub copies: Vec<(usize, usize)>,
    pub brings: Brings,
}

/// How a seat gets its army.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Brings {
    Best,
    Typed(String),
    Random,
}

/// How the best armies are searched for: a study's `setup.search`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchOptions {
    /// The games of the whole search, or 0 for the usual number.
    pub(crate) games: u64,
    /// The bot that plays them, in every seat.
    pub(crate) bots: String,
    /// It stops once no reply adds more than this to a seat's chance to win.
    pub(crate) gain: f64,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { games: 0, bots: "heuristic".into(), gain: 0.03 }
    }
}

/// Armies that a seat brings by lot, each with a whole-number weight, the heaviest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mix(Vec<(Army, u32)>);

impl Mix {
    /// An army with a smaller share than this is left out.
    const LEAST_SHARE: f64 = 0.02;

    pub(crate) fn new(weighted: impl IntoIterator<Item = (Army, f64)>) -> Self {
        let weighted: Vec<_> = weighted.into_iter().collect();
        let total: f64 = weighted.iter().map(|(_, weight)| weight).sum();
        let kept = weighted.into_iter().filter(|(_, weight)| weight / total >= Self::LEAST_SHARE);
        let mut armies: Vec<_> =
            kept.map(|(army, weight)| (army, (1000.0 * weight / total).round() as u32)).collect();
        armies.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
        Self(armies)
    }

    pub(crate) fn only(army: Army) -> Self {
        Self(vec![(army, 1)])
    }

    fn total(&self) -> u32 {
        self.0.iter().map(|(_, weight)| weight).sum()
    }

    pub(crate) fn shares(&self) -> impl Iterator<Item = (&Army, f64)> {
        self.0.iter().map(|(army, weight)| (army, f64::from(*weight) / f64::from(self.total())))
    }

    /// `None` if the mix is empty.
    pub(crate) fn draw(&self, chance: &mut Stream) -> Option<&Army> {
        let mut left = chance.below(self.total().max(1) as usize) as u32;
        for (army, weight) in &self.0 {
            match left.checked_sub(*weight) {
                Some(rest) => left = rest,
                None => return Some(army),
            }
        }
        None
    }

    /// The same mix with each card under another number.
    pub(crate) fn renumbered(&self, number: impl Fn(usize) -> usize) -> Self {
        Self(
            self.0
                .iter()
                .map(|(army, weight)| (army.iter().map(|&card| number(card)).collect(), *weight))
                .collect(),
        )
    }
}

impl Market {
    pub fn cost(&self, army: &[usize]) -> u32 {
        army.iter().map(|&card| self.cards[card].printed).sum()
    }

    pub fn figures(&self, army: &[usize]) -> usize {
        army.iter().map(|&card| self.cards[card].figures).sum()
    }

    /// The cards that may join an army, whatever they cost.
    pub fn joiners<'a>(&'a self, army: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let room = self.most_figures.saturating_sub(self.figures(army));
        let is_pooled =
            move |card: usize, held: &[usize]| held.contains(&card) && !self.cards[card].is_separate;
        let kinds = (0..army.len()).filter(|&at| !is_pooled(army[at], &army[..at])).count();
        (0..self.cards.len()).filter(move |&place| {
            let card = &self.cards[place];
            let is_doubled =
                card.unique && army.iter().any(|&held| held == place || Some(held) == card.namesake);
            card.figures <= room && !is_doubled && (is_pooled(place, army) || kinds < self.most_kinds)
        })
    }

    /// The cards that may join a seat's army within its points, its start zone and the copies that it may use.
    pub fn affordable<'a>(&'a self, buyer: &'a Buyer, army: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let points = buyer.limit.saturating_sub(self.cost(army));
        let spaces = buyer.spaces.saturating_sub(army.iter().map(|&card| self.cards[card].spaces).sum());
        self.joiners(army).filter(move |&card| {
            let held = || army.iter().filter(|&&other| other == card).count();
            let is_used_up =
                buyer.copies.iter().any(|&(limited, copies)| limited == card && held() >= copies);
            self.cards[card].printed <= points && self.cards[card].spaces <= spaces && !is_used_up
        })
    }

    pub fn best_seats(&self) -> Vec<usize> {
        (0..self.buyers.len()).filter(|&seat| self.buyers[seat].brings == Brings::Best).collect()
    }

    /// `Dzu-Teh x2, Syvarris`, as an army is typed.
    pub fn spell(&self, army: &[usize]) -> String {
        let entry =
            |(card, held): (usize, &MarketCard)| match army.iter().filter(|&&held| held == card).count() {
                0 => None,
                1 => Some(held.name.clone()),
                copies => Some(format!("{} x{copies}", held.name)),
            };
        self.cards.iter().enumerate().filter_map(entry).collect::<Vec<_>>().join(", ")
    }
}
