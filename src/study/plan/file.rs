use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::games::{ExternalBots, GameType, Registry};
use crate::input::{Assignment, BadInput, Document, Key, Place, Settings, Source, suggest};
use crate::study::verdict::Fair;

const MAX_GAMES: u64 = 100_000_000_000;
/// Variants times the cells of the sweep.
const MAX_VARIANTS: usize = 1_000;

/// The keys that a variant or a sweep may set.
const VARYING_KEYS: [&str; 5] = ["setup", "bots", "rotate", "move_cap", "remove_luck"];

/// The keys that hold for the whole study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub title: String,
    game: String,
    pub games: u64,
    pub seed: u64,
    pub fair: Fair,
    /// The metrics that its report leads with.
    pub headline: Vec<String>,
}

/// One `[[variant]]`: what it sets over the study's own keys.
#[derive(Clone, Debug)]
pub(crate) struct VariantSpec {
    pub name: String,
    pub assignments: Vec<Assignment>,
}

/// A study file, read but not yet set up.
#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub source: Source,
    pub header: Header,
    /// Where `headline` is written, whose names can be checked only once the game is set up.
    pub headline_place: Place,
    pub game: GameType,
    pub external_bots: ExternalBots,
    /// The command line's `--set` values, as they were typed.
    pub sets: Vec<String>,
    /// Set by a command that needs only the metrics that every game has.
    pub wins_only: bool,
    /// Set by a command that needs only the swings of the cards with these keys.
    pub tested_cards: Vec<String>,
    /// The study's own values of [`VARYING_KEYS`], then the command line's.
    pub base: Vec<Assignment>,
    /// At least one.
    pub variants: Vec<VariantSpec>,
    /// For each swept key, one assignment a value.
    pub sweep: Vec<Vec<Assignment>>,
}

impl Study {
    /// `overrides` count as if they were written last in the file, above its variants.
    pub fn read(source: &Source, overrides: &[Assignment], registry: &Registry) -> Result<Self, BadInput> {
        Self::new(&Document::read(source)?, overrides, registry)
    }

    /// Whether some variant names no bot, and so takes the game's default.
    pub fn takes_default_bot(&self) -> bool {
        let names_bots = |assignments: &[Assignment]| assignments.iter().any(|a| a.key.0 == ["bots"]);
        let is_named_for_all = names_bots(&self.base) || self.sweep.iter().any(|values| names_bots(values));
        !is_named_for_all && !self.variants.iter().all(|spec| names_bots(&spec.assignments))
    }

    pub fn new(document: &Document, overrides: &[Assignment], registry: &Registry) -> Result<Self, BadInput> {
        let source = document.source.clone();
        let mut written = assignments(document, &Key::default(), &document.root);
        written.retain(|assignment| first_part(assignment) != "variant");
        written.extend_from_slice(overrides);
        let (sweep, written): (Vec<_>, Vec<_>) = written.into_iter().partition(|a| first_part(a) == "sweep");
        let (base, fixed): (Vec<_>, Vec<_>) =
            written.into_iter().partition(|a| VARYING_KEYS.contains(&first_part(a)));
        let (header, game) = read_header(&fixed, &source, registry)?;
        let headline = fixed.iter().rfind(|assignment| first_part(assignment) == "headline");
        let study = Self {
            headline_place: headline.map_or(Place::new(&source), |assignment| assignment.place.clone()),
            source,
            header,
            game,
            external_bots: registry.external_bots.clone(),
            sets: overrides
                .iter()
                .filter_map(|set| Some(set.place.name.strip_prefix("--set ")?.into()))
                .collect(),
            wins_only: false,
            tested_cards: Vec::new(),
            base,
            variants: read_variants(document)?,
            sweep: read_sweep(sweep)?,
        };
        let count =
            study.sweep.iter().fold(study.variants.len(), |count, values| count.saturating_mul(values.len()));
        if count > MAX_VARIANTS {
            let problem =
                format!("the variants and the sweep make {count} cells, over the limit of {MAX_VARIANTS}");
            let cure = "Sweep fewer values, or split the study.";
            return Err(BadInput::new(problem, cure).at(document.place(&Key::parse("sweep"))));
        }
        Ok(study)
    }
}

fn first_part(assignment: &Assignment) -> &str {
    assignment.key.0.first().map_or("", String::as_str)
}

/// The leaves of the table at `prefix`, keyed from there. A quoted `"a.b"` counts as `a.b`.
fn assignments(document: &Document, prefix: &Key, table: &Value) -> Vec<Assignment> {
    let leaves = Key::default().leaves(table);
    let full_keys: Vec<Key> = leaves.iter().map(|(key, _)| prefix.join(key)).collect();
    let assignment = |((key, value), place): ((Key, Value), Place)| Assignment {
        key: Key::parse(&key.to_string()),
        value,
        place,
    };
    leaves.into_iter().zip(document.places(&full_keys)).map(assignment).collect()
}

