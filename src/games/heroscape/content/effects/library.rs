//! A power as a card holds it, and the powers of the classic cards, which any card can take by name.

use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::words::Words;
use super::{Rule, parse};
use crate::input::{BadInput, slug, suggest};

const LONGEST_NAME: usize = 60;

/// A power of the classic cards, by its name.
pub static LIBRARY: LazyLock<IndexMap<String, Entry>> = LazyLock::new(|| {
    toml::from_str(include_str!("classic.toml")).expect("a test reads every power of the library")
});

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Entry {
    Plain(String),
    /// With a choice of Norn's where the card leaves room for doubt.
    Ruled {
        rule: String,
        ruling: String,
    },
    /// Norn cannot play it, for this reason.
    Lacking {
        lacks: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub name: String,
    /// Its sentences, with its numbers as they are on this card.
    pub text: String,
    pub numbers: Vec<(String, i8)>,
    pub rule: Arc<Rule>,
    /// Whether its sentences are the library's.
    pub is_classic: bool,
}

impl Written {
    /// Reads `true` or some numbers for a power of the library, and for any power its text, or a table with
    /// its text as `rule` and any numbers.
    pub fn read(name: &str, given: &Value) -> Result<Self, BadInput> {
        let name = slug(name);
        if !name.contains(char::is_alphabetic) || name.len() > LONGEST_NAME || name == "spirit" {
            let cure = format!("Give it another, with a letter in it and at most {LONGEST_NAME} characters.");
            return Err(BadInput::new(format!("`{name}` is no name for a power"), cure));
        }
        let blame = |fault: BadInput| fault.within(&format!("in the power `{name}`,"));
        let mut numbers = given.as_object().cloned().unwrap_or_default();
        let own = numbers.shift_remove("rule");
        let own = own.as_ref().unwrap_or(given).as_str();
        let classic = LIBRARY.get(&name).map(|entry| match entry {
            Entry::Plain(rule) | Entry::Ruled { rule, .. } => rule.as_str(),
            Entry::Lacking { .. } => "does nothing",
        });
        let Some(text) = own.or(classic.filter(|_| given.is_object() || *given == true)) else {
            let cure = "Write `true`, its numbers, or its rule in double quotes.";
            return Err(BadInput::new(format!("`{name}` cannot be {given}"), cure));
        };
        let mut words = Words::new(text, &numbers).map_err(blame)?;
        let rule = Arc::new(parse::rule(&mut words).map_err(blame)?);
        let known = || words.numbers.iter().map(|number| &number.0);
        if let Some(stray) = numbers.keys().find(|key| !known().any(|own| own == *key)) {
            return Err(BadInput::new(format!("`{name}` has no `{stray}`"), suggest(stray, known())));
        }
        Ok(Self { text: words.text(), numbers: words.numbers, rule, is_classic: own.is_none(), name })
    }

    /// What [`Written::read`] would read it from.
    pub fn value(&self) -> Value {
        let rule = (!self.is_classic).then(|| ("rule".to_owned(), json!(self.text)));
        let numbers = self.numbers.iter().map(|(name, number)| (name.clone(), json!(number)));
        let table: Map<_, _> = rule.into_iter().chain(numbers).collect();
        if table.is_empty() { json!(true) } else { table.into() }
    }

    /// Its name as a heading would have it.
    pub fn title(&self) -> String {
        let capital = |word: &str| {
            let mut letters = word.chars();
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
        };
        let is_small = |word: &str| ["of", "the", "and", "in", "to", "from", "on", "into"].contains(&word);
        let words = self.name.split('-').map(|word| if is_small(word) { word.into() } else { capital(word) });
        words.collect::<Vec<_>>().join(" ")
    }

    fn entry(&self) -> Option<&'static Entry> {
        LIBRARY.get(&self.name).filter(|_| self.is_classic)
    }

    pub fn ruling(&self) -> Option<&'static str> {
        if let Some(Entry::Ruled { ruling, .. }) = self.entry() { Some(ruling) } else { None }
    }

    /// Why Norn cannot play it.
    pub fn lacks(&self) -> Option<&'static str> {
        if let Some(Entry::Lacking { lacks }) = self.entry() { Some(lacks) } else { None }
    }
}
