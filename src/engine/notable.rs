use serde::{Deserialize, Serialize};

use crate::stats::{Entry, Metric, Scorecard};

/// A typical game is the one of middle length among this many first games.
const OPENERS: u64 = 15;

/// Where a simulation's cards have what makes a game notable.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Watched {
    decisions: Option<usize>,
    telling: Vec<Option<usize>>,
}

impl Watched {
    pub fn new(metrics: &[Metric], telling: &[String]) -> Self {
        let find = |name: &str| metrics.iter().position(|metric| metric.name == name);
        Self { decisions: find("decisions"), telling: telling.iter().map(|name| find(name)).collect() }
    }
}

/// The games that are worth watching. Like tallies, they add up the same in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Notable {
    /// The decisions and the number of each of the first games, the shortest first.
    openers: Vec<(i32, u64)>,
    /// One for each telling metric.
    peaks: Vec<Peak>,
}

/// The first game in which a metric was at its highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Peak {
    pub game: u64,
    pub total: i32,
    pub trials: i32,
}

impl Peak {
    /// No game beats this without a figure above 0.
    const NONE: Self = Self { game: 0, total: 0, trials: 1 };

    #[inline]
    fn raise(&mut self, other: Self) {
        let lead =
            i64::from(other.total) * i64::from(self.trials) - i64::from(self.total) * i64::from(other.trials);
        if other.trials > 0 && (lead > 0 || lead == 0 && other.game < self.game) {
            *self = other;
        }
    }
}

impl Notable {
    pub(super) fn new(watch: &Watched) -> Self {
        Self { openers: Vec::new(), peaks: vec![Peak::NONE; watch.telling.len()] }
    }

    #[inline]
    pub(super) fn add(&mut self, watch: &Watched, game: u64, card: &Scorecard) {
        if game < OPENERS {
            self.openers.push((watch.decisions.map_or(0, |index| card.0[index].total), game));
            self.openers.sort_unstable();
        }
        for (peak, index) in self.peaks.iter_mut().zip(&watch.telling) {
            if let Some(Entry { total: total @ 1.., trials }) = index.map(|index| card.0[index]) {
                peak.raise(Peak { game, total, trials });
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.openers.extend(&other.openers);
        self.openers.sort_unstable();
        self.peaks.iter_mut().zip(&other.peaks).for_each(|(peak, &theirs)| peak.raise(theirs));
    }

    pub fn typical(&self) -> Option<u64> {
        self.openers.get(self.openers.len() / 2).map(|&(_, game)| game)
    }

    /// The games that may turn out to be the typical one, once other shards are added.
    pub fn maybe_typical(&self) -> Vec<u64> {
        match self.openers.len() as u64 {
            OPENERS => self.typical().into_iter().collect(),
            _ => self.openers.iter().map(|&(_, game)| game).collect(),
        }
    }

    /// The peak of the telling metric at `index`, if it ever rose above 0.
    pub fn peak(&self, index: usize) -> Option<Peak> {
        self.peaks.get(index).copied().filter(|peak| peak.total > 0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn notable(games: impl IntoIterator<Item = (u64, (i32, i32))>) -> Notable {
        let watch = Watched { decisions: Some(0), telling: vec![Some(0)] };
        let mut notable = Notable::new(&watch);
        for (game, (total, trials)) in games {
            notable.add(&watch, game, &Scorecard(vec![Entry { total, trials }], Vec::new()));
        }
        notable
    }

    #[test]
    fn the_peak_is_the_first_game_with_the_highest_figure() {
        let found = notable((0..).zip([(3, 1), (9, 3), (8, 2), (4, 1), (0, 0)]));
        assert_eq!(found.peak(0), Some(Peak { game: 2, total: 8, trials: 2 }));
        assert_eq!(notable((0..).zip([(0, 1), (-2, 1)])).peak(0), None);
    }

    #[test]
    fn the_typical_game_is_of_middle_length() {
        assert_eq!(notable((0..).zip([(90, 1), (10, 1), (500, 1), (40, 1), (30, 1)])).typical(), Some(3));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn shards_find_the_games_of_a_whole_run(
            entries in prop::collection::vec((-3..6, 1..3), 1..40),
            cut in 0..40usize,
        ) {
            let games: Vec<_> = (0..).zip(entries).collect();
            let (first, second) = games.split_at(cut.min(games.len()));
            let (first, mut merged) = (notable(first.to_vec()), notable(second.to_vec()));
            let kept = [first.maybe_typical(), merged.maybe_typical()].concat();
            merged.merge(&first);
            prop_assert!(kept.contains(&merged.typical().unwrap()));
            prop_assert_eq!(merged, notable(games));
        }
    }
}
