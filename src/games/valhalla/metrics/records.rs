//! The tables of players and of cards that `--records` writes.

use crate::engine::{CardUse, MAX_SEATS, Seat, Winners};
use crate::games::valhalla::draws::uses;
use crate::games::valhalla::rules::{Event, Role, State, Valhalla};
use crate::stats::{Column, MetricList, Rows, Scorecard};

const USES: usize = CardUse::ALL.len();

#[derive(Clone)]
pub struct Records {
    players: Rows<10>,
    cards: Rows<{ 2 + USES }>,
    /// By card, seat and [`CardUse`]. It is empty unless records are kept.
    uses: Vec<[[i32; USES]; MAX_SEATS]>,
    /// By seat: its attacks, its defences, and how many of them it won.
    battles: [[i32; 3]; MAX_SEATS],
}

impl Records {
    pub fn declare(game: &Valhalla, list: &mut MetricList) -> Self {
        let mut players = [
            "player",
            "winner",
            "final_glory",
            "shields_left",
            "shields_captured",
            "cards_in_valhalla",
            "cards_in_hand",
            "attacks",
            "defences",
            "battles_won",
        ]
        .map(Column::number);
        players[1] = Column::flag("winner");
        let cards = std::array::from_fn(|index| match index {
            0 => Column::number("holder"),
            1 => Column::named("card", game.cards.all().map(|card| game.cards.name(card))),
            _ => Column::number(CardUse::ALL[index - 2].name()),
        });
        Self {
            uses: vec![Default::default(); if list.recording { game.cards.all().count() } else { 0 }],
            players: list.table("players", players),
            cards: list.table("cards", cards),
            battles: Default::default(),
        }
    }

    #[inline]
    pub fn event(&mut self, state: &State, event: Event) {
        if self.uses.is_empty() {
            return;
        }
        uses(state, event, |seat, card, what| self.uses[card.index()][seat.index()][what as usize] += 1);
        if let Event::Won { winner } = event {
            for role in Role::BOTH {
                let battles = &mut self.battles[state.board.battle[role].seat.index()];
                battles[role as usize] += 1;
                battles[2] += i32::from(role == winner);
            }
        }
    }

    #[inline]
    pub fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners, card: &mut Scorecard) {
        if self.uses.is_empty() {
            return;
        }
        for seat in Seat::all(game.players) {
            let (own, number) = (&state.board[seat], seat.number() as i32);
            let [attacks, defences, won] = std::mem::take(&mut self.battles[seat.index()]);
            let scored = state.board.valhalla.iter().filter(|entry| entry.0 == seat).count() as i32;
            let (is_winner, held) = (winners.share(seat) > 0, state.hand(seat).len() as i32);
            let [shields, captured] = [own.shields, own.captured].map(i32::from);
            self.players.push(|| {
                [
                    number,
                    is_winner.into(),
                    own.glory.into(),
                    shields,
                    captured,
                    scored,
                    held,
                    attacks,
                    defences,
                    won,
                ]
            });
            for (index, uses) in (0..).zip(&mut self.uses) {
                let uses = std::mem::take(&mut uses[seat.index()]);
                if uses != [0; USES] {
                    self.cards.push(|| {
                        std::array::from_fn(|at| if at < 2 { [number, index][at] } else { uses[at - 2] })
                    });
                }
            }
        }
        self.players.finish(card);
        self.cards.finish(card);
    }
}
