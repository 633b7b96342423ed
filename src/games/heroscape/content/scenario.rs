//! Lays a study's keys over its scenario's, and makes a [`Setup`] of them.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::battlefield::{Battlefield, UnknownTerrain, unruled};
use super::catalogue::Power;
use super::effects::{Written, check_traits};
use super::units::{self, Units};
use super::{
    Brandar, Card, Ending, Ice, MAX_DICE, MAX_MULTIPLIER, MAX_ROUNDS, Origin, Rules, Scoring, Setup, Snow,
    Storm, sides,
};
use crate::engine::{MAX_SEATS, Seat};
use crate::games::SearchOptions;
use crate::games::heroscape::map::{Map, Spot};
use crate::input::{BadInput, Document, Faults, Key, Settings, Source, slug};

const MAX_SEARCH_GAMES: u64 = 20_000_000;
const DEFAULT_SCENARIO: &str = "skirmish";
pub(super) const DEFAULT_MAP: &str = "frozen-souls";

/// Every key of a scenario, which is also every key under a study's `[setup]`.
#[derive(Serialize, Deserialize)]
pub(super) struct Keys {
    scenario: String,
    title: String,
    pub map: String,
    pub unknown_terrain: UnknownTerrain,
    /// What some terrains or custom tiles are played as.
    pub terrain: IndexMap<String, String>,
    pub zones: Value,
    pub glyphs: Value,
    snow: Snow,
    ice: Ice,
    pub points: Value,
    pub armies: Value,
    pub requires: Value,
    pub pool: Value,
    search: SearchOptions,
    pub points_spread: u16,
    pub mirror: bool,
    /// 0 is no limit.
    pub army_hexes: u8,
    scoring: Scoring,
    map_report: bool,
    units: Value,
    rounds: u8,
    storm: Storm,
    brandar: Brandar,
    ending: EndingKey,
    /// The seat that wins a tie on ice and snow, or 0.
    ties: usize,
    last_storm: LastStorm,
    rules: Rules,
    unit: IndexMap<String, serde_json::Map<String, Value>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum EndingKey {
    Points,
    IceAndSnow,
    LastStorm,
}

#[derive(Serialize, Deserialize)]
struct LastStorm {
    dice: u8,
}

/// A study's keys and its scenario's, and the means to tell whose a value is.
pub(super) struct Layers<'a> {
    pub study: &'a Settings,
    pub both: &'a Settings,
    scenario: &'a Source,
    /// The map that the scenario names.
    pub own_map: &'a str,
}

impl Layers<'_> {
    pub fn study_sets(&self, key: &str) -> bool {
        !self.study.keys_under(key).is_empty()
    }

    /// The file that `key` names, beside whichever of the two names it.
    pub fn file(&self, key: &str, name: &str, folder: &str) -> Result<Source, BadInput> {
        if self.study_sets(key) {
            return self.study.file(key, name, folder);
        }
        Source::find(name, folder, Some(self.scenario)).map_err(|error| self.both.blame(key, error))
    }
}

impl Setup {
    /// Reads the scenario that the study names, and all that either names.
    pub fn from_settings(study: &Settings) -> Result<Self, BadInput> {
        let name: String = study.peek("scenario")?.unwrap_or_else(|| DEFAULT_SCENARIO.into());
        Self::of_scenario(&Document::read(&study.file("scenario", &name, "scenarios")?)?, study)
    }

    pub(crate) fn of_scenario(scenario: &Document, study: &Settings) -> Result<Self, BadInput> {
        if let Some(key) =
            ["scenario", "game", "setup"].into_iter().find(|&key| scenario.root.get(key).is_some())
        {
            let cure =
                "A scenario holds the keys of a study's [setup], with no heading. See `norn new heroscape`.";
            let place = scenario.place(&Key::parse(key));
            return Err(BadInput::new(format!("a scenario cannot have the key `{key}`"), cure).at(place));
        }
        let own_map = scenario.root["map"].as_str().unwrap_or(DEFAULT_MAP);
        study.over(scenario, |both| {
            Self::from_layers(&Layers { study, both, scenario: &scenario.source, own_map })
                .inspect(|setup| setup.note_ignored_keys(both))
        })
    }

    /// A skirmish in which every seat starts on one space, with any terrain played as plain.
    pub fn alone(map: Map, units: Units, start: Spot) -> Result<Self, BadInput> {
        let mut setup = Self::from_settings(&Settings::none(&Source::Disk(Default::default())))?;
        setup.sides.iter_mut().for_each(|side| side.zone = vec![start]);
        let caveats = unruled(&map, &[], UnknownTerrain::Plain)?.into_iter().collect();
        Ok(Self { map, cards: units.cards, aliases: units.aliases, caveats, ..setup })
    }

