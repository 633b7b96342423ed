//! What `norn price` asks of a game whose armies are bought with points.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::{Deserialize, Serialize};

use super::dyn_game::game_loop;
use super::{ExternalBots, Playable};
use crate::engine::{BotFailure, Game, Lineup, Luck, MAX_SEATS, Winners};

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
    pub name: String,
    pub printed: u32,
    /// Whether an army may hold only one.
    pub unique: bool,
    pub figures: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Buyer {
    pub limit: u32,
    pub requires: Army,
}

/// A game's part in pricing.
pub struct Pricing<G: Game> {
    pub(crate) market: Market,
    /// The game, ready to field any card of the market.
    pub(crate) printed: G,
    /// The same with one price on every card, so that no bot can read the printed ones.
    pub(crate) blind: G,
    /// Starts a game with an army for each seat.
    pub(crate) start: fn(&G, &[Army], Luck) -> G::State,
    /// If a finished game was decided by counting points, the seats whose points were counted.
    pub(crate) counted: fn(&G, &G::State) -> Option<Winners>,
}

/// What printed prices do in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// What the rules say.
    Printed,
    /// Nothing. A game that points would decide is shared.
    Blind,
}

/// How a game ended, in one byte, since every game's is kept: a bit for each winner, and one for [`Self::OPEN`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome(u8);

impl Outcome {
    const OPEN: u8 = 1 << MAX_SEATS;

    fn new(winners: Winners, open: bool) -> Self {
        Self(winners.seats().fold(u8::from(open) * Self::OPEN, |bits, seat| bits | 1 << seat.index()))
    }

    pub fn share(self, seat: usize) -> f64 {
        f64::from(self.0 >> seat & 1) / f64::from((self.0 & !Self::OPEN).count_ones().max(1))
    }

    /// Whether it was left undecided, by the move cap or by [`Scoring::Blind`].
    pub fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }
}

/// One thread's means to play game number `game` under `seed`, given as `(armies, seed, game)`.
pub(crate) type Referee<'a> = Box<dyn FnMut(&[Army], u64, u64) -> Result<Outcome, BotFailure> + 'a>;

/// A [`Pricing`] with its bots, and its type hidden.
pub(crate) trait Arena: Sync {
    fn market(&self) -> &Market;

    fn referee(&self, scoring: Scoring) -> Referee<'_>;
}

pub(super) struct PricingWithBots<'a, G: Game> {
    pub pricing: Pricing<G>,
    pub lineup: &'a Lineup,
    pub external_bots: &'a ExternalBots,
}

impl<G: Playable> Arena for PricingWithBots<'_, G> {
    fn market(&self) -> &Market {
        &self.pricing.market
    }

    fn referee(&self, scoring: Scoring) -> Referee<'_> {
        let Pricing { printed, blind, start, counted, .. } = &self.pricing;
        let game = if scoring == Scoring::Blind { blind } else { printed };
        let mut game_loop = game_loop(game, self.lineup, self.external_bots);
        Box::new(move |armies, seed, number| {
            let play = || {
                let luck = Luck::of_game(seed, number);
                let mut state = start(game, armies, luck);
                game_loop.rotate_to(self.lineup.shift(number));
                let winners = game_loop.play_from(game, &mut state, luck)?;
                if winners == Winners::default() {
                    return Ok(Outcome::new(winners, true));
                }
                let shared = counted(game, &state).filter(|_| scoring == Scoring::Blind);
                Ok(Outcome::new(shared.unwrap_or(winners), shared.is_some()))
            };
            catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)))
        })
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
        let kinds = (0..army.len()).filter(|&at| !army[..at].contains(&army[at])).count();
        (0..self.cards.len()).filter(move |card| {
            let held = &self.cards[*card];
            held.figures <= room && if army.contains(card) { !held.unique } else { kinds < self.most_kinds }
        })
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
