//! Both seats of a two-player game, by the double oracle method: solve the game between the armies found so far,
//! add each seat's best reply to that solution, and stop when no reply gains much.

use super::trials::{Profile, Search, Trial};
use super::{Method, Solution, largest, matrix, reply};
use crate::games::{Army, Mix};
use crate::study::Error;

const MOST_ROUNDS: u64 = 9;
/// A search of few games has fewer rounds, each of about this many games.
const ROUND_GAMES: u64 = 8_000;

/// Each seat's armies, and the games between them.
#[derive(Default)]
struct PayoffTable {
    armies: [Vec<Army>; 2],
    /// Player 1's wins and the games, by Player 1's army and then Player 2's.
    cells: Vec<Vec<(f64, u64)>>,
}

pub(super) fn solve(search: &mut Search<'_>, games: u64, tolerance: f64) -> Result<Solution, Error> {
    let rounds = (games / ROUND_GAMES).clamp(3, MOST_ROUNDS);
    let per_round = games / rounds;
    let (mut table, mut profile, mut was_small) = (PayoffTable::default(), search.unchosen(), false);
    for round in 1.. {
        let mut replies = Vec::new();
        for seat in 0..2 {
            let label = format!("Player {}'s armies, round {round} of up to {rounds}", seat + 1);
            replies.push((seat, reply::best(search, &label, seat, &profile, per_round * 3 / 10)?));
        }
        // The first replies are to random armies.
        if round > 1 {
            let (_, gains) = search.gains(&profile, &replies, per_round / 15)?;
            // One search can miss a good reply, so it takes two in a row to stop early.
            let is_small = largest(&gains) <= tolerance;
            if is_small && was_small || round == rounds {
                return Ok(Solution { method: Method::DoubleOracle, profile, gains, starts: Vec::new() });
            }
            was_small = is_small;
        }
        replies.into_iter().for_each(|(seat, army)| table.add(seat, army));
        profile = table.play_and_solve(search, per_round / 5)?;
    }
    unreachable!("the last round returns")
}

impl PayoffTable {
    fn add(&mut self, seat: usize, army: Army) {
        if !self.armies[seat].contains(&army) {
            self.armies[seat].push(army);
        }
        self.cells.resize(self.armies[0].len(), Vec::new());
        self.cells.iter_mut().for_each(|row| row.resize(self.armies[1].len(), (0.0, 0)));
    }

    /// Spends half of `games` on the new cells, and half on the cells that the solution then rests on.
    fn play_and_solve(&mut self, search: &mut Search<'_>, games: u64) -> Result<Profile, Error> {
        let new = self.cells.iter().flatten().filter(|cell| cell.1 == 0).count() as u64;
        self.play(search, |_, _, played| if played == 0 { (games / 2 / new).max(1) } else { 0 })?;
        // An army that the first look left out gets some games too, since that may have been luck.
        let widened = |shares: Vec<f64>| -> Vec<f64> {
            shares.iter().map(|share| 0.7 * share + 0.3 / shares.len() as f64).collect()
        };
        let [rows, columns] = self.solve().map(widened);
        let rest = if new == 0 { games } else { games / 2 } as f64;
        self.play(search, |row, column, _| (rest * rows[row] * columns[column]) as u64)?;
        let mix = |(armies, shares): (&Vec<Army>, Vec<f64>)| Mix::new(armies.iter().cloned().zip(shares));
        Ok(self.armies.iter().zip(self.solve()).map(mix).collect())
    }

    /// `games` gives each cell's further games, from its row, its column and its games so far.
    fn play(
        &mut self,
        search: &mut Search<'_>,
        games: impl Fn(usize, usize, u64) -> u64,
    ) -> Result<(), Error> {
        let mut trials = Vec::new();
        for (row, first) in self.armies[0].iter().enumerate() {
            for (column, second) in self.armies[1].iter().enumerate() {
                let games = games(row, column, self.cells[row][column].1);
                trials.push(Trial { fixed: vec![(0, first), (1, second)], games });
            }
        }
        let wins = search.wins("playing the armies against each other", &search.unchosen(), &trials)?;
        for ((cell, trial), wins) in self.cells.iter_mut().flatten().zip(&trials).zip(wins) {
            // A game that the move cap stops counts as half to each, so that the shares sum to 1.
            cell.0 += (trial.games as f64 + wins[0] - wins[1]) / 2.0;
            cell.1 += trial.games;
        }
        Ok(())
    }

    fn solve(&self) -> [Vec<f64>; 2] {
        let row = |cells: &Vec<(f64, u64)>| cells.iter().map(|&(wins, games)| wins / games as f64).collect();
        matrix::solve(&self.cells.iter().map(row).collect::<Vec<_>>())
    }
}
