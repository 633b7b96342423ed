//! Stopping and resuming. A bot that hangs at a chosen game stands in for a slow one, so no test races the clock.
#![cfg(unix)]

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::sandbox::Sandbox;

/// Picks by the decision's seed. It logs each game, and while the file `gate` exists it hangs after 150.
const BOT: &str = r#"games=0
while read -r line; do
  case $line in
    *'"hello"'*) echo '{"type":"ready","protocol":1}' ;;
    *'"decide"'*)
      id=${line#*\"id\":}; seed=${line#*\"seed\":}
      echo "{\"id\":${id%%,*},\"action\":$((${seed%%,*} % 2))}" ;;
    *'"result"'*)
      games=$((games + 1)); echo >> played
      if [ -e gate ] && [ $games = 101 ]; then sleep 0.3; fi
      if [ -e gate ] && [ $games = 150 ]; then : > stuck; cat > /dev/null; exit; fi ;;
  esac
done"#;

const STUDY: &str = "game = 'pig'\ngames = 200\nbots = ['cmd:sh bot.sh', 'hold:5']\nsetup.target = 12
[[variant]]\nname = 'even'\n[[variant]]\nname = 'ahead'\nsetup.head_start = [3, 0]";
const RUN: &str = "run s.toml --allow-commands --command-timeout 600";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", STUDY).write("bot.sh", BOT);
    sandbox
}

fn wait_for(ready: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if ready() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened");
}

/// Starts a command, and returns when it is in a game that will never end.
fn stuck(sandbox: &Sandbox, line: &str) -> Child {
    let mut command = sandbox.write("gate", "").command(&format!("{line} --threads 1"));
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for(|| sandbox.path("stuck").exists());
    ["gate", "stuck", "played"].iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    child
}

fn interrupt(child: Child) {
    stop(child, "INT");
}

