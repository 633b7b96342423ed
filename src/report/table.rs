use polars::prelude::{Column, CsvWriter, DataFrame, PolarsResult, SerWriter};
use serde_json::Value;

use super::Unit;
use super::wording::one_line;
use crate::stats::Estimate;

/// Rows of text and figures: sortable in HTML, and saved as a CSV file.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    /// The stem of its file.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) columns: Vec<String>,
    pub(super) rows: Vec<Vec<Cell>>,
    pub(super) reach: Reach,
}

/// Where a table is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    File,
    Pages,
    Terminal,
}

/// One entry of a table. Text, numbers and JSON values convert with `into`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Blank,
    Text(String),
    /// A value with no interval.
    Exact(f64, Unit),
    /// In a CSV file it is four columns: the mean, `low`, `high` and `n`.
    Figure(Estimate, Unit),
}

impl Table {
    /// `name` is the stem of its file.
    pub fn new(
        name: &str,
        title: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let columns = columns.into_iter().map(Into::into).collect();
        Self { name: name.into(), title: title.into(), columns, rows: Vec::new(), reach: Reach::Pages }
    }

    /// Adds a row. One that is too short ends in blanks.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let padded = cells.into_iter().chain(std::iter::repeat(Cell::Blank));
        self.rows.push(padded.take(self.columns.len()).collect());
    }

    /// Prints it in the terminal too.
    pub fn in_terminal(self) -> Self {
        Self { reach: Reach::Terminal, ..self }
    }

    /// Has the pages link to its file and not show it.
    pub fn file_only(self) -> Self {
        Self { reach: Reach::File, ..self }
    }

    pub(super) fn file(&self) -> String {
        format!("{}.csv", self.name)
    }

    /// Whether the column holds numbers, and so is aligned to the right.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().all(|row| !matches!(row[column], Cell::Text(_)))
    }

    pub(super) fn csv(&self) -> PolarsResult<Vec<u8>> {
        let mut columns: Vec<Column> = Vec::new();
        for (index, title) in self.columns.iter().enumerate() {
            let cells = || self.rows.iter().map(|row| &row[index]);
            let mut add = |ending: &str, mut texts: Vec<Option<String>>| {
                let mut name = inert(&format!("{title}{ending}"));
                while columns.iter().any(|earlier| earlier.name() == &name) {
                    name.push('_');
                }
                // The header goes in as a row, since polars clears 8 MB to write one of its own.
                texts.insert(0, Some(name.clone()));
                columns.push(Column::new(name.into(), texts));
            };
            if !self.is_numeric(index) {
                add("", cells().map(Cell::for_spreadsheet).collect());
                continue;
            }
            let numbers =
                |pick: fn(&Cell) -> Option<f64>| cells().map(|cell| pick(cell).map(trimmed)).collect();
            add("", numbers(Cell::value));
            if cells().any(|cell| cell.estimate().is_some()) {
                add(" low", numbers(|cell| Some(cell.estimate()?.low)));
                add(" high", numbers(|cell| Some(cell.estimate()?.high)));
                add(" n", numbers(|cell| Some(cell.estimate()?.n as f64)));
            }
        }
        let mut bytes = Vec::new();
        // Without the mark, Excel misreads every letter outside ASCII.
        let is_plain = |text: &String| text.is_ascii();
        let is_ascii = self.columns.iter().all(is_plain)
            && self.rows.iter().flatten().all(|cell| !matches!(cell, Cell::Text(text) if !is_plain(text)));
        let mut frame = DataFrame::new(1 + self.rows.len(), columns)?;
        CsvWriter::new(&mut bytes)
            .include_bom(!is_ascii)
            .include_header(false)
            .n_threads(1)
            .finish(&mut frame)?;
        Ok(bytes)
    }
}

impl Cell {
    /// A blank if there is no estimate.
    pub fn figure(estimate: Option<Estimate>, unit: Unit) -> Self {
        estimate.map_or(Self::Blank, |estimate| Self::Figure(estimate, unit))
    }

    /// What it is sorted by, if it is a number.
    pub(super) fn value(&self) -> Option<f64> {
        match self {
            Self::Exact(value, _) => Some(*value),
            _ => Some(self.estimate()?.mean),
        }
    }

    fn estimate(&self) -> Option<Estimate> {
        if let Self::Figure(estimate, _) = self { Some(*estimate) } else { None }
    }

    /// What it says, and then its interval if it has one.
    pub(super) fn words(&self) -> (String, Option<String>) {
        let suffix = |unit: &Unit| if *unit == Unit::Swing { " pp" } else { "" };
        match self {
            Self::Blank => (String::new(), None),
            Self::Text(text) => (one_line(text), None),
            Self::Exact(value, unit) => (unit.exact(*value) + suffix(unit), None),
            Self::Figure(found, unit) => (unit.mean(*found) + suffix(unit), Some(unit.interval(*found))),
        }
    }

    pub(super) fn text(&self) -> String {
        match self.words() {
            (figure, Some(interval)) => format!("{figure} ({interval})"),
            (text, None) => text,
        }
    }

    fn for_spreadsheet(&self) -> Option<String> {
        if let Self::Text(text) = self { Some(inert(text)) } else { self.value().map(trimmed) }
    }
}

/// A number to six decimals at most.
pub(super) fn trimmed(number: f64) -> String {
    ((number * 1e6).round() / 1e6 + 0.0).to_string()
}

/// Text that no spreadsheet takes for a formula.
fn inert(text: &str) -> String {
    let text = one_line(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Cell {
    fn from(number: f64) -> Self {
        Self::Exact(number, Unit::Number)
    }
}

impl From<&Value> for Cell {
    fn from(value: &Value) -> Self {
        match value {
            Value::Null => Self::Blank,
            Value::String(text) => text.as_str().into(),
            _ => value.as_f64().map_or_else(|| value.to_string().into(), Self::from),
        }
    }
}
