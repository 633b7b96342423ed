//! The sheet of Warriors of Asgard: setup, phase B, and Heimdall.

use super::*;
use crate::games::valhalla::cards::Kind;
use crate::games::valhalla::rules::Phase;

const MUSTER: &str = "Heimdall Muster";
const EXTRA_DIE: &str = "Heimdall Extra Die";
const UNDER: Action = Action::Return { on_top: false };

fn ready() -> Position {
    Position::new(&[ASGARD]).squad(1, &[AXE]).squad(2, &[AXE]).squad(3, &[AXE])
}

/// Player 3 loses to Player 1's attack.
fn beat_third(position: Position) -> Position {
    position.attack(3).stop_on("axe").stop_on("x")
}

fn holder(position: &Position) -> Option<usize> {
    position.state.board.helped.map(Seat::number)
}

#[test]
fn thirty_warriors_and_nine_heimdall_cards_join_the_deck_and_one_lies_face_up() {
    let game = game(&[ASGARD]);
    let count = |cards: &[Card], kind| cards.iter().filter(|&&card| game.cards[card].kind == kind).count();
    let covering = game.cards.deck.iter().filter(|&&card| game.cards[card].ability.cover().is_some());
    assert_eq!((count(&game.cards.deck, Kind::Warrior), covering.count()), (84 + 30, 20));
    let mut face_up = std::collections::HashSet::new();
    for index in 0..200 {
        let state = game.start(Luck::of_game(1, index), &mut ());
        assert_eq!((count(&state.deck, Kind::Heimdall), state.board.helped), (9, None));
        face_up.extend(
            state.board.heimdall.filter(|&card| game.cards[card].kind == Kind::Heimdall).map(Card::index),
        );
    }
    assert_eq!(face_up.len(), 10);
}

#[test]
fn phase_b_draws_three_keeps_one_and_discards_the_rest_while_phase_a_draws_two() {
    let position = ready().act(Action::Draw);
    assert_eq!(position.state.drawn.len(), 2);
    let position = position.play(FILLER);
    assert_eq!(position.state.drawn.len(), 3);
    let position = position.play(FILLER);
    assert_eq!(
        (position.in_hand(1).len(), position.discarded().len(), position.asks()),
        (2, 3, (2, Stage::PhaseA))
    );
}

#[test]
fn the_loser_alone_looks_at_the_bottom_card_and_returns_it_under_or_on_the_deck() {
    let position = beat_third(ready().deck(&[SWORD, FILLER, FILLER, FILLER, SPEAR]));
    let sees = |number| position.game.view(&position.state, seat(number)).bottom_card();
    assert_eq!((position.asks(), sees(3), sees(1)), ((3, Stage::Look), Some(position.card(SPEAR)), None));
    let [under, on] = [false, true].map(|on_top| position.clone().act(Action::Return { on_top }));
    assert_eq!(
        (under.names(&under.state.drawn), under.names(&under.state.deck)),
        (vec![SWORD, FILLER, FILLER], vec![SPEAR, FILLER])
    );
    assert_eq!(
        (on.names(&on.state.drawn), on.names(&on.state.deck)),
        (vec![SPEAR, SWORD, FILLER], vec![FILLER; 2])
    );
}

#[test]
fn the_loser_takes_the_help_card_whether_attacker_or_defender_and_even_with_no_deck() {
    assert_eq!(holder(&beat_third(ready().heimdall("Muster", 2)).act(UNDER)), Some(3));
    assert_eq!(holder(&ready().attack(3).stop_on("x").stop_on("x").act(UNDER)), Some(1));
    assert_eq!(holder(&beat_third(ready().deck(&[]))), Some(3));
}

#[test]
fn none_of_this_happens_in_the_base_game() {
    let position = battle(&[], &[AXE], &[AXE]).stop_on("axe").stop_on("x");
    assert_eq!((position.asks().1, holder(&position)), (Stage::Keep { left: 1, phase: Phase::B }, None));
}

#[test]
fn the_loser_decides_first_on_a_heimdall_card_and_then_everyone_clockwise() {
    let mut position =
        beat_third((1..=4).fold(ready(), |position, number| position.hand(number, &[MUSTER]))).act(UNDER);
    for number in [3, 4, 1, 2] {
        assert_eq!(position.asks(), (number, Stage::Heimdall));
        position = position.act(Action::Pass);
    }
    assert_eq!((holder(&position), position.asks().1), (Some(3), Stage::Keep { left: 1, phase: Phase::B }));
}

#[test]
fn whoever_plays_one_covers_the_old_card_and_gets_the_help_card_and_nobody_else_plays() {
    let start = ready().heimdall("Turn Die", 1).hand(3, &[MUSTER]).hand(4, &[EXTRA_DIE]).hand(1, &[MUSTER]);
    let asked = beat_third(start).act(UNDER);
    for (position, number, card) in [(asked.clone(), 3, MUSTER), (asked.act(Action::Pass), 4, EXTRA_DIE)] {
        let position = position.play(card);
        assert_eq!(
            (holder(&position), position.state.board.heimdall),
            (Some(number), Some(position.card(card)))
        );
        assert_eq!(position.asks(), (1, Stage::Keep { left: 1, phase: Phase::B }));
    }
}

#[test]
fn the_help_card_stays_until_the_end_of_the_next_battle_and_helps_only_a_holder_who_fights() {
    let position = ready().heimdall("Extra Die", 4).idle_turn().attack(3);
    assert_eq!((holder(&position), position.dice_rolled()), (Some(4), 6));
    let position = position.stop_on("axe");
    assert_eq!(position.dice_rolled(), 6);
    assert_eq!(holder(&position.stop_on("x").act(UNDER)), Some(3));
}

