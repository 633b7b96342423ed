use super::{BotFailure, Fork, Game, Winners};
use crate::stats::Scorecard;

/// Watches a game. `()` watches nothing, and costs nothing.
pub trait Observer<G: Game> {
    /// `event` has just happened, and `state` shows its result.
    fn event(&mut self, game: &G, state: &G::State, event: G::Event);

    /// `action` has been chosen in `state` and is about to be applied. This is the moment to fork.
    #[inline]
    fn decision(
        &mut self,
        _fork: &mut Fork<'_, G>,
        _state: &G::State,
        _action: G::Action,
    ) -> Result<(), BotFailure> {
        Ok(())
    }
}

impl<G: Game> Observer<G> for () {
    #[inline]
    fn event(&mut self, _: &G, _: &G::State, _: G::Event) {}
}

/// An observer that turns one game after another into metrics.
pub trait Measure<G: Game>: Observer<G> + Clone + Send + Sync {
    /// Writes the game that has just ended on `card`, and forgets it.
    fn finish(&mut self, game: &G, state: &G::State, winners: Winners, card: &mut Scorecard);
}

impl<G: Game> Measure<G> for () {
    #[inline]
    fn finish(&mut self, _: &G, _: &G::State, _: Winners, _: &mut Scorecard) {}
}
