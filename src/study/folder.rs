use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Error;
use crate::input::{BadInput, Place};

/// Lists the files that Norn wrote in a folder, so that it never replaces or removes any other.
const MANIFEST: &str = ".norn-files";

/// The files that every run writes, which can therefore be checked before it starts.
const ALWAYS_WRITTEN: [&str; 3] = ["summary.json", "report.html", "README.md"];

/// One file of a report. Its name has no folder.
#[derive(Clone, Debug)]
pub(crate) struct OutputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl OutputFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// A folder that has been found fit to take results.
#[derive(Debug)]
pub(crate) struct OutputFolder {
    path: PathBuf,
    ours: Vec<String>,
}

impl OutputFolder {
    /// Makes the folder and tries it, so that a bad one is refused before any game is played.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        let refuse = |problem: String| {
            BadInput::new(problem, "Choose another folder with --out.").at(Place::new(path.display()))
        };
        fs::create_dir_all(path)
            .and_then(|()| tempfile::tempfile_in(path))
            .map_err(|error| refuse(format!("cannot write in this folder: {error}")))?;
        let manifest = fs::read_to_string(path.join(MANIFEST)).unwrap_or_default();
        let plain_name = |name: &&str| Path::new(name).file_name().is_some_and(|file| file == *name);
        let folder = Self {
            path: path.to_owned(),
            ours: manifest.lines().filter(plain_name).map(str::to_owned).collect(),
        };
        match ALWAYS_WRITTEN.iter().find(|name| folder.is_foreign(name)) {
            Some(name) => Err(refuse(format!("this folder has a {name} that Norn did not write"))),
            None => Ok(folder),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the earlier results with `files`. Returns the names that it skipped, because someone
    /// else's file has them.
    pub fn replace(&mut self, files: &[OutputFile]) -> Result<Vec<String>, Error> {
        let (foreign, files): (Vec<_>, Vec<_>) = files.iter().partition(|file| self.is_foreign(&file.name));
        self.swap_in(&files)
            .map_err(|error| Error::Failure(format!("cannot write in {}: {error}", self.path.display())))?;
        Ok(foreign.into_iter().map(|file| file.name.clone()).collect())
    }

    fn swap_in(&mut self, files: &[&OutputFile]) -> io::Result<()> {
        // Everything is written before anything is replaced, so a full disk leaves the old results whole.
        let staged = files.iter().map(|file| self.stage(&file.bytes)).collect::<io::Result<Vec<_>>>()?;
        let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
        let stale: Vec<String> = self.ours.iter().filter(|name| !names.contains(name)).cloned().collect();
        self.write_manifest([names.as_slice(), &stale].concat())?;
        for (temporary, name) in staged.into_iter().zip(&names) {
            temporary.persist(self.path.join(name))?;
        }
        for name in stale {
            // One that the user has removed already is no failure.
            let _ = fs::remove_file(self.path.join(name));
        }
        self.write_manifest(names)
    }

    fn write_manifest(&mut self, names: Vec<String>) -> io::Result<()> {
        self.stage((names.join("\n") + "\n").as_bytes())?.persist(self.path.join(MANIFEST))?;
        self.ours = names;
        Ok(())
    }

    fn stage(&self, bytes: &[u8]) -> io::Result<tempfile::TempPath> {
        // Made by `File`, so that it gets the user's usual permissions and not a temporary file's.
        let mut file = tempfile::Builder::new()
            .prefix(".norn-")
            .make_in(&self.path, |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        Ok(file.into_temp_path())
    }

    fn is_foreign(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok() && !self.ours.iter().any(|ours| ours == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn new_results_replace_the_old_and_leave_other_files_alone() {
        let dir = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(dir.path().join(name)).ok();
        let write = |files: &[(&str, &str)]| {
            let files: Vec<_> = files.iter().map(|(name, text)| OutputFile::new(*name, *text)).collect();
            OutputFolder::open(dir.path()).unwrap().replace(&files).unwrap()
        };
        write(&[("summary.json", "old"), ("stale.svg", "old")]);
        fs::write(dir.path().join("mine.csv"), "mine").unwrap();
        assert_eq!(write(&[("summary.json", "new"), ("mine.csv", "new")]), ["mine.csv"]);
        assert_eq!(
            [read("summary.json"), read("stale.svg"), read("mine.csv")],
            [Some("new".into()), None, Some("mine".into())]
        );
    }

    #[test]
    fn a_folder_with_someone_elses_readme_is_refused() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("README.md"), "mine").unwrap();
        assert!(
            OutputFolder::open(dir.path())
                .unwrap_err()
                .to_string()
                .contains("README.md that Norn did not write")
        );
    }
}
