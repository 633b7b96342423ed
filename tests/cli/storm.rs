//! Storm survival odds, exact and played.

use crate::sandbox::Sandbox;

/// Two islands, so that nobody fights.
const ISLANDS: &str = "hexes = '''\n0: g1 g1 g1 . . . g1 g1 g1\n1: g1 g1 g1 . . . g1 g1 g1\n'''\n\
                       zones = ['0..2,0..1', '6..8,0..1']";

#[test]
fn an_army_has_the_odds_of_its_total_life() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("odds storm --army 'Drake, Dzu-Teh'"), sandbox.json("odds storm --life 8"));
    sandbox.refuses("odds storm --army Mimrign", &["--army", "Mimring"]);
}

#[test]
fn an_army_that_never_fights_dies_to_the_storm_at_the_exact_rate() {
    let study = "game = 'heroscape'\ngames = 1000\nbots = 'random'\n[setup]\nmap = 'islands.toml'\nrounds = 3\n\
                 armies = ['Finn', 'Ne-Gok-Sa, Thorgrim, Grimnak']\nstorm.roll = 10\nstorm.dice = 4";
    let sandbox = Sandbox::new();
    sandbox.write("islands.toml", ISLANDS).write("s.toml", study);
    let metrics = &sandbox.json("run s.toml")["variants"][0]["metrics"];
    let exact = sandbox.json("odds storm --army Finn --roll 10 --dice 4 --rounds 3");
    let mean = |name: &str| metrics[name]["mean"].as_f64().unwrap();
    for round in 1..=3 {
        let destroyed = 1.0 - exact["survival"][round - 1].as_f64().unwrap();
        assert!((mean(&format!("storm.destroys.seat1.round{round}")) - destroyed).abs() < 0.05);
        assert_eq!(mean(&format!("battle.destroys.seat1.round{round}")), 0.0);
    }
    assert_eq!(mean("unit.finn-the-viking-champion.storm_deaths"), mean("storm.destroys.seat1.round3"));
    assert_eq!(mean("won.seat2.round2"), mean("storm.destroys.seat1.round2"));
    assert!(sandbox.read("reports/s/report.html").contains("unsheltered (exact)"));
}

#[test]
fn every_army_has_one_fate_in_every_round() {
    let run = Sandbox::new().json("run storm-of-frozen-shards --games 40 --set bots=heuristic");
    let mean = |fate: &str, round: u8| {
        run["variants"][0]["metrics"][format!("{fate}.seat2.round{round}")]["mean"].as_f64().unwrap()
    };
    for round in 1..=12 {
        let [storm, battle, fighting, won] =
            ["storm.destroys", "battle.destroys", "fighting", "won"].map(|fate| mean(fate, round));
        assert!((storm + battle + fighting + won - 1.0).abs() < 1e-9);
        assert!((fighting + won - mean("survival", round)).abs() < 1e-9);
    }
    assert!(
        mean("battle.destroys", 12) > 0.0 && mean("storm.destroys", 12) > 0.0 && mean("fighting", 12) < 0.2
    );
}
