//! `remove_luck` must narrow an interval and move nothing else.

use std::io::Write;

use crate::games::Playable;
use crate::games::pig::Pig;
use crate::stats::Estimate;
use crate::testing::{assert_agrees, run};

/// Player 1's exact share between two players who hold at 20.
const EXACT: f64 = 0.534_698;

fn width(estimate: Estimate) -> f64 {
    estimate.high - estimate.low
}

/// How many of 200 runs cover the true share, and the width of the first interval.
fn covered_of_200(bots: &str, games: u32, truth: f64) -> (usize, f64) {
    let study =
        |seed| format!("game = 'pig'\nremove_luck = true\nseed = {seed}\ngames = {games}\nbots = {bots}");
    let estimates: Vec<Estimate> =
        (0..200).map(|seed| run(&study(seed)).figures(0).metrics["win.seat1"]).collect();
    (estimates.iter().filter(|estimate| estimate.contains(truth)).count(), width(estimates[0]))
}

#[test]
fn intervals_cover_pigs_exact_answer_and_are_far_narrower() {
    let (covered, width) = covered_of_200("'hold:20'", 1_000, EXACT);
    assert!((184..=200).contains(&covered), "{covered} of 200");
    let plain = run("game = 'pig'\ngames = 1_000\nbots = 'hold:20'").figures(0).metrics["win.seat1"];
    assert!(width * 10f64.sqrt() < self::width(plain), "{width} against {plain:?}");
}

#[test]
fn a_wrong_value_costs_width_but_not_honesty() {
    // With the signs of its output turned, the value takes the leader to be losing.
    let shipped = (Pig::capabilities().learning.unwrap().shipped)().to_text();
    let mut model: toml::Table = shipped.parse().unwrap();
    let output = model["networks"]["position"]["output"].as_array_mut().unwrap();
    output.iter_mut().for_each(|weight| *weight = (-weight.as_integer().unwrap()).into());
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(model.to_string().as_bytes()).unwrap();
    let bots = format!("['expert:model={}', 'hold:20']", file.path().display());
    // The turned value spoils the expert's play too, so the truth comes from a far longer plain run.
    let plain = run(&format!("game = 'pig'\ngames = 20_000\nseed = 999\nbots = {bots}"));
    let (covered, width) = covered_of_200(&bots, 100, plain.figures(0).metrics["win.seat1"].mean);
    assert!((182..=198).contains(&covered), "{covered} of 200");
    assert!(width > 0.1, "{width}");
}

#[test]
fn it_changes_no_game_and_the_shares_still_sum_to_one() {
    for (game, games) in [
        ("'pig'\nsetup.players = 3", 3_000),
        ("'valhalla'\nsetup.expansions = ['warriors-of-asgard']\nsetup.forks = false", 1_500),
        ("'heroscape'\nsetup.scenario = 'storm-of-frozen-shards'\nbots = 'heuristic'", 600),
    ] {
        let study = format!("game = {game}\ngames = {games}\nrotate = true");
        let [plain, removed] =
            [false, true].map(|on| run(&format!("{study}\nremove_luck = {on}")).figures(0).metrics);
        for (name, estimate) in plain.iter().filter(|(name, _)| !name.starts_with("win.")) {
            assert_eq!(removed[name], *estimate, "{name}");
        }
        for kind in ["win.seat", "win.bot"] {
            let sum: f64 =
                removed.iter().filter(|(name, _)| name.starts_with(kind)).map(|(_, share)| share.mean).sum();
            assert!((sum - 1.0).abs() < 1e-9, "{kind} of {game}");
        }
        assert!(width(removed["win.seat1"]) < 0.9 * width(plain["win.seat1"]), "{game}");
        assert_agrees(plain["win.seat1"], removed["win.seat1"].mean);
    }
}

#[test]
fn a_share_near_nothing_keeps_an_interval_that_holds_it() {
    let study = "game = 'pig'\nbots = 'hold:20'\nsetup.head_start = [0, 92]";
    let truth = run(&format!("{study}\ngames = 1_000_000")).figures(0).metrics["win.seat1"].mean;
    let share = |seed| {
        run(&format!("{study}\ngames = 60\nremove_luck = true\nseed = {seed}")).figures(0).metrics["win.seat1"]
    };
    assert!((0..100).filter(|&seed| share(seed).contains(truth)).count() >= 93);
}
