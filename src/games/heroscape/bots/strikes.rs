//! What an attack is worth when written powers have a say in it.

use super::judge::{Judge, Stake};
use crate::games::heroscape::content::effects::{Deed, Effect, Stat, Trigger};
use crate::games::heroscape::rules::{Action, Blow, FigureId, FigureSet, Reading, Roll, Scene, Special};

/// No roll is weighed as more dice than this.
pub const MOST_DICE: usize = 14;
/// The share of its first attack's worth that each later one keeps, since the best target may be gone.
const LATER: f32 = 0.8;

/// The chance of each number of hits.
fn binomial(dice: u8, chance: f32) -> impl Iterator<Item = (u8, f32)> + Clone {
    let dice = dice.min(MOST_DICE as u8);
    let first = (0..dice).fold(1.0, |all, _| all * (1.0 - chance));
    (0..=dice).scan(first, move |next: &mut f32, hits| {
        let now = *next;
        *next *= chance / (1.0 - chance) * f32::from(dice - hits) / f32::from(hits + 1);
        Some((hits, now))
    })
}

/// Tells each way that an attack's dice can fall: the wounds of a target with so much life and of the attacker, and the chance.
#[inline]
pub fn each_outcome(
    [attack, defense]: [u8; 2],
    reading: Reading,
    life: u8,
    mut tell: impl FnMut([u8; 2], f32),
) {
    let [skull, shield] = reading.chances();
    for (hits, rolled) in binomial(attack, skull) {
        let roll = Roll { dice: attack, hits };
        for (shields, blocked) in binomial(if reading.pierces(roll) { 0 } else { defense }, shield) {
            tell(reading.wounds(roll, shields, life), rolled * blocked);
        }
    }
}

impl Stake {
    /// What so many wounds are worth.
    #[inline]
    pub fn of(self, wounds: u8) -> f32 {
        if wounds >= self.life { self.whole() } else { self.wound * f32::from(wounds) }
    }
}

