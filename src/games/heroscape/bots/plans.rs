//! What each figure would head for, and so what a turn is worth to it.

use super::judge::Judge;
use super::weights::Weights;
use crate::games::heroscape::rules::{FigureId, FigureSet};

/// A friend this near to an enemy has use for an aura.
const FIGHTING_DISTANCE: f32 = 10.0;
/// No target is taken to be better than this many usual ones.
const BEST_MATCHUP: f32 = 3.0;

/// A free glyph, or the ice and snow that decide the game.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    /// From each space.
    pub steps: &'a [u8],
    /// What the next move towards it is worth, and one step of that move.
    pub value: f32,
    pub a_step: f32,
    pub glyph: Option<usize>,
}

/// How a figure stands to its nearest enemy.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// The steps that it must go to attack, and those of one move.
    steps: f32,
    speed: f32,
    /// What that attack is worth.
    punch: f32,
    /// Whether it would rather hold its glyph.
    stays: bool,
}

impl Outlook {
    /// What its fighting is worth in a turn that comes after `moves` of its own and `turns` in all.
    #[inline]
    pub fn prospect(self, weights: &Weights, moves: u8, turns: u8) -> f32 {
        let Self { steps, speed, punch, stays } = self;
        let to_go = steps - weights.closing * f32::from(turns);
        let late = to_go - speed * f32::from(moves) - speed;
        let readiness = match (stays, late > 0.0) {
            (true, _) => f32::from(to_go <= 0.0),
            (false, true) => speed / (speed + weights.delay * (late + speed / 2.0)),
            (false, false) => 1.0,
        };
        // Of equals, the nearest moves first, which clears the way for the rest.
        punch * readiness - steps / 100.0
    }
}

impl<'a> Judge<'a> {
    /// The enemy that is nearest by one row of a table, and how near.
    #[inline(always)]
    fn nearest_by(&self, row: &[u8]) -> Option<(FigureId, u8)> {
        let key = |enemy: FigureId| {
            u32::from(row[self.field.figure(enemy).stance.0.index()]) << 8 | enemy.index() as u32
        };
        let nearest = self.enemies.iter().fold(u32::MAX, |nearest, enemy| nearest.min(key(enemy)));
        (nearest != u32::MAX).then(|| (FigureId::new(nearest as u8 as usize), (nearest >> 8) as u8))
    }

    pub fn hexes_to_enemy(&self, figure: FigureId) -> f32 {
        let ranges = self.field.board().range.row(self.field.figure(figure).stance.0);
        self.nearest_by(ranges).map_or(0, |(_, hexes)| hexes).into()
    }

    /// The steps from each space to the enemy that the figure should make for.
    #[inline]
    pub fn quarry(&self, figure: FigureId) -> Option<&'a [u8]> {
        let ([from, onto], space) =
            (self.approaches(self.field.unit(figure)), |id| self.field.figure(id).stance.0);
        let steps = from.row(space(figure));
        let cost = |enemy| f32::from(steps[space(enemy).index()]) - self.weights.hunt * self.held_by(enemy);
        let choices = (self.enemies & self.holders).iter().chain([self.nearest_by(steps)?.0]);
        choices.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).map(|enemy| onto.row(space(enemy)))
    }

    /// The goal that the figure's next move would serve best, leaving out the glyphs whose bits are `taken`.
    /// The glyph that it stands on counts, so that it does not step off only to be drawn back.
    #[inline]
    pub fn goal(&self, figure: FigureId, taken: u32) -> Option<Goal<'a>> {
        let unit = self.field.unit(figure);
        let (at, speed) =
            (self.field.figure(figure).stance.0.index(), f32::from(self.traits(figure).worth.speed.max(1)));
        let mut best: Option<Goal<'a>> = None;
        let mut consider = |steps: &'a [u8], prize: f32, glyph: Option<usize>| {
            let moves = (f32::from(steps[at]) / speed).max(1.0);
            let earned = prize * self.weights.quest / moves;
            let value = if moves > 1.0 { earned } else { prize };
            if value > best.map_or(0.0, |goal| goal.value) {
                best = Some(Goal { steps, value, a_step: earned / speed, glyph });
            }
        };
        let mut open = (self.free_glyphs | self.glyphs_under(figure)) & !taken;
        while open != 0 {
            let index = open.trailing_zeros() as usize;
            open &= open - 1;
            let prize = self.glyph_value(figure, index).unwrap_or(0.0);
            if prize > 0.0 {
                consider(self.way_to_glyph(figure, index), prize, Some(index));
            }
        }
        if self.ice > 0.0 && self.precomputed.to_ice(unit.gait)[at] > 0 {
            consider(self.precomputed.to_ice(unit.gait), self.ice, None);
        }
        best
    }

    /// What the next move towards a goal is worth, beyond what the figure holds now.
    #[inline]
    pub fn gain(&self, figure: FigureId, goal: Goal<'_>) -> f32 {
        (goal.value - self.held_by(figure)).max(0.0)
    }

    /// The nearest enemy, and the steps that the figure must go to attack it.
    #[inline]
    fn nearest(&self, figure: FigureId) -> Option<(FigureId, f32)> {
        let (at, range) = (self.field.figure(figure).stance.0, self.traits(figure).worth.range);
        let (table, reach) = match range {
            0 | 1 => (self.approaches(self.field.unit(figure))[0], 0.0),
            _ => (&self.field.board().range, f32::from(range) * self.weights.sight),
        };
        self.nearest_by(table.row(at)).map(|(enemy, steps)| (enemy, f32::from(steps) - reach))
    }

    /// Those of `figures` that an enemy is near.
    pub fn in_the_fight(&self, figures: FigureSet) -> FigureSet {
        figures.those(|figure| self.hexes_to_enemy(figure) <= FIGHTING_DISTANCE)
    }

    #[inline]
    pub fn outlook(&self, figure: FigureId) -> Outlook {
        let Some((enemy, steps)) = self.nearest(figure) else { return Outlook::default() };
        let (field, weights) = (self.field, self.weights);
        let worth = &self.traits(figure).worth;
        let (me, them, distance) = (field.figure(figure), field.figure(enemy), field.distance(figure, enemy));
        let attack = worth
            .dice
            .saturating_add(field.position.card(me.card).attack)
            .saturating_add(u8::from(me.level > them.level));
        let defense = field.unit(enemy).defense + u8::from(them.level > me.level);
        let fit = self.harm(self.stake(enemy), attack, defense, false) / worth.blow;
        let punch = worth.punch * (1.0 + weights.matchup * (fit.min(BEST_MATCHUP) - 1.0));
        let bonus = weights.engaged * f32::from(distance == 1) + weights.shooter * f32::from(worth.range > 1);
        let (speed, stays) = (worth.speed.max(1).into(), self.held_by(figure) > worth.punch);
        Outlook { steps, speed, punch: punch * (1.0 + bonus), stays }
    }

    /// What picking a figure to move now is worth.
    #[inline]
    pub fn urgency(&self, figure: FigureId) -> f32 {
        let errand = self.goal(figure, 0).map_or(0.0, |goal| self.gain(figure, goal));
        self.outlook(figure).prospect(self.weights, 0, 0) + errand
    }
}
