//! Where a figure can end its move: on foot, in flight, or by a power that replaces the move.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::flood::Flood;
use super::{Action, Field, FigureId, FigureSet, Heroscape, Way};
use crate::games::heroscape::board::{Board, Space, Stance};
use crate::games::heroscape::content::Glyph;

const VALDA_MOVE: u8 = 2;
/// No move is longer than this, whatever the glyphs add up to.
const LONGEST_MOVE: u8 = 120;

/// The stances of a walk after the first, each with its leading end first.
pub type Path = ArrayVec<Stance, { LONGEST_MOVE as usize }>;

#[derive(Default)]
struct Scratch {
    flood: Flood,
    /// For each stance, its place among the actions plus 1, or 0.
    places: Vec<u16>,
}

thread_local! {
    /// Rules are shared between threads and states are copied, so neither can hold the room for a search.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Gives this thread its room for searches on a game's board, before play begins.
pub fn make_room(game: &Heroscape) {
    let (spaces, gaits) = (game.atlas.board.len(), &game.atlas.gaits);
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.flood.fit(spaces, gaits.iter().map(|gait| gait.nodes).max().unwrap_or(0));
        scratch.places.resize(scratch.places.len().max(3 * spaces), 0);
    });
}

/// Lists each stance once, with the least risky of the ways to it.
struct Moves<'a> {
    board: &'a Board,
    start: Stance,
    places: &'a mut [u16],
    legal: &'a mut Vec<Action>,
}

impl Moves<'_> {
    /// Nothing is listed for two spaces that no figure can stand across.
    #[inline]
    fn offer(&mut self, to: Stance, way: Way, risk: u8) {
        let mut slot = to.0.index();
        if to.is_wide() {
            let Some(twin) = self.board.twins(to.0).iter().position(|&twin| twin == Some(to.1)) else {
                return;
            };
            slot = 3 * slot + twin;
        }
        match usize::from(self.places[slot]).checked_sub(1) {
            None if to == self.start => {}
            None => {
                self.legal.push(Action::Move { to, way, risk });
                self.places[slot] = self.legal.len() as u16;
            }
            Some(place) => {
                if matches!(self.legal[place], Action::Move { risk: known, .. } if risk < known) {
                    self.legal[place] = Action::Move { to, way, risk };
                }
            }
        }
    }
}

