//! Phase A: whom to add, whom to attack, and when to draw. Also whom a winning defender sends.

use arrayvec::ArrayVec;

use super::Mind;
use super::hand::Host;
use super::prospect::Prospect;
use super::worth::Expected;
use crate::engine::Seat;
use crate::games::valhalla::cards::{Card, Change, Kind, Moment};
use crate::games::valhalla::rules::{Action, Aid, Role, Stage, Stance};
use crate::games::valhalla::squad::{Squad, Warriors};

/// Of a larger hand, only so many warriors are looked at as companions for one that is added.
const MOST_COMPANIONS: usize = 12;
/// Cards past this many are mostly those that their holder could not play. Fearing them would reward hoarding.
const TELLING_HAND: usize = 5;
/// The part of the glory left in a squad that Ragnarok can be expected to send.
const SENT_AT_RAGNAROK: f32 = 0.85;

/// What an attack has going for it, whoever the defender is.
struct Attacker {
    prospect: Prospect,
    /// The aid that it was worked out with.
    aid: Aid,
    /// The strength that the tactics in hand are good for.
    tactics: f32,
    /// The worth of the cards that a win sends to Valhalla.
    gain: f32,
}

impl Mind<'_> {
    pub(super) fn weigh_phase_a(&mut self, offer: &mut impl FnMut(Action, f32)) {
        let future = self.future;
        let draw = future * f32::from(self.view.deck_size() > 0);
        self.weigh_additions(offer);
        let mut attacker = None;
        for &action in self.legal {
            match action {
                Action::Attack { defender } => {
                    let own = attacker.get_or_insert_with(|| self.as_attacker(defender));
                    offer(action, self.attack_worth(defender, own));
                }
                // Phase B draws at least as many.
                Action::Draw if self.board.stage == Stage::PhaseA => offer(action, self.weights.draw * draw),
                Action::Pass if self.board.stage == Stage::SecondAction => {
                    offer(action, self.weights.phase_b * draw)
                }
                Action::Pass => offer(action, 0.0),
                _ => {}
            }
        }
    }

    fn weigh_additions(&mut self, offer: &mut impl FnMut(Action, f32)) {
        let squad = self.board[self.seat].squad;
        let (host, is_last) = (Host::new(&squad, self.cards), self.turns_ahead == 0.0);
        let mut newcomers = ArrayVec::<(Card, f32), MOST_COMPANIONS>::new();
        for &action in self.legal {
            match action {
                Action::Add { card } => {
                    let worth = match is_last {
                        true => self.last_worth(&self.joined(squad, card)) - self.last_worth(&squad),
                        false => host.welcome(&self.cards[card], self.cards, self.weights),
                    };
                    if newcomers.try_push((card, worth)).is_err() {
                        offer(action, worth);
                    }
                }
                Action::Replace { card, leaving } => offer(action, self.replacement_worth(card, leaving)),
                _ => break,
            }
        }
        let (most_warriors, most_symbols) = self.game.adding_limits(self.board, self.seat);
        let (added, symbols) =
            if let Stage::Add { added, symbols } = self.board.stage { (added, symbols) } else { (0, 0) };
        let room = self.game.squad_limit(self.board, self.seat).saturating_sub(squad.len());
        let room = room.min(usize::from(most_warriors - added));
        let dice = |index: usize| self.cards[newcomers[index].0].weapons.dice();
        for (index, &(card, mut worth)) in newcomers.iter().enumerate() {
            let (mut taken, mut left) = (1u16 << index, most_symbols.saturating_sub(symbols + dice(index)));
            for _ in 1..if left > 0 { room } else { 0 } {
                let fitting =
                    (0..newcomers.len()).filter(|&other| taken >> other & 1 == 0 && dice(other) <= left);
                let Some(best) = fitting.max_by(|&a, &b| newcomers[a].1.total_cmp(&newcomers[b].1)) else {
                    break;
                };
                (taken, left, worth) =
                    (taken | 1 << best, left - dice(best), worth + newcomers[best].1.max(0.0));
            }
            offer(Action::Add { card }, worth);
        }
    }

    fn replacement_worth(&mut self, card: Card, leaving: Warriors) -> f32 {
        let squad = self.board[self.seat].squad;
        let rest = squad.without(leaving, self.cards);
        if self.turns_ahead == 0.0 {
            return self.last_worth(&self.joined(rest, card)) - self.last_worth(&squad);
        }
        let host = Host::new(&rest, self.cards);
        let welcome = |card| host.welcome(&self.cards[card], self.cards, self.weights);
        welcome(card) - leaving.places().map(|place| welcome(squad.cards()[place])).sum::<f32>()
    }

    /// What a squad is worth once its owner has no turn left: its roll at Ragnarok, and a little as a guard.
    fn last_worth(&mut self, squad: &Squad) -> f32 {
        let glory = self.scout.prospect(squad, Aid::default(), self.cards).glory;
        glory * if self.game.rules.ragnarok { 1.0 } else { self.weights.guard }
    }

    /// The strength that its own tactics are good for, and what it gains by winning with them.
    fn tactics_in_hand(&self, stance: Stance) -> (f32, f32) {
        let (mut strength, mut gain) = (0.0, 0.0);
        for &card in self.view.hand().of(Kind::Tactic).iter().filter(|_| self.weights.play_tactics) {
            let effects = Expected::from_gains(self.game.gains(self.board, stance, card, Moment::Used));
            let of_dice =
                [Change::Dice, Change::Rerolls, Change::DieTurns].map(|change| effects.amount(change));
            let dice = of_dice.iter().sum::<f32>() - effects.amount(Change::NoRerolls);
            strength += (effects.amount(Change::Strength) + self.weights.dice_tactics * dice).max(0.0);
            gain += (self.tactic_glory(card) - self.tactic_cost(card)).max(0.0);
        }
        (strength, gain)
    }

    #[inline]
    pub(super) fn tactic_glory(&self, card: Card) -> f32 {
        f32::from(self.game.rules.tactics_score) * f32::from(self.cards[card].glory)
    }

    #[inline]
    pub(super) fn tactic_cost(&self, card: Card) -> f32 {
        self.weights.hold_tactic * self.future * self.holds[card.index()]
    }

    /// The part of its glory that `seat` gains by sending a warrior now, since it might have gone later.
    #[inline]
    pub(super) fn gain_by_sending(&self, seat: Seat, expected: f32) -> f32 {
        if super::has_last_turn(self.game, self.board, seat) {
            return 1.0 - self.weights.in_squad;
        }
        if !self.game.rules.ragnarok {
            return 1.0;
        }
        let squad = &self.board[seat].squad;
        let rest = f32::from(squad.glory(squad.all(), self.cards)) - expected;
        (SENT_AT_RAGNAROK * rest / expected.max(1.0)).clamp(0.1, 1.0)
    }

    /// One side's prospect, and its strength from elsewhere than its hand.
    #[inline(always)]
    pub(super) fn forecast(&mut self, stance: Stance, aid: Aid) -> (Prospect, f32) {
        let prospect = self.scout.prospect(&self.board[stance.seat].squad, aid, self.cards);
        (prospect, f32::from(aid.strength) + prospect.feud(self.game, self.board, stance))
    }

    #[inline]
    pub(super) fn hidden_strength(&self, seat: Seat) -> f32 {
        self.weights.hidden_tactics * self.view.hand_size(seat).min(TELLING_HAND) as f32
    }

    /// Worked out against one `defender`, since it is seldom different against another.
    fn as_attacker(&mut self, defender: Seat) -> Attacker {
        let stance = Stance { seat: self.seat, foe: defender, role: Role::Attacker };
        let aid = self.game.opening_aid(self.board, stance);
        let prospect = self.scout.prospect(&self.board[self.seat].squad, aid, self.cards);
        let (tactics, gain) = self.tactics_in_hand(stance);
        Attacker {
            prospect,
            aid,
            tactics,
            gain: gain + prospect.glory * self.gain_by_sending(self.seat, prospect.glory),
        }
    }

    #[inline]
    fn attack_worth(&mut self, defender: Seat, attacker: &Attacker) -> f32 {
        let Self { game, board, seat, weights, .. } = *self;
        let stance = Stance { seat, foe: defender, role: Role::Attacker };
        let (aid, other) = (game.opening_aid(board, stance), stance.opposite());
        let changed = (Aid { strength: attacker.aid.strength, ..aid } != attacker.aid)
            .then(|| self.scout.prospect(&board[seat].squad, aid, self.cards));
        let own = changed.as_ref().unwrap_or(&attacker.prospect);
        let own_edge = f32::from(aid.strength) + own.feud(game, board, stance);
        let (theirs, their_edge) = self.forecast(other, game.opening_aid(board, other));
        let edge = own_edge + attacker.tactics - their_edge - self.hidden_strength(defender);
        let (odds, spite) = (self.scout.odds(own, &theirs, edge), self.spite(defender));
        let shield =
            f32::from(game.rules.captured_shield_glory) + spite * f32::from(game.rules.own_shield_glory);
        let mut won = attacker.gain + shield;
        if board.turns_left.is_none() {
            won -= weights.exposure * self.future * f32::from(board[seat].shields > 0);
            if board[defender].shields == 1 {
                won += weights.ending * (f32::from(game.lead(board, seat)) + own.glory + shield);
            }
        }
        let lost = spite * theirs.glory * self.gain_by_sending(defender, theirs.glory) + weights.setback;
        weights.attack * odds * won - (1.0 - odds) * lost
    }

    pub(super) fn weigh_sending(&self, offer: &mut impl FnMut(Action, f32)) {
        let (squad, cards, weights) = (&self.board[self.seat].squad, self.cards, self.weights);
        let worth_of_sending = |place: usize| {
            let (glory, strength) =
                (f32::from(cards[squad.cards()[place]].glory), squad.strength(place, cards));
            (1.0 - weights.in_squad) * glory - weights.guard * self.future * f32::from(strength)
        };
        for &action in self.legal {
            if let Action::Send { warriors } = action {
                offer(action, warriors.places().map(worth_of_sending).sum());
            }
        }
    }
}
