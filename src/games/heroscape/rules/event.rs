use serde::Serialize;

use super::{FigureId, PowerId, Way};
use crate::engine::{MAX_SEATS, Seat};
use crate::games::heroscape::board::{Fall, Stance};
use crate::games::heroscape::content::CardId;
use crate::games::heroscape::content::Glyph;

/// Something that has happened. A `card` is a place among the cards in play, and a `roll` is of a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Mustered {
        seat: Seat,
    },
    /// Each seat's first roll with its bonus, or 0 if it is out, and the seat that goes first.
    Drafted {
        seat: Seat,
        unit: CardId,
    },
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
    /// A written power is used. `roll` is its d20 with any bonus, or the hits of its dice.
    Used {
        figure: FigureId,
        power: PowerId,
        target: Option<FigureId>,
        roll: Option<u8>,
        worked: bool,
    },
    /// A power of `figure` gives a card a turn.
    ExtraTurn {
        figure: FigureId,
        power: PowerId,
        card: u8,
    },
    Wounded {
        figure: FigureId,
        power: PowerId,
        by: FigureId,
        wounds: u8,
    },
    Healed {
        figure: FigureId,
        wounds: u8,
    },
    CardChanged {
        figure: FigureId,
        change: Change,
    },
    /// A power was dropped, since powers were triggering each other without end.
    CutShort {
        figure: FigureId,
        power: PowerId,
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

impl Event {
    /// The same, with its wounds ignored.
    pub fn without_wounds(mut self) -> Self {
        match &mut self {
            Self::Swiped { wounded, .. } => *wounded = false,
            Self::Fell { wounds, .. }
            | Self::Attacked { wounds, .. }
            | Self::CounterStruck { wounds, .. }
            | Self::Burned { wounds, .. }
            | Self::Wounded { wounds, .. } => *wounds = 0,
            _ => {}
        }
        self
    }
}

/// What a power has done to a figure's card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Chosen,
    DecoyRevealed,
    MarkerLost,
    MarkersLost,
    Taken,
    Negated,
    Altered,
}

/// Dice, and the skulls or the shields that they show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub dice: u8,
    pub hits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RollOff {
    Draft,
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
    /// By a written power: from elsewhere on the battlefield, and from off it.
    Put,
    Returned,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttackKind {
    Normal,
    Grenade,
    Explosion,
    FireLine,
    /// A replay gives its power's name.
    #[serde(skip)]
    Written(PowerId),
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
    Power,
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
