//! The list of the files that Norn wrote in a folder, so that it never replaces or removes any other.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use super::log::Mark;

pub(super) const MANIFEST: &str = ".norn-files";

/// Each file with the marks that it may have: two while it is being replaced, and none in a list that the
/// first release wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Manifest(BTreeMap<String, Vec<Mark>>);

impl Manifest {
    pub fn read(folder: &Path) -> Self {
        let mut manifest = Self::default();
        for line in std::fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default().lines() {
            let mut fields = line.split('\t');
            let name = fields.next().unwrap_or_default();
            // A folder may come from someone else, whose list must not reach a file outside it.
            let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
                && !folders_of(name).any(|inner| folder.join(inner).is_symlink());
            let mark = |field: &str| {
                let (bytes, crc) = field.split_once(' ')?;
                Some(Mark { bytes: bytes.parse().ok()?, crc: u32::from_str_radix(crc, 16).ok()? })
            };
            if is_inside {
                manifest.0.insert(name.to_owned(), fields.filter_map(mark).collect());
            }
        }
        manifest
    }

    pub fn text(&self) -> String {
        let line = |(name, marks): (&String, &Vec<Mark>)| {
            let marks: String =
                marks.iter().map(|mark| format!("\t{} {:08x}", mark.bytes, mark.crc)).collect();
            format!("{name}{marks}\n")
        };
        self.0.iter().map(line).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn contains(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether the file is there, and is not as Norn wrote it.
    pub fn has_changed(&self, folder: &Path, name: &str) -> bool {
        let marks = self.0.get(name).filter(|marks| !marks.is_empty());
        marks
            .is_some_and(|marks| Mark::of_file(&folder.join(name)).is_ok_and(|found| !marks.contains(&found)))
    }

    pub fn retain(&mut self, keep: impl Fn(&str) -> bool) {
        self.0.retain(|name, _| keep(name));
    }

    pub fn set(&mut self, name: &str, mark: Mark) {
        self.0.insert(name.to_owned(), vec![mark]);
    }

    /// Lets a file have `mark` as well as its present one.
    pub fn allow(&mut self, name: &str, mark: Mark) {
        let marks = self.0.entry(name.to_owned()).or_insert_with(|| vec![mark]);
        if !marks.is_empty() && !marks.contains(&mark) {
            marks.push(mark);
        }
    }
}

/// The folders in a file's name, innermost first.
pub(super) fn folders_of(name: &str) -> impl Iterator<Item = &Path> {
    Path::new(name).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}
