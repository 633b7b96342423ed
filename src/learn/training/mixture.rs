//! Several variants as one, so that a small batch still spreads over all threads.

use crate::engine::{BotFailure, Simulation, Simulator};
use crate::stats::{Metric, Scorecard};

/// Its games are those of each variant by turns. They must all have the same metrics.
pub(super) struct Mixture<'a>(pub &'a [&'a dyn Simulation]);

impl Simulation for Mixture<'_> {
    fn metrics(&self) -> &[Metric] {
        self.0[0].metrics()
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self)
    }
}

impl Simulator for &Mixture<'_> {
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        let variants = self.0.len() as u64;
        self.0[(game % variants) as usize].simulator().play(seed, game / variants, card)
    }
}
