use serde::Serialize;

use super::FigureId;
use crate::games::heroscape::board::{Space, Stance};
use crate::games::heroscape::content::CardId;

/// One small decision. A `card` is a place among the cards in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    /// Stays put, declines a power, or ends the turn.
    Pass,
    /// Drafts a card, by its place among the setup's units.
    Draft {
        unit: CardId,
    },
    /// Puts down the figure that is being deployed, dropped, cloned or summoned.
    Place {
        on: Stance,
    },
    /// Puts the next of the markers 1, 2, 3 and X on a card.
    Mark {
        card: u8,
    },
    /// Picks the next figure to move.
    Activate {
        figure: FigureId,
    },
    /// Moves it by the safest way, which draws `risk` dice of swipes and falls.
    Move {
        to: Stance,
        way: Way,
        risk: u8,
    },
    Attack {
        figure: FigureId,
        target: FigureId,
    },
    Grenade {
        figure: FigureId,
        target: FigureId,
    },
    Explosion {
        figure: FigureId,
        target: FigureId,
    },
    /// `direction` is counted clockwise from east.
    FireLine {
        figure: FigureId,
        from: Space,
        direction: u8,
    },
    Chomp {
        figure: FigureId,
        target: FigureId,
    },
    MindShackle {
        figure: FigureId,
        target: FigureId,
    },
    WaterClone,
    /// Uses the effect with this place among the figure's, or goes on with it. `dice` are those of a special attack.
    Use {
        figure: FigureId,
        power: u8,
        target: Option<FigureId>,
        dice: u8,
    },
    /// Picks the figure that the Glyph of Erland brings.
    Summon {
        figure: FigureId,
    },
    /// Gives a destroyed figure's spirit to a card.
    Spirit {
        card: u8,
    },
    /// Gives one skull of a storm to a figure.
    Wound {
        figure: FigureId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Walk,
    Fly,
    Traverse,
    Grapple,
    /// By a written power, straight to the space.
    Leap,
}
