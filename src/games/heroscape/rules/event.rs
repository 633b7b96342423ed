use serde::Serialize;

use super::{FigureId, Way};
use crate::engine::{MAX_SEATS, Seat};
use crate::games::heroscape::board::{Fall, Stance};
use crate::games::heroscape::content::Glyph;

/// Something that has happened. A `card` is a place among the cards in play, and a `roll` is of a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Mustered {
        seat: Seat,
    },
    /// Each seat's first roll with its bonus, or 0 if it is out, and the seat that goes first.
    RolledOff {
        purpose: RollOff,
        rolls: [u8; MAX_SEATS],
        first: Seat,
    },
    Placed {
        figure: FigureId,
        arrival: Arrival,
    },
    /// There was no room for it.
    LeftOut {
        figure: FigureId,
    },
    RoundBegan,
    Marked {
        seat: Seat,
    },
    /// `marker` counts from 1. The turn is lost if it has no `card` with a figure on the battlefield.
    TurnBegan {
        seat: Seat,
        marker: u8,
        card: Option<u8>,
        lost: bool,
    },
    Moved {
        figure: FigureId,
        from: Stance,
        way: Way,
    },
    Swiped {
        figure: FigureId,
        by: FigureId,
        wounded: bool,
    },
    /// `roll` is the d20 of an extreme fall.
    Fell {
        figure: FigureId,
        fall: Fall,
        wounds: u8,
        roll: u8,
    },
    /// `roll` is the d20 of molten lava, or 0 on a lava field.
    Burned {
        figure: FigureId,
        wounds: u8,
        roll: u8,
    },
    /// A special attack begins. Each figure that it hits is then attacked.
    Unleashed {
        figure: FigureId,
        kind: AttackKind,
    },
    Attacked {
        figure: FigureId,
        target: FigureId,
        kind: AttackKind,
        attack: Roll,
        defense: Roll,
        wounds: u8,
    },
    CounterStruck {
        figure: FigureId,
        by: FigureId,
        wounds: u8,
    },
    /// A power was used, on `target` if it has one. `roll` is 0 if it needs none.
    Tried {
        power: Power,
        figure: FigureId,
        target: Option<FigureId>,
        roll: u8,
        worked: bool,
    },
    SpiritGiven {
        figure: FigureId,
        card: u8,
    },
    GlyphEntered {
        figure: FigureId,
        glyph: Glyph,
        turned_up: bool,
    },
    Destroyed {
        figure: FigureId,
        cause: Cause,
        by: Option<FigureId>,
    },
    SeatOut {
        seat: Seat,
    },
    StormRolled {
        roll: u8,
        comes: bool,
    },
    Sheltered {
        seat: Seat,
    },
    StormStruck {
        seat: Seat,
        roll: Roll,
    },
    StormWounded {
        figure: FigureId,
    },
    /// The turns and the storm of a round are over.
    RoundEnded,
    LastStormBegan,
    Ended {
        how: Finish,
    },
}

/// Dice, and the skulls or the shields that they show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub dice: u8,
    pub hits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollOff {
    Deployment,
    Initiative,
    LastStorm,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Arrival {
    Deployed,
    Dropped,
    Cloned,
    Summoned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttackKind {
    Normal,
    Grenade,
    Explosion,
    FireLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Power {
    TheDrop,
    BerserkerCharge,
    MindShackle,
    Chomp,
    WaterClone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Attack,
    SpecialAttack,
    CounterStrike,
    Chomp,
    Swipe,
    Fall,
    Mitonsoul,
    Storm,
    LastStorm,
    Lava,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Finish {
    Battle,
    Storm,
    RoundLimit,
    LastStorm,
}
