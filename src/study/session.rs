use std::ops::Range;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Error, OutputFile, OutputFolder, Results, Study, Variant};

/// How a session speaks to whoever started it.
pub(crate) trait Console {
    /// `done` of the `total` games of the step named `label` have been played.
    fn progress(&mut self, _label: &str, _done: u64, _total: u64) {}

    /// Takes any progress off the screen.
    fn clear(&mut self) {}

    fn note(&mut self, _line: &str) {}
}

impl Console for () {}

/// The one door through which a command plays games, with progress, Ctrl-C and checkpoints behind it.
///
/// A command resumes by being run again: each step that had finished returns at once with what it found
/// before. So a command must ask for the same steps in the same order, given the same answers.
pub(crate) struct Session {
    study: Study,
    folder: Option<OutputFolder>,
    console: Box<dyn Console>,
}

impl Session {
    pub fn open(study: &Study, folder: OutputFolder, console: Box<dyn Console>) -> Self {
        Self { study: study.clone(), folder: Some(folder), console }
    }

    /// A session that shows nothing and saves nothing.
    #[cfg(test)]
    pub fn unsaved(study: &Study) -> Self {
        Self { study: study.clone(), folder: None, console: Box::new(()) }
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
        self.console.progress(label, 0, games.end - games.start);
        let results = super::plan::play(&self.study, variants, seed, games, &());
        self.console.clear();
        results
    }

    /// Step `done + 1` of `total` of some work that plays games in its own way, or fits a model. Its answer
    /// is saved whole or not at all, so keep a step to a second or two. Floats in it must be finite.
    pub fn step<T: Serialize + DeserializeOwned>(
        &mut self,
        label: &str,
        (done, total): (u64, u64),
        work: impl FnOnce() -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.console.progress(label, done, total);
        work()
    }

    /// Puts `files` in place of the folder's earlier results, drops the checkpoint, and returns the folder.
    pub fn finish(mut self, files: &[OutputFile]) -> Result<PathBuf, Error> {
        self.console.clear();
        let Some(folder) = &mut self.folder else { return Ok(PathBuf::new()) };
        for name in folder.replace(files)? {
            self.console
                .note(&format!("warning: {name} was not written, because a file of yours has that name."));
        }
        Ok(folder.path().to_owned())
    }
}
