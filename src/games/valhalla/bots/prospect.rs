//! What a squad can hope for from a roll, and the odds of a battle between two.

use crate::games::valhalla::cards::{Card, Cards, Design, Kind};
use crate::games::valhalla::dice::Dice;
use crate::games::valhalla::odds::{Chances, Shortfall};
use crate::games::valhalla::rules::{Aid, Board, Role, Stance, Valhalla};
use crate::games::valhalla::squad::{PARTIES, Squad};

const STEPS: usize = 32;
const SURE: f32 = u8::MAX as f32;
/// The curves have room for this many symbols' worth of the deck's best warrior.
const SYMBOLS_IN_RANGE: u32 = 9;
/// How often a warrior is among those activated.
const USUALLY: f32 = 0.7;
const REMEMBERED: usize = 256;

/// The chance, in 255ths, to reach each step or more, when the rerolls aim for that step.
#[derive(Clone, Copy, Default)]
struct Curve([u8; STEPS]);

impl Curve {
    #[inline(always)]
    fn raise(&mut self, step: i32, chance: u8) {
        const RAMP: [[u8; STEPS]; 2] = [[u8::MAX; STEPS], [0; STEPS]];
        let reached = &RAMP.as_flattened()[STEPS - 1 - Self::place(step)..][..STEPS];
        self.0.iter_mut().zip(reached).for_each(|(known, reached)| *known = (*known).max(chance & reached));
    }

    /// With as many steps again before it, and after it.
    #[inline]
    fn padded(&self) -> [[u8; STEPS]; 3] {
        [[self.0[0]; STEPS], self.0, [0; STEPS]]
    }

    /// The chances from step `start` on.
    #[inline]
    fn window(padded: &[[u8; STEPS]; 3], start: i32) -> &[u8] {
        &padded.as_flattened()[(start + STEPS as i32).clamp(0, 2 * STEPS as i32) as usize..][..STEPS]
    }

    #[inline]
    fn place(step: i32) -> usize {
        step.clamp(0, STEPS as i32 - 1) as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// Step 0 is the chance to activate anyone.
    strength: Curve,
    /// The glory that it can expect to activate.
    pub glory: f32,
    /// Whether some warrior's strength depends on more than its squad.
    looks_outward: bool,
}

impl Prospect {
    /// The edge in strength that the squad whose prospect this is can expect to gain in one battle.
    #[inline]
    pub fn feud(&self, game: &Valhalla, board: &Board, stance: Stance) -> f32 {
        if !self.looks_outward {
            return 0.0;
        }
        let edge = |&card| {
            let [own, theirs] = game.outward_strength(board, stance, card);
            f32::from(own - theirs)
        };
        USUALLY * board[stance.seat].squad.cards().iter().map(edge).sum::<f32>()
    }
}

/// A squad, and the aid that bears on its dice.
type Key = (u64, [u8; 4]);

/// Works out prospects, and remembers the latest. What it remembers never changes an answer.
pub struct Scout {
    pub chances: &'static Chances,
    /// The bits of a strength, and of a glory, that a step of a curve drops: none unless the deck's numbers are large.
    strength_shift: u32,
    glory_shift: u32,
    /// 1 if the defender must beat the attacker's total.
    margin: i32,
    remembered: Box<[(Key, Prospect); REMEMBERED]>,
}

impl Scout {
    pub fn new(game: &Valhalla) -> Self {
        let warriors = game.cards.of_kind(Kind::Warrior).map(|card| &game.cards[card]);
        let shift = |number: fn(&Design) -> u8| {
            let reach = |warrior: &Design| {
                SYMBOLS_IN_RANGE * u32::from(number(warrior)) / u32::from(warrior.weapons.dice())
            };
            (warriors.clone().map(reach).max().unwrap_or(0) / STEPS as u32 + 1).next_power_of_two().ilog2()
        };
        Self {
            chances: Chances::under(game.rules.reroll),
            strength_shift: shift(|warrior| warrior.strength),
            glory_shift: shift(|warrior| warrior.glory),
            margin: (game.rules.ties == Role::Attacker).into(),
            remembered: Box::new([Default::default(); REMEMBERED]),
        }
    }

