//! What a game tells `norn new` and `norn check` about users' own material.

/// A study to start from.
#[derive(Clone, Debug, Default)]
pub struct Starter {
    /// The commented lines that follow the keys that every study has: `[setup]`, and any variants.
    pub(crate) study: String,
    /// Copies of its content, each as a name and a text. They go in a folder that is named after the
    /// game, so the study calls one `valhalla/cards.csv`.
    pub(crate) files: Vec<(&'static str, String)>,
}

/// A file that has no fault.
#[derive(Clone, Debug, Default, serde::Serialize)]
pub struct Checked {
    /// Such as `card sheet`.
    pub(crate) kind: &'static str,
    /// What it holds, such as `120 cards in 3 sets`.
    pub(crate) holds: String,
    pub(crate) warnings: Vec<String>,
}
