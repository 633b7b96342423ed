//! Charts with intervals, drawn as SVG through plotters.

mod axis;
mod bars;
mod board;
mod canvas;
mod curves;
mod heat;
mod text;

use super::wording::{Unit, listed};
use crate::games::Diagram;
use crate::stats::Estimate;
pub(crate) use board::diagram_svg;
pub(super) use canvas::COLOURS;
use canvas::{Key, ZONE};

/// The most figures that a chart's text alternative reads out.
const MOST_DESCRIBED: usize = 12;

/// A chart. Its title should state the finding.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// The stem of its file.
    pub(super) name: String,
    pub(super) title: String,
    /// Small print, so that the picture can stand alone in a forum post.
    pub(super) footnote: String,
    plot: Plot,
    label_axis: String,
    figure_axis: String,
    unit: Unit,
    series: Vec<Series>,
    /// A line across the chart, and its name.
    reference: Option<(f64, String)>,
    /// A shaded range of figures, and its name.
    zone: Option<([f64; 2], String)>,
    /// What the points' marks are.
    marks: String,
    /// The label at which a sweep has its printed value, and for a heat map the row too.
    printed: Vec<String>,
}

#[derive(Clone, Debug)]
enum Plot {
    Bars,
    Tornado,
    Curves,
    /// With the name of what the series are.
    Heat(String),
    /// The one series has a point for each tile that is shaded, whose `x` is the tile's index.
    Board(Diagram),
}

/// One line of a chart, one colour of bar, or one row of a heat map.
#[derive(Clone, Debug)]
pub(crate) struct Series {
    /// Its name in the legend. It may be empty if the chart has no other series.
    pub label: String,
    pub points: Vec<Point>,
}

/// One figure of a chart.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub label: String,
    /// Its place along a curve.
    pub x: f64,
    pub estimate: Estimate,
    /// A value to hold a bar against, such as a printed price.
    pub mark: Option<f64>,
    /// Whether its bar stands out from the others.
    pub flagged: bool,
}

impl Series {
    pub fn new(label: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        Self { label: label.into(), points: points.into_iter().collect() }
    }
}

impl Point {
    /// A bar, or a cell of a heat map.
    pub fn new(label: impl Into<String>, estimate: Estimate) -> Self {
        Self { label: label.into(), x: 0.0, estimate, mark: None, flagged: false }
    }

    /// A point of a curve.
    pub fn at(x: f64, estimate: Estimate) -> Self {
        Self { x, ..Self::new(x.to_string(), estimate) }
    }
}

