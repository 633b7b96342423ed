use serde::{Deserialize, Serialize};

use super::Solution;
use crate::games::{Brings, Market, Mix, SearchOptions};
use crate::stats::Estimate;

/// The armies that a search found for one variant, and how far to trust them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FoundArmies {
    pub seats: Vec<SeatArmies>,
    pub search: SearchSummary,
    /// The same mixes as places in the market, from which the games are played.
    pub mixes: Vec<Mix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatArmies {
    /// `best`, `typed` or `random`.
    pub kind: String,
    /// The most used first. It is empty for a random seat.
    pub mix: Vec<SharedArmy>,
    /// What the best reply that was found adds to this seat's chance to win, if several seats were searched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gain_left: Option<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedArmy {
    /// As an army is typed.
    pub army: String,
    pub share: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SearchSummary {
    pub method: Method,
    pub bots: String,
    pub games: u64,
    /// The gain that counts as small enough to stop at.
    pub gain: f64,
    /// Each seat's wins at the end of each start of fictitious play, with the search's bots.
    pub starts: Vec<Vec<Estimate>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    Counter,
    DoubleOracle,
    FictitiousPlay,
}

impl FoundArmies {
    pub(super) fn new(market: &Market, options: &SearchOptions, solution: Solution, games: u64) -> Self {
        let Solution { method, profile, gains, starts } = solution;
        let describe = |(seat, mix): (usize, &Mix)| {
            let found = mix.shares().map(|(army, share)| SharedArmy { army: market.spell(army), share });
            let (kind, mix) = match &market.buyers[seat].brings {
                Brings::Best => ("best", found.collect()),
                Brings::Typed(army) => ("typed", vec![SharedArmy { army: army.clone(), share: 1.0 }]),
                Brings::Random => ("random", Vec::new()),
            };
            let gain_left = gains.iter().find(|gain| gain.0 == seat).map(|gain| gain.1);
            SeatArmies { kind: kind.into(), mix, gain_left }
        };
        let search = SearchSummary { method, bots: options.bots.clone(), games, gain: options.gain, starts };
        Self { seats: profile.iter().enumerate().map(describe).collect(), search, mixes: profile }
    }

    /// The seat that could gain most by a reply, from 0, and that gain.
    pub fn gain_left(&self) -> Option<(usize, Estimate)> {
        let gains =
            self.seats.iter().enumerate().filter_map(|(seat, armies)| Some((seat, armies.gain_left?)));
        gains.max_by(|a, b| a.1.mean.total_cmp(&b.1.mean))
    }
}
