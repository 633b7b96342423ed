use std::hint::select_unpredictable;

use serde::Serialize;

use crate::engine::{Die, Game, Luck, MAX_SEATS, Observer, Seat, Status, Winners};

/// Roll to add to the turn's total, or hold to bank it. A 1 loses it. The first to bank the target wins.
#[derive(Clone, Debug)]
pub struct Pig {
    pub(super) players: usize,
    pub(super) target: u32,
    pub(super) head_start: [u32; MAX_SEATS],
}

/// All of a game but its future dice, which everyone can see.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// What each seat has banked, by seat index.
    pub scores: [u32; MAX_SEATS],
    /// What holding would bank.
    pub turn_total: u32,
    /// Whose turn it is.
    pub turn: Seat,
    won: bool,
}

#[derive(Clone, Debug)]
pub struct State {
    pub(super) position: Position,
    die: Die<6>,
}

/// A choice in Pig.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    /// Bank the turn's total and pass the die.
    Hold,
    /// Roll the die.
    Roll,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Rolled { seat: Seat, die: u8, turn_total: u32 },
    Held { seat: Seat, score: u32 },
}

impl Pig {
    /// The score that wins.
    pub fn target(&self) -> u32 {
        self.target
    }
}

impl Game for Pig {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = &'a Position;

    fn seats(&self) -> usize {
        self.players
    }

    fn most_actions(&self) -> usize {
        2
    }

    #[inline]
    fn start(&self, luck: Luck, _: &mut impl Observer<Self>) -> State {
        self.resample(
            &&Position { scores: self.head_start, turn_total: 0, turn: Seat::new(0), won: false },
            luck,
        )
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        let Position { turn, won, .. } = state.position;
        if won { Status::Over(Winners::only(turn)) } else { Status::Deciding(turn) }
    }

    #[inline]
    fn legal_actions(&self, state: &State, legal: &mut Vec<Action>) {
        let position = &state.position;
        if position.scores[position.turn.index()] + position.turn_total < self.target {
            legal.extend_from_slice(&[Action::Hold, Action::Roll]);
        } else {
            legal.push(Action::Hold);
        }
    }

    #[inline]
    fn apply(&self, state: &mut State, action: Action, observer: &mut impl Observer<Self>) {
        // Without branches: no processor can predict a die, or a bot that tosses a coin.
        let (position, holds) = (&mut state.position, action == Action::Hold);
        let seat = position.turn;
        let roll = state.die.roll();
        let score = position.scores[seat.index()] + select_unpredictable(holds, position.turn_total, 0);
        let (die, turn_ends) = (roll.face(), holds | roll.is_one());
        state.die.pass_if(turn_ends);
        let next = seat.index() + usize::from(turn_ends);
        position.scores[seat.index()] = score;
        position.turn_total = select_unpredictable(turn_ends, 0, position.turn_total + u32::from(die));
        position.turn = Seat::new(select_unpredictable(next == self.players, 0, next));
        if score >= self.target {
            std::hint::cold_path();
            (position.won, position.turn) = (true, seat);
        }
        let event = if holds {
            Event::Held { seat, score }
        } else {
            Event::Rolled { seat, die, turn_total: position.turn_total }
        };
        observer.event(self, state, event);
    }

    #[inline]
    fn view<'a>(&self, state: &'a State, _: Seat) -> &'a Position {
        &state.position
    }

    #[inline]
    fn resample(&self, view: &&Position, luck: Luck) -> State {
        State { position: **view, die: luck.stream([]).die() }
    }

    /// The lead over the best opponent, with the turn's total counted as banked.
    fn score(&self, state: &State, seat: Seat) -> f32 {
        let position = &state.position;
        let points = |seat: Seat| {
            position.scores[seat.index()] + if seat == position.turn { position.turn_total } else { 0 }
        };
        let best_other = Seat::all(self.players).filter(|&other| other != seat).map(points).max();
        points(seat) as f32 - best_other.unwrap_or(0) as f32
    }
}
