//! Adds one game of every variant to their tallies.

use super::notable::Watched;
use super::{Pairing, Simulation, Tallies};
use crate::stats::Scorecard;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Counter {
    /// For each variant: its number of metrics, its pairing with its baseline, and its notable metrics.
    variants: Vec<(usize, Option<Pairing>, Watched)>,
}

impl Counter {
    /// `baselines` has the index of each simulation's baseline, if it has one.
    pub fn new(simulations: &[&dyn Simulation], baselines: Vec<Option<usize>>) -> Self {
        let variant = |(simulation, baseline): (&&dyn Simulation, Option<usize>)| {
            let metrics = simulation.metrics();
            let pairing = baseline.map(|index| Pairing::new(metrics, index, simulations[index].metrics()));
            (metrics.len(), pairing, Watched::new(metrics, &simulation.telling()))
        };
        Self { variants: simulations.iter().zip(baselines).map(variant).collect() }
    }

    /// The metrics of all variants together.
    pub fn metrics(&self) -> usize {
        self.variants.iter().map(|(metrics, ..)| metrics).sum()
    }

    pub fn empty_tallies(&self) -> Vec<Tallies> {
        self.variants
            .iter()
            .map(|(metrics, pairing, watch)| Tallies::new(*metrics, pairing.as_ref(), watch))
            .collect()
    }

    #[inline]
    pub fn count(&self, game: u64, cards: &[Scorecard], tallies: &mut [Tallies]) {
        for ((tallies, card), (_, pairing, watch)) in tallies.iter_mut().zip(cards).zip(&self.variants) {
            tallies.add(card);
            tallies.notable.add(watch, game, card);
            if let Some(pairing) = pairing {
                tallies.add_pair(pairing, card, &cards[pairing.baseline]);
            }
        }
    }
}
