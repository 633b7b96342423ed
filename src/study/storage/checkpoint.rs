use std::fs::{self, File};
use std::io::{self, BufRead, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::log::{Log, Mark};
use crate::engine::{Progress, Tallies, WorkerOutput};
use crate::input::{BadInput, Place};
use crate::study::Error;
use crate::study::plan::Job;

/// The folder, inside a report's, that has a numbered folder for each unfinished run.
const FOLDER: &str = ".norn-checkpoints";
const STATE: &str = "state";
const FORMAT: u32 = 1;

const FIRST_SAVE: Duration = Duration::from_secs(1);
const SAVE_EVERY: Duration = Duration::from_secs(2);
/// A slow disk or a huge study is saved less often, so that saving takes one part in this many of the time.
const COST_RATIO: u32 = 60;
const SAVE_AT_LEAST_EVERY: Duration = Duration::from_secs(30);

/// The one file that is ever replaced. It says how much of the two logs counts, so all three change at once.
#[derive(Serialize, Deserialize)]
struct State {
    format: u32,
    job: Job,
    /// Games, and steps of other work, behind it.
    work: u64,
    steps: Mark,
    records: Mark,
    /// The step that is being played, by its key.
    underway: Option<(u32, Progress)>,
}

/// A checkpoint on disk, from an earlier run.
pub(crate) struct Found {
    dir: PathBuf,
    state: io::Result<State>,
}

impl Found {
    /// The checkpoints in a report's folder, oldest first.
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let found = numbers(folder).into_iter().map(|number| folder.join(FOLDER).join(number.to_string()));
        found
            .filter(|dir| dir.join(STATE).exists())
            .map(|dir| Self { state: read_state(&dir), dir })
            .collect()
    }

    pub fn job(&self) -> Result<&Job, BadInput> {
        self.state.as_ref().map(|state| &state.job).map_err(|error| damaged(&self.dir, error))
    }

    /// How far it got, or `None` if it is damaged.
    pub fn work(&self) -> Option<u64> {
        self.state.as_ref().ok().map(|state| state.work)
    }

    pub fn discard(&self) {
        // With its state gone first, a folder that is half removed is no checkpoint.
        let _ = fs::remove_file(self.dir.join(STATE));
        let _ = fs::remove_dir_all(&self.dir);
        let _ = self.dir.parent().map(fs::remove_dir);
    }
}

fn numbers(folder: &Path) -> Vec<u32> {
    let entries = folder.join(FOLDER).read_dir().into_iter().flatten().flatten();
    let mut numbers: Vec<u32> =
        entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    numbers.sort_unstable();
    numbers
}

fn read_state(dir: &Path) -> io::Result<State> {
    let bytes = fs::read(dir.join(STATE))?;
    let (_, json) = bytes
        .split_first_chunk::<9>()
        .filter(|(line, json)| checksum_line(json).as_bytes() == *line)
        .ok_or_else(|| io::Error::other("it is not as it was saved"))?;
    let state = serde_json::from_slice(json).ok().filter(|state: &State| state.format == FORMAT);
    state.ok_or_else(|| io::Error::other("another version of Norn saved it"))
}

fn checksum_line(json: &[u8]) -> String {
    format!("{:08x}\n", Mark::of(json).crc)
}

fn damaged(dir: &Path, error: &io::Error) -> BadInput {
    let cure = "Start again with --fresh in place of --resume, which discards it.";
    BadInput::new(format!("cannot resume from this checkpoint: {error}"), cure).at(Place::new(dir.display()))
}

/// The progress of the run in hand: a journal of finished steps, the step underway, and the records so far.
pub(crate) struct Checkpoint {
    dir: PathBuf,
    state: State,
    steps: Log,
    records: Log,
    /// The steps that an earlier run finished and this one has yet to ask for.
    earlier: Box<dyn BufRead>,
    saved_work: u64,
    due: Instant,
}

impl Checkpoint {
    /// Starts a new one in a report's folder, beside any others.
    pub fn start(folder: &Path, job: Job) -> Result<Self, Error> {
        let number = numbers(folder).last().map_or(1, |last| last.saturating_add(1));
        let dir = folder.join(FOLDER).join(number.to_string());
        let (steps, records) = Default::default();
        let state = State { format: FORMAT, job, work: 0, steps, records, underway: None };
        let started = fs::create_dir_all(&dir).and_then(|()| Self::open(dir.clone(), state));
        let mut checkpoint = started.map_err(|error| cannot_save(&dir, &error))?;
        checkpoint.write().map_err(|error| cannot_save(&dir, &error))?;
        Ok(checkpoint)
    }

    pub fn resume(found: Found) -> Result<Self, BadInput> {
        found
            .state
            .and_then(|state| Self::open(found.dir.clone(), state))
            .map_err(|e| damaged(&found.dir, &e))
    }

