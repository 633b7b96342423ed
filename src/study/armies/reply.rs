//! One seat's best reply to what the others bring, by a genetic search that ends in a knockout.
//!
//! A few games say little about one army, so a linear model of all the games gives each army a prior. Armies that
//! beat their prior, as combinations do, rise as they are played more.

use std::collections::BTreeMap;

use super::generate::Generator;
use super::trials::{Profile, Search, Trial};
use crate::games::Army;
use crate::study::Error;

const MOST_GENERATIONS: u64 = 10;
/// A search of few games has fewer generations, each of about this many games.
const GENERATION_GAMES: u64 = 800;
/// The games of a new army.
const FIRST_GAMES: u64 = 12;
/// The armies that breed, and that are played again in each generation.
const PARENTS: usize = 16;
/// The knockout halves the parents this often.
const KNOCKOUT_ROUNDS: u32 = 3;
/// The model's prediction counts as this many games, and its ridge penalty as this many.
const PRIOR_GAMES: f64 = 30.0;
const RIDGE: f64 = 20.0;
/// An army counts for at most this many games in the model, so that the parents do not drown the rest.
const MOST_WEIGHT: f64 = 40.0;

#[derive(Clone, Copy, Default)]
struct Record {
    wins: f64,
    games: f64,
}

/// Every army that has been played, and the model fitted to them.
struct Population {
    records: BTreeMap<Army, Record>,
    intercept: f64,
    /// What each card adds to an army's chance to win.
    worth: Vec<f64>,
}

/// The best army that about `games` games can find for `seat`, while the others play `profile`.
pub(super) fn best(
    search: &mut Search<'_>,
    label: &str,
    seat: usize,
    profile: &Profile,
    games: u64,
) -> Result<Army, Error> {
    let market = search.market;
    let generator = Generator { market, buyer: &market.buyers[seat] };
    let mut population =
        Population { records: BTreeMap::new(), intercept: 0.0, worth: vec![0.0; market.cards.len()] };
    let generations = (games / GENERATION_GAMES).clamp(2, MOST_GENERATIONS);
    // The first generation gets two shares, and the knockout a quarter of all.
    let share = games * 3 / 4 / (generations + 1);

    let mut anchors: Vec<usize> = (0..market.cards.len()).collect();
    search.chance.shuffle(&mut anchors);
    let anchors = anchors.into_iter().cycle().take((2 * share / FIRST_GAMES).max(2) as usize);
    let mut entrants: Vec<_> =
        anchors.map(|card| (generator.around(card, &mut search.chance), FIRST_GAMES)).collect();
    entrants.extend(search.promising[seat].iter().map(|army| (army.clone(), FIRST_GAMES)));

    for generation in 1..=generations {
        let label = format!("{label}, generation {generation} of {generations}");
        population.play(search, &label, seat, profile, &entrants)?;
        population.fit();
        let parents = population.leaders(PARENTS);
        let count = (share * 2 / 3 / FIRST_GAMES).max(1) as usize;
        let chance = &mut search.chance;
        let mut child = || {
            // The lower of two draws favours the better parents.
            let [a, b] =
                [(); 2].map(|()| &parents[chance.below(parents.len()).min(chance.below(parents.len()))]);
            if chance.below(4) == 0 {
                generator.crossed([a, b], chance)
            } else {
                generator.mutated(a, chance)
            }
        };
        // The model picks half of the children, each from four. It would pass over a new combination.
        let mut pick = |among: usize| {
            let children = (0..among).map(|_| child());
            children
                .max_by(|a, b| population.predict(a).total_cmp(&population.predict(b)))
                .expect("one is made")
        };
        entrants = (0..count).map(|index| (pick(if index % 2 == 0 { 4 } else { 1 }), FIRST_GAMES)).collect();
        let again = share / 3 / parents.len() as u64;
        entrants.extend(parents.into_iter().map(|army| (army, again)));
    }

    let mut left = population.leaders(PARENTS);
    search.promising[seat].clone_from(&left);
    for _ in 0..KNOCKOUT_ROUNDS {
        let each = games / 4 / u64::from(KNOCKOUT_ROUNDS) / left.len() as u64;
        let entrants: Vec<_> = left.iter().map(|army| (army.clone(), each)).collect();
        population.play(search, &format!("{label}, knockout"), seat, profile, &entrants)?;
        population.rank(&mut left);
        left.truncate(left.len().div_ceil(2));
    }
    Ok(left.swap_remove(0))
}

impl Population {
    fn play(
        &mut self,
        search: &mut Search<'_>,
        label: &str,
        seat: usize,
        profile: &Profile,
        entrants: &[(Army, u64)],
    ) -> Result<(), Error> {
        let trials: Vec<_> =
            entrants.iter().map(|(army, games)| Trial { fixed: vec![(seat, army)], games: *games }).collect();
        for ((army, games), wins) in entrants.iter().zip(search.wins(label, profile, &trials)?) {
            let record = self.records.entry(army.clone()).or_default();
            record.wins += wins[seat];
            record.games += *games as f64;
        }
        Ok(())
    }

    /// Ridge regression of win shares on copies of cards, by coordinate descent from the last fit. It uses only
    /// the four basic operations, whose results are the same on every processor.
    fn fit(&mut self) {
        let weights: Vec<f64> = self.records.values().map(|record| record.games.min(MOST_WEIGHT)).collect();
        let mut residuals: Vec<f64> = self
            .records
            .iter()
            .map(|(army, record)| record.wins / record.games - self.predict(army))
            .collect();
        let mut holders = vec![Vec::new(); self.worth.len()];
        for (row, army) in self.records.keys().enumerate() {
            army.chunk_by(|a, b| a == b)
                .for_each(|copies| holders[copies[0]].push((row, copies.len() as f64)));
        }
        for _ in 0..20 {
            let total: f64 = residuals.iter().zip(&weights).map(|(residual, weight)| residual * weight).sum();
            let shift = total / weights.iter().sum::<f64>();
            self.intercept += shift;
            residuals.iter_mut().for_each(|residual| *residual -= shift);
            for (worth, rows) in self.worth.iter_mut().zip(&holders) {
                let gradient: f64 =
                    rows.iter().map(|&(row, copies)| weights[row] * copies * residuals[row]).sum();
                let hessian: f64 = rows.iter().map(|&(row, copies)| weights[row] * copies * copies).sum();
                let step = (gradient - RIDGE * *worth) / (hessian + RIDGE);
                *worth += step;
                rows.iter().for_each(|&(row, copies)| residuals[row] -= step * copies);
            }
        }
    }

    fn predict(&self, army: &[usize]) -> f64 {
        self.intercept + army.iter().map(|&card| self.worth[card]).sum::<f64>()
    }

    fn estimate(&self, army: &Army) -> f64 {
        let Record { wins, games } = self.records[army];
        (wins + PRIOR_GAMES * self.predict(army).clamp(0.0, 1.0)) / (games + PRIOR_GAMES)
    }

    /// Puts the best first.
    fn rank(&self, armies: &mut [Army]) {
        // An estimate is never negative, and the bits of such floats sort as the floats do.
        armies.sort_by_cached_key(|army| std::cmp::Reverse(self.estimate(army).to_bits()));
    }

    fn leaders(&self, count: usize) -> Vec<Army> {
        let mut armies: Vec<Army> = self.records.keys().cloned().collect();
        self.rank(&mut armies);
        armies.truncate(count);
        armies
    }
}
