//! Bonding, and other turns and attacks that a power gives.

use super::*;

#[test]
fn a_squad_bonds_with_just_the_heroes_that_its_power_names() {
    #[rustfmt::skip]
    let cases = [
        ("Arrow_Gruts 0", "Krug 2 3", "Grimnak 5 6"), ("Badru 0", "Khosumet 2", "Krug 5 6"), ("Axegrinders 0", "Migol 2", "Finn 5"),
        ("Sacred 0", "Marcus 2", "Ne-Gok 5"), ("Nagrubs 0", "Su-Bak 2 3", "Ne-Gok 5"), ("Weston 0", "Finn 2", "Grimnak 5 6"),
        ("Capuan 0", "Crixus 2", "Finn 5"), ("Grok_Riders 0 1", "Ne-Gok 2", "Marcus 5"), ("Heavy 0", "Grimnak 2 3", "Finn 5"),
        ("Fyorlag 0", "Sujoah 2 3", "Finn 5"), ("Chasers 0", "Pulverizer 2", "Jotun 5 6"), ("Armoc 0", "Venoc_Warlord 2", "Marcus 5"),
        ("Death_Knights 0", "Taelord 2", "Krug 5 6"), ("Legionnaires 0", "Ne-Gok 2", "Finn 5"), ("Red_Wyrm 0", "Blue_Wyrm 2", "Charos 5 6"),
        ("Minions 0", "Taelord 2", "Raelin 5"), ("Kato 0", "Izumi 2", "Finn 5"), ("Ulginesh 0 1", "Arkmer 2", "Chardris 9"),
        ("Ornak 0", "Krug 2 3", "Finn 5"), ("Kurrok 0", "Earth_El 2", "Water_El 10"), ("Greenscale 0", "Charos 2 3", "Finn 5"),
    ];
    for (squad, bonded, other) in cases {
        let bout = bout(&format!("1 {squad}, 1 {bonded}, 1 {other}, 2 Syvarris 13/2")).begun().turn(at(0));
        assert_eq!(bout.offers(), [2], "{squad}");
    }
}

#[test]
fn the_bonded_hero_takes_a_whole_turn_and_then_the_squad_does() {
    let bonded = arena("1 Weston 0, 1 Denrick 3, 2 Krug 1 2").turn(at(0)).pick(at(3));
    assert_eq!(bonded.acting(), "Sir Denrick");
    let squad = bonded.attack(at(3), at(2));
    assert_eq!((squad.acting(), squad.deciding()), ("Knights of Weston", 1));
    let after = squad.attack(at(0), at(1));
    assert_eq!((after.attacks().len(), after.extra_turns(), after.state.position.marker), (2, 1, 1));
    assert!(arena("1 Weston 0, 2 Finn 5").turn(at(0)).offers().is_empty());
}

#[test]
fn a_turn_in_place_of_its_own_leaves_the_card_none() {
    let after = arena("1 Ornak 0, 1 Krug 2 3, 1 Ne-Gok 5, 1 Taelord 6, 2 Finn 13")
        .turn(at(0))
        .pick(at(2))
        .until_asked();
    assert_eq!(after.offers(), [5, 6]);
    let after = after.pick(at(5)).until_asked();
    // Its second marker gives Ornak no such choice.
    assert_eq!((after.acting(), after.extra_turns(), after.state.position.marker), ("Ornak", 2, 1));
    let declined = arena("1 Ornak 0, 1 Krug 2 3, 2 Finn 13").turn(at(0)).act(Action::Pass);
    assert_eq!((declined.acting(), declined.state.position.marker), ("Ornak", 0));
}

#[test]
fn a_wyrmling_bonds_with_another_of_its_own_card_but_not_with_itself() {
    assert!(arena("1 Red_Wyrm 0, 2 Finn 13").turn(at(0)).offers().is_empty());
    let first = arena("1 Red_Wyrm 0 1, 2 Finn 13").turn(at(0)).pick(at(0));
    let (one, other) = (first.at(at(0)), first.at(at(1)));
    let second = first.act(Action::Activate { figure: other }).act(Action::Pass).act(Action::Pass);
    assert_eq!(second.step(), Step::Move { figure: one });
}

#[test]
fn axegrinders_move_two_more_if_they_do_not_bond() {
    let dwarves = arena("1 Axegrinders 0, 1 Migol 0/2, 2 Finn 13").turn(at(0));
    assert_eq!(dwarves.clone().act(Action::Pass).columns().last(), Some(&6));
    assert_eq!(dwarves.pick((0, 2)).act(Action::Pass).act(Action::Pass).columns().last(), Some(&4));
}

