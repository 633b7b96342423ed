//! The powers that move figures, or that are rolled for on a d20.

use super::*;

const START: At = (0, 0);
const NEXT: At = (1, 0);

fn places(bout: &TestGame) -> Vec<At> {
    let place = |action| if let Action::Place { on } = action { Some(bout.hex_of(on.0)) } else { None };
    bout.legal().into_iter().filter_map(place).collect()
}

fn place(bout: TestGame, at: At) -> TestGame {
    let on = Stance::on(bout.space(at));
    bout.act(Action::Place { on })
}

#[test]
fn agent_carr_walks_through_any_figure_and_is_never_swiped() {
    let bout = Arena::row(&[1; 7]).with(1, "Carr", &[START]).with(2, "Marro", &[NEXT, (3, 0)]).turn(START);
    assert_eq!((bout.columns(), bout.risk((5, 0))), (vec![2, 4, 5], Some(0)));
}

#[test]
fn the_grapple_gun_goes_one_space_up_to_twenty_five_levels_higher() {
    let reach = |level| Arena::row(&[1, level, level]).with(1, "Drake", &[START]).turn(START).columns();
    assert_eq!((reach(26), reach(27)), (vec![1], vec![]));
}

#[test]
fn swipes_apply_to_the_grapple_gun() {
    let bout = Arena::row(&[1, 1, 20]).with(1, "Drake", &[NEXT]).with(2, "Finn", &[START]).turn(NEXT);
    bout.assert_chance(0.5, |bout| bout.go((2, 0)).life((2, 0)) == 4);
}

fn waiting_airborne() -> TestGame {
    let arena =
        Arena::row(&[1; 12]).glyph((3, 0), Glyph::Astrid).with(1, "Finn", &[START]).with(1, "Airborne", &[]);
    arena.with(2, "Syvarris", &[(11, 0)]).bout()
}

#[test]
fn airborne_elite_start_off_the_board() {
    let game = Arena::flat(5, 5).with(1, "Airborne", &[]).with(1, "Finn", &[]).game().into();
    let bout = TestGame::start(&game, 1).idle_until(|bout| bout.step() != Step::Deploy);
    assert_eq!((bout.state.position.army(Seat::new(0)).len(), bout.state.position.waiting.len()), (1, 4));
}

#[test]
fn the_drop_comes_before_the_markers_on_thirteen_or_more() {
    waiting_airborne()
        .assert_chance(8.0 / 20.0, |bout| matches!(bout.from(Step::BeginRound).step(), Step::Drop { .. }));
}

#[test]
fn all_four_land_or_none_and_none_on_a_glyph_or_adjacent_to_any_figure() {
    let tries = waiting_airborne().tries(20).map(|bout| bout.from(Step::BeginRound)).collect::<Vec<_>>();
    let bout = tries.into_iter().find(|bout| matches!(bout.step(), Step::Drop { .. })).unwrap();
    assert_eq!(places(&bout), [2, 4, 5, 6, 7, 8, 9].map(|column| (column, 0)));
    assert_eq!(bout.clone().act(Action::Pass).state.position.waiting.len(), 4);
    let bout = place(bout, (4, 0));
    assert_eq!((places(&bout), bout.legal().len()), ([2, 6, 7, 8, 9].map(|column| (column, 0)).to_vec(), 5));
    let bout = [(2, 0), (6, 0), (8, 0)].into_iter().fold(bout, place);
    assert_eq!((bout.step(), bout.legal().len()), (Step::Mark { placed: 0 }, 2));
}

#[test]
fn a_player_whose_last_figure_falls_is_out_with_airborne_still_to_drop() {
    let bout = waiting_airborne().with_life(START, 1).from(Step::Wound { skulls: 1 });
    let finn = bout.at(START);
    assert_eq!(bout.act(Action::Wound { figure: finn }).winners(), [2]);
}

