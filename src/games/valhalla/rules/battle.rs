//! A battle: each side's dice and tactics, the winner, and the spoils.

use super::state::Side;
use super::{Action, Board, DICE, Event, Role, Stage, Stance, State, Valhalla, different};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Card, Kind, Moment};
use crate::games::valhalla::dice::{Dice, Face};
use crate::games::valhalla::squad::Warriors;

impl Valhalla {
    pub(super) fn attack(&self, state: &mut State, defender: Seat, observer: &mut impl Observer<Self>) {
        let (attacker, board) = (state.board.turn, &mut state.board);
        let attacking = Stance { seat: attacker, foe: defender, role: Role::Attacker };
        let side =
            |own: Stance| Side { seat: own.seat, aid: self.heimdalls_aid(board, own), ..Side::default() };
        board.battle.sides = [side(attacking), side(attacking.opposite())];
        board.battle.rolling = Role::Attacker;
        observer.event(self, state, Event::Attacked);
        self.open_battle(state, observer);
        state.board.is_help_blank = false;
        self.ask_bystanders_after(state, attacker, observer);
    }

    pub(super) fn roll_unopposed(&self, state: &mut State, seat: Seat, observer: &mut impl Observer<Self>) {
        state.board.battle.sides = [Side { seat, ..Side::default() }; 2];
        self.roll(state, Role::Attacker, observer);
    }

    /// Numbers a battle by its turn, so that a fork meets the same dice in every turn to come.
    pub(super) fn occasion(board: &Board) -> u32 {
        if board.is_ragnarok { 0 } else { 2 * board.turns + u32::from(board.second_action) }
    }

    pub(super) fn roll(&self, state: &mut State, role: Role, observer: &mut impl Observer<Self>) {
        let board = &mut state.board;
        let seat = board.battle[role].seat;
        state.dice = state.luck.stream([DICE, Self::occasion(board), seat.index() as u32]);
        board.battle[role].dice = Dice::roll(board.battle[role].aid.dice(), &mut state.dice);
        board.battle.rolling = role;
        board.ask(seat, Stage::Roll);
        observer.event(self, state, Event::Rolled);
        self.notice_dice(state, observer);
    }

    /// The choices of warriors that one side's dice activate.
    #[inline]
    pub fn activations(&self, board: &Board, role: Role) -> impl Iterator<Item = Warriors> + use<> {
        let side = &board.battle[role];
        board.squad(role).activations(&self.cards, side.dice, side.aid.chooses_symbol)
    }

    /// Lists the activations first and the rerolls last.
    pub(super) fn roll_actions(&self, state: &State, legal: &mut Vec<Action>) {
        let board = &state.board;
        let Side { seat, aid, dice, .. } = board.battle[board.battle.rolling];
        legal.extend(
            self.activations(board, board.battle.rolling).map(|warriors| Action::Activate { warriors }),
        );
        if !board.is_ragnarok {
            legal.extend(different(state.hand(seat).of(Kind::Tactic)).map(|card| Action::Tactic { card }));
        }
        if aid.die_turns > 0 {
            for from in Face::ALL.into_iter().filter(|&face| dice.showing(face) > 0) {
                legal.extend(
                    Face::ALL.into_iter().filter(|&to| to != from).map(|to| Action::TurnDie { from, to }),
                );
            }
        }
        // A free reroll is never worth less now than later, so it is always taken before a bought one.
        if !aid.cannot_reroll {
            self.rerolls.list(dice, aid.free_rerolls > 0, legal);
        }
    }

    pub(super) fn reroll(&self, state: &mut State, kept: Dice, observer: &mut impl Observer<Self>) {
        let role = state.board.battle.rolling;
        let side = &mut state.board.battle[role];
        let free = side.aid.free_rerolls > 0;
        side.aid.free_rerolls -= u8::from(free);
        side.dice = kept + Dice::roll((side.dice - kept).count() - u8::from(!free), &mut state.dice);
        observer.event(self, state, Event::Rerolled { kept, free });
        self.notice_dice(state, observer);
    }

    pub(super) fn turn_die(
        &self,
        state: &mut State,
        from: Face,
        to: Face,
        observer: &mut impl Observer<Self>,
    ) {
        let role = state.board.battle.rolling;
        let side = &mut state.board.battle[role];
        side.aid.die_turns -= 1;
        side.dice = side.dice - Dice::one(from) + Dice::one(to);
        observer.event(self, state, Event::TurnedDie { from, to });
        self.notice_dice(state, observer);
    }

