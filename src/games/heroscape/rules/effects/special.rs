//! Special attacks that are written as powers, and powers that take the place of an attack.

use super::deeds::Flow;
use super::{Blow, PowerId, Run, Scene, Task};
use crate::engine::Observer;
use crate::games::heroscape::content::effects::{Deed, Special, Stat, Trigger};
use crate::games::heroscape::rules::attack::Special as Blast;
use crate::games::heroscape::rules::{
    Action, Actor, AttackKind, Field, FigureId, FigureSet, Heroscape, Play,
};

impl Field<'_> {
    /// One of a figure's effects, about to be used on a target.
    pub fn run_of(self, figure: FigureId, effect: u8, target: Option<FigureId>) -> Run {
        let (me, target) = (self.figure(figure), target.unwrap_or(FigureId::NOBODY));
        let power = PowerId { form: me.form, index: self.unit(figure).script.effects[usize::from(effect)].0 };
        let scene = Scene { power, ..Scene::between(figure, target, Blow::Special(Some(power))) };
        Run::new(scene, me.owner, effect)
    }

    pub(crate) fn list_written_attacks(self, actor: &Actor, legal: &mut Vec<Action>) {
        let figure = actor.figure;
        for (power, (_, effect)) in (0..).zip(&self.unit(figure).script.effects) {
            let is_attack = matches!(effect.trigger, Trigger::SpecialAttack | Trigger::InsteadOfAttacking);
            let is_open = actor.special.map_or(actor.target.is_none(), |begun| begun == power);
            if !is_attack || !is_open {
                continue;
            }
            let run = self.run_of(figure, power, None);
            let query = self.query(run.scene);
            if actor.special.is_none()
                && !(self.is_unspent(figure, power) && query.all_hold(&effect.conditions))
            {
                continue;
            }
            let Some(special) = effect.special else {
                let first = effect.steps[0].deed;
                if !matches!(first, Deed::Choose { .. }) || !query.candidates(&run, first).is_empty() {
                    legal.push(run.action(None));
                }
                continue;
            };
            let left = if special.pool > 0 { special.pool - actor.dice_used } else { u8::MAX };
            for target in self.special_targets(run.scene, special) {
                let dice = special.dice[0]..=special.dice[1].min(left);
                legal.extend(dice.map(|dice| Action::Use { figure, power, target: Some(target), dice }));
            }
        }
    }

    fn special_targets(self, scene: Scene, special: Special) -> FigureSet {
        let figure = scene.it;
        let is_seen = |enemy| !special.needs_sight || self.sees(figure, enemy) && !self.is_hidden(enemy);
        self.targets(figure, special.range, is_seen).those(|target| {
            let scene = Scene { target, ..scene };
            special.at.is_none_or(|at| self.query(scene).fits(at, target))
                && self.gain_in(Stat::CannotAttack, scene) <= 0
                && special
                    .partners
                    .is_none_or(|(needed, _)| self.partners(scene, special).len() >= needed.into())
        })
    }

    /// The other figures of the turn that give up their attacks for a combined one.
    fn partners(self, scene: Scene, special: Special) -> FigureSet {
        let Some((needed, filter)) = special.partners else { return FigureSet::NONE };
        let able = self.position.turn.actors.iter().filter(|actor| {
            let is_fresh = actor.target.is_none() && actor.attacks_left > 0 && actor.figure != scene.it;
            is_fresh
                && self.position.standing.contains(actor.figure)
                && self.query(scene).fits(filter, actor.figure)
        });
        able.take(needed.into()).fold(FigureSet::NONE, |all, actor| all | FigureSet::only(actor.figure))
    }

    /// A written special attack, before any figure is added to it by choice.
    pub fn written_attack(self, figure: FigureId, effect: u8, target: FigureId, dice: u8) -> Option<Blast> {
        let run = self.run_of(figure, effect, Some(target));
        let special = run.effect(self.game).special?;
        let splash = special.splash.map_or(FigureSet::NONE, |splash| self.query(run.scene).figures(splash));
        let dice = (i32::from(dice) + self.gain_in(Stat::SpecialDice, run.scene)).clamp(0, 100) as u8;
        // The defender has the height advantage if it has it over any of them.
        let lowest = self.partners(run.scene, special).iter().map(|partner| self.figure(partner).level).min();
        let (kind, hit) = (AttackKind::Written(run.scene.power), splash | FigureSet::only(target));
        Some(Blast { figure, kind, dice, hit, lowest })
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(crate) fn use_as_attack(&mut self, figure: FigureId, effect: u8, target: Option<FigureId>, dice: u8) {
        let mut run = self.field().run_of(figure, effect, target);
        let special = run.effect(self.game).special;
        (run.has_begun, run.scene.roll) = (true, dice);
        self.spend(&run);
        if let Some(blast) =
            target.and_then(|target| self.field().written_attack(figure, effect, target, dice))
        {
            run.figures = blast.hit;
        }
        for actor in self.state.position.turn.actors.iter_mut().filter(|actor| actor.figure == figure) {
            if actor.special.replace(effect).is_none() {
                actor.attacks_left = special.map_or(1, |special| special.times);
            }
            if let Some(special) = special.filter(|special| special.pool > 0) {
                actor.dice_used += dice;
                actor.attacks_left = 1 + u8::from(special.pool - actor.dice_used >= special.dice[0]);
            }
        }
        if special.is_none() {
            self.spend_attacks(figure, figure, 1);
        }
        self.stack(Task::Run(run));
    }

    /// Adds figures to a special attack, for as long as its owner wants to.
    pub(super) fn widen(&mut self, run: &mut Run, deed: Deed, action: Option<Action>) -> Flow {
        let most = if let Deed::AlsoHit { most, .. } = deed { most } else { 1 };
        match if run.left < most { self.picked(run, deed, action) } else { Ok(None) } {
            Err(flow) => flow,
            Ok(None) => {
                run.left = 0;
                Flow::Next
            }
            Ok(Some(target)) => {
                run.figures |= self.field().query(run.scene).added(deed, target);
                run.left += 1;
                Flow::Again
            }
        }
    }

    pub(super) fn strike(&mut self, run: &mut Run, deed: Deed) -> Flow {
        let (field, Scene { it: figure, target, power, .. }) = (self.field(), run.scene);
        if [figure, target].iter().any(|&it| it == FigureId::NOBODY || !field.position.standing.contains(it))
        {
            return Flow::Stop;
        }
        if let Deed::Attack(dice) = deed {
            run.is_listening = true;
            self.spend(run);
            self.note_attack(figure, target);
            let (kind, hit) = (AttackKind::Written(power), FigureSet::only(target));
            self.state.position.powers.last_wounds = 0;
            self.unleash(Blast { figure, kind, dice, hit, lowest: None });
            return Flow::Next;
        }
        let Some(blast) = field.written_attack(figure, run.effect, target, run.scene.roll) else {
            return Flow::Stop;
        };
        let special = run.effect(self.game).special;
        for partner in special.map_or(FigureSet::NONE, |special| field.partners(run.scene, special)) {
            self.spend_attacks(partner, target, u8::MAX);
        }
        self.spend_attacks(figure, target, 1);
        self.unleash(Blast { hit: run.figures, ..blast });
        Flow::Next
    }
}
