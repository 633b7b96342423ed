use serde_json::Value;

use crate::sandbox::Sandbox;

fn widest(summary: &Value) -> f64 {
    let variants = summary["variants"].as_array().unwrap().iter();
    let all = variants
        .flat_map(|variant| ["metrics", "versus_baseline"].map(|key| variant[key].as_object().unwrap()));
    let shares = all.flatten().filter(|(name, _)| name.starts_with("win."));
    let ends = shares.map(|(_, share)| ["low", "mean", "high"].map(|key| share[key].as_f64().unwrap()));
    ends.map(|[low, mean, high]| (mean - low).max(high - mean)).fold(0.0, f64::max)
}

#[test]
fn a_run_stops_soon_after_the_precision_is_reached_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    // With the luck removed Pig needs so few games that one look more overshoots the goal.
    let run = |options: &str| sandbox.json(&format!("run pig --set remove_luck=false {options}"));
    let summary = run("--precision 0.01 --threads 1");
    assert!((0.0095..=0.01).contains(&widest(&summary)), "{summary}");
    assert_eq!(summary["precision"]["met"], true);
    assert_eq!(run("--precision 0.01 --threads 5"), summary);
    let plain = run(&format!("--games {}", summary["variants"][0]["games"]));
    assert_eq!(plain["variants"], summary["variants"]);
}

#[test]
fn a_paired_difference_that_is_wider_than_the_shares_decides_the_stop() {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", "game = 'pig'\ngames = 99_999\n[sweep]\nbots = ['hold:20', 'random']");
    let summary = sandbox.json("run s.toml --precision 0.02");
    // No share alone needs more than 2,401 games.
    assert!(widest(&summary) <= 0.02 && summary["variants"][0]["games"].as_u64() > Some(2_600), "{summary}");
}

#[test]
fn hitting_the_ceiling_is_said() {
    let output = Sandbox::new().exits(0, "run pig --precision 0.001 --games 500 --json");
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (&summary["variants"][1]["games"], &summary["precision"]["met"]),
        (&500.into(), &false.into())
    );
    assert!(String::from_utf8(output.stderr).unwrap().contains("ceiling"));
}

#[test]
fn a_precision_that_is_no_fraction_is_refused() {
    for goal in ["0", "-0.1", "2", "nan", "fine"] {
        Sandbox::new().refuses(&format!("run pig --precision {goal}"), &["0.005"]);
    }
}
