//! What a written power is worth, from its steps alone, so that the bot uses one that it has never seen.

use super::judge::Judge;
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::content::effects::{
    Condition, Deed, Effect, Instruction, Placement, Role, Span, Stat, Whom,
};
use crate::games::heroscape::rules::{Action, FigureId, FigureSet, Query, Run, Scene};

/// What a small gain is worth that the bot cannot weigh, such as a move or one more of a stat.
const SLIGHT: f32 = 2.0;
/// What one more attack die is worth, as a share of the attack.
const ONE_DIE: f32 = 0.45;
/// The shares of a card's worth that taking it, and taking its powers, are worth.
const TAKEN: f32 = 2.0;
const NEGATED: f32 = 0.3;
/// The share of a turn's worth that is left when no enemy is in reach.
const MARCH: f32 = 0.25;
/// An enemy this near makes a stance for the round worth taking.
const CLOSE: f32 = 4.0;
/// The most choices and rolls, one within another, that are looked through.
const DEEPEST: u8 = 3;

impl Judge<'_> {
    /// Scores the decision that an effect waits for, but for a place.
    pub fn choice_value(&self, action: Action) -> f32 {
        let (Some((run, deed)), Action::Use { target, .. }) = (self.field.pending(), action) else {
            return 0.0;
        };
        let rest = &run.effect(self.field.game).steps[usize::from(run.next) + 1..];
        match (deed, target) {
            (Deed::TakeTurn { .. }, Some(figure)) => {
                SLIGHT + self.turn_value(figure) + self.steps_value(run, run.scene, rest, 1)
            }
            (Deed::AlsoHit { .. } | Deed::AlsoLine(_), Some(target)) => {
                let Scene { it, target: first, roll, .. } = run.scene;
                let added = self.field.query(run.scene).added(deed, target);
                let attack = self.field.written_attack(it, run.effect, first, roll);
                attack.map_or(0.0, |attack| self.blast_value(attack, added))
            }
            (Deed::RevealDecoy, _) => CLOSE - self.hexes_to_enemy(run.scene.it),
            _ => self.steps_value(
                run,
                Scene { target: target.unwrap_or(run.scene.target), ..run.scene },
                rest,
                1,
            ),
        }
    }

    /// What one turn of a figure's card would do now.
    pub fn turn_value(&self, figure: FigureId) -> f32 {
        let survivors = self.field.position.survivors(self.field.figure(figure).card);
        let total: f32 = survivors.iter().map(|figure| self.urgency(figure).max(0.0)).sum();
        total * (f32::from(self.field.activations(figure)) / survivors.len().max(1) as f32).min(1.0)
    }

    /// 1 for an enemy, whom harm is good for, and otherwise -1.
    fn side(&self, figure: FigureId) -> f32 {
        if self.field.figure(figure).owner == self.seat { -1.0 } else { 1.0 }
    }

    pub fn effect_value(&self, run: &Run) -> f32 {
        self.steps_value(run, run.scene, &run.effect(self.field.game).steps, 0)
    }

    pub fn steps_value(&self, run: &Run, mut scene: Scene, steps: &[Instruction], depth: u8) -> f32 {
        let mut sum = 0.0;
        for (at, step) in steps.iter().enumerate() {
            let query = self.field.query(scene);
            if !query.all_hold(&step.conditions) {
                continue;
            }
            let rest = |scene| {
                if depth < DEEPEST { self.steps_value(run, scene, &steps[at + 1..], depth + 1) } else { 0.0 }
            };
            match step.deed {
                Deed::Stop | Deed::RollAgain => break,
                Deed::May => return sum + rest(scene).max(0.0),
                Deed::Choose { among, times, optional, .. } => {
                    let values = query
                        .figures(among)
                        .iter()
                        .map(|target| rest(Scene { target, former: scene.target, ..scene }));
                    let (count, best) =
                        values.fold((0, f32::MIN), |(count, best), it| (count + 1, best.max(it)));
                    let times = f32::from(query.count(times).min(count));
                    return sum + if count == 0 || optional && best < 0.0 { 0.0 } else { best * times };
                }
                Deed::ForEach(among) => {
                    return sum
                        + query
                            .figures(among)
                            .iter()
                            .map(|target| rest(Scene { target, ..scene }))
                            .sum::<f32>();
                }
                Deed::Roll { least, bonus } => {
                    let name = &self.field.game.power(scene.power).name;
                    let bonus =
                        bonus.map_or(0, |it| query.amount(it)) + self.field.d20_bonus(scene.holder, name);
                    return sum
                        + mean_over_d20(bonus, least, &steps[at + 1..], |roll| {
                            rest(Scene { roll, ..scene })
                        });
                }
                Deed::RollDice { dice, valkyrie } => {
                    scene.roll = query.count(dice).div_ceil(if valkyrie { 6 } else { 2 })
                }
                deed => sum += self.deed_value(run.effect(self.field.game), query, deed),
            }
        }
        sum
    }

    fn deed_value(&self, effect: &Effect, query: Query<'_>, deed: Deed) -> f32 {
        let (field, Scene { it, target, .. }) = (self.field, query.scene);
        let each = |whom, value: &dyn Fn(FigureId) -> f32| {
            (query.whom(whom) & field.position.standing)
                .iter()
                .map(|one| self.side(one) * value(one))
                .sum::<f32>()
        };
        let of_target = |value: &dyn Fn(FigureId) -> f32| each(Whom::One(Role::Target), value);
        let card_worth = |figure| {
            field.position.survivors(field.figure(figure).card).iter().map(|one| self.worth(one)).sum::<f32>()
        };
        match deed {
            Deed::Wound(whom, wounds) => each(whom, &|one| self.stake(one).of(query.count(wounds))),
            Deed::Heal(whom, most) => -each(whom, &|one| {
                2.0 * self.stake(one).wound * f32::from(query.count(most).min(field.wounds(one)))
            }),
            Deed::Destroy(whom) => each(whom, &|one| self.stake(one).whole()),
            Deed::IgnoreWounds => {
                -self.side(it) * self.stake(it).of(query.scene.wounds.max(query.scene.skulls))
            }
            Deed::Boost { whom, stat, amount, span } => {
                -each(whom, &|one| self.boost_value(it, one, stat, span) * query.amount(amount) as f32)
            }
            Deed::TakeTurn { with, .. } => {
                query.figures(with).iter().map(|figure| self.turn_value(figure)).fold(0.0, f32::max)
            }
            Deed::AnotherTurn if field.normal_targets(it).is_empty() => {
                MARCH * self.turn_value(it).max(SLIGHT)
            }
            Deed::AnotherTurn => self.turn_value(it).max(SLIGHT),
            Deed::AttackAgain => self.best_attack(it),
            Deed::EndTurn if field.figure(it).card != field.position.turn.card => self.traits(it).worth.punch,
            Deed::EndTurn if field.position.turn.actors.is_empty() => {
                -self.turn_value(it) * self.readiness(it)
            }
            Deed::EndTurn => {
                -field.position.turn.actors.iter().map(|actor| self.best_attack(actor.figure)).sum::<f32>()
            }
            Deed::Move { .. } => SLIGHT,
            Deed::Place(role, how) => self.placing_value(effect, query, query.scene.role(role), how),
            Deed::Swap if target != FigureId::NOBODY => {
                let rise = f32::from(field.figure(target).level) - f32::from(field.figure(it).level);
                let relief = if self.side(target) < 0.0 { self.traits(it).worth.punch } else { 0.0 };
                relief + rise.clamp(-1.0, 1.0) * 3.0 * SLIGHT + self.held_by(target) - self.held_by(it)
            }
            Deed::RemoveMarkers { all } => of_target(&|one| {
                let markers = field.position.card(field.figure(one).card).markers;
                f32::from(if all { markers } else { markers.min(1) }) * self.traits(one).worth.punch
            }),
            Deed::TakeControl => of_target(&|one| TAKEN * card_worth(one)),
            Deed::Negate => {
                of_target(&|one| NEGATED * card_worth(one) * f32::from(!field.unit(one).is_plain()))
            }
            Deed::Become(_) => of_target(&card_worth).abs() * NEGATED,
            Deed::Remember => -of_target(&card_worth),
            Deed::Defect(_) => -card_worth(it),
            Deed::Attack(dice) => {
                let harm = |one| self.harm(self.stake(one), dice, field.defense_dice(one, it), false);
                of_target(&harm) + self.traits(it).worth.punch / 2.0
            }
            _ => 0.0,
        }
    }

    /// How much of a turn's worth a figure gives up by not taking it.
    fn readiness(&self, figure: FigureId) -> f32 {
        if self.field.engaged_with(figure).is_empty() { 2.0 * MARCH } else { 1.0 }
    }

    pub fn best_attack(&self, figure: FigureId) -> f32 {
        let targets = if self.field.position.standing.contains(figure) {
            self.field.normal_targets(figure)
        } else {
            FigureSet::NONE
        };
        targets.iter().map(|target| self.attack_value(figure, target)).fold(0.0, f32::max)
    }

    /// Whether a move could bring an enemy within its range.
    fn can_strike(&self, figure: FigureId) -> bool {
        self.hexes_to_enemy(figure)
            <= f32::from(self.field.allowance(figure)) + f32::from(self.traits(figure).worth.range)
    }

    /// What one more of a stat is worth to the side of the figure that gets it.
    fn boost_value(&self, giver: FigureId, figure: FigureId, stat: Stat, span: Span) -> f32 {
        let (field, punch) = (self.field, self.traits(figure).worth.punch);
        let is_actor = field.position.turn.actors.iter().any(|actor| actor.figure == figure);
        match stat {
            Stat::Attack if span == Span::Turn && is_actor => ONE_DIE * self.best_attack(figure),
            Stat::Attack if span == Span::Turn => 0.0,
            Stat::Move if span == Span::Game => self.worth(figure) / 20.0,
            Stat::Move => SLIGHT * f32::from(!self.can_strike(figure)),
            Stat::CannotAttack | Stat::OnlySpecial => -punch * f32::from(self.can_strike(figure)),
            Stat::NoDefense | Stat::DefenseCap => {
                let is_open =
                    field.position.standing.contains(giver) && field.normal_targets(giver).contains(figure);
                -self.stake(figure).of(1) * if is_open { 1.0 } else { 0.01 }
            }
            Stat::Held | Stat::Backfires | Stat::MustAttackAll => -SLIGHT / 2.0,
            Stat::TargetDefense => -SLIGHT,
            _ => SLIGHT,
        }
    }

    fn placing_value(&self, effect: &Effect, query: Query<'_>, figure: FigureId, how: Placement) -> f32 {
        let (field, host) = (self.field, query.scene.role(how.around));
        if figure == FigureId::NOBODY || host == FigureId::NOBODY {
            return 0.0;
        }
        let (traits, me) = (self.traits(figure), field.figure(figure));
        if !field.position.standing.contains(figure) {
            return -self.side(figure) * traits.worth.figure;
        }
        if self.side(figure) > 0.0 {
            return SLIGHT + self.held_by(figure);
        }
        let is_engaged = !field.engaged_with(figure).is_empty();
        if self.side(host) > 0.0 {
            return if is_engaged {
                -SLIGHT
            } else {
                self.attack_value(figure, host) * self.readiness(figure)
            };
        }
        if host != figure {
            let is_carried = effect.steps.iter().any(|step| matches!(step.deed, Deed::Move { .. }));
            let ride = if is_carried && !self.can_strike(figure) { traits.worth.punch * MARCH } else { 0.0 };
            return ride + self.summon_value(host, figure) - traits.worth.punch * f32::from(is_engaged);
        }
        let steps = self.quarry(figure).filter(|_| !self.can_strike(figure));
        let gain = |on: Stance| {
            let nearer = steps
                .map_or(0.0, |steps| f32::from(steps[me.stance.0.index()]) - f32::from(steps[on.0.index()]));
            (f32::from(field.board().level(on.0)) - f32::from(me.level)).min(2.0) * SLIGHT + nearer
        };
        let cost = self.held_by(figure)
            + if is_engaged && how.swiped { self.stake(figure).of(1) } else { 0.0 }
            + if effect.limit.is_some() { 2.0 * SLIGHT } else { 0.0 };
        query.places(figure, how).map(gain).fold(0.0, f32::max) - cost
    }
}

/// The mean of `value` over a d20. It is asked once for each run of rolls that the steps treat alike.
fn mean_over_d20(bonus: i32, least: u8, steps: &[Instruction], value: impl Fn(u8) -> f32) -> f32 {
    let is_border = |roll: u8| {
        let mut conditions = steps.iter().flat_map(|step| &step.conditions);
        conditions.any(|it| matches!(*it, Condition::Roll(low, high) if roll == low || roll - 1 == high))
    };
    let rolls =
        (1..=20).map(|face| (face + bonus).clamp(1, u8::MAX.into()) as u8).filter(|&roll| roll >= least);
    let mut last = None;
    let values =
        rolls.map(|roll| *last.insert(last.filter(|_| !is_border(roll)).unwrap_or_else(|| value(roll))));
    values.sum::<f32>() / 20.0
}
