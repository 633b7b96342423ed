//! The two scenarios' storms and endings.

use std::rc::Rc;

use super::*;
use crate::games::Playable;
use crate::games::heroscape::content::Setup;
use crate::input::Settings;

const START: At = (0, 0);
const SHARDS: &str = "storm-of-frozen-shards";
const WELLSPRING: &str = "deadly-frozen-wellspring";

/// A row with a scenario's storms and ending.
fn under(scenario: &str) -> Arena {
    let printed = Setup::from_settings(&Settings::of(&[&format!("scenario={scenario}")])).unwrap();
    Arena::row(&[1; 12]).rules(|setup| {
        (setup.storm, setup.brandar) = (printed.storm, printed.brandar);
        (setup.rounds, setup.ending) = (printed.rounds, printed.ending);
    })
}

/// Heroes with these lives, one a seat.
fn lives(arena: Arena, lives: &[u8]) -> TestGame {
    let names = ["Drake", "Syvarris", "Ne-Gok-Sa"];
    let seats = (0..).zip(names).zip(lives);
    seats
        .fold(arena, |a, ((seat, name), &life)| {
            a.alter(name, |card| card.life = life).with(seat + 1, name, &[(4 * seat as i16, 0)])
        })
        .bout()
}

fn struck(bout: &TestGame) -> Vec<(usize, Roll)> {
    let roll = |event: &Event| {
        if let Event::StormStruck { seat, roll } = *event { Some((seat.number(), roll)) } else { None }
    };
    bout.events.iter().filter_map(roll).collect()
}

fn after_one_storm_roll(bout: TestGame) -> TestGame {
    bout.from(Step::RollStorm).idle_until(|bout| bout.state.position.round == 2)
}

#[test]
fn the_storm_comes_on_one_to_fourteen_and_each_skull_of_six_dice_is_a_wound() {
    let bout = lives(under(SHARDS), &[9, 9]);
    bout.assert_chance(14.0 / 20.0, |bout| !struck(&after_one_storm_roll(bout)).is_empty());
    for bout in bout.tries(100).map(after_one_storm_roll).filter(|bout| !struck(bout).is_empty()) {
        let wounds = [START, (4, 0)].map(|at| Roll { dice: 6, hits: 9 - bout.life(at) });
        assert_eq!(struck(&bout), [(1, wounds[0]), (2, wounds[1])]);
    }
}

#[test]
fn players_give_skulls_to_their_own_figures_and_none_past_a_figures_death() {
    let arena = under(SHARDS).with(1, "Krav", &[START, (1, 0)]).with(1, "Drake", &[(2, 0)]).with(
        2,
        "Finn",
        &[(9, 0)],
    );
    let bout = arena.bout().from(Step::Wound { skulls: 2 });
    let wounds = [0, 1, 2].map(|column| Action::Wound { figure: bout.at((column, 0)) });
    assert_eq!((bout.deciding(), bout.legal()), (1, wounds.to_vec()));
    assert_eq!(bout.act(wounds[0]).legal(), wounds[1..]);
}

#[test]
fn the_storm_strikes_in_turn_order_and_the_game_ends_as_soon_as_a_player_is_out() {
    for first in Seat::all(2) {
        let mut bout = lives(under(SHARDS), &[1, 1]);
        (bout.state.position.first, bout.state.position.seat) = (first, first);
        bout.assert_chance(0.7 * 63.0 / 64.0, |bout| {
            after_one_storm_roll(bout).winners() == [first.next(2).number()]
        });
    }
}

#[test]
fn brandar_shelters_its_holders_whole_army() {
    let arena = under(SHARDS).glyph((8, 0), Glyph::Brandar).with(1, "Krav", &[(8, 0)]);
    let seats: Vec<usize> = lives(arena, &[9, 9])
        .tries(30)
        .flat_map(|bout| struck(&after_one_storm_roll(bout)))
        .map(|s| s.0)
        .collect();
    assert!(seats.len() > 10 && seats.iter().all(|&seat| seat == 2));
}

#[test]
fn an_army_that_never_fights_survives_the_storm_as_the_known_odds_say() {
    let known = [
        (6, [0.400312, 0.043863, 0.000192]),
        (12, [0.959095, 0.401612, 0.009102]),
        (20, [1.0, 0.948477, 0.170685]),
    ];
    for (life, chances) in known {
        let mut bout = lives(under(SHARDS).glyph(START, Glyph::Brandar), &[1, life]);
        bout.state.position.round = 0;
        let ends = bout.tries(3_000).map(|bout| bout.from(Step::BeginRound).idle_until(|_| false));
        let last_rounds: Vec<u8> =
            ends.map(|end| end.state.position.round - u8::from(end.is_free((4, 0)))).collect();
        for (round, exact) in [3, 6, 12].into_iter().zip(chances) {
            assert_rate(last_rounds.iter().filter(|&&last| last >= round).count(), last_rounds.len(), exact);
        }
    }
}

