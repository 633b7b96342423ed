//! Army lists as players type them.

use super::CardId;
use super::units::Units;
use crate::input::{BadInput, slug, suggest};

/// An army list, read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArmyList {
    /// A common card is listed once for each copy.
    pub cards: Vec<CardId>,
    pub warnings: Vec<String>,
}

impl Units {
    /// The card of a full or a short name.
    pub fn card_named(&self, name: &str) -> Result<CardId, BadInput> {
        let typed = format!("-{}-", slug(name));
        let holds = |&index: &usize| format!("-{}-", slug(&self.cards[index].name)).contains(&typed);
        match (0..self.cards.len()).filter(holds).collect::<Vec<_>>()[..] {
            [index] => Ok(index as CardId),
            _ => {
                let cure = suggest(name, self.cards.iter().map(|card| &card.name));
                Err(BadInput::new(format!("`{name}` is not one card"), cure))
            }
        }
    }

    pub fn army(&self, text: &str) -> Result<ArmyList, BadInput> {
        let mut list = ArmyList::default();
        for entry in text.split([',', '\n']).filter(|entry| !entry.trim().is_empty()) {
            let counted = entry.trim().rsplit_once(" x").and_then(|(name, n)| Some((name, n.parse().ok()?)));
            let (name, count): (_, u8) = counted.unwrap_or((entry, 1));
            list.cards.extend(vec![self.card_named(name)?; count.into()]);
        }
        Ok(list)
    }
}
