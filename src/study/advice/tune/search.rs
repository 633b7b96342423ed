//! Looks for the setting at which noisy figures meet their targets. It knows nothing of games.

use crate::stats::{dot, invert};
use crate::study::Error;

/// Settings that are tried side by side along one key.
const GRID: i64 = 7;
/// A setting is ruled out once it is this many 95% reaches further off than the best.
const CAUTION: f64 = 1.5;
/// The first look plays this small a part of the games.
const FIRST_LOOK: u64 = 32;
const FEWEST_GAMES: u64 = 100;
const MOST_MOVES: usize = 16;

/// What some games showed at one setting.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    /// A value for each key.
    pub at: Vec<i64>,
    /// For each target, the figure less the target,
    pub misses: Vec<f64>,
    /// and how far its 95% interval reaches toward the target.
    pub reaches: Vec<f64>,
}

impl Reading {
    fn distance(&self) -> f64 {
        dot(&self.misses, &self.misses).sqrt()
    }

    fn noise(&self) -> f64 {
        dot(&self.reaches, &self.reaches).sqrt()
    }

    /// The best setting is itself found with noise, so a fresh reading gets more room than its interval.
    pub fn meets(&self, target: usize) -> bool {
        self.misses[target].abs() <= CAUTION * self.reaches[target]
    }
}

/// Plays each setting for that many games, all under the same luck.
pub(super) trait Probe: FnMut(&[Vec<i64>], u64) -> Result<Vec<Reading>, Error> {}
impl<F: FnMut(&[Vec<i64>], u64) -> Result<Vec<Reading>, Error>> Probe for F {}

/// The last and closest look along one key.
pub(super) struct Line {
    pub readings: Vec<Reading>,
    pub best: usize,
}

fn first_games(games: u64) -> u64 {
    (games / FIRST_LOOK).max(FEWEST_GAMES).min(games)
}

fn nearest(readings: &[Reading], among: impl Iterator<Item = usize>) -> usize {
    let among: Vec<usize> = among.collect();
    let least = among.iter().map(|&index| readings[index].distance()).fold(f64::INFINITY, f64::min);
    // On a level stretch, its middle.
    let tied: Vec<usize> = among.into_iter().filter(|&index| readings[index].distance() <= least).collect();
    tied.get(tied.len() / 2).copied().unwrap_or(0)
}

/// Moves one key of `from`. It narrows the range to the settings that are not ruled out, and plays more
/// games only when that no longer narrows it much, so steps in the response do not mislead it.
pub(super) fn along(
    probe: &mut impl Probe,
    from: &[i64],
    key: usize,
    [mut low, mut high]: [i64; 2],
    most_games: u64,
) -> Result<Line, Error> {
    let mut games = first_games(most_games);
    loop {
        let gaps = (high - low).clamp(1, GRID - 1);
        let setting = |step| [&from[..key], &[low + (high - low) * step / gaps], &from[key + 1..]].concat();
        let readings = probe(&(0..=gaps).map(setting).collect::<Vec<_>>(), games)?;
        let last = readings.len() - 1;
        let crosses =
            |index: usize| index < last && dot(&readings[index].misses, &readings[index + 1].misses) < 0.0;
        let beside_crossing = |&index: &usize| crosses(index) || index > 0 && crosses(index - 1);
        let mut best = nearest(&readings, 0..=last);
        if readings[best].distance() > readings[best].noise() && (0..last).any(crosses) {
            best = nearest(&readings, (0..=last).filter(beside_crossing));
        }
        let is_open =
            |reading: &&Reading| reading.distance() - CAUTION * reading.noise() <= readings[best].distance();
        let below = readings[..best].iter().rev().take_while(is_open).count();
        let above = readings[best + 1..].iter().take_while(is_open).count();
        let ends = [(best - below).saturating_sub(1), (best + above + 1).min(last)];
        let width = high - low;
        [low, high] = ends.map(|index| readings[index].at[key]);
        if gaps == width || 2 * (high - low) > width + 1 {
            if games == most_games {
                return Ok(Line { readings, best });
            }
            games = if 3 * games > most_games { most_games } else { 2 * games };
        }
    }
}

