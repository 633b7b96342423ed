//! What a squad can hope for from a roll, and the odds of a battle between two.

use crate::games::valhalla::cards::{Ability, Cards, Kind};
use crate::games::valhalla::odds::Chances;
use crate::games::valhalla::rules::{Aid, Role, Valhalla};
use crate::games::valhalla::squad::{PARTIES, Squad};

const STEPS: usize = 32;
const SURE: f32 = u8::MAX as f32;
/// The curves have room for this many symbols' worth of the deck's best warrior.
const SYMBOLS_IN_RANGE: f32 = 9.0;
/// How often a warrior is among those activated.
const USUALLY: f32 = 0.7;
const REMEMBERED: usize = 256;

/// The chance, in 255ths, to reach each step or more, when the rerolls aim for that step.
#[derive(Clone, Copy, Default)]
struct Curve([u8; STEPS]);

impl Curve {
    #[inline]
    fn raise(&mut self, step: u8, chance: u8) {
        for (own, known) in (0..).zip(&mut self.0) {
            *known = (*known).max(if own <= step { chance } else { 0 });
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// Step 0 is the chance to activate anyone.
    strength: Curve,
    /// The glory that it can expect to activate.
    pub glory: f32,
    pub clans: u32,
    /// The clans that some ability of it gains strength against.
    feuds: u32,
}

impl Prospect {
    /// The strength that `squad`, whose prospect this is, can expect to gain against `enemies`.
    #[inline]
    pub fn feud(&self, squad: &Squad, enemies: u32, cards: &Cards) -> f32 {
        if self.feuds & enemies == 0 {
            return 0.0;
        }
        let bonus = |&card| match cards[card].ability {
            Ability::Enemy { clan, bonus } if enemies & clan.bit() != 0 => f32::from(bonus),
            _ => 0.0,
        };
        USUALLY * squad.cards().iter().map(bonus).sum::<f32>()
    }
}

/// Works out prospects, and remembers the latest. What it remembers never changes an answer.
pub struct Scout {
    pub chances: &'static Chances,
    /// Steps of a curve for each point of strength, and of glory: 1 unless the deck's numbers are large.
    per_strength: f32,
    per_glory: f32,
    /// 1 if the defender must beat the attacker's total.
    margin: f32,
    remembered: Box<[((u64, [u8; 4]), Prospect); REMEMBERED]>,
}

impl Scout {
    pub fn new(game: &Valhalla) -> Self {
        let warriors = game.cards.of_kind(Kind::Warrior).map(|card| &game.cards[card]);
        let steps = |densest: f32| ((STEPS - 1) as f32 / (SYMBOLS_IN_RANGE * densest)).min(1.0);
        let densest = |numbers: &mut dyn Iterator<Item = (u8, u8)>| {
            numbers.map(|(number, symbols)| f32::from(number) / f32::from(symbols)).fold(0.0, f32::max)
        };
        Self {
            chances: Chances::under(game.rules.reroll),
            per_strength: steps(densest(&mut warriors.clone().map(|w| (w.strength, w.weapons.dice())))),
            per_glory: steps(densest(&mut warriors.map(|w| (w.glory, w.weapons.dice())))),
            margin: f32::from(game.rules.ties == Role::Attacker),
            remembered: Box::new([Default::default(); REMEMBERED]),
        }
    }

    /// Leaves out the strength of `aid`, and the abilities that depend on the enemy.
    #[inline]
    pub fn prospect(&mut self, squad: &Squad, aid: Aid, cards: &Cards) -> Prospect {
        let key = (squad.key(), [aid.extra_dice, aid.free_rerolls, aid.die_turns, aid.chooses_symbol.into()]);
        let hash = (key.0 ^ u64::from(u32::from_le_bytes(key.1)) << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let slot = (hash >> 56) as usize % REMEMBERED;
        if self.remembered[slot].0 != key {
            self.remembered[slot] = (key, self.work_out(squad, aid, cards));
        }
        self.remembered[slot].1
    }

    fn work_out(&self, squad: &Squad, aid: Aid, cards: &Cards) -> Prospect {
        let sums = Sums::of(squad, 0, cards);
        let (mut strength, mut glory) = (Curve::default(), Curve::default());
        squad.ways(cards, aid.dice(), aid.chooses_symbol, |warriors, need| {
            let chance = (SURE * self.chances.before_rolling(need, aid)) as u8;
            let [own_strength, own_glory] = sums.0[warriors.index()].map(f32::from);
            strength.raise((self.per_strength * own_strength) as u8, chance);
            glory.raise((self.per_glory * own_glory) as u8, chance);
        });
        let feud = |&card| if let Ability::Enemy { clan, .. } = cards[card].ability { clan.bit() } else { 0 };
        let steps = glory.0.iter().map(|&chance| u32::from(chance)).sum::<u32>() - u32::from(glory.0[0]);
        Prospect {
            strength,
            glory: steps as f32 / (SURE * self.per_glory),
            clans: squad.clans(cards),
            feuds: squad.cards().iter().map(feud).fold(0, |all, clan| all | clan),
        }
    }

    /// The chance that `defender` beats an attacker's `total`, from which the defender's aid has been taken.
    #[inline]
    pub fn holds(&self, defender: &Prospect, total: f32) -> f32 {
        let step = (total + self.margin) * self.per_strength + 0.5;
        f32::from(defender.strength.0[usize::from(step as u8).min(STEPS - 1)]) / SURE
    }

    /// The attacker's chance to win, with `edge` more strength from elsewhere than the defender.
    #[inline]
    pub fn odds(&self, attacker: &Prospect, defender: &Prospect, edge: f32) -> f32 {
        let (own, theirs) = (&attacker.strength.0, &defender.strength.0);
        let mut holding = [0; 3 * STEPS];
        holding[..STEPS].fill(theirs[0]);
        holding[STEPS..2 * STEPS].copy_from_slice(theirs);
        let start = ((edge + self.margin) * self.per_strength + STEPS as f32 + 0.5) as u8;
        let holding = &holding[usize::from(start).min(2 * STEPS)..][..STEPS];
        let mut higher = [0; STEPS];
        higher[..STEPS - 1].copy_from_slice(&own[1..]);
        let wins = |step: usize| u16::from(own[step] - higher[step]) * u16::from(u8::MAX - holding[step]);
        f32::from((0..STEPS).map(wins).sum::<u16>()) / (SURE * SURE)
    }
}

/// The strength and the glory of each choice of a squad's warriors.
pub struct Sums(pub [[i16; 2]; PARTIES]);

impl Sums {
    #[inline]
    pub fn of(squad: &Squad, enemies: u32, cards: &Cards) -> Self {
        let mut sums = [[0; 2]; PARTIES];
        for (place, &card) in squad.cards().iter().enumerate() {
            let own = [squad.strength(place, enemies, cards), cards[card].glory.into()];
            for others in 0..1 << place {
                sums[(others | 1 << place) % PARTIES] = [sums[others][0] + own[0], sums[others][1] + own[1]];
            }
        }
        Self(sums)
    }
}
