//! The chance to find missing symbols, worked out once.
//!
//! With one aim, it keeps the dice that fit and rolls the rest, which is the best reroll or very nearly. So the
//! chance depends only on how many of each weapon are missing, whichever they are, and on the dice to spare.

use std::sync::LazyLock;

use crate::games::valhalla::dice::{Dice, Face, MOST_DICE};
use crate::games::valhalla::need::Need;
use crate::games::valhalla::rules::{Aid, Reroll};

/// More missing weapons than this count as hopeless,
const MOST_MISSING: u8 = 8;
/// and more missing symbols that take any weapon count as so many.
const MOST_WILD: usize = 3;
/// Free rerolls, and turns of a die, past this many are not counted on.
const MOST_AIDS: usize = 2;

const AIDS: usize = (MOST_AIDS + 1) * (MOST_AIDS + 1);
const DICE: usize = MOST_DICE as usize + 1;
/// What each count of one weapon adds to a key that tells all patterns apart. The top bits add the counts up.
const KEYS: [u32; 256] = {
    let (patterns, mut keys, mut count) = ([0, 1, 6, 30, 90, 270, 540, 810, 1080], [0; 256], 0);
    while count < keys.len() {
        keys[count] = (count as u32) << 16 | if count < patterns.len() { patterns[count] } else { 0 };
        count += 1;
    }
    keys
};
/// The key of every hopeless pattern, which is past all others.
const HOPELESS: usize = 1081;

/// How far some dice are from a [`Need`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Shortfall {
    /// The dice that fit.
    pub keep: Dice,
    pub missing: Dice,
    /// Further missing symbols, which take any weapon.
    pub wild: u8,
    /// How many of `missing` also take an X.
    eased: u8,
}

impl Shortfall {
    /// Exact if every symbol takes its own weapon alone, and otherwise by a likely assignment.
    #[inline]
    pub fn of(need: Need, dice: Dice) -> Self {
        let keep = need.exact.shared(dice);
        let exact = Self { keep, missing: need.exact - keep, wild: 0, eased: 0 };
        if need.is_plain() { exact } else { exact.with_loose_symbols(need, dice) }
    }

    fn with_loose_symbols(mut self, need: Need, dice: Dice) -> Self {
        let x = Dice::one(Face::X);
        let mut open = need.or_x.without(dice - self.keep);
        let mut left = (dice - self.keep).without(need.or_x);
        while let Some(face) = open.first().filter(|_| left.contains(x)) {
            (open, left) = (open - Dice::one(face), left - x);
        }
        (self.missing, self.eased) = (self.missing + open, open.count());
        let mut rest = need;
        while let Some((size, others)) = rest.split_group() {
            // The weapon with the most dice left, and of those the least missed, is in the low bits of the best merit.
            let merit = |weapon: Face| {
                u32::from_le_bytes([
                    weapon as u8,
                    !self.missing.showing(weapon),
                    left.showing(weapon).min(size),
                    0,
                ])
            };
            let weapon =
                Face::WEAPONS[usize::from(Face::WEAPONS.map(merit).into_iter().fold(0, u32::max) as u8)];
            let found = left.showing(weapon).min(size);
            left -= Dice::of(weapon, found);
            self.missing += Dice::of(weapon, size - found.max(1));
            self.wild += u8::from(found == 0);
            rest = others;
        }
        for symbol in 0..need.any_weapon() + need.any_face() {
            match left.first().filter(|&face| face != Face::X || symbol >= need.any_weapon()) {
                Some(face) => left -= Dice::one(face),
                None => self.wild += 1,
            }
        }
        Self { keep: dice - left, ..self }
    }

    #[inline]
    pub fn count(self) -> u8 {
        self.missing.count() + self.wild
    }
}

/// A [`Shortfall`]'s place in the tables.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gap {
    row: u8,
    /// Dice that it counts as having over those that it has.
    bonus: u8,
}

pub struct Chances {
    /// By key: the pattern's first row. Row 0 is hopeless.
    patterns: [u8; HOPELESS + 1],
    rows: usize,
    /// By aids, row and dice: with those dice about to be rolled, and with them rolled in vain.
    rolling: Vec<[f32; DICE]>,
    lying: Vec<[f32; DICE]>,
}

