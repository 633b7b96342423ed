//! Grenade, Explosion and Fire Line.

use super::*;

const START: At = (0, 0);

fn grenade(bout: &TestGame, from: At, to: At) -> Action {
    Action::Grenade { figure: bout.at(from), target: bout.at(to) }
}

fn explosion(bout: &TestGame, to: At) -> Action {
    Action::Explosion { figure: bout.at(START), target: bout.at(to) }
}

/// Where each figure that a special attack hits stood, with the attack dice and its defense dice.
fn hits(bout: &TestGame, action: Action) -> Vec<(At, u8, u8)> {
    let attacks = bout.clone().act(action).attacks();
    assert!(attacks.iter().all(|attack| attack.1 == attacks[0].1), "one roll hits them all");
    let place = |target: FigureId| bout.hex_of(bout.state.position[target].stance.0);
    let mut hits: Vec<_> = attacks
        .iter()
        .map(|(target, attack, defense, _)| (place(*target), attack.dice, defense.dice))
        .collect();
    hits.sort_unstable();
    hits
}

#[test]
fn explosion_hits_the_target_and_all_adjacent_to_it_friends_too() {
    let arena = Arena::row(&[1; 8]).with(1, "Deathwalker", &[START]).with(1, "Syvarris", &[(3, 0)]);
    let bout = arena.with(2, "Marro", &[(4, 0), (5, 0), (6, 0)]).turn(START).stay();
    assert_eq!(hits(&bout, explosion(&bout, (4, 0))), [((3, 0), 3, 2), ((4, 0), 3, 3), ((5, 0), 3, 3)]);
}

#[test]
fn explosion_hits_deathwalker_himself() {
    let bout =
        Arena::row(&[1; 2]).with(1, "Deathwalker", &[START]).with(2, "Finn", &[(1, 0)]).turn(START).stay();
    assert_eq!(hits(&bout, explosion(&bout, (1, 0))), [(START, 3, 9), ((1, 0), 3, 4)]);
}

#[test]
fn explosion_needs_range_seven_and_sight() {
    let can = |levels: &[u8]| {
        let end = (levels.len() as i16 - 1, 0);
        let bout =
            Arena::row(levels).with(1, "Deathwalker", &[START]).with(2, "Drake", &[end]).turn(START).stay();
        bout.legal().contains(&explosion(&bout, end))
    };
    assert!(can(&[1; 8]) && !can(&[1; 9]) && !can(&[1, 9, 1]));
}

#[test]
fn a_special_attack_takes_no_bonus_and_defenders_keep_theirs() {
    let arena =
        Arena::row(&[2, 1, 1, 1, 1, 3, 1, 1, 1]).glyph(START, Glyph::Astrid).glyph((8, 0), Glyph::Gerda);
    let arena = arena.with(1, "Deathwalker", &[START]).with(2, "Marro", &[(4, 0), (5, 0)]).with(
        2,
        "Raelin",
        &[(8, 0)],
    );
    let bout = arena.turn(START).stay();
    assert_eq!(hits(&bout, explosion(&bout, (4, 0))), [((4, 0), 3, 6), ((5, 0), 3, 7)]);
}

#[test]
fn a_special_attack_replaces_the_normal_one() {
    let bout =
        Arena::row(&[1; 4]).with(1, "Deathwalker", &[START]).with(2, "Drake", &[(3, 0)]).turn(START).stay();
    let action = explosion(&bout, (3, 0));
    assert_ne!(bout.act(action).step(), Step::Attack);
}

#[test]
fn izumi_do_not_counter_strike_a_special_attack() {
    let bout = Arena::row(&[1; 3])
        .with(1, "Mimring", &[START, (1, 0)])
        .with(2, "Izumi", &[(2, 0)])
        .turn(START)
        .stay();
    let line = Action::FireLine { figure: bout.at(START), from: bout.space((1, 0)), direction: 0 };
    assert!(bout.tries(200).all(|bout| bout.act(line).life(START) == 5));
}

