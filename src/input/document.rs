use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};

use super::{BadInput, Key, Place, Source, suggest};

/// Parsing takes many times a file's size in memory.
const MAX_BYTES: usize = 2 << 20;

const MOST_REREADS: usize = 12;

/// A TOML file that can still tell the line of each of its keys.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub source: Source,
    pub root: Value,
    text: String,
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
        let parse = |text: String| {
            toml::from_str(&text).map(|root: Value| Self { source: source.clone(), root, text })
        };
        parse(text.clone()).or_else(|error| {
            // Word processors curl quotes and harden spaces.
            let plain = text.replace(['“', '”', '„'], "\"").replace('\u{a0}', " ");
            parse(plain).map_err(|_| {
                let line = line_at(&text, error.span().map_or(0, |span| span.start));
                let cure = "Write each setting once, as `key = value`, with text in straight double quotes.";
                BadInput::new(error.message().trim().replace('\n', "; "), cure).at(Place::line(source, line))
            })
        })
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, BadInput> {
        typed(&self.root, &Key::default()).map_err(|(key, error)| error.at(self.place(&key)))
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
        for _ in 0..MOST_REREADS {
            let at_fault = keys.iter().zip(&places).filter(|(key, place)| {
                faults.blames(place) && key.0.last().is_some_and(|last| !context.contains(&last.as_str()))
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
        self.places([key]).remove(0)
    }

    /// The same for many keys, at the cost of one.
    pub fn places<'a>(&self, keys: impl IntoIterator<Item = &'a Key>) -> Vec<Place> {
        let root = DeValue::Table(DeTable::parse_recoverable(&self.text).0.into_inner());
        let place = |key: &Key| {
            let (mut value, mut start) = (&root, None);
            for part in &key.0 {
                let entry = || value.as_array()?.get(part.parse::<usize>().ok()?.checked_sub(1)?);
                let Some(inner) = value.get(part.as_str()).or_else(entry) else { break };
                (value, start) = (inner.get_ref(), Some(inner.span().start));
            }
            Place { name: self.source.to_string(), line: start.map(|start| line_at(&self.text, start)) }
        };
        keys.into_iter().map(place).collect()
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
    table?.as_object_mut()?.shift_remove(last)
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Reads the tree found at `prefix` as a `T`, or tells which key is wrong, in words for a non-programmer.
pub(super) fn typed<T: DeserializeOwned>(tree: &Value, prefix: &Key) -> Result<T, (Key, BadInput)> {
    serde_path_to_error::deserialize(tree).map_err(|error| {
        let key = error.path().iter().fold(prefix.clone(), |key, segment| match segment {
            Segment::Seq { index } => key.child(index + 1),
            Segment::Map { key: name } | Segment::Enum { variant: name } => key.child(name),
            Segment::Unknown => key,
        });
        let fault = reword(&key, &error.inner().to_string());
        (key, fault)
    })
}

fn reword(key: &Key, message: &str) -> BadInput {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match (quoted.split_first(), message.split_once(", expected ")) {
        (Some((name, known)), _) if message.starts_with("unknown field") => {
            BadInput::new(format!("unknown key `{key}`"), suggest(name, known))
        }
        (Some((name, known)), _) if message.starts_with("unknown variant") => {
            BadInput::new(format!("`{key}` cannot be `{name}`"), suggest(name, known))
        }
        (Some((name, _)), _) if message.starts_with("missing field") => {
            BadInput::new(format!("`{}` is missing", key.child(name)), format!("Add a line `{name} = …`."))
        }
        (_, Some((found, expected))) => {
            let found = found.split_once(": ").map_or(found, |(_, found)| found);
            BadInput::new(
                format!("`{key}` cannot be {}", plain_words(found)),
                format!("Give it {}.", plain_words(expected)),
            )
        }
        _ => BadInput::new(format!("`{key}` is wrong: {message}"), "Correct the value."),
    }
}

fn plain_words(rust: &str) -> String {
    let plain = match rust {
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i8" | "i16" | "i32" | "i64" => "a whole number of a sensible size",
        "f32" | "f64" => "a number",
        "a boolean" => "true or false",
        "a string" => "text in double quotes",
        "sequence" | "a sequence" => "a list in square brackets",
        "map" | "a map" => "a table of keys",
        _ if rust.starts_with("struct ") => "a table of keys",
        _ => {
            let kinds = ["integer ", "floating point ", "boolean "];
            let bare = kinds.iter().find_map(|kind| rust.strip_prefix(kind)).unwrap_or(rust);
            return bare.replacen("string \"", "the text \"", 1);
        }
    };
    plain.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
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
    fn broken_syntax_gets_its_line() {
        assert!(read("[[unit]]\nname = a b\n").unwrap_err().starts_with("units.toml, line 2:"));
    }

    #[test]
    fn curled_quotes_read_as_straight_ones() {
        let clean = read("[[unit]]\nname = \"a\"\nlife = 1").unwrap();
        assert_eq!(read("[[unit]]\nname =\u{a0}“a”\nlife = 1").unwrap(), clean);
    }
}
