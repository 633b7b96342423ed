use serde_json::{Map, Value};

use super::bot_maker::default_bot;
use super::capabilities::CheckFile;
use super::dyn_game::ConfiguredGame;
use super::{ExternalBots, Playable, Starter, pig};
use crate::bots::{HeuristicOptions, options_of};
use crate::engine::Policy;
use crate::input::{BadInput, Settings, suggest};

/// The games that studies can name.
#[derive(Clone, Debug)]
pub struct Registry {
    games: Vec<GameType>,
    pub(crate) external_bots: ExternalBots,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct GameType {
    pub name: &'static str,
    pub rules_version: u32,
    pub bots: &'static [&'static str],
    /// The bot that plays where a study names none.
    pub default_bot: &'static str,
    /// Whether it has the learned value that `remove_luck` needs.
    pub has_value: bool,
    /// Each style of its heuristic, with the options that it stands for.
    styles: &'static [(&'static str, &'static str)],
    /// Every option of the bot of that name with its value, if it is a heuristic.
    pub options: fn(&str) -> Option<Map<String, Value>>,
    pub prepare: fn(&Settings) -> Result<Box<dyn ConfiguredGame>, BadInput>,
    pub starter: fn() -> Starter,
    pub check: CheckFile,
}

impl GameType {
    /// The game's own bots that take no number, and its heuristic in each style.
    pub fn simple_bots(&self) -> impl Iterator<Item = String> {
        let plain = self.bots.iter().filter(|name| !name.contains(':')).map(|&name| name.to_owned());
        plain.chain(self.styles.iter().map(|(style, _)| format!("heuristic:{style}")))
    }
}

impl Registry {
    /// The games that come with Norn.
    pub fn standard() -> Self {
        Self { games: Vec::new(), external_bots: ExternalBots::default() }
            // One line a game.
            .with_game::<super::heroscape::Heroscape>()
            .with_game::<pig::Pig>()
            .with_game::<super::valhalla::Valhalla>()
    }

    /// Adds a game, in place of any other of its name.
    pub fn with_game<G: Playable>(mut self) -> Self {
        self.games.retain(|entry| entry.name != G::NAME);
        let prepare =
            |settings: &Settings| Ok(Box::new(G::from_settings(settings)?) as Box<dyn ConfiguredGame>);
        self.games.push(GameType {
            name: G::NAME,
            rules_version: G::RULES_VERSION,
            bots: G::BOTS,
            default_bot: default_bot::<G>(),
            has_value: G::capabilities().learning.is_some(),
            styles: G::Options::STYLES,
            options: options_of::<G::Options>,
            prepare,
            starter: G::capabilities().starter,
            check: G::capabilities().check,
        });
        self
    }

    /// Adds a bot that studies of `G` can name. `make` is called for each seat on each thread.
    pub fn with_bot<G: Playable, P: Policy<G> + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&G) -> P + Send + Sync + 'static,
    ) -> Self {
        self.external_bots.add::<G>(name, Box::new(move |game| Box::new(make(game))));
        self
    }

    pub(crate) fn games(&self) -> &[GameType] {
        &self.games
    }

    pub(crate) fn find(&self, name: &str) -> Result<GameType, BadInput> {
        let found = self.games.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            BadInput::new(
                format!("unknown game `{name}`"),
                suggest(name, self.games.iter().map(|game| game.name)),
            )
        })
    }
}
