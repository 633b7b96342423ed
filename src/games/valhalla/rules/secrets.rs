//! No bot can learn the deck, the cards set aside, another hand or the dice to come.

use super::{Stage, State, Valhalla};
use crate::engine::{Seat, Stream};
use crate::games::conformance::check_secrets;

fn change_secrets(game: &Valhalla, state: &mut State, seat: Seat, chance: &mut Stream) {
    // A seat that looks at the bottom card knows it.
    let known = usize::from(state.board.stage == Stage::Look).min(state.deck.len());
    let mut hidden = [&state.deck[known..], &state.removed[..]].concat();
    game.others(seat).for_each(|other| hidden.extend_from_slice(&state.hand(other)[..]));
    chance.shuffle(&mut hidden);
    for card in state.deck[known..].iter_mut().chain(&mut state.removed) {
        *card = hidden.pop().unwrap();
    }
    for other in game.others(seat) {
        let hand = &mut state.hands[other.index()];
        let cards = hidden.split_off(hidden.len() - hand.len());
        hand.clear();
        cards.into_iter().for_each(|card| hand.add(card, &game.cards));
    }
    (state.luck, state.dice) = (chance.luck(), chance.luck().stream([0]));
}

#[test]
fn secrets_are_kept() {
    check_secrets(
        &["players=3", "expansions=['thors-support', 'warriors-of-asgard']"],
        &["heuristic", "greedy"],
        1,
        change_secrets,
    );
}
