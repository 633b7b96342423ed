use std::path::PathBuf;

use super::output::{Output, warn};
use super::study_args::{StudyArgs, find_study};
use crate::games::{Registry, Told};
use crate::study::Error;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A study file, or the name of a shipped study
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// The game's number, counted from 0
    #[arg(long, value_name = "I")]
    game: u64,
    /// The variant [default: the first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    #[command(flatten)]
    study: StudyArgs,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.study.read(&find_study(&args.path)?, registry)?.plan()?;
    let variant = plan.variant(args.variant.as_deref())?;
    warn(&variant.warnings);
    let (events, failure) = variant.fixture.replay(plan.study.header.seed, args.game);
    let line = |told: &Told| format!("{}{}\n", if told.heading { "" } else { "  " }, told.text);
    let document = serde_json::json!({ "variant": variant.name, "game": args.game, "events": events });
    output.answer(&document, || events.iter().map(line).collect())?;
    failure.map_or(Ok(()), |failure| Err(Error::Failure(failure.to_string())))
}
