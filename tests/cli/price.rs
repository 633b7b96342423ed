use std::process::Stdio;
use std::sync::LazyLock;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::sandbox::Sandbox;

const LIMIT: f64 = 300.0;
const STUDY: &str =
    "game = 'heroscape'\ngames = 5_000\nbots = 'heuristic'\n[setup]\nunits = 'units.toml'\npoints = 300
pool = ['Dzu-Teh, Marro Warriors, Krav Maga Agents, Izumi Samurai, Finn, Grimnak, Deathwalker 9000',
        'Zettian Guards, Archer, Renamed, Tough, Dear']\n";

/// A folder with a study whose pool has an archer and three copies of it.
fn archers() -> Sandbox {
    let card = |(name, life, points): (&str, u8, u16)| {
        let numbers = "height = 5\nmove = 5\nrange = 7\nattack = 3\ndefense = 2";
        format!("[[unit]]\nname = '{name}'\nlife = {life}\npoints = {points}\n{numbers}\n")
    };
    let cards = [("Archer", 3, 70), ("Renamed", 3, 70), ("Tough", 7, 70), ("Dear", 3, 170)];
    let sandbox = Sandbox::new();
    sandbox.write("units.toml", cards.map(card).concat()).write("s.toml", STUDY);
    sandbox
}

static LIST: LazyLock<Value> = LazyLock::new(|| archers().json("price s.toml --threads 3"));

fn number(value: &Value, pointer: &str) -> f64 {
    value.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {value}"))
}

fn each<'a>(list: &'a Value, key: &str) -> std::slice::Iter<'a, Value> {
    list[key].as_array().unwrap().iter()
}

/// The fair price of a copy less the archer's, in halves of the 95% interval of that difference.
fn over_the_archer(copy: &str) -> f64 {
    let [copy, archer] =
        [copy, "Archer"].map(|name| each(&LIST, "units").find(|u| u["name"] == name).unwrap());
    let [a, b] = [copy, archer].map(|unit| (number(unit, "/fair/high") - number(unit, "/fair/low")) / 2.0);
    assert!(a.hypot(b) < 15.0, "too wide to test anything: {copy} {archer}");
    (number(copy, "/fair/mean") - number(archer, "/fair/mean")) / a.hypot(b)
}

#[test]
fn a_renamed_copy_gets_the_same_price() {
    assert!(over_the_archer("Renamed").abs() < 1.7, "{}", *LIST);
}

#[test]
fn a_copy_with_more_life_gets_a_higher_price() {
    assert!(over_the_archer("Tough") > 1.7, "{}", *LIST);
}

#[test]
fn a_copy_with_another_printed_price_keeps_its_fair_one() {
    assert!(over_the_archer("Dear").abs() < 1.7, "{}", *LIST);
    assert!(each(&LIST, "units").any(|unit| unit["name"] == "Dear" && unit["mispriced"] == true));
}

#[test]
fn the_pools_mean_price_stays_as_printed() {
    let total = |pointer| each(&LIST, "units").map(|unit| number(unit, pointer)).sum::<f64>();
    assert!((total("/fair/mean") - total("/printed")).abs() < 1e-6, "{}", *LIST);
}

/// How far from even 60 matches between random armies are, if each is filled to the limit at these prices.
fn lopsidedness(price: &str) -> f64 {
    let mut chance = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut army = || {
        let (mut units, mut left) = (each(&LIST, "units").collect::<Vec<_>>(), LIMIT);
        units.shuffle(&mut chance);
        units.retain(|unit| (number(unit, price) <= left).then(|| left -= number(unit, price)).is_some());
        units.iter().map(|unit| unit["name"].as_str().unwrap()).collect::<Vec<_>>().join(", ")
    };
    let variant = |n| format!("[[variant]]\nname = '{n}'\nsetup.armies = ['{}', '{}']\n", army(), army());
    let sandbox = archers();
    sandbox.write("s.toml", STUDY.to_owned() + &(0..60).map(variant).collect::<String>());
    let summary = sandbox.json("run s.toml --games 20 --set setup.points=1000");
    each(&summary, "variants").map(|v| (number(v, "/metrics/win.seat1/mean") - 0.5).abs()).sum::<f64>() / 60.0
}

