//! One side's half of a battle: which warriors to roll for, when to stop, and which tactics to play.

use super::Mind;
use super::prospect::{Prospect, Sums};
use crate::games::valhalla::cards::{Ability, Card, Kind};
use crate::games::valhalla::dice::{Dice, Face};
use crate::games::valhalla::odds::{Chances, Gap, Shortfall};
use crate::games::valhalla::rules::{Action, Aid, Reroll, Role};
use crate::games::valhalla::squad::{PARTIES, Warriors};

/// Of actions that are worth the same, this makes it stop rather than roll, and roll rather than play a card.
const TRIFLE: f32 = 1e-3;
/// Glory matters a little even to a side that may lose, so that it picks well among equal chances.
const PRIDE: f32 = 0.02;

/// What the rolling side stands to win, and against what.
struct Stakes {
    opposition: Opposition,
    /// The worth of winning, besides the warriors that it sends,
    prize: f32,
    /// and of each glory that it sends.
    per_glory: f32,
}

enum Opposition {
    /// The defender needs this much. At Ragnarok it is 0.
    Known(f32),
    /// The attacker faces this squad, with known strength from elsewhere and perhaps more from its hand.
    Unknown { defender: Prospect, edge: f32, hidden: f32 },
}

/// Some warriors that the side could roll for.
#[derive(Clone, Copy, Default)]
struct Aim {
    shortfall: Shortfall,
    gap: Gap,
    missing: u8,
    spare: u8,
    /// The chance to win with them, and what it comes to.
    odds: f32,
    worth: f32,
    /// What is left if the roll for them fails.
    fallback: f32,
}

impl Aim {
    #[inline]
    fn chance(&self, chances: &Chances, more_dice: u8, aid: Aid) -> f32 {
        let spare = self.spare + more_dice;
        let price = u8::from(aid.free_rerolls == 0 && self.missing > aid.die_turns);
        if self.missing + price > spare { 0.0 } else { chances.after_rolling(self.gap, spare, aid) }
    }

    #[inline]
    fn expected(&self, chance: f32) -> f32 {
        self.fallback + chance * (self.worth - self.fallback)
    }
}

/// The tactics in hand that add strength, taken together.
#[derive(Default)]
struct Reserve {
    strength: f32,
    glory: f32,
    cost: f32,
}

