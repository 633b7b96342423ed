//! One side's half of a battle: which warriors to roll for, when to stop, and which tactics to play.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::Mind;
use super::stakes::{Boost, Outcome, Stakes};
use crate::games::valhalla::cards::Card;
use crate::games::valhalla::dice::{Dice, Face};
use crate::games::valhalla::odds::{Gap, Page, Shortfall};
use crate::games::valhalla::rules::{Action, Aid, Reroll, Side, Valhalla};
use crate::games::valhalla::squad::{PARTIES, Warriors};

/// Of actions that are worth the same, this makes it stop rather than roll, and roll rather than play a card.
const TRIFLE: f32 = 1e-3;
/// Of more different tactics in hand, only so many are looked at.
const MOST_TACTICS: usize = 16;

/// Some warriors that the side could roll for.
#[derive(Clone, Copy)]
struct Aim {
    warriors: Warriors,
    shortfall: Shortfall,
    gap: Gap,
    missing: u8,
    spare: u8,
    chance: f32,
    outcome: Outcome,
    /// The best that its lesser aims are worth, to fall back on.
    fallback: f32,
}

impl Aim {
    #[inline]
    fn chance_with(&self, page: Page<'_>, more_dice: u8, aid: Aid) -> f32 {
        let spare = self.spare + more_dice;
        let price = u8::from((aid.free_rerolls == 0) & (self.missing > aid.die_turns));
        f32::from(self.missing + price <= spare) * page.chance(self.gap, spare)
    }

    #[inline]
    fn expected(&self, chance: f32) -> f32 {
        self.fallback + chance * (self.outcome.worth - self.fallback)
    }
}

type Aims = ArrayVec<Aim, PARTIES>;

/// The best that the side can do without playing a card now.
struct Best {
    /// The warriors to activate if it stops,
    warriors: Warriors,
    /// what that is worth with the tactics of strength in hand,
    stop: f32,
    /// and what rolling on is worth.
    roll: f32,
}

impl Mind<'_> {
    pub(super) fn weigh_roll(&mut self, offer: &mut impl FnMut(Action, f32)) {
        let (legal, all) = (self.legal, self.board[self.seat].squad.all());
        let stops = legal.iter().take_while(|action| matches!(action, Action::Activate { .. })).count();
        let tactics = legal[stops..].iter().map_while(|&action| match action {
            Action::Tactic { card } if self.weights.play_tactics => Some(card),
            _ => None,
        });
        let tactics: ArrayVec<Card, MOST_TACTICS> = tactics.take(MOST_TACTICS).collect();
        let is_complete = matches!(legal[0], Action::Activate { warriors } if warriors == all);
        if is_complete && tactics.is_empty() {
            return offer(legal[0], 0.0);
        }
        let stakes = self.stakes(!tactics.is_empty());
        let mut best = Best { warriors: Warriors::NONE, stop: f32::NEG_INFINITY, roll: f32::NEG_INFINITY };
        for &action in &legal[..stops] {
            let Action::Activate { warriors } = action else { continue };
            offer(action, stakes.on_stopping(warriors, Boost::default()));
            let worth =
                if warriors == Warriors::NONE { stakes.with_nobody } else { stakes.at_best(warriors).worth };
            if worth > best.stop {
                (best.warriors, best.stop) = (warriors, worth);
            }
        }
        let mut aims = Aims::new();
        if !is_complete {
            let aid = self.board.battle[self.board.battle.rolling].aid;
            let gives_dice = tactics.iter().filter(|&&card| self.cards[card].ability.acts());
            let more_dice =
                gives_dice.map(|&card| self.boost(card).1.dice().saturating_sub(aid.dice())).max();
            self.find_aims(&stakes, more_dice.unwrap_or(0), &mut aims);
            if aid.cannot_reroll {
                aims.retain(|aim| aim.missing <= aid.die_turns);
            }
        }
        for aim in &aims {
            let worth = select_unpredictable(aim.chance > 0.0, aim.expected(aim.chance), f32::NEG_INFINITY);
            best.roll = greater(best.roll, worth);
            offer(self.step_toward(aim), worth - TRIFLE);
        }
        for &card in &tactics {
            self.weigh_tactic(card, &stakes, &aims, &best, offer);
        }
    }

    /// Finds the aims that the dice do not meet yet, and that are worth more than their lesser ones.
    #[inline]
    fn find_aims(&self, stakes: &Stakes, more_dice: u8, aims: &mut Aims) {
        let (side, chances) = (&self.board.battle[self.board.battle.rolling], self.scout.chances);
        let (dice, page) = (side.dice.count(), chances.after_rolling(side.aid));
        let (squad, trusts) = (&self.board[self.seat].squad, [self.weights.fallback, 1.0]);
        let (mut secured, mut known) = ([stakes.with_nobody; PARTIES], 0u32);
        squad.ways(
            self.cards,
            dice + more_dice,
            side.aid.chooses_symbol,
            #[inline(always)]
            |warriors, need| {
                let (shortfall, outcome) = (Shortfall::of(need, side.dice), stakes.at_best(warriors));
                let (gap, missing, spare) =
                    (chances.gap(shortfall), shortfall.count(), dice - shortfall.keep.count());
                let mut aim =
                    Aim { warriors, shortfall, gap, missing, spare, chance: 0.0, outcome, fallback: 0.0 };
                aim.chance = aim.chance_with(page, 0, side.aid);
                let trusted = trusts[usize::from(missing <= side.aid.die_turns)] * aim.chance * outcome.worth;
                secured[warriors.index()] = greater(secured[warriors.index()], trusted);
                if known >> warriors.index() & 1 == 0 {
                    aims.push(aim);
                } else if let Some(rival) = aims.iter_mut().find(|rival| rival.warriors == warriors) {
                    // The Warriors of Asgard give several ways to the same warriors.
                    if (aim.chance, rival.missing) > (rival.chance, aim.missing) {
                        *rival = aim;
                    }
                }
                known |= 1 << warriors.index();
            },
        );
        let (fallbacks, mut open) = (best_of_lesser(secured), 0);
        for index in 0..aims.len() {
            let aim = Aim { fallback: fallbacks[aims[index].warriors.index()], ..aims[index] };
            aims[open] = aim;
            open += usize::from((aim.missing > 0) & (aim.outcome.worth > aim.fallback));
        }
        aims.truncate(open);
    }

    #[inline]
    fn weigh_tactic(
        &self,
        card: Card,
        stakes: &Stakes,
        aims: &Aims,
        best: &Best,
        offer: &mut impl FnMut(Action, f32),
    ) {
        let ((boost, aid), before) = (self.boost(card), self.board.battle[self.board.battle.rolling].aid);
        let more_dice = aid.dice().saturating_sub(before.dice());
        let turns_a_die = aid.die_turns > before.die_turns;
        let mut worth = stakes.on_stopping(best.warriors, boost);
        if boost.strength > 0 {
            // If it takes several, the strongest goes first.
            let with_all = best.stop - TRIFLE / boost.strength as f32;
            worth = greater(worth, with_all);
        }
        if best.roll > best.stop + TRIFLE {
            // A card that leaves the dice alone can wait until the rolling is done.
            worth = worth.min(best.roll - 2.0 * TRIFLE);
        }
        if more_dice > 0 || turns_a_die || aid.free_rerolls > before.free_rerolls {
            for aim in aims {
                let chance = aim.chance_with(self.scout.chances.after_rolling(aid), more_dice, aid);
                let with_card = aim.expected(chance) + chance * aim.outcome.odds * boost.glory
                    - boost.cost
                    - 2.0 * TRIFLE;
                // A die is best turned last, so until then the card only lends its worth to the roll.
                if !turns_a_die || aim.missing <= aid.die_turns {
                    let is_better = (chance > 0.0) & (with_card > worth);
                    worth = select_unpredictable(is_better, with_card, worth);
                } else if chance > 0.0 {
                    offer(self.step_toward(aim), with_card);
                }
            }
        }
        offer(Action::Tactic { card }, worth - TRIFLE);
    }

    #[inline(always)]
    fn step_toward(&self, aim: &Aim) -> Action {
        step_toward(self.game, &self.board.battle[self.board.battle.rolling], aim.shortfall, aim.spare)
    }
}

