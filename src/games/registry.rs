use super::fixture::Prepared;
use super::{Playable, pig};
use crate::input::{BadInput, Settings, suggest};

/// The games that studies can name.
#[derive(Clone, Debug)]
pub struct Registry {
    games: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub name: &'static str,
    pub bots: &'static [&'static str],
    pub prepare: fn(&Settings) -> Result<Box<dyn Prepared>, BadInput>,
}

impl Registry {
    /// The games that come with Norn.
    pub fn standard() -> Self {
        Self { games: Vec::new() }
            // One line a game.
            .with_game::<pig::Pig>()
    }

    /// Adds a game, in place of any other of its name.
    pub fn with_game<G: Playable>(mut self) -> Self {
        self.games.retain(|entry| entry.name != G::NAME);
        let prepare = |settings: &Settings| Ok(Box::new(G::from_settings(settings)?) as Box<dyn Prepared>);
        self.games.push(Entry { name: G::NAME, bots: G::BOTS, prepare });
        self
    }

    pub(crate) fn games(&self) -> &[Entry] {
        &self.games
    }

    pub(crate) fn find(&self, name: &str) -> Result<Entry, BadInput> {
        let found = self.games.iter().find(|entry| entry.name.eq_ignore_ascii_case(name.trim()));
        found.copied().ok_or_else(|| {
            BadInput::new(
                format!("unknown game `{name}`"),
                suggest(name, self.games.iter().map(|game| game.name)),
            )
        })
    }
}
