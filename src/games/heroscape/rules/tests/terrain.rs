//! The terrain of the sets after Thaelenk Tundra. Finn has Move 5, Height 5, Life 4 and Defense 4.

use super::arena::{Arena, At, TestGame};
use super::*;
use crate::games::heroscape::board::{Space, Stance};
use crate::games::heroscape::content::{Doors, Size};
use crate::games::heroscape::map::{ObstacleKind, Terrain, WallKind};

const START: At = (0, 0);

/// A row of these levels with one card at its start, and an enemy far beyond its end.
fn on_row(name: &str, hexes: &[At], levels: &[u8]) -> Arena {
    let end = levels.len() as i16;
    let levels: Vec<u8> = levels.iter().copied().chain([1; 12]).collect();
    (end..end + 11)
        .fold(Arena::row(&levels), |arena, column| arena.gap((column, 0)))
        .with(1, name, hexes)
        .with(2, "Thorgrim", &[(end + 11, 0)])
}

fn finn_on(levels: &[u8]) -> Arena {
    on_row("Finn", &[START], levels)
}

fn hexes(columns: std::ops::Range<i16>) -> Vec<At> {
    columns.map(|column| (column, 0)).collect()
}

fn farthest(arena: &Arena) -> i16 {
    arena.turn(START).columns().last().copied().unwrap_or(0)
}

/// Syvarris at one end of two rows, and Finn at the other.
fn shot_at_finn() -> Arena {
    Arena::flat(6, 2).with(1, "Syvarris", &[START]).with(2, "Finn", &[(4, 0)])
}

fn end_round(mut bout: TestGame) -> TestGame {
    (bout.state.position.marker, bout.state.position.seat) = (TURNS - 1, Seat::new(1));
    bout.from(Step::EndTurn)
}

#[test]
fn a_move_that_is_all_on_road_goes_three_farther() {
    for road in [Terrain::Road, Terrain::WallWalk] {
        let paved = |columns| farthest(&finn_on(&[1; 12]).terrain(road.clone(), &hexes(columns)));
        assert_eq!([paved(0..12), paved(1..12), paved(0..7), paved(0..3)], [8, 5, 6, 5]);
    }
}

#[test]
fn a_climb_on_a_road_is_paid_as_usual() {
    assert_eq!(farthest(&finn_on(&[1, 3, 3, 3, 3, 3, 3, 3, 3]).terrain(Terrain::Road, &hexes(0..9))), 6);
}

#[test]
fn both_ends_of_a_two_hex_figure_must_be_on_the_road() {
    let paved = |columns| {
        farthest(&on_row("Grimnak", &[START, (1, 0)], &[1; 12]).terrain(Terrain::Road, &hexes(columns)))
    };
    assert_eq!([paved(0..12), paved(1..12)], [9, 6]);
}

#[test]
fn a_flight_gains_nothing_from_a_road_unless_the_ruling_says_so() {
    let arena = on_row("Raelin", &[START], &[1; 12]).terrain(Terrain::Road, &hexes(0..12));
    assert_eq!(farthest(&arena), 9);
    let broken = arena.terrain(Terrain::Grass, &[(3, 0)]);
    assert_eq!(farthest(&broken), 6);
    assert_eq!(farthest(&broken.rules(|setup| setup.rules.terrain.flying_road_bonus = true)), 9);
}

#[test]
fn a_risky_move_by_road_can_be_made() {
    let arena = finn_on(&[7, 1, 1, 1, 1, 1, 1, 1, 1]).terrain(Terrain::Road, &hexes(0..9));
    assert_eq!(arena.turn(START).risk((8, 0)), Some(1));
    arena.turn(START).assert_chance(0.5, |bout| bout.go((8, 0)).life((8, 0)) == 3);
}

#[test]
fn a_low_wall_costs_two_from_inside_and_three_from_below() {
    for kind in [WallKind::RoadWall, WallKind::Battlement] {
        assert_eq!(farthest(&finn_on(&[2, 1, 1, 1, 1, 1]).wall(kind, START, (1, 0))), 3);
        assert_eq!(farthest(&finn_on(&[1, 2, 2, 2, 2, 2]).wall(kind, (1, 0), START)), 2);
    }
    let higher = finn_on(&[1; 6]).wall(WallKind::Battlement, START, (1, 0));
    assert_eq!(farthest(&higher.rules(|setup| setup.rules.terrain.battlement_height = 5)), 0);
}