    fn from_layers(layers: &Layers<'_>) -> Result<Self, BadInput> {
        let (settings, mut caveats) = (layers.both, Vec::new());
        let mut units = read_units(layers, &mut caveats)?;
        let seats = seats(layers)?;
        let keys = settings.resolve(&Keys::new(layers, seats, &units))?;

        let mut faults = Faults::default();
        faults.keep(change_cards(settings, &keys, &mut units));
        let ending = faults.keep(keys.ending(settings, seats));
        faults.keep(keys.check_numbers(settings));
        faults.keep(keys.rules.terrain.check(settings));
        faults.keep(settings.within("search.games", keys.search.games, 0..=MAX_SEARCH_GAMES));
        faults.keep(settings.within("search.gain", keys.search.gain, 0.0..=1.0));
        let battlefield = faults.keep(Battlefield::new(layers, &keys, seats, &mut caveats));
        let zones = battlefield.as_ref().map_or_else(|| vec![Vec::new(); seats], |field| field.zones.clone());
        let sides = faults.keep(sides::read(settings, &keys, &units, zones, &mut caveats));
        let whole = faults.or(ending.zip(battlefield).zip(sides))?;
        let ((ending, Battlefield { map, glyphs, .. }), (sides, pool)) = whole.expect("no part had a fault");

        let copies = sides::copies(&keys.pool, &units);
        let Keys { search, title, points_spread, mirror, snow, ice, rounds, storm, brandar, rules, .. } =
            keys;
        let mirror = mirror && sides.iter().all(|side| side.army == super::Army::Random);
        let Units { cards, aliases } = units;
        Ok(Self {
            title,
            map,
            cards,
            aliases,
            pool,
            copies,
            search,
            sides,
            points_spread,
            mirror,
            army_hexes: Some(keys.army_hexes).filter(|&hexes| hexes > 0),
            scoring: keys.scoring,
            map_report: keys.map_report,
            glyphs,
            snow,
            ice,
            rounds,
            storm,
            brandar,
            ending,
            rules,
            caveats,
        })
    }
}

/// Whether a scenario can have this key.
pub(super) fn is_key(key: &str) -> bool {
    let (source, units) = (Source::Disk(Default::default()), Units::default());
    let study = Settings::none(&source);
    let keys = Keys::new(
        &Layers { study: &study, both: &study, scenario: &source, own_map: DEFAULT_MAP },
        2,
        &units,
    );
    json!(keys).get(key).is_some()
}

/// There is a seat for each entry of `points`.
fn seats(layers: &Layers<'_>) -> Result<usize, BadInput> {
    let listed = |value: Option<Value>| value.and_then(|value| value.as_array().map(Vec::len));
    let seats = match listed(layers.both.peek("points")?) {
        Some(seats) => seats,
        None => listed(layers.both.peek("zones")?).or(listed(layers.both.peek("armies")?)).unwrap_or(2),
    };
    if !(2..=MAX_SEATS).contains(&seats) {
        let cure = format!("Give `points` an entry for each of 2 to {MAX_SEATS} seats, such as [450, 450].");
        let problem = format!("a game cannot have {seats} seat{}", if seats == 1 { "" } else { "s" });
        return Err(layers.both.blame("points", BadInput::new(problem, cure)));
    }
    Ok(seats)
}

/// Some text, or a list of texts.
pub(super) fn texts(key: &str, value: &Value) -> Result<Vec<String>, BadInput> {
    let all = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    all.iter().map(|text| text.as_str().map(str::to_owned)).collect::<Option<_>>().ok_or_else(|| {
        BadInput::new(
            format!("`{key}` cannot be {value}"),
            "Give it text in double quotes, or a list of such.",
        )
    })
}

fn read_units(layers: &Layers<'_>, caveats: &mut Vec<String>) -> Result<Units, BadInput> {
    let (mut units, mut faults) = (Units::built_in()?, Faults::default());
    let files = layers.both.peek("units")?.unwrap_or_else(|| json!([]));
    for name in texts("units", &files).map_err(|error| layers.both.blame("units", error))? {
        let more = layers.file("units", &name, "units").and_then(|source| Units::read(&source));
        let changed =
            more.and_then(|more| units.add(more)).map_err(|error| layers.both.blame("units", error));
        if let Some(changed) = faults.keep(changed).filter(|changed| !changed.is_empty()) {
            caveats.push(format!("These cards are not as printed: {}.", changed.join(", ")));
        }
    }
    faults.or(units)
}

