//! No command costs the user a result or a file of their own.

use crate::sandbox::Sandbox;

const TUNE: &str = "tune pig --games 100 --vary setup.head_start.2=0..2 --target win.seat1=0.5";

#[test]
fn another_command_or_a_shard_does_not_wipe_a_finished_run() {
    let sandbox = Sandbox::new();
    sandbox.text("run pig --games 20 --out out");
    let summary = sandbox.read("out/summary.json");
    sandbox.refuses(&format!("{TUNE} --out out"), &["results of `norn run`"]);
    sandbox.refuses("run pig --games 20 --shard 1/2 --out out", &["a whole run"]);
    assert_eq!(sandbox.read("out/summary.json"), summary);
    sandbox.text(&format!("{TUNE} --out tuned"));
    sandbox.text(&format!("{TUNE} --out tuned"));
    sandbox.refuses("run pig --games 20 --out tuned", &["results of `norn tune`"]);
}

#[test]
fn an_edited_report_or_script_is_kept_and_named() {
    let sandbox = Sandbox::new();
    for (line, edited, kept) in [
        ("run pig --games 20 --out out", "out/README.md", "out/README.edited.md"),
        ("slurm pig --shards 2 --print --out s", "s/slurm/shards.sh", "s/slurm/shards.edited.sh"),
    ] {
        sandbox.text(line);
        sandbox.write(edited, sandbox.read(edited) + "# my note\n");
        assert!(String::from_utf8_lossy(&sandbox.exits(0, line).stderr).contains("is kept as"));
        assert!(sandbox.read(kept).contains("my note") && !sandbox.read(edited).contains("my note"));
    }
}

#[test]
fn damaged_records_and_results_are_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.text("run pig --games 50 --records --out out");
    for name in ["records/games/part-00001.parquet", "results.json.gz"] {
        let whole = std::fs::read(sandbox.path(&format!("out/{name}"))).unwrap();
        for at in [20, whole.len() / 2, whole.len() - 12] {
            let mut damaged = whole.clone();
            damaged[at] ^= 0x55;
            sandbox
                .write(&format!("out/{name}"), damaged)
                .refuses("report out --by winner", &[name, "damaged"]);
        }
    }
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_file_behind() {
    let sandbox = Sandbox::new();
    for (line, file) in [
        ("new heroscape", "heroscape/units.csv"),
        ("map convert frozen-souls --out m.toml", "m.toml"),
        ("replay pig --game 0 --html g.html", "g.html"),
    ] {
        // A limit on the size of files fails a write as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_norn")]).current_dir(sandbox.path(""));
        assert_eq!(shell.output().unwrap().status.code(), Some(2), "{line}");
        assert!(!sandbox.path(file).exists(), "{file}");
        sandbox.text(line);
    }
}

#[test]
fn the_replay_of_an_endless_game_is_cut_and_says_so() {
    let told = Sandbox::new().text("replay pig --game 0 --set bots=hold:0 --set move_cap=200000");
    assert!(told.contains("The replay is cut here") && told.contains("The move cap stops"));
    assert_eq!(told.lines().count(), 50_002);
}

#[test]
fn a_limit_on_running_tasks_is_for_the_array_alone() {
    let sandbox = Sandbox::new();
    let scripts = sandbox.json("slurm pig --shards 40 --max-running 4 --print");
    assert!(scripts["array_script"].as_str().unwrap().contains("--array=1-40%4"));
    assert!(!scripts["merge_script"].as_str().unwrap().contains("--array"));
    sandbox.refuses("slurm pig --shards 40 --sbatch=--array=1-40%4 --print", &["--max-running"]);
}
