use crate::engine::{BotFailure, Decision, Game, MAX_SEATS, Policy, Status, Stream, emptied};

/// What a game's heuristic tells search, beyond its choices.
///
/// Search tries the few actions that [`Guide::rate`] puts first. After each it lets [`Policy::choose`]
/// play every seat until [`Guide::far_enough`], and takes [`Guide::chances`] as the result. All three
/// run inside games, so none may allocate. The states they get are imagined, so they may read all of them.
pub trait Guide<G: Game>: Policy<G> {
    /// Writes a score for each of `decision.legal` into `scores`, which is as long.
    ///
    /// Only the order counts: higher is better, and the heuristic's own choice should come first. Search
    /// never tries an action that scores `f32::NEG_INFINITY`, and costs nothing where that leaves one.
    fn rate(&mut self, decision: &Decision<'_, G>, chance: &mut Stream, scores: &mut [f32]);

    /// Whether a rollout that began at `from` may stop at `now`. It is asked before every decision.
    ///
    /// Stop at a moment that all actions lead to alike, such as the start of the second turn after
    /// `from`, and never in the middle of a fight. Search takes time in step with this distance.
    fn far_enough(&self, game: &G, from: &G::State, now: &G::State) -> bool;

    /// Each seat's chance to win from a state where a rollout stopped, by seat index. They sum to 1.
    fn chances(&mut self, game: &G, state: &G::State) -> [f32; MAX_SEATS];

    /// Plays every seat for at most `most` decisions, to the end or until it is far enough. It is a method so
    /// that each guide gets a copy of the loop with its own choices inlined.
    #[doc(hidden)]
    fn roll_out(
        &mut self,
        game: &G,
        (from, state): (&G::State, &mut G::State),
        most: u32,
        room: &mut Vec<G::Action>,
        chance: &mut Stream,
    ) -> Result<(), BotFailure> {
        let (mut legal, most_actions) = (std::mem::take(room), game.most_actions());
        for _ in 0..most {
            let Status::Deciding(seat) = game.status(state) else { break };
            if self.far_enough(game, from, state) {
                break;
            }
            legal = emptied(legal, most_actions);
            game.legal_actions(state, &mut legal);
            let choice = if legal.len() == 1 {
                0
            } else {
                self.choose(&Decision::new(game, state, seat, &legal), chance)?
            };
            game.apply(state, legal[choice], &mut ());
        }
        *room = legal;
        Ok(())
    }
}
