//! Reads a tree of values as a Rust type, with faults in words for a non-programmer.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_ignored::Path;
use serde_json::Value;
use serde_path_to_error::Segment;

use super::{BadInput, Key, suggest};

type Names = &'static [&'static str];

/// Reads the tree found at `prefix` as a `T`. Fails with every unknown key and the first wrong value, each as
/// `place` blames it on its key.
pub(super) fn typed<T: DeserializeOwned>(
    tree: &Value,
    prefix: &Key,
    place: impl Fn(&Key, BadInput) -> BadInput,
) -> Result<T, BadInput> {
    let (fields, mut unknown) = (RefCell::default(), Vec::new());
    let mut note = |path: Path<'_>| unknown.push(key_of(&path));
    let reader = serde_ignored::Deserializer::new(Tree { value: tree, fields: &fields }, &mut note);
    let read = serde_path_to_error::deserialize(reader).map_err(|error| {
        let key = error.path().iter().fold(prefix.clone(), |key, segment| match segment {
            Segment::Seq { index } => key.child(index + 1),
            Segment::Map { key: name } | Segment::Enum { variant: name } => key.child(name),
            Segment::Unknown => key,
        });
        place(&key, error.inner().at(&key))
    });
    let unknown = unknown.iter().filter_map(|key| {
        let (name, table) = key.0.split_last()?;
        let known = *fields.borrow().get(&std::ptr::from_ref(Key(table.to_vec()).find(tree)?))?;
        let key = prefix.join(key);
        Some(place(&key, Mismatch::UnknownKey(name.clone(), known).at(&key)))
    });
    BadInput::gather(unknown.chain(read.as_ref().err().cloned())).and(read)
}

fn key_of(path: &Path<'_>) -> Key {
    match path {
        Path::Root => Key::default(),
        Path::Seq { parent, index } => key_of(parent).child(index + 1),
        Path::Map { parent, key } => key_of(parent).child(key),
        Path::Some { parent } | Path::NewtypeStruct { parent } | Path::NewtypeVariant { parent } => {
            key_of(parent)
        }
    }
}

/// serde's faults, kept as data so that they can be worded here.
#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Mismatch {
    UnknownKey(String, Names),
    UnknownWord(String, Names),
    Missing(&'static str),
    Wrong { found: String, wanted: String },
    Other(String),
}

impl Mismatch {
    fn at(&self, key: &Key) -> BadInput {
        let (problem, cure) = match self {
            Self::UnknownKey(name, known) => (format!("unknown key `{key}`"), suggest(name, *known)),
            Self::UnknownWord(word, known) => (format!("`{key}` cannot be `{word}`"), suggest(word, *known)),
            Self::Missing(name) => {
                (format!("`{}` is missing", key.child(name)), format!("Add a line `{name} = …`."))
            }
            Self::Wrong { found, wanted } => {
                (format!("`{key}` cannot be {found}"), format!("Give it {wanted}."))
            }
            Self::Other(message) => (format!("`{key}` is wrong: {message}"), "Correct the value.".into()),
        };
        BadInput::new(problem, cure)
    }

    fn wanting(self, wanted: &str) -> Self {
        match self {
            Self::Wrong { found, .. } => Self::Wrong { found, wanted: wanted.into() },
            other => other,
        }
    }
}

impl de::Error for Mismatch {
    fn custom<T: Display>(message: T) -> Self {
        Self::Other(message.to_string())
    }

    fn invalid_type(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Bool(value) => format!("`{value}`"),
            Unexpected::Unsigned(value) => format!("`{value}`"),
            Unexpected::Signed(value) => format!("`{value}`"),
            Unexpected::Float(value) => format!("`{value:?}`"),
            Unexpected::Str(text) => format!("the text {text:?}"),
            Unexpected::Seq => LIST.into(),
            Unexpected::Map => TABLE.into(),
            _ => "this".into(),
        };
        Self::Wrong { found, wanted: wanted.to_string() }
    }

    fn invalid_value(found: Unexpected<'_>, wanted: &dyn Expected) -> Self {
        Self::invalid_type(found, wanted)
    }

    fn unknown_variant(word: &str, known: Names) -> Self {
        Self::UnknownWord(word.into(), known)
    }

    fn unknown_field(name: &str, known: Names) -> Self {
        Self::UnknownKey(name.into(), known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }
}

const LIST: &str = "a list in square brackets";
const TABLE: &str = "a table of keys";
const NATURAL: &str = "a whole number, 0 or more";
const WHOLE: &str = "a whole number of a sensible size";
const TEXT: &str = "text in double quotes";

/// A value to read. `serde_json`'s own reader would turn each fault into English at once.
#[derive(Clone, Copy)]
struct Tree<'a> {
    value: &'a Value,
    /// The keys that each table may have, by its address, to suggest one for a key that is unknown.
    fields: &'a RefCell<HashMap<*const Value, Names>>,
}

impl<'a> Tree<'a> {
    fn entries(
        self,
        table: &'a serde_json::Map<String, Value>,
    ) -> MapDeserializer<'a, impl Iterator<Item = (&'a str, Self)>, Mismatch> {
        MapDeserializer::new(table.iter().map(move |(name, value)| (name.as_str(), Self { value, ..self })))
    }
}

impl<'a> IntoDeserializer<'a, Mismatch> for Tree<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Reads a type that holds no other, and says in plain words what it takes.
macro_rules! simple_types {
    ($($method:ident: $wanted:expr),* $(,)?) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
            self.deserialize_any(visitor).map_err(|fault| fault.wanting($wanted))
        }
    )*};
}

impl<'a> de::Deserializer<'a> for Tree<'a> {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(whole), _) => visitor.visit_u64(whole),
                (_, Some(whole)) => visitor.visit_i64(whole),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(list) => {
                SeqDeserializer::new(list.iter().map(|value| Self { value, ..self })).deserialize_any(visitor)
            }
            Value::Object(table) => self.entries(table).deserialize_any(visitor),
        }
    }

    simple_types! {
        deserialize_bool: "true or false",
        deserialize_u8: "a whole number from 0 to 255", deserialize_u16: "a whole number from 0 to 65535",
        deserialize_u32: NATURAL, deserialize_u64: NATURAL,
        deserialize_i8: WHOLE, deserialize_i16: WHOLE, deserialize_i32: WHOLE, deserialize_i64: WHOLE,
        deserialize_f32: "a number", deserialize_f64: "a number",
        deserialize_str: TEXT, deserialize_string: TEXT,
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let read = self.deserialize_any(visitor);
        if self.value.is_array() { read } else { read.map_err(|fault| fault.wanting(LIST)) }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        let read = self.deserialize_any(visitor);
        if self.value.is_object() { read } else { read.map_err(|fault| fault.wanting(TABLE)) }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        self.fields.borrow_mut().insert(self.value, fields);
        self.deserialize_map(visitor)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(self, _: &str, visitor: V) -> Result<V::Value, Mismatch> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &str,
        words: Names,
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self.value {
            Value::String(word) => visitor.visit_enum(word.as_str().into_deserializer()),
            Value::Object(table) if table.len() == 1 => {
                visitor.visit_enum(MapAccessDeserializer::new(self.entries(table)))
            }
            other => Err(Mismatch::UnknownWord(other.to_string(), words)),
        }
    }

    serde::forward_to_deserialize_any! {
        <W: Visitor<'a>>
        i128 u128 char bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}
