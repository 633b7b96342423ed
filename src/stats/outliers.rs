use statrs::distribution::{ContinuousCDF, Normal};

use super::Estimate;
use super::estimate::Z;

/// How many times wider 95% intervals must be for `comparisons` of them to hold all at once (Bonferroni).
pub(crate) fn widening(comparisons: usize) -> f64 {
    Normal::standard().inverse_cdf(1.0 - 0.025 / comparisons.max(1) as f64) / Z
}

/// The average of `estimates`, and which of them differ from it. If none truly does, the chance that
/// any is flagged is about 5%, however many there are.
pub(crate) fn outliers(estimates: &[Estimate]) -> (f64, Vec<bool>) {
    // Weighted by their games, or one card that was hardly seen would move the mark for all.
    let games = estimates.iter().map(|estimate| estimate.n as f64).sum::<f64>().max(1.0);
    let weight = |estimate: &Estimate| estimate.n as f64 / games;
    let average: f64 = estimates.iter().map(|estimate| weight(estimate) * estimate.mean).sum();
    let variance = |estimate: &Estimate| (weight(estimate) * (estimate.high - estimate.low) / 2.0).powi(2);
    let (all_variance, widening) = (estimates.iter().map(variance).sum::<f64>(), widening(estimates.len()));
    let differs = |estimate: &Estimate| {
        let Estimate { mean, low, high, n } = *estimate;
        let arm = if mean > average { mean - low } else { high - mean };
        let reach =
            (arm * (1.0 - weight(estimate))).hypot((all_variance - variance(estimate)).max(0.0).sqrt());
        n >= FEWEST_GAMES && (mean - average).abs() > widening * reach + 1e-12
    };
    (average, estimates.iter().map(differs).collect())
}

/// A handful of games that happen to agree give an interval too narrow to flag a card by.
const FEWEST_GAMES: u64 = 30;

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn table(rates: &[f64], seed: u64) -> Vec<Estimate> {
        let mut chance = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let mut play = |&rate: &f64| (0..400).filter(|_| chance.random_bool(rate)).count() as f64 / 400.0;
        rates.iter().map(|rate| Estimate::wilson(play(rate), 400.0, 400)).collect()
    }

    #[test]
    fn forty_equal_cards_seldom_have_an_outlier() {
        // Judged one at a time, about 350 of the 400 tables would have one.
        let alarms = (0..400).filter(|&seed| outliers(&table(&[0.5; 40], seed)).1.contains(&true)).count();
        assert!((8..=32).contains(&alarms), "{alarms}");
    }

    #[test]
    fn a_card_that_differs_is_flagged() {
        let mut rates = [0.5; 40];
        (rates[3], rates[7]) = (0.65, 0.35);
        let flagged_alone = |&seed: &u64| {
            let flags = outliers(&table(&rates, seed)).1;
            (0..40).filter(|&card| flags[card]).eq([3, 7])
        };
        // One table in twenty flags a third card by chance.
        assert!((0..100).filter(flagged_alone).count() >= 88);
    }

    #[test]
    fn widening_matches_the_tables() {
        assert!((widening(1) - 1.0).abs() < 1e-6 && (widening(10) * Z - 2.807).abs() < 1e-3);
    }
}
