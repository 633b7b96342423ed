//! Phases A and B, and the end of the game.

use super::state::take;
use super::{Action, Board, Event, Phase, Stage, State, Valhalla, different};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Card, Favour, Kind};
use crate::games::valhalla::squad::{LARGEST_SQUAD, SQUAD_SIZE, Warriors};

/// The most warriors that one phase A adds, and the most symbols between them if there are several,
const ADDING: (u8, u8) = (2, 3);
/// and the same with Heimdall's muster.
const MUSTERING: (u8, u8) = (3, 6);

impl Valhalla {
    pub(super) fn begin_turn(&self, state: &mut State, seat: Seat, observer: &mut impl Observer<Self>) {
        let board = &mut state.board;
        (board.turn, board.turns, board.second_action) = (seat, board.turns + 1, false);
        board.ask(seat, Stage::PhaseA);
        observer.event(self, state, Event::TurnBegan { seat });
    }

    pub(super) fn phase_a_actions(&self, state: &State, legal: &mut Vec<Action>) {
        let board = &state.board;
        self.additions(state, 0, 0, |action| legal.push(action));
        if !board[board.turn].squad.is_empty() {
            let open = |&seat: &Seat| board[seat].shields > 0 && !board[seat].squad.is_empty();
            legal.extend(self.others(board.turn).filter(open).map(|defender| Action::Attack { defender }));
        } else if !legal.is_empty() {
            // A player with an empty squad must add warriors if they can.
            return;
        }
        legal.push(Action::Draw);
    }

    /// How many warriors the seat's squad may hold.
    #[inline]
    pub fn squad_limit(&self, board: &Board, seat: Seat) -> usize {
        if self.favours(board, seat, Favour::LargerSquad) { LARGEST_SQUAD } else { SQUAD_SIZE }
    }

    /// The most warriors that the seat may add at once, and the most symbols between several.
    #[inline]
    pub fn adding_limits(&self, board: &Board, seat: Seat) -> (u8, u8) {
        if self.favours(board, seat, Favour::Muster) { MUSTERING } else { ADDING }
    }

    /// Each warrior that may follow the `added` ones of this phase, which have `symbols` between them.
    #[inline]
    pub(super) fn additions(&self, state: &State, added: u8, symbols: u8, mut offer: impl FnMut(Action)) {
        let (board, seat) = (&state.board, state.board.turn);
        let (most_warriors, most_symbols) = self.adding_limits(board, seat);
        let squad = &board[seat].squad;
        let is_full = squad.len() >= self.squad_limit(board, seat);
        if added >= most_warriors
            || (added > 0 && symbols >= most_symbols)
            || (is_full && !self.rules.replace_warriors)
        {
            return;
        }
        let fits = |&card: &Card| added == 0 || symbols + self.cards[card].weapons.dice() <= most_symbols;
        for card in different(state.hand(seat).of(Kind::Warrior)).filter(fits) {
            if is_full {
                squad
                    .all()
                    .places()
                    .for_each(|place| offer(Action::Replace { card, leaving: Warriors(1 << place) }));
            } else {
                offer(Action::Add { card });
            }
        }
    }

    pub(super) fn replace_warrior(
        &self,
        state: &mut State,
        card: Card,
        leaving: Warriors,
        observer: &mut impl Observer<Self>,
    ) {
        let seat = state.board.turn;
        let squad = state.board[seat].squad;
        state.board[seat].squad = squad.without(leaving, &self.cards);
        for card in leaving.places().map(|place| squad.cards()[place]) {
            state.board.discards.push(card);
            observer.event(self, state, Event::Dismissed { seat, card });
        }
        self.add_warrior(state, card, observer);
    }

    pub(super) fn add_warrior(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        let seat = state.board.turn;
        self.play(state, card);
        state.board[seat].squad.add(card, &self.cards);
        observer.event(self, state, Event::Added { seat, card });
        let (added, symbols) = match (state.board.stage, self.cards[card].weapons.dice()) {
            (Stage::Add { added, symbols }, own) => (added + 1, symbols + own),
            (_, own) => (1, own),
        };
        let mut may_add = false;
        self.additions(state, added, symbols, |_| may_add = true);
        if may_add {
            state.board.stage = Stage::Add { added, symbols };
        } else {
            self.end_phase_a(state, observer);
        }
    }

