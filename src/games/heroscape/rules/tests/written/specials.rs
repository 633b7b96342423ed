//! Special attacks that are written as powers.

use super::*;

/// Uses the first figure's special attack on the first target offered for as long as it can, against sturdy guards.
fn barrage(layout: &str) -> impl Iterator<Item = Vec<(FigureId, Roll, Roll, u8)>> {
    let bout = arena(layout).alter("Zettian", |card| (card.life, card.defense) = (30, 2)).bout();
    bout.tries(30).collect::<Vec<_>>().into_iter().map(|bout| {
        let mut bout = bout.turn(at(0)).stay();
        while let Some(&column) = bout.offers().first().filter(|_| bout.step() == Step::Attack) {
            bout = bout.pick(at(column));
        }
        bout.attacks()
    })
}

#[test]
fn each_has_its_range_its_dice_and_its_number_of_attacks() {
    #[rustfmt::skip]
    let cases: [(&str, i16, &[u8]); 16] = [
        ("Q9 0 0/1", 6, &[3, 3, 3]), ("Q10 0 0/1", 7, &[2; 4]), ("Kaemon 0", 4, &[4, 4]), ("Moriko 0", 1, &[3, 3]), ("Nilfheim 0 0/1", 5, &[4]),
        ("Shiori 0", 5, &[3]), ("Warden 0", 1, &[5]), ("Tul-Bak 0", 3, &[3]), ("Chardris 0", 6, &[2]), ("Red_Wyrm 0", 5, &[3]),
        ("Estivara 0", 5, &[3]), ("White_Wyrm 0", 5, &[2]), ("Jorhdawn 0", 7, &[1]), ("Gurei 0 0/1", 1, &[3]), ("Brunak 0 0/1", 1, &[4]),
        ("Sharwin 0", 5, &[3]),
    ];
    for (card, range, dice) in cases {
        let attacks = barrage(&format!("1 {card}, 2 Zettian {range}")).next().unwrap();
        assert_eq!(attacks.iter().map(|attack| attack.1.dice).collect::<Vec<_>>(), dice, "{card}");
        assert!(barrage(&format!("1 {card}, 2 Zettian {}", range + 1)).next().unwrap().is_empty(), "{card}");
    }
    assert_eq!(barrage("1 Nilfheim 0 1, 2 Zettian 3 4 5 6").next().unwrap().len(), 3);
    assert_eq!(
        barrage("1 Chardris 0, 1 Arkmer 0/2, 1 Morsbane 2/2, 1 Emirroon 9, 2 Zettian 5").next().unwrap()[0]
            .1
            .dice,
        4
    );
}

#[test]
fn a_pool_of_dice_is_spent_as_its_owner_likes_and_in_place_of_the_normal_attack() {
    let mut bout = arena("1 Q9 0 1, 2 Zettian 5").alter("Zettian", |card| card.life = 30).turn(at(0)).stay();
    let shot = |bout: &TestGame, dice| Action::Use {
        figure: bout.at(at(0)),
        power: 0,
        target: Some(bout.at(at(5))),
        dice,
    };
    for dice in [1, 3, 3] {
        let action = shot(&bout, dice);
        bout = bout.act(action);
    }
    assert_eq!(bout.legal(), [Action::Pass, shot(&bout, 1), shot(&bout, 2)]);
}

#[test]
fn some_go_on_for_as_long_as_they_succeed() {
    type GoesOn = fn(&(FigureId, Roll, Roll, u8)) -> bool;
    let cases: [(&str, GoesOn); 3] = [
        ("8000 0", |it| it.3 > 0),
        ("Hawthorne 0", |it| it.1.hits >= 2),
        ("Erevan 0", |it| it.1.hits == it.1.dice),
    ];
    for (card, goes_on) in cases {
        let layout = format!("1 {card}, 2 Zettian 1");
        let arena = arena(&layout).alter("Zettian", |card| (card.life, card.defense) = (30, 2));
        for bout in arena.bout().tries(40) {
            let bout =
                bout.turn(at(0)).accept_all().stay().idle_until(|it| it.step() == Step::Attack).pick(at(1));
            assert_eq!(bout.step() == Step::Attack, goes_on(&bout.attacks()[0]), "{card}");
        }
    }
    bout("1 Laglor 0, 2 Charos 5 6")
        .assert_odds(91.0 / 216.0, |bout| bout.turn(at(0)).stay().pick(at(5)).step() == Step::Attack);
}

