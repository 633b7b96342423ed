//! Powers that change the dice of an attack, or how they are read.

use super::*;

/// The first figure named attacks the one in a column, with no move.
fn dice(arena: &Arena, column: i16) -> [u8; 2] {
    dice_in(&arena.bout().begun(), column)
}

fn dice_in(bout: &TestGame, column: i16) -> [u8; 2] {
    let (field, figure, target) = (bout.field(), FigureId::new(0), bout.at(at(column)));
    let attack = Scene::attack(figure, target, Blow::Normal, field.are_adjacent(figure, target));
    [field.attack_dice(attack), field.defense_against(attack)]
}

#[test]
fn dice_follow_who_attacks_whom_and_who_stands_near() {
    #[rustfmt::skip]
    let cases = [
        ("1 Otonashi 0, 2 Tarn 1", 1, [4, 4]), ("1 Otonashi 0, 2 Finn 1", 1, [2, 4]),
        ("1 Torin 0 1, 2 Finn 2", 2, [6, 4]), ("1 Torin 0 1, 2 Grimnak 2 3", 2, [4, 4]),
        ("1 Tandros 0, 2 Finn 1", 1, [4, 4]), ("1 Tandros 0, 2 Finn 2", 2, [2, 4]),
        ("1 Isamu 0, 2 Finn 1", 1, [5, 4]), ("1 Isamu 0, 2 Syvarris 1", 1, [3, 2]),
        ("1 Denrick 0, 2 Grimnak 1 2", 1, [6, 4]), ("1 Denrick 0, 2 Q9 1 2", 1, [4, 7]),
        ("1 Blastatrons 0, 1 Gladiatrons 4 6, 2 Finn 5", 5, [3, 4]), ("1 Blastatrons 4, 1 Gladiatrons 6, 2 Finn 5", 5, [1, 4]),
        ("1 Dupuis 4 5, 1 Weston 0 1 2 3, 2 Finn 6", 6, [7, 4]), ("1 Dupuis 4 5, 1 Weston 3 12, 2 Finn 6", 6, [5, 4]),
        ("1 Grok_Riders 0 1, 1 Ne-Gok 3, 2 Finn 2", 2, [5, 4]), ("1 Grok_Riders 0 1, 1 Ne-Gok 4, 2 Finn 2", 2, [3, 4]),
        ("1 Mezzo 0, 2 Dzu 3", 3, [4, 3]), ("1 Mezzo 0, 2 Frost_Giant 3", 3, [3, 4]),
        ("1 Brandis 0, 2 Minions 3", 3, [5, 6]), ("1 Brandis 2, 2 Minions 3", 3, [3, 6]), ("1 Brandis 0, 2 Phantom 3", 3, [5, 7]),
        ("1 Darrak 0, 1 Syvarris 2, 2 Finn 1", 1, [6, 4]), ("1 Darrak 0, 2 Finn 1", 1, [4, 4]),
        ("1 Quasatch 0, 2 Zettian 1", 1, [4, 7]), ("1 Quasatch 0, 2 Finn 1", 1, [3, 4]),
        ("1 Finn 0, 2 4th 1, 2 Weston 9", 1, [3, 3]), ("1 Finn 0, 2 4th 1, 2 Tarn 9", 1, [3, 2]),
        ("1 Finn 0, 2 Sacred 1, 2 Izumi 9", 1, [3, 3]), ("1 Finn 0, 2 Sacred 1, 2 Tarn 9", 1, [3, 2]),
        ("1 Tarn 0, 2 Templar 1 2", 1, [3, 4]), ("1 Finn 0, 2 Templar 1 2", 1, [3, 3]),
        ("1 Syvarris 0, 2 Onyx 3", 3, [3, 10]), ("1 Syvarris 0, 2 Onyx 1", 1, [3, 2]), ("1 Syvarris 0, 2 Phantom 1", 1, [3, 4]),
        ("1 Finn 0, 2 X17 1", 1, [3, 7]), ("1 Syvarris 0, 2 X17 2", 2, [3, 3]), ("1 Finn 0, 2 10th 1", 1, [3, 3]),
        ("1 Finn 0, 2 Legionnaires 1 2 0/1 1/1", 1, [3, 4]), ("1 Finn 0, 2 Legionnaires 1 2", 1, [3, 3]),
        ("1 Finn 0, 2 Arkmer 1, 2 Ashra 2 1/1", 1, [3, 4]),
        ("1 Mohican 0, 2 Mohican 1", 1, [3, 3]), ("1 Mohican 0, 2 Mohican 2", 2, [2, 1]),
        ("1 Axegrinders 0, 2 Q9 1 2", 1, [4, 7]), ("1 Q9 0 1, 2 Axegrinders 5", 5, [4, 4]), ("1 Finn 0, 2 Axegrinders 1", 1, [3, 3]),
        ("1 Greenscale 2, 1 Charos 0 1, 2 Finn 3", 3, [3, 4]), ("1 Greenscale 4, 1 Charos 0 1, 2 Finn 5", 5, [2, 4]),
        ("1 Air_El 0, 2 Minions 1", 1, [3, 5]), ("1 Air_El 0, 2 Finn 1", 1, [3, 4]),
        ("1 Cutters 0 2 1/1, 2 Finn 1", 1, [2, 2]), ("1 Cutters 0 2, 2 Finn 1", 1, [2, 4]),
        ("1 Death_Knights 0, 2 Finn 1", 1, [2, 2]), ("1 Death_Knights 0, 2 Isamu 1", 1, [2, 0]),
        ("1 Syvarris 4, 1 Taelord 0, 2 Finn 8", 8, [4, 4]), ("1 Syvarris 5, 1 Taelord 0, 2 Finn 8", 8, [3, 4]),
        ("1 Shades 2, 1 Dumutef 0 1, 2 Finn 3", 3, [3, 4]),
        ("1 Weston 1, 1 Concan 0, 2 Sentinels 2, 2 Concan 3", 2, [4, 5]),
        ("1 Fyorlag 6, 1 Estivara 0, 2 Finn 7", 7, [3, 4]),
        ("1 Arrow_Gruts 2, 1 Swog 0 1 3 4, 2 Finn 8", 8, [3, 4]), ("1 Blade 2, 1 Swog 0 1, 2 Finn 3", 3, [2, 4]),
        ("1 Blade 2, 1 Tornak 0 1, 2 Heavy 3, 2 Nerak 6 7", 3, [3, 4]),
        ("1 Ne-Gok 0, 2 Finn 1, 2 Ana_ 4", 1, [3, 5]), ("1 Thorgrim 0, 2 Finn 1, 2 Ana_ 4", 1, [3, 4]),
        ("1 Armoc 1, 1 Khosumet 0, 2 Finn 2", 2, [4, 4]),
        ("1 Mohican 1, 1 Brave 0, 2 Finn 2", 2, [4, 4]), ("1 Mohican 1, 1 Brave 0, 2 Finn 3", 3, [2, 4]),
        ("1 Legionnaires 1, 1 Marcus 0, 2 Ashra 2, 2 Kyntela 3", 2, [4, 4]),
        ("1 Omnicron_Snipers 0, 1 Repulsors 4 6, 2 Finn 5", 5, [2, 4]), ("1 Omnicron_Snipers 0, 1 Repulsors 3, 2 Finn 5", 5, [1, 4]),
        ("1 Shaolin 2, 1 Woo 0, 2 Finn 3", 3, [4, 4]), ("1 Shaolin 3, 1 Woo 0, 2 Finn 4", 4, [3, 4]),
        ("1 Thorgrim 0, 2 Finn 1, 2 Warrior_(SotM) 7", 1, [3, 5]),
        ("1 Templar 0 1, 2 Ne-Gok 2", 2, [4, 6]),
    ];
    for (layout, column, expected) in cases {
        assert_eq!(dice(&arena(layout), column), expected, "{layout}");
    }
}

