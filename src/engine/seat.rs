use std::fmt;

/// The most players a game can have.
pub const MAX_SEATS: usize = 6;

/// A whole win, in parts that any number of seats can share evenly.
pub const WHOLE_WIN: i32 = 60;

/// A place at the table. Code counts seats from 0; people, and JSON, from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat with this index, from 0.
    #[inline]
    pub const fn new(index: usize) -> Self {
        debug_assert!(index < MAX_SEATS);
        Self(index as u8)
    }

    /// Every seat of a table of `seats`, in order.
    #[inline]
    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..seats).map(Self::new)
    }

    /// Counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Counted from 1.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() + 1
    }

    /// The next seat clockwise at a table of `seats`.
    #[inline]
    pub const fn next(self, seats: usize) -> Self {
        Self(if self.number() == seats { 0 } else { self.0 + 1 })
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", self.number())
    }
}

impl serde::Serialize for Seat {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

/// The seats that share a win. The default is none, as when the move cap stops a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Winners(u8);

impl Winners {
    /// One seat wins alone.
    #[inline]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.0)
    }

    /// The seats that tie for the highest score.
    pub fn highest<T: Ord>(seats: impl Iterator<Item = Seat> + Clone, score: impl Fn(Seat) -> T) -> Self {
        let best = seats.clone().map(&score).max();
        Self(seats.filter(|&seat| Some(score(seat)) == best).fold(0, |bits, seat| bits | 1 << seat.0))
    }

    /// Whether `seat` is among them.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// The seat's share of [`WHOLE_WIN`].
    #[inline]
    pub const fn share(self, seat: Seat) -> i32 {
        const SHARES: [i32; 9] = [0, 60, 30, 20, 15, 12, 10, 0, 0];
        SHARES[self.0.count_ones() as usize] * self.contains(seat) as i32
    }

    /// The winning seats, in order.
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        Seat::all(MAX_SEATS).filter(move |&seat| self.contains(seat))
    }
}

impl serde::Serialize for Winners {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.seats())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_win_is_split_evenly() {
        for tied in 1..=MAX_SEATS {
            let winners = Winners::highest(Seat::all(MAX_SEATS), |seat| seat.index() < tied);
            assert_eq!(winners.seats().count(), tied);
            assert_eq!(Seat::all(MAX_SEATS).map(|seat| winners.share(seat)).sum::<i32>(), WHOLE_WIN);
        }
    }
}