fn stop(mut child: Child, signal: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// Resumes in `out`, and checks that it played only some of the games and wrote what an unbroken run does.
fn resumes_to_the_same_bytes(sandbox: &Sandbox, line: &str) {
    sandbox.write("played", "").exits(0, &format!("{line} --out out --resume --threads 2"));
    let resumed = sandbox.read("played").len();
    fs::remove_file(sandbox.path("played")).unwrap();
    sandbox.exits(0, &format!("{line} --out whole"));
    assert!(resumed + 100 <= sandbox.read("played").len(), "it played {resumed} games after resuming");
    sandbox.assert_same_files("out", "whole");
}

#[test]
fn ctrl_c_in_an_endless_game_writes_a_partial_report_and_resumes() {
    let (sandbox, line) = (sandbox(), format!("{RUN} --records"));
    interrupt(stuck(&sandbox, &format!("{line} --out out")));
    let partial = sandbox.json("report out");
    assert_eq!(partial["partial"], true);
    assert!((50..=75).contains(&partial["variants"][0]["games"].as_u64().unwrap()), "{partial}");
    resumes_to_the_same_bytes(&sandbox, &line);
}

#[test]
fn ctrl_c_before_any_game_ends_still_writes_a_report() {
    let sandbox = sandbox();
    sandbox.write("bot.sh", ": > played; : > stuck; cat > /dev/null");
    interrupt(stuck(&sandbox, &format!("{RUN} --out out")));
    assert!(sandbox.read("out/report.html").contains("These results are partial"));
}

#[test]
fn a_killed_run_resumes_from_its_last_checkpoint() {
    let (sandbox, line) = (sandbox(), format!("{RUN} --precision 0.075"));
    let mut child = stuck(&sandbox, &format!("{line} --out out"));
    sandbox.refuses(&format!("{line} --out out --resume"), &["another run is writing"]);
    wait_for(|| !sandbox.read("out/.norn-checkpoints/1/state").contains("\"work\":0,"));
    child.kill().unwrap();
    child.wait().unwrap();
    resumes_to_the_same_bytes(&sandbox, &line);
}

#[test]
fn a_stopped_run_and_finished_results_both_outlive_other_runs() {
    let sandbox = sandbox();
    sandbox.exits(0, &format!("{RUN} --games 5 --out out"));
    let finished = sandbox.read("out/summary.json");
    interrupt(stuck(&sandbox, &format!("{RUN} --out out")));
    assert_eq!(sandbox.read("out/summary.json"), finished);
    assert!(sandbox.read("out/partial/summary.json").contains("\"partial\": true"));

    let afresh = sandbox.exits(0, &format!("{RUN} --games 6 --out out"));
    assert!(String::from_utf8(afresh.stderr).unwrap().contains("checkpoint is kept"));
    resumes_to_the_same_bytes(&sandbox, RUN);
}

#[test]
fn resuming_something_else_is_refused_with_what_changed() {
    let (sandbox, resume) = (sandbox(), format!("{RUN} --out out --resume"));
    interrupt(stuck(&sandbox, &format!("{RUN} --out out")));
    sandbox.refuses(&format!("{resume} --seed 2"), &["`seed` is 2, not 1"]);
    sandbox.refuses(&format!("{resume} --records"), &["--records is on"]);
    sandbox.write("s.toml", STUDY.replace("[3, 0]", "[4, 0]"));
    sandbox.refuses(&resume, &["`setup.head_start` of variant `ahead` is [4,0], not [3,0]"]);
    sandbox.write("s.toml", STUDY).write("bot.sh", BOT.replace("% 2", "% 1"));
    sandbox.refuses(&resume, &["the file bot.sh has changed"]);

    let state = "out/.norn-checkpoints/1/state";
    sandbox.write("bot.sh", BOT).write(state, sandbox.read(state).replacen("\"games\":", "\"games\":1", 1));
    sandbox.refuses(&resume, &["not as it was saved", "--fresh"]);
    sandbox.exits(0, &format!("{RUN} --games 5 --out out --fresh"));
    assert!(!sandbox.path("out/.norn-checkpoints").exists());
}

#[test]
fn resuming_a_finished_run_plays_nothing() {
    let (sandbox, resume) = (sandbox(), format!("{RUN} --games 5 --records --resume"));
    let summary = sandbox.json(&resume);
    fs::remove_file(sandbox.path("played")).unwrap();
    assert_eq!(sandbox.json(&resume), summary);
    assert!(!sandbox.path("played").exists() && sandbox.path("reports/s/records/games").exists());
    sandbox.refuses(&format!("{resume} --seed 2"), &["`seed` is 2, not 1"]);
}

#[test]
fn a_run_that_cannot_write_keeps_the_last_results_and_resumes() {
    let (sandbox, line) = (Sandbox::new(), "run pig --games 30000 --records");
    sandbox.exits(0, "run pig --games 5 --out out");
    let finished = sandbox.read("out/summary.json");
    // A limit on the size of a file fails a write just as a full disk does.
    let limited = format!("trap '' XFSZ; ulimit -f 400; exec \"$0\" {line} --out out");
    let mut shell = Command::new("sh");
    let failed = shell
        .args(["-c", &limited, env!("CARGO_BIN_EXE_norn")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(failed.status.code(), Some(1));
    assert!(String::from_utf8(failed.stderr).unwrap().contains("--resume"));
    assert_eq!(sandbox.read("out/summary.json"), finished);

    sandbox.exits(0, &format!("{line} --out out --resume"));
    sandbox.exits(0, &format!("{line} --out whole"));
    sandbox.assert_same_files("out", "whole");
}

#[test]
fn sigterm_saves_and_stops_as_ctrl_c_does() {
    let sandbox = sandbox();
    stop(stuck(&sandbox, &format!("{RUN} --out out")), "TERM");
    assert!(sandbox.read("out/summary.json").contains("\"partial\": true"));
    resumes_to_the_same_bytes(&sandbox, RUN);
}
