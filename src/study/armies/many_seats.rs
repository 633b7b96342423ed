//! Games of three or more seats, which have no single value. Fictitious play from several starts shows how far
//! the verdict depends on where the players begin.

use std::collections::BTreeMap;

use super::generate::Generator;
use super::trials::Search;
use super::{Method, Solution, largest, reply};
use crate::games::{Army, Mix};
use crate::study::Error;

const STARTS: u64 = 3;
const MOST_ROUNDS: u64 = 6;
/// A search of few games has fewer rounds, so that a reply has about this many games.
const REPLY_GAMES: u64 = 3_000;

/// Returns the start that ends with the least to gain.
pub(super) fn solve(
    search: &mut Search<'_>,
    seats: &[usize],
    games: u64,
    tolerance: f64,
) -> Result<Solution, Error> {
    let mut solutions = Vec::new();
    for start in 1..=STARTS {
        solutions.push(from_one_start(search, seats, start, games / STARTS, tolerance)?);
    }
    let starts = solutions.iter().flat_map(|solution| solution.starts.clone()).collect();
    let best = solutions.into_iter().min_by(|a, b| largest(&a.gains).total_cmp(&largest(&b.gains)));
    Ok(Solution { starts, ..best.expect("there is a start") })
}

fn from_one_start(
    search: &mut Search<'_>,
    seats: &[usize],
    start: u64,
    games: u64,
    tolerance: f64,
) -> Result<Solution, Error> {
    let (market, count) = (search.market, seats.len() as u64);
    let rounds = (games / count / REPLY_GAMES).clamp(3, MOST_ROUNDS);
    let per_round = games / rounds;
    let mut profile = search.unchosen();
    for &seat in seats {
        let (generator, card) =
            (Generator { market, buyer: &market.buyers[seat] }, search.chance.below(market.cards.len()));
        profile[seat] = Mix::only(generator.around(card, &mut search.chance));
        search.promising[seat].clear();
    }
    let mut history = vec![BTreeMap::<Army, f64>::new(); profile.len()];
    for round in 1.. {
        let mut replies = Vec::new();
        for &seat in seats {
            let label = format!("Player {}'s armies, start {start} of {STARTS}, round {round}", seat + 1);
            replies.push((seat, reply::best(search, &label, seat, &profile, per_round * 4 / 5 / count)?));
        }
        if round > 2 {
            let (wins, gains) = search.gains(&profile, &replies, per_round * 3 / 10 / (count + 1))?;
            if largest(&gains) <= tolerance || round == rounds {
                return Ok(Solution { method: Method::FictitiousPlay, profile, gains, starts: vec![wins] });
            }
        }
        for (seat, army) in replies {
            // Later replies weigh more, since the first ones answered poor armies.
            *history[seat].entry(army).or_default() += (round * round) as f64;
            profile[seat] = Mix::new(history[seat].clone());
        }
    }
    unreachable!("the last round returns")
}
