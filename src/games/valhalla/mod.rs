//! Valhalla, the game of dice and cards, with Thor's Support and Warriors of Asgard.

mod about;
mod bots;
mod cards;
mod dice;
mod draws;
mod expert;
mod hand;
mod material;
mod metrics;
mod need;
mod odds;
mod outline;
mod replay;
mod rules;
mod setup;
mod squad;
#[cfg(test)]
mod tests;

use serde_json::Value;

use super::{Capabilities, Listing, Outline, Playable, ReplayEvent, Scene};
use crate::bots::{Guide, HeuristicOptions};
use crate::engine::Policy;
use crate::input::{BadInput, Settings};
use crate::stats::MetricList;
use bots::{Heuristic, Weights};
pub(crate) use dice::{BATTLE_DICE, MOST_DICE};
pub(crate) use need::Need;
pub(crate) use odds::chance_to_cover;
pub(crate) use rules::Valhalla;

impl Playable for Valhalla {
    const NAME: &'static str = "valhalla";
    const BOTS: &'static [&'static str] = &["expert", "heuristic"];
    type Metrics = metrics::Metrics;
    type Options = Weights;

    fn from_settings(settings: &Settings) -> Result<Self, BadInput> {
        setup::game(settings)
    }

    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput> {
        Ok(Weights::parse(name)?.map(|weights| Box::new(Heuristic::new(self, weights)) as _))
    }

    fn guide(&self) -> Option<Box<dyn Guide<Self>>> {
        Some(Box::new(Heuristic::new(self, Weights::default())))
    }

    fn view_json(&self, view: &Self::View<'_>) -> Value {
        replay::view_json(self, view)
    }

    fn setup_json(&self) -> Value {
        replay::setup_json(self)
    }

    fn metrics(&self, list: &mut MetricList) -> Self::Metrics {
        metrics::Metrics::declare(self, list)
    }

    fn outline(&self) -> Outline {
        outline::outline(self)
    }

    fn tell(&self, state: &Self::State, event: Self::Event) -> Option<ReplayEvent> {
        replay::tell(self, state, event)
    }

    fn scene(&self, state: &Self::State, event: Self::Event) -> Scene {
        replay::scene(self, state, event)
    }

    fn lists(&self) -> Vec<Listing> {
        vec![replay::card_list(self), replay::ability_list()]
    }

    fn capabilities() -> Capabilities<Self> {
        Capabilities {
            moments: || Some(Box::new(replay::Finder::default())),
            deck: Some(&draws::Draws),
            learning: Some(expert::learning()),
            starter: material::starter,
            check: material::check,
            ..Capabilities::default()
        }
    }
}