#[test]
fn dice_follow_the_ground() {
    #[rustfmt::skip]
    let cases = [
        ("1 Dumutef 0 1, 2 Dumutef 2 3", "road", [5, 5], [4, 4]), ("1 Nerak 0 1, 2 Nerak 2 3", "snow", [4, 4], [3, 3]),
        ("1 Drudge 1, 2 Drudge 2", "swampwater", [3, 3], [2, 2]), ("1 Water_El 1, 2 Water_El 2", "water", [4, 5], [3, 4]),
        ("1 Finn 1, 2 Fire_El 2", "water", [3, 0], [3, 4]), ("1 Finn 1, 2 Obsidian 2", "swampwater", [3, 2], [3, 4]),
        ("1 Finn 1, 2 Microcorp 2", "water", [3, 5], [3, 3]), ("1 Finn 1, 2 Sahuagin 2", "water", [3, 5], [3, 3]),
    ];
    for (layout, ground, on, off) in cases {
        let laid = arena(layout).terrain(Terrain::named(ground).unwrap(), &[0, 1, 2, 3].map(at));
        assert_eq!([dice(&laid, 2), dice(&arena(layout), 2)], [on, off], "{layout}");
    }
    assert_eq!(dice(&arena("1 Microcorp 0, 2 Finn 3").level(at(0), 2), 3), [4, 4]);
    assert_eq!(dice(&arena("1 Granite 0, 2 Finn 1").level(at(0), 2), 1), [5, 4]);
    assert_eq!(dice(&arena("1 Granite 0, 2 Finn 2").level(at(0), 2), 2), [4, 4]);
}

