//! What an attack can reach, and the dice that each side rolls.

use super::reading::with_gain;
use super::{Blow, Field, FigureId, FigureSet, Scene};
use crate::games::heroscape::board::Space;
use crate::games::heroscape::content::Glyph;
use crate::games::heroscape::content::effects::Stat;
use crate::games::heroscape::content::powers::{Grenade, RangedDice};
use crate::games::heroscape::map::Hex;

/// The range that each Ivor adds, to figures that have at least as much.
pub const IVOR_RANGE: u8 = 4;
/// A figure this far above another's head rolls two more dice, not one.
const TOWERING: u16 = 10;
/// No roll has more dice than this, whatever the bonuses add up to.
pub(super) const MOST_DICE: u32 = 200;

/// The dice that a figure on `level` gains against one of `height` on `other_level`.
#[inline]
pub fn height_advantage(level: u8, other_level: u8, height: u8) -> u8 {
    u8::from(level > other_level)
        + u8::from(u16::from(level) >= u16::from(other_level) + u16::from(height) + TOWERING)
}

impl Field<'_> {
    /// The figure's other friends that have an aura or an enhancement.
    #[inline]
    fn helpers_of(self, figure: FigureId) -> FigureSet {
        (self.position.helpers & self.position.army(self.figure(figure).owner)) - FigureSet::only(figure)
    }

    /// The range of its normal attack.
    #[inline]
    pub fn range(self, figure: FigureId) -> u8 {
        let (me, unit) = (self.figure(figure), self.unit(figure));
        let ivors = if unit.range >= IVOR_RANGE { self.position.holds(me.owner, Glyph::Ivor) } else { 0 };
        let mut range = unit.range.saturating_add(ivors.saturating_mul(IVOR_RANGE));
        for helper in self.helpers_of(figure) {
            let other = self.unit(helper);
            if other.enhances[usize::from(me.form)] && self.are_adjacent(helper, figure) {
                range =
                    range.saturating_add(other.powers.enhancement.as_ref().map_or(0, |power| power.range));
            }
        }
        with_gain(range, self.gain(Stat::Range, figure)).max(1).min(self.game.atlas.needs.reach)
    }

    /// The dice of its normal attack, before those that depend on the target.
    #[inline]
    pub fn base_attack(self, figure: FigureId) -> u8 {
        let (me, unit) = (self.figure(figure), self.unit(figure));
        let own =
            [unit.attack, self.position.card(me.card).attack, self.position.holds(me.owner, Glyph::Astrid)];
        let mut dice: u32 = own.into_iter().map(u32::from).sum();
        for helper in self.helpers_of(figure) {
            let other = self.unit(helper);
            let aura = other.powers.attack_aura.filter(|_| unit.range == 1).map_or(0, |power| power.dice);
            let enhancement =
                other.powers.enhancement.as_ref().filter(|_| other.enhances[usize::from(me.form)]);
            let bonus = aura + enhancement.map_or(0, |power| power.attack);
            if bonus > 0 && self.are_adjacent(helper, figure) {
                dice += u32::from(bonus);
            }
        }
        with_gain(dice.min(MOST_DICE) as u8, self.gain(Stat::Attack, figure))
    }

    /// The dice that a normal attack gains from its target.
    #[inline]
    pub fn attack_bonus(self, figure: FigureId, target: FigureId, adjacent: bool) -> u8 {
        let (powers, them) = (&self.unit(figure).powers, self.figure(target));
        let sword = powers.sword_of_reckoning.filter(|_| adjacent);
        let targeting = powers.zettian_targeting.filter(|_| {
            self.position
                .turn
                .actors
                .iter()
                .any(|actor| actor.figure != figure && actor.target == Some(target))
        });
        height_advantage(self.figure(figure).level, them.level, them.height)
            + sword.map_or(0, |power| power.dice)
            + targeting.map_or(0, |power| power.dice)
    }

    /// Its defense dice, before height advantage.
    #[inline]
    pub fn base_defense(self, figure: FigureId) -> u8 {
        let (me, unit) = (self.figure(figure), self.unit(figure));
        let own =
            [unit.defense, self.position.card(me.card).defense, self.position.holds(me.owner, Glyph::Gerda)];
        let mut dice: u32 = own.into_iter().map(u32::from).sum();
        for helper in self.helpers_of(figure) {
            let (other, distance) = (self.unit(helper), self.distance(helper, figure));
            if let Some(aura) = other.powers.protective_aura
                && distance <= aura.range
                && (self.sees(helper, figure) || self.are_adjacent(helper, figure))
            {
                dice += u32::from(aura.dice);
            }
            if distance == 1 {
                let enhancement =
                    other.powers.enhancement.as_ref().filter(|_| other.enhances[usize::from(me.form)]);
                let bonus = other.powers.defensive_aura.map_or(0, |power| power.dice)
                    + enhancement.map_or(0, |power| power.defense);
                if bonus > 0 && self.are_adjacent(helper, figure) {
                    dice += u32::from(bonus);
                }
            }
        }
        with_gain(dice.min(MOST_DICE) as u8, self.gain(Stat::Defense, figure))
    }

    #[inline]
    pub fn defense_dice(self, figure: FigureId, attacker: FigureId) -> u8 {
        let them = self.figure(attacker);
        self.base_defense(figure) + height_advantage(self.figure(figure).level, them.level, them.height)
    }

    /// Whether normal attacks on it must come from adjacent figures.
    #[inline]
    pub fn is_safe_from_afar(self, figure: FigureId) -> bool {
        let powers = &self.unit(figure).powers;
        powers.thorian_speed
            || powers.glacier_camouflage && self.is_beside_glacier(figure)
            || self.has(Stat::SafeFromAfar, figure)
            || self.is_hidden(figure)
    }

    /// Those of some figures that draw the attacks of adjacent enemies.
    #[inline]
    pub(super) fn taunters(self, among: FigureSet) -> FigureSet {
        let taunting = self.position.powers.stats & Stat::Taunts.bit() != 0;
        if taunting { among.those(|figure| self.has(Stat::Taunts, figure)) } else { FigureSet::NONE }
    }

    /// The enemies that a figure is engaged with or, if there are none, those within `range` that pass `test`.
    #[inline]
    pub(super) fn targets(self, figure: FigureId, range: u8, test: impl Fn(FigureId) -> bool) -> FigureSet {
        let engaged = self.engaged_with(figure);
        if range == 1 || !engaged.is_empty() {
            let taunters = self.taunters(engaged);
            return if taunters.is_empty() { engaged } else { taunters };
        }
        let enemies = self.position.enemies(self.figure(figure).owner);
        self.within(figure, enemies, range).those(test)
    }

    #[inline]
    pub fn normal_targets(self, figure: FigureId) -> FigureSet {
        let is_open = |enemy| self.sees(figure, enemy) & !self.is_safe_from_afar(enemy);
        let (range, limits) = (self.range(figure), Stat::CannotAttack.bit() | Stat::OnlySpecial.bit());
        if !self.may_gain(figure, Stat::Range.bit() | limits) {
            return self.targets(figure, range, is_open);
        }
        let scene = |enemy| Scene::between(figure, enemy, Blow::Normal);
        let in_range = |enemy| {
            let range = with_gain(range, self.gain_against(Stat::Range, scene(enemy)));
            range > 1 && self.distance(figure, enemy) <= range && is_open(enemy)
        };
        let is_barred =
            |enemy| self.has(Stat::OnlySpecial, figure) || self.gain_in(Stat::CannotAttack, scene(enemy)) > 0;
        self.targets(figure, self.game.atlas.needs.reach, in_range).those(|enemy| !is_barred(enemy))
    }

    pub fn explosion_targets(self, figure: FigureId, explosion: RangedDice) -> FigureSet {
        self.targets(figure, explosion.range, |enemy| self.sees(figure, enemy) && !self.is_hidden(enemy))
    }

    pub fn grenade_targets(self, figure: FigureId, grenade: Grenade) -> FigureSet {
        let me = self.figure(figure);
        self.targets(figure, grenade.range, |enemy| {
            let highest = |from, to| self.game.atlas.sight.highest_between(from, to);
            let clears = |from, to| highest(from, to) <= me.level.saturating_add(grenade.lob);
            me.stance.spaces().any(|from| self.figure(enemy).stance.spaces().any(|to| clears(from, to)))
        })
    }

    /// The target of a grenade or an explosion, and all that are adjacent to it.
    #[inline]
    pub fn blast(self, target: FigureId) -> FigureSet {
        self.neighbours(target) | FigureSet::only(target)
    }

    /// The figures that a fire line from one end of `figure` hits, in each of the six directions.
    pub fn fire_lines(self, figure: FigureId, from: Space, length: u8) -> [FigureSet; 6] {
        let neighbours = self.neighbours(figure);
        let is_seen =
            |other| self.sees(figure, other) && !self.is_hidden(other) || neighbours.contains(other);
        self.lines_from(figure, from, length, is_seen)
    }

    /// The same, with any test of who is hit.
    #[inline]
    pub(super) fn lines_from(
        self,
        figure: FigureId,
        from: Space,
        length: u8,
        is_hit: impl Fn(FigureId) -> bool,
    ) -> [FigureSet; 6] {
        let (board, mut lines) = (self.board(), [FigureSet::NONE; 6]);
        let start = board.hex(from);
        for other in self.within(figure, self.position.standing - FigureSet::only(figure), length) {
            for space in self.figure(other).stance.spaces() {
                if let Some(direction) = direction_to(start, board.hex(space), length)
                    && is_hit(other)
                {
                    lines[direction] |= FigureSet::only(other);
                }
            }
        }
        lines
    }
}

/// The direction of the straight line that reaches `to` within `length` hexes, if there is one.
#[inline]
fn direction_to(from: Hex, to: Hex, length: u8) -> Option<usize> {
    let ([q, r], [to_q, to_r]) = (from.axial(), to.axial());
    let (q, r) = (to_q - q, to_r - r);
    let direction = match (q, r) {
        (0, 0) => return None,
        (_, 0) => 3 * usize::from(q < 0),
        (0, _) => 1 + 3 * usize::from(r < 0),
        _ if q == -r => 2 + 3 * usize::from(r < 0),
        _ => return None,
    };
    (q.abs().max(r.abs()) <= i16::from(length)).then_some(direction)
}
