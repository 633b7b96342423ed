//! What cards' effects come to on the board, and carrying them out.

use std::ops::Index;

use super::{Aid, Board, DISCARD, Event, Role, STEAL, State, Valhalla};
use crate::engine::{Observer, Seat};
use crate::games::valhalla::cards::{Card, Change, Count, Kind, Moment, Place, Thing, What, Whose};
use crate::games::valhalla::dice::{Dice, Face, MOST_DICE};
use crate::games::valhalla::squad::Warriors;

/// No effect takes a player's glory further from 0, so that leads cannot overflow.
const MOST_GLORY: i16 = 5_000;

/// A player's place in a battle, which need not have begun.
#[derive(Clone, Copy)]
pub struct Stance {
    pub seat: Seat,
    pub foe: Seat,
    pub role: Role,
}

impl Stance {
    #[inline]
    pub fn opposite(self) -> Self {
        Self { seat: self.foe, foe: self.seat, role: self.role.other() }
    }
}

/// How much of each [`Change`] one side gets.
#[derive(Clone, Copy, Default)]
pub struct Gain([i16; Change::COUNT]);

impl Index<Change> for Gain {
    type Output = i16;

    #[inline]
    fn index(&self, change: Change) -> &i16 {
        &self.0[change as usize]
    }
}

impl Aid {
    /// With the part of `gain` that bears on a battle.
    #[inline]
    pub fn with(mut self, gain: Gain) -> Self {
        let plus = |own: u8, change| (i16::from(own) + gain[change]).clamp(0, u8::MAX.into()) as u8;
        self.strength = self.strength.saturating_add(gain[Change::Strength]);
        self.extra_dice = (i16::from(self.extra_dice) + gain[Change::Dice]).clamp(-99, 99) as i8;
        self.free_rerolls = plus(self.free_rerolls, Change::Rerolls);
        self.die_turns = plus(self.die_turns, Change::DieTurns);
        self.cannot_reroll |= gain[Change::NoRerolls] > 0;
        self
    }
}

impl Board {
    #[inline]
    pub fn stance(&self, role: Role) -> Stance {
        Stance { seat: self.battle[role].seat, foe: self.battle[role.other()].seat, role }
    }
}

impl Valhalla {
    /// What `card` gives its own side at `moment`, and what it gives the opponent.
    #[inline]
    pub fn gains(&self, board: &Board, stance: Stance, card: Card, moment: Moment) -> [Gain; 2] {
        let mut gains = [Gain::default(); 2];
        for effect in self.cards[card].ability.effects().iter().filter(|effect| effect.when == moment) {
            if let What::Change(change) = effect.what
                && !(board.is_ragnarok && effect.needs_battle())
            {
                gains[usize::from(effect.on_opponent)].0[change as usize] +=
                    effect.size(|count| self.count(board, stance, card, moment, count));
            }
        }
        gains
    }

    /// What an activated warrior adds to its own side beyond `Squad::strength`, and to the opponent's.
    #[inline]
    pub fn outward_strength(&self, board: &Board, stance: Stance, card: Card) -> [i16; 2] {
        let mut strengths = [0; 2];
        for effect in self.cards[card].ability.outward() {
            strengths[usize::from(effect.on_opponent)] +=
                effect.size(|count| self.count(board, stance, card, Moment::Used, count));
        }
        strengths
    }

    fn count(&self, board: &Board, stance: Stance, card: Card, moment: Moment, count: Count) -> i16 {
        let cards = &self.cards;
        let is_there = match count.place {
            Place::Squad => cards[card].kind == Kind::Warrior,
            Place::Valhalla => moment == Moment::End,
        };
        let (bearer, design) = (is_there.then(|| &cards[card]), |&card: &Card| &cards[card]);
        let of = |seat: Seat| match (count.thing, count.place) {
            (Thing::Shields, _) => board[seat].shields.into(),
            (Thing::CapturedShields, _) => board[seat].captured.into(),
            (Thing::Attacking, _) => (stance.role == Role::Attacker).into(),
            (Thing::Lead, _) => self.lead(board, seat),
            (_, Place::Squad) => count.among(board[seat].squad.cards().iter().map(design), bearer),
            (_, Place::Valhalla) => {
                let own = board.valhalla.iter().filter(|entry| entry.0 == seat);
                count.among(own.map(|entry| design(&entry.1)), bearer)
            }
        };
        match count.whose {
            Whose::Own | Whose::Others => of(stance.seat),
            Whose::Opponents => of(stance.foe),
            Whose::Difference => of(stance.seat) - of(stance.foe),
        }
    }

