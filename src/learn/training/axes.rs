//! The principal axes of a network's gradient over its inputs.
//!
//! Many features say nearly the same, and what tells them apart has a gradient too small to be followed. Along the
//! eigenvectors of the gradient's covariance, each direction gets a step of its own size. This is one-sided SOAP
//! (Vyas and others, 2024).

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

use super::gradient::{Row, add_scaled};

/// How much of the running covariance each step keeps.
const DECAY: f32 = 0.995;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axes {
    /// Both are square, with a row and a column for each input. Of the covariance only the lower half is kept.
    covariance: Vec<Vec<f32>>,
    axes: Vec<Vec<f32>>,
}

impl Axes {
    pub fn new(inputs: usize) -> Self {
        let axes =
            (0..inputs).map(|axis| (0..inputs).map(|input| f32::from(axis == input)).collect()).collect();
        Self { covariance: (1..=inputs).map(|length| vec![0.0; length]).collect(), axes }
    }

    pub fn observe(&mut self, gradient: &[Row]) {
        for (covariances, row) in self.covariance.iter_mut().zip(gradient) {
            for (covariance, other) in covariances.iter_mut().zip(gradient) {
                let products: [f32; 8] = std::array::from_fn(|lane| {
                    (lane..row.len()).step_by(8).map(|unit| row[unit] * other[unit]).sum()
                });
                *covariance = DECAY * *covariance + products.iter().sum::<f32>();
            }
        }
    }

    /// Fits the axes again, and carries `squares`, the mean squares along the old ones, over to them.
    pub fn update(&mut self, squares: &mut [Row]) {
        // Inputs that never vary keep axes of their own, so that their weights stay as they are.
        let live: Vec<usize> =
            (0..self.axes.len()).filter(|&input| self.covariance[input][input] > 0.0).collect();
        if live.is_empty() {
            return;
        }
        let entry = |a: usize, b: usize| f64::from(self.covariance[live[a.max(b)]][live[a.min(b)]]);
        let vectors = DMatrix::from_fn(live.len(), live.len(), entry).symmetric_eigen().eigenvectors;
        let old = std::mem::replace(&mut self.axes, Self::new(squares.len()).axes);
        for (column, &axis) in live.iter().enumerate() {
            live.iter()
                .enumerate()
                .for_each(|(row, &input)| self.axes[axis][input] = vectors[(row, column)] as f32);
        }
        let before = squares.to_vec();
        for (square, axis) in squares.iter_mut().zip(&self.axes) {
            *square = Row::default();
            for (earlier, old_axis) in before.iter().zip(&old) {
                let cosine: f32 = axis.iter().zip(old_axis).map(|(a, b)| a * b).sum();
                add_scaled(square, earlier, cosine * cosine);
            }
        }
    }

    /// Rows by input, as rows by axis. Any rows after the inputs' are kept as they are.
    pub fn along(&self, rows: &[Row]) -> Vec<Row> {
        self.turned(rows, |axis, input| self.axes[axis][input])
    }

    /// The other way.
    pub fn back(&self, rows: &[Row]) -> Vec<Row> {
        self.turned(rows, |input, axis| self.axes[axis][input])
    }

    fn turned(&self, rows: &[Row], weight: impl Fn(usize, usize) -> f32) -> Vec<Row> {
        let (count, mut turned) = (self.axes.len(), rows.to_vec());
        for (to, row) in turned[..count].iter_mut().enumerate() {
            let mut sum = Row::default();
            (0..count).for_each(|from| add_scaled(&mut sum, &rows[from], weight(to, from)));
            *row = sum;
        }
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_inputs_that_move_together_share_one_axis() {
        let (mut axes, gradient) = (Axes::new(3), [3.0, 0.0, 4.0].map(|term| [term; _]));
        axes.observe(&gradient);
        axes.update(&mut [Row::default(); 3]);
        let mut lengths: Vec<f32> = axes.along(&gradient).iter().map(|row| row[0].abs()).collect();
        lengths.sort_by(f32::total_cmp);
        assert!(lengths[1] < 1e-5 && (lengths[2] - 5.0).abs() < 1e-5, "{lengths:?}");
        assert!((axes.back(&axes.along(&gradient))[2][0] - 4.0).abs() < 1e-5);
    }
}
