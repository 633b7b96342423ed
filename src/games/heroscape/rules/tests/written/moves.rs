//! Powers that change how figures move, or move them.

use super::*;

fn farthest(arena: Arena) -> i16 {
    arena.turn(at(0)).columns().last().copied().unwrap_or(0)
}

#[test]
fn leaders_and_neighbours_add_to_move() {
    #[rustfmt::skip]
    let cases = [
        ("1 Zettian 0, 1 Warden 0/2", 5), ("1 Raelin 0, 1 Atlaga 0/2", 7), ("1 Atlaga 0", 5), ("1 Venoc_V 0, 1 Venoc_W 0/2", 9),
        ("1 Sgt. 0, 1 Marcus 0/2", 6), ("1 Finn 0, 1 Marcus 0/2", 5), ("1 Syvarris 0, 1 Acolarh 0/1", 7), ("1 Syvarris 0, 1 Acolarh 0/2", 5),
        ("1 Otonashi 0, 1 Krav 0/1", 10), ("1 Otonashi 0, 1 Finn 0/1", 6), ("1 Frost_Giant 0", 7),
    ];
    for (layout, expected) in cases {
        assert_eq!(farthest(arena(&format!("{layout}, 2 Tarn 13/2"))), expected, "{layout}");
    }
    bout("1 Hounds 0 1, 2 Tarn 13/2")
        .assert_odds(0.7, |bout| bout.turn(at(0)).field().allowance(FigureId::new(0)) == 8);
}

#[test]
fn swimmers_climbers_and_leapers_go_where_others_cannot() {
    let row = |name: &str, levels: &[u8]| Arena::row(levels).with(1, name, &[at(0)]).with(2, "Tarn", &[]);
    let wet = |name| farthest(row(name, &[1; 9]).terrain(Terrain::Water, &[at(1)]));
    assert_eq!(["Armoc", "Microcorp", "Finn"].map(wet), [7, 5, 1]);
    let climbs = |name, rise: u8| farthest(row(name, &[1, 1 + rise]));
    assert_eq!(
        [
            climbs("Deathreavers", 5),
            climbs("Deathreavers", 6),
            climbs("Fyorlag", 5),
            climbs("Cutters", 4),
            climbs("Cutters", 5)
        ],
        [1, 0, 1, 1, 0]
    );
    let leaps = |name, rise: u8| farthest(row(name, &[1, 60, 60, 1 + rise, 1 + rise]));
    assert_eq!(
        [leaps("Shaolin", 12), leaps("Shaolin", 13), leaps("Woo", 25), leaps("Alexander (SotM)", 45)],
        [3, 0, 3, 4]
    );
    assert_eq!(
        [leaps("Tul-Bak", 0), leaps("Tul-Bak", 1), leaps("Earth El", 6), leaps("Earth El", 7)],
        [4, 0, 4, 0]
    );
}

#[test]
fn some_leave_an_engagement_freely_and_some_swipe_twice() {
    let risk = |name: &str| arena(&format!("1 {name} 1, 2 Finn 0")).turn(at(1)).risk(at(4));
    assert_eq!(["Phantom", "Isamu", "Shaolin", "Minions"].map(risk), [0, 0, 0, 1].map(Some));
    bout("1 Finn 1, 2 Weston 0").assert_odds(0.25, |bout| bout.turn(at(1)).go(at(4)).life(at(4)) == 2);
    bout("1 Dupuis 1 2, 2 Finn 0").assert_odds(0.15, |bout| {
        let bout = bout.turn(at(1));
        let action = bout.move_over([at(5), at(6)]).unwrap();
        bout.act(action).life(at(5)) == 5
    });
}

#[test]
fn a_charge_is_longer_only_if_it_ends_engaged_and_tracking_costs_the_attack() {
    let kozuke = arena("1 Kozuke 0, 2 Finn 9").turn(at(0));
    assert!(kozuke.risk(at(8)).is_some() && kozuke.risk(at(7)).is_none() && kozuke.risk(at(5)).is_some());
    let tracking = arena("1 Brave 0, 2 Finn 8").turn(at(0)).accept();
    assert!(!tracking.go(at(7)).can_attack(at(7), at(8)));
}

