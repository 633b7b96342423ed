//! The weights as training keeps them, and Kingma and Ba's Adam rule that moves them along each network's axes.

use serde::{Deserialize, Serialize};

use super::axes::Axes;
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
const WEIGHT_DECAY: f32 = 0.01;
/// The value learns at this part of the rate, since its scores span far less than those of a decision.
const VALUE_RATE: f32 = 0.3;
/// The steps between two fits of the axes.
const AXES_PERIOD: i32 = 100;
/// The largest first output weight of a hidden unit. It is small, so that a new model plays as its first guess does.
const FIRST_OUTPUT: f32 = 0.03;

/// Every network's rows, one network after another. A [`Model`] is these weights rounded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Optimizer {
    weights: Vec<Row>,
    mean: Vec<Row>,
    square: Vec<Row>,
    /// One for each network. `square` is kept along these.
    axes: Vec<Axes>,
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
        Self {
            weights,
            mean: zeros.clone(),
            square: zeros,
            axes: model.layout.networks().map(|kind| Axes::new(kind.width() + 1)).collect(),
            steps: 0,
        }
    }

    /// Moves the weights up their gradient, by about `rate` along each axis of each network's whitening.
    pub fn step(&mut self, layout: &Layout, gradient: impl Iterator<Item = f32>, rate: f32) {
        self.steps += 1;
        // The running means start at 0, and these undo that bias.
        let [mean_scale, square_scale] = [MEAN_DECAY, SQUARE_DECAY].map(|decay| 1.0 - decay.powi(self.steps));
        let mut rows = vec![[0.0; HIDDEN]; self.weights.len()];
        rows.as_flattened_mut().iter_mut().zip(gradient).for_each(|(slot, term)| *slot = term);
        let limit = (MAX_WEIGHT / WEIGHT_ONE) as f32;
        for (network, ends) in row_offsets(layout).windows(2).enumerate() {
            let (all, output) = (ends[0]..ends[1], ends[1] - ends[0] - 1);
            let (gradient, axes) = (&rows[all.clone()], &mut self.axes[network]);
            if gradient.as_flattened().iter().all(|&term| term == 0.0) {
                continue;
            }
            axes.observe(&gradient[..output]);
            if self.steps % AXES_PERIOD == 0 || self.steps == AXES_PERIOD / 5 {
                axes.update(&mut self.square[all.clone()][..output]);
            }
            let means = &mut self.mean[all.clone()];
            for (mean, term) in means.as_flattened_mut().iter_mut().zip(gradient.as_flattened()) {
                *mean += (1.0 - MEAN_DECAY) * (term - *mean);
            }
            let (along, mut direction) = (axes.along(gradient), axes.along(means));
            let squares = self.square[all.clone()].as_flattened_mut().iter_mut();
            for ((square, term), direction) in
                squares.zip(along.as_flattened()).zip(direction.as_flattened_mut())
            {
                *square += (1.0 - SQUARE_DECAY) * (term * term - *square);
                *direction /= mean_scale * ((*square / square_scale).sqrt() + SMALLEST_GRADIENT);
            }
            let rate = if network == 0 { VALUE_RATE * rate } else { rate };
            let (direction, weights) = (axes.back(&direction), self.weights[all].as_flattened_mut());
            for ((weight, direction), term) in
                weights.iter_mut().zip(direction.as_flattened()).zip(gradient.as_flattened())
            {
                // A weight with no gradient belongs to something that these games lack, and keeps what it has learned.
                let decay = if *term == 0.0 { 0.0 } else { WEIGHT_DECAY * *weight };
                *weight = (*weight + rate * (direction - decay)).clamp(-limit, limit);
            }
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