impl Chances {
    pub fn under(rule: Reroll) -> &'static Self {
        static ANY: LazyLock<Chances> = LazyLock::new(|| Chances::new(Reroll::Any));
        static ONE: LazyLock<Chances> = LazyLock::new(|| Chances::new(Reroll::One));
        if rule == Reroll::Any { &ANY } else { &ONE }
    }

    #[inline]
    pub fn gap(&self, shortfall: Shortfall) -> Gap {
        let key = key(Face::WEAPONS.map(|weapon| shortfall.missing.showing(weapon)));
        // A symbol that also takes an X is about as much easier as one more die makes it.
        Gap { row: self.patterns[key] + shortfall.wild.min(MOST_WILD as u8), bonus: shortfall.eased }
    }

    /// The chances of a side with `aid`, with its dice about to be rolled.
    #[inline]
    pub fn before_rolling(&self, aid: Aid) -> Page<'_> {
        self.page(&self.rolling, aid)
    }

    /// The same once they have been rolled, and do not fit.
    #[inline]
    pub fn after_rolling(&self, aid: Aid) -> Page<'_> {
        self.page(&self.lying, aid)
    }

    #[inline]
    fn page<'a>(&self, table: &'a [[f32; DICE]], aid: Aid) -> Page<'a> {
        let [free, turns] = [aid.free_rerolls, aid.die_turns].map(|count| usize::from(count).min(MOST_AIDS));
        Page(&table[(turns * (MOST_AIDS + 1) + free) * self.rows..])
    }

    fn new(rule: Reroll) -> Self {
        let most: Dice = Face::WEAPONS
            .iter()
            .zip(1..)
            .fold(Dice::NONE, |most, (&weapon, place)| most + Dice::of(weapon, MOST_MISSING / place));
        let counts = most.selections().filter(|some| some.count() <= MOST_MISSING);
        let (mut patterns, mut shapes) = ([0; HOPELESS + 1], vec![[MOST_DICE + 1; 5]]);
        for shape in counts.map(|some| Face::WEAPONS.map(|weapon| some.showing(weapon))) {
            if patterns[key(shape)] == 0 {
                patterns[key(shape)] = (shapes.len() * (MOST_WILD + 1)) as u8;
                shapes.push(shape);
            }
        }
        let rows = shapes.len() * (MOST_WILD + 1);
        let row_of = |row: usize| {
            let (shape, wild) = (shapes[row / (MOST_WILD + 1)], row % (MOST_WILD + 1));
            let after = Face::ALL.map(|face| match shape.get(face as usize) {
                Some(1..=MOST_MISSING) => {
                    let less = std::array::from_fn(|index| shape[index] - u8::from(index == face as usize));
                    Some(usize::from(patterns[key(less)]) + wild)
                }
                Some(0) if wild > 0 => Some(row - 1),
                _ => None,
            });
            Row { missing: usize::from(shape.iter().sum::<u8>()) + wild, after }
        };
        let mut solver = Solver {
            rule,
            rows: (0..rows).map(row_of).collect(),
            known: vec![f32::NAN; AIDS * rows * DICE * DICE],
        };
        let mut table = |rolled: bool| {
            let mut cell = |index: usize, dice: usize| match rolled {
                true => solver.chance(index / rows, index % rows, 0, dice),
                false => solver.chance(index / rows, index % rows, dice, 0),
            };
            (0..AIDS * rows).map(|index| std::array::from_fn(|dice| cell(index, dice))).collect()
        };
        Self { patterns, rows, rolling: table(false), lying: table(true) }
    }
}

/// The part of a table for one side's free rerolls and turns of a die.
#[derive(Clone, Copy)]
pub struct Page<'a>(&'a [[f32; DICE]]);

impl Page<'_> {
    /// The chance to close `gap` with so many dice.
    #[inline]
    pub fn chance(self, gap: Gap, dice: u8) -> f32 {
        self.0[usize::from(gap.row)][usize::from(dice + gap.bonus).min(DICE - 1)]
    }
}

#[inline]
fn key(counts: [u8; 5]) -> usize {
    let sum: u32 = counts.iter().map(|&count| KEYS[usize::from(count)]).sum();
    if sum >> 16 > MOST_MISSING.into() { HOPELESS } else { usize::from(sum as u16) }
}

struct Row {
    missing: usize,
    /// The row that each face leads to, if it fits.
    after: [Option<usize>; 6],
}

struct Solver {
    rule: Reroll,
    rows: Vec<Row>,
    known: Vec<f32>,
}

impl Solver {
    /// With `rolling` dice in the air, and `lying` that do not fit.
    fn chance(&mut self, aids: usize, row: usize, rolling: usize, lying: usize) -> f32 {
        let (turns, free) = (aids / (MOST_AIDS + 1), aids % (MOST_AIDS + 1));
        let Row { missing, after } = self.rows[row];
        if missing > rolling + lying || missing <= turns {
            return f32::from(missing <= rolling + lying);
        }
        let place = ((aids * self.rows.len() + row) * DICE + rolling) * DICE + lying;
        if self.known[place].is_nan() {
            let (left, aids_left) =
                (lying.saturating_sub(usize::from(free == 0)), aids - usize::from(free > 0));
            self.known[place] = match (rolling, self.rule) {
                (0, _) if left == 0 => 0.0,
                (0, Reroll::Any) => self.chance(aids_left, row, left, 0),
                (0, Reroll::One) => self.chance(aids_left, row, 1, left - 1),
                _ => {
                    let outcome = |next: Option<usize>| {
                        self.chance(
                            aids,
                            next.unwrap_or(row),
                            rolling - 1,
                            lying + usize::from(next.is_none()),
                        )
                    };
                    after.map(outcome).iter().sum::<f32>() / 6.0
                }
            };
        }
        self.known[place]
    }
}
