//! Takes the measured luck of a game off its result.

use super::{BotFailure, Fork, Game, Luck, MAX_SEATS, Observer, Stream, WHOLE_WIN};

/// A whole win, in the finer parts that a share is counted in once its luck is taken off.
pub(crate) const WHOLE_ADJUSTED_WIN: i32 = WHOLE_WIN << 10;

/// Adds up how much each seat's chance to win has gained by luck in one game. It only watches.
pub(crate) trait LuckSource<G: Game>: Send {
    /// Starts a game. `samples` is for imagining other outcomes.
    fn begin(&mut self, samples: Stream);

    /// Adds the luck of the setup that [`Game::start`] makes from `luck`.
    fn add_setup(&mut self, game: &G, luck: Luck);

    /// Adds the luck of an action that is about to be applied.
    fn add_action(&mut self, game: &G, state: &G::State, action: G::Action);

    fn add_event(&mut self, game: &G, state: &G::State, event: G::Event);

    /// By seat index. It averages 0 over many games, and sums to 0 in each.
    fn total(&self) -> [f32; MAX_SEATS];
}

/// An observer that also measures the luck.
pub(super) struct WithLuck<'a, G, O> {
    pub source: &'a mut dyn LuckSource<G>,
    pub observer: &'a mut O,
}

impl<G: Game, O: Observer<G>> Observer<G> for WithLuck<'_, G, O> {
    #[inline]
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        self.source.add_event(game, state, event);
        self.observer.event(game, state, event);
    }

    #[inline]
    fn decision(
        &mut self,
        fork: &mut Fork<'_, G>,
        state: &G::State,
        action: G::Action,
    ) -> Result<(), BotFailure> {
        self.source.add_action(fork.game(), state, action);
        self.observer.decision(fork, state, action)
    }
}

/// Rounds the luck to parts of [`WHOLE_ADJUSTED_WIN`]. The last seat takes up the rounding, so shares still sum to 1.
pub(super) fn in_parts(luck: [f32; MAX_SEATS], seats: usize) -> [i32; MAX_SEATS] {
    let mut parts = luck.map(|luck| (luck * WHOLE_ADJUSTED_WIN as f32).round() as i32);
    parts[seats - 1] = -parts[..seats - 1].iter().sum::<i32>();
    parts
}
