use std::fs;
use std::path::{Path, PathBuf};

use super::output::{Output, note, warn};
use super::study_args::{StudyArgs, find_study};
use crate::games::{Narration, Registry, ReplayEvent};
use crate::input::{BadInput, Place};
use crate::report::replay_page;
use crate::study::{Error, write_whole};

const EXAMPLES: &str = "\
Examples:
  norn replay pig --game 0
  norn replay my.toml --game 41 --variant base --html game.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A study file, or the name of a shipped study
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// The game's number, counted from 0
    #[arg(long, value_name = "I")]
    game: u64,
    /// The variant. In a sweep, any parts of its name that tell it apart, such as players=4 [default: the first]
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Write a page that steps through the game, in place of telling it here
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    args.study.start_threads()?;
    let plan = args.study.read(&find_study(&args.path)?, registry)?.plan()?;
    let variant = plan.variant(args.variant.as_deref())?;
    warn(&variant.warnings);
    if variant.game.army_search().is_some() {
        note("Searching for the best armies, as `norn run` does. This can take a few minutes.");
    }
    let variant = &plan.study.with_best_armies(variant)?;
    let header = &plan.study.header;
    let what = if args.html.is_some() { Narration::Both } else { Narration::Words };
    let (events, failure) = variant.game.replay_as(what, header.seed, args.game);
    let line = |told: &ReplayEvent| format!("{}{}\n", if told.heading { "" } else { "  " }, told.text);
    let document = serde_json::json!({ "variant": variant.name, "game": args.game, "events": events });
    let text = match &args.html {
        Some(path) => {
            let script = events.into_iter().collect();
            save(path, &replay_page(&header.title, variant, header.seed, args.game, script))?;
            format!("Replay: {}", path.display())
        }
        None => events.iter().map(line).collect(),
    };
    output.answer(&document, || text)?;
    failure.map_or(Ok(()), |failure| Err(Error::Failure(failure.to_string())))
}

fn save(path: &Path, page: &str) -> Result<(), BadInput> {
    let refuse = |problem: String| {
        BadInput::new(problem, "Give --html another file, such as game.html.").at(Place::new(path.display()))
    };
    // A slip such as `--html my.toml` must not cost the user their study.
    let is_page = path
        .extension()
        .is_some_and(|ending| ending.to_ascii_lowercase().as_encoded_bytes().starts_with(b"htm"));
    if !is_page
        && path.is_file()
        && fs::read(path).is_ok_and(|bytes| !bytes.is_empty() && !bytes.starts_with(b"<!DOCTYPE html>"))
    {
        return Err(refuse("this file is no web page, and would be lost".into()));
    }
    write_whole(path, page).map_err(|error| refuse(format!("cannot write this file: {error}")))
}
