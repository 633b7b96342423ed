//! The powers that have been triggered and wait to be played out, the last one first.

use arrayvec::ArrayVec;

use super::{Blow, PowerId, Scene};
use crate::engine::{Observer, Seat};
use crate::games::heroscape::content::effects::{Effect, Span, Stat, Trigger};
use crate::games::heroscape::rules::copying::clone_by_field;
use crate::games::heroscape::rules::{
    Action, AttackKind, Cause, Event, FigureId, FigureSet, Heroscape, Play, Roll, Step, Turn,
};

const MOST_TASKS: usize = 32;
/// The most turns that can be broken off, one within another.
const MOST_SUSPENDED: usize = 4;
const MOST_BOOSTS: usize = 24;
/// Powers that take more steps than this for one marker are triggering each other without end.
const MOST_WORK: u16 = 600;

/// What written powers keep in a position.
#[derive(Debug, Default)]
pub struct Powers {
    /// A bit for each stat that any card in the game changes, and for each that one gives to others.
    pub stats: u64,
    pub shared: u64,
    /// A bit for each trigger of any card in the game.
    pub triggers: u32,
    /// The figures whose cards have a passive for others, and a trigger for others.
    pub givers: FigureSet,
    pub watchers: FigureSet,
    /// Those that have moved in the present turn.
    pub moved: FigureSet,
    pub boosts: ArrayVec<Boost, MOST_BOOSTS>,
    pub tasks: ArrayVec<Task, MOST_TASKS>,
    /// The tasks below this wait for the present turn to end.
    pub base: u8,
    /// The step to go on with once the tasks are done.
    pub resume: Option<Step>,
    pub suspended: ArrayVec<Suspended, MOST_SUSPENDED>,
    pub loan: Option<Loan>,
    pub work: u16,
    /// The wounds of the latest attack.
    pub last_wounds: u8,
}

clone_by_field! {
    Powers: stats, shared, triggers, givers, watchers, moved, boosts, tasks, base, resume,
    suspended, loan, work, last_wounds
}

/// A change that lasts for a time.
#[derive(Clone, Copy, Debug)]
pub struct Boost {
    pub figures: FigureSet,
    pub stat: Stat,
    pub amount: i8,
    pub span: Span,
    /// How many turns were suspended when it was given.
    pub depth: u8,
}

/// A turn, or a moment between turns, that another turn has broken into.
#[derive(Clone, Debug)]
pub struct Suspended {
    pub turn: Turn,
    pub resume: Step,
    pub seat: Seat,
    pub base: u8,
    pub moved: FigureSet,
}

/// A card that another seat controls until the turn at `depth` ends.
#[derive(Clone, Copy, Debug)]
pub struct Loan {
    pub card: u8,
    pub owner: Seat,
    pub depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub enum Task {
    Run(Run),
    /// A normal attack whose target has been named.
    Aim {
        figure: FigureId,
        target: FigureId,
    },
    Strike(Strike),
    Harm(Harm),
}

/// An effect, part of the way through its steps.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub scene: Scene,
    pub seat: Seat,
    /// Its place in the script, and the place of its next step.
    pub effect: u8,
    pub next: u8,
    pub has_begun: bool,
    pub is_told: bool,
    /// Whether it waits to hear the wounds of an attack that it has made.
    pub is_listening: bool,
    /// The step that goes through several figures, once it is reached, and how many more it may take.
    pub repeat: Option<u8>,
    pub left: u8,
    /// The figures that such a step has dealt with, or those that a special attack hits.
    pub figures: FigureSet,
}

/// A roll of attack dice that has yet to be defended.
#[derive(Clone, Copy, Debug)]
pub struct Strike {
    pub figure: FigureId,
    pub target: FigureId,
    pub kind: AttackKind,
    pub attack: Roll,
    pub defense_dice: u8,
    pub adjacent: bool,
    pub is_ignored: bool,
}

/// Wounds that have yet to be put on a figure.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub figure: FigureId,
    pub wounds: u8,
    pub event: Event,
    pub cause: Cause,
    pub by: Option<FigureId>,
}

impl Powers {
    #[inline(always)]
    pub fn awaits(&self, trigger: Trigger) -> bool {
        self.triggers & trigger.bit() != 0
    }

    /// Whether no card in the game has a written power.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.triggers == 0 && self.stats == 0
    }

    #[inline(always)]
    pub fn has_tasks(&self) -> bool {
        self.tasks.len() > self.base.into()
    }

    /// The effect that waits for a decision.
    #[inline]
    pub fn run(&self) -> Option<&Run> {
        if let Some(Task::Run(run)) = self.tasks.last().filter(|_| self.has_tasks()) {
            Some(run)
        } else {
            None
        }
    }

    #[inline]
    pub fn depth(&self) -> u8 {
        self.suspended.len() as u8
    }

    pub fn end_boosts(&mut self, has_ended: impl Fn(&Boost) -> bool) {
        self.boosts.retain(|boost| !has_ended(boost));
    }
}

impl Run {
    pub fn new(scene: Scene, seat: Seat, effect: u8) -> Self {
        let figures = FigureSet::NONE;
        let [has_begun, is_told, is_listening] = [false; 3];
        Self {
            scene,
            seat,
            effect,
            next: 0,
            has_begun,
            is_told,
            is_listening,
            repeat: None,
            left: 0,
            figures,
        }
    }

