//! Thor's Support, and Heimdall.

use super::Mind;
use super::worth::{CARD, Expected, STRENGTH};
use crate::games::valhalla::cards::{Card, Change, Effect, Favour, Kind, Moment, Thing, What, Whose};
use crate::games::valhalla::rules::{Action, Aid, Gain, Role};
use crate::games::valhalla::squad::Warriors;

/// What each of Heimdall's bonuses is worth if it is used: one more warrior, a second action.
const WARRIOR: f32 = 1.8;
const ACTION: f32 = 1.5;
/// The same in a battle: an extra die, a turned die, a free reroll, a chosen symbol.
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
            let gains = |moment| game.gains(board, board.stance(side), card, moment);
            let [own, theirs] = gains(Moment::Used);
            aids[side as usize] = aids[side as usize].with(own);
            aids[side.other() as usize] = aids[side.other() as usize].with(theirs);
            let [helped, foe] = [side, side.other()].map(|role| self.spite(seats[role as usize]));
            let cards = |own: Gain, theirs: Gain| {
                f32::from(
                    own[Change::Draw] - own[Change::Discard] + own[Change::Steal] - theirs[Change::Steal],
                )
            };
            let cards_ahead = cards(own, theirs) - cards(theirs, own);
            let gift = helped * cards(own, theirs) + foe * cards(theirs, own);
            let (odds, _) =
                self.battle_odds(aids, if side == Role::Attacker { cards_ahead } else { -cards_ahead });
            let wins = if side == Role::Attacker { odds } else { 1.0 - odds };
            let mut scored = f32::from(design.glory) * wins + f32::from(own[Change::Glory]);
            if self.cards.has_triggers {
                let [won, lost] =
                    [Moment::Won, Moment::Lost].map(|moment| f32::from(gains(moment)[0][Change::Glory]));
                let at_end = design.ability.effects().iter().filter(|effect| effect.when == Moment::End);
                scored += wins * (won + Expected::of(at_end).spoils()) + (1.0 - wins) * lost;
            }
            let cost = (weights.hold_thor * self.worths[card.index()] + gift * CARD) * self.future;
            offer(action, scored - cost - (odds - unaided) * (attacker - defender));
        }
    }

    /// The attacker's chance as a bystander sees it, and the glory that each side would send.
    fn battle_odds(&mut self, aids: [Aid; 2], cards_ahead: f32) -> (f32, [f32; 2]) {
        let [attacker, defender] = self.board.battle.sides.map(|side| side.seat);
        let (first, first_edge) = self.forecast(self.board.stance(Role::Attacker), aids[0]);
        let (second, second_edge) = self.forecast(self.board.stance(Role::Defender), aids[1]);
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
        offer(
            Action::Pass,
            self.game.heimdalls_card(self.board, self.seat).map_or(0.0, |card| self.bonus_worth(card)),
        );
        for &action in self.legal.iter().filter(|_| self.weights.play_heimdall) {
            if let Action::Heimdall { card } = action {
                offer(action, self.bonus_worth(card) - self.weights.hold_heimdall * self.future);
            }
        }
    }

    /// What it would get from holding the help card until the next battle.
    fn bonus_worth(&self, card: Card) -> f32 {
        let Self { game, board, seat, .. } = *self;
        let (squad, warriors) = (&board[seat].squad, self.view.hand().of(Kind::Warrior).len());
        let waits = game.others(board.turn).take_while(|&other| other != seat).count();
        let next_turn = f32::from(self.turns_ahead > 0.0) * (0..waits).fold(1.0, |chance, _| chance * PEACE);
        // After its own attack, the rest of this turn is still to come.
        let phase_b = if seat == board.turn && !board.second_action { 1.0 + next_turn } else { next_turn };
        let fights =
            f32::from(!squad.is_empty()) * (next_turn + (1.0 - next_turn) / (game.players - 1) as f32);
        let worth = |effect: &Effect| match effect.what {
            What::Change(change) => {
                let size = match effect.each.filter(|count| count.thing == Thing::Cards(Kind::Warrior)) {
                    Some(count) if count.whose == Whose::Opponents => Some(USUAL_SQUAD),
                    count => count.map(|_| squad.len() as f32),
                };
                // The help card moves after one battle.
                let when = if effect.when == Moment::BeforeBattle { Moment::Shown } else { effect.when };
                let expected =
                    Expected::of([&Effect { when, each: effect.each.filter(|_| size.is_none()), ..*effect }]);
                let amount = expected.amount(change) * size.unwrap_or(1.0);
                match change {
                    Change::Strength => fights * STRENGTH * amount,
                    Change::Dice => fights * DIE * amount,
                    Change::DieTurns => fights * TURNED_DIE * amount,
                    Change::Rerolls => fights * REROLL * amount,
                    _ => fights * expected.worth() * size.unwrap_or(1.0),
                }
            }
            What::Favour(favour) => match favour {
                Favour::ChooseSymbol => fights * SYMBOL * f32::from(squad.covering() != Warriors::NONE),
                Favour::DrawMore => phase_b * CARD * f32::from(self.view.deck_size() > 0),
                Favour::SecondAction => phase_b * ACTION,
                Favour::SendFromHand => phase_b * f32::from(game.sendable(self.view.hand()).next().is_some()),
                Favour::Muster => next_turn * WARRIOR * f32::from(warriors >= 2 && squad.len() <= 2),
                Favour::LargerSquad => next_turn * CARD * f32::from(warriors >= 1 && squad.len() == 4),
            },
            What::Cover(..) => 0.0,
        };
        self.cards[card].ability.effects().iter().map(worth).sum()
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
