use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::folder::{OutputFile, OutputFolder, SPOOL};
use super::records;
use super::saved::Saved;
use crate::input::{BadInput, Place};
use crate::study::Error;
use crate::study::plan::{SHARD, Shard};
use crate::study::results::{GameId, Results};

const MOST_LISTED: usize = 20;

/// Reads a folder that must hold a whole, undamaged shard.
pub(crate) fn read_shard(folder: &Path) -> Result<(Shard, Saved), BadInput> {
    let refuse = |problem: String, cure: &str| BadInput::new(problem, cure).at(Place::new(folder.display()));
    let saved = Saved::read(folder)?;
    let Some(shard) = saved.results.shard.filter(|shard| shard.to_string().parse() == Ok(*shard)) else {
        return Err(refuse("this is a whole run, not a shard".into(), "Merge folders that --shard wrote."));
    };
    if saved.results.partial {
        return Err(refuse(format!("shard {shard} was stopped part-way"), "Finish it with --resume."));
    }
    for (name, mark) in &saved.files {
        mark.check(&folder.join(name)).map_err(|error| {
            refuse(format!("shard {shard} is damaged in {name}: {error}"), "Copy it again, or run it again.")
        })?;
    }
    Ok((shard, saved))
}

/// A full set of shards, added up.
pub(crate) struct Merged {
    saved: Saved,
    /// The shards' records, in the order of their games.
    spools: Vec<records::Spool>,
    replays: Vec<OutputFile>,
}

impl Merged {
    /// Refuses with every shard that is missing, doubled, damaged or of another run.
    pub fn read(folders: &[PathBuf]) -> Result<Self, BadInput> {
        let (mut faults, mut found) = (Vec::new(), Vec::<(Shard, &Path, Option<u64>)>::new());
        let (mut sum, mut owners) = (None::<Saved>, HashMap::new());
        for folder in folders {
            let checked = read_shard(folder).and_then(|(shard, saved)| {
                if let Some(sum) = &sum {
                    fits(shard, &saved, &found, sum)
                        .map_err(|error| error.at(Place::new(folder.display())))?;
                }
                Ok((shard, saved))
            });
            let Ok((shard, mut saved)) = checked.map_err(|fault| faults.push(fault)) else { continue };
            found.push((shard, folder, saved.files.get(SPOOL).map(|mark| mark.bytes)));
            owners.extend(saved.files.keys().map(|name| (name.clone(), folder)));
            // What may differ, such as the study file's name, comes from the first shard in any order.
            if let Some(mut earlier) = sum.take() {
                if shard.number != 1 {
                    std::mem::swap(&mut saved, &mut earlier);
                }
                saved.results.absorb(&earlier.results);
            }
            sum = Some(saved);
        }
        BadInput::gather(faults)?;
        found.sort_by_key(|(shard, ..)| shard.number);
        BadInput::gather(missing(&found.iter().map(|(shard, ..)| *shard).collect::<Vec<_>>()))?;
        let Saved { job, results, .. } = sum.expect("there is at least one folder");
        let spool = |(_, folder, bytes): (_, &Path, Option<u64>)| Some((folder.join(SPOOL), bytes?));
        let saved = Saved::new(job.without(SHARD), Results { shard: None, ..results });
        let replay = |name: String| {
            let bytes = owners.get(&name).and_then(|folder| std::fs::read(folder.join(&name)).ok());
            let cure = "Run the shards again, with this Norn.";
            Ok(OutputFile::new(
                &name,
                bytes.ok_or_else(|| BadInput::new(format!("no shard has {name}"), cure))?,
            ))
        };
        let replays = saved
            .results
            .replayed()
            .into_iter()
            .map(GameId::file)
            .map(replay)
            .collect::<Result<_, BadInput>>()?;
        Ok(Self { saved, spools: found.into_iter().filter_map(spool).collect(), replays })
    }

    pub fn results(&self) -> &Results {
        &self.saved.results
    }

    /// Writes what a whole run would have, with `report` as its report. Returns any warnings.
    pub fn publish(&self, folder: &mut OutputFolder, report: &[OutputFile]) -> Result<Vec<String>, Error> {
        let mut staged = records::write(self.results(), &self.spools, folder)?;
        staged.extend(folder.stage_all(report.iter().chain(&self.replays).chain([&self.saved.to_file()]))?);
        folder.swap_in(staged, |_| false)
    }
}

/// Refuses a shard that cannot be added to those `found` so far, whose sum is `sum`.
fn fits(
    shard: Shard,
    saved: &Saved,
    found: &[(Shard, &Path, Option<u64>)],
    sum: &Saved,
) -> Result<(), BadInput> {
    let (first, first_folder, _) = found[0];
    let (job, theirs) = (saved.job.clone().without(SHARD), sum.job.clone().without(SHARD));
    let change = match () {
        () if job != theirs => theirs.changes_in(&job),
        () if shard.count != first.count => format!("it is one of {}, not of {}", shard.count, first.count),
        () if !saved.results.measures_as(&sum.results) => "it has other metrics".to_owned(),
        () => {
            let Some((_, twin, _)) = found.iter().find(|(other, ..)| *other == shard) else { return Ok(()) };
            let problem = format!("shard {shard} is given twice, here and as {}", twin.display());
            return Err(BadInput::new(problem, "Name each shard once."));
        }
    };
    Err(BadInput::new(
        format!("shard {shard} is not of the same run as {}: {change}", first_folder.display()),
        "Run the odd one again, with the same study, options and Norn as the others.",
    ))
}

fn missing(sorted: &[Shard]) -> Option<BadInput> {
    let count = sorted.first()?.count;
    let absent =
        (1..=count).filter(|number| sorted.binary_search_by_key(number, |shard| shard.number).is_err());
    let mut names: Vec<String> = absent.map(|number| Shard { number, count }.to_string()).collect();
    let problem = match names.len() {
        0 => return None,
        1 => format!("shard {} is missing", names[0]),
        2..=MOST_LISTED => format!("shards {} are missing", names.join(", ")),
        _ => {
            let rest = names.split_off(MOST_LISTED).len();
            format!("shards {} and {rest} more are missing", names.join(", "))
        }
    };
    Some(BadInput::new(problem, format!("Run what is missing, and name the folders of all {count} shards.")))
}
