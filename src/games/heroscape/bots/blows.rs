//! What attacks are expected to do, as a table. A bot's guess may stop short of the rules' limits.

use std::sync::LazyLock;

use crate::games::heroscape::odds;

const DICE: usize = 16;
const LIVES: usize = 8;

/// What one attack is expected to do to one figure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    /// No more than the figure has left.
    pub wounds: f32,
    pub kills: f32,
}

pub struct Blows {
    /// By whether the target dodges, attack dice, defense dice, and life left less 1.
    blows: [[[[Blow; LIVES]; DICE]; DICE]; 2],
    /// By attack dice and defense dice: the shields beyond the skulls.
    counters: [[f32; DICE]; DICE],
}

pub static BLOWS: LazyLock<Box<Blows>> = LazyLock::new(|| {
    let mut table = Box::new(Blows { blows: Default::default(), counters: Default::default() });
    let [skulls, shields] =
        [odds::skulls, odds::shields].map(|roll| (0..DICE as u8).map(roll).collect::<Vec<_>>());
    for (attack, defense) in (0..DICE).flat_map(|attack| (0..DICE).map(move |defense| (attack, defense))) {
        for (skulls, rolled) in skulls[attack].iter().enumerate() {
            for (shields, blocked) in shields[defense].iter().enumerate() {
                let (chance, wounds) = ((rolled * blocked) as f32, skulls.saturating_sub(shields));
                table.counters[attack][defense] += chance * shields.saturating_sub(skulls) as f32;
                for (dodges, wounds) in [wounds, if shields > 0 { 0 } else { wounds }].into_iter().enumerate()
                {
                    for (life, blow) in (1..).zip(&mut table.blows[dodges][attack][defense]) {
                        blow.wounds += chance * wounds.min(life) as f32;
                        blow.kills += chance * f32::from(wounds >= life);
                    }
                }
            }
        }
    }
    table
});

impl Blows {
    #[inline]
    pub fn blow(&self, attack: u8, defense: u8, life: u8, dodges: bool) -> Blow {
        let life = usize::from(life.wrapping_sub(1)).min(LIVES - 1);
        self.blows[usize::from(dodges)][capped(attack)][capped(defense)][life]
    }

    /// The wounds that Counter Strike is expected to deal.
    #[inline]
    pub fn counter(&self, attack: u8, defense: u8) -> f32 {
        self.counters[capped(attack)][capped(defense)]
    }
}

#[inline]
fn capped(dice: u8) -> usize {
    usize::from(dice).min(DICE - 1)
}
