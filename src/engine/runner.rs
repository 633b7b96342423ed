use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{Contest, Dealer, Pairing, Tallies};
use crate::stats::Scorecard;

/// Batches grow to about this long: rare enough to cost nothing, short enough to end together.
const BATCH_TIME: Duration = Duration::from_millis(2);

/// Follows a run from outside.
pub(crate) trait Watch: Sync {
    /// `games` more games have been played, counting each variant's.
    fn played(&self, _games: u64) {}

    /// Whether to stop after the batches in hand.
    fn should_stop(&self) -> bool {
        false
    }
}

impl Watch for () {}

/// A game that could not be finished, because a bot failed or the code panicked.
#[derive(Debug)]
pub(crate) struct GameFailure {
    pub variant: usize,
    /// Counted from 0.
    pub game: u64,
    pub reason: String,
}

/// Plays every variant of a study on rayon's threads, game by game under the same luck.
pub(crate) struct Runner<'a> {
    job: Job<'a>,
    /// One a thread, kept between calls because bots can be costly to start.
    workers: Vec<Worker<'a>>,
}

/// What all threads share.
struct Job<'a> {
    contests: Vec<&'a dyn Contest>,
    pairings: Vec<Option<Pairing>>,
    seed: u64,
}

#[derive(Default)]
struct Worker<'a> {
    dealers: Vec<Box<dyn Dealer + 'a>>,
    cards: Vec<Scorecard>,
    batch: u64,
}

/// The games that no thread has taken yet.
struct Queue {
    next: AtomicU64,
    end: u64,
    failed: AtomicBool,
}

impl<'a> Runner<'a> {
    /// Each variant comes with the index of its baseline, if it has one.
    pub fn new(variants: impl IntoIterator<Item = (&'a dyn Contest, Option<usize>)>, seed: u64) -> Self {
        let (contests, baselines): (Vec<&dyn Contest>, Vec<Option<usize>>) = variants.into_iter().unzip();
        let pair = |(contest, baseline): (&&dyn Contest, Option<usize>)| {
            baseline.map(|index| Pairing::new(contest.metrics(), index, contests[index].metrics()))
        };
        let pairings = contests.iter().zip(baselines).map(pair).collect();
        let workers = (0..rayon::current_num_threads()).map(|_| Worker::default()).collect();
        Self { job: Job { contests, pairings, seed }, workers }
    }

    /// The tallies of no games, one a variant.
    pub fn empty_tallies(&self) -> Vec<Tallies> {
        self.job.empty_tallies()
    }

    /// Adds `games` to `tallies`, and returns the first game not played. That is `games.end` unless
    /// `watch` stopped the run; the games played have no gaps. After a failure, `tallies` is as it was.
    pub fn play(
        &mut self,
        games: Range<u64>,
        tallies: &mut [Tallies],
        watch: &dyn Watch,
    ) -> Result<u64, GameFailure> {
        let queue = Queue { next: games.start.into(), end: games.end, failed: false.into() };
        let workers = self.workers.par_iter_mut().with_max_len(1);
        let shares: Vec<_> = workers.map(|worker| self.job.work(worker, &queue, watch)).collect();
        let (mut finished, mut failures) = (Vec::new(), Vec::new());
        for share in shares {
            share.map(|share| finished.push(share)).unwrap_or_else(|failure| failures.push(failure));
        }
        if let Some(first) = failures.into_iter().min_by_key(|failure| failure.game) {
            return Err(first);
        }
        for share in finished {
            tallies.iter_mut().zip(&share).for_each(|(tallies, more)| tallies.merge(more));
        }
        Ok(queue.next.into_inner().min(games.end))
    }
}

impl<'a> Job<'a> {
    fn empty_tallies(&self) -> Vec<Tallies> {
        let variants = self.contests.iter().zip(&self.pairings);
        variants.map(|(contest, pairing)| Tallies::new(contest.metrics().len(), pairing.as_ref())).collect()
    }

    fn work(
        &self,
        worker: &mut Worker<'a>,
        queue: &Queue,
        watch: &dyn Watch,
    ) -> Result<Vec<Tallies>, GameFailure> {
        let mut tallies = self.empty_tallies();
        while !watch.should_stop() && !queue.failed.load(Relaxed) {
            let size = worker.batch.max(1);
            let first = queue.next.fetch_add(size, Relaxed);
            if first >= queue.end {
                break;
            }
            let (batch, began) = (first..queue.end.min(first + size), Instant::now());
            self.play_batch(worker, batch.clone(), &mut tallies)
                .inspect_err(|_| queue.failed.store(true, Relaxed))?;
            worker.batch = if began.elapsed() < BATCH_TIME { (batch.end - first) * 2 } else { size / 2 };
            watch.played((batch.end - first) * self.contests.len() as u64);
        }
        Ok(tallies)
    }

    fn play_batch(
        &self,
        worker: &mut Worker<'a>,
        batch: Range<u64>,
        tallies: &mut [Tallies],
    ) -> Result<(), GameFailure> {
        if worker.dealers.is_empty() {
            worker.dealers = self.contests.iter().map(|contest| contest.dealer()).collect();
            worker.cards =
                self.contests.iter().map(|contest| Scorecard::new(contest.metrics().len())).collect();
        }
        for game in batch {
            for (variant, (dealer, card)) in worker.dealers.iter_mut().zip(&mut worker.cards).enumerate() {
                card.clear();
                match catch_unwind(AssertUnwindSafe(|| dealer.play(self.seed, game, card))) {
                    Ok(Ok(())) => tallies[variant].add(card),
                    Ok(Err(failure)) => {
                        return Err(GameFailure { variant, game, reason: failure.to_string() });
                    }
                    Err(_) => return Err(GameFailure { variant, game, reason: "the code panicked".into() }),
                }
            }
            for ((tallies, card), pairing) in tallies.iter_mut().zip(&worker.cards).zip(&self.pairings) {
                if let Some(pairing) = pairing {
                    tallies.add_pair(pairing, card, &worker.cards[pairing.baseline]);
                }
            }
        }
        Ok(())
    }
}
