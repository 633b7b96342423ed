use super::luck_removal::{WHOLE_ADJUSTED_WIN, WithLuck, in_parts};
use super::{BotFailure, Game, GameLoop, Luck, LuckSource, MAX_SEATS, Measure, Seat, WHOLE_WIN, Winners};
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
    /// The keys of the cards whose swings are measured, in place of all else. Usually there are none.
    pub tested_cards: Vec<String>,
    /// Takes the measured luck of each game off the shares of its win.
    pub remove_luck: bool,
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
    /// The shares as they fell, where `seat_wins` have their luck taken off. Otherwise there are none.
    plain_wins: Vec<MetricId>,
    unfinished: MetricId,
    decisions: MetricId,
}

impl StandardMetrics {
    pub fn declare(lineup: &Lineup, list: &mut MetricList) -> Self {
        let mut win = |name: String, label: String| {
            let metric = Metric::rate(name, label).in_parts(WHOLE_WIN as u32);
            list.add(if lineup.remove_luck {
                metric.in_parts(WHOLE_ADJUSTED_WIN as u32).without_luck()
            } else {
                metric
            })
        };
        let seats = Seat::all(lineup.bots.len());
        let seat_wins = seats
            .clone()
            .map(|seat| win(format!("win.seat{}", seat.number()), format!("{seat} wins")))
            .collect();
        let bots = (1..).zip(&lineup.bots);
        let bot_wins =
            bots.map(|(n, bot)| win(format!("win.bot{n}"), format!("Bot {n} ({bot}) wins"))).collect();
        let plain = |seat: Seat| {
            let metric = Metric::rate(
                format!("plain.win.seat{}", seat.number()),
                format!("{seat} wins, luck and all"),
            );
            list.add(metric.in_parts(WHOLE_WIN as u32).chart_only())
        };
        let plain_wins = seats.filter(|_| lineup.remove_luck).map(plain).collect();
        let cap = f64::from(lineup.move_cap);
        Self {
            seat_wins,
            bot_wins,
            plain_wins,
            unfinished: list.add(Metric::rate("unfinished", "Games stopped by the move cap")),
            decisions: list.add(Metric::mean("decisions", "Decisions in a game", 0.0, cap)),
        }
    }

    /// `luck` is 0 unless it is being removed.
    #[inline]
    fn record(
        &self,
        winners: Winners,
        luck: &[i32; MAX_SEATS],
        decisions: u32,
        shift: usize,
        card: &mut Scorecard,
    ) {
        let mut seat = Seat::new(shift);
        for &bot_win in &self.bot_wins {
            let mut share = winners.share(seat);
            if let Some(&plain) = self.plain_wins.get(seat.index()) {
                card.record(plain, share);
                share = share * (WHOLE_ADJUSTED_WIN / WHOLE_WIN) - luck[seat.index()];
            }
            card.record(bot_win, share);
            card.record(self.seat_wins[seat.index()], share);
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
    pub luck_source: Option<Box<dyn LuckSource<G>>>,
    pub measure: M,
}

impl<G: Game, M: Measure<G>> Simulator for GameSimulator<'_, G, M> {
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        let shift = self.lineup.shift(game);
        self.game_loop.rotate_to(shift);
        let (luck, observer) = (Luck::of_game(seed, game), &mut self.measure);
        let (played, measured) = match self.luck_source.as_deref_mut() {
            None => (self.game_loop.play(self.game, luck, observer)?, [0; MAX_SEATS]),
            Some(source) => {
                source.begin(luck.samples());
                source.add_setup(self.game, luck);
                let played = self.game_loop.play(self.game, luck, &mut WithLuck { source, observer })?;
                (played, in_parts(source.total(), self.game.seats()))
            }
        };
        self.standard.record(played.winners, &measured, played.decisions, shift, card);
        self.measure.finish(self.game, &played.state, played.winners, card);
        Ok(())
    }
}