impl Judge<'_> {
    /// What an attack does to its target, less what it may cost the attacker.
    #[inline]
    pub fn exchange(
        &self,
        figure: FigureId,
        stake: Stake,
        [attack, defense]: [u8; 2],
        reading: Reading,
    ) -> f32 {
        if reading.is_plain() {
            let backlash =
                if reading.has(Stat::Counters) { self.backlash(figure, attack, defense) } else { 0.0 };
            return self.harm(stake, attack, defense, reading.has(Stat::Dodges)) - backlash;
        }
        let (own, mut sum) = (self.stake(figure), 0.0);
        each_outcome([attack, defense], reading, stake.life, |[wounds, backlash], chance| {
            sum += chance * (stake.of(wounds) - own.of(backlash));
        });
        sum
    }

    /// What a special attack does to some of the figures that it hits.
    pub fn blast_value(&self, special: Special, hit: FigureSet) -> f32 {
        let (field, near) = (self.field, self.field.blast(special.figure));
        let harms = hit.iter().map(|target| {
            let adjacent = near.contains(target);
            let reading =
                field.reading(Scene::attack(special.figure, target, Blow::of(special.kind), adjacent));
            let dice = [special.dice, field.special_defense(special, target, adjacent)];
            let harm = self.exchange(special.figure, self.stake(target), dice, reading);
            if self.enemies.contains(target) { harm } else { -harm }
        });
        harms.sum()
    }

    /// What an attack step's action is worth to a figure with written powers, with the attacks that may follow it.
    pub fn written_attack_value(&self, action: Action) -> f32 {
        let Action::Use { figure, power, target, dice } = action else { return 0.0 };
        let (field, run) = (self.field, self.field.run_of(figure, power, target));
        let effect = run.effect(field.game);
        let (Some(special), Some(blast), Some(target)) =
            (effect.special, field.special_attack(action), target)
        else {
            return self.effect_value(&run);
        };
        let query = field.query(run.scene);
        let more = effect.steps.iter().map(|step| {
            let candidates = query.candidates(&run, step.deed) - blast.hit;
            let values =
                candidates.iter().map(|other| self.blast_value(blast, query.added(step.deed, other)));
            values.fold(0.0, f32::max)
        });
        let mut value = self.blast_value(blast, blast.hit) + more.sum::<f32>();
        let (stake, defense) = (self.stake(target), field.defense_dice(target, figure));
        let kills = self.precomputed.blows.blow(blast.dice, defense, stake.life, false).kills;
        value += self.sequel_value(run.scene, kills);
        let repeats =
            if special.pool > 0 { f32::from(special.pool) / f32::from(dice) } else { special.times.into() };
        let given_up =
            special.partners.map_or(0.0, |(others, _)| f32::from(others) * self.best_attack(figure));
        value * with_later(repeats) - given_up
    }

    /// What the attacker's own powers would do after an attack that kills with some chance.
    fn sequel_value(&self, scene: Scene, kills: f32) -> f32 {
        let effects = (0..).zip(&self.field.unit(scene.it).script.effects);
        let sequels = effects
            .filter(|(_, (_, it))| matches!(it.trigger, Trigger::AfterAttacking | Trigger::AfterWounding));
        let values = sequels.filter(|(_, (_, effect))| effect.whom.is_none()).map(|(place, (_, effect))| {
            let run = self.field.run_of(scene.it, place, Some(scene.target));
            let value = |lethal: bool| {
                let scene = Scene { lethal, wounds: lethal.into(), blow: scene.blow, ..run.scene };
                let is_due = (lethal || effect.trigger == Trigger::AfterAttacking)
                    && self.field.query(scene).all_hold(&effect.conditions);
                let step = |deed| effect.steps.iter().any(|step| step.deed == deed);
                match is_due {
                    true if step(Deed::AttackAgain) => self.traits(scene.it).worth.blow,
                    true if !step(Deed::EndTurn) => self.steps_value(&run, scene, &effect.steps, 1),
                    _ => 0.0,
                }
            };
            kills * value(true) + (1.0 - kills) * value(false)
        });
        values.sum()
    }

    /// Tells the range and the worth of each written power that a figure could turn on an enemy after moving, and
    /// whether it comes on top of an attack.
    pub fn each_written_threat(
        &self,
        figure: FigureId,
        enemy: FigureId,
        mut tell: impl FnMut(u8, f32, bool),
    ) {
        let (field, script) = (self.field, &self.field.unit(figure).script);
        let form = field.figure(enemy).form;
        for (place, (index, effect)) in (0..).zip(&script.effects) {
            let run = field.run_of(figure, place, Some(enemy));
            let scene = Scene { moving: true, ..run.scene };
            let is_usable =
                || field.is_unspent(figure, place) && field.query(scene).all_hold(&effect.conditions);
            match (effect, effect.steps[0].deed) {
                (Effect { special: Some(special), .. }, _)
                    if special.partners.is_none()
                        && special.at.is_none_or(|at| script.admits(*index, at, form))
                        && is_usable() =>
                {
                    let dice = special.dice[1];
                    let repeats = if special.pool > 0 {
                        f32::from(special.pool) / f32::from(dice)
                    } else {
                        special.times.into()
                    };
                    let dice =
                        (i32::from(dice) + field.gain_in(Stat::SpecialDice, scene)).clamp(0, 100) as u8;
                    let attack = Scene { adjacent: Some(special.range == 1), ..scene };
                    let dice = [dice, field.defense_with(attack, field.base_defense(enemy))];
                    let value = self.exchange(figure, self.stake(enemy), dice, field.reading(attack));
                    tell(special.range, value * with_later(repeats), false);
                }
                (
                    Effect { trigger: Trigger::AfterMoving | Trigger::InsteadOfAttacking, .. },
                    Deed::Choose { among, .. },
                ) => {
                    if let Some((range, _)) = script.radius(*index, among)
                        && script.is_for_enemies(*index, among)
                        && script.admits(*index, among, form)
                        && is_usable()
                    {
                        tell(
                            range,
                            self.steps_value(&run, scene, &effect.steps[1..], 1),
                            effect.trigger == Trigger::AfterMoving,
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// What a figure's attack gains by its staying where it is.
    pub fn patience(&self, figure: FigureId) -> f32 {
        let field = self.field;
        let value = |moving| {
            let values = field.normal_targets(figure).iter().map(|target| {
                let attack = Scene {
                    moving,
                    ..Scene::attack(figure, target, Blow::Normal, field.are_adjacent(figure, target))
                };
                self.exchange(
                    figure,
                    self.stake(target),
                    [field.attack_dice(attack), field.defense_against(attack)],
                    field.reading(attack),
                )
            });
            values.fold(0.0, f32::max)
        };
        // One figure's move spoils it for its whole squad.
        (value(false) - value(true)) * f32::from(field.activations(figure))
    }
}

/// What so many attacks are worth, in first ones.
pub fn with_later(attacks: f32) -> f32 {
    1.0 + LATER * (attacks - 1.0)
}