#[test]
fn dice_follow_wounds() {
    assert_eq!(dice_in(&bout("1 Krug 0 1, 2 Finn 2").with_life(at(0), 3), 2), [7, 4]);
    let troll = |life| dice_in(&bout("1 Feral 0 1, 2 Charos 2 3").with_life(at(2), life), 2)[0];
    assert_eq!([9, 7, 2].map(troll), [3, 5, 6]);
    let dupuis = |life| dice_in(&bout("1 Finn 0, 2 Dupuis 1 2").with_life(at(1), life), 1)[1];
    assert_eq!([3, 2].map(dupuis), [3, 4]);
    assert_eq!(
        dice_in(&bout("1 MacDirk_W 0, 1 Alastair 5, 2 Finn 1").begun().with_life(at(5), 2), 1),
        [6, 4]
    );
}

#[test]
fn dice_follow_who_has_moved() {
    let rolled = |bout: TestGame| bout.attacks().last().unwrap().1.dice;
    let line = arena("1 4th 0 1/2, 2 Charos 5 6");
    assert_eq!(rolled(line.turn(at(0)).attack(at(0), at(5))), 3);
    assert_eq!(rolled(line.turn((1, 2)).go((2, 2)).attack(at(0), at(5))), 2);
    assert_eq!(rolled(arena("1 10th 0, 2 Krug 3 4").turn(at(0)).go(at(2)).attack(at(2), at(3))), 3);
    assert_eq!(rolled(arena("1 10th 0, 2 Krug 3 4").turn(at(0)).go(at(1)).attack(at(1), at(3))), 2);
    assert_eq!(rolled(arena("1 Valguard 0, 2 Krug 2 3").turn(at(0)).go(at(1)).attack(at(1), at(2))), 5);
    assert_eq!(rolled(arena("1 Valguard 1, 2 Krug 2 3").turn(at(1)).attack(at(1), at(2))), 2);
    let gallop = |layout, from| {
        let bout = arena(layout).turn(at(from));
        let action = bout.move_over([at(4), at(5)]).unwrap();
        rolled(bout.act(action).attack(at(5), at(6)))
    };
    assert_eq!([gallop("1 Templar 1 2, 2 Finn 6", 1), gallop("1 Templar 2 3, 2 Finn 6", 2)], [5, 3]);
    assert_eq!(rolled(arena("1 Frost_Giant 0, 2 Krug 1 2").turn(at(0)).attack(at(0), at(1))), 6);
}