fn read_header(
    fixed: &[Assignment],
    source: &Source,
    registry: &Registry,
) -> Result<(Header, GameType), BadInput> {
    let defaults = Header {
        title: source.stem(),
        game: String::new(),
        games: 10_000,
        seed: 1,
        fair: Fair::default(),
        headline: Vec::new(),
    };
    let own_keys = Key::default().leaves(&serde_json::to_value(&defaults).unwrap_or_default());
    let mut own_keys: Vec<&str> = own_keys.iter().map(|(key, _)| key.0[0].as_str()).collect();
    own_keys.dedup();
    BadInput::gather(fixed.iter().filter(|a| !own_keys.contains(&first_part(a))).map(|stray| {
        let known = own_keys.iter().chain(&VARYING_KEYS).chain(&["variant", "sweep"]);
        let cure = format!("{} A game's own keys go under [setup].", suggest(first_part(stray), known));
        BadInput::new(format!("unknown key `{}`", first_part(stray)), cure).at(stray.place.clone())
    }))?;
    let settings = Settings::new("", fixed, source);
    let header = settings.resolve(&defaults)?;
    settings.within("games", header.games, 1..=MAX_GAMES)?;
    header.fair.check(&settings)?;
    if header.game.is_empty() {
        let names: Vec<&str> = registry.games().iter().map(|game| game.name).collect();
        let cure =
            format!("Add a line such as `game = \"{}\"`. The games are: {}.", names[0], names.join(", "));
        return Err(settings.blame("game", BadInput::new("the study names no game", cure)));
    }
    let game = registry.find(&header.game).map_err(|error| settings.blame("game", error))?;
    Ok((header, game))
}

fn must_vary(assignment: &Assignment, owner: &str, also: &[&str]) -> Option<BadInput> {
    let part = first_part(assignment);
    let problem = format!("{owner} cannot set the key `{}`", assignment.key);
    (!VARYING_KEYS.contains(&part)).then(|| {
        BadInput::new(problem, suggest(part, also.iter().chain(&VARYING_KEYS))).at(assignment.place.clone())
    })
}

fn read_variants(document: &Document) -> Result<Vec<VariantSpec>, BadInput> {
    let list_key = Key::parse("variant");
    let tables = match document.root.get("variant") {
        None => return Ok(vec![VariantSpec { name: "base".into(), assignments: Vec::new() }]),
        Some(Value::Array(tables))
            if (1..=MAX_VARIANTS).contains(&tables.len()) && tables.iter().all(Value::is_object) =>
        {
            tables
        }
        Some(_) => {
            let problem = format!("`variant` must be a list of 1 to {MAX_VARIANTS} tables");
            let cure = "Head each variant with [[variant]], in double brackets.";
            return Err(BadInput::new(problem, cure).at(document.place(&list_key)));
        }
    };
    let (mut variants, mut faults) = (Vec::<VariantSpec>::new(), Vec::new());
    for (number, table) in (1..).zip(tables) {
        let key = list_key.child(number);
        let mut assignments = assignments(document, &key, table);
        assignments.retain(|assignment| assignment.key.0 != ["name"]);
        faults.extend(
            assignments.iter().filter_map(|assignment| must_vary(assignment, "a variant", &["name"])),
        );
        let name = match table.get("name") {
            None => format!("variant {number}"),
            Some(Value::String(name)) => name.clone(),
            Some(other) => other.to_string(),
        };
        if name.trim().is_empty() || variants.iter().any(|earlier| earlier.name == name) {
            let fault = BadInput::new(
                format!("the name `{name}` does not tell this variant from the others"),
                "Give each its own name.",
            );
            faults.push(fault.at(document.place(&key.child("name"))));
        }
        variants.push(VariantSpec { name, assignments });
    }
    BadInput::gather(faults).map(|()| variants)
}

fn read_sweep(written: Vec<Assignment>) -> Result<Vec<Vec<Assignment>>, BadInput> {
    let mut sweep: Vec<Vec<Assignment>> = Vec::new();
    for Assignment { key, value, place } in written {
        let key = Key(key.0[1..].to_vec());
        let values = value.as_array().filter(|values| !values.is_empty() && !key.0.is_empty());
        let Some(values) = values else {
            let cure = "Under [sweep], write a key and its values, like `\"setup.players\" = [3, 4, 5]`.";
            return Err(BadInput::new(format!("the sweep of `{key}` has no list of values"), cure).at(place));
        };
        if let Some(twice) =
            values.iter().take(MAX_VARIANTS).enumerate().find(|(i, value)| values[..*i].contains(value))
        {
            return Err(
                BadInput::new(format!("the sweep of `{key}` has {} twice", twice.1), "Remove one.").at(place)
            );
        }
        let each =
            |value: &Value| Assignment { key: key.clone(), value: value.clone(), place: place.clone() };
        BadInput::gather(must_vary(&each(&values[0]), "a sweep", &[]))?;
        sweep.retain(|earlier| earlier[0].key != key);
        sweep.push(values.iter().map(each).collect());
    }
    Ok(sweep)
}
