//! What a player can do, and what then happens.

use serde::Serialize;

use super::{Phase, Role};
use crate::engine::Seat;
use crate::games::valhalla::cards::Card;
use crate::games::valhalla::dice::{Dice, Face, Kept};
use crate::games::valhalla::squad::Warriors;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    /// Take one of the warriors that are turned up at the start.
    Draft {
        card: Card,
    },
    /// Discard from the opening hand.
    Discard {
        card: Card,
    },
    /// Add a warrior to the squad.
    Add {
        card: Card,
    },
    /// The same in place of one that is there, under `replace_warriors`.
    Replace {
        card: Card,
        leaving: Warriors,
    },
    Attack {
        defender: Seat,
    },
    /// Draw cards as phase A.
    Draw,
    /// Keep one of the cards just drawn.
    Keep {
        card: Card,
    },
    /// Play a Thor's Support card for one side.
    Support {
        card: Card,
        side: Role,
    },
    /// Keep these dice. Of the others, one is given up unless the reroll is free, and the rest are rolled.
    Reroll {
        keep: Kept,
    },
    Tactic {
        card: Card,
    },
    TurnDie {
        from: Face,
        to: Face,
    },
    /// Stop rolling, and assign the dice to these warriors.
    Activate {
        warriors: Warriors,
    },
    /// Send these to Valhalla after a successful defence.
    Send {
        warriors: Warriors,
    },
    /// Return the bottom card on top of the deck, or under it.
    Return {
        on_top: bool,
    },
    Heimdall {
        card: Card,
    },
    SendFromHand {
        card: Card,
    },
    /// Decline: to play a card, to add another warrior, or to swap phase B for a second phase A.
    Pass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    TurnedUp,
    Drafted {
        seat: Seat,
        card: Card,
    },
    /// The opening hand.
    Dealt {
        seat: Seat,
    },
    Discarded {
        seat: Seat,
        card: Card,
    },
    TurnBegan {
        seat: Seat,
    },
    SecondAction {
        seat: Seat,
    },
    Added {
        seat: Seat,
        card: Card,
    },
    Dismissed {
        seat: Seat,
        card: Card,
    },
    Drew {
        seat: Seat,
        phase: Phase,
    },
    Kept {
        seat: Seat,
        card: Card,
    },
    /// What is left of a draw is about to be discarded.
    ThrewAway {
        seat: Seat,
    },
    /// The stage is still the one that was declined.
    Passed {
        seat: Seat,
    },
    Attacked,
    Supported {
        giver: Seat,
        card: Card,
        side: Role,
    },
    /// A card's bonus gave `seat` a card: from the hand of `from`, or else from the deck.
    Gained {
        seat: Seat,
        card: Card,
        from: Option<Seat>,
    },
    /// A card on the table acts. What it does to cards and glory follows.
    Triggered {
        seat: Seat,
        card: Card,
    },
    /// An effect of `card` changed the glory of `seat`.
    GainedGlory {
        seat: Seat,
        card: Card,
        glory: i16,
    },
    Rolled,
    Rerolled {
        kept: Dice,
        free: bool,
    },
    PlayedTactic {
        card: Card,
    },
    TurnedDie {
        from: Face,
        to: Face,
    },
    Activated,
    /// The battle is decided, and no card or shield has moved yet.
    Won {
        winner: Role,
    },
    TookShield,
    Honoured {
        seat: Seat,
        card: Card,
    },
    Returned {
        seat: Seat,
        card: Card,
        on_top: bool,
    },
    TookHelpCard {
        seat: Seat,
    },
    PlayedHeimdall {
        seat: Seat,
        card: Card,
    },
    BattleEnded,
    SentFromHand {
        seat: Seat,
        card: Card,
    },
    EndTriggered {
        by_shields: bool,
    },
    Ragnarok,
    Scored,
}
