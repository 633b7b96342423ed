use std::path::PathBuf;

use super::advice::publish_with;
use super::output::{Output, warn};
use super::session_args::SessionArgs;
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::report::advice::tournament::{page, replay_files};
use crate::study::Error;
use crate::study::advice::tournament::Tournament;

const EXAMPLES: &str = "\
Each army plays the study's `games` in each of its variants, which may be different maps.

Example:
  norn tournament my.toml vikings.txt agents.txt marro.txt --games 2400";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A study file, or the name of a shipped study. Its own armies are left out
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// Army lists, each named after its file
    #[arg(required = true, value_name = "ARMY_FILE")]
    armies: Vec<PathBuf>,
    /// Use only this variant of the study
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    session: SessionArgs,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    args.study.start_threads()?;
    let mut plan = args.study.read(&find_study(&args.path)?, registry)?.plan()?;
    if args.variant.is_some() {
        plan.variants = vec![plan.variant(args.variant.as_deref())?.clone()];
    }
    let tournament = Tournament::new(&plan, &args.armies)?;
    warn(plan.variants.iter().flat_map(|variant| &variant.warnings).chain(&tournament.warnings));
    let mut session = args.session.open("tournament", &plan, &[("the armies", tournament.entrants())])?;
    let found = tournament.run(&mut session)?;
    publish_with(replay_files(&tournament, &found), "tournament.json", &found, page(&found), session, output)
}
