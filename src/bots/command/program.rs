use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::process::Process;
use crate::input::BadInput;

/// Leave to start the programs that one study names.
#[derive(Clone, Debug)]
pub(crate) struct Programs {
    study_folder: PathBuf,
    patience: Duration,
    /// By command. Their processes end when the study and its bots are dropped.
    in_use: Arc<Mutex<HashMap<String, Arc<Program>>>>,
}

/// One command, and its processes that are between games.
#[derive(Debug)]
pub(crate) struct Program {
    pub(super) written: String,
    /// How long one answer may take.
    pub(super) patience: Duration,
    path: PathBuf,
    arguments: Vec<String>,
    folder: PathBuf,
    idle: Mutex<Vec<Process>>,
}

impl Programs {
    pub fn new(study_folder: &Path, patience: Duration) -> Self {
        Self { study_folder: Path::new(".").join(study_folder), patience, in_use: Arc::default() }
    }

    /// The program of the bot `cmd:{written}`. Nothing is started yet.
    pub fn find(&self, written: &str) -> Result<Arc<Program>, BadInput> {
        let mut in_use = lock(&self.in_use);
        if let Some(program) = in_use.get(written) {
            return Ok(Arc::clone(program));
        }
        let program = Arc::new(self.read(written)?);
        in_use.insert(written.to_owned(), Arc::clone(&program));
        Ok(program)
    }

    /// The words of a command. On Windows a backslash parts folders, and escapes nothing.
    pub fn words(written: &str) -> Vec<String> {
        let escaped = if cfg!(windows) { written.replace('\\', "/") } else { written.to_owned() };
        shlex::split(&escaped).unwrap_or_default()
    }

    fn read(&self, written: &str) -> Result<Program, BadInput> {
        let words = Self::words(written);
        let Some((name, arguments)) = words.split_first() else {
            let cure = "Write it like `cmd:python3 bot.py`, and close every quotation mark.";
            return Err(BadInput::new(format!("cannot read the command of the bot `cmd:{written}`"), cure));
        };
        // A path typed after --set starts at the working folder.
        let has_a_file = |folder: &Path| {
            words.iter().any(|word| Path::new(word).is_relative() && folder.join(word).is_file())
        };
        let here = Path::new(".");
        let folder =
            if !has_a_file(&self.study_folder) && has_a_file(here) { here } else { &self.study_folder };
        let path = locate(name, folder).ok_or_else(|| {
            let cure = format!("Install it, or give its path from the study's folder, like `cmd:./{name}`.");
            BadInput::new(format!("there is no program `{name}` for the bot `cmd:{written}`"), cure)
        })?;
        Ok(Program {
            written: written.to_owned(),
            patience: self.patience,
            path,
            arguments: arguments.to_vec(),
            folder: folder.to_owned(),
            idle: Mutex::default(),
        })
    }
}

/// A path starts at `folder`, and a bare name is looked for in `PATH`.
fn locate(name: &str, folder: &Path) -> Option<PathBuf> {
    let folders = match name.contains('/') {
        true => vec![folder.to_owned()],
        false => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
    };
    let spellings = [name.to_owned(), format!("{name}{}", std::env::consts::EXE_SUFFIX)];
    let mut paths = folders.iter().flat_map(|folder| spellings.iter().map(|name| folder.join(name)));
    std::path::absolute(paths.find(|path| path.is_file())?).ok()
}

impl Program {
    pub(super) fn start(&self) -> Result<Process, String> {
        Process::start(Command::new(&self.path).args(&self.arguments).current_dir(&self.folder))
            .map_err(|error| format!("could not be started: {error}"))
    }

    pub(super) fn take_idle(&self) -> Option<Process> {
        lock(&self.idle).pop()
    }

    pub(super) fn put_idle(&self, process: Process) {
        lock(&self.idle).push(process);
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