#[test]
fn a_bonus_outside_battle_acts_from_taking_the_help_card_until_it_changes_owner() {
    let start = ready().heimdall("Draw More", 1);
    assert_eq!(beat_third(start.clone()).act(UNDER).state.drawn.len(), 3);
    let lost = start.heimdall("Draw More", 2).attack(3).stop_on("x").stop_on("x").act(UNDER);
    assert_eq!(lost.state.drawn.len(), 4);
}

#[test]
fn draw_more_draws_and_keeps_one_more_in_both_phases() {
    let position = ready().heimdall("Draw More", 1).act(Action::Draw);
    assert_eq!(position.state.drawn.len(), 3);
    let position = position.play(FILLER).play(FILLER);
    assert_eq!(position.state.drawn.len(), 4);
    let position = position.play(FILLER).play(FILLER).idle_turn();
    assert_eq!([1, 2].map(|number| position.in_hand(number).len()), [4, 2]);
}

#[test]
fn larger_squad_holds_a_fifth_warrior_who_stays_when_the_help_card_goes() {
    let full = |holder| ready().heimdall("Larger Squad", holder).squad(1, &[AXE; 4]).hand(1, &[SWORD, SPEAR]);
    assert_eq!(full(2).action_with(SWORD, None), None);
    let position = full(1).play(SWORD);
    assert_eq!(position.action_with(SPEAR, None), None);
    let position = position.play(FILLER).attack(3).stop_on("axe").stop_on("x").act(UNDER);
    assert_eq!((holder(&position), position.in_squad(1).len()), (Some(3), 5));
}

#[test]
fn extra_die_adds_a_die_to_the_holders_roll() {
    let position = ready().heimdall("Extra Die", 2).attack(2);
    assert_eq!([position.dice_rolled(), position.stop_on("axe").dice_rolled()], [6, 7]);
}

#[test]
fn turn_die_turns_one_die_to_any_face() {
    let turns = |position: &Position| {
        position.legal().iter().filter(|action| matches!(action, Action::TurnDie { .. })).count()
    };
    let position = ready().heimdall("Turn Die", 1).attack(2).showing("bow bow");
    assert_eq!(turns(&position), 5);
    let position = position.act(Action::TurnDie { from: Face::Bow, to: Face::Axe });
    assert_eq!((position.state.board.battle.sides[0].dice, turns(&position)), (dice("axe bow"), 0));
    assert_eq!(turns(&position.act_first()), 0);
}

#[test]
fn second_action_takes_phase_a_once_more_in_place_of_phase_b() {
    let position =
        ready().heimdall("Second Action", 1).hand(1, &[AXE_SWORD_SPEAR, AXE_AXE_SPEAR]).play(AXE_SWORD_SPEAR);
    assert!(position.legal().contains(&Action::Attack { defender: seat(2) }));
    assert_eq!(position.clone().act(Action::Pass).state.drawn.len(), 3);
    let position = position.play(AXE_AXE_SPEAR);
    assert_eq!(
        (position.in_squad(1).len(), position.state.deck.len(), position.asks()),
        (3, 40, (2, Stage::PhaseA))
    );
}

#[test]
fn muster_adds_up_to_three_warriors_with_at_most_six_symbols() {
    let start = ready()
        .squad(1, &[])
        .heimdall("Muster", 1)
        .hand(1, &[AXE, SWORD, SPEAR, AXE_SWORD, AXE_BOW, AXE_SWORD_SPEAR]);
    let five = start.clone().play(AXE_SWORD_SPEAR).play(AXE_SWORD);
    assert_eq!([AXE, AXE_BOW].map(|name| five.action_with(name, None).is_some()), [true, false]);
    assert_eq!(start.clone().play(AXE).play(SWORD).play(SPEAR).action_with(AXE_BOW, None), None);
    assert_eq!(start.squad(1, &[AXE; 2]).play(AXE).play(SWORD).action_with(SPEAR, None), None);
}

#[test]
fn send_from_hand_sends_one_warrior_of_one_glory_after_phase_b() {
    let position = ready()
        .heimdall("Send From Hand", 1)
        .hand(1, &[AXE, SWORD, AXE_BOW, "Charge"])
        .act(Action::Draw)
        .play(FILLER);
    assert_eq!(position.asks().1, Stage::Keep { left: 1, phase: Phase::B });
    let position = position.play(FILLER);
    assert_eq!(
        [AXE, AXE_BOW, "Charge"].map(|name| position.action_with(name, None).is_some()),
        [true, false, false]
    );
    assert_eq!(position.clone().act(Action::Pass).glory(1), 8);
    let position = position.play(AXE);
    assert_eq!(
        (position.in_valhalla(1), position.glory(1), position.asks()),
        (vec![AXE], 9, (2, Stage::PhaseA))
    );
}

#[test]
fn the_squad_bonuses_count_every_warrior_of_ones_own_squad_or_the_opponents() {
    let strengths = |bonus, holder| {
        let position = ready().squad(1, &[AXE, SWORD, SPEAR]).squad(2, &[AXE, SWORD]).heimdall(bonus, holder);
        position.attack(2).stop_on("axe").stop_on("axe").strengths()
    };
    assert_eq!([1, 2].map(|holder| strengths("Own Squad Strength", holder)), [[5, 2], [2, 4]]);
    assert_eq!([1, 2].map(|holder| strengths("Enemy Squad Strength", holder)), [[4, 2], [2, 5]]);
}