impl Line {
    /// The ends of the stretch around the best whose settings cannot be told from it. Between the
    /// settings that were tried, the figures are taken to run straight.
    pub fn range(&self, key: usize) -> [i64; 2] {
        let best = &self.readings[self.best];
        let edge = |outward: &mut dyn Iterator<Item = &Reading>| {
            let excess = |reading: &Reading| reading.distance() - reading.noise() - best.distance();
            let mut inner = best;
            for outer in outward {
                if excess(outer) > 0.0 {
                    let part = excess(inner) / (excess(inner) - excess(outer));
                    return inner.at[key] + (part * (outer.at[key] - inner.at[key]) as f64) as i64;
                }
                inner = outer;
            }
            inner.at[key]
        };
        [edge(&mut self.readings[..self.best].iter().rev()), edge(&mut self.readings[self.best + 1..].iter())]
    }

    /// Whether settings on this line fall to both sides of the target.
    pub fn straddles(&self, target: usize) -> bool {
        let misses = || self.readings.iter().map(|reading| reading.misses[target]);
        misses().any(|miss| miss < 0.0) && misses().any(|miss| miss > 0.0)
    }
}

/// Moves all keys at once, by Gauss and Newton: it measures each key's slopes across a span, goes where
/// they point, and on arriving narrows the span and doubles the games.
pub(super) fn together(
    probe: &mut impl Probe,
    ranges: &[[i64; 2]],
    most_games: u64,
) -> Result<Vec<i64>, Error> {
    let mut centre: Vec<i64> = ranges.iter().map(|&[low, high]| low.midpoint(high)).collect();
    let (mut games, mut span) = (first_games(most_games), 0.3);
    for _ in 0..MOST_MOVES {
        let spans: Vec<f64> =
            ranges.iter().map(|[low, high]| (span * (high - low) as f64).max(1.0)).collect();
        let moved = |key: usize, by: f64| {
            (centre[key] + (by * spans[key]).round() as i64).clamp(ranges[key][0], ranges[key][1])
        };
        let mut settings = vec![centre.clone()];
        for (key, side) in (0..ranges.len()).flat_map(|key| [(key, -1.0), (key, 1.0)]) {
            settings.push([&centre[..key], &[moved(key, side)], &centre[key + 1..]].concat());
        }
        let readings = probe(&settings, games)?;
        let slope = |(key, ends): (usize, &[Reading])| {
            let run = (ends[1].at[key] - ends[0].at[key]) as f64 / spans[key];
            ends[1].misses.iter().zip(&ends[0].misses).map(|(high, low)| (high - low) / run).collect()
        };
        let mut slopes: Vec<Vec<f64>> = readings[1..].chunks(2).enumerate().map(slope).collect();
        let mut step = least_squares(&slopes, &readings[0]);
        // A key that is at its limit and points beyond it stays, and the others make up for it.
        for key in 0..ranges.len() {
            if moved(key, step[key].signum()) == centre[key] {
                slopes[key].fill(0.0);
                step = least_squares(&slopes, &readings[0]);
            }
        }
        let longest = step.iter().fold(1.0, |longest, part| part.abs().max(longest));
        centre = step.iter().enumerate().map(|(key, part)| moved(key, part / longest)).collect();
        if longest <= 1.0 && games == most_games {
            break;
        }
        span = (span * if longest <= 1.0 { 0.7 } else { 0.9 }).max(0.08);
        if longest <= 1.0 {
            games = if 3 * games > most_games { most_games } else { 2 * games };
        }
    }
    Ok(centre)
}

/// The move, in spans, that best cancels the misses. Slopes that are lost in the noise move nothing far.
fn least_squares(slopes: &[Vec<f64>], here: &Reading) -> Vec<f64> {
    let damping = (here.noise() / 4.0).powi(2) + 1e-12;
    let row = |(i, a): (usize, &Vec<f64>)| {
        slopes
            .iter()
            .enumerate()
            .map(|(j, b)| dot(a, b) + (damping + 1e-9 * dot(a, a)) * f64::from(i == j))
            .collect()
    };
    let pulls: Vec<f64> = slopes.iter().map(|slope| -dot(slope, &here.misses)).collect();
    invert(slopes.iter().enumerate().map(row).collect()).iter().map(|row| dot(row, &pulls)).collect()
}