#[test]
fn an_army_of_only_airborne_elite_is_in_until_they_drop() {
    let game = Arena::flat(9, 9).with(1, "Airborne", &[]).game().into();
    let bout = TestGame::start(&game, 1).idle_until(|bout| matches!(bout.step(), Step::Drop { .. }));
    assert!(bout.winners().is_empty());
}

#[test]
fn on_fifteen_the_tarn_move_again_once_before_attacking() {
    let bout = Arena::row(&[1; 12]).with(1, "Tarn", &[START]).with(2, "Finn", &[(11, 0)]).turn(START);
    bout.assert_chance(6.0 / 20.0, |bout| bout.go((4, 0)).risk((8, 0)).is_some());
    let charging = bout.tries(200).map(|bout| bout.go((4, 0))).filter(|bout| bout.step() != Step::Attack);
    assert!(charging.map(|bout| bout.go((8, 0))).all(|bout| bout.step() == Step::Attack));
}

fn beside_grimnak(name: &str, hexes: &[At]) -> TestGame {
    Arena::row(&[1; 5])
        .with(1, "Grimnak", &[START, NEXT])
        .with(2, name, hexes)
        .with(2, "Raelin", &[(4, 0)])
        .turn(START)
        .stay()
}

#[test]
fn chomp_destroys_an_adjacent_squad_figure_before_the_attack() {
    let bout = beside_grimnak("Zettian", &[(2, 0), (3, 0)]);
    let chomp = Action::Chomp { figure: bout.at(START), target: bout.at((2, 0)) };
    assert_eq!(bout.legal(), [Action::Pass, chomp]);
    assert!(
        bout.tries(30)
            .map(|bout| bout.act(chomp))
            .all(|bout| bout.is_free((2, 0)) && bout.step() == Step::Attack)
    );
}

#[test]
fn chomp_destroys_a_hero_on_sixteen_and_never_a_large_figure() {
    let bout = beside_grimnak("Drake", &[(2, 0)]);
    let chomp = Action::Chomp { figure: bout.at(START), target: bout.at((2, 0)) };
    bout.assert_chance(5.0 / 20.0, |bout| bout.act(chomp).is_free((2, 0)));
    assert_eq!(beside_grimnak("Deathwalker", &[(2, 0)]).step(), Step::Attack);
}

#[test]
fn on_a_twenty_mind_shackle_takes_the_whole_card_and_it_loses_its_markers() {
    let arena = Arena::row(&[1; 7]).with(1, "Ne-Gok-Sa", &[START]).with(2, "Krav", &[NEXT, (4, 0)]);
    let mut bout = arena.with(2, "Finn", &[(6, 0)]).turn(START).stay();
    (bout.state.orders[1], bout.state.position.cards[1].markers) = ([Some(1), Some(2), Some(1), Some(1)], 3);
    bout.state.position.cards[2].markers = 1;
    let shackle = Action::MindShackle { figure: bout.at(START), target: bout.at(NEXT) };
    let is_taken = |bout: &TestGame| bout.state.position.army(Seat::new(0)).contains(bout.at((4, 0)));
    bout.assert_chance(1.0 / 20.0, |bout| is_taken(&bout.act(shackle)));
    let taken = bout.tries(200).map(|bout| bout.act(shackle)).find(is_taken).unwrap();
    assert_eq!(
        (taken.state.orders[1], taken.state.position.card(1).markers),
        ([None, Some(2), None, None], 0)
    );
    assert_eq!(taken.legal(), [Action::Pass], "they are friends now");
    let next_round = taken.idle_until(|bout| matches!(bout.step(), Step::Mark { .. }));
    assert_eq!(next_round.legal(), [0, 1].map(|card| Action::Mark { card }));
}

#[test]
fn mind_shackle_takes_no_common_figure() {
    let bout = Arena::row(&[1; 2]).with(1, "Ne-Gok-Sa", &[START]).with(2, "Dzu-Teh", &[NEXT]).turn(START);
    assert_eq!(bout.stay().step(), Step::Attack);
}

