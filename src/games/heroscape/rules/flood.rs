//! The fast way to find where a one-hex figure can walk: a flood over sets of spaces, one set for each cost.
//!
//! It finds the spaces and the risks that [`Walk`](super::walk::Walk) does, and a property test holds it to that.

use std::ops::Range;

use super::hindrances::Hindrances;
use super::reach::LONGEST_MOVE;
use super::{Field, FigureId};
use crate::games::heroscape::board::{DEAREST_STEP, Gait, Space, Stance};

/// A step that draws a swipe or a fall.
#[derive(Clone, Copy)]
struct Leap {
    to: Space,
    /// Of the whole way.
    cost: u8,
    risk: u8,
}

/// Room for one flood after another. A set of spaces is a run of words.
#[derive(Default)]
pub struct Flood {
    /// By cost, the spaces that a step has led to at the present risk.
    entered: Vec<u64>,
    /// By cost, the spaces that have been reached for that or less, at any risk so far.
    reached: Vec<u64>,
    /// The spaces that have been reached at the present risk.
    latest: Vec<u64>,
    /// The words that the walk can get to.
    window: Range<usize>,
    riskier: Vec<Leap>,
}

impl Flood {
    pub fn new(spaces: usize) -> Self {
        let sets = |count: usize| vec![0; count * spaces.div_ceil(64)];
        let costs = usize::from(LONGEST_MOVE) + 1;
        Self {
            entered: sets(costs + usize::from(DEAREST_STEP)),
            reached: sets(costs),
            latest: sets(1),
            window: 0..0,
            riskier: Vec::with_capacity(8 * spaces),
        }
    }

    /// Tells the spaces that a walk of at most `allowance` can enter, and the start, by word and safest first.
    #[inline]
    pub fn run(
        &mut self,
        field: Field<'_>,
        figure: FigureId,
        allowance: u8,
        hindrances: &Hindrances,
        mut found: impl FnMut(usize, u64, u8),
    ) {
        let (gait, start) = (&field.game.atlas.gaits[field.unit(figure).gait], field.figure(figure).stance.0);
        let (words, last) = (gait.words(), usize::from(allowance));
        self.reached[..(last + 1) * words].fill(0);
        self.window = field.board().words_around(Stance::on(start), allowance);
        self.riskier.push(Leap { to: start, cost: 0, risk: 0 });
        while let Some(risk) = self.riskier.iter().map(|leap| leap.risk).min() {
            self.entered[..(last + 1) * words].fill(0);
            let mut cheapest = last + 1;
            self.riskier.retain(|leap| {
                let place = usize::from(leap.cost) * words + leap.to.word();
                let is_new = self.reached[place] & leap.to.bit() == 0;
                if is_new && leap.risk == risk {
                    self.entered[place] |= leap.to.bit();
                    cheapest = cheapest.min(leap.cost.into());
                }
                is_new && leap.risk != risk
            });
            self.latest[..words].fill(0);
            (cheapest..=last)
                .for_each(|cost| self.spread(field, gait, hindrances, [cost as u8, allowance, risk]));
            for word in self.window.clone().filter(|&word| self.latest[word] != 0) {
                found(word, self.latest[word], risk);
            }
        }
    }

    /// Takes every step from the spaces that are first reached at `cost`.
    #[inline]
    fn spread(
        &mut self,
        field: Field<'_>,
        gait: &Gait,
        hindrances: &Hindrances,
        [cost, allowance, risk]: [u8; 3],
    ) {
        let words = gait.words();
        let layer = usize::from(cost) * words;
        let (entered, reached) = (&mut self.entered[layer..], &mut self.reached[layer..][..words]);
        for word in self.window.clone() {
            let (reached, latest) = (&mut reached[word], &mut self.latest[word]);
            let marks = hindrances.marks[word];
            let fresh = entered[word] & !(*reached | *latest | marks.blocked);
            *latest |= fresh;
            *reached |= *latest;
            if fresh == 0 || cost == allowance {
                continue;
            }
            let ground = gait.ground(word);
            // Water and glyphs stop a figure that enters them, not one that starts there.
            let going = if cost == 0 { fresh } else { fresh & !(marks.stops | ground.water) };
            let awkward = going & (marks.contact | ground.uneven);
            for from in Space::each_in(word, going & !awkward) {
                gait.hops(from).into_iter().for_each(|hop| entered[hop.place] |= hop.spaces);
            }
            for from in Space::each_in(word, awkward) {
                let (contacts, may_fall) = (hindrances.contacts(from), ground.uneven & from.bit() != 0);
                for step in gait.steps(from).iter().filter(|step| step.cost <= allowance - cost) {
                    let swipers = contacts - hindrances.contacts(step.to);
                    let fall = if may_fall { field.fall_risk(gait, from, step.to) } else { 0 };
                    if swipers.is_empty() && fall == 0 {
                        entered[usize::from(step.cost) * words + step.to.word()] |= step.to.bit();
                    } else if !hindrances.is_blocked(step.to) {
                        let risk = risk.saturating_add(swipers.len() as u8).saturating_add(fall);
                        self.riskier.push(Leap { to: step.to, cost: cost + step.cost, risk });
                    }
                }
            }
        }
    }
}