#[test]
fn armies_built_at_fair_prices_play_closer_to_even() {
    let (fair, printed) = (lopsidedness("/fair/mean"), lopsidedness("/printed"));
    assert!(fair < printed - 0.04, "{fair} and {printed}");
}

#[test]
fn the_strongest_armies_are_legal_and_beat_random_ones_on_a_fresh_seed() {
    assert!(each(&LIST, "armies").len() == 5 && LIST["fresh_seed"] != LIST["seed"]);
    assert!(each(&LIST, "armies").all(|army| number(army, "/printed") <= LIMIT));
    assert!(number(&LIST, "/armies/0/against_random/low") > 0.65, "{}", *LIST);
}

#[test]
fn a_killed_run_resumes_on_other_threads_to_the_same_prices() {
    let sandbox = archers();
    let mut command = sandbox.command("price s.toml --threads 1 --out out");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let has_saved = || {
        let state = std::fs::read_to_string(sandbox.path("out/.norn-checkpoints/1/state"));
        state.is_ok_and(|state| !state.contains("\"work\":0"))
    };
    while !has_saved() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(sandbox.json("price s.toml --threads 2 --out out --resume"), *LIST);
    assert!(sandbox.read("out/README.md").contains("The strongest army found within 300 points"));
    assert!(
        sandbox.read("out/prices.svg").contains("Dear") && sandbox.read("out/prices.csv").contains("Dear")
    );
}

#[test]
fn one_cards_price_owes_nothing_to_its_printed_one_even_at_the_round_limit() {
    let at = |points: u16| {
        let keys = format!("--set setup.rounds=7 --set setup.unit.krav-maga-agents.points={points}");
        archers().json(&format!("price s.toml --unit krav --games 500 {keys}"))
    };
    let (cheap, dear) = (at(10), at(280));
    assert!(cheap["conclusive"] == true && number(&cheap, "/undecided") > 10.0, "{cheap}");
    assert!(each(&cheap, "units").len() == 1 && cheap["units"][0]["name"] == "Krav Maga Agents");
    assert_eq!(cheap["units"][0]["fair"], dear["units"][0]["fair"]);
}

#[test]
fn games_that_only_points_could_decide_give_no_price() {
    let text = archers().text("price s.toml --games 200 --set setup.rounds=1");
    assert!(text.contains("cannot price a card") && text.contains("reached the round limit"), "{text}");
}

#[test]
fn each_seat_of_a_scenario_has_its_own_strongest_armies() {
    let list = Sandbox::new().json("price storm-of-frozen-shards --games 600");
    let armies: Vec<&Value> = each(&list, "armies").collect();
    let has_dzu_teh = |army: &Value| army["army"].as_str().unwrap().contains("Dzu-Teh");
    assert!(
        armies[..5].iter().all(|a| a["seats"][0] == 1 && number(a, "/printed") <= 450.0 && has_dzu_teh(a))
    );
    assert!(
        armies[5..].iter().all(|a| a["seats"][0] == 2 && (451.0..=650.0).contains(&number(a, "/printed")))
    );
}

#[test]
fn what_cannot_be_priced_is_refused_before_any_game() {
    let sandbox = archers();
    sandbox.refuses("price pig", &["`pig` has no cards with prices"]);
    sandbox.refuses("price s.toml --unit Grimnac", &["--unit", "Did you mean `Grimnak`?"]);
    sandbox.refuses("price s.toml --set setup.pool=all --unit viking", &["fits several cards"]);
    sandbox.refuses("price s.toml --set setup.pool=Mimring", &["fewer than two"]);
    sandbox.refuses("price s.toml --games 6000000", &["5,000,000"]);
    assert!(!sandbox.path("reports").exists());
}