impl Field<'_> {
    /// Its Move, with each Valda that it is not stepping off.
    #[inline]
    pub fn allowance(self, figure: FigureId) -> u8 {
        let me = self.figure(figure);
        let mut valdas = self.position.holds(me.owner, Glyph::Valda);
        if valdas > 0 {
            let under = self
                .position
                .lying_glyphs()
                .filter(|g| g.glyph == Some(Glyph::Valda) && me.stance.covers(g.space));
            valdas -= under.count() as u8 * self.multiplier(me.owner);
        }
        self.unit(figure).moves.saturating_add(valdas.saturating_mul(VALDA_MOVE)).min(LONGEST_MOVE)
    }

    /// Adds a move to every stance that the figure can end in, but the one that it is in.
    pub fn list_moves(self, figure: FigureId, legal: &mut Vec<Action>) {
        let (board, unit, allowance) = (self.board(), self.unit(figure), self.allowance(figure));
        SCRATCH.with_borrow_mut(|Scratch { flood, places }| {
            let places = &mut places[..board.len() * if unit.is_wide() { 3 } else { 1 }];
            places.fill(0);
            let mut moves = Moves { board, start: self.figure(figure).stance, places, legal };
            let take_off = if unit.powers.flying { self.swipers(figure, None).len() as u8 } else { 0 };
            // A flight goes wherever a walk does, but only a walk can circle an enemy unswiped.
            if !unit.powers.flying || take_off > 0 || allowance < 2 {
                let is_free = |space| [FigureId::NOBODY, figure].contains(&self.position.occupant(space));
                for arrival in flood.run(self, figure, allowance) {
                    if is_free(arrival.lead) & is_free(arrival.tail) {
                        moves.offer(Stance::across(arrival.lead, arrival.tail), Way::Walk, arrival.risk);
                    }
                }
            }
            if unit.powers.flying {
                self.flights(figure, allowance, |to| moves.offer(to, Way::Fly, take_off));
            }
            self.leaps(figure, &mut moves);
        });
    }

    fn flights(self, figure: FigureId, allowance: u8, mut found: impl FnMut(Stance)) {
        let (board, atlas, start) = (self.board(), &self.game.atlas, self.figure(figure).stance);
        let build = atlas.gaits[self.unit(figure).gait].build;
        let rows = [start.0, start.1].map(|end| atlas.flight().row(end));
        let hexes = |space: Space| rows[0][space.index()].min(rows[1][space.index()]);
        for space in board.around(start, allowance).map(Space::new).filter(|&space| hexes(space) <= allowance)
        {
            self.stances_from(figure, space).for_each(|to| {
                // The lead lands one hex past the tail, and a landing on two slow spaces still counts as 2.
                let before_landing = hexes(to.0).min(hexes(to.1)).saturating_sub(u8::from(!to.is_wide()));
                if before_landing + build.landing(board, to.0).max(build.landing(board, to.1)) <= allowance {
                    found(to);
                }
            });
        }
    }

    /// Glacier Traverse and Grapple Gun.
    fn leaps(self, figure: FigureId, moves: &mut Moves<'_>) {
        let (board, me, powers) = (self.board(), self.figure(figure), &self.unit(figure).powers);
        if !powers.glacier_traverse && powers.grapple_gun.is_none() {
            return;
        }
        let engaged = !self.swipers(figure, None).is_empty();
        let mut leap = |space: Space, way: Way| {
            self.stances_over(figure, space).for_each(|to| {
                let provokes = engaged && (way == Way::Grapple || self.game.setup.rules.traverse_provokes);
                moves.offer(to, way, if provokes { self.swipers(figure, Some(to)).len() as u8 } else { 0 });
            });
        };
        for from in me.stance.spaces() {
            if powers.glacier_traverse {
                board.same_shores(from, me.height).for_each(|space| leap(space, Way::Traverse));
            }
            if let Some(gun) = powers.grapple_gun {
                let rises = me.level + 1..=me.level.saturating_add(gun.levels);
                let ledges = board.links(from).iter().filter(|link| link.opening >= me.height);
                ledges
                    .filter(|link| rises.contains(&board.level(link.to)))
                    .for_each(|l| leap(l.to, Way::Grapple));
            }
        }
    }

    /// The enemies that swipe at a figure that goes straight to `to`, or with none takes off.
    pub fn swipers(self, figure: FigureId, to: Option<Stance>) -> FigureSet {
        self.contacts(figure, self.figure(figure).stance)
            - to.map_or(FigureSet::NONE, |to| self.contacts(figure, to))
    }

    /// The enemies that could swipe at a figure in a stance, with any that it is walking through.
    pub fn contacts(self, figure: FigureId, stance: Stance) -> FigureSet {
        if self.unit(figure).powers.disengage {
            return FigureSet::NONE;
        }
        let within = [stance.0, stance.1].map(|space| self.position.occupant(space));
        let [one, other] = within.map(|other| FigureSet::only_if(other, other != FigureId::NOBODY));
        (self.neighbours_in(figure, stance) | one | other) & self.position.enemies(self.figure(figure).owner)
    }

    /// The safest walk to a stance that is in reach, and the end that leads it.
    pub fn safest_path(self, figure: FigureId, to: Stance) -> (Space, Path) {
        SCRATCH.with_borrow_mut(|scratch| {
            let arrivals = scratch.flood.run(self, figure, self.allowance(figure));
            let found = arrivals.iter().position(|arrival| Stance::across(arrival.lead, arrival.tail) == to);
            let (mut index, mut path) = (found.expect("the move is legal"), Path::new());
            while arrivals[index].previous as usize != index {
                path.push(Stance(arrivals[index].lead, arrivals[index].tail));
                index = arrivals[index].previous as usize;
            }
            path.reverse();
            (arrivals[index].lead, path)
        })
    }
}
