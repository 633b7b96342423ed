//! The sheet of Thor's Support.

use Role::{Attacker, Defender};

use super::*;
use crate::games::valhalla::cards::Kind;

const PLUS_TWO: &str = "Thor Plus Two (fewer or equal)";
const PLUS_THREE: &str = "Thor Plus Three (fewer or equal)";

/// Player 1 and Player 2 have one warrior each.
fn even(setup: &[&str]) -> Position {
    Position::new(&[&[THOR], setup].concat()).squad(1, &[AXE]).squad(2, &[AXE])
}

fn helped(bonus: &str, side: Role) -> Position {
    let card = format!("Thor {bonus} (fewer or equal)");
    even(&[])
        .deck(&[SPEAR, FILLER])
        .hand(1, &[SWORD])
        .hand(2, &[AXE_BOW])
        .hand(3, &[&card])
        .attack(2)
        .support(&card, side)
}

#[test]
fn the_fourteen_cards_are_shuffled_into_the_deck_before_anything_is_dealt() {
    let (with, without) = (game(&[THOR]), game(&[]));
    assert_eq!([with.cards.deck.len(), without.cards.deck.len()], [134, 120]);
    assert_eq!(with.cards.deck.iter().filter(|&&card| with.cards[card].kind == Kind::Thor).count(), 14);
    let dealt = (0..4).fold(Position::opening(&[THOR]), |position, _| position.act_first());
    assert!(dealt.state.hands.iter().any(|hand| !hand.of(Kind::Thor).is_empty()));
}

#[test]
fn it_is_played_before_the_battle_and_the_giver_need_not() {
    let position = even(&[]).hand(3, &[PLUS_TWO]).attack(2);
    assert_eq!((position.asks(), position.dice_rolled()), ((3, Stage::Thor), 0));
    let position = position.act(Action::Pass).stop_on("axe").stop_on("axe");
    assert_eq!((position.strengths(), position.in_hand(3)), ([2, 2], vec![PLUS_TWO]));
}

#[test]
fn only_a_bystander_may_play_it() {
    let position = even(&[]).hand(1, &[PLUS_TWO]).hand(2, &[PLUS_TWO]).attack(2);
    assert_eq!((position.asks(), position.action_with(PLUS_TWO, Some(Attacker))), ((1, Stage::Roll), None));
}

#[test]
fn the_giver_chooses_which_side_it_helps() {
    let strengths = |side| helped("Plus Two", side).stop_on("axe").stop_on("axe").strengths();
    assert_eq!([strengths(Attacker), strengths(Defender)], [[4, 2], [2, 4]]);
}

#[test]
fn if_the_helped_side_wins_the_card_goes_to_the_givers_valhalla_for_glory() {
    for side in Role::BOTH {
        let position = helped("Plus Two", side).stop_on("axe").stop_on("axe");
        assert_eq!(
            (position.winner(), position.in_valhalla(3), position.glory(3)),
            (Some(side), vec![PLUS_TWO], 10)
        );
        assert!(position.in_hand(3).is_empty());
    }
}

#[test]
fn if_the_helped_side_loses_the_card_is_discarded() {
    let position = helped("Plus Two", Defender).stop_on("axe").stop_on("x");
    assert_eq!((position.discarded(), position.glory(3)), (vec![PLUS_TWO], 8));
}

#[test]
fn several_bystanders_may_play_clockwise_from_the_attacker_but_one_card_each() {
    let position = even(&["players=5"]).squad(2, &[]).squad(4, &[AXE]);
    let position = [2, 3, 5]
        .into_iter()
        .fold(position, |position, number| position.hand(number, &[PLUS_TWO, PLUS_THREE]));
    let mut position = position.attack(4);
    for (giver, card, side) in [(2, PLUS_TWO, Attacker), (3, PLUS_THREE, Defender), (5, PLUS_TWO, Attacker)] {
        assert_eq!(position.asks(), (giver, Stage::Thor));
        position = position.support(card, side);
    }
    let position = position.stop_on("axe").stop_on("axe");
    assert_eq!((position.strengths(), [2, 3, 5].map(|number| position.glory(number))), ([6, 5], [10, 8, 10]));
}

