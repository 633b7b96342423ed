use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::output::{Output, warn};
use super::study_args::find_study;
use crate::bots::Programs;
use crate::games::{Checked, Listing, Registry};
use crate::input::{BadInput, Document, Place, Source, noting_reads};
use crate::report::counted;
use crate::study::{Error, Study};

const EXAMPLES: &str = "\
Examples:
  norn check my-study.toml     The study, and every file that it names
  norn check units.csv         One file alone
  norn check maps              Every map in a folder";

/// The endings of the files that are checked in a folder.
const ENDINGS: [&str; 6] = ["toml", "csv", "tsv", "hsc", "json", "gz"];
/// A TOML file with one of these at its top is meant as a study.
const STUDY_KEYS: [&str; 7] = ["game", "games", "seed", "bots", "setup", "variant", "sweep"];

/// Without one of these, keys that are sound would seem to be at fault.
const CONTEXT_KEYS: [&str; 7] = ["game", "scenario", "map", "points", "units", "players", "cards"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Studies, maps, scenarios, unit files, army lists, card sheets, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let (mut sound, mut faults) = (Vec::new(), Vec::new());
    for path in &args.files {
        for file in if path.is_dir() { files_in(path)? } else { vec![path.clone()] } {
            match check_with_notes(&file, registry) {
                Ok(checked) => sound.push((file.display().to_string(), checked)),
                Err(fault) => faults.push(fault.at(Place::new(file.display()))),
            }
        }
    }
    for (file, checked) in &sound {
        output.prose(&format!("{file}: no fault in this {} ({}).", checked.kind, checked.holds))?;
        warn(&checked.warnings.iter().map(|warning| format!("{file}: {warning}")).collect::<Vec<_>>());
    }
    BadInput::gather(faults)?;
    let entry = |(file, checked): &(String, Checked)| json!({ "file": file, "kind": checked.kind, "holds": checked.holds, "warnings": checked.warnings });
    if output.json {
        output.answer(&json!({ "files": sound.iter().map(entry).collect::<Value>() }), String::new)?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, BadInput> {
    let refuse = |problem: String| BadInput::new(problem, "Name the files.").at(Place::new(folder.display()));
    let entries = folder.read_dir().map_err(|error| refuse(format!("cannot read this folder: {error}")))?;
    let is_material = |path: &PathBuf| {
        let source = Source::Disk(path.clone());
        path.is_file() && !source.stem().starts_with('.') && ENDINGS.contains(&source.ending().as_str())
    };
    let mut files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).filter(is_material).collect();
    files.sort();
    if files.is_empty() {
        return Err(refuse(format!("no file in this folder ends in .{}", ENDINGS.join(", ."))));
    }
    Ok(files)
}

/// Adds what was passed over in the files that were read, and any encoding that had to be chosen.
fn check_with_notes(file: &Path, registry: &Registry) -> Result<Checked, BadInput> {
    let (checked, reads) = noting_reads(|| check(file, registry));
    let mut checked = checked?;
    for (name, encoding) in reads.encodings {
        checked.holds += &format!("; {name} is read as {encoding}");
    }
    let warnings: indexmap::IndexSet<String> = checked.warnings.into_iter().chain(reads.unread).collect();
    Ok(Checked { warnings: warnings.into_iter().collect(), ..checked })
}

fn check(file: &Path, registry: &Registry) -> Result<Checked, BadInput> {
    let source = if file.exists() { Source::Disk(file.into()) } else { find_study(file)? };
    let document = Document::from_text(&source, source.text()?);
    if let Ok(document) = &document
        && STUDY_KEYS.iter().any(|key| document.root.get(key).is_some())
    {
        return document.with_every_fault(&CONTEXT_KEYS, |document| study(document, registry));
    }
    let verdicts = registry.games().iter().filter_map(|game| (game.check)(file));
    match verdicts.min_by_key(Result::is_err) {
        Some(verdict) => verdict,
        None if source.ending() == "toml" => study(&document?, registry),
        None => Err(BadInput::new(
            "this is no study, map, scenario, unit file, army list or card sheet",
            "`norn new GAME` writes one of each kind. A sheet needs a row that names its columns.",
        )),
    }
}

fn study(document: &Document, registry: &Registry) -> Result<Checked, BadInput> {
    let mut study = Study::new(document, &[], registry)?;
    // No game is played, so no program is started.
    let folder = document.source.path().parent().unwrap_or(Path::new(""));
    study.external_bots.programs = Some(Programs::new(folder, Default::default()));
    let plan = study.plan()?;
    let variants = counted(plan.variants.len() as u64, "variant");
    let warnings = plan.variants.iter().flat_map(|v| [v.game.outline().caveats, v.warnings.clone()]);
    let warnings: indexmap::IndexSet<String> = warnings.flatten().collect();
    let mut holds = format!("{variants} of {}", counted(study.header.games, "game"));
    let lists = plan.variants[0].game.lists();
    if let Some(cards) = lists.iter().find_map(Listing::cards_by_set_and_kind) {
        holds += &format!("; `{}` plays {cards}", plan.variants[0].name);
    }
    Ok(Checked { kind: "study", holds, warnings: warnings.into_iter().collect() })
}
