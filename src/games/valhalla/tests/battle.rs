//! A battle of the base game.

use super::*;

fn keep(faces: &str) -> Action {
    Action::Reroll { keep: dice(faces).into() }
}

fn strength(squad: &[&str], enemies: &[&str], faces: &str) -> i16 {
    battle(&[], squad, enemies).stop_on(faces).strengths()[0]
}

#[test]
fn the_attacker_resolves_fully_and_then_the_defender_each_with_six_dice() {
    let position = battle(&[], &[AXE], &[AXE]);
    assert_eq!((position.asks(), position.dice_rolled()), ((1, Stage::Roll), 6));
    let position = position.stop_on("axe");
    assert_eq!((position.asks(), position.dice_rolled(), position.strengths()[0]), ((2, Stage::Roll), 6, 2));
}

#[test]
fn giving_up_a_die_buys_a_reroll_of_any_of_the_others() {
    let position = battle(&[], &[AXE], &[AXE]).showing("axe axe bow bow x x");
    assert!(position.legal().contains(&keep("")) && !position.legal().contains(&keep("axe axe bow bow x")));
    assert!(!position.legal().contains(&keep("sword")));
    let position = position.act(keep("axe axe bow bow"));
    assert_eq!(position.dice_rolled(), 5);
    assert!(position.state.board.battle.sides[0].dice.contains(dice("axe axe bow bow")));
}

#[test]
fn rerolls_go_on_as_long_as_dice_remain() {
    let position = (0..5).fold(battle(&[], &[AXE_BOW], &[AXE]), |position, _| position.act(keep("")));
    assert_eq!(
        (position.dice_rolled(), position.legal()),
        (1, vec![Action::Activate { warriors: Warriors::NONE }])
    );
}

#[test]
fn under_the_other_reading_a_reroll_takes_one_die() {
    let position = battle(&["rules.reroll=one"], &[AXE], &[AXE]).showing("bow bow bow x");
    assert_eq!(position.legal()[1..], [keep("bow bow"), keep("bow x")]);
}

#[test]
fn a_warrior_is_activated_when_dice_cover_all_its_symbols_and_x_covers_nothing() {
    let activations = |faces| battle(&[], &[AXE_AXE_SPEAR], &[AXE]).showing(faces).activations();
    assert_eq!(activations("axe axe spear"), [[0]]);
    assert_eq!(activations("axe spear spear x x x"), [[0; 0]]);
}

#[test]
fn a_die_covers_one_symbol_and_the_player_chooses_which() {
    let activations = |faces| battle(&[], &[AXE_SWORD, AXE_BOW, SPEAR], &[AXE]).showing(faces).activations();
    assert_eq!(activations("axe sword bow spear"), [[0, 2], [1, 2]]);
    assert_eq!(activations("axe axe sword bow"), [[0, 1]]);
}

#[test]
fn a_giant_takes_any_one_weapon_twice() {
    let activations = |faces| battle(&[], &["Young Giant", AXE], &[AXE]).showing(faces).activations();
    assert_eq!(activations("axe bow bow"), [[0, 1]]);
    assert_eq!(activations("axe axe bow"), [[0], [1]]);
    assert_eq!(activations("bow sword x x"), [[0; 0]]);
}

#[test]
fn a_kinsman_gains_two_with_one_ally_and_five_with_more_activated_or_not() {
    let with = |allies: &[&str]| strength(&[&["Bear Kinsman A"], allies].concat(), &["Wolf Thrall A"], "bow");
    let wolves = ["Wolf Thrall A", "Wolf Thrall B", "Wolf Thrall C"];
    assert_eq!([with(&[AXE]), with(&wolves[..1]), with(&wolves[..2]), with(&wolves)], [1, 3, 6, 6]);
}

#[test]
fn an_avenger_gains_if_the_opposing_squad_has_its_enemy() {
    let against = |enemies: &[&str]| strength(&["Bear Avenger A", "Boar Thrall A"], enemies, "sword spear");
    assert_eq!(
        [against(&[AXE]), against(&["Boar Thrall A"]), against(&["Boar Thrall A", "Boar Thrall B"])],
        [3, 6, 6]
    );
}

#[test]
fn an_envoy_gains_for_each_different_clan_in_the_squad() {
    let with = |others: &[&str]| strength(&[&["Bear Envoy A"], others].concat(), &[AXE], "sword shield");
    assert_eq!(
        [with(&[AXE, "Young Giant"]), with(&["Wolf Thrall A", "Wolf Thrall C", "Stag Thrall A"])],
        [3, 5]
    );
}