#[test]
fn one_roll_hits_just_the_figures_that_the_power_names() {
    #[rustfmt::skip]
    let cases: [(&str, i16, &[usize]); 10] = [
        ("1 Johnny 0, 1 Finn 2, 2 Zettian 1 3", 1, &[1, 2]), ("1 Heirloom 0, 1 Finn 3, 2 Zettian 4 5", 4, &[2, 3]),
        ("1 Shurrak 0 1, 2 Zettian 2 3 1/1", 2, &[1, 3]), ("1 Earth_El 0, 2 Zettian 1, 2 Raelin 0/1", 1, &[1]),
        ("1 Zelrig 0 1, 2 Zettian 2 3 4", 2, &[1, 2]), ("1 Othkurik 0 1, 2 Zettian 4 5 3/1 4/1", 4, &[1, 3, 4]),
        ("1 Moltenclaw 0, 2 Zettian 3 4 7 8", 3, &[1, 2, 3]), ("1 Blue_Wyrm 0, 2 Zettian 4 7 8", 4, &[1, 2]),
        ("1 Jorhdawn 0, 1 Finn 2, 2 Zettian 1 3", 1, &[1, 2]), ("1 Gurei 0 1, 2 Zettian 2 3 2/1 4", 2, &[1, 3]),
    ];
    for (layout, column, hit) in cases {
        let attacks = arena(layout).turn(at(0)).stay().pick(at(column)).accept_all().attacks();
        assert_eq!(attacks.iter().map(|attack| attack.0.index()).collect::<Vec<_>>(), hit, "{layout}");
        assert!(attacks.iter().all(|attack| attack.1 == attacks[0].1));
    }
}

#[test]
fn some_have_only_certain_targets_or_lower_their_defense() {
    let offers = |layout| arena(layout).turn(at(0)).stay().offers();
    assert_eq!(offers("1 Ana_ 0, 2 Zombies 3, 2 Finn 4"), [3]);
    assert_eq!(offers("1 Alexander_(SotM) 0, 2 Finn 3, 2 Syvarris 4"), [4]);
    assert_eq!(offers("1 Warden 0, 2 Deathreavers 1"), [0; 0]);
    let defense = |layout| arena(layout).turn(at(0)).stay().pick(at(4)).attacks()[0].2.dice;
    assert_eq!(
        ["1 Zelrig 0 1, 2 Weston 4", "1 Zelrig 0 1, 2 Tarn 4", "1 Deadeye 0, 2 Zettian 4"].map(defense),
        [2, 4, 0]
    );
    let walled = |name| {
        Arena::row(&[1, 20, 1]).with(1, name, &[at(0)]).with(2, "Finn", &[at(2)]).turn(at(0)).stay().offers()
    };
    assert_eq!([walled("Flayer"), walled("Kaemon")], [vec![2], vec![]]);
}

#[test]
fn a_combined_attack_needs_three_and_takes_all_their_attacks() {
    for (three, two, target) in [
        ("1 Yari 0 2 1/1 4, 2 Krug 1 0/1", "1 Yari 0 2, 2 Krug 1 0/1", 1),
        ("1 Roman_A 0 1 2, 2 Krug 5 6", "1 Roman_A 0 1 3, 2 Krug 5 6", 5),
        ("1 Zombies 0 2 1/1, 2 Krug 1 0/1", "1 Zombies 0 2, 2 Krug 1 0/1", 1),
    ] {
        let after = arena(three).turn(at(0)).stay().pick(at(target));
        assert!(after.attacks()[0].1.dice == 6 && after.step() != Step::Attack, "{three}");
        assert!(arena(two).turn(at(0)).stay().offers().is_empty(), "{two}");
    }
}

#[test]
fn a_pounce_takes_its_preys_place_or_kills_the_wolf() {
    assert!(arena("1 Badru 1, 2 Tarn 4 9").turn(at(1)).stay().offers().is_empty());
    for bout in bout("1 Badru 0 0/2, 2 Tarn 4 9").tries(12) {
        let bout = bout.turn(at(0)).go(at(1)).stay().pick(at(4));
        assert!(bout.is_free(at(1)));
        assert_eq!(bout.at(at(4)) == FigureId::new(0), bout.attacks()[0].3 > 0);
    }
}

