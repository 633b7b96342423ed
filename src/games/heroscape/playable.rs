//! What studies, reports and replays ask of Heroscape.

use serde_json::Value;

use super::bots::{Heuristic, Sitter, Weights};
use super::content::{self, Setup};
use super::rules::{Event, Heroscape, State, View};
use super::{expert, findings, replay};
use crate::bots::{Guide, HeuristicOptions};
use crate::engine::Policy;
use crate::games::{Capabilities, Listing, Outline, Playable, ReplayEvent, Scene};
use crate::input::{BadInput, Settings};
use crate::stats::MetricList;

impl Playable for Heroscape {
    const NAME: &'static str = "heroscape";
    const BOTS: &'static [&'static str] = &["expert", "heuristic", "sitter"];
    type Metrics = findings::Watcher;
    type Options = Weights;

    fn from_settings(settings: &Settings) -> Result<Self, BadInput> {
        Self::new(Setup::from_settings(settings)?).map_err(|error| settings.blame("map", error))
    }

    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput> {
        if name == "sitter" {
            return Ok(Some(Box::new(Sitter::new(self))));
        }
        Ok(Weights::parse(name)?.map(|weights| Box::new(Heuristic::new(self, weights)) as _))
    }

    fn guide(&self) -> Option<Box<dyn Guide<Self>>> {
        Some(Box::new(Heuristic::new(self, Weights::default())))
    }

    fn view_json(&self, view: &View<'_>) -> Value {
        replay::view_json(view)
    }

    fn setup_json(&self) -> Value {
        replay::setup_json(self)
    }

    fn metrics(&self, list: &mut MetricList) -> Self::Metrics {
        findings::Watcher::new(self, list)
    }

    fn outline(&self) -> Outline {
        findings::outline(self)
    }

    fn tell(&self, state: &State, event: Event) -> Option<ReplayEvent> {
        replay::tell(self, state, event)
    }

    fn scene(&self, state: &State, event: Event) -> Scene {
        replay::scene(self, state, event)
    }

    fn lists(&self) -> Vec<Listing> {
        content::lists(&self.setup)
    }

    fn capabilities() -> Capabilities<Self> {
        Capabilities {
            deck: None,
            learning: Some(expert::learning()),
            board: |game| Some(game.diagram()),
            armies: |game, chosen| Some(game.army_rules(chosen)),
            search: |game| game.setup.has_best_seat().then(|| game.setup.search.clone()),
            moments: || Some(Box::new(findings::Finder::default())),
            side_games: |game| game.compares_styles().then(|| game.style_games()),
            starter: content::starter,
            check: content::check,
        }
    }
}
