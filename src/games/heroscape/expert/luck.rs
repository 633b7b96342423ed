//! The luck of an action's dice.
//!
//! The rules themselves play the action again under other dice. So the luck averages 0 for any power, even one that
//! the bots misjudge.

use arrayvec::ArrayVec;

use crate::engine::{Game, MAX_SEATS, Stream};
use crate::games::heroscape::rules::{Action, Heroscape, Position, State, Step, TURNS};
use crate::learn::Chances;

/// The other outcomes that the real one is held against. With `n` of them, one part in `n` of the variance that is taken
/// off comes back. Attacks get more, since they decide most and are quick to play.
const SAMPLES: usize = 10;
const ATTACK_SAMPLES: usize = 30;

/// The value of what `action` really leads to, less the mean value of what it might have.
pub fn of_action(
    game: &Heroscape,
    state: &State,
    action: Action,
    samples: &mut Stream,
    mut chances: impl FnMut(&State) -> Chances,
) -> Chances {
    let mut luck = [0.0; MAX_SEATS];
    if !may_roll(game, &state.position, action) {
        return luck;
    }
    let mut real = state.clone();
    game.apply(&mut real, action, &mut ());
    // Most outcomes repeat, and each different one is valued once. Those like the real one add nothing.
    let (real_key, mut real_chances) = (outcome_key(&real.position), None);
    let mut known = ArrayVec::<(u64, Chances), ATTACK_SAMPLES>::new();
    let count =
        if state.position.step == Step::Attack && action != Action::Pass { ATTACK_SAMPLES } else { SAMPLES };
    for _ in 0..count {
        let mut other = state.clone();
        (other.luck, other.dice) = (samples.luck(), samples.luck().stream([]));
        game.apply(&mut other, action, &mut ());
        let key = outcome_key(&other.position);
        if key == real_key {
            continue;
        }
        let place = known.iter().position(|outcome| outcome.0 == key).unwrap_or_else(|| {
            known.push((key, chances(&other)));
            known.len() - 1
        });
        let got = real_chances.get_or_insert_with(|| chances(&real));
        (0..MAX_SEATS).for_each(|seat| luck[seat] += (got[seat] - known[place].1[seat]) / count as f32);
    }
    luck
}

/// Whether dice are likely before the next decision. It may not look at what they show, or the luck would be biased.
fn may_roll(game: &Heroscape, position: &Position, action: Action) -> bool {
    let is_last_seat = position.seat.next(game.seats()) == position.first;
    let may_end_the_round = is_last_seat && position.marker + 1 == TURNS;
    match (position.step, action) {
        (Step::Mark { placed }, _) => is_last_seat && placed == TURNS,
        (Step::Wound { skulls }, _) => skulls == 1,
        (Step::Deploy, _) | (_, Action::Activate { .. }) => false,
        (_, Action::Move { risk, .. }) => risk > 0 || may_end_the_round,
        (Step::Move { .. } | Step::Attack, Action::Pass) => may_end_the_round,
        _ => true,
    }
}

/// A number that differs between outcomes that matter differently.
fn outcome_key(position: &Position) -> u64 {
    let mix = |hash: u64, word: u64| (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    let step = match position.step {
        Step::Wound { skulls } => 8 + skulls,
        Step::Over { winners } => 128 + winners.seats().fold(0, |bits, seat| bits | 1 << seat.index()),
        Step::Drop { .. } | Step::Clone { .. } => 1,
        Step::Activate | Step::Move { .. } => 2,
        _ => 0,
    };
    let clock = [step, position.round, position.seat.index() as u8, position.first.index() as u8];
    let lives = position.standing.iter().map(|figure| {
        let it = position[figure];
        u32::from_le_bytes([figure.index() as u8, it.life, it.owner.index() as u8, 0]).into()
    });
    lives.fold(mix(1, u32::from_le_bytes(clock).into()), mix)
}
