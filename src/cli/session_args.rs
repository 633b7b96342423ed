use std::path::{Path, PathBuf};

use super::progress::Progress;
use crate::study::{Console, Error, Job, OutputFolder, Plan, Session, Start, interrupt};

/// The options of every command that may run for long.
#[derive(Debug, clap::Args)]
pub(super) struct SessionArgs {
    /// The folder for the results [default: one in reports/, named for the study]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Go on from the folder's checkpoint
    #[arg(long)]
    resume: bool,
    /// Discard the checkpoints of unfinished runs in the folder
    #[arg(long, conflicts_with = "resume")]
    fresh: bool,
}

impl SessionArgs {
    /// Opens `--out`, or else `reports/<study>-<command>`. `options` are the command's own that change
    /// what it plays, such as `("--vary", "setup.target=50..90")`: resuming with others is refused.
    pub fn open(&self, command: &str, plan: &Plan, options: &[(&str, String)]) -> Result<Session, Error> {
        let usual = Path::new("reports").join(format!("{}-{command}", plan.study.source.stem()));
        let folder = OutputFolder::open(self.out.as_deref().unwrap_or(&usual))?;
        folder.refuse_other_results(command)?;
        Session::open(plan, Job::new(command, plan, options), folder, self.start(), console())
    }

    pub fn start(&self) -> Start {
        match (self.resume, self.fresh) {
            (true, _) => Start::Resume,
            (_, true) => Start::Fresh,
            _ => Start::Beside,
        }
    }
}

/// The terminal: progress and notes go out to it, and Ctrl-C comes in from it.
pub(super) fn console() -> Box<dyn Console> {
    interrupt::listen();
    Box::new(Progress::default())
}
