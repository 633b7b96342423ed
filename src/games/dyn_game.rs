use std::sync::Arc;

use indexmap::IndexSet;

use super::army_games::ArmyRulesWithBots;
use super::bot_maker::{any_bot, bot, game_loop, learning, lineup_model, luck_source};
use super::narration::{Narrator, Valuer};
use super::side_games::Declared;
use super::{
    ArmyGames, Chosen, Diagram, ExternalBots, Listing, MOST_SCENES, Outline, Playable, ReplayEvent,
    SearchOptions,
};
use crate::engine::{
    BotFailure, CardMetrics, CardSimulator, DeckCard, GameLoop, GameSimulator, Interner, Lineup, Luck,
    Measure, Shared, Simulation, Simulator, StandardMetrics,
};
use crate::input::BadInput;
use crate::learn::training::{SelfPlay, SharedBatch};
use crate::learn::{Model, chances_in};
use crate::stats::{Layout, Metric, MetricList};

/// Far more events than a game that ends has. It bounds the memory of one that does not.
const MOST_REPLAYED: usize = 50_000;

static METRICS: Interner<Vec<Metric>> = Interner::new();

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

    /// The cards of its deck and what their cost is counted in, if it has one.
    fn deck(&self) -> Option<(Vec<DeckCard>, &'static str)> {
        None
    }

    /// The means to play any armies against each other, if its armies are bought with points.
    fn army_games(&self, chosen: Chosen, lineup: Lineup) -> Result<Option<Box<dyn ArmyGames>>, BadInput>;

    /// How to search for the best armies, if some seat asks for them.
    fn army_search(&self) -> Option<SearchOptions>;

    fn learner(&self) -> Result<Learner, BadInput>;

    /// Its games of training, as variant number `index` of those that train together, if it has a learner.
    fn self_play(&self, index: u32, batch: SharedBatch) -> Option<Box<dyn Simulation + '_>>;

    /// The events of a game, in words.
    fn replay(&self, seed: u64, game: u64) -> (Vec<ReplayEvent>, Option<BotFailure>) {
        self.replay_as(Narration::Words, seed, game)
    }

    /// All the events of [`Self::narrate`].
    fn replay_as(&self, what: Narration, seed: u64, game: u64) -> (Vec<ReplayEvent>, Option<BotFailure>) {
        let mut events = Vec::new();
        let failure = self.narrate(what, seed, game, &mut |told| events.push(told));
        if events.len() > MOST_REPLAYED + usize::from(failure.is_none()) {
            let text = format!("The replay is cut here, after {MOST_REPLAYED} events. The game went on.");
            events[MOST_REPLAYED] = ReplayEvent::new("cut", text).heading();
        }
        (events, failure)
    }

    /// Plays one game of a study again, and tells it. If it fails, the events run up to the failure.
    fn narrate(
        &self,
        what: Narration,
        seed: u64,
        game: u64,
        hear: &mut dyn FnMut(ReplayEvent),
    ) -> Option<BotFailure>;
}

/// How much of a game is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Narration {
    /// Every event.
    Words,
    /// The first [`MOST_SCENES`] events and the ending, with their notes.
    Page,
    /// Every event, with its notes.
    Both,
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
        let cards = G::capabilities().deck.filter(|_| !lineup.tested_cards.is_empty()).map(|deck| {
            list = MetricList::default();
            CardMetrics::declare(&deck.cards(&self), &lineup.tested_cards, &mut list)
        });
        let side_games =
            if lineup.wins_only { None } else { (G::capabilities().side_games)(&self).transpose()? };
        let side_games = side_games.map(|games| Declared::new(games, &mut list));
        Ok(Box::new(GameWithBots {
            game: *self,
            lineup,
            external_bots: external_bots.clone(),
            metrics: METRICS.intern(list.metrics),
            tables: list.tables,
            standard,
            measure,
            cards,
            side_games,
        }))
    }
}

struct GameWithBots<G: Playable> {
    game: G,
    lineup: Lineup,
    external_bots: ExternalBots,
    metrics: Shared<Vec<Metric>>,
    tables: Vec<Layout>,
    standard: StandardMetrics,
    measure: G::Metrics,
    /// With these, `metrics` are the tested cards' alone.
    cards: Option<CardMetrics>,
    side_games: Option<Declared<G>>,
}

impl<G: Playable> GameWithBots<G> {
    fn game_loop(&self) -> GameLoop<G> {
        game_loop(&self.game, &self.lineup, &self.external_bots)
    }

    fn measured_by<M: Measure<G> + 'static>(&self, measure: M) -> Box<dyn Simulator + '_> {
        let Self { game, lineup, standard, external_bots, .. } = self;
        let luck_source = luck_source(game, lineup, external_bots);
        let main = Box::new(GameSimulator {
            game,
            lineup,
            standard,
            game_loop: self.game_loop(),
            luck_source,
            measure,
        });
        match &self.side_games {
            Some(side_games) => side_games.after(main, game, lineup, external_bots),
            None => main,
        }
    }
}

impl<G: Playable> Simulation for GameWithBots<G> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        if let Some((cards, deck)) = self.cards.as_ref().zip(G::capabilities().deck) {
            let luck_source = luck_source(&self.game, &self.lineup, &self.external_bots);
            return Box::new(CardSimulator::new(
                (&self.game, deck),
                cards,
                &self.lineup,
                self.game_loop(),
                luck_source,
            ));
        }
        if self.lineup.wins_only { self.measured_by(()) } else { self.measured_by(self.measure.clone()) }
    }

    fn telling(&self) -> Vec<String> {
        let telling = if self.lineup.wins_only || self.cards.is_some() {
            Vec::new()
        } else {
            self.game.outline().telling
        };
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

    fn deck(&self) -> Option<(Vec<DeckCard>, &'static str)> {
        G::capabilities().deck.map(|deck| (deck.cards(&self.game), deck.cost_name()))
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
        what: Narration,
        seed: u64,
        game: u64,
        hear: &mut dyn FnMut(ReplayEvent),
    ) -> Option<BotFailure> {
        let mut narrator =
            Narrator::new(if what == Narration::Page { MOST_SCENES } else { MOST_REPLAYED + 1 }, hear);
        if what != Narration::Words {
            narrator = narrator.with_notes((G::capabilities().moments)(), self.valuer());
        }
        let mut game_loop = self.game_loop();
        game_loop.rotate_to(self.lineup.shift(game));
        narrator.play(&self.game, &mut game_loop, Luck::of_game(seed, game))
    }
}

impl<G: Playable> GameWithBots<G> {
    /// The learned value, if the game has one.
    fn valuer(&self) -> Option<Valuer<'_, G>> {
        let (game, learning) = (&self.game, G::capabilities().learning?);
        let mut features = (learning.features)(game, "").ok()?;
        let model = lineup_model(&learning, &self.lineup, &self.external_bots);
        Some(Box::new(move |state| {
            chances_in(&mut *features, game, model.value(), state)[..game.seats()].into()
        }))
    }
}
