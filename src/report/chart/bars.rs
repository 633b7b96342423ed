use indexmap::IndexMap;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{COLOURS, Canvas, GRID, INK, Key, LINE, MARGIN, RIGHT, SOFT, TEXT_SIZE, ZONE};
use super::text::{width, wrap};
use super::{Figure, Plot, Point};

/// Past this many bars, those in the middle are left to the table.
const MOST_BARS: usize = 80;
const MOST_LABEL_WIDTH: i32 = 220;
const BAR: i32 = 17;
const GAP: i32 = 7;
/// The colour, the sign and the name of a flagged bar that is too low, and of one that is too high.
const SIDES: [(usize, &str, &str); 2] = [(4, " ▼", "▼ Well below"), (5, " ▲", "▲ Well above")];
/// The colour of the bars between them.
const UNFLAGGED: usize = 6;

/// The bars of one label, each with its series' index.
struct Row<'a> {
    label: Vec<String>,
    bars: Vec<(usize, &'a Point)>,
}

impl Row<'_> {
    fn height(&self) -> i32 {
        (self.bars.len() as i32 * BAR).max(self.label.len() as i32 * LINE) + GAP
    }
}

pub(super) fn draw(canvas: &mut Canvas, figure: &Figure) {
    let rows = rows(figure);
    // A flag changes a bar's colour only where colour does not name the series.
    let flags = figure.series.len() == 1 && figure.points().any(|point| point.flagged);
    let side = |point: &Point| {
        let held_against = point.mark.or(figure.reference.as_ref().map(|line| line.0)).unwrap_or(0.0);
        point.flagged.then_some(usize::from(point.estimate.mean > held_against))
    };
    let has_side =
        |&(wanted, _): &(usize, _)| flags && figure.points().any(|point| side(point) == Some(wanted));
    let series = figure.series.iter().zip(COLOURS).filter(|_| figure.series.len() > 1);
    canvas.legend(
        (series.map(|(series, colour)| (Key::Patch(colour), series.label.as_str())))
            .chain(
                SIDES
                    .into_iter()
                    .enumerate()
                    .filter(has_side)
                    .map(|(_, (colour, _, name))| (Key::Patch(COLOURS[colour]), name)),
            )
            .chain([(Key::Mark, figure.marks.as_str())])
            .chain(figure.guides()),
    );
    canvas.axis_title(&figure.label_axis, HPos::Left);

    let decimals = figure.decimals();
    let value = |point: &Point| {
        figure.unit.fixed(point.estimate.mean, decimals) + side(point).map_or("", |at| SIDES[at].1)
    };
    let widest = |texts: Vec<String>| texts.iter().map(|text| width(text, TEXT_SIZE)).max().unwrap_or(0);
    let left = MARGIN + widest(rows.iter().flat_map(|row| row.label.clone()).collect()).max(16) + 10;
    let right = RIGHT - widest(figure.points().map(value).collect()).min(120) - 10;
    let axis = Axis::of_figures(figure, Some(0.0), (left, right));
    let (top, bottom) = (canvas.top + 2, canvas.top + 2 + rows.iter().map(Row::height).sum::<i32>());
    if let Some(([low, high], _)) = figure.zone {
        canvas.rectangle([(axis.at(low), top), (axis.at(high), bottom)], ZONE);
    }
    let ticks = axis.ticks(((right - left) / 45) as usize);
    ticks.iter().for_each(|&tick| canvas.line([(axis.at(tick), top), (axis.at(tick), bottom)], GRID, 1));

    let mut y = top;
    for row in &rows {
        let middle = y + row.height() / 2;
        canvas.lines(&row.label, (left - 10, middle), HPos::Right);
        let first = middle - (row.bars.len() as i32 - 1) * BAR / 2;
        for (y, &(series, point)) in (first..).step_by(BAR as usize).zip(&row.bars) {
            let colour =
                COLOURS[if flags { side(point).map_or(UNFLAGGED, |at| SIDES[at].0) } else { series }];
            let [zero, mean, low, high] =
                [0.0, point.estimate.mean, point.estimate.low, point.estimate.high].map(|at| axis.at(at));
            canvas.rectangle([(zero.min(mean), y - 7), (zero.max(mean), y + 7)], colour);
            let whisker = [(low, y - 4), (low, y + 4), (low, y), (high, y), (high, y - 4), (high, y + 4)];
            canvas.line(whisker, INK, 1);
            point.mark.into_iter().for_each(|mark| canvas.mark((axis.at(mark), y)));
            canvas.text(&value(point), (RIGHT, y), HPos::Right, TEXT_SIZE, INK);
        }
        y += row.height();
    }
    canvas.line([(axis.at(0.0), top), (axis.at(0.0), bottom)], SOFT, 1);
    if let Some((value, _)) = figure.reference {
        canvas.dashes([(axis.at(value), top), (axis.at(value), bottom)]);
    }
    canvas.top = bottom;
    canvas.ticks(ticks.iter().map(|&tick| (axis.at(tick), figure.unit.exact(tick))));
    canvas.axis_title(&figure.figure_title(), HPos::Center);
    canvas.top += 6;
    canvas.small_print(&format!("Whiskers are 95% intervals.{}", figure.series_left_out()));
}

fn rows(figure: &Figure) -> Vec<Row<'_>> {
    // A label that one series has twice gets two rows.
    let mut groups: IndexMap<(&str, usize), Vec<(usize, &Point)>> = IndexMap::new();
    for (index, series) in figure.series.iter().take(COLOURS.len()).enumerate() {
        for (at, point) in series.points.iter().enumerate() {
            let repeats = series.points[..at].iter().filter(|other| other.label == point.label).count();
            groups.entry((&point.label, repeats)).or_default().push((index, point));
        }
    }
    if matches!(figure.plot, Plot::Tornado) {
        let longest =
            |bars: &[(usize, &Point)]| bars.iter().map(|bar| bar.1.estimate.mean.abs()).fold(0.0, f64::max);
        groups.sort_by(|_, a, _, b| longest(b).total_cmp(&longest(a)));
    }
    let row = |label: &str, bars| {
        let printed =
            if figure.printed.first().is_some_and(|own| own == label) { " (as printed)" } else { "" };
        Row { label: wrap(&format!("{label}{printed}"), TEXT_SIZE, MOST_LABEL_WIDTH, 6), bars }
    };
    let mut rows: Vec<Row> = groups.into_iter().map(|((label, _), bars)| row(label, bars)).collect();
    let most = MOST_BARS / figure.series.len().min(COLOURS.len());
    if rows.len() > most + 1 {
        let gap = row(&format!("({} more in the table)", rows.len() - most), Vec::new());
        rows.splice(most / 2..rows.len() - (most - most / 2), [gap]);
    }
    rows
}
