//! Heimdall: the steps after a battle, and the bonus of the help card.

use super::{Aid, Board, Event, Stage, State, Valhalla, different};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Ability, Card, Favour, Kind};
use crate::games::valhalla::hand::Hand;

/// The glory of a warrior that Heimdall lets a player send from hand.
const SENDABLE_GLORY: u8 = 1;

impl Valhalla {
    /// What the top Heimdall card gives `seat`: nothing without the help card.
    #[inline]
    pub fn heimdalls_bonus(&self, board: &Board, seat: Seat) -> Ability {
        board
            .heimdall
            .filter(|_| board.helped == Some(seat) && !board.is_help_blank)
            .map_or(Ability::None, |card| self.cards[card].ability)
    }

    #[inline]
    pub fn favours(&self, board: &Board, seat: Seat, favour: Favour) -> bool {
        self.heimdalls_bonus(board, seat) == Ability::Favour(favour)
    }

    /// What that bonus is in a battle against `foe`.
    #[inline]
    pub fn heimdalls_aid(&self, board: &Board, seat: Seat, foe: Seat) -> Aid {
        if board.helped == Some(seat) { self.holders_aid(board, seat, foe) } else { Aid::default() }
    }

    fn holders_aid(&self, board: &Board, seat: Seat, foe: Seat) -> Aid {
        let for_squad_of = |owner: Seat| Aid { strength: board[owner].squad.len() as i16, ..Aid::default() };
        match self.heimdalls_bonus(board, seat) {
            Ability::Favour(Favour::OwnSquadStrength) => for_squad_of(seat),
            Ability::Favour(Favour::EnemySquadStrength) => for_squad_of(foe),
            Ability::Favour(Favour::ChooseSymbol) => Aid { chooses_symbol: true, ..Aid::default() },
            bonus => Aid::default().with(bonus),
        }
    }

    fn loser(board: &Board) -> Seat {
        board.battle[board.battle.winner.other()].seat
    }

    pub(super) fn call_on_heimdall(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        if state.deck.is_empty() {
            self.take_help_card(state, observer);
        } else {
            state.board.ask(Self::loser(&state.board), Stage::Look);
        }
    }

    pub(super) fn return_bottom_card(
        &self,
        state: &mut State,
        on_top: bool,
        observer: &mut impl Observer<Self>,
    ) {
        let card = state.deck[0];
        if on_top {
            state.deck.rotate_left(1);
        }
        observer.event(self, state, Event::Returned { seat: state.board.deciding, card, on_top });
        self.take_help_card(state, observer);
    }

    fn take_help_card(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let loser = Self::loser(&state.board);
        state.board.helped = Some(loser);
        observer.event(self, state, Event::TookHelpCard { seat: loser });
        self.offer_heimdall(state, std::iter::once(loser).chain(self.others(loser)), observer);
    }

    pub(super) fn pass_heimdall(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let loser = Self::loser(&state.board);
        self.offer_heimdall(
            state,
            self.others(state.board.deciding).take_while(|&seat| seat != loser),
            observer,
        );
    }

    /// Asks the first of `waiting` who holds a Heimdall card.
    fn offer_heimdall(
        &self,
        state: &mut State,
        mut waiting: impl Iterator<Item = Seat>,
        observer: &mut impl Observer<Self>,
    ) {
        match waiting.find(|&seat| !state.hand(seat).of(Kind::Heimdall).is_empty()) {
            Some(seat) => state.board.ask(seat, Stage::Heimdall),
            None => self.end_battle(state, observer),
        }
    }

    pub(super) fn play_heimdall(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        self.play(state, card);
        let (seat, board) = (state.board.deciding, &mut state.board);
        board.discards.extend(board.heimdall.replace(card));
        board.helped = Some(seat);
        observer.event(self, state, Event::PlayedHeimdall { seat, card });
        self.end_battle(state, observer);
    }

    /// The warriors of `hand` that Heimdall lets go straight to Valhalla.
    pub fn sendable<'a>(&'a self, hand: &'a Hand) -> impl Iterator<Item = Card> + 'a {
        different(hand.of(Kind::Warrior)).filter(|&card| self.cards[card].glory == SENDABLE_GLORY)
    }

    pub(super) fn send_from_hand(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        self.play(state, card);
        observer.event(self, state, Event::SentFromHand { seat: state.board.turn, card });
        self.honour(state, state.board.turn, card, observer);
        self.end_turn(state, observer);
    }
}
