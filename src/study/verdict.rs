use serde::{Deserialize, Serialize};

use super::figures::{Figures, of_finished};
use crate::input::{BadInput, Settings};
use crate::stats::{Estimate, widening};

/// Games that put an interval's end just on the line settle it only half the time. This many times as
/// many settle it four times in five: ((1.96 + 0.84) / 1.96)².
const SURENESS: f64 = 2.04;

/// A fair game is called unbalanced at most this often.
const FALSE_ALARMS: f64 = 0.05;
const FEWEST_GAMES: u64 = 30;

/// What a study means by fair: its `[fair]` table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fair {
    /// How far a seat's share of the wins may be from its fair share.
    pub within: f64,
    /// Each seat's fair share. Without any, the shares are equal.
    pub shares: Vec<f64>,
    /// The least swing for which `norn cards` flags a card.
    #[serde(default = "usual_card_swing")]
    pub card_swing: f64,
}

fn usual_card_swing() -> f64 {
    0.02
}

impl Default for Fair {
    fn default() -> Self {
        Self { within: 0.05, shares: Vec::new(), card_swing: usual_card_swing() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Balance {
    /// Every seat's interval lies within its fair range.
    Balanced,
    /// Some seat is surely outside it, allowing for the number of seats.
    Unbalanced,
    TooFewGames,
}

/// Whether one variant is fair.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Verdict {
    pub balance: Balance,
    /// The seat that is furthest from its fair share, counted from 1.
    pub furthest_seat: usize,
    /// Its share of the finished games' wins, minus its fair share.
    pub gap: Option<Estimate>,
    /// The games in all that would most likely settle it. Absent if it is settled, or lies on the very line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_to_settle: Option<u64>,
}

impl Fair {
    /// `settings` are the study's own keys.
    pub(super) fn check(&self, settings: &Settings) -> Result<(), BadInput> {
        for (key, margin) in [("fair.within", self.within), ("fair.card_swing", self.card_swing)] {
            if !(margin > 0.0 && margin < 0.5) {
                let cure = "Give a fraction above 0 and below 0.5: 0.05 is 5 percentage points.";
                return Err(settings.blame(key, BadInput::new(format!("`{key}` cannot be {margin}"), cure)));
            }
        }
        let add_up = (self.shares.iter().sum::<f64>() - 1.0).abs() < 0.021;
        if self.shares.is_empty() || add_up && self.shares.iter().all(|share| (0.0..=1.0).contains(share)) {
            return Ok(());
        }
        let cure = "Give a fraction for each seat, like `shares = [0.6, 0.4]`.";
        Err(settings
            .blame("fair.shares", BadInput::new("`fair.shares` are not parts that add up to 1", cure)))
    }

    pub(super) fn check_seats(&self, seats: usize) -> Result<(), BadInput> {
        if self.shares.is_empty() || self.shares.len() == seats {
            return Ok(());
        }
        let problem = format!("`fair.shares` has {} entries for {seats} seats", self.shares.len());
        Err(BadInput::new(problem, "Give one for each seat, or leave it out for equal shares."))
    }

    /// The fair share of the seat with this index.
    pub fn share(&self, seat: usize, seats: usize) -> f64 {
        self.shares.get(seat).copied().unwrap_or(1.0 / seats as f64)
    }

    pub fn verdict(&self, figures: &Figures) -> Verdict {
        let wins: Vec<Estimate> =
            (1..).map_while(|seat| figures.metrics.get(&format!("win.seat{seat}")).copied()).collect();
        self.judge(&wins, figures.unfinished())
    }

    fn judge(&self, wins: &[Estimate], unfinished: f64) -> Verdict {
        let open =
            Verdict { balance: Balance::TooFewGames, furthest_seat: 1, gap: None, games_to_settle: None };
        let games = wins.first().map_or(0, |win| win.n);
        let wins: Vec<Estimate> = wins.iter().filter_map(|&win| of_finished(win, unfinished)).collect();
        if wins.is_empty() {
            return open;
        }
        let gap = |(seat, &win): (usize, &Estimate)| {
            let share = self.share(seat, wins.len());
            Estimate { mean: win.mean - share, low: win.low - share, high: win.high - share, ..win }
        };
        let gaps: Vec<Estimate> = wins.iter().enumerate().map(gap).collect();
        // Two seats are always equally far off, but for rounding. The first is named.
        let further =
            |a: usize, b: usize| if gaps[b].mean.abs() > gaps[a].mean.abs() + 1e-12 { b } else { a };
        let furthest = (0..gaps.len()).fold(0, further);
        let open = Verdict { furthest_seat: furthest + 1, gap: Some(gaps[furthest]), ..open };
        let is_outside = |(seat, win): (usize, &Estimate)| {
            let share = self.share(seat, wins.len());
            let p_value = win.p_value_above(share + self.within).min(win.p_value_below(share - self.within));
            p_value < FALSE_ALARMS / 2.0 / free_seats(wins.len()) as f64
        };
        if wins.iter().enumerate().any(is_outside) {
            Verdict { balance: Balance::Unbalanced, ..open }
        } else if gaps.iter().all(|gap| gap.low >= -self.within && gap.high <= self.within) {
            Verdict { balance: Balance::Balanced, ..open }
        } else {
            Verdict { games_to_settle: self.games_to_settle(&gaps, games), ..open }
        }
    }

    /// Assumes that the shares stay as they were measured, and that intervals shrink with the root of the games.
    fn games_to_settle(&self, gaps: &[Estimate], games: u64) -> Option<u64> {
        // A handful of games measure no share, so then it is the games that would show a fair game to be fair.
        let measured =
            |gap: &Estimate| Estimate { mean: if games < FEWEST_GAMES { 0.0 } else { gap.mean }, ..*gap };
        let gaps: Vec<Estimate> = gaps.iter().map(measured).collect();
        // A share that is still known only roughly can fall beside the line by chance, and promise endless games.
        let distance = |gap: &Estimate| {
            let (distance, reach) = ((gap.mean.abs() - self.within).abs(), (gap.high - gap.low) / 2.0);
            if reach > self.within { distance.max(self.within / 2.0) } else { distance }
        };
        let times = |gap: &Estimate| ((gap.high - gap.low) / 2.0 / distance(gap)).powi(2);
        let one_outside = gaps.iter().filter(|gap| gap.mean.abs() > self.within).map(times).reduce(f64::min);
        // The stricter test of one seat among several needs more: (1.96 × widening + 0.84)² in place of 2.8².
        let stricter = (0.7 * widening(free_seats(gaps.len())) + 0.3).powi(2);
        let times =
            one_outside.map(|times| times * stricter).or_else(|| gaps.iter().map(times).reduce(f64::max))?;
        let needed = games as f64 * times.max(1.0) * SURENESS;
        let step = 10f64.powf((needed.log10().floor() - 1.0).max(0.0));
        (needed < 1e11).then(|| ((needed / step).ceil() * step) as u64)
    }
}

/// The seats whose shares can differ apart from each other: one of two, or else all.
fn free_seats(seats: usize) -> usize {
    if seats == 2 { 1 } else { seats }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(fair: &Fair, shares: &[f64], games: u64) -> Verdict {
        let wins: Vec<_> = shares.iter().map(|&share| Estimate::wilson(share, games as f64, games)).collect();
        fair.judge(&wins, ((1.0 - shares.iter().sum::<f64>()) * 1e9).round() / 1e9)
    }

    fn balance(shares: &[f64], games: u64) -> Balance {
        judge(&Fair::default(), shares, games).balance
    }

    #[test]
    fn the_interval_decides_and_not_the_mean() {
        assert_eq!(balance(&[0.53, 0.47], 10_000), Balance::Balanced);
        assert_eq!(balance(&[0.53, 0.47], 1_000), Balance::TooFewGames);
        assert_eq!(balance(&[0.57, 0.43], 1_000), Balance::TooFewGames);
        assert_eq!(balance(&[0.57, 0.43], 10_000), Balance::Unbalanced);
    }

    #[test]
    fn a_fair_game_is_seldom_called_unbalanced_at_any_size() {
        // The narrowest range of fair leaves the most room for a false alarm.
        let fair = Fair { within: 0.0001, ..Fair::default() };
        for (seats, games) in [2, 3, 6].into_iter().flat_map(|seats| [1, 2, 5, 30, 200].map(|n| (seats, n))) {
            let is_alarm = |seed: &u64| {
                let (mut dice, mut wins) =
                    (crate::engine::Luck::of_game(*seed, 0).stream([0]), vec![0.0; seats]);
                (0..games).for_each(|_| wins[dice.below(seats)] += 1.0);
                let shares: Vec<f64> = wins.iter().map(|wins| wins / games as f64).collect();
                judge(&fair, &shares, games).balance == Balance::Unbalanced
            };
            let alarms = (0..2_000).filter(is_alarm).count();
            assert!(alarms <= 110, "{alarms} of 2,000 with {seats} seats and {games} games");
        }
        assert_eq!(balance(&[1.0, 0.0], 10), Balance::Unbalanced);
    }

    #[test]
    fn one_seat_that_is_far_off_unbalances_the_table() {
        let verdict = judge(&Fair::default(), &[0.28, 0.28, 0.17, 0.27], 10_000);
        assert_eq!((verdict.balance, verdict.furthest_seat), (Balance::Unbalanced, 3));
        assert!((verdict.gap.unwrap().mean + 0.08).abs() < 1e-12);
    }

    #[test]
    fn a_study_can_say_what_fair_means() {
        let fair = Fair { within: 0.02, shares: vec![0.6, 0.4], ..Fair::default() };
        assert_eq!(judge(&fair, &[0.6, 0.4], 10_000).balance, Balance::Balanced);
        assert_eq!(judge(&fair, &[0.56, 0.44], 10_000).balance, Balance::Unbalanced);
    }

    #[test]
    fn unfinished_games_count_against_no_seat() {
        assert_eq!(balance(&[0.3, 0.3], 10_000), Balance::Balanced);
        assert_eq!(balance(&[0.04, 0.01], 10_000), Balance::Unbalanced);
        assert_eq!(balance(&[0.0, 0.0], 10_000), Balance::TooFewGames);
    }

    #[test]
    fn the_games_that_are_asked_for_settle_it() {
        for (shares, settled) in [([0.53, 0.47], Balance::Balanced), ([0.57, 0.43], Balance::Unbalanced)] {
            let games = judge(&Fair::default(), &shares, 1_000).games_to_settle.unwrap();
            // The textbook's size for a gap of 0.02 at 80% power: (2.8 / 0.02)² × p(1 − p).
            assert!((4_800..=5_000).contains(&games), "{games}");
            assert_eq!(balance(&shares, games), settled);
        }
    }

    #[test]
    fn no_number_of_games_is_promised_for_a_share_on_the_line() {
        assert_eq!(judge(&Fair::default(), &[0.55, 0.45], 1_000).games_to_settle, None);
    }
}