    /// Gives both sides what `card` does for their dice and strength, and returns all its gains.
    pub(super) fn aid_from(&self, state: &mut State, role: Role, card: Card, moment: Moment) -> [Gain; 2] {
        let mut gains = self.gains(&state.board, state.board.stance(role), card, moment);
        if moment == Moment::Used && self.cards[card].kind == Kind::Warrior {
            // It is in the total already.
            gains[0].0[Change::Strength as usize] = 0;
        }
        let is_rolling =
            moment == Moment::Shown || (moment, self.cards[card].kind) == (Moment::Used, Kind::Tactic);
        let battle = &mut state.board.battle;
        battle[role].aid = battle[role].aid.with(gains[0]);
        if is_rolling && gains[0][Change::Dice] != 0 {
            self.change_dice(state, role, gains[0][Change::Dice]);
        }
        let foe = &mut state.board.battle[role.other()];
        foe.aid = foe.aid.with(gains[1]);
        if foe.activated != Warriors::NONE {
            foe.strength = foe.strength.saturating_add(gains[1][Change::Strength]).max(0);
        }
        gains
    }

    fn change_dice(&self, state: &mut State, role: Role, more: i16) {
        let dice = &mut state.board.battle[role].dice;
        *dice += Dice::roll(more.clamp(0, (MOST_DICE - dice.count()).into()) as u8, &mut state.dice);
        for _ in 0..(-more).min(dice.count().into()) {
            let at_random = dice.faces().nth(state.dice.below(dice.count().into()));
            *dice -= Dice::one(at_random.filter(|_| dice.showing(Face::X) == 0).unwrap_or(Face::X));
        }
    }

    /// Moves the cards and the glory among `gains`. `owner` is who played the card.
    #[inline]
    pub(super) fn hand_over(
        &self,
        state: &mut State,
        (role, owner, card): (Role, Seat, Card),
        gains: [Gain; 2],
        observer: &mut impl Observer<Self>,
    ) {
        if !self.cards[card].ability.acts() {
            return;
        }
        let own = state.board.stance(role);
        for (gain, Stance { seat, foe, .. }, scorer) in
            [(gains[0], own, owner), (gains[1], own.opposite(), own.foe)]
        {
            for _ in 0..gain[Change::Discard] {
                let Some(card) = self.take_at_random(state, seat, DISCARD) else { break };
                state.board.discards.push(card);
                observer.event(self, state, Event::Discarded { seat, card });
            }
            for _ in 0..gain[Change::Draw] {
                let Some(card) = state.deck.pop() else { break };
                state.hands[seat.index()].add(card, &self.cards);
                observer.event(self, state, Event::Gained { seat, card, from: None });
            }
            for _ in 0..gain[Change::Steal] {
                let Some(card) = self.take_at_random(state, foe, STEAL) else { break };
                state.hands[seat.index()].add(card, &self.cards);
                observer.event(self, state, Event::Gained { seat, card, from: Some(foe) });
            }
            self.add_glory(state, scorer, card, gain[Change::Glory], observer);
        }
    }

    fn take_at_random(&self, state: &mut State, seat: Seat, purpose: u32) -> Option<Card> {
        let hand = Some(&mut state.hands[seat.index()]).filter(|hand| !hand.is_empty())?;
        let key = [purpose, Self::occasion(&state.board), seat.index() as u32, hand.len() as u32];
        let card = hand[state.luck.stream(key).below(hand.len())];
        hand.take(card, &self.cards);
        Some(card)
    }

    fn add_glory(
        &self,
        state: &mut State,
        seat: Seat,
        card: Card,
        glory: i16,
        observer: &mut impl Observer<Self>,
    ) {
        let own = &mut state.board[seat].glory;
        let glory = glory.clamp((-MOST_GLORY - *own).min(0), (MOST_GLORY - *own).max(0));
        if glory != 0 {
            *own += glory;
            observer.event(self, state, Event::GainedGlory { seat, card, glory });
        }
    }