#[test]
fn a_claw_holds_small_and_medium_figures_and_a_vortex_stops_them() {
    assert_eq!(arena("1 Carr 0, 2 Gladiatrons 1").turn(at(0)).legal(), [Action::Pass]);
    assert!(arena("1 Q9 0 1, 2 Gladiatrons 2").turn(at(0)).legal().len() > 1);
    assert_eq!(arena("1 Q9 0 1, 2 X17 2").turn(at(0)).legal(), [Action::Pass]);
    let row = |enemy| Arena::row(&[1; 9]).with(1, "Carr", &[at(0)]).with(2, enemy, &[at(4)]);
    assert_eq!(["Gladiatrons", "Air El", "Finn"].map(|enemy| farthest(row(enemy))), [3, 2, 5]);
}

#[test]
fn scatter_moves_two_rats_in_the_enemys_turn_even_if_the_one_attacked_dies() {
    for bout in bout("1 Syvarris 0, 2 Deathreavers 5 6 7 8").tries(8) {
        let hit = bout.turn(at(0)).attack(at(0), at(5));
        let figure = hit.at(at(8));
        assert_eq!(hit.deciding(), 2);
        let one = hit.act(Action::Activate { figure });
        assert_eq!(one.columns().last(), Some(&12));
        let figure = one.at(at(7));
        let two = one.go(at(12)).act(Action::Activate { figure }).go(at(10));
        assert_eq!((two.deciding(), two.step()), (1, Step::Attack));
    }
    let shot = arena("1 Kaemon 2, 2 Deathreavers 5 6").turn(at(2)).stay().pick(at(5));
    assert_eq!(shot.deciding(), 1);
}

#[test]
fn a_ninja_vanishes_unharmed_only_to_a_space_with_no_enemy_adjacent() {
    let strike = |bout: TestGame| bout.turn(at(0)).attack(at(0), at(1));
    let isamu = bout("1 Finn 0, 2 Isamu 1, 2 Tarn 13");
    isamu.assert_odds(7.0 / 8.0 * 0.6, |bout| strike(bout).deciding() == 2);
    let fleeing = isamu.tries(20).map(strike).find(|bout| bout.deciding() == 2).unwrap();
    assert!(!fleeing.legal().contains(&Action::Pass) && fleeing.risk((0, 1)).is_none());
    assert_eq!(fleeing.go(at(5)).life(at(5)), 1);
    let cornered = Arena::row(&[1, 1, 30]).with(1, "Finn", &[at(0)]).with(2, "Isamu", &[at(1)]).with(
        2,
        "Tarn",
        &[at(2)],
    );
    assert!(cornered.bout().tries(20).all(|bout| strike(bout).attacks().len() == 1));
}

#[test]
fn smoke_hides_the_agents_and_their_neighbours_for_the_turn() {
    bout("1 Syvarris 0, 2 Nakita 5, 2 Finn 6, 2 Tarn 8").assert_odds(0.4, |bout| {
        let bout = bout.turn(at(0)).attack(at(0), at(6));
        bout.attacks().is_empty() && bout.legal() == [Action::Pass, bout.attack_of(at(0), at(8))]
    });
}

