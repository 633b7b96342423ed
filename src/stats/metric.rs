use serde::{Deserialize, Serialize};

use super::Layout;

/// What kind of number a metric is, which decides its interval and how it is printed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Scale {
    /// A chance, from 0 to 1.
    Rate,
    /// A change in a chance, from -1 to 1.
    Swing,
    /// Any other average, with the least and the most that it can be.
    Mean(f64, f64),
}

impl Scale {
    pub fn bounds(self) -> (f64, f64) {
        match self {
            Self::Rate => (0.0, 1.0),
            Self::Swing => (-1.0, 1.0),
            Self::Mean(least, most) => (least, most),
        }
    }
}

/// Something measured in games: a total divided by a number of trials, both summed over all games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) scale: Scale,
    /// Totals are counted in this many parts of a whole, so that they stay integers.
    pub(crate) parts: u32,
    pub(crate) chart_only: bool,
    /// Whether each game's luck has been taken off it. One game's part may then lie outside its bounds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) luck_removed: bool,
}

impl Metric {
    /// A chance. `name` is its key in `summary.json`; `label` says it in the game's own words.
    pub fn rate(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            scale: Scale::Rate,
            parts: 1,
            chart_only: false,
            luck_removed: false,
        }
    }

    /// A change in a chance.
    pub fn swing(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self { scale: Scale::Swing, ..Self::rate(name, label) }
    }

    /// An average of values that lie from `least` to `most`.
    pub fn mean(name: impl Into<String>, label: impl Into<String>, least: f64, most: f64) -> Self {
        Self { scale: Scale::Mean(least, most), ..Self::rate(name, label) }
    }

    /// Counts totals in `parts` of a whole, as a shared win needs.
    pub fn in_parts(self, parts: u32) -> Self {
        Self { parts, ..self }
    }

    pub(crate) fn without_luck(self) -> Self {
        Self { luck_removed: true, ..self }
    }

    /// Keeps the metric out of the summary and the table of all figures, as for one space of a map.
    pub fn chart_only(self) -> Self {
        Self { chart_only: true, ..self }
    }
}

/// A metric's place on a [`Scorecard`](super::Scorecard), so that a game never looks up a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MetricId(pub(super) u32);

/// The metrics of one variant, in the order in which they are reported.
#[derive(Clone, Debug, Default)]
pub struct MetricList {
    pub(crate) metrics: Vec<Metric>,
    pub(crate) tables: Vec<Layout>,
    /// Whether the tables keep their rows.
    pub(crate) recording: bool,
}

impl MetricList {
    /// Declares a metric.
    pub fn add(&mut self, metric: Metric) -> MetricId {
        self.metrics.push(metric);
        MetricId(self.metrics.len() as u32 - 1)
    }
}