#[test]
fn a_fall_over_a_low_wall_is_from_its_top() {
    assert_eq!(finn_on(&[4, 1]).turn(START).risk((1, 0)), Some(0));
    assert_eq!(finn_on(&[4, 1]).wall(WallKind::RoadWall, START, (1, 0)).turn(START).risk((1, 0)), Some(1));
}

#[test]
fn neighbours_across_a_low_wall_are_engaged_only_if_both_are_taller() {
    let engaged = |level: u8| {
        let arena = Arena::row(&[level, 1]).wall(WallKind::Battlement, START, (1, 0));
        let bout = arena.with(1, "Finn", &[START]).with(2, "Thorgrim", &[(1, 0)]).bout();
        bout.field().are_adjacent(bout.at(START), bout.at((1, 0)))
    };
    assert_eq!([engaged(3), engaged(4)], [true, false]);
}

#[test]
fn a_shooter_behind_a_low_wall_sights_from_its_outer_edge() {
    let tower = Arena::row(&[30, 1, 1]).with(1, "Syvarris", &[START]).with(2, "Grimnak", &[(1, 0), (2, 0)]);
    let tower = tower.alter("Grimnak", |card| card.height = 4);
    assert!(!tower.turn(START).can_attack(START, (1, 0)));
    assert!(tower.wall(WallKind::Battlement, START, (1, 0)).turn(START).can_attack(START, (1, 0)));
}

#[test]
fn an_obstacle_blocks_walkers_and_sight_and_flyers_pass_over() {
    use ObstacleKind::*;
    for kind in [Tree, Jungle, LaurPillar, CastleWall, Outcrop, Hive] {
        assert_eq!(farthest(&finn_on(&[1; 6]).obstacle((2, 0), kind.clone(), 9)), 1);
        assert!(!shot_at_finn().obstacle((2, 0), kind.clone(), 9).turn(START).can_attack(START, (4, 0)));
        let flyer = on_row("Raelin", &[START], &[1; 6]).obstacle((2, 0), kind, 9);
        assert_eq!(flyer.turn(START).columns(), [1, 3, 4, 5]);
        assert_eq!(farthest(&flyer.rules(|setup| setup.rules.terrain.fly_over_obstacles = false)), 1);
    }
}

#[test]
fn a_laur_wall_and_a_shut_door_block_walkers_and_sight() {
    let shut = |arena: Arena| arena.rules(|setup| setup.rules.terrain.doors = Doors::Shut);
    for kind in [WallKind::Laur, WallKind::Door] {
        assert_eq!(farthest(&shut(finn_on(&[1; 6]).wall(kind, (1, 0), (2, 0)))), 1);
        assert!(!shut(shot_at_finn().wall(kind, (1, 0), (2, 0))).turn(START).can_attack(START, (4, 0)));
    }
    assert_eq!(farthest(&finn_on(&[1; 6]).wall(WallKind::Door, (1, 0), (2, 0))), 5);
}

#[test]
fn jungle_gives_a_die_against_attackers_that_are_not_adjacent() {
    let jungle = shot_at_finn().obstacle((4, 1), ObstacleKind::Jungle, 9);
    let defense = |arena: Arena| arena.bout().dice(START, (4, 0)).1;
    assert_eq!(defense(jungle.clone()), 5);
    assert_eq!(defense(jungle.clone().alter("Finn", |card| card.size = Size::Huge)), 4);
    assert_eq!(defense(shot_at_finn().obstacle((4, 1), ObstacleKind::Tree, 9)), 4);
    assert_eq!(jungle.with(1, "Thorgrim", &[(5, 0)]).bout().dice((5, 0), (4, 0)).1, 4);
}

#[test]
fn shadow_covers_only_against_normal_attacks_and_a_figure_wholly_on_it() {
    let bout = shot_at_finn().terrain(Terrain::Shadow, &[(4, 0)]).bout();
    assert_eq!(bout.dice(START, (4, 0)).1, 5);
    assert_eq!(bout.field().cover_against(bout.at((4, 0)), bout.at(START), false), 0);
    let wide = Arena::flat(6, 1).with(1, "Syvarris", &[START]).with(2, "Grimnak", &[(4, 0), (5, 0)]);
    let wide = wide.alter("Grimnak", |card| card.size = Size::Large);
    let defense =
        |columns| wide.clone().terrain(Terrain::Shadow, &hexes(columns)).bout().dice(START, (4, 0)).1;
    assert_eq!([defense(4..5), defense(4..6)], [4, 5]);
}

