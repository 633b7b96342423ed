//! What a card is, and what a hand comes to, by the cards' numbers and effects.

use crate::games::valhalla::bots::{Expected, Weights};
use crate::games::valhalla::cards::{Card, Change, Design, Eligibility, Kind};
use crate::games::valhalla::dice::{BATTLE_DICE, Dice};
use crate::games::valhalla::odds::{Chances, Shortfall};
use crate::games::valhalla::rules::{Aid, Valhalla};

/// One card. All is 0 for a card that cannot be played in this game, or that the bot is forbidden.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// One of these four is 1.
    pub warrior: f32,
    pub tactic: f32,
    pub thor: f32,
    pub heimdall: f32,
    /// With what its effects add.
    pub glory: f32,
    pub strength: f32,
    /// Its help with the dice, as strength, and the cards that it gains.
    pub dice: f32,
    pub cards: f32,
    /// A tactic's extra dice, free rerolls and turns of a die.
    pub aids: [u8; 3],
    /// A warrior's symbols, and its chance to be activated alone.
    pub symbols: f32,
    pub ease: f32,
    /// Whether a Thor card can help a side of equal size.
    pub helps_equals: f32,
}

impl Traits {
    pub fn of(game: &Valhalla, design: &Design, bans: &Weights) -> Self {
        let is_playable = match design.kind {
            Kind::Warrior => true,
            Kind::Tactic => bans.play_tactics,
            Kind::Thor => bans.play_thor && game.players > 2,
            Kind::Heimdall => bans.play_heimdall && game.asgard,
        };
        if !is_playable {
            return Self::default();
        }
        let (effects, chances) = (Expected::of(design.ability.effects()), Chances::under(game.rules.reroll));
        let [warrior, tactic, thor, heimdall] = Kind::ALL.map(|kind| f32::from(design.kind == kind));
        let gap = chances.gap(Shortfall::of(design.weapons, Dice::NONE));
        let scores = design.kind != Kind::Tactic || game.rules.tactics_score;
        Self {
            warrior,
            tactic,
            thor,
            heimdall,
            glory: f32::from(scores) * f32::from(design.glory) + effects.amount(Change::Glory),
            strength: f32::from(design.strength) + effects.amount(Change::Strength),
            dice: effects.strength() - effects.amount(Change::Strength),
            cards: effects.cards(),
            aids: [Change::Dice, Change::Rerolls, Change::DieTurns]
                .map(|aid| (tactic * effects.amount(aid) + 0.5).min(4.0) as u8),
            symbols: design.weapons.dice().into(),
            ease: warrior * chances.before_rolling(Aid::default()).chance(gap, BATTLE_DICE),
            helps_equals: thor * f32::from(design.requires == Eligibility::FewerOrEqual),
        }
    }
}

/// The sums over one hand.
#[derive(Clone, Copy, Default)]
pub struct Holding {
    pub warriors: f32,
    /// The glory, by the chance to activate it, of the best warrior and of all.
    pub best_warrior: f32,
    pub warrior_glory: f32,
    pub warrior_strength: f32,
    pub warrior_symbols: f32,
    pub tactics: f32,
    pub tactic_glory: f32,
    pub tactic_strength: f32,
    pub tactic_dice: f32,
    /// What all its tactics would do for its dice.
    pub aid: Aid,
    pub thors: f32,
    pub thor_glory: f32,
    pub heimdalls: f32,
}

/// Adds extra dice, free rerolls and turns of a die, up to the most of each that are counted on.
#[inline]
pub fn with_aids(aid: Aid, [dice, rerolls, turns]: [u8; 3]) -> Aid {
    Aid {
        extra_dice: aid.extra_dice.saturating_add_unsigned(dice).min(3),
        free_rerolls: aid.free_rerolls.saturating_add(rerolls).min(2),
        die_turns: aid.die_turns.saturating_add(turns).min(2),
        ..aid
    }
}

impl Holding {
    #[inline]
    pub fn of(cards: impl IntoIterator<Item = Card>, traits: &[Traits]) -> Self {
        cards.into_iter().fold(Self::default(), |holding, card| holding.with(&traits[card.index()]))
    }

    #[inline]
    pub fn with(self, card: &Traits) -> Self {
        let glory = card.ease * card.glory;
        Self {
            warriors: self.warriors + card.warrior,
            best_warrior: if glory > self.best_warrior { glory } else { self.best_warrior },
            warrior_glory: self.warrior_glory + glory,
            warrior_strength: self.warrior_strength + card.ease * card.strength,
            warrior_symbols: self.warrior_symbols + card.symbols,
            tactics: self.tactics + card.tactic,
            tactic_glory: self.tactic_glory + card.tactic * card.glory,
            tactic_strength: self.tactic_strength
                + card.tactic * if card.strength > 0.0 { card.strength } else { 0.0 },
            tactic_dice: self.tactic_dice + card.tactic * card.dice,
            aid: with_aids(self.aid, card.aids),
            thors: self.thors + card.thor,
            thor_glory: self.thor_glory + card.thor * card.glory,
            heimdalls: self.heimdalls + card.heimdall,
        }
    }

    /// The strength that its tactics are good for.
    #[inline]
    pub fn tactic_edge(&self) -> f32 {
        self.tactic_strength + 0.6 * self.tactic_dice
    }
}
