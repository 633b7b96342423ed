use std::fmt;

use serde::{Deserialize, Serialize};

/// A pointy-top hex. Rows run down, and odd rows are pushed right. Hexes sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Hex {
    pub row: i16,
    pub column: i16,
}

/// Axial steps, clockwise from east.
const DIRECTIONS: [[i16; 2]; 6] = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];

impl Hex {
    pub const fn new(column: i16, row: i16) -> Self {
        Self { row, column }
    }

    pub const fn from_axial([q, r]: [i16; 2]) -> Self {
        Self::new(q + r.div_euclid(2), r)
    }

    pub const fn axial(self) -> [i16; 2] {
        [self.column - self.row.div_euclid(2), self.row]
    }

    /// The next hex in one of the six directions, counted clockwise from east.
    pub const fn step(self, direction: usize) -> Self {
        let ([q, r], [dq, dr]) = (self.axial(), DIRECTIONS[direction]);
        Self::from_axial([q + dq, r + dr])
    }

    pub fn neighbours(self) -> [Self; 6] {
        std::array::from_fn(|direction| self.step(direction))
    }

    /// Steps as the crow flies, over gaps in the map too.
    pub fn distance(self, other: Self) -> u16 {
        let ([q, r], [other_q, other_r]) = (self.axial(), other.axial());
        q.abs_diff(other_q).max(r.abs_diff(other_r)).max((q + r).abs_diff(other_q + other_r))
    }

    /// Its centre in a picture in which neighbours are 1 apart.
    pub fn centre(self) -> [f32; 2] {
        let shift = 0.5 * f32::from(self.row.rem_euclid(2));
        [f32::from(self.column) + shift, f32::from(self.row) * 0.75f32.sqrt()]
    }
}

impl From<[i16; 2]> for Hex {
    fn from([column, row]: [i16; 2]) -> Self {
        Self::new(column, row)
    }
}

impl From<Hex> for [i16; 2] {
    fn from(hex: Hex) -> Self {
        [hex.column, hex.row]
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.column, self.row)
    }
}