#[test]
fn rolls_are_read_as_the_powers_say() {
    // Each has the blow, the skulls of three dice and the shields, then the wounds of the target and of the attacker.
    let special = Blow::Special(None);
    #[rustfmt::skip]
    let cases = [
        ("1 Minions 1, 2 Finn 2", Blow::Normal, [2, 1], [3, 0]), ("1 Zetacron 0 1, 2 Finn 2", Blow::Normal, [1, 1], [1, 0]),
        ("1 Finn 1, 2 Sentinels 2", Blow::Normal, [3, 1], [1, 0]), ("1 Sharwin 1, 2 Finn 2", Blow::Normal, [0, 0], [1, 0]),
        ("1 Sharwin 1, 2 Finn 2", special, [0, 0], [0, 0]),
        ("1 Finn 1, 2 Gorillinators 2", Blow::Normal, [2, 0], [1, 0]), ("1 Finn 1, 2 Gorillinators 2", special, [2, 0], [2, 0]),
        ("1 Finn 1, 2 Iron_Golem 2 3", special, [3, 0], [1, 0]), ("1 Finn 1, 2 Iron_Golem 2 3", Blow::Normal, [3, 0], [3, 0]),
        ("1 Finn 1, 2 Heirloom 2", special, [2, 0], [1, 0]),
        ("1 Finn 1, 2 Hatamoto 2, 2 Izumi 3", Blow::Normal, [2, 0], [1, 0]), ("1 Finn 1, 2 Hatamoto 2", Blow::Normal, [2, 0], [2, 0]),
        ("1 Finn 1, 2 Ashra 2", Blow::Normal, [3, 1], [0, 0]), ("1 Finn 0, 2 Ashra 2", Blow::Normal, [3, 1], [2, 0]),
        ("1 Finn 1, 2 Crixus 2", Blow::Normal, [3, 1], [1, 0]), ("1 Finn 1, 2 Crixus 2", Blow::Normal, [3, 0], [3, 0]),
        ("1 Izumi 1, 2 Charos 2 3", Blow::Normal, [1, 3], [0, 2]), ("1 Izumi 1, 2 Kaemon 2", Blow::Normal, [1, 3], [0, 0]),
        ("1 Finn 0, 2 Sharwin 2", Blow::Normal, [1, 3], [0, 2]), ("1 Finn 0, 2 Sharwin 2", special, [1, 3], [0, 0]),
        ("1 Finn 0, 2 Gurei 2 3", Blow::Normal, [1, 3], [0, 2]), ("1 Finn 1, 2 Gurei 2 3", Blow::Normal, [1, 3], [0, 0]),
        ("1 Finn 0, 2 Ne-Gok 2, 2 Torin 3 4", Blow::Normal, [1, 3], [0, 2]), ("1 Pulverizer 1, 2 Finn 2", Blow::Normal, [1, 2], [0, 1]),
        ("1 Deathstalkers 0 1, 2 Finn 2", Blow::Normal, [3, 2], [3, 0]), ("1 Deathstalkers 0 1, 2 Finn 2", Blow::Normal, [2, 2], [0, 0]),
        ("1 Deathstalkers 0 1, 2 Krug 2 3", Blow::Normal, [3, 2], [1, 0]), ("1 Wyvern 0 1, 2 Krug 2 3", Blow::Normal, [3, 2], [3, 0]),
        ("1 Rechets 1, 2 Finn 2", Blow::Normal, [3, 2], [4, 0]),
    ];
    for (layout, blow, [hits, shields], expected) in cases {
        let bout = bout(layout);
        let (field, figure, target) = (bout.field(), FigureId::new(0), bout.at(at(2)));
        let reading = field.reading(Scene::attack(figure, target, blow, field.are_adjacent(figure, target)));
        assert_eq!(reading.wounds(Roll { dice: 3, hits }, shields, bout.life(at(2))), expected, "{layout}");
    }
}

