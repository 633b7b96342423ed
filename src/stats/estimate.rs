use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};
use statrs::function::beta::beta_reg;

/// The normal quantile of a two-sided 95% interval.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Past this many trials the normal curve is as good as the binomial, and far cheaper.
const MOST_EXACT_TRIALS: f64 = 5_000.0;

/// A measured figure with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The best guess.
    pub mean: f64,
    /// The low end of the interval.
    pub low: f64,
    /// The high end of the interval.
    pub high: f64,
    /// The number of games behind it.
    pub n: u64,
}

impl Estimate {
    /// Wilson's interval for a rate seen in `trials` independent trials, which came from `n` games.
    pub(crate) fn wilson(rate: f64, trials: f64, n: u64) -> Self {
        // With its luck taken off, a rate near a bound can stray past it.
        let (rate, weight) = (rate.clamp(0.0, 1.0), Z * Z / trials);
        let centre = (rate + weight / 2.0) / (1.0 + weight);
        let reach = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt() / (1.0 + weight);
        let (low, high) = ((centre - reach).clamp(0.0, rate), (centre + reach).clamp(rate, 1.0));
        Self { mean: rate, low, high, n }
    }

    /// `mean` give or take `reach`, cut to the values that are possible.
    pub(crate) fn around(mean: f64, reach: f64, (least, most): (f64, f64), n: u64) -> Self {
        Self { mean, low: (mean - reach).max(least).min(mean), high: (mean + reach).min(most).max(mean), n }
    }

    /// This figure less one from other games, by Newcombe's way of joining their intervals.
    pub(crate) fn minus(self, other: Self) -> Self {
        let mean = self.mean - other.mean;
        let low = mean - (self.mean - self.low).hypot(other.high - other.mean);
        let high = mean + (self.high - self.mean).hypot(other.mean - other.low);
        Self { mean, low, high, n: self.n.min(other.n) }
    }

    /// Widened so that `comparisons` such intervals hold all at once.
    pub(crate) fn among(self, comparisons: usize) -> Self {
        let wider = super::widening(comparisons);
        let widen = |end: f64| self.mean + wider * (end - self.mean);
        Self { low: widen(self.low), high: widen(self.high), ..self }
    }

    /// For a rate: the chance of one this high or higher, if the truth is `rate`. It is the exact binomial
    /// tail, since Wilson's interval is too bold in its tails when games are few.
    pub(crate) fn p_value_above(&self, rate: f64) -> f64 {
        if self.mean <= rate || self.low >= self.mean {
            return f64::from(self.mean <= rate);
        }
        if rate <= 0.0 || rate >= 1.0 {
            return f64::from(rate >= 1.0);
        }
        // The trials for which Wilson's interval ends where this one does.
        let trials = (Z * Z * self.low * (1.0 - self.low) / (self.mean - self.low).powi(2)).max(1.0);
        let hits = self.mean.min(1.0) * trials;
        if trials <= MOST_EXACT_TRIALS {
            return beta_reg(hits, trials - hits + 1.0, rate);
        }
        Normal::standard().sf((hits - 0.5 - rate * trials) / (trials * rate * (1.0 - rate)).sqrt())
    }

    /// The same, of one this low or lower.
    pub(crate) fn p_value_below(&self, rate: f64) -> f64 {
        let (mean, low, high) = (1.0 - self.mean, 1.0 - self.high, 1.0 - self.low);
        Self { mean, low, high, n: self.n }.p_value_above(1.0 - rate)
    }

    pub(crate) fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Half the width of Student's 95% interval, from the plug-in variance of a mean of `n` games.
pub(super) fn student_reach(variance: f64, n: u64) -> f64 {
    if n < 2 {
        return f64::INFINITY;
    }
    let freedom = (n - 1) as f64;
    // The series is exact to six places from here on, and far cheaper.
    let quantile = match StudentsT::new(0.0, 1.0, freedom) {
        Ok(student) if n < 2_000 => student.inverse_cdf(0.975),
        _ => Z + (Z * Z * Z + Z) / (4.0 * freedom),
    };
    quantile * (variance.max(0.0) * n as f64 / freedom).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn none_of_a_thousand_has_an_upper_bound_above_zero() {
        let estimate = Estimate::wilson(0.0, 1000.0, 1000);
        assert_eq!(estimate.low, 0.0);
        assert!((estimate.high - 0.003_827).abs() < 1e-6);
    }

    #[test]
    fn wilson_matches_the_textbook() {
        let estimate = Estimate::wilson(81.0 / 263.0, 263.0, 263);
        assert!((estimate.low - 0.2553).abs() < 5e-5 && (estimate.high - 0.3662).abs() < 5e-5);
    }

    #[test]
    fn a_p_value_is_the_binomial_tail() {
        let eight_of_ten = Estimate::wilson(0.8, 10.0, 10);
        assert!((eight_of_ten.p_value_above(0.5) - 56.0 / 1024.0).abs() < 1e-9);
        assert!((Estimate::wilson(0.0, 10.0, 10).p_value_below(0.5) - 1.0 / 1024.0).abs() < 1e-9);
        assert_eq!(eight_of_ten.p_value_below(0.5), 1.0);
    }

    #[test]
    fn a_difference_matches_newcombes_example() {
        let found = Estimate::wilson(56.0 / 70.0, 70.0, 70).minus(Estimate::wilson(48.0 / 80.0, 80.0, 80));
        assert!((found.low - 0.0524).abs() < 5e-5 && (found.high - 0.3339).abs() < 5e-5, "{found:?}");
    }

    #[test]
    fn student_quantiles_match_the_tables() {
        for (n, quantile) in [(2, 12.7062), (11, 2.2281), (1_001, 1.9623), (10_001, 1.9602)] {
            let unit_error = (n - 1) as f64 / n as f64;
            assert!((student_reach(unit_error, n) - quantile).abs() < 1e-4, "{n}");
        }
    }
}
