//! The powers that are written in the vocabulary, on the cards that have them.

mod dice;
mod harm;
mod moves;
mod own;
mod specials;
mod turns;

use super::*;
use crate::games::heroscape::content::effects::Trigger;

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

fn bout(layout: &str) -> Bout {
    arena(layout).bout()
}

/// A hex of the first row.
const fn at(column: i16) -> At {
    (column, 0)
}

impl Bout {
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

    /// Asserts the chance that `happens`, over fewer tries than a rule of its own gets.
    #[track_caller]
    fn assert_odds(&self, exact: f64, happens: impl Fn(Self) -> bool) {
        assert_rate(self.tries(1_500).map(happens).filter(|&happened| happened).count(), 1_500, exact);
    }
}
