use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use indexmap::IndexSet;
use tempfile::TempPath;

use super::lock::Lock;
use crate::input::{BadInput, Place};
use crate::study::Error;

/// Lists the files that Norn wrote in a folder, so that it never replaces or removes any other.
const MANIFEST: &str = ".norn-files";

/// The saved results, from which a report can be rebuilt.
pub(crate) const RESULTS: &str = "results.json.gz";
/// A shard's records, which `merge` turns into Parquet.
pub(crate) const SPOOL: &str = "records.bin";
/// How temporary names start. Any that a killed run left behind are removed.
const STAGED: &str = ".norn-staged-";

/// The files that a run is pointless without, which are therefore checked before it starts.
const NEVER_SKIPPED: [&str; 6] =
    ["summary.json", "report.html", "README.md", RESULTS, SPOOL, "records/games/part-00001.parquet"];

/// The endings of the files that can be made again without playing the study.
const DERIVED: [&str; 5] = [".svg", ".csv", ".html", ".md", ".norn-brief"];

/// One file of a report.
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

/// A file that has been written under a temporary name, and vanishes unless it is swapped in.
pub(crate) struct Staged {
    name: String,
    temporary: TempPath,
}

/// A folder that has been found fit to take results, and that no other run can write while this is held.
#[derive(Debug)]
pub(crate) struct OutputFolder {
    path: PathBuf,
    ours: IndexSet<String>,
    _lock: Lock,
}

impl OutputFolder {
    /// Makes the folder and locks it, so that a bad one is refused before any game is played.
    pub fn open(path: &Path) -> Result<Self, BadInput> {
        Self::open_for(path, &NEVER_SKIPPED)
    }

    /// Writes an index beside whatever the folder has, unless that is a report. Returns any warnings.
    pub fn put_index(path: &Path, files: &[OutputFile]) -> Result<Vec<String>, Error> {
        let mut folder = Self::open_for(path, &[])?;
        if folder.ours.contains("report.html") {
            return Ok(vec![format!(
                "no index was written, because {} has a report of its own.",
                path.display()
            )]);
        }
        folder.add(files)
    }

