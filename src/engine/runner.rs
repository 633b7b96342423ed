use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::notable::Watch;
use super::{BotFailure, Contest, Dealer, Ledger, Pairing, Tallies};
use crate::stats::{Batch, Scorecard};

/// Batches grow to about this long: rare enough to cost nothing, short enough to end together.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// A thread hands in its games this often,
const HAND_IN_TIME: Duration = Duration::from_millis(250);
/// or sooner if their records reach this size.
const HAND_IN_BYTES: usize = 128 << 10;

/// A game that could not be finished, because a bot failed or the code panicked.
#[derive(Debug)]
pub(crate) struct GameFailure {
    pub variant: usize,
    /// Counted from 0.
    pub game: u64,
    pub reason: String,
}

/// What one thread has played since it last handed in.
pub(crate) struct Share {
    pub ledger: Ledger,
    /// A [`Batch`] for each range of its games, if records are kept.
    pub records: Vec<u8>,
}

/// Plays every variant of a study on rayon's threads, game by game under the same luck.
pub(crate) struct Runner<'a> {
    contests: Vec<&'a dyn Contest>,
    pairings: Vec<Option<Pairing>>,
    watches: Vec<Watch>,
    seed: u64,
    recording: bool,
}

/// The games that no thread has taken yet, with the cards of those that were begun before.
pub(crate) struct Queue {
    games: Mutex<VecDeque<Range<u64>>>,
    begun: std::collections::BTreeMap<u64, Vec<Vec<u8>>>,
    stopped: AtomicBool,
}

impl Queue {
    /// Those of `games` that `ledger` lacks.
    pub fn new(games: Range<u64>, ledger: &Ledger) -> Self {
        Self {
            games: Mutex::new(ledger.missing(games).into()),
            begun: ledger.begun.clone(),
            stopped: false.into(),
        }
    }

    /// Asks each thread to hand in what it has, and play no more.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
        self.close();
    }

    /// Lets each thread finish its batch, so that the first failure is the same on any number of threads.
    fn close(&self) {
        self.games.lock().expect("no thread panics with the lock").clear();
    }

    fn take(&self, most: u64) -> Option<Range<u64>> {
        let mut games = self.games.lock().expect("no thread panics with the lock");
        let Range { start, end } = games.pop_front()?;
        if start + most < end {
            games.push_front(start + most..end);
        }
        Some(start..end.min(start + most))
    }
}

impl<'a> Runner<'a> {
    /// Each variant comes with the index of its baseline, if it has one.
    pub fn new(
        variants: impl IntoIterator<Item = (&'a dyn Contest, Option<usize>)>,
        seed: u64,
        recording: bool,
    ) -> Self {
        let (contests, baselines): (Vec<&dyn Contest>, Vec<Option<usize>>) = variants.into_iter().unzip();
        let pair = |(contest, baseline): (&&dyn Contest, Option<usize>)| {
            baseline.map(|index| Pairing::new(contest.metrics(), index, contests[index].metrics()))
        };
        let pairings = contests.iter().zip(baselines).map(pair).collect();
        let watches =
            contests.iter().map(|contest| Watch::new(contest.metrics(), &contest.telling())).collect();
        Self { contests, pairings, watches, seed, recording }
    }

    /// The ledger of no games.
    pub fn empty_ledger(&self) -> Ledger {
        let variants = self.contests.iter().zip(&self.pairings).zip(&self.watches);
        let empty = variants.map(|((contest, pairing), watch)| {
            Tallies::new(contest.metrics().len(), pairing.as_ref(), watch)
        });
        Ledger::new(empty.collect())
    }

    /// Plays until `queue` is empty or stopped. Each thread calls `hand_in` a few times a second, so that
    /// whoever keeps the ledger never has to wait for a slow game to save the others.
    pub fn play(&self, queue: &Queue, hand_in: &(dyn Fn(Share) + Sync)) -> Result<(), GameFailure> {
        let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let failures = threads.filter_map(|_| {
            let first = queue.take(1)?;
            Worker::new(self, queue, hand_in).work(first).inspect_err(|_| queue.close()).err()
        });
        // Without the scope, a pool of one would play on the caller's thread, whose end ends the bots' programs.
        rayon::scope(|_| failures.min_by_key(|failure| failure.game)).map_or(Ok(()), Err)
    }

    fn empty_share(&self) -> Share {
        Share { ledger: self.empty_ledger(), records: Vec::new() }
    }
}

/// One thread's part of a run.
struct Worker<'a> {
    runner: &'a Runner<'a>,
    queue: &'a Queue,
    hand_in: &'a (dyn Fn(Share) + Sync),
    dealers: Vec<Box<dyn Dealer + 'a>>,
    cards: Vec<Scorecard>,
    share: Share,
    handed_in: Instant,
}

