use std::fs;

use crate::sandbox::Sandbox;

const STUDY: &str = "game = 'pig'\ngames = 1_000\nbots = ['hold:20', 'random']\nrotate = true
[sweep]\n'setup.target' = [20, 30]";

fn sharded(options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (shard, out) in [(1, "a"), (2, "b"), (3, "c")] {
        sandbox
            .write("s.toml", STUDY)
            .exits(0, &format!("run s.toml --shard {shard}/3 --out {out} {options}"));
    }
    sandbox
}

#[test]
fn shards_merge_in_any_order_into_the_bytes_of_a_whole_run() {
    // With two games, the first shard has none.
    for options in ["", "--records", "--records --games 2"] {
        let sandbox = sharded(options);
        let whole = sandbox.json(&format!("run s.toml --out whole {options}"));
        for order in ["a b c", "c a b"] {
            assert_eq!(sandbox.json(&format!("merge {order} --out merged")), whole);
            sandbox.assert_same_files("merged", "whole");
        }
    }
}

#[test]
fn a_missing_doubled_or_mismatched_shard_is_named() {
    let sandbox = sharded("");
    sandbox.refuses("merge a c --out m", &["shard 2/3 is missing"]);
    sandbox.refuses("merge a nowhere c --out m", &["nowhere: the results are missing"]);
    sandbox.refuses("merge a b ./b c --out m", &["./b: shard 2/3 is given twice"]);
    sandbox.refuses("merge a b c --out b", &["would replace this shard"]);
    for (options, said) in [
        ("--shard 2/3 --seed 5", "`seed` is 5, not 1"),
        ("--shard 2/3 --set move_cap=50", "`move_cap` is 50, not 100000"),
        ("--shard 2/4", "one of 4, not of 3"),
        ("", "a whole run"),
    ] {
        sandbox.exits(0, &format!("run s.toml {options} --out odd --fresh"));
        sandbox.refuses("merge a odd c --out m", &["odd: ", said]);
    }
    assert!(!sandbox.path("m").exists());
}

#[test]
fn damage_to_any_file_of_a_shard_is_found() {
    let sandbox = sharded("--records");
    for name in ["b/results.json.gz", "b/records.bin", "b/summary.json"] {
        let whole = fs::read(sandbox.path(name)).unwrap();
        let mut flipped = whole.clone();
        flipped[whole.len() / 2] ^= 1;
        for damaged in [&flipped[..], &whole[..whole.len() - 1], b""] {
            sandbox.write(name, damaged).refuses("merge a b c --out m", &["b: ", "damaged"]);
        }
        sandbox.exits(0, "run s.toml --shard 2/3 --out b --records --resume");
        sandbox.exits(0, "merge a b c --out m");
    }
}

#[test]
fn bad_shards_are_refused() {
    let sandbox = sharded("");
    for shard in ["0/3", "4/3", "1/0", "2", "1/100001"] {
        sandbox.refuses(&format!("run s.toml --shard {shard}"), &["like 2/8"]);
    }
    sandbox.refuses("run s.toml --shard 1/2 --precision 0.01", &["--precision"]);
    sandbox.refuses("run s.toml --shard 2/3 --out a", &["holds shard 1/3"]);
}

/// Runs the scripts as Slurm would. `.ci/slurm` has the same on a real cluster.
#[cfg(unix)]
#[test]
fn slurm_scripts_play_the_missing_shards_and_keep_odd_paths_whole() {
    let (sandbox, study, out) = (Sandbox::new(), "it's a $study.toml", "-my \"out\" `x` *");
    let options =
        format!("{} --seed 4 --set 'bots=[\"hold:9\", \"random\"]'", shlex::try_quote(study).unwrap());
    let print =
        format!("slurm {options} --shards 3 --out='{out}' --partition p --time 1:00 --account a --print");
    let run = |script: &str, task: &str| {
        let mut shell = std::process::Command::new("sh");
        let shell =
            shell.arg(sandbox.path(&format!("{out}/slurm/{script}"))).env("SLURM_ARRAY_TASK_ID", task);
        assert!(shell.output().unwrap().status.success(), "{script} {task}");
    };
    let printed = sandbox.write(study, STUDY).text(&print);
    for line in ["--array=1-3", "--partition=p", "--time=1:00", "--account=a"] {
        assert!(printed.contains(&format!("\n#SBATCH {line}\n")), "{printed}");
    }
    run("shards.sh", "2");
    assert_eq!(sandbox.json(&print)["shards"], serde_json::json!([1, 3]));
    sandbox.refuses(&format!("{print} --games 9"), &["2-of-3", "`games` is 9, not 1000"]);
    ["1", "3"].iter().for_each(|task| run("shards.sh", task));
    run("merge.sh", "");
    assert_eq!(sandbox.read(&format!("{out}/summary.json")), sandbox.text(&format!("run {options} --json")));
    sandbox.refuses("slurm pig --shards 2 --print --account 'a\nb'", &["one word"]);
}
