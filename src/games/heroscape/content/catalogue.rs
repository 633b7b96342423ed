//! Every power by name, with its printed numbers and their limits.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use super::effects::{LIBRARY, MAX_EFFECTS, Written};
use super::{MAX_DICE, MAX_STAT, Powers};
use crate::input::{BadInput, Faults, slug, suggest};

/// One power as users name it.
pub(super) struct Power {
    pub name: &'static str,
    /// Each of its numbers, with the value that it has unless a card gives another.
    pub numbers: &'static [(&'static str, u8)],
    pub effect: &'static str,
}

const fn power(name: &'static str, numbers: &'static [(&'static str, u8)], effect: &'static str) -> Power {
    Power { name, numbers, effect }
}

const ONE_DIE: &[(&str, u8)] = &[("dice", 1)];
const ENHANCEMENT: &str = "enhancement";
/// What an enhancement has besides its numbers.
const WHOM: [&str; 2] = ["species", "class"];

#[rustfmt::skip]
pub(super) const POWERS: [Power; 27] = [
    power("armor-spirit", ONE_DIE, "On death, gives any unique card more defense dice."),
    power("attack-aura", ONE_DIE, "Adjacent friends of range 1 roll more dice in normal attacks."),
    power("attack-spirit", ONE_DIE, "On death, gives any unique card more attack dice."),
    power("berserker-charge", &[("roll", 15)], "Between moving and attacking, all may move again on a d20 of `roll` or more."),
    power("chomp", &[("roll", 16)], "Before attacking, destroys an adjacent small or medium squad figure, or such a hero on a d20 of `roll` or more."),
    power("counter-strike", &[], "Against an adjacent normal attack, not a samurai's, each shield beyond the skulls wounds the attacker."),
    power("defensive-aura", ONE_DIE, "Adjacent friends roll more defense dice."),
    power("disengage", &[], "Is never swiped."),
    power("double-attack", &[("attacks", 2)], "Attacks several times in a turn."),
    power(ENHANCEMENT, &[("attack", 0), ("defense", 0), ("range", 0)], "Adjacent friends of the given `species` and `class` roll more dice, or have more range."),
    power("explosion", &[("range", 7), ("dice", 3)], "Special attack: one roll hits the target and all adjacent to it."),
    power("fire-line", &[("range", 8), ("dice", 4)], "Special attack: one roll hits every figure in sight on a straight line of `range` spaces."),
    power("flying", &[], "Counts 1 a hex, and ignores levels, water, figures and ruins."),
    power("ghost-walk", &[], "Walks through any figure."),
    power("glacier-camouflage", &[], "Beside a glacier mountain, normal attacks on it must come from adjacent figures."),
    power("glacier-traverse", &[], "In place of its move, goes to any free space beside the glacier mountain that it is beside."),
    power("grapple-gun", &[("levels", 25)], "In place of its move, goes one space, up to `levels` higher."),
    power("grenade", &[("range", 5), ("dice", 2), ("lob", 12)], "Special attack, once a game: hits the target and all adjacent to it, unseen, over obstacles up to `lob` levels above the thrower."),
    power("mind-shackle", &[("roll", 20)], "Between moving and attacking, takes an adjacent unique figure's card on a d20 of `roll` or more."),
    power("protective-aura", &[("range", 4), ("dice", 2)], "Its owner's other figures within `range` and in its sight roll more defense dice."),
    power("snow-and-ice-movement", &[], "Heavy snow and slippery ice cost it 1."),
    power("stealth-dodge", &[], "Against a non-adjacent attacker, one shield blocks everything."),
    power("sword-of-reckoning", &[("dice", 4)], "Rolls more attack dice against an adjacent target."),
    power("the-drop", &[("roll", 13)], "Starts off the board, and may land before a round on a d20 of `roll` or more."),
    power("thorian-speed", &[], "Normal attacks on it must come from adjacent figures."),
    power("water-clone", &[("roll", 15), ("in_water", 10)], "In place of attacking, each living figure returns a destroyed one on a d20 of `roll` or more, or of `in_water` in water."),
    power("zettian-targeting", ONE_DIE, "Rolls more attack dice against a figure that another of its card has attacked this turn."),
];

impl Power {
    pub fn named(name: &str) -> Option<&'static Self> {
        let wanted = slug(name);
        POWERS.iter().find(|power| power.name == wanted)
    }

    pub fn unknown(name: &str) -> BadInput {
        let nearest =
            suggest(name, POWERS.iter().map(|power| power.name).chain(LIBRARY.keys().map(String::as_str)));
        let nearest = nearest.split_once("The choices").unwrap_or_default().0;
        BadInput::new(
            format!("unknown power `{name}`"),
            format!("{nearest}`norn list powers` gives them all."),
        )
    }

    /// The power as a card holds it that gives no numbers of its own.
    pub fn printed(&self) -> Value {
        let whom = WHOM.iter().filter(|_| self.name == ENHANCEMENT).map(|&key| (key.to_owned(), json!("")));
        let numbers = self.numbers.iter().map(|&(name, value)| (name.to_owned(), json!(value)));
        if self.numbers.is_empty() { json!(true) } else { Value::Object(whom.chain(numbers).collect()) }
    }

    fn limits(&self, number: &str) -> RangeInclusive<u8> {
        match number {
            "attack" | "defense" => 0..=MAX_DICE,
            "range" if self.name == ENHANCEMENT => 0..=MAX_STAT,
            "dice" => 1..=MAX_DICE,
            "roll" | "in_water" => 1..=20,
            "attacks" => 1..=MOST_ATTACKS,
            "lob" => 0..=MAX_STAT,
            _ => 1..=MAX_STAT,
        }
    }

    /// The power with a card's own numbers, or `None` if the card turns it off.
    fn with(&self, given: &Value) -> Result<Option<Value>, BadInput> {
        let mut whole = self.printed();
        match (given, &mut whole) {
            (Value::Bool(false), _) => return Ok(None),
            (Value::Bool(true), _) => {}
            (Value::Object(given), Value::Object(whole)) => {
                BadInput::gather(given.iter().filter_map(|(key, value)| self.set(whole, key, value).err()))?;
            }
            _ => {
                let cure = format!(
                    "Write `true`, `false`{}.",
                    self.numbers.first().map_or_else(String::new, |(name, value)| {
                        format!(", or its numbers, such as {{ {name} = {value} }}")
                    })
                );
                return Err(BadInput::new(format!("`{}` cannot be {given}", self.name), cure));
            }
        }
        if WHOM.iter().any(|&key| whole[key] == "") {
            let cure = "Give it a `species` and a `class`, such as orc and warriors.";
            return Err(BadInput::new("`enhancement` does not say whom it helps", cure));
        }
        Ok(Some(whole))
    }

    fn set(&self, whole: &mut Map<String, Value>, key: &str, value: &Value) -> Result<(), BadInput> {
        let key = slug(key).replace('-', "_").replace("defence", "defense");
        if !whole.contains_key(&key) {
            return Err(BadInput::new(
                format!("`{}` has no `{key}`", self.name),
                suggest(&key, whole.keys()),
            ));
        }
        whole[&key] = match value.as_str() {
            Some(text) if WHOM.contains(&key.as_str()) => json!(text.trim().to_lowercase()),
            _ if WHOM.contains(&key.as_str()) => json!(""),
            _ => json!(super::units::whole(&format!("{}.{key}", self.name), value, self.limits(&key))?),
        };
        Ok(())
    }
}

const MOST_ATTACKS: u8 = 8;

impl Powers {
    /// The powers of a table that has one key for each.
    pub(super) fn from_table(table: &Map<String, Value>) -> Result<Self, BadInput> {
        let (mut held, mut written, mut faults) = (Map::new(), Vec::new(), Faults::default());
        for (name, given) in table {
            let has_rule = given.is_string() || given.get("rule").is_some();
            if Power::named(name).is_none() && (has_rule || LIBRARY.contains_key(&slug(name))) {
                written.extend((*given != false).then(|| faults.keep(Written::read(name, given))).flatten());
                continue;
            }
            let Some(power) = faults.keep(Power::named(name).ok_or_else(|| Power::unknown(name))) else {
                continue;
            };
            held.extend(faults.keep(power.with(given)).flatten().map(|whole| (power.name.to_owned(), whole)));
        }
        if written.len().max(written.iter().map(|power| power.rule.effects.len()).sum()) > MAX_EFFECTS {
            let problem = format!(
                "the card is over the limit of {MAX_EFFECTS} written powers, or sentences with a trigger"
            );
            faults.add(BadInput::new(problem, "Leave some out."));
        }
        let named: Self = serde_json::from_value(Value::Object(faults.or(held)?))
            .map_err(|error| BadInput::new(format!("the powers are wrong: {error}"), "Correct them."))?;
        Ok(Self { written, ..named })
    }

    /// Those that the card has, by name.
    pub fn held(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut all)) = serde_json::to_value(self) else { return Map::new() };
        all.retain(|_, value| !value.is_null() && *value != false);
        all
    }
}
