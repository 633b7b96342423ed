//! What a figure is worth to the heuristic. It follows from the card's numbers and powers, never from its
//! printed points, so that a price does not change how a card is played.

use super::blows::BLOWS;
use crate::games::heroscape::rules::Unit;

/// Sets a common figure's worth near 25, as its points are.
const SCALE: f32 = 20.0;
/// The attack and the defense of the figures that a card is held against, and the life that they have left.
const USUAL_DICE: u8 = 3;
const USUAL_LIFE: u8 = 2;
/// What one wound on them is worth.
const USUAL_WOUND: f32 = 17.0;
/// What each hex of range past the first adds to the use of an attack.
const RANGE: f32 = 0.11;
/// The figures that a special attack is expected to hit.
const SPLASH: f32 = 1.5;
/// Chomp, as wounds in a turn.
const CHOMP: f32 = 0.7;
/// What being safe from afar, and striking back, add to a figure's toughness.
const SAFE_FROM_AFAR: f32 = 0.5;
const SOMETIMES_SAFE: f32 = 0.15;
const COUNTER_STRIKE: f32 = 0.5;
/// Storms and swipes ignore defense, so no figure takes fewer wounds from an attack than this.
const LEAST_WOUNDS: f32 = 0.08;
/// What each die of a protective aura is worth, and each of one that needs adjacency.
const WIDE_AURA: f32 = 20.0;
const CLOSE_AURA: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Worth {
    /// Of one unhurt figure.
    pub figure: f32,
    /// Of what it does in one turn with a usual enemy in reach, and of one normal attack on it.
    pub punch: f32,
    pub blow: f32,
    /// The attacks that it takes to destroy it.
    pub toughness: f32,
    /// How far it hits, by a normal or a special attack that it can repeat.
    pub range: u8,
}

impl Worth {
    pub fn of(unit: &Unit) -> Self {
        let powers = &unit.powers;
        let wounds = |dice: u8| BLOWS.blow(dice, USUAL_DICE, USUAL_LIFE, false).wounds;
        let at_range = |wounds: f32, range: u8| wounds * (1.0 + RANGE * f32::from(range.saturating_sub(1)));
        let normal = wounds(unit.attack) * f32::from(unit.attacks());
        let close = wounds(unit.attack + powers.sword_of_reckoning.map_or(0, |power| power.dice))
            * f32::from(unit.attacks())
            + if powers.chomp.is_some() { CHOMP } else { 0.0 };
        let special = [powers.explosion, powers.fire_line].into_iter().flatten();
        let attacks =
            special.map(|power| (wounds(power.dice) * SPLASH, power.range)).chain([(normal, unit.range)]);
        let offense = attacks.clone().map(|(wounds, range)| at_range(wounds, range)).fold(close, f32::max);

        let taken = |dodges| BLOWS.blow(USUAL_DICE, unit.defense, unit.life, dodges).wounds;
        let taken = (taken(false) + taken(powers.stealth_dodge)) / 2.0;
        let guards = [
            (powers.thorian_speed, SAFE_FROM_AFAR),
            (powers.glacier_camouflage, SOMETIMES_SAFE),
            (powers.counter_strike, COUNTER_STRIKE),
        ];
        let guard: f32 = guards.iter().filter(|guard| guard.0).map(|guard| guard.1).sum();
        let toughness = f32::from(unit.life) / taken.max(LEAST_WOUNDS) * (1.0 + guard);

        let close_auras = [powers.attack_aura, powers.defensive_aura].into_iter().flatten();
        let auras = close_auras.map(|power| CLOSE_AURA * f32::from(power.dice)).sum::<f32>()
            + powers.protective_aura.map_or(0.0, |power| WIDE_AURA * f32::from(power.dice));
        let best = attacks.clone().map(|attack| attack.0).fold(normal, f32::max);
        Self {
            figure: (SCALE * (offense * toughness).sqrt() + auras).max(1.0),
            punch: USUAL_WOUND
                * if unit.range > 1 { best.max((close + normal) / 2.0) } else { best.max(close) },
            blow: USUAL_WOUND * wounds(unit.attack.max(1)),
            toughness,
            range: attacks.map(|attack| attack.1).max().unwrap_or(1),
        }
    }
}
