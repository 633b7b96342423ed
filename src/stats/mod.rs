//! Integer tallies, and the estimates with 95% intervals that follow from them.

mod estimate;
mod logit;
mod matrix;
mod metric;
mod outliers;
mod packed;
mod prices;
mod ratings;
mod rows;
mod scorecard;
mod tally;

pub use estimate::Estimate;
pub(crate) use matrix::{dot, invert};
pub(crate) use metric::Scale;
pub use metric::{Metric, MetricId, MetricList};
pub(crate) use outliers::{outliers, widening};
pub(crate) use packed::Batch;
pub(crate) use prices::{Fielded, Prices};
pub(crate) use ratings::{Ratings, Seating};
pub(crate) use rows::{Cells, Layout};
pub use rows::{Column, Rows};
pub(crate) use scorecard::Entry;
pub use scorecard::Scorecard;
pub(crate) use tally::{PairedTally, Tally};
