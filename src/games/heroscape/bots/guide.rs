//! The heuristic as a guide to search.

use super::Heuristic;
use super::judge::Judge;
use crate::bots::Guide;
use crate::engine::{Decision, Game, MAX_SEATS, Seat, Stream};
use crate::games::heroscape::rules::{Heroscape, Position, State, Step, TURNS};

/// The markers that search looks past the present one.
const MARKERS_AHEAD: u32 = 2;
/// What a figure on ice or snow counts for as the last round nears, beside what the heuristic gives for it.
const ICE: f32 = 3.0;

/// The markers that every seat has revealed so far, give or take a constant.
fn clock(position: &Position) -> u32 {
    u32::from(position.round) * u32::from(TURNS) + u32::from(position.marker)
}

impl Guide<Heroscape> for Heuristic {
    fn rate(&mut self, decision: &Decision<'_, Heroscape>, chance: &mut Stream, scores: &mut [f32]) {
        if let Some(pick) = self.draft_pick(decision, chance) {
            scores.fill(f32::NEG_INFINITY);
            scores[pick] = 0.0;
            return;
        }
        self.score_all(decision, scores);
        // A few turns cannot show what these are worth, and little hangs on the decoy.
        if matches!(
            decision.view.position.step,
            Step::Deploy | Step::Mark { placed: TURNS } | Step::Wound { .. }
        ) {
            let best = super::first_best(scores.iter().copied());
            scores.fill(f32::NEG_INFINITY);
            scores[best] = 0.0;
        }
    }

    fn far_enough(&self, _: &Heroscape, from: &State, now: &State) -> bool {
        let ahead =
            if matches!(from.position.step, Step::Mark { .. }) { TURNS.into() } else { MARKERS_AHEAD + 1 };
        clock(&now.position) >= clock(&from.position) + ahead
            && !matches!(now.position.step, Step::Wound { .. })
    }

    /// An army's chance grows with a high power of its worth, since the stronger side also loses less.
    fn chances(&mut self, game: &Heroscape, state: &State) -> [f32; MAX_SEATS] {
        let (position, mut strengths) = (&state.position, [0.0; MAX_SEATS]);
        let judge = Judge::new(game.field(position), &self.precomputed, Seat::default());
        for figure in position.standing | position.waiting {
            strengths[position[figure].owner.index()] += judge.worth(figure) + judge.held_by(figure);
        }
        for (seat, strength) in Seat::all(game.seats()).zip(&mut strengths) {
            if judge.ice > 0.0 {
                *strength += ICE * judge.ice * judge.field.figures_on_ice_or_snow(seat) as f32;
            }
            let squared = *strength * *strength;
            *strength = squared * squared;
        }
        let total: f32 = strengths.iter().sum();
        strengths.map(|strength| strength / total.max(f32::MIN_POSITIVE))
    }
}
