//! The charts, tables and boards that a game's outline asks for.

use indexmap::{IndexMap, IndexSet};

use super::reading::{Case, FEW, Reading, extremes};
use crate::games::{Chart, ChartKind, Diagram};
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::Unit;
use crate::stats::{Estimate, outliers};

/// Up to this many variants share the table of an exhibit. `metrics.csv` always has them all.
const MOST_TABULATED: usize = 12;
/// Up to this many bars of several variants share one chart.
const MOST_JOINT_BARS: usize = 32;
/// An entry of a ranking is marked only if it is off the average by this part of it.
const NOTABLE_GAP: f64 = 0.25;

/// One chart or board of the outline, in every variant that measured it.
pub(super) struct Exhibit<'a> {
    pub name: &'a str,
    /// The focus's comes first.
    views: Vec<View<'a>>,
    is_alone: bool,
}

/// An exhibit in one variant.
struct View<'a> {
    case: &'a Case<'a>,
    subject: Subject<'a>,
    unit: Unit,
    series: Vec<Series>,
    /// What a ranking's entries are held against.
    average: f64,
}

/// One row of a table, by column.
type Entries<'a> = IndexMap<&'a str, (&'a Point, Unit)>;

#[derive(Clone, Copy)]
enum Subject<'a> {
    Chart(&'a Chart),
    Board(&'a Diagram),
}

pub(super) fn gather<'a>(reading: &'a Reading<'a>) -> Vec<Exhibit<'a>> {
    let mut views: IndexMap<&str, Vec<View>> = IndexMap::new();
    for case in &reading.cases {
        let charts = case.variant.charts().iter().map(|chart| (&chart.name, View::of_chart(case, chart)));
        let boards = case.variant.diagrams().iter().map(|board| (&board.name, View::of_board(case, board)));
        for (name, view) in charts.chain(boards) {
            let Some(view) = view else { continue };
            // Of more variants than a table takes, only the focus is shown.
            let kept = views.entry(name).or_default();
            if kept.len() <= MOST_TABULATED || case.index == reading.focus().index {
                kept.push(view);
            }
        }
    }
    views.values_mut().for_each(|views| views.sort_by_key(|view| view.case.index != reading.focus().index));
    views.into_iter().map(|(name, views)| Exhibit { name, views, is_alone: reading.is_single() }).collect()
}

impl<'a> View<'a> {
    fn of_chart(case: &'a Case<'a>, chart: &'a Chart) -> Option<Self> {
        let point = |(place, (label, metric)): (usize, &(String, String))| {
            Some(Point {
                x: label.parse().unwrap_or(place as f64),
                ..Point::new(case.about().plain(label), case.get(metric)?)
            })
        };
        let all = chart.series.iter().map(|s| {
            Series::new(case.about().plain(&s.label), s.points.iter().enumerate().filter_map(point))
        });
        let mut series: Vec<Series> = all.filter(|series| !series.points.is_empty()).collect();
        let (_, metric) =
            chart.series.iter().flat_map(|s| &s.points).find(|point| case.get(&point.1).is_some())?;
        for (label, figures) in &chart.exact {
            let exact = |(played, &mean): (&Point, &f64)| Point {
                x: played.x,
                ..Point::new(&played.label, Estimate::around(mean, 0.0, (mean, mean), 0))
            };
            let line = Series::new(label, series[0].points.iter().zip(figures).map(exact));
            series.push(line);
        }
        let mut average = 0.0;
        if chart.kind == ChartKind::Ranking {
            let points = &mut series[0].points;
            points.sort_by(|a, b| b.estimate.mean.total_cmp(&a.estimate.mean));
            let flags;
            (average, flags) = outliers(&points.iter().map(|point| point.estimate).collect::<Vec<_>>());
            for (point, differs) in points.iter_mut().zip(flags) {
                point.flagged =
                    differs && (point.estimate.mean - average).abs() >= NOTABLE_GAP * average.abs();
            }
            // A mark that every entry gets tells the reader nothing.
            if points.iter().all(|point| point.flagged) {
                points.iter_mut().for_each(|point| point.flagged = false);
            }
        }
        Some(Self { case, subject: Subject::Chart(chart), unit: case.unit(metric), series, average })
    }

    fn of_board(case: &'a Case<'a>, board: &'a Diagram) -> Option<Self> {
        let shaded = || board.tiles.iter().filter_map(|tile| Some((&tile.name, tile.metric.as_ref()?)));
        let points = shaded().filter_map(|(name, metric)| Some(Point::new(name, case.get(metric)?)));
        let unit = shaded().next().map_or(Unit::Number, |(_, metric)| case.unit(metric));
        let series = vec![Series::new("", points)];
        let is_measured = !series[0].points.is_empty() || shaded().next().is_none();
        is_measured.then_some(Self { case, subject: Subject::Board(board), unit, series, average: 0.0 })
    }

    fn kind(&self) -> Option<ChartKind> {
        if let Subject::Chart(chart) = self.subject { Some(chart.kind) } else { None }
    }

    /// Whether a ranking's first entry surely beats its last, allowing for how many there are.
    fn has_clear_ends(&self) -> bool {
        let points = &self.series[0].points;
        let [best, worst] = [0, points.len() - 1].map(|at| points[at].estimate.among(points.len()));
        best.low > worst.high
    }

    /// Its title, what its labels are, and what its figures are.
    fn names(&self) -> [&'a str; 3] {
        match self.subject {
            Subject::Chart(chart) => [&chart.title, &chart.label_axis, &chart.figure_axis],
            Subject::Board(board) => [&board.title, "Space", &board.figure_axis],
        }
    }

    /// Its title, and then the finding.
    fn title(&self, series: &[Series]) -> String {
        let [title, labels, _] = self.names();
        let decimals =
            self.unit.common_decimals(series.iter().flat_map(|s| &s.points).map(|point| point.estimate));
        let figure = |point: &Point| self.unit.fixed(point.estimate.mean, decimals) + self.unit.suffix();
        let of = |series: &Series| {
            if series.label.is_empty() { String::new() } else { format!(" for {}", series.label) }
        };
        let finding = if self.kind() == Some(ChartKind::Curves) {
            let ends: Vec<(&Series, &Point)> =
                series.iter().filter_map(|s| Some((s, s.points.last()?))).collect();
            extremes(&ends, |(_, end)| end.estimate.mean).map(|((low, least), (high, most))| {
                let at = format!("at {} {}", labels.to_lowercase(), most.label);
                match figure(least) == figure(most) {
                    true => format!("{} {at}", figure(most)),
                    false => {
                        format!("{at}, from {}{} to {}{}", figure(least), of(low), figure(most), of(high))
                    }
                }
            })
        } else if self.kind() == Some(ChartKind::Ranking)
            && series[0].points.len() > 1
            && !self.has_clear_ends()
        {
            Some("these games cannot rank them".into())
        } else {
            let bars: Vec<_> =
                series.iter().flat_map(|s| s.points.iter().map(move |point| (s, point))).collect();
            extremes(&bars, |(_, point)| point.estimate.mean).map(|(_, (owner, most))| {
                let owner = if series.len() > 1 { of(owner) } else { String::new() };
                format!("the highest is “{}”, at {}{owner}", most.label, figure(most))
            })
        };
        finding.map_or(title.into(), |finding| format!("{title}: {finding}"))
    }

    fn figure(&self, name: &str, series: Vec<Series>) -> Option<Figure> {
        let (title, [_, labels, figures]) = (self.title(&series), self.names());
        let figure = match self.subject {
            Subject::Board(board) => Figure::board(name, title, board, |metric| self.case.get(metric)),
            Subject::Chart(chart) => match chart.kind {
                ChartKind::Bars => Figure::bars(name, title, series),
                ChartKind::Ranking => Figure::bars(name, title, series).reference(self.average, "Average"),
                ChartKind::Curves => Figure::curves(name, title, series),
                ChartKind::Table => return None,
            },
        };
        Some(figure.axes(labels, figures, self.unit))
    }
}

impl<'a> Exhibit<'a> {
    pub fn named<'e>(all: &'e [Self], name: &str) -> Option<&'e Self> {
        all.iter().find(|exhibit| exhibit.name == name)
    }

    /// The strongest and the weakest `entry` of a ranking in `case`, in a sentence.
    pub fn ends(&self, case: &Case, entry: &str) -> Option<String> {
        let view = self
            .views
            .iter()
            .find(|view| view.case.index == case.index && view.kind() == Some(ChartKind::Ranking))?;
        let points = &view.series[0].points;
        let [best, .., worst] = &points[..] else { return None };
        let decimals = view.unit.common_decimals(points.iter().map(|point| point.estimate)).min(1);
        let told = |point: &Point| {
            format!("“{}” at {}", point.label, view.unit.fixed(point.estimate.mean, decimals))
        };
        Some(match view.has_clear_ends() {
            true => format!("The strongest {entry} is {}, and the weakest is {}.", told(best), told(worst)),
            false => format!("These games are too few to tell the strongest {entry} from the weakest."),
        })
    }

    /// Draws it in the focus alone, or else in the first variant that has it.
    pub fn draw_focus(&self, reading: &Reading, page: &mut Page) {
        let view = &self.views[0];
        if let Some(figure) = view.figure(self.name, view.series.clone()) {
            page.figure(figure.footnote(reading.footnote(&[view.case])));
        }
    }

    /// The variants that get a picture: all of a few, or else the first. A board is large, so it is drawn once.
    fn featured(&self) -> Vec<&View<'a>> {
        self.views
            .iter()
            .take(if self.views.len() <= FEW && self.views[0].kind().is_some() { FEW } else { 1 })
            .collect()
    }

    /// Names the entries of a ranking that stand out.
    pub fn tell(&self, page: &mut Page) {
        let view = &self.views[0];
        let (points, [title, ..]) = (&view.series[0].points, view.names());
        if view.kind() != Some(ChartKind::Ranking) || points.len() < 2 {
            return;
        }
        let side = |name: &str, word: &str, points: Vec<&Point>| {
            let (first, all) = (points.first()?, view.series[0].points.len());
            let told = format!("{}, at {}", first.label, view.unit.phrase(first.estimate));
            Some(match points.len() {
                1 => format!("Of the {all}, one is well {name} the average: {told}."),
                some => {
                    format!("Of the {all}, {some} are well {name} the average, and the {word} is {told}.")
                }
            })
        };
        let flagged = || points.iter().filter(|point| point.flagged);
        let above =
            side("above", "highest", flagged().filter(|point| point.estimate.mean > view.average).collect());
        let below = side(
            "below",
            "lowest",
            flagged().filter(|point| point.estimate.mean < view.average).rev().collect(),
        );
        let sides: Vec<String> = above.into_iter().chain(below).collect();
        let place = if self.is_alone { String::new() } else { format!(", in {}", view.case.quoted()) };
        page.answer(match sides.is_empty() {
            true => {
                format!("{title}{place}: none of the {} is marked as far from their average.", points.len())
            }
            false => format!("{title}{place}. {}", sides.join(" ")),
        });
    }

    /// `is_drawn` says that the first screen has it for the focus.
    pub fn draw(&self, reading: &Reading, is_drawn: bool, page: &mut Page) {
        let (first, cases) = (&self.views[0], self.views.iter().map(|view| view.case).collect::<Vec<_>>());
        let bars: usize = self.views.iter().map(|view| view.series[0].points.len()).sum();
        let can_join = |view: &View| match view.kind() {
            Some(ChartKind::Bars) => view.series.len() == 1 && bars <= MOST_JOINT_BARS,
            kind => view.series.len() == 1 && kind == Some(ChartKind::Curves),
        };
        if (2..=FEW).contains(&self.views.len()) && self.views.iter().all(can_join) {
            let named = |view: &View| Series::new(view.case.quoted(), view.series[0].points.clone());
            if let Some(figure) = first.figure(self.name, self.views.iter().map(named).collect()) {
                page.figure(figure.footnote(reading.footnote(&cases)));
            }
            return;
        }
        if !is_drawn {
            self.draw_focus(reading, page);
        }
        let others = self.featured().split_off(1);
        let figure = |view: &&View| {
            Some(view.figure(self.name, view.series.clone())?.footnote(reading.footnote(&[view.case])))
        };
        let names = reading.names(&others.iter().map(|view| view.case).collect::<Vec<_>>());
        page.folded(format!("{} in {names}", first.names()[0]), others.iter().filter_map(figure).collect());
    }

    pub fn tabulate(&self, reading: &Reading, page: &mut Page) {
        let first = &self.views[0];
        let is_few = first.kind().is_some() && self.views.len() <= MOST_TABULATED;
        let views = if is_few { self.views.iter().collect() } else { self.featured() };
        let ([title, labels, figures], kind) = (first.names(), first.kind());
        // A chart's labels run down the page, and a table's across it.
        let across = kind == Some(ChartKind::Table);
        let mut grid: IndexMap<(usize, &str), Entries> = IndexMap::new();
        for view in &views {
            for (series, point) in
                view.series.iter().flat_map(|s| s.points.iter().map(move |point| (s, point)))
            {
                let own = if series.label.is_empty() { figures } else { &series.label };
                let (row, column) = if across { (own, &*point.label) } else { (&*point.label, own) };
                let unit = view.unit_of(&series.label, &point.label);
                grid.entry((view.case.index, row)).or_default().insert(column, (point, unit));
            }
        }
        let columns: IndexSet<&str> = grid.values().flat_map(|row| row.keys().copied()).collect();
        let (named, ranked) = (!self.is_alone, grid.values().any(|row| row[0].0.flagged));
        let heads = named.then_some("Variant").into_iter().chain([labels]).chain(columns.iter().copied());
        let mut table = Table::new(self.name, title, heads.chain(ranked.then_some("Against the average")));
        for ((case, label), row) in &grid {
            let variant = named.then(|| reading.cases[*case].name.as_str().into());
            let cell = |column: &&str| {
                row.get(column).map_or(Cell::Blank, |(p, unit)| Cell::Figure(p.estimate, *unit))
            };
            let average = views.iter().find(|view| view.case.index == *case).map_or(0.0, |view| view.average);
            let side = if row[0].0.estimate.mean > average { "well above" } else { "well below" };
            let flag = ranked.then(|| if row[0].0.flagged { side.into() } else { Cell::Blank });
            table.row(
                variant.into_iter().chain([(*label).into()]).chain(columns.iter().map(cell)).chain(flag),
            );
        }
        if !grid.is_empty() {
            page.table(if kind.is_some() { table } else { table.file_only() });
        }
    }
}

impl View<'_> {
    /// The columns of a table may each have their own unit.
    fn unit_of(&self, series: &str, label: &str) -> Unit {
        let Subject::Chart(chart) = self.subject else { return self.unit };
        let plain = |label| self.case.about().plain(label);
        let mut points =
            chart.series.iter().filter(|own| plain(&own.label) == series).flat_map(|own| &own.points);
        points.find(|point| plain(&point.0) == label).map_or(self.unit, |point| self.case.unit(&point.1))
    }
}
