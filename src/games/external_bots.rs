use std::any::Any;
use std::sync::Arc;

use super::Playable;
use super::bot_maker::{bot, default_bot};
use crate::bots::{BotName, CommandBot, Programs};
use crate::engine::{Game, Policy};
use crate::input::{BadInput, Place, Source};
use crate::learn::Model;

type Maker<G> = Box<dyn Fn(&G) -> Box<dyn Policy<G>> + Send + Sync>;

/// The bots that users bring: their own in Rust, their programs, and their models for the expert.
#[derive(Clone, Debug, Default)]
pub(crate) struct ExternalBots {
    /// Each with its name and the [`Maker`] for its game.
    policies: Vec<(String, Arc<dyn Any + Send + Sync>)>,
    /// `None` unless the user has allowed commands.
    pub programs: Option<Programs>,
    /// The study, from whose folder the paths of models start.
    pub named_in: Option<Source>,
    /// Each with its file's name as the study writes it.
    models: Vec<(String, Arc<Model>)>,
}

impl ExternalBots {
    pub(super) fn add<G: Game>(&mut self, name: &str, maker: Maker<G>) {
        self.policies.push((name.to_owned(), Arc::new(maker)));
    }

    /// The names of the Rust bots for `G`, each with its maker.
    pub(super) fn policies<G: Game>(&self) -> impl DoubleEndedIterator<Item = (&str, &Maker<G>)> {
        self.policies.iter().filter_map(|(name, maker)| Some((name.as_str(), maker.downcast_ref()?)))
    }

    /// These with the models that `bots` name, read from their files.
    pub(super) fn with_models<G: Playable>(&self, bots: &[String]) -> Result<Self, BadInput> {
        let mut with = self.clone();
        let Some(learning) = G::capabilities().learning else { return Ok(with) };
        for file in bots.iter().filter_map(|name| BotName::parse(name).model()) {
            if with.model(file).is_none() {
                let source = Source::find(file, "models", self.named_in.as_ref())?;
                let model = Model::from_text(learning.layout, &source.text()?);
                with.models
                    .push((file.to_owned(), Arc::new(model.map_err(|error| error.at(Place::new(&source)))?)));
            }
        }
        Ok(with)
    }

    pub(super) fn model(&self, file: &str) -> Option<Arc<Model>> {
        self.models.iter().find(|(name, _)| name == file).map(|(_, model)| Arc::clone(model))
    }

    /// The bot of that name, or `None` if there is none.
    pub(super) fn bot<G: Playable>(
        &self,
        game: &G,
        name: &str,
    ) -> Result<Option<Box<dyn Policy<G>>>, BadInput> {
        let BotName::Command(command) = BotName::parse(name) else {
            return Ok(self.policies().rfind(|(own, _)| *own == name).map(|(_, make)| make(game)));
        };
        let programs = self.programs.as_ref().ok_or_else(|| {
            let cure = "If you trust it, add --allow-commands. It can do anything that you can.";
            BadInput::new(format!("the bot `{name}` would start a program"), cure)
        })?;
        let program = programs.find(command)?;
        let built_in = bot(game, default_bot::<G>()).ok();
        Ok(Some(Box::new(CommandBot::new(
            program,
            G::NAME,
            game.seats(),
            game.setup_json(),
            G::view_json,
            built_in,
        ))))
    }
}
