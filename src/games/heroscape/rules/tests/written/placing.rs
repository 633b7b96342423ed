//! Powers that put a figure somewhere, with no path.

use super::*;

fn swipes(bout: &TestGame) -> usize {
    bout.events.iter().filter(|event| matches!(event, Event::Swiped { .. })).count()
}

#[test]
fn a_fey_step_goes_five_spaces_unswiped_before_the_move_once_a_game() {
    let asked = arena("1 Erevan 1, 2 Finn 0").turn(at(1));
    assert!(asked.clone().act(Action::Pass).until_asked().is_asked());
    let stepping = asked.accept();
    assert_eq!(stepping.places().last(), Some(&at(6)));
    let stepped = stepping.put(at(6));
    assert_eq!((swipes(&stepped), stepped.columns().last()), (0, Some(&12)));
    assert!(!stepped.until_asked().is_asked());
}

#[test]
fn a_tunnel_leads_to_level_water_within_five_spaces_and_only_a_drudge_is_swiped() {
    for (name, ground, other, swiped) in
        [("Drudge", "swampwater", "water", 1), ("Water_El", "water", "swamp", 0)]
    {
        let [ground, other] = [ground, other].map(|it| Terrain::named(it).unwrap());
        let pools = arena(&format!("1 {name} 1, 2 Finn 0")).terrain(other, &[at(3)]).level(at(4), 2);
        let pools = pools.terrain(ground.clone(), &[4, 5, 6, 7].map(at));
        assert!(!pools.turn(at(1)).act(Action::Pass).is_asked(), "{name}");
        let diving = pools.terrain(ground, &[at(1)]).turn(at(1)).act(Action::Pass).accept();
        assert_eq!(diving.places(), [5, 6].map(at), "{name}");
        assert_eq!(swipes(&diving.put(at(6))), swiped, "{name}");
    }
}

#[test]
fn each_granite_guardian_may_step_one_space_and_four_levels_up_after_the_turn() {
    let row =
        Arena::row(&[6, 1, 5, 1, 1, 1, 1, 1]).with(1, "Granite", &[at(1), at(4)]).with(2, "Finn", &[at(7)]);
    let first = row.turn(at(1)).until_asked().accept();
    assert_eq!(first.at(at(2)), FigureId::new(0));
    assert_eq!(first.accept().places(), [3, 5].map(at));
}

#[test]
fn a_thunder_step_replaces_the_move_adds_a_die_bars_the_ram_and_may_wound_her() {
    let warden = bout("1 Eltahale 1, 2 Finn 0, 2 Krug 6 7, 2 Tarn 7/2");
    assert_eq!(warden.clone().turn(at(1)).offers(), [0, 6]);
    let step = |bout: TestGame| bout.turn(at(1)).pick(at(6)).put(at(5));
    let (stepped, her) = (step(warden.clone()), FigureId::new(0));
    assert_eq!(
        (swipes(&stepped), stepped.legal(), stepped.field().base_attack(her)),
        (0, vec![Action::Pass], 6)
    );
    assert!(stepped.clone().stay().offers().is_empty());
    let next = stepped.until_asked();
    assert_eq!((next.field().base_attack(her), next.state.position.cards[0].tokens), (5, 0));
    warden.assert_odds(0.5, |bout| step(bout).until_asked().life(at(5)) == 5);
}

#[test]
fn an_unengaged_brute_swaps_with_an_engaged_squad_figure_within_three_spaces_and_two_levels() {
    let moved = |arena: Arena| arena.turn(at(0)).act(Action::Pass);
    let melee = arena("1 Horned 0, 1 Tarn 2 3, 2 Krug 4 5");
    assert_eq!([3, 4].map(|level| moved(melee.clone().level(at(3), level)).offers()), [vec![3], vec![]]);
    let barged = moved(melee).pick(at(3));
    assert_eq!(
        (barged.at(at(3)), barged.at(at(0)), swipes(&barged)),
        (FigureId::new(0), FigureId::new(4), 0)
    );
    for others in ["1 Finn 3, 2 Krug 4 5", "1 Tarn 4, 2 Krug 5 6", "1 Tarn 3, 2 Krug 4 5, 2 Finn 0/1"] {
        assert!(!moved(arena(&format!("1 Horned 0, {others}"))).is_asked(), "{others}");
    }
}

#[test]
fn a_knockback_on_14_puts_a_small_or_medium_survivor_within_three_spaces_and_no_higher() {
    let hit = |bout: TestGame| bout.struck(at(0), at(2), 1);
    let giant = arena("1 Shurrak 0 1, 2 Finn 2");
    let places =
        giant.clone().level(at(3), 2).bout().assert_needs(14, hit, TestGame::is_asked).accept().places();
    assert!(places.contains(&at(4)) && !places.contains(&at(3)) && !places.contains(&at(5)));
    let cliff = (0..3).fold(giant, |arena, column| arena.level(at(column), 7)).bout();
    let fallen = cliff.assert_needs(14, hit, TestGame::is_asked).accept().put(at(4));
    assert!(fallen.events.iter().any(|event| matches!(event, Event::Fell { .. })));
    for layout in ["1 Shurrak 0 1, 2 Q9 2 3", "1 Shurrak 0 1, 2 Tarn 2 9"] {
        assert!(hit(bout(layout)).rolls().is_empty(), "{layout}");
    }
}

