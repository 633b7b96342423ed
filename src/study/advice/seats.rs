//! Tests each seat: how much could it gain by playing some other way, while the rest play on as before?
//!
//! Where a simple bot gains, the study's bots have missed something, and its figures rest on weak play.

use serde::Serialize;

use super::{altered, fresh_seed, is_slow};
use crate::stats::Estimate;
use crate::study::{Error, Plan, Session, Study, Variant};

/// A gain matters from this share of the wins up.
pub(crate) const GAIN_THAT_MATTERS: f64 = 0.02;
/// The bots are screened with this part of the games.
const SCREENING: u64 = 4;

#[derive(Debug, Serialize)]
pub(crate) struct SeatTest {
    pub variant: String,
    /// Counted from 1.
    pub seat: usize,
    /// The bot that did best there, and what it gains on fresh seeds over the one that has every seat.
    pub best_switch: String,
    pub gain: Estimate,
    /// Whether that gain matters and is no accident.
    pub weak_play: bool,
    /// Each bot's gain in the screening.
    pub screened: Vec<Switch>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Switch {
    pub bot: String,
    pub gain: Estimate,
}

/// `bot` has every other seat. The game's own bots and styles are tried, and those of `more` that are quick.
pub(super) fn test(
    plan: &Plan,
    bot: &str,
    more: &[String],
    games: u64,
    session: &mut Session,
) -> Result<Vec<SeatTest>, Error> {
    let (study, seed) = (Study { wins_only: true, ..plan.study.clone() }, plan.study.header.seed);
    let mut others: indexmap::IndexSet<String> = study.game.simple_bots().collect();
    others.extend(more.iter().filter(|other| !is_slow(other) && *other != "random").cloned());
    others.shift_remove(bot);
    let comparisons = plan.variants.iter().map(|variant| variant.game.lineup().bots.len()).sum();
    let mut tests = Vec::new();
    for (index, variant) in plan.variants.iter().enumerate().filter(|_| !others.is_empty()) {
        let seats = variant.game.lineup().bots.len();
        let switches = (0..seats).flat_map(|seat| others.iter().map(move |other| (seat, other.as_str())));
        let mut gains = |label: &str,
                         switches: &[(usize, &str)],
                         seed: u64,
                         games: u64|
         -> Result<Vec<Estimate>, Error> {
            let seated = |&(seat, other): &(usize, &str)| {
                let bots: Vec<&str> = (0..seats).map(|at| if at == seat { other } else { bot }).collect();
                altered(&study, index, "--rung", [("bots", bots.into()), ("rotate", false.into())])
            };
            let mut variants = vec![seated(&(0, bot))?];
            for switch in switches {
                variants.push(Variant { baseline: Some(0), ..seated(switch)? });
            }
            let results = session.play(&format!("{label} in {}", variant.name), &variants, seed, 0..games)?;
            let gain = |(place, (seat, _)): (usize, &(usize, &str))| {
                results.figures(place).versus_baseline[&format!("win.seat{}", seat + 1)]
            };
            Ok((1..).zip(switches).map(gain).collect())
        };
        let screened = gains(
            "other bots for each seat",
            &switches.collect::<Vec<_>>(),
            seed,
            games.div_ceil(SCREENING),
        )?;
        let best_of = |(seat, gains): (usize, &[Estimate])| {
            let best = (0..gains.len()).max_by(|&a, &b| gains[a].mean.total_cmp(&gains[b].mean)).unwrap_or(0);
            (seat, others[best].as_str())
        };
        let best: Vec<(usize, &str)> = screened.chunks(others.len()).enumerate().map(best_of).collect();
        let confirmed = gains("the best switches", &best, fresh_seed(seed), games)?;
        for (((seat, other), gain), screened) in
            best.into_iter().zip(confirmed).zip(screened.chunks(others.len()))
        {
            tests.push(SeatTest {
                variant: variant.family.clone(),
                seat: seat + 1,
                best_switch: other.to_owned(),
                gain,
                weak_play: gain.mean > GAIN_THAT_MATTERS && gain.among(comparisons).low > 0.0,
                screened: others
                    .iter()
                    .zip(screened)
                    .map(|(bot, &gain)| Switch { bot: bot.clone(), gain })
                    .collect(),
            });
        }
    }
    Ok(tests)
}

#[cfg(test)]
mod tests {
    use super::super::prepare;
    use super::*;

    fn tests(bot: &str) -> Vec<SeatTest> {
        let (plan, mut session) = prepare("game = 'pig'");
        test(&plan, bot, &[], 4_000, &mut session).unwrap()
    }

    #[test]
    fn each_seat_gains_by_leaving_a_timid_bot_and_neither_by_leaving_a_good_one() {
        let timid = tests("hold:8");
        assert!(
            timid.len() == 2 && timid.iter().all(|seat| seat.weak_play && seat.gain.low > 0.1),
            "{timid:?}"
        );
        assert!(tests("heuristic").iter().all(|seat| !seat.weak_play));
    }
}
