use serde::{Deserialize, Serialize};

use super::estimate::{Z, student_reach};
use super::scorecard::Entry;
use super::{Estimate, Metric, Scale};

/// Sums of products of two entries: total by total, total by trials, trials by total, trials by trials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Products([i128; 4]);

impl Products {
    #[inline]
    fn add(&mut self, a: Entry, b: Entry) {
        let pairs = [(a.total, b.total), (a.total, b.trials), (a.trials, b.total), (a.trials, b.trials)];
        for (sum, (x, y)) in self.0.iter_mut().zip(pairs) {
            *sum += i128::from(i64::from(x) * i64::from(y));
        }
    }

    fn merge(&mut self, other: &Self) {
        for (sum, more) in self.0.iter_mut().zip(other.0) {
            *sum += more;
        }
    }

    /// The covariance of two ratios, by the delta method with the game as the unit.
    fn covariance(&self, a: &Tally, b: &Tally) -> f64 {
        let [xx, xt, tx, tt] = self.0.map(|sum| sum as f64);
        let (ratio_a, ratio_b) = (a.ratio(), b.ratio());
        (xx - ratio_b * xt - ratio_a * tx + ratio_a * ratio_b * tt) / (a.trials as f64 * b.trials as f64)
    }
}

/// One metric over many games. Integers add up the same in any order, on any number of threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Tally {
    games: u64,
    total: i128,
    trials: i128,
    squares: Products,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, entry: Entry) {
        if entry.trials != 0 {
            self.games += 1;
            self.total += i128::from(entry.total);
            self.trials += i128::from(entry.trials);
            self.squares.add(entry, entry);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.total += other.total;
        self.trials += other.trials;
        self.squares.merge(&other.squares);
    }

    /// `None` if no game had a trial.
    pub fn estimate(&self, metric: &Metric) -> Option<Estimate> {
        if self.games == 0 {
            return None;
        }
        let parts = f64::from(metric.parts);
        let (mean, variance) = (self.ratio() / parts, self.variance() / (parts * parts));
        if matches!(metric.scale, Scale::Mean(..)) && is_nil(variance, mean * mean / self.games as f64) {
            return Some(all_equal(mean, metric.scale.bounds(), self.games));
        }
        if metric.scale != Scale::Rate || metric.luck_removed {
            let unseen =
                if metric.scale == Scale::Swing || metric.luck_removed { unseen(self.games) } else { 0.0 };
            let reach = student_reach(variance, self.games).hypot(unseen);
            return Some(Estimate::around(mean, reach, metric.scale.bounds(), self.games));
        }
        // Trials within one game lean on each other, so they count for as many as their spread shows.
        let (games, trials) = (self.games as f64, self.trials as f64);
        let independent = if self.has_several_trials() && self.games > 1 && variance > 0.0 {
            // Student's quantile allows for a spread that few games show.
            let error = student_reach(variance, self.games) / Z;
            (mean * (1.0 - mean) / (error * error)).min(trials)
        } else {
            games
        };
        Some(Estimate::wilson(mean, independent, self.games))
    }

    /// Whether games of `metric` could have given these sums. Those of a damaged file may not.
    pub fn is_possible(&self, metric: &Metric) -> bool {
        let (least, most) = metric.scale.bounds();
        let is_chance = (0..=self.trials.saturating_mul(metric.parts.into())).contains(&self.total);
        metric.parts > 0
            && least <= most
            && self.trials >= i128::from(self.games)
            && (metric.scale != Scale::Rate || metric.luck_removed || is_chance)
    }

    pub fn has_several_trials(&self) -> bool {
        self.trials != i128::from(self.games)
    }

    fn ratio(&self) -> f64 {
        self.total as f64 / self.trials as f64
    }

    fn variance(&self) -> f64 {
        self.squares.covariance(self, self)
    }
}

/// How one metric moves together in a variant and its baseline, game by game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct PairedTally {
    /// Games in which either side had a trial.
    games: u64,
    /// Games in which the two sides differed.
    differing: u64,
    products: Products,
}

