use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::counter::Counter;
use super::{BotFailure, Progress, Simulation, Simulator};
use crate::stats::{Batch, Scorecard};

/// Batches grow to about this long: rare enough to cost nothing, short enough to end together.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// A thread sends its games this often,
const SEND_INTERVAL: Duration = Duration::from_millis(250);
/// or sooner if their records reach this size.
const SEND_BYTES: usize = 128 << 10;
/// A sweep with more metrics than this in all is large: their tallies take over 10 MB.
const MANY_METRICS: usize = 50_000;
/// The variants of a large sweep whose bots a thread keeps. The others get theirs anew for each game.
const MOST_SEATED: usize = 128;

/// A game that could not be finished, because a bot failed or the code panicked.
#[derive(Debug)]
pub(crate) struct GameFailure {
    pub variant: usize,
    /// Counted from 0.
    pub game: u64,
    pub reason: String,
}

/// What one thread has played since it last sent its output.
pub(crate) struct WorkerOutput {
    pub progress: Progress,
    /// A [`Batch`] for each range of its games, if records are kept.
    pub records: Vec<u8>,
}

/// Plays every variant of a study on rayon's threads, game by game under the same luck.
pub(crate) struct Runner<'a> {
    simulations: Vec<&'a dyn Simulation>,
    counter: Arc<Counter>,
    /// Whether it has so many metrics that threads keep no tallies of their own, and few bots.
    is_large: bool,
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
    /// Those of `games` that `progress` lacks.
    pub fn new(games: Range<u64>, progress: &Progress) -> Self {
        Self {
            games: Mutex::new(progress.missing(games).into()),
            begun: progress.begun.clone(),
            stopped: false.into(),
        }
    }

    /// Asks each thread to send what it has, and play no more.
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
        variants: impl IntoIterator<Item = (&'a dyn Simulation, Option<usize>)>,
        seed: u64,
        recording: bool,
    ) -> Self {
        let (simulations, baselines): (Vec<&dyn Simulation>, Vec<Option<usize>>) =
            variants.into_iter().unzip();
        let counter = Arc::new(Counter::new(&simulations, baselines));
        Self { simulations, is_large: counter.metrics() > MANY_METRICS, counter, seed, recording }
    }

    /// The progress of no games.
    pub fn no_progress(&self) -> Progress {
        Progress::new(self.counter.empty_tallies())
    }

    /// Plays until `queue` is empty or stopped. Each thread calls `send` a few times a second, so that
    /// whoever keeps the progress never has to wait for a slow game to save the others.
    pub fn play(&self, queue: &Queue, send: &(dyn Fn(WorkerOutput) + Sync)) -> Result<(), GameFailure> {
        let threads = (0..rayon::current_num_threads()).into_par_iter().with_max_len(1);
        let failures = threads.filter_map(|_| {
            let first = queue.take(1)?;
            Worker::new(self, queue, send).work(first).inspect_err(|_| queue.close()).err()
        });
        // Without the scope, a pool of one would play on the caller's thread, whose end ends the bots' programs.
        rayon::scope(|_| failures.min_by_key(|failure| failure.game)).map_or(Ok(()), Err)
    }

    fn simulator(&self, variant: usize) -> Box<dyn Simulator + 'a> {
        let simulation = self.simulations[variant];
        if self.recording { simulation.recording_simulator() } else { simulation.simulator() }
    }

    fn empty_output(&self) -> WorkerOutput {
        let progress = if self.is_large { Progress::new(Vec::new()) } else { self.no_progress() };
        WorkerOutput { progress, records: Vec::new() }
    }
}

/// One thread's part of a run.
struct Worker<'a> {
    runner: &'a Runner<'a>,
    queue: &'a Queue,
    send: &'a (dyn Fn(WorkerOutput) + Sync),
    simulators: Vec<Box<dyn Simulator + 'a>>,
    cards: Vec<Scorecard>,
    output: WorkerOutput,
    last_sent: Instant,
}