impl<'a> Worker<'a> {
    fn new(runner: &'a Runner<'a>, queue: &'a Queue, hand_in: &'a (dyn Fn(Share) + Sync)) -> Self {
        let seat = |&contest: &&'a dyn Contest| match (runner.recording, contest.metrics().len()) {
            (true, metrics) => {
                (contest.recording_dealer(), Scorecard::with_tables(metrics, contest.tables().len()))
            }
            (false, metrics) => (contest.dealer(), Scorecard::new(metrics)),
        };
        let (dealers, cards) = runner.contests.iter().map(seat).unzip();
        Self {
            runner,
            queue,
            hand_in,
            dealers,
            cards,
            share: runner.empty_share(),
            handed_in: Instant::now(),
        }
    }

    fn work(mut self, first: Range<u64>) -> Result<(), GameFailure> {
        let mut next = Some(first);
        while let Some(batch) = next {
            let (size, began) = (batch.end - batch.start, Instant::now());
            if size > 1 && self.queue.begun.range(batch.clone()).next().is_none() {
                self.play_quickly(batch)?;
            } else {
                batch.into_iter().try_for_each(|game| self.play_slowly(game))?;
            }
            next = self.queue.take(if began.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) });
            if self.handed_in.elapsed() > HAND_IN_TIME || self.share.records.len() > HAND_IN_BYTES {
                self.hand_in_share();
            }
        }
        (self.hand_in)(self.share);
        Ok(())
    }

    fn play_quickly(&mut self, games: Range<u64>) -> Result<(), GameFailure> {
        let batch = self.runner.recording.then(|| Batch::open(&games, &mut self.share.records));
        for game in games.clone() {
            (0..self.cards.len()).try_for_each(|variant| self.deal(variant, game))?;
            self.count(game);
        }
        self.close(games, batch);
        Ok(())
    }

    /// Plays one game of each variant, and between any two of them can hand in or stop.
    fn play_slowly(&mut self, game: u64) -> Result<(), GameFailure> {
        let begun = self.queue.begun.get(&game).map_or(&[][..], Vec::as_slice);
        for variant in 0..self.cards.len() {
            if begun
                .get(variant)
                .is_some_and(|packed| self.cards[variant].unpack(&mut &packed[..], |_| true).is_some())
            {
                continue;
            }
            let stopped = self.queue.stopped.load(Relaxed);
            if stopped || self.handed_in.elapsed() > HAND_IN_TIME {
                let pack = |card: &Scorecard| {
                    let mut bytes = Vec::new();
                    card.pack(&mut bytes, |_| true);
                    bytes
                };
                self.share.ledger.begun.insert(game, self.cards[..variant].iter().map(pack).collect());
                self.hand_in_share();
            }
            if stopped {
                return Ok(());
            }
            self.deal(variant, game)?;
        }
        let games = game..game + 1;
        let batch = self.runner.recording.then(|| Batch::open(&games, &mut self.share.records));
        self.count(game);
        self.close(games, batch);
        Ok(())
    }

    #[inline]
    fn deal(&mut self, variant: usize, game: u64) -> Result<(), GameFailure> {
        let (dealer, card, seed) = (&mut self.dealers[variant], &mut self.cards[variant], self.runner.seed);
        card.clear();
        let played = catch_unwind(AssertUnwindSafe(|| dealer.play(seed, game, card)));
        let played = played.unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)));
        played.map_err(|failure| GameFailure { variant, game, reason: failure.to_string() })
    }

    /// Adds the cards, which hold one game of every variant, to the share.
    #[inline]
    fn count(&mut self, game: u64) {
        let Self { runner, cards, share, .. } = self;
        for (variant, (tallies, card)) in share.ledger.tallies.iter_mut().zip(&*cards).enumerate() {
            tallies.add(card);
            tallies.notable.add(&runner.watches[variant], game, card);
            if let Some(pairing) = &runner.pairings[variant] {
                tallies.add_pair(pairing, card, &cards[pairing.baseline]);
            }
        }
        if runner.recording {
            for (card, contest) in cards.iter().zip(&runner.contests) {
                let metrics = contest.metrics();
                card.pack(&mut share.records, |index| !metrics[index].chart_only);
            }
        }
    }

    fn close(&mut self, games: Range<u64>, opened_at: Option<usize>) {
        if let Some(start) = opened_at {
            Batch::close(start, &mut self.share.records);
        }
        self.share.ledger.done.push(games);
    }

    fn hand_in_share(&mut self) {
        (self.hand_in)(std::mem::replace(&mut self.share, self.runner.empty_share()));
        self.handed_in = Instant::now();
    }
}
