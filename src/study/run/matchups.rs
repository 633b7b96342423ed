//! Plays games between chosen armies, and saves their outcomes a batch at a time.

use super::session::Session;
use crate::bots::BotName;
use crate::engine::GameFailure;
use crate::games::{ArmyGames, Market, Matchup, Outcome, Scoring};
use crate::input::Source;
use crate::study::Error;

/// The games between two checkpoints, with quick bots and with slow ones.
const BATCH: u64 = 512;
const SLOW_BATCH: u64 = 32;

pub(crate) struct MatchupPlayer<'a> {
    pub games: &'a dyn ArmyGames,
    pub session: &'a mut Session,
}

impl<'a> MatchupPlayer<'a> {
    pub fn new(games: &'a dyn ArmyGames, session: &'a mut Session) -> Self {
        Self { games, session }
    }

    /// The outcomes of `pick(0)` to `pick(count - 1)`, in that order.
    pub fn play(
        &mut self,
        label: &str,
        scoring: Scoring,
        count: u64,
        pick: &(dyn Fn(u64) -> Matchup + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let (games, source) = (self.games, self.session.study().source.clone());
        let is_slow = games.lineup().bots.iter().any(|bot| BotName::parse(bot).is_slow());
        let batch = if is_slow { SLOW_BATCH } else { BATCH };
        let mut outcomes = Vec::new();
        for first in (0..count).step_by(batch as usize) {
            outcomes.extend(self.session.step(label, (first, count), || {
                let played = games.play(scoring, first..count.min(first + batch), pick);
                played.map_err(|failure| explain(&source, games.market(), &pick(failure.game), &failure))
            })?);
        }
        Ok(outcomes)
    }
}

pub(super) fn explain(source: &Source, market: &Market, matchup: &Matchup, failure: &GameFailure) -> Error {
    let Matchup { armies, seed, game } = matchup;
    let spell =
        |army: &Vec<usize>| if army.is_empty() { "the study's army".into() } else { market.spell(army) };
    let armies = armies.iter().map(spell).collect::<Vec<_>>().join(" against ");
    Error::Failure(format!("{source}, seed {seed}, game {game}, {armies}: {}.", failure.reason))
}
