//! The Thaelenk Tundra sheet's terrain.

use super::*;
use crate::games::heroscape::content::Tundra;

const START: At = (0, 0);

/// A row that is all of one terrain past its first two hexes.
fn frozen(terrain: Terrain, snow: Snow, ice: Ice) -> Arena {
    let hexes: Vec<At> = (2..10).map(|column| (column, 0)).collect();
    Arena::row(&[1; 10]).terrain(terrain, &hexes).rules(|setup| (setup.snow, setup.ice) = (snow, ice))
}

fn slow_rows() -> [Arena; 2] {
    [frozen(Terrain::Snow, Snow::Heavy, Ice::Normal), frozen(Terrain::Ice, Snow::Light, Ice::Slippery)]
}

fn farthest(arena: &Arena, name: &str, hexes: &[At]) -> i16 {
    *arena.clone().with(1, name, hexes).turn(hexes[0]).columns().last().unwrap()
}

#[test]
fn normal_ice_and_light_snow_count_as_one() {
    for arena in
        [frozen(Terrain::Snow, Snow::Light, Ice::Slippery), frozen(Terrain::Ice, Snow::Heavy, Ice::Normal)]
    {
        assert_eq!(farthest(&arena, "Finn", &[START]), 5);
    }
}

#[test]
fn slippery_ice_and_heavy_snow_count_as_two() {
    slow_rows().iter().for_each(|arena| assert_eq!(farthest(arena, "Finn", &[START]), 3));
}

#[test]
fn levels_are_counted_on_snow_as_well() {
    let [snow, _] = slow_rows();
    assert_eq!(farthest(&snow.clone().level((2, 0), 3), "Finn", &[START]), 2);
    assert_eq!(farthest(&snow.level((2, 0), 4), "Finn", &[START]), 1);
}

#[test]
fn flying_over_them_counts_as_one_and_landing_as_two() {
    for arena in slow_rows() {
        assert_eq!(farthest(&arena, "Raelin", &[START]), 5);
        assert_eq!(farthest(&arena.terrain(Terrain::Grass, &[(6, 0)]), "Raelin", &[START]), 6);
    }
}

#[test]
fn a_two_hex_figure_counts_them_by_its_lead_end() {
    slow_rows().iter().for_each(|arena| assert_eq!(farthest(arena, "Grimnak", &[START, (1, 0)]), 3));
}

#[test]
fn a_two_hex_landing_counts_as_two_on_one_such_space_or_both() {
    for arena in slow_rows() {
        let mimring = |arena: Arena| farthest(&arena, "Mimring", &[START, (1, 0)]);
        assert_eq!(mimring(arena.clone()), 6);
        assert_eq!(mimring(arena.clone().terrain(Terrain::Grass, &[(7, 0)])), 6);
        assert_eq!(mimring(arena.terrain(Terrain::Grass, &[(6, 0), (7, 0)])), 7);
    }
}

#[test]
fn falling_onto_ice_may_wound_and_counts_as_a_landing() {
    let [_, ice] = slow_rows();
    let bout = ice.level((1, 0), 6).with(1, "Finn", &[(1, 0)]).turn((1, 0));
    assert_eq!((bout.risk((2, 0)), bout.risk((3, 0)), bout.risk((4, 0))), (Some(1), Some(1), None));
}

#[test]
fn ice_does_not_stop_a_move_as_water_does() {
    let arena = Arena::row(&[1, 0, 1, 1, 1, 1]).terrain(Terrain::Ice, &[(1, 0)]);
    assert_eq!(farthest(&arena, "Finn", &[START]), 4);
}

#[test]
fn in_the_basic_game_every_hex_of_ice_or_snow_counts_as_one() {
    for arena in slow_rows().map(|arena| arena.rules(|setup| setup.rules.tundra = Tundra::Basic)) {
        assert_eq!((farthest(&arena, "Finn", &[START]), farthest(&arena, "Raelin", &[START])), (5, 6));
    }
}

#[test]
fn no_figure_lands_on_or_walks_through_a_glacier_mountain() {
    let arena = Arena::row(&[1; 5]).glacier((2, 0), 1, 7);
    assert_eq!(farthest(&arena, "Finn", &[START]), 1);
    assert_eq!(arena.with(1, "Raelin", &[START]).turn(START).columns(), [1, 3, 4]);
}

#[test]
fn flyers_can_be_ruled_to_go_around_glacier_mountains() {
    let arena =
        Arena::row(&[1; 5]).glacier((2, 0), 1, 7).rules(|setup| setup.rules.fly_over_glaciers = false);
    assert_eq!(farthest(&arena, "Raelin", &[START]), 1);
}

#[test]
fn dzu_teh_pay_one_for_heavy_snow_and_slippery_ice() {
    slow_rows().iter().for_each(|arena| assert_eq!(farthest(arena, "Dzu-Teh", &[START]), 5));
}

/// Two touching mountains, on columns 2 to 3 and 4, with a Dzu-Teh beside the first.
fn mountains() -> Arena {
    let arena = Arena::flat(7, 3).glacier((2, 1), 1, 9).glacier((3, 1), 1, 9).glacier((4, 1), 2, 7);
    arena.alter("Dzu-Teh", |card| card.moves = 1).with(1, "Dzu-Teh", &[(1, 1)])
}

#[test]
fn glacier_traverse_goes_to_any_free_space_beside_the_same_mountain() {
    let bout = mountains().level((4, 2), 20).with(1, "Finn", &[(3, 0)]).turn((1, 1));
    assert_eq!(
        [(4, 0), (4, 2), (3, 0), (5, 1), (5, 0)].map(|at| bout.risk(at)),
        [Some(0), Some(0), None, None, None]
    );
}

#[test]
fn a_hex_height_or_more_below_a_mountain_is_not_beside_it() {
    let raised = |base| {
        let arena = mountains().level((2, 1), base).level((3, 1), base).level((1, 1), base);
        arena.turn((1, 1)).risk((4, 0))
    };
    assert_eq!((raised(6), raised(7)), (Some(0), None), "and Traverse causes no fall");
}

#[test]
fn glacier_traverse_draws_swipes_unless_ruled_otherwise() {
    let arena = mountains().with(2, "Finn", &[(0, 1)]);
    arena.turn((1, 1)).assert_chance(0.5, |bout| bout.go((4, 0)).is_free((4, 0)));
    assert_eq!(arena.rules(|setup| setup.rules.traverse_provokes = false).turn((1, 1)).risk((4, 0)), Some(0));
}

#[test]
fn beside_a_glacier_normal_attacks_on_dzu_teh_must_be_adjacent() {
    let arena = Arena::flat(7, 3).glacier((0, 1), 1, 7).with(2, "Dzu-Teh", &[(1, 1), (3, 0)]);
    let afar = arena.clone().with(1, "Syvarris", &[(6, 1)]).turn((6, 1));
    assert!(!afar.can_attack((6, 1), (1, 1)) && afar.can_attack((6, 1), (3, 0)));
    assert!(arena.clone().with(1, "Syvarris", &[(2, 1)]).turn((2, 1)).can_attack((2, 1), (1, 1)));
    let special = arena.with(1, "Deathwalker", &[(6, 1)]).turn((6, 1)).stay();
    assert!(
        special
            .legal()
            .contains(&Action::Explosion { figure: special.at((6, 1)), target: special.at((1, 1)) })
    );
}
