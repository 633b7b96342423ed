use std::fmt::Debug;

use serde::Serialize;

use super::{Luck, Observer, Seat, Winners};

/// Where a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// This seat makes the next decision, on its own turn or not.
    Deciding(Seat),
    /// The game has ended.
    Over(Winners),
}

/// The rules of a game, with its cards and tables. It never changes; play changes a [`Game::State`].
///
/// Rules list the legal actions and apply one. They never pick one, and never count a statistic.
pub trait Game: Sized + Send + Sync + 'static {
    /// A game in progress, with its luck. Cloning one must not allocate.
    type State: Clone + Send;
    /// One small decision.
    type Action: Copy + PartialEq + Debug + Serialize + Send;
    /// Something that happened, for observers.
    type Event: Copy + Debug;
    /// What one seat can see of a state.
    type View<'a>;

    /// The number of players.
    fn seats(&self) -> usize;

    /// The most actions that can be legal at once, so that the list never grows during a game.
    fn most_actions(&self) -> usize;

    /// Sets up a game and plays it as far as the first decision.
    fn start(&self, luck: Luck, observer: &mut impl Observer<Self>) -> Self::State;

    /// Who decides next, or who has won.
    fn status(&self, state: &Self::State) -> Status;

    /// Adds the deciding seat's actions, at least one, to the empty list `legal`.
    fn legal_actions(&self, state: &Self::State, legal: &mut Vec<Self::Action>);

    /// Applies a legal action, and all that follows from it as far as the next decision.
    fn apply(&self, state: &mut Self::State, action: Self::Action, observer: &mut impl Observer<Self>);

    /// What `seat` can see. It must not let a bot reach hidden cards or future dice.
    fn view<'a>(&self, state: &'a Self::State, seat: Seat) -> Self::View<'a>;

    /// A state that looks like `view`, with all that is hidden drawn anew from `luck`.
    fn resample(&self, view: &Self::View<'_>, luck: Luck) -> Self::State;

    /// The game's own simple score: higher is better for `seat`.
    fn score(&self, state: &Self::State, seat: Seat) -> f32;
}

/// An empty list with room for `most` actions. A list that is passed by value, and is seen to have room, stays in
/// registers.
#[inline(always)]
pub(crate) fn emptied<A>(mut legal: Vec<A>, most: usize) -> Vec<A> {
    if legal.capacity() < most {
        std::hint::cold_path();
        return Vec::with_capacity(most);
    }
    legal.clear();
    legal
}
