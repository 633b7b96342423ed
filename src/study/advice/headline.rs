//! The figures that a report leads with, and whether they stay put when something else changes.

use serde::Serialize;

use crate::stats::{Estimate, Scale};
use crate::study::Variant;

/// How far a chance may move and still hold.
pub(crate) const CHANCE_MARGIN: f64 = 0.03;
/// The same for a swing, as a part of its size but no less than a point,
pub(crate) const SWING_MARGIN: f64 = 0.25;
pub(crate) const LEAST_SWING_MARGIN: f64 = 0.01;
/// and for any other figure.
pub(crate) const MEAN_MARGIN: f64 = 0.1;
/// Fewer games than this can agree by chance, and their intervals understate the spread.
const FEWEST_GAMES: u64 = 30;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Headline {
    pub variant: String,
    pub metric: String,
    /// With the variant's name, if there are several.
    pub label: String,
    #[serde(skip)]
    pub scale: Scale,
    /// As the study has it.
    pub estimate: Estimate,
    /// The figure that favours nobody: an equal share of wins, or no swing.
    #[serde(skip)]
    pub neutral: Option<f64>,
}

/// A headline figure under another rule or another bot.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Shift {
    /// The rule or the bot.
    pub under: String,
    pub estimate: Estimate,
    pub change: Estimate,
}

impl Shift {
    pub fn has_enough_games(&self) -> bool {
        self.change.n >= FEWEST_GAMES
    }
}

/// Whether a figure stays put under all of some shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    Holds,
    /// It moves, but surely stays on its side of [`Headline::neutral`].
    KeepsItsSide,
    Moves,
    TooFewGames,
}

impl Headline {
    /// Wins by seat and the game's own findings, as far as `estimate` has them.
    pub(super) fn all(
        variant: &Variant,
        named: bool,
        estimate: impl Fn(&str) -> Option<Estimate>,
    ) -> Vec<Self> {
        let seats = variant.game.lineup().bots.len();
        // Of two seats, the second only mirrors the first.
        let wins = (1..=if seats == 2 { 1 } else { seats }).map(|seat| format!("win.seat{seat}"));
        let findings = variant.game.outline().findings.into_iter().map(|finding| finding.metric);
        let names: indexmap::IndexSet<String> = wins.chain(findings).collect();
        let headline = |name: String| {
            let metric = variant.game.metrics().iter().find(|metric| metric.name == name)?;
            let par = name.starts_with("win.").then_some(1.0 / seats as f64);
            Some(Self {
                variant: variant.family.clone(),
                label: if named {
                    format!("{} ({})", metric.label, variant.family)
                } else {
                    metric.label.clone()
                },
                scale: metric.scale,
                estimate: estimate(&name)?,
                neutral: par.or((metric.scale == Scale::Swing).then_some(0.0)),
                metric: name,
            })
        };
        names.into_iter().filter_map(headline).collect()
    }

    /// The largest change that does not matter.
    pub fn margin(&self) -> f64 {
        match self.scale {
            Scale::Rate => CHANCE_MARGIN,
            Scale::Swing => (SWING_MARGIN * self.estimate.mean.abs()).max(LEAST_SWING_MARGIN),
            Scale::Mean(..) => (MEAN_MARGIN * self.estimate.mean.abs()).max(f64::EPSILON),
        }
    }

    /// `comparisons` is how many changes are looked at in all, since one of many looks real by luck.
    /// To hold, every change must pass, so that needs no such allowance.
    pub fn standing<'a>(
        &self,
        shifts: impl Iterator<Item = &'a Shift> + Clone,
        comparisons: usize,
    ) -> Standing {
        let margin = self.margin();
        let all = |test: &dyn Fn(&Shift) -> bool| shifts.clone().all(test);
        if shifts.clone().next().is_none() || !all(&Shift::has_enough_games) {
            return Standing::TooFewGames;
        }
        if all(&|shift| shift.change.low >= -margin && shift.change.high <= margin) {
            return Standing::Holds;
        }
        if all(&|shift| shift.change.mean.abs() <= margin || shift.change.among(comparisons).contains(0.0)) {
            return Standing::TooFewGames;
        }
        let side = |of: Estimate| self.neutral.filter(|&n| !of.contains(n)).map(|n| of.mean > n);
        match side(self.estimate) {
            Some(own) if all(&|shift| side(shift.estimate) == Some(own)) => Standing::KeepsItsSide,
            _ => Standing::Moves,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The standing of a seat that wins 60%, under changes that are each known to within `reach`.
    fn standing(changes: &[f64], reach: f64, comparisons: usize) -> Standing {
        let around = |mean| Estimate::around(mean, reach, (-1.0, 1.0), 100);
        let (variant, metric, label) = Default::default();
        let headline = Headline {
            variant,
            metric,
            label,
            scale: Scale::Rate,
            estimate: around(0.6),
            neutral: Some(0.5),
        };
        let shift =
            |&by: &f64| Shift { under: String::new(), estimate: around(0.6 + by), change: around(by) };
        headline.standing(changes.iter().map(shift).collect::<Vec<_>>().iter(), comparisons)
    }

    #[test]
    fn a_figure_holds_only_if_every_change_is_surely_small() {
        assert_eq!(standing(&[0.01, -0.015], 0.01, 2), Standing::Holds);
        assert_eq!(standing(&[0.0, 0.0], 0.05, 2), Standing::TooFewGames);
        assert_eq!(standing(&[0.0, 0.1], 0.01, 2), Standing::KeepsItsSide);
        assert_eq!(standing(&[0.1, -0.1], 0.01, 2), Standing::Moves);
    }

    #[test]
    fn one_change_among_many_needs_more_evidence() {
        assert_eq!(standing(&[0.05], 0.04, 1), Standing::KeepsItsSide);
        assert_eq!(standing(&[0.05], 0.04, 50), Standing::TooFewGames);
    }
}
