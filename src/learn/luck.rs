//! Measures the luck of a game, so that it can be taken off the result.
//!
//! The luck of one chance event is the value after it, less the mean value over its outcomes. That averages 0 whatever
//! the value is, so the result less the luck estimates the same win share, with less variance the better the value.

use std::sync::Arc;

use super::{Chances, Features, Model, chances_in};
use crate::engine::{Game, Luck, LuckSource, MAX_SEATS, Stream};

/// The other setups, such as other random armies, that the real one is held against.
const SETUP_SAMPLES: usize = 12;

pub struct LuckMeter<G: Game> {
    features: Box<dyn Features<G>>,
    model: Arc<Model>,
    samples: Stream,
    total: Chances,
}

impl<G: Game> LuckMeter<G> {
    pub fn new(features: Box<dyn Features<G>>, model: Arc<Model>) -> Self {
        Self { features, model, samples: Luck::of_game(0, 0).stream([]), total: [0.0; MAX_SEATS] }
    }

    #[inline]
    fn add(&mut self, luck: Chances, weight: f32) {
        self.total.iter_mut().zip(luck).for_each(|(total, luck)| *total += weight * luck);
    }

    fn chances_at_start(&mut self, game: &G, luck: Luck) -> Chances {
        chances_in(&mut *self.features, game, self.model.value(), &game.start(luck, &mut ()))
    }
}

impl<G: Game> LuckSource<G> for LuckMeter<G> {
    fn begin(&mut self, samples: Stream) {
        (self.samples, self.total) = (samples, [0.0; MAX_SEATS]);
    }

    fn add_setup(&mut self, game: &G, luck: Luck) {
        if !self.features.has_random_setup(game) {
            return;
        }
        let real = self.chances_at_start(game, luck);
        for _ in 0..SETUP_SAMPLES {
            let luck = self.samples.luck();
            let other = self.chances_at_start(game, luck);
            self.add(std::array::from_fn(|seat| real[seat] - other[seat]), 1.0 / SETUP_SAMPLES as f32);
        }
    }

    fn add_action(&mut self, game: &G, state: &G::State, action: G::Action) {
        let luck = self.features.luck_of_action(game, self.model.value(), state, action, &mut self.samples);
        self.add(luck, 1.0);
    }

    fn add_event(&mut self, game: &G, state: &G::State, event: G::Event) {
        let luck = self.features.luck_of_event(game, self.model.value(), state, event, &mut self.samples);
        self.add(luck, 1.0);
    }

    fn total(&self) -> Chances {
        self.total
    }
}
