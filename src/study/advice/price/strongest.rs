//! Looks for the strongest legal armies: the fair prices draw up a shortlist, heats cut it down, and the
//! finalists are measured on a fresh seed.

use std::collections::BTreeSet;

use serde::Serialize;

use super::super::fresh_seed;
use super::picks::{at_random, chance, fill, fraction};
use crate::games::{Army, Buyer, Market, Matchup, Scoring};
use crate::stats::Estimate;
use crate::study::Error;
use crate::study::run::MatchupPlayer;

const TRIES: u64 = 4_000;
const FINALISTS: usize = 5;
/// The shortlist is halved at most this often, and less often if a heat would be shorter than [`LEAST_HEAT`].
const MOST_HEATS: u32 = 3;
const LEAST_HEAT: u64 = 50;

#[derive(Debug, Serialize)]
pub(crate) struct StrongArmy {
    /// Its cards, as an army is typed.
    pub army: String,
    /// The seats that may field it, from 1, and their limit.
    pub seats: Vec<usize>,
    pub limit: u32,
    pub printed: u32,
    /// Its wins on the fresh seed against random legal armies, and against those of the shortlist.
    pub against_random: Estimate,
    pub against_shortlist: Estimate,
}

#[derive(Clone, Copy)]
enum Rivals {
    Random,
    Shortlist,
}

struct Search<'a> {
    market: &'a Market,
    /// By seat, the best at fair prices first.
    shortlists: Vec<Vec<Army>>,
}

/// For each set of seats that buy alike, the finalists in the order of the heats. It plays about `games` games,
/// numbered from `first`. There is none if a seat cannot field an army from the market.
pub(super) fn find(
    player: &mut MatchupPlayer<'_>,
    fair: &[f64],
    first: u64,
    games: u64,
) -> Result<Vec<StrongArmy>, Error> {
    let (market, seed) = (player.games.market(), player.session.study().header.seed);
    let alike =
        |buyer: &Buyer| (0..market.buyers.len()).filter(|&seat| market.buyers[seat] == *buyer).collect();
    let groups: BTreeSet<Vec<usize>> = market.buyers.iter().map(alike).collect();
    // Half for a group's heats, and half for its confirmation.
    let half = games / 2 / groups.len() as u64;
    let is_long_enough = |&heats: &u32| half / u64::from(heats) / (FINALISTS << heats) as u64 >= LEAST_HEAT;
    let heats = (1..=MOST_HEATS).rev().find(is_long_enough).unwrap_or(0);
    let shortlists =
        market.buyers.iter().map(|buyer| shortlist(market, buyer, fair, FINALISTS << heats, seed));
    let search = Search { market, shortlists: shortlists.collect() };
    if search.shortlists.iter().any(Vec::is_empty) {
        return Ok(Vec::new());
    }

    let mut found = Vec::new();
    for seats in groups {
        let mut left: Vec<(&Army, f64)> =
            search.shortlists[seats[0]].iter().map(|army| (army, 0.0)).collect();
        let (mut next, armies) = (first, |left: &[(&Army, f64)]| left.iter().map(|e| e.0.clone()).collect());
        for heat in (0..heats).rev() {
            let (entrants, each): (Vec<Army>, _) =
                (armies(&left), half / u64::from(heats) / left.len() as u64);
            let wins =
                search.wins(player, "heats", &entrants, &seats, Rivals::Shortlist, (seed, next, each))?;
            next += each;
            left.iter_mut().zip(wins).for_each(|((_, won), wins)| *won += wins.mean * each as f64);
            left.sort_by(|a, b| b.1.total_cmp(&a.1));
            left.truncate(FINALISTS << heat);
        }
        let finalists = armies(&left);
        let each = (if heats == 0 { half } else { half / 2 } / FINALISTS as u64).max(1);
        let mut confirm = |rivals, first| {
            search.wins(player, "confirming", &finalists, &seats, rivals, (fresh_seed(seed), first, each))
        };
        let (random, shortlisted) = (confirm(Rivals::Random, 0)?, confirm(Rivals::Shortlist, each)?);
        found.extend(finalists.iter().enumerate().map(|(at, army)| StrongArmy {
            army: market.spell(army),
            seats: seats.iter().map(|seat| seat + 1).collect(),
            limit: market.buyers[seats[0]].limit,
            printed: market.cost(army),
            against_random: random[at],
            against_shortlist: shortlisted[at],
        }));
    }
    Ok(found)
}

/// The legal armies that are worth most at fair prices, of many that favour bargains to different degrees.
fn shortlist(market: &Market, buyer: &Buyer, fair: &[f64], length: usize, seed: u64) -> Vec<Army> {
    let mut chance = chance(seed, u64::MAX);
    let attempt = |attempt: u64| {
        let noise = 2.0 * attempt as f64 / TRIES as f64;
        let mut army = fill(market, buyer, |fits| {
            let bargain = |card: usize| fair[card] / f64::from(market.cards[card].printed);
            let appeal =
                fits.iter().map(|&card| (bargain(card) * (1.0 + noise * fraction(&mut chance)), card));
            appeal.max_by(|a, b| a.0.total_cmp(&b.0)).expect("one fits").1
        });
        army.sort_unstable();
        army
    };
    let mut armies = Vec::from_iter((0..TRIES).map(attempt).collect::<BTreeSet<Army>>());
    armies.retain(|army| !army.is_empty() && market.figures(army) <= market.most_figures);
    let worth = |army: &Army| army.iter().map(|&card| fair[card]).sum::<f64>();
    armies.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    armies.truncate(length);
    armies
}

impl Search<'_> {
    /// Each entrant's wins from one of `seats` in `each` games, in which all meet the same rivals and luck.
    fn wins(
        &self,
        player: &mut MatchupPlayer<'_>,
        label: &str,
        entrants: &[Army],
        seats: &[usize],
        rivals: Rivals,
        (seed, first, each): (u64, u64, u64),
    ) -> Result<Vec<Estimate>, Error> {
        let seat_in = |game: u64| seats[chance(!seed, game).below(seats.len())];
        let matchup = |index: u64| {
            let game = first + index % each;
            let mut chance = chance(seed, game);
            let rival = |(buyer, shortlist): (&Buyer, &Vec<Army>)| match rivals {
                Rivals::Random => at_random(self.market, buyer, &mut chance),
                Rivals::Shortlist => shortlist[chance.below(shortlist.len())].clone(),
            };
            let mut armies: Vec<Army> = self.market.buyers.iter().zip(&self.shortlists).map(rival).collect();
            armies[seat_in(game)] = entrants[(index / each) as usize].clone();
            Matchup { armies, seed, game }
        };
        let outcomes = player.play(label, Scoring::Printed, each * entrants.len() as u64, &matchup)?;
        let wins = outcomes.chunks(each as usize).map(|outcomes| {
            let won: f64 = (first..).zip(outcomes).map(|(game, outcome)| outcome.share(seat_in(game))).sum();
            Estimate::wilson((won / each as f64).min(1.0), each as f64, each)
        });
        Ok(wins.collect())
    }
}
