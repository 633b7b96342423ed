use serde::{Deserialize, Serialize};

use crate::study::figures::Figures;

/// Runs stop only at multiples of this, so that rotated bots have sat in every seat equally often.
const ROUND: u64 = 60;
/// Fewer games than this say too little about how many more are needed.
const FIRST_LOOK: u64 = 2 * ROUND;
/// From one look to the next, the games grow by a factor in this range. Looking seldom keeps the run from
/// stopping on a lucky narrow interval.
const GROWTH: (f64, f64) = (1.05, 4.0);

/// What `--precision` asked for, and what the games gave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Precision {
    pub goal: f64,
    /// The furthest that the interval of any win share, or of a paired difference in one, reaches.
    pub widest: f64,
    /// False if the ceiling on games came first.
    pub met: bool,
}

impl Precision {
    pub fn of(all: impl Iterator<Item = Figures>, goal: f64) -> Self {
        let is_win_share = |name: &str| {
            let number = name.strip_prefix("win.seat").or_else(|| name.strip_prefix("win.bot"));
            number.is_some_and(|number| number.parse::<u8>().is_ok())
        };
        let estimates = all.flat_map(|figures| figures.metrics.into_iter().chain(figures.versus_baseline));
        let shares = estimates.filter(|(name, _)| is_win_share(name));
        let reaches = shares.map(|(_, share)| (share.mean - share.low).max(share.high - share.mean));
        let widest = reaches.reduce(f64::max).unwrap_or(1.0);
        Self { goal, widest, met: widest <= goal }
    }

    pub fn first_look(ceiling: u64) -> u64 {
        FIRST_LOOK.min(ceiling)
    }

    /// The number of games at which to look again. It follows from the tallies alone, never from the clock.
    pub fn next_look(self, games: u64, ceiling: u64) -> u64 {
        let growth = (1.01 * self.shortfall()).clamp(GROWTH.0, GROWTH.1);
        ((games as f64 * growth) as u64).next_multiple_of(ROUND).min(ceiling)
    }

    /// How many times as many games the goal needs.
    pub fn shortfall(self) -> f64 {
        (self.widest / self.goal) * (self.widest / self.goal)
    }
}
