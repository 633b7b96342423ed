use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

/// Every key under `setup`, with its value. It is kept as JSON text, which is a tenth of the size of the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SetupKeys(Arc<str>);

impl SetupKeys {
    pub fn new(tree: &Value) -> Self {
        Self(tree.to_string().into())
    }

    pub fn tree(&self) -> Value {
        serde_json::from_str(&self.0).unwrap_or_default()
    }
}

impl Serialize for SetupKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.tree().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for SetupKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Value::deserialize(deserializer).map(|tree| Self::new(&tree))
    }
}
