//! The heuristic as a guide to search.

use super::{Heuristic, turns_ahead};
use crate::bots::Guide;
use crate::engine::{Decision, MAX_SEATS, Seat, Stream};
use crate::games::valhalla::cards::Kind;
use crate::games::valhalla::rules::{Stage, State, Valhalla};

/// Search leaves out actions that the heuristic puts this far below its best.
const WORTH_A_LOOK: f32 = 8.0;
/// The rounds that a rollout lasts.
const ROUNDS: u32 = 2;
/// What a position is worth beside its glory: for each glory in the squad, and for each glory in hand on a
/// warrior, a tactic and a Thor card.
const SQUAD: f32 = 0.7;
const WARRIOR: f32 = 0.35;
const TACTIC: f32 = 1.0;
const THOR: f32 = 0.4;
/// How far, in glory, a lead can be trusted at the end, and how that spreads with each turn to come.
const SPREAD: f32 = 4.0;
const SPREAD_A_TURN: f32 = 2.0;

impl Guide<Valhalla> for Heuristic {
    fn rate(&mut self, decision: &Decision<'_, Valhalla>, _: &mut Stream, scores: &mut [f32]) {
        let best = self.worths_of(decision, scores);
        scores
            .iter_mut()
            .filter(|score| **score < best - WORTH_A_LOOK)
            .for_each(|score| *score = f32::NEG_INFINITY);
    }

    /// The last round is always played out.
    fn far_enough(&self, game: &Valhalla, from: &State, now: &State) -> bool {
        let board = &now.board;
        board.stage == Stage::PhaseA
            && board.turns_left.is_none()
            && board.turns > from.board.turns + ROUNDS * game.players as u32
    }

    fn chances(&mut self, game: &Valhalla, state: &State) -> [f32; MAX_SEATS] {
        let (board, cards) = (&state.board, &game.cards);
        let mut standings = [f32::NEG_INFINITY; MAX_SEATS];
        for seat in Seat::all(game.players) {
            let (squad, hand) = (&board[seat].squad, state.hand(seat));
            let glory = |kind| hand.of(kind).iter().map(|&card| f32::from(cards[card].glory)).sum::<f32>();
            let glut = 1.0 + self.weights.glut * hand.of(Kind::Warrior).len().saturating_sub(1) as f32;
            let in_hand = WARRIOR * glory(Kind::Warrior) / glut
                + TACTIC * glory(Kind::Tactic)
                + THOR * glory(Kind::Thor);
            let in_squad = f32::from(squad.glory(squad.all(), cards));
            standings[seat.index()] = f32::from(board[seat].glory) + SQUAD * in_squad + in_hand;
        }
        let spread = (SPREAD
            + SPREAD_A_TURN * turns_ahead(game, board, state.deck.len(), board.turn, &self.weights))
        .sqrt();
        let best = standings.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        // Close to an exponential, in arithmetic that is the same on every machine.
        let odds = standings
            .map(|standing| (0..3).fold(1.0 / (1.0 + (best - standing) / (8.0 * spread)), |x, _| x * x));
        let all: f32 = odds.iter().sum();
        odds.map(|own| own / all)
    }
}