impl PairedTally {
    #[inline]
    pub fn add(&mut self, variant: Entry, baseline: Entry) {
        if variant.trials != 0 || baseline.trials != 0 {
            self.games += 1;
            self.differing += u64::from(variant != baseline);
            self.products.add(variant, baseline);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.differing += other.differing;
        self.products.merge(&other.products);
    }

    pub fn ever_differed(&self) -> bool {
        self.differing > 0
    }

    /// Variant minus baseline, or `None` if either has no figure.
    pub fn difference(
        &self,
        (metric, variant): (&Metric, &Tally),
        (theirs, baseline): (&Metric, &Tally),
    ) -> Option<Estimate> {
        let fewest = variant.games.min(baseline.games);
        if fewest == 0 {
            return None;
        }
        let (parts, their_parts) = (f64::from(metric.parts), f64::from(theirs.parts));
        let mean = variant.ratio() / parts - baseline.ratio() / their_parts;
        let together = self.products.covariance(variant, baseline) / (parts * their_parts);
        let apart = variant.variance() / (parts * parts) + baseline.variance() / (their_parts * their_parts);
        let unseen = if matches!(metric.scale, Scale::Mean(..)) { 0.0 } else { unseen(fewest) };
        let ((least, most), (their_least, their_most)) = (metric.scale.bounds(), theirs.scale.bounds());
        let (variance, bounds) = (apart - 2.0 * together, (least - their_most, most - their_least));
        if matches!(metric.scale, Scale::Mean(..)) && is_nil(variance, apart + mean * mean / fewest as f64) {
            return Some(Estimate { n: self.games, ..all_equal(mean, bounds, fewest) });
        }
        Some(Estimate::around(mean, student_reach(variance, fewest).hypot(unseen), bounds, self.games))
    }
}

/// A few games that differ, or none, understate the spread of a change in a chance. This is Wilson's bound
/// for none.
fn unseen(games: u64) -> f64 {
    Z * Z / (games as f64 + Z * Z)
}

/// Whether a variance is no more than the rounding of sums of this size.
fn is_nil(variance: f64, size: f64) -> bool {
    variance <= 1e-13 * size
}

/// Equal samples show no spread, yet a share of all games may differ from them. Those are taken to differ by
/// as much as the figure itself or [`UNSEEN_STEP`], as far as its bounds allow.
fn all_equal(mean: f64, bounds: (f64, f64), games: u64) -> Estimate {
    let step = mean.abs().max(UNSEEN_STEP).min(bounds.1 - bounds.0);
    let reach = student_reach(0.0, games).max(unseen(games) * step);
    Estimate::around(mean, reach, bounds, games)
}

/// Many counts declare a bound far beyond any game, which would make the interval useless.
const UNSEEN_STEP: f64 = 10.0;

// Saved as text, such as "3 5 3 9 5 5 3": it is short, and JSON readers round numbers as large as these can be.
fn to_text(sums: impl IntoIterator<Item = i128>) -> String {
    sums.into_iter().map(|sum| sum.to_string()).collect::<Vec<_>>().join(" ")
}

fn from_text<const N: usize>(text: &str) -> Result<[i128; N], String> {
    let sums = text.split(' ').map(|sum| sum.parse().ok()).collect::<Option<Vec<i128>>>();
    sums.and_then(|sums| sums.try_into().ok()).ok_or_else(|| format!("`{text}` is no tally"))
}

impl From<Tally> for String {
    fn from(tally: Tally) -> Self {
        to_text([tally.games.into(), tally.total, tally.trials].into_iter().chain(tally.squares.0))
    }
}

impl TryFrom<String> for Tally {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let [games, total, trials, squares @ ..] = from_text::<7>(&text)?;
        Ok(Self { games: games as u64, total, trials, squares: Products(squares) })
    }
}

impl From<PairedTally> for String {
    fn from(tally: PairedTally) -> Self {
        to_text([tally.games.into(), tally.differing.into()].into_iter().chain(tally.products.0))
    }
}

impl TryFrom<String> for PairedTally {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let [games, differing, products @ ..] = from_text::<6>(&text)?;
        Ok(Self { games: games as u64, differing: differing as u64, products: Products(products) })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn tally(entries: impl IntoIterator<Item = (i32, i32)>) -> Tally {
        let mut tally = Tally::default();
        entries.into_iter().for_each(|(total, trials)| tally.add(Entry { total, trials }));
        tally
    }

    fn difference(metric: &Metric, pairs: &[(i32, i32)]) -> Estimate {
        let mut paired = PairedTally::default();
        for &(a, b) in pairs {
            paired.add(Entry { total: a, trials: 1 }, Entry { total: b, trials: 1 });
        }
        let (variant, baseline) =
            (tally(pairs.iter().map(|p| (p.0, 1))), tally(pairs.iter().map(|p| (p.1, 1))));
        paired.difference((metric, &variant), (metric, &baseline)).unwrap()
    }

    #[test]
    fn a_mean_gets_students_interval() {
        let estimate =
            tally([2, 4, 4, 4, 5, 5, 7, 9].map(|x| (x, 1))).estimate(&Metric::mean("", "", 0.0, 99.0));
        let estimate = estimate.unwrap();
        assert_eq!((estimate.mean, estimate.n), (5.0, 8));
        assert!((estimate.high - 6.787_488).abs() < 1e-5, "{estimate:?}");
    }

