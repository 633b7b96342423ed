//! Which spaces each figure could attack in its next turn, and from how high.
//!
//! That decides who strikes first, who has the height advantage, and where there is cover. It is worked out over an
//! empty board, so it depends only on the figure and its space, and can be kept.

use super::relief::{USUAL_HEIGHT, usual_eye};
use crate::games::heroscape::board::{Board, Space};
use crate::games::heroscape::content::MAX_FIGURES;
use crate::games::heroscape::rules::{Field, FigureId, Heroscape, Unit};

/// The memory for the maps that are kept from earlier positions.
const KEPT_BYTES: usize = 1 << 21;

/// For each space, 0 if a figure on it cannot be attacked, and otherwise 1 more than the highest level to do it from.
#[derive(Clone, Copy)]
pub struct Strikes<'a> {
    /// With its range, and hand to hand. They are the same for a figure that cannot shoot.
    pub at_range: &'a [u8],
    pub by_hand: &'a [u8],
}

/// All that a map depends on.
#[derive(Clone, Copy, Default, PartialEq)]
struct Attacker {
    space: u16,
    gait: u16,
    flies: bool,
    moves: u8,
    range: u8,
}

/// Places for maps, each with the attacker that it was last filled for.
struct Slots {
    attackers: Vec<Attacker>,
    cells: Vec<u8>,
}

pub struct StrikeMaps {
    /// The length of one row.
    stride: usize,
    by_figure: Slots,
    kept: Slots,
    /// The move that is left on each space of the walk that is being worked out, plus 1, and the spaces to go on from.
    moves_left: Vec<u8>,
    open: Vec<Space>,
    usual_eye: usize,
}

impl StrikeMaps {
    pub fn new(game: &Heroscape) -> Self {
        let stride = game.atlas.board.levels().len();
        let slots = |count: usize| Slots {
            attackers: vec![Attacker::default(); count],
            cells: vec![0; 2 * stride * count],
        };
        Self {
            stride,
            by_figure: slots(MAX_FIGURES + 1),
            kept: slots((KEPT_BYTES / (2 * stride)).next_power_of_two()),
            moves_left: vec![0; stride],
            open: Vec::with_capacity(stride),
            usual_eye: usual_eye(game),
        }
    }

    /// The maps of a figure on the battlefield, as of the last update.
    #[inline]
    pub fn of(&self, figure: FigureId) -> Strikes<'_> {
        let cells = &self.by_figure.cells[2 * self.stride * figure.index()..][..2 * self.stride];
        let (at_range, by_hand) = cells.split_at(self.stride);
        Strikes { at_range, by_hand }
    }

    /// The range that its maps were made for.
    #[inline]
    pub fn range(&self, figure: FigureId) -> u8 {
        self.by_figure.attackers[figure.index()].range
    }

    /// Brings every figure's maps up to date. `special_range` is the range of one whose normal attack has none.
    pub fn update(&mut self, field: Field<'_>, special_range: impl Fn(FigureId) -> u8) {
        for figure in field.position.standing {
            let (unit, space) = (field.unit(figure), field.figure(figure).stance.0);
            let attacker = Attacker {
                space: space.index() as u16,
                gait: unit.gait as u16,
                flies: unit.powers.flying,
                moves: unit.moves,
                range: if unit.range > 1 { field.range(figure) } else { special_range(figure) }.max(1),
            };
            if self.by_figure.attackers[figure.index()] != attacker {
                self.fetch(field.game, unit, attacker, figure);
            }
        }
    }

    #[inline(never)]
    fn fetch(&mut self, game: &Heroscape, unit: &Unit, attacker: Attacker, figure: FigureId) {
        let Attacker { space, gait, flies, moves, range } = attacker;
        let kind =
            u32::from_le_bytes([gait as u8, flies.into(), moves, range]).wrapping_mul(0x9E37_79B9) >> 12;
        let (slot, size) =
            ((kind as usize + usize::from(space)) % self.kept.attackers.len(), 2 * self.stride);
        if std::mem::replace(&mut self.kept.attackers[slot], attacker) != attacker {
            self.find_stops(game, unit, Space::new(space.into()));
            self.mark(game, unit, range, slot);
        }
        self.by_figure.attackers[figure.index()] = attacker;
        self.by_figure.cells[size * figure.index()..][..size]
            .copy_from_slice(&self.kept.cells[size * slot..][..size]);
    }

    /// Leaves `moves_left` above 0 wherever a move from `start` can end.
    fn find_stops(&mut self, game: &Heroscape, unit: &Unit, start: Space) {
        let (board, gait) = (&game.atlas.board, &game.atlas.gaits[unit.gait]);
        if unit.powers.flying {
            let hexes = game.atlas.flight().row(start);
            self.moves_left
                .iter_mut()
                .zip(hexes)
                .for_each(|(left, &hexes)| *left = u8::from(hexes <= unit.moves));
            return;
        }
        self.moves_left.fill(0);
        self.moves_left[start.index()] = unit.moves.saturating_add(1);
        self.open.push(start);
        while let Some(from) = self.open.pop() {
            for step in gait.steps(from).iter().filter(|step| gait.build.fall(board, from, step.to).is_none())
            {
                let left = self.moves_left[from.index()].saturating_sub(step.cost);
                let left = if step.stops { left.min(1) } else { left };
                if left > self.moves_left[step.to.index()] && !gait.build.melts(board, step.to) {
                    self.moves_left[step.to.index()] = left;
                    if left > 1 && !self.open.contains(&step.to) {
                        self.open.push(step.to);
                    }
                }
            }
        }
    }

    /// Fills a slot with what can be attacked from the stops.
    fn mark(&mut self, game: &Heroscape, unit: &Unit, range: u8, slot: usize) {
        let board: &Board = &game.atlas.board;
        let cells = &mut self.kept.cells[2 * self.stride * slot..][..2 * self.stride];
        cells.fill(0);
        let (at_range, by_hand) = cells.split_at_mut(self.stride);
        for stop in board.spaces().filter(|stop| self.moves_left[stop.index()] > 0) {
            let level = board.level(stop).saturating_add(1);
            let is_adjacent = |least: [u8; 2]| unit.height >= least[0] && USUAL_HEIGHT >= least[1];
            for link in board.links(stop).iter().filter(|link| is_adjacent(link.least)) {
                by_hand[link.to.index()] = by_hand[link.to.index()].max(level);
            }
            if range > 1 {
                // The table is by target, so it is read the other way: whoever can see the attacker is seen by it.
                let lines = board.range.row(stop).iter().zip(game.atlas.sight.onto(self.usual_eye, stop));
                for (best, (&hexes, &least_seen)) in at_range.iter_mut().zip(lines) {
                    let is_open = (hexes.wrapping_sub(1) < range) & (least_seen <= unit.height);
                    *best = (*best).max(level * u8::from(is_open));
                }
            }
        }
        at_range.iter_mut().zip(by_hand).for_each(|(best, by_hand)| *best = (*best).max(*by_hand));
    }
}
