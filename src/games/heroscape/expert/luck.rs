//! The luck of an action's dice.
//!
//! The rules themselves play the action again under other dice. So the luck averages 0 for any power, even one that
//! the bots misjudge. A plain attack has few outcomes, which are weighed by their exact odds. Other dice are sampled.

use arrayvec::ArrayVec;

use super::lookahead::normal_attack;
use crate::engine::{Game, MAX_SEATS, Stream};
use crate::games::heroscape::bots::{MOST_DICE, each_outcome};
use crate::games::heroscape::rules::{Action, Heroscape, Position, State, Step, TURNS, plain_rolls};
use crate::learn::Chances;

/// The other outcomes that the real one is held against. With `n` of them, one part in `n` of the variance that is taken
/// off comes back. Attacks get more, since they decide most and are quick to play.
const SAMPLES: usize = 10;
const ATTACK_SAMPLES: usize = 30;
/// The rolls that are tried in the search for dice that give each outcome of a plain attack, unless it is this rare.
const MOST_TRIES: usize = 200;
const RARE: f32 = 0.01;

/// The value of what `action` really leads to, less the mean value of what it might have. `other` is room for those
/// outcomes.
pub fn of_action(
    game: &Heroscape,
    (state, other): (&State, &mut State),
    action: Action,
    samples: &mut Stream,
    mut chances: impl FnMut(&State) -> Chances,
) -> Chances {
    let mut luck = [0.0; MAX_SEATS];
    if !may_roll(game, &state.position, action) {
        return luck;
    }
    if let Some(luck) = of_plain_attack(game, (state, other), action, samples, &mut chances) {
        return luck;
    }
    let mut imagine = |other: &mut State| {
        other.clone_from(state);
        (other.luck, other.dice) = (samples.luck(), samples.luck().stream([]));
        game.apply(other, action, &mut ());
        outcome_key(&other.position)
    };
    // Few of the moves that could end a round do. Imagined dice decide whether to look, so that no bias comes of it.
    if matches!(action, Action::Move { risk: 0, .. } | Action::Pass) && state.position.step != Step::Power {
        imagine(other);
        if matches!(other.position.step, Step::Activate | Step::Move { .. } | Step::Attack) {
            return luck;
        }
    }
    let play_really = |other: &mut State| {
        other.clone_from(state);
        game.apply(other, action, &mut ());
    };
    play_really(other);
    // Most outcomes repeat, and each different one is valued once. Those like the real one add nothing.
    let (real_key, mut others) =
        (outcome_key(&other.position), ArrayVec::<(u64, Chances), ATTACK_SAMPLES>::new());
    let count =
        if state.position.step == Step::Attack && action != Action::Pass { ATTACK_SAMPLES } else { SAMPLES };
    for _ in 0..count {
        let key = imagine(other);
        if key != real_key {
            let known = others.iter().find(|outcome| outcome.0 == key).copied();
            others.push(known.unwrap_or_else(|| (key, chances(other))));
        }
    }
    if !others.is_empty() {
        play_really(other);
        let got = chances(other);
        for (_, instead) in others {
            (0..MAX_SEATS).for_each(|seat| luck[seat] += (got[seat] - instead[seat]) / count as f32);
        }
    }
    luck
}

/// One way that an attack can end.
struct Outcome {
    /// The target's wounds, or the attacker's as a negative number.
    wounds: i16,
    chance: f32,
    /// Dice that lead to it.
    dice: Option<Stream>,
}

/// `None` if the action is anything but a normal attack with no dice but its own.
fn of_plain_attack(
    game: &Heroscape,
    (state, other): (&State, &mut State),
    action: Action,
    samples: &mut Stream,
    chances: &mut impl FnMut(&State) -> Chances,
) -> Option<Chances> {
    let Action::Attack { figure, target } = action else { return None };
    let (position, field) = (&state.position, game.field(&state.position));
    let (attack, dice) = normal_attack(field, figure, target);
    let (reading, lives) = (field.reading(attack), [target, figure].map(|it| position[it].life));
    let has_triggers = field.unit(target).script.triggers != 0;
    let has_storm = may_end_the_round(game, position)
        && game.setup.storm.roll > 0
        && position.turn.actors.iter().map(|actor| u32::from(actor.attacks_left)).sum::<u32>() == 1;
    if !reading.is_plain() || has_triggers || has_storm || usize::from(dice[0].max(dice[1])) > MOST_DICE {
        return None;
    }
    let net = |wounds: [u8; 2]| i16::from(wounds[0].min(lives[0])) - i16::from(wounds[1].min(lives[1]));
    let roll = |stream: &mut Stream| {
        let (skulls, shields) = plain_rolls(stream, dice);
        net(reading.wounds(skulls, shields, lives[0]))
    };
    let mut outcomes = ArrayVec::<Outcome, { 2 * MOST_DICE + 1 }>::new();
    each_outcome(dice, reading, lives[0], |wounds, chance| {
        match outcomes.iter_mut().find(|outcome| outcome.wounds == net(wounds)) {
            Some(outcome) => outcome.chance += chance,
            None => outcomes.push(Outcome { wounds: net(wounds), chance, dice: None }),
        }
    });
    for _ in 0..MOST_TRIES {
        let (dice, wounds) = (samples.clone(), roll(samples));
        outcomes.iter_mut().find(|outcome| outcome.wounds == wounds)?.dice.get_or_insert(dice);
        if outcomes.iter().all(|outcome| outcome.dice.is_some() || outcome.chance < RARE) {
            break;
        }
    }
    // An outcome that was not found counts as the nearest that was. Nothing but `real` depends on the game's own dice.
    let nearest = |wounds: i16| {
        let found = outcomes.iter().filter(|outcome| outcome.dice.is_some());
        found.map(|outcome| outcome.wounds).min_by_key(|found| (found - wounds).abs())
    };
    let (real, mut luck) = (nearest(roll(&mut state.dice.clone())), [0.0; MAX_SEATS]);
    for (wounds, dice) in
        outcomes.iter().filter_map(|outcome| Some((Some(outcome.wounds), outcome.dice.clone()?)))
    {
        let alike = outcomes.iter().filter(|outcome| nearest(outcome.wounds) == wounds);
        let weight = f32::from(wounds == real) - alike.map(|outcome| outcome.chance).sum::<f32>();
        other.clone_from(state);
        (other.luck, other.dice) = (samples.luck(), dice);
        game.apply(other, action, &mut ());
        luck.iter_mut().zip(chances(other)).for_each(|(luck, chance)| *luck += weight * chance);
    }
    Some(luck)
}

fn may_end_the_round(game: &Heroscape, position: &Position) -> bool {
    position.root().0.next(game.seats()) == position.first && position.marker + 1 == TURNS
}

/// Whether dice are likely before the next decision. It may not look at what they show, or the luck would be biased.
fn may_roll(game: &Heroscape, position: &Position, action: Action) -> bool {
    let is_last_seat = position.seat.next(game.seats()) == position.first;
    let may_end_the_round = may_end_the_round(game, position);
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
