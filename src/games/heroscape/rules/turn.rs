//! One card's turn, as far as its attacks.

use super::dice::{self, Purpose};
use super::{Actor, Event, FigureId, FigureSet, Heroscape, Play, Power, Step, TURNS, Turn};
use crate::engine::Observer;

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn begin_turn(&mut self) {
        let position = &mut self.state.position;
        let (seat, marker) = (position.seat, position.marker);
        position.step = Step::EndTurn;
        if position.out[seat.index()] {
            return;
        }
        let card = self.state.orders[seat.index()][usize::from(marker)];
        if let Some(card) = card {
            position.cards[usize::from(card)].markers -= 1;
            let moves_left = self.game.unit(position.card(card).unit).figures;
            position.turn = Turn { card, unmoved: position.survivors(card), moves_left, ..Turn::default() };
            if !position.turn.unmoved.is_empty() {
                position.step = Step::Activate;
            }
        }
        let moment = u32::from(position.round) * u32::from(TURNS) + u32::from(marker);
        self.state.dice = Purpose::Turn.stream(self.state.luck, seat, moment);
        let lost = self.state.position.step == Step::EndTurn;
        self.emit(Event::TurnBegan { seat, marker: marker + 1, card, lost });
    }

    /// Returns whether there are several figures to pick from.
    #[inline]
    pub(super) fn reach_activation(&mut self) -> bool {
        let position = &mut self.state.position;
        position.turn.unmoved &= position.standing;
        match position.turn.unmoved.first().filter(|_| position.turn.moves_left > 0) {
            None => self.end_moving(),
            Some(figure) if position.turn.unmoved == FigureSet::only(figure) => self.activate(figure),
            Some(_) => return true,
        }
        false
    }

    #[inline]
    pub(super) fn activate(&mut self, figure: FigureId) {
        let attacks_left = self.unit(figure).attacks();
        let turn = &mut self.state.position.turn;
        turn.unmoved -= FigureSet::only(figure);
        turn.moves_left -= 1;
        if !turn.charged {
            turn.actors.push(Actor { figure, attacks_left, target: None });
        }
        self.state.position.step = Step::Move { figure };
    }

    /// The activated figures that are still standing.
    #[inline]
    pub(super) fn actors(&self) -> FigureSet {
        let actors = self.state.position.turn.actors.iter();
        actors.fold(FigureSet::NONE, |set, actor| set | FigureSet::only(actor.figure))
            & self.state.position.standing
    }

    fn end_moving(&mut self) {
        let actors = self.actors();
        let Some(figure) = actors.first() else {
            self.state.position.step = Step::EndTurn;
            return;
        };
        let powers = &self.unit(figure).powers;
        if let Some(charge) = powers.berserker_charge.filter(|_| !self.state.position.turn.charged) {
            let roll = dice::d20(&mut self.state.dice);
            let worked = roll >= charge.roll;
            self.emit(Event::Tried { power: Power::BerserkerCharge, figure, target: None, roll, worked });
            if worked {
                let turn = &mut self.state.position.turn;
                (turn.charged, turn.unmoved, turn.moves_left) = (true, actors, actors.len() as u8);
                return;
            }
        }
        let position = &mut self.state.position;
        position.turn.ready = actors;
        position.step =
            if powers.mind_shackle.or(powers.chomp).is_some() { Step::MindShackle } else { Step::Attack };
    }
}