impl Mind<'_> {
    pub(super) fn weigh_roll(&mut self, offer: &mut impl FnMut(Action, f32)) {
        let Self { board, cards, legal, .. } = *self;
        let role = board.battle.rolling;
        let (side, squad) = (&board.battle[role], board.squad(role));
        let (stakes, chances) = (self.stakes(), self.scout.chances);
        let sums = Sums::of(squad, board.squad(role.other()).clans(cards), cards);
        let stops = legal.iter().take_while(|action| matches!(action, Action::Activate { .. })).count();
        let tactics = legal[stops..].iter().map_while(|&action| match action {
            Action::Tactic { card } if self.weights.play_tactics => Some(card),
            _ => None,
        });
        let reserve = if tactics.clone().next().is_some() { self.reserve() } else { Reserve::default() };
        // The chance to win, and the worth, with some more strength and some more glory at stake.
        let outcome = |warriors: Warriors, more_strength: f32, more_glory: f32| {
            let [strength, glory] = sums.0[warriors.index()].map(f32::from);
            let total = (warriors != Warriors::NONE)
                .then_some(strength + f32::from(side.aid.strength) + more_strength);
            let odds = self.odds(&stakes.opposition, total);
            (odds, odds * (stakes.prize + (stakes.per_glory + PRIDE) * glory + more_glory))
        };
        let at_best = |warriors: Warriors| {
            let plain = outcome(warriors, 0.0, 0.0);
            if reserve.strength == 0.0 {
                return plain;
            }
            let (odds, worth) = outcome(warriors, reserve.strength, reserve.glory);
            if worth - reserve.cost > plain.1 { (odds, worth - reserve.cost) } else { plain }
        };

        let mut aims = [Aim::default(); PARTIES];
        let (mut known, dice) = (0u32, side.dice.count());
        let most_dice = dice + u8::from(tactics.clone().any(|card| cards[card].ability == Ability::ExtraDie));
        squad.ways(cards, most_dice, side.aid.chooses_symbol, |warriors, need| {
            let shortfall = Shortfall::of(need, side.dice);
            let (gap, missing, spare) =
                (chances.gap(shortfall), shortfall.count(), dice - shortfall.keep.count());
            let (aim, best) =
                (Aim { shortfall, gap, missing, spare, ..Aim::default() }, &mut aims[warriors.index()]);
            let merit = |aim: &Aim| aim.chance(chances, 1, side.aid) - f32::from(aim.missing);
            if known >> warriors.index() & 1 == 0 || merit(&aim) > merit(best) {
                *best = aim;
            }
            known |= 1 << warriors.index();
        });

        let mut secured = [0.0; PARTIES];
        secured[0] = at_best(Warriors::NONE).1;
        let mut best_roll = f32::NEG_INFINITY;
        for warriors in (1..=squad.all().0).map(Warriors) {
            let lesser = warriors.places().map(|place| secured[(warriors.index() ^ 1 << place) % PARTIES]);
            let fallback = lesser.fold(0.0, |best, worth| if worth > best { worth } else { best });
            secured[warriors.index()] = fallback;
            if known >> warriors.index() & 1 == 0 {
                continue;
            }
            let aim = &mut aims[warriors.index()];
            ((aim.odds, aim.worth), aim.fallback) = (at_best(warriors), fallback);
            let chance = aim.chance(chances, 0, side.aid);
            let trust = if aim.missing <= side.aid.die_turns { 1.0 } else { self.weights.fallback.min(1.0) };
            secured[warriors.index()] = fallback.max(aim.expected(trust * chance));
            if aim.missing > 0 && chance > 0.0 && aim.worth > fallback {
                best_roll = best_roll.max(aim.expected(chance));
                offer(self.step_toward(aim), aim.expected(chance) - TRIFLE);
            }
        }

        let mut best_stop = (f32::NEG_INFINITY, Warriors::NONE);
        for &action in &legal[..stops] {
            let Action::Activate { warriors } = action else { continue };
            offer(action, outcome(warriors, 0.0, 0.0).1);
            if stops == 1 || at_best(warriors).1 > best_stop.0 {
                best_stop = (at_best(warriors).1, warriors);
            }
        }

        for card in tactics {
            let (ability, glory, cost) =
                (cards[card].ability, self.tactic_glory(card), self.tactic_cost(card));
            let (aid, is_die) = (side.aid.with(ability), u8::from(ability == Ability::ExtraDie));
            let strength = f32::from(aid.strength) - f32::from(side.aid.strength);
            let drawn = if matches!(ability, Ability::Draw | Ability::Steal) {
                self.average_card * self.future()
            } else {
                0.0
            };
            // Cards that leave the dice alone wait until the rolling is done.
            let mut worth = outcome(best_stop.1, strength, glory).1 - cost + drawn;
            if strength > 0.0 && best_stop.0 > outcome(best_stop.1, 0.0, 0.0).1 {
                worth = worth.max(best_stop.0 - TRIFLE / strength);
            }
            if best_roll > best_stop.0 + TRIFLE {
                worth = worth.min(best_roll - 2.0 * TRIFLE);
            }
            if aid != side.aid && strength == 0.0 {
                for aim in aims[..=squad.all().index()].iter().filter(|aim| aim.missing > 0) {
                    let chance = aim.chance(chances, is_die, aid);
                    let with_card = aim.expected(chance) + chance * aim.odds * glory - cost - 2.0 * TRIFLE;
                    // A die is best turned last, so until then the card only lends its worth to the roll.
                    if ability != Ability::TurnDie || aim.missing <= aid.die_turns {
                        worth = worth.max(if chance > 0.0 { with_card } else { worth });
                    } else if chance > 0.0 {
                        offer(self.step_toward(aim), with_card);
                    }
                }
            }
            offer(Action::Tactic { card }, worth - TRIFLE);
        }
    }

    fn reserve(&self) -> Reserve {
        let strong = |card: Card| match self.cards[card].ability {
            Ability::Strength(bonus @ 1..) => Some((card, f32::from(bonus))),
            _ => None,
        };
        let cards = self.held(Kind::Tactic).filter_map(strong);
        cards.fold(Reserve::default(), |sum, (card, bonus)| Reserve {
            strength: sum.strength + bonus,
            glory: sum.glory + self.tactic_glory(card),
            cost: sum.cost + self.tactic_cost(card),
        })
    }

    fn stakes(&mut self) -> Stakes {
        let Self { game, board, seat, .. } = *self;
        if board.is_ragnarok {
            return Stakes { opposition: Opposition::Known(f32::NEG_INFINITY), prize: 0.0, per_glory: 1.0 };
        }
        let (role, rules) = (board.battle.rolling, &game.rules);
        let foe = &board.battle[role.other()];
        let played = board.battle.tactics.iter().filter(|(side, _)| *side == role);
        let at_stake: f32 = played.map(|&(_, card)| self.tactic_glory(card)).sum();
        let [own_shield, captured] = [rules.own_shield_glory, rules.captured_shield_glory].map(f32::from);
        let (opposition, mine, theirs, their_glory) = if role == Role::Attacker {
            let (defender, edge) = self.forecast(foe.seat, seat, foe.aid);
            let hidden = self.hidden_strength(foe.seat);
            (Opposition::Unknown { defender, edge, hidden }, captured, own_shield, defender.glory)
        } else {
            let glory = board[foe.seat].squad.glory(foe.activated, self.cards).into();
            (Opposition::Known(game.strength_to_hold(foe).into()), own_shield, captured, glory)
        };
        let denied = self.spite(foe.seat) * (theirs + their_glory * (1.0 - self.weights.in_squad));
        Stakes {
            opposition,
            prize: mine + denied + at_stake,
            per_glory: 1.0 - self.weights.in_squad.min(1.0),
        }
    }

    /// The chance to win with `total` strength, or with nobody activated.
    #[inline]
    fn odds(&self, opposition: &Opposition, total: Option<f32>) -> f32 {
        match (opposition, total) {
            (Opposition::Known(needed), _) => f32::from(total.unwrap_or(0.0) >= *needed),
            (Opposition::Unknown { .. }, None) => 0.0,
            (Opposition::Unknown { defender, edge, hidden }, Some(total)) => {
                let holds = |from_hand: f32| self.scout.holds(defender, total - edge - from_hand);
                1.0 - (holds(0.0) + holds(*hidden) + holds(2.0 * hidden)) / 3.0
            }
        }
    }

    /// Turns a die if that is enough for `aim`, or else rerolls those that do not fit it.
    #[inline]
    fn step_toward(&self, aim: &Aim) -> Action {
        let side = &self.board.battle[self.board.battle.rolling];
        let Shortfall { mut keep, missing, .. } = aim.shortfall;
        if aim.missing <= side.aid.die_turns {
            let from = (side.dice - keep).first().unwrap_or(Face::X);
            let mut wanted = missing.faces().chain(Face::WEAPONS).filter(|&face| face != from);
            return Action::TurnDie { from, to: wanted.next().unwrap_or(Face::Axe) };
        }
        if self.game.rules.reroll == Reroll::One {
            let lying = aim.spare - 1 - u8::from(side.aid.free_rerolls == 0);
            keep += (side.dice - keep).faces().take(lying.into()).collect::<Dice>();
        }
        Action::Reroll { keep }
    }
}