#[test]
fn poison_goes_on_wounding_until_a_roll_fails() {
    for bout in bout("1 Sujoah 0 1, 2 Charos 2 3, 2 Finn 13").tries(40) {
        let bout = bout.turn(at(0)).stay().pick(at(2));
        let rolls: Vec<u8> = bout
            .events
            .iter()
            .filter_map(|it| if let Event::Used { roll, .. } = it { *roll } else { None })
            .collect();
        let (wounds, more) = (bout.attacks()[0].3, rolls.iter().filter(|&&roll| roll >= 10).count() as u8);
        assert_eq!(bout.life(at(2)), if rolls.contains(&20) { 0 } else { 9u8.saturating_sub(wounds + more) });
        assert_eq!(rolls.is_empty(), wounds == 0);
    }
}

#[test]
fn fire_and_rush_moves_and_attacks_again_only_after_a_wound() {
    for bout in bout("1 Samuel 0, 2 Krug 5 6").tries(12) {
        let bout = bout.turn(at(0)).pick(at(5));
        if bout.attacks()[0].3 == 0 {
            assert_eq!(bout.state.position.marker, 1);
        } else {
            assert_eq!(bout.go(at(4)).pick(at(5)).attacks()[1].1.dice, 4);
        }
    }
}

#[test]
fn a_venom_ray_goes_on_wounding_on_10_and_destroys_on_20() {
    for bout in bout("1 Estivara 0, 2 Charos 2 3, 2 Finn 13").tries(200) {
        let bout = bout.turn(at(0)).stay().pick(at(2));
        let (wounds, mut rolls) = (bout.attacks()[0].3, bout.rolls());
        // The last roll is for her Cloud of Darkness.
        rolls.pop();
        let more = rolls.iter().filter(|&&roll| roll >= 10).count() as u8;
        assert_eq!(bout.life(at(2)), if rolls.contains(&20) { 0 } else { 9u8.saturating_sub(wounds + more) });
        assert_eq!(rolls.is_empty(), wounds == 0);
        assert!(bout.is_free(at(2)) || rolls.last().is_none_or(|&roll| roll < 10));
    }
}

#[test]
fn an_arcane_bolt_leaps_to_a_new_adjacent_figure_for_as_long_as_it_wounds() {
    let chain =
        arena("1 Sharwin 0, 2 Zettian 5 6 7 9").alter("Zettian", |card| (card.life, card.defense) = (30, 2));
    let mut longest = 0;
    for bout in chain.bout().tries(40) {
        let attacks = bout.turn(at(0)).stay().pick(at(5)).accept_all().attacks();
        let length = 3.min(1 + attacks.iter().take_while(|attack| attack.3 > 0).count());
        let hit: Vec<_> = attacks.iter().map(|attack| (attack.0.index(), attack.1.dice)).collect();
        assert_eq!(hit, [(1, 3), (2, 3), (3, 3)][..length]);
        longest = longest.max(length);
    }
    assert_eq!(longest, 3);
}

#[test]
fn blood_hunger_gives_the_same_attack_again_only_after_a_kill() {
    for bout in bout("1 Brunak 0 1, 2 Syvarris 2, 2 Tarn 1/1").with_life(at(2), 2).tries(30) {
        let bout = bout.turn(at(0)).stay().pick(at(2));
        assert_eq!(bout.step() == Step::Attack, bout.is_free(at(2)));
        assert!(bout.step() != Step::Attack || bout.offers() == [1] && bout.legal().len() == 2);
    }
}