#[test]
fn the_ability_of_a_warrior_that_is_not_activated_adds_nothing() {
    assert_eq!(strength(&[AXE, "Bear Envoy A"], &[AXE], "axe"), 2);
}

#[test]
fn any_number_of_tactics_are_played_in_ones_own_half() {
    let position = battle(&[], &[AXE], &[AXE]).hand(1, &["Charge", "Fury"]).hand(2, &["Charge"]);
    assert_eq!(
        position.play("Charge").play("Fury").stop_on("axe").play("Charge").stop_on("axe").strengths(),
        [7, 4]
    );
}

#[test]
fn a_tactic_rerolls_for_free_or_adds_a_die_or_turns_one() {
    let position =
        battle(&[], &[AXE], &[AXE]).hand(1, &["Second Wind", "Spare Weapon", "Feint"]).showing("x x x x x x");
    let rerolled = position.clone().play("Second Wind").act(keep("x x x x x"));
    assert_eq!((rerolled.dice_rolled(), rerolled.act(keep("")).dice_rolled()), (6, 5));
    assert_eq!(position.clone().play("Spare Weapon").dice_rolled(), 7);
    let turn = Action::TurnDie { from: Face::X, to: Face::Axe };
    assert!(!position.legal().contains(&turn));
    let turned = position.play("Feint").act(turn);
    assert_eq!(
        (turned.activations(), turned.dice_rolled(), turned.legal().contains(&turn)),
        (vec![vec![0]], 6, false)
    );
}

#[test]
fn a_side_with_no_activated_warrior_has_no_strength_and_as_attacker_loses() {
    let position = battle(&[], &[AXE], &[AXE]).hand(1, &["Fury"]).play("Fury").stop_on("x").stop_on("x");
    assert_eq!((position.strengths(), position.winner()), ([0, 0], Some(Role::Defender)));
}

#[test]
fn the_attacker_wins_a_tie_unless_the_switch_says_otherwise() {
    let winner = |setup: &[&str], defender| {
        battle(setup, &[AXE], &[AXE, SWORD]).stop_on("axe").stop_on(defender).winner().unwrap()
    };
    assert_eq!([winner(&[], "axe"), winner(&[], "axe sword")], Role::BOTH);
    assert_eq!([winner(&["rules.ties=defender"], "x"), winner(&["rules.ties=defender"], "axe")], Role::BOTH);
}

#[test]
fn a_winning_attacker_takes_a_shield_and_sends_the_activated_warriors() {
    let position = battle(&[], &[AXE, SWORD, SPEAR], &[AXE]).stop_on("axe spear").stop_on("axe");
    assert_eq!(
        (position.in_valhalla(1), position.in_squad(1), position.in_squad(2)),
        (vec![AXE, SPEAR], vec![SWORD], vec![AXE])
    );
    let [attacker, defender] = [1, 2].map(|number| position.state.board[seat(number)]);
    assert_eq!([attacker.shields, attacker.captured, defender.shields], [4, 1, 3]);
}

#[test]
fn a_winning_defender_takes_no_shield_and_sends_as_many_as_they_like() {
    let held =
        |setup: &[&str]| battle(setup, &[AXE], &[AXE, SWORD, SPEAR]).stop_on("axe").stop_on("axe spear");
    assert_eq!(held(&[]).legal(), [0, 1, 4, 5].map(|bits| Action::Send { warriors: Warriors(bits) }));
    let position = held(&[]).act(Action::Send { warriors: Warriors(4) });
    assert_eq!(
        (position.in_valhalla(2), position.in_squad(2), position.in_squad(1)),
        (vec![SPEAR], vec![AXE, SWORD], vec![AXE])
    );
    assert_eq!([position.glory(1), position.glory(2)], [8, 9]);
    assert_eq!(held(&["rules.defender_chooses=false"]).in_valhalla(2), [AXE, SPEAR]);
}

#[test]
fn the_winners_tactics_go_to_valhalla_and_the_losers_are_discarded() {
    let fought = |setup: &[&str]| {
        let position = battle(setup, &[AXE], &[AXE]).hand(1, &["Fury"]).hand(2, &["Charge"]);
        position.play("Fury").stop_on("axe").play("Charge").stop_on("axe")
    };
    assert_eq!((fought(&[]).in_valhalla(1), fought(&[]).discarded()), (vec!["Fury", AXE], vec!["Charge"]));
    assert_eq!(fought(&["rules.tactics_score=false"]).in_valhalla(1), [AXE]);
}
