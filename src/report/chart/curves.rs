use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::axis::Axis;
use super::canvas::{COLOURS, Canvas, GRID, INK, Key, MARGIN, RIGHT, SOFT, TEXT_SIZE, ZONE};
use super::text::width;
use super::{Figure, Point};
use crate::report::wording::Unit;

const HEIGHT: i32 = 250;
/// Up to this many points, each gets a tick and a symbol.
const MOST_MARKED: usize = 13;

pub(super) fn draw(canvas: &mut Canvas, figure: &Figure) {
    let shown = &figure.series[..figure.series.len().min(COLOURS.len())];
    let names = shown.iter().enumerate().map(|(index, series)| (Key::Line(index), series.label.as_str()));
    canvas.legend(names.chain(figure.guides()));
    canvas.axis_title(&figure.figure_title(), HPos::Left);

    let (top, bottom) = (canvas.top + 12, canvas.top + 12 + HEIGHT);
    let up = Axis::of_figures(figure, None, (bottom, top));
    let levels: Vec<(i32, String)> =
        up.ticks(7).iter().map(|&at| (up.at(at), figure.unit.exact(at))).collect();
    let left = MARGIN + levels.iter().map(|(_, label)| width(label, TEXT_SIZE)).max().unwrap_or(0) + 8;
    let along = Axis::over(figure.points().map(|point| point.x), (left + 12, RIGHT - 12));
    if let Some(([low, high], _)) = figure.zone {
        canvas.rectangle([(left, up.at(high)), (RIGHT, up.at(low))], ZONE);
    }
    for (y, label) in &levels {
        canvas.line([(left, *y), (RIGHT, *y)], GRID, 1);
        canvas.text(label, (left - 6, *y), HPos::Right, TEXT_SIZE, INK);
    }
    canvas.line([(left, top), (left, bottom), (RIGHT, bottom)], SOFT, 1);
    if let Some((value, _)) = figure.reference {
        canvas.dashes([(left, up.at(value)), (RIGHT, up.at(value))]);
    }

    let printed = figure.printed.first().and_then(|label| label.parse().ok()).map(|value| along.at(value));
    if let Some(x) = printed.filter(|x| (left..=RIGHT).contains(x)) {
        canvas.line([(x, top), (x, bottom)], INK, 1);
        let (shift, align) = if x > (left + RIGHT) / 2 { (-4, HPos::Right) } else { (4, HPos::Left) };
        canvas.text("As printed", (x + shift, top + 8), align, TEXT_SIZE, INK);
    }

    let pixel = |point: &Point, value: f64| (along.at(point.x), up.at(value));
    for (series, colour) in shown.iter().zip(COLOURS) {
        if let [point] = series.points.as_slice() {
            canvas.line([pixel(point, point.estimate.low), pixel(point, point.estimate.high)], colour, 2);
        }
        let highs = series.points.iter().map(|point| pixel(point, point.estimate.high));
        let lows = series.points.iter().rev().map(|point| pixel(point, point.estimate.low));
        canvas.polygon(highs.chain(lows).collect(), colour.mix(0.22).filled());
    }
    for (index, series) in shown.iter().enumerate() {
        let line: Vec<_> = series.points.iter().map(|point| pixel(point, point.estimate.mean)).collect();
        canvas.line(line.as_slice(), COLOURS[index], 2);
        line.iter().step_by(line.len().div_ceil(MOST_MARKED)).for_each(|&at| canvas.symbol(at, index));
    }

    let mut ticks: Vec<f64> = figure.points().map(|point| point.x).collect();
    ticks.sort_by(f64::total_cmp);
    ticks.dedup();
    let ticks = if ticks.len() > MOST_MARKED { along.ticks(11) } else { ticks };
    ticks.iter().for_each(|&at| canvas.line([(along.at(at), bottom), (along.at(at), bottom + 3)], SOFT, 1));
    canvas.top = bottom + 3;
    canvas.ticks(ticks.iter().map(|&tick| (along.at(tick), Unit::Number.exact(tick))));
    canvas.axis_title(&figure.label_axis, HPos::Center);
    canvas.top += 6;
    canvas.small_print(&format!("Bands are 95% intervals.{}", figure.series_left_out()));
}
