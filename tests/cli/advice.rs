use crate::sandbox::Sandbox;

fn pig() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "game = 'pig'\ngames = 4_000\nbots = 'hold:20'\n");
    sandbox
}

#[test]
fn tune_gives_a_sentence_a_table_and_a_chart_whatever_the_threads() {
    let (sandbox, line) = (pig(), "tune s.toml --vary setup.head_start.2=0..40 --target win.seat1=0.5");
    let tuned = sandbox.json(&format!("{line} --threads 1 --out one"));
    assert!((3..=10).contains(&tuned["best"].as_u64().unwrap()) && tuned["estimate"]["n"] == 4000, "{tuned}");
    let text = sandbox.text(&format!("{line} --threads 3"));
    assert!(text.contains(&format!("setup.head_start.2 = {}", tuned["best"])), "{text}");
    for file in ["tune.json", "report.html", "confirmed.csv", "win-seat1-by-setup-head-start-2.svg"] {
        assert_eq!(sandbox.read(&format!("one/{file}")), sandbox.read(&format!("reports/s-tune/{file}")));
    }
    let text = sandbox.text("tune s.toml --vary setup.head_start.2=0..4 --target win.seat1=0.1");
    assert!(text.contains("Nothing found"), "{text}");
    // Two players give 53% and three give 37%, so neither is worth advising.
    let text = sandbox.text("tune s.toml --vary setup.players=2..3 --target win.seat1=0.45");
    assert!(text.contains("No setting can be advised") && !text.contains("In a study"), "{text}");
}

#[test]
fn a_bad_request_is_refused_before_any_game() {
    let sandbox = pig();
    for (vary, target, said) in [
        ("setup.target", "win.seat1=0.5", "KEY=LOW..HIGH"),
        ("setup.target=90..50", "win.seat1=0.5", "lower number first"),
        ("setup.target=nan..50", "win.seat1=0.5", "KEY=LOW..HIGH"),
        ("setup.targt=50..90", "win.seat1=0.5", "Did you mean `target`?"),
        ("setup.target=0..90", "win.seat1=0.5", "from 1 to"),
        ("setup.target=1.5..90", "win.seat1=0.5", "`setup.target`"),
        ("games=50..90", "win.seat1=0.5", "under `setup`"),
        ("setup.target=50..90 --vary setup.target=1..9", "win.seat1=0.5", "each once"),
        ("setup.target=50..90", "win.set1=0.5", "Did you mean `win.seat1`?"),
        ("setup.target=50..90", "win.seat1=50", "0.5, or 50%"),
    ] {
        sandbox.refuses(&format!("tune s.toml --vary {vary} --target {target}"), &[said]);
    }
    sandbox.refuses("ladder s.toml --rung random", &["from 2 to"]);
    sandbox.refuses("ladder s.toml --rung random --rung mcts:0", &["--rung", "mcts:200"]);
    sandbox.refuses("sensitivity s.toml --variant bas", &["Did you mean `base`?"]);
    sandbox.refuses("fit s.toml --weight pase", &["Did you mean `pace`?"]);
    assert!(!sandbox.path("reports").exists());
}

#[test]
fn the_ladder_has_the_usual_rungs_and_the_studys_own() {
    let sandbox = pig();
    let ladder = sandbox.json("ladder s.toml --search-games 12");
    let bots: Vec<&str> =
        ladder["rungs"].as_array().unwrap().iter().map(|r| r["bot"].as_str().unwrap()).collect();
    assert_eq!((bots.len(), &bots[..2]), (6, &["random", "greedy"][..]));
    assert!(sandbox.read("reports/s-ladder/README.md").contains("With hold:20 at 0"));
}

#[test]
fn a_game_with_no_open_rule_has_nothing_to_flip() {
    assert!(pig().text("sensitivity s.toml").contains("nothing to flip"));
}

#[test]
fn a_fitted_bot_can_be_named_in_a_study() {
    let sandbox = pig();
    let fit = sandbox.json("fit s.toml --rounds 2");
    sandbox.exits(0, &format!("run s.toml --games 10 --set bots={}", fit["bot"]));
}

#[test]
fn every_command_judges_finished_games_and_warns_of_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "game = 'pig'\nmove_cap = 105\ngames = 20_000");
    let tune = "tune s.toml --vary setup.head_start.2=0..40 --target win.seat2=0.5";
    let tuned = sandbox.json(tune);
    assert!((2..=6).contains(&tuned["best"].as_i64().unwrap()), "{}", tuned["best"]);
    assert!(tuned["estimate"]["n"].as_u64().unwrap() < 19_000);
    for line in [tune, "ladder s.toml --rung heuristic --rung hold:20", "sensitivity s.toml"] {
        assert!(sandbox.text(line).contains("The move cap stopped"), "{line}");
    }
}

#[test]
fn a_few_games_name_no_rule_and_let_no_finding_hold() {
    let found = Sandbox::new().json("sensitivity storm-of-frozen-shards --games 3 --set bots=heuristic");
    assert!(found["look_up_first"].is_null());
    assert!(
        found["findings"].as_array().unwrap().iter().all(|finding| finding["standing"] == "too-few-games")
    );
}

#[test]
fn a_typed_army_is_neither_tuned_by_points_nor_priced_in_silence() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "s.toml",
        "game = 'heroscape'\ngames = 40\nbots = 'heuristic'\nsetup.armies = ['Finn', 'random']",
    );
    sandbox.refuses(
        "tune s.toml --vary setup.points.1=300..500 --target win.seat1=0.5",
        &["no effect", "typed"],
    );
    assert!(sandbox.text("price s.toml").contains("typed armies are ignored"));
}
