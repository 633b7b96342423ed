//! What users stored or wrote with the first release keeps working. See `tests/release/README.md`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// A sandbox with a copy of one folder of `tests/release`.
fn released(folder: &str) -> Sandbox {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            if entry.path().is_dir() {
                copy(&entry.path(), &to.join(entry.file_name()));
            } else {
                fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
            }
        }
    }
    let sandbox = Sandbox::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(folder), &sandbox.path(""));
    sandbox
}

/// Every figure of the released summary is in today's, with the same mean and the same games. The ends of an
/// interval may move as its method is corrected, but not where it rests on enough games and has a width.
#[track_caller]
fn assert_same_figures(released: &Value, today: &Value) {
    let variants = released["variants"].as_array().unwrap();
    assert_eq!(variants.len(), today["variants"].as_array().unwrap().len());
    let mut compared = 0;
    for (index, variant) in variants.iter().enumerate() {
        let same_variant = &today["variants"][index];
        assert_eq!((&variant["name"], &variant["games"]), (&same_variant["name"], &same_variant["games"]));
        for group in ["metrics", "versus_baseline"] {
            for (name, then) in variant[group].as_object().into_iter().flatten() {
                let now = &same_variant[group][name];
                assert_eq!((&then["mean"], &then["n"]), (&now["mean"], &now["n"]), "{group} {name}");
                if group == "metrics" && name.starts_with("win.") && then["n"].as_u64() >= Some(60) {
                    assert_eq!(then, now, "{name}");
                }
                compared += 1;
            }
        }
    }
    assert!(compared >= 10);
}

#[test]
fn the_studies_that_new_wrote_still_run() {
    let sandbox = released("new");
    for game in ["pig", "heroscape", "valhalla"] {
        sandbox.exits(0, &format!("check {game}.toml"));
        let summary = sandbox.json(&format!("run {game}.toml --games 4"));
        assert_eq!(summary["variants"][0]["metrics"]["win.seat1"]["n"], 4, "{game}");
    }
}

#[test]
fn saved_results_rebuild_with_the_same_figures() {
    let sandbox = released("saved");
    for game in ["pig", "heroscape", "valhalla"] {
        let then: Value = serde_json::from_str(&sandbox.read(&format!("{game}/summary.json"))).unwrap();
        fs::remove_file(sandbox.path(&format!("{game}/summary.json"))).unwrap();
        assert_same_figures(&then, &sandbox.json(&format!("report {game}")));

        let split = sandbox.json(&format!("report {game} --by variant"));
        let (from_records, from_tallies) = (&split["by"]["groups"][0], &then["variants"][0]);
        assert_eq!(
            from_records["metrics"]["win.seat1"]["mean"], from_tallies["metrics"]["win.seat1"]["mean"],
            "{game}"
        );
    }
}

#[test]
fn shards_merge_with_the_same_figures() {
    let sandbox = released("shards");
    for game in ["pig", "valhalla"] {
        let then: Value = serde_json::from_str(&sandbox.read(&format!("{game}-merged.json"))).unwrap();
        assert_same_figures(&then, &sandbox.json(&format!("merge {game}-2 {game}-1 --out {game}")));
        assert!(sandbox.path(&format!("{game}/records/games")).is_dir());
    }
}
