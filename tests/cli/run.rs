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

#[test]
fn a_folder_of_studies_gets_an_index_of_every_report_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("all/a.toml", format!("title = 'Lopsided <b>'\n{PIG}setup.head_start = [50, 0]"));
    sandbox.text("ladder pig --games 20 --rung random --rung greedy");
    sandbox.text("run all");
    let index = sandbox.read("reports/index.html");
    for part in [
        "Lopsided &lt;b&gt;",
        ">Seats are unfair<",
        "href=\"a/report.html\"",
        "href=\"pig-ladder/report.html\"",
    ] {
        assert!(index.contains(part), "no {part} in {index}");
    }
    assert!(sandbox.read("reports/README.md").contains("(a/README.md)"));
}

#[test]
fn the_suggested_search_runs_as_printed_and_its_answer_is_taken_in() {
    let sandbox = Sandbox::new();
    let study = "game = 'pig'\ngames = 2000\nbots = 'hold:20'\nsetup.head_start = [30, 0]";
    let told = sandbox.write("all/s.toml", study).text("run all");
    let command = told.lines().find_map(|line| line.trim().strip_prefix("norn tune")).unwrap();
    sandbox.text(&format!("tune{command}"));
    sandbox.text("ladder all/s.toml --rung hold:10 --rung hold:20");
    let told = sandbox.text("report reports/s");
    assert!(told.contains("Give Player 2 a head start of about 3") && told.contains(", not 0."), "{told}");
    assert!(told.contains("weaker"), "{told}");
    let (index, report) = (sandbox.read("reports/index.html"), sandbox.read("reports/s/report.html"));
    assert!(index.contains("Give Player 2 a head start") && !index.contains("s-tune"), "{index}");
    assert!(report.contains("\"../s-tune/report.html\"") && report.contains("\"../index.html\""));

    // The search says nothing of other settings.
    let told = sandbox.write("all/s.toml", study.replace("30, 0", "50, 0")).text("run all");
    assert!(!told.contains("Give Player 2") && told.contains("norn tune"), "{told}");
}

#[test]
fn an_index_leaves_the_users_readme_alone() {
    let sandbox = Sandbox::new();
    let output = sandbox.write("a.toml", PIG).write("README.md", "mine").exits(0, "run . --out .");
    assert!(String::from_utf8_lossy(&output.stderr).contains("README.md was not written"));
    assert_eq!(sandbox.read("README.md"), "mine");
    assert!(sandbox.read("index.html").contains("a/report.html"));
}

#[test]
fn a_report_links_to_the_page_that_replay_would_write() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", PIG).text("run s.toml --out out");
    let report = sandbox.read("out/report.html");
    let (game, _) = report.split_once("href=\"replays/game-").unwrap().1.split_once(".html").unwrap();
    sandbox.text(&format!("replay s.toml --game {game} --html game.html"));
    sandbox.text("report out");
    sandbox.assert_same_files("game.html", &format!("out/replays/game-{game}.html"));
}

#[test]
fn every_shipped_study_runs_by_its_name() {
    let sandbox = Sandbox::new();
    for study in sandbox.json("list studies")["studies"].as_array().unwrap() {
        let name = study["name"].as_str().unwrap();
        // A search for the best armies has its own number of games.
        let short_search = if study["game"] == "heroscape" { "--set setup.search.games=200" } else { "" };
        let summary = sandbox.json(&format!("run {name} --games 2 --set bots=random {short_search}"));
        assert_eq!(summary["game"], study["game"]);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let sandbox = Sandbox::new();
    for line in ["replay pig --game 0", "run pig --games 10", "list studies", "completions bash", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn every_commands_help_has_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.text("--help");
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names =
        listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        let help = sandbox.text(&format!("{name} --help"));
        assert!(
            help.split_once("Example").is_some_and(|(_, rest)| rest.contains(&format!("norn {name}"))),
            "{help}"
        );
    }
}

#[test]
fn a_report_says_that_it_rests_on_weak_play_once_the_ladder_has_shown_that() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "game = 'pig'\ngames = 2000\nbots = 'hold:6'");
    let ladder = sandbox.text("ladder s.toml --rung hold:6 --rung hold:20");
    assert!(ladder.contains("rest on weak play"), "{ladder}");
    let told = sandbox.text("run s.toml");
    assert!(told.contains("weak play"), "{told}");
}
