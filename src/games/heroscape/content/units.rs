//! The cards that a study can use: Norn's own, and those of the user's unit files.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde_json::{Map, Value};

use super::{Card, CardId, Kind, MAX_CARDS, MAX_DICE, MAX_SQUAD, MAX_STAT, Origin, Powers, Size, unit_sheet};
use crate::input::{BadInput, Document, Faults, Key, Place, Source, decode, slug, suggest};

/// The most that a card can cost, and so the most that an army can.
pub(super) const MAX_POINTS: u16 = 10_000;
const MAX_NAME: usize = 80;

const FIELDS: [&str; 21] = [
    "name",
    "aliases",
    "species",
    "class",
    "kind",
    "unique",
    "figures",
    "size",
    "height",
    "hexes",
    "life",
    "move",
    "range",
    "attack",
    "defense",
    "points",
    "powers",
    "general",
    "personality",
    "set",
    "uncommon",
];
const SIZES: [(&str, Size); 4] =
    [("small", Size::Small), ("medium", Size::Medium), ("large", Size::Large), ("huge", Size::Huge)];

/// Cards, with the other names that army lists may call them by.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Units {
    pub cards: Vec<Card>,
    /// One list a card.
    pub(super) aliases: Vec<Vec<String>>,
}

/// The sets of the usual pool. Their cards come first.
const FIRST_SETS: [&str; 2] = ["rise-of-the-valkyrie", "thaelenk-tundra"];

static BUILT_IN: LazyLock<Result<Units, BadInput>> = LazyLock::new(|| {
    let mut units = Units::default();
    let mut sources = Source::shipped("units");
    let is_later = |source: &Source| !FIRST_SETS.contains(&source.stem().as_str());
    sources.sort_by_key(is_later);
    for source in &sources {
        let mut set = Units::read(source)?;
        set.cards.iter_mut().filter(|_| is_later(source)).for_each(|card| card.origin = Origin::Later);
        units.cards.extend(set.cards);
        units.aliases.extend(set.aliases);
    }
    Ok(units)
});

impl Units {
    pub fn built_in() -> Result<Self, BadInput> {
        BUILT_IN.clone()
    }

    pub fn card(&self, id: CardId) -> &Card {
        &self.cards[usize::from(id)]
    }

    /// The cards of one file.
    pub(crate) fn read(source: &Source) -> Result<Self, BadInput> {
        Self::from_bytes(source, &source.bytes()?)
    }

    pub(super) fn from_bytes(source: &Source, bytes: &[u8]) -> Result<Self, BadInput> {
        let text = decode(bytes);
        let read = if source.ending() == "toml" || text.contains("[[unit]]") {
            Self::from_toml(&Document::from_text(source, text)?)
        } else {
            unit_sheet::read(source, bytes)
        };
        read.map_err(|error| error.at(Place::new(source)))
    }

    fn from_toml(document: &Document) -> Result<Self, BadInput> {
        #[derive(serde::Deserialize)]
        struct File {
            unit: Vec<Map<String, Value>>,
        }
        if !document.root["unit"].is_array() {
            return Err(BadInput::new(
                "this file has no card",
                "Head each with [[unit]], in double brackets.",
            ));
        }
        let tables = document.parse::<File>()?.unit;
        Self::from_tables(&tables, |index, field| {
            document.place(&Key::parse(&format!("unit.{}.{field}", index + 1)))
        })
    }

    /// `place` tells where a table's field was written.
    pub(super) fn from_tables(
        tables: &[Map<String, Value>],
        place: impl Fn(usize, &str) -> Place,
    ) -> Result<Self, BadInput> {
        within_limit(tables.len())?;
        let (mut units, mut faults) = (Self::default(), Faults::default());
        for (index, table) in tables.iter().enumerate() {
            let Some((card, aliases)) =
                faults.keep(card(table, &|field, fault| fault.at(place(index, field))))
            else {
                continue;
            };
            if units.position(&card.name).is_some() {
                let twice = BadInput::new(format!("two cards are called {}", card.name), "Rename one.");
                faults.add(twice.at(place(index, "name")));
            }
            units.cards.push(card);
            units.aliases.push(aliases);
        }
        faults.or(units)
    }

