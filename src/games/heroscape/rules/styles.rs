//! Games that show which style of army a map favours, against a plain map of the same size.

use super::dice::Purpose;
use super::{Heroscape, Play, State, Unit};
use crate::engine::{Luck, Seat};
use crate::games::SideGames;
use crate::games::heroscape::content::Army;
use crate::input::BadInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Shooters,
    Flyers,
    Melee,
}

impl Style {
    pub const ALL: [Self; 3] = [Self::Shooters, Self::Flyers, Self::Melee];

    pub(super) fn of(unit: &Unit) -> Self {
        match (unit.powers.flying, unit.range) {
            (true, _) => Self::Flyers,
            (false, 2..) => Self::Shooters,
            (false, _) => Self::Melee,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Shooters => "Shooters",
            Self::Flyers => "Flyers",
            Self::Melee => "Melee",
        }
    }

    pub fn metric(self) -> String {
        format!("favours.{}", self.label().to_lowercase())
    }
}

impl Heroscape {
    /// The styles that the pool has cards of.
    pub fn styles(&self) -> impl Iterator<Item = Style> {
        let is_sold =
            |style: &Style| self.setup.pool.iter().any(|&card| Style::of(self.unit(card)) == *style);
        Style::ALL.into_iter().filter(is_sold)
    }

    /// Styles are compared only where every army is random.
    pub fn compares_styles(&self) -> bool {
        self.setup.map_report
            && self.setup.sides.iter().all(|side| side.army == Army::Random)
            && self.styles().next().is_some()
    }

    /// In each, one seat draws its army from one style as far as it can, and the others draw from the whole pool.
    pub(crate) fn style_games(&self) -> Result<SideGames<Self>, BadInput> {
        let mut plain = self.setup.clone();
        let zones: Vec<_> = plain.sides.iter().map(|side| side.zone.clone()).collect();
        let (map, zones) = plain.map.flattened(&zones);
        plain.sides.iter_mut().zip(zones).for_each(|(side, zone)| side.zone = zone);
        (plain.map, plain.glyphs) = (map, Vec::new());
        let treatments = self.styles().map(|style| (style.metric(), style.label())).collect();
        Ok(SideGames { reference: Self::new(plain)?, treatments, start })
    }
}

fn start(game: &Heroscape, treatment: usize, treated: Seat, luck: Luck) -> State {
    let (style, mut state) = (game.styles().nth(treatment), game.blank(luck));
    let mut play = Play { game, state: &mut state, observer: &mut (), fallen: false };
    play.muster(|seat| {
        let mut stream = Purpose::Army.stream(luck, seat, 0);
        Some(game.random_army(seat, style.filter(|_| seat == treated), &mut stream).cards())
    });
    play.advance();
    state
}
