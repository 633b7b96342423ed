//! What a power does to a card: its markers, its owner, and its own powers and traits.

use super::Run;
use super::deeds::Flow;
use crate::engine::{Game, Observer, Seat};
use crate::games::heroscape::content::CardId;
use crate::games::heroscape::content::effects::{Deed, Span};
use crate::games::heroscape::rules::{Action, Change, Event, FigureId, Heroscape, Play, TURNS};

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn change_card(&mut self, run: &mut Run, deed: Deed, action: Option<Action>) -> Flow {
        let is_own = matches!(deed, Deed::Defect(_) | Deed::RevealDecoy);
        let figure = if is_own { run.scene.holder } else { run.scene.target };
        if figure == FigureId::NOBODY {
            return Flow::Stop;
        }
        let position = &mut self.state.position;
        let (card, own_card) = (position[figure].card, position[run.scene.holder].card);
        let change = match deed {
            Deed::Remember => {
                position.cards[usize::from(own_card)].chosen = Some(card);
                Change::Chosen
            }
            Deed::RevealDecoy => {
                let decoy = &mut self.state.orders[position.home(card).index()][usize::from(TURNS)];
                match action {
                    _ if *decoy != Some(card) => return Flow::Stop,
                    None => return Flow::Wait,
                    Some(Action::Pass) => return Flow::Stop,
                    Some(_) => *decoy = None,
                }
                position.cards[usize::from(card)].markers -= 1;
                Change::DecoyRevealed
            }
            Deed::RemoveMarkers { .. } if position.card(card).markers == 0 => return Flow::Next,
            Deed::RemoveMarkers { all: true } => {
                self.remove_markers(card);
                Change::MarkersLost
            }
            Deed::RemoveMarkers { all: false } => {
                self.remove_marker(card);
                Change::MarkerLost
            }
            Deed::TakeControl => {
                self.take_card(card, run.seat);
                Change::Taken
            }
            Deed::Defect(span) => {
                let (seats, out) = (self.game.seats(), position.out);
                let others = std::iter::successors(Some(run.seat.next(seats)), |seat| Some(seat.next(seats)));
                let Some(to) = others.take(seats - 1).find(|seat| !out[seat.index()]) else {
                    return Flow::Stop;
                };
                if span == Span::Game {
                    self.take_card(card, to);
                } else if position.powers.loan.is_none() && position.turn.card == card {
                    position.seat = to;
                    self.lend(card, to);
                } else {
                    return Flow::Stop;
                }
                Change::Taken
            }
            Deed::Negate => {
                self.negate(card);
                Change::Negated
            }
            Deed::Become(guise) => {
                let words = &self.game.power(run.scene.power).rule.guises[guise];
                let guise = self.game.guises.iter().position(|known| known == words).unwrap_or(0) + 1;
                self.alter(card, |way| way % 2 + 2 * guise);
                Change::Altered
            }
            _ => return Flow::Next,
        };
        self.tell(run, None, true);
        self.emit(Event::CardChanged { figure, change });
        Flow::Next
    }

    /// Takes a card's powers away for the rest of the game.
    pub(crate) fn negate(&mut self, card: u8) {
        self.alter(card, |way| way | 1);
        let position = &mut self.state.position;
        position.helpers -= position.card(card).figures;
    }

    /// Gives a card's figures another of its forms.
    fn alter(&mut self, card: u8, change: impl Fn(usize) -> usize) {
        let (position, cards) = (&mut self.state.position, self.game.setup.cards.len());
        for figure in position.card(card).figures {
            let way = change(usize::from(position[figure].form) / cards);
            position[figure].form = position[figure].unit + (way * cards) as CardId;
        }
    }

    /// Takes one unrevealed marker off a card, at random.
    pub(crate) fn remove_marker(&mut self, card: u8) {
        let position = &mut self.state.position;
        let (markers, seat) = (position.card(card).markers, position.home(card));
        if markers > 0 {
            // Those that are revealed come first.
            let on_card =
                self.state.orders[seat.index()].iter_mut().rev().filter(|order| **order == Some(card));
            on_card.skip(self.state.dice.below(markers.into())).take(1).for_each(|order| *order = None);
            position.cards[usize::from(card)].markers -= 1;
        }
    }

    fn remove_markers(&mut self, card: u8) {
        let seat = self.state.position.home(card);
        self.state.position.cards[usize::from(card)].markers = 0;
        self.state.orders[seat.index()].iter_mut().for_each(|order| *order = order.filter(|&on| on != card));
    }

    /// A card changes sides for good, and loses its markers.
    pub(crate) fn take_card(&mut self, card: u8, taker: Seat) {
        self.remove_markers(card);
        let position = &mut self.state.position;
        if let Some(loan) = position.powers.loan.as_mut().filter(|loan| loan.card == card && loan.depth > 0) {
            loan.owner = taker;
        }
        self.hand_over(card, taker);
        self.fallen = true;
    }

    pub(super) fn hand_over(&mut self, card: u8, to: Seat) {
        let position = &mut self.state.position;
        let (from, taken) = (position.card(card).owner, position.survivors(card));
        position.armies[from.index()] -= taken;
        position.armies[to.index()] |= taken;
        position.card(card).figures.iter().for_each(|figure| position[figure].owner = to);
        position.cards[usize::from(card)].owner = to;
        self.count_glyphs();
    }
}
