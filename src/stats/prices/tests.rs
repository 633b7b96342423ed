//! Made-up games whose true prices are known. The odds follow a power of the ratio of the armies' totals, as
//! they do in a fight, and so not the very model that is fitted.

use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use super::*;

const TRUTH: [f64; 12] = [40.0, 55.0, 70.0, 80.0, 85.0, 90.0, 100.0, 100.0, 110.0, 120.0, 140.0, 150.0];
const PRINTED: [Option<f64>; 12] = [Some(95.0); 12];

type Played = ([Vec<usize>; 2], bool);

/// The first seat has odds of 2 to 1 between equal armies, and cards 2 and 7 gain `bonus` together.
fn play(seed: u64, games: usize, bonus: f64) -> Vec<Played> {
    let mut chance = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
    let total = |army: &Vec<usize>| {
        let together = army.contains(&2) && army.contains(&7);
        army.iter().map(|&card| TRUTH[card]).sum::<f64>() + bonus * f64::from(together)
    };
    let game = |_| {
        let sizes = [(); 2].map(|()| chance.random_range(3..=5));
        let mut first = sample(&mut chance, TRUTH.len(), sizes[0] + sizes[1]).into_vec();
        let second = first.split_off(sizes[0]);
        let armies = [first, second];
        let odds = 2.0 * (total(&armies[0]) / total(&armies[1])).powi(4);
        (armies, chance.random_bool(odds / (1.0 + odds)))
    };
    (0..games).map(game).collect()
}

fn fielded(games: &[Played]) -> impl Iterator<Item = Vec<Fielded>> {
    games.iter().map(|(armies, first_won)| {
        let won = [*first_won, !first_won].map(f64::from);
        armies.iter().zip(won).map(|(cards, won)| Fielded { cards: cards.clone(), won }).collect()
    })
}

fn fit(games: &[Played]) -> Prices {
    Prices::fit(&PRINTED, 2, || fielded(games))
}

fn better_together(games: &[Played]) -> Vec<([usize; 2], Estimate)> {
    let pairs = fit(games).of_pairs(|| fielded(games));
    assert_eq!(pairs.len(), 66);
    pairs.into_iter().filter(|(_, extra)| extra.low > 0.0).collect()
}

#[test]
fn intervals_hold_the_true_price_95_times_in_100() {
    for games in [200, 1_500] {
        let mut held = [0; 12];
        for prices in (0..200).map(|seed| fit(&play(seed, games, 0.0))) {
            (0..12).for_each(|card| held[card] += u32::from(prices.of_card(card, 1).contains(TRUTH[card])));
        }
        let all: u32 = held.iter().sum();
        assert!(
            (2_232..=2_328).contains(&all) && held.iter().all(|&times| times >= 179),
            "{games}: {held:?}"
        );
    }
}

#[test]
fn the_mean_price_stays_as_printed() {
    let prices = fit(&play(1, 1_000, 0.0));
    assert!(((0..12).map(|card| prices.of_card(card, 1).mean).sum::<f64>() / 12.0 - 95.0).abs() < 1e-9);
}

#[test]
fn a_card_with_no_printed_price_is_measured_by_the_others() {
    let (games, mut printed) = (play(1, 10_000, 0.0), TRUTH.map(Some));
    printed[11] = None;
    let price = Prices::fit(&printed, 2, || fielded(&games)).of_card(11, 1);
    crate::testing::assert_agrees(price, TRUTH[11]);
    assert!(price.high - price.low < 20.0, "{price:?}");
}

#[test]
fn games_that_no_card_sways_give_no_price() {
    let mut games = play(1, 1_000, 0.0);
    games.iter_mut().for_each(|(_, first_won)| *first_won = true);
    let (prices, price) = (fit(&games), fit(&games).of_card(0, 1));
    assert!(!prices.has_scale() && price.low == 0.0 && price.high > 1_000.0, "{price:?}");
}

#[test]
fn cards_that_merely_add_up_seldom_have_a_better_pair() {
    // Judged one at a time, about 32 of the 40 tables would have one.
    let alarms = (0..40).filter(|&seed| !better_together(&play(seed, 2_000, 0.0)).is_empty()).count();
    assert!(alarms <= 4, "{alarms}");
}

#[test]
fn a_pair_that_is_worth_more_together_is_found() {
    let found = better_together(&play(1, 20_000, 50.0));
    assert!(matches!(found[..], [([2, 7], extra)] if extra.contains(50.0)), "{found:?}");
}
