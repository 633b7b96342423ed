//! The dice of one attack with every power counted, and how its two rolls are read.

use super::combat::MOST_DICE;
use super::{Blow, Field, FigureId, Roll, Scene};
use crate::games::heroscape::content::effects::Stat;

const OF_ATTACKER: u64 = Stat::Skulls.bit()
    | Stat::DoubleSkulls.bit()
    | Stat::Backfires.bit()
    | Stat::ValkyrieAttack.bit()
    | Stat::PerfectPierces.bit()
    | Stat::PerfectKills.bit();
const OF_DEFENDER: u64 = Stat::Shields.bit()
    | Stat::DoubleShields.bit()
    | Stat::Dodges.bit()
    | Stat::OneWound.bit()
    | Stat::Counters.bit()
    | Stat::Rerolls.bit()
    | Stat::ValkyrieDefense.bit()
    | Stat::NoDefense.bit();

/// What the powers of both sides make of the rolls of one attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// A bit for each stat that holds.
    flags: u64,
    skulls: i32,
    shields: i32,
}

impl Reading {
    #[inline]
    pub fn has(self, stat: Stat) -> bool {
        self.flags & stat.bit() != 0
    }

    /// Whether nothing but one shield blocking everything, or spare shields striking back, sets it apart.
    #[inline]
    pub fn is_plain(self) -> bool {
        self.flags & !(Stat::Dodges.bit() | Stat::Counters.bit()) == 0
    }

    /// Whether the attack's roll leaves the target none of its own.
    #[inline]
    pub fn pierces(self, attack: Roll) -> bool {
        self.flags & (Stat::PerfectPierces.bit() | Stat::PerfectKills.bit()) != 0 && attack.is_perfect()
    }

    /// Whether the attack's roll destroys the target outright.
    #[inline]
    pub fn kills(self, attack: Roll) -> bool {
        self.has(Stat::PerfectKills) && attack.is_perfect()
    }

    /// The wounds of a target that has so much life left, and those of the attacker.
    #[inline]
    pub fn wounds(self, attack: Roll, shields: u8, life: u8) -> [u8; 2] {
        if self.flags == 0 {
            return [attack.hits.saturating_sub(shields), 0];
        }
        if self.kills(attack) {
            return [life, 0];
        }
        let read = |hits: u8, doubled, more: i32| {
            (i32::from(hits) * (1 + i32::from(self.has(doubled))) + more).clamp(0, u8::MAX.into()) as u8
        };
        let skulls = read(attack.hits, Stat::DoubleSkulls, self.skulls);
        // Automatic shields are added to a roll, so they need one.
        let is_open = self.pierces(attack) || self.has(Stat::NoDefense);
        let blocks = if is_open { 0 } else { read(shields, Stat::DoubleShields, self.shields) };
        let most = match blocks {
            1.. if self.has(Stat::Dodges) => 0,
            1.. if self.has(Stat::OneWound) => 1,
            _ => u8::MAX,
        };
        let strikes_back = self.has(Stat::Counters) || self.has(Stat::Backfires);
        [
            skulls.saturating_sub(blocks).min(most),
            if strikes_back { blocks.saturating_sub(skulls) } else { 0 },
        ]
    }

    /// The chance of a skull on one attack die, and of a shield on one defense die.
    pub fn chances(self) -> [f32; 2] {
        let shield = if self.has(Stat::ValkyrieDefense) { 0.5 } else { 1.0 / 3.0 };
        [
            if self.has(Stat::ValkyrieAttack) { 2.0 / 3.0 } else { 0.5 },
            if self.has(Stat::Rerolls) { shield * (2.0 - shield) } else { shield },
        ]
    }
}

impl Roll {
    #[inline]
    pub fn is_perfect(self) -> bool {
        self.dice > 0 && self.hits == self.dice
    }
}

impl Scene {
    /// An attack by `figure`, as if the two were adjacent or not.
    #[inline]
    pub fn attack(figure: FigureId, target: FigureId, blow: Blow, adjacent: bool) -> Self {
        Self { adjacent: Some(adjacent), ..Self::between(figure, target, blow) }
    }
}

/// A number of dice with what powers add to it or take from it.
#[inline]
pub(super) fn with_gain(dice: u8, gain: i32) -> u8 {
    (i32::from(dice) + gain).clamp(0, MOST_DICE as i32) as u8
}

impl Field<'_> {
    /// What a stat gains in an attack, beyond what it has with no target in mind.
    #[inline(always)]
    pub fn gain_against(self, stat: Stat, scene: Scene) -> i32 {
        if self.may_gain(scene.it, stat.bit()) {
            self.gain_in(stat, scene) - self.gain(stat, scene.it)
        } else {
            0
        }
    }

    /// The dice of a normal attack.
    #[inline]
    pub fn attack_dice(self, attack: Scene) -> u8 {
        let bonus = self.attack_bonus(attack.it, attack.target, attack.adjacent == Some(true));
        with_gain(self.base_attack(attack.it), i32::from(bonus) + self.gain_against(Stat::Attack, attack))
    }

    /// The dice that the target of an attack defends with.
    #[inline]
    pub fn defense_against(self, attack: Scene) -> u8 {
        let cover = self.cover_against(attack.target, attack.it, attack.blow == Blow::Normal);
        self.defense_with(attack, self.defense_dice(attack.target, attack.it) + cover)
    }

    /// What the powers that depend on an attack make of so many defense dice.
    #[inline]
    pub fn defense_with(self, attack: Scene, dice: u8) -> u8 {
        let defense = attack.reversed();
        let gain = self.gain_against(Stat::Defense, defense) + self.gain_in(Stat::TargetDefense, attack);
        let mut dice = with_gain(dice, gain);
        self.each_gain(Stat::DefenseCap.bit() | Stat::NoDefense.bit(), defense, |stat, most| {
            dice = if stat == Stat::NoDefense { 0 } else { dice.min(with_gain(0, most)) };
        });
        dice
    }

    #[inline]
    pub fn reading(self, attack: Scene) -> Reading {
        let (adjacent, defender) = (attack.adjacent == Some(true), attack.target);
        let dodges = self.unit(defender).powers.stealth_dodge && !adjacent;
        let counters = adjacent && attack.blow == Blow::Normal && self.counter_strikes(defender, attack.it);
        let flags = (Stat::Dodges.bit() * u64::from(dodges)) | (Stat::Counters.bit() * u64::from(counters));
        let mut reading = Reading { flags, skulls: 0, shields: 0 };
        let mut note = |stat: Stat, amount: i32| {
            reading.flags |= stat.bit();
            reading.skulls += if stat == Stat::Skulls { amount } else { 0 };
            reading.shields += if stat == Stat::Shields { amount } else { 0 };
        };
        // A special attack takes no bonus.
        if attack.blow == Blow::Normal {
            self.each_gain(OF_ATTACKER, attack, &mut note);
        }
        self.each_gain(OF_DEFENDER, attack.reversed(), note);
        reading
    }
}
