//! One training game, and what it teaches.
//!
//! The value learns by TD(λ). The decisions' networks learn by the policy gradient, which makes an action likelier
//! when the value of the positions that followed it rose. The game's measure of luck is taken off both.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::gradient::{NetworkGradient, Row, add_scaled};
use super::optimizer::row_offsets;
use crate::engine::{MAX_SEATS, Seat, Stream};
use crate::learn::candidates::Scores;
use crate::learn::network::HIDDEN;
use crate::learn::value::softmax;
use crate::learn::{Chances, Model, SeatInputs};

/// A learner draws its action from this many of the best. The rest are too unlikely to be worth their cost.
const SHORTLIST: usize = 8;
/// The value learns from one position in this many, since neighbours teach nearly the same.
const VALUE_STRIDE: usize = 3;
/// A game is learned from up to this many decisions, so that an endless one cannot fill the memory.
const MAX_STEPS: usize = 20_000;
/// How open a game counts as once it is decided, where an even one counts as 1 more.
const LEAST_OPENNESS: f32 = 0.15;
/// An action whose part in the gradient is smaller than this is skipped.
const NEGLIGIBLE: f32 = 2e-6;

#[derive(Default)]
pub struct Episode {
    steps: Vec<Step>,
    choices: Vec<Choice>,
    /// Positions for the value to learn from, each with the number of its step.
    positions: Vec<(usize, SeatInputs)>,
    /// The inputs of all the choices.
    inputs: Vec<i16>,
}

/// One decision of any seat.
struct Step {
    /// The value before it.
    chances: Chances,
    /// What the dice gave between it and the next.
    luck: Chances,
}

/// One decision of a seat that is learning.
struct Choice {
    step: usize,
    seat: Seat,
    kind: usize,
    /// The chance with which each action on the shortlist was drawn, and the place of the one that was.
    odds: ArrayVec<f32, SHORTLIST>,
    drawn: usize,
    /// The context's inputs, and then those of each action on the shortlist.
    inputs: Range<usize>,
}

impl Episode {
    pub fn clear(&mut self) {
        self.steps.clear();
        self.choices.clear();
        self.positions.clear();
        self.inputs.clear();
    }

    fn is_full(&self) -> bool {
        self.steps.len() >= MAX_STEPS
    }

    /// Draws an action by the softmax of its score, and returns its index among the legal ones. The next step is its own.
    pub fn draw(&mut self, model: &Model, seat: Seat, scores: &Scores, chance: &mut Stream) -> usize {
        if scores.scored.len() < 2 || self.is_full() {
            return scores.best();
        }
        let mut shortlist = ArrayVec::<usize, { SHORTLIST + 1 }>::new();
        for (place, &(_, score)) in scores.scored.iter().enumerate() {
            shortlist.insert(shortlist.partition_point(|&kept| scores.scored[kept].1 >= score), place);
            shortlist.truncate(SHORTLIST);
        }
        let mut odds: ArrayVec<f32, SHORTLIST> =
            shortlist.iter().map(|&place| scores.scored[place].1).collect();
        softmax(&mut odds);
        let mut left = chance.below(1 << 24) as f32 / (1 << 24) as f32;
        let drawn = odds.iter().position(|odds| {
            left -= odds;
            left < 0.0
        });
        let drawn = drawn.unwrap_or(0);

        let (kind, start) = (&model.layout.decisions[scores.kind], self.inputs.len());
        let (context, actions) = scores.inputs.split_at(kind.context_width());
        self.inputs.extend(context);
        for &place in &shortlist {
            self.inputs.extend(&actions[place * kind.action_width()..][..kind.action_width()]);
        }
        let inputs = start..self.inputs.len();
        self.choices.push(Choice { step: self.steps.len(), seat, kind: scores.kind, odds, drawn, inputs });
        scores.scored[shortlist[drawn]].0
    }

    /// Notes the position in which a seat has just chosen.
    pub fn add_step(&mut self, model: &Model, position: &SeatInputs) {
        if self.is_full() {
            return;
        }
        if self.steps.len().is_multiple_of(VALUE_STRIDE) {
            self.positions.push((self.steps.len(), position.clone()));
        }
        self.steps.push(Step { chances: model.value().chances(position), luck: [0.0; MAX_SEATS] });
    }

