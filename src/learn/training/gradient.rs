//! Backpropagation: how each weight would change a network's output.

use crate::learn::network::{HIDDEN, INPUT_ONE, Network, Sums, WEIGHT_ONE, activations, is_responsive};

/// A number for each hidden unit.
pub type Row = [f32; HIDDEN];

/// The rows that follow a network's inputs: its bias, and its output weights.
pub const EXTRA_ROWS: usize = 2;

/// The gradient for one network: a row for each input, then the extra rows.
pub struct NetworkGradient<'a> {
    pub network: &'a Network,
    pub rows: &'a mut [Row],
}

impl NetworkGradient<'_> {
    /// Adds `scale` times the output's gradient for the bias and the output weights, and returns that for the sums.
    #[inline(always)]
    pub fn add_output(&mut self, sums: &Sums, scale: f32) -> Row {
        let [.., bias, output] = &mut *self.rows else { unreachable!("every network has the extra rows") };
        let mut of_sums = [0.0; HIDDEN];
        for (unit, activation) in activations(sums).into_iter().enumerate() {
            output[unit] += scale * activation as f32 / INPUT_ONE as f32;
            if is_responsive(unit, activation) {
                of_sums[unit] = scale * f32::from(self.network.output[unit]) / WEIGHT_ONE as f32;
            }
        }
        add_scaled(bias, &of_sums, 1.0);
        of_sums
    }

    /// Adds the gradient for the weights of `inputs`, which begin at the network's input number `first`.
    #[inline(always)]
    pub fn add_inputs(&mut self, first: usize, inputs: &[i16], of_sums: &Row) {
        for (row, &input) in self.rows[first..].iter_mut().zip(inputs).filter(|(_, input)| **input != 0) {
            add_scaled(row, of_sums, f32::from(input) / INPUT_ONE as f32);
        }
    }
}

#[inline(always)]
pub fn add_scaled(row: &mut Row, other: &Row, scale: f32) {
    row.iter_mut().zip(other).for_each(|(sum, term)| *sum += scale * term);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Luck;
    use crate::learn::network::Weights;

    #[test]
    fn the_gradient_predicts_what_a_small_change_of_a_weight_does() {
        let mut stream = Luck::of_game(3, 0).stream([0]);
        let weights: Vec<Weights> =
            (0..6).map(|_| [0; HIDDEN].map(|_| stream.below(2001) as i16 - 1000)).collect();
        let build = |weights: &[Weights]| Network::new(&weights[..4], weights[4], weights[5]);
        let (network, inputs) = (build(&weights), [700, -400, 0, 256]);
        let mut rows = [[0.0; HIDDEN]; 4 + EXTRA_ROWS];
        let mut gradient = NetworkGradient { network: &network, rows: &mut rows };
        let of_sums = gradient.add_output(&network.sums(&inputs), 1.0);
        gradient.add_inputs(0, &inputs, &of_sums);

        let output = |network: &Network| network.finish(&network.sums(&inputs));
        let (step, mut checked) = (64, 0);
        for (row, unit) in (0..6).flat_map(|row| (0..HIDDEN).map(move |unit| (row, unit))) {
            // A unit that the step could switch on or off has no one slope.
            if network.sums(&inputs)[unit].abs() > i32::from(step) * 700 {
                let mut changed = weights.clone();
                changed[row][unit] += step;
                let slope =
                    (output(&build(&changed)) - output(&network)) * WEIGHT_ONE as f32 / f32::from(step);
                assert!((slope - rows[row][unit]).abs() < 0.07, "row {row}, unit {unit}");
                checked += usize::from(slope.abs() > 0.2);
            }
        }
        assert!(checked > 30);
    }
}
