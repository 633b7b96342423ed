//! What a seat can see, and a guess at the rest.

use arrayvec::ArrayVec;

use super::{Heroscape, Orders, Position, State, Step, TURNS};
use crate::engine::{Game, Luck, Seat, Stream};

/// The position and one seat's own orders. Of other seats' markers it shows only which cards they lie on.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub position: &'a Position,
    pub seat: Seat,
    pub orders: Orders,
}

impl View<'_> {
    pub(super) fn resample(&self, game: &Heroscape, luck: Luck) -> State {
        // One part of the key sets it apart from the streams of play, which have two.
        let mut dice = luck.stream([0]);
        let mut orders = <[Orders; _]>::default();
        for seat in Seat::all(game.seats()) {
            orders[seat.index()] =
                if seat == self.seat { self.orders } else { self.guess(game, seat, &mut dice) };
        }
        State { position: self.position.clone(), orders, luck, dice }
    }

    fn guess(&self, game: &Heroscape, seat: Seat, stream: &mut Stream) -> Orders {
        let position = self.position;
        let own = position.numbered_cards().filter(|&(card, _)| position.home(card) == seat);
        let mut orders = Orders::default();
        if let Step::Mark { .. } = position.step {
            // Markers are placed all at once, so those of the seats before are not seen at all.
            let living =
                own.filter(|&(card, _)| seat < position.seat && !position.survivors(card).is_empty());
            let count = living.clone().count();
            if count > 0 {
                orders = orders.map(|_| living.clone().nth(stream.below(count)).map(|(card, _)| card));
            }
            return orders;
        }
        let place = |seat: Seat| (seat.index() + game.seats() - position.first.index()) % game.seats();
        let (now, step) = position.root();
        let has_begun = place(seat) < place(now) + usize::from(step != Step::BeginTurn);
        let revealed = usize::from((position.marker + u8::from(has_begun)).min(TURNS));
        let marked = own.flat_map(|(index, card)| std::iter::repeat_n(Some(index), card.markers.into()));
        let hidden: ArrayVec<_, { TURNS as usize + 1 }> = marked.take(orders.len() - revealed).collect();
        orders[revealed..][..hidden.len()].copy_from_slice(&hidden);
        stream.shuffle(&mut orders[revealed..]);
        orders
    }
}
