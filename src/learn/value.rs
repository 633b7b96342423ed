//! Each seat's chance to win from a position.

use super::network::{MAX_INPUTS, Network, quantize};
use crate::engine::{MAX_SEATS, Seat, WHOLE_WIN, Winners};

/// A share of the win for each seat, by seat index.
pub type Chances = [f32; MAX_SEATS];

/// The shares of a game that has ended.
pub fn final_chances(winners: Winners) -> Chances {
    std::array::from_fn(|seat| winners.share(Seat::new(seat)) as f32 / WHOLE_WIN as f32)
}

/// The features of a position, from the side of each seat that can still win.
#[derive(Clone)]
pub struct SeatInputs {
    rows: [[i16; MAX_INPUTS]; MAX_SEATS],
    /// The inputs that each seat has, which is 0 for a seat that is out.
    widths: [usize; MAX_SEATS],
}

impl Default for SeatInputs {
    #[inline]
    fn default() -> Self {
        Self { rows: [[0; MAX_INPUTS]; MAX_SEATS], widths: [0; MAX_SEATS] }
    }
}

impl SeatInputs {
    #[inline]
    pub fn clear(&mut self) {
        self.widths = [0; MAX_SEATS];
    }

    #[inline]
    pub fn set(&mut self, seat: Seat, features: &[f32]) {
        quantize(features, &mut self.rows[seat.index()]);
        self.widths[seat.index()] = features.len().next_multiple_of(2);
    }

    /// The index and the inputs of each seat that was set.
    #[inline]
    pub(super) fn rows(&self) -> impl Iterator<Item = (usize, &[i16])> {
        let rows = self.rows.iter().zip(self.widths).map(|(row, width)| &row[..width]);
        rows.enumerate().filter(|(_, row)| !row.is_empty())
    }
}

/// The learned value of positions.
#[derive(Clone, Copy)]
pub struct Value<'a>(pub(super) &'a Network);

impl Value<'_> {
    /// The network scores each seat, and the chances are the softmax of those scores.
    pub fn chances(self, inputs: &SeatInputs) -> Chances {
        let mut scores = [f32::NEG_INFINITY; MAX_SEATS];
        for (seat, row) in inputs.rows() {
            scores[seat] = self.0.finish(&self.0.sums(row));
        }
        Self::chances_of(scores)
    }

    /// The score of one seat, from its features.
    #[inline]
    pub fn score<const N: usize>(self, features: &[f32; N]) -> f32 {
        let mut inputs = [0; MAX_INPUTS];
        quantize(features, &mut inputs);
        self.0.finish(&self.0.sums(&inputs[..N.next_multiple_of(2)]))
    }

    /// A seat that is out scores minus infinity.
    #[inline]
    pub fn chances_of(mut scores: [f32; MAX_SEATS]) -> Chances {
        softmax(&mut scores);
        scores
    }
}

/// Turns scores into chances that sum to 1, in proportion to their exponentials. All are 0 if no score is finite.
#[inline]
pub(super) fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = exp_of_negative(*score - highest));
    let total = scores.iter().sum::<f32>().max(1.0);
    scores.iter_mut().for_each(|score| *score /= total);
}

/// The exponential of `x <= 0`, as `(1 + x / 1024) ^ 1024`. The system's own differs in its last bits between machines.
#[inline]
fn exp_of_negative(x: f32) -> f32 {
    if x < -30.0 { 0.0 } else { (0..10).fold(1.0 + x / 1024.0, |power, _| power * power) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn softmax_is_close_to_the_exact_one_and_gives_nothing_to_a_seat_that_is_out() {
        let mut scores = [1.0, f32::NEG_INFINITY, 1.0 - 3f32.ln()];
        softmax(&mut scores);
        assert!((scores[0] - 0.75).abs() < 1e-3 && scores[1] == 0.0 && (scores[2] - 0.25).abs() < 1e-3);
    }
}
