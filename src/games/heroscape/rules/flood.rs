//! Finds every stance that a figure can walk to, each by its safest way.
//!
//! Ways are taken up in order of risk. A riskier way to a space is kept only if it leaves more of the move.

use super::{Field, FigureId, FigureSet};
use crate::games::heroscape::board::{Fall, Gait, Space, Stance, Step};

/// An extreme fall is almost sure death, so any number of swipes is the better way.
const EXTREME_RISK: u8 = 40;

/// What is left of a move is counted from 1, so that 0 is a space that cannot be reached.
const SPENT: u8 = 1;

/// The end of one way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival {
    pub lead: Space,
    pub tail: Space,
    left: u8,
    /// The dice of swipes and falls on the way.
    pub risk: u8,
    node: u16,
    /// The place of the arrival before it. A start is its own.
    pub previous: u32,
}

/// Room for one search after another.
#[derive(Default)]
pub struct Flood {
    /// Only the first `count` are in use. The rest is room to write a step before it is known to be wanted.
    arrivals: Vec<Arrival>,
    count: usize,
    /// Arrivals that wait for all safer ways to be followed.
    riskier: Vec<Arrival>,
    /// By node, the most that any way has left.
    best: Vec<u8>,
    /// By space, the most that any way has gone on with.
    followed: Vec<u8>,
    /// By space, the most that can be left on entering it.
    limits: Vec<u8>,
    /// By space, the enemies that the figure would be engaged with.
    contacts: Vec<FigureSet>,
    touched: Vec<Space>,
}

impl Flood {
    /// Makes room for any likely search on a board.
    pub fn fit(&mut self, spaces: usize, nodes: usize) {
        if self.limits.len() < spaces || self.best.len() < nodes {
            let (spaces, nodes) = (spaces.max(self.limits.len()), nodes.max(self.best.len()));
            *self = Self {
                arrivals: vec![Arrival::default(); 8 * nodes],
                count: 0,
                riskier: Vec::with_capacity(8 * nodes),
                best: vec![0; nodes],
                followed: vec![0; spaces],
                limits: vec![u8::MAX; spaces],
                contacts: vec![FigureSet::NONE; spaces],
                touched: Vec::with_capacity(8 * nodes),
            };
        }
    }

    /// The ends of all ways of at most `allowance`, the safest first. The start is among them.
    pub fn run(&mut self, field: Field<'_>, figure: FigureId, allowance: u8) -> &[Arrival] {
        let gait = &field.game.atlas.gaits[field.unit(figure).gait];
        let Stance(one, other) = field.figure(figure).stance;
        self.mark(field, figure, allowance);
        self.best[..gait.nodes].fill(0);
        self.followed[..field.board().len()].fill(0);
        let start = Arrival { lead: one, tail: other, left: allowance + SPENT, ..Arrival::default() };
        self.arrivals[0] = Arrival { node: one.index() as u16, ..start };
        self.arrivals[1] =
            Arrival { lead: other, tail: one, node: other.index() as u16, previous: 1, ..start };
        self.best[one.index()] = start.left;
        self.count = 1 + usize::from(gait.build.wide);
        let mut next = 0;
        loop {
            while next < self.count {
                self.follow(field, gait, next);
                next += 1;
            }
            if !self.take_up_least_risky() {
                break;
            }
        }
        for space in self.touched.drain(..) {
            (self.limits[space.index()], self.contacts[space.index()]) = (u8::MAX, FigureSet::NONE);
        }
        &self.arrivals[..self.count]
    }

    /// Notes what the other figures and the glyphs do to the spaces around.
    fn mark(&mut self, field: Field<'_>, figure: FigureId, allowance: u8) {
        let (me, powers, position) = (field.figure(figure), &field.unit(figure).powers, field.position);
        for glyph in position.lying_glyphs() {
            self.limits[glyph.space.index()] =
                if field.is_barred_by_kelda(figure, glyph.space) { 0 } else { SPENT };
            self.touched.push(glyph.space);
        }
        // A friend at the end of the move is passed by nobody, so enemies farther off than this change nothing.
        let near = position.enemies(me.owner).those(|enemy| field.distance(figure, enemy) <= allowance + 1);
        for enemy in near {
            let them = field.figure(enemy);
            let swiper = FigureSet::only_if(enemy, !powers.disengage);
            for space in them.stance.spaces() {
                self.contacts[space.index()] |= swiper;
                self.touched.push(space);
                if !powers.ghost_walk {
                    self.limits[space.index()] = 0;
                }
                for link in field.board().links(space).iter().filter(|link| them.height >= link.least[0]) {
                    if me.height >= link.least[1] {
                        self.contacts[link.to.index()] |= swiper;
                        self.touched.push(link.to);
                    }
                    let engaged = position.occupant(link.to);
                    if (position[engaged].height >= link.least[1]) & (engaged != figure) & !powers.ghost_walk
                    {
                        for space in position[engaged].stance.spaces() {
                            self.limits[space.index()] = 0;
                            self.touched.push(space);
                        }
                    }
                }
            }
        }
    }

