//! A game as others see it: in words, as a picture, and as JSON for bots.

mod json;
mod labels;
mod powers;
mod scene;
mod words;

pub use json::{setup_json, view_json};
pub use scene::scene;
pub use words::tell;

use super::rules::{Field, FigureId};

impl Field<'_> {
    /// A hero's name, or a squad's with the figure's number in it.
    fn name(self, figure: FigureId) -> String {
        let name = &self.unit(figure).name;
        self.number(figure).map_or_else(|| name.clone(), |number| format!("{name} {number}"))
    }

    fn number(self, figure: FigureId) -> Option<usize> {
        let card = self.figure(figure).card;
        let first = self.position.figures.iter().position(|other| other.card == card)?;
        (self.unit(figure).figures > 1 || self.position.card(card).copies > 1)
            .then(|| figure.index() - first + 1)
    }

    fn card_name(&self, card: u8) -> &str {
        &self.game.unit(self.position.card(card).unit).name
    }
}
