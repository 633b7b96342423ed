//! Takes an effect's steps.

use super::choices::is_optional;
use super::{Boost, Run, Scene, Task};
use crate::engine::Observer;
use crate::games::heroscape::content::effects::{Amount, Deed, Span, Stat, Trigger};
use crate::games::heroscape::rules::{
    Action, Cause, Event, FigureId, FigureSet, Heroscape, Play, Step, dice,
};

/// Where an effect goes after a step.
pub(super) enum Flow {
    Next,
    /// It takes the same step again, at once or after a decision.
    Again,
    Wait,
    /// Nothing more is done for the present choice, or at all.
    Stop,
    End,
}

impl Flow {
    pub fn next_if(goes_on: bool) -> Self {
        if goes_on { Self::Next } else { Self::Stop }
    }
}

impl Run {
    /// Whether its next step can be taken in the middle of a move.
    pub(super) fn is_quiet(&self, game: &Heroscape) -> bool {
        self.effect(game).steps.get(usize::from(self.next)).is_none_or(|step| {
            matches!(step.deed, Deed::Roll { .. } | Deed::RollDice { .. } | Deed::IgnoreWounds | Deed::Stop)
        })
    }

    fn target(&self) -> Option<FigureId> {
        Some(self.scene.target).filter(|&target| target != FigureId::NOBODY)
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Returns whether it waits for a decision, or nothing if the effect is over.
    pub(super) fn take_step(&mut self, run: &mut Run, action: Option<Action>) -> Option<bool> {
        let steps = &run.effect(self.game).steps;
        if !std::mem::replace(&mut run.has_begun, true) && !self.may_begin(run) {
            return None;
        }
        if std::mem::take(&mut run.is_listening) {
            run.scene.wounds = self.state.position.powers.last_wounds;
        }
        if usize::from(run.next) >= steps.len() {
            run.next = run.repeat?;
        }
        let step = &steps[usize::from(run.next)];
        let is_due = action.is_some()
            || run.repeat == Some(run.next)
            || self.field().query(run.scene).all_hold(&step.conditions);
        let flow = if is_due { self.do_deed(run, step.deed, action) } else { Flow::Next };
        match flow {
            Flow::Next => run.next += 1,
            Flow::Again => {}
            Flow::Wait => return Some(true),
            Flow::Stop => run.next = steps.len() as u8,
            Flow::End => (run.next, run.repeat) = (steps.len() as u8, None),
        }
        Some(false)
    }

    fn may_begin(&mut self, run: &Run) -> bool {
        let (effect, turn_is_over) = (run.effect(self.game), *self.next_step() == Step::EndTurn);
        let (field, trigger) = (self.field(), effect.trigger);
        let outlives =
            matches!(trigger, Trigger::Destroyed | Trigger::AfterDefending) && effect.whom.is_none();
        let is_early = matches!(trigger, Trigger::BeforeTurn | Trigger::BeforeMoving | Trigger::AfterMoving);
        (outlives || field.position.standing.contains(run.scene.holder))
            && !(is_early && turn_is_over)
            && !field.position.out[run.seat.index()]
            && field.is_unspent(run.scene.holder, run.effect)
            && (trigger.is_between_figures() || field.query(run.scene).all_hold(&effect.conditions))
    }

    /// Counts the effect against its limit.
    pub(super) fn spend(&mut self, run: &Run) {
        let slot = match run.effect(self.game).limit {
            None => return,
            Some(Span::Turn) => 0,
            Some(Span::Marker | Span::Round) => 1,
            Some(Span::Game) => 2,
        };
        let card = self.state.position[run.scene.holder].card;
        self.state.position.cards[usize::from(card)].spent[slot] |= 1 << run.effect;
    }

    /// Tells of the effect, with its roll or else only the first time.
    pub(super) fn tell(&mut self, run: &mut Run, roll: Option<u8>, worked: bool) {
        self.spend(run);
        if !std::mem::replace(&mut run.is_told, true) || roll.is_some() {
            let Scene { holder: figure, power, .. } = run.scene;
            self.emit(Event::Used { figure, power, target: run.target(), roll, worked });
        }
    }

    fn do_deed(&mut self, run: &mut Run, deed: Deed, action: Option<Action>) -> Flow {
        let (scene, standing) = (run.scene, self.state.position.standing);
        let query = self.field().query(scene);
        match deed {
            Deed::May => return action.map_or(Flow::Wait, |action| Flow::next_if(action != Action::Pass)),
            Deed::Stop => return Flow::Stop,
            Deed::Choose { .. } => return self.choose(run, deed, action),
            Deed::ForEach(among) => {
                if run.repeat.replace(run.next).is_none() {
                    run.figures = query.figures(among);
                }
                let living = standing | self.state.position.waiting;
                let Some(target) = (run.figures & living).first() else { return Flow::End };
                run.figures -= FigureSet::only(target);
                run.scene.target = target;
            }
            Deed::Roll { least, bonus } => {
                let bonus = bonus.map_or(0, |bonus| query.amount(bonus));
                let roll = self.power_d20(scene.holder, &self.game.power(scene.power).name);
                run.scene.roll = (i32::from(roll) + bonus).clamp(1, u8::MAX.into()) as u8;
                self.tell(run, Some(run.scene.roll), run.scene.roll >= least);
                return Flow::next_if(run.scene.roll >= least);
            }
            Deed::RollAgain => {
                let steps = &run.effect(self.game).steps[..usize::from(run.next)];
                let roll = steps
                    .iter()
                    .rposition(|step| matches!(step.deed, Deed::Roll { .. } | Deed::RollDice { .. }));
                run.next = roll.unwrap_or(0) as u8;
                return if run.target().is_none_or(|it| standing.contains(it)) {
                    Flow::Again
                } else {
                    Flow::Stop
                };
            }
            Deed::RollDice { dice, valkyrie } => {
                let (dice, stream) = (query.count(dice), &mut self.state.dice);
                run.scene.roll =
                    if valkyrie { dice::one_in(stream, 6, dice) } else { dice::skulls(stream, dice).hits };
                self.tell(run, Some(run.scene.roll), run.scene.roll > 0);
            }
            Deed::Wound(whom, wounds) => {
                let (figures, wounds) = (query.whom(whom) & standing, query.count(wounds));
                for figure in figures.iter().filter(|_| wounds > 0) {
                    self.tell(run, None, true);
                    let event = Event::Wounded { figure, power: scene.power, by: scene.holder, wounds };
                    self.wound(figure, wounds, event, Cause::Power, Some(scene.holder));
                }
            }
            Deed::Heal(whom, most) => {
                let (figures, most) = (query.whom(whom) & standing, query.count(most));
                for figure in figures {
                    let wounds = self.field().wounds(figure).min(most);
                    if wounds > 0 {
                        self.tell(run, None, true);
                        self.state.position[figure].life += wounds;
                        self.emit(Event::Healed { figure, wounds });
                    }
                }
            }
            Deed::Destroy(whom) => {
                for figure in query.whom(whom) & (standing | self.state.position.waiting) {
                    self.tell(run, None, true);
                    self.state.position.waiting -= FigureSet::only(figure);
                    self.destroy(figure, Cause::Power, Some(scene.holder));
                }
            }
            Deed::IgnoreWounds => {
                self.tell(run, None, true);
                self.ignore_wounds(scene.it);
            }
            Deed::Boost { whom, stat, amount, span } => {
                let (figures, amount) = (query.whom(whom), query.amount(amount).clamp(-100, 100) as i8);
                self.tell(run, None, true);
                self.boost(run, figures, stat, amount, span);
            }
            Deed::Tokens(amount) => {
                let (more, card) = (query.amount(amount), self.state.position[scene.holder].card);
                let tokens = &mut self.state.position.cards[usize::from(card)].tokens;
                *tokens = (i32::from(*tokens) + more).clamp(0, u8::MAX.into()) as u8;
                self.spend(run);
            }
            Deed::TakeTurn { .. } => return self.take_turn(run, deed, action),
            Deed::AnotherTurn | Deed::EndTurn | Deed::AttackAgain | Deed::Move { .. } => {
                return self.change_turn(run, deed);
            }
            Deed::Place(role, placement) => return self.place(run, scene.role(role), placement, action),
            Deed::Swap => return self.swap(run),
            Deed::AlsoHit { .. } | Deed::AlsoLine(_) => return self.widen(run, deed, action),
            Deed::Strike | Deed::Attack(_) => return self.strike(run, deed),
            Deed::RemoveMarkers { .. }
            | Deed::TakeControl
            | Deed::Defect(_)
            | Deed::Negate
            | Deed::Become(_)
            | Deed::Remember
            | Deed::RevealDecoy => return self.change_card(run, deed, action),
        }
        Flow::Next
    }

    /// The figure that a step has been given, or has no choice but to take. Otherwise, how the effect goes on.
    pub(super) fn picked(
        &self,
        run: &Run,
        deed: Deed,
        action: Option<Action>,
    ) -> Result<Option<FigureId>, Flow> {
        match action {
            Some(Action::Use { target, .. }) => Ok(target),
            Some(_) => Ok(None),
            None => match self.field().query(run.scene).candidates(run, deed) {
                figures if figures.len() > usize::from(!is_optional(deed)) => Err(Flow::Wait),
                figures => Ok(figures.first()),
            },
        }
    }

    fn choose(&mut self, run: &mut Run, deed: Deed, action: Option<Action>) -> Flow {
        let Deed::Choose { times, .. } = deed else { return Flow::Next };
        let is_loop = times != Amount::of(1);
        if run.repeat != Some(run.next) {
            run.scene.former = run.scene.target;
            if is_loop {
                (run.repeat, run.left) = (Some(run.next), self.field().query(run.scene).count(times));
            }
        }
        if is_loop && run.left == 0 {
            return Flow::End;
        }
        match self.picked(run, deed, action) {
            Err(flow) => flow,
            Ok(None) if is_loop => Flow::End,
            Ok(None) => Flow::Stop,
            Ok(Some(target)) => {
                run.scene.target = target;
                if is_loop {
                    run.left -= 1;
                    run.figures |= FigureSet::only(target);
                }
                Flow::Next
            }
        }
    }

    fn ignore_wounds(&mut self, figure: FigureId) {
        for task in self.state.position.powers.tasks.iter_mut().rev() {
            match task {
                Task::Strike(strike) if strike.target == figure => return strike.is_ignored = true,
                Task::Harm(harm) if harm.figure == figure => {
                    return (harm.wounds, harm.event) = (0, harm.event.without_wounds());
                }
                _ => {}
            }
        }
    }

    fn boost(&mut self, run: &Run, figures: FigureSet, stat: Stat, amount: i8, span: Span) {
        let powers = &mut self.state.position.powers;
        let depth = if span == Span::Turn { powers.depth() } else { 0 };
        powers.stats |= stat.bit();
        powers.shared |= stat.bit();
        let is_alike = |it: &Boost| (it.stat, it.span, it.depth) == (stat, span, depth);
        let is_same = |it: &Boost| it.figures == figures && stat != Stat::DefenseCap;
        let can_share = |it: &Boost| it.amount == amount && (it.figures & figures).is_empty();
        match powers.boosts.iter().position(|it| is_alike(it) && (is_same(it) || can_share(it))) {
            Some(at) if is_same(&powers.boosts[at]) => {
                powers.boosts[at].amount = powers.boosts[at].amount.saturating_add(amount)
            }
            Some(at) => powers.boosts[at].figures |= figures,
            None if powers.boosts.try_push(Boost { figures, stat, amount, span, depth }).is_ok() => {}
            None => self.emit(Event::CutShort { figure: run.scene.holder, power: run.scene.power }),
        }
        if matches!(stat, Stat::Figures | Stat::Movers) {
            self.count_movers();
        }
    }

    /// A figure's d20 for the power of this name, with all that is added to it.
    pub(crate) fn power_d20(&mut self, figure: FigureId, power: &str) -> u8 {
        let roll = i32::from(dice::d20(&mut self.state.dice)) + self.field().d20_bonus(figure, power);
        roll.clamp(1, u8::MAX.into()) as u8
    }
}