    #[inline]
    pub fn effect<'a>(&self, game: &'a Heroscape) -> &'a Effect {
        &game.unit(self.scene.power.form).script.effects[usize::from(self.effect)].1
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Puts on the stack every effect that a trigger sets off, for the figure that the scene is about.
    #[inline(always)]
    pub(crate) fn fire(&mut self, trigger: Trigger, scene: Scene) {
        if self.state.position.powers.awaits(trigger) {
            self.fire_awaited(trigger, scene);
        }
    }

    /// The same for a card, by its first figure that has acted or stands.
    #[inline(always)]
    pub(crate) fn fire_for_card(&mut self, trigger: Trigger, card: u8) {
        if self.state.position.powers.awaits(trigger) {
            let survivors = self.state.position.survivors(card);
            if let Some(figure) = (self.actors() & survivors).first().or(survivors.first()) {
                self.fire_awaited(trigger, Scene::of(figure));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn fire_for_every_card(&mut self, trigger: Trigger) {
        if self.state.position.powers.awaits(trigger) {
            self.state.position.powers.work = 0;
            (0..self.state.position.cards.len() as u8)
                .rev()
                .for_each(|card| self.fire_for_card(trigger, card));
        }
    }

    #[inline(never)]
    fn fire_awaited(&mut self, trigger: Trigger, scene: Scene) {
        let first = self.state.position.powers.tasks.len();
        let watchers = self.state.position.powers.watchers & self.state.position.standing;
        for holder in watchers {
            if self.unit(holder).script.watches & trigger.bit() != 0 {
                self.stack_effects(trigger, Scene { holder, ..scene }, true, first);
            }
        }
        if self.unit(scene.it).script.triggers & trigger.bit() != 0 {
            self.stack_effects(trigger, Scene { holder: scene.it, ..scene }, false, first);
        }
        // Those set off together are played in the order that they were found.
        self.state.position.powers.tasks[first..].reverse();
    }

    fn stack_effects(&mut self, trigger: Trigger, scene: Scene, for_others: bool, first: usize) {
        let holder = self.state.position[scene.holder];
        for (place, (index, effect)) in (0..).zip(&self.unit(scene.holder).script.effects) {
            if effect.trigger != trigger || effect.whom.is_some() != for_others {
                continue;
            }
            let (field, scene) =
                (self.field(), Scene { power: PowerId { form: holder.form, index: *index }, ..scene });
            let around = field.query(Scene { it: scene.holder, adjacent: None, ..scene });
            let is_twin = |task: &Task| matches!(task, Task::Run(run) if run.effect == place && field.figure(run.scene.holder).card == holder.card);
            if effect.whom.is_none_or(|whom| around.fits(whom, scene.it))
                && (!trigger.is_between_figures() || field.query(scene).all_hold(&effect.conditions))
                && (effect.stacks || !field.position.powers.tasks[first..].iter().any(is_twin))
            {
                self.stack(Task::Run(Run::new(Scene { adjacent: None, ..scene }, holder.owner, place)));
            }
        }
    }

    /// Returns whether there was room.
    pub(crate) fn stack(&mut self, task: Task) -> bool {
        let has_room = self.state.position.powers.tasks.try_push(task).is_ok();
        if let (false, Task::Run(run)) = (has_room, task) {
            self.emit(Event::CutShort { figure: run.scene.holder, power: run.scene.power });
        }
        has_room
    }

    /// Stacks a task beneath the effects that a trigger sets off. Returns whether there were any, and otherwise
    /// leaves the stack as it was.
    #[inline(always)]
    pub(crate) fn defer(&mut self, task: Task, triggers: &[(Trigger, Scene)]) -> bool {
        let powers = &mut self.state.position.powers;
        if triggers.iter().all(|(trigger, _)| !powers.awaits(*trigger))
            || powers.tasks.try_push(task).is_err()
        {
            return false;
        }
        let height = powers.tasks.len();
        triggers.iter().for_each(|&(trigger, scene)| self.fire(trigger, scene));
        let tasks = &mut self.state.position.powers.tasks;
        tasks.len() > height || tasks.pop().is_none()
    }

    /// Takes one step of the topmost task. Returns whether it waits for a decision.
    pub(crate) fn work(&mut self, action: Option<Action>) -> bool {
        let powers = &mut self.state.position.powers;
        let at = powers.tasks.len() - 1;
        match powers.tasks[at] {
            Task::Run(mut run) => {
                powers.work = powers.work.saturating_add(1);
                if powers.work > MOST_WORK {
                    powers.tasks.pop();
                    self.emit(Event::CutShort { figure: run.scene.holder, power: run.scene.power });
                    return false;
                }
                let Some(waits) = self.take_step(&mut run, action) else {
                    self.state.position.powers.tasks.pop();
                    return false;
                };
                self.state.position.powers.tasks[at] = Task::Run(run);
                return waits;
            }
            task => {
                powers.tasks.pop();
                match task {
                    Task::Aim { figure, target } if self.field().may_attack(figure, target) => {
                        self.roll_attack(figure, target)
                    }
                    Task::Strike(strike) => self.roll_defense(strike),
                    Task::Harm(harm) => self.land(harm),
                    _ => {}
                }
            }
        }
        false
    }

    /// Plays out the tasks above `height` for as long as they only roll dice, so that a swipe or a fall has done its
    /// harm before the move goes on.
    pub(crate) fn work_quietly(&mut self, height: usize) {
        while let Some(task) = self.state.position.powers.tasks[height..].last() {
            if matches!(task, Task::Run(run) if !run.is_quiet(self.game)) {
                return;
            }
            self.work(None);
        }
    }

    /// The step that comes after the tasks, or the present one if there are none.
    #[inline]
    pub(crate) fn next_step(&mut self) -> &mut Step {
        let position = &mut self.state.position;
        position.powers.resume.as_mut().unwrap_or(&mut position.step)
    }
}

impl Blow {
    #[inline]
    pub fn of(kind: AttackKind) -> Self {
        match kind {
            AttackKind::Normal => Self::Normal,
            AttackKind::Written(power) => Self::Special(Some(power)),
            _ => Self::Special(None),
        }
    }
}
