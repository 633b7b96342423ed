//! Holds the source to the order of folders in `docs/architecture.md`.

use std::fs;
use std::path::Path;

const FOLDERS: [&str; 9] = ["stats", "input", "engine", "bots", "learn", "games", "study", "report", "cli"];

fn may_use(folder: &str, other: &str) -> bool {
    let place = |name| FOLDERS.iter().position(|&each| each == name);
    match folder {
        "input" => other == "input",
        "engine" => ["engine", "stats"].contains(&other),
        "bots" => ["bots", "engine", "input"].contains(&other),
        _ => place(other) <= place(folder),
    }
}

fn faults(path: &Path, folder: &str) -> Vec<String> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return path.read_dir().unwrap().flat_map(|entry| faults(&entry.unwrap().path(), folder)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let wrong =
        FOLDERS.iter().filter(|other| !may_use(folder, other) && code.contains(&format!("crate::{other}")));
    wrong.map(|other| format!("{} uses {other}", path.display())).collect()
}

#[test]
fn imports_run_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert_eq!(FOLDERS.map(|folder| faults(&source.join(folder), folder)).concat(), [""; 0]);
}
