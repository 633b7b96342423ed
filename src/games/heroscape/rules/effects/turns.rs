//! Turns and moves that a power gives: each is played as a turn of its own, while the present one is suspended.

use super::Run;
use super::deeds::Flow;
use super::stack::{Loan, Suspended};
use crate::engine::{Observer, Seat};
use crate::games::heroscape::content::Kind;
use crate::games::heroscape::content::effects::{Deed, Span, Stat, Trigger};
use crate::games::heroscape::rules::{
    Action, Event, FigureSet, FreeMove, Heroscape, Play, Position, Step, Turn,
};

impl Position {
    /// The seat and the step of the turn that a marker gave, whatever has broken into it.
    pub fn root(&self) -> (Seat, Step) {
        let powers = &self.powers;
        let now = (self.seat, powers.resume.unwrap_or(self.step));
        let (seat, step) = powers.suspended.first().map_or(now, |first| (first.seat, first.resume));
        (powers.loan.filter(|loan| loan.depth == 0).map_or(seat, |loan| loan.owner), step)
    }

    /// The seat whose card it is, even while another has it for a turn.
    #[inline]
    pub fn home(&self, card: u8) -> Seat {
        self.powers.loan.filter(|loan| loan.card == card).map_or(self.card(card).owner, |loan| loan.owner)
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Returns whether there was room.
    fn suspend(&mut self, run: &Run, seat: Seat) -> bool {
        if self.state.position.powers.suspended.is_full() {
            self.emit(Event::CutShort { figure: run.scene.holder, power: run.scene.power });
            return false;
        }
        let Position { powers, turn, seat: now, .. } = &mut self.state.position;
        let resume = powers.resume.take().expect("a step waits while an effect is played");
        let (base, moved) = (powers.base, powers.moved);
        powers.suspended.push(Suspended { turn: turn.clone(), resume, seat: *now, base, moved });
        (powers.base, *now) = (powers.tasks.len() as u8, seat);
        true
    }

    pub(super) fn take_turn(&mut self, run: &mut Run, deed: Deed, action: Option<Action>) -> Flow {
        let Deed::TakeTurn { with, times, .. } = deed else { return Flow::Next };
        // It keeps its count in `left`, since it is taken again after each turn.
        let picked = if run.left < times { self.picked(run, deed, action) } else { Ok(None) };
        let first = match picked {
            Err(flow) => return flow,
            Ok(None) => return Flow::next_if(std::mem::take(&mut run.left) > 0),
            Ok(Some(first)) => first,
        };
        let position = &self.state.position;
        let (card, owner) = (position[first].card, position[first].owner);
        let figures = (self.field().query(run.scene).figures(with) & position.survivors(card)) - run.figures;
        run.left += 1;
        // Copies of a common hero may each take a turn. Which one did is noted when it ends.
        if self.unit(first).kind == Kind::Squad || figures.len() == 1 {
            run.figures |= position.card(card).figures;
        }
        self.spend(run);
        self.state.position.turn.bonded = true;
        if !self.suspend(run, run.seat) {
            return Flow::End;
        }
        if owner != run.seat {
            self.lend(card, run.seat);
        }
        self.emit(Event::ExtraTurn { figure: run.scene.holder, power: run.scene.power, card });
        self.start_turn(card, figures, false);
        Flow::Again
    }

    pub(super) fn lend(&mut self, card: u8, to: Seat) {
        let position = &mut self.state.position;
        position.powers.loan =
            Some(Loan { card, owner: position.card(card).owner, depth: position.powers.depth() });
        self.hand_over(card, to);
    }

    pub(super) fn change_turn(&mut self, run: &mut Run, deed: Deed) -> Flow {
        let (it, query) = (run.scene.it, self.field().query(run.scene));
        let is_own_turn = self.state.position[it].card == self.state.position.turn.card;
        match deed {
            Deed::Move { whom, figures, spaces, unswiped, clear } => {
                let (field, spaces) = (query.field, spaces.map(|spaces| query.count(spaces)));
                let movers = query.whom(whom) & field.position.standing;
                let (movers, how) =
                    (movers.those(|it| !field.has(Stat::Held, it)), FreeMove { spaces, unswiped, clear });
                if movers.is_empty() || spaces == Some(0) {
                    return Flow::next_if(!clear);
                }
                let before = self.state.position.turn.free.replace(how);
                let is_trapped = clear && movers.iter().any(|mover| !self.field().can_get_clear(mover));
                self.state.position.turn.free = before;
                if is_trapped {
                    return Flow::Stop;
                }
                self.tell(run, None, true);
                if !self.suspend(run, run.seat) {
                    return Flow::End;
                }
                let position = &mut self.state.position;
                let card = position[run.scene.holder].card;
                position.turn =
                    Turn { card, unmoved: movers, moves_left: figures, free: Some(how), ..Turn::default() };
                position.step = Step::Activate;
            }
            Deed::EndTurn => {
                self.state.position.turn.has_ended = true;
                *self.next_step() = Step::EndTurn;
            }
            Deed::AnotherTurn
                if is_own_turn
                    && !self.state.position.survivors(self.state.position.turn.card).is_empty() =>
            {
                self.spend(run);
                self.state.position.turn.again = Some((it, run.scene.power));
            }
            Deed::AttackAgain if !self.state.position.turn.has_ended => {
                let actors = &mut self.state.position.turn.actors;
                if let Some(actor) = actors.iter_mut().find(|actor| actor.figure == it) {
                    actor.attacks_left = actor.attacks_left.saturating_add(1);
                    self.tell(run, None, true);
                    let next = self.next_step();
                    *next = if *next == Step::EndTurn { Step::Attack } else { *next };
                }
            }
            _ => {}
        }
        Flow::Next
    }

    /// Does what written powers do as a turn ends. Returns whether play passes on.
    #[inline(never)]
    pub(crate) fn close_turn(&mut self) -> bool {
        let turn = &mut self.state.position.turn;
        let (card, is_real) = (turn.card, turn.free.is_none());
        if is_real && !std::mem::replace(&mut turn.has_ended, true) {
            self.fire_for_card(Trigger::AfterTurn, card);
            if self.state.position.powers.has_tasks() {
                return false;
            }
        }
        let position = &mut self.state.position;
        let depth = position.powers.depth();
        if is_real {
            position.powers.end_boosts(|boost| boost.span == Span::Turn && boost.depth >= depth);
            position.cards.iter_mut().for_each(|card| card.spent[0] = 0);
        }
        let survivors = position.survivors(card) & position.army(position.seat);
        if let Some((figure, power)) = position.turn.again.take().filter(|_| !survivors.is_empty()) {
            self.emit(Event::ExtraTurn { figure, power, card });
            self.start_turn(card, survivors, false);
            return false;
        }
        if let Some(loan) = position.powers.loan.take_if(|loan| loan.depth == depth) {
            position.seat = if depth == 0 { loan.owner } else { position.seat };
            self.hand_over(loan.card, loan.owner);
            self.fallen = true;
        }
        self.resume_turn(is_real)
    }

    fn resume_turn(&mut self, was_real: bool) -> bool {
        let Position { powers, turn, seat, step, .. } = &mut self.state.position;
        let Some(outer) = powers.suspended.pop() else { return true };
        let acted =
            turn.actors.iter().fold(FigureSet::NONE, |all, actor| all | FigureSet::only(actor.figure));
        (*turn, *seat, *step) = (outer.turn, outer.seat, Step::Power);
        (powers.base, powers.resume) = (outer.base, Some(outer.resume));
        if was_real {
            powers.moved = outer.moved;
            turn.unmoved -= acted;
            if let Some(super::Task::Run(run)) = powers.tasks.last_mut() {
                run.figures |= acted;
            }
        }
        false
    }
}
