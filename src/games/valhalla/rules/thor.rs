//! Thor's Support.

use super::state::Support;
use super::{Event, Role, Stage, State, Valhalla, different};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Card, Kind, Moment};

impl Valhalla {
    /// Whether a Thor card can ever be played.
    pub fn has_thor(&self) -> bool {
        self.players > 2 && self.cards.of_kind(Kind::Thor).next().is_some()
    }

    /// Each card that `giver` could play in this battle, with each side that it may help.
    #[inline]
    pub fn supports<'a>(&'a self, state: &'a State, giver: Seat) -> impl Iterator<Item = (Card, Role)> + 'a {
        let size = |side| state.board.squad(side).len();
        let all =
            different(state.hand(giver).of(Kind::Thor)).flat_map(|card| Role::BOTH.map(|side| (card, side)));
        all.filter(move |&(card, side)| self.cards[card].requires.admits(size(side), size(side.other())))
    }

    /// Asks the next bystander clockwise who has a card to play. Once all have had their one chance, the
    /// attacker rolls.
    pub(super) fn ask_bystanders_after(
        &self,
        state: &mut State,
        last: Seat,
        observer: &mut impl Observer<Self>,
    ) {
        let [attacker, defender] = state.board.battle.sides.map(|side| side.seat);
        let can_play = |&seat: &Seat| {
            self.supports(state, seat).next().is_some() && state.board.never_supports != Some(seat)
        };
        let waiting = self.others(last).take_while(|&seat| seat != attacker);
        match waiting.filter(|&seat| seat != defender).find(can_play) {
            Some(giver) => state.board.ask(giver, Stage::Thor),
            None => self.roll(state, Role::Attacker, observer),
        }
    }

    pub(super) fn support(
        &self,
        state: &mut State,
        card: Card,
        side: Role,
        observer: &mut impl Observer<Self>,
    ) {
        self.play(state, card);
        let giver = state.board.deciding;
        state.board.battle.support.push(Support { giver, card, side });
        let gains = self.aid_from(state, side, card, Moment::Used);
        observer.event(self, state, Event::Supported { giver, card, side });
        self.hand_over(state, (side, giver, card), gains, observer);
        self.ask_bystanders_after(state, giver, observer);
    }

    /// A card that helped the winner goes to its giver's Valhalla, and any other is discarded.
    pub(super) fn settle_support(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        while let Some(Support { giver, card, side }) = state.board.battle.support.pop() {
            if side == state.board.battle.winner {
                self.honour(state, giver, card, observer);
            } else {
                state.board.discards.push(card);
            }
        }
    }
}