#[test]
fn a_lava_field_rolls_one_die_at_the_end_of_a_round() {
    let wide = on_row("Grimnak", &[START, (1, 0)], &[1; 3]).terrain(Terrain::LavaField, &hexes(0..2));
    wide.bout().assert_chance(0.5, |bout| end_round(bout).life(START) == 5);
    let twice = wide.rules(|setup| setup.rules.terrain.lava_field_each_end = true);
    twice.bout().assert_chance(0.25, |bout| end_round(bout).life(START) == 5);
}

#[test]
fn molten_lava_stops_a_move_and_destroys_on_all_but_20() {
    let arena = finn_on(&[1; 6]).terrain(Terrain::Lava, &[(2, 0)]);
    assert_eq!(farthest(&arena), 2);
    arena.turn(START).assert_chance(0.05, |bout| !bout.go((2, 0)).is_free((2, 0)));
}

#[test]
fn a_two_hex_figure_that_passes_through_molten_lava_rolls_once() {
    let bout = on_row("Grimnak", &[START, (1, 0)], &[1; 6]).terrain(Terrain::Lava, &[(2, 0)]).turn(START);
    for ends in [[(2, 0), (3, 0)], [(4, 0), (5, 0)]] {
        let action = bout.move_over(ends).unwrap();
        bout.assert_chance(0.05, |bout| !bout.act(action).is_free(ends[0]));
    }
}

#[test]
fn a_flyer_passes_over_molten_lava_and_rolls_if_it_lands() {
    let bout = on_row("Raelin", &[START], &[1; 6]).terrain(Terrain::Lava, &[(2, 0)]).turn(START);
    assert_eq!(bout.risk((4, 0)), Some(0));
    assert!(bout.risk((2, 0)) > Some(10));
    bout.assert_chance(0.05, |bout| !bout.go((2, 0)).is_free((2, 0)));
}

#[test]
fn swamp_water_neither_stops_a_move_nor_breaks_a_fall_but_is_water_for_powers() {
    let bout = finn_on(&[7, 1, 1, 1, 1, 1]).terrain(Terrain::SwampWater, &[(1, 0)]).turn(START);
    assert_eq!(bout.risk((5, 0)), Some(1));
    assert!(bout.field().board().is_water(bout.space((1, 0))));
}

#[test]
fn wellspring_stops_a_move_and_plain_grounds_do_not() {
    use Terrain::*;
    assert_eq!(farthest(&finn_on(&[1; 7]).terrain(Wellspring, &[(2, 0)])), 2);
    for plain in [Swamp, Shadow, Dungeon, Asphalt, Concrete, Wood, Ancient, LavaField] {
        assert_eq!(farthest(&finn_on(&[1; 7]).terrain(plain, &hexes(0..7))), 5);
    }
}

#[test]
fn each_rung_of_a_ladder_costs_one() {
    let arena = finn_on(&[1, 6, 6, 6]).ladder(START, 3);
    assert_eq!(farthest(&finn_on(&[1, 6, 6, 6])), 0);
    assert_eq!(farthest(&arena), 2);
    assert_eq!(farthest(&arena.rules(|setup| setup.rules.terrain.rung_cost = 2)), 0);
    let down = on_row("Finn", &[(1, 0)], &[1, 6]).ladder(START, 3).turn((1, 0));
    assert_eq!(down.risk(START), Some(0));
}

#[test]
fn only_small_and_medium_figures_use_ladders() {
    let large = finn_on(&[1, 6]).ladder(START, 3).alter("Finn", |card| card.size = Size::Large);
    assert!(large.turn(START).columns().is_empty());
}

#[test]
fn a_figure_on_a_ladder_is_over_its_hex_at_its_rungs_height() {
    let arena =
        Arena::row(&[1, 12]).ladder(START, 6).with(1, "Finn", &[START]).with(2, "Thorgrim", &[(1, 0)]);
    let mut bout = arena.bout();
    let (finn, foe) = (bout.at(START), bout.at((1, 0)));
    let engaged_at = |bout: &mut TestGame, rung| {
        bout.play(|play| play.arrive(finn, Stance::on(Space::new(rung)), Event::RoundBegan));
        (bout.field().distance(finn, foe), bout.field().are_adjacent(finn, foe))
    };
    assert_eq!([engaged_at(&mut bout, 3), engaged_at(&mut bout, 4)], [(1, false), (1, true)]);
}