    pub(super) fn end_phase_a(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let seat = state.board.turn;
        if state.board.second_action {
            self.end_turn(state, observer);
        } else if self.favours(&state.board, seat, Favour::SecondAction) {
            state.board.ask(seat, Stage::SecondAction);
        } else {
            self.draw(state, Phase::B, observer);
        }
    }

    /// The cards that a draw takes from the deck, without Heimdall's help.
    #[inline]
    pub fn cards_drawn(&self, phase: Phase) -> usize {
        if self.asgard && phase == Phase::B { 3 } else { 2 }
    }

    /// The cards that the player whose turn it is keeps of a draw.
    #[inline]
    pub fn cards_kept(&self, board: &Board) -> u8 {
        1 + u8::from(self.favours(board, board.turn, Favour::DrawMore))
    }

    pub(super) fn draw(&self, state: &mut State, phase: Phase, observer: &mut impl Observer<Self>) {
        let seat = state.board.turn;
        let kept = self.cards_kept(&state.board);
        for _ in 0..self.cards_drawn(phase) + usize::from(kept - 1) {
            if let Some(card) = state.deck.pop() {
                state.drawn.push(card);
            }
        }
        observer.event(self, state, Event::Drew { seat, phase });
        self.ask_to_keep(state, kept, phase, observer);
    }

    pub(super) fn keep(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        let (seat, Stage::Keep { left, phase }) = (state.board.turn, state.board.stage) else { return };
        take(&mut state.drawn, card);
        state.hands[seat.index()].add(card, &self.cards);
        observer.event(self, state, Event::Kept { seat, card });
        self.ask_to_keep(state, left - 1, phase, observer);
    }

    fn ask_to_keep(&self, state: &mut State, left: u8, phase: Phase, observer: &mut impl Observer<Self>) {
        let seat = state.board.turn;
        if left > 0 && !state.drawn.is_empty() {
            return state.board.ask(seat, Stage::Keep { left, phase });
        }
        if !state.drawn.is_empty() {
            observer.event(self, state, Event::ThrewAway { seat });
        }
        while let Some(card) = state.drawn.pop() {
            state.board.discards.push(card);
        }
        if phase == Phase::A {
            self.end_phase_a(state, observer);
        } else if self.favours(&state.board, seat, Favour::SendFromHand)
            && self.sendable(state.hand(seat)).next().is_some()
        {
            state.board.ask(seat, Stage::SendFromHand);
        } else {
            self.end_turn(state, observer);
        }
    }

    pub(super) fn end_turn(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let by_shields = state.board.players[..self.players].iter().any(|player| player.shields == 0);
        if state.board.turns_left.is_none() && (by_shields || state.deck.is_empty()) {
            state.board.turns_left = Some(if self.rules.last_round { self.players as u8 } else { 0 });
            observer.event(self, state, Event::EndTriggered { by_shields });
        }
        if state.board.turns_left != Some(0) {
            state.board.turns_left = state.board.turns_left.map(|left| left - 1);
            self.begin_turn(state, state.board.turn.next(self.players), observer);
        } else if self.rules.ragnarok {
            state.board.is_ragnarok = true;
            observer.event(self, state, Event::Ragnarok);
            self.ragnarok_from(state, 0, observer);
        } else {
            self.end_game(state, observer);
        }
    }

    /// Lets the first seat from this index on that has a squad make its last roll.
    pub(super) fn ragnarok_from(&self, state: &mut State, index: usize, observer: &mut impl Observer<Self>) {
        match Seat::all(self.players).skip(index).find(|&seat| !state.board[seat].squad.is_empty()) {
            Some(seat) => self.roll_unopposed(state, seat, observer),
            None => self.end_game(state, observer),
        }
    }

    fn end_game(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        self.add_final_glory(state, observer);
        state.board.stage = Stage::Over;
        observer.event(self, state, Event::Scored);
    }
}
