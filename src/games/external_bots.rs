use std::any::Any;
use std::sync::Arc;

use super::Playable;
use crate::bots::{CommandBot, Programs};
use crate::engine::{Game, Policy};
use crate::input::BadInput;

type Maker<G> = Box<dyn Fn(&G) -> Box<dyn Policy<G>> + Send + Sync>;

/// The bots that users bring: their own in Rust, and their programs.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExternalBots {
    /// Each with its name and the [`Maker`] for its game.
    policies: Vec<(String, Arc<dyn Any + Send + Sync>)>,
    /// `None` unless the user has allowed commands.
    pub programs: Option<Programs>,
}

impl ExternalBots {
    pub(super) fn add<G: Game>(&mut self, name: &str, maker: Maker<G>) {
        self.policies.push((name.to_owned(), Arc::new(maker)));
    }

    /// The names of the Rust bots for `G`, each with its maker.
    pub(super) fn policies<G: Game>(&self) -> impl DoubleEndedIterator<Item = (&str, &Maker<G>)> {
        self.policies.iter().filter_map(|(name, maker)| Some((name.as_str(), maker.downcast_ref()?)))
    }

    /// The bot of that name, or `None` if there is none.
    pub(super) fn bot<G: Playable>(
        &self,
        game: &G,
        name: &str,
    ) -> Result<Option<Box<dyn Policy<G>>>, BadInput> {
        let Some(command) = name.strip_prefix("cmd:") else {
            return Ok(self.policies().rfind(|(own, _)| *own == name).map(|(_, make)| make(game)));
        };
        let programs = self.programs.as_ref().ok_or_else(|| {
            let cure = "If you trust it, add --allow-commands. It can do anything that you can.";
            BadInput::new(format!("the bot `{name}` would start a program"), cure)
        })?;
        let program = programs.find(command.trim())?;
        Ok(Some(Box::new(CommandBot::new(program, G::NAME, game.seats(), game.setup_json(), G::view_json))))
    }
}
