use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use indexmap::IndexSet;

use super::army_games::ArmyRulesWithBots;
use super::bot_maker::{any_bot, bot, game_loop, learning, lineup_model, luck_source};
use super::{
    ArmyGames, Chosen, Diagram, ExternalBots, Listing, MOST_SCENES, Outline, Playable, ReplayEvent,
    SearchOptions,
};
use crate::engine::{
    BotFailure, GameLoop, GameSimulator, Lineup, Luck, Measure, Observer, Simulation, Simulator,
    StandardMetrics, Winners,
};
use crate::input::BadInput;
use crate::learn::Model;
use crate::learn::training::{SelfPlay, SharedBatch};
use crate::stats::{Layout, Metric, MetricList};

/// Far more events than a game that ends has. It bounds the memory of one that does not.
const MOST_REPLAYED: usize = 50_000;

/// A game that is set up but has no bots yet, with its type hidden.
pub(crate) trait ConfiguredGame {
    fn seats(&self) -> usize;

    fn with_bots(
        self: Box<Self>,
        lineup: Lineup,
        external_bots: &ExternalBots,
    ) -> Result<Box<dyn DynGame>, BadInput>;
}

/// A game with its bots: all that a study knows of one variant.
pub(crate) trait DynGame: Simulation {
    fn lineup(&self) -> &Lineup;

    fn outline(&self) -> Outline;

    fn board(&self) -> Option<Diagram>;

    fn lists(&self) -> Vec<Listing>;

    /// The means to play any armies against each other, if its armies are bought with points.
    fn army_games(&self, chosen: Chosen, lineup: Lineup) -> Result<Option<Box<dyn ArmyGames>>, BadInput>;

    /// How to search for the best armies, if some seat asks for them.
    fn army_search(&self) -> Option<SearchOptions>;

    fn learner(&self) -> Result<Learner, BadInput>;

    /// Its games of training, as variant number `index` of those that train together, if it has a learner.
    fn self_play(&self, index: u32, batch: SharedBatch) -> Option<Box<dyn Simulation + '_>>;

    /// Plays one game of a study again, and tells it. If it fails, the events run up to the failure.
    fn replay(&self, seed: u64, game: u64) -> (Vec<ReplayEvent>, Option<BotFailure>) {
        let mut events = Vec::new();
        let failure = self.narrate(MOST_REPLAYED + 1, seed, game, &mut |told| events.push(told));
        if events.len() > MOST_REPLAYED + usize::from(failure.is_none()) {
            let text = format!("The replay is cut here, after {MOST_REPLAYED} events. The game went on.");
            events[MOST_REPLAYED] = ReplayEvent::new("cut", text).heading();
        }
        (events, failure)
    }

    /// The same event by event, leaving out all between the first `most` and the ending.
    fn narrate(
        &self,
        most: usize,
        seed: u64,
        game: u64,
        hear: &mut dyn FnMut(ReplayEvent),
    ) -> Option<BotFailure>;
}

/// What training starts from.
pub(crate) struct Learner {
    /// The first model that the bots name, or else the shipped one.
    pub model: Arc<Model>,
    pub opponents: &'static [&'static str],
}

impl<G: Playable> ConfiguredGame for G {
    fn seats(&self) -> usize {
        crate::engine::Game::seats(self)
    }

    fn with_bots(
        self: Box<Self>,
        lineup: Lineup,
        external_bots: &ExternalBots,
    ) -> Result<Box<dyn DynGame>, BadInput> {
        if lineup.remove_luck {
            learning::<G>("`remove_luck`")?;
        }
        let external_bots = &external_bots.with_models::<G>(&lineup.bots)?;
        let names: IndexSet<&String> = lineup.bots.iter().collect();
        BadInput::gather(names.iter().filter_map(|name| any_bot(&*self, name, external_bots).err()))?;
        let mut list = MetricList::default();
        let standard = StandardMetrics::declare(&lineup, &mut list);
        let measure = self.metrics(&mut list);
        Ok(Box::new(GameWithBots {
            game: *self,
            lineup,
            external_bots: external_bots.clone(),
            metrics: list.metrics,
            tables: list.tables,
            standard,
            measure,
        }))
    }
}

struct GameWithBots<G: Playable> {
    game: G,
    lineup: Lineup,
    external_bots: ExternalBots,
    metrics: Vec<Metric>,
    tables: Vec<Layout>,
    standard: StandardMetrics,
    measure: G::Metrics,
}

impl<G: Playable> GameWithBots<G> {
    fn game_loop(&self) -> GameLoop<G> {
        game_loop(&self.game, &self.lineup, &self.external_bots)
    }

