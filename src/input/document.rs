use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::typed::typed;
use super::{BACKSLASHES, BadInput, Faults, Key, Place, Source};

/// Parsing takes many times a file's size in memory.
const MAX_BYTES: usize = 2 << 20;

/// How often [`Document::with_every_fault`] looks for faults that others hid.
const MOST_PASSES: usize = 12;

/// A TOML file that can still tell the line of each of its keys.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub source: Source,
    pub root: Value,
    lines: Arc<Lines>,
}

/// The line of a value, and of each value in it by its name or its number from 1.
#[derive(Debug, Default)]
struct Lines {
    line: Option<usize>,
    inner: HashMap<String, Lines>,
}

/// Turns the spans of a parsed file into its [`Lines`].
struct LineFinder<'a> {
    source: &'a Source,
    text: &'a str,
    /// The offset of each line break.
    breaks: Vec<usize>,
    faults: Faults,
}

impl<'a> LineFinder<'a> {
    fn new(source: &'a Source, text: &'a str) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { source, text, breaks, faults: Faults::default() }
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.breaks.partition_point(|&line_break| line_break < offset)
    }

    fn of_table(&mut self, table: &DeTable<'_>) -> HashMap<String, Lines> {
        table.iter().map(|(name, value)| (name.get_ref().to_string(), self.of_value(value))).collect()
    }

    fn of_value(&mut self, value: &toml::Spanned<DeValue<'_>>) -> Lines {
        let line = self.line_at(value.span().start);
        let inner = match value.get_ref() {
            DeValue::Table(table) => self.of_table(table),
            DeValue::Array(list) => (1..)
                .zip(list.iter())
                .map(|(number, entry)| (format!("{number}"), self.of_value(entry)))
                .collect(),
            DeValue::Float(_) => {
                let checked = refuse_thousands_dot(&self.text[value.span()]);
                self.faults.keep(checked.map_err(|fault| fault.at(Place::line(self.source, line))));
                HashMap::new()
            }
            _ => HashMap::new(),
        };
        Lines { line: Some(line), inner }
    }

    fn syntax_fault(&self, error: &toml::de::Error) -> BadInput {
        let line = self.line_at(error.span().map_or(0, |span| span.start));
        let cure = if self.text.lines().nth(line - 1).is_some_and(|line| line.contains('\\')) {
            BACKSLASHES
        } else {
            "Write each setting once, as `key = value`, with text in straight double quotes."
        };
        BadInput::new(error.message().trim().replace('\n', "; "), cure).at(Place::line(self.source, line))
    }
}

/// Much of the world writes ten thousand as `10.000`.
pub(super) fn refuse_thousands_dot(number: &str) -> Result<(), BadInput> {
    match number.strip_suffix(".000").and_then(|whole| whole.parse::<u16>().ok()) {
        Some(whole @ 1..1000) => Err(BadInput::new(
            format!("`{number}` could mean {whole} or {whole}000"),
            format!("Write {whole}000 or {whole}_000 for thousands, or else {whole}."),
        )),
        _ => Ok(()),
    }
}

impl Document {
    pub fn read(source: &Source) -> Result<Self, BadInput> {
        Self::from_text(source, source.text()?)
    }

    pub fn from_text(source: &Source, text: String) -> Result<Self, BadInput> {
        if text.len() > MAX_BYTES {
            let problem = format!("this is over the limit of {} MB for a TOML file", MAX_BYTES >> 20);
            return Err(BadInput::new(problem, "Check that it is the file you meant.").at(Place::new(source)));
        }
        Self::parse_text(source, &text).or_else(|fault| {
            // Word processors curl quotes and harden spaces.
            let plain = text.replace(['“', '”', '„'], "\"").replace('\u{a0}', " ");
            if plain == text { Err(fault) } else { Self::parse_text(source, &plain).map_err(|_| fault) }
        })
    }

    fn parse_text(source: &Source, text: &str) -> Result<Self, BadInput> {
        let mut finder = LineFinder::new(source, text);
        let table = DeTable::parse(text).map_err(|error| finder.syntax_fault(&error))?;
        let lines = Arc::new(Lines { line: None, inner: finder.of_table(table.get_ref()) });
        let root =
            Value::deserialize(toml::Deserializer::from(table)).map_err(|e| finder.syntax_fault(&e))?;
        finder.faults.or(Self { source: source.clone(), root, lines })
    }

