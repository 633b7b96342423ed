use super::{Game, Seat, Stream, Winners};

/// What a bot is asked: one seat's view, and at least two actions to choose from.
#[non_exhaustive]
pub struct Decision<'a, G: Game> {
    /// The rules.
    pub game: &'a G,
    /// The seat that decides.
    pub seat: Seat,
    /// What that seat can see.
    pub view: G::View<'a>,
    /// The actions to choose from.
    pub legal: &'a [G::Action],
}

impl<'a, G: Game> Decision<'a, G> {
    /// The decision that `seat` faces in `state`.
    #[inline]
    pub fn new(game: &'a G, state: &'a G::State, seat: Seat, legal: &'a [G::Action]) -> Self {
        Self { game, seat, view: game.view(state, seat), legal }
    }
}

/// A bot. Its choice must follow from the decision and `chance` alone, never from earlier calls: one
/// value serves many games, and forks of them, in no fixed order, and may serve several seats.
pub trait Policy<G: Game>: Send {
    /// The index of its choice in `decision.legal`.
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure>;

    /// Whether it picks any action as likely as the next, so that the table can toss a coin for it.
    #[doc(hidden)]
    fn is_uniform(&self) -> bool {
        false
    }

    /// Tells the bot how a game that it played as `seat` ended.
    fn game_over(&mut self, _seat: Seat, _winners: Winners) -> Result<(), BotFailure> {
        Ok(())
    }
}

/// Why a bot could not go on. It ends the run.
// Boxed twice to stay one word wide, so that `choose` returns in registers.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BotFailure(Box<Box<str>>);

impl BotFailure {
    /// `reason` is shown to the user.
    #[cold]
    pub fn new(reason: impl Into<String>) -> Self {
        Self(Box::new(reason.into().into_boxed_str()))
    }

    /// A panic that was caught in a game, with its message if it has one.
    #[cold]
    pub(crate) fn of_panic(payload: &(dyn std::any::Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        match text.or_else(|| payload.downcast_ref::<&str>().copied()) {
            Some(message) => Self::new(format!("the code panicked: {message}")),
            None => Self::new("the code panicked"),
        }
    }
}
