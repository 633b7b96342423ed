//! Whole games, through studies.

use super::Heroscape;
use crate::games::conformance;
use crate::testing::{assert_agrees, run};

const SHARDS: &str = "game = 'heroscape'\nbots = 'heuristic'\nsetup.scenario = 'storm-of-frozen-shards'\n";

#[test]
fn conforms() {
    for scenario in ["storm-of-frozen-shards", "deadly-frozen-wellspring", "skirmish"] {
        conformance::check::<Heroscape>(&[&format!("scenario={scenario}")], &["random", "heuristic"], 6);
    }
}

#[test]
fn conforms_with_every_glyph_and_mixed_powers() {
    let setup = [
        "scenario=deadly-frozen-wellspring",
        "glyphs=['kelda 9,12', 'erland 10,10', 'mitonsoul 11,10', 'valda 11,9', 'brandar 12,10', 'face-down 8,11', 'face-down 12,9']",
        "storm.roll=5",
        "rules.fly_over_glaciers=false",
        "unit.dzu-teh.hexes=2",
        "unit.airborne-elite.hexes=2",
        "unit.marro-warriors.hexes=2",
        "unit.sgt-drake-alexander.hexes=2",
    ];
    conformance::check::<Heroscape>(&setup, &["random", "heuristic"], 12);
}

#[test]
fn the_storms_rolls_have_their_printed_odds() {
    let results = run(&format!("{SHARDS}games = 1_000"));
    let metrics = &results.figures(0).metrics;
    assert_agrees(metrics["storm.rate"], 0.7);
    assert_agrees(metrics["storm.skulls"], 3.0);
    let endings = ["battle", "storm", "round_limit"].map(|how| metrics[&format!("ending.{how}")].mean);
    assert!(
        (endings.iter().sum::<f64>() - 1.0).abs() < 1e-9 && endings[..2].iter().all(|&share| share > 0.05)
    );
}

#[test]
fn an_army_that_outlasts_an_earlier_end_counts_as_alive() {
    let results = run(&format!("{SHARDS}games = 400\nsetup.rounds = 40"));
    let mean = |name: &str| results.figures(0).metrics[name].mean;
    assert_eq!(mean("ending.round_limit"), 0.0);
    assert!((mean("survival.seat1.round40") - mean("win.seat1")).abs() < 0.01);
    assert!(
        mean("survival.seat2.round1") == 1.0 && mean("survival.seat2.round6") < mean("survival.seat2.round4")
    );
}

#[test]
fn survival_agrees_with_the_exact_odds_for_armies_that_cannot_fight() {
    // With no attack dice nobody is hurt but by the storm, which spares the larger army for longer than it needs.
    let setup = "setup.armies = ['Dzu-Teh x2', 'Sgt. Drake Alexander']\nsetup.brandar.shelters = false\n\
                 setup.unit.dzu-teh = { attack = 0, move = 0, life = 30, powers = { glacier-traverse = false } }\n\
                 setup.unit.sgt-drake-alexander = { attack = 0, move = 0, life = 12 }\nsetup.zones = ['6,6 7,4', '13,20']\n\
                 setup.glyphs = []";
    let results = run(&format!("{SHARDS}games = 5_000\n{setup}"));
    let metrics = &results.figures(0).metrics;
    for (round, exact) in [(3, 0.959095), (6, 0.401612), (12, 0.009102)] {
        assert_agrees(metrics[&format!("survival.seat2.round{round}")], exact);
    }
    assert_eq!((metrics["no_fighting"].mean, metrics["left_out"].mean), (1.0, 1.0));
}

#[test]
fn the_heuristic_beats_random_and_greedy() {
    for (rival, games, least) in [("random", 200, 0.95), ("greedy", 40, 0.65)] {
        let study = format!(
            "game = 'heroscape'\ngames = {games}\nrotate = true\nbots = ['heuristic', '{rival}']\nsetup.mirror = true"
        );
        assert!(run(&study).figures(0).metrics["win.bot1"].low > least, "{rival}");
    }
}

#[test]
fn the_heuristic_uses_the_powers_that_pay_on_frozen_souls() {
    let results = run(&format!("{SHARDS}games = 400"));
    let metrics = &results.figures(0).metrics;
    let powers =
        metrics.iter().filter(|(name, _)| name.starts_with("power.") && !name.ends_with("grapple-gun"));
    assert_eq!(powers.filter(|(_, uses)| uses.mean > 0.1).count(), 11);
}

#[test]
fn a_seat_that_is_forbidden_brandar_never_takes_it_and_loses_by_it() {
    let variants = "[[variant]]\nname = 'free'\n[[variant]]\nname = 'banned'\nbots = ['heuristic:take_brandar=false', 'heuristic']";
    let results = run(&format!("{SHARDS}games = 300\n{variants}"));
    let [free, banned] = [0, 1].map(|variant| results.figures(variant).metrics);
    assert!(free["brandar.held.seat1"].mean > 0.9 && banned["brandar.held.seat1"].mean == 0.0);
    assert!(banned["win.seat1"].high < free["win.seat1"].low);
}

#[test]
fn a_printed_price_does_not_change_how_a_card_is_played() {
    let study = |points| {
        let setup = format!(
            "setup.armies = ['Dzu-Teh, Syvarris', 'Finn, Krav']\nsetup.unit.syvarris.points = {points}"
        );
        run(&format!("{SHARDS}games = 100\n{setup}")).figures(0).metrics["decisions"]
    };
    assert_eq!(study(10), study(300));
}

#[test]
fn conforms_with_the_classic_pool() {
    conformance::check::<Heroscape>(&["pool=classic", "points=[500, 500]"], &["random", "heuristic"], 12);
}
