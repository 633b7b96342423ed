//! The heuristic. It puts a worth in glory on each action that it would consider, and takes the highest.

mod gods;
mod guide;
mod hand;
mod prospect;
mod roll;
mod turn;
mod weights;

use super::cards::{Card, Cards, Kind};
use super::rules::{Action, Board, Phase, Stage, Valhalla, View};
use crate::engine::{BotFailure, Decision, Policy, Seat, Stream};
use prospect::Scout;
pub use weights::Weights;

pub struct Heuristic {
    weights: Weights,
    scout: Scout,
    /// By card: the part of its worth in hand that does not depend on the game.
    worths: Vec<f32>,
    /// The worth of the deck's average card in an empty hand.
    average_card: f32,
}

/// The heuristic at one decision.
struct Mind<'a> {
    game: &'a Valhalla,
    cards: &'a Cards,
    view: View<'a>,
    board: &'a Board,
    seat: Seat,
    legal: &'a [Action],
    weights: &'a Weights,
    scout: &'a mut Scout,
    worths: &'a [f32],
    average_card: f32,
}

impl Heuristic {
    pub fn new(game: &Valhalla, weights: Weights) -> Self {
        let cards = &game.cards;
        let worths: Vec<f32> = cards.all().map(|card| hand::printed_worth(&cards[card], &weights)).collect();
        let average_card =
            cards.deck.iter().map(|card| worths[card.index()]).sum::<f32>() / cards.deck.len() as f32;
        Self { weights, scout: Scout::new(game), worths, average_card }
    }

    /// Calls `offer` with each action worth considering and its worth, perhaps more than once.
    #[inline]
    fn weigh(&mut self, decision: &Decision<'_, Valhalla>, offer: &mut impl FnMut(Action, f32)) {
        let Decision { game, seat, view, legal, .. } = *decision;
        let Self { weights, scout, worths, average_card } = self;
        let (board, cards, average_card) = (view.board(), &game.cards, *average_card);
        let mut mind = Mind { game, cards, view, board, seat, legal, weights, scout, worths, average_card };
        match board.stage {
            Stage::Draft | Stage::Discard { .. } | Stage::Keep { .. } => mind.weigh_cards(offer),
            Stage::PhaseA | Stage::SecondAction | Stage::Add { .. } => mind.weigh_phase_a(offer),
            Stage::Thor => mind.weigh_support(offer),
            Stage::Roll => mind.weigh_roll(offer),
            Stage::Send => mind.weigh_sending(offer),
            Stage::Look => mind.weigh_bottom_card(offer),
            Stage::Heimdall => mind.weigh_heimdall(offer),
            Stage::SendFromHand => mind.weigh_sending_from_hand(offer),
            Stage::Over => {}
        }
    }
}

impl Policy<Valhalla> for Heuristic {
    fn choose(&mut self, decision: &Decision<'_, Valhalla>, _: &mut Stream) -> Result<usize, BotFailure> {
        let mut best = (decision.legal[0], f32::NEG_INFINITY);
        self.weigh(decision, &mut |action, worth| {
            if worth > best.1 {
                best = (action, worth);
            }
        });
        let place = decision.legal.iter().position(|&action| action == best.0);
        place.ok_or_else(|| BotFailure::new(format!("it wanted {:?}, which is not legal", best.0)))
    }
}

/// About how many more turns `seat` will begin.
#[inline]
fn turns_ahead(game: &Valhalla, board: &Board, deck: usize, seat: Seat) -> f32 {
    let players = game.players;
    let later = seat.index() + if seat > board.turn { 0 } else { players };
    let waits = (later - board.turn.index()) as f32;
    match board.turns_left {
        Some(left) => f32::from(waits <= f32::from(left)),
        None => {
            let turns = deck as f32 / game.cards_drawn(Phase::B) as f32;
            (turns - waits).max(0.0) / players as f32 + f32::from(game.rules.last_round)
        }
    }
}

impl Mind<'_> {
    #[inline]
    fn turns_ahead(&self) -> f32 {
        turns_ahead(self.game, self.board, self.view.deck_size(), self.seat)
    }

    /// From 1 while there is time to use a card, down to 0 at the end.
    #[inline]
    fn future(&self) -> f32 {
        (self.turns_ahead() / self.weights.horizon.max(f32::EPSILON)).min(1.0)
    }

    /// What one glory of `rival` counts against its own.
    #[inline]
    fn spite(&self, rival: Seat) -> f32 {
        let players = self.game.players;
        let all: i32 = self.board.players.iter().map(|player| i32::from(player.glory)).sum();
        let (rivals, theirs) = ((players - 1) as f32, f32::from(self.board[rival].glory));
        let ahead = theirs - (all - i32::from(self.board[self.seat].glory)) as f32 / rivals;
        self.weights.spite / rivals * (1.0 + self.weights.envy * ahead).clamp(0.0, rivals)
    }

    #[inline]
    fn held(&self, kind: Kind) -> impl Iterator<Item = Card> + Clone {
        self.view.hand().iter().copied().filter(move |&card| self.cards[card].kind == kind)
    }
}
