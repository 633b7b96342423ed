use std::path::{Path, PathBuf};

use super::output::{Output, note, warn};
use super::session_args::{SessionArgs, console};
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::input::{BadInput, Place, Source};
use crate::report::{self, Neighbours};
use crate::study::{Error, Extent, OutputFile, OutputFolder, Plan, Results, Run, Shard, Summary};

const EXAMPLES: &str = "\
Examples:
  norn run pig
  norn run my.toml --games 50000 --set setup.players=3
  norn run my-studies --precision 0.005 --games 1000000
  norn run my.toml --resume";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Study files, folders of them, or names of shipped studies
    #[arg(required = true, value_name = "STUDY_OR_FOLDER")]
    studies: Vec<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    session: SessionArgs,
    /// Stop once every win share, and every paired difference in one, is within ±P. `games` is the ceiling
    #[arg(long, value_name = "P", value_parser = precision, allow_negative_numbers = true)]
    precision: Option<f64>,
    /// Play only share I of N of the games, for `norn merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "precision")]
    shard: Option<Shard>,
    /// Also write one row a game to Parquet, with the game's own tables beside it
    #[arg(long)]
    records: bool,
}

fn precision(text: &str) -> Result<f64, String> {
    let goal = text.trim().parse().ok().filter(|goal| *goal > 0.0 && *goal < 1.0);
    goal.ok_or_else(|| {
        "give a fraction above 0 and below 1, such as 0.005 for half a percentage point".into()
    })
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    args.study.start_threads()?;
    let single = matches!(args.studies.as_slice(), [path] if !path.is_dir());
    let plans = plan_all(args, registry)?;
    let extent = Extent { shard: args.shard, precision: args.precision, records: args.records };
    let open = |plan| Run::open(plan, extent, &folder(args, plan, single), args.session.start(), console());
    let runs = plans.iter().map(open).collect::<Result<Vec<_>, _>>()?;

    let (mut summaries, mut ended) = (Vec::new(), Ok(()));
    for (plan, mut run) in plans.iter().zip(runs) {
        warn(plan.variants.iter().flat_map(|variant| &variant.warnings));
        // The default has changed since the first release, and may again.
        if plan.study.takes_default_bot() && plan.study.game.default_bot != "heuristic" {
            note(format_args!("note: the study names no bots, so `{}` plays.", plan.study.game.default_bot));
        }
        let results = run.play()?;
        let mut files = if run.was_finished() { Vec::new() } else { report::replay_files(plan, &results) };
        let summary = Summary::new(&results);
        if let Some(shard) = results.shard {
            files.push(OutputFile::new("summary.json", summary.to_json()));
            let folder = run.publish(&results, &files)?;
            let so_far = if results.partial { " so far" } else { "" };
            let games = report::counted(results.variants[0].tallies.games, "game");
            output
                .prose(&format!("Shard {shard}: {games} of each variant{so_far}, in {}", folder.display()))?;
        } else {
            let mut neighbours = Neighbours::of(&folder(args, plan, single));
            neighbours.has_index |= !single;
            files.extend(report::files(&results, &neighbours)?);
            let folder = run.publish(&results, &files)?;
            tell(&results, &folder, output)?;
            if single {
                refresh_index(&folder);
            }
        }
        summaries.push(summary);
        if results.partial {
            ended = Err(Error::Interrupted);
            break;
        }
    }
    if !single && args.shard.is_none() {
        write_index(args.session.out.as_deref().unwrap_or(Path::new("reports")), output)?;
    }
    match summaries.as_slice() {
        _ if !output.json => Ok(()),
        [summary] if single => output.answer(summary, String::new),
        _ => output.answer(&serde_json::json!({ "studies": summaries }), String::new),
    }
    .and(ended)
}

/// The reports are safe by now, so a folder that cannot take an index is only worth a warning.
fn write_index(folder: &Path, output: Output) -> Result<(), Error> {
    match OutputFolder::put_index(folder, &report::index(folder)) {
        Ok(skipped) if skipped.is_empty() => {
            return output.prose(&format!("Index: {}", folder.join("index.html").display()));
        }
        Ok(skipped) => warn(&skipped),
        Err(error) => warn([&format!("no index was written: {error}")]),
    }
    Ok(())
}

/// Brings the index that lists `folder` up to date, if there is one.
pub(super) fn refresh_index(folder: &Path) {
    if let Some(above) = Neighbours::folder_above(folder).filter(|above| OutputFolder::has_index(above)) {
        // Another run may be writing that index, and a stale line in it is no reason to fail this one.
        let _ = OutputFolder::put_index(&above, &report::index(&above));
    }
}

/// Prints a report's answer for a person. With `--json`, only what it lacks is said, on standard error.
pub(super) fn tell(results: &Results, folder: &Path, output: Output) -> Result<(), Error> {
    if output.json {
        warn(&results.caveat());
        return Ok(());
    }
    output.prose(&format!(
        "{}Report: {}\n\n",
        report::terminal(results, &Neighbours::of(folder)),
        folder.display()
    ))
}

/// Where a study's results go. Several studies each get a folder in `--out`.
fn folder(args: &Args, plan: &Plan, single: bool) -> PathBuf {
    let stem = plan.study.source.stem();
    match (&args.session.out, args.shard) {
        (Some(out), _) if single => out.clone(),
        (Some(out), _) => out.join(stem),
        (None, Some(shard)) => shard.folder_in(&Path::new("reports").join(stem)),
        (None, None) => Path::new("reports").join(stem),
    }
}

/// Checks every study before any is played.
fn plan_all(args: &Args, registry: &Registry) -> Result<Vec<Plan>, BadInput> {
    let mut sources: Vec<Source> = Vec::new();
    for path in &args.studies {
        for source in if path.is_dir() { studies_in(path)? } else { vec![find_study(path)?] } {
            match sources.iter().find(|earlier| earlier.stem() == source.stem()) {
                None => sources.push(source),
                Some(earlier) if *earlier == source => {}
                Some(earlier) => {
                    let problem = format!("{earlier} and {source} would write to the same folder");
                    return Err(BadInput::new(problem, "Rename one, or run them apart with --out."));
                }
            }
        }
    }
    let (mut plans, mut faults) = (Vec::new(), Vec::new());
    for source in &sources {
        match args.study.read(source, registry).and_then(|study| study.plan()) {
            Ok(plan) => plans.push(plan),
            Err(fault) => faults.push(fault),
        }
    }
    BadInput::gather(faults).map(|()| plans)
}

/// The `.toml` files directly in a folder. Its subfolders hold content and slow studies.
fn studies_in(folder: &Path) -> Result<Vec<Source>, BadInput> {
    let refuse = |problem: String| {
        BadInput::new(problem, "Name a study file, or a folder of them.").at(Place::new(folder.display()))
    };
    let entries = folder.read_dir().map_err(|error| refuse(format!("cannot read this folder: {error}")))?;
    let is_study = |path: &PathBuf| {
        let hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        path.is_file()
            && !hidden
            && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
    };
    let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_study).collect();
    paths.sort();
    if paths.is_empty() {
        return Err(refuse("this folder has no .toml file".into()));
    }
    Ok(paths.into_iter().map(Source::Disk).collect())
}
