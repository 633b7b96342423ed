//! The `expert` bot: it takes the action that its model scores best.

use std::sync::Arc;

use super::candidates::Scores;
use super::{Candidates, Chances, Features, Model, chances_in};
use crate::bots::Guide;
use crate::engine::{BotFailure, Decision, Game, Policy, Stream};

/// Search leaves out an action that scores this much less than the best, which training would take one time in twenty.
const SEARCH_MARGIN: f32 = 3.0;

pub struct Expert<G: Game> {
    model: Arc<Model>,
    features: Box<dyn Features<G>>,
    scores: Scores,
}

impl<G: Game> Expert<G> {
    pub fn new(game: &G, features: Box<dyn Features<G>>, model: Arc<Model>) -> Self {
        let scores = Scores::new(&model, game.most_actions());
        Self { model, features, scores }
    }

    fn score(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) {
        self.features.describe_actions(decision, chance, &mut Candidates::new(&self.model, &mut self.scores));
    }
}

impl<G: Game> Policy<G> for Expert<G> {
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        self.score(decision, chance);
        Ok(self.scores.best())
    }
}

impl<G: Game> Guide<G> for Expert<G> {
    fn rate(&mut self, decision: &Decision<'_, G>, chance: &mut Stream, scores: &mut [f32]) {
        self.score(decision, chance);
        let highest = self.scores.scored.iter().fold(f32::MIN, |highest, &(_, score)| highest.max(score));
        scores.fill(f32::NEG_INFINITY);
        for &(index, score) in
            self.scores.scored.iter().filter(|(_, score)| *score >= highest - SEARCH_MARGIN)
        {
            scores[index] = scores[index].max(score);
        }
    }

    fn far_enough(&self, game: &G, from: &G::State, now: &G::State) -> bool {
        self.features.far_enough(game, from, now)
    }

    fn chances(&mut self, game: &G, state: &G::State) -> Chances {
        chances_in(&mut *self.features, game, self.model.value(), state)
    }
}
