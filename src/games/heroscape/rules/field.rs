//! Who stands next to whom, and who sees whom.

use super::{Figure, FigureId, FigureSet, Heroscape, Position, Unit};
use crate::games::heroscape::board::{Board, Space, Stance};
use crate::games::heroscape::content::Glyph;

/// A position under the rules: all that they say of it without changing it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub game: &'a Heroscape,
    pub position: &'a Position,
}

impl<'a> Field<'a> {
    #[inline]
    pub fn board(self) -> &'a Board {
        &self.game.atlas.board
    }

    #[inline]
    pub fn figure(self, figure: FigureId) -> &'a Figure {
        &self.position[figure]
    }

    #[inline]
    pub fn unit(self, figure: FigureId) -> &'a Unit {
        self.game.unit(self.position[figure].form)
    }

    /// The figures that one of `height` would be adjacent to on a space.
    #[inline]
    pub fn neighbours_at(self, space: Space, height: u8) -> FigureSet {
        let mut set = FigureSet::NONE;
        for link in self.board().links(space) {
            let other = self.position.occupant(link.to);
            set |= FigureSet::only_if(
                other,
                (height >= link.least[0]) & (self.figure(other).height >= link.least[1]),
            );
        }
        set
    }

    /// Those of `figures` that are at most `hexes` from `figure`.
    #[inline(always)]
    pub fn within(self, figure: FigureId, figures: FigureSet, hexes: u8) -> FigureSet {
        let from = self.figure(figure).stance;
        let within = |ranges: &[u8]| {
            figures.those(|other| {
                let Stance(one, other) = self.figure(other).stance;
                ranges[one.index()].min(ranges[other.index()]) <= hexes
            })
        };
        let near = within(self.board().range.row(from.0));
        if from.is_wide() { near | within(self.board().range.row(from.1)) } else { near }
    }

    #[inline]
    pub fn is_beside_glacier(self, figure: FigureId) -> bool {
        let (me, board) = (self.figure(figure), self.board());
        board.is_beside_glacier(me.stance.0, me.height) | board.is_beside_glacier(me.stance.1, me.height)
    }

    /// The figures that `figure` would be adjacent to in a stance.
    #[inline]
    pub fn neighbours_in(self, figure: FigureId, stance: Stance) -> FigureSet {
        let height = self.figure(figure).height;
        let mut set = self.neighbours_at(stance.0, height);
        if stance.is_wide() {
            set |= self.neighbours_at(stance.1, height);
        }
        set - FigureSet::only(figure)
    }

    #[inline]
    pub fn neighbours(self, figure: FigureId) -> FigureSet {
        self.neighbours_in(figure, self.figure(figure).stance)
    }

    #[inline]
    pub fn distance(self, one: FigureId, other: FigureId) -> u8 {
        self.board().between(self.figure(one).stance, self.figure(other).stance)
    }

    #[inline]
    pub fn are_adjacent(self, one: FigureId, other: FigureId) -> bool {
        self.distance(one, other) == 1 && self.neighbours(one).contains(other)
    }

    /// The enemies that it is engaged with.
    #[inline]
    pub fn engaged_with(self, figure: FigureId) -> FigureSet {
        self.neighbours(figure) - self.position.army(self.figure(figure).owner)
    }

    /// Whether either end of the viewer sees either end of the target.
    #[inline]
    pub fn sees(self, viewer: FigureId, target: FigureId) -> bool {
        let (eye, from, target) = (self.unit(viewer).eye, self.figure(viewer).stance, self.figure(target));
        let sees = |from, to| self.game.atlas.sight.sees(eye, from, to, target.height);
        let to = target.stance;
        sees(from.0, to.0)
            || (from.is_wide() | to.is_wide())
                && (sees(from.0, to.1) || sees(from.1, to.0) || sees(from.1, to.1))
    }

    /// Whether a figure may end a move on a space, or be put there.
    #[inline(always)]
    pub fn may_stop(self, figure: FigureId, space: Space) -> bool {
        let occupant = self.position.occupant(space);
        (occupant == FigureId::NOBODY || occupant == figure)
            && self.game.atlas.gaits[self.unit(figure).gait].ground(space.word()).roomy & space.bit() != 0
            && !self.is_barred_by_kelda(figure, space)
    }

    /// The free spaces of one word on which it may stop.
    #[inline]
    pub fn free_stops(self, figure: FigureId, word: usize) -> u64 {
        let roomy = self.game.atlas.gaits[self.unit(figure).gait].ground(word).roomy;
        let mut stops = roomy & !self.position.occupied.word(word);
        if self.game.may_have_kelda {
            let barred = self
                .position
                .lying_glyphs()
                .filter(|g| g.space.word() == word && self.is_barred_by_kelda(figure, g.space));
            barred.for_each(|kelda| stops &= !kelda.space.bit());
        }
        stops
    }

    /// Only a wounded figure may stop on Kelda.
    #[inline]
    pub fn is_barred_by_kelda(self, figure: FigureId, space: Space) -> bool {
        self.game.may_have_kelda
            && self.position.lying_glyphs().any(|g| g.space == space && g.glyph == Some(Glyph::Kelda))
            && self.figure(figure).life == self.unit(figure).life
    }

    /// Every way that a figure can stand with its first space on `space`.
    #[inline]
    pub fn stances_from(self, figure: FigureId, space: Space) -> impl Iterator<Item = Stance> + use<'a> {
        let ends = match self.may_stop(figure, space) {
            false => [None; 3],
            true if self.unit(figure).is_wide() => self.board().twins(space),
            true => [Some(space), None, None],
        };
        let fitting =
            ends.into_iter().flatten().filter(move |&end| end == space || self.may_stop(figure, end));
        fitting.map(move |end| Stance(space, end))
    }

    /// Every way that a figure can stand with either end on `space`.
    #[inline]
    pub fn stances_over(self, figure: FigureId, space: Space) -> impl Iterator<Item = Stance> + use<'a> {
        let links = if self.unit(figure).is_wide() { self.board().links(space) } else { &[] };
        let firsts = links.iter().map(|link| link.to).filter(move |&to| to < space).chain([space]);
        firsts.flat_map(move |first| self.stances_from(figure, first)).filter(move |on| on.covers(space))
    }

    /// Every stance in which `figure` would be adjacent to `host`.
    pub fn stances_beside(self, figure: FigureId, host: FigureId) -> impl Iterator<Item = Stance> + use<'a> {
        let (board, stance) = (self.board(), self.figure(host).stance);
        let near = board
            .around(stance, 2)
            .map(Space::new)
            .filter(move |&s| board.between(Stance::on(s), stance) <= 2);
        let stances = near.flat_map(move |space| self.stances_from(figure, space));
        stances.filter(move |&on| self.neighbours_in(figure, on).contains(host))
    }
}
