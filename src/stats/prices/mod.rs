//! What each card adds to an army's odds of winning, turned into points.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use super::estimate::Z;
use super::logit::{Logit, Side, Trial};
use super::{Estimate, dot, widening};

/// A pair that was fielded in fewer games is not judged: the test's far tail would not hold.
const FEWEST_PAIR_GAMES: u64 = 100;

/// One seat's army in one game, with a card once for each copy, and its share of the win.
pub(crate) struct Fielded {
    pub cards: Vec<usize>,
    pub won: f64,
}

/// A weight for each card, and then one for each seat.
pub(crate) struct Prices {
    fit: Logit,
    /// The games that each card took part in.
    games: Vec<u64>,
    /// The part of each card's weight in the average that sets the scale.
    yardstick: Vec<f64>,
    /// The points that this average stands for.
    mean_price: f64,
    /// The most that any figure can be.
    ceiling: f64,
}

impl Prices {
    /// The scale keeps the mean of the `printed` prices that are given. A card without one has no say in it.
    pub fn fit<I: Iterator<Item = Vec<Fielded>>>(
        printed: &[Option<f64>],
        seats: usize,
        games: impl Fn() -> I,
    ) -> Self {
        let cards = printed.len();
        let side = |(seat, army): (usize, Fielded)| Side {
            terms: army.cards.into_iter().chain([cards + seat]).map(|index| (index, 1.0)).collect(),
            won: army.won,
        };
        let sides = |armies: Vec<Fielded>| armies.into_iter().enumerate().map(side).collect();
        let fit = Logit::fit(cards + seats, || games().map(sides));
        let mut taken_part = vec![0; cards];
        for armies in games() {
            let held = distinct(armies.iter().flat_map(|army| &army.cards));
            held.into_iter().for_each(|card| taken_part[card] += 1);
        }
        let (anchors, total): (f64, f64) =
            (printed.iter().flatten().count() as f64, printed.iter().flatten().sum());
        let yardstick = printed.iter().map(|price| f64::from(price.is_some()) / anchors).collect();
        Self { fit, games: taken_part, yardstick, mean_price: total / anchors, ceiling: 2.0 * total }
    }

    /// The weight of an average card, and its variance.
    fn average(&self) -> (f64, f64) {
        (dot(&self.yardstick, &self.fit.weights), self.fit.covariance_of(&self.yardstick, &self.yardstick))
    }

    /// Whether an average card surely helps an army. Until it does, nothing can be put in points.
    pub fn has_scale(&self) -> bool {
        let (average, variance) = self.average();
        average > Z * variance.sqrt()
    }

    /// A weight in points, by Fieller's interval for a ratio, so that the doubt in the scale counts too.
    /// `shared` is the weight's covariance with the average card's.
    fn in_points(&self, weight: f64, variance: f64, shared: f64, z: f64, n: u64) -> Option<Estimate> {
        let (average, own_variance) = self.average();
        let a = average * average - z * z * own_variance;
        let b = weight * average - z * z * shared;
        let reach = (b * b - a * (weight * weight - z * z * variance)).max(0.0).sqrt();
        let [mean, low, high] = [weight / average, (b - reach) / a, (b + reach) / a]
            .map(|ratio| (ratio * self.mean_price).clamp(-self.ceiling, self.ceiling));
        (average > 0.0 && a > 0.0).then_some(Estimate { mean, low, high, n })
    }

    /// The price of a card, with an interval wide enough for `comparisons` of them to hold at once. A card that
    /// does an army no good costs 0. If the games tell nothing, it is the mean price, give or take anything.
    pub fn of_card(&self, card: usize, comparisons: usize) -> Estimate {
        self.of_sum(&[card], comparisons)
    }

    /// The same for several terms together. Its games are those of the last.
    pub fn of_sum(&self, terms: &[usize], comparisons: usize) -> Estimate {
        let sum: Vec<f64> = (0..self.games.len()).map(|term| f64::from(terms.contains(&term))).collect();
        let (weight, n) = (dot(&sum, &self.fit.weights), terms.last().map_or(0, |&term| self.games[term]));
        let [variance, shared] = [&sum, &self.yardstick].map(|other| self.fit.covariance_of(&sum, other));
        match self.in_points(weight, variance, shared, Z * widening(comparisons), n) {
            Some(Estimate { mean, low, high, n }) => {
                Estimate { mean: mean.max(0.0), low: low.max(0.0), high: high.max(1.0), n }
            }
            None => Estimate { mean: self.mean_price, low: 0.0, high: self.ceiling, n },
        }
    }

    /// The points that each pair of cards is worth beyond its two prices, with intervals that hold all at once.
    ///
    /// A card adds less to a large army than to a small one, and more in one seat than in another. Either would
    /// pass for the effect of a pair, so a second fit takes both out first.
    pub fn of_pairs<I: Iterator<Item = Vec<Fielded>>>(
        &self,
        games: impl Fn() -> I,
    ) -> Vec<([usize; 2], Estimate)> {
        let cards = self.games.len();
        let own_terms = (self.fit.weights.len() - cards) * (cards + 1);
        let average = self.average().0;
        let side = |(seat, army): (usize, &Fielded)| {
            let strength = army.cards.iter().map(|&card| self.fit.weights[card] / average).sum::<f64>();
            let size = army.cards.len() as f64;
            let own = army.cards.iter().chain([&cards]).map(|term| (seat * (cards + 1) + term, 1.0));
            let curves = (own_terms..).zip([strength * strength, strength * size, size * size]);
            Side { terms: own.chain(curves).collect(), won: army.won }
        };
        let sides = |armies: &[Fielded]| armies.iter().enumerate().map(side).collect::<Vec<_>>();
        let fit = Logit::fit(own_terms + 3, || games().map(|armies| sides(&armies)));

        let mut trials: BTreeMap<[usize; 2], (Trial, u64)> = BTreeMap::new();
        for armies in games().filter(|armies| armies.iter().any(|army| army.won > 0.0)) {
            let sides = sides(&armies);
            let expected = fit.expected(&sides);
            for (pair, seats) in holders(&armies) {
                let (trial, games) = trials.entry(pair).or_insert_with(|| (Trial::new(&fit), 0));
                trial.add(&seats, &sides, &expected);
                *games += 1;
            }
        }
        trials.retain(|_, (_, games)| *games >= FEWEST_PAIR_GAMES);
        let z = Z * widening(trials.len());
        let judge = |(pair, (trial, games)): ([usize; 2], (Trial, u64))| {
            let (weight, variance) = trial.weight(&fit);
            Some((pair, self.in_points(weight, variance, 0.0, z, games)?))
        };
        trials.into_iter().filter_map(judge).collect()
    }
}

/// The seats that hold each pair of different cards.
fn holders(armies: &[Fielded]) -> BTreeMap<[usize; 2], Vec<usize>> {
    let mut holders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (seat, army) in armies.iter().enumerate() {
        let cards = distinct(&army.cards);
        for (at, &second) in cards.iter().enumerate() {
            cards[..at].iter().for_each(|&first| holders.entry([first, second]).or_default().push(seat));
        }
    }
    holders
}

fn distinct<'a>(cards: impl IntoIterator<Item = &'a usize>) -> Vec<usize> {
    let mut cards: Vec<usize> = cards.into_iter().copied().collect();
    cards.sort_unstable();
    cards.dedup();
    cards
}
