//! What a card is worth: which to draft, keep and discard, and how a warrior fits a squad.

use super::worth::{Expected, STRENGTH};
use super::{Mind, Weights};
use crate::games::valhalla::cards::{Card, Cards, Change, Design, Kind};
use crate::games::valhalla::dice::{BATTLE_DICE, Dice};
use crate::games::valhalla::need::Cover;
use crate::games::valhalla::rules::{Action, Rules};
use crate::games::valhalla::squad::{LARGEST_SQUAD, Squad};

/// The part of a die that each [`Cover`] saves on a symbol.
const SAVED: [f32; 4] = [0.6, 0.3, 0.7, 1.0];
/// The weights were fitted on tactics of 1 glory that are as good as this much strength.
const FITTED_TACTICS: [f32; 2] = [2.0, 3.0];
/// The symbols of one weapon that a Warrior of Asgard can expect to meet besides those in the squad.
const SYMBOLS_TO_COME: f32 = 0.5;
/// Warriors that one turn brings from hand, on average.
const ADDED_A_TURN: f32 = 0.8;

/// What a tactic's effects are worth in hand: as a share of a usual tactic's, and by the weights for each kind.
fn usefulness(design: &Design, weights: &Weights) -> (f32, f32) {
    let (effects, [least, most]) = (Expected::of(design.ability.effects()), FITTED_TACTICS);
    let strength =
        (effects.strength() + (effects.spoils() - effects.amount(Change::Glory)) / STRENGTH).max(-most);
    let bonus = weights.keep_strength * effects.amount(Change::Strength)
        + weights.keep_reroll * effects.amount(Change::Rerolls)
        + weights.keep_extra_die * (effects.amount(Change::Dice) + effects.cards())
        + weights.keep_turn_die * effects.amount(Change::DieTurns);
    ((strength / least).min(1.0) + (strength - most).max(0.0) / (2.0 * least), bonus)
}

/// What is given up by playing a tactic now. One that is all glory only waits for a battle that looks won.
pub(super) fn held_worth(design: &Design, weights: &Weights, rules: &Rules) -> f32 {
    let (share, bonus) = usefulness(design, weights);
    match rules.tactics_score {
        true => (weights.keep_tactic * share.min(1.0) + bonus).max(design.glory.into()),
        false => bonus.max(0.0),
    }
}

pub(super) fn printed_worth(design: &Design, weights: &Weights) -> f32 {
    let (glory, effects) = (f32::from(design.glory), Expected::of(design.ability.effects()));
    let in_all = glory + effects.amount(Change::Glory);
    match design.kind {
        Kind::Warrior => {
            let added = weights.add_glory * glory + weights.add_strength * f32::from(design.strength);
            weights.keep_warrior + weights.keep_fit * added
                - weights.keep_symbols * f32::from(design.weapons.dice())
        }
        Kind::Tactic => {
            let (share, bonus) = usefulness(design, weights);
            f32::from(weights.play_tactics)
                * (weights.keep_tactic * (0.5 * (in_all + share)) + bonus).max(0.0)
        }
        Kind::Thor => f32::from(weights.play_thor) * weights.keep_thor * in_all,
        Kind::Heimdall => f32::from(weights.play_heimdall) * weights.keep_heimdall,
    }
}

/// What a squad has to offer a newcomer, and wants from one.
pub(super) struct Host<'a> {
    squad: &'a Squad,
    symbols: Dice,
    dice: u8,
    /// Whether some ability in it depends on who joins.
    is_choosy: bool,
}

impl<'a> Host<'a> {
    #[inline]
    pub fn new(squad: &'a Squad, cards: &Cards) -> Self {
        let mut host = Self { squad, symbols: Dice::NONE, dice: 0, is_choosy: false };
        for design in squad.cards().iter().map(|&card| &cards[card]) {
            host.symbols += design.weapons.exact;
            host.dice += design.weapons.dice();
            host.is_choosy |= design.ability.looks_inward() || design.ability.cover().is_some();
        }
        host
    }

