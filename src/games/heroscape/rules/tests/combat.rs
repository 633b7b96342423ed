use super::*;
use crate::games::heroscape::odds;

const START: At = (0, 0);
const NEXT: At = (1, 0);

/// Syvarris has attack 3 and defense 2, and Ne-Gok-Sa attack 3 and defense 6.
fn duel(levels: &[u8]) -> Arena {
    Arena::row(levels).with(1, "Syvarris", &[START]).with(2, "Ne-Gok-Sa", &[(levels.len() as i16 - 1, 0)])
}

#[test]
fn played_attacks_wound_as_often_as_the_exact_odds_say() {
    for (attack, defense) in [(1, 1), (2, 1), (2, 4), (6, 4), (20, 20)] {
        let arena = duel(&[1, 1]).alter("Syvarris", |card| card.attack = attack);
        let bout = arena.alter("Ne-Gok-Sa", |card| (card.defense, card.life) = (defense, 30)).turn(START);
        let wounds: Vec<u8> =
            bout.tries(10_000).map(|bout| 30 - bout.attack(START, NEXT).life(NEXT)).collect();
        for (count, exact) in (0..7).zip(odds::attack(attack, defense)) {
            assert_rate(wounds.iter().filter(|&&wounds| wounds == count).count(), wounds.len(), exact);
        }
    }
}

#[test]
fn very_many_dice_keep_their_odds() {
    let mut stream = Luck::of_game(1, 0).stream([0]);
    let mut total =
        |roll: fn(&mut _, u8) -> Roll| (0..1_000).map(|_| usize::from(roll(&mut stream, 70).hits)).sum();
    assert_rate(total(dice::skulls), 70_000, 1.0 / 2.0);
    assert_rate(total(dice::shields), 70_000, 1.0 / 3.0);
}

#[test]
fn a_figure_dies_when_its_wounds_reach_its_life() {
    let bout = duel(&[1, 1]).alter("Ne-Gok-Sa", |card| card.defense = 0).turn(START).with_life(NEXT, 2);
    bout.assert_chance(0.5, |bout| bout.attack(START, NEXT).is_free(NEXT));
}

#[test]
fn the_higher_figure_rolls_one_more_die_attacking_or_defending() {
    assert_eq!(
        [[1, 1], [2, 1], [1, 2]].map(|levels| duel(&levels).bout().dice(START, NEXT)),
        [(3, 6), (4, 6), (3, 7)]
    );
}

#[test]
fn ten_levels_above_the_others_head_gives_two_dice() {
    let dice = |near, far| duel(&[near, 1, 1, 1, 1, far]).bout().dice(START, (5, 0));
    assert_eq!([dice(15, 1), dice(16, 1), dice(1, 15), dice(1, 16)], [(4, 6), (5, 6), (3, 7), (3, 8)]);
}

#[test]
fn each_figure_of_a_squad_attacks_once() {
    let arena = Arena::row(&[1; 5]).with(1, "Krav", &[START, NEXT]).with(2, "Ne-Gok-Sa", &[(4, 0)]);
    let bout = arena.turn(START).attack(START, (4, 0));
    assert_eq!(bout.legal(), [Action::Pass, bout.attack_of(NEXT, (4, 0))]);
}

#[test]
fn syvarris_attacks_twice() {
    let once = duel(&[1; 4]).alter("Ne-Gok-Sa", |card| card.life = 9).turn(START).attack(START, (3, 0));
    assert!(once.legal().contains(&once.attack_of(START, (3, 0))));
    assert_ne!(once.attack(START, (3, 0)).step(), Step::Attack);
}

#[test]
fn agent_carr_has_four_more_dice_against_an_adjacent_target() {
    let dice =
        |at| Arena::row(&[1; 3]).with(1, "Carr", &[START]).with(2, "Finn", &[at]).bout().dice(START, at).0;
    assert_eq!((dice(NEXT), dice((2, 0))), (6, 2));
}

#[test]
fn normal_attacks_on_sgt_drake_must_be_adjacent() {
    let can = |at| {
        Arena::row(&[1; 3])
            .with(1, "Syvarris", &[START])
            .with(2, "Drake", &[at])
            .turn(START)
            .can_attack(START, at)
    };
    assert!(can(NEXT) && !can((2, 0)));
}

#[test]
fn the_second_zettian_guard_has_one_more_die_against_the_firsts_target() {
    let arena = Arena::row(&[1; 6]).with(1, "Zettian", &[START, NEXT]).with(2, "Ne-Gok-Sa", &[(4, 0)]).with(
        2,
        "Finn",
        &[(5, 0)],
    );
    let second = |target| arena.turn(START).attack(START, (4, 0)).attack(NEXT, target).attacks();
    assert_eq!([second((4, 0))[0].1.dice, second((4, 0))[1].1.dice, second((5, 0))[1].1.dice], [2, 3, 2]);
}

#[test]
fn deathwalker_gives_adjacent_soulborg_guards_two_more_range() {
    let reaches = |name, beside: At, target: At| {
        let arena = Arena::row(&[1; 13]).with(1, name, &[(2, 0)]).with(1, "Deathwalker", &[beside]);
        arena.with(2, "Finn", &[target]).turn((2, 0)).can_attack((2, 0), target)
    };
    assert!(reaches("Zettian", NEXT, (11, 0)) && !reaches("Zettian", NEXT, (12, 0)));
    assert!(!reaches("Zettian", START, (10, 0)) && !reaches("Krav", NEXT, (10, 0)));
}

