//! Finds the settings at which figures meet their targets, and confirms them on fresh seeds.

mod request;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::{Basis, altered, fresh_seed};
use crate::input::{BadInput, Place};
use crate::stats::{Estimate, Scale};
use crate::study::{Error, Plan, Results, Session, Study, Variant};
use request::{Dial, Target};
use search::Reading;

const MOST_KEYS: usize = 6;
/// The best armies are searched for again at every setting, with this small a part of a full search's games. The
/// confirmation searches in full.
const SEARCH_DIVISOR: u64 = 8;

/// A search that is checked and ready to play.
pub(crate) struct Tuning {
    study: Study,
    basis: Basis,
    dials: Vec<Dial>,
    targets: Vec<Target>,
    /// The latest figures at each setting, one a target.
    tried: BTreeMap<Vec<i64>, Vec<Estimate>>,
    /// How many game numbers, and how many games, the search has used.
    used: (u64, u64),
}

#[derive(Debug, Serialize)]
pub(crate) struct Tuned {
    #[serde(flatten)]
    pub basis: Basis,
    pub variant: String,
    /// The one key's value, or a table of each key's.
    best: Value,
    /// The first target's figure there, on fresh seeds.
    estimate: Estimate,
    met: bool,
    pub outcome: Outcome,
    pub keys: Vec<Setting>,
    pub targets: Vec<Confirmed>,
    pub fresh_seed: u64,
    pub search_games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Outcome {
    Met,
    /// The figure passes the target between two neighbouring settings.
    SteppedOver,
    OutOfReach,
}

#[derive(Debug, Serialize)]
pub(crate) struct Setting {
    pub key: String,
    pub best: Value,
    /// As the study has it.
    #[serde(skip)]
    pub before: Option<Value>,
    /// Whether that is the game's own value, which the study leaves alone.
    #[serde(skip)]
    pub is_default: bool,
    /// The settings that cannot be told from the best, while the other keys stay.
    pub range: [Value; 2],
    pub searched: [Value; 2],
    pub tried: Vec<Trial>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Trial {
    pub value: Value,
    /// One a target.
    pub estimates: Vec<Estimate>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Confirmed {
    pub metric: String,
    pub label: String,
    #[serde(skip)]
    pub scale: Scale,
    pub value: f64,
    pub estimate: Estimate,
}

impl Tuning {
    /// `vary` and `targets` are as typed after their options.
    pub fn new(plan: &Plan, vary: &[String], targets: &[String]) -> Result<Self, BadInput> {
        let for_cards = super::cards::for_metrics(plan, targets.iter().map(String::as_str))?;
        let plan = for_cards.as_ref().unwrap_or(plan);
        let dials = vary.iter().map(|text| Dial::parse(text, plan)).collect::<Result<Vec<_>, _>>()?;
        let targets = targets.iter().map(|text| Target::parse(text, &plan.variants[0]));
        let targets = targets.collect::<Result<Vec<_>, _>>()?;
        let keys: indexmap::IndexSet<&String> = dials.iter().map(|dial| &dial.key).collect();
        if keys.len() < dials.len() || dials.len() > MOST_KEYS {
            let problem = format!("up to {MOST_KEYS} keys can be varied, each once");
            return Err(BadInput::new(problem, "Leave some out.").at(Place::new("--vary")));
        }
        let wins_only = targets.iter().all(|target| target.metric.name.starts_with("win."));
        let study = Study { wins_only, ..plan.study.clone() };
        let tuning =
            Self { study, basis: Basis::of(plan), dials, targets, tried: BTreeMap::new(), used: (0, 0) };
        tuning.check_effect().map(|()| tuning)
    }

    /// The closest look and the confirmation each play the study's number of games at a setting.
    pub fn run(mut self, session: &mut Session) -> Result<Tuned, Error> {
        let (games, dials) = (self.study.header.games, self.dials.clone());
        let ranges: Vec<[i64; 2]> = dials.iter().map(|dial| dial.range).collect();
        session.searches.divisor = SEARCH_DIVISOR;
        let mut best = match ranges[..] {
            [[low, _]] => vec![low],
            _ => search::together(
                &mut |at: &[Vec<i64>], games| self.probe(at, games, session),
                &ranges,
                games,
            )?,
        };
        let (mut lines, mut keys) = (Vec::new(), Vec::new());
        for (key, dial) in dials.iter().enumerate() {
            self.tried.clear();
            let mut probe = |at: &[Vec<i64>], games| self.probe(at, games, session);
            let line = search::along(&mut probe, &best, key, dial.range, games)?;
            best.clone_from(&line.readings[line.best].at);
            let trial = |(at, estimates): (&Vec<i64>, &Vec<Estimate>)| Trial {
                value: dial.value(at[key]),
                estimates: estimates.clone(),
            };
            keys.push(Setting {
                key: dial.key.clone(),
                best: dial.value(best[key]),
                before: dial.before.clone(),
                is_default: !self.study.sets_key(&dial.key),
                range: line.range(key).map(|end| dial.value(end)),
                searched: dial.range.map(|end| dial.value(end)),
                tried: self.tried.iter().map(trial).collect(),
            });
            lines.push(line);
        }

        session.searches.divisor = 1;
        let fresh_seed = fresh_seed(self.study.header.seed);
        // The game's own alarms need all its metrics.
        self.study.wins_only = false;
        let results = self.play("confirming", &[best.clone()], fresh_seed, 0..games, session)?;
        if self.study.tested_cards.is_empty() {
            self.basis.note_cautions(&results, |_| results.variants[0].name.clone());
        }
        let estimates = self.estimates(&results).remove(0);
        if let Some((target, _)) = self.targets.iter().zip(&estimates).find(|(_, found)| found.n == 0) {
            let problem = format!("no game measured `{}`", target.metric.name);
            return Err(BadInput::new(problem, "Choose a metric that this study's report gives.").into());
        }
        let reading = self.reading(&best, &estimates);
        let missed: Vec<usize> = (0..self.targets.len()).filter(|&target| !reading.meets(target)).collect();
        let outcome = match missed.iter().all(|&target| lines.iter().any(|line| line.straddles(target))) {
            true if missed.is_empty() => Outcome::Met,
            true => Outcome::SteppedOver,
            false => Outcome::OutOfReach,
        };
        let confirmed = |(Target { metric, value }, &estimate): (Target, &Estimate)| Confirmed {
            metric: metric.name,
            label: metric.label,
            scale: metric.scale,
            value,
            estimate,
        };
        Ok(Tuned {
            basis: self.basis,
            variant: self.study.variants[0].name.clone(),
            best: match &keys[..] {
                [only] => only.best.clone(),
                all => all.iter().map(|setting| (setting.key.clone(), setting.best.clone())).collect(),
            },
            estimate: estimates[0],
            met: outcome == Outcome::Met,
            outcome,
            keys,
            targets: self.targets.into_iter().zip(&estimates).map(confirmed).collect(),
            fresh_seed,
            search_games: self.used.1,
        })
    }

    /// Each look has games of its own, so that one run of luck cannot mislead them all.
    fn probe(
        &mut self,
        settings: &[Vec<i64>],
        games: u64,
        session: &mut Session,
    ) -> Result<Vec<Reading>, Error> {
        let (first, played) = self.used;
        self.used = (first + games, played + games * settings.len() as u64);
        let label = format!("trying {} settings", settings.len());
        let found = self.play(&label, settings, self.study.header.seed, first..first + games, session)?;
        let found = self.estimates(&found);
        let readings = settings.iter().zip(&found).map(|(at, found)| self.reading(at, found)).collect();
        self.tried.extend(settings.iter().cloned().zip(found));
        Ok(readings)
    }

    fn variant(&self, at: &[i64]) -> Result<Variant, BadInput> {
        let changes = self.dials.iter().zip(at).map(|(dial, &steps)| (&dial.key, dial.value(steps)));
        altered(&self.study, 0, "--vary", changes)
    }

    /// Refuses a key that the game ignores both at the low ends of the ranges and at their high ends.
    fn check_effect(&self) -> Result<(), BadInput> {
        let end =
            |end: usize| self.variant(&self.dials.iter().map(|dial| dial.range[end]).collect::<Vec<_>>());
        let (Ok(low), Ok(high)) = (end(0), end(1)) else { return Ok(()) };
        BadInput::gather(self.dials.iter().filter_map(|Dial { key, .. }| {
            let reason = low.why_ignored(key).and(high.why_ignored(key))?;
            let fault = BadInput::new(format!("`{key}` can have no effect: {reason}"), "Vary another key.");
            Some(fault.at(Place::new("--vary")))
        }))
    }

    fn play(
        &self,
        label: &str,
        settings: &[Vec<i64>],
        seed: u64,
        games: std::ops::Range<u64>,
        session: &mut Session,
    ) -> Result<Results, Error> {
        let variants = settings.iter().map(|at| self.variant(at)).collect::<Result<Vec<Variant>, _>>()?;
        session.play(label, &variants, seed, games)
    }

    /// Each target's figure at each setting. One that no game measured could be anything.
    fn estimates(&self, results: &Results) -> Vec<Vec<Estimate>> {
        let estimates = |index| {
            let figures = results.figures(index);
            let estimate = |Target { metric, value }: &Target| {
                let (low, high) = metric.scale.bounds();
                let mean = if value - low > high - value { low } else { high };
                figures.judged(&metric.name).unwrap_or(Estimate { mean, low, high, n: 0 })
            };
            self.targets.iter().map(estimate).collect()
        };
        (0..results.variants.len()).map(estimates).collect()
    }

    fn reading(&self, at: &[i64], estimates: &[Estimate]) -> Reading {
        let measure = |(target, found): (&Target, &Estimate)| {
            let reach =
                if found.mean > target.value { found.mean - found.low } else { found.high - found.mean };
            ((found.mean - target.value) / target.yardstick(), reach / target.yardstick())
        };
        let (misses, reaches) = self.targets.iter().zip(estimates).map(measure).unzip();
        Reading { at: at.to_vec(), misses, reaches }
    }
}
