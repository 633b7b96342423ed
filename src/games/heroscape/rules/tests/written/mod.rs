//! The powers that are written in the vocabulary, on the cards that have them.

mod dice;
mod harm;
mod moves;
mod own;
mod placing;
mod specials;
mod turns;

use super::*;
use crate::games::heroscape::content::effects::{Stat, Trigger};

/// A flat field with cards as in `1 Grimnak 0 1, 2 Zettian 2 2/1`: a seat, a name, and each hex by its column, with its
/// row if that is not the first.
fn arena(layout: &str) -> Arena {
    layout.split(", ").fold(Arena::flat(14, 3), |arena, card| {
        let words: Vec<&str> = card.split(' ').collect();
        let hex = |word: &&str| {
            let (column, row) = word.split_once('/').unwrap_or((word, "0"));
            (column.parse().unwrap(), row.parse().unwrap())
        };
        arena.with(
            words[0].parse().unwrap(),
            &words[1].replace('_', " "),
            &words[2..].iter().map(hex).collect::<Vec<_>>(),
        )
    })
}

fn bout(layout: &str) -> TestGame {
    arena(layout).bout()
}

/// A hex of the first row.
const fn at(column: i16) -> At {
    (column, 0)
}

impl TestGame {
    /// Plays the powers that come at the start of a game.
    fn begun(mut self) -> Self {
        self.play(|play| play.fire_for_every_card(Trigger::GameStart));
        self.from(Step::Mark { placed: 0 })
    }

    /// The columns of the figures that the present decision offers as targets of a written power.
    fn offers(&self) -> Vec<i16> {
        let targets = self
            .legal()
            .into_iter()
            .filter_map(|it| if let Action::Use { target, .. } = it { target } else { None });
        let mut columns: Vec<i16> =
            targets.map(|it| self.hex_of(self.state.position[it].stance.0).0).collect();
        columns.sort_unstable();
        columns.dedup();
        columns
    }

    /// Uses the first written power that is offered for the figure on a hex, with the most dice.
    #[track_caller]
    fn pick(self, on: At) -> Self {
        let uses = self
            .legal()
            .into_iter()
            .filter(|it| matches!(*it, Action::Use { target, .. } if target == Some(self.at(on))));
        let key = |it: &Action| {
            if let Action::Use { power, dice, figure, .. } = *it {
                (figure.index(), power, !dice)
            } else {
                (0, 0, 0)
            }
        };
        let action = uses.min_by_key(key).expect("it is offered");
        self.act(action)
    }

    /// Takes the last legal action, which accepts where a power may be declined.
    fn accept(self) -> Self {
        let action = *self.legal().last().unwrap();
        self.act(action)
    }

    fn accept_all(mut self) -> Self {
        while self.step() == Step::Power {
            self = self.accept();
        }
        self
    }

    /// The name of the card whose turn it is.
    fn acting(&self) -> &str {
        &self.game.unit(self.state.position.card(self.state.position.turn.card).unit).name
    }

    fn extra_turns(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::ExtraTurn { .. })).count()
    }

    /// Passes until a written power asks something, or the marker's turn is over.
    fn until_asked(self) -> Self {
        let turns =
            |bout: &Self| bout.events.iter().filter(|it| matches!(it, Event::TurnBegan { .. })).count();
        let begun = turns(&self);
        self.idle_until(|bout| bout.step() == Step::Power || turns(bout) > begun)
    }

    /// Puts all the second seat's markers on the second card.
    fn marked(mut self) -> Self {
        (self.state.orders[1], self.state.position.cards[1].markers) = ([Some(1); 4], 4);
        self
    }

    /// Plays what follows a normal attack that deals so many wounds, outside any turn.
    fn struck(mut self, from: At, to: At, wounds: u8) -> Self {
        let (figure, target) = (self.at(from), self.at(to));
        let (attack, defense) = (Roll { dice: 8, hits: wounds }, Roll { dice: 1, hits: 0 });
        let event = Event::Attacked { figure, target, kind: AttackKind::Normal, attack, defense, wounds };
        self.play(|play| play.wound(target, wounds, event, Cause::Attack, Some(figure)));
        self.from(Step::Mark { placed: 0 })
    }

    /// Every roll of a written power so far.
    fn rolls(&self) -> Vec<u8> {
        let roll = |event: &Event| if let Event::Used { roll, .. } = event { *roll } else { None };
        self.events.iter().filter_map(roll).collect()
    }

    /// The hexes that the present decision offers to put a figure on, in order.
    fn places(&self) -> Vec<At> {
        let hex = |it| if let Action::Place { on } = it { Some(self.hex_of(on.0)) } else { None };
        let mut hexes: Vec<At> = self.legal().into_iter().filter_map(hex).collect();
        hexes.sort_unstable();
        hexes
    }

    #[track_caller]
    fn put(self, on: At) -> Self {
        let on = Stance::on(self.space(on));
        self.act(Action::Place { on })
    }

    /// The columns of the figures that a power is letting move.
    fn movers(&self) -> Vec<i16> {
        let position = &self.state.position;
        let movers = position.turn.unmoved.iter().filter(|_| position.turn.free.is_some());
        movers.map(|it| self.hex_of(position[it].stance.0).0).collect()
    }

    /// The spaces of each move that a power gives from here on. Nobody uses them.
    fn free_moves(mut self) -> Vec<u8> {
        let mut spaces = Vec::new();
        while self.state.position.turn.free.is_some() {
            if let Step::Move { figure } = self.step() {
                spaces.push(self.field().allowance(figure));
            }
            let first = self.legal()[0];
            self = self.act(first);
        }
        spaces
    }

    /// Asserts that a power has `worked` just when the first d20 of `play` is `least` or more. Returns such a try.
    #[track_caller]
    fn assert_needs(&self, least: u8, play: impl Fn(Self) -> Self, worked: impl Fn(&Self) -> bool) -> Self {
        let tries: Vec<Self> = self.tries(150).map(play).collect();
        for bout in &tries {
            assert_eq!(worked(bout), bout.rolls()[0] >= least, "on {:?}", bout.rolls());
        }
        assert!(tries.iter().any(|bout| bout.rolls()[0] == least - 1));
        tries.into_iter().find(|bout| bout.rolls()[0] == least).expect("the least roll comes up")
    }

    fn is_asked(&self) -> bool {
        self.step() == Step::Power
    }

    /// Asserts the chance that `happens`, over fewer tries than a rule of its own gets.
    #[track_caller]
    fn assert_odds(&self, exact: f64, happens: impl Fn(Self) -> bool) {
        assert_rate(self.tries(1_500).map(happens).filter(|&happened| happened).count(), 1_500, exact);
    }
}