    fn open_for(path: &Path, needed: &[&str]) -> Result<Self, BadInput> {
        let refuse =
            |problem: String, cure: &str| BadInput::new(problem, cure).at(Place::new(path.display()));
        let choose = "Choose another folder with --out.";
        let lock = fs::create_dir_all(path)
            .and_then(|()| Lock::take(path))
            .map_err(|error| refuse(format!("cannot write in this folder: {error}"), choose))?
            .ok_or_else(|| {
                let cure = "Wait for it to end, or choose another folder with --out.";
                refuse("another run is writing in this folder".into(), cure)
            })?;
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(STAGED.as_bytes()) {
                let _ = fs::remove_file(entry.path());
            }
        }
        let manifest = fs::read_to_string(path.join(MANIFEST)).unwrap_or_default();
        // A folder may come from someone else, whose list must not reach a file outside it.
        let inside = |name: &&str| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
                && !folders_of(name).any(|folder| path.join(folder).is_symlink())
        };
        let ours = manifest.lines().filter(inside).map(str::to_owned).collect();
        let folder = Self { path: path.to_owned(), ours, _lock: lock };
        match needed.iter().find(|name| folder.is_foreign(name)) {
            Some(name) => Err(refuse(format!("this folder has a {name} that Norn did not write"), choose)),
            None => Ok(folder),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether it has no results.
    pub fn is_empty(&self) -> bool {
        !self.ours.iter().any(|name| self.path.join(name).is_file())
    }

    /// Replaces the earlier results with `files`. Returns a warning for each that it skipped, because someone
    /// else's file has that name.
    pub fn replace(&mut self, files: &[OutputFile]) -> Result<Vec<String>, Error> {
        self.swap_in(self.stage_all(files)?, |_| false)
    }

    /// The same, but keeps the earlier results beside them.
    pub fn add(&mut self, files: &[OutputFile]) -> Result<Vec<String>, Error> {
        self.swap_in(self.stage_all(files)?, |_| true)
    }

    pub fn stage(&self, name: String) -> io::Result<(Staged, File)> {
        // Made by `File`, so that it gets the user's usual permissions and not a temporary file's.
        let made =
            tempfile::Builder::new().prefix(STAGED).make_in(&self.path, |path| File::create_new(path))?;
        let (file, temporary) = made.into_parts();
        Ok((Staged { name, temporary }, file))
    }

    pub fn stage_with<T>(
        &self,
        name: &str,
        write: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<Staged, Error> {
        let (staged, mut file) = self.stage(name.to_owned()).map_err(|error| self.cannot_write(&error))?;
        // Some disks report that they are full only when asked to sync, which is too slow for every chart.
        let is_derived = DERIVED.iter().any(|ending| name.ends_with(ending));
        write(&mut file)
            .and_then(|_| if is_derived { Ok(()) } else { file.sync_data() })
            .map_err(|error| self.cannot_write(&error))?;
        Ok(staged)
    }

    pub fn stage_all<'a>(
        &self,
        files: impl IntoIterator<Item = &'a OutputFile>,
    ) -> Result<Vec<Staged>, Error> {
        files.into_iter().map(|file| self.stage_with(&file.name, |out| out.write_all(&file.bytes))).collect()
    }

    /// Gives the files their names, in order, and removes Norn's earlier ones but for those to `keep`.
    /// Everything is written before anything is replaced, so a full disk leaves the old results whole.
    pub fn swap_in(&mut self, files: Vec<Staged>, keep: impl Fn(&str) -> bool) -> Result<Vec<String>, Error> {
        let (foreign, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| self.is_foreign(&file.name));
        let mut names: IndexSet<String> = files.iter().map(|file| file.name.clone()).collect();
        names.extend(self.ours.iter().filter(|name| keep(name)).cloned());
        let meanwhile =
            (!names.is_subset(&self.ours)).then(|| self.manifest(names.union(&self.ours))).transpose()?;
        let in_the_end = (!self.ours.is_subset(&names)).then(|| self.manifest(&names)).transpose()?;
        for Staged { name, temporary } in meanwhile.into_iter().chain(files) {
            let made =
                folders_of(&name).next().map_or(Ok(()), |folder| fs::create_dir_all(self.path.join(folder)));
            made.and_then(|()| Ok(temporary.persist(self.path.join(&name))?))
                .map_err(|e| self.cannot_write(&e))?;
        }
        for stale in self.ours.difference(&names) {
            // One that the user has removed already is no failure, and nor is a folder that still has files.
            let _ = fs::remove_file(self.path.join(stale));
            folders_of(stale).for_each(|folder| drop(fs::remove_dir(self.path.join(folder))));
        }
        if let Some(Staged { name, temporary }) = in_the_end {
            temporary.persist(self.path.join(name)).map_err(|error| self.cannot_write(&error.error))?;
        }
        self.ours = names;
        let warning =
            |file: &Staged| format!("{} was not written, because a file of yours has that name.", file.name);
        Ok(foreign.iter().map(warning).collect())
    }

    fn manifest<'a>(&self, names: impl IntoIterator<Item = &'a String>) -> Result<Staged, Error> {
        let mut lines: Vec<String> = names.into_iter().map(|name| format!("{name}\n")).collect();
        lines.sort();
        self.stage_with(MANIFEST, |file| file.write_all(lines.concat().as_bytes()))
    }

    fn cannot_write(&self, error: &io::Error) -> Error {
        Error::Failure(format!("cannot write in {}: {error}", self.path.display()))
    }

    fn is_foreign(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok() && !self.ours.contains(name)
    }
}

/// The folders in a file's name, innermost first.
fn folders_of(name: &str) -> impl Iterator<Item = &Path> {
    Path::new(name).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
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
        let warnings = write(&[("summary.json", "new"), ("mine.csv", "new")]);
        assert!(matches!(&warnings[..], [only] if only.starts_with("mine.csv was not written")));
        assert_eq!(
            [read("summary.json"), read("stale.svg"), read("mine.csv")],
            [Some("new".into()), None, Some("mine".into())]
        );
    }

    #[test]
    fn a_folder_has_one_writer_at_a_time() {
        let dir = tempfile::tempdir().unwrap();
        let first = OutputFolder::open(dir.path()).unwrap();
        assert!(OutputFolder::open(dir.path()).unwrap_err().to_string().contains("another run"));
        drop(first);
        assert!(OutputFolder::open(dir.path()).is_ok());
    }

    #[test]
    fn a_list_of_files_cannot_reach_outside_its_folder() {
        let dir = tempfile::tempdir().unwrap();
        let (out, precious) = (dir.path().join("out"), dir.path().join("precious"));
        fs::create_dir(&out).unwrap();
        fs::write(&precious, "").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(dir.path(), out.join("link")).unwrap();
        fs::write(out.join(MANIFEST), format!("../precious\nlink/precious\n{}\n", precious.display()))
            .unwrap();
        OutputFolder::open(&out).unwrap().replace(&[]).unwrap();
        assert!(precious.exists());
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
