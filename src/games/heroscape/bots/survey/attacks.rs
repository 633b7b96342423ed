//! What a figure could attack from each space.

use super::rows::{Bearing, pick};
use super::{Subject, Survey, byte};
use crate::games::heroscape::board::LANES;
use crate::games::heroscape::content::effects::Stat;
use crate::games::heroscape::content::powers::RangedDice;
use crate::games::heroscape::rules::{Blow, FigureId, FigureSet, Scene};

impl Survey {
    #[inline(always)]
    pub(super) fn add_attacks(&mut self, subject: &Subject<'_>) {
        let &Subject { judge, figure, slack, .. } = subject;
        let (field, weights) = (judge.field, judge.weights);
        let (unit, range) = (field.unit(figure), field.range(figure));
        if let Some(line) = unit.powers.fire_line {
            self.add_fire_lines(subject, line);
        }
        if !field.position.powers.is_idle() {
            return self.add_written_attacks(subject);
        }
        let near = field.within(figure, judge.enemies, slack.saturating_add(range));
        if near.is_empty() {
            return;
        }
        let close = if range > 1 { field.within(figure, near, slack.saturating_add(1)) } else { near };
        let (attack, attacks) = (field.base_attack(figure), f32::from(unit.attacks()));
        let sword = unit.powers.sword_of_reckoning.map_or(0, |power| power.dice);
        let has_powers = unit.powers.chomp.or(unit.powers.mind_shackle).is_some();
        let pinned = if range > 1 && sword == 0 { weights.pinned } else { 0.0 };
        for enemy in near {
            let (stake, defense) = (judge.stake(enemy), field.base_defense(enemy));
            if range > 1 && !field.is_safe_from_afar(enemy) {
                let dodges = field.unit(enemy).powers.stealth_dodge;
                let defense = defense + field.cover_dice(enemy, field.figure(enemy).stance, true);
                let value = |attack, defense| byte(attacks * judge.harm(stake, attack, defense, dodges));
                let (over, even, under) =
                    (value(attack + 1, defense), value(attack, defense), value(attack, defense + 1));
                self.add_shots(subject, enemy, range, [under, even, over]);
            }
            if !close.contains(enemy) {
                continue;
            }
            let mut bonus = if judge.traits(enemy).worth.range > 1 { weights.pin } else { 0.0 } - pinned;
            if has_powers {
                bonus += judge.chomp_value(figure, enemy) + judge.shackle_value(figure, enemy);
            }
            let (attack, counters) = (attack + sword, field.counter_strikes(enemy, figure));
            let mut values = [0; 3];
            for (value, (attack, defense)) in
                values.iter_mut().zip([(attack, defense + 1), (attack, defense), (attack + 1, defense)])
            {
                let backlash = if counters { judge.backlash(figure, attack, defense) } else { 0.0 };
                *value =
                    byte(attacks * (judge.harm(stake, attack, defense, false) - backlash) + bonus).max(1);
            }
            self.add_blows(subject, enemy, values);
        }
    }

    /// Notes what an attack is worth on each space adjacent to an enemy: from below, from its level and from above.
    #[inline(always)]
    fn add_blows(&mut self, &Subject { judge, figure, .. }: &Subject<'_>, enemy: FigureId, values: [u8; 3]) {
        let (board, me, them) = (judge.field.board(), judge.field.figure(figure), judge.field.figure(enemy));
        for space in them.stance.spaces() {
            for link in board.links(space) {
                let level = board.level(link.to);
                let value = values[usize::from(level >= them.level) + usize::from(level > them.level)];
                let blow = &mut self.blows[link.to.index()];
                *blow = (*blow).max(pick(
                    (them.height >= link.least[0]) & (me.height >= link.least[1]),
                    value,
                    0,
                ));
            }
        }
    }

    /// The same on each space that sees it within `reach`.
    #[inline(always)]
    fn add_shots(&mut self, subject: &Subject<'_>, enemy: FigureId, reach: u8, [under, even, over]: [u8; 3]) {
        let field = subject.judge.field;
        let (board, them) = (field.board(), field.figure(enemy));
        let bearing = Bearing {
            distances: board.range.row(them.stance.0),
            reach,
            least_seen: field.game.atlas.sight.onto(field.unit(subject.figure).eye, them.stance.0),
            height: them.height,
            level: them.level,
        };
        subject.window.update(&mut self.shots, board.levels(), &bearing, |best, [seen, higher, lower]| {
            best.max(pick(seen, pick(higher, over, pick(lower, under, even)), 0))
        });
    }

