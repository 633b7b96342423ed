//! What a card is worth beside the cards that it goes with, such as a squad and the hero that it bonds with.
//!
//! Random armies from a large pool seldom hold both. So more games are played, in each of which one army is given a card
//! and one of its partners. One fit over all the games has an extra term for each card in such an army.

use std::ops::Range;

use super::picks::BlindDraft;
use crate::games::{Matchup, Scoring};
use crate::stats::{Estimate, Fielded, Prices};
use crate::study::Error;
use crate::study::run::MatchupPlayer;

pub(super) struct Company<'a> {
    pub draft: &'a BlindDraft<'a>,
    /// Those to price, each of which has partners.
    pub cards: Vec<usize>,
    pub seed: u64,
    /// The numbers of its games, which follow those between random armies.
    pub games: Range<u64>,
}

impl Company<'_> {
    /// Each card with its price. `random` gives the games that have been played between random armies.
    pub fn prices<I: Iterator<Item = Vec<Fielded>>>(
        &self,
        player: &mut MatchupPlayer<'_>,
        printed: &[Option<f64>],
        random: impl Fn() -> I,
    ) -> Result<Vec<(usize, Estimate)>, Error> {
        let Self { draft, ref cards, seed, ref games } = *self;
        if games.is_empty() {
            return Ok(Vec::new());
        }
        let turn = |index: u64| (index % cards.len() as u64) as usize;
        let armies = |index: u64| draft.armies_with_company(cards[turn(index)], seed, games.start + index);
        let matchup = |index| Matchup { armies: armies(index).1, seed, game: games.start + index };
        let outcomes =
            player.play("cards with their partners", Scoring::Blind, games.end - games.start, &matchup)?;
        let in_company = || {
            (0..).zip(&outcomes).map(|(index, outcome)| {
                let (seat, mut armies) = armies(index);
                armies[seat].push(printed.len() + turn(index));
                let armies = armies.into_iter().enumerate();
                armies.map(|(seat, cards)| Fielded { cards, won: outcome.share(seat) }).collect()
            })
        };
        let terms: Vec<Option<f64>> = printed.iter().copied().chain(cards.iter().map(|_| None)).collect();
        let fit = Prices::fit(&terms, draft.seats(), || random().chain(in_company()));
        Ok((printed.len()..).zip(cards).map(|(extra, &card)| (card, fit.of_sum(&[card, extra], 1))).collect())
    }
}
