//! Slurm's own commands.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use crate::input::BadInput;
use crate::study::Error;

/// What a command prints, or `None` if it is not installed.
fn ask(command: &mut Command) -> Result<Option<String>, Error> {
    let name = command.get_program().display().to_string();
    match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Error::Failure(format!("cannot start {name}: {error}"))),
        Ok(output) if output.status.success() => {
            Ok(Some(String::from_utf8_lossy(&output.stdout).into_owned()))
        }
        Ok(output) => {
            Err(Error::Failure(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim())))
        }
    }
}

/// Refuses more shards than the cluster's arrays can number. If it will not say, `sbatch` has the last word.
pub(super) fn check_array_size(shards: u32) -> Result<(), BadInput> {
    let config = ask(Command::new("scontrol").args(["show", "config"])).ok().flatten().unwrap_or_default();
    let size = config.lines().find_map(|line| line.strip_prefix("MaxArraySize")?.split_once('='));
    // The highest index is one less than MaxArraySize, and shards count from 1.
    match size.and_then(|(_, size)| size.trim().parse::<u32>().ok()).map(|size| size.saturating_sub(1)) {
        Some(most) if shards > most => Err(BadInput::new(
            format!("this cluster's job arrays take at most {most} shards (MaxArraySize), not {shards}"),
            "Ask for fewer shards, and give each more CPUs with --threads.",
        )),
        _ => Ok(()),
    }
}

/// The first of `jobs` that is waiting or running.
pub(super) fn still_queued<'a>(jobs: impl Iterator<Item = &'a str>) -> Result<Option<&'a str>, Error> {
    let jobs: Vec<&str> = jobs.collect();
    if jobs.is_empty() {
        return Ok(None);
    }
    // Asking for the jobs by number would fail once Slurm has forgotten them. Without --all, jobs in hidden
    // partitions are left out.
    let mut squeue = Command::new("squeue");
    for filter in ["SQUEUE_PARTITION", "SQUEUE_STATES", "SQUEUE_ACCOUNT", "SQUEUE_NAMES", "SQUEUE_QOS"] {
        squeue.env_remove(filter);
    }
    let queued = ask(squeue.args(["--me", "--all", "--noheader", "--format=%F"]))?.unwrap_or_default();
    Ok(jobs.into_iter().find(|job| queued.split_whitespace().any(|queued| queued == *job)))
}

/// Submits a script from its own folder, where its logs then go, and returns the job's number.
pub(super) fn submit(folder: &Path, script: &str, after: Option<&str>) -> Result<String, Error> {
    let mut command = Command::new("sbatch");
    command.current_dir(folder).arg("--parsable");
    command.args(after.map(|job| format!("--dependency=afterok:{job}"))).arg(script);
    let printed = ask(&mut command)?.ok_or_else(|| {
        BadInput::new("there is no `sbatch` on this machine", "Run this on the cluster, or add --print.")
    })?;
    // The number may be followed by `;cluster`, and some sites print a notice before it.
    let number = printed
        .lines()
        .rev()
        .filter_map(|line| line.trim().split(';').next())
        .find(|job| job.parse::<u64>().is_ok());
    number
        .map(str::to_owned)
        .ok_or_else(|| Error::Failure(format!("sbatch gave no job number: {}", printed.trim())))
}
