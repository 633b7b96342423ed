//! Where a figure can end its move.

use std::cell::RefCell;

use arrayvec::ArrayVec;

use super::flood::Flood;
use super::hindrances::Hindrances;
use super::reading::with_gain;
use super::walk::{Trail, Walk};
use super::{Action, Field, FigureId, FigureSet, FreeMove, Heroscape, Way};
use crate::games::heroscape::board::{Board, Space, Stance};
use crate::games::heroscape::content::Glyph;
use crate::games::heroscape::content::effects::Stat;

const VALDA_MOVE: u8 = 2;
/// No move is longer than this, whatever the glyphs add up to.
pub const LONGEST_MOVE: u8 = 120;

/// The stances of a walk after the first, each with its leading end first.
pub type Path = ArrayVec<Stance, { LONGEST_MOVE as usize }>;

/// Room for the searches on a board of up to so many spaces and nodes.
#[derive(Default)]
struct Scratch {
    size: [usize; 2],
    hindrances: Hindrances,
    flood: Flood,
    walk: Walk,
    /// By word, the first spaces of the stances that are listed: a set for each side that a twin can be on.
    listed: Vec<[u64; 3]>,
}

thread_local! {
    /// Room for a second list of moves.
    static SPARE: RefCell<Vec<Action>> = RefCell::default();
}

thread_local! {
    /// Rules are shared between threads and states are copied, so neither can hold the room for a search.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Gives this thread its room for searches on a game's board, before play begins.
pub fn make_room(game: &Heroscape) {
    let nodes = game.atlas.gaits.iter().map(|gait| gait.nodes).max().unwrap_or(0);
    SPARE.with_borrow_mut(|spare| spare.reserve(3 * game.atlas.board.len()));
    SCRATCH.with_borrow_mut(|scratch| {
        let size @ [spaces, nodes] =
            [scratch.size[0].max(game.atlas.board.len()), scratch.size[1].max(nodes)];
        if size != scratch.size {
            let (hindrances, flood, walk) =
                (Hindrances::new(spaces), Flood::new(spaces), Walk::new(spaces, nodes));
            *scratch = Scratch { size, hindrances, flood, walk, listed: vec![[0; 3]; spaces.div_ceil(64)] };
        }
    });
}

/// Lists each stance once, with the least risky of the ways to it.
pub(super) struct Moves<'a> {
    board: &'a Board,
    start: Stance,
    listed: &'a mut [[u64; 3]],
    /// No move that is listed has a greater risk.
    riskiest: u8,
    legal: &'a mut Vec<Action>,
}

impl Moves<'_> {
    /// Offers a one-hex figure the free `spaces` of one word.
    #[inline]
    pub fn offer_all(&mut self, word: usize, spaces: u64, way: Way, risk: u8) {
        let listed = self.listed[word][0];
        self.listed[word][0] |= spaces;
        let new = Space::counted_in(word, spaces & !listed);
        self.legal.extend(new.map(|space| Action::Move { to: Stance::on(space), way, risk }));
        if risk < self.riskiest {
            Space::each_in(word, spaces & listed)
                .for_each(|space| self.improve(Stance::on(space), way, risk));
        }
        self.riskiest = self.riskiest.max(risk);
    }

    /// Nothing is listed for two spaces that no figure can stand across.
    #[inline]
    fn offer(&mut self, to: Stance, way: Way, risk: u8) {
        let side = || self.board.twins(to.0).iter().position(|&twin| twin == Some(to.1));
        if let Some(side) = if to.is_wide() { side() } else { Some(0) } {
            self.offer_on_side(to, side, way, risk);
        }
    }

    #[inline]
    pub fn offer_on_side(&mut self, to: Stance, side: usize, way: Way, risk: u8) {
        let listed = &mut self.listed[to.0.word()][side];
        if *listed & to.0.bit() == 0 && to != self.start {
            *listed |= to.0.bit();
            self.legal.push(Action::Move { to, way, risk });
            self.riskiest = self.riskiest.max(risk);
        } else if risk < self.riskiest {
            self.improve(to, way, risk);
        }
    }

    fn improve(&mut self, to: Stance, way: Way, risk: u8) {
        let is_worse = |action: &&mut Action| matches!(**action, Action::Move { to: own, risk: known, .. } if own == to && risk < known);
        if let Some(action) = self.legal.iter_mut().find(is_worse) {
            *action = Action::Move { to, way, risk };
        }
    }
}

