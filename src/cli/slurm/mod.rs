//! `norn slurm`: writes a job array and a merge job, and hands them to `sbatch`. It schedules nothing itself.

mod cluster;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{Output, warn};
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::input::{BadInput, Place};
use crate::study::{Error, Extent, MAX_SHARDS, OutputFolder};
use scripts::{ARRAY, MERGE, Scripts};

/// The folder, inside the report's, for the scripts and their logs.
const FOLDER: &str = "slurm";
/// The numbers of the jobs that were last submitted from that folder.
const SUBMITTED: &str = "submitted";

const EXAMPLES: &str = "\
Examples:
  norn slurm my.toml --shards 40 --threads 8 --partition short --time 02:00:00
  norn slurm my.toml --shards 40 --print";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |arg| arg.help("CPUs for each task [default: 1]")))]
pub(super) struct Args {
    /// A study file, or the name of a shipped study
    #[arg(value_name = "STUDY")]
    path: PathBuf,
    /// The number of tasks to share the games between
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SHARDS)))]
    shards: u32,
    /// The most tasks that may run at once [default: no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_running: Option<u32>,
    #[command(flatten)]
    study: StudyArgs,
    /// Where the report goes, on a disk that every node sees [default: reports/<study>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write one row a game to Parquet
    #[arg(long)]
    records: bool,
    /// Slurm's partition
    #[arg(long, value_name = "NAME", value_parser = one_word)]
    partition: Option<String>,
    /// Slurm's time limit for each task, such as 02:00:00
    #[arg(long, value_name = "TIME", value_parser = one_word)]
    time: Option<String>,
    /// Slurm's account
    #[arg(long, value_name = "NAME", value_parser = one_word)]
    account: Option<String>,
    /// Any other option for both jobs, such as --sbatch=--mem=1G
    #[arg(long, value_name = "OPTION", value_parser = sbatch_option, allow_hyphen_values = true)]
    sbatch: Vec<String>,
    /// Write and print the scripts, and submit nothing
    #[arg(long)]
    print: bool,
    /// Discard the shards that the folder has, and play them all
    #[arg(long, conflicts_with = "print")]
    fresh: bool,
}

/// A value that an `#SBATCH` line reads as it is written.
fn one_word(text: &str) -> Result<String, String> {
    let is_special = |c: char| c.is_whitespace() || c.is_control() || "\"'\\#".contains(c);
    if text.is_empty() || text.contains(is_special) {
        return Err("give one word, without spaces, quotation marks, \\ or #".into());
    }
    Ok(text.to_owned())
}

fn sbatch_option(text: &str) -> Result<String, String> {
    // sbatch takes any start of an option's name that no other has.
    if text.split('=').next().is_some_and(|name| name.len() > 3 && "--array".starts_with(name)) {
        return Err(
            "Norn numbers the tasks itself. To limit how many run at once, give --max-running N".into()
        );
    }
    if text.starts_with("--") { one_word(text) } else { Err("write it like --sbatch=--mem=1G".into()) }
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.study.read(&find_study(&args.path)?, registry)?.plan()?;
    warn(plan.variants.iter().flat_map(|variant| &variant.warnings));
    let name = plan.study.source.stem();
    let out = args.out.clone().unwrap_or_else(|| Path::new("reports").join(&name));
    if !args.print {
        cluster::check_array_size(args.shards)?;
    }
    // The lock keeps two submissions apart.
    let lock = OutputFolder::open(&out)?;
    lock.refuse_other_results("run")?;
    let folder = out.join(FOLDER);
    let earlier = fs::read_to_string(folder.join(SUBMITTED)).unwrap_or_default();
    if let Some(job) = cluster::still_queued(earlier.split_whitespace())? {
        let cure = format!("Wait for it to end, or cancel it with `scancel {job}`.");
        let refusal = BadInput::new(format!("job {job} is still working on this folder"), cure);
        return Err(refusal.at(Place::new(out.display())).into());
    }
    let extent = Extent { records: args.records, ..Extent::default() };
    let missing = extent.missing_shards(&plan, &out, args.shards, args.fresh)?;
    let scripts = Scripts::new(args, &name, &out, &missing)?;
    warn(&scripts.write(&folder)?);

    let mut document =
        json!({ "shards": missing, "array_script": scripts.array, "merge_script": scripts.merge });
    if args.print {
        return output.answer(&document, || scripts.printed(&folder));
    }
    let remember = |jobs: &[&str]| {
        let failure = |error| {
            Error::Failure(format!("submitted job {}, but cannot note it: {error}", jobs.join(" and ")))
        };
        fs::write(folder.join(SUBMITTED), jobs.join(" ")).map_err(failure)
    };
    let array = scripts.array.is_some().then(|| cluster::submit(&folder, ARRAY, None)).transpose()?;
    remember(array.as_deref().as_slice())?;
    // With no shard to wait for, the merge job may start at once, and needs the folder.
    drop(lock);
    let merge = cluster::submit(&folder, MERGE, array.as_deref())?;
    remember(&[array.as_deref().as_slice(), &[&merge]].concat())?;
    (document["array_job"], document["merge_job"]) = (json!(array), json!(merge));
    output.answer(&document, || {
        let shards = match &array {
            Some(job) => format!("Job {job} plays {} of the {} shards.", missing.len(), args.shards),
            None => "Every shard is finished.".to_owned(),
        };
        format!("{shards} Job {merge} merges them into {}.\nLogs: {}", out.display(), folder.display())
    })
}
