//! What a game supplies so that the expert can learn it.

use super::value::final_chances;
use super::{Candidates, Chances, SeatInputs, Value};
use crate::engine::{Decision, Game, MAX_SEATS, Status, Stream};

/// Describes positions and actions as numbers of about the size of 1, by the rules' queries and never by a card's
/// name. It runs inside games, so it may not allocate. For the same answer on every processor, it uses no function
/// of floats but the four operations and the square root.
pub trait Features<G: Game>: Send {
    /// Sets the layout's `position` features for each seat that can still win.
    ///
    /// `state` is one that a bot has imagined, or one of a training game that no bot is shown, so all of it may be read.
    fn describe_position(&mut self, game: &G, state: &G::State, inputs: &mut SeatInputs);

    /// Adds at least one of the legal actions to `candidates`.
    fn describe_actions(
        &mut self,
        decision: &Decision<'_, G>,
        chance: &mut Stream,
        candidates: &mut Candidates<'_>,
    );

    /// How much more the dice that `action` is about to roll in `state` give each seat than they would on average, in
    /// chance to win. `samples` is for imagining other outcomes.
    ///
    /// Training and `remove_luck` take this off results, and so need fewer games. It must average 0 whatever the value
    /// is, and sum to 0 over the seats, but may leave out any part of the luck.
    #[inline]
    fn luck_of_action(
        &mut self,
        _: &G,
        _: Value<'_>,
        _: &G::State,
        _: G::Action,
        _samples: &mut Stream,
    ) -> Chances {
        [0.0; MAX_SEATS]
    }

    /// The same for a game whose luck is easier to measure just after it has fallen.
    #[inline]
    fn luck_of_event(
        &mut self,
        _: &G,
        _: Value<'_>,
        _: &G::State,
        _: G::Event,
        _samples: &mut Stream,
    ) -> Chances {
        [0.0; MAX_SEATS]
    }

    /// Whether the value can tell one start of a game from another, as it can with random armies.
    fn has_random_setup(&self, _: &G) -> bool {
        false
    }

    /// Whether search may stop a rollout that began at `from`, and take the value of `now`.
    fn far_enough(&self, game: &G, from: &G::State, now: &G::State) -> bool;
}

/// Each seat's chance to win from `state`: by the value, or by the result if the game is over.
pub fn chances_in<G: Game>(
    features: &mut (impl Features<G> + ?Sized),
    game: &G,
    value: Value<'_>,
    state: &G::State,
) -> Chances {
    if let Status::Over(winners) = game.status(state) {
        return final_chances(winners);
    }
    let mut inputs = SeatInputs::default();
    features.describe_position(game, state, &mut inputs);
    value.chances(&inputs)
}
