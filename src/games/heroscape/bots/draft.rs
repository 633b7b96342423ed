//! Which card to draft.

use super::precomputed::Precomputed;
use crate::engine::{Decision, Stream};
use crate::games::heroscape::content::{CardId, footprint};
use crate::games::heroscape::rules::{Action, Field, Heroscape};

/// What a card gains, as a part of its worth, from a partner in its own army and from one that an enemy holds,
/// who then cannot have it.
const OWN_PARTNER: f32 = 0.25;
const ENEMY_PARTNER: f32 = 0.08;
/// A marker moves a whole squad but only one hero, so each figure past the first adds this part.
const SQUAD: f32 = 0.08;
/// A unique card may be gone by the next pick.
const SCARCE: f32 = 0.05;
/// How far a card's worth follows its blows against the enemies' cards, and theirs against it.
const MATCHUP: f32 = 0.25;
/// The defense and the attack that those are compared with.
const USUAL_DICE: u8 = 3;
/// Players differ in taste, so a card's worth varies by up to this part either way at each pick.
const TASTE: f32 = 0.15;

/// The index of the pick whose worth is furthest above what its points would buy elsewhere.
pub(super) fn pick(
    precomputed: &Precomputed,
    decision: &Decision<'_, Heroscape>,
    chance: &mut Stream,
) -> usize {
    let Decision { game, seat, view, legal } = *decision;
    let field = game.field(view.position);
    let units = || {
        legal.iter().filter_map(|action| if let Action::Draft { unit } = *action { Some(unit) } else { None })
    };
    let price = |unit: CardId| f32::from(game.unit(unit).points);
    let usual_rate = units().map(|unit| plain_worth(precomputed, game, unit)).sum::<f32>()
        / units().map(price).sum::<f32>();
    let (points, cheapest) =
        (field.points_to_spend(seat) as f32, units().map(price).fold(f32::MAX, f32::min));
    let surplus = |unit: CardId| {
        let taste = 1.0 + TASTE * (chance.below(201) as f32 / 100.0 - 1.0);
        let left = if field.must_still_draft(seat, unit) { points } else { points - price(unit) };
        let wasted = if left < cheapest { left } else { 0.0 };
        taste * worth_here(precomputed, field, unit) - usual_rate * (price(unit) + wasted)
    };
    super::first_best(units().map(surplus))
}

fn plain_worth(precomputed: &Precomputed, game: &Heroscape, unit: CardId) -> f32 {
    let figures = f32::from(game.unit(unit).figures);
    precomputed.traits(unit).worth.figure * figures * (1.0 + SQUAD * (figures - 1.0))
}

/// A card's worth to the seat that picks, beside the cards that have been taken.
fn worth_here(precomputed: &Precomputed, field: Field<'_>, id: CardId) -> f32 {
    let (game, position, seat) = (field.game, field.position, field.position.seat);
    let unit = game.unit(id);
    let holds_partner = |own: bool| {
        position.cards.iter().any(|card| (card.owner == seat) == own && unit.partners.contains(&card.unit))
    };
    let bonuses = [
        (holds_partner(true), OWN_PARTNER),
        (unit.unique && holds_partner(false), ENEMY_PARTNER),
        (unit.unique, SCARCE),
    ];
    let bonus: f32 = bonuses.iter().filter(|bonus| bonus.0).map(|bonus| bonus.1).sum();

    let wounds =
        |attack: u8, defense: u8| precomputed.blows.blow(attack.max(1), defense, 2, false).wounds.max(0.02);
    let (mut edge, mut enemies) = (0.0, 0.0);
    for card in position.cards.iter().filter(|card| card.owner != seat) {
        let (other, weight) = (game.unit(card.unit), card.figures.len() as f32);
        // Each ratio is this card's against a usual card's, so an enemy that is hard on every card changes nothing.
        let dealt = wounds(unit.attack, other.defense) / wounds(USUAL_DICE, other.defense);
        let dealt = dealt * wounds(USUAL_DICE, USUAL_DICE) / wounds(unit.attack, USUAL_DICE);
        let taken = wounds(other.attack, unit.defense) / wounds(other.attack, USUAL_DICE);
        let taken = taken * wounds(USUAL_DICE, USUAL_DICE) / wounds(USUAL_DICE, unit.defense);
        edge += weight * (dealt / taken - 1.0).clamp(-1.0, 1.0);
        enemies += weight;
    }

    let own = position.cards.iter().filter(|card| card.owner == seat);
    let used: usize = own.map(|card| footprint(game.unit(card.unit)) * usize::from(card.copies)).sum();
    let room = game.zones[seat.index()].len().saturating_sub(used);
    let needed = footprint(unit);
    let fitting = if needed <= room { 1.0 } else { room as f32 / needed as f32 };
    let can_enter = needed > 0 || unit.powers.the_drop.is_some() || holds_partner(true);
    plain_worth(precomputed, game, id)
        * (1.0 + bonus + MATCHUP * edge / f32::max(enemies, 1.0))
        * fitting
        * f32::from(can_enter)
}