    /// Adds cards, each in place of any other of its name. Returns the names of those that this changed.
    pub fn add(&mut self, more: Self) -> Result<Vec<String>, BadInput> {
        let mut changed = Vec::new();
        for (mut card, aliases) in more.cards.into_iter().zip(more.aliases) {
            if let Some(index) = self.position(&card.name) {
                // A file need not repeat what only other cards' powers care about.
                let old = &mut self.cards[index];
                let kept = [&old.general, &old.personality, &old.set];
                for (new, old) in
                    [&mut card.general, &mut card.personality, &mut card.set].into_iter().zip(kept)
                {
                    if new.is_empty() {
                        new.clone_from(old);
                    }
                }
                old.origin = card.origin;
                changed.extend((self.cards[index] != card).then(|| card.name.clone()));
                self.cards[index] = card;
                self.aliases[index].extend(aliases);
            } else {
                self.cards.push(card);
                self.aliases.push(aliases);
            }
        }
        within_limit(self.cards.len()).map(|()| changed)
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = slug(name);
        self.cards.iter().position(|card| slug(&card.name) == name)
    }
}

fn within_limit(cards: usize) -> Result<(), BadInput> {
    let problem = format!("{cards} cards are over the limit of {MAX_CARDS}");
    if cards > MAX_CARDS { Err(BadInput::new(problem, "Leave some out.")) } else { Ok(()) }
}

/// A card as a unit file or a study's keys give it, without its name.
pub(super) fn table(card: &Card) -> Map<String, Value> {
    let Ok(Value::Object(mut table)) = serde_json::to_value(card) else { return Map::new() };
    table.shift_remove("name");
    table.insert("powers".into(), card.powers.held().into());
    table
}

/// Reads a card and its aliases. `blame` places the fault of a field.
pub(super) fn card(
    table: &Map<String, Value>,
    blame: &dyn Fn(&str, BadInput) -> BadInput,
) -> Result<(Card, Vec<String>), BadInput> {
    let mut fields = Fields { table, blame, faults: Faults::default() };
    for stray in table.keys().filter(|key| !FIELDS.contains(&key.as_str())) {
        fields.fault(stray, BadInput::new(format!("a card has no `{stray}`"), suggest(stray, FIELDS)));
    }
    let name = fields.text("name", None);
    if table.contains_key("name") && (!name.contains(char::is_alphabetic) || name.chars().count() > MAX_NAME)
    {
        let cure = format!("Give it a name with a letter in it, of at most {MAX_NAME} characters.");
        fields.fault("name", BadInput::new("this is no name for a card", cure));
    }
    let several = table.get("figures").and_then(Value::as_f64).is_some_and(|figures| figures > 1.0);
    let kinds = [("hero", Kind::Hero), ("squad", Kind::Squad)];
    let kind = fields.choice("kind", &kinds, if several { Kind::Squad } else { Kind::Hero });
    let figures = fields.number("figures", 1..=MAX_SQUAD, (kind == Kind::Hero).then_some(1));
    if kind == Kind::Hero && figures > 1 {
        fields.fault("figures", BadInput::new("a hero is one figure", "Make its `kind` squad."));
    }
    let powers = fields.read("powers", Some(Powers::default()), powers).unwrap_or_default();
    // A card that is refused in play may be listed with a shape that Norn cannot stand.
    let widest = if powers.written.iter().any(|power| power.lacks().is_some()) { 6 } else { 2 };
    let uncommon = fields.flag("uncommon", false);
    let unique = fields.flag("unique", !uncommon);
    if uncommon && (unique || kind == Kind::Squad) {
        let cure = "Make it a hero with `unique = false`, or leave `uncommon` out.";
        fields.fault("uncommon", BadInput::new("an uncommon card is neither unique nor a squad", cure));
    }
    let card = Card {
        name,
        general: fields.text("general", Some("")).to_lowercase(),
        personality: fields.text("personality", Some("")).to_lowercase(),
        set: fields.text("set", Some("")),
        origin: Origin::Base,
        uncommon,
        species: fields.text("species", Some("")).to_lowercase(),
        class: fields.text("class", Some("")).to_lowercase(),
        kind,
        unique,
        figures,
        size: fields.choice("size", &SIZES, Size::Medium),
        height: fields.number("height", 1..=MAX_STAT, None),
        hexes: fields.number("hexes", 1..=widest, Some(1)),
        life: fields.number("life", 1..=MAX_STAT, None),
        moves: fields.number("move", 0..=MAX_STAT, None),
        range: fields.number("range", 1..=MAX_STAT, None),
        attack: fields.number("attack", 0..=MAX_DICE, None),
        defense: fields.number("defense", 0..=MAX_DICE, None),
        points: fields.number("points", 1..=MAX_POINTS, None),
        powers,
    };
    let aliases = fields.read("aliases", Some(Vec::new()), |value| {
        serde_json::from_value(value.clone()).map_err(|_| wrong("aliases", value, "a list of names"))
    });
    fields.faults.or((card, aliases.unwrap_or_default()))
}