impl<'a> Worker<'a> {
    fn new(runner: &'a Runner<'a>, queue: &'a Queue, send: &'a (dyn Fn(WorkerOutput) + Sync)) -> Self {
        let card = |simulation: &&dyn Simulation| match (runner.recording, simulation.metrics().len()) {
            (true, metrics) => Scorecard::with_tables(metrics, simulation.tables().len()),
            (false, metrics) => Scorecard::new(metrics),
        };
        let cards: Vec<Scorecard> = runner.simulations.iter().map(card).collect();
        let seated = if runner.is_large { cards.len().min(MOST_SEATED) } else { cards.len() };
        let simulators = (0..seated).map(|variant| runner.simulator(variant)).collect();
        Self {
            runner,
            queue,
            send,
            simulators,
            cards,
            output: runner.empty_output(),
            last_sent: Instant::now(),
        }
    }

    fn work(mut self, first: Range<u64>) -> Result<(), GameFailure> {
        let mut next = Some(first);
        while let Some(batch) = next {
            let (size, began) = (batch.end - batch.start, Instant::now());
            if size > 1 && self.queue.begun.range(batch.clone()).next().is_none() {
                self.play_batch(batch)?;
            } else {
                batch.into_iter().try_for_each(|game| self.play_interruptibly(game))?;
            }
            next = self.queue.take(if began.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) });
            if self.runner.is_large
                || self.last_sent.elapsed() > SEND_INTERVAL
                || self.output.records.len() > SEND_BYTES
            {
                self.send_output();
            }
        }
        (self.send)(self.output);
        Ok(())
    }

    fn play_batch(&mut self, games: Range<u64>) -> Result<(), GameFailure> {
        let batch = self.runner.recording.then(|| Batch::open(&games, &mut self.output.records));
        for game in games.clone() {
            (0..self.cards.len()).try_for_each(|variant| self.play_one(variant, game))?;
            self.count(game);
        }
        self.close(games, batch);
        Ok(())
    }

    /// Plays one game of each variant, and between any two of them can send its output or stop.
    fn play_interruptibly(&mut self, game: u64) -> Result<(), GameFailure> {
        let begun = self.queue.begun.get(&game).map_or(&[][..], Vec::as_slice);
        for variant in 0..self.cards.len() {
            if begun
                .get(variant)
                .is_some_and(|packed| self.cards[variant].unpack(&mut &packed[..], |_| true).is_some())
            {
                continue;
            }
            let stopped = self.queue.stopped.load(Relaxed);
            if stopped || self.last_sent.elapsed() > SEND_INTERVAL {
                let pack = |card: &Scorecard| {
                    let mut bytes = Vec::new();
                    card.pack(&mut bytes, |_| true);
                    bytes
                };
                self.output.progress.begun.insert(game, self.cards[..variant].iter().map(pack).collect());
                self.send_output();
            }
            if stopped {
                return Ok(());
            }
            self.play_one(variant, game)?;
        }
        let games = game..game + 1;
        let batch = self.runner.recording.then(|| Batch::open(&games, &mut self.output.records));
        self.count(game);
        self.close(games, batch);
        Ok(())
    }

    #[inline]
    fn play_one(&mut self, variant: usize, game: u64) -> Result<(), GameFailure> {
        let (card, seed, mut passing) = (&mut self.cards[variant], self.runner.seed, None);
        let simulator = match self.simulators.get_mut(variant) {
            Some(kept) => kept,
            None => passing.insert(self.runner.simulator(variant)),
        };
        card.clear();
        let played = catch_unwind(AssertUnwindSafe(|| simulator.play(seed, game, card)));
        let played = played.unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)));
        played.map_err(|failure| GameFailure { variant, game, reason: failure.to_string() })
    }

    /// Adds the cards, which hold one game of every variant, to the output.
    #[inline]
    fn count(&mut self, game: u64) {
        let Self { runner, cards, output, .. } = self;
        if runner.is_large {
            output.progress.uncounted.push((Arc::clone(&runner.counter), game, cards.clone()));
        } else {
            runner.counter.count(game, cards, &mut output.progress.tallies);
        }
        if runner.recording {
            for (card, simulation) in cards.iter().zip(&runner.simulations) {
                let metrics = simulation.metrics();
                card.pack(&mut output.records, |index| !metrics[index].chart_only);
            }
        }
    }

    fn close(&mut self, games: Range<u64>, opened_at: Option<usize>) {
        if let Some(start) = opened_at {
            Batch::close(start, &mut self.output.records);
        }
        self.output.progress.done.push(games);
    }

    fn send_output(&mut self) {
        (self.send)(std::mem::replace(&mut self.output, self.runner.empty_output()));
        self.last_sent = Instant::now();
    }
}
