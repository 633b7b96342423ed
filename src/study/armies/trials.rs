//! Plays the games of a search. Each has a number of its own, so that no two estimates share their luck.

use crate::engine::{Luck, Stream};
use crate::games::{Army, Market, Matchup, Mix, Outcome};
use crate::stats::Estimate;
use crate::study::Error;

/// Plays `count` matchups under a label for the progress bar, and returns their outcomes in order.
pub(crate) type PlayMatchups<'a> =
    &'a mut dyn FnMut(&str, u64, &(dyn Fn(u64) -> Matchup + Sync)) -> Result<Vec<Outcome>, Error>;

/// A mix for each seat. A seat whose mix is empty brings what the study says, or else a random army.
pub(super) type Profile = Vec<Mix>;

/// For each searched seat, what its best reply gained in fresh games.
pub(super) type Gains = Vec<(usize, Estimate)>;

/// Some games in which certain seats bring given armies, and the others draw on their mixes.
pub(super) struct Trial<'a> {
    pub fixed: Vec<(usize, &'a Army)>,
    pub games: u64,
}

pub(super) struct Search<'a> {
    pub market: &'a Market,
    /// For making armies.
    pub chance: Stream,
    /// By seat, the armies that did well in its last search, which the next one starts from.
    pub promising: Vec<Vec<Army>>,
    seed: u64,
    played: u64,
    play: PlayMatchups<'a>,
}

impl<'a> Search<'a> {
    pub fn new(market: &'a Market, seed: u64, play: PlayMatchups<'a>) -> Self {
        let chance = Luck::of_game(seed, u64::MAX).stream([]);
        Self { market, chance, promising: vec![Vec::new(); market.buyers.len()], seed, played: 0, play }
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn unchosen(&self) -> Profile {
        vec![Mix::default(); self.market.buyers.len()]
    }

    /// For each trial, each seat's total of wins.
    pub fn wins(
        &mut self,
        label: &str,
        profile: &Profile,
        trials: &[Trial<'_>],
    ) -> Result<Vec<Vec<f64>>, Error> {
        let mut ends = Vec::new();
        trials.iter().for_each(|trial| ends.push(ends.last().unwrap_or(&0) + trial.games));
        let (seed, first, count) = (self.seed, self.played, ends.last().copied().unwrap_or(0));
        let trial_of = |index: u64| ends.partition_point(|&end| end <= index);
        let pick = |index: u64| {
            let game = first + index;
            // No game's rules use a key like this one.
            let mut chance = Luck::of_game(seed, game).stream([u32::MAX; 3]);
            let draw = |mix: &Mix| mix.draw(&mut chance).cloned().unwrap_or_default();
            let mut armies: Vec<Army> = profile.iter().map(draw).collect();
            trials[trial_of(index)].fixed.iter().for_each(|&(seat, army)| armies[seat].clone_from(army));
            Matchup { armies, seed, game }
        };
        let outcomes = (self.play)(label, count, &pick)?;
        self.played += count;
        let mut wins = vec![vec![0.0; profile.len()]; trials.len()];
        for (index, outcome) in (0..).zip(outcomes) {
            let totals = wins[trial_of(index)].iter_mut().enumerate();
            totals.for_each(|(seat, total)| *total += outcome.share(seat));
        }
        Ok(wins)
    }

    /// Each seat's wins under `profile`, and what each of `replies` gains over that, from `games` games of each.
    pub fn gains(
        &mut self,
        profile: &Profile,
        replies: &[(usize, Army)],
        games: u64,
    ) -> Result<(Vec<Estimate>, Gains), Error> {
        let games = games.max(1);
        let mut trials = vec![Trial { fixed: Vec::new(), games }];
        trials.extend(replies.iter().map(|(seat, army)| Trial { fixed: vec![(*seat, army)], games }));
        let wins = self.wins("measuring what a reply gains", profile, &trials)?;
        let share = |won: f64| Estimate::wilson((won / games as f64).min(1.0), games as f64, games);
        let gain = |(&(seat, _), with_reply): (&(usize, Army), &Vec<f64>)| {
            (seat, difference(share(with_reply[seat]), share(wins[0][seat])))
        };
        Ok((
            wins[0].iter().map(|&won| share(won)).collect(),
            replies.iter().zip(&wins[1..]).map(gain).collect(),
        ))
    }
}

/// Newcombe's interval for the difference of two independent shares.
fn difference(a: Estimate, b: Estimate) -> Estimate {
    let (mean, length) = (a.mean - b.mean, |x: f64, y: f64| (x * x + y * y).sqrt());
    let low = mean - length(a.mean - a.low, b.high - b.mean);
    Estimate { mean, low, high: mean + length(a.high - a.mean, b.mean - b.low), n: a.n }
}
