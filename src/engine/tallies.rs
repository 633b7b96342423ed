use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::notable::{Notable, Watched};
use crate::stats::{Estimate, Metric, PairedTally, Scorecard, Tally};

/// Which metrics of a variant are compared with which of its baseline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// The baseline's index among the variants.
    pub baseline: usize,
    /// Each metric that both have: its index in the variant, and in the baseline.
    shared: Vec<(usize, usize)>,
}

impl Pairing {
    pub fn new(metrics: &[Metric], baseline: usize, baseline_metrics: &[Metric]) -> Self {
        let theirs: HashMap<&str, usize> =
            (baseline_metrics.iter().map(|m| m.name.as_str())).zip(0..).collect();
        let compared = metrics.iter().enumerate().filter(|(_, metric)| !metric.chart_only);
        let shared = compared.filter_map(|(own, metric)| Some((own, *theirs.get(metric.name.as_str())?)));
        Self { baseline, shared: shared.collect() }
    }
}

/// All that is kept of one variant's games. Its size does not grow with their number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tallies {
    pub games: u64,
    own: Vec<Tally>,
    paired: Vec<PairedTally>,
    pub notable: Notable,
}

impl Tallies {
    pub(super) fn new(metrics: usize, pairing: Option<&Pairing>, watch: &Watched) -> Self {
        let paired = vec![PairedTally::default(); pairing.map_or(0, |pairing| pairing.shared.len())];
        Self { games: 0, own: vec![Tally::default(); metrics], paired, notable: Notable::new(watch) }
    }

    #[inline]
    pub fn add(&mut self, card: &Scorecard) {
        self.games += 1;
        self.own.iter_mut().zip(&card.0).for_each(|(tally, &entry)| tally.add(entry));
    }

    #[inline]
    pub fn add_pair(&mut self, pairing: &Pairing, card: &Scorecard, baseline: &Scorecard) {
        for (tally, &(own, theirs)) in self.paired.iter_mut().zip(&pairing.shared) {
            tally.add(card.0[own], baseline.0[theirs]);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.notable.merge(&other.notable);
        self.own.iter_mut().zip(&other.own).for_each(|(tally, more)| tally.merge(more));
        self.paired.iter_mut().zip(&other.paired).for_each(|(tally, more)| tally.merge(more));
    }

    /// Whether it has a tally for each of so many metrics, and for each pair of `pairing`.
    pub fn fits(&self, metrics: usize, pairing: Option<&Pairing>) -> bool {
        (self.own.len(), self.paired.len()) == (metrics, pairing.map_or(0, |pairing| pairing.shared.len()))
    }

    /// Whether games could have given these tallies.
    pub fn are_possible(&self, metrics: &[Metric]) -> bool {
        self.own.iter().zip(metrics).all(|(tally, metric)| tally.is_possible(metric))
    }

    /// Whether some game had more than one trial of the metric at `index`.
    pub fn has_several_trials(&self, index: usize) -> bool {
        self.own[index].has_several_trials()
    }

    /// Each metric that some game measured.
    pub fn estimates<'a>(&self, metrics: &'a [Metric]) -> Vec<(&'a Metric, Estimate)> {
        let all = metrics.iter().zip(&self.own);
        all.filter_map(|(metric, tally)| Some((metric, tally.estimate(metric)?))).collect()
    }

    /// Variant minus baseline, for each metric that both measured. `twins` says that the two are set up alike.
    /// Others that happened never to differ still might, so only twins get an interval of exactly 0.
    pub fn differences<'a>(
        &self,
        metrics: &'a [Metric],
        pairing: &Pairing,
        (baseline, baseline_metrics): (&Self, &[Metric]),
        twins: bool,
    ) -> Vec<(&'a Metric, Estimate)> {
        let identical = twins && !self.paired.iter().any(PairedTally::ever_differed);
        let difference = |(tally, &(own, theirs)): (&PairedTally, &(usize, usize))| {
            let found = tally.difference(
                (&metrics[own], &self.own[own]),
                (&baseline_metrics[theirs], &baseline.own[theirs]),
            )?;
            let none = Estimate { mean: 0.0, low: 0.0, high: 0.0, n: found.n };
            Some((&metrics[own], if identical { none } else { found }))
        };
        self.paired.iter().zip(&pairing.shared).filter_map(difference).collect()
    }
}
