//! Setup: the draft, the opening hands and the deck.

use super::state::take;
use super::{Board, DICE, DRAFT, Event, SHIELDS, SHUFFLE, Stage, State, Valhalla};
use crate::engine::{Luck, Observer, Seat, Stream};
use crate::games::valhalla::cards::{Card, Kind, Pile};

/// The cards that each player draws at the start,
pub const OPENING_HAND: usize = 7;
/// and discards of those.
pub const OPENING_DISCARDS: u8 = 2;

impl Valhalla {
    pub(super) fn set_up(&self, luck: Luck, observer: &mut impl Observer<Self>) -> State {
        let mut state = State {
            board: Board::default(),
            hands: Default::default(),
            drawn: Default::default(),
            deck: Pile::new(),
            removed: Pile::new(),
            luck,
            dice: luck.stream([DICE]),
        };
        state.deck.try_extend_from_slice(&self.cards.deck).expect("the setup limits the cards");
        for player in &mut state.board.players[..self.players] {
            player.shields = SHIELDS;
            player.glory = i16::from(SHIELDS) * i16::from(self.rules.own_shield_glory);
        }
        // Picking at random here and shuffling after the draft is the same as shuffling twice.
        let mut chance = luck.stream([DRAFT]);
        for _ in 0..=self.players {
            let warrior = self.turn_up(&mut state.deck, Kind::Warrior, &mut chance);
            state.board.offer.push(warrior);
        }
        if self.asgard && self.cards.of_kind(Kind::Heimdall).next().is_some() {
            state.board.heimdall = Some(self.turn_up(&mut state.deck, Kind::Heimdall, &mut chance));
        }
        state.board.ask(Seat::new(self.players - 1), Stage::Draft);
        observer.event(self, &state, Event::TurnedUp);
        state
    }

    fn turn_up(&self, deck: &mut Pile, kind: Kind, chance: &mut Stream) -> Card {
        loop {
            let place = chance.below(deck.len());
            if self.cards[deck[place]].kind == kind {
                return deck.swap_remove(place);
            }
        }
    }

    pub(super) fn draft(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        let seat = state.board.deciding;
        take(&mut state.board.offer, card);
        state.board[seat].squad.add(card, &self.cards);
        observer.event(self, state, Event::Drafted { seat, card });
        match seat.index().checked_sub(1) {
            Some(before) => state.board.deciding = Seat::new(before),
            None => self.deal(state, observer),
        }
    }

    fn deal(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        state.deck.extend(state.board.offer.pop());
        state.luck.stream([SHUFFLE]).shuffle(&mut state.deck);
        for hand in &mut state.hands[..self.players] {
            state.deck.drain(state.deck.len() - OPENING_HAND..).for_each(|card| hand.add(card, &self.cards));
        }
        // From the bottom, so that games with more or fewer removed draw the same cards.
        state.removed.extend(state.deck.drain(..self.cards_removed));
        state.board.ask(Seat::new(0), Stage::Discard { left: OPENING_DISCARDS });
        Seat::all(self.players).for_each(|seat| observer.event(self, state, Event::Dealt { seat }));
    }

    pub(super) fn discard(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        let seat = state.board.deciding;
        self.play(state, card);
        state.board.discards.push(card);
        observer.event(self, state, Event::Discarded { seat, card });
        match state.board.stage {
            Stage::Discard { left: left @ 2.. } => state.board.stage = Stage::Discard { left: left - 1 },
            _ if seat.number() < self.players => {
                state.board.ask(seat.next(self.players), Stage::Discard { left: OPENING_DISCARDS });
            }
            _ => self.begin_turn(state, Seat::new(0), observer),
        }
    }
}
