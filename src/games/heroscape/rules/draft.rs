//! Drafting: the players take cards from the pool in turn, and place each card's figures at once.

use super::{Event, Field, Heroscape, Play, RollOff, Step};
use crate::engine::{Game, Observer, Seat};
use crate::games::heroscape::content::{CardId, stock};

/// Who picks at `turn`, as a number of seats clockwise from the first. Of two players the second takes two cards,
/// and then they alternate. With more, the picks go round and back.
pub(super) fn picker(turn: usize, seats: usize) -> usize {
    match (seats, turn % (2 * seats)) {
        (2, _) if turn > 3 => (turn + 1) % 2,
        (_, place) if place < seats => place,
        (_, place) => 2 * seats - 1 - place,
    }
}

impl<'a> Field<'a> {
    fn copies_held(self, seat: Seat, unit: CardId) -> usize {
        let held = self.position.cards.iter().filter(|card| card.owner == seat && card.unit == unit);
        held.map(|card| usize::from(card.copies)).sum()
    }

    /// The cards that a seat has drafted and those that it must still take, each once for every copy.
    fn committed(self, seat: Seat) -> impl Iterator<Item = CardId> + Clone + use<'a> {
        let held = self.position.cards.iter().filter(move |card| card.owner == seat);
        held.flat_map(|card| std::iter::repeat_n(card.unit, card.copies.into()))
            .chain(self.still_required(seat))
    }

    fn still_required(self, seat: Seat) -> impl Iterator<Item = CardId> + Clone + use<'a> {
        let required = &self.game.setup.sides[seat.index()].requires;
        let is_owed = move |&(at, &unit): &(usize, &CardId)| {
            required[..at].iter().filter(|&&earlier| earlier == unit).count() >= self.copies_held(seat, unit)
        };
        required.iter().enumerate().filter(is_owed).map(|(_, &unit)| unit)
    }

    /// The points that a seat has left, once those of the cards that it must still take are set aside.
    pub fn points_to_spend(self, seat: Seat) -> usize {
        let spent: usize = self.committed(seat).map(|unit| usize::from(self.game.unit(unit).points)).sum();
        usize::from(self.game.setup.sides[seat.index()].points).saturating_sub(spent)
    }

    pub fn must_still_draft(self, seat: Seat, unit: CardId) -> bool {
        self.still_required(seat).any(|required| required == unit)
    }

    /// The cards that the seat whose pick it is may take.
    pub(super) fn picks(self) -> impl Iterator<Item = CardId> + use<'a> {
        self.picks_of(self.position.seat)
    }

    fn picks_of(self, seat: Seat) -> impl Iterator<Item = CardId> + use<'a> {
        let (game, own) = (self.game, self.committed(seat));
        let points = self.points_to_spend(seat);
        let figures: usize = own.clone().map(|unit| usize::from(game.unit(unit).figures)).sum();
        let cards = self.position.cards.iter().filter(|card| card.owner == seat).count()
            + self.still_required(seat).count();
        let [most_figures, most_cards] = game.random_room;
        game.roster.iter().copied().filter(move |&id| {
            let unit = game.unit(id);
            let is_held = own.clone().any(|held| held == id || Some(held) == unit.namesake);
            let has_place = if is_held && !unit.uncommon { !unit.unique } else { cards < most_cards };
            let fits = has_place
                && usize::from(unit.points) <= points
                && figures + usize::from(unit.figures) <= most_figures;
            let gone = || {
                Seat::all(game.seats())
                    .flat_map(|seat| self.committed(seat))
                    .filter(|&held| held == id)
                    .count()
            };
            self.must_still_draft(seat, id)
                || fits
                    && game.setup.pool.binary_search(&id).is_ok()
                    && gone() < stock(&game.setup.copies, id, unit)
        })
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn begin_draft(&mut self) {
        (self.state.position.step, self.state.position.draft_turn) = (Step::Draft, Some(0));
        self.roll_off(RollOff::Draft);
    }

    /// Returns whether the seat has a card to pick. One that has none never will again, and so passes for good.
    pub(super) fn reach_pick(&mut self) -> bool {
        let (field, seats) = (self.field(), Seat::all(self.game.seats()));
        if field.picks().next().is_some() {
            return true;
        }
        if seats.clone().any(|seat| field.picks_of(seat).next().is_some()) {
            self.pass_pick();
            return false;
        }
        // Every figure has been placed, so the deployment that follows only begins the game.
        let position = &mut self.state.position;
        (position.draft_turn, position.seat, position.step) = (None, position.first, Step::Deploy);
        seats.for_each(|seat| self.emit(Event::Mustered { seat }));
        false
    }

    pub(super) fn pass_pick(&mut self) {
        let (position, seats) = (&mut self.state.position, self.game.seats());
        let turn = position.draft_turn.map_or(0, |turn| turn + 1);
        position.seat = Seat::new((position.first.index() + picker(turn.into(), seats)) % seats);
        (position.draft_turn, position.step) = (Some(turn), Step::Draft);
    }

    pub(super) fn draft(&mut self, unit: CardId) {
        let seat = self.state.position.seat;
        let earlier =
            self.state.position.cards.iter().position(|card| card.owner == seat && card.unit == unit);
        let earlier = earlier.filter(|_| !self.game.unit(unit).uncommon);
        self.enlist_in(earlier, seat, unit, 1);
        self.state.position.step = Step::Deploy;
        self.emit(Event::Drafted { seat, unit });
    }
}
