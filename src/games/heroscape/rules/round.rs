//! Order markers, initiative, and the passing of turns.

use super::dice::{self, Purpose};
use super::{Action, Event, Field, Heroscape, Play, RollOff, State, Step, TURNS};
use crate::engine::{Game, MAX_SEATS, Observer, Seat, Winners};
use crate::games::heroscape::content::Glyph;
use crate::games::heroscape::content::effects::{Span, Stat, Trigger};

const DAGMAR_BONUS: u32 = 8;

impl Field<'_> {
    /// What written powers add to a seat's roll for initiative.
    #[inline]
    fn initiative(self, seat: Seat) -> i32 {
        if self.position.powers.stats & Stat::Initiative.bit() == 0 {
            return 0;
        }
        let leaders =
            self.position.cards.iter().filter_map(|card| (card.figures & self.position.army(seat)).first());
        leaders.map(|figure| self.gain(Stat::Initiative, figure)).sum()
    }

    pub(super) fn list_markers(self, legal: &mut Vec<Action>) {
        let army = self.position.army(self.position.seat);
        let living = self.position.numbered_cards().filter(|(_, card)| !(card.figures & army).is_empty());
        legal.extend(living.map(|(card, _)| Action::Mark { card }));
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn begin_round(&mut self) {
        let position = &mut self.state.position;
        position.round += 1;
        position.marker = 0;
        position.cards.iter_mut().for_each(|card| (card.markers, card.spent[1]) = (0, 0));
        position.powers.end_boosts(|boost| matches!(boost.span, Span::Turn | Span::Round));
        position.step = Step::RollDrop { card: 0 };
        self.state.orders = Default::default();
        self.emit(Event::RoundBegan);
    }

    pub(super) fn begin_marking(&mut self) {
        let position = &mut self.state.position;
        (position.first, position.seat, position.step) =
            (Seat::default(), Seat::default(), Step::Mark { placed: 0 });
    }

    /// Returns whether there is a marker to place.
    #[inline]
    pub(super) fn reach_marker(&mut self, placed: u8) -> bool {
        let seat = self.state.position.seat;
        if placed <= TURNS && !self.state.position.army(seat).is_empty() {
            return true;
        }
        if placed > 0 {
            self.emit(Event::Marked { seat });
        }
        self.state.position.step = Step::Mark { placed: 0 };
        if !self.pass_on() {
            let State { position, orders, .. } = &mut *self.state;
            orders
                .iter()
                .flatten()
                .flatten()
                .for_each(|&card| position.cards[usize::from(card)].markers += 1);
            position.step = Step::BeginTurn;
            self.roll_off(RollOff::Initiative);
            self.fire_for_every_card(Trigger::MarkersPlaced);
        }
        false
    }

    pub(super) fn mark(&mut self, placed: u8, card: u8) {
        self.state.orders[self.state.position.seat.index()][usize::from(placed)] = Some(card);
        self.state.position.step = Step::Mark { placed: placed + 1 };
    }

    /// Everyone rolls a d20, and those who tie for first roll again. In a last storm the lowest is first.
    pub(super) fn roll_off(&mut self, purpose: RollOff) {
        let position = &self.state.position;
        let moment = position.last_storm.map_or(position.round.into(), |rolls| (rolls + 1) << 8);
        let mut stream = Purpose::RollOff.stream(self.state.luck, Seat::default(), moment);
        let seats = Seat::all(self.game.seats());
        let mut tied = Winners::highest(seats.clone(), |seat| !position.out[seat.index()]);
        let mut first_rolls = None;
        while first_rolls.is_none() || tied.seats().nth(1).is_some() {
            let mut totals = [0; MAX_SEATS];
            // Seats that are out roll too, so that the others' dice do not depend on it.
            for seat in seats.clone() {
                let dagmars =
                    if purpose == RollOff::Initiative { position.holds(seat, Glyph::Dagmar) } else { 0 };
                let total = u32::from(dice::d20(&mut stream)) + DAGMAR_BONUS * u32::from(dagmars);
                let powers = if purpose == RollOff::Initiative { self.field().initiative(seat) } else { 0 };
                totals[seat.index()] = if tied.contains(seat) { (total as i32 + powers).max(1) } else { 0 };
            }
            let sign = if purpose == RollOff::LastStorm { -1 } else { 1 };
            tied = Winners::highest(seats.clone(), |seat| (tied.contains(seat), sign * totals[seat.index()]));
            first_rolls.get_or_insert(totals.map(|total| total.min(255) as u8));
        }
        let first = tied.seats().next().unwrap_or_default();
        (self.state.position.first, self.state.position.seat) = (first, first);
        self.emit(Event::RolledOff { purpose, rolls: first_rolls.unwrap_or_default(), first });
    }

    /// Passes play to the next seat. Returns whether it has yet to come round to the first again.
    #[inline]
    pub(super) fn pass_on(&mut self) -> bool {
        let position = &mut self.state.position;
        position.seat = position.seat.next(self.game.seats());
        position.seat != position.first
    }

    #[inline]
    pub(super) fn end_turn(&mut self) {
        if !self.state.position.powers.is_idle() && !self.close_turn() {
            return;
        }
        let came_round = !self.pass_on();
        let position = &mut self.state.position;
        position.marker += u8::from(came_round);
        position.step = if position.marker == TURNS { Step::RollStorm } else { Step::BeginTurn };
        if position.marker == TURNS {
            self.suffer_lava_fields();
            self.fire_for_every_card(Trigger::RoundEnd);
        }
    }
}
