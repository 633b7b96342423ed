//! Exact odds: of one attack, and of an army outlasting the storms.

use statrs::distribution::{Binomial, Discrete};

use super::content::{Card, Storm};

const SKULL: f64 = 3.0 / 6.0;
const SHIELD: f64 = 2.0 / 6.0;

/// Once this little chance is left of a last storm going on, it is let go.
const NEGLIGIBLE: f64 = 1e-15;

/// The chance of each number of hits, from 0 to `dice`.
fn hits(dice: u8, chance: f64) -> Vec<f64> {
    let roll = Binomial::new(chance, dice.into()).expect("a chance lies from 0 to 1");
    (0..=dice).map(|hits| roll.pmf(hits.into())).collect()
}

pub fn skulls(dice: u8) -> Vec<f64> {
    hits(dice, SKULL)
}

pub fn shields(dice: u8) -> Vec<f64> {
    hits(dice, SHIELD)
}

/// The chance of each number of wounds, from 0 to `attack`.
pub fn attack(attack: u8, defense: u8) -> Vec<f64> {
    let (mut wounds, shields) = (vec![0.0; usize::from(attack) + 1], shields(defense));
    for (skulls, rolled) in skulls(attack).into_iter().enumerate() {
        for (shields, blocked) in shields.iter().enumerate() {
            wounds[skulls.saturating_sub(shields)] += rolled * blocked;
        }
    }
    wounds
}

/// The chance that an army of this total life is alive after each of `rolls` rolls of `skulls`.
fn outlasting(life: u16, skulls: Vec<f64>) -> impl Iterator<Item = f64> {
    let mut by_wounds = vec![0.0; life.into()];
    by_wounds.iter_mut().take(1).for_each(|unhurt| *unhurt = 1.0);
    std::iter::repeat_with(move || {
        for wounds in (0..by_wounds.len()).rev() {
            let ways = skulls.iter().zip(by_wounds[..=wounds].iter().rev());
            by_wounds[wounds] = ways.map(|(rolled, before)| rolled * before).sum();
        }
        by_wounds.iter().sum::<f64>().min(1.0)
    })
}

/// The Life of all the figures of some cards together.
pub fn total_life<'a>(cards: impl Iterator<Item = &'a Card>) -> u16 {
    cards.map(|card| u16::from(card.life) * u16::from(card.figures)).fold(0, u16::saturating_add)
}

/// The chance that an unsheltered army that never fights is alive after each round.
pub fn storm(life: u16, rounds: usize, storm: Storm) -> Vec<f64> {
    let comes = f64::from(storm.roll) / 20.0;
    let mut skulls: Vec<f64> = skulls(storm.dice).iter().map(|chance| chance * comes).collect();
    skulls[0] += 1.0 - comes;
    outlasting(life, skulls).take(rounds).collect()
}

/// Each seat's chance to be the last to survive a storm of `dice`, from its army's total life.
///
/// Armies fall independently, each in some roll. Of those that would fall in the last one, the winner is the
/// one whose dice come last, and the lowest roller is any of the seats still in, each as likely as another.
pub fn sudden_death(lives: &[u16], dice: u8) -> Vec<f64> {
    let seats = lives.len();
    let mut armies: Vec<_> = lives.iter().map(|&life| outlasting(life, skulls(dice))).collect();
    let (mut wins, mut alive) =
        (vec![0.0; seats], lives.iter().map(|&life| f64::from(life > 0)).collect::<Vec<_>>());
    while alive.iter().sum::<f64>() > NEGLIGIBLE {
        let after: Vec<f64> = armies.iter_mut().flat_map(Iterator::next).collect();
        // Each army has fallen before, falls in this roll, or neither. The game is won when none outlasts it.
        for falling in 1..1u32 << seats {
            let is_falling = |seat: &usize| falling >> seat & 1 == 1;
            let each = (0..seats).map(|s| if is_falling(&s) { alive[s] - after[s] } else { 1.0 - alive[s] });
            let share = each.product::<f64>() / f64::from(falling.count_ones());
            (0..seats).filter(is_falling).for_each(|seat| wins[seat] += share);
        }
        alive = after;
    }
    wins.iter().map(|win| win.clamp(0.0, 1.0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHARDS: Storm = Storm { roll: 14, dice: 6 };

    #[track_caller]
    fn assert_close(found: &[f64], known: &[f64]) {
        let agree = found.len() == known.len() && found.iter().zip(known).all(|(a, b)| (a - b).abs() < 6e-7);
        assert!(agree, "{found:?} is not {known:?}");
    }

    #[test]
    fn attacks_have_their_known_odds() {
        assert_close(&attack(1, 1), &[0.666667, 0.333333]);
        assert_close(&attack(2, 1), &[0.416667, 0.416667, 0.166667]);
        assert_close(&attack(2, 4), &[61.0 / 81.0, 16.0 / 81.0, 4.0 / 81.0]);
        assert_close(&attack(6, 4), &[0.223958, 0.228009, 0.248650, 0.183642, 0.087963, 0.024691, 0.003086]);
        assert_close(&attack(0, 0), &[1.0]);
    }

    #[test]
    fn the_storm_has_its_known_odds() {
        let known = [
            (6, [0.400312, 0.043863, 0.000192]),
            (12, [0.959095, 0.401612, 0.009102]),
            (20, [1.0, 0.948477, 0.170685]),
        ];
        for (life, known) in known {
            let survival = storm(life, 12, SHARDS);
            assert_close(&[survival[2], survival[5], survival[11]], &known);
        }
    }

    #[test]
    fn the_last_storm_has_its_known_odds() {
        assert_close(&sudden_death(&[6, 9], 6), &[0.171833, 0.828167]);
        assert_close(&sudden_death(&[8, 12, 6], 6), &[0.123812, 0.848303, 0.027884]);
        assert_close(&sudden_death(&[5; 4], 6), &[0.25; 4]);
    }
}
