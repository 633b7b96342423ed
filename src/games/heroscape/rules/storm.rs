//! The storm at the end of a round, and the last storm.

use super::dice::{self, Purpose};
use super::{Cause, Event, Field, FigureId, Heroscape, Play, RollOff, Step};
use crate::engine::{Observer, Seat};
use crate::games::heroscape::content::{Ending, Glyph};

impl Field<'_> {
    #[inline]
    pub fn is_sheltered(self, seat: Seat) -> bool {
        self.game.setup.brandar.shelters && self.position.holds(seat, Glyph::Brandar) > 0
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn roll_storm(&mut self) {
        let (storm, round) = (self.game.setup.storm, self.state.position.round);
        self.state.position.step = Step::EndRound;
        if storm.roll > 0 {
            let roll = dice::d20(&mut Purpose::Storm.stream(self.state.luck, Seat::default(), round.into()));
            if roll <= storm.roll {
                self.state.position.step = Step::Storm;
            }
            self.emit(Event::StormRolled { roll, comes: roll <= storm.roll });
        }
    }

    /// Each roll of the last storm starts with the lowest roller.
    pub(super) fn roll_last_storm(&mut self) {
        let position = &mut self.state.position;
        position.last_storm = position.last_storm.map(|rolls| rolls + 1);
        position.step = Step::Storm;
        self.roll_off(RollOff::LastStorm);
    }

    /// One seat rolls the storm's dice.
    pub(super) fn suffer_storm(&mut self) {
        let (position, setup) = (&self.state.position, &self.game.setup);
        let (seat, last) = (position.seat, position.last_storm);
        let mut skulls = 0;
        if position.army(seat).is_empty() {
        } else if last.is_none() && self.field().is_sheltered(seat) {
            self.emit(Event::Sheltered { seat });
        } else {
            let (purpose, moment, dice) = match (last, setup.ending) {
                (Some(rolls), Ending::LastStorm { dice }) => (Purpose::LastStorm, rolls, dice),
                _ => (Purpose::StormDice, position.round.into(), setup.storm.dice),
            };
            let roll = dice::skulls(&mut purpose.stream(self.state.luck, seat, moment), dice);
            skulls = roll.hits;
            self.emit(Event::StormStruck { seat, roll });
        }
        self.state.position.step = Step::Wound { skulls };
    }

    /// Returns whether there is a skull to give.
    pub(super) fn reach_skull(&mut self, skulls: u8) -> bool {
        if skulls > 0 && !self.state.position.army(self.state.position.seat).is_empty() {
            return true;
        }
        self.state.position.step = match (self.pass_on(), self.state.position.last_storm) {
            (true, _) => Step::Storm,
            (false, None) => Step::EndRound,
            (false, Some(_)) => Step::LastStorm,
        };
        false
    }

    pub(super) fn give_skull(&mut self, skulls: u8, figure: FigureId) {
        let position = &mut self.state.position;
        position.step = Step::Wound { skulls: skulls - 1 };
        let cause = if position.last_storm.is_some() { Cause::LastStorm } else { Cause::Storm };
        self.wound(figure, 1, Event::StormWounded { figure }, cause, None);
    }
}
