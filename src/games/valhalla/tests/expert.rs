//! The shipped model, in positions where the first heuristic was seen to blunder.

use super::*;
use crate::games::conformance;
use crate::games::valhalla::rules::Phase;
use crate::testing::run;

fn chooses(position: &Position, name: &str) -> bool {
    Some(position.choice_of("expert")) == position.action_with(name, None)
}

#[test]
fn it_does_not_lose_a_battle_by_one_with_fury_in_hand() {
    let position =
        battle(&[], &[AXE_AXE_SPEAR], &[AXE_SWORD_SPEAR]).hand(2, &["Fury"]).stop_on("axe axe spear x x x");
    assert!(chooses(&position.showing("axe sword spear"), "Fury"));
}

#[test]
fn it_does_not_end_the_game_with_tactics_that_would_score() {
    let mut position =
        battle(&[], &[AXE], &[AXE_SWORD_SPEAR]).hand(2, &["Charge", "Charge"]).stop_on("axe x x x x x");
    position.state.board.turns_left = Some(0);
    let position = position.showing("axe sword spear");
    assert!(chooses(&position, "Charge") && chooses(&position.play("Charge"), "Charge"));
}

#[test]
fn it_does_not_give_up_a_battle_that_two_tactics_together_would_win() {
    let mut position =
        battle(&[], &[AXE], &[AXE_SWORD_SPEAR]).hand(2, &["Feint", "Feint"]).stop_on("axe x x x x x");
    position.state.board.turns_left = Some(0);
    let choice = position.showing("axe x x x x x").choice_of("expert");
    assert!(!matches!(choice, Action::Activate { .. }), "{choice:?}");
}

#[test]
fn it_rerolls_before_it_gives_up_its_last_shield() {
    let mut position =
        battle(&[], &[AXE_AXE_SPEAR], &[AXE_SWORD_SPEAR]).hand(2, &["Charge"]).stop_on("axe axe spear x x x");
    position.state.board[seat(2)].shields = 1;
    assert!(matches!(position.showing("axe sword x x bow bow").choice_of("expert"), Action::Reroll { .. }));
}

#[test]
fn it_keeps_a_card_for_what_it_does_and_not_for_its_glory_alone() {
    let altered = ["card.charge.bonus=-2", "card.fury.bonus=6", "card.fury.glory=0"];
    let mut position =
        Position::new(&altered).squad(1, &[AXE_SWORD]).squad(2, &[AXE_BOW]).hand(1, &[AXE_SWORD_SPEAR]);
    position.state.drawn = ["Charge", "Fury"].iter().map(|name| position.card(name)).collect();
    position.state.board.stage = Stage::Keep { left: 1, phase: Phase::B };
    assert!(chooses(&position, "Fury"));
}

#[test]
fn it_does_not_end_the_game_with_a_thor_card_that_would_score() {
    let thor = "Thor Plus Three (fewer or equal)";
    let mut position = Position::new(&[THOR]).squad(1, &[AXE_SWORD_SPEAR]).squad(2, &[AXE]).hand(3, &[thor]);
    position.state.board.turns_left = Some(0);
    let position = position.attack(2);
    assert_eq!(Some(position.choice_of("expert")), position.action_with(thor, Some(Role::Attacker)));
}

#[test]
fn it_beats_three_heuristics_and_keeps_its_bans() {
    let bots = "bots = ['expert', 'heuristic', 'heuristic', 'heuristic']";
    let study =
        format!("game = 'valhalla'\ngames = 2000\nrotate = true\n{bots}\nsetup.forks = false\nsetup.{THOR}");
    assert!(run(&study).figures(0).metrics["win.bot1"].low > 0.36);
    let bans = "expert:play_thor=false,play_tactics=false,play_heimdall=false";
    let metrics =
        run(&format!("game = 'valhalla'\ngames = 100\nbots = '{bans}'\nsetup.{BOTH}")).figures(0).metrics;
    assert_eq!(["played.thor", "played.tactic", "played.heimdall"].map(|name| metrics[name].mean), [0.0; 3]);
}

#[test]
fn it_conforms() {
    for setup in [&["players=2"][..], &[THOR], &["players=6", BOTH, "rules.reroll='one'"]] {
        conformance::check::<Valhalla>(setup, &["expert"], 3);
    }
}