/// Who wins the count, with these hexes frozen, seat 1 on columns 0 to 2 and seat 2 on 6 to 9.
fn count(ice: &[i16], snow: &[i16]) -> Vec<usize> {
    let hexes = |columns: &[i16]| columns.iter().map(|&column| (column, 0)).collect::<Vec<_>>();
    let arena = under(SHARDS).terrain(Terrain::Ice, &hexes(ice)).terrain(Terrain::Snow, &hexes(snow));
    let arena = arena.with(1, "Krav", &hexes(&[0, 1, 2])).with(2, "Marro", &hexes(&[6, 7]));
    let mut bout = arena.with(2, "Grimnak", &hexes(&[8, 9])).bout();
    bout.state.position.round = 12;
    bout.from(Step::EndRound).winners()
}

#[test]
fn after_round_twelve_the_most_figures_on_ice_or_snow_win() {
    assert_eq!((count(&[0, 6], &[7]), count(&[0, 6], &[1]), count(&[9], &[])), (vec![2], vec![1], vec![2]));
}

#[test]
fn a_tie_or_no_figure_on_ice_or_snow_goes_to_player_one() {
    assert_eq!((count(&[0], &[8, 9]), count(&[], &[])), (vec![1], vec![1]));
}

#[test]
fn the_storm_is_rolled_after_round_twelve_before_the_count() {
    let arena = under(SHARDS).glyph(START, Glyph::Brandar).terrain(Terrain::Ice, &[(4, 0)]);
    let mut bout = lives(arena, &[1, 1]);
    bout.state.position.round = 12;
    bout.assert_chance(0.7 * 63.0 / 64.0, |bout| {
        bout.from(Step::RollStorm).idle_until(|_| false).winners() == [1]
    });
}

#[test]
fn the_wellspring_has_no_storm_until_the_end_of_round_eight() {
    let game =
        Rc::new(Heroscape::from_settings(&Settings::of(&[&format!("scenario={WELLSPRING}")])).unwrap());
    let bout = TestGame::start(&game, 1).idle_until(|bout| !struck(bout).is_empty());
    assert_eq!((bout.state.position.round, bout.state.position.marker, struck(&bout)[0].1.dice), (8, 3, 6));
}

fn last_storm(mut bout: TestGame) -> TestGame {
    bout.state.position.round = 8;
    bout.from(Step::EndRound).idle_until(|_| false)
}

#[test]
fn the_last_storm_goes_clockwise_from_a_new_low_roller_each_time() {
    let mut starters = std::collections::HashSet::new();
    let bout = last_storm(lives(under(WELLSPRING), &[30, 30, 30]));
    let low_rollers = bout.events.iter().filter_map(|e| {
        if let Event::RolledOff { rolls, first, .. } = *e { Some((rolls, first)) } else { None }
    });
    for ((rolls, first), seats) in low_rollers.zip(struck(&bout).chunks(3)).take(6) {
        assert_eq!(rolls[first.index()], *rolls[..3].iter().min().unwrap());
        assert!(seats.iter().enumerate().all(|(place, seat)| seat.0 == (first.index() + place) % 3 + 1));
        starters.insert(first);
    }
    assert!(starters.len() > 1);
}

#[test]
fn the_last_storm_is_won_as_the_known_odds_say_and_brandar_gives_no_shelter() {
    let known: [(&[u8], &[f64]); 2] =
        [(&[6, 9], &[0.171833, 0.828167]), (&[8, 12, 6], &[0.123812, 0.848303, 0.027884])];
    for (totals, chances) in known {
        let arena =
            under(WELLSPRING).glyph(START, Glyph::Brandar).rules(|setup| setup.brandar.shelters = true);
        assert!(matches!(arena.setup.ending, Ending::LastStorm { .. }));
        let winners: Vec<_> =
            lives(arena, totals).tries(20_000).map(|bout| last_storm(bout).winners()).collect();
        for (seat, &exact) in (1..).zip(chances) {
            assert_rate(winners.iter().filter(|winners| **winners == [seat]).count(), winners.len(), exact);
        }
    }
}
