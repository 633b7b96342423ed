//! Setup, turns and the end of the base game.

use super::*;
use crate::engine::{Status, Winners};
use crate::games::valhalla::cards::Kind;
use crate::games::valhalla::rules::Phase;

fn dealt(setup: &[&str]) -> Position {
    let mut position = Position::opening(setup);
    while position.asks().1 != Stage::PhaseA {
        position = position.act_first();
    }
    position
}

#[test]
fn one_warrior_more_than_there_are_players_is_turned_up() {
    let game = game(&["players=5", BOTH]);
    for index in 0..50 {
        let offer = game.start(Luck::of_game(1, index), &mut ()).board.offer;
        assert_eq!(offer.iter().map(|&card| game.cards[card].kind).collect::<Vec<_>>(), [Kind::Warrior; 6]);
    }
}

#[test]
fn the_draft_goes_from_the_last_seat_backwards() {
    let position = dealt(&[]);
    let drafter =
        |event: &Event| if let Event::Drafted { seat, .. } = event { Some(seat.number()) } else { None };
    assert_eq!(position.events.iter().filter_map(drafter).collect::<Vec<_>>(), [4, 3, 2, 1]);
    assert_eq!(position.asks(), (1, Stage::PhaseA));
}

#[test]
fn each_player_starts_with_a_warrior_four_shields_and_five_of_seven_cards() {
    let position = dealt(&[]);
    for number in 1..=4 {
        let shields = position.state.board[seat(number)].shields;
        assert_eq!((position.in_squad(number).len(), shields, position.in_hand(number).len()), (1, 4, 5));
    }
    assert_eq!(position.discarded().len(), 8);
}

#[test]
fn the_spare_is_shuffled_back_and_cards_are_removed_by_player_count() {
    for (players, removed) in [(2, 40), (3, 20), (4, 10), (5, 0), (6, 0)] {
        assert_eq!(dealt(&[&format!("players={players}")]).state.deck.len(), 120 - 8 * players - removed);
    }
    assert_eq!(dealt(&["rules.cards_removed=33"]).state.removed.len(), 33);
    assert_eq!(dealt(&["rules.cards_removed.3=7"]).state.removed.len(), 7);
}

#[test]
fn two_warriors_are_added_only_with_at_most_three_symbols_between_them() {
    let start = Position::new(&[]).hand(1, &[AXE, SWORD, AXE_SWORD, AXE_BOW, AXE_SWORD_SPEAR]);
    let may_follow =
        |first: &str, second: &str| start.clone().play(first).action_with(second, None).is_some();
    assert!(may_follow(AXE, AXE_SWORD) && may_follow(AXE_SWORD, AXE) && may_follow(AXE, SWORD));
    assert!(
        !may_follow(AXE_SWORD, AXE_BOW)
            && !may_follow(AXE, AXE_SWORD_SPEAR)
            && !may_follow(AXE_SWORD_SPEAR, AXE)
    );
    assert_eq!(start.play(AXE).act(Action::Pass).in_squad(1), [AXE]);
}

#[test]
fn a_third_warrior_is_never_added() {
    let position = Position::new(&[]).hand(1, &[AXE, SWORD, SPEAR]).play(AXE).play(SWORD);
    assert_eq!(position.asks(), (1, Stage::Keep { left: 1, phase: Phase::B }));
}

#[test]
fn a_full_squad_takes_no_newcomer_unless_it_may_replace_one() {
    let full =
        |setup: &[&str]| Position::new(setup).squad(1, &[AXE, SWORD, SPEAR, AXE_BOW]).hand(1, &[AXE_SWORD]);
    assert_eq!(full(&[]).legal(), [Action::Draw]);
    let position = full(&["rules.replace_warriors=true"]);
    let card = position.card(AXE_SWORD);
    let position = position.act(Action::Replace { card, leaving: Warriors(0b10) });
    assert_eq!(
        (position.in_squad(1), position.discarded()),
        (vec![AXE, SPEAR, AXE_BOW, AXE_SWORD], vec![SWORD])
    );
}

#[test]
fn a_player_with_an_empty_squad_must_add_warriors_if_they_can() {
    let position = Position::new(&[]).squad(2, &[AXE]).hand(1, &["Charge"]);
    assert_eq!(position.legal(), [Action::Draw]);
    let position = position.hand(1, &[AXE]);
    assert_eq!(position.legal(), [Action::Add { card: position.card(AXE) }]);
}