    pub(super) fn play_tactic(&self, state: &mut State, card: Card, observer: &mut impl Observer<Self>) {
        self.play(state, card);
        let (role, seat) = (state.board.battle.rolling, state.board.deciding);
        state.board.battle.tactics.push((role, card));
        let gains = self.aid_from(state, role, card, Moment::Used);
        observer.event(self, state, Event::PlayedTactic { card });
        self.hand_over(state, (role, seat, card), gains, observer);
        self.notice_dice(state, observer);
    }

    /// One side's total if it activates `warriors`.
    pub fn strength(&self, board: &Board, role: Role, warriors: Warriors) -> i16 {
        if warriors == Warriors::NONE {
            return 0;
        }
        let (squad, stance) = (board.squad(role), board.stance(role));
        let of = |place| {
            squad.strength(place, &self.cards) + self.outward_strength(board, stance, squad.cards()[place])[0]
        };
        let own: i16 = warriors.places().map(of).sum();
        own.saturating_add(board.battle[role].aid.strength).max(0)
    }

    pub(super) fn activate(&self, state: &mut State, warriors: Warriors, observer: &mut impl Observer<Self>) {
        let board = &mut state.board;
        let (role, seat) = (board.battle.rolling, board.deciding);
        board.battle[role].activated = warriors;
        board.battle[role].strength = self.strength(board, role, warriors);
        observer.event(self, state, Event::Activated);
        self.trigger_warriors(state, role, warriors, Moment::Used, observer);
        if state.board.is_ragnarok {
            self.send(state, seat, warriors, observer);
            self.ragnarok_from(state, seat.index() + 1, observer);
        } else if role == Role::Attacker {
            self.roll(state, Role::Defender, observer);
        } else {
            self.decide_battle(state, observer);
        }
    }

    /// The least strength with which the defender beats the attacker's total.
    #[inline]
    pub fn strength_to_hold(&self, attacker: &Side) -> i16 {
        let wins_ties = self.rules.ties == Role::Attacker;
        if attacker.activated == Warriors::NONE {
            0
        } else {
            attacker.strength.saturating_add(wins_ties.into())
        }
    }

    fn decide_battle(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let [attacker, defender] = state.board.battle.sides;
        let holds = defender.strength >= self.strength_to_hold(&attacker);
        let winner = if holds { Role::Defender } else { Role::Attacker };
        state.board.battle.winner = winner;
        observer.event(self, state, Event::Won { winner });
        self.close_battle(state, observer);
        while let Some((side, card)) = state.board.battle.tactics.pop() {
            if side == winner && self.rules.tactics_score {
                self.honour(state, state.board.battle[winner].seat, card, observer);
            } else {
                state.board.discards.push(card);
            }
        }
        self.settle_support(state, observer);
        if !holds {
            self.take_shield(&mut state.board, attacker.seat, defender.seat);
            observer.event(self, state, Event::TookShield);
        } else if self.rules.defender_chooses && defender.activated != Warriors::NONE {
            return state.board.ask(defender.seat, Stage::Send);
        }
        self.send_and_end_battle(state, state.board.battle[winner].activated, observer);
    }

    fn take_shield(&self, board: &mut Board, attacker: Seat, defender: Seat) {
        board[defender].shields -= 1;
        board[defender].glory -= i16::from(self.rules.own_shield_glory);
        board[attacker].captured += 1;
        board[attacker].glory += i16::from(self.rules.captured_shield_glory);
    }

    pub(super) fn send_and_end_battle(
        &self,
        state: &mut State,
        warriors: Warriors,
        observer: &mut impl Observer<Self>,
    ) {
        self.send(state, state.board.battle[state.board.battle.winner].seat, warriors, observer);
        if self.asgard { self.call_on_heimdall(state, observer) } else { self.end_battle(state, observer) }
    }

    fn send(&self, state: &mut State, seat: Seat, warriors: Warriors, observer: &mut impl Observer<Self>) {
        let squad = state.board[seat].squad;
        state.board[seat].squad = squad.without(warriors, &self.cards);
        warriors.places().for_each(|place| self.honour(state, seat, squad.cards()[place], observer));
    }

    pub(super) fn end_battle(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        observer.event(self, state, Event::BattleEnded);
        self.end_phase_a(state, observer);
    }
}
