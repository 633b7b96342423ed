//! Gives variants with `"best"` seats their armies before they are played.

use std::collections::HashMap;

use super::matchups::{MatchupPlayer, explain};
use super::session::Session;
use crate::engine::Luck;
use crate::games::{ArmyGames, Scoring, SearchOptions};
use crate::study::Error;
use crate::study::armies::{self, FoundArmies};
use crate::study::plan::{Study, Variant, facts};

/// The searches that a session has made, and how hard it makes the next.
pub(crate) struct ArmySearches {
    found: HashMap<String, FoundArmies>,
    /// A search plays one part in this many of its games. `tune` raises it while it only looks around.
    pub divisor: u64,
}

impl Default for ArmySearches {
    fn default() -> Self {
        Self { found: HashMap::new(), divisor: 1 }
    }
}

/// A search has a seed of its own, so that the games that are reported are fresh.
fn search_seed(seed: u64) -> u64 {
    Luck::of_game(seed, u64::MAX - 1).stream([]).bits()
}

impl Session {
    /// The variants, each with its best armies if it asks for them. Variants that differ only in their bots share
    /// one search.
    pub fn with_best_armies(&mut self, variants: &[Variant], seed: u64) -> Result<Vec<Variant>, Error> {
        variants.iter().map(|variant| self.search_once(variant, seed)).collect()
    }

    fn search_once(&mut self, variant: &Variant, seed: u64) -> Result<Variant, Error> {
        let Some((games, options)) = variant.army_search()? else { return Ok(variant.clone()) };
        let mut facts = facts(variant);
        facts.retain(|name, _| !["`bots", "`rotate", "`remove_luck"].iter().any(|key| name.starts_with(key)));
        let key = format!("{facts:?} {seed} {}", self.searches.divisor);
        if !self.searches.found.contains_key(&key) {
            let found = self.search(&variant.name, &*games, &options, seed)?;
            self.searches.found.insert(key.clone(), found);
        }
        Ok(variant.with_armies(&self.searches.found[&key])?)
    }

    fn search(
        &mut self,
        name: &str,
        games: &dyn ArmyGames,
        options: &SearchOptions,
        seed: u64,
    ) -> Result<FoundArmies, Error> {
        let effort = (search_seed(seed), self.searches.divisor);
        let mut player = MatchupPlayer::new(games, self);
        armies::search(games.market(), options, effort, &mut |label, count, pick| {
            player.play(&format!("{name}: {label}"), Scoring::Printed, count, pick)
        })
    }
}

impl Study {
    /// The variant with the armies that a run finds for it, searched for with no progress bar and no checkpoint.
    pub fn with_best_armies(&self, variant: &Variant) -> Result<Variant, Error> {
        let Some((games, options)) = variant.army_search()? else { return Ok(variant.clone()) };
        let effort = (search_seed(self.header.seed), 1);
        let found = armies::search(games.market(), &options, effort, &mut |_, count, pick| {
            let played = games.play(Scoring::Printed, 0..count, pick);
            played.map_err(|failure| explain(&self.source, games.market(), &pick(failure.game), &failure))
        })?;
        Ok(variant.with_armies(&found)?)
    }
}
