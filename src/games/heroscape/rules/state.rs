use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use serde::Serialize;

use super::copying::clone_by_field;
use super::effects::PowerState;
use super::{FigureId, FigureSet, PowerId};
use crate::engine::{Luck, MAX_SEATS, Seat, Stream, Winners};
use crate::games::heroscape::board::{Space, SpaceSet, Stance};
use crate::games::heroscape::content::{CardId, Glyph, MAX_CARDS_IN_PLAY, MAX_FIGURES, MAX_GLYPHS};
use crate::games::heroscape::map::MAX_FLOORS;

/// The turns of one seat in a round.
pub const TURNS: u8 = 3;

/// The most figures that act in one turn.
pub const MAX_ACTORS: usize = 12;

/// The cards under one seat's markers 1, 2, 3 and X.
pub type Orders = [Option<u8>; TURNS as usize + 1];

/// A game in progress: what everyone can see, and what not.
#[derive(Debug)]
pub struct State {
    pub position: Position,
    pub orders: [Orders; MAX_SEATS],
    /// A face-down glyph is drawn from it only as it turns up.
    pub luck: Luck,
    /// The dice of the present turn.
    pub dice: Stream,
}

clone_by_field!(State: position, orders, luck, dice);

/// All that every seat can see.
#[derive(Debug)]
pub struct Position {
    pub figures: [Figure; MAX_FIGURES + 1],
    pub cards: ArrayVec<CardInPlay, MAX_CARDS_IN_PLAY>,
    pub occupants: [FigureId; MAX_FLOORS],
    pub occupied: SpaceSet,
    /// The figures on the battlefield: all of them, and each seat's.
    pub standing: FigureSet,
    pub armies: [FigureSet; MAX_SEATS],
    /// Those that have yet to be deployed or to drop.
    pub waiting: FigureSet,
    /// Those whose cards have an aura or an enhancement.
    pub helpers: FigureSet,
    pub glyphs: ArrayVec<GlyphInPlay, MAX_GLYPHS>,
    /// How many of each glyph each seat holds, times Brandar's multiplier if it holds that too.
    pub held: [[u8; Glyph::ALL.len()]; MAX_SEATS],
    /// Whether each seat has had a figure on the battlefield, and whether it is out.
    pub landed: [bool; MAX_SEATS],
    pub out: [bool; MAX_SEATS],
    /// From 1, or 0 while armies deploy.
    pub round: u8,
    /// The marker whose turns are being taken, from 0.
    pub marker: u8,
    /// The seat that went first in this deployment, round or last storm.
    pub first: Seat,
    /// The seat that the step is about.
    pub seat: Seat,
    pub step: Step,
    /// While the armies are drafted, the turns to pick that have gone by.
    pub draft_turn: Option<u16>,
    pub turn: Turn,
    /// How many rolls of the last storm there have been, once it has begun.
    pub last_storm: Option<u32>,
    /// Destroyed figures whose spirits are still to be given. That comes before the step.
    pub spirits: FigureSet,
    /// Figures that have entered Erland and have yet to summon. That comes next.
    pub summoners: FigureSet,
    pub summoned: Option<FigureId>,
    pub powers: PowerState,
}

