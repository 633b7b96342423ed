use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::best_armies::ArmySearches;
use super::in_memory::runner;
use super::interrupt;
use crate::engine::{GameFailure, Queue, Tallies, WorkerOutput};
use crate::input::{BadInput, Place};
use crate::study::Error;
use crate::study::plan::{Job, Plan, Study, Variant, facts};
use crate::study::results::Results;
use crate::study::storage::{Checkpoint, Found, Mark, OutputFile, OutputFolder};

/// How often a session looks for Ctrl-C.
const TICK: Duration = Duration::from_millis(40);
/// How long it then waits for the games in hand. Slower ones are left behind, and played again on resuming.
const GRACE: Duration = Duration::from_millis(150);

/// How a session speaks to whoever started it.
pub(crate) trait Console {
    /// `done` of the `total` games of the step named `label` have been played.
    fn progress(&mut self, _label: &str, _done: u64, _total: u64) {}

    /// Takes any progress off the screen.
    fn clear(&mut self) {}

    fn note(&mut self, _line: &str) {}
}

impl Console for () {}

/// What to do about the checkpoints that a folder has already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    /// Start from the first game, and keep them.
    Beside,
    /// Go on from the one that is this job's.
    Resume,
    /// Discard them.
    Fresh,
}

/// Plays games for a command, and gives it a progress bar, Ctrl-C and checkpoints.
///
/// A command resumes by being run again: each step that had finished returns at once with what it found
/// before. So a command must ask for the same steps in the same order, given the same answers.
pub(crate) struct Session {
    study: Study,
    /// Declared before the folder, so that its last save happens under the folder's lock.
    pub(super) checkpoint: Checkpoint,
    pub(super) folder: OutputFolder,
    pub(super) console: Box<dyn Console>,
    pub(super) recording: bool,
    pub searches: ArmySearches,
    #[cfg(test)]
    scratch: Option<tempfile::TempDir>,
}

enum Message {
    WorkerOutput(WorkerOutput),
    End(Result<(), GameFailure>),
}

impl Session {
    pub fn open(
        plan: &Plan,
        job: Job,
        folder: OutputFolder,
        start: Start,
        mut console: Box<dyn Console>,
    ) -> Result<Self, Error> {
        let (found, path) = (Found::all_in(folder.path()), folder.path());
        let checkpoint = if start == Start::Resume && !found.is_empty() {
            Checkpoint::resume(furthest(found, &job).map_err(|error| error.at(Place::new(path.display())))?)?
        } else {
            let (useless, kept): (Vec<_>, Vec<_>) =
                found.iter().partition(|found| start == Start::Fresh || found.work() == Some(0));
            useless.into_iter().for_each(Found::discard);
            if !kept.is_empty() {
                console.note(&format!(
                    "warning: starting from the first game, though {} has an unfinished run. Its checkpoint is \
                     kept: --resume goes on with it, and --fresh discards it.",
                    path.display()
                ));
            }
            Checkpoint::start(path, job)?
        };
        Ok(Self {
            study: plan.study.clone(),
            checkpoint,
            folder,
            console,
            recording: false,
            searches: ArmySearches::default(),
            #[cfg(test)]
            scratch: None,
        })
    }

