//! The actions of one decision, scored as a game describes them.

use super::network::{Sums, quantize};
use super::{Model, Value};

/// Room for one decision's scores and inputs, made before any game.
pub struct Scores {
    pub(super) kind: usize,
    /// Each candidate's index among the legal actions, and its score.
    pub(super) scored: Vec<(usize, f32)>,
    /// The context's inputs, and then each candidate's.
    pub(super) inputs: Vec<i16>,
}

impl Scores {
    pub(super) fn new(model: &Model, most_actions: usize) -> Self {
        let widest = model.layout.decisions.iter().map(|kind| kind.width()).max().unwrap_or(0);
        Self { kind: 0, scored: Vec::with_capacity(most_actions), inputs: vec![0; widest * most_actions] }
    }

    /// The index of the legal action with the best score: of equals, the first that was added.
    pub(super) fn best(&self) -> usize {
        let better = |best: (usize, f32), &next: &(usize, f32)| if next.1 > best.1 { next } else { best };
        self.scored.iter().fold((0, f32::NEG_INFINITY), better).0
    }
}

/// What a game writes a decision's features to. An action that it does not add is never chosen.
pub struct Candidates<'a> {
    model: &'a Model,
    scores: &'a mut Scores,
    context: Sums,
}

impl<'a> Candidates<'a> {
    pub(super) fn new(model: &'a Model, scores: &'a mut Scores) -> Self {
        scores.scored.clear();
        Self { model, scores, context: Sums::default() }
    }

    /// The learned value, for features that look ahead to what an action would lead to.
    #[inline]
    pub fn value(&self) -> Value<'a> {
        self.model.value()
    }

    /// Says which of the layout's decisions this is, before any action is added.
    #[inline]
    pub fn begin(&mut self, kind: usize, context: &[f32]) {
        let layout = &self.model.layout.decisions[kind];
        assert_eq!(context.len(), layout.context.len());
        let inputs = &mut self.scores.inputs[..layout.context_width()];
        write(context, inputs);
        self.context = self.model.policy(kind).sums(inputs);
        self.scores.kind = kind;
    }

    /// Scores the legal action number `index`. It may be added again as part of another plan, and then has the better score.
    #[inline]
    pub fn add(&mut self, index: usize, features: &[f32]) {
        let Scores { kind, scored, inputs } = &mut *self.scores;
        let (layout, network) = (&self.model.layout.decisions[*kind], self.model.policy(*kind));
        assert_eq!(features.len(), layout.action.len());
        let (first, width) = (layout.context_width(), layout.action_width());
        let inputs = &mut inputs[first + scored.len() * width..][..width];
        write(features, inputs);
        let mut sums = self.context;
        network.add(&mut sums, first, inputs);
        scored.push((index, network.finish(&sums)));
    }

    /// Takes one action without asking a network, where there is nothing to learn.
    #[inline]
    pub fn only(&mut self, index: usize) {
        self.scores.scored.clear();
        self.scores.scored.push((index, 0.0));
    }
}

/// Fills `inputs`, which may be one longer than `features`.
#[inline]
fn write(features: &[f32], inputs: &mut [i16]) {
    quantize(features, inputs);
    inputs[features.len()..].fill(0);
}