#[test]
fn a_side_must_have_fewer_warriors_or_no_more_as_the_symbol_says() {
    let eligible = |card: &str, attackers: &[&str]| {
        let position = even(&[]).squad(1, attackers).squad(2, &[AXE, SWORD]).hand(3, &[card]).attack(2);
        Role::BOTH.map(|side| position.action_with(card, Some(side)).is_some())
    };
    let squads = [&[AXE][..], &[AXE, SWORD], &[AXE, SWORD, SPEAR]];
    assert_eq!(
        squads.map(|squad| eligible("Thor Plus Two (fewer)", squad)),
        [[true, false], [false, false], [false, true]]
    );
    assert_eq!(squads.map(|squad| eligible(PLUS_TWO, squad)), [[true, false], [true, true], [false, true]]);
}

#[test]
fn the_helped_player_draws_a_card_from_the_deck_before_the_battle() {
    let position = helped("Draw", Defender);
    assert_eq!(
        (position.in_hand(2), position.state.deck.len(), position.asks()),
        (vec![AXE_BOW, SPEAR], 1, (1, Stage::Roll))
    );
}

#[test]
fn the_helped_player_rerolls_once_for_free() {
    let all = Action::Reroll { keep: Dice::NONE.into() };
    let once = helped("Reroll", Attacker).act(all);
    assert_eq!([once.dice_rolled(), once.act(all).dice_rolled()], [6, 5]);
    assert_eq!(helped("Reroll", Defender).act(all).dice_rolled(), 5);
}

#[test]
fn the_helped_player_draws_a_card_from_the_opponents_hand_before_the_battle() {
    let position = helped("Steal", Attacker);
    assert_eq!(
        (position.in_hand(1), position.in_hand(2), position.state.deck.len()),
        (vec![SWORD, AXE_BOW], vec![], 2)
    );
}

#[test]
fn the_card_from_the_opponents_hand_is_random_and_an_empty_hand_gives_none() {
    let steal = "Thor Steal (fewer or equal)";
    let start = even(&[]).hand(3, &[steal]);
    assert!(start.clone().attack(2).support(steal, Attacker).in_hand(1).is_empty());
    let start = start.hand(2, &[SWORD, "Fury"]);
    let takes_the_tactic = |&turn: &u32| {
        let mut position = start.clone();
        position.state.board.turns = turn;
        position.attack(2).support(steal, Attacker).in_hand(1) == ["Fury"]
    };
    assert!((160..=240).contains(&(1..=400).filter(takes_the_tactic).count()));
}

#[test]
fn the_helped_player_gains_two_or_three_strength_for_this_battle_alone() {
    assert_eq!(helped("Plus Three", Defender).stop_on("axe").stop_on("axe").strengths(), [2, 5]);
    let lost = helped("Plus Two", Defender).deck(&[FILLER; 9]).stop_on("axe").stop_on("x").play(FILLER);
    assert_eq!(lost.squad(1, &[AXE]).attack(1).stop_on("axe").stop_on("axe").strengths(), [2, 2]);
}

#[test]
fn the_helped_player_rolls_one_more_die() {
    let position = helped("Extra Die", Defender);
    assert_eq!([position.dice_rolled(), position.stop_on("axe").dice_rolled()], [6, 7]);
}

#[test]
fn with_two_players_it_can_never_be_played_and_the_study_says_so() {
    let results = crate::testing::run(
        "game = 'valhalla'\ngames = 50\nsetup = { players = 2, expansions = ['thors-support'] }",
    );
    assert!(results.variants[0].warnings[0].contains("never be played"));
    assert_eq!(results.figures(0).metrics["played.thor"].mean, 0.0);
}
