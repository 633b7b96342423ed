//! `cmd:` bots. The faulty ones are shell scripts, so these tests need a Unix.
#![cfg(unix)]

use std::process::Command;

use crate::sandbox::Sandbox;

const GREET: &str = r#"read hello; echo '{"type":"ready","protocol":1}'; read setup"#;

/// A sandbox with a study in a folder of its own, whose second bot is `script`.
fn with_script(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in/s.toml", "game = 'pig'\ngames = 20\nbots = ['hold:20', 'cmd:sh \"my bot.sh\"']");
    sandbox.write("in/my bot.sh", script);
    sandbox
}

fn is_running(pid: &str) -> bool {
    match std::fs::read_to_string(format!("/proc/{pid}/stat")) {
        Ok(stat) => !stat.contains(") Z "),
        Err(_) => {
            Command::new("sh").args(["-c", &format!("kill -0 {pid}")]).output().unwrap().status.success()
        }
    }
}

/// The script must end the run with these words, and leave neither itself nor its child behind.
#[track_caller]
fn fails(script: &str, said: &str) {
    let sandbox = with_script(&format!("sleep 60 >/dev/null 2>&1 &\necho $$ $! >> pids\n{script}"));
    let output = sandbox.exits(1, "run in/s.toml --allow-commands --command-timeout 2 --threads 1");
    let error = String::from_utf8(output.stderr).unwrap();
    for words in [said, "`cmd:sh \"my bot.sh\"`", "game 0", "at decision ", "Player 2"] {
        assert!(error.contains(words), "no `{words}` in: {error}");
    }
    std::thread::sleep(std::time::Duration::from_millis(100));
    assert!(!sandbox.read("in/pids").split_whitespace().any(is_running));
}

#[test]
fn a_program_starts_only_when_allowed() {
    let sandbox = with_script("touch started");
    sandbox.refuses("run in/s.toml", &["s.toml, line 3", "--allow-commands"]);
    sandbox.refuses("replay in/s.toml --game 0", &["--allow-commands"]);
    assert!(!sandbox.path("in/started").exists());
}

#[test]
fn a_command_goes_through_no_shell() {
    let sandbox = with_script("echo \"$@\" > arguments");
    sandbox.write("in/s.toml", "game = 'pig'\nbots = 'cmd:sh \"my bot.sh\" $HOME ; touch made'");
    sandbox.exits(1, "run in/s.toml --allow-commands --threads 1");
    assert_eq!(sandbox.read("in/arguments"), "$HOME ; touch made\n");
}

#[test]
fn a_command_that_cannot_be_run_is_bad_input() {
    let sandbox = with_script("");
    sandbox
        .refuses("run in/s.toml --allow-commands --set bots=cmd:no-such-bot", &["no program `no-such-bot`"]);
    sandbox.refuses("run in/s.toml --allow-commands --set bots=cmd:", &["cmd:python3 bot.py"]);
}

#[test]
fn a_bot_that_dies_ends_the_run() {
    fails(&format!("{GREET}; read decide; exit 3"), "exited with code 3");
    fails(&format!("{GREET}; echo 'my last words' >&2"), "my last words");
}

#[test]
fn a_bot_that_hangs_ends_the_run() {
    fails(&format!("{GREET}; sleep 60"), "no answer in 2 s");
}

#[test]
fn a_bot_that_floods_ends_the_run() {
    fails(&format!("{GREET}; cat /dev/zero"), "flooded its output");
    fails(&format!(r#"{GREET}; yes '{{"id":1,"action":1}}'"#), "\"id\": 2 was due");
}

#[test]
fn a_bot_that_answers_illegally_ends_the_run() {
    fails(&format!(r#"{GREET}; read decide; echo '{{"id":1,"action":2}}'"#), "from 0 to 1");
    fails(&format!("{GREET}; read decide; echo thinking"), "`thinking`, which is not JSON");
    fails(r#"read hello; echo '{"type":"ready","protocol":2}'"#, "answered the greeting");
}

#[test]
fn one_process_serves_every_game_and_variant_and_hears_each_result() {
    let sandbox = with_script(
        r#"echo $$ >> pids; id=0
        while read -r line; do
            echo "$line" >> heard
            case $line in
                *'"hello"'*) echo '{"type":"ready","protocol":1}';;
                *'"decide"'*) id=$((id + 1)); echo "{\"id\":$id,\"action\":0}";;
            esac
        done"#,
    );
    sandbox.json("run in/s.toml --allow-commands --threads 1 --set sweep.setup.target=[100,101]");
    let (pids, heard) = (sandbox.read("in/pids"), sandbox.read("in/heard"));
    assert_eq!(pids.lines().count(), 1);
    assert!(!pids.lines().any(is_running));
    assert!(heard.starts_with("{\"type\":\"hello\",\"protocol\":1,\"game\":\"pig\"}\n"));
    assert!(heard.contains(r#"{"type":"setup","seats":2,"setup":{"target":101}}"#));
    assert_eq!(heard.matches(r#"{"type":"result","seat":2,"winners":[1]}"#).count(), 40);
}

#[test]
fn a_program_outlives_one_step_of_a_command_on_one_thread() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", include_str!("../../examples/bot.py"));
    let summary = sandbox
        .json("run pig --set 'bots.1=cmd:python3 bot.py' --allow-commands --threads 1 --precision 0.08 --set remove_luck=false");
    assert!(summary["variants"][0]["games"].as_u64().unwrap() > 120, "the run must look more than once");
}

#[test]
fn the_python_bot_plays_the_very_games_of_hold_20() {
    let sandbox = Sandbox::new();
    sandbox.write("bot.py", include_str!("../../examples/bot.py"));
    sandbox
        .write("s.toml", "game = 'pig'\ngames = 60\nrotate = true\nbots = ['cmd:python3 bot.py', 'random']");
    let metrics =
        |options: &str| sandbox.json(&format!("run s.toml {options}"))["variants"][0]["metrics"].clone();
    assert_eq!(metrics("--allow-commands --threads 2"), metrics("--set bots.1=hold:20"));
}

#[test]
fn a_bot_that_hands_every_decision_back_plays_as_the_built_in_one() {
    let answers = r#"id=0; while read -r line; do case $line in *'"decide"'*)
        id=$((id + 1)); echo "{\"id\":$id,\"action\":\"built-in\"}";; esac; done"#;
    let sandbox = with_script(&format!("{GREET}; {answers}"));
    let decisions = |more: &str| {
        let found = sandbox.json(&format!("run in/s.toml --allow-commands --threads 1 {more}"));
        found["variants"][0]["metrics"]["decisions"]["mean"].as_f64().unwrap()
    };
    assert_eq!(decisions(""), decisions("--set bots.2=heuristic"));
}
