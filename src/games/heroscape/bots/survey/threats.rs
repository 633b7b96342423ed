//! What enemies could do to a figure on each space, and what friends would do for it.

use super::rows::{Bearing, pick};
use super::{Subject, Survey, byte};
use crate::games::heroscape::rules::{FigureId, FigureSet};

impl Survey {
    #[inline(always)]
    pub(super) fn add_threats(&mut self, &Subject { judge, figure, slack, ref window }: &Subject<'_>) {
        let (field, atlas, weights) = (judge.field, &judge.field.game.atlas, judge.weights);
        let (me, unit, levels) = (field.figure(figure), field.unit(figure), atlas.board.levels());
        let (stake, ranges) = (judge.stake(figure), atlas.board.range.row(me.stance.0));
        let defense = unit.defense.saturating_add(field.position.card(me.card).defense).min(100);
        let mut enemies = judge.enemies;
        let is_crowded =
            enemies.first().is_some_and(|first| enemies != field.position.army(field.figure(first).owner));
        let fear = weights.threat * if is_crowded { weights.wary } else { 1.0 };
        while let Some(first) = enemies.first() {
            let card = field.position.card(field.figure(first).card);
            let (other, range) =
                (field.game.unit(card.unit), judge.precomputed.traits(card.unit).worth.range);
            let shoots = range > 1 && !unit.powers.thorian_speed;
            let reach = judge.precomputed.traits(card.unit).worth.speed + if shoots { range - 1 } else { 0 };
            let is_near =
                |enemy| ranges[field.figure(enemy).stance.0.index()] <= slack.saturating_add(reach + 1);
            let near = (enemies & card.figures).those(is_near);
            enemies -= card.figures;
            if near.is_empty() {
                continue;
            }
            let (attack, dodges) = (
                judge.precomputed.traits(card.unit).worth.dice.saturating_add(card.attack),
                shoots && unit.powers.stealth_dodge,
            );
            let weight = fear
                * judge.precomputed.traits(card.unit).worth.attacks
                * if card.markers > 0 { 1.0 } else { weights.idle_threat };
            let harm = |defense| weight * judge.harm(stake, attack, defense, dodges);
            let (even, over) = (harm(defense), harm(defense + 1));
            let (even_hidden, over_hidden) =
                (byte(even * weights.hidden_threat), byte(over * weights.hidden_threat));
            let (even, over) = (byte(even), byte(over));
            for enemy in near {
                let (at, level) = (field.figure(enemy).stance.0, field.figure(enemy).level);
                if shoots {
                    let (distances, least_seen) = (atlas.board.range.row(at), atlas.sight.onto(unit.eye, at));
                    let bearing = Bearing { distances, reach, least_seen, height: other.height, level };
                    window.update(&mut self.fire, levels, &bearing, |sum, [seen, higher, _]| {
                        sum.saturating_add(pick(
                            seen,
                            pick(higher, over, even),
                            pick(higher, over_hidden, even_hidden),
                        ))
                    });
                } else {
                    let bearing = Bearing::blind(judge.approaches(other)[0].row(at), reach, level);
                    window.update(&mut self.charges, levels, &bearing, |sum, [_, higher, _]| {
                        sum.saturating_add(pick(higher, over, even))
                    });
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn add_support(&mut self, subject: &Subject<'_>) {
        let (position, figure) = (subject.judge.field.position, subject.figure);
        let friends = position.army(subject.judge.seat) - FigureSet::only(figure);
        for helper in friends & position.helpers {
            self.add_aura(subject, [helper, figure], helper);
        }
        if position.helpers.contains(figure) {
            for friend in subject.judge.in_the_fight(friends) {
                self.add_aura(subject, [figure, friend], friend);
            }
        }
        for giver in friends & position.powers.givers {
            self.add_written_auras(subject, [giver, figure], giver);
        }
        if position.powers.givers.contains(figure) {
            for friend in subject.judge.in_the_fight(friends) {
                self.add_written_auras(subject, [figure, friend], friend);
            }
        }
    }

    #[inline(always)]
    fn add_written_auras(&mut self, subject: &Subject<'_>, [giver, taker]: [FigureId; 2], around: FigureId) {
        let (field, board) = (subject.judge.field, subject.judge.field.board());
        let script = &field.unit(giver).script;
        for (index, passive) in &script.passives {
            let helps = |&whom: &usize| {
                !script.is_for_enemies(*index, whom) && script.admits(*index, whom, field.figure(taker).form)
            };
            if let Some((reach, _)) = passive.whom.filter(helps).and_then(|whom| script.radius(*index, whom))
            {
                let value = byte(subject.judge.weights.aura * f32::from(passive.amount.each.min(2)));
                let bearing = Bearing::blind(board.range.row(field.figure(around).stance.0), reach, 0);
                subject
                    .window
                    .update(&mut self.support, board.levels(), &bearing, |sum, _| sum.saturating_add(value));
            }
        }
    }

    /// Adds what one figure's aura gives another, around whichever of the two is not moving.
    #[inline(always)]
    fn add_aura(&mut self, subject: &Subject<'_>, [giver, taker]: [FigureId; 2], around: FigureId) {
        let (field, board) = (subject.judge.field, subject.judge.field.board());
        let powers = &field.unit(giver).powers;
        let close = powers.attack_aura.filter(|_| field.unit(taker).range == 1).or(powers.defensive_aura);
        let aura =
            powers.protective_aura.map(|aura| (aura.range, aura.dice)).or(close.map(|aura| (1, aura.dice)));
        if let Some((reach, dice)) = aura {
            let value = byte(subject.judge.weights.aura * f32::from(dice));
            let bearing = Bearing::blind(board.range.row(field.figure(around).stance.0), reach, 0);
            subject
                .window
                .update(&mut self.support, board.levels(), &bearing, |sum, _| sum.saturating_add(value));
        }
    }
}
