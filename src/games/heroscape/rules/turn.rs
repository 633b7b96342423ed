//! One card's turn, as far as its attacks.

use super::dice::Purpose;
use super::{
    Actor, Event, Field, FigureId, FigureSet, Heroscape, MAX_ACTORS, Play, Power, Scene, Step, TURNS, Turn,
};
use crate::engine::Observer;
use crate::games::heroscape::content::effects::{Span, Stat, Trigger};

impl Field<'_> {
    /// The normal attacks that it makes in a turn.
    #[inline]
    pub fn attacks(self, figure: FigureId) -> u8 {
        (i32::from(self.unit(figure).attacks()) + self.gain(Stat::Attacks, figure)).clamp(0, 100) as u8
    }

    /// The figures that a card attacks with in a turn, by one of them.
    #[inline]
    pub fn activations(self, figure: FigureId) -> u8 {
        let figures = i32::from(self.unit(figure).figures) + self.gain(Stat::Figures, figure);
        figures.clamp(0, MAX_ACTORS as i32) as u8
    }

    #[inline]
    fn actor(self, figure: FigureId) -> Actor {
        Actor {
            figure,
            attacks_left: self.attacks(figure),
            target: None,
            attacked: FigureSet::NONE,
            wounds: 0,
            start: self.figure(figure).stance,
            special: None,
            dice_used: 0,
        }
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    pub(super) fn begin_turn(&mut self) {
        let position = &mut self.state.position;
        let (seat, marker) = (position.seat, position.marker);
        position.step = Step::EndTurn;
        (position.turn.has_ended, position.powers.work) = (true, 0);
        let army = position.army(seat);
        position.powers.end_boosts(|boost| boost.span == Span::Marker && !(boost.figures & army).is_empty());
        if position.out[seat.index()] {
            return;
        }
        let card = self.state.orders[seat.index()][usize::from(marker)];
        if let Some(card) = card {
            position.cards[usize::from(card)].markers -= 1;
            let figures = position.survivors(card);
            self.start_turn(card, figures, true);
        }
        let moment = u32::from(self.state.position.round) * u32::from(TURNS) + u32::from(marker);
        self.state.dice = Purpose::Turn.stream(self.state.luck, seat, moment);
        let lost = self.state.position.step == Step::EndTurn;
        self.emit(Event::TurnBegan { seat, marker: marker + 1, card, lost });
    }

    /// Begins a card's turn, with these of its figures to pick from.
    #[inline]
    pub(super) fn start_turn(&mut self, card: u8, figures: FigureSet, is_revealed: bool) {
        let position = &mut self.state.position;
        position.turn = Turn { card, unmoved: figures, is_revealed, ..Turn::default() };
        position.powers.moved = FigureSet::NONE;
        position.step = if figures.is_empty() { Step::EndTurn } else { Step::Activate };
        self.count_movers();
        if let Some(figure) = figures.first() {
            self.fire(Trigger::BeforeMoving, Scene::of(figure));
            self.fire(Trigger::BeforeTurn, Scene::of(figure));
        }
    }

    /// Works out how many figures may move, unless one has been picked already.
    #[inline]
    pub(super) fn count_movers(&mut self) {
        let (field, turn) = (self.field(), &self.state.position.turn);
        if let Some(figure) = turn.unmoved.first().filter(|_| turn.actors.is_empty() && turn.free.is_none()) {
            let movers = i32::from(field.activations(figure)) + field.gain(Stat::Movers, figure);
            self.state.position.turn.moves_left = movers.clamp(0, MAX_ACTORS as i32) as u8;
        }
    }

    /// Sets off a trigger for a figure, if this is its first move in a turn of its own.
    #[inline(always)]
    pub(super) fn fire_in_turn(&mut self, trigger: Trigger, figure: FigureId) {
        let position = &self.state.position;
        if position.powers.awaits(trigger) && position.turn.free.is_none() && !position.turn.charged {
            self.fire(trigger, Scene::of(figure));
        }
    }

    /// Returns whether there are several figures to pick from.
    #[inline]
    pub(super) fn reach_activation(&mut self) -> bool {
        let position = &mut self.state.position;
        position.turn.unmoved &= position.standing;
        match position.turn.unmoved.first().filter(|_| position.turn.moves_left > 0) {
            None => self.end_moving(),
            Some(figure) if position.turn.unmoved == FigureSet::only(figure) => self.activate(figure),
            Some(_) => return true,
        }
        false
    }

    #[inline]
    pub(super) fn activate(&mut self, figure: FigureId) {
        let actor = self.field().actor(figure);
        let turn = &mut self.state.position.turn;
        turn.unmoved -= FigureSet::only(figure);
        turn.moves_left -= 1;
        if !turn.charged && turn.free.is_none() {
            turn.actors.push(actor);
        }
        self.state.position.step = Step::Move { figure };
        self.fire_in_turn(Trigger::Activated, figure);
    }

    /// The activated figures that are still standing.
    #[inline]
    pub(super) fn actors(&self) -> FigureSet {
        let actors = self.state.position.turn.actors.iter();
        actors.fold(FigureSet::NONE, |set, actor| set | FigureSet::only(actor.figure))
            & self.state.position.standing
    }

    fn end_moving(&mut self) {
        let actors = self.actors();
        let Some(figure) = actors.first() else {
            self.state.position.step = Step::EndTurn;
            return;
        };
        let powers = &self.unit(figure).powers;
        if let Some(charge) = powers.berserker_charge.filter(|_| !self.state.position.turn.charged) {
            let roll = self.power_d20(figure, "berserker-charge");
            let worked = roll >= charge.roll;
            self.emit(Event::Tried { power: Power::BerserkerCharge, figure, target: None, roll, worked });
            if worked {
                let turn = &mut self.state.position.turn;
                (turn.charged, turn.unmoved, turn.moves_left) = (true, actors, actors.len() as u8);
                return;
            }
        }
        let position = &mut self.state.position;
        position.turn.ready = actors;
        position.step =
            if powers.mind_shackle.or(powers.chomp).is_some() { Step::MindShackle } else { Step::Attack };
        if !position.powers.is_idle() {
            self.ready_attackers(figure);
        }
    }

    /// Counts each actor's attacks again, since moving may have changed them, and sets off what comes before them.
    #[inline(never)]
    fn ready_attackers(&mut self, figure: FigureId) {
        let (field, mut actors) = (self.field(), self.state.position.turn.actors.clone());
        let attackers = field.has(Stat::Movers, figure).then(|| field.activations(figure));
        if attackers.is_some() {
            actors.retain(|actor| actor.figure == figure);
            let others = field.position.survivors(field.position.turn.card) - FigureSet::only(figure);
            let able = others.those(|other| !field.normal_targets(other).is_empty());
            actors.extend(able.iter().take(MAX_ACTORS - 1).map(|other| field.actor(other)));
        }
        actors.iter_mut().for_each(|actor| actor.attacks_left = field.attacks(actor.figure));
        let turn = &mut self.state.position.turn;
        (turn.actors, turn.attackers) = (actors, attackers);
        self.fire(Trigger::AfterMoving, Scene::of(figure));
    }
}
