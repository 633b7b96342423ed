//! Powers that wound, destroy, heal or save with a d20.

use super::*;

#[test]
fn a_chosen_figure_is_harmed_on_the_printed_rolls() {
    // The chance that the figure in the column is left with so much life.
    #[rustfmt::skip]
    let cases = [
        ("1 Cyprien 0, 2 Krug 1 2", 1, 7, 0.15), ("1 Cyprien 0, 2 Krug 1 2", 1, 5, 0.1), ("1 Cyprien 0, 1 Sonya 9, 2 Krug 1 2", 1, 2, 0.15),
        ("1 Sonlen 0, 2 Finn 4", 4, 3, 0.3), ("1 Mogrimm 0, 1 Tarn 6, 2 Finn 5", 5, 3, 0.3), ("1 Atlaga 0, 2 Krug 5 6", 5, 0, 0.25),
        ("1 Black_Wyrm 0, 2 Finn 4", 4, 2, 0.25), ("1 Sudema 0, 2 Zettian 4", 4, 0, 0.7), ("1 Sudema 0, 2 Krug 4 5", 4, 0, 0.2),
        ("1 Braxas 0 1, 2 Zettian 5", 5, 0, 0.65), ("1 Braxas 0 1, 2 Carr 5", 5, 0, 0.2), ("1 Deadeye 0, 2 Krug 10 11", 10, 0, 0.1),
        ("1 Runa 0, 2 Krug 3 4", 3, 0, 0.05), ("1 7000 0, 2 Krug 1 2", 1, 6, 0.6), ("1 Hounds 0 1 1/1 2/1, 2 Finn 2", 2, 3, 0.25),
        ("1 Fire_El 0, 2 Finn 1", 1, 3, 0.35), ("1 Repulsors 0, 2 Zettian 1", 1, 0, 0.4), ("1 Repulsors 0, 2 Q9 1 2", 1, 3, 0.25),
    ];
    for (layout, column, life, chance) in cases {
        bout(&format!("{layout}, 2 Syvarris 13/2")).assert_odds(chance, |bout| {
            let mut bout = bout.turn(at(0)).stay();
            if bout.step() == Step::Attack
                && let Some(&action) =
                    bout.legal().iter().find(|it| matches!(it, Action::Use { target: None, .. }))
            {
                bout = bout.act(action);
            }
            bout.accept_all().life(at(column)) == life
        });
    }
}

#[test]
fn some_figures_are_spared_and_some_powers_have_a_limit() {
    for layout in [
        "1 Cyprien 0, 2 Zettian 1",
        "1 Hounds 0 1, 2 Zettian 2",
        "1 Fire_El 0, 2 Obsidian 1",
        "1 Repulsors 0, 2 Repulsors 1",
    ] {
        let bout = arena(layout).turn(at(0)).stay();
        let last = bout.events.last();
        assert!(
            bout.step() == Step::Attack && !matches!(last, Some(Event::Used { target: Some(_), .. })),
            "{layout}"
        );
    }
    assert_eq!(arena("1 Deadeye 0, 2 Finn 9").turn(at(0)).go(at(1)).legal().len(), 2);
    let bolt = arena("1 Atlaga 0, 2 Tarn 4 5").turn(at(0)).stay();
    assert_eq!(bolt.clone().act(Action::Pass).until_asked().stay().step(), Step::Power);
    assert_eq!(bolt.pick(at(4)).until_asked().stay().step(), Step::Attack);
    let breath = arena("1 Braxas 0 1, 2 Tarn 2/1 3 4 5").turn(at(0)).stay().accept().accept_all();
    assert_eq!(breath.events.iter().filter(|it| matches!(it, Event::Used { .. })).count(), 3);
}

#[test]
fn an_enemy_that_comes_adjacent_is_struck_and_one_that_stays_so_is_not() {
    bout("1 Finn 0, 2 Nakita 3").assert_odds(0.3, |bout| bout.turn(at(0)).go(at(2)).life(at(2)) == 3);
    bout("1 Finn 0, 2 Arkmer 3").assert_odds(0.4, |bout| bout.turn(at(0)).go(at(2)).life(at(2)) == 3);
    assert!(bout("1 Finn 2, 2 Arkmer 3").tries(20).all(|bout| bout.turn(at(2)).go((2, 1)).life((2, 1)) == 4));
}

