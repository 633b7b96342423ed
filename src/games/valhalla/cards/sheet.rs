//! Reads a card sheet.

use std::collections::HashMap;

use super::{Ability, Clan, Design, Eligibility, Kind, MOST_CARDS};
use crate::games::valhalla::need::Need;
use crate::input::{BadInput, Place, Row, Sheet, Source, distinct_slugs, slug};

/// The set that is in every game.
pub const BASE_SET: &str = "base";
/// The most strength or glory on one card.
pub const MOST_NUMBER: u8 = 50;
const MOST_CLANS: usize = 31;

const COLUMNS: Sheet = Sheet {
    required: &["name", "set", "kind", "weapons", "strength", "glory", "ability"],
    optional: &["copies", "clan", "requires"],
};

/// Those that another game's sheet is not likely to have, and how far down they are looked for.
const TELLING_COLUMNS: [&str; 6] = ["set", "kind", "weapons", "glory", "clan", "requires"];
const MOST_TITLE_LINES: usize = 200;

/// One row of a card sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub name: String,
    /// Its name as keys and metrics write it.
    pub key: String,
    pub set: String,
    pub design: Design,
    /// Whether the user wrote it, so that it is no stand-in.
    pub is_own: bool,
}

/// The cards of the base game and of every expansion, in play or not.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardSheet {
    pub cards: Vec<Listed>,
    pub clans: Vec<String>,
}

impl CardSheet {
    /// Whether a file is meant as a card sheet, faulty or not.
    pub fn has_header(source: &Source, bytes: &[u8]) -> bool {
        let text = &COLUMNS.text_of(source, bytes).unwrap_or_default();
        let telling =
            |line: &str| slug(line).split('-').filter(|word| TELLING_COLUMNS.contains(word)).count();
        text.lines().take(MOST_TITLE_LINES).any(|line| telling(line) >= 3)
            || COLUMNS.headings_found(text) >= COLUMNS.required.len()
    }

    /// Fails with every fault of the sheet.
    pub fn read(source: &Source) -> Result<Self, BadInput> {
        Self::read_bytes(source, &source.bytes()?)
    }

    pub fn read_bytes(source: &Source, bytes: &[u8]) -> Result<Self, BadInput> {
        Self::read_after(source, bytes, Vec::new())
    }

    /// Whether a file has a row of the base game, as a whole deck does.
    pub fn has_base(source: &Source, bytes: &[u8]) -> bool {
        let mut has_base = false;
        let _ = COLUMNS.read_bytes(source, bytes, |row| has_base |= slug(row.text("set")) == BASE_SET);
        has_base
    }

    /// Adds the cards of another file, and returns their sets. One with the name and the set of an earlier card
    /// takes its place.
    pub fn lay_over(&mut self, source: &Source, bytes: &[u8]) -> Result<Vec<String>, BadInput> {
        let over = Self::read_after(source, bytes, self.clans.clone())?;
        let sets = over.expansions().into_iter().map(str::to_owned).collect();
        self.clans = over.clans;
        let faults = over.cards.into_iter().filter_map(|card| {
            match self.cards.iter_mut().find(|earlier| earlier.key == card.key) {
                None => self.cards.push(card),
                Some(earlier) if earlier.set == card.set => *earlier = card,
                Some(Listed { set, .. }) => {
                    let problem = format!("`{}` is also the name of a card in the set `{set}`", card.name);
                    return Some(BadInput::new(problem, "Give it a name of its own.").at(Place::new(source)));
                }
            }
            None
        });
        BadInput::gather(faults).map(|()| sets)
    }