    pub fn add_luck(&mut self, luck: Chances) {
        if let Some(step) = self.steps.last_mut() {
            step.luck.iter_mut().zip(luck).for_each(|(sum, luck)| *sum += luck);
        }
    }

    /// Adds the game's gradient to `rows`. `exploration` is the chance to win that a learner gives up for each unit of
    /// entropy in its choices, which keeps it trying things.
    pub fn add_gradient(&self, model: &Model, result: Chances, exploration: f32, rows: &mut [Row]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has just been seen to have AVX2.
            return unsafe { self.add_gradient_with_avx2(model, result, exploration, rows) };
        }
        self.add_gradient_plainly(model, result, exploration, rows);
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn add_gradient_with_avx2(&self, model: &Model, result: Chances, exploration: f32, rows: &mut [Row]) {
        self.add_gradient_plainly(model, result, exploration, rows);
    }

    #[inline(always)]
    fn add_gradient_plainly(&self, model: &Model, result: Chances, exploration: f32, rows: &mut [Row]) {
        let (advantages, offsets) =
            (self.advantages(result, model.layout.value_horizon), row_offsets(model.layout));
        let mut value = NetworkGradient { network: &model.networks[0], rows: &mut rows[..offsets[1]] };
        for (step, position) in &self.positions {
            // For a softmax under cross-entropy, a seat's score should rise by what its chance fell short.
            for (seat, inputs) in position.rows() {
                let of_sums = value.add_output(&value.network.sums(inputs), advantages[*step][seat]);
                value.add_inputs(0, inputs, &of_sums);
            }
        }
        let advantages = self.advantages(result, model.layout.horizon);
        for choice in &self.choices {
            let rows = &mut rows[offsets[1 + choice.kind]..offsets[2 + choice.kind]];
            let gradient = NetworkGradient { network: model.policy(choice.kind), rows };
            // Where a game is nearly decided, both the worth of a choice and the noise around it shrink. Scaled back
            // up, those choices teach as much as any.
            let chance = self.steps[choice.step].chances[choice.seat.index()];
            let advantage = advantages[choice.step][choice.seat.index()]
                / (4.0 * chance * (1.0 - chance) + LEAST_OPENNESS);
            self.add_choice(model, choice, advantage, exploration, gradient);
        }
    }

    /// By step, how much better things went for each seat than the value expected, leaving out luck: the λ-return less
    /// the value.
    fn advantages(&self, result: Chances, horizon: f32) -> Vec<Chances> {
        let lambda = 1.0 - 1.0 / horizon;
        let mut advantages = vec![[0.0; MAX_SEATS]; self.steps.len()];
        let (mut next_chances, mut later) = (result, [0.0; MAX_SEATS]);
        for (step, advantage) in self.steps.iter().zip(&mut advantages).rev() {
            later = std::array::from_fn(|seat| {
                next_chances[seat] - step.chances[seat] - step.luck[seat] + lambda * later[seat]
            });
            (*advantage, next_chances) = (later, step.chances);
        }
        advantages
    }

    #[inline(always)]
    fn add_choice(
        &self,
        model: &Model,
        choice: &Choice,
        advantage: f32,
        exploration: f32,
        mut gradient: NetworkGradient<'_>,
    ) {
        let (kind, network) = (&model.layout.decisions[choice.kind], gradient.network);
        let (context, actions) = self.inputs[choice.inputs.clone()].split_at(kind.context_width());
        let surprise = |odds: f32| -odds.max(f32::MIN_POSITIVE).ln();
        let entropy: f32 = choice.odds.iter().map(|&odds| odds * surprise(odds)).sum();
        let (context_sums, mut of_context) = (network.sums(context), [0.0; HIDDEN]);
        for (place, (inputs, &odds)) in actions.chunks(kind.action_width()).zip(&choice.odds).enumerate() {
            let scale = advantage * (f32::from(place == choice.drawn) - odds)
                + exploration * odds * (surprise(odds) - entropy);
            if scale.abs() > NEGLIGIBLE {
                let mut sums = context_sums;
                network.add(&mut sums, context.len(), inputs);
                let of_sums = gradient.add_output(&sums, scale);
                gradient.add_inputs(context.len(), inputs, &of_sums);
                add_scaled(&mut of_context, &of_sums, 1.0);
            }
        }
        gradient.add_inputs(0, context, &of_context);
    }
}
