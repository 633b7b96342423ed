//! A small neural network in integers, so that it gives the same answer on every processor.
//!
//! It has one hidden layer and one output. The first hidden unit is linear, and the others are rectified.

/// The number of hidden units.
pub const HIDDEN: usize = 32;
/// The most inputs that a network can have.
pub const MAX_INPUTS: usize = 128;

/// An input or a hidden unit of 1.0, as an integer.
pub const INPUT_ONE: i32 = 256;
/// A weight of 1.0, as an integer.
pub const WEIGHT_ONE: i32 = 1 << WEIGHT_BITS;
const WEIGHT_BITS: u32 = 10;

// With these three limits and `MAX_INPUTS`, no sum can overflow 32 bits.
const MAX_INPUT: i32 = 8 * INPUT_ONE;
pub const MAX_WEIGHT: i32 = 4 * WEIGHT_ONE;
const MAX_ACTIVATION: i32 = 32 * INPUT_ONE;

/// The least that each hidden unit can be.
const MIN_ACTIVATIONS: [i32; HIDDEN] = {
    let mut least = [0; HIDDEN];
    least[0] = -MAX_ACTIVATION;
    least
};

/// One weight for each hidden unit.
pub type Weights = [i16; HIDDEN];

/// What has reached each hidden unit so far. Inputs that several actions share are added to it only once.
pub type Sums = [i32; HIDDEN];

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// By pair of inputs, then by hidden unit. Vector instructions multiply and add such a pair in one step.
    pairs: Vec<[[i16; 2]; HIDDEN]>,
    pub bias: Weights,
    pub output: Weights,
}

impl Network {
    /// `inputs` has the weights of each input, and an even length.
    pub fn new(inputs: &[Weights], bias: Weights, output: Weights) -> Self {
        let interleave =
            |[first, second]: &[Weights; 2]| std::array::from_fn(|unit| [first[unit], second[unit]]);
        Self { pairs: inputs.as_chunks().0.iter().map(interleave).collect(), bias, output }
    }

    pub fn weights_of_input(&self, input: usize) -> Weights {
        self.pairs[input / 2].map(|pair| pair[input % 2])
    }

    /// The sums before any input.
    #[inline]
    pub fn start(&self) -> Sums {
        self.bias.map(|bias| i32::from(bias) * INPUT_ONE)
    }

    /// Adds `inputs`, which begin at the network's input number `first`. Both that and their count are even.
    #[inline]
    pub fn add(&self, sums: &mut Sums, first: usize, inputs: &[i16]) {
        let (weights, inputs) = (&self.pairs[first / 2..], inputs.as_chunks().0);
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { avx2::add(sums, weights, inputs) };
        }
        add_plainly(sums, weights, inputs);
    }

    /// The output, once every input is in `sums`.
    #[inline]
    pub fn finish(&self, sums: &Sums) -> f32 {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { avx2::finish(self, sums) };
        }
        self.finish_plainly(sums)
    }

    #[inline(always)]
    fn finish_plainly(&self, sums: &Sums) -> f32 {
        let terms =
            activations(sums).into_iter().zip(self.output).map(|(unit, weight)| unit * i32::from(weight));
        terms.sum::<i32>() as f32 / (INPUT_ONE * WEIGHT_ONE) as f32
    }

    /// The sums of a whole row of inputs.
    #[inline]
    pub fn sums(&self, inputs: &[i16]) -> Sums {
        let mut sums = self.start();
        self.add(&mut sums, 0, inputs);
        sums
    }
}

/// The hidden units, in parts of [`INPUT_ONE`].
#[inline(always)]
pub fn activations(sums: &Sums) -> [i32; HIDDEN] {
    std::array::from_fn(|unit| (sums[unit] >> WEIGHT_BITS).max(MIN_ACTIVATIONS[unit]).min(MAX_ACTIVATION))
}

/// Whether a hidden unit is between its limits, where it follows its inputs.
#[inline]
pub fn is_responsive(unit: usize, activation: i32) -> bool {
    activation > MIN_ACTIVATIONS[unit] && activation < MAX_ACTIVATION
}

