use std::path::PathBuf;

use super::output::{Output, warn};
use super::run::{refresh_index, tell};
use crate::input::{BadInput, Place};
use crate::report::{self, Neighbours};
use crate::study::{Error, Merged, OutputFolder, Summary};

const EXAMPLES: &str = "\
Examples:
  norn run pig --shard 1/2
  norn run pig --shard 2/2
  norn merge reports/pig/shards/* --out reports/pig";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The folder of each shard, in any order
    #[arg(required = true, value_name = "SHARD_DIR")]
    shards: Vec<PathBuf>,
    /// Where the report goes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    let merged = Merged::read(&args.shards)?;
    let out = args.out.canonicalize().ok();
    if args.shards.iter().any(|shard| shard.canonicalize().ok() == out) {
        let refusal =
            BadInput::new("the report would replace this shard", "Choose another folder with --out.");
        return Err(refusal.at(Place::new(args.out.display())).into());
    }
    let results = merged.results();
    let mut folder = OutputFolder::open(&args.out)?;
    folder.refuse_other_results("run")?;
    warn(&merged.publish(&mut folder, &report::files(results, &Neighbours::of(&args.out))?)?);
    refresh_index(&args.out);
    tell(results, &args.out, output)?;
    if output.json { output.answer(&Summary::new(results), String::new) } else { Ok(()) }
}
