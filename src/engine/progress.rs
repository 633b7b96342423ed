use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Tallies;
use super::counter::Counter;
use crate::stats::Scorecard;

/// Which games have been played, and what they came to. These add up the same in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The games that every variant has played. A slow game leaves a gap until it ends.
    pub(super) done: Vec<Range<u64>>,
    /// One a variant.
    pub tallies: Vec<Tallies>,
    /// The packed cards of games that only the first few variants have played. In a big sweep of slow bots,
    /// one game of every variant can take longer than anyone would care to lose.
    pub(super) begun: BTreeMap<u64, Vec<Vec<u8>>>,
    /// Games that a thread of a large sweep sends as their cards, which are far smaller than tallies.
    /// Merging counts them.
    #[serde(skip)]
    pub(super) uncounted: Vec<(Arc<Counter>, u64, Vec<Scorecard>)>,
}

impl Progress {
    pub(super) fn new(tallies: Vec<Tallies>) -> Self {
        Self { done: Vec::new(), tallies, begun: BTreeMap::new(), uncounted: Vec::new() }
    }

    pub fn merge(&mut self, other: Self) {
        self.tallies.iter_mut().zip(&other.tallies).for_each(|(tallies, more)| tallies.merge(more));
        for (counter, game, cards) in &other.uncounted {
            counter.count(*game, cards, &mut self.tallies);
        }
        self.begun.extend(other.begun);
        self.begun.retain(|game, _| !other.done.iter().any(|range| range.contains(game)));
        self.done.extend(other.done);
        self.done.sort_by_key(|range| range.start);
        self.done.dedup_by(|next, last| {
            let joins = last.end == next.start;
            if joins {
                last.end = next.end;
            }
            joins
        });
    }

    /// The games played, counting each variant's.
    pub fn played(&self) -> u64 {
        let begun: usize = self.begun.values().map(Vec::len).sum();
        self.tallies.iter().map(|tallies| tallies.games).sum::<u64>() + begun as u64
    }

    /// Those of `games` that are still to be played, in order.
    pub fn missing(&self, games: Range<u64>) -> Vec<Range<u64>> {
        let starts = [games.start].into_iter().chain(self.done.iter().map(|range| range.end));
        let ends = self.done.iter().map(|range| range.start).chain([games.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_are_missing_until_they_are_filled() {
        let mut progress = Progress::new(Vec::new());
        let mut after = |done: [Range<u64>; 2]| {
            progress.merge(Progress { done: done.into(), ..Progress::new(Vec::new()) });
            (progress.missing(10..50), progress.done.len())
        };
        assert_eq!(after([30..40, 12..20]), (vec![10..12, 20..30, 40..50], 2));
        assert_eq!(after([20..25, 40..50]), (vec![10..12, 25..30], 2));
        assert_eq!(after([25..30, 10..12]), (vec![], 1));
    }
}