    /// A session that shows nothing and leaves nothing behind.
    #[cfg(test)]
    pub fn unsaved(study: &Study) -> Self {
        let (plan, scratch) = (study.plan().unwrap(), tempfile::tempdir().unwrap());
        let (job, folder) = (Job::new("test", &plan, &[]), OutputFolder::open(scratch.path()).unwrap());
        let mut session = Self::open(&plan, job, folder, Start::Fresh, Box::new(())).unwrap();
        session.scratch = Some(scratch);
        session
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    /// Plays the games numbered `games` of each variant, paired. A variant's `baseline` is an index into
    /// `variants`. `label` stands beside the progress bar. [`Results::absorb`] adds up several calls.
    pub fn play(
        &mut self,
        label: &str,
        variants: &[Variant],
        seed: u64,
        games: Range<u64>,
    ) -> Result<Results, Error> {
        let variants = &self.with_best_armies(variants, seed)?;
        let played: Vec<_> =
            variants.iter().map(|variant| (key(&facts(variant)), variant.baseline)).collect();
        let key = key(&(played, seed, &games));
        let tallies = match self.checkpoint.recall::<Vec<Tallies>>(key)? {
            Some(tallies) => tallies,
            None => {
                let progress = self.checkpoint.begin(key, || runner(variants, seed, false).no_progress())?;
                let queue = Arc::new(Queue::new(games.clone(), progress));
                let total = (games.end - games.start) * variants.len() as u64;
                let messages = start_playing(variants, seed, self.recording, &queue);
                let ended = self.follow(label, total, &messages, &queue);
                queue.stop();
                self.console.clear();
                ended?.map_err(|failure| self.study.explain(&failure, variants, seed))?;
                self.checkpoint.end_games(key)?
            }
        };
        Ok(Results::new(&self.study, variants, seed, tallies))
    }

    /// Keeps the progress and the checkpoint while other threads play.
    fn follow(
        &mut self,
        label: &str,
        total: u64,
        messages: &Receiver<Message>,
        queue: &Queue,
    ) -> Result<Result<(), GameFailure>, Error> {
        let mut deadline = None;
        loop {
            self.console.progress(
                label,
                self.checkpoint.progress().map_or(0, |progress| progress.played()),
                total,
            );
            if deadline.is_none() && interrupt::heed() {
                queue.stop();
                deadline = Some(Instant::now() + GRACE);
            }
            match messages.recv_timeout(TICK) {
                Ok(Message::WorkerOutput(output)) => self.checkpoint.add(output)?,
                Ok(Message::End(ended)) => {
                    if ended.is_err() {
                        // Ctrl-C reaches external bots too, and one may die of it before this process hears.
                        std::thread::sleep(TICK);
                    }
                    return if interrupt::heed() { Err(self.interrupted()) } else { Ok(ended) };
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::Failure("the threads that play the games have failed".into()));
                }
            }
            match deadline {
                Some(deadline) if Instant::now() > deadline => return Err(self.interrupted()),
                Some(_) => {}
                None => self.checkpoint.save_if_due()?,
            }
        }
    }

    fn interrupted(&mut self) -> Error {
        if let Err(error) = self.checkpoint.save() {
            return error;
        }
        self.console.note("Stopped and saved. To go on, run the same command with --resume.");
        Error::Interrupted
    }

    /// Step `done + 1` of `total` of some work that plays games in its own way, or fits a model. Its answer
    /// is saved whole or not at all, so keep a step to a second or two. Floats in it must be finite.
    pub fn step<T: Serialize + DeserializeOwned>(
        &mut self,
        label: &str,
        (done, total): (u64, u64),
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        let key = key(&(label, done, total));
        if let Some(answer) = self.checkpoint.recall(key)? {
            return Ok(answer);
        }
        self.console.progress(label, done, total);
        let answer = work().and_then(|answer| self.checkpoint.end(key, &answer).map(|()| answer));
        if interrupt::heed() { Err(self.interrupted()) } else { answer }
    }

    pub fn folder(&self) -> &std::path::Path {
        self.folder.path()
    }

    /// Puts `files` in place of the folder's earlier results, drops the checkpoint, and returns the folder.
    pub fn finish(mut self, files: &[OutputFile]) -> Result<PathBuf, Error> {
        let skipped = self.folder.replace(files)?;
        Ok(self.close(&skipped))
    }

    pub(super) fn close(mut self, skipped: &[String]) -> PathBuf {
        self.console.clear();
        skipped.iter().for_each(|warning| self.console.note(&format!("warning: {warning}")));
        self.checkpoint.discard(self.folder.path());
        self.folder.path().to_owned()
    }
}

/// The checkpoint of `job` that got furthest, or else how the job differs from the latest.
fn furthest(found: Vec<Found>, job: &Job) -> Result<Found, BadInput> {
    let (own, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|found| found.job() == Ok(job));
    match own.into_iter().max_by_key(Found::work) {
        Some(found) => Ok(found),
        None => Err(changed(others.last().expect("there is a checkpoint").job()?, job)),
    }
}

/// The refusal to resume `earlier` as `job`.
pub(super) fn changed(earlier: &Job, job: &Job) -> BadInput {
    BadInput::new(
        format!(
            "cannot resume, because this is not the run that was saved here: {}",
            earlier.changes_in(job)
        ),
        "Undo the change, or leave out --resume to start from the first game.",
    )
}

fn key(step: &impl Serialize) -> u32 {
    Mark::of(&serde_json::to_vec(step).expect("every key is a string")).crc
}

/// Plays on threads that own all they need, so that the session can leave them in the middle of a game.
fn start_playing(variants: &[Variant], seed: u64, recording: bool, queue: &Arc<Queue>) -> Receiver<Message> {
    // Threads wait while the channel is full, so a slow disk cannot make records pile up in memory.
    let (sender, receiver) = sync_channel(1);
    let (variants, queue) = (variants.to_vec(), Arc::clone(queue));
    std::thread::spawn(move || {
        let send = |output| drop(sender.send(Message::WorkerOutput(output)));
        let ended = runner(&variants, seed, recording).play(&queue, &send);
        drop(sender.send(Message::End(ended)));
    });
    receiver
}
