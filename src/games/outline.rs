use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{About, Diagram};

/// What a game wants its report to say and draw. It names metrics; the report fills in their figures,
/// and leaves out whatever no game measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Outline {
    /// What a reader must know before any figure.
    pub caveats: Vec<String>,
    /// The rulings and assumed rules that the figures rest on.
    pub rulings: Vec<Ruling>,
    /// The game's own headline figures. Wins by seat are always given.
    pub findings: Vec<Finding>,
    /// Rates that are told at the top of the report when they are high enough to cast doubt on the rest.
    pub alarms: Vec<Alarm>,
    /// Charts and tables.
    pub charts: Vec<Chart>,
    /// The games that the report links to, besides a typical one.
    pub telling: Vec<Highlight>,
    /// Pictures of the board, shaded by a metric.
    pub(crate) diagrams: Vec<Diagram>,
    /// The game in words, and what its report leads with.
    pub(crate) about: About,
}

/// A rule that the sources leave open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The rule as it is played, in one sentence.
    pub text: String,
    /// Its key under `[setup]`, and the other readings of it, if it is a switch.
    pub switch: Option<(String, Vec<Value>)>,
}

impl Ruling {
    /// A ruling that cannot be changed.
    pub fn fixed(text: impl Into<String>) -> Self {
        Self { text: text.into(), switch: None }
    }

    /// A ruling that `key` changes, with its other readings.
    pub fn switch<V: Into<Value>>(
        text: impl Into<String>,
        key: &str,
        others: impl IntoIterator<Item = V>,
    ) -> Self {
        Self {
            text: text.into(),
            switch: Some((key.to_owned(), others.into_iter().map(Into::into).collect())),
        }
    }
}

/// A sentence about one metric.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Finding {
    /// The metric's name.
    pub metric: String,
    /// The figure and its interval take the place of the last `{}`.
    pub sentence: String,
}

impl Finding {
    /// As in `Finding::new("storm.rate", "The storm comes in {} of rounds.")`.
    pub fn new(metric: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self { metric: metric.into(), sentence: sentence.into() }
    }
}

/// A finding that is told only when its metric passes a threshold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alarm {
    /// What to say.
    pub finding: Finding,
    /// The threshold.
    pub above: f64,
}

/// Another name for [`Highlight`].
pub type Telling = Highlight;

/// A game worth watching: the first in which a metric was at its highest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Highlight {
    /// The metric's name.
    pub metric: String,
    /// What the game is called.
    pub title: String,
}

impl Highlight {
    /// As in `Highlight::new("storm.most_deaths", "The deadliest storm")`.
    pub fn new(metric: impl Into<String>, title: impl Into<String>) -> Self {
        Self { metric: metric.into(), title: title.into() }
    }
}

/// How a chart is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ChartKind {
    /// A bar for each point, grouped by the points' labels, in the order given.
    Bars,
    /// One series of many cards or units, sorted by figure. Outliers are flagged, allowing for their number.
    Ranking,
    /// A line with its band for each series. The points' labels are numbers.
    Curves,
    /// Too much to draw: a table with a row for each series and a column for each label.
    Table,
}

/// Metrics that are shown together, as a picture and as a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chart {
    /// How it is drawn.
    pub kind: ChartKind,
    /// The stem of its files, such as `deaths-by-cause`.
    pub name: String,
    /// What it shows, such as "Deaths by cause".
    pub title: String,
    /// What the points' labels are, such as "Round".
    pub label_axis: String,
    /// What the figures are, such as "Figures destroyed in a game".
    pub figure_axis: String,
    /// Its lines, or its colours of bar.
    pub(crate) series: Vec<Series>,
    /// Lines that are worked out and not played: each a label, and a figure for each point of the first series.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) exact: Vec<(String, Vec<f64>)>,
}

impl Chart {
    /// A chart with no series yet. `axes` names the labels, then the figures.
    pub fn new(kind: ChartKind, name: &str, title: impl Into<String>, axes: [&str; 2]) -> Self {
        let [label_axis, figure_axis] = axes.map(str::to_owned);
        Self {
            kind,
            name: name.to_owned(),
            title: title.into(),
            label_axis,
            figure_axis,
            series: Vec::new(),
            exact: Vec::new(),
        }
    }

    pub(crate) fn exact(mut self, label: &str, figures: Vec<f64>) -> Self {
        self.exact.push((label.to_owned(), figures));
        self
    }

    /// Adds a series of points, each a label and a metric's name.
    pub fn series(
        mut self,
        label: impl Into<String>,
        points: impl IntoIterator<Item = (String, String)>,
    ) -> Self {
        self.series.push(Series { label: label.into(), points: points.into_iter().collect() });
        self
    }
}

/// One line of a chart, or one colour of bar.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Series {
    /// Its name in the legend. It may be empty if the chart has no other series.
    pub label: String,
    /// Each point's label, and its metric's name.
    pub points: Vec<(String, String)>,
}
