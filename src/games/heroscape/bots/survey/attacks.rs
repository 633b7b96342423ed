//! What a figure could attack from each space.

use super::rows::{Bearing, pick};
use super::{Subject, Survey, byte};
use crate::games::heroscape::board::LANES;
use crate::games::heroscape::content::powers::RangedDice;
use crate::games::heroscape::rules::FigureSet;

impl Survey {
    #[inline(always)]
    pub(super) fn add_attacks(&mut self, subject: &Subject<'_>) {
        let &Subject { judge, figure, slack, ref window } = subject;
        let (field, board, weights) = (judge.field, judge.field.board(), judge.weights);
        let (me, unit, range) = (field.figure(figure), field.unit(figure), field.range(figure));
        if let Some(line) = unit.powers.fire_line {
            self.add_fire_lines(subject, line);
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
            let (them, stake, defense) = (field.figure(enemy), judge.stake(enemy), field.base_defense(enemy));
            if range > 1 && !field.is_safe_from_afar(enemy) {
                let dodges = field.unit(enemy).powers.stealth_dodge;
                let defense = defense + field.cover_dice(enemy, them.stance, true);
                let value = |attack, defense| byte(attacks * judge.harm(stake, attack, defense, dodges));
                let (over, even, under) =
                    (value(attack + 1, defense), value(attack, defense), value(attack, defense + 1));
                let bearing = Bearing {
                    distances: board.range.row(them.stance.0),
                    reach: range,
                    least_seen: field.game.atlas.sight.onto(unit.eye, them.stance.0),
                    height: them.height,
                    level: them.level,
                };
                window.update(&mut self.shots, board.levels(), &bearing, |best, [seen, higher, lower]| {
                    best.max(pick(seen, pick(higher, over, pick(lower, under, even)), 0))
                });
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
