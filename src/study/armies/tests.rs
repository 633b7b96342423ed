//! The search on made-up games, whose answers can be worked out.

use std::collections::BTreeSet;

use super::{FoundArmies, Method, matrix, search};
use crate::engine::{Luck, Seat, Winners};
use crate::games::{Army, Brings, Buyer, Market, MarketCard, Matchup, Outcome, SearchOptions};

/// `cards` cards of 100 points and one figure, and `seats` seats that can each afford `size` of them.
fn market(cards: usize, seats: usize, size: u32) -> Market {
    let card = |id: usize| MarketCard {
        id,
        name: format!("Card {id}"),
        printed: 100,
        unique: true,
        is_separate: false,
        namesake: None,
        figures: 1,
        spaces: 1,
        partners: Vec::new(),
    };
    let buyer = Buyer {
        limit: 100 * size,
        requires: Vec::new(),
        spaces: 99,
        copies: Vec::new(),
        brings: Brings::Best,
    };
    Market {
        cards: (0..cards).map(card).collect(),
        buyers: vec![buyer; seats],
        most_figures: 99,
        most_kinds: 99,
    }
}

/// Searches a game in which each seat wins in proportion to the odds that `odds` gives it.
fn searched(market: &Market, games: u64, odds: impl Fn(&[Army]) -> Vec<f64>) -> FoundArmies {
    let outcome = |Matchup { armies, seed, game }| {
        let odds = odds(&armies);
        let mut left = Luck::of_game(seed, game).stream([0]).below(1 << 20) as f64 / f64::from(1 << 20);
        let total: f64 = odds.iter().sum();
        let winner = odds.iter().position(|own| (left < own / total, left -= own / total).0);
        Outcome::new(Winners::only(Seat::new(winner.unwrap_or(0))), false)
    };
    let options = SearchOptions { games, ..SearchOptions::default() };
    search(market, &options, (1, 1), &mut |_, count, pick| Ok((0..count).map(pick).map(outcome).collect()))
        .unwrap()
}

#[test]
fn three_armies_that_beat_each_other_in_a_circle_are_mixed_evenly() {
    let found = searched(&market(3, 2, 1), 200_000, |armies| match (armies[0].first(), armies[1].first()) {
        (Some(a), Some(b)) if (a + 1) % 3 == *b => vec![9.0, 1.0],
        (Some(a), Some(b)) if (b + 1) % 3 == *a => vec![1.0, 9.0],
        _ => vec![1.0, 1.0],
    });
    for seat in &found.seats {
        assert_eq!(seat.mix.len(), 3, "{seat:?}");
        assert!(seat.mix.iter().all(|army| (army.share - 1.0 / 3.0).abs() < 0.05), "{seat:?}");
    }
    assert!(found.gain_left().unwrap().1.low < 0.03);
}

#[test]
fn on_a_pool_whose_armies_can_be_listed_it_finds_the_value_of_the_full_table() {
    // Each card has a strength, and a bonus against the card after it. Player 1 has the better seat.
    let strength = |own: &Army, other: &Army| {
        let bonus = own.iter().filter(|&&card| other.contains(&((card + 1) % 7))).count() as f64;
        1.0 + 0.1 * own.iter().sum::<usize>() as f64 + 1.5 * bonus
    };
    let odds =
        |armies: &[Army]| vec![1.5 * strength(&armies[0], &armies[1]), strength(&armies[1], &armies[0])];
    let chance =
        |a: &Army, b: &Army| odds(&[a.clone(), b.clone()]).into_iter().reduce(|a, b| a / (a + b)).unwrap();
    let all: Vec<Army> = (0..7).flat_map(|a| (a + 1..7).map(move |b| vec![a, b])).collect();
    let table: Vec<Vec<f64>> = all.iter().map(|a| all.iter().map(|b| chance(a, b)).collect()).collect();
    let [rows, _] = matrix::solve(&table);
    let against =
        |column: usize| table.iter().zip(&rows).map(|(row, share)| share * row[column]).sum::<f64>();
    let value = (0..all.len()).map(against).fold(1.0, f64::min);

    let found = searched(&market(7, 2, 2), 0, odds);
    let against_mix = |a: &Army| found.mixes[1].shares().map(|(b, share)| share * chance(a, b)).sum::<f64>();
    let played: f64 = found.mixes[0].shares().map(|(a, share)| share * against_mix(a)).sum();
    assert!((played - value).abs() < 0.015, "{played} for {value}");
    // The gain that is said to be left is what the best of all armies would really gain.
    let (gain, said) =
        (all.iter().map(against_mix).fold(0.0, f64::max) - played, found.seats[0].gain_left.unwrap());
    assert!(said.contains(gain), "{gain} is outside {said:?}");
}

fn one_best_seat(mut market: Market) -> Market {
    market.buyers[1].brings = Brings::Random;
    market
}

#[test]
fn two_weak_cards_that_are_strong_together_are_found_among_two_hundred() {
    let mut market = one_best_seat(market(200, 2, 4));
    (market.cards[3].partners, market.cards[8].partners) = (vec![8, 20, 21], vec![3, 30, 31]);
    let found = searched(&market, 0, |armies| {
        let together = [3, 8].iter().all(|card| armies[0].contains(card));
        vec![0.2 + armies[0].iter().sum::<usize>() as f64 / 800.0 + if together { 2.5 } else { 0.0 }, 1.0]
    });
    assert!(found.seats[0].mix[0].army.starts_with("Card 3, Card 8, "), "{found:?}");
    assert_eq!((found.search.method, found.seats[1].mix.len()), (Method::Counter, 0));
}

#[test]
fn no_army_breaks_a_limit_of_points_spaces_or_copies_or_lacks_a_required_card() {
    let mut market = one_best_seat(market(6, 2, 6));
    market.cards.iter_mut().for_each(|card| card.unique = false);
    market.cards[4].spaces = 3;
    market.buyers[0] =
        Buyer { requires: vec![0], spaces: 8, copies: vec![(5, 2)], ..market.buyers[0].clone() };
    let seen = std::sync::Mutex::new(BTreeSet::new());
    let found = searched(&market, 0, |armies| {
        seen.lock().unwrap().insert(armies[0].clone());
        vec![armies[0].iter().map(|&card| [1.0, 1.0, 1.0, 2.0, 3.0, 4.0][card]).product::<f64>(), 200.0]
    });
    for army in seen.into_inner().unwrap() {
        let copies = |card| army.iter().filter(|&&held| held == card).count();
        assert!(
            copies(0) >= 1 && copies(5) <= 2 && army.len() <= 6 && army.len() + 2 * copies(4) <= 8,
            "{army:?}"
        );
    }
    assert_eq!(found.seats[0].mix[0].army, "Card 0, Card 3 x2, Card 4, Card 5 x2");
}

#[test]
fn three_seats_are_searched_from_three_starts() {
    let odds = |armies: &[Army]| armies.iter().map(|army| [1.0, 1.0, 4.0, 1.0][army[0]]).collect();
    let found = searched(&market(4, 3, 1), 60_000, odds);
    assert_eq!((found.search.method, found.search.starts.len()), (Method::FictitiousPlay, 3));
    assert!(found.seats.iter().all(|seat| seat.mix[0].army == "Card 2" && seat.mix[0].share == 1.0));
}