#[test]
fn valkyrie_dice_and_rerolls_change_the_chance_of_each_die() {
    let rolls = |bout: TestGame| bout.turn(at(1)).attack(at(1), at(2)).attacks()[0];
    bout("1 Blade 1, 1 Ornak 0, 2 Krug 2 3").assert_odds(4.0 / 9.0, |bout| rolls(bout).1.hits == 2);
    bout("1 Finn 1, 2 Yari 2, 2 Hatamoto 9").assert_odds(0.5, |bout| rolls(bout).2.hits == 1);
    bout("1 Finn 1, 2 Imperium 2, 2 Kiova 6")
        .assert_odds((5.0f64 / 9.0).powi(3), |bout| rolls(bout).2.hits == 3);
}

#[test]
fn a_roll_before_the_attack_sets_its_dice_for_that_turn_only() {
    let stingers = bout("1 Stingers 0 5, 2 Krug 1 2");
    let drained = |bout: TestGame| bout.turn(at(0)).stay().accept().accept_all();
    stingers.assert_odds(0.55, |bout| dice_in(&drained(bout), 1)[0] == 4);
    stingers.assert_odds(0.2, |bout| {
        let bout = drained(bout);
        bout.state.position.army(Seat::new(0)).len() == 1 && bout.step() != Step::Attack
    });
    assert!(stingers.tries(20).all(|bout| dice_in(&drained(bout).until_asked(), 1)[0] == 3));
    bout("1 Anubian 0 5, 2 Krug 1 2").assert_odds(0.25, |bout| dice_in(&bout.turn(at(0)), 1)[0] == 3);
    bout("1 Anubian 0 5, 1 Khosumet 9, 2 Krug 1 2")
        .assert_odds(0.1, |bout| dice_in(&bout.turn(at(0)), 1)[0] == 9);
    bout("1 Retiarius 0, 2 Zettian 1").assert_odds(0.35, |bout| dice_in(&bout.turn(at(0)).stay(), 1)[1] == 1);
    bout("1 Me-Burq 0 1, 2 Finn 7")
        .assert_odds(0.25, |bout| dice_in(&bout.turn(at(0)).stay().accept(), 7)[1] == 0);
    bout("1 Murphy 0, 2 Finn 1")
        .assert_odds(0.45, |bout| dice_in(&bout.turn(at(0)).stay().accept(), 1)[1] == 0);
}

#[test]
fn a_stance_needs_the_decoy_and_lasts_the_round() {
    let siege = arena("1 Siege 0, 2 Finn 1").turn(at(0)).accept();
    assert_eq!(
        (dice_in(&siege, 1)[0], siege.field().base_defense(FigureId::new(0)), siege.state.orders[0][3]),
        (3, 8, None)
    );
    let next = siege.idle_until(|bout| bout.state.position.round == 2);
    assert_eq!(next.field().base_defense(FigureId::new(0)), 5);
    assert_eq!(dice_in(&bout("1 Evar 0, 2 Finn 1").with_life(at(0), 2).turn(at(0)).accept(), 1)[0], 5);
}

