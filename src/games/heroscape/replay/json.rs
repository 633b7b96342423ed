//! What `cmd:` bots are sent. Spaces, figures and cards in play are numbered from 0, as in actions.

use serde_json::{Value, json};

use crate::games::heroscape::rules::{FigureId, Heroscape, View};

pub fn setup_json(game: &Heroscape) -> Value {
    let (board, setup) = (&game.atlas.board, &game.setup);
    let spaces = board.spaces().map(|space| {
        let terrain = board.terrain(space).map_or("ladder", |terrain| terrain.name());
        let neighbours: Vec<_> = board.links(space).iter().map(|link| link.to).collect();
        json!({ "at": board.hex(space), "level": board.level(space), "terrain": terrain, "neighbours": neighbours })
    });
    json!({
        "spaces": spaces.collect::<Value>(),
        "units": setup.cards,
        "zones": game.zones,
        "rounds": setup.rounds,
        "snow": setup.snow,
        "ice": setup.ice,
        "storm": setup.storm,
        "brandar": setup.brandar,
    })
}

pub fn view_json(view: &View<'_>) -> Value {
    let position = view.position;
    let count = position.cards.iter().flat_map(|card| card.figures).map(|id| id.index() + 1).max();
    let figures = (0..count.unwrap_or(0)).map(FigureId::new).map(|id| {
        let on = position.standing.contains(id).then_some(position[id].stance);
        json!({ "card": position[id].card, "life": position[id].life, "on": on, "waiting": position.waiting.contains(id) })
    });
    let cards = position.cards.iter().map(|card| {
        json!({
            "unit": card.unit,
            "seat": card.owner,
            "markers": card.markers,
            "attack_bonus": card.attack,
            "defense_bonus": card.defense,
            "grenade_spent": card.grenade_spent,
        })
    });
    let glyphs = position.lying_glyphs().map(|lying| json!({ "on": lying.space, "glyph": lying.glyph }));
    json!({
        "round": position.round,
        "marker": position.marker + 1,
        "step": position.step,
        "orders": view.orders,
        "cards": cards.collect::<Value>(),
        "figures": figures.collect::<Value>(),
        "glyphs": glyphs.collect::<Value>(),
    })
}
