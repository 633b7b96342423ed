//! What one seat can see, and the games that might lie behind it.

use super::{Board, DICE, SHUFFLE, Stage, State, Valhalla};
use crate::engine::{Luck, Seat};
use crate::games::valhalla::cards::{Card, MOST_DESIGNS};

/// The board, one's own cards, and the sizes of the other piles.
#[derive(Clone, Copy)]
pub struct View<'a> {
    state: &'a State,
    pub seat: Seat,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn new(state: &'a State, seat: Seat) -> Self {
        Self { state, seat }
    }

    #[inline]
    pub fn board(&self) -> &'a Board {
        &self.state.board
    }

    #[inline]
    pub fn hand(&self) -> &'a [Card] {
        self.state.hand(self.seat)
    }

    #[inline]
    pub fn hand_size(&self, seat: Seat) -> usize {
        self.state.hand(seat).len()
    }

    #[inline]
    pub fn deck_size(&self) -> usize {
        self.state.deck.len()
    }

    /// The cards that this seat has just drawn.
    pub fn drawn(&self) -> &'a [Card] {
        if self.is_deciding() { &self.state.drawn } else { &[] }
    }

    /// The bottom card of the deck, while this seat looks at it.
    pub fn bottom_card(&self) -> Option<Card> {
        self.state.deck.first().copied().filter(|_| self.is_deciding() && self.board().stage == Stage::Look)
    }

    fn is_deciding(&self) -> bool {
        self.board().deciding == self.seat
    }

    /// Deals all the cards that this seat cannot see anew.
    pub(super) fn resample(&self, game: &Valhalla, luck: Luck) -> State {
        let mut state = State { luck, dice: luck.stream([DICE]), ..self.state.clone() };
        let (sees_bottom, sees_drawn) = (usize::from(self.bottom_card().is_some()), self.is_deciding());
        let mut each_hidden = |visit: &mut dyn FnMut(&mut [Card])| {
            let others = Seat::all(game.players).filter(|&seat| seat != self.seat);
            others.for_each(|seat| visit(&mut state.hands[seat.index()]));
            visit(&mut state.deck[sees_bottom..]);
            visit(&mut state.removed);
            if !sees_drawn {
                visit(&mut state.drawn);
            }
        };
        // Sorted first, or where they really lie would show through the shuffle.
        let mut counts = [0u16; MOST_DESIGNS];
        each_hidden(&mut |pile| pile.iter().for_each(|card| counts[card.index()] += 1));
        let mut unseen = super::Pile::new();
        for card in game.cards.all() {
            (0..counts[card.index()]).for_each(|_| unseen.push(card));
        }
        luck.stream([SHUFFLE]).shuffle(&mut unseen);
        let mut rest = &unseen[..];
        each_hidden(&mut |pile| {
            let (dealt, left) = rest.split_at(pile.len());
            pile.copy_from_slice(dealt);
            rest = left;
        });
        state
    }
}