    /// Tries every step from one arrival.
    #[inline]
    fn follow(&mut self, field: Field<'_>, gait: &Gait, index: usize) {
        let from = self.arrivals[index];
        if from.left <= SPENT {
            return;
        }
        let (lead, tail) = (self.contacts[from.lead.index()], self.contacts[from.tail.index()]);
        // Unless the tail alone touches an enemy, how the lead got here makes no difference from here on.
        if (tail - lead).is_empty() {
            if self.followed[from.lead.index()] >= from.left {
                return;
            }
            self.followed[from.lead.index()] = from.left;
        }
        let (even, other) = (gait.even_steps(from.lead), gait.other_steps(from.lead));
        if self.arrivals.len() < self.count + even.len() + other.len() {
            self.arrivals.resize(2 * self.arrivals.len() + other.len(), Arrival::default());
        }
        let wide = gait.build.wide;
        if (lead | tail).is_empty() {
            even.iter().for_each(|step| self.keep_if_better(self.take(from, index, step, wide)));
        } else {
            even.iter().for_each(|step| self.take_risking(from, index, step, wide, 0));
        }
        for step in other {
            let dice = match gait.build.fall(field.board(), from.lead, step.to) {
                None => 0,
                Some(Fall::Minor) => 1,
                Some(Fall::Major) => field.game.setup.rules.major_fall_dice,
                Some(Fall::Extreme) => EXTREME_RISK,
            };
            self.take_risking(from, index, step, wide, dice);
        }
    }

    #[inline]
    fn take(&self, from: Arrival, index: usize, step: &Step, wide: bool) -> Arrival {
        let limit = self.limits[step.to.index()].min(if step.stops { SPENT } else { u8::MAX });
        Arrival {
            lead: step.to,
            tail: if wide { from.lead } else { step.to },
            left: from.left.saturating_sub(step.cost).min(limit),
            risk: from.risk,
            node: step.node,
            previous: index as u32,
        }
    }

    #[inline]
    fn take_risking(&mut self, from: Arrival, index: usize, step: &Step, wide: bool, fall_dice: u8) {
        let to = self.take(from, index, step, wide);
        if to.left <= self.best[usize::from(to.node)] {
            return;
        }
        let contacts = |at: Arrival| self.contacts[at.lead.index()] | self.contacts[at.tail.index()];
        let swipers = contacts(from) - contacts(to);
        if swipers.is_empty() && fall_dice == 0 {
            self.keep_if_better(to);
        } else {
            let risk = to.risk.saturating_add(swipers.len() as u8).saturating_add(fall_dice);
            self.riskier.push(Arrival { risk, ..to });
        }
    }

    /// Written without a branch, since whether a step is an improvement cannot be foreseen.
    #[inline]
    fn keep_if_better(&mut self, arrival: Arrival) {
        let best = &mut self.best[usize::from(arrival.node)];
        self.arrivals[self.count] = arrival;
        self.count += usize::from(arrival.left > *best);
        *best = arrival.left.max(*best);
    }

    fn take_up_least_risky(&mut self) -> bool {
        let Some(least) = self.riskier.iter().map(|arrival| arrival.risk).min() else { return false };
        if self.arrivals.len() <= self.count + self.riskier.len() {
            self.arrivals.resize(2 * (self.count + self.riskier.len()), Arrival::default());
        }
        let mut riskier = std::mem::take(&mut self.riskier);
        riskier.retain(|&arrival| {
            if arrival.risk == least {
                self.keep_if_better(arrival);
            }
            arrival.risk != least
        });
        self.riskier = riskier;
        true
    }
}
