//! Who is out, and who has won.

use super::{Event, Field, FigureSet, Finish, Heroscape, Play, Step};
use crate::engine::{Game, Observer, Seat, Winners};
use crate::games::heroscape::content::{Ending, Scoring};

impl Field<'_> {
    /// The points that it has left, to the nearest whole one.
    pub fn points(self, seat: Seat) -> u32 {
        (self.thousandths_left(seat) + 500) / 1000
    }

    /// Scored in full, as many copies of a common card count as its survivors fill.
    fn thousandths_left(self, seat: Seat) -> u32 {
        let cards = self.position.cards.iter().map(|card| {
            let (unit, survivors) = (self.game.unit(card.unit), card.figures & self.position.army(seat));
            let (left, whole) = match (self.game.setup.scoring, unit.figures) {
                (Scoring::Full, figures) => (survivors.len().div_ceil(figures.into()) as u64, 1),
                (Scoring::Partial, 1) => {
                    (survivors.iter().map(|hero| u64::from(self.figure(hero).life)).sum(), unit.life)
                }
                (Scoring::Partial, figures) => (survivors.len() as u64, figures),
            };
            (1000 * u64::from(unit.points) * left / u64::from(whole)) as u32
        });
        cards.sum()
    }

    pub fn figures_on_ice_or_snow(self, seat: Seat) -> usize {
        let is_frozen =
            |figure| self.figure(figure).stance.spaces().any(|space| self.board().is_frozen(space));
        self.position.army(seat).those(is_frozen).len()
    }

    fn seats_in(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.game.seats()).filter(move |seat| !self.position.out[seat.index()])
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Puts out each seat that has lost its last figure on the battlefield, and ends the game if one is left.
    pub(super) fn see_who_is_out(&mut self) {
        let were_in = Winners::highest(self.field().seats_in(), |_| ());
        for seat in were_in.seats() {
            let position = &mut self.state.position;
            let lent = position
                .powers
                .loan
                .filter(|loan| loan.owner == seat)
                .map(|loan| position.survivors(loan.card));
            if !(position.army(seat) | lent.unwrap_or_default()).is_empty() {
                continue;
            }
            // An army that has yet to drop its first figure has lost none.
            let own = position.cards.iter().filter(|card| card.owner == seat);
            let figures = own.fold(FigureSet::NONE, |set, card| set | card.figures);
            if figures.is_empty() || position.landed[seat.index()] || position.last_storm.is_some() {
                position.out[seat.index()] = true;
                position.waiting -= figures;
                position.spirits -= figures;
                self.emit(Event::SeatOut { seat });
            }
        }
        let position = &self.state.position;
        let how = match position.step {
            _ if position.last_storm.is_some() => Finish::LastStorm,
            Step::Wound { .. } => Finish::Storm,
            _ => Finish::Battle,
        };
        let (first, second) = (self.field().seats_in().next(), self.field().seats_in().nth(1));
        if second.is_none() {
            // The last armies share the win if they fall together.
            self.finish(first.map_or(were_in, Winners::only), how);
        }
    }

    pub(super) fn end_round(&mut self) {
        self.emit(Event::RoundEnded);
        let field = self.field();
        if field.position.round < self.game.setup.rounds {
            self.state.position.step = Step::BeginRound;
            return;
        }
        let winners = match self.game.setup.ending {
            Ending::Points => Winners::highest(field.seats_in(), |seat| field.thousandths_left(seat)),
            Ending::IceAndSnow { ties } => Winners::highest(field.seats_in(), |seat| {
                (field.figures_on_ice_or_snow(seat), Some(seat) == ties)
            }),
            Ending::LastStorm { .. } => {
                let position = &mut self.state.position;
                (position.last_storm, position.step, self.fallen) = (Some(0), Step::LastStorm, true);
                return self.emit(Event::LastStormBegan);
            }
        };
        self.finish(winners, Finish::RoundLimit);
    }

    fn finish(&mut self, winners: Winners, how: Finish) {
        let position = &mut self.state.position;
        position.step = Step::Over { winners };
        position.powers.tasks.clear();
        (position.spirits, position.summoners) = (FigureSet::NONE, FigureSet::NONE);
        self.emit(Event::Ended { how });
    }
}