#[test]
fn a_figure_that_rolls_no_defense_is_not_knocked_back() {
    let dwarf = bout("1 Shurrak 0 1, 2 Darrak 2");
    let mut blows = dwarf.tries(40).map(|bout| bout.turn(at(0)).attack(at(0), at(2)));
    // The one roll is the dwarf's, to hide.
    assert_eq!(blows.find(|bout| bout.attacks()[0].2.dice == 0).unwrap().rolls().len(), 1);
}

#[test]
fn a_wyvern_sets_down_beside_it_a_small_or_medium_enemy_that_it_could_have_crossed() {
    let field = arena("1 Wyvern 0 1, 1 Carr 2, 2 Finn 3, 2 Krug 4 5, 2 Tarn 11").level(at(8), 2);
    assert!(!field.turn(at(0)).act(Action::Pass).is_asked());
    for field in [field.clone(), field.roof(at(3), 7)] {
        let bout = field.turn(at(0));
        let flight = bout.move_over([at(6), at(7)]).unwrap();
        let landed = bout.act(flight);
        assert_eq!(landed.offers(), [3]);
        assert_eq!(landed.pick(at(3)).places(), [(5, 1), (6, 1), (7, 1)]);
    }
}

#[test]
fn each_wound_that_tul_bak_ra_survives_brings_him_a_marro_squad_figure() {
    let army = bout("1 Finn 0, 2 Tul-Bak 1, 2 Marro_W 8 9 10, 2 Ne-Gok 12, 2 Tarn 13");
    let hit = army.clone().struck(at(0), at(1), 2);
    assert_eq!((hit.deciding(), hit.offers()), (2, vec![8, 9, 10]));
    assert_eq!(hit.accept_all().field().neighbours(FigureId::new(1)).len(), 3);
    assert!([0, 6].iter().all(|&wounds| !army.clone().struck(at(0), at(1), wounds).is_asked()));
}

#[test]
fn kurrok_brings_back_a_destroyed_elemental_within_three_spaces_on_11() {
    let army = bout("1 Kurrok 0, 1 Fire_El 9, 1 Tarn 11, 2 Finn 13").struck(at(13), at(11), 1);
    let moved = |bout: TestGame| bout.turn(at(0)).stay();
    assert!(moved(army.clone()).rolls().is_empty());
    let placing = army.struck(at(13), at(9), 1).assert_needs(11, moved, TestGame::is_asked).accept();
    assert_eq!(placing.places().last(), Some(&at(3)));
    let back = placing.put(at(3));
    assert_eq!((back.at(at(3)), back.life(at(3))), (FigureId::new(1), 1));
}

#[test]
fn a_divider_that_ignores_its_wounds_brings_back_one_fellow_beside_it_on_its_level() {
    let divider = arena("1 Syvarris 0, 2 Dividers 5, 2 Finn 13").level(at(6), 2).bout();
    let split = divider.assert_needs(17, |bout| bout.struck(at(0), at(5), 1), TestGame::is_asked);
    assert_eq!(split.places(), [(4, 0), (4, 1), (5, 1)]);
    let after = split.put(at(4));
    assert_eq!((after.life(at(4)), after.life(at(5)), after.state.position.survivors(1).len()), (1, 1, 2));
}

#[test]
fn jotun_need_not_throw_after_his_roll() {
    let grip = |bout: TestGame| bout.turn(at(0)).stay().pick(at(2));
    let spared = bout("1 Jotun 0 1, 2 Finn 2").assert_needs(14, grip, TestGame::is_asked).act(Action::Pass);
    assert_eq!((spared.step(), spared.life(at(2))), (Step::Attack, 4));
}

#[test]
fn a_figure_that_has_moved_in_the_turn_cannot_be_switched() {
    let soldiers = arena("1 Warforged_S 0 2, 2 Crixus 1").alter("Crixus", |card| card.life = 30);
    let switched = soldiers.turn(at(0)).attack(at(0), at(1)).accept();
    assert_eq!(switched.at(at(1)), FigureId::new(0));
    let mut scattered = soldiers.turn(at(0)).stay();
    let target = scattered.at(at(1));
    scattered.state.position.powers.moved |= FigureSet::only(target);
    assert_eq!(scattered.attack(at(0), at(1)).attacks().len(), 1);
}

#[test]
fn erland_cannot_summon_a_figure_that_a_claw_holds() {
    let glyph =
        arena("1 Finn 0, 1 Carr 7, 2 Gladiatrons 8").glyph(at(1), Glyph::Erland).turn(at(0)).go(at(1));
    assert_eq!(glyph.legal(), [Action::Pass, Action::Summon { figure: glyph.at(at(8)) }]);
}
