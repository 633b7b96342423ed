use crate::sandbox::Sandbox;

const PIG: &str = "game = 'pig'\ngames = 2_000\nbots = 'hold:20'\n";

#[test]
fn json_output_is_the_saved_summary_and_standard_error_is_silent() {
    let sandbox = Sandbox::new();
    let output = sandbox.write("mine.toml", PIG).exits(0, "run mine.toml --json");
    assert_eq!(String::from_utf8(output.stdout).unwrap(), sandbox.read("reports/mine/summary.json"));
    assert_eq!(output.stderr, b"");
}

#[test]
fn options_take_the_place_of_the_studys_keys() {
    let summary =
        Sandbox::new().write("s.toml", PIG).json("run s.toml --games 50 --seed 9 --set setup.players=3");
    assert_eq!(
        (&summary["format"], &summary["game"], &summary["seed"]),
        (&1.into(), &"pig".into(), &9.into())
    );
    assert_eq!(summary["variants"][0]["metrics"]["win.seat3"]["n"], 50);
}

#[test]
fn a_folder_of_studies_gives_a_report_each() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.toml", PIG).write("all/b.toml", PIG).write("all/maps/not-a-study.toml", "x = 1");
    assert_eq!(sandbox.json("run all --out out")["studies"].as_array().unwrap().len(), 2);
    assert_eq!(sandbox.read("out/a/summary.json"), sandbox.read("out/b/summary.json"));
}

#[test]
fn bad_input_is_refused_before_any_study_is_played() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", PIG).write("b.toml", "game = 'pig'\nrotat = true").write("file", "");
    sandbox.refuses("run a.toml b.toml", &["b.toml, line 2", "`rotate`"]);
    sandbox.refuses("run a.toml --games 0", &["--games 0", "from 1"]);
    sandbox.refuses("run a.toml --set setup.playrs=3", &["--set setup.playrs=3", "`players`"]);
    sandbox.refuses("run missing.toml", &["missing.toml"]);
    sandbox.refuses("run a.toml --out file/report", &["file/report", "--out"]);
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn a_replay_is_the_game_that_the_study_played() {
    let sandbox = Sandbox::new();
    let summary = sandbox.write("s.toml", PIG).json("run s.toml --games 1");
    let replay = sandbox.json("replay s.toml --game 0");
    let end = replay["events"].as_array().unwrap().last().unwrap();
    let metrics = &summary["variants"][0]["metrics"];
    assert_eq!(end["decisions"].as_f64(), metrics["decisions"]["mean"].as_f64());
    assert_eq!(metrics[format!("win.seat{}", end["winners"][0])]["mean"], 1.0);
}