#[test]
fn a_hivelord_may_eat_a_nagrub_to_heal() {
    let fed = bout("1 Nagrubs 0 9, 1 Su-Bak 1 2, 2 Finn 13")
        .with_life(at(1), 2)
        .turn(at(0))
        .pick(at(1))
        .pick(at(0));
    assert_eq!((fed.life(at(0)), fed.life(at(1))), (0, 3));
}

#[test]
fn movement_bonding_moves_others_and_gives_them_no_attack() {
    let moving = arena("1 Blastatrons 0/2, 1 Gladiatrons 0, 2 Finn 6").turn((0, 2));
    assert_eq!(moving.columns().last(), Some(&5));
    let after = moving.go(at(5));
    assert_eq!(after.step(), Step::Move { figure: after.at((0, 2)) });
    assert!(!after.can_attack(at(5), at(6)));
}

#[test]
fn frenzy_gives_another_turn_on_16_and_may_go_on() {
    let again = |bout: TestGame| bout.until_asked().accept_all();
    bout("1 Aubrien 0, 2 Finn 13").assert_odds(0.25, |bout| again(bout.turn(at(0))).extra_turns() == 1);
    bout("1 Venoc_V 0, 1 Venoc_W 5, 2 Finn 13").assert_odds(0.09, |bout| {
        let second = again(bout.turn(at(0)));
        second.extra_turns() == 1 && again(second).extra_turns() == 2
    });
}

#[test]
fn overextending_costs_a_wound_once_a_round() {
    let again = arena("1 Alastair 0, 2 Finn 13").turn(at(0)).until_asked().accept();
    assert_eq!((again.life(at(0)), again.extra_turns(), again.state.position.marker), (5, 1, 0));
    let rest = again.idle_until(|bout| bout.step() == Step::Power);
    assert_eq!(rest.state.position.round, 2);
}

#[test]
fn more_figures_act_for_a_swarm_and_only_move_for_a_horde() {
    let drones = bout("1 Drones 0 1 2 3 4 5 6 7 8, 2 Finn 13");
    drones.assert_odds(0.2, |bout| bout.turn(at(0)).stay().state.position.turn.actors.len() == 6);
    drones.assert_odds(0.2, |bout| bout.turn(at(0)).stay().state.position.turn.actors.len() == 9);
    let horde = arena("1 Zombies 0 1 2 3 9 12 9/1 10/1 11/1, 2 Charos 10 11")
        .alter("Charos", |card| (card.life, card.defense) = (30, 0));
    assert_eq!(horde.turn(at(0)).state.position.turn.moves_left, 5);
    let mut attacks = horde.turn(at(0)).stay();
    while let Some(&action) = attacks.legal().iter().rfind(|it| matches!(it, Action::Attack { .. })) {
        attacks = attacks.act(action);
    }
    assert_eq!(attacks.attacks().len(), 3);
}

#[test]
fn the_number_of_attacks_follows_the_power() {
    let count = |layout: &str, life: Option<u8>| {
        let arena = arena(layout).alter("Zettian", |card| card.life = 30);
        let bout = life.into_iter().fold(arena.bout(), |bout, life| bout.with_life(at(1), life));
        let mut bout = bout.turn(at(1)).idle_until(|bout| bout.step() == Step::Attack);
        while let Some(&action) = bout.legal().iter().find(|it| matches!(it, Action::Attack { .. })) {
            bout = bout.act(action);
        }
        bout.attacks().len()
    };
    let ring = "2 Zettian 0 2 0/1 1/1";
    assert_eq!(
        ["Quasatch", "Shaolin", "Woo", "Evar", "Warrior_(SotM)"]
            .map(|name| count(&format!("1 {name} 1, {ring}"), None)),
        [3, 4, 4, 2, 4]
    );
    assert_eq!([None, Some(2)].map(|life| count("1 Hydra 0 1, 2 Zettian 2", life)), [4, 2]);
    assert_eq!(count("1 Evar 1, 2 Zettian 4", None), 1);
    bout("1 Frost_Giant 0, 2 Charos 1 2").assert_odds(0.25, |bout| {
        let bout = bout.turn(at(0)).attack(at(0), at(1));
        bout.step() == Step::Attack
    });
    bout("1 Warhulk 1 2, 1 Finn 0, 2 Krug 3 4").assert_odds(0.5, |bout| {
        let bout = bout.turn(at(1)).stay();
        bout.legal() == [bout.attack_of(at(1), at(0)), bout.attack_of(at(1), at(3))]
    });
}

