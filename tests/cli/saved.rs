use std::fs;

use serde_json::Value;

use crate::sandbox::Sandbox;

const PIG: &str = "game = 'pig'\ngames = 3_000\nbots = ['hold:20', 'random']\nrotate = true";

#[test]
fn a_report_is_rebuilt_without_the_study() {
    let sandbox = Sandbox::new();
    let summary = sandbox.write("s.toml", PIG).json("run s.toml --records --out a");
    sandbox.exits(0, "run s.toml --records --out b");
    ["s.toml", "a/summary.json"].iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
    assert_eq!(sandbox.json("report a"), summary);
    sandbox.assert_same_files("a", "b");
    sandbox.refuses("report nowhere", &["nowhere", "results.json.gz"]);
    assert!(!sandbox.path("nowhere").exists());
}

#[test]
fn a_split_by_variant_gives_the_summarys_figures() {
    let sandbox = Sandbox::new();
    sandbox
        .write("s.toml", "game = 'pig'\ngames = 9_000\nbots = 'hold:20'\n[sweep]\n'setup.players' = [2, 3]");
    sandbox.exits(0, "run s.toml --records --out out");
    let split = sandbox.json("report out --by variant");
    for index in 0..2 {
        assert_eq!(split["by"]["groups"][index]["metrics"], split["variants"][index]["metrics"]);
    }
}

#[test]
fn a_split_shares_out_the_games_by_their_value() {
    let sandbox = Sandbox::new();
    let summary = sandbox.write("s.toml", PIG).json("run s.toml --records --out out");
    let groups = |column: &str| sandbox.json(&format!("report out --by {column}"))["by"]["groups"].take();
    let mean = |group: &Value, metric: &str| group["metrics"][metric]["mean"].as_f64().unwrap();

    let winners = groups("winner");
    assert_eq!((&winners[0]["value"], mean(&winners[0], "win.seat1")), (&"Player 1".into(), 1.0));
    let share = winners[0]["games"].as_f64().unwrap() / 3_000.0;
    assert!((share - mean(&summary["variants"][0], "win.seat1")).abs() < 1e-12);

    let seats = groups("seat_of_bot1");
    assert_eq!((&seats[1]["value"], &seats[1]["games"]), (&"2".into(), &1_500.into()));
    assert_eq!(mean(&seats[1], "win.bot1"), mean(&seats[1], "win.seat2"));

    let bands = groups("decisions").as_array().unwrap().clone();
    assert_eq!(bands.iter().map(|band| band["games"].as_u64().unwrap()).sum::<u64>(), 3_000);
    for band in &bands {
        let (low, high) = band["value"].as_str().unwrap().split_once(" to ").unwrap();
        assert!((low.parse().unwrap()..=high.parse().unwrap()).contains(&mean(band, "decisions")), "{band}");
    }
    assert!(sandbox.read("out/by-winner/figures.csv").contains("Player 2"));
    sandbox.refuses("report out --by winer", &["Did you mean `winner`?"]);

    sandbox
        .write("out/records/games/part-00001.parquet", "PAR1")
        .refuses("report out --by winner", &["damaged"]);
    sandbox.exits(0, "run s.toml --out out");
    assert!(!sandbox.path("out/records").exists() && !sandbox.path("out/by-winner").exists());
    sandbox.refuses("report out --by winner", &["--records"]);
}
