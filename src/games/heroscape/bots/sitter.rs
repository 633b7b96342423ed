//! A bot that deploys at the back and never moves. Where it does well, waiting pays and the other bots are too eager.

use super::{Heuristic, Weights};
use crate::engine::{BotFailure, Decision, Policy, Stream};
use crate::games::heroscape::rules::{Action, Heroscape, Step};

/// It attacks whatever comes within reach as the heuristic would.
pub struct Sitter(Heuristic);

impl Sitter {
    pub fn new(game: &Heroscape) -> Self {
        let weights = Weights::default();
        Self(Heuristic::new(
            game,
            Weights { deploy_forward: -weights.deploy_forward, deploy_runner: 0.0, ..weights },
        ))
    }
}

impl Policy<Heroscape> for Sitter {
    fn choose(
        &mut self,
        decision: &Decision<'_, Heroscape>,
        chance: &mut Stream,
    ) -> Result<usize, BotFailure> {
        let is_moving = matches!(decision.view.position.step, Step::Move { .. });
        match decision.legal.iter().position(|&action| is_moving && action == Action::Pass) {
            Some(stay) => Ok(stay),
            None => self.0.choose(decision, chance),
        }
    }
}
