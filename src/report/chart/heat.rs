use indexmap::IndexSet;
use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;

use super::axis::{Axis, extent};
use super::canvas::{Canvas, INK, LINE, MARGIN, PAPER, RIGHT, TEXT_SIZE, WIDTH};
use super::text::{width, wrap};
use super::{Figure, Point, Series};

/// Pale to dark, so that the order survives colour blindness and grey print.
const RISING: [[u8; 3]; 4] = [[255, 250, 225], [254, 196, 79], [217, 95, 14], [102, 37, 6]];
/// Blue below the reference and orange above it.
const PARTING: [[u8; 3]; 5] = [[8, 81, 156], [126, 184, 218], [246, 246, 246], [253, 174, 97], [179, 70, 4]];
const SCALE_STEPS: i32 = 30;

/// The colours of a figure's values.
pub(super) struct Shades {
    range: (f64, f64),
    stops: &'static [[u8; 3]],
}

impl Shades {
    pub fn of(figure: &Figure) -> Self {
        let (least, most) = extent(figure.points().map(|point| point.estimate.mean));
        // The scale is never finer than the intervals, or noise would look like a pattern.
        let noise = extent(figure.points().map(|point| point.estimate.high - point.estimate.low)).1.max(1e-6);
        match figure.reference {
            Some((centre, _)) => {
                let reach = (most - centre).max(centre - least).max(noise);
                Self { range: (centre - reach, centre + reach), stops: &PARTING }
            }
            None => Self { range: (least, most.max(least + noise)), stops: &RISING },
        }
    }

    pub fn at(&self, value: f64) -> RGBColor {
        let part = ((value - self.range.0) / (self.range.1 - self.range.0)).clamp(0.0, 1.0);
        let place = part * (self.stops.len() - 1) as f64;
        let below = (place as usize).min(self.stops.len() - 2);
        let blend = |channel: usize| {
            let [from, to] = [below, below + 1].map(|stop| f64::from(self.stops[stop][channel]));
            (from + (to - from) * (place - below as f64)).round() as u8
        };
        RGBColor(blend(0), blend(1), blend(2))
    }

    /// Draws the scale, with its name.
    pub fn explain(&self, canvas: &mut Canvas, figure: &Figure) {
        let (left, top, (least, most)) = (WIDTH / 2 - SCALE_STEPS * 6, canvas.top + 10, self.range);
        for step in 0..SCALE_STEPS {
            let value = least + (most - least) * (f64::from(step) + 0.5) / f64::from(SCALE_STEPS);
            canvas.rectangle([(left + step * 12, top), (left + step * 12 + 13, top + 12)], self.at(value));
        }
        let axis = Axis::over([least, most], (left, left + SCALE_STEPS * 12));
        canvas.top = top + 12;
        canvas.ticks(axis.ticks(7).iter().map(|&tick| (axis.at(tick), figure.unit.exact(tick))));
        canvas.axis_title(&figure.figure_title(), HPos::Center);
        canvas.top += 6;
    }
}

/// The colour of text that can be read on `fill`.
pub(super) fn ink_on(RGBColor(red, green, blue): RGBColor) -> RGBColor {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1250 { PAPER } else { INK }
}

pub(super) fn draw(canvas: &mut Canvas, figure: &Figure, row_axis: &str) {
    let (shades, unit) = (Shades::of(figure), figure.unit);
    let columns: IndexSet<&str> = figure.points().map(|point| point.label.as_str()).collect();
    let labels: Vec<_> = figure.series.iter().map(|row| wrap(&row.label, TEXT_SIZE, 150, 2)).collect();
    let left = MARGIN + labels.iter().flatten().map(|line| width(line, TEXT_SIZE)).max().unwrap_or(0) + 8;
    let edge = |column: usize| left + (RIGHT - left) * column as i32 / columns.len() as i32;
    let room = edge(1) - left - 3;
    let decimals = figure.decimals();
    let mean = |point: &Point| unit.fixed(point.estimate.mean, decimals);
    let interval = |point: &Point| unit.range(point.estimate, decimals);
    let is_printed = |row: &Series, point: &Point| figure.printed.iter().eq([&point.label, &row.label]);
    let has_means = figure.points().all(|point| width(&mean(point), 12) <= room);
    let has_intervals = figure.points().all(|point| width(&interval(point), 10) <= room);
    let height = if labels.len() > 16 && labels.iter().all(|lines| lines.len() == 1) { 19 } else { 38 };

    canvas.axis_title(row_axis, HPos::Left);
    canvas.top += 4;
    for (row, label) in figure.series.iter().zip(&labels) {
        let middle = canvas.top + height / 2;
        canvas.lines(label, (left - 8, middle), HPos::Right);
        for point in &row.points {
            let column = columns.get_index_of(point.label.as_str()).unwrap_or(0);
            let (from, to, fill) = (edge(column), edge(column + 1), shades.at(point.estimate.mean));
            canvas.rectangle([(from, canvas.top), ((to - 1).max(from + 1), canvas.top + height - 1)], fill);
            if is_printed(row, point) {
                let (left, right, top, bottom) = (from + 1, to - 3, canvas.top + 1, canvas.top + height - 3);
                let frame = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)];
                canvas.line(frame, ink_on(fill), 3);
            }
            let write = |text: String, down: i32, size: i32| {
                canvas.text(&text, ((from + to) / 2, middle + down), HPos::Center, size, ink_on(fill));
            };
            if has_means && has_intervals && height > 2 * LINE {
                write(mean(point), -7, 12);
                write(interval(point), 8, 10);
            } else if has_means {
                write(mean(point), 0, 12);
            }
        }
        canvas.top += height;
    }
    let centre = |column: usize| (edge(column) + edge(column + 1)) / 2;
    if room >= 50 {
        let heads: Vec<_> = columns.iter().map(|label| wrap(label, TEXT_SIZE, room, 3)).collect();
        let height = heads.iter().map(Vec::len).max().unwrap_or(1) as i32 * LINE + 6;
        for (column, lines) in heads.iter().enumerate() {
            canvas.lines(lines, (centre(column), canvas.top + height / 2), HPos::Center);
        }
        canvas.top += height;
    } else {
        let short = |label: &str| wrap(label, TEXT_SIZE, 90, 1).concat();
        canvas.ticks(columns.iter().enumerate().map(|(column, label)| (centre(column), short(label))));
    }
    canvas.axis_title(&figure.label_axis, HPos::Center);
    shades.explain(canvas, figure);
    let centre = figure.reference.iter().map(|(at, name)| format!("Palest: {name} ({}). ", unit.exact(*at)));
    let has_printed = figure.series.iter().any(|row| row.points.iter().any(|point| is_printed(row, point)));
    let framed = if has_printed { "Framed: as printed. " } else { "" };
    canvas.small_print(&format!(
        "{framed}{}The table has every cell's 95% interval.",
        centre.collect::<String>()
    ));
}