fn lone_marro(terrain: Terrain) -> TestGame {
    let arena = Arena::row(&[2, 1, 1, 1, 1, 1]).terrain(terrain, &[NEXT]);
    arena.with(1, "Marro", &[NEXT]).with(2, "Finn", &[(5, 0)]).turn(NEXT).stay()
}

#[test]
fn water_clone_works_on_fifteen_or_on_ten_in_water() {
    let clones = |bout: TestGame| matches!(bout.act(Action::WaterClone).step(), Step::Clone { .. });
    lone_marro(Terrain::Grass).assert_chance(6.0 / 20.0, clones);
    lone_marro(Terrain::Water).assert_chance(11.0 / 20.0, clones);
}

#[test]
fn a_clone_returns_adjacent_on_the_same_level_and_rolls_for_no_other() {
    let rolled: Vec<TestGame> =
        lone_marro(Terrain::Water).tries(40).map(|bout| bout.act(Action::WaterClone)).collect();
    for bout in rolled.into_iter().filter(|bout| matches!(bout.step(), Step::Clone { .. })) {
        assert_eq!(places(&bout), [(2, 0)]);
        let bout = place(bout, (2, 0));
        assert!(bout.life((2, 0)) == 1 && !matches!(bout.step(), Step::Clone { .. }));
    }
}

#[test]
fn water_clone_is_rolled_for_each_living_one_in_place_of_attacking() {
    let arena = Arena::flat(7, 3).with(2, "Ne-Gok-Sa", &[(6, 1)]);
    let bout = arena.clone().with(1, "Marro", &[(1, 1), (3, 1)]).turn((1, 1)).stay();
    bout.assert_chance(1.0 - 0.7 * 0.7, |bout| {
        matches!(bout.act(Action::WaterClone).step(), Step::Clone { .. })
    });
    assert!(!bout.attack((1, 1), (6, 1)).legal().contains(&Action::WaterClone));
    let whole = arena.with(1, "Marro", &[START, NEXT, (2, 0), (3, 0)]).turn(START).stay();
    assert!(!whole.legal().contains(&Action::WaterClone));
}

#[test]
fn on_death_finn_gives_any_unique_card_an_attack_die_and_thorgrim_a_defense_die() {
    for (name, dice) in [("Finn", (4, 2)), ("Thorgrim", (3, 3))] {
        let arena = Arena::row(&[1; 8]).with(1, name, &[START]).with(1, "Syvarris", &[(4, 0)]).with(
            1,
            "Dzu-Teh",
            &[(2, 0)],
        );
        let bout =
            arena.with(2, "Ne-Gok-Sa", &[(5, 0)]).bout().with_life(START, 1).from(Step::Wound { skulls: 2 });
        let figure = bout.at(START);
        let bout = bout.act(Action::Wound { figure });
        assert_eq!(
            (bout.deciding(), bout.legal()),
            (1, vec![Action::Pass, Action::Spirit { card: 1 }, Action::Spirit { card: 3 }])
        );
        let bout = bout.act(Action::Spirit { card: 1 });
        assert_eq!((bout.dice((4, 0), (5, 0)).0, bout.dice((5, 0), (4, 0)).1), dice);
    }
}

#[test]
fn a_spirit_is_given_by_its_owner_in_an_enemys_turn() {
    let arena = Arena::row(&[1; 4]).with(1, "Syvarris", &[START]).with(2, "Finn", &[NEXT]).with(
        2,
        "Drake",
        &[(3, 0)],
    );
    let bout = arena.turn(START).with_life(NEXT, 1);
    let slain = bout.tries(50).map(|bout| bout.attack(START, NEXT)).find(|bout| bout.is_free(NEXT)).unwrap();
    assert_eq!(slain.deciding(), 2);
    let after = slain.act(Action::Spirit { card: 2 });
    assert_eq!((after.deciding(), after.step()), (1, Step::Attack));
}
