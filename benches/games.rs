//! Games a second on one thread, through the public library: `cargo bench`. Each figure includes setting the
//! study up. `benches/speed.py` times the whole command beside OpenSpiel.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use norn::Registry;

const PIG: &str = "game = 'pig'";
const STORM: &str = "game = 'heroscape'\nsetup.scenario = 'storm-of-frozen-shards'";
const WELLSPRING: &str = "game = 'heroscape'\nsetup.scenario = 'deadly-frozen-wellspring'";
const VALHALLA: &str = "game = 'valhalla'\nsetup.players = 4";
const THOR: &str = "game = 'valhalla'\nsetup.players = 4\nsetup.expansions = ['thors-support']";

/// Each with its name, its study, its bots and its number of games.
const WORK: [(&str, &str, &str, u64); 10] = [
    ("pig/random", PIG, "random", 50_000),
    ("pig/heuristic", PIG, "heuristic", 50_000),
    ("pig/search", PIG, "mcts:1000", 2),
    ("storm/random", STORM, "random", 200),
    ("storm/heuristic", STORM, "heuristic", 200),
    ("storm/search", STORM, "mcts:10", 1),
    ("wellspring/heuristic", WELLSPRING, "heuristic", 200),
    ("valhalla/heuristic", VALHALLA, "heuristic", 2_000),
    ("valhalla/forks", THOR, "heuristic", 500),
    ("valhalla/search", VALHALLA, "mcts:50", 2),
];

fn games(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("no pool has started");
    let registry = Registry::standard();
    let mut group = criterion.benchmark_group("games");
    group.sample_size(10);
    for (name, setup, bots, games) in WORK {
        let study = format!("{setup}\nbots = '{bots}'\ngames = {games}");
        group.throughput(Throughput::Elements(games)).bench_function(name, |bencher| {
            bencher.iter(|| norn::play(&study, &registry).expect("the study is sound"));
        });
    }
    group.finish();
}

criterion_group!(benches, games);
criterion_main!(benches);