fn can_lob(levels: &[u8]) -> bool {
    let end = (levels.len() as i16 - 1, 0);
    let bout = Arena::row(levels).with(1, "Airborne", &[START]).with(2, "Finn", &[end]).turn(START).stay();
    bout.legal().contains(&grenade(&bout, START, end))
}

#[test]
fn a_grenade_has_range_five_needs_no_sight_and_clears_twelve_levels() {
    assert!(can_lob(&[1; 6]) && !can_lob(&[1; 7]));
    assert!(can_lob(&[1, 13, 1]) && !can_lob(&[1, 14, 1]) && can_lob(&[2, 14, 1]));
}

#[test]
fn grenades_are_thrown_once_a_game_by_the_whole_squad() {
    let arena = Arena::row(&[1; 6]).with(1, "Airborne", &[START, (1, 0)]).with(2, "Drake", &[(4, 0)]);
    let bout = arena
        .alter("Drake", |card| (card.life, card.powers) = (30, <_>::default()))
        .with(2, "Finn", &[(5, 0)])
        .turn(START)
        .stay();
    let (first, second) = (grenade(&bout, START, (4, 0)), grenade(&bout, (1, 0), (4, 0)));
    assert_eq!(hits(&bout, first), [((4, 0), 2, 3), ((5, 0), 2, 4)]);
    let thrown = bout.clone().act(first);
    assert!(thrown.legal().contains(&second) && !thrown.can_attack((1, 0), (4, 0)));
    assert!(!thrown.act(Action::Pass).turn(START).stay().legal().contains(&second));
    let shot = bout.attack(START, (4, 0));
    assert!(!shot.legal().contains(&second));
    assert!(shot.act(Action::Pass).turn(START).stay().legal().contains(&second));
}

fn eastward(bout: &TestGame) -> Action {
    Action::FireLine { figure: bout.at(START), from: bout.space((1, 0)), direction: 0 }
}

#[test]
fn fire_line_hits_every_figure_on_eight_spaces_in_a_line() {
    let arena = Arena::flat(12, 2).with(1, "Mimring", &[START, (1, 0)]).with(1, "Syvarris", &[(3, 0)]);
    let bout = arena.with(2, "Marro", &[(5, 0), (5, 1), (9, 0), (10, 0)]).turn(START).stay();
    assert_eq!(hits(&bout, eastward(&bout)), [((3, 0), 4, 2), ((5, 0), 4, 3), ((9, 0), 4, 3)]);
}

#[test]
fn fire_line_runs_in_all_six_directions() {
    let ring = [(6, 4), (5, 6), (3, 6), (2, 4), (3, 2), (5, 2)];
    let arena = Arena::flat(9, 9).alter("Mimring", |card| card.hexes = 1).with(1, "Mimring", &[(4, 4)]);
    let bout = arena.with(2, "Dzu-Teh", &ring).turn((4, 4)).stay();
    for (direction, at) in (0..).zip(ring) {
        let line = Action::FireLine { figure: bout.at((4, 4)), from: bout.space((4, 4)), direction };
        assert_eq!(hits(&bout, line), [(at, 4, 3)]);
    }
}

#[test]
fn fire_line_misses_those_that_mimring_cannot_see() {
    let arena = Arena::row(&[1, 1, 1, 1, 15, 1]).with(1, "Mimring", &[START, (1, 0)]);
    let bout = arena.with(2, "Marro", &[(3, 0), (5, 0)]).turn(START).stay();
    assert_eq!(hits(&bout, eastward(&bout)), [((3, 0), 4, 3)]);
}

#[test]
fn an_engaged_mimring_must_hit_one_that_he_is_engaged_with() {
    let arena = Arena::flat(6, 2).with(1, "Mimring", &[START, (1, 0)]).with(2, "Marro", &[(0, 1), (4, 0)]);
    let bout = arena.turn(START).stay();
    assert!(!bout.legal().contains(&eastward(&bout)));
    assert!(bout.legal().iter().any(|action| matches!(action, Action::FireLine { direction: 1, .. })));
}
