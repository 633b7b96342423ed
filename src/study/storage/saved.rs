//! `results.json.gz`: all that a report is rebuilt from, and all that a shard hands to `merge`.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::folder::{OutputFile, RESULTS};
use super::log::Mark;
use crate::input::{BadInput, Place};
use crate::study::plan::Job;
use crate::study::results::{FORMAT, Results, VariantResult};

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
        let variants = tree.pointer_mut("/results/variants").map(|list| std::mem::replace(list, json!([])));
        let mut saved: Self = serde_json::from_value(tree).map_err(|error| damaged(error.into()))?;
        saved.results.variants =
            read_variants(variants.unwrap_or_default()).map_err(|e| damaged(e.into()))?;
        if !saved.results.is_consistent() {
            return Err(damaged(io::Error::other("its variants do not fit their tallies")));
        }
        Ok(saved)
    }

    pub fn to_file(&self) -> OutputFile {
        let json = self.to_json().expect("every key is a string");
        let level = if json.len() < WORTH_COMPRESSING { Compression::none() } else { Compression::fast() };
        let mut encoder = GzEncoder::new(Vec::new(), level);
        let bytes = encoder.write_all(&json).and_then(|()| encoder.finish());
        OutputFile::new(RESULTS, bytes.expect("memory takes every write"))
    }

    /// Writes one variant at a time, since the tree of a whole sweep would be many times the size of its text.
    fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        let mut head = self.clone();
        let variants = std::mem::take(&mut head.results.variants);
        let mut head = serde_json::to_value(head)?;
        if let Some(results) = head["results"].as_object_mut() {
            results.shift_remove("variants");
        }
        // `results` is the last field, so the variants go in before the last two braces.
        let mut json = serde_json::to_vec(&head)?;
        json.truncate(json.len() - "}}".len());
        json.extend(b",\"variants\":[");
        let mut before = Map::new();
        for variant in variants {
            json.extend((!before.is_empty()).then_some(b','));
            let whole: Map<String, Value> = match serde_json::to_value(variant)? {
                Value::Object(fields) => fields,
                _ => Map::new(),
            };
            serde_json::to_writer(&mut json, &without_repeats(&whole, &before))?;
            before = whole;
        }
        json.extend(b"]}}");
        Ok(json)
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

fn without_repeats(variant: &Map<String, Value>, before: &Map<String, Value>) -> Map<String, Value> {
    let (repeats, own): (Vec<_>, Vec<_>) =
        variant.iter().partition(|(name, value)| before.get(*name) == Some(value));
    let repeats = repeats.into_iter().map(|(name, _)| name.as_str()).collect();
    let own = own.into_iter().map(|(name, value)| (name.clone(), value.clone()));
    own.chain([(REPEATS.to_owned(), repeats)]).collect()
}

fn read_variants(list: Value) -> serde_json::Result<Vec<VariantResult>> {
    let Value::Array(list) = list else { return Ok(Vec::new()) };
    let mut before = Value::Null;
    let read = |mut variant: Value| {
        if let Some(fields) = variant.as_object_mut() {
            let repeats = fields.shift_remove(REPEATS).unwrap_or_default();
            let names = repeats.as_array().into_iter().flatten().filter_map(Value::as_str);
            fields.extend(names.filter_map(|name| Some((name.to_owned(), before.get_mut(name)?.take()))));
        }
        before = variant;
        VariantResult::deserialize(&before).map(VariantResult::sharing)
    };
    list.into_iter().map(read).collect()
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
