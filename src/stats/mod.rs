//! Integer tallies, and the estimates with 95% intervals that follow from them.

mod estimate;
mod metric;
mod scorecard;
mod tally;

pub use estimate::Estimate;
pub(crate) use metric::Scale;
pub use metric::{Metric, MetricId, MetricList};
pub use scorecard::Scorecard;
pub(crate) use tally::{PairedTally, Tally};