#[test]
fn figures_are_carried_summoned_grabbed_and_thrown() {
    let beside = |bout: &TestGame, one: usize, other: usize| {
        bout.field().are_adjacent(FigureId::new(one), FigureId::new(other))
    };
    let carrying = arena("1 Theracus 1 2, 1 Finn 0, 2 Tarn 13/2").turn(at(1)).pick(at(0));
    let flight = carrying.move_over([at(7), at(8)]).unwrap();
    let landed = carrying.act(flight).accept();
    assert!(beside(&landed, 0, 1) && landed.legal() == [Action::Pass]);
    let tried = |bout: TestGame, column| bout.turn(at(0)).stay().pick(at(column)).accept_all();
    bout("1 Saylind 0, 1 Finn 9, 2 Tarn 13").assert_odds(0.6, |bout| beside(&tried(bout, 9), 0, 1));
    bout("1 Chainfighter 0, 2 Finn 3").assert_odds(0.6, |bout| beside(&tried(bout, 3), 0, 1));
    bout("1 Jotun 0 1, 2 Finn 2")
        .assert_odds(0.175, |bout| tried(bout, 2).state.position[FigureId::new(1)].life == 2);
    bout("1 Emirroon 3/1, 1 Ashra 7 8 9, 2 Tarn 13").assert_odds(0.3, |bout| {
        bout.turn((3, 1)).stay().accept_all().field().neighbours(FigureId::new(0)).len() == 2
    });
    let switched =
        arena("1 Warforged_S 0, 2 Finn 1").level(at(1), 2).turn(at(0)).attack(at(0), at(1)).accept();
    assert_eq!((switched.at(at(1)), switched.attacks()[0].1.dice), (FigureId::new(0), 4));
}

#[test]
fn figures_return_or_come_out_of_reserve() {
    let standing = |bout: &TestGame, card| bout.state.position.survivors(card).len();
    bout("1 Iskra 0, 1 Rechets, 2 Tarn 13").assert_odds(0.35, |bout| {
        let bout = bout.turn(at(0)).until_asked().accept_all();
        standing(&bout, 1) == 3 && bout.acting() == "Rechets of Bogdan"
    });
    for bout in bout("1 Zombies 0, 2 Marro_W 1 9").tries(12) {
        let bout = bout.turn(at(0)).attack(at(0), at(1));
        assert_eq!(standing(&bout, 0) + standing(&bout, 1), 3);
        assert!(!bout.is_free(at(1)));
    }
}

#[test]
fn a_figure_that_resists_lava_walks_through_it_and_stands_in_it() {
    let row = |name, ground| {
        Arena::row(&[1; 9]).with(1, name, &[at(0)]).with(2, "Tarn", &[at(8)]).terrain(ground, &[at(1)])
    };
    assert_eq!(["Obsidian", "Finn"].map(|name| farthest(row(name, Terrain::Lava))), [4, 1]);
    assert_eq!(row("Obsidian", Terrain::Lava).turn(at(0)).go(at(1)).life(at(1)), 1);
    let dice = |name| {
        let bout = row(name, Terrain::LavaField).bout();
        bout.field().lava_field_dice(FigureId::new(0), Stance::on(bout.space(at(1))))
    };
    assert_eq!(["Obsidian", "Finn"].map(dice), [0, 1]);
}

#[test]
fn a_quasatch_moves_two_more_from_beside_a_tree_or_jungle() {
    use crate::games::heroscape::map::ObstacleKind::{Jungle, Outcrop, Tree};
    let cases = [(Tree, (0, 1)), (Jungle, (0, 1)), (Outcrop, (0, 1)), (Tree, (2, 1))];
    let reach = cases.map(|(kind, on)| farthest(arena("1 Quasatch 0, 2 Finn 13").obstacle(on, kind, 9)));
    assert_eq!(reach, [7, 7, 5, 5]);
}

#[test]
fn a_sahuagin_swims_and_moves_one_more_from_water() {
    let row = || Arena::row(&[1; 10]).with(1, "Sahuagin", &[at(0)]).with(2, "Tarn", &[at(9)]);
    assert_eq!([1, 0].map(|column| farthest(row().terrain(Terrain::Water, &[at(column)]))), [6, 7]);
}

#[test]
fn monks_leap_13_levels_more_with_their_master() {
    let leaps = |rise: u8| {
        let row = Arena::row(&[1, 60, 60, 1 + rise, 1]);
        farthest(row.with(1, "Shaolin", &[at(0)]).with(1, "Woo", &[at(4)]).with(2, "Tarn", &[]))
    };
    assert_eq!([25, 26].map(leaps), [3, 0]);
}

