//! Holding glyphs, and the three that are used once.

use arrayvec::ArrayVec;

use super::dice::{self, Purpose};
use super::{Action, Arrival, Cause, Event, Field, FigureId, FigureSet, Heroscape, Play};
use crate::engine::{Observer, Seat};
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::content::Glyph;
use crate::games::heroscape::content::effects::Stat;

impl Glyph {
    pub fn is_used_once(self) -> bool {
        matches!(self, Self::Kelda | Self::Erland | Self::Mitonsoul)
    }
}

impl Field<'_> {
    /// What Brandar multiplies a seat's other glyphs by.
    #[inline]
    pub fn multiplier(self, seat: Seat) -> u8 {
        if self.position.holds(seat, Glyph::Brandar) > 0 { self.game.setup.brandar.multiplier } else { 1 }
    }

    pub(super) fn list_summons(self, summoner: FigureId, legal: &mut Vec<Action>) {
        if let Some(figure) = self.position.summoned {
            return legal.extend(self.stances_beside(figure, summoner).map(|on| Action::Place { on }));
        }
        let others = self.position.standing - FigureSet::only(summoner);
        let fitting = others.those(|figure| {
            !self.has(Stat::Held, figure) && self.stances_beside(figure, summoner).next().is_some()
        });
        legal.push(Action::Pass);
        legal.extend(fitting.iter().map(|figure| Action::Summon { figure }));
    }
}

impl<O: Observer<Heroscape>> Play<'_, O> {
    /// Works out anew what each seat holds.
    pub fn count_glyphs(&mut self) {
        let position = &mut self.state.position;
        position.held = Default::default();
        for lying in position.glyphs.iter().filter(|lying| !lying.removed) {
            let holder = position.occupants[lying.space.index()];
            if let Some(glyph) = lying.glyph.filter(|_| holder != FigureId::NOBODY) {
                position.held[position.figures[holder.index()].owner.index()][glyph as usize] += 1;
            }
        }
        for held in position.held.iter_mut().filter(|held| held[Glyph::Brandar as usize] > 0) {
            *held = held.map(|count| count * self.game.setup.brandar.multiplier);
            held[Glyph::Brandar as usize] = 1;
        }
    }

    /// Follows a figure's arrival in its stance, from another or from off the battlefield.
    #[inline]
    pub(super) fn enter_glyphs(&mut self, figure: FigureId, from: Option<Stance>) {
        let to = self.state.position[figure].stance;
        for index in 0..self.state.position.glyphs.len() {
            let lying = self.state.position.glyphs[index];
            match (from.is_some_and(|from| from.covers(lying.space)), to.covers(lying.space)) {
                (true, false) => self.count_glyphs(),
                (false, true) if !lying.removed => self.enter_glyph(figure, index),
                _ => {}
            }
        }
    }

    fn enter_glyph(&mut self, figure: FigureId, index: usize) {
        if !self.state.position.standing.contains(figure) {
            return;
        }
        let known = self.state.position.glyphs[index].glyph;
        let glyph = known.unwrap_or_else(|| self.draw_glyph(index));
        let (life, position) = (self.unit(figure).life, &mut self.state.position);
        // A figure that turns Kelda up unwounded has no use for it, and leaves it lying.
        let unused = glyph == Glyph::Kelda && position[figure].life == life;
        position.glyphs[index].glyph = Some(glyph);
        position.glyphs[index].removed = glyph.is_used_once() && !unused;
        match glyph {
            Glyph::Kelda => position[figure].life = life,
            Glyph::Erland => position.summoners |= FigureSet::only(figure),
            _ => {}
        }
        self.count_glyphs();
        self.emit(Event::GlyphEntered { figure, glyph, turned_up: known.is_none() });
        if glyph == Glyph::Mitonsoul {
            for cursed in self.state.position.standing {
                if dice::d20(&mut self.state.dice) == 1 {
                    self.destroy(cursed, Cause::Mitonsoul, None);
                }
            }
        }
    }

    /// One of the glyphs with a power of their own that has not been seen, or any if all have.
    fn draw_glyph(&self, index: usize) -> Glyph {
        let powers = Glyph::ALL.into_iter().filter(|&glyph| glyph != Glyph::Brandar);
        let is_unseen = |glyph: &Glyph| self.state.position.glyphs.iter().all(|g| g.glyph != Some(*glyph));
        let mut bag: ArrayVec<Glyph, { Glyph::ALL.len() }> = powers.clone().filter(is_unseen).collect();
        if bag.is_empty() {
            bag.extend(powers);
        }
        bag[Purpose::Glyph.stream(self.state.luck, Seat::default(), index as u32).below(bag.len())]
    }

    pub(super) fn summon(&mut self, summoner: FigureId, action: Action) {
        let position = &mut self.state.position;
        if let Action::Summon { figure } = action {
            position.summoned = Some(figure);
            return;
        }
        position.summoners -= FigureSet::only(summoner);
        if let (Some(figure), Action::Place { on }) = (position.summoned.take(), action) {
            self.arrive(figure, on, Event::Placed { figure, arrival: Arrival::Summoned });
        }
    }
}
