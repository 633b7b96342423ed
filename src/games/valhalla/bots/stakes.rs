//! What the side that is rolling stands to win with each choice of warriors.

use super::Mind;
use super::prospect::{Opposition, Sums, nearest};
use super::worth::{Expected, dice_as_strength};
use crate::games::valhalla::cards::{Card, Change, Kind, Moment};
use crate::games::valhalla::rules::{Aid, Role};
use crate::games::valhalla::squad::Warriors;

/// Glory matters a little even if it would keep, so that it picks well among equal chances.
const PRIDE: f32 = 0.02;

pub(super) struct Stakes {
    sums: Sums,
    opposition: Opposition,
    /// What it comes to if nobody is activated: nothing, unless the attacker activated nobody either.
    pub with_nobody: f32,
    /// The worth of winning, besides the warriors that it sends,
    prize: f32,
    /// and of each glory that it sends.
    per_glory: f32,
    /// The tactics in hand that add strength, taken together.
    reserve: Boost,
}

/// What playing some tactics adds, and what it costs.
#[derive(Clone, Copy, Default)]
pub(super) struct Boost {
    pub strength: i32,
    pub glory: f32,
    pub cost: f32,
}

/// The chance to win, and what that comes to.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub odds: f32,
    pub worth: f32,
}

impl Stakes {
    #[inline]
    fn outcome(&self, warriors: Warriors, boost: Boost) -> Outcome {
        let [strength, glory] = self.sums.0[warriors.index()];
        let odds = self.opposition.odds(i32::from(strength) + boost.strength);
        Outcome {
            odds,
            worth: odds * (self.prize + self.per_glory * f32::from(glory) + boost.glory) - boost.cost,
        }
    }

    #[inline]
    pub fn on_stopping(&self, warriors: Warriors, boost: Boost) -> f32 {
        let alone = self.with_nobody + f32::from(self.with_nobody > 0.0) * boost.glory - boost.cost;
        if warriors == Warriors::NONE { alone } else { self.outcome(warriors, boost).worth }
    }

    /// For one or more warriors, with the tactics of strength in hand if they pay.
    #[inline(always)]
    pub fn at_best(&self, warriors: Warriors) -> Outcome {
        let plain = self.outcome(warriors, Boost::default());
        if self.reserve.strength == 0 {
            return plain;
        }
        let boosted = self.outcome(warriors, self.reserve);
        std::hint::select_unpredictable(boosted.worth > plain.worth, boosted, plain)
    }
}

impl Mind<'_> {
    #[inline]
    pub(super) fn stakes(&mut self, has_tactics: bool) -> Stakes {
        let Self { game, board, cards, weights, .. } = *self;
        let (role, rules) = (board.battle.rolling, &game.rules);
        let (own, foe) = (&board.battle[role], &board.battle[role.other()]);
        let stance = board.stance(role);
        let edge = |card| {
            let [own, theirs] = game.outward_strength(board, stance, card);
            own - theirs
        };
        let mut stakes = Stakes {
            sums: Sums::of(board.squad(role), cards, edge),
            opposition: Opposition::Known(i32::MIN),
            with_nobody: 0.0,
            prize: 0.0,
            per_glory: 1.0,
            reserve: Boost::default(),
        };
        if board.is_ragnarok {
            return stakes;
        }
        let [own_shield, captured] = [rules.own_shield_glory, rules.captured_shield_glory].map(f32::from);
        let (mine, theirs, their_glory) = if role == Role::Attacker {
            let (defender, edge) = self.forecast(stance.opposite(), foe.aid);
            let (edge, hidden) = (edge - f32::from(own.aid.strength), self.hidden_strength(foe.seat));
            stakes.opposition =
                self.scout.against(&defender, [edge, edge + hidden, edge + 2.0 * hidden].map(nearest));
            (captured, own_shield, defender.glory)
        } else {
            stakes.opposition =
                Opposition::Known(i32::from(game.strength_to_hold(foe)) - i32::from(own.aid.strength));
            (own_shield, captured, board[foe.seat].squad.glory(foe.activated, cards).into())
        };
        stakes.per_glory = (1.0 - weights.in_squad).max(PRIDE);
        let played = board.battle.tactics.iter().filter(|(side, _)| *side == role);
        let at_stake: f32 = played.map(|&(_, card)| self.tactic_glory(card)).sum();
        stakes.prize = mine + at_stake + self.spite(foe.seat) * (theirs + their_glory * stakes.per_glory);
        stakes.with_nobody =
            stakes.prize * f32::from(role == Role::Defender && game.strength_to_hold(foe) == 0);
        for &card in if has_tactics { self.view.hand().of(Kind::Tactic) } else { &[] } {
            let (boost, _) = self.boost(card);
            if boost.strength > 0 {
                stakes.reserve.strength += boost.strength;
                stakes.reserve.glory += boost.glory;
                stakes.reserve.cost += boost.cost;
            }
        }
        stakes
    }

    /// What playing a tactic now would do, and the aid that its side would then have.
    #[inline]
    pub(super) fn boost(&self, card: Card) -> (Boost, Aid) {
        let Self { game, board, .. } = *self;
        let (role, ability) = (board.battle.rolling, &self.cards[card].ability);
        let gains = |moment| game.gains(board, board.stance(role), card, moment);
        let [own, theirs] = gains(Moment::Used);
        let mut boost = Boost {
            strength: (own[Change::Strength] - theirs[Change::Strength]).into(),
            glory: self.tactic_glory(card),
            cost: self.tactic_cost(card),
        };
        if ability.acts() {
            let spoils = |gains| {
                let expected = Expected::from_gains(gains);
                expected.cards() * self.average_card * self.future + expected.amount(Change::Glory)
            };
            if role == Role::Attacker {
                boost.strength -= nearest(dice_as_strength(theirs));
            }
            boost.strength += nearest(dice_as_strength(own).min(0.0));
            boost.cost -= spoils([own, theirs]);
            if self.cards.has_triggers {
                let [won, lost] = [Moment::Won, Moment::Lost].map(|moment| spoils(gains(moment)));
                let at_end = ability.effects().iter().filter(|effect| effect.when == Moment::End);
                boost.glory +=
                    won - lost + f32::from(game.rules.tactics_score) * Expected::of(at_end).spoils();
                boost.cost -= lost;
            }
        }
        (boost, board.battle[role].aid.with(own))
    }
}