#[test]
fn a_phantom_walks_through_enemies() {
    let row = |name| farthest(Arena::row(&[1; 9]).with(1, name, &[at(0)]).with(2, "Finn", &[at(2)]));
    assert_eq!(["Isamu", "Izumi"].map(row), [6, 1]);
}

#[test]
fn a_figure_in_a_vortex_blocks_no_more_than_any_other() {
    let row = Arena::row(&[1; 9]).with(1, "Ice Troll", &[at(0)]).with(1, "Finn", &[at(2)]);
    assert_eq!(farthest(row.with(2, "Air El", &[at(4)])), 3);
}

#[test]
fn every_death_chaser_rushes_five_spaces_in_the_first_round_only() {
    let rush = |round| {
        let mut bout = bout("1 Chasers 0 1 2 3, 1 Blade 5, 2 Finn 13");
        bout.state.position.round = round;
        bout.play(|play| play.fire_for_every_card(Trigger::MarkersPlaced));
        bout.from(Step::Mark { placed: 0 }).free_moves()
    };
    assert_eq!([1, 2].map(rush), [vec![5; 4], vec![]]);
}

#[test]
fn a_wound_by_skahen_moves_one_other_tricky_follower_of_vydar_four_spaces() {
    let agents = bout("1 Skahen 0, 1 Krav 3 8 9, 1 Ashra 1, 1 Q9 1/2 2/2, 2 Krug 5 6");
    let covered = agents.clone().struck(at(0), at(5), 1);
    assert_eq!((covered.movers(), covered.free_moves()), (vec![3, 8], vec![4]));
    assert!(agents.struck(at(0), at(5), 0).free_moves().is_empty());
}

#[test]
fn a_dispatch_moves_four_of_jandars_squad_figures_a_space_for_each_symbol_of_twelve_dice() {
    let army = bout("1 Gilbert 0, 1 Weston 1 2 3 4 8 9, 1 Finn 5, 1 Krav 6, 2 Tarn 13");
    let sent = |bout: TestGame| bout.turn(at(0)).idle_until(|bout| !bout.rolls().is_empty());
    for bout in army.tries(12).map(sent).filter(|bout| bout.rolls()[0] > 0) {
        let spaces = bout.rolls()[0];
        assert_eq!((bout.movers(), bout.free_moves()), (vec![1, 2, 3, 4, 8], vec![spaces; 4]));
    }
    army.assert_odds((5.0f64 / 6.0).powi(12), |bout| sent(bout).rolls()[0] == 0);
}

#[test]
fn a_ninja_disappears_on_12_from_a_normal_attack_but_not_from_a_special_one() {
    let ninja = arena("1 Kaemon 0, 2 Northern 3, 2 Tarn 13").alter("Kaemon", |card| card.attack = 30).bout();
    let shot = |bout: TestGame| bout.turn(at(0)).attack(at(0), at(3));
    let fleeing = ninja.assert_needs(12, shot, |bout| bout.deciding() == 2);
    assert_eq!(fleeing.columns().last(), Some(&7));
    assert!(fleeing.risk(at(1)).is_none());
    assert_eq!(fleeing.go(at(7)).life(at(7)), 1);
    assert!(ninja.tries(12).all(|bout| bout.turn(at(0)).stay().pick(at(3)).rolls().is_empty()));
}

#[test]
fn a_cloud_of_darkness_hides_her_on_16_until_her_owners_next_marker() {
    let drow = bout("1 Estivara 0, 2 Syvarris 5").marked();
    let rest = |bout: TestGame| bout.turn(at(0)).until_asked();
    let hidden = drow.assert_needs(16, rest, |bout| !bout.can_attack(at(5), at(0)));
    assert!(hidden.clone().go(at(1)).can_attack(at(1), at(0)));
    assert!(!hidden.until_asked().field().is_hidden(FigureId::new(0)));
}
