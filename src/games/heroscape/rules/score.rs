//! The game's own simple score, which `greedy` plays by.

use super::Field;
use crate::engine::{Game, Seat};

/// What a glyph that is held counts for, and each hex between a figure and the middle of its enemies.
const GLYPH: f32 = 15.0;
const HEX: f32 = 0.5;

impl Field<'_> {
    /// Printed points by the share of Life that is left, less the enemies', with glyphs held and ground gained.
    pub(super) fn score(self, seat: Seat) -> f32 {
        let (position, others) = (self.position, (self.game.seats() - 1) as f32);
        let points = (position.standing | position.waiting).iter().map(|id| {
            let (figure, unit) = (self.figure(id), self.unit(id));
            let share = f32::from(figure.life) / (f32::from(unit.life) * f32::from(unit.figures));
            f32::from(unit.points) * if figure.owner == seat { share } else { -share / others }
        });
        let (army, enemies) = (position.army(seat), position.enemies(seat));
        let glyphs =
            army.those(|figure| position.lying_glyphs().any(|g| self.figure(figure).stance.covers(g.space)));
        let centre = |figure| self.board().hex(self.figure(figure).stance.0).centre();
        let sum = enemies.iter().map(centre).fold([0.0; 2], |[x, y], at| [x + at[0], y + at[1]]);
        let middle = sum.map(|sum| sum / enemies.len().max(1) as f32);
        let hexes = army.iter().map(centre).map(|[x, y]| (x - middle[0]).abs().max((y - middle[1]).abs()));
        let distance: f32 = if enemies.is_empty() { 0.0 } else { hexes.sum() };
        points.sum::<f32>() + GLYPH * glyphs.len() as f32 - HEX * distance
    }
}
