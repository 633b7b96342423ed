use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;

/// An empty folder to run `norn` in.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Asserts that two folders hold the same files, hidden ones too, with the same bytes.
    #[track_caller]
    pub fn assert_same_files(&self, first: &str, second: &str) {
        if self.path(first).is_file() {
            let same = fs::read(self.path(first)).unwrap() == fs::read(self.path(second)).unwrap();
            return assert!(same, "{first} differs from {second}");
        }
        let names = |folder: &str| -> std::collections::BTreeSet<String> {
            let entries = self.path(folder).read_dir().unwrap();
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
        };
        assert_eq!(names(first), names(second));
        for name in names(first) {
            self.assert_same_files(&format!("{first}/{name}"), &format!("{second}/{name}"));
        }
    }

    /// `norn` with the arguments of a shell line.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_norn"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Output {
        let output = self.command(line).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(code),
            "norn {line}\n{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        String::from_utf8(self.exits(0, line).stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// Asserts that a command is refused as bad input, in words that hold each of `said`.
    #[track_caller]
    pub fn refuses(&self, line: &str, said: &[&str]) {
        let output = self.exits(2, line);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(said.iter().all(|words| error.contains(words)), "norn {line}\n{error}");
        assert!(output.stdout.is_empty());
    }
}