#[test]
fn control_that_is_lent_for_a_turn_comes_back() {
    let lent = bout("1 Marcu_ 0, 2 Finn 13")
        .tries(40)
        .map(|bout| bout.turn(at(0)))
        .find(|bout| bout.deciding() == 2)
        .unwrap();
    assert!(lent.winners().is_empty() && lent.state.position.army(Seat::new(0)).is_empty());
    let back = lent.act(Action::Pass).act(Action::Pass);
    assert!(
        back.events
            .iter()
            .any(|it| matches!(it, Event::TurnBegan { seat, marker: 1, .. } if seat.number() == 2))
    );
    bout("1 Marcu_ 0, 2 Finn 13").assert_odds(0.2, |bout| bout.turn(at(0)).deciding() == 2);

    let flayer = bout("1 Flayer 0, 2 Finn 4");
    let enslave = |bout: TestGame| bout.turn(at(0)).until_asked().pick(at(4));
    flayer.assert_odds(0.2, |bout| enslave(bout).extra_turns() == 1);
    let slave = flayer.tries(40).map(enslave).find(|bout| bout.extra_turns() == 1).unwrap();
    assert_eq!((slave.deciding(), slave.acting()), (1, "Finn the Viking Champion"));
    let freed = slave.go(at(5)).act(Action::Pass);
    assert_eq!(freed.state.position[freed.at(at(5))].owner.number(), 2);
}

#[test]
fn control_that_is_taken_stays() {
    let owner = |bout: &TestGame, column| bout.state.position[bout.at(at(column))].owner.number();
    bout("1 Hawthorne 0, 1 Tarn 5, 2 Finn 13")
        .assert_odds(0.05, |bout| owner(&bout.turn(at(0)).until_asked(), 0) == 2);
    bout("1 Shades 0 9, 2 Finn 1, 2 Tarn 13").assert_odds(0.1, |bout| {
        let bout = bout.turn(at(0)).pick(at(1));
        owner(&bout, 1) == 1 && bout.is_free(at(0))
    });
    bout("1 Kee-Mo 0, 1 Su-Bak 5 6, 2 Finn 1, 2 Tarn 13")
        .assert_odds(0.15, |bout| owner(&bout.turn(at(0)).stay().accept(), 1) == 1);
}

#[test]
fn markers_are_taken_off_a_card() {
    let marked = |layout| bout(layout).marked();
    let left = |bout: TestGame| {
        assert_eq!(
            bout.state.orders[1].iter().flatten().count(),
            usize::from(bout.state.position.cards[1].markers)
        );
        bout.state.position.cards[1].markers
    };
    marked("1 Dünd 0 1, 2 Finn 6").assert_odds(0.3, |bout| left(bout.turn(at(0)).pick(at(6))) == 0);
    marked("1 Fyorlag 0 2 1/1, 2 Finn 1")
        .assert_odds(0.25, |bout| left(bout.turn(at(0)).stay().pick(at(1))) == 3);
    assert_eq!(marked("1 Fyorlag 0 2, 2 Finn 1").turn(at(0)).stay().step(), Step::Attack);
}

#[test]
fn markers_on_some_cards_add_to_initiative_or_inspire() {
    let placed = |layout: &str, orders: [u8; 4]| {
        let mut bout = bout(layout);
        bout.state.orders[0] = orders.map(Some);
        bout.state.position.seat = Seat::new(1);
        bout.state.position.first = Seat::new(0);
        bout.state.position.step = Step::Mark { placed: 4 };
        bout
    };
    let best = |bout: TestGame| {
        let rolls = bout.tries(200).flat_map(|bout| bout.from(Step::Mark { placed: 4 }).events);
        rolls
            .filter_map(|it| if let Event::RolledOff { rolls, .. } = it { Some(rolls[0]) } else { None })
            .max()
            .unwrap()
    };
    assert_eq!(
        [[0, 1, 1, 1], [1; 4]].map(|orders| best(placed("1 Mogrimm 0, 1 Finn 2, 2 Tarn 9", orders))),
        [23, 20]
    );
    assert_eq!(
        [[0, 0, 1, 1], [0; 4], [0, 0, 0, 2]]
            .map(|orders| best(placed("1 Capuan 0, 1 Crixus 2, 1 Finn 4, 2 Tarn 9", orders))),
        [22, 23, 20]
    );
    let attack = |orders| {
        let bout =
            placed("1 Crixus 0, 1 Spartacus 2, 1 Finn 5, 2 Tarn 9", orders).from(Step::Mark { placed: 4 });
        [0, 2].map(|column| bout.field().base_attack(bout.at(at(column))))
    };
    assert_eq!([[0, 0, 0, 1], [0; 4], [0, 0, 1, 2]].map(attack), [[6, 6], [5, 6], [5, 6]]);
}

