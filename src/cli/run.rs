use std::path::{Path, PathBuf};

use super::output::{Output, warn};
use super::session_args::SessionArgs;
use super::study_args::{StudyArgs, find_study};
use crate::games::Registry;
use crate::input::{BadInput, Place, Source};
use crate::report;
use crate::study::{Error, Plan, Summary};

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Study files, folders of them, or names of shipped studies
    #[arg(required = true, value_name = "STUDY_OR_FOLDER")]
    studies: Vec<PathBuf>,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    session: SessionArgs,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    args.study.start_threads()?;
    let single = matches!(args.studies.as_slice(), [path] if !path.is_dir());
    let plans = plan_all(args, registry)?;
    let open = |plan: &Plan| {
        let path = match &args.session.out {
            Some(out) if single => out.clone(),
            out => out.as_deref().unwrap_or(Path::new("reports")).join(plan.study.source.stem()),
        };
        args.session.open_at(&path, "run", plan, &[])
    };
    let sessions = plans.iter().map(open).collect::<Result<Vec<_>, _>>()?;

    let mut summaries = Vec::new();
    for (plan, mut session) in plans.iter().zip(sessions) {
        warn(plan.variants.iter().flat_map(|variant| &variant.warnings));
        let header = &plan.study.header;
        let results =
            session.play(&plan.study.source.stem(), &plan.variants, header.seed, 0..header.games)?;
        let folder = session.finish(&report::files(&results)?)?;
        output.prose(&format!("{}Report: {}\n\n", report::terminal(&results), folder.display()))?;
        summaries.push(Summary::new(&results));
    }
    match summaries.as_slice() {
        _ if !output.json => Ok(()),
        [summary] if single => output.answer(summary, String::new),
        _ => output.answer(&serde_json::json!({ "studies": summaries }), String::new),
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
