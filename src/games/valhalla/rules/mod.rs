//! The rules: what is legal, and what follows from it.

mod action;
mod battle;
mod effects;
mod heimdall;
mod opening;
mod rerolls;
#[cfg(test)]
mod secrets;
mod state;
mod switches;
mod thor;
mod turn;
mod view;

use super::cards::{Card, Cards, Kind, MOST_DESIGNS};
use super::squad::{LARGEST_SQUAD, PARTIES};
use crate::engine::{Game, Luck, Observer, Seat, Status, Winners};
pub use action::{Action, Event};
pub use effects::{Gain, Stance};
pub use opening::{OPENING_DISCARDS, OPENING_HAND};
pub use rerolls::Rerolls;
pub use state::{Aid, Board, Phase, SHIELDS, Side, Stage, State};
pub use switches::{Reroll, Role, Rules};
pub use view::View;

/// The purposes that each have their own stream of luck.
const DRAFT: u32 = 0;
const SHUFFLE: u32 = 1;
const DICE: u32 = 2;
const STEAL: u32 = 3;
const DISCARD: u32 = 4;

/// The most ways to keep some of twelve dice: two of each face.
const MOST_REROLLS: usize = 729;
const MOST_TURNS_OF_A_DIE: usize = 30;

/// The parts of a card's glory that the simple score counts for a warrior in the squad, for one that the
/// dice activate on top of that, and for a card in hand.
const IN_SQUAD: f32 = 0.5;
const ACTIVATED: f32 = 0.5;
const IN_HAND: f32 = 0.25;
/// What it counts for a point of strength in a battle.
const STRENGTH: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Valhalla {
    pub players: usize,
    pub rules: Rules,
    pub rerolls: &'static Rerolls,
    pub cards_removed: usize,
    pub cards: Cards,
    /// Whether the rules of Warriors of Asgard are in force.
    pub asgard: bool,
    /// Whether its metrics fork games to measure swings.
    pub forks: bool,
    /// Whether the user wrote any of the cards, in play or not.
    pub has_own_sheet: bool,
}

impl Valhalla {
    /// The seats after `seat`, clockwise.
    #[inline]
    pub fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        let players = self.players;
        std::iter::successors(Some(seat.next(players)), move |seat| Some(seat.next(players)))
            .take(players - 1)
    }

    /// A seat's glory less its best rival's.
    #[inline]
    pub fn lead(&self, board: &Board, seat: Seat) -> i16 {
        board[seat].glory - self.others(seat).map(|other| board[other].glory).max().unwrap_or(0)
    }

    /// Takes `card` from the hand of the deciding seat.
    #[inline]
    fn play(&self, state: &mut State, card: Card) {
        state.hands[state.board.deciding.index()].take(card, &self.cards);
    }

    /// Puts a card in a seat's Valhalla.
    #[inline]
    fn honour(&self, state: &mut State, seat: Seat, card: Card, observer: &mut impl Observer<Self>) {
        state.board.valhalla.push((seat, card));
        state.board[seat].glory += i16::from(self.cards[card].glory);
        observer.event(self, state, Event::Honoured { seat, card });
    }
}

