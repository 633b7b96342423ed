//! What `norn list`, `norn new` and `norn check` know of Heroscape's content.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::battlefield::{UnknownTerrain, unruled};
use super::catalogue::POWERS;
use super::effects::{Written, check_traits, vocabulary};
use super::scenario::{DEFAULT_MAP, is_key};
use super::unit_sheet::{self, is_unit_sheet, power_text, powers_text};
use super::{Army, CLASSIC_CARDS, Card, Origin, Setup, Units};
use crate::games::heroscape::map::Map;
use crate::games::{Checked, Listing, Starter};
use crate::input::{BadInput, Document, Place, Settings, Source, decode};

pub fn lists(setup: &Setup) -> Vec<Listing> {
    let is_typed =
        |id| setup.sides.iter().any(|side| matches!(&side.army, Army::Typed(cards) if cards.contains(&id)));
    // A pool of every classic card that can be played lists the few others too.
    let is_classic = (0..)
        .zip(&setup.cards[..CLASSIC_CARDS])
        .all(|(id, card)| setup.pool.contains(&id) || card.lacks().is_some());
    let listed = (0..).zip(&setup.cards).filter(|&(id, card)| {
        card.origin == Origin::Base || is_classic || setup.pool.contains(&id) || is_typed(id)
    });
    let listed: Vec<&Card> = listed.map(|(_, card)| card).collect();
    let row = |card: &Card| {
        let numbers =
            [card.figures, card.height, card.life, card.moves, card.range, card.attack, card.defense];
        let words = [json!(card.name), json!(card.points), json!(card.kind), json!(card.unique)];
        words.into_iter().chain(numbers.map(Value::from)).chain([json!(powers_text(card))])
    };
    let units = listed.iter().map(|card| row(card));
    let classic = setup.cards[..CLASSIC_CARDS].iter().map(|card| {
        let refusal = card.lacks().map(|(power, why)| format!("for {power}, {why}"));
        [
            json!(card.name),
            json!(card.set),
            json!(card.points),
            json!(powers_text(card)),
            json!(refusal.unwrap_or_default()),
        ]
    });
    let powers = POWERS.iter().map(|power| {
        let numbers = power_text("", &power.printed());
        let holders = listed.iter().filter(|card| card.powers.held().contains_key(power.name));
        [
            json!(power.name),
            json!(numbers.trim()),
            json!(power.effect),
            holders.map(|card| json!(card.name)).collect(),
        ]
    });
    let scenarios = Source::shipped("scenarios").into_iter().filter_map(|source| {
        let root = Document::read(&source).ok()?.root;
        Some(
            [json!(source.stem())]
                .into_iter()
                .chain(["title", "map", "points", "rounds", "ending"].map(|key| root[key].clone())),
        )
    });
    let maps = Source::shipped("maps").into_iter().filter_map(|source| {
        let map = Map::read(&source).ok()?;
        Some([json!(source.stem()), json!(map.name), json!(map.extent())])
    });
    const POWER: [&str; 4] = ["name", "numbers", "effect", "cards"];
    const UNITS: [&str; 12] = [
        "name", "points", "kind", "unique", "figures", "height", "life", "move", "range", "attack",
        "defense", "powers",
    ];
    vec![
        Listing::new("units", &UNITS).rows(units),
        Listing::new("powers", &POWER).rows(powers.chain(written(listed.iter().copied()))),
        Listing::new("scenarios", &["name", "title", "map", "points", "rounds", "ending"]).rows(scenarios),
        Listing::new("maps", &["name", "title", "size"]).rows(maps),
        Listing::new("classic", &["name", "set", "points", "powers", "refused"]).rows(classic),
        Listing::new("classic-powers", &POWER).rows(written(setup.cards[..CLASSIC_CARDS].iter())),
        Listing::new("vocabulary", &["part", "phrase", "meaning"])
            .rows(vocabulary().into_iter().map(|row| row.map(Value::from))),
    ]
}

