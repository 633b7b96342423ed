//! Eight numbers that are worked on side by side, in code that the compiler turns into vector instructions.

use std::ops::{Add, AddAssign, BitAnd, BitOr, Mul, Not, Sub};

pub const LANES: usize = 8;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes(pub [f32; LANES]);

/// All bits set in the lanes where something holds.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Mask([u32; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn all(number: impl Into<f32>) -> Self {
        Self([number.into(); LANES])
    }

    /// The entries of `row` at `places`.
    #[inline(always)]
    pub fn gather(row: &[u8], places: &[usize; LANES]) -> Self {
        let entries: [i32; LANES] = by_lane(|lane| row[places[lane]].into());
        Self(by_lane(|lane| entries[lane] as f32))
    }

    #[inline(always)]
    pub fn below(self, other: Self) -> Mask {
        Mask(by_lane(|lane| if self.0[lane] < other.0[lane] { !0 } else { 0 }))
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self(by_lane(|lane| if self.0[lane] > other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self(by_lane(|lane| if self.0[lane] < other.0[lane] { self.0[lane] } else { other.0[lane] }))
    }
}

impl Mask {
    #[inline(always)]
    pub fn of(holds: impl Fn(usize) -> bool) -> Self {
        Self(by_lane(|lane| if holds(lane) { !0 } else { 0 }))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |all, lane| all | lane) != 0
    }

    #[inline(always)]
    pub fn pick(self, yes: Lanes, no: Lanes) -> Lanes {
        Lanes(by_lane(|lane| {
            f32::from_bits(yes.0[lane].to_bits() & self.0[lane] | no.0[lane].to_bits() & !self.0[lane])
        }))
    }

    /// `numbers` where it holds, and 0 elsewhere.
    #[inline(always)]
    pub fn keep(self, numbers: Lanes) -> Lanes {
        Lanes(by_lane(|lane| f32::from_bits(numbers.0[lane].to_bits() & self.0[lane])))
    }
}

macro_rules! lane_by_lane {
    ($type:ident, $trait:ident, $method:ident) => {
        impl $trait for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(by_lane(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}
lane_by_lane!(Lanes, Add, add);
lane_by_lane!(Lanes, Sub, sub);
lane_by_lane!(Lanes, Mul, mul);
lane_by_lane!(Mask, BitAnd, bitand);
lane_by_lane!(Mask, BitOr, bitor);

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(by_lane(|lane| !self.0[lane]))
    }
}

/// As `std::array::from_fn`, which the compiler does not always inline into vector code.
#[inline(always)]
pub fn by_lane<T: Copy + Default>(value: impl Fn(usize) -> T) -> [T; LANES] {
    let mut values = [T::default(); LANES];
    for (lane, slot) in values.iter_mut().enumerate() {
        *slot = value(lane);
    }
    values
}