/// Reads again each card that a key under `unit` changes.
fn change_cards(settings: &Settings, keys: &Keys, units: &mut Units) -> Result<(), BadInput> {
    let changed = settings.keys_under("unit");
    let mut faults = Faults::default();
    for card in units.cards.iter_mut().filter(|_| !changed.is_empty()) {
        let name = &slug(&card.name);
        if let Some(table) =
            keys.unit.get(name).filter(|_| changed.iter().any(|key| key.0.first() == Some(name)))
        {
            let mut table = table.clone();
            table.insert("name".into(), json!(card.name));
            let read =
                units::card(&table, &|field, fault| settings.blame(&format!("unit.{name}.{field}"), fault));
            *card = faults
                .keep(read)
                .map_or_else(|| card.clone(), |(new, _)| Card { origin: card.origin, ..new });
        }
    }
    faults.keep(
        check_traits(&units.cards, |power| !power.is_classic).map_err(|error| settings.blame("units", error)),
    );
    faults.or(())
}

impl Keys {
    /// What holds where neither the scenario nor the study speaks.
    fn new(layers: &Layers<'_>, seats: usize, units: &Units) -> Self {
        // The later cards have keys only once a study names them, or a misspelt name might be one of theirs.
        let named = layers.both.keys_under("unit");
        let names: Vec<&String> = named.iter().filter_map(|key| key.0.first()).collect();
        let is_known = |name: &&String| units.cards.iter().any(|card| slug(&card.name) == **name);
        let are_known = names.iter().all(is_known);
        let keyed = units.cards.iter().filter(|card| {
            card.origin == Origin::Base
                || !are_known
                || !names.is_empty() && names.contains(&&slug(&card.name))
        });
        let mut unit: IndexMap<_, _> = keyed.map(|card| (slug(&card.name), units::table(card))).collect();
        // A power that a card lacks has keys only once a study gives it to the card.
        for key in layers.both.keys_under("unit") {
            if let [card, field, name, ..] = &key.0[..]
                && let Some(Value::Object(powers)) = unit.get_mut(card).and_then(|table| table.get_mut(field))
            {
                let rule =
                    layers.both.peek::<Value>(&format!("unit.{card}.{field}.{name}.rule")).ok().flatten();
                if let Some(power) = Power::named(name) {
                    powers.entry(power.name).or_insert_with(|| power.printed());
                } else if let Some(rule) = rule {
                    // Its numbers come from the new rule. A fault in it is found when the card is read.
                    let power = Written::read(name, &rule).map(|power| power.value());
                    powers.insert(slug(name), power.unwrap_or_else(|_| json!({ "rule": "" })));
                } else if let Ok(power) = Written::read(name, &json!(true)) {
                    powers.entry(&power.name).or_insert_with(|| power.value());
                }
            }
        }
        Self {
            scenario: DEFAULT_SCENARIO.into(),
            title: layers.scenario.stem(),
            map: DEFAULT_MAP.into(),
            unknown_terrain: UnknownTerrain::Refuse,
            terrain: layers
                .both
                .keys_under("terrain")
                .iter()
                .filter_map(|key| Some((key.0.first()?.clone(), String::new())))
                .collect(),
            zones: json!("map"),
            glyphs: json!("map"),
            snow: Snow::Light,
            ice: Ice::Normal,
            points: json!(vec![450; seats]),
            armies: json!(vec!["random"; seats]),
            requires: json!(vec![""; seats]),
            pool: json!("all"),
            search: SearchOptions::default(),
            points_spread: 0,
            mirror: false,
            army_hexes: 0,
            scoring: Scoring::Full,
            map_report: false,
            units: json!([]),
            rounds: 20,
            storm: Storm { roll: 0, dice: 6 },
            brandar: Brandar { shelters: false, multiplier: 1 },
            ending: EndingKey::Points,
            ties: 0,
            last_storm: LastStorm { dice: 6 },
            rules: Rules::default(),
            unit,
        }
    }

    fn check_numbers(&self, settings: &Settings) -> Result<(), BadInput> {
        let numbers = [
            ("rounds", self.rounds, 1..=MAX_ROUNDS),
            ("storm.roll", self.storm.roll, 0..=20),
            ("storm.dice", self.storm.dice, 0..=MAX_DICE),
            ("brandar.multiplier", self.brandar.multiplier, 1..=MAX_MULTIPLIER),
            ("last_storm.dice", self.last_storm.dice, 1..=MAX_DICE),
            ("rules.major_fall_dice", self.rules.major_fall_dice, 0..=MAX_DICE),
        ];
        BadInput::gather(
            numbers.into_iter().filter_map(|(key, n, limits)| settings.within(key, n, limits).err()),
        )
    }

    fn ending(&self, settings: &Settings, seats: usize) -> Result<Ending, BadInput> {
        let ties = settings.within("ties", self.ties, 0..=seats)?.checked_sub(1).map(Seat::new);
        if ties.is_some() && self.ending == EndingKey::Points {
            settings.warn("`ties` counts only on ice and snow. A tie on points is shared.");
        }
        Ok(match self.ending {
            EndingKey::Points => Ending::Points,
            EndingKey::IceAndSnow => Ending::IceAndSnow { ties },
            EndingKey::LastStorm => Ending::LastStorm { dice: self.last_storm.dice },
        })
    }
}
