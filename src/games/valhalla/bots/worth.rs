//! What a card's effects are roughly worth, before anything is known of the game.

use crate::games::valhalla::cards::{Change, Condition, Count, Effect, Moment, Place, Thing, What, Whose};
use crate::games::valhalla::rules::Gain;

/// How often an enemy has a given clan.
const FEUD: f32 = 0.45;
/// How often another condition holds, and how often a battle goes a given way.
const EVEN: f32 = 0.5;
/// How often a card is in Valhalla at the end, once it has been played.
const SCORED: f32 = 0.7;
/// A warrior's effect before the battle needs no dice, and may act in more than one.
const EVERY_BATTLE: f32 = 1.5;
/// By [`Change`]: the strength that one of it is as good as in a battle,
const AS_STRENGTH: [f32; Change::COUNT] = [1.0, 2.2, 2.0, 3.0, -3.0, 0.0, 0.0, 0.0, 0.0];
/// and the cards by which it puts a side ahead.
const AS_CARDS: [f32; Change::COUNT] = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, -1.0, 0.0];
/// The glory that a point of strength in one battle is worth, and a card in hand.
pub const STRENGTH: f32 = 0.45;
pub const CARD: f32 = 1.2;
/// The part of a loss to the opponent that counts as a gain, outside the battle itself.
const SPITE: f32 = 0.4;

/// What some effects can be expected to give their owner, by [`Change`]. The opponent's losses count too.
#[derive(Clone, Copy, Default)]
pub struct Expected([f32; Change::COUNT]);

impl Expected {
    /// From the effects alone, by how often conditions hold and how many there usually are of a thing.
    #[inline]
    pub fn of<'a>(effects: impl IntoIterator<Item = &'a Effect>) -> Self {
        let mut expected = Self::default();
        for effect in effects {
            let What::Change(change) = effect.what else { continue };
            let often = match effect.when {
                Moment::Used | Moment::Shown => 1.0,
                Moment::BeforeBattle => EVERY_BATTLE,
                Moment::Won | Moment::Lost => EVEN,
                Moment::End => SCORED,
            };
            let holds: f32 = effect.conditions.iter().flatten().map(chance).product();
            // Only an attacker is in time to touch the other side's dice.
            let is_late = effect.on_opponent && change.is_of_dice() && effect.when == Moment::Used;
            let amount = f32::from(effect.amount) * effect.each.map_or(1.0, usual);
            let weight = if effect.on_opponent { against(change) } else { 1.0 };
            expected.0[change as usize] += amount * often * holds * weight * if is_late { EVEN } else { 1.0 };
        }
        expected
    }

    /// From what the rules say that each side gets.
    #[inline]
    pub fn from_gains([own, theirs]: [Gain; 2]) -> Self {
        Self(Change::ALL.map(|change| f32::from(own[change]) + against(change) * f32::from(theirs[change])))
    }

    #[inline]
    pub fn amount(&self, change: Change) -> f32 {
        self.0[change as usize]
    }

    /// Its help in a battle, as strength.
    #[inline]
    pub fn strength(&self) -> f32 {
        self.0.iter().zip(AS_STRENGTH).map(|(amount, each)| amount * each).sum()
    }

    #[inline]
    pub fn cards(&self) -> f32 {
        self.0.iter().zip(AS_CARDS).map(|(amount, each)| amount * each).sum()
    }

    /// What it gives outside the battle, in glory.
    #[inline]
    pub fn spoils(&self) -> f32 {
        CARD * self.cards() + self.amount(Change::Glory)
    }

    /// All of it, in glory.
    pub fn worth(&self) -> f32 {
        STRENGTH * self.strength() + self.spoils()
    }
}

/// The strength that one side's dice, rerolls and turns of a die are as good as.
#[inline]
pub fn dice_as_strength(gain: Gain) -> f32 {
    let of_dice = [Change::Dice, Change::Rerolls, Change::DieTurns, Change::NoRerolls];
    of_dice.into_iter().map(|change| f32::from(gain[change]) * AS_STRENGTH[change as usize]).sum()
}

/// What one more of something for the opponent counts as for oneself.
#[inline]
fn against(change: Change) -> f32 {
    match change {
        Change::Draw | Change::Discard | Change::Glory => -SPITE,
        _ => -1.0,
    }
}

#[inline]
fn chance(condition: &Condition) -> f32 {
    let count = condition.count;
    let holds = match count.thing {
        Thing::OfClan(_)
            if count.place == Place::Squad && (condition.least, condition.most) == (1, i8::MAX) =>
        {
            FEUD
        }
        _ if count.whose == Whose::Difference || matches!(count.thing, Thing::Attacking | Thing::Lead) => {
            EVEN
        }
        _ => {
            // As if the count were spread evenly from none to twice the usual.
            let top = (2.0 * usual(count) + 0.5) as i16;
            let admitted = (0..=top).filter(|&number| condition.admits(number) != condition.is_negated);
            (admitted.count() as f32 / f32::from(top + 1)).clamp(0.1, 0.9)
        }
    };
    if condition.is_negated { 1.0 - holds } else { holds }
}

fn usual(count: Count) -> f32 {
    let in_squad = match count.thing {
        Thing::Cards(_) => 2.5 - f32::from(count.whose == Whose::Others),
        Thing::OfClan(_) => 0.6,
        Thing::Clans => 2.0,
        Thing::Symbols(Some(_)) | Thing::CapturedShields | Thing::Attacking | Thing::Lead => 1.0,
        Thing::Symbols(None) => 5.0,
        Thing::Shields => 3.0,
    };
    if count.place == Place::Valhalla { 2.0 * in_squad } else { in_squad }
}
