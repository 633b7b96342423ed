use serde::Serialize;

use crate::engine::{Seat, Winners};

/// Only a game that has stalled has more events than this, and its page stops there.
pub(crate) const MOST_SCENES: usize = 10_000;

/// What a replay page shows beside one event. Hidden cards may be shown: no bot sees a scene.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Scene {
    /// What stands on the board, drawn in order.
    pub(crate) pieces: Vec<Piece>,
    /// Moves and attacks on the board, each from one point to another.
    pub(crate) arrows: Vec<[[f32; 2]; 2]>,
    pub(crate) dice: Vec<Row>,
    pub(crate) panels: Vec<Panel>,
}

impl Scene {
    /// Adds a row of dice, such as "Attack" with a token for each face.
    pub fn dice(mut self, label: impl Into<String>, faces: impl IntoIterator<Item = Token>) -> Self {
        self.dice.push(Row::new(label, faces));
        self
    }

    /// Adds a box for one seat, or for what the seats share.
    pub fn panel(mut self, panel: Panel) -> Self {
        self.panels.push(panel);
        self
    }

    /// The same once the game is over: its dice and arrows are gone, and only the winners' panels are lit.
    pub(super) fn at_end(&self, winners: Winners) -> Self {
        let has_won = |panel: &Panel| winners.seats().any(|seat| panel.seat == Some(seat));
        let panels = self.panels.iter().map(|panel| panel.clone().lit(has_won(panel))).collect();
        let pieces = self.pieces.iter().map(|piece| Piece { lit: false, ..piece.clone() }).collect();
        Self { pieces, panels, ..Self::default() }
    }
}

/// A figure or a marker on the board.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Piece {
    /// The centre of each space that it covers, in the board's units.
    pub at: Vec<[f32; 2]>,
    /// Its owner, whose colour it takes. A piece with none is drawn as a marker.
    pub seat: Option<Seat>,
    /// Two or three characters for its face.
    pub text: String,
    /// One or two characters for its corner, such as its wounds.
    pub badge: String,
    /// What pointing at it says.
    pub name: String,
    /// Whether the event is about it.
    pub lit: bool,
}

/// A box of text and cards in a [`Scene`].
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    pub(crate) title: String,
    pub(crate) seat: Option<Seat>,
    pub(crate) lit: bool,
    pub(crate) meter: Option<[f32; 2]>,
    pub(crate) rows: Vec<Row>,
}

impl Panel {
    /// A box for what no seat owns.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), seat: None, lit: false, meter: None, rows: Vec::new() }
    }

    /// A box with a seat's name and colour.
    pub fn of(seat: Seat) -> Self {
        Self { seat: Some(seat), ..Self::new(seat.to_string()) }
    }

    /// Makes it stand out, as on its seat's turn.
    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    /// Gives it a bar that is filled to `value` of `most`.
    pub fn meter(self, value: f32, most: f32) -> Self {
        Self { meter: Some([value, most]), ..self }
    }

    /// Adds a line of text.
    pub fn line(self, text: impl Into<String>) -> Self {
        self.row(text, [])
    }

    /// Adds a line of text with cards after it, such as "Squad".
    pub fn row(mut self, label: impl Into<String>, cards: impl IntoIterator<Item = Token>) -> Self {
        self.rows.push(Row::new(label, cards));
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Row {
    pub label: String,
    pub tokens: Vec<Token>,
}

impl Row {
    fn new(label: impl Into<String>, tokens: impl IntoIterator<Item = Token>) -> Self {
        Self { label: label.into(), tokens: tokens.into_iter().collect() }
    }
}

/// A card or a die in a [`Scene`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Token {
    text: String,
    note: String,
    lit: bool,
    spent: bool,
}

impl Token {
    /// `text` is a card's name, or a die's face.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), note: String::new(), lit: false, spent: false }
    }

    /// Adds small print under the text.
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Makes it stand out, as a hit or an active card.
    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    /// Greys it out, as used or destroyed.
    pub fn spent(self, spent: bool) -> Self {
        Self { spent, ..self }
    }
}
