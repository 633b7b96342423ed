//! Extra games beside each game of a study, which compare it with a reference under the same luck.

use super::bot_maker::game_loop;
use super::{ExternalBots, Playable};
use crate::engine::{BotFailure, Game, GameLoop, Lineup, Luck, Seat, Simulator, WHOLE_WIN, Winners};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// Ways to treat one seat, such as giving it a kind of army. The games of a study take them in turn, for each seat.
pub(crate) struct SideGames<G: Game> {
    pub reference: G,
    /// Each treatment's metric, and what a seat so treated is called.
    pub treatments: Vec<(String, &'static str)>,
    /// Starts a game with the treatment of this index given to a seat.
    pub start: fn(&G, usize, Seat, Luck) -> G::State,
}

/// Side games with their metrics: for each treatment its wins here, its wins in the reference, and the difference.
pub(super) struct Declared<G: Game> {
    games: SideGames<G>,
    ids: Vec<[MetricId; 3]>,
}

impl<G: Playable> Declared<G> {
    pub fn new(games: SideGames<G>, list: &mut MetricList) -> Self {
        let declare = |(name, who): &(String, &str)| {
            let metrics = [
                Metric::rate(format!("{name}.here"), format!("{who}: wins here")),
                Metric::rate(format!("{name}.reference"), format!("{who}: wins in the reference")),
                Metric::swing(name, format!("{who}: wins here, less those in the reference")),
            ];
            metrics.map(|metric| list.add(metric.in_parts(WHOLE_WIN as u32)))
        };
        Self { ids: games.treatments.iter().map(declare).collect(), games }
    }

    /// `main`, followed by the side games.
    pub fn after<'a>(
        &'a self,
        main: Box<dyn Simulator + 'a>,
        game: &'a G,
        lineup: &'a Lineup,
        external_bots: &ExternalBots,
    ) -> Box<dyn Simulator + 'a> {
        let loops = [game, &self.games.reference].map(|game| (game, game_loop(game, lineup, external_bots)));
        Box::new(WithSideGames { main, declared: self, lineup, loops })
    }
}

struct WithSideGames<'a, G: Game> {
    main: Box<dyn Simulator + 'a>,
    declared: &'a Declared<G>,
    lineup: &'a Lineup,
    loops: [(&'a G, GameLoop<G>); 2],
}

impl<G: Playable> Simulator for WithSideGames<'_, G> {
    fn play(&mut self, seed: u64, index: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        self.main.play(seed, index, card)?;
        let (Declared { games, ids }, luck) = (self.declared, Luck::of_game(seed, index));
        let (count, seats) = (ids.len() as u64, games.reference.seats() as u64);
        let (treatment, seat) = ((index % count) as usize, Seat::new((index / count % seats) as usize));
        let mut shares = [0; 2];
        for (share, (game, game_loop)) in shares.iter_mut().zip(&mut self.loops) {
            // The bots move on once every seat has had every treatment, so that none always has the same.
            game_loop.rotate_to(self.lineup.shift(index / count / seats));
            let winners = game_loop.play_from(game, &mut (games.start)(game, treatment, seat, luck), luck)?;
            if winners == Winners::default() {
                return Ok(());
            }
            *share = winners.share(seat);
        }
        let [here, reference] = shares;
        ids[treatment]
            .into_iter()
            .zip([here, reference, here - reference])
            .for_each(|(id, value)| card.record(id, value));
        Ok(())
    }
}