    fn open(dir: PathBuf, state: State) -> io::Result<Self> {
        let steps = Log::open(dir.join("steps"), state.steps)?;
        let records = Log::open(dir.join("records"), state.records)?;
        let (earlier, saved_work, due) = (steps.reader()?, state.work, Instant::now() + FIRST_SAVE);
        Ok(Self { dir, state, steps, records, earlier, saved_work, due })
    }

    pub fn job(&self) -> &Job {
        &self.state.job
    }

    pub fn records(&self) -> &Log {
        &self.records
    }

    /// The answer that the next step got in an earlier run, if it got one. `key` tells which step is meant.
    pub fn recall<T: DeserializeOwned>(&mut self, key: u32) -> Result<Option<T>, BadInput> {
        let mut line = String::new();
        if self.earlier.read_line(&mut line).map_err(|error| damaged(&self.dir, &error))? == 0 {
            return Ok(None);
        }
        let entry = serde_json::from_str(&line).ok().filter(|(saved, _): &(u32, T)| *saved == key);
        entry.map(|(_, answer)| Some(answer)).ok_or_else(|| self.astray())
    }

    /// Takes up the step `key` where it was left, or else from `empty`.
    pub fn begin(&mut self, key: u32, empty: impl FnOnce() -> Progress) -> Result<&Progress, BadInput> {
        if self.state.underway.as_ref().is_some_and(|(saved, _)| *saved != key) {
            return Err(self.astray());
        }
        Ok(&self.state.underway.get_or_insert_with(|| (key, empty())).1)
    }

    fn astray(&self) -> BadInput {
        damaged(&self.dir, &io::Error::other("it was playing other games than this command asks for"))
    }

    /// The progress of the step underway.
    pub fn progress(&self) -> Option<&Progress> {
        self.state.underway.as_ref().map(|(_, progress)| progress)
    }

    pub fn add(&mut self, output: WorkerOutput) -> Result<(), Error> {
        self.records.append(&output.records).map_err(|error| cannot_save(&self.dir, &error))?;
        if let Some((_, progress)) = &mut self.state.underway {
            let before = progress.played();
            progress.merge(output.progress);
            self.state.work += progress.played() - before;
        }
        Ok(())
    }

    /// Enters the tallies of the step underway in the journal, and hands them over.
    pub fn end_games(&mut self, key: u32) -> Result<Vec<Tallies>, Error> {
        let (_, progress) = self.state.underway.as_ref().expect("the step has begun");
        append_step(&mut self.steps, key, &progress.tallies)
            .map_err(|error| cannot_save(&self.dir, &error))?;
        let (_, progress) = self.state.underway.take().expect("the step has begun");
        self.state.work += 1;
        self.save_if_due().map(|()| progress.tallies)
    }

    /// Enters a step's answer in the journal.
    pub fn end(&mut self, key: u32, answer: &impl Serialize) -> Result<(), Error> {
        append_step(&mut self.steps, key, answer).map_err(|error| cannot_save(&self.dir, &error))?;
        self.state.underway = None;
        self.state.work += 1;
        self.save_if_due()
    }

    pub fn save_if_due(&mut self) -> Result<(), Error> {
        if Instant::now() < self.due { Ok(()) } else { self.save() }
    }

    pub fn save(&mut self) -> Result<(), Error> {
        if self.state.work != self.saved_work {
            let began = Instant::now();
            self.write().map_err(|error| cannot_save(&self.dir, &error))?;
            self.due = Instant::now() + (began.elapsed() * COST_RATIO).clamp(SAVE_EVERY, SAVE_AT_LEAST_EVERY);
        }
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        self.steps.sync()?;
        self.records.sync()?;
        (self.state.steps, self.state.records) = (self.steps.mark(), self.records.mark());
        let json = serde_json::to_vec(&self.state)?;
        let next = self.dir.join("next");
        let mut file = File::create(&next)?;
        file.write_all(checksum_line(&json).as_bytes())?;
        file.write_all(&json)?;
        file.sync_data()?;
        fs::rename(next, self.dir.join(STATE))?;
        self.saved_work = self.state.work;
        Ok(())
    }

    /// Removes it, and any other of the same job, whose games are now of no use.
    pub fn discard(&mut self, folder: &Path) {
        self.saved_work = self.state.work;
        self.earlier = Box::new(io::empty());
        Found { dir: self.dir.clone(), state: Err(ErrorKind::NotFound.into()) }.discard();
        Found::all_in(folder).iter().filter(|found| found.job() == Ok(self.job())).for_each(Found::discard);
    }
}

impl Drop for Checkpoint {
    /// A run that fails keeps its games too. If it cannot, the last checkpoint still stands.
    fn drop(&mut self) {
        let _ = self.save();
    }
}

fn append_step(steps: &mut Log, key: u32, answer: &impl Serialize) -> io::Result<()> {
    steps.append((serde_json::to_string(&(key, answer))? + "\n").as_bytes())
}

fn cannot_save(dir: &Path, error: &io::Error) -> Error {
    Error::Failure(format!(
        "cannot save a checkpoint in {}: {error}.\n  Once that is mended, --resume goes on from the last one.",
        dir.display()
    ))
}
