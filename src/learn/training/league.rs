//! Who plays whom in training. Self-play alone can settle on a habit that only beats itself.

use std::sync::Arc;

use crate::engine::{MAX_SEATS, Seat, Stream};
use crate::learn::Model;

/// Of every twenty games, how many are against the first opponent, against any opponent, and against an older model.
/// The rest are self-play.
const AGAINST_FIRST: usize = 5;
const AGAINST_ANY: usize = 2;
const AGAINST_OLDER: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// The newest model, trying things and learning from them.
    Learner,
    /// The newest model, playing its best.
    Newest,
    Older(usize),
    /// One of the fixed opponents, such as the heuristic.
    Opponent(usize),
}

pub type Seating = [Player; MAX_SEATS];

pub struct League {
    pub newest: Model,
    pub older: Vec<Arc<Model>>,
    /// How many fixed opponents there are, at least one.
    pub opponents: usize,
    /// What variety in its choices is worth to a learner. `None` makes the games a check, in which nothing is learned,
    /// and the newest model plays its best against `checked_against`.
    pub exploration: Option<f32>,
    pub checked_against: Player,
}

impl League {
    /// The players of a game in which the newest model has `seat`.
    pub fn seating(&self, seat: Seat, stream: &mut Stream) -> Seating {
        let (own, others) = match self.exploration {
            None => (Player::Newest, self.checked_against),
            Some(_) => (Player::Learner, self.draw_rival(stream)),
        };
        std::array::from_fn(|index| if index == seat.index() { own } else { others })
    }

    fn draw_rival(&self, stream: &mut Stream) -> Player {
        match stream.below(20) {
            draw if draw < AGAINST_FIRST => Player::Opponent(0),
            draw if draw < AGAINST_FIRST + AGAINST_ANY => Player::Opponent(stream.below(self.opponents)),
            draw if draw < AGAINST_FIRST + AGAINST_ANY + AGAINST_OLDER && !self.older.is_empty() => {
                Player::Older(stream.below(self.older.len()))
            }
            _ => Player::Learner,
        }
    }
}