    /// Fails with every key that `T` does not have.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, BadInput> {
        typed(&self.root, &Key::default(), |key, fault| fault.at(self.place(key)))
    }

    /// Does `read`. If that fails, it is done again without the keys at fault, to find the faults that they
    /// hid. `context` are the keys that the meaning of others rests on, which are never left out.
    pub fn with_every_fault<T>(
        &self,
        context: &[&str],
        read: impl Fn(&Self) -> Result<T, BadInput>,
    ) -> Result<T, BadInput> {
        let mut faults = match read(self) {
            Err(faults) => faults,
            done => return done,
        };
        let (mut rest, keys) = (self.clone(), all_keys(&Key::default(), &self.root));
        let places = self.places(&keys);
        for _ in 0..MOST_PASSES {
            let blamed = faults.places();
            let at_fault = keys.iter().zip(&places).filter(|(key, place)| {
                blamed.contains(place) && key.0.last().is_some_and(|last| !context.contains(&last.as_str()))
            });
            if at_fault.filter_map(|(key, _)| remove(&mut rest.root, key)).count() == 0 {
                break;
            }
            let Err(more) = read(&rest) else { break };
            faults = faults.and(more);
        }
        Err(faults)
    }

    /// The line of `key`, or of as much of it as the file has.
    pub fn place(&self, key: &Key) -> Place {
        let mut lines = &*self.lines;
        for part in &key.0 {
            let Some(inner) = lines.inner.get(part) else { break };
            lines = inner;
        }
        Place { name: self.source.to_string(), line: lines.line }
    }

    /// The same for many keys.
    pub fn places<'a>(&self, keys: impl IntoIterator<Item = &'a Key>) -> Vec<Place> {
        keys.into_iter().map(|key| self.place(key)).collect()
    }
}

/// The key of each value, those in a list of tables too.
fn all_keys(key: &Key, value: &Value) -> Vec<Key> {
    let inner = |(key, value): (Key, Value)| match value.as_array() {
        Some(list) if list.iter().all(Value::is_object) && !list.is_empty() => {
            (1..).zip(list).flat_map(|(number, table)| all_keys(&key.child(number), table)).collect()
        }
        _ => vec![key],
    };
    key.leaves(value).into_iter().flat_map(inner).collect()
}

fn remove(root: &mut Value, key: &Key) -> Option<Value> {
    let (last, tables) = key.0.split_last()?;
    let table = tables.iter().try_fold(root, |value, part| match value {
        Value::Array(list) => list.get_mut(part.parse::<usize>().ok()? - 1),
        _ => value.get_mut(part),
    });
    table?.as_object_mut()?.swap_remove(last)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Unit {
        name: String,
        life: u8,
    }

    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Units {
        unit: Vec<Unit>,
    }

    fn read(text: &str) -> Result<Units, String> {
        let document = Document::from_text(&Source::Disk("units.toml".into()), text.to_owned());
        document.and_then(|document| document.parse()).map_err(|error| error.to_string())
    }

    #[test]
    fn an_unknown_key_gets_its_line_and_the_nearest_key() {
        let error = read("[[unit]]\nname = 'a'\nlife = 1\n[[unit]]\nname = 'b'\nlief = 2").unwrap_err();
        assert!(error.starts_with("units.toml, line 6: unknown key `unit.2.lief`"), "{error}");
        assert!(error.contains("Did you mean `life`?"), "{error}");
    }

    #[test]
    fn a_wrong_type_is_told_without_rust_words() {
        let error = read("[[unit]]\nname = 'a'\nlife = -1").unwrap_err();
        let told =
            "units.toml, line 3: `unit.1.life` cannot be `-1`.\n  Give it a whole number from 0 to 255.";
        assert_eq!(error, told);
    }

    #[test]
    fn every_unknown_key_is_listed_at_once() {
        let error = read("units = 2\n[[unit]]\nname = 'a'\nlife = 1\nmove = 2\nrange = 3").unwrap_err();
        let faults = ["line 1: unknown key `units`", "line 5: unknown key `unit.1.move`", "line 6"];
        assert!(faults.iter().all(|fault| error.contains(fault)), "{error}");
    }

    #[test]
    fn a_dot_that_may_part_thousands_is_refused() {
        assert!(read("\ngames = 25.000").unwrap_err().contains("line 2: `25.000` could mean 25 or 25000"));
    }

    #[test]
    fn a_windows_path_gets_advice_on_backslashes() {
        assert!(read(r#"map = "D:\maps\ice.hsc""#).unwrap_err().contains("backslash"));
    }

    #[test]
    fn broken_syntax_gets_its_line() {
        assert!(read("[[unit]]\nname = a b\n").unwrap_err().starts_with("units.toml, line 2:"));
    }

    #[test]
    fn curled_quotes_read_as_straight_ones() {
        let clean = read("[[unit]]\nname = \"a\"\nlife = 1").unwrap();
        assert_eq!(read("[[unit]]\nname =\u{a0}“a”\nlife = 1").unwrap(), clean);
    }
}