#[test]
fn a_negated_card_loses_every_power_and_a_guise_changes_who_it_is() {
    let morsbane = bout("1 Morsbane 0, 2 Raelin 6, 2 Finn 7").begun();
    morsbane.assert_odds(0.2, |bout| {
        let bout = bout.turn(at(0)).until_asked().pick(at(6));
        !bout.is_free(at(6))
            && bout.field().base_defense(bout.at(at(7))) == 4
            && !bout.field().unit(bout.at(at(6))).powers.flying
    });
    let band = bout("1 Parmenio 0, 1 Sacred 5, 1 Finn 9, 2 Tarn 13").begun();
    let defense = |bout: TestGame| bout.field().base_defense(bout.at(at(5)));
    assert_eq!([defense(band.clone().act(Action::Pass)), defense(band.pick(at(9)))], [2, 3]);
    let mut bites = bout("1 Werewolf 0 1, 2 Krug 2 3")
        .begun()
        .tries(30)
        .map(|bout| bout.turn(at(0)).attack(at(0), at(2)))
        .collect::<Vec<_>>();
    bites.retain(|bout| bout.step() == Step::Power);
    let bitten = bites[0].clone().accept();
    assert_eq!(
        (&*bitten.field().unit(bitten.at(at(2))).species, bitten.state.position.cards[0].tokens),
        ("hybrid", 2)
    );
}

#[test]
fn a_leader_gives_up_its_turn_for_so_many_turns_of_others() {
    for (layout, turns) in [
        ("1 Kurrok 0, 1 Earth_El 2 3, 1 Water_El 5, 1 Air_El 8", 3),
        ("1 Ulginesh 0 1, 1 Arkmer 2, 1 Chardris 4, 1 Kyntela 6", 2),
        ("1 Minions 0, 1 Taelord 2, 1 Runa 8", 1),
        ("1 Kato 0, 1 Izumi 2, 1 Kaemon 3, 1 Yari 5", 1),
        ("1 Kato 0, 1 Harquebus 4, 1 Yari 6", 2),
        ("1 Kato 0, 1 Yari 1 2 3 4 5 6 7 8", 1),
    ] {
        let mut bout = arena(&format!("{layout}, 2 Finn 13")).turn(at(0));
        while bout.state.position.marker == 0 {
            assert_ne!(bout.step(), Step::Move { figure: FigureId::new(0) }, "{layout}");
            let first = bout.legal()[0];
            bout = if bout.is_asked() { bout.accept() } else { bout.act(first) };
        }
        assert_eq!(bout.extra_turns(), turns, "{layout}");
    }
}

#[test]
fn a_hivelord_may_feed_in_any_turn_that_another_card_gives_it() {
    let army = arena("1 Ornak 0, 1 Su-Bak 2 3, 1 Nagrubs 4, 2 Finn 13");
    assert_eq!(army.turn(at(0)).pick(at(2)).offers(), [4]);
    assert!(!army.turn(at(2)).is_asked());
}

#[test]
fn three_gorillinators_move_seven_spaces_before_the_agents_turn() {
    let moving = bout("1 Nakita 0, 1 Gorillinators 1 2 3 4, 1 Krav 5, 2 Finn 13").reveal(at(0));
    assert_eq!((moving.movers(), moving.free_moves()), (vec![1, 2, 3, 4], vec![7; 3]));
}

#[test]
fn a_war_cry_needs_two_engaged_and_gives_a_tribesman_hero_a_turn() {
    let after = |tribe| {
        arena(&format!("1 Mohican {tribe}, 1 Brave 5, 1 Finn 7, 2 Tarn 1 13")).turn(at(0)).until_asked()
    };
    assert_eq!([after("0 2").offers(), after("0 3").offers()], [vec![5], vec![]]);
    assert_eq!(after("0 2").pick(at(5)).acting(), "Brave Arrow");
}

#[test]
fn moon_frenzy_borrows_any_hybrid_hero_on_11_and_the_werewolf_still_has_its_turn() {
    let pack = arena("1 Werewolf 0 1, 2 Crixus 5, 2 Finn 13");
    assert!(pack.turn(at(0)).rolls().is_empty());
    let pack = pack.alter("Crixus", |card| card.species = "hybrid".into()).bout();
    let lent = pack.assert_needs(11, |bout| bout.turn(at(0)), |bout| bout.offers() == [5]).pick(at(5));
    assert_eq!((lent.deciding(), lent.acting()), (1, "Crixus"));
    let back = lent.act(Action::Pass).act(Action::Pass);
    assert_eq!((back.acting(), back.state.position.marker), ("Werewolf Lord", 0));
    assert_eq!(back.state.position[back.at(at(5))].owner.number(), 2);
}

