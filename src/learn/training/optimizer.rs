//! The weights as training keeps them, and Kingma and Ba's Adam rule that moves them.

use serde::{Deserialize, Serialize};

use super::gradient::{EXTRA_ROWS, Row};
use crate::engine::Stream;
use crate::learn::network::{HIDDEN, MAX_WEIGHT, Network, WEIGHT_ONE, Weights};
use crate::learn::{Layout, Model};

/// How much of the running means of the gradient, and of its square, each step keeps.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.995;
/// A gradient far below this is noise from a feature that hardly ever varies, and moves no weight much.
const SMALLEST_GRADIENT: f32 = 1e-4;
/// Each step pulls a weight toward 0 by this share of the learning rate, so that noise does not build up in it.
const WEIGHT_DECAY: f32 = 0.02;
/// The largest first output weight of a hidden unit. It is small, so that a new model plays as its first guess does.
const FIRST_OUTPUT: f32 = 0.03;

/// Every network's rows, one network after another. A [`Model`] is these weights rounded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Optimizer {
    weights: Vec<Row>,
    mean: Vec<Row>,
    square: Vec<Row>,
    steps: i32,
}

/// The first row of each network, and then the number of rows in all.
pub fn row_offsets(layout: &Layout) -> Vec<usize> {
    let ends = layout.networks().scan(0, |end, kind| {
        *end += kind.width() + EXTRA_ROWS;
        Some(*end)
    });
    [0].into_iter().chain(ends).collect()
}

impl Optimizer {
    /// Starts from `model`. Hidden units that it does not use get random weights, or they would all learn the same.
    pub fn new(model: &Model, stream: &mut Stream) -> Self {
        let mut uniform = |limit: f32| limit * (stream.below(2001) as f32 / 1000.0 - 1.0);
        let mut weights = Vec::new();
        for (kind, network) in model.layout.networks().zip(&model.networks) {
            let rows = (0..kind.width()).map(|input| network.weights_of_input(input));
            let rows = rows.chain([network.bias, network.output]);
            let mut rows: Vec<Row> =
                rows.map(|row| row.map(|weight| f32::from(weight) / WEIGHT_ONE as f32)).collect();
            let spread = (3.0 / kind.width() as f32).sqrt();
            for unit in (0..HIDDEN).filter(|&unit| network.output[unit] == 0) {
                rows.iter_mut().for_each(|row| row[unit] = uniform(spread));
                rows[kind.width() + 1][unit] = uniform(FIRST_OUTPUT);
            }
            weights.extend(rows);
        }
        let zeros = vec![[0.0; HIDDEN]; weights.len()];
        Self { weights, mean: zeros.clone(), square: zeros, steps: 0 }
    }

    /// Moves each weight up its gradient, by about `rate` at most.
    pub fn step(&mut self, gradient: impl Iterator<Item = f32>, rate: f32) {
        self.steps += 1;
        // The running means start at 0, and these undo that bias.
        let [mean_scale, square_scale] = [MEAN_DECAY, SQUARE_DECAY].map(|decay| 1.0 - decay.powi(self.steps));
        let limit = (MAX_WEIGHT / WEIGHT_ONE) as f32;
        let [weights, means, squares] = [&mut self.weights, &mut self.mean, &mut self.square]
            .map(|rows| rows.as_flattened_mut().iter_mut());
        for (((weight, mean), square), gradient) in weights.zip(means).zip(squares).zip(gradient) {
            *mean += (1.0 - MEAN_DECAY) * (gradient - *mean);
            *square += (1.0 - SQUARE_DECAY) * (gradient * gradient - *square);
            let direction = *mean / mean_scale / ((*square / square_scale).sqrt() + SMALLEST_GRADIENT);
            // A weight with no gradient belongs to something that these games lack, and keeps what it has learned.
            let decay = if gradient == 0.0 { 0.0 } else { WEIGHT_DECAY * *weight };
            *weight = (*weight + rate * (direction - decay)).clamp(-limit, limit);
        }
    }

    pub fn model(&self, layout: &'static Layout, games: u64) -> Model {
        let round = |row: &Row| -> Weights { row.map(|weight| (weight * WEIGHT_ONE as f32).round() as i16) };
        let rows: Vec<Weights> = self.weights.iter().map(round).collect();
        let offsets = row_offsets(layout);
        let networks = offsets.windows(2).map(|ends| match &rows[ends[0]..ends[1]] {
            [inputs @ .., bias, output] => Network::new(inputs, *bias, *output),
            _ => unreachable!("every network has the extra rows"),
        });
        Model { layout, networks: networks.collect(), games }
    }
}
