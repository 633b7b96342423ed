use std::fs;
use std::path::Path;

use super::Args;
use crate::input::{BadInput, Place, slug};
use crate::study::{Error, Mark, Shard, keep_edited, write_whole};

pub(super) const ARRAY: &str = "shards.sh";
pub(super) const MERGE: &str = "merge.sh";

/// How each script's second line starts, so that a user's own script of that name is never replaced.
const SIGNATURE: &str = "# Written by `norn slurm`";

const CHECKSUM: &str = "# Checksum of the lines above: ";

/// The two batch scripts. No path stands on an `#SBATCH` line, whose quoting is not the shell's.
pub(super) struct Scripts {
    /// `None` if no shard is missing.
    pub array: Option<String>,
    pub merge: String,
}

impl Scripts {
    pub fn new(args: &Args, name: &str, out: &Path, missing: &[u32]) -> Result<Self, Error> {
        let lost = |error| Error::Failure(format!("cannot tell where Norn is running: {error}"));
        let (norn, here) = (std::env::current_exe().map_err(lost)?, std::env::current_dir().map_err(lost)?);
        let (norn, here, count) = (quoted(&norn)?, quoted(&here)?, args.shards);
        // A leading ./ keeps a name that starts with a dash from being taken for an option.
        let out = Path::new(".").join(out);
        let first = Shard { number: 1, count }.folder_in(&out);
        let (shards, out) = (quoted(first.parent().unwrap_or(&out))?, quoted(&out)?);

        let named = [("partition", &args.partition), ("time", &args.time), ("account", &args.account)];
        let named =
            named.iter().filter_map(|(option, value)| Some(format!("--{option}={}", value.as_ref()?)));
        let users: Vec<String> = named.chain(args.sbatch.iter().cloned()).collect();
        let script = |own: &[String], command: String| {
            let options = own.iter().map(String::as_str).chain(["--requeue", "--open-mode=append"]);
            let options = options.chain(users.iter().map(String::as_str));
            let lines: String = options.map(|option| format!("#SBATCH {option}\n")).collect();
            sealed(&format!(
                "#!/bin/sh\n{SIGNATURE}. Submit it from its own folder.\n{lines}set -eu\ncd {here}\nexec {norn} {command}\n"
            ))
        };

        let (name, threads) = (slug(name), args.study.threads().unwrap_or(1));
        let mut words = args.study.words();
        words.extend(args.records.then(|| "--records".to_owned()));
        words.extend(["--".to_owned(), text(&args.path)?.to_owned()]);
        let words =
            words.iter().map(|word| quoted(Path::new(word))).collect::<Result<Vec<_>, _>>()?.join(" ");
        let limit = args.max_running.map(|most| format!("%{most}")).unwrap_or_default();
        let array = script(
            &[
                format!("--job-name=norn-{name}"),
                format!("--array={}{limit}", ranges(missing)),
                format!("--cpus-per-task={threads}"),
                "--output=shard-%a.log".to_owned(),
            ],
            format!(
                "run --resume --threads {threads} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" \\\n  \
                 --out {shards}/\"$SLURM_ARRAY_TASK_ID-of-{count}\" {words}"
            ),
        );
        let merge = script(
            &[
                format!("--job-name=norn-{name}-merge"),
                "--kill-on-invalid-dep=yes".into(),
                "--output=merge.log".into(),
            ],
            format!("merge {shards}/*-of-{count} --out {out}"),
        );
        Ok(Self { array: (!missing.is_empty()).then_some(array), merge })
    }

    fn files(&self) -> impl Iterator<Item = (&'static str, &String)> {
        self.array.iter().map(|array| (ARRAY, array)).chain([(MERGE, &self.merge)])
    }

    /// Returns a warning for each earlier script that was edited, and is kept.
    pub fn write(&self, folder: &Path) -> Result<Vec<String>, Error> {
        let mut warnings = Vec::new();
        for (name, script) in self.files() {
            let path = folder.join(name);
            let old = String::from_utf8_lossy(&fs::read(&path).unwrap_or_default()).into_owned();
            if !old.is_empty() && !old.contains(SIGNATURE) {
                let refusal =
                    BadInput::new("Norn did not write this script", "Move it, or choose another --out.");
                return Err(refusal.at(Place::new(path.display())).into());
            }
            let failure = |error| Error::Failure(format!("cannot write {}: {error}", path.display()));
            if old.rsplit_once(CHECKSUM).is_some_and(|(body, _)| sealed(body) != old) {
                warnings.push(keep_edited(&path).map_err(failure)?);
            }
            write_whole(&path, script).map_err(failure)?;
        }
        Ok(warnings)
    }

    /// The scripts, and the commands that submit them.
    pub fn printed(&self, folder: &Path) -> String {
        let shown = |(name, script)| format!("==> {} <==\n{script}\n", folder.join(name).display());
        let submit = match self.array {
            Some(_) => format!(
                "job=$(sbatch --parsable {ARRAY}) && sbatch --dependency=\"afterok:${{job%;*}}\" {MERGE}"
            ),
            None => format!("sbatch {MERGE}"),
        };
        let folder = quoted(&Path::new(".").join(folder)).unwrap_or_default();
        format!("{}To submit:\n  (cd {folder} && {submit})", self.files().map(shown).collect::<String>())
    }
}

/// The script with a last line by which an edit can be told.
fn sealed(script: &str) -> String {
    format!("{script}{CHECKSUM}{:08x}\n", Mark::of(script.as_bytes()).crc)
}

fn text(path: &Path) -> Result<&str, BadInput> {
    path.to_str().ok_or_else(|| {
        BadInput::new("this name is not valid text", "Rename it, or work in another folder.")
            .at(Place::new(path.display()))
    })
}

/// One word for the shell.
fn quoted(path: &Path) -> Result<String, BadInput> {
    Ok(shlex::try_quote(text(path)?).expect("no path or argument has a zero byte").into_owned())
}

/// `1-3,7`, as `--array` takes it.
fn ranges(sorted: &[u32]) -> String {
    let runs = sorted.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    runs.collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    #[test]
    fn neighbouring_shards_make_one_range() {
        assert_eq!(super::ranges(&[1, 2, 3, 7, 9, 10]), "1-3,7,9-10");
    }
}
