use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempPath;

use super::lock::Lock;
use super::log::Mark;
use super::manifest::{MANIFEST, Manifest, folders_of};
use super::single_file::keep_edited;
use crate::input::{BadInput, Place};
use crate::study::Error;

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

/// The commands that save their answer as `COMMAND.json`.
const ADVISERS: [&str; 7] = ["tune", "price", "ladder", "sensitivity", "fit", "cards", "tournament"];

/// One file of a report.
#[derive(Clone)]
pub(crate) struct OutputFile {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Writes, in place of `bytes`, a file that may be too large to hold.
    writer: Option<Arc<FileWriter>>,
}

type FileWriter = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync;

impl OutputFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), writer: None }
    }

    pub fn streamed(
        name: &str,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), bytes: Vec::new(), writer: Some(Arc::new(write)) }
    }

    #[cfg(test)]
    pub fn contents(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).unwrap();
        bytes
    }

    pub fn in_folder(self, folder: &str) -> Self {
        Self { name: format!("{folder}/{}", self.name), ..self }
    }

    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.writer {
            Some(write) => write(out),
            None => out.write_all(&self.bytes),
        }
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
    ours: Manifest,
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

    /// Whether Norn has written an index in the folder.
    pub fn has_index(path: &Path) -> bool {
        Manifest::read(path).contains("index.html") && path.join("index.html").is_file()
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
        let ours = Manifest::read(path);
        let folder = Self { path: path.to_owned(), ours, _lock: lock };
        match needed.iter().find(|name| folder.is_foreign(name)) {
            Some(name) => Err(refuse(format!("this folder has a {name} that Norn did not write"), choose)),
            None => Ok(folder),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refuses a folder that holds what another command found, which `command` would wipe.
    pub fn refuse_other_results(&self, command: &str) -> Result<(), BadInput> {
        let holds = |name: &str| self.ours.contains(name) && self.path.join(name).is_file();
        let adviser = ADVISERS.into_iter().find(|adviser| holds(&format!("{adviser}.json")));
        match adviser.or(holds(RESULTS).then_some("run")) {
            Some(owner) if owner != command => Err(BadInput::new(
                format!("this folder holds the results of `norn {owner}`, which would be lost"),
                "Choose another folder with --out, or remove this one.",
            )
            .at(Place::new(self.path.display()))),
            _ => Ok(()),
        }
    }

    /// Refuses each file of records that is not as it was written, before a reader can trip over it.
    pub fn check_records(&self) -> Result<(), BadInput> {
        let records = self.ours.names().filter(|name| name.ends_with(".parquet"));
        BadInput::gather(records.filter(|name| self.ours.has_changed(&self.path, name)).map(|name| {
            BadInput::new(
                "this file is damaged: it is not as it was saved",
                "Copy it again, or run the study again.",
            )
            .at(Place::new(self.path.join(name).display()))
        }))
    }

    /// Whether it has no results.
    pub fn is_empty(&self) -> bool {
        !self.ours.names().any(|name| self.path.join(name).is_file())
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
        files.into_iter().map(|file| self.stage_with(&file.name, |out| file.write(out))).collect()
    }

    /// Gives the files their names, in order, and removes Norn's earlier ones but for those to `keep`.
    /// Everything is written before anything is replaced, so a full disk leaves the old results whole.
    pub fn swap_in(&mut self, files: Vec<Staged>, keep: impl Fn(&str) -> bool) -> Result<Vec<String>, Error> {
        let (foreign, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| self.is_foreign(&file.name));
        let (mut meanwhile, mut in_the_end) = (self.ours.clone(), self.ours.clone());
        in_the_end.retain(&keep);
        for Staged { name, temporary } in &files {
            let mark = Mark::of_file(temporary).map_err(|error| self.cannot_write(&error))?;
            meanwhile.allow(name, mark);
            in_the_end.set(name, mark);
        }
        let is_rewritten = |name: &str| files.iter().any(|file| file.name == name);
        let going: Vec<&String> =
            self.ours.names().filter(|name| !keep(name) || is_rewritten(name)).collect();
        going.iter().try_for_each(|name| self.check_replaceable(name))?;
        let first = (meanwhile != self.ours).then(|| self.stage_manifest(&meanwhile)).transpose()?;
        let last = (in_the_end != meanwhile).then(|| self.stage_manifest(&in_the_end)).transpose()?;

        let skipped =
            |file: &Staged| format!("{} was not written, because a file of yours has that name.", file.name);
        let mut warnings: Vec<String> = foreign.iter().map(skipped).collect();
        for name in going.iter().filter(|name| self.is_edited(name)) {
            warnings.push(keep_edited(&self.path.join(name)).map_err(|error| self.cannot_write(&error))?);
        }
        first.into_iter().chain(files).try_for_each(|file| self.put_in_place(file))?;
        for stale in going.into_iter().filter(|name| !in_the_end.contains(name)) {
            // One that the user has removed already is no failure, and nor is a folder that still has files.
            let _ = fs::remove_file(self.path.join(stale));
            folders_of(stale).for_each(|folder| drop(fs::remove_dir(self.path.join(folder))));
        }
        last.map(|file| self.put_in_place(file)).transpose()?;
        self.ours = in_the_end;
        Ok(warnings)
    }

    fn put_in_place(&self, Staged { name, temporary }: Staged) -> Result<(), Error> {
        let made =
            folders_of(&name).next().map_or(Ok(()), |folder| fs::create_dir_all(self.path.join(folder)));
        made.and_then(|()| Ok(temporary.persist(self.path.join(&name))?)).map_err(|e| self.cannot_write(&e))
    }

    /// Windows will not replace a file that another program has open, as Excel has a CSV file.
    fn check_replaceable(&self, name: &str) -> Result<(), Error> {
        let path = self.path.join(name);
        let is_open = cfg!(windows) && path.exists() && File::options().write(true).open(&path).is_err();
        if !is_open && !path.is_dir() {
            return Ok(());
        }
        Err(Error::Failure(format!(
            "cannot replace {}, so the earlier report is left as it was.\n  Close it in any program that has it \
             open, or move it. Then run the same command, with --resume if it played games.",
            path.display()
        )))
    }

    /// Nobody edits the saved results or the records: one that has changed is damaged, and so is an empty file.
    fn is_edited(&self, name: &str) -> bool {
        let is_binary = [RESULTS, SPOOL, ".parquet"].iter().any(|ending| name.ends_with(ending));
        let has_bytes = self.path.join(name).metadata().is_ok_and(|found| found.len() > 0);
        !is_binary && has_bytes && self.ours.has_changed(&self.path, name)
    }

    fn stage_manifest(&self, manifest: &Manifest) -> Result<Staged, Error> {
        self.stage_with(MANIFEST, |file| file.write_all(manifest.text().as_bytes()))
    }

    fn cannot_write(&self, error: &io::Error) -> Error {
        Error::Failure(format!("cannot write in {}: {error}", self.path.display()))
    }

    fn is_foreign(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_ok() && !self.ours.contains(name)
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
        let warnings = write(&[("summary.json", "new"), ("mine.csv", "new")]);
        assert!(matches!(&warnings[..], [only] if only.starts_with("mine.csv was not written")));
        assert_eq!(
            [read("summary.json"), read("stale.svg"), read("mine.csv")],
            [Some("new".into()), None, Some("mine".into())]
        );
    }

    #[test]
    fn an_edited_file_is_neither_replaced_nor_removed() {
        let dir = tempfile::tempdir().unwrap();
        let read = |name: &str| fs::read_to_string(dir.path().join(name)).unwrap();
        let write = |names: &[&str]| {
            let files: Vec<_> = names.iter().map(|name| OutputFile::new(*name, "Norn's")).collect();
            OutputFolder::open(dir.path()).unwrap().replace(&files).unwrap()
        };
        write(&["README.md", "stale.svg", "same.csv"]);
        ["README.md", "stale.svg"]
            .iter()
            .for_each(|name| fs::write(dir.path().join(name), "edited").unwrap());
        assert_eq!(write(&["README.md", "same.csv"]).len(), 2);
        assert_eq!(write(&["README.md", "same.csv"]).len(), 0);
        assert_eq!(
            ["README.md", "README.edited.md", "stale.edited.svg"].map(read),
            ["Norn's", "edited", "edited"]
        );
    }

    #[test]
    fn one_file_that_cannot_be_replaced_leaves_all_as_they_were() {
        let dir = tempfile::tempdir().unwrap();
        let files = |text: &str| ["a.csv", "b.csv"].map(|name| OutputFile::new(name, text));
        OutputFolder::open(dir.path()).unwrap().replace(&files("old")).unwrap();
        fs::remove_file(dir.path().join("b.csv"))
            .and_then(|()| fs::create_dir(dir.path().join("b.csv")))
            .unwrap();
        let error = OutputFolder::open(dir.path()).unwrap().replace(&files("new")).unwrap_err();
        assert!(error.to_string().contains("b.csv"), "{error}");
        assert_eq!(fs::read_to_string(dir.path().join("a.csv")).unwrap(), "old");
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
