//! Plays games between chosen armies on every thread, and saves them a batch at a time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::super::is_slow;
use crate::games::{Arena, Army, Outcome, Scoring};
use crate::study::{Error, Plan, Session};

/// The games between two checkpoints, with quick bots and with slow ones.
const BATCH: u64 = 512;
const SLOW_BATCH: u64 = 32;

/// One game to play.
pub(super) struct Bout {
    pub armies: Vec<Army>,
    pub seed: u64,
    pub game: u64,
}

pub(super) struct Ring<'a> {
    pub plan: &'a Plan,
    pub arena: &'a dyn Arena,
    pub session: &'a mut Session,
}

impl Ring<'_> {
    /// The outcomes of `bout(0)` to `bout(count - 1)`, in that order.
    pub fn play(
        &mut self,
        label: &str,
        scoring: Scoring,
        count: u64,
        bout: &(dyn Fn(u64) -> Bout + Sync),
    ) -> Result<Vec<Outcome>, Error> {
        let (arena, source) = (self.arena, &self.plan.study.source);
        let bots = &self.plan.variants[0].game.lineup().bots;
        let batch = if bots.iter().any(|bot| is_slow(bot)) { SLOW_BATCH } else { BATCH };
        let mut outcomes = Vec::new();
        for first in (0..count).step_by(batch as usize) {
            let (next, end) = (AtomicU64::new(first), count.min(first + batch));
            let work = |_| {
                let (mut referee, mut played) = (None, Vec::new());
                while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < end) {
                    let Bout { armies, seed, game } = bout(index);
                    let outcome = referee.get_or_insert_with(|| arena.referee(scoring))(&armies, seed, game);
                    // Every earlier game has been taken, so the first failure is the same on any threads.
                    next.fetch_max(if outcome.is_err() { end } else { 0 }, Relaxed);
                    played.push((index, outcome));
                }
                played
            };
            let explain = |index, failure| {
                let Bout { armies, seed, game } = bout(index);
                let armies: Vec<String> = armies.iter().map(|army| arena.market().spell(army)).collect();
                let armies = armies.join(" against ");
                Error::Failure(format!("{source}, seed {seed}, game {game}, {armies}: {failure}."))
            };
            outcomes.extend(self.session.step(label, (first, count), || {
                let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
                let mut played: Vec<_> = threads.flat_map_iter(work).collect();
                played.sort_by_key(|&(index, _)| index);
                let explained = played.into_iter().map(|(at, outcome)| outcome.map_err(|e| explain(at, e)));
                explained.collect::<Result<Vec<Outcome>, Error>>()
            })?);
        }
        Ok(outcomes)
    }
}
