use serde::Serialize;
use serde_json::{Map, Value};

use super::{Capabilities, Listing, Outline, Scene};
use crate::bots::{Guide, HeuristicOptions};
use crate::engine::{Game, Measure, Policy};
use crate::input::{BadInput, Settings};
use crate::stats::MetricList;

/// What a [`Game`] adds so that studies can name it: its setup, bots, metrics, report and replays.
pub trait Playable: Game {
    /// Its name in a study.
    const NAME: &'static str;

    /// Its own bots, as a study names them. There must be a `heuristic`, which is the default.
    const BOTS: &'static [&'static str] = &["heuristic"];

    /// Raise it when the rules or the bots change, so that older checkpoints and shards are refused. Norn's
    /// own games need not: their source is checked.
    const RULES_VERSION: u32 = 1;

    /// The observer that measures it.
    type Metrics: Measure<Self>;

    /// The weights, bans and styles of its heuristic, or `()`.
    type Options: HeuristicOptions;

    /// Builds the game from a study's `[setup]`.
    fn from_settings(settings: &Settings) -> Result<Self, BadInput>;

    /// One of its own bots, or `None` if the name is not one of theirs.
    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput>;

    /// Its heuristic as a guide to `mcts:N`. Without one, search tries every action and plays on at random.
    fn guide(&self) -> Option<Box<dyn Guide<Self>>> {
        None
    }

    /// A seat's view for `cmd:` bots, which get it with every decision. By default they get only the actions.
    fn view_json(&self, _view: &Self::View<'_>) -> Value {
        Value::Null
    }

    /// What never changes, such as the map and the cards, as `cmd:` bots need it to read views and actions.
    fn setup_json(&self) -> Value {
        Value::Null
    }

    /// Declares its metrics. Wins, `unfinished` and `decisions` are there already.
    fn metrics(&self, list: &mut MetricList) -> Self::Metrics;

    /// What its report says and draws, beyond who wins.
    fn outline(&self) -> Outline {
        Outline::default()
    }

    /// An event in the rulebook's words, or `None` to keep it out of replays. By default it is the event's `Debug` text.
    fn tell(&self, _state: &Self::State, event: Self::Event) -> Option<ReplayEvent> {
        Some(ReplayEvent::new("event", format!("{event:?}")))
    }

    /// What a replay page shows beside an event that was told.
    fn scene(&self, _state: &Self::State, _event: Self::Event) -> Scene {
        Scene::default()
    }

    /// Its content as it is set up, such as its cards, for `norn list`.
    fn lists(&self) -> Vec<Listing> {
        Vec::new()
    }

    /// The optional parts that only Norn's own games have so far.
    #[doc(hidden)]
    fn capabilities() -> Capabilities<Self> {
        Capabilities::default()
    }
}

/// Another name for [`ReplayEvent`].
pub type Told = ReplayEvent;

/// One event of a replay.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ReplayEvent {
    #[serde(rename = "type")]
    pub(crate) kind: &'static str,
    pub(crate) text: String,
    #[serde(flatten)]
    pub(crate) details: Map<String, Value>,
    /// Whether it opens a round or a turn, and so heads what follows.
    #[serde(skip)]
    pub(crate) heading: bool,
    #[serde(skip)]
    pub(crate) scene: Scene,
    #[serde(skip)]
    pub(crate) notes: super::narration::Notes,
}

impl ReplayEvent {
    /// `kind` is the event's `type` in JSON, and `text` is a sentence.
    pub fn new(kind: &'static str, text: impl Into<String>) -> Self {
        Self {
            kind,
            text: text.into(),
            details: Map::new(),
            heading: false,
            scene: Scene::default(),
            notes: Default::default(),
        }
    }

    /// Adds a field to the event's JSON.
    pub fn with(mut self, field: &str, value: impl Serialize) -> Self {
        self.details.insert(field.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }

    /// Marks it as the opening of a round or a turn.
    pub fn heading(self) -> Self {
        Self { heading: true, ..self }
    }
}