/// Turns a die if that is enough to make up `shortfall`, or else rerolls the `spare` dice that do not fit.
#[inline(always)]
pub fn step_toward(game: &Valhalla, side: &Side, shortfall: Shortfall, spare: u8) -> Action {
    if side.aid.die_turns == 0 && game.rules.reroll == Reroll::Any {
        Action::Reroll { keep: shortfall.keep.into() }
    } else {
        unusual_step_toward(game, side, shortfall, spare)
    }
}

fn unusual_step_toward(game: &Valhalla, side: &Side, shortfall: Shortfall, spare: u8) -> Action {
    let Shortfall { mut keep, missing, .. } = shortfall;
    if shortfall.count() <= side.aid.die_turns {
        let from = (side.dice - keep).first().unwrap_or(Face::X);
        let mut wanted = missing.faces().chain(Face::WEAPONS).filter(|&face| face != from);
        return Action::TurnDie { from, to: wanted.next().unwrap_or(Face::Axe) };
    }
    if game.rules.reroll == Reroll::One {
        let lying = spare.saturating_sub(1 + u8::from(side.aid.free_rerolls == 0));
        keep += (side.dice - keep).faces().take(lying.into()).collect::<Dice>();
    }
    Action::Reroll { keep: keep.into() }
}

/// Unlike `f32::max`, one instruction.
#[inline(always)]
fn greater(one: f32, other: f32) -> f32 {
    if other > one { other } else { one }
}

/// For each choice of one or more warriors, the best of `worths` among the smaller choices from it.
#[inline]
fn best_of_lesser(mut worths: [f32; PARTIES]) -> [f32; PARTIES] {
    let mut lesser = [worths[0]; PARTIES];
    let steps = [add_warrior::<1>, add_warrior::<2>, add_warrior::<4>, add_warrior::<8>, add_warrior::<16>];
    steps.iter().for_each(|step| step(&mut worths, &mut lesser));
    lesser
}

/// Carries each choice's worth over to the same choice with one more warrior. With that warrior's bit a
/// constant, the compiler uses vector instructions.
#[inline]
fn add_warrior<const BIT: usize>(worths: &mut [f32; PARTIES], lesser: &mut [f32; PARTIES]) {
    for (worths, lesser) in worths.chunks_exact_mut(2 * BIT).zip(lesser.chunks_exact_mut(2 * BIT)) {
        for without in 0..BIT {
            lesser[BIT + without] = greater(lesser[BIT + without], worths[without]);
            worths[BIT + without] = greater(worths[BIT + without], worths[without]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn a_fallback_is_the_best_of_all_smaller_choices(worths in prop::array::uniform32(0.0..9.0f32)) {
            for (whole, &found) in best_of_lesser(worths).iter().enumerate().skip(1) {
                let parts = (0..whole).filter(|part| part & !whole == 0);
                prop_assert_eq!(found, parts.map(|part| worths[part]).fold(0.0, f32::max));
            }
        }
    }
}