impl Figure {
    /// Level bars with their intervals, grouped by label in the order given. `name` is the stem of its file.
    pub fn bars(name: &str, title: impl Into<String>, series: impl IntoIterator<Item = Series>) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            footnote: String::new(),
            plot: Plot::Bars,
            label_axis: String::new(),
            figure_axis: String::new(),
            unit: Unit::Number,
            series: series.into_iter().filter(|series| !series.points.is_empty()).collect(),
            reference: None,
            zone: None,
            marks: String::new(),
            printed: Vec::new(),
        }
    }

    /// Bars from the highest to the lowest.
    pub fn ranking(name: &str, title: impl Into<String>, points: impl IntoIterator<Item = Point>) -> Self {
        let mut series = Series::new("", points);
        series.points.sort_by(|a, b| b.estimate.mean.total_cmp(&a.estimate.mean));
        Self::bars(name, title, [series])
    }

    /// Changes as bars to either side of zero, the largest first.
    pub fn tornado(name: &str, title: impl Into<String>, series: impl IntoIterator<Item = Series>) -> Self {
        Self { plot: Plot::Tornado, ..Self::bars(name, title, series) }
    }

    /// A line with its band for each series, from points made by [`Point::at`].
    pub fn curves(name: &str, title: impl Into<String>, series: impl IntoIterator<Item = Series>) -> Self {
        let mut figure = Self { plot: Plot::Curves, ..Self::bars(name, title, series) };
        figure.series.iter_mut().for_each(|series| series.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        figure
    }

    /// A row of cells for each series. With a reference, the colours part at it.
    pub fn heat_map(name: &str, title: impl Into<String>, row_axis: &str, rows: Vec<Series>) -> Self {
        Self { plot: Plot::Heat(row_axis.into()), ..Self::bars(name, title, rows) }
    }

    /// A board whose tiles are shaded by the estimates of their metrics.
    pub(super) fn board(
        name: &str,
        title: String,
        diagram: &Diagram,
        estimate: impl Fn(&str) -> Option<Estimate>,
    ) -> Self {
        let points = diagram.tiles.iter().enumerate().filter_map(|(index, tile)| {
            Some(Point { x: index as f64, ..Point::new(&tile.name, estimate(tile.metric.as_ref()?)?) })
        });
        Self { plot: Plot::Board(diagram.clone()), ..Self::ranking(name, title, points) }
    }

    /// Says what the labels are, what the figures are, and how to write them.
    pub fn axes(self, labels: impl Into<String>, figures: impl Into<String>, unit: Unit) -> Self {
        Self { label_axis: labels.into(), figure_axis: figures.into(), unit, ..self }
    }

    /// Draws a dashed line at one figure, such as a target.
    pub fn reference(self, value: f64, name: impl Into<String>) -> Self {
        Self { reference: Some((value, name.into())), ..self }
    }

    /// Shades a range of figures.
    pub fn zone(self, range: [f64; 2], name: impl Into<String>) -> Self {
        Self { zone: Some((range, name.into())), ..self }
    }

    /// Says what the points' marks are, such as "Printed price".
    pub fn marks(self, name: impl Into<String>) -> Self {
        Self { marks: name.into(), ..self }
    }

    /// Marks where a sweep has its printed value: a point's label, and for a heat map then a row's.
    pub fn printed(self, labels: Vec<String>) -> Self {
        Self { printed: labels, ..self }
    }

    /// One number of decimals for all of its figures.
    fn decimals(&self) -> usize {
        self.unit.common_decimals(self.points().map(|point| point.estimate))
    }

    /// Adds small print under the chart, such as the games and bots behind it.
    pub fn footnote(self, text: impl Into<String>) -> Self {
        Self { footnote: text.into(), ..self }
    }

    pub(super) fn file(&self) -> String {
        format!("{}.svg", self.name)
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        self.series.iter().flat_map(|series| &series.points)
    }

    /// `subject` names the game and the study, so that the picture can be passed on alone.
    pub(super) fn svg(&self, subject: &str) -> String {
        let footnote =
            if subject.is_empty() { self.footnote.clone() } else { format!("{subject}. {}", self.footnote) };
        canvas::draw(&self.title, &self.description(), &footnote.replace('`', ""), |canvas| {
            match &self.plot {
                Plot::Board(diagram) => board::draw(canvas, self, diagram),
                _ if self.series.is_empty() => canvas.small_print("No game measured this."),
                Plot::Bars | Plot::Tornado => bars::draw(canvas, self),
                Plot::Curves => curves::draw(canvas, self),
                Plot::Heat(row_axis) => heat::draw(canvas, self, row_axis),
            }
        })
    }

    /// The figure axis's name, with its unit where the ticks do not show it.
    fn figure_title(&self) -> String {
        let needs_unit = self.unit == Unit::Swing && !self.figure_axis.contains("percentage");
        format!("{}{}", self.figure_axis, if needs_unit { " (percentage points)" } else { "" })
    }

    /// The legend's entries for the reference and the zone.
    fn guides(&self) -> impl Iterator<Item = (Key, &str)> {
        let line = self.reference.iter().map(|(_, name)| (Key::Dashes, name.as_str()));
        line.chain(self.zone.iter().map(|(_, name)| (Key::Patch(ZONE), name.as_str())))
    }

    /// A sentence to follow another, if there are more series than colours.
    fn series_left_out(&self) -> String {
        match self.series.len().saturating_sub(COLOURS.len()) {
            0 => String::new(),
            more => format!(" The table has {more} more series."),
        }
    }

    /// The text alternative.
    fn description(&self) -> String {
        let read_out = self.series.iter().flat_map(|series| {
            let name = if series.label.is_empty() { String::new() } else { format!("{}, ", series.label) };
            series.points.iter().map(move |p| format!("{name}{}: {}", p.label, self.unit.phrase(p.estimate)))
        });
        if self.series.is_empty() {
            return self.title.clone();
        }
        format!("{}, by {}. {}.", self.figure_axis, self.label_axis, listed(read_out, MOST_DESCRIBED))
    }
}
