//! Finds every stance that a figure can walk to, each by its safest way, one step at a time.
//!
//! Ways are taken up in order of risk. A riskier way to a space is kept only if it leaves more of the move.

use super::hindrances::Hindrances;
use super::{Field, FigureId};
use crate::games::heroscape::board::{Fall, Gait, Space, Stance, Step};

/// An extreme fall, like molten lava, is almost sure death, so any number of swipes is the better way.
pub(super) const EXTREME_RISK: u8 = 40;

/// The end of one way.
#[derive(Clone, Copy, Debug)]
pub struct Trail {
    pub lead: Space,
    pub tail: Space,
    /// What is left of the move.
    left: u8,
    /// The dice of swipes and falls so far.
    pub risk: u8,
    node: u16,
    /// The place of the way that it extends.
    pub previous: Option<u32>,
}

/// Room for one search after another.
#[derive(Default)]
pub struct Walk {
    trails: Vec<Trail>,
    /// Those that wait for all safer ways to be followed.
    riskier: Vec<Trail>,
    /// By node, the most that any way has left, plus 1.
    best: Vec<u8>,
    /// By space, the most that any way has gone on with.
    followed: Vec<u8>,
}

impl Field<'_> {
    /// The dice that a step counts as for its fall, or for molten lava.
    #[inline]
    pub(super) fn fall_risk(self, gait: &Gait, from: Space, to: Space) -> u8 {
        if gait.ground(from.word()).uneven & from.bit() == 0 {
            return 0;
        } else if gait.build.melts(self.board(), to) {
            return EXTREME_RISK;
        }
        match gait.build.fall(self.board(), from, to) {
            None => 0,
            Some(Fall::Minor) => 1,
            Some(Fall::Major) => self.game.setup.rules.major_fall_dice,
            Some(Fall::Extreme) => EXTREME_RISK,
        }
    }
}

impl Walk {
    /// With room for any likely search.
    pub fn new(spaces: usize, nodes: usize) -> Self {
        let [trails, riskier] = [(); 2].map(|()| Vec::with_capacity(8 * nodes));
        Self { trails, riskier, best: vec![0; nodes], followed: vec![0; spaces] }
    }

    /// The ends of all ways of at most `allowance`, the safest first. The start is among them.
    pub fn run(
        &mut self,
        field: Field<'_>,
        figure: FigureId,
        allowance: u8,
        hindrances: &Hindrances,
    ) -> &[Trail] {
        let gait = &field.game.atlas.gaits[field.unit(figure).gait];
        let Stance(one, other) = field.figure(figure).stance;
        self.trails.clear();
        self.best[..gait.nodes].fill(0);
        self.followed[..field.board().len()].fill(0);
        for (lead, tail) in [(one, other), (other, one)] {
            self.keep_if_better(Trail {
                lead,
                tail,
                left: allowance,
                risk: 0,
                node: lead.index() as u16,
                previous: None,
            });
        }
        let mut next = 0;
        loop {
            while next < self.trails.len() {
                self.follow(field, gait, hindrances, next);
                next += 1;
            }
            let Some(least) = self.riskier.iter().map(|way| way.risk).min() else { return &self.trails };
            let mut riskier = std::mem::take(&mut self.riskier);
            riskier.extract_if(.., |way| way.risk == least).for_each(|way| self.keep_if_better(way));
            self.riskier = riskier;
        }
    }

    /// Tries every step from the end of one way.
    #[inline]
    fn follow(&mut self, field: Field<'_>, gait: &Gait, hindrances: &Hindrances, index: usize) {
        let from = self.trails[index];
        let (lead, tail) = (hindrances.contacts(from.lead), hindrances.contacts(from.tail));
        // Unless the tail alone touches an enemy, how the lead got here makes no difference from here on.
        if (tail - lead).is_empty() {
            if self.followed[from.lead.index()] >= from.left {
                return;
            }
            self.followed[from.lead.index()] = from.left;
        }
        for &Step { to, node, cost, stops } in gait.steps(from.lead) {
            if cost > from.left || hindrances.is_blocked(to) {
                continue;
            }
            let left = if stops || hindrances.stops(to) { 0 } else { from.left - cost };
            let new_tail = if gait.build.wide { from.lead } else { to };
            let swipers = (lead | tail) - hindrances.contacts(to) - hindrances.contacts(new_tail);
            let risk = from
                .risk
                .saturating_add(swipers.len() as u8)
                .saturating_add(field.fall_risk(gait, from.lead, to));
            let way = Trail { lead: to, tail: new_tail, left, risk, node, previous: Some(index as u32) };
            if risk == from.risk {
                self.keep_if_better(way);
            } else if left >= self.best[usize::from(node)] {
                self.riskier.push(way);
            }
        }
    }

    #[inline]
    fn keep_if_better(&mut self, way: Trail) {
        let best = &mut self.best[usize::from(way.node)];
        if way.left >= *best {
            *best = way.left + 1;
            self.trails.push(way);
        }
    }
}
