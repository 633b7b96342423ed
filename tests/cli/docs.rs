//! Runs the commands that the README and `docs/` show.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::sandbox::Sandbox;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// The commands that play many games.
const PLAYING: [&str; 9] =
    ["run", "cards", "tournament", "tune", "price", "ladder", "sensitivity", "fit", "slurm"];

/// Stands for the reader's own map. A file's contents tell its format, whatever its name.
const OWN_MAP: &str =
    r#"{"boardPieces": {"0~0~0~0~g24": "g24", "0~3~3~3~g24": "g24", "0~2~0~0~g24": "g24"}}"#;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The name in a first line such as `# my.toml`.
fn file_name(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix("# ").filter(|name| name.contains('.') && !name.contains(' '))
}

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        copy(&entry.path(), &to.join(entry.file_name()));
    }
}

/// The words after `norn`, with as few games as will do.
fn shortened(mut words: Vec<String>) -> Vec<String> {
    let command = words[0].clone();
    if words.iter().any(|word| word.contains("best")) {
        words.extend(["--set".into(), "setup.search.games=200".into()]);
    }
    let mut set = |option: &str, value: &str| match words.iter().position(|word| word == option) {
        Some(at) => words[at + 1] = value.into(),
        None => words.extend([option.into(), value.into()]),
    };
    if PLAYING.contains(&command.as_str()) {
        set("--games", "24");
    }
    match command.as_str() {
        "ladder" => set("--search-games", "1"),
        "fit" => set("--rounds", "1"),
        "cards" => set("--remedies", "0"),
        _ => {}
    }
    words
}

fn run_line(sandbox: &Sandbox, line: &str) -> usize {
    let line = line.replace("cargo run --release --", "norn");
    let words = shlex::split(&line).unwrap_or_else(|| panic!("cannot read {line}"));
    match words.first().map(String::as_str) {
        None | Some("cargo") => return 0,
        Some("norn") if !words.iter().any(|word| ["|", ">", "<", "&&"].contains(&word.as_str())) => {
            let words = shortened(words[1..].to_vec());
            sandbox.exits(0, &shlex::try_join(words.iter().map(String::as_str)).unwrap());
        }
        _ => {
            let script = format!("norn() {{ \"$NORN\" \"$@\"; }}\n{line}");
            let mut shell = Command::new("sh");
            shell
                .args(["-ec", &script])
                .env("NORN", env!("CARGO_BIN_EXE_norn"))
                .current_dir(sandbox.path(""));
            let output = shell.output().unwrap();
            assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
        }
    }
    1
}

#[test]
fn every_command_that_the_manual_shows_works() {
    let mut ran = 0;
    for (path, page) in pages() {
        println!("{}", path.display());
        let sandbox = Sandbox::new();
        for folder in ["configs", "examples"] {
            copy(&Path::new(ROOT).join(folder), &sandbox.path(folder));
        }
        sandbox.write("my-map.hsc", OWN_MAP);
        for (language, text) in blocks(&page) {
            if language == "sh" {
                ran += text.replace("\\\n", " ").lines().map(|line| run_line(&sandbox, line)).sum::<usize>();
            } else if let Some(name) = file_name(text) {
                sandbox.write(name, text.split_once('\n').unwrap().1);
            }
        }
    }
    assert!(ran >= 20, "only {ran} commands were found");
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        // A package is built without reports/.
        let has_reports = Path::new(ROOT).join("reports").exists();
        for target in
            targets.filter(|target| !target.contains("://") && (has_reports || !target.contains("reports/")))
        {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}
