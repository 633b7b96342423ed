use crate::engine::{BotFailure, Decision, Game, Policy, Stream};

/// Picks any legal action, each as likely as the next.
pub(super) struct Random;

impl<G: Game> Policy<G> for Random {
    #[inline]
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        Ok(chance.below(decision.legal.len()))
    }

    fn is_uniform(&self) -> bool {
        true
    }
}
