//! Plays games between chosen armies, and saves their outcomes a batch at a time.

use super::session::Session;
use crate::games::{ArmyGames, Matchup, Outcome, Scoring};
use crate::study::Error;

/// The games between two checkpoints, with quick bots and with slow ones.
const BATCH: u64 = 512;
const SLOW_BATCH: u64 = 32;

pub(crate) struct MatchupPlayer<'a> {
    pub games: &'a dyn ArmyGames,
    pub session: &'a mut Session,
    /// Whether a game takes so long that fewer should be at risk between checkpoints.
    pub is_slow: bool,
}

impl MatchupPlayer<'_> {
    /// The outcomes of `pick(0)` to `pick(count - 1)`, in that order.
    pub fn play(
        &mut self,
        label: &str,
        scoring: Scoring,
        count: u64,
        pick: &(dyn Fn(u64) -> Matchup + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let (games, source) = (self.games, self.session.study().source.to_string());
        let batch = if self.is_slow { SLOW_BATCH } else { BATCH };
        let mut outcomes = Vec::new();
        for first in (0..count).step_by(batch as usize) {
            outcomes.extend(self.session.step(label, (first, count), || {
                games.play(scoring, first..count.min(first + batch), pick).map_err(|failure| {
                    let Matchup { armies, seed, game } = pick(failure.game);
                    let armies: Vec<String> = armies.iter().map(|army| games.market().spell(army)).collect();
                    let (armies, reason) = (armies.join(" against "), failure.reason);
                    Error::Failure(format!("{source}, seed {seed}, game {game}, {armies}: {reason}."))
                })
            })?);
        }
        Ok(outcomes)
    }
}
