use std::collections::HashMap;

use crate::games::valhalla::dice::{Dice, Face};
use crate::games::valhalla::need::Need;

/// The chance to cover every symbol of `need` under the default rules, by trying every reroll.
pub fn chance_to_cover(need: Need, dice: u8, free_rerolls: u8) -> f64 {
    Solver { need, known: HashMap::new() }.chance(Dice::NONE, dice, free_rerolls)
}

struct Solver {
    need: Need,
    known: HashMap<(Dice, u8, u8), f64>,
}

impl Solver {
    /// With `lying` on the table and `rolling` more in the air.
    fn chance(&mut self, lying: Dice, rolling: u8, free: u8) -> f64 {
        if lying.count() + rolling < self.need.dice() {
            return 0.0;
        }
        if let Some(&chance) = self.known.get(&(lying, rolling, free)) {
            return chance;
        }
        let chance = if self.need.is_met_by(lying) {
            1.0
        } else if rolling > 0 {
            let outcomes = Face::ALL.map(|face| self.chance(lying + Dice::one(face), rolling - 1, free));
            outcomes.iter().sum::<f64>() / 6.0
        } else {
            let left = lying.count() - u8::from(free == 0);
            let keeps = lying.selections().filter(|keep| keep.count() < left);
            keeps
                .map(|keep| self.chance(keep, left - keep.count(), free.saturating_sub(1)))
                .fold(0.0, f64::max)
        };
        self.known.insert((lying, rolling, free), chance);
        chance
    }
}