#[test]
fn ranges_follow_their_powers() {
    let reaches = |arena: Arena, column| arena.turn(at(0)).can_attack(at(0), at(column));
    assert!(
        reaches(arena("1 Krav 0, 1 Laglor 2/2, 2 Finn 9"), 9)
            && !reaches(arena("1 Krav 0, 1 Laglor 2/2, 2 Finn 10"), 10)
    );
    assert!(reaches(arena("1 Hydra 0 1, 2 Finn 3"), 3) && !reaches(arena("1 Hydra 0 1, 2 Finn 4"), 4));
    assert!(!reaches(arena("1 Hydra 0 1, 2 Finn 3").level(at(3), 13), 3));
    assert!(
        reaches(arena("1 Granite 0, 2 Finn 3").level(at(0), 2), 3)
            && !reaches(arena("1 Granite 0, 2 Finn 3"), 3)
    );
    assert!(reaches(arena("1 Obsidian 0, 2 Finn 3").terrain(Terrain::named("lava").unwrap(), &[at(0)]), 3));
    assert!(!reaches(
        arena("1 Syvarris 0, 2 Pelloth 3").terrain(Terrain::named("shadow").unwrap(), &[at(3)]),
        3
    ));
    bout("1 of_the_Hunt 0, 2 Finn 7").assert_odds(0.25, |bout| bout.turn(at(0)).can_attack(at(0), at(7)));
    let challenged = arena("1 Finn 1, 2 Syvarris 0, 2 Tandros 2").turn(at(1));
    assert!(challenged.can_attack(at(1), at(2)) && !challenged.can_attack(at(1), at(0)));
}

#[test]
fn an_arbalest_gains_a_die_for_each_wound_that_the_squad_has_dealt_its_target_in_the_turn() {
    let squad = arena("1 Protectors 0 1 2, 2 Charos 4 5, 2 Krug 4/2 5/2")
        .alter("Charos", |card| (card.life, card.defense) = (30, 1));
    for bout in squad.bout().with_life(at(4), 28).tries(12) {
        let two = bout.turn(at(0)).attack(at(0), at(4)).attack(at(1), at(4));
        assert_eq!(two.clone().attack(at(2), (4, 2)).attacks()[2].1.dice, 3);
        let all = two.attack(at(2), at(4)).attacks();
        assert_eq!([0, 1, 2].map(|it| all[it].1.dice), [3, 3 + all[0].3, 3 + all[0].3 + all[1].3]);
    }
}

#[test]
fn an_ambush_needs_an_unengaged_start_with_one_end_on_shadow_or_swamp_water() {
    let gains = |ground, enemy| {
        let arena = arena(&format!("1 Othkurik 0 1, 2 Finn {enemy}"));
        let bout = arena.terrain(Terrain::named(ground).unwrap(), &[at(0)]).turn(at(0));
        [Stat::Move, Stat::Attack].map(|stat| bout.field().gain(stat, FigureId::new(0)))
    };
    assert_eq!([gains("shadow", 9), gains("swampwater", 9)], [[1, 3]; 2]);
    assert_eq!([gains("shadow", 2), gains("water", 9)], [[0, 0]; 2]);
}

#[test]
fn concentrated_will_needs_exactly_one_unrevealed_marker() {
    let dice = |markers| {
        let mut bout = bout("1 Shiori 0, 2 Finn 1");
        bout.state.position.cards[0].markers = markers;
        [dice_in(&bout, 1)[0], bout.field().base_defense(FigureId::new(0))]
    };
    assert_eq!([0, 1, 2].map(dice), [[3, 3], [4, 4], [3, 3]]);
}

#[test]
fn bloodlust_gives_the_whole_squad_a_die_for_each_kill_up_to_three() {
    let mut bout = bout("1 Tagawa_Samurai 0 7, 2 Finn 1, 2 Tarn 8 9 10 11");
    for (column, dice) in [(8, 4), (9, 5), (10, 6), (11, 6)] {
        bout = bout.struck(at(7), at(column), 1);
        assert_eq!(dice_in(&bout, 1)[0], dice);
    }
}

#[test]
fn a_lethal_sting_destroys_a_figure_that_could_ignore_wounds() {
    for name in ["Microcorp", "Mezzo", "Dividers"] {
        let stings = bout(&format!("1 Rechets 0, 2 {name} 1, 2 Finn 13")).begun();
        let stings = stings.tries(200).map(|bout| bout.turn(at(0)).attack(at(0), at(1)).accept_all());
        let perfect: Vec<TestGame> = stings.filter(|bout| bout.attacks()[0].1.is_perfect()).collect();
        assert!(!perfect.is_empty() && perfect.iter().all(|bout| bout.is_free(at(1))), "{name}");
    }
}
