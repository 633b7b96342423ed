//! What the other figures and the glyphs do to one figure's walk.

use super::{Field, FigureId, FigureSet, PowerId, Scene};
use crate::games::heroscape::board::{Space, SpaceSet};
use crate::games::heroscape::content::effects::Stat;

/// Three sets of spaces, 64 spaces at a time.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// Those that it cannot enter: enemies, engaged friends, and Kelda if it is unwounded.
    pub blocked: u64,
    /// Glyphs, which end a move.
    pub stops: u64,
    /// Those on which it would be engaged.
    pub contact: u64,
}

#[derive(Default)]
pub struct Hindrances {
    pub marks: Vec<Marks>,
    /// By space, the enemies that would swipe as it leaves them.
    contacts: Vec<FigureSet>,
}

impl Hindrances {
    pub fn new(spaces: usize) -> Self {
        Self { marks: vec![Marks::default(); spaces.div_ceil(64)], contacts: vec![FigureSet::NONE; spaces] }
    }

    #[inline]
    pub fn is_blocked(&self, space: Space) -> bool {
        self.marks[space.word()].blocked & space.bit() != 0
    }

    #[inline]
    pub fn stops(&self, space: Space) -> bool {
        self.marks[space.word()].stops & space.bit() != 0
    }

    #[inline]
    pub fn contacts(&self, space: Space) -> FigureSet {
        self.contacts[space.index()]
    }

    /// Forgets the last walk, and notes what hinders this one.
    pub fn note(&mut self, field: Field<'_>, figure: FigureId, allowance: u8) {
        for (word, marks) in self.marks.iter_mut().enumerate() {
            Space::each_in(word, std::mem::take(marks).contact)
                .for_each(|s| self.contacts[s.index()] = FigureSet::NONE);
        }
        let (me, powers, position) = (field.figure(figure), &field.unit(figure).powers, field.position);
        for glyph in position.lying_glyphs() {
            self.marks[glyph.space.word()].stops |= glyph.space.bit();
            self.block(glyph.space, field.is_barred_by_kelda(figure, glyph.space));
        }
        if position.powers.shared & Stat::Halted.bit() != 0 {
            self.note_snares(field, figure);
        }
        let is_swiped = !field.is_never_swiped(figure);
        // A friend at the end of the move is passed by nobody, so enemies farther off than this change nothing.
        for enemy in field.within(figure, position.enemies(me.owner), allowance + 1) {
            let (them, swiper) = (field.figure(enemy), FigureSet::only_if(enemy, is_swiped));
            for space in them.stance.spaces() {
                self.block(space, !powers.ghost_walk);
                // Only a figure that walks through an enemy ever stands on its space.
                if powers.ghost_walk {
                    self.touch(space, swiper);
                }
                for link in field.board().links(space).iter().filter(|link| them.height >= link.least[0]) {
                    if me.height >= link.least[1] {
                        self.touch(link.to, swiper);
                    }
                    let engaged = position.occupant(link.to);
                    if (position[engaged].height >= link.least[1]) & (engaged != figure) & !powers.ghost_walk
                    {
                        self.block(position[engaged].stance.0, true);
                        self.block(position[engaged].stance.1, true);
                    }
                }
            }
        }
    }

    /// Blocks every space but these.
    pub fn keep_to(&mut self, spaces: &SpaceSet) {
        self.marks.iter_mut().enumerate().for_each(|(word, marks)| marks.blocked |= !spaces.word(word));
    }

    /// Notes the spaces on which an enemy's power ends the move.
    fn note_snares(&mut self, field: Field<'_>, figure: FigureId) {
        let (me, board) = (field.figure(figure), field.board());
        for enemy in field.position.powers.givers & field.position.enemies(me.owner) {
            let (them, unit) = (field.figure(enemy), field.unit(enemy));
            for (index, passive) in unit.script.passives.iter().filter(|(_, it)| it.stat == Stat::Halted) {
                let power = PowerId { form: them.form, index: *index };
                let query = field.query(Scene { power, holder: enemy, ..Scene::of(figure) });
                let whom = passive.whom.filter(|&whom| unit.script.admits(*index, whom, me.form));
                let radius = whom.and_then(|whom| unit.script.radius(*index, whom));
                let Some((spaces, needs_sight)) = radius.filter(|_| query.all_hold(&passive.conditions))
                else {
                    continue;
                };
                for from in them.stance.spaces() {
                    for link in board.links(from).iter().filter(|link| them.height >= link.least[0]) {
                        self.marks[link.to.word()].stops |=
                            link.to.bit() * u64::from(me.height >= link.least[1]);
                    }
                    for to in board.around(them.stance, spaces).map(Space::new).filter(|_| spaces > 1) {
                        let is_snared = board.range.row(from)[to.index()] <= spaces
                            && (!needs_sight || field.game.atlas.sight.sees(unit.eye, from, to, me.height));
                        self.marks[to.word()].stops |= to.bit() * u64::from(is_snared);
                    }
                }
            }
        }
    }

    #[inline]
    fn block(&mut self, space: Space, blocked: bool) {
        self.marks[space.word()].blocked |= space.bit() * u64::from(blocked);
    }

    #[inline]
    fn touch(&mut self, space: Space, swiper: FigureSet) {
        self.marks[space.word()].contact |= space.bit();
        self.contacts[space.index()] |= swiper;
    }
}
