//! The moments of a game that a report's links name.

use crate::engine::{MAX_SEATS, Seat, Winners};
use crate::games::Moments;
use crate::games::valhalla::rules::{Action, Event, State, Valhalla};

#[derive(Default)]
pub struct Finder {
    /// For each seat, the most glory that it has trailed by, and the step at which it first did.
    deficits: [(i16, usize); MAX_SEATS],
    plays: Vec<ThorPlay>,
}

struct ThorPlay {
    step: usize,
    helped: Seat,
    /// The helped player's final lead if the card is kept.
    lead_without: i16,
}

impl Moments<Valhalla> for Finder {
    fn event(&mut self, game: &Valhalla, state: &State, _: Event, step: usize) {
        for seat in Seat::all(game.players) {
            let (deficit, worst) = (-game.lead(&state.board, seat), &mut self.deficits[seat.index()]);
            if deficit > worst.0 {
                *worst = (deficit, step);
            }
        }
    }

    fn alternative(
        &mut self,
        game: &Valhalla,
        state: &State,
        action: Action,
        step: usize,
    ) -> Option<(Action, String)> {
        let (Action::Support { side, .. }, true) = (action, game.forks) else { return None };
        self.plays.push(ThorPlay { step, helped: state.board.battle[side].seat, lead_without: 0 });
        Some((Action::Pass, format!("Had {} kept the card", state.board.deciding)))
    }

    fn branch_ended(&mut self, game: &Valhalla, state: &State) {
        if let Some(play) = self.plays.last_mut() {
            play.lead_without = game.lead(&state.board, play.helped);
        }
    }

    fn score(&self, game: &Valhalla, state: &State) -> Option<String> {
        let glory = Seat::all(game.players).map(|seat| format!("{seat} has {}", state.board[seat].glory));
        Some(format!("Glory: {}.", glory.collect::<Vec<_>>().join(", ")))
    }

    fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners) -> Vec<(&'static str, usize)> {
        let comeback =
            winners.seats().map(|seat| self.deficits[seat.index()]).max().filter(|worst| worst.0 > 0);
        let swing = |play: &&ThorPlay| game.lead(&state.board, play.helped).abs_diff(play.lead_without);
        let largest = self.plays.iter().rev().max_by_key(swing);
        let comeback = comeback.map(|(_, step)| ("comeback.deficit", step));
        comeback.into_iter().chain(largest.map(|play| ("thor.largest_glory_swing", play.step))).collect()
    }
}