    /// Leaves out the strength of `aid`, and the abilities that depend on the enemy.
    #[inline]
    pub fn prospect(&mut self, squad: &Squad, aid: Aid, cards: &Cards) -> Prospect {
        let key = (squad.key(), [aid.dice(), aid.free_rerolls, aid.die_turns, aid.chooses_symbol.into()]);
        let hash = (key.0 ^ u64::from(u32::from_le_bytes(key.1)) << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = (hash >> 56) as usize % REMEMBERED;
        if self.remembered[slot].0 != key {
            self.remembered[slot] = (key, self.work_out(squad, aid, cards));
        }
        self.remembered[slot].1
    }

    fn work_out(&self, squad: &Squad, aid: Aid, cards: &Cards) -> Prospect {
        let (sums, page) = (Sums::of(squad, cards, |_| 0), self.chances.before_rolling(aid));
        let (mut strength, mut glory) = (Curve::default(), Curve::default());
        let dice = aid.dice();
        squad.ways(
            cards,
            dice,
            aid.chooses_symbol,
            #[inline(always)]
            |warriors, need| {
                let chance =
                    (SURE * page.chance(self.chances.gap(Shortfall::of(need, Dice::NONE)), dice)) as u8;
                let [own_strength, own_glory] = sums.0[warriors.index()].map(i32::from);
                strength.raise(own_strength >> self.strength_shift, chance);
                glory.raise(own_glory >> self.glory_shift, chance);
            },
        );
        let steps = glory.0.iter().map(|&chance| u32::from(chance)).sum::<u32>() - u32::from(glory.0[0]);
        Prospect {
            strength,
            glory: (steps << self.glory_shift) as f32 / SURE,
            looks_outward: squad.cards().iter().any(|&card| cards[card].ability.looks_outward()),
        }
    }

    /// The strength that a squad can expect to activate.
    #[inline]
    pub fn mean_strength(&self, prospect: &Prospect) -> f32 {
        let steps: u32 = prospect.strength.0[1..].iter().map(|&chance| u32::from(chance)).sum();
        (steps << self.strength_shift) as f32 / SURE
    }

    /// The attacker's chance to win at each strength, if `defender` has one of three equally likely `edges`.
    #[inline]
    pub fn against(&self, defender: &Prospect, edges: [i32; 3]) -> Opposition {
        let (padded, mut thirds) = (defender.strength.padded(), [3 * u16::from(u8::MAX); STEPS]);
        for edge in edges {
            let holding = Curve::window(&padded, (self.margin - edge) >> self.strength_shift);
            thirds.iter_mut().zip(holding).for_each(|(falls, &holds)| *falls -= u16::from(holds));
        }
        Opposition::Unknown { thirds, shift: self.strength_shift }
    }

    /// The attacker's chance to win, with `edge` more strength from elsewhere than the defender.
    #[inline]
    pub fn odds(&self, attacker: &Prospect, defender: &Prospect, edge: f32) -> f32 {
        let (own, padded) = (&attacker.strength.0, defender.strength.padded());
        let holding = Curve::window(&padded, (nearest(edge) + self.margin) >> self.strength_shift);
        let mut higher = [0; STEPS];
        higher[..STEPS - 1].copy_from_slice(&own[1..]);
        let wins = |step: usize| u16::from(own[step] - higher[step]) * u16::from(u8::MAX - holding[step]);
        f32::from((0..STEPS).map(wins).sum::<u16>()) / (SURE * SURE)
    }
}

/// What the side that is rolling is up against.
pub enum Opposition {
    /// The strength that its warriors need.
    Known(i32),
    /// Its chance at each step of their strength, in thirds of 255ths.
    Unknown { thirds: [u16; STEPS], shift: u32 },
}

impl Opposition {
    #[inline]
    pub fn odds(&self, strength: i32) -> f32 {
        match *self {
            Self::Known(needed) => f32::from(strength >= needed),
            Self::Unknown { ref thirds, shift } => {
                f32::from(thirds[Curve::place(strength >> shift)]) * (1.0 / (3.0 * SURE))
            }
        }
    }
}

/// `f32::round` is a call to the system's library on the baseline processor.
#[inline]
pub fn nearest(strength: f32) -> i32 {
    (strength + 0.5f32.copysign(strength)) as i16 as i32
}

/// The strength and the glory of each choice of a squad's warriors.
pub struct Sums(pub [[i16; 2]; PARTIES]);

impl Sums {
    /// `edge` is what a warrior adds in this battle alone.
    #[inline]
    pub fn of(squad: &Squad, cards: &Cards, edge: impl Fn(Card) -> i16) -> Self {
        let mut sums = [[0; 2]; PARTIES];
        for (place, &card) in squad.cards().iter().enumerate() {
            let own = [squad.strength(place, cards) + edge(card), cards[card].glory.into()];
            for others in 0..1 << place {
                sums[(others | 1 << place) % PARTIES] = [sums[others][0] + own[0], sums[others][1] + own[1]];
            }
        }
        Self(sums)
    }
}
