use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Glyph {
    Astrid,
    Gerda,
    Ivor,
    Valda,
    Dagmar,
    Brandar,
    Kelda,
    Erland,
    Mitonsoul,
}

impl Glyph {
    pub const ALL: [Self; 9] = [
        Self::Astrid,
        Self::Gerda,
        Self::Ivor,
        Self::Valda,
        Self::Dagmar,
        Self::Brandar,
        Self::Kelda,
        Self::Erland,
        Self::Mitonsoul,
    ];
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