    /// Its abilities may also name the `clans` of earlier sheets.
    fn read_after(source: &Source, bytes: &[u8], mut clans: Vec<String>) -> Result<Self, BadInput> {
        // An ability may name a clan from further down. The second pass reports any fault of the first.
        let mut names = Vec::new();
        let _ = COLUMNS.read_bytes(source, bytes, |row| {
            names.push(row.text("name").to_owned());
            let clan = slug(row.text("clan"));
            if !is_blank(&clan) && !clans.contains(&clan) && clans.len() < MOST_CLANS {
                clans.push(clan);
            }
        });
        let (mut rows, mut keys) = (HashMap::new(), distinct_slugs(&names).into_iter());
        let cards = COLUMNS.read_bytes(source, bytes, |row| {
            let name = row.filled("name").to_owned();
            let key = keys.next().unwrap_or_default();
            if key.is_empty() && !name.is_empty() {
                row.fault("name", BadInput::new("this name has no letter or digit", "Give it one."));
            } else if let Some(first) = rows.insert(key.clone(), row.number()).filter(|_| !key.is_empty()) {
                let cure = "Give each row its own name. For copies of one card, use the column `copies`.";
                row.fault("name", BadInput::new(format!("`{name}` is also the name in row {first}"), cure));
            }
            Listed { name, key, set: slug(row.filled("set")), design: design(row, &clans), is_own: false }
        })?;
        Ok(Self { cards, clans })
    }

    /// Every set but the base game, in order.
    pub fn expansions(&self) -> Vec<&str> {
        let sets = self.cards.iter().map(|card| card.set.as_str()).filter(|&set| set != BASE_SET);
        sets.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }
}

/// People fill a cell that has nothing to say with a dash or a word.
fn is_blank(slug: &str) -> bool {
    matches!(slug, "" | "none" | "n-a")
}

fn design(row: &Row<'_>, clans: &[String]) -> Design {
    let copies = row.whole("copies", 0..=MOST_CARDS as u16, Some(1));
    let Some(kind) = row.choice("kind", &Kind::ALL.map(|kind| (kind.name(), kind))) else {
        return Design::default();
    };
    let mut design = Design { kind, copies, ..Design::default() };
    let unused: &[&str] = match kind {
        Kind::Warrior => &["requires"],
        Kind::Tactic => &["clan", "weapons", "strength", "requires"],
        Kind::Thor => &["clan", "weapons", "strength"],
        Kind::Heimdall => &["clan", "weapons", "strength", "glory", "requires"],
    };
    for column in unused.iter().filter(|column| !is_blank(slug(row.text(column)).trim_matches(['0', '-']))) {
        let hint =
            if *column == "strength" { " For a bonus, write an ability like `strength +2`." } else { "" };
        let problem = format!("a {} card has no use for this cell", kind.name());
        row.fault(column, BadInput::new(problem, format!("Empty it, or change the card's kind.{hint}")));
    }
    if kind == Kind::Warrior {
        design.clan = row.parse("clan", |text| clan(&slug(text), clans)).unwrap_or_default();
        design.weapons = row.parse("weapons", Need::parse).unwrap_or_default();
        design.strength = row.whole("strength", 0..=MOST_NUMBER, None);
    } else if row.text("ability").is_empty() {
        let cure = "Give the card an ability, or `none` if it is to have no effect.";
        row.fault("ability", BadInput::new("this cell is empty", cure));
    }
    if kind != Kind::Heimdall {
        design.glory = row.whole("glory", 0..=MOST_NUMBER, None);
    }
    design.ability = row.parse("ability", |text| Ability::parse(text, kind, clans)).unwrap_or_default();
    if kind == Kind::Thor {
        let symbols = Eligibility::ALL.map(|symbol| (symbol.name(), symbol));
        design.requires = row.choice("requires", &symbols).unwrap_or_default();
    }
    design
}

fn clan(name: &str, clans: &[String]) -> Result<Clan, BadInput> {
    Clan::find(name, clans).or(is_blank(name).then(Clan::default)).ok_or_else(|| {
        BadInput::new(format!("this is over the limit of {MOST_CLANS} clans"), "Check how they are spelt.")
    })
}