    /// Carries out what a card that is on the table does at `moment`.
    fn trigger(
        &self,
        state: &mut State,
        (role, owner, card): (Role, Seat, Card),
        moment: Moment,
        observer: &mut impl Observer<Self>,
    ) {
        let ability = &self.cards[card].ability;
        if ability.acts_at(moment) || (moment == Moment::Used && ability.looks_outward()) {
            let gains = self.aid_from(state, role, card, moment);
            let acts = |gain: &Gain| gain.0.iter().any(|&amount| amount != 0);
            if gains.iter().any(acts) {
                observer.event(self, state, Event::Triggered { seat: owner, card });
            }
            self.hand_over(state, (role, owner, card), gains, observer);
        }
    }

    /// The same for some of one side's warriors.
    #[inline]
    pub(super) fn trigger_warriors(
        &self,
        state: &mut State,
        role: Role,
        warriors: Warriors,
        moment: Moment,
        observer: &mut impl Observer<Self>,
    ) {
        if self.cards.has_triggers {
            let (seat, squad) = (state.board.battle[role].seat, *state.board.squad(role));
            for place in warriors.places() {
                self.trigger(state, (role, seat, squad.cards()[place]), moment, observer);
            }
        }
    }

    /// As a battle is declared: Heimdall's bonus, and then each side's warriors.
    pub(super) fn open_battle(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        for role in Role::BOTH {
            let seat = state.board.battle[role].seat;
            if let Some(card) = self.heimdalls_card(&state.board, seat) {
                let gains = self.gains(&state.board, state.board.stance(role), card, Moment::BeforeBattle);
                self.hand_over(state, (role, seat, card), gains, observer);
            }
            self.trigger_warriors(state, role, state.board.squad(role).all(), Moment::BeforeBattle, observer);
        }
    }

    /// Lets each warrior whose symbols the dice show for the first time act on them.
    #[inline]
    pub(super) fn notice_dice(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        let role = state.board.battle.rolling;
        if !self.cards.has_triggers {
            return;
        }
        loop {
            let (side, squad) = (state.board.battle[role], state.board.squad(role));
            let is_new = |&place: &usize| {
                let warrior = &self.cards[squad.cards()[place]];
                !side.shown.has(place)
                    && warrior.ability.acts_at(Moment::Shown)
                    && warrior.weapons.is_met_by(side.dice)
            };
            let Some(place) = squad.all().places().find(is_new) else { break };
            state.board.battle[role].shown.0 |= 1 << place;
            self.trigger_warriors(state, role, Warriors(1 << place), Moment::Shown, observer);
        }
    }

    /// Once a battle is decided: every card that took part, on the attacker's side first.
    #[inline]
    pub(super) fn close_battle(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        for role in Role::BOTH.into_iter().filter(|_| self.cards.has_triggers) {
            let moment = if role == state.board.battle.winner { Moment::Won } else { Moment::Lost };
            let side = state.board.battle[role];
            self.trigger_warriors(state, role, side.activated, moment, observer);
            for index in 0..state.board.battle.tactics.len() {
                if let (own, card) = state.board.battle.tactics[index]
                    && own == role
                {
                    self.trigger(state, (role, side.seat, card), moment, observer);
                }
            }
            for support in
                state.board.battle.support.clone().into_iter().filter(|support| support.side == role)
            {
                self.trigger(state, (role, support.giver, support.card), moment, observer);
            }
            if let Some(card) = self.heimdalls_card(&state.board, side.seat) {
                self.trigger(state, (role, side.seat, card), moment, observer);
            }
        }
    }

    /// The glory that cards in Valhalla give at the end. All of it is worked out before any is added.
    pub(super) fn add_final_glory(&self, state: &mut State, observer: &mut impl Observer<Self>) {
        if !self.cards.has_triggers {
            return;
        }
        let board = state.board.clone();
        for &(seat, card) in &board.valhalla {
            let [gain, _] =
                self.gains(&board, Stance { seat, foe: seat, role: Role::Attacker }, card, Moment::End);
            self.add_glory(state, seat, card, gain[Change::Glory], observer);
        }
    }
}
