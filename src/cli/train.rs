//! `train`.

use std::path::PathBuf;

use super::advice::json_file;
use super::output::{Output, warn};
use super::session_args::SessionArgs;
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::report::advice::train::{MODEL_FILE, page};
use crate::study::advice::train::Training;
use crate::study::{Error, OutputFile};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  norn train my-scenario.toml --games 20000\n  norn train pig --games 20000 --from-nothing"
)]
pub(super) struct Args {
    /// A study file, or the name of a shipped study. Its `games` are shared among its variants
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// Start from an untrained model [default: the model that the study's bots name, or else the shipped one]
    #[arg(long)]
    from_nothing: bool,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    session: SessionArgs,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    args.study.start_threads()?;
    let plan = args.study.read(&find_study(&args.path)?, registry)?.plan()?;
    warn(plan.variants.iter().flat_map(|variant| &variant.warnings));
    let training = Training::new(&plan, args.from_nothing)?;
    let mut session =
        args.session.open("train", &plan, &[("--from-nothing", args.from_nothing.to_string())])?;
    let trained = training.run(&mut session)?;
    let page = page(&trained);
    let mut files = page.files()?;
    files.extend([json_file("train.json", &trained)?, OutputFile::new(MODEL_FILE, trained.model.clone())]);
    let folder = session.finish(&files)?;
    output.answer(&trained, || format!("{}Model: {}", page.terminal(), folder.join(MODEL_FILE).display()))
}
