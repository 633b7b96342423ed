//! Ratings for bots and for seats from one fit. A player's chance to win is in proportion to
//! `exp(bot + seat)`, which for two players is the model of Bradley and Terry, and of Elo.

use super::Estimate;
use super::estimate::Z;
use super::logit::{Logit, Side};

/// Elo's scale: 400 points are odds of ten to one.
const POINTS: f64 = 400.0 / std::f64::consts::LN_10;

/// Games with the same bots in the same seats.
pub(crate) struct Seating {
    /// The index of each seat's bot.
    pub bots: Vec<usize>,
    /// The games that each seat won.
    pub wins: Vec<f64>,
}

pub(crate) struct Ratings {
    /// Over the bot that was named as the anchor.
    pub bots: Vec<Estimate>,
    /// Over the first seat.
    pub seats: Vec<Estimate>,
}

impl Ratings {
    pub fn fit(seatings: &[Seating], bots: usize, seats: usize, anchor: usize) -> Self {
        let sides = |seating: &Seating| {
            let players = (bots..).zip(&seating.bots).zip(&seating.wins);
            players.map(|((seat, &bot), &won)| Side { terms: vec![(bot, 1.0), (seat, 1.0)], won }).collect()
        };
        let Logit { weights: strengths, covariance } =
            Logit::fit(bots + seats, || seatings.iter().map(sides));
        let over = |index: usize, base: usize| {
            let variance = covariance[index][index] + covariance[base][base] - 2.0 * covariance[index][base];
            let played = seatings.iter().filter(|seating| index >= bots || seating.bots.contains(&index));
            let games = played.flat_map(|seating| &seating.wins).sum::<f64>().round() as u64;
            let (lead, reach) = (strengths[index] - strengths[base], Z * variance.max(0.0).sqrt());
            Estimate::around(POINTS * lead, POINTS * reach, (f64::MIN, f64::MAX), games)
        };
        Self {
            bots: (0..bots).map(|bot| over(bot, anchor)).collect(),
            seats: (0..seats).map(|seat| over(bots + seat, bots)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn duel(first: [f64; 2], swapped: [f64; 2]) -> Ratings {
        let seatings = [
            Seating { bots: vec![0, 1], wins: first.into() },
            Seating { bots: vec![1, 0], wins: swapped.into() },
        ];
        Ratings::fit(&seatings, 2, 2, 0)
    }

    #[test]
    fn seat_and_bot_are_told_apart() {
        // Bot 1 has odds of 2 to 1, and the second seat of 10 to 1.
        let ratings = duel([10_000.0, 200_000.0], [20_000.0, 100_000.0]);
        assert!((ratings.bots[1].mean - 400.0 * 2f64.log10()).abs() < 0.01);
        assert!((ratings.seats[1].mean - 400.0).abs() < 0.01);
    }

    #[test]
    fn an_even_match_has_the_textbook_interval() {
        let rating = duel([500.0, 500.0], [500.0, 500.0]).bots[1];
        assert!((rating.high - POINTS * Z * (4.0f64 / 2000.0).sqrt()).abs() < 0.01, "{rating:?}");
        assert_eq!(rating.n, 2000);
    }

    #[test]
    fn a_bot_that_never_lost_has_a_finite_rating() {
        let rating = duel([0.0, 100.0], [100.0, 0.0]).bots[1];
        assert!(rating.low > 0.0 && rating.high < 3000.0, "{rating:?}");
    }
}