/// Rounds features to inputs. A feature past ±8 counts as ±8.
#[inline]
pub fn quantize(features: &[f32], inputs: &mut [i16]) {
    // Adding 1.5 × 2^23 leaves the rounded number in the low bits. Unlike `as`, that compiles to vector code.
    const ROUNDER: f32 = 12_582_912.0;
    let limit = MAX_INPUT as f32;
    for (input, feature) in inputs.iter_mut().zip(features) {
        let scaled = feature * INPUT_ONE as f32;
        let below = if scaled < limit { scaled } else { limit };
        let within = if below > -limit { below } else { -limit };
        *input = (within + ROUNDER).to_bits() as i16;
    }
}

fn add_plainly(sums: &mut Sums, weights: &[[[i16; 2]; HIDDEN]], inputs: &[[i16; 2]]) {
    for (weights, inputs) in weights.iter().zip(inputs) {
        let [first, second] = inputs.map(i32::from);
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += first * i32::from(weight[0]) + second * i32::from(weight[1]);
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
    use std::mem::transmute;

    use super::{HIDDEN, Network, Sums};

    type Vectors = [__m256i; HIDDEN / 8];

    #[target_feature(enable = "avx2")]
    pub fn add(sums: &mut Sums, weights: &[[[i16; 2]; HIDDEN]], inputs: &[[i16; 2]]) {
        // SAFETY: each transmute is by value, between arrays of integers that have the same size.
        unsafe {
            let mut totals = transmute::<Sums, Vectors>(*sums);
            for (&weights, &pair) in weights.iter().zip(inputs) {
                let pair = _mm256_set1_epi32(transmute::<[i16; 2], i32>(pair));
                for (total, weights) in
                    totals.iter_mut().zip(transmute::<[[i16; 2]; HIDDEN], Vectors>(weights))
                {
                    *total = _mm256_add_epi32(*total, _mm256_madd_epi16(weights, pair));
                }
            }
            *sums = transmute::<Vectors, Sums>(totals);
        }
    }

    #[target_feature(enable = "avx2")]
    pub fn finish(network: &Network, sums: &Sums) -> f32 {
        network.finish_plainly(sums)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Luck;

    #[test]
    fn vector_instructions_agree_with_plain_arithmetic_up_to_the_limits() {
        let mut stream = Luck::of_game(1, 0).stream([0]);
        for round in 0..200 {
            // The first round has every number at its limit, where a sum would overflow if any could.
            let mut number = |limit: i32| match round {
                0 => limit as i16,
                _ => (stream.below(2 * limit as usize + 1) as i32 - limit) as i16 / (1 + round % 50),
            };
            let rows: Vec<Weights> =
                (0..MAX_INPUTS + 2).map(|_| [0; HIDDEN].map(|_| number(MAX_WEIGHT))).collect();
            let inputs: Vec<i16> = (0..MAX_INPUTS).map(|_| number(MAX_INPUT)).collect();
            let network = Network::new(&rows[2..], rows[0], rows[1]);

            let exact: [i64; HIDDEN] = std::array::from_fn(|unit| {
                let terms = rows[2..]
                    .iter()
                    .zip(&inputs)
                    .map(|(row, &input)| i64::from(row[unit]) * i64::from(input));
                terms.sum::<i64>() + i64::from(rows[0][unit]) * i64::from(INPUT_ONE)
            });
            let mut plain = network.start();
            add_plainly(&mut plain, &network.pairs, inputs.as_chunks().0);
            assert_eq!(plain.map(i64::from), exact);
            assert_eq!(network.sums(&inputs), plain);
            assert_eq!(network.finish(&plain), network.finish_plainly(&plain));
        }
    }

    #[test]
    fn features_are_rounded_and_limited() {
        let mut inputs = [0; 5];
        quantize(&[1.0, -0.25, 0.003, 100.0, f32::NEG_INFINITY], &mut inputs);
        assert_eq!(inputs, [256, -64, 1, 2048, -2048]);
    }
}