/// The dice of a fight between `name` and an enemy Ne-Gok-Sa, with a helper of the given seat beside `name`.
fn dice_beside(name: &str, seat: usize, helper: &str, at: &[At]) -> (u8, u8) {
    let arena = Arena::flat(9, 1)
        .alter("Izumi", |card| (card.species, card.class) = ("Orc".into(), "warriors".into()));
    let bout = arena.with(1, name, &[(6, 0)]).with(2, "Ne-Gok-Sa", &[(7, 0)]).with(seat, helper, at).bout();
    (bout.dice((6, 0), (7, 0)).0, bout.dice((7, 0), (6, 0)).1)
}

#[test]
fn finn_gives_adjacent_friends_of_range_one_an_attack_die() {
    assert_eq!(dice_beside("Dzu-Teh", 1, "Finn", &[(5, 0)]), (5, 3));
    assert_eq!(dice_beside("Dzu-Teh", 1, "Finn", &[(4, 0)]), (4, 3));
    assert_eq!(dice_beside("Dzu-Teh", 2, "Finn", &[(5, 0)]), (4, 3));
    assert_eq!(dice_beside("Syvarris", 1, "Finn", &[(5, 0)]), (3, 2));
}

#[test]
fn thorgrim_gives_adjacent_friends_a_defense_die() {
    assert_eq!(dice_beside("Syvarris", 1, "Thorgrim", &[(5, 0)]), (3, 3));
    assert_eq!(dice_beside("Syvarris", 1, "Thorgrim", &[(4, 0)]), (3, 2));
    assert_eq!(dice_beside("Syvarris", 2, "Thorgrim", &[(5, 0)]), (3, 2));
}

#[test]
fn grimnak_gives_adjacent_orc_warriors_a_die_of_each_kind() {
    assert_eq!(dice_beside("Izumi", 1, "Grimnak", &[(4, 0), (5, 0)]), (3, 6));
    assert_eq!(dice_beside("Izumi", 1, "Grimnak", &[(3, 0), (4, 0)]), (2, 5));
    assert_eq!(dice_beside("Marro", 1, "Grimnak", &[(4, 0), (5, 0)]), (2, 3));
}

#[test]
fn raelin_gives_her_owners_other_figures_within_four_and_in_sight_two_defense_dice() {
    assert_eq!(dice_beside("Syvarris", 1, "Raelin", &[(2, 0)]).1, 4);
    assert_eq!(dice_beside("Syvarris", 1, "Raelin", &[(1, 0)]).1, 2);
    assert_eq!(dice_beside("Syvarris", 2, "Raelin", &[(2, 0)]).1, 2);
    assert_eq!(dice_beside("Raelin", 1, "Finn", &[START]).1, 3);
    let hidden = Arena::row(&[1, 9, 1, 1]).with(1, "Raelin", &[START]).with(1, "Syvarris", &[(2, 0)]);
    assert_eq!(hidden.with(2, "Finn", &[(3, 0)]).bout().dice((3, 0), (2, 0)).1, 2);
}

/// For each try at an attack on `name`: skulls, shields, the target's wounds and the attacker's.
fn exchanges(attacker: &str, name: &str, at: At) -> Vec<[u8; 4]> {
    let arena = Arena::row(&[1; 3]).alter(name, |card| card.life = 9).alter(attacker, |card| card.life = 9);
    let bout = arena.with(1, attacker, &[START]).with(2, name, &[at]).turn(START);
    let exchange = |bout: TestGame| {
        let bout = bout.attack(START, at);
        [bout.attacks()[0].1.hits, bout.attacks()[0].2.hits, 9 - bout.life(at), 9 - bout.life(START)]
    };
    bout.tries(200).map(exchange).collect()
}

#[test]
fn izumi_counter_strike_an_adjacent_normal_attack_but_not_a_samurais() {
    let adjacent = exchanges("Syvarris", "Izumi", NEXT);
    assert!(adjacent.iter().all(|&[skulls, shields, _, back]| back == shields.saturating_sub(skulls)));
    assert!(adjacent.iter().any(|exchange| exchange[3] > 1));
    for spared in [exchanges("Syvarris", "Izumi", (2, 0)), exchanges("Izumi", "Izumi", NEXT)] {
        assert!(spared.iter().all(|exchange| exchange[3] == 0));
    }
}

#[test]
fn one_krav_maga_shield_blocks_everything_from_a_non_adjacent_attacker() {
    let afar = exchanges("Syvarris", "Krav", (2, 0));
    assert!(afar.iter().all(|&[skulls, shields, wounds, _]| wounds == if shields > 0 { 0 } else { skulls }));
    assert!(afar.iter().any(|&[skulls, shields, ..]| skulls > shields && shields > 0));
    let adjacent = exchanges("Syvarris", "Krav", NEXT);
    assert!(adjacent.iter().all(|&[skulls, shields, wounds, _]| wounds == skulls.saturating_sub(shields)));
}
