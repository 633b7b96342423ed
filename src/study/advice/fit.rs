//! Improves a heuristic's weights by self-play.
//!
//! Each round nudges all weights at once, at random and in opposite pairs, plays each nudged bot against
//! the present one, and moves toward those that won more.

use indexmap::IndexMap;
use serde::Serialize;

use super::{Basis, altered, fresh_seed};
use crate::engine::{Luck, Stream};
use crate::input::{BadInput, Place, suggest};
use crate::stats::Estimate;
use crate::study::{Error, Plan, Session, Study, Variant};

const PAIRS: usize = 8;
/// A nudge, and the longest move of one round, in a weight's logarithm.
const NUDGE: f64 = 0.3;
/// The first round's move for each share of wins that a weight's logarithm gains. It then slows.
const PACE: f64 = 8.0;

/// What to fit.
pub(crate) struct Fitting {
    study: Study,
    basis: Basis,
    seats: usize,
    start: String,
    weights: IndexMap<String, f64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Fit {
    #[serde(flatten)]
    pub basis: Basis,
    pub start: String,
    /// The fitted bot, as a study names it.
    pub bot: String,
    /// Each weight before and after.
    pub weights: IndexMap<String, [f64; 2]>,
    /// The fitted bot's wins against the first, on fresh seeds.
    pub estimate: Estimate,
    pub par: f64,
}

impl Fitting {
    /// Starts from the study's first bot if that is a heuristic. With no `only`, every weight is fitted.
    pub fn new(plan: &Plan, only: &[String]) -> Result<Self, BadInput> {
        let bots = &plan.variants[0].game.lineup().bots;
        let read = |name: &str| Some((name.to_owned(), (plan.study.game.options)(name)?));
        let (start, options) = read(&bots[0]).or_else(|| read("heuristic")).unwrap_or_default();
        let mut weights: IndexMap<String, f64> = (options.into_iter())
            .filter_map(|(name, value)| Some((name, value.as_f64().filter(|&w| value.is_f64() && w != 0.0)?)))
            .collect();
        if let Some(unknown) = only.iter().find(|name| !weights.contains_key(*name)) {
            let problem = format!("the heuristic has no weight `{unknown}` to fit");
            return Err(BadInput::new(problem, suggest(unknown, weights.keys())).at(Place::new("--weight")));
        }
        weights.retain(|name, _| only.is_empty() || only.contains(name));
        if weights.is_empty() {
            let problem = format!("the heuristic of `{}` has no weights", plan.study.game.name);
            return Err(BadInput::new(problem, "Fit another game, or give this one `HeuristicOptions`."));
        }
        let study = Study { wins_only: true, ..plan.study.clone() };
        Ok(Self { study, basis: Basis::of(plan), seats: bots.len(), start, weights })
    }

    /// Each round plays the study's number of games in all, and so does the confirmation.
    pub fn run(self, rounds: u32, session: &mut Session) -> Result<Fit, Error> {
        let (seed, games) = (self.study.header.seed, self.study.header.games);
        let each = games.div_ceil((2 * PAIRS * self.seats) as u64) * self.seats as u64;
        let mut centre = vec![0.0; self.weights.len()];
        let mut settled = centre.clone();
        for round in 0..rounds {
            let nudges = nudges(centre.len(), &mut Luck::of_game(seed, round.into()).stream([u32::MAX]));
            let mut variants = Vec::new();
            for (nudge, side) in nudges.iter().flat_map(|nudge| [(nudge, NUDGE), (nudge, -NUDGE)]) {
                let moved: Vec<f64> = centre.iter().zip(nudge).map(|(at, sign)| at + sign * side).collect();
                variants.push(self.duel(&self.bot(&moved), &self.bot(&centre))?);
            }
            let (label, first) = (format!("round {} of {rounds}", round + 1), u64::from(round) * each);
            let results = session.play(&label, &variants, seed, first..first + each)?;
            let wins: Vec<f64> =
                (0..2 * PAIRS).map(|i| results.figures(i).metrics["win.bot1"].mean).collect();
            let pace = PACE / (1.0 + 3.0 * f64::from(round) / f64::from(rounds));
            for (weight, at) in centre.iter_mut().enumerate() {
                let gains = nudges.iter().zip(wins.chunks(2)).map(|(nudge, w)| nudge[weight] * (w[0] - w[1]));
                *at += (pace * gains.sum::<f64>() / (2.0 * NUDGE * PAIRS as f64)).clamp(-NUDGE, NUDGE);
                // The mean of the later rounds is steadier than the last.
                if round >= rounds / 2 {
                    settled[weight] += *at / f64::from(rounds - rounds / 2);
                }
            }
        }
        let bot = self.bot(&settled);
        let duel = [self.duel(&bot, &self.start)?];
        let confirmed = session.play("confirming", &duel, fresh_seed(seed), 0..games)?;
        let weights = self.weights.iter().zip(settled);
        Ok(Fit {
            weights: weights.map(|((name, &was), by)| (name.clone(), [was, scaled(was, by)])).collect(),
            estimate: confirmed.figures(0).metrics["win.bot1"],
            par: 1.0 / self.seats as f64,
            basis: self.basis,
            start: self.start,
            bot,
        })
    }

    fn bot(&self, logarithms: &[f64]) -> String {
        let weights = self.weights.iter().zip(logarithms);
        let options: Vec<String> =
            weights.map(|((name, &was), &by)| format!("{name}={}", scaled(was, by))).collect();
        format!("{}{}{}", self.start, if self.start.contains(':') { "," } else { ":" }, options.join(","))
    }

    fn duel(&self, one: &str, others: &str) -> Result<Variant, BadInput> {
        let bots: Vec<&str> = (0..self.seats).map(|place| if place == 0 { one } else { others }).collect();
        altered(&self.study, 0, "--weight", [("bots", bots.into()), ("rotate", true.into())])
    }
}

/// Directions in which each weight goes up as often as down.
fn nudges(weights: usize, chance: &mut Stream) -> Vec<Vec<f64>> {
    let mut sign = |_| if chance.below(2) == 0 { 1.0 } else { -1.0 };
    (0..PAIRS).map(|_| (0..weights).map(&mut sign).collect()).collect()
}

/// To three digits, so that the bot that is printed is the bot that was played.
fn scaled(weight: f64, logarithm: f64) -> f64 {
    format!("{:.2e}", weight * logarithm.exp()).parse().unwrap_or(weight)
}

#[cfg(test)]
mod tests {
    use super::super::prepare;
    use super::*;

    #[test]
    fn a_timid_pig_player_learns_to_hold_near_twenty() {
        let (plan, mut session) = prepare("game = 'pig'\ngames = 20_000\nbots = 'heuristic:pace=8'");
        let fit = Fitting::new(&plan, &["pace".into()]).unwrap().run(16, &mut session).unwrap();
        assert!((17.0..26.0).contains(&fit.weights["pace"][1]), "{fit:?}");
        assert!(fit.estimate.low > 0.55 && fit.weights.len() == 1, "{fit:?}");
    }
}
