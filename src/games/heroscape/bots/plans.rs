//! What each figure would head for, and so what a marker on its card is worth.

use arrayvec::ArrayVec;

use super::judge::{Judge, chance_of};
use crate::games::heroscape::content::MAX_SQUAD;
use crate::games::heroscape::rules::{FigureId, FigureSet, Orders};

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

impl<'a> Judge<'a> {
    /// How much is left of a turn's value when `steps` must be gone with moves of `speed`.
    #[inline]
    fn readiness(&self, steps: f32, speed: f32) -> f32 {
        let late = steps - speed;
        if late > 0.0 { speed / (speed + self.weights.delay * (late + speed / 2.0)) } else { 1.0 }
    }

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
        let (position, unit) = (self.field.position, self.field.unit(figure));
        let (at, speed) = (self.field.figure(figure).stance.0.index(), f32::from(unit.moves.max(1)));
        let mut best: Option<Goal<'a>> = None;
        let mut consider = |steps: &'a [u8], prize: f32, glyph: Option<usize>| {
            let moves = (f32::from(steps[at]) / speed).max(1.0);
            let earned = prize * self.weights.quest / moves;
            let value = if moves > 1.0 { earned } else { prize };
            if value > best.map_or(0.0, |goal| goal.value) {
                best = Some(Goal { steps, value, a_step: earned / speed, glyph });
            }
        };
        for (index, lying) in position.glyphs.iter().enumerate() {
            let holder = position.occupant(lying.space);
            if !lying.removed && taken >> index & 1 == 0 && (holder == FigureId::NOBODY || holder == figure) {
                consider(
                    self.way_to_glyph(figure, index),
                    self.glyph_value(figure, index).unwrap_or(0.0),
                    Some(index),
                );
            }
        }
        if self.ice > 0.0 && self.lore.to_ice(unit.gait)[at] > 0 {
            consider(self.lore.to_ice(unit.gait), self.ice, None);
        }
        best
    }

    /// What the next move towards its goal is worth, beyond what the figure holds now.
    #[inline]
    fn errand(&self, figure: FigureId, taken: u32) -> f32 {
        self.goal(figure, taken).map_or(0.0, |goal| (goal.value - self.held_by(figure)).max(0.0))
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

    /// What a figure's fighting is worth in a turn that comes after `moves` of its own and `turns` in all.
    #[inline]
    pub fn prospect(&self, figure: FigureId, moves: u8, turns: u8) -> f32 {
        let Some((enemy, steps)) = self.nearest(figure) else { return 0.0 };
        let (field, unit, weights) = (self.field, self.field.unit(figure), self.weights);
        let (worth, speed) = (&self.traits(figure).worth, f32::from(unit.moves.max(1)));
        let to_go = steps - weights.closing * f32::from(turns);
        let readiness = if self.held_by(figure) > worth.punch {
            // It will stay where it is.
            f32::from(to_go <= 0.0)
        } else {
            self.readiness(to_go - speed * f32::from(moves), speed)
        };
        let (me, them, distance) = (field.figure(figure), field.figure(enemy), field.distance(figure, enemy));
        let attack = unit
            .attack
            .saturating_add(field.position.card(me.card).attack)
            .saturating_add(u8::from(me.level > them.level));
        let defense = field.unit(enemy).defense + u8::from(them.level > me.level);
        let fit = self.harm(self.stake(enemy), attack, defense, false) / worth.blow;
        let punch = worth.punch * (1.0 + weights.matchup * (fit.min(BEST_MATCHUP) - 1.0));
        let bonus = weights.engaged * f32::from(distance == 1) + weights.shooter * f32::from(worth.range > 1);
        // Of equals, the nearest moves first, which clears the way for the rest.
        punch * readiness * (1.0 + bonus) - steps / 100.0
    }

    /// What picking a figure to move now is worth.
    #[inline]
    pub fn urgency(&self, figure: FigureId) -> f32 {
        self.prospect(figure, 0, 0) + self.errand(figure, 0)
    }

    /// The glyphs that the markers already placed are expected to take, as bits.
    pub fn glyphs_spoken_for(&self, orders: &Orders) -> u32 {
        orders.iter().flatten().fold(0, |taken, &card| {
            let reached = self.field.position.survivors(card).iter().filter_map(|figure| {
                let (goal, at) = (self.goal(figure, taken)?, self.field.figure(figure).stance.0);
                goal.glyph.filter(|_| goal.steps[at.index()] <= self.field.unit(figure).moves)
            });
            reached.fold(taken, |taken, glyph| taken | 1 << glyph)
        })
    }

    /// What the next marker is worth on a card.
    pub fn marker_value(&self, card: u8, orders: &Orders, taken: u32) -> f32 {
        let (position, weights) = (self.field.position, self.weights);
        let (survivors, unit) = (position.survivors(card), self.field.game.unit(position.card(card).unit));
        let turns = orders.iter().flatten().count() as u8;
        let moves = orders.iter().filter(|&&order| order == Some(card)).count() as u8;
        let mut best: ArrayVec<f32, { MAX_SQUAD as usize }> = ArrayVec::new();
        let (mut errand, mut toughness) = (0.0f32, 0.0);
        for figure in survivors {
            let prospect = self.prospect(figure, moves, turns);
            errand = errand.max(self.errand(figure, taken));
            toughness +=
                self.traits(figure).worth.toughness * f32::from(position[figure].life) / f32::from(unit.life);
            if best.len() < usize::from(unit.figures) {
                best.push(prospect);
            } else if let Some(least) = best.iter_mut().min_by(|a, b| a.total_cmp(b)) {
                *least = least.max(prospect);
            }
        }
        let Some(figure) = survivors.first() else { return 0.0 };
        let mut value = best.iter().sum::<f32>() + errand;
        if let Some(power) = unit.powers.water_clone {
            let clones =
                chance_of(power.roll) * survivors.len().min(2 * position.destroyed(card).len()) as f32;
            value = value.max(clones * weights.clone * self.traits(figure).worth.figure);
        }
        if let Some(aura) = unit.powers.protective_aura.filter(|_| moves == 0) {
            let friends = self.in_the_fight(position.army(self.seat));
            value += weights.support
                * friends.those(|friend| self.field.distance(figure, friend) > aura.range).len() as f32;
        }
        // The card may be gone, or its best chances used, before a later marker is revealed.
        value
            / (1.0
                + weights.repeat * f32::from(moves)
                + weights.frailty * f32::from(turns) / toughness.max(1.0))
    }
}
