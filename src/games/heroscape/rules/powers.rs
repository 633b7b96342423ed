//! The powers that are decisions of their own: Mind Shackle, Chomp, Water Clone and the spirits.

use super::{Action, Arrival, Cause, Event, Field, FigureId, FigureSet, Heroscape, Play, Power, Step, Unit};
use crate::engine::Observer;
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::content::{Kind, Size};

impl Unit {
    pub fn can_be_chomped(&self) -> bool {
        self.size <= Size::Medium
    }
}

impl<'a> Field<'a> {
    /// Every use of the present step's power, which is Mind Shackle or Chomp.
    pub(super) fn power_uses(self) -> impl Iterator<Item = Action> + use<'a> {
        let chomping = self.position.step == Step::Chomp;
        let users = (self.position.turn.ready & self.position.standing).those(|figure| {
            let powers = &self.unit(figure).powers;
            if chomping { powers.chomp.is_some() } else { powers.mind_shackle.is_some() }
        });
        users.iter().flat_map(move |figure| {
            self.engaged_with(figure).iter().filter_map(move |target| match self.unit(target) {
                unit if chomping => unit.can_be_chomped().then_some(Action::Chomp { figure, target }),
                unit => unit.is_unique().then_some(Action::MindShackle { figure, target }),
            })
        })
    }

    /// The destroyed figure that Water Clone returns next.
    pub fn next_to_clone(self) -> Option<FigureId> {
        self.position.destroyed(self.position.turn.card).first()
    }

    /// The stances adjacent to `parent` on its level.
    pub(super) fn clone_stances(self, parent: FigureId) -> impl Iterator<Item = Stance> + use<'a> {
        let stances =
            self.next_to_clone().into_iter().flat_map(move |clone| self.stances_beside(clone, parent));
        stances.filter(move |on| self.board().level(on.0) == self.figure(parent).level)
    }

    /// Passing stands for giving the spirit to a card that has been destroyed.
    pub(super) fn list_spirits(self, legal: &mut Vec<Action>) {
        let living = self.position.standing | self.position.waiting;
        let cards = self.position.numbered_cards();
        let heirs = cards
            .filter(|(_, card)| self.game.unit(card.unit).is_unique() && !(card.figures & living).is_empty());
        legal.push(Action::Pass);
        legal.extend(heirs.map(|(card, _)| Action::Spirit { card }));
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Goes on from Mind Shackle to Chomp, or from Chomp to the attacks.
    pub(super) fn end_power_step(&mut self) {
        self.state.position.turn.ready = self.actors();
        let step = &mut self.state.position.step;
        *step = if *step == Step::MindShackle { Step::Chomp } else { Step::Attack };
    }

    pub(super) fn mind_shackle(&mut self, figure: FigureId, target: FigureId) {
        let roll = self.power_d20(figure, "mind-shackle");
        let worked = self.unit(figure).powers.mind_shackle.is_some_and(|power| roll >= power.roll);
        self.state.position.turn.ready -= FigureSet::only(figure);
        self.emit(Event::Tried { power: Power::MindShackle, figure, target: Some(target), roll, worked });
        if !worked {
            return;
        }
        self.take_card(self.state.position[target].card, self.state.position[figure].owner);
    }

    pub(super) fn chomp(&mut self, figure: FigureId, target: FigureId) {
        let roll = if self.unit(target).kind == Kind::Hero { self.power_d20(figure, "chomp") } else { 0 };
        let worked = roll == 0 || self.unit(figure).powers.chomp.is_some_and(|power| roll >= power.roll);
        self.state.position.turn.ready -= FigureSet::only(figure);
        self.emit(Event::Tried { power: Power::Chomp, figure, target: Some(target), roll, worked });
        if worked {
            self.destroy(target, Cause::Chomp, Some(figure));
        }
    }

    /// Rolls for the next figure that has yet to, while there is one to return.
    pub(super) fn roll_clone(&mut self) {
        let position = &self.state.position;
        let Some(figure) = (position.turn.ready & position.standing)
            .first()
            .filter(|_| self.field().next_to_clone().is_some())
        else {
            self.state.position.step = Step::EndTurn;
            return;
        };
        let in_water = position[figure].stance.spaces().any(|space| self.game.atlas.board.is_water(space));
        let roll = self.power_d20(figure, "water-clone");
        let power = self.unit(figure).powers.water_clone;
        let worked = power.is_some_and(|power| roll >= if in_water { power.in_water } else { power.roll });
        self.state.position.turn.ready -= FigureSet::only(figure);
        self.emit(Event::Tried { power: Power::WaterClone, figure, target: None, roll, worked });
        if worked && self.field().clone_stances(figure).next().is_some() {
            self.state.position.step = Step::Clone { parent: figure };
        }
    }

    pub(super) fn place_clone(&mut self, on: Stance) {
        let figure = self.field().next_to_clone().expect("one is destroyed");
        self.state.position[figure].life = self.unit(figure).life;
        self.state.position.step = Step::RollClone;
        self.arrive(figure, on, Event::Placed { figure, arrival: Arrival::Cloned });
    }

    pub(super) fn give_spirit(&mut self, figure: FigureId, action: Action) {
        let powers = &self.unit(figure).powers;
        self.state.position.spirits -= FigureSet::only(figure);
        if let Action::Spirit { card } = action {
            let heir = &mut self.state.position.cards[usize::from(card)];
            heir.attack = heir.attack.saturating_add(powers.attack_spirit.map_or(0, |power| power.dice));
            heir.defense = heir.defense.saturating_add(powers.armor_spirit.map_or(0, |power| power.dice));
            self.emit(Event::SpiritGiven { figure, card });
        }
    }
}
