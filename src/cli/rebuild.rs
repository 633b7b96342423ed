//! `norn report`.

use std::path::PathBuf;

use serde::Serialize;

use super::output::{Output, warn};
use super::run::{refresh_index, tell};
use crate::report::{self, Neighbours};
use crate::study::{Error, OutputFolder, Saved, Split, Summary, rewrite_report};

const EXAMPLES: &str = "\
Examples:
  norn report reports/pig
  norn report reports/pig --by winner   After a run with --records";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A folder that `norn run` or `norn merge` wrote
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Split the figures by a column of the records, such as winner
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
}

#[derive(Serialize)]
struct SplitSummary<'a> {
    #[serde(flatten)]
    summary: Summary,
    by: &'a Split,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    // Checked first so that a mistyped folder is not made, and read under the lock so that it cannot go stale.
    Saved::find(&args.folder)?;
    let mut folder = OutputFolder::open(&args.folder)?;
    let results = Saved::read(&args.folder)?.results;
    let summary = Summary::new(&results);
    let Some(column) = &args.by else {
        warn(&rewrite_report(&mut folder, &report::files(&results, &Neighbours::of(&args.folder))?)?);
        refresh_index(&args.folder);
        tell(&results, &args.folder, output)?;
        return if output.json { output.answer(&summary, String::new) } else { Ok(()) };
    };
    folder.check_records()?;
    let split = Split::read(&args.folder, &results, column)?;
    let (name, page) = report::split_page(&results, &split);
    let mut files = page.files()?;
    files.iter_mut().for_each(|file| file.name = format!("{name}/{}", file.name));
    warn(&folder.add(&files)?);
    output.answer(&SplitSummary { summary, by: &split }, || {
        format!("{}Report: {}", page.terminal(), args.folder.join(&name).display())
    })
}
