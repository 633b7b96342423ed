//! What a game gives the engine so that it can have an expert.

use std::sync::Arc;

use super::{Expert, Features, Layout, Model};
use crate::engine::Game;
use crate::input::BadInput;

/// Makes a game's features. The text has the bans that they must keep, such as `play_thor=false`.
type FeatureMaker<G> = fn(&G, &str) -> Result<Box<dyn Features<G>>, BadInput>;

pub struct Learning<G: Game> {
    pub layout: &'static Layout,
    /// The model that comes with Norn.
    pub shipped: fn() -> Arc<Model>,
    pub features: FeatureMaker<G>,
    /// The bots that training plays against besides its own models. The first is
    /// the one that a model's strength is measured against.
    pub opponents: &'static [&'static str],
    /// Whether the expert plays where a study names no bot, and guides `mcts:N`.
    pub is_default: bool,
}

impl<G: Game> Learning<G> {
    /// With no `model`, it is the shipped one.
    pub fn expert(&self, game: &G, bans: &str, model: Option<Arc<Model>>) -> Result<Expert<G>, BadInput> {
        Ok(Expert::new(game, (self.features)(game, bans)?, model.unwrap_or_else(self.shipped)))
    }
}
