use super::MetricId;
use super::rows::ROOM;

/// One game's part of one metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Entry {
    pub total: i32,
    pub trials: i32,
}

/// What one game measured. A metric that gets no trial does not count that game.
// The second field has the cells of each table of rows, if records are kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scorecard(pub(crate) Vec<Entry>, pub(crate) Vec<Vec<i32>>);

impl Scorecard {
    pub(crate) fn new(metrics: usize) -> Self {
        Self::with_tables(metrics, 0)
    }

    pub(crate) fn with_tables(metrics: usize, tables: usize) -> Self {
        Self(vec![Entry::default(); metrics], (0..tables).map(|_| Vec::with_capacity(ROOM)).collect())
    }

    /// Records one trial: a count, or `true` and `false` for a rate.
    #[inline]
    pub fn record(&mut self, metric: MetricId, value: impl Into<i32>) {
        self.record_many(metric, value.into(), 1);
    }

    /// Records `trials` trials whose values add up to `total`.
    #[inline]
    pub fn record_many(&mut self, metric: MetricId, total: i32, trials: i32) {
        let entry = &mut self.0[metric.0 as usize];
        entry.total += total;
        entry.trials += trials;
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.0.fill(Entry::default());
        self.1.iter_mut().for_each(Vec::clear);
    }
}
