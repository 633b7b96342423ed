//! What a figure is worth to the heuristic. It follows from the card's numbers and powers, never from its
//! printed points, so that a price does not change how a card is played.

use super::blows::BLOWS;
use super::strikes::with_later;
use crate::games::heroscape::content::effects::{Deed, Stat, Trigger};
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
const ESCAPES: f32 = 0.4;
/// The share of a gain that is counted if it has conditions, or depends on a count.
const SOMETIMES: f32 = 0.45;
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
    /// The dice and the number of its usual attacks, and its usual Move.
    pub dice: u8,
    pub attacks: f32,
    pub speed: u8,
    /// Whether one of its attacks hits several figures.
    pub splashes: bool,
}

impl Worth {
    pub fn of(unit: &Unit) -> Self {
        let powers = &unit.powers;
        let wounds = |dice: u8| BLOWS.blow(dice, USUAL_DICE, USUAL_LIFE, false).wounds;
        let at_range = |wounds: f32, range: u8| wounds * (1.0 + RANGE * f32::from(range.saturating_sub(1)));
        let gain = |stat| usual_gain(unit, stat);
        let rounded = |number: f32| (number + 0.5).clamp(0.0, 100.0) as u8;
        let dice = (f32::from(unit.attack) + gain(Stat::Attack)) * (1.0 + gain(Stat::DoubleSkulls));
        let dice = rounded(dice + 2.0 * gain(Stat::Skulls) - gain(Stat::TargetDefense).max(-3.0) / 1.5);
        // Many more attacks are those that need as many targets.
        let blows = f32::from(unit.attacks())
            + if gain(Stat::Attacks) > 3.0 { 0.5 } else { gain(Stat::Attacks) / 2.0 };
        let normal = wounds(dice) * blows;
        let close = wounds(dice + powers.sword_of_reckoning.map_or(0, |power| power.dice)) * blows
            + if powers.chomp.is_some() { CHOMP } else { 0.0 };
        let special = [powers.explosion, powers.fire_line].into_iter().flatten();
        let written = unit.script.effects.iter().filter_map(|(index, effect)| {
            match (effect.special, effect.steps[0].deed) {
                (Some(it), _) if it.partners.is_none() => {
                    let repeats = if it.pool > 0 {
                        f32::from(it.pool) / f32::from(it.dice[1])
                    } else {
                        it.times.into()
                    };
                    let splash = if it.splash.is_some() || effect.steps.len() > 1 { SPLASH } else { 1.0 };
                    Some((wounds(it.dice[1]) * with_later(repeats) * splash, it.range))
                }
                (None, Deed::Choose { among, times, .. })
                    if effect.trigger == Trigger::InsteadOfAttacking =>
                {
                    Some((CHOMP * with_later(times.each.into()), unit.script.radius(*index, among)?.0))
                }
                _ => None,
            }
        });
        let attacks = special.map(|power| (wounds(power.dice) * SPLASH, power.range));
        let attacks = attacks.chain(written).chain([(normal, unit.range)]);
        let offense = attacks.clone().map(|(wounds, range)| at_range(wounds, range)).fold(close, f32::max);

        let defense = (f32::from(unit.defense) + gain(Stat::Defense)) * (1.0 + gain(Stat::DoubleShields));
        let defense = rounded(defense + 3.0 * gain(Stat::Shields));
        let taken = |dodges| BLOWS.blow(USUAL_DICE, defense, unit.life, dodges).wounds;
        let taken = (taken(false) + taken(powers.stealth_dodge || gain(Stat::Dodges) > 0.0)) / 2.0;
        let guards = [
            (powers.thorian_speed, SAFE_FROM_AFAR),
            (powers.glacier_camouflage, SOMETIMES_SAFE),
            (powers.counter_strike || gain(Stat::Counters) > 0.0, COUNTER_STRIKE),
            (has_step(unit, Deed::IgnoreWounds) || gain(Stat::OneWound) > 0.0, ESCAPES),
        ];
        let guard: f32 = guards.iter().filter(|guard| guard.0).map(|guard| guard.1).sum();
        let toughness = f32::from(unit.life) / taken.max(LEAST_WOUNDS) * (1.0 + guard);

        // To forbid the defense roll against its own attack is no aura.
        let given =
            unit.script.passives.iter().filter(|(_, it)| it.whom.is_some() && it.stat != Stat::NoDefense);
        let close_auras = [powers.attack_aura, powers.defensive_aura].into_iter().flatten();
        let auras = close_auras.map(|power| CLOSE_AURA * f32::from(power.dice)).sum::<f32>()
            + powers.protective_aura.map_or(0.0, |power| WIDE_AURA * f32::from(power.dice))
            + CLOSE_AURA * given.count() as f32;
        let best = attacks.clone().map(|attack| attack.0).fold(normal, f32::max);
        Self {
            figure: (SCALE * (offense * toughness).sqrt() + auras).max(1.0),
            punch: USUAL_WOUND
                * if unit.range > 1 { best.max((close + normal) / 2.0) } else { best.max(close) },
            blow: USUAL_WOUND * wounds(unit.attack.max(1)),
            toughness,
            dice,
            attacks: blows,
            splashes: powers.explosion.is_some()
                || powers.fire_line.is_some()
                || unit.script.effects.iter().any(|(_, it)| it.special.is_some_and(|it| it.splash.is_some())),
            speed: rounded(f32::from(unit.moves) + gain(Stat::Move)),
            range: attacks.map(|attack| attack.1).max().unwrap_or(1),
        }
    }
}

fn has_step(unit: &Unit, deed: Deed) -> bool {
    unit.script
        .effects
        .iter()
        .any(|(_, it)| it.whom.is_none() && it.steps.iter().any(|step| step.deed == deed))
}

/// What a card's written powers add to one of its own stats in a usual turn.
fn usual_gain(unit: &Unit, stat: Stat) -> f32 {
    let passives = unit
        .script
        .passives
        .iter()
        .map(|passive| &passive.1)
        .filter(|it| it.whom.is_none() && it.stat == stat);
    let lasting = passives.map(|it| {
        let is_sure = it.conditions.is_empty() && it.amount.per.is_none();
        f32::from(it.amount.each) * if is_sure { 1.0 } else { SOMETIMES }
    });
    let steps = unit
        .script
        .effects
        .iter()
        .filter(|(_, it)| it.trigger == Trigger::BeforeMoving)
        .flat_map(|(_, it)| &it.steps);
    let boosts = steps.filter_map(|step| match step.deed {
        Deed::Boost { stat: boosted, amount, .. } if boosted == stat => Some(f32::from(amount.each)),
        _ => None,
    });
    lasting.sum::<f32>() + SOMETIMES * boosts.fold(0.0, f32::max)
}