    /// What `newcomer` adds beyond its printed numbers: abilities, its own and others', less clashing dice.
    #[inline]
    pub fn fit(&self, newcomer: &Design, cards: &Cards, weights: &Weights) -> f32 {
        let clashes = weights.clash * f32::from(self.symbols.clashes(newcomer.weapons.exact));
        if !self.is_choosy && newcomer.ability.is_none() {
            return -clashes;
        }
        let members = || self.squad.cards().iter().map(|&card| &cards[card]);
        let joined = || members().chain([newcomer]);
        let saved = |cover: Cover, symbols: f32| {
            SAVED[cover as usize] * if cover == Cover::One { symbols.min(1.0) } else { symbols }
        };
        let others = Expected::of(newcomer.ability.not_inward());
        let mut strength = f32::from(newcomer.ability.strength_among(newcomer, joined())) + others.strength();
        let mut covered = newcomer.ability.cover().map_or(0.0, |(cover, weapon)| {
            saved(cover, f32::from(self.symbols.showing(weapon)) + SYMBOLS_TO_COME)
        });
        for member in members().filter(|_| self.is_choosy) {
            let ability = &member.ability;
            strength += f32::from(
                ability.strength_among(member, joined()) - ability.strength_among(member, members()),
            );
            if let Some((cover, weapon)) = ability.cover() {
                covered += saved(cover, newcomer.weapons.exact.showing(weapon).into());
            }
        }
        weights.add_strength * strength + weights.cover * covered - clashes
            + weights.add_glory * others.spoils()
    }

    /// The worth of adding `newcomer` while there is time to make use of it.
    #[inline]
    pub fn welcome(&self, newcomer: &Design, cards: &Cards, weights: &Weights) -> f32 {
        let printed = weights.add_glory * f32::from(newcomer.glory)
            + weights.add_strength * f32::from(newcomer.strength);
        let crowd = (self.dice + newcomer.weapons.dice()).saturating_sub(BATTLE_DICE - 2);
        (printed + self.fit(newcomer, cards, weights)) / (1.0 + weights.crowding * f32::from(crowd))
    }
}

/// Appraises cards for one hand.
pub(super) struct Appraiser<'a> {
    mind: &'a Mind<'a>,
    host: Host<'a>,
    /// The part of a warrior's worth that is left, given those in hand and the turns to play them in.
    appetite: f32,
}

impl Appraiser<'_> {
    #[inline]
    pub fn worth(&self, card: Card) -> f32 {
        let Mind { game, cards, weights, worths, .. } = *self.mind;
        let (design, printed) = (&cards[card], worths[card.index()]);
        match design.kind {
            Kind::Warrior => {
                self.appetite * (printed + weights.keep_fit * self.host.fit(design, cards, weights))
            }
            Kind::Thor if game.players == 2 => 0.0,
            Kind::Heimdall if !game.asgard => 0.0,
            _ => printed,
        }
    }
}

impl Mind<'_> {
    #[inline]
    pub(super) fn appraiser(&self) -> Appraiser<'_> {
        let warriors = self.view.hand().of(Kind::Warrior).len() as f32;
        let playable = (ADDED_A_TURN * self.turns_ahead + 1.0 - warriors).clamp(0.2, 1.0);
        let host = Host::new(&self.board[self.seat].squad, self.cards);
        Appraiser { mind: self, host, appetite: playable / (1.0 + self.weights.glut * warriors) }
    }

    #[inline]
    pub(super) fn weigh_cards(&self, offer: &mut impl FnMut(Action, f32)) {
        let appraiser = self.appraiser();
        for &action in self.legal {
            match action {
                Action::Keep { card } => offer(action, appraiser.worth(card)),
                Action::Draft { card } => {
                    offer(action, appraiser.host.welcome(&self.cards[card], self.cards, self.weights))
                }
                Action::Discard { card } => offer(action, -appraiser.worth(card)),
                _ => {}
            }
        }
    }

    /// The squad with `card` in it, if there is room.
    pub(super) fn joined(&self, mut squad: Squad, card: Card) -> Squad {
        if squad.len() < LARGEST_SQUAD {
            squad.add(card, self.cards);
        }
        squad
    }
}
