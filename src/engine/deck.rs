//! What a game tells the engine about its deck, so that each card's swing can be measured.

use super::Game;

/// A card of the deck. Its copies are all alike.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct DeckCard {
    pub name: String,
    /// Its name as keys and metrics write it.
    pub key: String,
    pub copies: u16,
    /// Whether the user wrote it.
    pub is_own: bool,
    /// What is printed on it, in a few words. A card has changed if this has.
    pub printed: String,
    /// Its group under each way to sort cards.
    pub groups: Vec<CardGroup>,
    /// What it takes to use the card.
    pub cost: Option<u8>,
    pub numbers: Vec<CardNumber>,
}

/// Cards that have something in common, such as the clan of the wolves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CardGroup {
    /// The way to sort, such as `clan`.
    pub by: &'static str,
    pub name: String,
    /// Its name as metrics write it.
    pub key: String,
}

/// A number on a card, of which more makes the card better.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CardNumber {
    pub name: &'static str,
    /// The key by which a study changes it.
    pub key: String,
    pub value: i32,
    pub most: i32,
}

/// What can happen to a copy of a card. Each must have been seen before anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CardUse {
    Seen,
    Kept,
    Played,
    /// The only one that can happen to a copy more than once.
    Activated,
    Scored,
    /// Discarded as soon as it was drawn.
    ThrownAway,
}

impl CardUse {
    pub const ALL: [Self; 6] =
        [Self::Seen, Self::Kept, Self::Played, Self::Activated, Self::Scored, Self::ThrownAway];

    pub fn name(self) -> &'static str {
        ["seen", "kept", "played", "activated", "scored", "thrown_away"][self as usize]
    }
}

/// A game's deck. Cards are named by their places in [`Deck::cards`].
pub(crate) trait Deck<G: Game>: Send + Sync {
    fn cards(&self, game: &G) -> Vec<DeckCard>;

    /// What a card's cost is counted in, such as "Weapon symbols".
    fn cost_name(&self) -> &'static str;

    /// No game draws more cards than this.
    fn most_draws(&self, game: &G) -> usize;

    /// How many cards the deciding seat has just drawn. Each draw counts at one decision only.
    fn just_drawn(&self, game: &G, state: &G::State) -> usize;

    /// Puts a new copy of `card` in place of one of those, which leaves the game.
    fn swap_in(&self, game: &G, state: &mut G::State, drawn: usize, card: usize);

    /// Tells `note` what `event` did with which cards.
    fn note_uses(&self, game: &G, state: &G::State, event: G::Event, note: &mut dyn FnMut(usize, CardUse));
}
