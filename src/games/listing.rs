use serde_json::Value;

/// A table of a game's content, for `norn list`.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub(crate) name: &'static str,
    pub(crate) columns: &'static [&'static str],
    pub(crate) rows: Vec<Vec<Value>>,
}

impl Listing {
    /// `name` is what the user asks for, such as `units`. `columns` are also the fields in JSON, so they
    /// are lower case, and the first is `name`.
    pub fn new(name: &'static str, columns: &'static [&'static str]) -> Self {
        Self { name, columns, rows: Vec::new() }
    }

    /// Adds rows, each with a value for every column.
    pub fn rows<R: IntoIterator<Item = Value>>(mut self, rows: impl IntoIterator<Item = R>) -> Self {
        self.rows.extend(rows.into_iter().map(|row| row.into_iter().collect()));
        self
    }

    /// How many cards it lists of each set and kind, if it has those columns.
    pub(crate) fn cards_by_set_and_kind(&self) -> Option<String> {
        let place = |name| self.columns.iter().position(|&column| column == name);
        let (set, kind, copies) = (place("set")?, place("kind")?, place("copies")?);
        let mut counts = indexmap::IndexMap::<String, u64>::new();
        for row in &self.rows {
            let group = format!("{} in `{}`", row[kind].as_str()?, row[set].as_str()?);
            *counts.entry(group).or_default() += row[copies].as_u64()?;
        }
        let groups: Vec<String> = counts.iter().map(|(group, count)| format!("{count} {group}")).collect();
        Some(format!("{} cards: {}", counts.values().sum::<u64>(), groups.join(", ")))
    }
}
