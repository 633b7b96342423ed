use super::Roll;
use crate::engine::{Luck, Seat, Stream};

/// What each stream of a game's luck is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Army,
    RollOff,
    Drop,
    Turn,
    Glyph,
    Storm,
    StormDice,
    LastStorm,
}

impl Purpose {
    /// The stream for one seat at one moment, so that variants meet the same dice wherever they can.
    #[inline]
    pub fn stream(self, luck: Luck, seat: Seat, moment: u32) -> Stream {
        luck.stream([(self as u32) << 3 | seat.index() as u32, moment])
    }
}

/// As many dice as the base-3 digits of one draw can stand for.
const DIGITS: u8 = 20;

/// Rolls attack dice. Three faces of six are skulls, so each die is one random bit.
#[inline]
pub fn skulls(stream: &mut Stream, dice: u8) -> Roll {
    let batch = |left: u8| (stream.bits() & ((1 << left.min(32)) - 1)).count_ones() as u8;
    Roll { dice, hits: (1..=dice).rev().step_by(32).map(batch).sum() }
}

/// Rolls defense dice. Two faces of six are shields, so each die is one base-3 digit.
#[inline]
pub fn shields(stream: &mut Stream, dice: u8) -> Roll {
    let batch = |left: u8| {
        let digits = stream.below(3usize.pow(DIGITS.into())) as u32;
        (0..left.min(DIGITS))
            .fold((digits, 0), |(rest, hits), _| (rest / 3, hits + u8::from(rest % 3 == 0)))
            .1
    };
    Roll { dice, hits: (1..=dice).rev().step_by(DIGITS.into()).map(batch).sum() }
}

/// How many of so many dice show one face of `faces`.
pub fn one_in(stream: &mut Stream, faces: usize, dice: u8) -> u8 {
    (0..dice).filter(|_| stream.below(faces) == 0).count() as u8
}

#[inline]
pub fn d20(stream: &mut Stream) -> u8 {
    stream.roll(20)
}

/// The two rolls of an attack whose dice no power changes, as the rules would make them.
#[inline]
pub fn plain_rolls(stream: &mut Stream, [attack, defense]: [u8; 2]) -> (Roll, u8) {
    (skulls(stream, attack), shields(stream, defense).hits)
}