    /// The attacks of a game with written powers, where the rules are asked about each enemy.
    #[inline(always)]
    fn add_written_attacks(&mut self, subject: &Subject<'_>) {
        let &Subject { judge, figure, slack, .. } = subject;
        let (field, weights, unit) = (judge.field, judge.weights, judge.field.unit(figure));
        let (range, farthest) = (field.range(figure), judge.traits(figure).worth.range);
        let near = field.within(figure, judge.enemies, slack.saturating_add(range.max(farthest)));
        if near.is_empty() {
            return;
        }
        let (attack, attacks) = (field.base_attack(figure), judge.traits(figure).worth.attacks);
        for enemy in near {
            let (stake, defense) = (judge.stake(enemy), field.base_defense(enemy));
            let values = |adjacent: bool| {
                let scene = Scene { moving: true, ..Scene::attack(figure, enemy, Blow::Normal, adjacent) };
                let sword = unit.powers.sword_of_reckoning.filter(|_| adjacent).map_or(0, |power| power.dice);
                let attack =
                    (i32::from(attack + sword) + field.gain_against(Stat::Attack, scene)).clamp(0, 200) as u8;
                let cover =
                    if adjacent { 0 } else { field.cover_dice(enemy, field.figure(enemy).stance, true) };
                let (defense, reading) = (field.defense_with(scene, defense + cover), field.reading(scene));
                [[attack, defense + 1], [attack, defense], [attack + 1, defense]]
                    .map(|dice| attacks * judge.exchange(figure, stake, dice, reading))
            };
            let (mut instead, mut besides) = (0.0f32, 0.0);
            judge.each_written_threat(figure, enemy, |reach, value, is_extra| {
                if reach > 1 && !field.is_hidden(enemy) {
                    self.add_shots(subject, enemy, reach, [byte(value); 3]);
                }
                if is_extra { besides += value.max(0.0) } else { instead = instead.max(value) }
            });
            if range > 1 && !field.is_safe_from_afar(enemy) {
                self.add_shots(subject, enemy, range, values(false).map(byte));
            }
            if field.distance(figure, enemy) <= slack.saturating_add(1) {
                let closer = values(true);
                let is_shooter = range > 1 && closer[1] <= values(false)[1];
                let bonus = besides
                    + judge.chomp_value(figure, enemy)
                    + judge.shackle_value(figure, enemy)
                    + weights.pin * f32::from(judge.traits(enemy).worth.range > 1)
                    - weights.pinned * f32::from(is_shooter);
                self.add_blows(subject, enemy, closer.map(|value| byte(value.max(instead) + bonus).max(1)));
            }
        }
    }

    /// Traces the lines back from each figure that they would hit.
    fn add_fire_lines(
        &mut self,
        &Subject { judge, figure, slack, ref window }: &Subject<'_>,
        line: RangedDice,
    ) {
        let (field, board, unit) = (judge.field, judge.field.board(), judge.field.unit(figure));
        let others = field.within(
            figure,
            field.position.standing - FigureSet::only(figure),
            slack.saturating_add(line.range),
        );
        if (others & judge.enemies).is_empty() {
            return;
        }
        self.lines.iter_mut().for_each(|sums| window.of_mut(sums).fill([0; LANES]));
        for other in others {
            let (them, dodges) = (field.figure(other), field.unit(other).powers.stealth_dodge);
            let harm =
                i16::from(byte(judge.harm(judge.stake(other), line.dice, field.base_defense(other), dodges)));
            let value = if judge.enemies.contains(other) { harm } else { -harm };
            let least_seen = field.game.atlas.sight.onto(unit.eye, them.stance.0);
            for (direction, sums) in self.lines.iter_mut().enumerate() {
                for space in board.ray(them.stance.0, direction).take(line.range.into()) {
                    let sum = &mut sums[space.index()];
                    *sum = sum.wrapping_add(value * i16::from(least_seen[space.index()] <= them.height));
                }
            }
        }
        for sums in &self.lines {
            for (shot, sum) in window
                .of_mut(&mut self.shots)
                .as_flattened_mut()
                .iter_mut()
                .zip(window.of(sums).as_flattened())
            {
                *shot = (*shot).max((*sum).clamp(0, 255) as u8);
            }
        }
    }
}
