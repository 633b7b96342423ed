//! On Pig, where the truth is known, 95% intervals must cover it about 95 times in 100.

use super::results::Precision;
use super::{Plan, Results};
use crate::stats::Estimate;
use crate::testing::study;

const SEEDS: u64 = 1_000;
const EVEN: f64 = 0.534_698;
const HEAD_START: f64 = 0.513_379;
const PAIR: &str = "bots = 'hold:20'\n[sweep]\n'setup.head_start.2' = [0, 4]";

fn each_seed(keys: &str, games: u64, play: impl Fn(&mut Plan) -> Results) -> Vec<Results> {
    let mut plan = study(&format!("game = 'pig'\n{keys}")).unwrap().plan().unwrap();
    let seeded = |seed| {
        (plan.study.header.seed, plan.study.header.games) = (seed, games);
        play(&mut plan)
    };
    (0..SEEDS).map(seeded).collect()
}

/// The range is three standard errors each way, so an interval a sixth too narrow or a quarter too wide fails.
#[track_caller]
fn assert_covered(what: &str, truth: f64, runs: &[Results], pick: impl Fn(&Results) -> Estimate) {
    let covered = runs.iter().filter(|results| pick(results).contains(truth)).count();
    println!("{what}: {covered} of {SEEDS}");
    assert!((929..=971).contains(&covered), "{what}: {covered} of {SEEDS}");
}

fn assert_pair_covered(runs: &[Results]) {
    assert_covered("a win share", EVEN, runs, |results| results.figures(0).metrics["win.seat1"]);
    let difference = |results: &Results| results.figures(1).versus_baseline["win.seat1"];
    assert_covered("a paired difference", HEAD_START - EVEN, runs, difference);
}

#[test]
fn plain_and_paired() {
    assert_pair_covered(&each_seed(PAIR, 1_000, |plan| plan.run().unwrap()));
}

#[test]
fn means() {
    let runs = each_seed("bots = 'random'", 100, |plan| plan.run().unwrap());
    assert_covered("a mean", 120.9019, &runs, |results| results.figures(0).metrics["decisions"]);
}

#[test]
fn after_precision() {
    let until_precise = |plan: &mut Plan| {
        let ceiling = plan.study.header.games;
        let mut results = plan.play(0..Precision::first_look(ceiling)).unwrap();
        loop {
            let (reached, games) =
                (Precision::of(results.all_figures(), 0.03), results.variants[0].tallies.games);
            if reached.met {
                return results;
            }
            results.absorb(&plan.play(games..reached.next_look(games, ceiling)).unwrap());
        }
    };
    assert_pair_covered(&each_seed(PAIR, 1_000_000, until_precise));
}