#[test]
fn ice_shards_strike_two_different_figures() {
    let attacks = barrage("1 White_Wyrm 0, 2 Zettian 3 4 5").next().unwrap();
    assert_eq!(attacks.iter().map(|attack| attack.0.index()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_rain_of_flame_gains_a_die_for_each_elf_wizard_within_three_spaces_up_to_three() {
    let dice = |others| barrage(&format!("1 Jorhdawn 0, {others}, 2 Zettian 7")).next().unwrap()[0].1.dice;
    assert_eq!(dice("1 Arkmer 3, 1 Morsbane 4, 1 Syvarris 1"), 2);
    assert_eq!(dice("1 Arkmer 3, 1 Morsbane 2, 1 Chardris 1, 1 Kyntela 0/1"), 4);
}

#[test]
fn a_wrist_rocket_is_fired_twice_with_four_dice_within_four_spaces() {
    let guards = arena("1 Q10 0 1, 2 Zettian 5 6").alter("Zettian", |card| card.life = 30).turn(at(0)).stay();
    let [near, far] = [5, 6].map(|column| Action::Use {
        figure: FigureId::new(0),
        power: 1,
        target: Some(guards.at(at(column))),
        dice: 4,
    });
    assert!(!guards.legal().contains(&far));
    let once = guards.act(near);
    assert_eq!(once.legal(), [Action::Pass, near]);
    assert_eq!(once.act(near).state.position.marker, 1);
}

#[test]
fn a_wild_swing_hits_all_beside_its_target_but_jotun() {
    let melee = arena("1 Jotun 0 1, 1 Crixus 2/1, 2 Zettian 2 3 4 0/1").turn(at(0)).stay().act(Action::Pass);
    let hit: Vec<_> = melee.pick(at(2)).attacks().iter().map(|it| (it.0.index(), it.1.dice)).collect();
    assert_eq!(hit, [(1, 4), (2, 4), (3, 4)]);
}

#[test]
fn a_thunder_ram_needs_a_run_up_and_hits_two_more_within_two_spaces_of_its_target() {
    let walking = |layout| arena(layout).turn(at(0)).act(Action::Pass);
    assert!(walking("1 Eltahale 0, 2 Zettian 1").stay().offers().is_empty());
    let ram = walking("1 Eltahale 0, 2 Zettian 3 4 5 6 4/1").go(at(2));
    assert_eq!(ram.offers(), [3]);
    let ram = ram.pick(at(3));
    assert_eq!(ram.offers(), [4, 5]);
    let attacks = ram.pick(at(4)).pick(at(5)).attacks();
    assert!(attacks.len() == 3 && attacks.iter().all(|it| it.1 == attacks[0].1 && it.1.dice == 4));
}

#[test]
fn a_psionic_blast_that_wounds_takes_one_marker() {
    for bout in bout("1 Flayer 0, 2 Krug 3 4").marked().tries(20) {
        let bout = bout.turn(at(0)).stay().pick(at(3));
        assert_eq!(bout.state.position.cards[1].markers, 4 - u8::from(bout.attacks()[0].3 > 0));
    }
}

#[test]
fn fledgling_fires_take_two_defense_dice_from_common_squads_alone() {
    let defense =
        |name| arena(&format!("1 Red_Wyrm 0, 2 {name} 4")).turn(at(0)).stay().pick(at(4)).attacks()[0].2.dice;
    assert_eq!(["Weston", "Tarn", "White_Wyrm"].map(defense), [2, 4, 4]);
}

#[test]
fn dans_rifle_leaves_no_automatic_shield_but_his_normal_attack_does() {
    let sniper = bout("1 Deadeye 0, 2 Heirloom 4");
    sniper.assert_odds(0.5, |bout| bout.turn(at(0)).stay().pick(at(4)).life(at(4)) == 3);
    assert_eq!(sniper.dice(at(0), at(4)), (1, 2));
}

#[test]
fn a_combat_challenge_draws_a_fire_line_and_the_end_of_a_rush() {
    let dragon = arena("1 Mimring 1 2, 2 Finn 0, 2 Tandros 3").turn(at(1)).stay();
    let lines: Vec<_> =
        dragon.legal().into_iter().filter_map(|it| dragon.field().special_attack(it)).collect();
    assert!(!lines.is_empty() && lines.iter().all(|line| line.hit.contains(dragon.at(at(3)))));
    let samuel = bout("1 Samuel 0, 2 Krug 5 6, 2 Tandros 4/1");
    let rush = samuel.tries(20).map(|bout| bout.turn(at(0)).pick(at(5))).find(|bout| bout.attacks()[0].3 > 0);
    assert_eq!(rush.unwrap().go(at(4)).offers(), [4]);
}
