//! Plays a plan with no progress bar and no checkpoint.

use std::ops::Range;
use std::sync::Mutex;

use crate::engine::{Queue, Runner, Simulation, WorkerOutput};
use crate::study::Error;
use crate::study::plan::{Plan, Variant};
use crate::study::results::Results;

impl Plan {
    /// Plays the whole study, and saves nothing.
    pub fn run(&self) -> Result<Results, Error> {
        self.play(0..self.study.header.games)
    }

    pub fn play(&self, games: Range<u64>) -> Result<Results, Error> {
        let (Self { study, variants }, seed) = (self, self.study.header.seed);
        let variants =
            &variants.iter().map(|variant| study.with_best_armies(variant)).collect::<Result<Vec<_>, _>>()?;
        let runner = runner(variants, seed, false);
        let progress = runner.no_progress();
        let (queue, progress) = (Queue::new(games, &progress), Mutex::new(progress));
        let send =
            |output: WorkerOutput| progress.lock().expect("adding never panics").merge(output.progress);
        runner.play(&queue, &send).map_err(|failure| study.explain(&failure, variants, seed))?;
        Ok(Results::new(study, variants, seed, progress.into_inner().expect("adding never panics").tallies))
    }
}

pub(crate) fn runner(variants: &[Variant], seed: u64, recording: bool) -> Runner<'_> {
    let simulations = variants.iter().map(|variant| (&*variant.game as &dyn Simulation, variant.baseline));
    Runner::new(simulations, seed, recording)
}
