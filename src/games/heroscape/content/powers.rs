//! The special powers, each a named effect with its numbers.

use serde::{Deserialize, Serialize, Serializer};

use super::effects::{Stat, Written};

/// The powers of one card, in any combination.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Powers {
    /// Walks through any figure.
    pub ghost_walk: bool,
    /// Is never swiped.
    pub disengage: bool,
    pub flying: bool,
    /// Heavy snow and slippery ice cost it 1.
    pub snow_and_ice_movement: bool,
    /// In place of its move, goes to any free space beside the glacier mountain that it is beside.
    pub glacier_traverse: bool,
    /// Beside a glacier mountain, normal attacks on it must come from adjacent figures.
    pub glacier_camouflage: bool,
    /// Normal attacks on it must come from adjacent figures.
    pub thorian_speed: bool,
    /// Against an adjacent normal attack, not a samurai's, each shield beyond the skulls wounds the attacker.
    pub counter_strike: bool,
    /// Against a non-adjacent attacker, one shield blocks everything.
    pub stealth_dodge: bool,
    /// More attack dice against an adjacent target.
    pub sword_of_reckoning: Option<Dice>,
    /// More attack dice against a figure that another of the card has attacked this turn.
    pub zettian_targeting: Option<Dice>,
    pub double_attack: Option<Attacks>,
    /// Adjacent friends of range 1 roll more dice in normal attacks.
    pub attack_aura: Option<Dice>,
    /// Adjacent friends roll more defense dice.
    pub defensive_aura: Option<Dice>,
    /// Its owner's other figures within range and in its sight roll more defense dice.
    pub protective_aura: Option<RangedDice>,
    /// Adjacent friends of a species and class roll more dice, or have more range.
    pub enhancement: Option<Enhancement>,
    /// On death, gives any unique card more attack dice.
    pub attack_spirit: Option<Dice>,
    /// On death, gives any unique card more defense dice.
    pub armor_spirit: Option<Dice>,
    /// Starts off the board, and may land before a round on this roll or more.
    pub the_drop: Option<Roll>,
    /// In place of its move, goes one space, up to this many levels higher.
    pub grapple_gun: Option<Levels>,
    /// Before attacking, destroys an adjacent small or medium squad figure, or such a hero on this roll or more.
    pub chomp: Option<Roll>,
    /// Between moving and attacking, takes an adjacent unique figure's card on this roll or more.
    pub mind_shackle: Option<Roll>,
    /// Between moving and attacking, all may move again on this roll or more.
    pub berserker_charge: Option<Roll>,
    /// In place of attacking, each living figure returns a destroyed one on this roll or more.
    pub water_clone: Option<WaterClone>,
    /// Special attack, once a game: needs no sight, and hits the target and all adjacent to it.
    pub grenade: Option<Grenade>,
    /// Special attack: hits the target and all adjacent to it.
    pub explosion: Option<RangedDice>,
    /// Special attack: hits every figure in sight on a straight line of `range` spaces.
    pub fire_line: Option<RangedDice>,
    /// Those that are written in Norn's vocabulary, in the card's order.
    #[serde(flatten, skip_deserializing, serialize_with = "by_name")]
    pub written: Vec<Written>,
}

fn by_name<S: Serializer>(powers: &[Written], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(powers.iter().map(|power| (&power.name, power.value())))
}

impl Powers {
    /// What its written powers add to one of its own stats, whatever the position.
    pub fn always(&self, stat: Stat) -> i32 {
        let passives = self.written.iter().flat_map(|power| &power.rule.passives);
        let lasting =
            passives.filter(|it| it.whom.is_none() && it.conditions.is_empty() && it.amount.per.is_none());
        lasting.filter(|it| it.stat == stat).map(|it| i32::from(it.amount.each)).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Dice {
    pub dice: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attacks {
    pub attacks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RangedDice {
    pub range: u8,
    pub dice: u8,
}

/// The least roll of a d20 that succeeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roll {
    pub roll: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Levels {
    pub levels: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaterClone {
    pub roll: u8,
    pub in_water: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grenade {
    pub range: u8,
    pub dice: u8,
    /// The highest obstacle that it clears, in levels above the thrower.
    pub lob: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enhancement {
    pub species: String,
    pub class: String,
    pub attack: u8,
    pub defense: u8,
    pub range: u8,
}
