//! Thor's Support, and Heimdall.

use super::Mind;
use crate::games::valhalla::cards::{Ability, Favour, Kind};
use crate::games::valhalla::rules::{Action, Aid, Role};
use crate::games::valhalla::squad::Warriors;

/// What each of Heimdall's bonuses is worth if it is used: one more card, one more warrior, a second action.
const CARD: f32 = 1.2;
const WARRIOR: f32 = 1.8;
const ACTION: f32 = 1.5;
/// The same in a battle: a point of strength, an extra die, a turned die, a free reroll, a chosen symbol.
const STRENGTH: f32 = 0.45;
const DIE: f32 = 1.0;
const TURNED_DIE: f32 = 1.5;
const REROLL: f32 = 0.7;
const SYMBOL: f32 = 0.5;
/// The chance that a turn passes without a battle, which would move the help card.
const PEACE: f32 = 0.6;
/// The warriors of a usual opponent.
const USUAL_SQUAD: f32 = 2.0;

impl Mind<'_> {
    pub(super) fn weigh_support(&mut self, offer: &mut impl FnMut(Action, f32)) {
        offer(Action::Pass, 0.0);
        if !self.weights.play_thor {
            return;
        }
        let Self { game, board, weights, .. } = *self;
        let (aids, seats) =
            (board.battle.sides.map(|side| side.aid), board.battle.sides.map(|side| side.seat));
        let (unaided, glories) = self.battle_odds(aids, 0.0);
        // What each side's winning costs the giver, against its losing.
        let [attacker, defender] = Role::BOTH.map(|role| {
            let (seat, glory) = (seats[role as usize], glories[role as usize]);
            let shield = [game.rules.captured_shield_glory, game.rules.own_shield_glory][role as usize];
            self.spite(seat) * (glory * self.gain_by_sending(seat, glory) + f32::from(shield))
        });
        for &action in self.legal {
            let Action::Support { card, side } = action else { continue };
            let (design, mut aids) = (&self.cards[card], aids);
            aids[side as usize] = aids[side as usize].with(design.ability);
            let [helped, foe] = [side, side.other()].map(|role| self.spite(seats[role as usize]));
            let (cards_ahead, gift) = match design.ability {
                Ability::Draw => (1.0, helped),
                Ability::Steal => (2.0, helped - foe),
                _ => (0.0, 0.0),
            };
            let (odds, _) =
                self.battle_odds(aids, if side == Role::Attacker { cards_ahead } else { -cards_ahead });
            let scored = f32::from(design.glory) * if side == Role::Attacker { odds } else { 1.0 - odds };
            let cost = (weights.hold_thor * self.worths[card.index()] + gift * CARD) * self.future;
            offer(action, scored - cost - (odds - unaided) * (attacker - defender));
        }
    }

    /// The attacker's chance as a bystander sees it, and the glory that each side would send.
    fn battle_odds(&mut self, aids: [Aid; 2], cards_ahead: f32) -> (f32, [f32; 2]) {
        let [attacker, defender] = self.board.battle.sides.map(|side| side.seat);
        let (first, first_edge) = self.forecast(attacker, defender, aids[0]);
        let (second, second_edge) = self.forecast(defender, attacker, aids[1]);
        let hands = self.hidden_strength(attacker) - self.hidden_strength(defender);
        let edge = first_edge - second_edge
            + hands
            + self.weights.hidden_tactics * cards_ahead
            + self.weights.attacker_knows;
        (self.scout.odds(&first, &second, edge), [first.glory, second.glory])
    }

    /// The attacker draws next, so a good card goes on top only for oneself.
    pub(super) fn weigh_bottom_card(&self, offer: &mut impl FnMut(Action, f32)) {
        let merit = self.view.bottom_card().map_or(0.0, |card| self.worths[card.index()] - self.average_card);
        let drawer =
            if self.board.second_action { self.board.turn.next(self.game.players) } else { self.board.turn };
        offer(Action::Return { on_top: false }, 0.0);
        offer(
            Action::Return { on_top: true },
            if drawer == self.seat { merit } else { -merit * self.spite(drawer) },
        );
    }

    pub(super) fn weigh_heimdall(&self, offer: &mut impl FnMut(Action, f32)) {
        offer(Action::Pass, self.bonus_worth(self.game.heimdalls_bonus(self.board, self.seat)));
        for &action in self.legal.iter().filter(|_| self.weights.play_heimdall) {
            if let Action::Heimdall { card } = action {
                offer(
                    action,
                    self.bonus_worth(self.cards[card].ability) - self.weights.hold_heimdall * self.future,
                );
            }
        }
    }

    /// What it would get from holding the help card until the next battle.
    fn bonus_worth(&self, bonus: Ability) -> f32 {
        let Self { game, board, seat, .. } = *self;
        let (squad, warriors) = (&board[seat].squad, self.view.hand().of(Kind::Warrior).len());
        let waits = game.others(board.turn).take_while(|&other| other != seat).count();
        let next_turn = f32::from(self.turns_ahead > 0.0) * (0..waits).fold(1.0, |chance, _| chance * PEACE);
        // After its own attack, the rest of this turn is still to come.
        let phase_b = if seat == board.turn && !board.second_action { 1.0 + next_turn } else { next_turn };
        let fights =
            f32::from(!squad.is_empty()) * (next_turn + (1.0 - next_turn) / (game.players - 1) as f32);
        match bonus {
            Ability::Strength(bonus) => fights * STRENGTH * f32::from(bonus),
            Ability::ExtraDie => fights * DIE,
            Ability::TurnDie => fights * TURNED_DIE,
            Ability::Reroll => fights * REROLL,
            Ability::Favour(favour) => match favour {
                Favour::OwnSquadStrength => fights * STRENGTH * squad.len() as f32,
                Favour::EnemySquadStrength => fights * STRENGTH * USUAL_SQUAD,
                Favour::ChooseSymbol => fights * SYMBOL * f32::from(squad.covering() != Warriors::NONE),
                Favour::DrawMore => phase_b * CARD * f32::from(self.view.deck_size() > 0),
                Favour::SecondAction => phase_b * ACTION,
                Favour::SendFromHand => phase_b * f32::from(game.sendable(self.view.hand()).next().is_some()),
                Favour::Muster => next_turn * WARRIOR * f32::from(warriors >= 2 && squad.len() <= 2),
                Favour::LargerSquad => next_turn * CARD * f32::from(warriors >= 1 && squad.len() == 4),
            },
            _ => 0.0,
        }
    }

    pub(super) fn weigh_sending_from_hand(&self, offer: &mut impl FnMut(Action, f32)) {
        let appraiser = self.appraiser();
        for &action in self.legal {
            offer(
                action,
                match action {
                    Action::SendFromHand { card } => {
                        f32::from(self.cards[card].glory)
                            - self.weights.in_squad * self.future * appraiser.worth(card)
                    }
                    _ => 0.0,
                },
            );
        }
    }
}
