use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::Figure;
use crate::report::wording::Unit;

/// Places values between two pixels.
pub(super) struct Axis {
    range: RangedCoordf64,
    pixels: (i32, i32),
}

impl Axis {
    /// An axis that holds all of `values`.
    pub fn over(values: impl IntoIterator<Item = f64>, pixels: (i32, i32)) -> Self {
        let (least, most) = extent(values);
        let (least, most) = if most - least > 1e-9 { (least, most) } else { (least, least + 1.0) };
        Self { range: (least..most).into(), pixels }
    }

    /// An axis that holds a figure's intervals, marks, reference and zone, and `origin`, with some air.
    pub fn of_figures(figure: &Figure, origin: Option<f64>, pixels: (i32, i32)) -> Self {
        let ends =
            figure.points().flat_map(|p| [Some(p.estimate.low), Some(p.estimate.high), p.mark]).flatten();
        let guides =
            figure.zone.iter().flat_map(|zone| zone.0).chain(figure.reference.iter().map(|line| line.0));
        let (least, most) = extent(ends.chain(guides).chain(origin));
        let air = if most > least { (most - least) * 0.05 } else { most.abs() * 0.05 };
        let floor = if least >= 0.0 { 0.0 } else { f64::MIN };
        let ceiling = if figure.unit == Unit::Chance { 1.0 } else { f64::MAX };
        Self::over([(least - air).max(floor), (most + air).min(ceiling)], pixels)
    }

    pub fn at(&self, value: f64) -> i32 {
        let range = self.range.range();
        let part = ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0);
        self.pixels.0 + (part * f64::from(self.pixels.1 - self.pixels.0)).round() as i32
    }

    /// At most `most` round values.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        self.range.key_points(most)
    }
}

/// The least and the greatest of the finite values, or zeros.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let pairs = values.into_iter().filter(|value| value.is_finite()).map(|value| (value, value));
    pairs.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default()
}
