//! Training by self-play. Games are played in small batches under one model, and each batch moves the weights once.
//!
//! The same study and seed give the same model on any number of threads.

mod axes;
mod episode;
mod gradient;
mod league;
mod mixture;
mod optimizer;
mod self_play;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::network::HIDDEN;
use super::{Layout, Model};
use crate::engine::{GameFailure, Luck, Queue, Runner, Simulation, Tallies, WorkerOutput};
use crate::stats::Estimate;
use league::{League, Player};
use mixture::Mixture;
use optimizer::{Optimizer, row_offsets};
use self_play::{Batch, GRADIENT_ONE, lock};
pub use self_play::{SelfPlay, SharedBatch};

/// The learning rate of the decisions rises to this over the first batches, and then falls in a straight line to nothing.
const PEAK_RATE: f32 = 0.008;
const WARM_UP_BATCHES: f32 = 40.0;
/// Up to this many batches, a run has that whole rate.
const SHORT_RUN: f32 = 1_000.0;
/// The least part of it at which a trained model goes on.
const LEAST_ADAPTING: f32 = 0.3;
/// The part of a layout's exploration that is left at the end.
const LAST_EXPLORATION: f32 = 0.2;
/// A check plays each variant a multiple of this many games, which two, three, four or six seats share evenly.
const ROTATION: u64 = 12;
/// The league keeps this many older models, the latest ones.
const LEAGUE_SIZE: usize = 8;

/// All that training has learned so far. It can be saved, and training goes on from it as if it had never stopped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrainerState {
    optimizer: Optimizer,
    games: u64,
}

pub struct Trainer {
    layout: &'static Layout,
    seed: u64,
    /// The games that it will play in all.
    games: u64,
    opponents: usize,
    /// The games that the first model had been trained on already.
    earlier_games: u64,
    older: Vec<Arc<Model>>,
    batch: SharedBatch,
    pub state: TrainerState,
}

/// Who fills the other seats in a check.
#[derive(Clone, Copy)]
pub enum Rival<'a> {
    /// The game's first fixed opponent.
    Opponent,
    Model(&'a Model),
}

/// The newest model's share of the wins.
#[derive(Serialize, Deserialize)]
pub struct Check {
    pub all: Estimate,
    pub by_variant: Vec<Option<Estimate>>,
}

impl Trainer {
    pub fn new(start: &Model, seed: u64, games: u64, opponents: usize) -> Self {
        let optimizer = Optimizer::new(start, &mut Luck::of_game(seed, u64::MAX).stream([]));
        let league = League {
            newest: start.clone(),
            older: Vec::new(),
            opponents,
            exploration: None,
            checked_against: Player::Newest,
        };
        let gradient = vec![0; HIDDEN * row_offsets(start.layout).pop().unwrap_or(0)];
        Self {
            layout: start.layout,
            seed,
            games,
            opponents,
            earlier_games: start.games,
            older: Vec::new(),
            batch: Arc::new(Mutex::new(Batch { league: Arc::new(league), gradient })),
            state: TrainerState { optimizer, games: 0 },
        }
    }

    /// What each variant's [`SelfPlay`] is made with.
    pub fn batch(&self) -> SharedBatch {
        Arc::clone(&self.batch)
    }

    pub fn model(&self) -> Model {
        self.state.optimizer.model(self.layout, self.earlier_games + self.state.games)
    }

    /// Adds the present model to those that later games are played against.
    pub fn join_league(&mut self) {
        self.older.push(Arc::new(self.model()));
        self.older.drain(..self.older.len().saturating_sub(LEAGUE_SIZE));
    }

    fn peak_rate(&self) -> f32 {
        // A high rate would first undo what a trained model knows.
        let new_share = self.games as f32 / (self.games + self.earlier_games).max(1) as f32;
        // A long run gains more by averaging out the noise than by large steps.
        let batches = (self.games / self.layout.batch_games) as f32;
        PEAK_RATE * new_share.max(LEAST_ADAPTING) * (SHORT_RUN / batches.max(SHORT_RUN)).sqrt().sqrt()
    }

    /// Plays and learns until `until` games have been played in all, of each variant by turns.
    pub fn learn_until(&mut self, variants: &[&dyn Simulation], until: u64) -> Result<(), GameFailure> {
        let size = self.layout.batch_games;
        let peak_rate = self.peak_rate();
        while self.state.games < until {
            let first = self.state.games;
            let (games, done) = (first..until.min(first + size), first as f32 / self.games as f32);
            let exploration = self.layout.exploration * (1.0 + (LAST_EXPLORATION - 1.0) * done);
            self.set_league(self.older.clone(), Some(exploration), Player::Newest);
            play(&[&Mixture(variants)], self.seed, games.clone())?;

            let warmth = ((first / size + 1) as f32 / WARM_UP_BATCHES).min(1.0);
            let mut batch = lock(&self.batch);
            let gradient = batch.gradient.iter_mut().map(|sum| std::mem::take(sum) as f32 / GRADIENT_ONE);
            self.state.optimizer.step(self.layout, gradient, peak_rate * warmth * (1.0 - done));
            self.state.games = games.end;
        }
        Ok(())
    }

    /// Plays the present model in about `games` games, shared among the variants, in each seat by turns.
    pub fn check(
        &self,
        variants: &[&dyn Simulation],
        rival: Rival<'_>,
        seed: u64,
        games: u64,
    ) -> Result<Check, GameFailure> {
        match rival {
            Rival::Opponent => self.set_league(Vec::new(), None, Player::Opponent(0)),
            Rival::Model(model) => self.set_league(vec![Arc::new(model.clone())], None, Player::Older(0)),
        }
        let tallies =
            play(variants, seed, 0..games.div_ceil(variants.len() as u64).next_multiple_of(ROTATION))
                .map_err(|failure| GameFailure { game: failure.variant as u64, ..failure })?;
        let wins = |tallies: &Tallies| tallies.estimates(variants[0].metrics()).first().map(|wins| wins.1);
        let mut all = tallies[0].clone();
        tallies[1..].iter().for_each(|more| all.merge(more));
        Ok(Check {
            all: wins(&all).expect("a check has games"),
            by_variant: tallies.iter().map(wins).collect(),
        })
    }

    fn set_league(&self, older: Vec<Arc<Model>>, exploration: Option<f32>, checked_against: Player) {
        let league =
            League { newest: self.model(), older, opponents: self.opponents, exploration, checked_against };
        lock(&self.batch).league = Arc::new(league);
    }
}

fn play(variants: &[&dyn Simulation], seed: u64, games: Range<u64>) -> Result<Vec<Tallies>, GameFailure> {
    let runner = Runner::new(variants.iter().map(|&variant| (variant, None)), seed, false);
    let progress = runner.no_progress();
    let (queue, progress) = (Queue::new(games, &progress), Mutex::new(progress));
    runner.play(&queue, &|output: WorkerOutput| lock(&progress).merge(output.progress))?;
    Ok(std::mem::take(&mut lock(&progress).tallies))
}
