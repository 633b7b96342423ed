use std::fmt;

use serde_json::Value;

/// The path to one setting, such as `setup.points.2`. List entries count from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Key(pub Vec<String>);

impl Key {
    pub fn parse(dotted: &str) -> Self {
        Self(dotted.split('.').map(str::trim).filter(|part| !part.is_empty()).map(str::to_owned).collect())
    }

    pub fn child(&self, part: impl fmt::Display) -> Self {
        Self(self.0.iter().cloned().chain([part.to_string()]).collect())
    }

    pub fn join(&self, rest: &Self) -> Self {
        Self([self.0.as_slice(), rest.0.as_slice()].concat())
    }

    /// The rest of this key after `prefix`, if it starts so.
    pub fn under(&self, prefix: &Self) -> Option<Self> {
        self.0.strip_prefix(prefix.0.as_slice()).map(|rest| Self(rest.to_vec()))
    }

    /// Whether one of the two keys lies inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }

    /// The value at this key in `root`.
    pub fn find<'a>(&self, root: &'a Value) -> Option<&'a Value> {
        self.0.iter().try_fold(root, |node, part| match node {
            Value::Array(list) => list.get(part.parse::<usize>().ok()?.checked_sub(1)?),
            _ => node.get(part),
        })
    }

    /// Every value under this key that is not itself a table, with its full key.
    pub fn leaves(&self, value: &Value) -> Vec<(Self, Value)> {
        match value {
            Value::Object(table) => {
                table.iter().flat_map(|(name, inner)| self.child(name).leaves(inner)).collect()
            }
            _ => vec![(self.clone(), value.clone())],
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join("."))
    }
}
