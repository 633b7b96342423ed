//! The base rules that the sources leave open, under `[setup.rules]`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::input::BadInput;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rules {
    /// One number, or one for each count of players from 2 to 6.
    cards_removed: Value,
    pub replace_warriors: bool,
    pub reroll: Reroll,
    pub ties: Role,
    pub defender_chooses: bool,
    pub tactics_score: bool,
    pub last_round: bool,
    pub ragnarok: bool,
    pub own_shield_glory: u8,
    pub captured_shield_glory: u8,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            cards_removed: json!([40, 20, 10, 0, 0]),
            replace_warriors: false,
            reroll: Reroll::Any,
            ties: Role::Attacker,
            defender_chooses: true,
            tactics_score: true,
            last_round: true,
            ragnarok: true,
            own_shield_glory: 2,
            captured_shield_glory: 2,
        }
    }
}

impl Rules {
    pub fn removed_for(&self, players: usize) -> Result<usize, BadInput> {
        let number = match &self.cards_removed {
            Value::Array(list) if list.len() == 5 && list.iter().all(Value::is_u64) => &list[players - 2],
            other => other,
        };
        number.as_u64().and_then(|number| u16::try_from(number).ok()).map(usize::from).ok_or_else(|| {
            BadInput::new(
                format!("`setup.rules.cards_removed` cannot be {}", self.cards_removed),
                "Give a number of cards, or a list of five for 2 to 6 players, like [40, 20, 10, 0, 0].",
            )
        })
    }
}

/// How many dice one reroll may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reroll {
    Any,
    One,
}

/// A side of a battle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    #[default]
    Attacker,
    Defender,
}

impl Role {
    pub const BOTH: [Self; 2] = [Self::Attacker, Self::Defender];

    #[inline]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    pub fn name(self) -> &'static str {
        ["attacker", "defender"][self as usize]
    }
}
