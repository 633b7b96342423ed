use super::{BotFailure, Game, GameLoop, Luck, Measure, Seat, WHOLE_WIN, Winners};
use crate::stats::{Layout, Metric, MetricId, MetricList, Scorecard};

/// Who plays a variant, and for how long at most.
#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    /// One a seat.
    pub bots: Vec<String>,
    pub rotate: bool,
    pub move_cap: u32,
    /// Leaves the game's own metrics unmeasured, and so their forks unplayed.
    pub wins_only: bool,
}

impl Lineup {
    /// The index of the seat that the first bot takes in a game.
    #[inline]
    pub fn shift(&self, game: u64) -> usize {
        if self.rotate { (game % self.bots.len() as u64) as usize } else { 0 }
    }
}

/// One variant of any game, with its bots: all that the runner knows of it.
pub(crate) trait Simulation: Send + Sync {
    fn metrics(&self) -> &[Metric];

    /// One thread's means to play it.
    fn simulator(&self) -> Box<dyn Simulator + '_>;

    /// The metrics whose highest games are worth watching.
    fn telling(&self) -> Vec<String> {
        Vec::new()
    }

    /// The tables of rows that it can keep for `--records`.
    fn tables(&self) -> &[Layout] {
        &[]
    }

    /// A simulator that also puts those rows on its cards.
    fn recording_simulator(&self) -> Box<dyn Simulator + '_> {
        self.simulator()
    }
}

/// Plays the games of one simulation on one thread.
pub(crate) trait Simulator: Send {
    /// Plays game number `game` of a study, counted from 0, onto a clear `card`.
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure>;
}

/// The metrics that every game has.
#[derive(Clone, Debug)]
pub(crate) struct StandardMetrics {
    seat_wins: Vec<MetricId>,
    bot_wins: Vec<MetricId>,
    unfinished: MetricId,
    decisions: MetricId,
}

impl StandardMetrics {
    pub fn declare(lineup: &Lineup, list: &mut MetricList) -> Self {
        let mut win =
            |name: String, label: String| list.add(Metric::rate(name, label).in_parts(WHOLE_WIN as u32));
        let seats = Seat::all(lineup.bots.len());
        let seat_wins =
            seats.map(|seat| win(format!("win.seat{}", seat.number()), format!("{seat} wins"))).collect();
        let bots = (1..).zip(&lineup.bots);
        let bot_wins =
            bots.map(|(n, bot)| win(format!("win.bot{n}"), format!("Bot {n} ({bot}) wins"))).collect();
        let cap = f64::from(lineup.move_cap);
        Self {
            seat_wins,
            bot_wins,
            unfinished: list.add(Metric::rate("unfinished", "Games stopped by the move cap")),
            decisions: list.add(Metric::mean("decisions", "Decisions in a game", 0.0, cap)),
        }
    }

    #[inline]
    fn record(&self, winners: Winners, decisions: u32, shift: usize, card: &mut Scorecard) {
        let mut seat = Seat::new(shift);
        for &bot_win in &self.bot_wins {
            card.record(bot_win, winners.share(seat));
            card.record(self.seat_wins[seat.index()], winners.share(seat));
            seat = seat.next(self.seat_wins.len());
        }
        card.record(self.unfinished, winners == Winners::default());
        card.record(self.decisions, decisions as i32);
    }
}

/// The simulator of every game: it runs the game loop, and records the standard metrics and the game's own.
pub(crate) struct GameSimulator<'a, G: Game, M> {
    pub game: &'a G,
    pub lineup: &'a Lineup,
    pub standard: &'a StandardMetrics,
    pub game_loop: GameLoop<G>,
    pub measure: M,
}

impl<G: Game, M: Measure<G>> Simulator for GameSimulator<'_, G, M> {
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        let shift = self.lineup.shift(game);
        self.game_loop.rotate_to(shift);
        let played = self.game_loop.play(self.game, Luck::of_game(seed, game), &mut self.measure)?;
        self.standard.record(played.winners, played.decisions, shift, card);
        self.measure.finish(self.game, &played.state, played.winners, card);
        Ok(())
    }
}