impl Field<'_> {
    /// Its Move, with each Valda that it is not stepping off.
    #[inline]
    pub fn allowance(self, figure: FigureId) -> u8 {
        if let Some(FreeMove { spaces: Some(spaces), .. }) = self.position.turn.free {
            return spaces;
        }
        let me = self.figure(figure);
        let mut valdas = self.position.holds(me.owner, Glyph::Valda);
        if valdas > 0 {
            let under = self
                .position
                .lying_glyphs()
                .filter(|g| g.glyph == Some(Glyph::Valda) && me.stance.covers(g.space));
            valdas -= under.count() as u8 * self.multiplier(me.owner);
        }
        let moves = self.unit(figure).moves.saturating_add(valdas.saturating_mul(VALDA_MOVE));
        with_gain(moves, self.gain(Stat::Move, figure)).min(LONGEST_MOVE)
    }

    /// Its allowance for a move that ends engaged.
    #[inline]
    pub fn charging_allowance(self, figure: FigureId) -> u8 {
        let more = if self.position.turn.free.is_some() { 0 } else { self.gain(Stat::Charge, figure) };
        with_gain(self.allowance(figure), more).min(LONGEST_MOVE)
    }

    #[inline]
    pub fn is_never_swiped(self, figure: FigureId) -> bool {
        self.unit(figure).powers.disengage
            || self.position.turn.free.is_some_and(|free| free.unswiped)
            || self.has(Stat::Unswiped, figure)
    }

    #[inline]
    fn must_get_clear(self) -> bool {
        self.position.turn.free.is_some_and(|free| free.clear)
    }

    #[inline]
    pub(super) fn may_stay(self, figure: FigureId) -> bool {
        !self.must_get_clear() || self.engaged_with(figure).is_empty()
    }

    pub(super) fn can_get_clear(self, figure: FigureId) -> bool {
        self.may_stay(figure)
            || SPARE.with_borrow_mut(|moves| {
                self.list_moves(figure, moves);
                moves.drain(..).len() > 0
            })
    }

    /// Adds a move to every stance that the figure can end in, but the one that it is in.
    #[inline]
    pub fn list_moves(self, figure: FigureId, legal: &mut Vec<Action>) {
        if self.has(Stat::Held, figure) {
            return;
        }
        let (first, allowance) = (legal.len(), self.allowance(figure));
        self.list_moves_within(figure, allowance, legal);
        let enemies = self.position.enemies(self.figure(figure).owner);
        let engages = |action: &Action| matches!(*action, Action::Move { to, .. } if !(self.neighbours_in(figure, to) & enemies).is_empty());
        if self.must_get_clear() {
            legal.extract_if(first.., |action| engages(action)).for_each(drop);
        } else if self.may_gain(figure, Stat::Charge.bit()) && self.charging_allowance(figure) > allowance {
            SPARE.with_borrow_mut(|charges| {
                self.list_moves_within(figure, self.charging_allowance(figure), charges);
                let end =
                    |action: &Action| if let Action::Move { to, .. } = *action { Some(to) } else { None };
                charges.retain(|charge| {
                    engages(charge) && legal[first..].iter().all(|it| end(it) != end(charge))
                });
                legal.append(charges);
            });
        }
    }

    fn list_moves_within(self, figure: FigureId, allowance: u8, legal: &mut Vec<Action>) {
        let (board, unit) = (self.board(), self.unit(figure));
        let (flies, start) = (unit.powers.flying, self.figure(figure).stance);
        let take_off = if flies { self.swipers(figure, None).len() as u8 } else { 0 };
        let on_road = self.road_allowance(figure, allowance);
        // A flight goes wherever a walk does, but only a walk can circle an enemy unswiped.
        let walks = !flies || take_off > 0 || allowance < 2;
        let is_free = |space| self.position.occupant(space) == FigureId::NOBODY;
        SCRATCH.with_borrow_mut(|Scratch { hindrances, flood, walk, listed, .. }| {
            listed.fill([0; 3]);
            let first = legal.len();
            let mut moves = Moves { board, start, listed, riskiest: 0, legal };
            if walks || on_road.is_some() {
                hindrances.note(self, figure, on_road.unwrap_or(allowance));
            }
            let mut walk_up_to = |allowance: u8, hindrances: &Hindrances, moves: &mut Moves<'_>| {
                if unit.is_wide() {
                    let trails = walk.run(self, figure, allowance, hindrances).iter();
                    let ends = trails
                        .filter(|end| [end.lead, end.tail].iter().all(|&s| is_free(s) || start.covers(s)));
                    ends.for_each(|end| moves.offer(Stance::across(end.lead, end.tail), Way::Walk, end.risk));
                } else {
                    flood.run(self, figure, allowance, hindrances, |word, spaces, risk| {
                        moves.offer_all(word, spaces & !self.position.occupied.word(word), Way::Walk, risk);
                    });
                }
            };
            if walks {
                walk_up_to(allowance, hindrances, &mut moves);
            }
            if flies {
                self.flights(figure, allowance, take_off, &mut moves);
            }
            if let Some(allowance) = on_road {
                hindrances.keep_to(board.roads());
                walk_up_to(allowance, hindrances, &mut moves);
                if flies && self.game.setup.rules.terrain.flying_road_bonus {
                    self.road_flights(figure, allowance, |to| moves.offer(to, Way::Fly, take_off));
                }
            }
            // A power that gives a move of so many spaces gives no other way to make it.
            if self.position.turn.free.is_none_or(|free| free.spaces.is_none()) {
                self.leaps(figure, |to, way, risk| moves.offer(to, way, risk));
                self.written_leaps(figure, |to, risk| moves.offer(to, Way::Leap, risk));
            }
            self.mark_lava_landings(figure, &mut legal[first..]);
        });
    }

    /// The enemies that swipe at a figure that goes straight to `to`, or with none takes off.
    pub fn swipers(self, figure: FigureId, to: Option<Stance>) -> FigureSet {
        self.contacts(figure, self.figure(figure).stance)
            - to.map_or(FigureSet::NONE, |to| self.contacts(figure, to))
    }

    /// The enemies that could swipe at a figure in a stance, with any that it is walking through.
    pub fn contacts(self, figure: FigureId, stance: Stance) -> FigureSet {
        if self.is_never_swiped(figure) {
            return FigureSet::NONE;
        }
        let within = [stance.0, stance.1].map(|space| self.position.occupant(space));
        let [one, other] = within.map(|other| FigureSet::only_if(other, other != FigureId::NOBODY));
        (self.neighbours_in(figure, stance) | one | other) & self.position.enemies(self.figure(figure).owner)
    }

    /// The safest walk to a stance that is in reach, and the end that leads it.
    pub fn safest_path(self, figure: FigureId, to: Stance) -> (Space, Path) {
        self.find_path(figure, to).expect("the move is legal")
    }

    /// The walk that has just brought a figure from `from`, for a replay.
    pub fn path_walked(self, figure: FigureId, from: Stance) -> Option<Path> {
        let (mut before, to) = (self.position.clone(), self.figure(figure).stance);
        for space in to.spaces() {
            before.occupants[space.index()] = FigureId::NOBODY;
            before.occupied.remove(space);
        }
        for space in from.spaces() {
            before.occupants[space.index()] = figure;
            before.occupied.insert_if(space, true);
        }
        (before[figure].stance, before[figure].level) = (from, self.board().level(from.0));
        Some(self.game.field(&before).find_path(figure, to)?.1)
    }

    fn find_path(self, figure: FigureId, to: Stance) -> Option<(Space, Path)> {
        SCRATCH.with_borrow_mut(|Scratch { hindrances, walk, .. }| {
            let way_within = |allowance: u8| {
                let on_road = self.road_allowance(figure, allowance);
                hindrances.note(self, figure, on_road.unwrap_or(allowance));
                let ways = [Some(allowance), on_road].map(|allowance| {
                    let way = way_to(walk.run(self, figure, allowance?, hindrances), to);
                    hindrances.keep_to(self.board().roads());
                    way
                });
                ways.into_iter().flatten().min_by_key(|(risk, ..)| *risk)
            };
            let allowances = [self.allowance(figure), self.charging_allowance(figure)];
            let (_, lead, path) = allowances.into_iter().find_map(way_within)?;
            Some((lead, path))
        })
    }
}

/// The risk, the leading end and the stances of the first of `trails` that ends in a stance.
fn way_to(trails: &[Trail], to: Stance) -> Option<(u8, Space, Path)> {
    let end = trails.iter().find(|trail| Stance::across(trail.lead, trail.tail) == to)?;
    let (mut trail, mut path) = (end, Path::new());
    while let Some(previous) = trail.previous {
        path.push(Stance(trail.lead, trail.tail));
        trail = &trails[previous as usize];
    }
    path.reverse();
    Some((end.risk, trail.lead, path))
}