#[test]
fn an_attack_needs_a_defender_with_a_warrior_and_a_shield() {
    let mut position = Position::new(&[]).squad(1, &[AXE]).squad(3, &[AXE]).squad(4, &[AXE]);
    position.state.board[seat(3)].shields = 0;
    assert_eq!(position.legal(), [Action::Attack { defender: seat(4) }, Action::Draw]);
}

#[test]
fn each_phase_draws_two_and_keeps_one() {
    let position = Position::new(&[]).deck(&[AXE, SWORD, SPEAR, AXE_BOW, FILLER]).act(Action::Draw);
    assert_eq!(position.names(&position.state.drawn), [AXE, SWORD]);
    let position = position.play(SWORD).play(SPEAR);
    assert_eq!((position.in_hand(1), position.discarded()), (vec![SWORD, SPEAR], vec![AXE, AXE_BOW]));
    assert_eq!(position.asks(), (2, Stage::PhaseA));
}

#[test]
fn when_the_deck_runs_out_everyone_takes_one_more_turn_and_draws_nothing() {
    let mut position = Position::new(&[]).deck(&["Charge"; 3]).idle_turn();
    for number in [2, 3, 4, 1] {
        assert_eq!(position.asks(), (number, Stage::PhaseA));
        position = position.idle_turn();
    }
    assert_eq!(
        (position.asks().1, position.in_hand(1).len(), position.in_hand(2).len()),
        (Stage::Over, 2, 0)
    );
}

#[test]
fn without_a_last_round_the_turn_that_ends_the_deck_is_the_last() {
    assert_eq!(
        Position::new(&["rules.last_round=false"]).deck(&[FILLER; 4]).idle_turn().asks().1,
        Stage::Over
    );
    assert_eq!(
        Position::new(&["rules.last_round=false"]).deck(&[FILLER; 5]).idle_turn().asks().1,
        Stage::PhaseA
    );
}

#[test]
fn the_loss_of_a_last_shield_triggers_the_end() {
    for (shields, turns_left) in [(2, None), (1, Some(3))] {
        let mut position = battle(&[], &[AXE], &[AXE]);
        position.state.board[seat(2)].shields = shields;
        assert_eq!(position.stop_on("axe").stop_on("x").play(FILLER).state.board.turns_left, turns_left);
    }
}

#[test]
fn at_ragnarok_everyone_rolls_unopposed_and_sends_the_activated_warriors() {
    let end = |ragnarok: &str| {
        let start = Position::new(&["rules.last_round=false", ragnarok]).deck(&[]).hand(2, &["Feint"]);
        start.squad(2, &[AXE, SWORD]).squad(4, &[AXE_BOW]).idle_turn()
    };
    assert_eq!(end("rules.ragnarok=false").asks().1, Stage::Over);
    let position = end("rules.ragnarok=true");
    assert_eq!(
        (position.asks(), position.dice_rolled(), position.action_with("Feint", None)),
        ((2, Stage::Roll), 6, None)
    );
    let position = position.stop_on("sword x").stop_on("axe bow");
    assert_eq!((position.in_valhalla(2), position.in_valhalla(4)), (vec![SWORD], vec![AXE_BOW]));
    assert_eq!(position.game.status(&position.state), Status::Over(Winners::only(seat(4))));
}

#[test]
fn glory_is_valhalla_and_the_shields_kept_and_captured() {
    let glory = |setup: &[&str]| {
        let position = battle(setup, &[AXE_AXE_SPEAR], &[AXE]).stop_on("axe axe spear").stop_on("x");
        [1, 2, 3].map(|number| position.glory(number))
    };
    assert_eq!(glory(&[]), [4 + 8 + 2, 6, 8]);
    assert_eq!(glory(&["rules.own_shield_glory=1", "rules.captured_shield_glory=5"]), [4 + 4 + 5, 3, 4]);
}

#[test]
fn a_tie_for_the_most_glory_shares_the_win() {
    let mut position = Position::new(&["rules.last_round=false"]).deck(&[]);
    position.state.board[seat(3)].glory -= 1;
    let position = position.idle_turn();
    let Status::Over(winners) = position.game.status(&position.state) else { panic!("the game goes on") };
    assert_eq!(winners.seats().collect::<Vec<_>>(), [seat(1), seat(2), seat(4)]);
}
