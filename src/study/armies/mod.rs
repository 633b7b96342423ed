//! Searches for the armies that seats set to `"best"` bring.
//!
//! `generate` makes legal armies, `reply` breeds the best one against given opponents, and `two_seats` and
//! `many_seats` use such replies to find the mixes from which no seat gains much by changing.

mod found;
mod generate;
mod many_seats;
mod matrix;
mod reply;
#[cfg(test)]
mod tests;
mod trials;
mod two_seats;

pub(crate) use self::found::{FoundArmies, Method, SearchSummary, SeatArmies};
pub(crate) use self::trials::PlayMatchups;
use self::trials::{Gains, Profile, Search};
use super::Error;
use crate::games::{Market, Mix, SearchOptions};
use crate::stats::Estimate;

/// The games of a search unless the study says otherwise: for one seat's counter, and for each of several seats.
const GAMES_FOR_ONE_SEAT: u64 = 80_000;
const GAMES_FOR_EACH_SEAT: u64 = 200_000;
/// Fewer games than this cannot fill every stage of a search.
const FEWEST_GAMES: u64 = 200;

/// What one of the three methods found.
struct Solution {
    method: Method,
    profile: Profile,
    gains: Gains,
    /// With several starts, each seat's wins at the end of each.
    starts: Vec<Vec<Estimate>>,
}

/// Finds a mix of armies for each seat of `market` that asks for one. It plays about one part in `divisor` of the
/// games that `options` allow, and depends only on its arguments and the outcomes that `play` gives.
pub(crate) fn search(
    market: &Market,
    options: &SearchOptions,
    (seed, divisor): (u64, u64),
    play: PlayMatchups<'_>,
) -> Result<FoundArmies, Error> {
    let seats = market.best_seats();
    let usual = if seats.len() == 1 { GAMES_FOR_ONE_SEAT } else { GAMES_FOR_EACH_SEAT * seats.len() as u64 };
    let games = (if options.games == 0 { usual } else { options.games } / divisor).max(FEWEST_GAMES);
    let mut search = Search::new(market, seed, play);
    let solution = match seats[..] {
        [seat] => counter(&mut search, seat, games)?,
        _ if market.buyers.len() == 2 => two_seats::solve(&mut search, games, options.gain)?,
        _ => many_seats::solve(&mut search, &seats, games, options.gain)?,
    };
    Ok(FoundArmies::new(market, options, solution, search.played()))
}

fn counter(search: &mut Search<'_>, seat: usize, games: u64) -> Result<Solution, Error> {
    let mut profile = search.unchosen();
    let army = reply::best(search, "searching for the best counter", seat, &profile, games)?;
    profile[seat] = Mix::only(army);
    Ok(Solution { method: Method::Counter, profile, gains: Vec::new(), starts: Vec::new() })
}

/// The most that any seat's reply gained.
fn largest(gains: &[(usize, Estimate)]) -> f64 {
    gains.iter().map(|(_, gain)| gain.mean).fold(f64::NEG_INFINITY, f64::max)
}
