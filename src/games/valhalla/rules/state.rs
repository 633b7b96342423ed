//! A game in progress.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use serde::Serialize;

use super::Role;
use crate::engine::{Luck, MAX_SEATS, Seat, Stream};
use crate::games::valhalla::cards::{Card, MOST_CARDS, Pile};
use crate::games::valhalla::dice::{BATTLE_DICE, Dice, MOST_DICE};
use crate::games::valhalla::hand::Hand;
use crate::games::valhalla::squad::{Squad, Warriors};

pub const SHIELDS: u8 = 4;
/// Phase B with the Warriors of Asgard and Heimdall's extra card.
const LARGEST_DRAW: usize = 4;

#[derive(Clone, Debug)]
pub struct State {
    pub board: Board,
    pub hands: [Hand; MAX_SEATS],
    /// What the deciding seat has drawn, and has yet to keep or discard.
    pub drawn: ArrayVec<Card, LARGEST_DRAW>,
    /// Its top is the last card.
    pub deck: Pile,
    pub removed: Pile,
    pub(super) luck: Luck,
    /// The dice of the side that is rolling.
    pub(super) dice: Stream,
}

/// All that everyone can see.
#[derive(Clone, Debug, Default)]
pub struct Board {
    pub stage: Stage,
    pub deciding: Seat,
    pub turn: Seat,
    /// The turns begun so far.
    pub turns: u32,
    /// The turns that follow this one, once the end has been triggered.
    pub turns_left: Option<u8>,
    /// Whether this turn's phase B has been swapped for a second phase A.
    pub second_action: bool,
    pub is_ragnarok: bool,
    pub players: [Player; MAX_SEATS],
    /// The warriors turned up for the draft.
    pub offer: ArrayVec<Card, { MAX_SEATS + 1 }>,
    /// The present battle or else the last one. Ragnarok uses its attacker's side.
    pub battle: Battle,
    /// The top Heimdall card.
    pub heimdall: Option<Card>,
    /// Who holds the Heimdall help card.
    pub helped: Option<Seat>,
    /// Set by a fork that measures the help card's worth: it gives nothing, up to and in the next battle.
    pub is_help_blank: bool,
    /// Set by a fork that measures what playing Thor cards is worth: this seat plays no more of them.
    pub never_supports: Option<Seat>,
    pub valhalla: ArrayVec<(Seat, Card), MOST_CARDS>,
    /// With the Heimdall cards that have been covered.
    pub discards: Pile,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Player {
    pub squad: Squad,
    pub shields: u8,
    pub captured: u8,
    /// Of the cards in their Valhalla and of their shields.
    pub glory: i16,
}

/// What is being decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Stage {
    #[default]
    Draft,
    Discard {
        left: u8,
    },
    PhaseA,
    /// Whether to take phase A again in place of phase B.
    SecondAction,
    /// Whether to add another warrior.
    Add {
        added: u8,
        symbols: u8,
    },
    Keep {
        left: u8,
        phase: Phase,
    },
    Thor,
    Roll,
    Send,
    Look,
    Heimdall,
    SendFromHand,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Phase {
    A,
    B,
}

#[derive(Clone, Debug, Default)]
pub struct Battle {
    pub sides: [Side; 2],
    pub rolling: Role,
    pub winner: Role,
    pub support: ArrayVec<Support, { MAX_SEATS - 2 }>,
    pub tactics: ArrayVec<(Role, Card), MOST_CARDS>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Side {
    pub seat: Seat,
    pub aid: Aid,
    pub dice: Dice,
    /// The warriors that have had their effect on these dice.
    #[serde(skip)]
    pub shown: Warriors,
    pub activated: Warriors,
    /// Its total, once it has stopped rolling.
    pub strength: i16,
}

/// A Thor's Support card that has been played.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Support {
    pub giver: Seat,
    pub card: Card,
    pub side: Role,
}

/// What Thor, Heimdall and tactics have given one side, and it has not used up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Aid {
    pub strength: i16,
    /// Below 0 for dice taken away.
    pub extra_dice: i8,
    pub free_rerolls: u8,
    pub die_turns: u8,
    pub chooses_symbol: bool,
    pub cannot_reroll: bool,
}

impl Aid {
    /// The dice of the first roll.
    #[inline]
    pub fn dice(self) -> u8 {
        BATTLE_DICE.saturating_add_signed(self.extra_dice).min(MOST_DICE)
    }
}

impl Index<Seat> for Board {
    type Output = Player;

    #[inline]
    fn index(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }
}

impl IndexMut<Seat> for Board {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut Player {
        &mut self.players[seat.index()]
    }
}

impl Index<Role> for Battle {
    type Output = Side;

    #[inline]
    fn index(&self, role: Role) -> &Side {
        &self.sides[role as usize]
    }
}

impl IndexMut<Role> for Battle {
    #[inline]
    fn index_mut(&mut self, role: Role) -> &mut Side {
        &mut self.sides[role as usize]
    }
}

impl Board {
    /// The squad on one side of the battle.
    #[inline]
    pub fn squad(&self, role: Role) -> &Squad {
        &self[self.battle[role].seat].squad
    }

    #[inline]
    pub(super) fn ask(&mut self, seat: Seat, stage: Stage) {
        (self.deciding, self.stage) = (seat, stage);
    }
}

impl State {
    #[inline]
    pub fn hand(&self, seat: Seat) -> &Hand {
        &self.hands[seat.index()]
    }
}

/// Takes one copy of `card` from `pile`, which must have it.
#[inline]
pub(super) fn take<const N: usize>(pile: &mut ArrayVec<Card, N>, card: Card) {
    let place =
        pile.iter().position(|&held| held == card).expect("a legal action names a card that is there");
    pile.swap_remove(place);
}
