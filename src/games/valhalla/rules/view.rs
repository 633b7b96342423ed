//! What one seat can see, and the games that might lie behind it.

use super::{Board, DICE, SHUFFLE, Stage, State, Valhalla};
use crate::engine::{Luck, Seat};
use crate::games::valhalla::cards::{Card, MOST_DESIGNS, Pile};
use crate::games::valhalla::hand::Hand;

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
    pub fn hand(&self) -> &'a Hand {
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
        // Each field is named, so that a new one cannot be copied from the real game unnoticed. The hidden piles
        // lend only their sizes: every card of them is dealt again below.
        let State { board, hands, drawn, deck, removed, luck: _, dice: _ } = self.state.clone();
        let mut state = State { board, hands, drawn, deck, removed, luck, dice: luck.stream([DICE]) };
        let drawn = if self.is_deciding() { &mut [][..] } else { &mut state.drawn };
        let piles = [&mut state.deck[usize::from(self.bottom_card().is_some())..], &mut state.removed, drawn];
        // Sorted first, or where they really lie would show through the shuffle.
        let mut counts = [0u16; MOST_DESIGNS];
        let hands = game.others(self.seat).map(|seat| &self.state.hand(seat)[..]);
        hands.chain(piles.iter().map(|pile| &pile[..])).flatten().for_each(|card| counts[card.index()] += 1);
        let mut unseen = Pile::new();
        for card in game.cards.all() {
            (0..counts[card.index()]).for_each(|_| unseen.push(card));
        }
        luck.stream([SHUFFLE]).shuffle(&mut unseen);
        let mut dealt = unseen.iter().copied();
        piles.into_iter().flatten().zip(&mut dealt).for_each(|(place, card)| *place = card);
        for seat in game.others(self.seat) {
            let hand = &mut state.hands[seat.index()];
            hand.clear();
            dealt.by_ref().take(self.hand_size(seat)).for_each(|card| hand.add(card, &game.cards));
        }
        state
    }
}
