//! The cards and the table for `norn list`, and for `cmd:` bots.

use serde_json::{Map, Value, json};

use crate::engine::Seat;
use crate::games::Listing;
use crate::games::valhalla::cards::{Card, Kind, VOCABULARY};
use crate::games::valhalla::rules::{Stage, Valhalla, View};

const COLUMNS: [&str; 10] =
    ["name", "set", "kind", "copies", "clan", "weapons", "strength", "glory", "ability", "requires"];

fn row(game: &Valhalla, card: Card) -> [Value; 10] {
    let (cards, design) = (&game.cards, &game.cards[card]);
    let only = |kind: Kind, value: Value| if design.kind == kind { value } else { Value::Null };
    [
        cards.name(card).into(),
        cards.listed(card).set.as_str().into(),
        design.kind.name().into(),
        design.copies.into(),
        Some(design.clan.name(&cards.clans)).filter(|clan| !clan.is_empty()).into(),
        only(Kind::Warrior, design.weapons.to_string().into()),
        only(Kind::Warrior, design.strength.into()),
        design.glory.into(),
        cards.ability(card).into(),
        only(Kind::Thor, design.requires.name().into()),
    ]
}

pub fn card_list(game: &Valhalla) -> Listing {
    Listing::new("cards", &COLUMNS).rows(game.cards.all().map(|card| row(game, card)))
}

pub fn ability_list() -> Listing {
    let row = |&(example, part, kinds, meaning): &(&str, &str, &[Kind], &str)| {
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
        let cards = if kinds == Kind::ALL { "any".to_owned() } else { names.join(", ") };
        [example, part, &cards, meaning].map(Value::from)
    };
    Listing::new("abilities", &["name", "shows", "cards", "meaning"]).rows(VOCABULARY.iter().map(row))
}

pub fn setup_json(game: &Valhalla) -> Value {
    let named = |card| COLUMNS.map(str::to_owned).into_iter().zip(row(game, card)).collect::<Map<_, _>>();
    json!({ "cards": game.cards.all().map(named).collect::<Vec<_>>(), "rules": game.rules, "asgard": game.asgard })
}

pub fn view_json(game: &Valhalla, view: &View<'_>) -> Value {
    let (board, battle) = (view.board(), &view.board().battle);
    let player = |seat: Seat| {
        let valhalla: Vec<Card> =
            board.valhalla.iter().filter(|entry| entry.0 == seat).map(|entry| entry.1).collect();
        let own = &board[seat];
        json!({
            "squad": own.squad.cards(),
            "hand_size": view.hand_size(seat),
            "shields": own.shields,
            "captured": own.captured,
            "valhalla": valhalla,
            "glory": own.glory,
        })
    };
    let is_fighting =
        matches!(board.stage, Stage::Thor | Stage::Roll | Stage::Send | Stage::Look | Stage::Heimdall);
    let battle = is_fighting.then(|| json!({
        "attacker": battle.sides[0],
        "defender": (!board.is_ragnarok).then_some(battle.sides[1]),
        "support": battle.support[..],
        "tactics": battle.tactics.iter().map(|(side, card)| json!({ "side": side, "card": card })).collect::<Vec<_>>(),
    }));
    json!({
        "stage": board.stage,
        "turn": board.turn,
        "turns_left": board.turns_left,
        "players": Seat::all(game.players).map(player).collect::<Vec<_>>(),
        "hand": view.hand()[..],
        "drawn": view.drawn(),
        "bottom_card": view.bottom_card(),
        "offer": board.offer[..],
        "deck_size": view.deck_size(),
        "discards": board.discards[..],
        "heimdall": board.heimdall,
        "help_card": board.helped.filter(|_| !board.is_help_blank),
        "battle": battle,
    })
}
