//! No bot can learn the order of another seat's markers, or the dice to come.

use super::{Heroscape, State, Step};
use crate::engine::{Game, Seat, Stream};
use crate::games::conformance::check_secrets;

fn change_secrets(game: &Heroscape, state: &mut State, seat: Seat, chance: &mut Stream) {
    let position = &state.position;
    for other in Seat::all(game.seats()).filter(|&other| other != seat) {
        let orders = &mut state.orders[other.index()];
        match position.step {
            // Until all have placed their markers, even the cards that they lie on are hidden.
            Step::Mark { .. } => *orders = Default::default(),
            _ => chance.shuffle(orders.get_mut(usize::from(position.marker) + 1..).unwrap_or_default()),
        }
    }
    (state.luck, state.dice) = (chance.luck(), chance.luck().stream([0]));
}

#[test]
fn secrets_are_kept() {
    check_secrets(&["scenario=skirmish"], &["heuristic", "greedy"], 1, change_secrets);
}
