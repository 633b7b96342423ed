//! The games of training, as variants that the ordinary runner plays.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::episode::Episode;
use super::gradient::Row;
use super::league::{League, Player, Seating};
use super::optimizer::row_offsets;
use crate::engine::{
    BotFailure, Decision, Fork, Game, GameLoop, Luck, MAX_SEATS, Observer, Policy, Seat, Simulation,
    Simulator, Stream, WHOLE_WIN,
};
use crate::learn::candidates::Scores;
use crate::learn::value::final_chances;
use crate::learn::{Candidates, Features, Model, SeatInputs};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// A gradient of 1, in the integers that games' gradients are added up in. Integers add up the same in any order.
pub(super) const GRADIENT_ONE: f32 = (1u64 << 30) as f32;

/// What the games of one batch have in common. The trainer changes it only between batches.
pub struct Batch {
    pub(super) league: Arc<League>,
    /// The sum over the games so far, weight by weight.
    pub(super) gradient: Vec<i64>,
}

pub type SharedBatch = Arc<Mutex<Batch>>;

/// The bots of one thread: the game's features, and the fixed opponents in the order of the league's.
pub type Bots<G> = (Box<dyn Features<G>>, Vec<Box<dyn Policy<G>>>);

/// The training games of one variant. Its one metric is the share of wins of the seat that the newest model surely has.
pub struct SelfPlay<'a, G: Game> {
    game: &'a G,
    /// Mixed into each game's luck, so that variants do not all train on the same armies and dice.
    variant: u32,
    move_cap: u32,
    make_bots: Box<dyn Fn() -> Bots<G> + Send + Sync + 'a>,
    batch: SharedBatch,
    metrics: Vec<Metric>,
    wins: MetricId,
    /// Bots take longer to make than a batch has games for, so they are kept from one batch to the next.
    idle: Mutex<Vec<Worker<G>>>,
}

/// One thread's means to play training games.
struct Worker<G: Game> {
    game_loop: GameLoop<G>,
    recorder: Shared<G>,
    gradient: Vec<Row>,
}

/// Plays every seat of a game, and records it.
struct Recorder<G: Game> {
    features: Box<dyn Features<G>>,
    opponents: Vec<Box<dyn Policy<G>>>,
    league: Arc<League>,
    seating: Seating,
    scores: Scores,
    position: SeatInputs,
    episode: Episode,
    /// Whether the coming action was chosen, and not the only legal one.
    was_chosen: bool,
    /// For the outcomes that luck is measured against.
    samples: Stream,
}

/// The recorder is both the bot and its observer. Only one thread ever takes this lock.
struct Shared<G: Game>(Arc<Mutex<Recorder<G>>>);

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a, G: Game> SelfPlay<'a, G> {
    pub fn new(
        game: &'a G,
        variant: u32,
        move_cap: u32,
        batch: SharedBatch,
        make_bots: impl Fn() -> Bots<G> + Send + Sync + 'a,
    ) -> Self {
        let mut list = MetricList::default();
        let wins = list.add(Metric::rate("win", "The model wins").in_parts(WHOLE_WIN as u32));
        let (make_bots, idle) = (Box::new(make_bots), Mutex::default());
        Self { game, variant, move_cap, make_bots, batch, metrics: list.metrics, wins, idle }
    }

    fn new_worker(&self, league: &Arc<League>) -> Worker<G> {
        let (features, opponents) = (self.make_bots)();
        let recorder = Arc::new(Mutex::new(Recorder {
            features,
            opponents,
            league: Arc::clone(league),
            seating: [Player::Learner; MAX_SEATS],
            scores: Scores::new(&league.newest, self.game.most_actions()),
            position: SeatInputs::default(),
            episode: Episode::default(),
            was_chosen: false,
            samples: Luck::of_game(0, 0).stream([]),
        }));
        let bot: Box<dyn Policy<G>> = Box::new(Shared(Arc::clone(&recorder)));
        let game_loop = GameLoop::new(self.game, vec![bot], &vec![0; self.game.seats()], self.move_cap);
        let rows = row_offsets(league.newest.layout).pop().unwrap_or(0);
        Worker { game_loop, recorder: Shared(recorder), gradient: vec![Row::default(); rows] }
    }
}

impl<G: Game> Simulation for SelfPlay<'_, G> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn simulator(&self) -> Box<dyn Simulator + '_> {
        Box::new(self)
    }
}

impl<G: Game> Simulator for &SelfPlay<'_, G> {
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        let (league, seats) = (Arc::clone(&lock(&self.batch).league), self.game.seats());
        let idle = lock(&self.idle).pop();
        let mut worker = idle.unwrap_or_else(|| self.new_worker(&league));
        let mut stream = Luck::of_game(seed, game).stream([self.variant]);
        let seat = Seat::new((game % seats as u64) as usize);
        lock(&worker.recorder.0).begin(&league, seat, &mut stream);

        let played = worker.game_loop.play(self.game, stream.luck(), &mut worker.recorder)?;
        card.record(self.wins, played.winners.share(seat));
        if let Some(exploration) = league.exploration {
            let recorder = lock(&worker.recorder.0);
            recorder.episode.add_gradient(
                &league.newest,
                final_chances(played.winners),
                exploration,
                &mut worker.gradient,
            );
            for (sum, term) in lock(&self.batch).gradient.iter_mut().zip(worker.gradient.as_flattened_mut()) {
                *sum += (std::mem::take(term) * GRADIENT_ONE) as i64;
            }
        }
        lock(&self.idle).push(worker);
        Ok(())
    }
}

impl<G: Game> Recorder<G> {
    fn begin(&mut self, league: &Arc<League>, seat: Seat, stream: &mut Stream) {
        (self.league, self.seating) = (Arc::clone(league), league.seating(seat, stream));
        self.samples = stream.luck().stream([]);
        self.episode.clear();
    }
}

impl<G: Game> Policy<G> for Shared<G> {
    fn choose(&mut self, decision: &Decision<'_, G>, chance: &mut Stream) -> Result<usize, BotFailure> {
        let Recorder { features, opponents, league, seating, scores, episode, was_chosen, .. } =
            &mut *lock(&self.0);
        *was_chosen = true;
        let player = seating[decision.seat.index()];
        let model: &Model = match player {
            Player::Opponent(index) => return opponents[index].choose(decision, chance),
            Player::Older(index) => &league.older[index],
            Player::Learner | Player::Newest => &league.newest,
        };
        features.describe_actions(decision, chance, &mut Candidates::new(model, scores));
        Ok(if player == Player::Learner {
            episode.draw(model, decision.seat, scores, chance)
        } else {
            scores.best()
        })
    }
}

impl<G: Game> Observer<G> for Shared<G> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        let Recorder { features, league, episode, samples, .. } = &mut *lock(&self.0);
        if league.exploration.is_some() {
            episode.add_luck(features.luck_of_event(game, league.newest.value(), state, event, samples));
        }
    }

    fn decision(
        &mut self,
        fork: &mut Fork<'_, G>,
        state: &G::State,
        action: G::Action,
    ) -> Result<(), BotFailure> {
        let Recorder { features, league, episode, samples, position, was_chosen, .. } = &mut *lock(&self.0);
        if league.exploration.is_none() {
            return Ok(());
        }
        if std::mem::take(was_chosen) {
            position.clear();
            features.describe_position(fork.game(), state, position);
            episode.add_step(&league.newest, position);
        }
        episode.add_luck(features.luck_of_action(fork.game(), league.newest.value(), state, action, samples));
        Ok(())
    }
}