/// A table with a key for each power, or text as in a sheet's cell, or a list of such texts.
fn powers(value: &Value) -> Result<Powers, BadInput> {
    match value {
        Value::Object(table) => Powers::from_table(table),
        _ => Powers::from_table(&unit_sheet::powers_table(
            &super::scenario::texts("powers", value)?.join(";"),
        )?),
    }
}

fn wrong(field: &str, value: &Value, wanted: &str) -> BadInput {
    let value = if value == "" { "empty".into() } else { value.to_string() };
    BadInput::new(format!("`{field}` cannot be {value}"), format!("Give it {wanted}."))
}

/// A whole number within limits. 2.0 is a fine way to write 2.
pub(super) fn whole<T>(field: &str, value: &Value, limits: RangeInclusive<T>) -> Result<T, BadInput>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let number = value.as_f64().filter(|number| number.fract() == 0.0);
    let number = number.and_then(|number| T::try_from(number as i64).ok()).filter(|n| limits.contains(n));
    number.ok_or_else(|| {
        wrong(field, value, &format!("a whole number from {} to {}", limits.start(), limits.end()))
    })
}

/// Reads a card's fields. A faulty one is noted and gives a stand-in, so that one pass finds every fault.
struct Fields<'a> {
    table: &'a Map<String, Value>,
    blame: &'a dyn Fn(&str, BadInput) -> BadInput,
    faults: Faults,
}

impl Fields<'_> {
    fn fault(&mut self, field: &str, fault: BadInput) {
        self.faults.add((self.blame)(field, fault));
    }

    fn read<T>(
        &mut self,
        field: &str,
        default: Option<T>,
        read: impl FnOnce(&Value) -> Result<T, BadInput>,
    ) -> Option<T> {
        let missing = || BadInput::new(format!("the card has no `{field}`"), "Give it one.");
        let value = self.table.get(field).map_or_else(|| default.ok_or_else(missing), read);
        value.map_err(|fault| self.fault(field, fault)).ok()
    }

    fn flag(&mut self, field: &str, default: bool) -> bool {
        let read = |value: &Value| value.as_bool().ok_or_else(|| wrong(field, value, "true or false"));
        self.read(field, Some(default), read).unwrap_or(default)
    }

    fn text(&mut self, field: &str, default: Option<&str>) -> String {
        let tidy = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let read = |value: &Value| value.as_str().map(tidy).ok_or_else(|| wrong(field, value, "some text"));
        self.read(field, default.map(tidy), read).unwrap_or_default()
    }

    fn number<T>(&mut self, field: &str, limits: RangeInclusive<T>, default: Option<T>) -> T
    where
        T: Copy + TryFrom<i64> + PartialOrd + Display,
    {
        self.read(field, default, |value| whole(field, value, limits.clone())).unwrap_or(*limits.start())
    }

    fn choice<T: Copy>(&mut self, field: &str, choices: &[(&str, T)], default: T) -> T {
        let read = |value: &Value| {
            let word = slug(value.as_str().unwrap_or_default());
            let found = choices.iter().find(|(name, _)| *name == word).map(|&(_, choice)| choice);
            let cure = || suggest(&word, choices.iter().map(|(name, _)| name));
            found.ok_or_else(|| BadInput::new(format!("`{field}` cannot be {value}"), cure()))
        };
        self.read(field, Some(default), read).unwrap_or(default)
    }
}
