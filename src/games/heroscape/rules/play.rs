//! Figures coming onto the battlefield, being wounded, and leaving it.

use super::effects::{Harm, Task};
use super::{Blow, Cause, Event, Field, FigureId, FigureSet, Heroscape, Scene, State, Unit};
use crate::engine::Observer;
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::content::effects::{Span, Trigger};

/// A state that the rules are changing, and who is watching.
pub struct Play<'a, O> {
    pub game: &'a Heroscape,
    pub state: &'a mut State,
    pub observer: &'a mut O,
    /// Whether a figure has left an army since it was last seen who is out.
    pub fallen: bool,
}

impl<'a, O: Observer<Heroscape>> Play<'a, O> {
    #[inline]
    pub fn field(&self) -> Field<'_> {
        self.game.field(&self.state.position)
    }

    #[inline]
    pub fn unit(&self, figure: FigureId) -> &'a Unit {
        self.game.unit(self.state.position[figure].form)
    }

    #[inline]
    pub fn emit(&mut self, event: Event) {
        self.observer.event(self.game, self.state, event);
    }

    /// Stands a figure in a stance, tells `event`, and has it enter any glyph that it was not on.
    #[inline]
    pub fn arrive(&mut self, figure: FigureId, to: Stance, event: Event) {
        let position = &mut self.state.position;
        let from = position.standing.contains(figure).then_some(position[figure].stance);
        self.lift(figure);
        let (position, one) = (&mut self.state.position, FigureSet::only(figure));
        position[figure].stance = to;
        position[figure].level = self.game.atlas.board.level(to.0);
        for space in [to.0, to.1] {
            position.occupants[space.index()] = figure;
            position.occupied.insert_if(space, true);
        }
        position.standing |= one;
        let owner = position[figure].owner.index();
        position.armies[owner] |= one;
        position.landed[owner] = true;
        position.waiting -= one;
        self.emit(event);
        self.enter_glyphs(figure, from);
        if self.field().enters_lava(figure, from, to) {
            self.suffer_molten_lava(figure);
        }
    }

    /// The same for a figure that moves or is moved in play, which written powers may answer.
    #[inline]
    pub fn shift(&mut self, figure: FigureId, to: Stance, event: Event) {
        let position = &mut self.state.position;
        position.powers.moved |= FigureSet::only(figure);
        for boost in position.powers.boosts.iter_mut().filter(|boost| boost.span == Span::Marker) {
            boost.figures -= FigureSet::only(figure);
        }
        if !position.powers.awaits(Trigger::Approached) || !position.standing.contains(figure) {
            return self.arrive(figure, to, event);
        }
        let before = self.field().engaged_with(figure);
        self.arrive(figure, to, event);
        if self.state.position.standing.contains(figure) {
            for enemy in self.field().engaged_with(figure) - before {
                self.fire(Trigger::Approached, Scene::between(enemy, figure, Blow::None));
            }
        }
    }

    #[inline]
    pub fn lift(&mut self, figure: FigureId) {
        let (position, one) = (&mut self.state.position, FigureSet::only(figure));
        if position.standing.contains(figure) {
            let Stance(lead, tail) = position[figure].stance;
            for space in [lead, tail] {
                position.occupants[space.index()] = FigureId::NOBODY;
                position.occupied.remove(space);
            }
            position.standing -= one;
            position.armies[position.figures[figure.index()].owner.index()] -= one;
        }
    }

    /// Wounds a figure, tells `event`, and destroys the figure if its wounds reach its Life.
    #[inline]
    pub fn wound(&mut self, figure: FigureId, wounds: u8, event: Event, cause: Cause, by: Option<FigureId>) {
        let harm = Harm { figure, wounds, event, cause, by };
        if wounds > 0 && self.state.position.powers.awaits(Trigger::Wounding) {
            let height = self.state.position.powers.tasks.len();
            if self.defer(Task::Harm(harm), &[(Trigger::Wounding, self.scene_of(harm))]) {
                return self.work_quietly(height);
            }
        }
        self.land(harm);
    }

    /// Wounds as the figure that takes them sees them.
    fn scene_of(&self, Harm { figure, wounds, event, by, .. }: Harm) -> Scene {
        let (blow, attack) = match event {
            Event::Attacked { kind, attack, .. } => (Blow::of(kind), Some(attack)),
            Event::Swiped { .. } => (Blow::Swipe, None),
            _ => (Blow::None, None),
        };
        Scene {
            wounds,
            lethal: wounds >= self.state.position[figure].life,
            skulls: attack.map_or(0, |roll| roll.hits),
            all_skulls: attack.is_some_and(|roll| roll.is_perfect()),
            defended: matches!(event, Event::Attacked { defense, .. } if defense.dice > 0),
            ..Scene::between(figure, by.unwrap_or(FigureId::NOBODY), blow)
        }
    }

    #[inline]
    pub fn land(&mut self, harm: Harm) {
        let Harm { figure, wounds, event, cause, by } = harm;
        if !self.state.position.standing.contains(figure) {
            return;
        }
        if !self.state.position.powers.is_idle() {
            self.answer(harm);
        }
        let life = &mut self.state.position[figure].life;
        *life = life.saturating_sub(wounds);
        self.emit(event);
        if self.state.position[figure].life == 0 {
            self.destroy(figure, cause, by);
        }
    }

    /// Sets off the powers that follow an attack or a swipe. The attacker's are played first.
    #[inline(never)]
    fn answer(&mut self, harm: Harm) {
        let scene = self.scene_of(harm);
        let is_attack = matches!(scene.blow, Blow::Normal | Blow::Special(_));
        if is_attack {
            let position = &mut self.state.position;
            position.powers.last_wounds = harm.wounds;
            let actors = position.turn.actors.iter_mut();
            actors.filter(|actor| actor.figure == scene.target).for_each(|actor| actor.wounds = harm.wounds);
            self.fire(Trigger::AfterDefending, scene);
            self.fire(Trigger::AfterAttacking, scene.reversed());
        }
        if harm.wounds > 0 && scene.blow != Blow::None {
            self.fire(Trigger::AfterWounding, scene.reversed());
        }
    }

    pub fn destroy(&mut self, figure: FigureId, cause: Cause, by: Option<FigureId>) {
        let powers = &self.unit(figure).powers;
        if !self.state.position.powers.is_idle() {
            self.answer_death(figure, cause, by);
        }
        self.lift(figure);
        let position = &mut self.state.position;
        position[figure].life = 0;
        position.spirits |=
            FigureSet::only_if(figure, powers.attack_spirit.or(powers.armor_spirit).is_some());
        position.summoners -= FigureSet::only(figure);
        self.count_glyphs();
        self.emit(Event::Destroyed { figure, cause, by });
        self.fallen = true;
    }

    #[inline(never)]
    fn answer_death(&mut self, figure: FigureId, cause: Cause, by: Option<FigureId>) {
        let blow = match cause {
            Cause::Attack => Blow::Normal,
            Cause::SpecialAttack => Blow::Special(None),
            Cause::Swipe => Blow::Swipe,
            _ => Blow::None,
        };
        let scene = Scene { lethal: true, ..Scene::between(figure, by.unwrap_or(FigureId::NOBODY), blow) };
        self.fire(Trigger::Destroyed, scene);
        if by.is_some_and(|by| by != figure) {
            self.fire(Trigger::Destroying, scene.reversed());
        }
    }
}
