//! Heimdall: the steps after a battle, and the bonus of the help card.

use super::{Aid, Board, Event, Stage, Stance, State, Valhalla, different};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Card, Favour, Kind, Moment};
use crate::games::valhalla::hand::Hand;

/// The glory of a warrior that Heimdall lets a player send from hand.
const SENDABLE_GLORY: u8 = 1;

impl Valhalla {
    /// The top Heimdall card, if `seat` has the help card.
    #[inline]
    pub fn heimdalls_card(&self, board: &Board, seat: Seat) -> Option<Card> {
        board.heimdall.filter(|_| board.helped == Some(seat) && !board.is_help_blank)
    }

    #[inline]
    pub fn favours(&self, board: &Board, seat: Seat, favour: Favour) -> bool {
        self.heimdalls_card(board, seat).is_some_and(|card| self.cards[card].ability.favours(favour))
    }

    /// What its bonus does to one side of a battle, whichever of the two has it.
    #[inline]
    pub fn heimdalls_aid(&self, board: &Board, stance: Stance) -> Aid {
        let is_holder = board.helped == Some(stance.seat);
        let holder = if is_holder { stance } else { stance.opposite() };
        let Some(card) = self.heimdalls_card(board, holder.seat) else { return Aid::default() };
        let chooses_symbol = is_holder && self.cards[card].ability.favours(Favour::ChooseSymbol);
        let gains = self.gains(board, holder, card, Moment::BeforeBattle);
        Aid { chooses_symbol, ..Aid::default() }.with(gains[usize::from(!is_holder)])
    }

    /// The aid that one side would begin a battle with: Heimdall's, and that of both squads' warriors.
    #[inline]
    pub fn opening_aid(&self, board: &Board, stance: Stance) -> Aid {
        let mut aid = self.heimdalls_aid(board, stance);
        if self.cards.has_triggers {
            for (index, owner) in [stance, stance.opposite()].into_iter().enumerate() {
                let warriors = board[owner.seat].squad.cards().iter();
                for &card in warriors.filter(|&&card| self.cards[card].ability.acts_at(Moment::BeforeBattle))
                {
                    aid = aid.with(self.gains(board, owner, card, Moment::BeforeBattle)[index]);
                }
            }
        }
        aid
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
