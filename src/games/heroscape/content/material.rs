//! What `norn list`, `norn new` and `norn check` know of Heroscape's content.

use std::path::Path;

use serde_json::{Value, json};

use super::battlefield::{UnknownTerrain, unruled};
use super::catalogue::POWERS;
use super::scenario::{DEFAULT_MAP, is_key};
use super::unit_sheet::{self, is_unit_sheet, power_text, powers_text};
use super::{Setup, Units};
use crate::games::heroscape::map::Map;
use crate::games::{Checked, Listing, Starter};
use crate::input::{BadInput, Document, Place, Settings, Source, decode};

pub fn lists(setup: &Setup) -> Vec<Listing> {
    let units = setup.cards.iter().map(|card| {
        let numbers =
            [card.figures, card.height, card.life, card.moves, card.range, card.attack, card.defense];
        let words = [json!(card.name), json!(card.points), json!(card.kind), json!(card.unique)];
        words.into_iter().chain(numbers.map(Value::from)).chain([json!(powers_text(card))])
    });
    let powers = POWERS.iter().map(|power| {
        let numbers = power_text("", &power.printed());
        let holders = setup.cards.iter().filter(|card| card.powers.held().contains_key(power.name));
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
    const UNITS: [&str; 12] = [
        "name", "points", "kind", "unique", "figures", "height", "life", "move", "range", "attack",
        "defense", "powers",
    ];
    vec![
        Listing::new("units", &UNITS).rows(units),
        Listing::new("powers", &["name", "numbers", "effect", "cards"]).rows(powers),
        Listing::new("scenarios", &["name", "title", "map", "points", "rounds", "ending"]).rows(scenarios),
        Listing::new("maps", &["name", "title", "size"]).rows(maps),
    ]
}

pub fn starter() -> Starter {
    let map = Source::find(DEFAULT_MAP, "maps", None).and_then(|source| source.text());
    let files = vec![
        ("scenario.toml", include_str!("starter/scenario.toml").into()),
        ("map.toml", map.unwrap_or_default()),
        ("units.csv", unit_sheet::write(&Units::built_in().unwrap_or_default().cards)),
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
        let kind = format!("{} {:?}", if card.unique { "unique" } else { "common" }, card.kind);
        *kinds.entry(kind.to_lowercase()).or_default() += 1;
    }
    let kinds: Vec<String> = kinds.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
    Units::built_in()?.add(units).map_err(|error| error.at(Place::new(source)))?;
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