    fn measured_by<M: Measure<G> + 'static>(&self, measure: M) -> Box<dyn Simulator + '_> {
        let Self { game, lineup, standard, external_bots, .. } = self;
        let luck_source = luck_source(game, lineup, external_bots);
        Box::new(GameSimulator { game, lineup, standard, game_loop: self.game_loop(), luck_source, measure })
    }
}

impl<G: Playable> Simulation for GameWithBots<G> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        if self.lineup.wins_only { self.measured_by(()) } else { self.measured_by(self.measure.clone()) }
    }

    fn telling(&self) -> Vec<String> {
        let telling = if self.lineup.wins_only { Vec::new() } else { self.game.outline().telling };
        telling.into_iter().map(|telling| telling.metric).collect()
    }

    fn tables(&self) -> &[Layout] {
        &self.tables
    }

    fn recording_simulator(&self) -> Box<dyn Simulator + '_> {
        let mut list = MetricList { recording: true, ..MetricList::default() };
        StandardMetrics::declare(&self.lineup, &mut list);
        self.measured_by(self.game.metrics(&mut list))
    }
}

impl<G: Playable> DynGame for GameWithBots<G> {
    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn outline(&self) -> Outline {
        self.game.outline()
    }

    fn board(&self) -> Option<Diagram> {
        (G::capabilities().board)(&self.game)
    }

    fn lists(&self) -> Vec<Listing> {
        self.game.lists()
    }

    fn army_search(&self) -> Option<SearchOptions> {
        (G::capabilities().search)(&self.game)
    }

    fn army_games(&self, chosen: Chosen, lineup: Lineup) -> Result<Option<Box<dyn ArmyGames>>, BadInput> {
        let Some(rules) = (G::capabilities().armies)(&self.game, chosen).transpose()? else {
            return Ok(None);
        };
        let external_bots = self.external_bots.clone();
        Ok(Some(Box::new(ArmyRulesWithBots { rules, lineup, external_bots })))
    }

    fn learner(&self) -> Result<Learner, BadInput> {
        let learning = learning::<G>("`norn train`")?;
        Ok(Learner {
            model: lineup_model(&learning, &self.lineup, &self.external_bots),
            opponents: learning.opponents,
        })
    }

    fn self_play(&self, index: u32, batch: SharedBatch) -> Option<Box<dyn Simulation + '_>> {
        let (game, learning) = (&self.game, G::capabilities().learning?);
        Some(Box::new(SelfPlay::new(game, index, self.lineup.move_cap, batch, move || {
            let opponents =
                learning.opponents.iter().map(|name| bot(game, name).expect("a game knows its own bots"));
            ((learning.features)(game, "").expect("there are no bans to misread"), opponents.collect())
        })))
    }

    fn narrate(
        &self,
        most: usize,
        seed: u64,
        game: u64,
        hear: &mut dyn FnMut(ReplayEvent),
    ) -> Option<BotFailure> {
        let (mut game_loop, mut recorder) =
            (self.game_loop(), ReplayRecorder { hear, last: None, count: 0, most });
        game_loop.rotate_to(self.lineup.shift(game));
        let play = AssertUnwindSafe(|| game_loop.play(&self.game, Luck::of_game(seed, game), &mut recorder));
        let played = catch_unwind(play).unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)));
        let scene = recorder.last.as_ref().map(|last| last.scene.at_rest()).unwrap_or_default();
        let end = played
            .as_ref()
            .ok()
            .map(|played| ReplayEvent { scene, ..ending(played.winners, played.decisions) });
        recorder.last.into_iter().chain(end).for_each(hear);
        played.err()
    }
}

struct ReplayRecorder<'a> {
    hear: &'a mut dyn FnMut(ReplayEvent),
    /// Held back, since the ending shows its scene.
    last: Option<ReplayEvent>,
    count: usize,
    most: usize,
}

impl<G: Playable> Observer<G> for ReplayRecorder<'_> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        if self.count == self.most {
            return;
        }
        let Some(mut told) = game.tell(state, event) else { return };
        if self.count < MOST_SCENES {
            told.scene = game.scene(state, event);
        }
        self.count += 1;
        if let Some(earlier) = self.last.replace(told) {
            (self.hear)(earlier);
        }
    }
}

fn ending(winners: Winners, decisions: u32) -> ReplayEvent {
    let names: Vec<String> = winners.seats().map(|seat| seat.to_string()).collect();
    let text = match names.as_slice() {
        [] => format!("The move cap stops the game after {decisions} decisions."),
        [winner] => format!("{winner} wins."),
        _ => format!("{} share the win.", names.join(" and ")),
    };
    ReplayEvent::new("end", text).with("winners", winners).with("decisions", decisions).heading()
}
