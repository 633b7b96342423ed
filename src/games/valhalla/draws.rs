//! Valhalla's deck as `norn cards` sees it: the cards, the draws, and what becomes of each card.

use super::cards::{Card, Change, Kind, MOST_BONUS, MOST_NUMBER, What};
use super::rules::{Event, OPENING_DISCARDS, Stage, State, Valhalla};
use crate::engine::{CardGroup, CardNumber, CardUse, Deck, DeckCard, Seat};
use crate::input::slug;

pub struct Draws;

impl Deck<Valhalla> for Draws {
    fn cards(&self, game: &Valhalla) -> Vec<DeckCard> {
        game.cards.all().map(|card| describe(game, card)).collect()
    }

    fn cost_name(&self) -> &'static str {
        "Weapon symbols"
    }

    fn most_draws(&self, game: &Valhalla) -> usize {
        game.cards.deck.len() - game.cards_removed - game.players
    }

    /// Opening hands and both phases' draws. A card that an effect draws brings no decision, and is left out.
    fn just_drawn(&self, game: &Valhalla, state: &State) -> usize {
        match state.board.stage {
            Stage::Discard { left: OPENING_DISCARDS } => state.hand(state.board.deciding).len(),
            Stage::Keep { left, .. } if left == game.cards_kept(&state.board) => state.drawn.len(),
            _ => 0,
        }
    }

    fn swap_in(&self, game: &Valhalla, state: &mut State, drawn: usize, card: usize) {
        let card = game.cards.all().nth(card).expect("it is one of the listed cards");
        if let Stage::Keep { .. } = state.board.stage {
            state.drawn[drawn] = card;
        } else {
            let hand = &mut state.hands[state.board.deciding.index()];
            hand.take(hand[drawn], &game.cards);
            hand.add(card, &game.cards);
        }
    }

    fn note_uses(&self, _: &Valhalla, state: &State, event: Event, note: &mut dyn FnMut(usize, CardUse)) {
        uses(state, event, |_, card, what| note(card.index(), what));
    }
}

/// Tells `note` what `event` did with whose cards. A drafted warrior counts as seen, kept and played.
#[inline]
pub fn uses(state: &State, event: Event, mut note: impl FnMut(Seat, Card, CardUse)) {
    use CardUse::{Activated, Kept, Played, Scored, Seen, ThrownAway};
    let board = &state.board;
    let mut all = |seat, cards: &[Card], uses: &[CardUse]| {
        cards.iter().for_each(|&card| uses.iter().for_each(|&what| note(seat, card, what)));
    };
    match event {
        Event::Drafted { seat, card } => all(seat, &[card], &[Seen, Kept, Played]),
        Event::Dealt { seat } => all(seat, state.hand(seat), &[Seen]),
        Event::Discarded { seat, card } => {
            if let Stage::Discard { left } = board.stage {
                all(seat, &[card], &[ThrownAway]);
                all(seat, if left == 1 { state.hand(seat) } else { &[] }, &[Kept]);
            }
        }
        Event::Drew { seat, .. } => all(seat, &state.drawn, &[Seen]),
        Event::Kept { seat, card } => all(seat, &[card], &[Kept]),
        Event::ThrewAway { seat } => all(seat, &state.drawn, &[ThrownAway]),
        Event::Gained { seat, card, from: None } => all(seat, &[card], &[Seen, Kept]),
        Event::Added { seat, card }
        | Event::Supported { giver: seat, card, .. }
        | Event::PlayedHeimdall { seat, card }
        | Event::SentFromHand { seat, card } => all(seat, &[card], &[Played]),
        Event::PlayedTactic { card } => all(board.deciding, &[card], &[Played]),
        Event::Activated => {
            let side = &board.battle[board.battle.rolling];
            let squad = board[side.seat].squad.cards();
            side.activated.places().for_each(|place| all(side.seat, &[squad[place]], &[Activated]));
        }
        Event::Honoured { seat, card } => all(seat, &[card], &[Scored]),
        _ => {}
    }
}

fn describe(game: &Valhalla, card: Card) -> DeckCard {
    let (cards, listed) = (&game.cards, game.cards.listed(card));
    let (design, clan) = (&listed.design, listed.design.clan.name(&cards.clans));
    let (is_warrior, scores) = (design.kind == Kind::Warrior, design.kind != Kind::Heimdall);
    let printed = [
        Some(format!("{clan} {}", design.kind.name()).trim().to_owned()),
        is_warrior.then(|| format!("{}, strength {}", design.weapons, design.strength)),
        scores.then(|| format!("glory {}", design.glory)),
        (!design.ability.is_none()).then(|| cards.ability(card)),
        (design.kind == Kind::Thor).then(|| format!("requires {}", design.requires.name())),
    ];
    let number = |name, key: &str, value: i32, most: i32| CardNumber {
        name,
        key: format!("setup.card.{}.{key}", listed.key),
        value,
        most,
    };
    // The strength of a card that is no warrior is the first number of its ability, if that adds strength.
    let bonus = design.ability.effects().iter().find(|effect| effect.has_number);
    let bonus = bonus.filter(|effect| effect.what == What::Change(Change::Strength) && !effect.on_opponent);
    let strength = match is_warrior {
        true => Some(number("strength", "strength", design.strength.into(), MOST_NUMBER.into())),
        false => bonus.map(|effect| number("strength", "bonus", effect.amount.into(), MOST_BONUS.into())),
    };
    let glory = scores.then(|| number("glory", "glory", design.glory.into(), MOST_NUMBER.into()));
    let groups = [("set", listed.set.as_str()), ("kind", design.kind.name()), ("clan", clan)];
    DeckCard {
        name: listed.name.clone(),
        key: listed.key.clone(),
        copies: design.copies,
        is_own: listed.is_own,
        printed: printed.into_iter().flatten().collect::<Vec<_>>().join(", "),
        groups: groups
            .into_iter()
            .filter(|group| !group.1.is_empty())
            .map(|(by, group)| CardGroup { by, name: group.into(), key: slug(group) })
            .collect(),
        cost: is_warrior.then(|| design.weapons.dice()),
        numbers: strength.into_iter().chain(glory).collect(),
    }
}
