//! Figures coming onto the battlefield, being wounded, and leaving it.

use super::{Cause, Event, Field, FigureId, FigureSet, Heroscape, State, Unit};
use crate::engine::Observer;
use crate::games::heroscape::board::Stance;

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
        self.game.unit(self.state.position[figure].unit)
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

    #[inline]
    fn lift(&mut self, figure: FigureId) {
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
        let life = &mut self.state.position[figure].life;
        *life = life.saturating_sub(wounds);
        self.emit(event);
        if self.state.position[figure].life == 0 {
            self.destroy(figure, cause, by);
        }
    }

    pub fn destroy(&mut self, figure: FigureId, cause: Cause, by: Option<FigureId>) {
        let powers = &self.unit(figure).powers;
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
}
