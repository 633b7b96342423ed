//! The conditional logit: a side's chance to win is in proportion to `exp` of a weighted sum of its terms.

use super::{dot, invert};

/// A faint penalty on the squares of the weights, which keeps the weight of a term that never lost finite.
const RIDGE_PENALTY: f64 = 0.05;
/// The fit stops once no weight moves by more than this.
const SETTLED: f64 = 1e-6;

/// One seat in one game, or in several that have the same terms.
pub(super) struct Side {
    /// The index of a weight, and what that is multiplied by. An index may come several times.
    pub terms: Vec<(usize, f64)>,
    /// Its share of the wins.
    pub won: f64,
}

pub(super) struct Logit {
    pub weights: Vec<f64>,
    pub covariance: Vec<Vec<f64>>,
}

/// A term that the fit left out, and what the games say of its weight.
#[derive(Clone)]
pub(super) struct Trial {
    gradient: f64,
    hessian: f64,
    /// Its entry of the Hessian with each weight of the fit.
    shared: Vec<f64>,
}

impl Logit {
    /// `games` is called once for each of Newton's steps, so that no game has to be kept.
    pub fn fit<I: Iterator<Item = Vec<Side>>>(size: usize, games: impl Fn() -> I) -> Self {
        let mut fit = Self { weights: vec![0.0; size], covariance: Vec::new() };
        for _ in 0..100 {
            let mut gradient: Vec<f64> = fit.weights.iter().map(|weight| -RIDGE_PENALTY * weight).collect();
            let mut hessian = vec![vec![0.0; size]; size];
            (0..size).for_each(|index| hessian[index][index] = RIDGE_PENALTY);
            for sides in games() {
                let expected = fit.expected(&sides);
                for (seat, side) in sides.iter().enumerate() {
                    for &(index, times) in &side.terms {
                        gradient[index] += times * (side.won - expected[seat]);
                        add_hessian(&mut hessian[index], times, seat, &sides, &expected);
                    }
                }
            }
            fit.covariance = invert(hessian);
            let step: Vec<f64> = fit.covariance.iter().map(|row| dot(row, &gradient)).collect();
            let longest = step.iter().fold(0.0, |longest, part| part.abs().max(longest));
            // Newton's method overshoots from afar.
            fit.weights.iter_mut().zip(step).for_each(|(weight, part)| *weight += part / longest.max(1.0));
            if longest < SETTLED {
                break;
            }
        }
        fit
    }

    /// Each side's expected share of the win, which is 0 for all in a game that had no winner.
    pub fn expected(&self, sides: &[Side]) -> Vec<f64> {
        let sum = |side: &Side| side.terms.iter().map(|&(index, times)| self.weights[index] * times).sum();
        let mut odds: Vec<f64> = sides.iter().map(sum).collect();
        let best = odds.iter().copied().fold(f64::MIN, f64::max);
        odds.iter_mut().for_each(|odds| *odds = (*odds - best).exp());
        let scale = sides.iter().map(|side| side.won).sum::<f64>() / odds.iter().sum::<f64>();
        odds.iter_mut().for_each(|odds| *odds *= scale);
        odds
    }

    /// The covariance of two weighted sums of the first weights.
    pub fn covariance_of(&self, one: &[f64], other: &[f64]) -> f64 {
        self.covariance.iter().zip(one).map(|(row, times)| times * dot(row, other)).sum()
    }
}

/// Adds one game's part of the Hessian between a term of `seat` and every weight.
fn add_hessian(row: &mut [f64], times: f64, seat: usize, sides: &[Side], expected: &[f64]) {
    let games = expected.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for (other, side) in sides.iter().enumerate() {
        let shared = times * expected[seat] * (f64::from(other == seat) - expected[other] / games);
        side.terms.iter().for_each(|&(index, times)| row[index] += shared * times);
    }
}

impl Trial {
    pub fn new(fit: &Logit) -> Self {
        Self { gradient: 0.0, hessian: 0.0, shared: vec![0.0; fit.weights.len()] }
    }

    /// Adds a game in which the term is 1 for `seats`, and 0 for the others.
    pub fn add(&mut self, seats: &[usize], sides: &[Side], expected: &[f64]) {
        let chance: f64 = seats.iter().map(|&seat| expected[seat]).sum();
        self.hessian += chance * (1.0 - chance);
        for &seat in seats {
            self.gradient += sides[seat].won - expected[seat];
            add_hessian(&mut self.shared, 1.0, seat, sides, expected);
        }
    }

    /// The weight that one more of Newton's steps would give it, with its variance. This is Rao's score test.
    pub fn weight(&self, fit: &Logit) -> (f64, f64) {
        let own = self.hessian - fit.covariance_of(&self.shared, &self.shared);
        let variance = 1.0 / (own.max(0.0) + RIDGE_PENALTY);
        (self.gradient * variance, variance)
    }
}