/// One of each different card in `pile`.
#[inline]
fn different(pile: &[Card]) -> impl Iterator<Item = Card> {
    let mut seen = [0u64; MOST_DESIGNS / 64];
    pile.iter().copied().filter(move |card| {
        let (word, bit) = (&mut seen[card.index() / 64], 1 << (card.index() % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    })
}

impl Game for Valhalla {
    type State = State;
    type Action = Action;
    type Event = Event;
    type View<'a> = View<'a>;

    fn seats(&self) -> usize {
        self.players
    }

    fn most_actions(&self) -> usize {
        let cards = self.cards.all().count();
        (MOST_REROLLS + MOST_TURNS_OF_A_DIE + PARTIES + cards).max(LARGEST_SQUAD * cards + self.players + 1)
    }

    fn start(&self, luck: Luck, observer: &mut impl Observer<Self>) -> State {
        self.set_up(luck, observer)
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        let board = &state.board;
        match board.stage {
            Stage::Over => Status::Over(Winners::highest(Seat::all(self.players), |seat| board[seat].glory)),
            _ => Status::Deciding(board.deciding),
        }
    }

    fn legal_actions(&self, state: &State, legal: &mut Vec<Action>) {
        let board = &state.board;
        let hand = state.hand(board.deciding);
        match board.stage {
            Stage::Draft => legal.extend(different(&board.offer).map(|card| Action::Draft { card })),
            Stage::Discard { .. } => legal.extend(different(hand).map(|card| Action::Discard { card })),
            Stage::PhaseA | Stage::SecondAction => self.phase_a_actions(state, legal),
            Stage::Add { added, symbols } => {
                self.additions(state, added, symbols, |action| legal.push(action))
            }
            Stage::Keep { .. } => legal.extend(different(&state.drawn).map(|card| Action::Keep { card })),
            Stage::Thor => legal.extend(
                self.supports(state, board.deciding).map(|(card, side)| Action::Support { card, side }),
            ),
            Stage::Roll => self.roll_actions(state, legal),
            Stage::Send => {
                let activated = board.battle[Role::Defender].activated;
                legal.extend(activated.selections().map(|warriors| Action::Send { warriors }));
            }
            Stage::Look => legal.extend([false, true].map(|on_top| Action::Return { on_top })),
            Stage::Heimdall => {
                legal.extend(different(hand.of(Kind::Heimdall)).map(|card| Action::Heimdall { card }))
            }
            Stage::SendFromHand => {
                legal.extend(self.sendable(hand).map(|card| Action::SendFromHand { card }))
            }
            Stage::Over => {}
        }
        use Stage::{Add, Heimdall, SecondAction, SendFromHand, Thor};
        if matches!(board.stage, SecondAction | Add { .. } | Thor | Heimdall | SendFromHand) {
            legal.push(Action::Pass);
        }
    }

    fn apply(&self, state: &mut State, action: Action, observer: &mut impl Observer<Self>) {
        if state.board.stage == Stage::SecondAction && action != Action::Pass {
            state.board.second_action = true;
            observer.event(self, state, Event::SecondAction { seat: state.board.turn });
        }
        match action {
            Action::Draft { card } => self.draft(state, card, observer),
            Action::Discard { card } => self.discard(state, card, observer),
            Action::Add { card } => self.add_warrior(state, card, observer),
            Action::Replace { card, leaving } => self.replace_warrior(state, card, leaving, observer),
            Action::Attack { defender } => self.attack(state, defender, observer),
            Action::Draw => self.draw(state, Phase::A, observer),
            Action::Keep { card } => self.keep(state, card, observer),
            Action::Support { card, side } => self.support(state, card, side, observer),
            Action::Reroll { keep } => self.reroll(state, keep.into(), observer),
            Action::Tactic { card } => self.play_tactic(state, card, observer),
            Action::TurnDie { from, to } => self.turn_die(state, from, to, observer),
            Action::Activate { warriors } => self.activate(state, warriors, observer),
            Action::Send { warriors } => self.send_and_end_battle(state, warriors, observer),
            Action::Return { on_top } => self.return_bottom_card(state, on_top, observer),
            Action::Heimdall { card } => self.play_heimdall(state, card, observer),
            Action::SendFromHand { card } => self.send_from_hand(state, card, observer),
            Action::Pass => {
                observer.event(self, state, Event::Passed { seat: state.board.deciding });
                match state.board.stage {
                    Stage::SecondAction => self.draw(state, Phase::B, observer),
                    Stage::Thor => self.ask_bystanders_after(state, state.board.deciding, observer),
                    Stage::Heimdall => self.pass_heimdall(state, observer),
                    Stage::SendFromHand => self.end_turn(state, observer),
                    _ => self.end_phase_a(state, observer),
                }
            }
        }
    }

    #[inline]
    fn view<'a>(&self, state: &'a State, seat: Seat) -> View<'a> {
        View::new(state, seat)
    }

    fn resample(&self, view: &View<'_>, luck: Luck) -> State {
        view.resample(self, luck)
    }

    /// The lead in glory, with part of the glory that is on its way to Valhalla.
    fn score(&self, state: &State, seat: Seat) -> f32 {
        let (board, cards) = (&state.board, &self.cards);
        let (squad, battle) = (&board[seat].squad, &board.battle);
        let in_hand: f32 = state.hand(seat).iter().map(|&card| f32::from(cards[card].glory)).sum();
        let promise = |role, warriors| {
            ACTIVATED * f32::from(squad.glory(warriors, cards))
                + STRENGTH * f32::from(self.strength(board, role, warriors))
        };
        let fighting =
            Role::BOTH.into_iter().find(|&role| board.stage == Stage::Roll && battle[role].seat == seat);
        let in_battle = fighting.map_or(0.0, |role| match (role, battle.rolling) {
            (Role::Attacker, Role::Defender) => promise(role, battle[role].activated),
            _ => self.activations(board, role).map(|warriors| promise(role, warriors)).fold(0.0, f32::max),
        });
        f32::from(self.lead(board, seat))
            + IN_SQUAD * f32::from(squad.glory(squad.all(), cards))
            + IN_HAND * in_hand
            + in_battle
    }
}