#[test]
fn wounds_are_ignored_on_the_printed_rolls() {
    let cases = [
        ("2 Microcorp 5", 0.3),
        ("2 Dividers 5", 0.2),
        ("2 Brave 5", 0.8),
        ("2 Mohican 5", 0.35),
        ("2 Sacred 5, 2 Parmenio 6", 0.3),
        ("2 Ashra 5, 2 Acolarh 12", 0.2248),
    ];
    for (layout, chance) in cases {
        bout(&format!("1 Syvarris 0, {layout}, 2 Finn 13/2")).assert_odds(chance, |mut bout| {
            let (figure, target, life) = (bout.at(at(0)), bout.at(at(5)), bout.life(at(5)));
            let (attack, defense) = (Roll { dice: 3, hits: 1 }, Roll { dice: 0, hits: 0 });
            let event =
                Event::Attacked { figure, target, kind: AttackKind::Normal, attack, defense, wounds: 1 };
            bout.play(|play| play.wound(target, 1, event, Cause::Attack, Some(figure)));
            bout.from(Step::Mark { placed: 0 }).accept_all().life(at(5)) == life
        });
    }
    let hidden = |bout: TestGame| bout.turn(at(0)).attack(at(0), at(1)).attacks()[0].2.dice == 0;
    bout("1 Finn 0, 2 Darrak 1").assert_odds(7.0 / 8.0 * 0.25, hidden);
    arena("1 Finn 0, 2 Darrak 1")
        .terrain(Terrain::named("shadow").unwrap(), &[at(1)])
        .bout()
        .assert_odds(7.0 / 8.0 * 0.55, hidden);
}

/// Those of many attacks by the figure in column 0 that wound the one in column 2.
fn wounding(bout: &TestGame) -> impl Iterator<Item = TestGame> {
    let attacks = bout
        .tries(60)
        .map(|bout| bout.turn(at(0)).stay().idle_until(|it| it.step() == Step::Attack).attack(at(0), at(2)));
    attacks.filter(|bout| bout.step() == Step::Power || bout.attacks()[0].3 > 0)
}

#[test]
fn a_price_can_be_paid_to_ignore_wounds() {
    let saved = wounding(&bout("1 Krug 0 1, 2 Mezzo 2 9").begun()).next().unwrap().accept();
    assert_eq!((saved.life(at(2)), saved.state.position.cards[1].tokens), (1, 1));
    let saved = wounding(&bout("1 Krug 0 1, 2 Horned 2, 2 Cutters 3")).next().unwrap().accept();
    assert_eq!((saved.life(at(2)), saved.life(at(3))), (1, 0));
}

#[test]
fn a_kill_heals_or_hardens_the_killer_and_a_death_sets_off_its_powers() {
    let slain = |layout: &str, life| {
        let mut bout = bout(layout).with_life(at(0), life);
        let (figure, by) = (bout.at(at(1)), bout.at(at(0)));
        bout.play(|play| play.destroy(figure, Cause::Attack, Some(by)));
        bout.from(Step::Mark { placed: 0 })
    };
    assert_eq!(slain("1 Iskra 0, 2 Tarn 1 9", 1).life(at(0)), 2);
    assert_eq!(slain("1 Tagawa_Samurai 0, 2 Tarn 1 9", 1).state.position.cards[0].tokens, 1);
    assert_eq!(slain("1 Finn 0, 2 Cyprien 1, 2 Sonya 9", 1).life(at(9)), 1);
    let spirit = slain("1 Finn 0, 2 Eldgrim 1, 2 Tarn 8 9", 1).pick(at(8));
    assert_eq!(spirit.field().allowance(spirit.at(at(9))), 5);
    let scurried = slain("1 Syvarris 0, 2 Cutters 1 5", 1).stay();
    assert!(scurried.field().normal_targets(FigureId::new(0)).is_empty());
    let swipe = slain("1 Finn 0, 2 Frost_Giant 1, 2 Tarn 9", 4);
    let Some(&Event::Used { roll: Some(skulls), .. }) =
        swipe.events.iter().find(|it| matches!(it, Event::Used { .. }))
    else {
        panic!("the giant rolls")
    };
    assert_eq!(swipe.accept_all().life(at(0)), 4 - skulls);
}

#[test]
fn healing_follows_its_rolls() {
    let healed =
        |bout: TestGame| bout.with_life(at(1), 3).turn(at(0)).accept_all().stay().accept_all().life(at(1));
    bout("1 Kelda 0, 1 Krug 1 2, 2 Finn 13").assert_odds(0.6, |bout| healed(bout) == 5);
    bout("1 Kelda 0, 1 Krug 1 2, 2 Finn 13").assert_odds(0.15, |bout| healed(bout) == 8);
    bout("1 Rhogar 0, 1 Krug 1 2, 2 Finn 13").assert_odds(0.75, |bout| healed(bout) == 4);
    bout("1 Sonlen 0, 1 Krug 1 2, 2 Finn 13").assert_odds(0.3, |bout| healed(bout) == 4);
    bout("1 Finn 0, 1 Ana_ 1, 2 Tarn 13")
        .assert_odds(0.4, |bout| bout.with_life(at(0), 1).turn(at(0)).life(at(0)) == 3);
    let rested = |arena: Arena| arena.bout().with_life(at(0), 1).turn(at(0)).until_asked().life(at(0));
    assert_eq!(rested(arena("1 Feral 0 1, 2 Finn 13")), 2);
    assert_eq!(rested(arena("1 Ice_Troll 0, 2 Finn 13").terrain(Terrain::Snow, &[at(0)])), 3);
}

