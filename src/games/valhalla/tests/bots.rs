//! How the heuristic plays.

use super::*;
use crate::stats::Estimate;
use crate::testing::run;

fn against_three(first: &str, others: &str, games: u32) -> Estimate {
    let bots = format!("bots = ['{first}', '{others}', '{others}', '{others}']");
    let study = format!(
        "game = 'valhalla'\ngames = {games}\nrotate = true\n{bots}\nsetup.forks = false\nsetup.{THOR}"
    );
    run(&study).figures(0).metrics["win.bot1"]
}

fn chooses(position: &Position, name: &str) -> bool {
    Some(position.choice_of("heuristic")) == position.action_with(name, None)
}

#[test]
fn the_ladder_is_in_order() {
    assert!(against_three("heuristic", "random", 1_000).low > 0.85);
    assert!(against_three("heuristic", "greedy", 400).low > 0.35);
    assert!(against_three("greedy", "random", 400).low > 0.35);
}

#[test]
fn a_ban_is_kept_and_costs_its_seat() {
    let bans = "heuristic:play_thor=false,play_tactics=false,play_heimdall=false";
    let metrics =
        run(&format!("game = 'valhalla'\ngames = 200\nbots = '{bans}'\nsetup.{BOTH}")).figures(0).metrics;
    assert_eq!(["played.thor", "played.tactic", "played.heimdall"].map(|name| metrics[name].mean), [0.0; 3]);
    assert!(against_three("heuristic:play_tactics=false", "heuristic", 1_000).high < 0.25);
}

#[test]
fn styles_lean_as_they_are_named() {
    let figure = |style: &str, metric: &str| {
        run(&format!(
            "game = 'valhalla'\ngames = 500\nbots = 'heuristic:{style}'\nsetup.forks = false\nsetup.{THOR}"
        ))
        .figures(0)
        .metrics[metric]
    };
    assert!(figure("generous", "stuck.thor").high < figure("grudging", "stuck.thor").low);
    assert!(
        figure("aggressive", "battle.attacker_wins").high < figure("careful", "battle.attacker_wins").low
    );
}

#[test]
fn it_attacks_the_weak_and_not_the_strong() {
    let strong = [AXE_SWORD_SPEAR, BOW_SHIELD];
    let position = Position::new(&[]).squad(1, &strong).squad(2, &strong).squad(3, &[AXE]);
    assert_eq!(position.choice_of("heuristic"), Action::Attack { defender: seat(3) });
    assert_eq!(Position::new(&[]).squad(1, &[AXE]).squad(2, &strong).choice_of("heuristic"), Action::Draw);
}

#[test]
fn it_adds_the_warrior_whose_dice_fit_the_squad() {
    let position = Position::new(&[ASGARD]).hand(1, &["Wolf Raider C", BOW_SHIELD]);
    assert!(chooses(&position.clone().squad(1, &[AXE_SWORD]), BOW_SHIELD));
    let position = Position::new(&[ASGARD]).hand(1, &["Asgard Bow Smith", "Asgard Shield Smith"]);
    assert!(chooses(&position.squad(1, &["Wolf Berserker B"]), "Asgard Bow Smith"));
}

#[test]
fn it_rolls_for_more_while_that_risks_nothing_and_uses_a_cover() {
    let position = battle(&[], &[AXE, BOW_SHIELD], &[AXE]).showing("axe bow x x sword sword");
    assert_eq!(position.choice_of("heuristic"), Action::Reroll { keep: dice("axe bow").into() });
    let position =
        battle(&[ASGARD], &["Asgard Axe Seer", AXE_AXE_SPEAR], &[AXE]).showing("sword x x bow bow bow");
    assert_eq!(position.choice_of("heuristic"), Action::Reroll { keep: dice("sword x x").into() });
}

#[test]
fn as_defender_it_plays_the_tactics_that_win_and_wastes_none() {
    let defending = |attacker: &str, faces| {
        let mut position = battle(&[], &[attacker], &[AXE]).hand(2, &["Charge", "Fury"]).stop_on(faces);
        // Early in a game it may rather lose a battle than spend two tactics.
        position.state.board.turns_left = Some(0);
        position.showing("axe")
    };
    let both_needed = defending(AXE_SWORD_SPEAR, "axe sword spear");
    assert!(chooses(&both_needed, "Fury") && chooses(&both_needed.play("Fury"), "Charge"));
    assert!(matches!(
        defending(AXE_AXE_SPEAR, "axe axe spear").choice_of("heuristic"),
        Action::Activate { .. }
    ));
}

#[test]
fn it_turns_the_die_that_it_lacks() {
    let position = Position::new(&[ASGARD])
        .squad(1, &[AXE_BOW])
        .squad(2, &[AXE])
        .heimdall("Turn Die", 1)
        .attack(2)
        .showing("axe x");
    assert_eq!(position.choice_of("heuristic"), Action::TurnDie { from: Face::X, to: Face::Bow });
}

#[test]
fn it_supports_a_likely_winner_and_rather_not_the_leader() {
    let card = "Thor Plus Three (fewer or equal)";
    let choice = |squads: [&str; 2], leader| {
        let mut position = Position::new(&[THOR])
            .squad(1, &squads[..1])
            .squad(2, &squads[1..])
            .hand(3, &[card])
            .deck(&[FILLER; 4]);
        position.state.board[seat(leader)].glory = 30;
        let position = position.attack(2);
        Role::BOTH
            .into_iter()
            .find(|&side| Some(position.choice_of("heuristic")) == position.action_with(card, Some(side)))
    };
    assert_eq!(choice([AXE_SWORD, "Bear Kinsman A"], 3), Some(Role::Attacker));
    assert_eq!([choice([AXE; 2], 1), choice([AXE; 2], 2)], [Some(Role::Defender), Some(Role::Attacker)]);
}

#[test]
fn it_uses_heimdalls_bonuses_outside_battle() {
    let helped = |bonus| Position::new(&[ASGARD]).heimdall(bonus, 1).hand(1, &[AXE_SWORD_SPEAR, BOW_SHIELD]);
    assert!(chooses(&helped("Muster").play(AXE_SWORD_SPEAR), BOW_SHIELD));
    assert!(chooses(&helped("Second Action").play(BOW_SHIELD), AXE_SWORD_SPEAR));
    assert!(matches!(
        helped("Larger Squad").squad(1, &[AXE, SWORD, SPEAR, AXE]).choice_of("heuristic"),
        Action::Add { .. }
    ));
    assert!(chooses(&helped("Send From Hand").hand(1, &[AXE]).play(AXE_SWORD_SPEAR).play(FILLER), AXE));
}
