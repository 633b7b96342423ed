//! Turns and reflections that lay a map on itself.

use super::{Floor, Hex, Map, shape};

/// The share of a map's floors that must land on their like, as built maps are seldom exact.
const LEAST_MATCH: f32 = 0.8;
/// How far from the centre of the floors a symmetry's own centre is looked for.
const SLACK: i16 = 2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry {
    reflects: bool,
    turns: usize,
    shift: shape::Axial,
}

impl Symmetry {
    pub fn image(self, hex: Hex) -> Hex {
        let [q, r] = hex.axial();
        let start = if self.reflects { [r, q] } else { [q, r] };
        let [q, r] = (0..self.turns).fold(start, |[q, r], _| [-r, q + r]);
        Hex::from_axial([q + self.shift[0], r + self.shift[1]])
    }

    /// Whether doing it so many times, and no fewer, brings every hex back.
    fn has_order(self, order: usize) -> bool {
        let returns = |times| {
            let hexes = [Hex::new(0, 0), Hex::new(1, 0), Hex::new(0, 1)];
            hexes.iter().all(|&hex| (0..times).fold(hex, |hex, _| self.image(hex)) == hex)
        };
        (1..=order).find(|&times| returns(times)) == Some(order)
    }
}

impl Map {
    /// The symmetries that pass `seats` places round in a ring, each with the number of floors that it matches.
    pub(super) fn symmetries(&self, seats: usize) -> Vec<(Symmetry, usize)> {
        let mean = |axis: usize| {
            let sum: i32 = self.floors.iter().map(|floor| i32::from(floor.at.axial()[axis])).sum();
            (sum as f32 / self.floors.len().max(1) as f32).round() as i16
        };
        let (centre, mut found) = ([mean(0), mean(1)], Vec::new());
        for (reflects, turns) in
            [false, true].into_iter().flat_map(|flip| (0..6).map(move |turns| (flip, turns)))
        {
            let [q, r] = Symmetry { reflects, turns, shift: [0, 0] }.image(Hex::from_axial(centre)).axial();
            let nudges = (-SLACK..=SLACK).flat_map(|across| (-SLACK..=SLACK).map(move |down| [across, down]));
            let shifts = nudges.map(|[across, down]| [centre[0] - q + across, centre[1] - r + down]);
            for symmetry in
                shifts.map(|shift| Symmetry { reflects, turns, shift }).filter(|s| s.has_order(seats))
            {
                let matches = (0..self.floors.len()).filter_map(|floor| self.twin(symmetry, floor)).count();
                found.extend(
                    (matches as f32 >= LEAST_MATCH * self.floors.len() as f32).then_some((symmetry, matches)),
                );
            }
        }
        found
    }

    /// The floor that a symmetry lays this one on, if the two play alike.
    pub(super) fn twin(&self, symmetry: Symmetry, floor: usize) -> Option<usize> {
        let nature = |floor: &Floor| {
            (floor.level, floor.is_space(), floor.terrain.has_height(), floor.terrain.burns())
        };
        let floor = &self.floors[floor];
        self.span(symmetry.image(floor.at)).find(|&other| nature(&self.floors[other]) == nature(floor))
    }
}
