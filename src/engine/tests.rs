use std::sync::Mutex;

use super::{BotFailure, Progress, Queue, Runner, Simulation, Simulator};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// A simulation whose games score their own number, and call `during` with it.
struct Numbers<F> {
    metrics: Vec<Metric>,
    id: MetricId,
    during: F,
}

fn numbers<F: Fn(u64) + Send + Sync>(during: F) -> Numbers<F> {
    let mut list = MetricList::default();
    let id = list.add(Metric::mean("number", "", 0.0, 1e6));
    Numbers { metrics: list.metrics, id, during }
}

impl<F: Fn(u64) + Send + Sync> Simulation for Numbers<F> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self)
    }
}

impl<F: Fn(u64) + Send + Sync> Simulator for &Numbers<F> {
    fn play(&mut self, _: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        (self.during)(game);
        card.record(self.id, game as i32 + 1);
        Ok(())
    }
}

fn pair<'a>(first: &'a dyn Simulation, second: &'a dyn Simulation) -> Runner<'a> {
    Runner::new([(first, None), (second, Some(0))], 1, false)
}

fn play(runner: &Runner<'_>, queue: &Queue, progress: Progress) -> Progress {
    let progress = Mutex::new(progress);
    runner.play(queue, &|output| progress.lock().unwrap().merge(output.progress)).unwrap();
    progress.into_inner().unwrap()
}

#[test]
fn a_stop_between_two_variants_of_one_game_keeps_the_first() {
    let (plain, never) = (numbers(|_| ()), numbers(|_| panic!("it was played again")));
    let empty = pair(&plain, &plain).no_progress();
    let queue = Queue::new(0..1, &empty);
    let stopped = play(&pair(&numbers(|_| queue.stop()), &never), &queue, empty.clone());
    assert_eq!((stopped.played(), stopped.tallies[0].games), (1, 0));

    let resumed = play(&pair(&never, &plain), &Queue::new(0..1, &stopped), stopped);
    assert_eq!(resumed, play(&pair(&plain, &plain), &Queue::new(0..1, &empty), empty));
}

#[test]
fn the_first_game_to_panic_is_named_with_its_variant_and_message() {
    let (plain, broken) = (numbers(|_| ()), numbers(|game| assert!(game < 4_321, "no card {game}")));
    let runner = pair(&plain, &broken);
    let failure = runner.play(&Queue::new(0..100_000, &runner.no_progress()), &drop).unwrap_err();
    assert_eq!((failure.variant, failure.game), (1, 4_321));
    assert_eq!(failure.reason, "the code panicked: no card 4321");
}
