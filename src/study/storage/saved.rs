//! `results.json.gz`: all that a report is rebuilt from, and all that a shard hands to `merge`.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::folder::{OutputFile, RESULTS};
use super::log::Mark;
use crate::input::{BadInput, Place};
use crate::study::plan::Job;
use crate::study::results::{FORMAT, Results};

/// Far above the largest sweep's results. It keeps a damaged file from filling the memory.
const MAX_BYTES: u64 = 2 << 30;

/// Below this size, compressing would take longer than the rest of a report, and save little.
const WORTH_COMPRESSING: usize = 256 << 10;

/// A folder's results, with the job that they came from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Saved {
    format: u32,
    pub job: Job,
    /// A shard's other files, so that `merge` can tell a damaged copy.
    pub files: IndexMap<String, Mark>,
    pub results: Results,
}

impl Saved {
    pub fn new(job: Job, results: Results) -> Self {
        Self { format: FORMAT, job, files: IndexMap::new(), results }
    }

    /// Refuses a folder that has no results.
    pub fn find(folder: &Path) -> Result<(), BadInput> {
        if folder.join(RESULTS).exists() {
            return Ok(());
        }
        let cure = "Name a folder that `norn run` wrote. If that run was stopped, finish it with --resume.";
        Err(BadInput::new(format!("the results are missing: there is no {RESULTS} here"), cure)
            .at(Place::new(folder.display())))
    }

    pub fn read(folder: &Path) -> Result<Self, BadInput> {
        Self::find(folder)?;
        let refuse =
            |problem: String, cure: &str| BadInput::new(problem, cure).at(Place::new(folder.display()));
        let damaged = |error: io::Error| {
            refuse(format!("{RESULTS} is damaged: {error}"), "Copy the folder again, or run it again.")
        };
        let mut tree = read_tree(&folder.join(RESULTS)).map_err(damaged)?;
        if let Some(format) = tree["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            let problem =
                format!("these results are in format {format}, and this Norn reads format {FORMAT}");
            return Err(refuse(problem, "Install a newer Norn."));
        }
        restore_repeats(&mut tree);
        let saved: Self = serde_json::from_value(tree).map_err(|error| damaged(error.into()))?;
        if !saved.results.is_consistent() {
            return Err(damaged(io::Error::other("its variants do not fit their tallies")));
        }
        Ok(saved)
    }

    pub fn to_file(&self) -> OutputFile {
        let mut tree = serde_json::to_value(self).expect("every key is a string");
        drop_repeats(&mut tree);
        let json = serde_json::to_vec(&tree).expect("every key is a string");
        let level = if json.len() < WORTH_COMPRESSING { Compression::none() } else { Compression::fast() };
        let mut encoder = GzEncoder::new(Vec::new(), level);
        let bytes = encoder.write_all(&json).and_then(|()| encoder.finish());
        OutputFile::new(RESULTS, bytes.expect("memory takes every write"))
    }
}

fn read_tree(path: &Path) -> io::Result<Value> {
    let mut json = Vec::new();
    GzDecoder::new(BufReader::new(File::open(path)?)).take(MAX_BYTES).read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

/// In each variant, the list of the fields that are left out because they are as in the variant before.
/// A sweep's variants mostly share their metrics, charts and maps.
const REPEATS: &str = "as_before";

fn variants(tree: &mut Value) -> impl Iterator<Item = &mut Map<String, Value>> {
    let list = tree.pointer_mut("/results/variants").and_then(Value::as_array_mut);
    list.into_iter().flatten().filter_map(Value::as_object_mut)
}

fn drop_repeats(tree: &mut Value) {
    let mut earlier: Vec<_> = variants(tree).collect();
    while let Some(variant) = earlier.pop() {
        let is_repeat =
            |name: &&String| earlier.last().is_some_and(|before| before.get(*name) == variant.get(*name));
        let repeats: Vec<String> = variant.keys().filter(is_repeat).cloned().collect();
        variant.retain(|name, _| !repeats.contains(name));
        variant.insert(REPEATS.into(), repeats.into());
    }
}

fn restore_repeats(tree: &mut Value) {
    let mut before: Option<&Map<String, Value>> = None;
    for variant in variants(tree) {
        let repeats = variant.shift_remove(REPEATS).unwrap_or_default();
        let names = repeats.as_array().into_iter().flatten().filter_map(Value::as_str);
        variant.extend(names.filter_map(|name| Some((name.to_owned(), before?.get(name)?.clone()))));
        before = Some(variant);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::study;

    #[test]
    fn results_come_back_as_they_were_saved() {
        let text = "game = 'pig'\ngames = 50\nseed = 9223372036854775807\n[sweep]\n'setup.players' = [2, 3]\nrotate = [true, false]";
        let plan = study(text).unwrap().plan().unwrap();
        let saved = Saved::new(Job::new("run", &plan, &[]), plan.run().unwrap());
        let dir = tempfile::tempdir().unwrap();
        std::fs::write(dir.path().join(RESULTS), saved.to_file().bytes).unwrap();
        assert_eq!(Saved::read(dir.path()).unwrap(), saved);

        std::fs::write(dir.path().join(RESULTS), Saved { format: 2, ..saved }.to_file().bytes).unwrap();
        assert!(Saved::read(dir.path()).unwrap_err().to_string().contains("Install a newer Norn"));
    }
}
