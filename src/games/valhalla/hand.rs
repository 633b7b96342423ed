//! A player's hand.

use std::ops::Deref;

use super::cards::{Card, Cards, Kind, Pile};

/// Cards grouped by kind, so that those which can be played now are found without a search.
#[derive(Clone, Debug, Default)]
pub struct Hand {
    cards: Pile,
    /// Where each kind starts, and where the last ends.
    starts: [u16; Kind::ALL.len() + 1],
}

impl Hand {
    #[inline]
    pub fn of(&self, kind: Kind) -> &[Card] {
        &self.cards[self.starts[kind as usize].into()..self.starts[kind as usize + 1].into()]
    }

    #[inline]
    pub fn add(&mut self, card: Card, cards: &Cards) {
        let (kind, mut place) = (cards[card].kind as usize, self.cards.len());
        self.cards.push(card);
        self.starts[Kind::ALL.len()] += 1;
        // It changes places with the first card of each later kind.
        for later in (1..Kind::ALL.len()).rev() {
            let to = if later > kind { self.starts[later].into() } else { place };
            self.cards.swap(place, to);
            self.starts[later] += u16::from(later > kind);
            place = to;
        }
    }

    /// Takes out one copy of `card`, which must be there.
    #[inline]
    pub fn take(&mut self, card: Card, cards: &Cards) {
        let kind = cards[card].kind;
        let found =
            self.of(kind).iter().position(|&held| held == card).expect("a legal action names a card in hand");
        let mut place = usize::from(self.starts[kind as usize]) + found;
        // It changes places with the last card of its own kind, and then of each later one.
        for next in 1..=Kind::ALL.len() {
            self.starts[next] -= u16::from(next > kind as usize);
            let to = if next > kind as usize { self.starts[next].into() } else { place };
            self.cards.swap(place, to);
            place = to;
        }
        self.cards.pop();
    }

    pub fn clear(&mut self) {
        self.cards.clear();
        self.starts = Default::default();
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards
    }
}
