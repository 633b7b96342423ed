//! Games between armies that a command has chosen, played by the ordinary runner.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::bot_maker::game_loop;
use super::dyn_game::{ConfiguredGame, DynGame};
use super::{Army, ExternalBots, Market, Mix, Playable};
use crate::engine::{
    BotFailure, Game, GameFailure, GameLoop, Lineup, Luck, MAX_SEATS, Queue, Runner, Simulation, Simulator,
    Winners,
};
use crate::input::{BadInput, Place};
use crate::stats::{Metric, Scorecard};

/// The seats whose armies a command chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chosen {
    EverySeat,
    /// Those that are set to `"best"`. The others bring what the study says.
    BestSeats,
}

/// An army list on one line, and the warnings that reading it gave.
pub(crate) type ReadArmy = (String, Vec<String>);

/// What a game provides so that it can be played with any armies.
pub struct ArmyRules<G: Game> {
    pub(crate) market: Market,
    /// The game, ready to field any card of the market.
    pub(crate) printed: G,
    /// The same with one price on every card, so that no bot can read the printed ones.
    pub(crate) blind: G,
    /// Starts a game with an army for each seat. A seat whose army is empty brings what the study says.
    pub(crate) start: fn(&G, &Market, &[Army], Luck) -> G::State,
    /// The game in which each `"best"` seat draws its army from its mix.
    pub(crate) with_mixes: fn(&G, &Market, &[Mix]) -> Result<G, BadInput>,
    pub(crate) read_army: fn(&G, &str, &Place) -> Result<ReadArmy, BadInput>,
    /// If a finished game was decided by counting points, the seats whose points were counted.
    pub(crate) counted: fn(&G, &G::State) -> Option<Winners>,
}

/// What printed prices do in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// What the rules say.
    Printed,
    /// Nothing. A game that points would decide is shared.
    Blind,
}

/// How a game ended, in one byte, since every game's is kept: a bit for each winner, and one for [`Self::OPEN`].
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Outcome(u8);

impl Outcome {
    const OPEN: u8 = 1 << MAX_SEATS;

    pub fn new(winners: Winners, open: bool) -> Self {
        Self(winners.seats().fold(u8::from(open) * Self::OPEN, |bits, seat| bits | 1 << seat.index()))
    }

    pub fn share(self, seat: usize) -> f64 {
        f64::from(self.0 >> seat & 1) / f64::from((self.0 & !Self::OPEN).count_ones().max(1))
    }

    /// Whether it was left undecided, by the move cap or by [`Scoring::Blind`].
    pub fn is_open(self) -> bool {
        self.0 & Self::OPEN != 0
    }
}

/// One game to play: an army for each seat, and the seed and game number that give its luck.
pub(crate) struct Matchup {
    pub armies: Vec<Army>,
    pub seed: u64,
    pub game: u64,
}

/// The hook that picks the armies of each game, from its index.
type Pick<'a> = &'a (dyn Fn(u64) -> Matchup + Sync);

/// [`ArmyRules`] with bots, and with the game's type hidden.
pub(crate) trait ArmyGames: Sync {
    fn market(&self) -> &Market;

    fn lineup(&self) -> &Lineup;

    /// Reads the text of an army's `file`.
    fn read_army(&self, text: &str, file: &Place) -> Result<ReadArmy, BadInput>;

    /// The game, with these bots, in which each `"best"` seat draws its army from its mix.
    fn with_mixes(&self, mixes: &[Mix]) -> Result<Arc<dyn DynGame>, BadInput>;

    /// The outcome of `pick(index)` for each of `indices`, in order. A failure's `game` is the index.
    fn play(
        &self,
        scoring: Scoring,
        indices: Range<u64>,
        pick: Pick<'_>,
    ) -> Result<Vec<Outcome>, GameFailure>;
}

pub(super) struct ArmyRulesWithBots<G: Game> {
    pub rules: ArmyRules<G>,
    pub lineup: Lineup,
    pub external_bots: ExternalBots,
}

impl<G: Playable> ArmyGames for ArmyRulesWithBots<G> {
    fn market(&self) -> &Market {
        &self.rules.market
    }

    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn read_army(&self, text: &str, file: &Place) -> Result<ReadArmy, BadInput> {
        (self.rules.read_army)(&self.rules.printed, text, file)
    }

    fn with_mixes(&self, mixes: &[Mix]) -> Result<Arc<dyn DynGame>, BadInput> {
        let game = (self.rules.with_mixes)(&self.rules.printed, &self.rules.market, mixes)?;
        Ok(Box::new(game).with_bots(self.lineup.clone(), &self.external_bots)?.into())
    }

    fn play(
        &self,
        scoring: Scoring,
        indices: Range<u64>,
        pick: Pick<'_>,
    ) -> Result<Vec<Outcome>, GameFailure> {
        let outcomes = indices.clone().map(|_| AtomicU8::new(0)).collect();
        let batch = Batch { games: self, scoring, pick, first: indices.start, outcomes };
        let runner = Runner::new([(&batch as &dyn Simulation, None)], 0, false);
        runner.play(&Queue::new(indices, &runner.no_progress()), &drop)?;
        Ok(batch.outcomes.iter().map(|outcome| Outcome(outcome.load(Relaxed))).collect())
    }
}

/// A simulation that keeps each game's outcome in place of metrics.
struct Batch<'a, G: Game> {
    games: &'a ArmyRulesWithBots<G>,
    scoring: Scoring,
    pick: Pick<'a>,
    first: u64,
    outcomes: Vec<AtomicU8>,
}

impl<G: Playable> Simulation for Batch<'_, G> {
    fn metrics(&self) -> &[Metric] {
        &[]
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        let ArmyRulesWithBots { rules, lineup, external_bots } = self.games;
        let game = if self.scoring == Scoring::Blind { &rules.blind } else { &rules.printed };
        Box::new(BatchSimulator { batch: self, game, game_loop: game_loop(game, lineup, external_bots) })
    }
}

struct BatchSimulator<'a, G: Game> {
    batch: &'a Batch<'a, G>,
    game: &'a G,
    game_loop: GameLoop<G>,
}

impl<G: Playable> Simulator for BatchSimulator<'_, G> {
    fn play(&mut self, _: u64, index: u64, _: &mut Scorecard) -> Result<(), BotFailure> {
        let Batch { games, scoring, pick, first, outcomes } = self.batch;
        let Matchup { armies, seed, game: number } = pick(index);
        let luck = Luck::of_game(seed, number);
        let mut state = (games.rules.start)(self.game, &games.rules.market, &armies, luck);
        self.game_loop.rotate_to(games.lineup.shift(number));
        let winners = self.game_loop.play_from(self.game, &mut state, luck)?;
        let outcome = if winners == Winners::default() {
            Outcome::new(winners, true)
        } else {
            let shared = (games.rules.counted)(self.game, &state).filter(|_| *scoring == Scoring::Blind);
            Outcome::new(shared.unwrap_or(winners), shared.is_some())
        };
        outcomes[(index - first) as usize].store(outcome.0, Relaxed);
        Ok(())
    }
}