#[test]
fn archers_glory_follows_only_the_kill_of_a_unique_hero_from_afar() {
    for (name, column, turns) in
        [("Syvarris", 3, 1), ("Syvarris", 1, 0), ("Marro_W", 3, 0), ("Red_Wyrm", 3, 0)]
    {
        let bout = bout(&format!("1 Brandis 0, 2 {name} {column}, 2 Tarn 13")).with_life(at(column), 1);
        let mut shots = bout.tries(40).map(|bout| bout.turn(at(0)).attack(at(0), at(column)));
        let kill = shots.find(|bout| bout.is_free(at(column))).unwrap();
        assert_eq!(kill.accept_all().extra_turns(), turns, "{name} {column}");
    }
}

#[test]
fn an_ice_troll_moves_once_more_on_13_or_on_10_from_snow() {
    let troll = arena("1 Ice_Troll 0, 2 Finn 13");
    let moves = |bout: &TestGame| matches!(bout.step(), Step::Move { .. });
    let charge = troll.bout().assert_needs(13, |bout| bout.turn(at(0)).go(at(5)), moves);
    assert_eq!(charge.columns().last(), Some(&10));
    let after = charge.go(at(10));
    assert_eq!((after.step(), after.rolls().len()), (Step::Attack, 1));
    let snow = troll.terrain(Terrain::Snow, &[at(0)]).bout();
    snow.assert_odds(0.55, |bout| moves(&bout.turn(at(0)).act(Action::Pass)));
}

#[test]
fn valguard_adds_one_to_his_own_sides_berserker_charge_alone() {
    bout("1 Tarn 0, 1 Valguard 5, 2 Finn 13")
        .assert_odds(0.35, |bout| bout.turn(at(0)).act(Action::Pass).step() != Step::Attack);
    let bonus = |layout, power| bout(layout).field().d20_bonus(FigureId::new(0), power);
    assert_eq!(bonus("1 Tarn 0, 1 Valguard 5", "berserker-charge"), 1);
    assert_eq!(bonus("1 Tarn 0, 2 Valguard 5", "berserker-charge"), 0);
    assert_eq!(bonus("1 Aubrien 0, 1 Valguard 5", "frenzy"), 0);
}

#[test]
fn the_rod_of_negation_destroys_on_20_and_spends_a_token_only_to_negate() {
    let morsbane = bout("1 Morsbane 0, 2 Krug 5 6, 2 Finn 13").begun();
    let rod = |bout: TestGame| bout.turn(at(0)).until_asked().pick(at(5));
    morsbane.assert_needs(20, rod, |bout| bout.is_free(at(5)));
    for bout in morsbane.tries(60).map(rod) {
        assert_eq!(bout.state.position.cards[0].tokens, 3 - u8::from((16..20).contains(&bout.rolls()[0])));
    }
}

#[test]
fn lycanthropy_spares_constructs_lycanthropes_soulborgs_and_squads() {
    let bites = |name| {
        let arena = arena(&format!("1 Werewolf 0 1, 2 {name} 2 3")).alter("Tarn", |card| card.life = 3);
        arena.bout().begun().struck(at(0), at(2), 1).is_asked()
    };
    assert_eq!(
        ["Krug", "Feral", "Iron_Golem", "Werewolf", "Q9", "Tarn"].map(bites),
        [true, true, false, false, false, false]
    );
}

#[test]
fn eldgrims_spirit_speeds_a_whole_card_even_its_fallen_and_those_in_reserve() {
    let army = bout("1 Finn 0, 2 Eldgrim 1, 2 Marro_W 8, 2 Airborne").struck(at(0), at(1), 3);
    for card in [2, 3] {
        let figures = army.state.position.card(card).figures;
        let action = army.state.position.powers.run().unwrap().action(figures.first());
        let given = army.clone().act(action);
        assert!(figures.iter().all(|figure| given.field().gain(Stat::Move, figure) == 1), "{card}");
    }
}

#[test]
fn parmenio_may_discipline_a_card_in_reserve() {
    let band = bout("1 Parmenio 0, 1 Sacred 5, 1 Rechets, 2 Tarn 13").begun();
    let defense = |bout: TestGame| bout.field().base_defense(bout.at(at(5)));
    assert_eq!([defense(band.clone()), defense(band.accept())], [2, 3]);
}
