use indexmap::IndexMap;

use crate::stats::Estimate;

/// One variant's estimates by metric name. A metric that no game measured is absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    pub metrics: IndexMap<String, Estimate>,
    /// This variant minus its baseline.
    pub versus_baseline: IndexMap<String, Estimate>,
}

/// Up to this share of unfinished games, a paired difference is still sharper than an unpaired one.
const FEW_UNFINISHED: f64 = 0.01;

impl Figures {
    /// The share of games that the move cap stopped.
    pub fn unfinished(&self) -> f64 {
        self.metrics.get("unfinished").map_or(0.0, |unfinished| unfinished.mean)
    }

    /// A figure as every command judges it. A game that nobody won is no evidence against any seat, so a
    /// share of wins is taken of the finished games.
    pub fn judged(&self, metric: &str) -> Option<Estimate> {
        let estimate = *self.metrics.get(metric)?;
        if is_share_of_wins(metric) { of_finished(estimate, self.unfinished()) } else { Some(estimate) }
    }

    /// The same figure, minus that of its `baseline`.
    pub fn judged_change(&self, metric: &str, baseline: &Self) -> Option<Estimate> {
        let (paired, unfinished) =
            (*self.versus_baseline.get(metric)?, self.unfinished().max(baseline.unfinished()));
        if !is_share_of_wins(metric) || unfinished == 0.0 {
            return Some(paired);
        }
        let apart = self.judged(metric)?.minus(baseline.judged(metric)?);
        let Some(stopped) = self.versus_baseline.get("unfinished").filter(|_| unfinished <= FEW_UNFINISHED)
        else {
            return Some(apart);
        };
        // The errors of the two paired differences may add up, at worst.
        let reach = (paired.high - paired.low + stopped.high - stopped.low) / 2.0 / (1.0 - unfinished);
        Some(Estimate::around(apart.mean, reach, (-1.0, 1.0), paired.n))
    }
}

fn is_share_of_wins(metric: &str) -> bool {
    metric.starts_with("win.seat") || metric.starts_with("win.bot")
}

/// A share of all games as a share of those that were finished, if any was.
pub(super) fn of_finished(share: Estimate, unfinished: f64) -> Option<Estimate> {
    if unfinished == 0.0 {
        return Some(share);
    }
    let finished = (share.n as f64 * (1.0 - unfinished)).round();
    let rate = (share.mean / (1.0 - unfinished)).clamp(0.0, 1.0);
    (finished > 0.0).then(|| Estimate::wilson(rate, finished, finished as u64))
}