/// A row for each written power of some cards, and another wherever a card has other numbers.
fn written<'a>(cards: impl Iterator<Item = &'a Card>) -> impl Iterator<Item = [Value; 4]> {
    let mut powers = BTreeMap::<_, (&Written, Vec<&str>)>::new();
    for (card, power) in cards.flat_map(|card| card.powers.written.iter().map(move |power| (card, power))) {
        powers.entry((&power.name, &power.text)).or_insert((power, Vec::new())).1.push(&card.name);
    }
    powers.into_values().map(|(power, cards)| {
        let numbers: Vec<String> =
            power.numbers.iter().map(|(name, number)| format!("{name}={number}")).collect();
        let effect = match (power.lacks(), power.ruling()) {
            (Some(why), _) => format!("Not played: {why}."),
            (_, Some(ruling)) => format!("{}. Ruling: {ruling}", power.text),
            _ => power.text.clone(),
        };
        [json!(power.name), json!(numbers.join(" ")), json!(effect), json!(cards)]
    })
}

pub fn starter() -> Starter {
    let map = Source::find(DEFAULT_MAP, "maps", None).and_then(|source| source.text());
    let mut cards = Units::built_in().unwrap_or_default().cards;
    cards.retain(|card| card.origin == Origin::Base);
    let files = vec![
        ("scenario.toml", include_str!("starter/scenario.toml").into()),
        ("map.toml", map.unwrap_or_default()),
        ("units.csv", unit_sheet::write(&cards)),
    ];
    Starter { study: include_str!("starter/study.toml").into(), files }
}

pub fn check(file: &Path) -> Option<Result<Checked, BadInput>> {
    let source = Source::Disk(file.into());
    let bytes = source.bytes().ok()?;
    let text = decode(&bytes);
    Some(match source.ending().as_str() {
        "toml" => {
            let document = Document::from_text(&source, text).ok()?;
            let has = |keys: &[&str]| keys.iter().any(|&key| document.root.get(key).is_some());
            if has(&["hexes", "first_column", "glaciers"]) {
                check_map(&source)
            } else if document.root["unit"].is_array() || document.root["unit"].get("name").is_some() {
                check_units(&source)
            } else if document.root.as_object()?.keys().any(|key| key != "title" && is_key(key)) {
                document.with_every_fault(&["map", "points", "units"], check_scenario)
            } else {
                return None;
            }
        }
        _ if Map::is_from_editor(&source, &bytes) => check_map(&source),
        _ if is_unit_sheet(&source, &bytes) => check_units(&source),
        "" | "txt" | "text" | "md" | "army" | "list" => check_army(&source, &text),
        _ => return None,
    })
}

fn check_map(source: &Source) -> Result<Checked, BadInput> {
    let map = Map::read(source)?;
    map.check_building().map_err(|error| error.at(Place::new(source)))?;
    let refusal = unruled(&map, &map.glyphs, UnknownTerrain::Refuse).err().map(|refusal| refusal.to_string());
    let no_zones =
        (map.zones.len() < 2).then(|| "it lacks two start zones, so Norn will propose them.".into());
    Ok(Checked {
        kind: "map",
        holds: map.extent(),
        warnings: refusal.into_iter().chain(map.ornaments(&map.glyphs)).chain(no_zones).collect(),
    })
}

fn check_units(source: &Source) -> Result<Checked, BadInput> {
    let units = Units::read(source)?;
    let cards = units.cards.len();
    let mut kinds = indexmap::IndexMap::<String, usize>::new();
    for card in &units.cards {
        let rarity = if card.unique {
            "unique"
        } else if card.uncommon {
            "uncommon"
        } else {
            "common"
        };
        let kind = format!("{} {:?}", rarity, card.kind);
        *kinds.entry(kind.to_lowercase()).or_default() += 1;
    }
    let kinds: Vec<String> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    let mut all = Units::built_in()?;
    let added = all.add(units).and_then(|_| check_traits(&all.cards, |power| !power.is_classic));
    added.map_err(|error| error.at(Place::new(source)))?;
    let holds = format!("{cards} card{}: {}", if cards == 1 { "" } else { "s" }, kinds.join(", "));
    Ok(Checked { kind: "unit file", holds, warnings: Vec::new() })
}

fn check_scenario(document: &Document) -> Result<Checked, BadInput> {
    let settings = Settings::none(&document.source);
    let setup = Setup::of_scenario(document, &settings)?;
    let holds = format!("{} seats on {}", setup.sides.len(), setup.map.name);
    Ok(Checked { kind: "scenario", holds, warnings: [settings.finish().1, setup.caveats].concat() })
}

fn check_army(source: &Source, text: &str) -> Result<Checked, BadInput> {
    let units = Units::built_in()?;
    let army = units.army_in(text, Some(&Place::new(source)))?;
    Ok(Checked {
        kind: "army list",
        holds: format!("{} points", army.points(&units)),
        warnings: army.warnings,
    })
}
