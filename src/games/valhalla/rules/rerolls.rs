//! The rerolls that each roll allows. Listing them is the commonest work of a game, so it is done once.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Action, Reroll};
use crate::games::valhalla::dice::{BATTLE_DICE, Dice, Face};

/// Rolls of more dice than this are rare and have many rerolls, which are listed as they come.
const TABLED_DICE: u8 = BATTLE_DICE + 1;

#[derive(Debug)]
pub struct Rerolls {
    rule: Reroll,
    actions: Vec<Action>,
    /// By a roll's rank: its bought rerolls, and its free ones.
    ranges: Vec<[Range<u32>; 2]>,
}

impl Rerolls {
    pub fn under(rule: Reroll) -> &'static Self {
        static ANY: LazyLock<Rerolls> = LazyLock::new(|| Rerolls::new(Reroll::Any));
        static ONE: LazyLock<Rerolls> = LazyLock::new(|| Rerolls::new(Reroll::One));
        if rule == Reroll::Any { &ANY } else { &ONE }
    }

    fn new(rule: Reroll) -> Self {
        let mut rolls = vec![Dice::NONE];
        for face in Face::ALL {
            let more = |&roll: &Dice| {
                (0..=TABLED_DICE - roll.count()).map(move |count| roll + Dice::of(face, count))
            };
            rolls = rolls.iter().flat_map(more).collect();
        }
        rolls.sort_by_key(|roll| roll.rank());
        let mut actions = Vec::new();
        let mut range = |roll: Dice, is_free: bool| {
            let start = actions.len() as u32;
            actions.extend(allowed(rule, roll, is_free));
            start..actions.len() as u32
        };
        let ranges =
            rolls.into_iter().map(|roll| [false, true].map(|is_free| range(roll, is_free))).collect();
        Self { rule, actions, ranges }
    }

    #[inline]
    pub fn list(&self, dice: Dice, is_free: bool, legal: &mut Vec<Action>) {
        match self.ranges.get(dice.rank()).map(|ranges| &ranges[usize::from(is_free)]) {
            Some(range) => legal.extend_from_slice(&self.actions[range.start as usize..range.end as usize]),
            None => legal.extend(allowed(self.rule, dice, is_free)),
        }
    }
}

fn allowed(rule: Reroll, dice: Dice, is_free: bool) -> impl Iterator<Item = Action> {
    let rolled = move |keep: &Dice| (dice - *keep).count().saturating_sub(u8::from(!is_free));
    let keeps = dice
        .selections()
        .filter(move |keep| if rule == Reroll::One { rolled(keep) == 1 } else { rolled(keep) > 0 });
    keeps.map(|keep| Action::Reroll { keep: keep.into() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(512))]
        #[test]
        fn the_table_lists_what_the_rule_allows(
            faces in prop::collection::vec(prop::sample::select(&Face::ALL), 1..=9),
            rule in prop::sample::select(&[Reroll::Any, Reroll::One]),
            is_free: bool,
        ) {
            let (dice, mut listed) = (Dice::from_iter(faces), Vec::new());
            Rerolls::under(rule).list(dice, is_free, &mut listed);
            prop_assert_eq!(listed, allowed(rule, dice, is_free).collect::<Vec<_>>());
        }
    }
}