clone_by_field! {
    Position: figures, cards, occupants, occupied, standing, armies, waiting, helpers, glyphs, held,
    landed, out, round, marker, first, seat, step, draft_turn, turn, last_storm, spirits, summoners,
    summoned, powers
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Figure {
    /// Where it stands, or last stood.
    pub stance: Stance,
    /// Its place among the cards in play.
    pub card: u8,
    pub unit: CardId,
    /// Its unit, or a copy of it that has lost its powers or has other traits.
    pub form: CardId,
    pub owner: Seat,
    /// What is left of it.
    pub life: u8,
    pub height: u8,
    pub level: u8,
}

/// One army's card. The copies of a common card are one, with their figures pooled.
#[derive(Clone, Copy, Debug)]
pub struct CardInPlay {
    /// Living or not, but without those that were left out.
    pub figures: FigureSet,
    pub unit: CardId,
    pub owner: Seat,
    pub copies: u8,
    /// Its unrevealed markers, once every seat has placed.
    pub markers: u8,
    /// The dice that spirits have given it.
    pub attack: u8,
    pub defense: u8,
    pub grenade_spent: bool,
    /// What its written powers count with, and the card that they have chosen.
    pub tokens: u8,
    pub chosen: Option<u8>,
    /// A bit for each effect that has been used in this turn, this round and this game, if it has such a limit.
    pub spent: [u16; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlyphInPlay {
    pub space: Space,
    /// `None` while it is face down.
    pub glyph: Option<Glyph>,
    pub removed: bool,
}

/// Where play stands. A step with nothing to decide is passed through at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Step {
    Draft,
    Deploy,
    BeginRound,
    /// The cards from this one on may roll for The Drop.
    RollDrop {
        card: u8,
    },
    Drop {
        card: u8,
    },
    Mark {
        placed: u8,
    },
    BeginTurn,
    Activate,
    Move {
        figure: FigureId,
    },
    MindShackle,
    Chomp,
    Attack,
    /// Written powers are being played out.
    Power,
    RollClone,
    Clone {
        parent: FigureId,
    },
    EndTurn,
    RollStorm,
    /// The seat's turn to roll the storm's dice.
    Storm,
    Wound {
        skulls: u8,
    },
    EndRound,
    LastStorm,
    Over {
        winners: Winners,
    },
}

/// The turn that is being taken.
#[derive(Debug, Default)]
pub struct Turn {
    pub card: u8,
    /// The figures that may still be picked to move, and how many of them.
    pub unmoved: FigureSet,
    pub moves_left: u8,
    pub actors: ArrayVec<Actor, MAX_ACTORS>,
    /// The actors that have yet to use the power of the present step.
    pub ready: FigureSet,
    pub charged: bool,
    pub throwing_grenades: bool,
    /// Whether a marker gave it, and whether another card has had a turn within it.
    pub is_revealed: bool,
    pub bonded: bool,
    /// Whether the powers that follow it have had their chance.
    pub has_ended: bool,
    pub rolled_blank: bool,
    /// Whether the card takes another after it, and by whose power.
    pub again: Option<(FigureId, PowerId)>,
    /// If it is only a move that a power gives.
    pub free: Option<FreeMove>,
    /// How many may attack, if not all of its actors.
    pub attackers: Option<u8>,
}

clone_by_field! {
    Turn: card, unmoved, moves_left, actors, ready, charged, throwing_grenades, is_revealed, bonded,
    has_ended, rolled_blank, again, free, attackers
}

#[derive(Clone, Copy, Debug)]
pub struct FreeMove {
    /// With none, each figure has its own Move.
    pub spaces: Option<u8>,
    pub unswiped: bool,
    /// Whether it must end with no enemy adjacent.
    pub clear: bool,
}

/// A figure that the turn's marker has activated.
#[derive(Clone, Copy, Debug)]
pub struct Actor {
    pub figure: FigureId,
    pub attacks_left: u8,
    /// The last figure that it attacked.
    pub target: Option<FigureId>,
    /// All that it has attacked, and the wounds that it dealt the last.
    pub attacked: FigureSet,
    pub wounds: u8,
    pub start: Stance,
    /// The written special attack that it has begun, and the dice that it has spent of its pool.
    pub special: Option<u8>,
    pub dice_used: u8,
}

impl Position {
    pub fn empty() -> Self {
        Self {
            figures: [Figure::default(); MAX_FIGURES + 1],
            cards: ArrayVec::new(),
            occupants: [FigureId::NOBODY; MAX_FLOORS],
            occupied: SpaceSet::NONE,
            standing: FigureSet::NONE,
            armies: Default::default(),
            waiting: FigureSet::NONE,
            helpers: FigureSet::NONE,
            glyphs: ArrayVec::new(),
            held: Default::default(),
            landed: Default::default(),
            out: Default::default(),
            round: 0,
            marker: 0,
            first: Seat::default(),
            seat: Seat::default(),
            step: Step::Deploy,
            draft_turn: None,
            turn: Turn::default(),
            last_storm: None,
            spirits: FigureSet::NONE,
            summoners: FigureSet::NONE,
            summoned: None,
            powers: PowerState::default(),
        }
    }

    #[inline]
    pub fn army(&self, seat: Seat) -> FigureSet {
        self.armies[seat.index()]
    }

    #[inline]
    pub fn enemies(&self, seat: Seat) -> FigureSet {
        self.standing - self.army(seat)
    }

    #[inline]
    pub fn card(&self, card: u8) -> &CardInPlay {
        &self.cards[usize::from(card)]
    }

    /// The cards in play, each with its place.
    #[inline]
    pub fn numbered_cards(&self) -> impl Iterator<Item = (u8, &CardInPlay)> + Clone {
        (0..).zip(&self.cards)
    }

    /// A card's figures on the battlefield.
    #[inline]
    pub fn survivors(&self, card: u8) -> FigureSet {
        self.card(card).figures & self.standing
    }

    #[inline]
    pub fn destroyed(&self, card: u8) -> FigureSet {
        self.card(card).figures - self.standing - self.waiting
    }

    #[inline]
    pub fn occupant(&self, space: Space) -> FigureId {
        self.occupants[space.index()]
    }

    #[inline]
    pub fn holds(&self, seat: Seat, glyph: Glyph) -> u8 {
        self.held[seat.index()][glyph as usize]
    }

    /// The glyphs that are still on the battlefield.
    #[inline]
    pub fn lying_glyphs(&self) -> impl Iterator<Item = &GlyphInPlay> {
        self.glyphs.iter().filter(|glyph| !glyph.removed)
    }
}

impl Index<FigureId> for Position {
    type Output = Figure;

    #[inline]
    fn index(&self, figure: FigureId) -> &Figure {
        &self.figures[figure.index()]
    }
}

impl IndexMut<FigureId> for Position {
    #[inline]
    fn index_mut(&mut self, figure: FigureId) -> &mut Figure {
        &mut self.figures[figure.index()]
    }
}