#[test]
fn a_wound_on_an_adjacent_figure_cleaves_another_adjacent_squad_figure() {
    let melee = bout("1 Tandros 1, 2 Krug 2 3, 2 Tarn 0 5, 2 Finn 1/1");
    let hit = melee.clone().struck(at(1), at(2), 2);
    assert_eq!(hit.offers(), [0]);
    assert!(hit.pick(at(0)).is_free(at(0)));
    for (column, wounds) in [(2, 0), (5, 1), (0, 1)] {
        assert!(!melee.clone().struck(at(1), at(column), wounds).is_asked(), "{column}");
    }
}

#[test]
fn two_wounds_let_coils_crush_any_but_a_huge_figure_on_15() {
    let coils = bout("1 Wo-Sa-Ga 0 1, 2 Q9 2 3, 2 Tarn 13");
    coils.assert_needs(15, |bout| bout.struck(at(0), at(2), 2), |bout| bout.is_free(at(2)));
    assert!(coils.struck(at(0), at(2), 1).rolls().is_empty());
    assert!(bout("1 Wo-Sa-Ga 0 1, 2 Krug 2 3").struck(at(0), at(2), 2).rolls().is_empty());
}

#[test]
fn lolths_wrath_spends_a_drow_for_a_wound_near_it_with_each_skull_even_while_engaged() {
    let drow = bout("1 Pelloth 0, 1 Deepwyrm 5 6/2, 2 Crixus 7, 2 Tarn 8 0/1, 2 Krug 3 4");
    let wrath = |bout: TestGame| {
        let choosing = bout.turn(at(0)).stay().act(Action::Use {
            figure: FigureId::new(0),
            power: 0,
            target: None,
            dice: 0,
        });
        assert_eq!(choosing.offers(), [0, 5]);
        choosing.pick(at(5))
    };
    let mut most = 0;
    for mut bout in drow.tries(40).map(wrath) {
        while bout.is_asked() {
            assert_eq!(bout.offers(), [6, 7]);
            bout = bout.pick(at(7));
        }
        assert_eq!((bout.life(at(5)), bout.life(at(7))), (0, 5 - bout.rolls()[0]));
        most = most.max(bout.rolls()[0]);
    }
    assert_eq!(most, 3);
}

#[test]
fn a_mortal_strike_rolls_a_die_for_each_wound_on_a_unique_hero() {
    let hunt = bout("1 of_the_Hunt 0, 2 Krug 1 2");
    hunt.assert_odds(0.125, |bout| bout.struck(at(0), at(1), 3).life(at(1)) == 2);
    hunt.assert_odds(0.5, |bout| bout.struck(at(0), at(1), 1).life(at(1)) == 6);
    for name in ["Tarn", "Sahuagin"] {
        let sturdy = arena(&format!("1 of_the_Hunt 0, 2 {name} 1")).alter(name, |card| card.life = 5);
        assert!(sturdy.bout().struck(at(0), at(1), 1).rolls().is_empty(), "{name}");
    }
}

#[test]
fn poison_weapons_add_a_wound_on_12_to_an_attack_or_a_swipe_on_any_but_a_huge_hero() {
    let hit = |bout: TestGame| bout.struck(at(0), at(1), 1);
    bout("1 Deepwyrm 0, 2 Q9 1 2").assert_needs(12, hit, |bout| bout.life(at(1)) == 2);
    assert!(hit(bout("1 Deepwyrm 0, 2 Krug 1 2")).rolls().is_empty());
    bout("1 Crixus 1, 2 Deepwyrm 0").assert_odds(0.225, |bout| bout.turn(at(1)).go(at(4)).life(at(4)) == 3);
}

#[test]
fn toxic_skin_wounds_each_adjacent_figure_but_a_soulborg_on_17() {
    let witch = bout("1 Kee-Mo 1, 1 Crixus 0, 2 Zettian 2, 2 Finn 3");
    let after = witch.assert_needs(17, |bout| bout.turn(at(1)).until_asked(), |bout| bout.life(at(0)) == 4);
    assert_eq!(after.rolls().len(), 1);
}

#[test]
fn a_repulsor_that_a_soulborg_fails_to_wound_ends_its_turn_and_takes_its_markers_on_14() {
    let armored = |name| {
        arena(&format!("1 {name}, 2 Repulsors 3, 2 Finn 13"))
            .alter("Repulsors", |card| card.defense = 60)
            .bout()
    };
    let shot = |bout: TestGame| bout.turn(at(0)).attack(at(0), at(3));
    let stopped = armored("Zettian 0 0/2").assert_needs(14, shot, |bout| bout.step() != Step::Attack);
    assert_eq!(stopped.state.position.round, 2);
    assert!(shot(armored("Syvarris 0")).rolls().is_empty());
    assert!(bout("1 Zettian 0, 2 Repulsors 3 9").struck(at(0), at(3), 1).rolls().is_empty());
}