    #[test]
    fn one_game_says_nothing_about_the_spread() {
        let estimate = tally([(7, 1)]).estimate(&Metric::mean("", "", 0.0, 99.0)).unwrap();
        assert_eq!((estimate.low, estimate.high), (0.0, 99.0));
    }

    #[test]
    fn equal_samples_are_not_certainty() {
        let rounds = Metric::mean("", "", 0.0, 12.0);
        let few = tally([(7, 1); 3]).estimate(&rounds).unwrap();
        assert!(few.low < 4.0 && few.high > 10.0, "{few:?}");
        assert!(difference(&rounds, &[(8, 7), (5, 4)]).contains(0.0));
        let many = difference(&rounds, &[(7, 7), (4, 4)].repeat(5_000));
        assert!(many.high > 0.0 && many.high < 0.01, "{many:?}");
    }

    #[test]
    fn a_game_without_a_trial_is_left_out() {
        assert_eq!(tally([(0, 0)]).estimate(&Metric::rate("", "")), None);
        assert_eq!(tally([(0, 0), (1, 1)]).estimate(&Metric::rate("", "")).unwrap().n, 1);
    }

    #[test]
    fn ten_copies_of_one_trial_count_as_one() {
        let rate = Metric::rate("", "");
        let single = tally((0..100).map(|game| (i32::from(game < 30), 1))).estimate(&rate).unwrap();
        let copied = tally((0..100).map(|game| (10 * i32::from(game < 30), 10))).estimate(&rate).unwrap();
        assert!((single.low - copied.low).abs() < 0.002 && (single.high - copied.high).abs() < 0.002);
    }

    #[test]
    fn a_paired_difference_ignores_what_the_pair_shares() {
        let estimate = difference(&Metric::mean("", "", 0.0, 999.0), &[(101, 100), (502, 500), (903, 900)]);
        assert!((estimate.mean - 2.0).abs() < 1e-9);
        assert!((estimate.high - 4.484_138).abs() < 1e-5, "{estimate:?}");
    }

    #[test]
    fn rates_that_never_differed_may_still_differ_a_little() {
        let estimate = difference(&Metric::rate("", ""), &[(1, 1), (0, 0)].repeat(500));
        assert_eq!(estimate.mean, 0.0);
        assert!((estimate.high - 0.003_827).abs() < 1e-6, "{estimate:?}");
    }

    #[test]
    fn a_swing_that_was_never_seen_may_still_be_there() {
        let estimate = tally([(0, 1); 1000]).estimate(&Metric::swing("", "")).unwrap();
        assert!((estimate.high - 0.003_827).abs() < 1e-6 && estimate.low == -estimate.high, "{estimate:?}");
    }

    #[test]
    fn a_difference_heeds_the_baselines_own_range_and_parts() {
        let (short, long) = (Metric::mean("", "", 0.0, 10.0), Metric::mean("", "", 0.0, 999.0).in_parts(2));
        let mut paired = PairedTally::default();
        let (own, theirs) = ([(10, 1); 3], [(202, 1), (204, 1), (206, 1)]);
        theirs
            .iter()
            .for_each(|&(total, trials)| paired.add(Entry { total: 10, trials }, Entry { total, trials }));
        let estimate = paired.difference((&short, &tally(own)), (&long, &tally(theirs))).unwrap();
        assert!(
            (estimate.mean + 92.0).abs() < 1e-9 && (estimate.low + 94.484_138).abs() < 1e-5,
            "{estimate:?}"
        );
    }

    #[test]
    fn a_rate_whose_trials_lean_on_each_other_is_covered_even_by_a_few_games() {
        for games in [5, 100] {
            let covers = |seed: &u64| {
                let mut dice = crate::engine::Luck::of_game(*seed, 0).stream([0]);
                // Each game has its own chance, 3 in 10 on average, and its own number of trials.
                let game = |_| {
                    let (tenths, trials) = (1 + dice.below(5), 20 + dice.below(40));
                    ((0..trials).filter(|_| dice.below(10) < tenths).count() as i32, trials as i32)
                };
                tally((0..games).map(game)).estimate(&Metric::rate("", "")).unwrap().contains(0.3)
            };
            let covered = (0..2_000).filter(covers).count();
            assert!((1_850..=1_950).contains(&covered), "{covered} of 2,000, with {games} games");
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn merging_equals_counting_in_one(
            entries in prop::collection::vec((-1000..1000, 0..9), 0..40),
            cut in 0..40usize,
        ) {
            let (first, second) = entries.split_at(cut.min(entries.len()));
            let mut merged = tally(second.iter().copied());
            merged.merge(&tally(first.iter().copied()));
            prop_assert_eq!(Tally::try_from(String::from(merged)), Ok(merged));
            prop_assert_eq!(merged, tally(entries));
        }
    }
}
