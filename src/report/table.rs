use std::ops::Range;

use comfy_table::{CellAlignment, presets};
use polars::prelude::{Column, CsvWriter, DataFrame, PolarsResult, SerWriter};
use serde_json::Value;

use super::wording::{Unit, one_line};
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
    /// The rows above `rows` of a long table that is only saved: their number, and their CSV text.
    spilled: (usize, Vec<u8>),
}

/// A row takes about ten times the memory of its text, and more while it is written.
const MOST_ROWS_HELD: usize = 10_000;
const BYTE_ORDER_MARK: &str = "\u{feff}";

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
        Self {
            name: name.into(),
            title: title.into(),
            columns,
            rows: Vec::new(),
            reach: Reach::Pages,
            spilled: Default::default(),
        }
    }

    /// Adds a row. One that is too short ends in blanks.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let padded = cells.into_iter().chain(std::iter::repeat(Cell::Blank));
        self.rows.push(padded.take(self.columns.len()).collect());
    }

    /// For a table that is only saved, and whose numbers are all estimates: turns many rows into text.
    pub(super) fn spill_if_long(&mut self) {
        if self.rows.len() > MOST_ROWS_HELD
            && let Ok(text) = self.rows_as_csv(true)
        {
            self.spilled.0 += self.rows.len();
            self.spilled.1.extend(text);
            self.rows.clear();
        }
    }

    pub(super) fn row_count(&self) -> usize {
        self.spilled.0 + self.rows.len()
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

    /// Each cell's text, and its interval if it has one. In a column, each unit has one number of decimals.
    pub(super) fn words(&self) -> Vec<Vec<(String, Option<String>)>> {
        let decimals = |column: usize| {
            let figures: Vec<(Estimate, Unit)> =
                self.rows.iter().filter_map(|row| row[column].with_unit()).collect();
            let of = |unit: Unit| {
                unit.common_decimals(figures.iter().filter(|own| own.1 == unit).map(|own| own.0))
            };
            // Beside percentages, the other numbers count different things, and keep their own decimals.
            let is_one_kind = figures.iter().all(|figure| figure.1 == figures[0].1);
            let units = [Unit::Chance, Unit::Swing, Unit::Number, Unit::Change].into_iter();
            units.take(if is_one_kind { 4 } else { 2 }).map(|unit| (unit, of(unit))).collect()
        };
        let decimals: Vec<Vec<(Unit, usize)>> = (0..self.columns.len()).map(decimals).collect();
        let words = |row: &Vec<Cell>| row.iter().zip(&decimals).map(|(cell, all)| cell.words(all)).collect();
        self.rows.iter().map(words).collect()
    }

    /// Each cell's text, with its interval in brackets.
    pub(super) fn texts(&self) -> Vec<Vec<String>> {
        let text = |(text, interval): (String, Option<String>)| match interval {
            Some(interval) => format!("{text} ({interval})"),
            None => text,
        };
        self.words().into_iter().map(|row| row.into_iter().map(text).collect()).collect()
    }

    /// The runs of rows that are sorted apart: each variant's, if variants have several rows.
    pub(super) fn groups(&self) -> Vec<Range<usize>> {
        let by_variant = self.columns.first().is_some_and(|title| title == "Variant");
        let runs = self.rows.chunk_by(|a, b| !by_variant || a[0] == b[0]);
        let range =
            |start: &mut usize, run: &[Vec<Cell>]| Some(std::mem::replace(start, *start + run.len())..*start);
        let groups: Vec<Range<usize>> = runs.scan(0, range).collect();
        if groups.len() < self.rows.len() { groups } else { std::iter::once(0..self.rows.len()).collect() }
    }

    /// The table as text in columns.
    pub fn aligned(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(self.columns.iter().map(|title| one_line(title)));
        table.add_rows(self.texts());
        for (at, column) in table.column_iter_mut().enumerate() {
            column.set_padding((2, 0));
            column.set_cell_alignment(if self.is_numeric(at) {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        table.trim_fmt() + "\n"
    }

    pub(super) fn csv(&self) -> PolarsResult<Vec<u8>> {
        let (earlier, last) = (&self.spilled.1, self.rows_as_csv(self.spilled.0 > 0)?);
        // Without the mark, Excel misreads every letter outside ASCII.
        let mark = if earlier.is_ascii() && last.is_ascii() { "" } else { BYTE_ORDER_MARK };
        Ok([mark.as_bytes(), earlier, &last].concat())
    }

    /// The rows in hand, under the header if they are the first. With `all_estimates`, every column of numbers
    /// has its interval, so that all parts of a long table have the same columns.
    fn rows_as_csv(&self, all_estimates: bool) -> PolarsResult<Vec<u8>> {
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
            if all_estimates || cells().any(|cell| cell.estimate().is_some()) {
                add(" low", numbers(|cell| Some(cell.estimate()?.low)));
                add(" high", numbers(|cell| Some(cell.estimate()?.high)));
                add(" n", numbers(|cell| Some(cell.estimate()?.n as f64)));
            }
        }
        let mut bytes = Vec::new();
        let header = i64::from(self.spilled.0 > 0);
        let mut frame = DataFrame::new(1 + self.rows.len(), columns)?.slice(header, 1 + self.rows.len());
        CsvWriter::new(&mut bytes).include_header(false).n_threads(1).finish(&mut frame)?;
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

    fn with_unit(&self) -> Option<(Estimate, Unit)> {
        if let Self::Figure(estimate, unit) = self { Some((*estimate, *unit)) } else { None }
    }

    /// What it says, and then its interval if it has one. `decimals` are its column's.
    fn words(&self, decimals: &[(Unit, usize)]) -> (String, Option<String>) {
        match self {
            Self::Blank => (String::new(), None),
            Self::Text(text) => (one_line(text), None),
            Self::Exact(value, unit) => (unit.exact(*value) + unit.suffix(), None),
            Self::Figure(found, unit) => {
                let decimals = decimals
                    .iter()
                    .find(|own| own.0 == *unit)
                    .map_or_else(|| unit.decimals(*found), |own| own.1);
                (unit.fixed(found.mean, decimals) + unit.suffix(), Some(unit.range(*found, decimals)))
            }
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

#[cfg(test)]
mod tests {
    use super::*;

    fn swing(mean: f64, arm: f64) -> Cell {
        Cell::Figure(Estimate { mean, low: mean - arm, high: mean + arm, n: 9 }, Unit::Swing)
    }

    #[test]
    fn a_column_has_one_number_of_decimals() {
        let mut table = Table::new("", "", ["Swing"]);
        for cell in [swing(0.012, 0.004), swing(0.01, 0.011), swing(0.005, 0.003)] {
            table.row([cell]);
        }
        let means: Vec<String> = table.words().into_iter().map(|row| row[0].0.clone()).collect();
        assert_eq!(means, ["+1.2 pp", "+1.0 pp", "+0.5 pp"]);
    }

    #[test]
    fn variants_with_several_rows_are_sorted_apart() {
        let groups = |variants: &[&str]| {
            let mut table = Table::new("", "", ["Variant"]);
            variants.iter().for_each(|&name| table.row([name.into()]));
            table.groups().into_iter().map(|group| group.len()).collect::<Vec<_>>()
        };
        assert_eq!((groups(&["a", "a", "b"]), groups(&["a", "b", "c"])), (vec![2, 1], vec![3]));
    }

    #[test]
    fn wide_letters_keep_the_terminals_columns_straight() {
        let mut table = Table::new("", "", ["Card", "Points"]);
        table.row(["侍侍侍".into(), 5.0.into()]);
        assert_eq!(table.aligned(), "  Card    Points\n  侍侍侍       5\n");
    }
}

#[cfg(test)]
mod spill_tests {
    use super::*;

    #[test]
    fn a_long_table_is_the_same_file_when_written_in_parts() {
        let mut tables = [(); 2].map(|()| Table::new("all", "", ["name", "mean"]));
        for row in 0..MOST_ROWS_HELD + 3 {
            let name = if row > MOST_ROWS_HELD { "Ægir" } else { "Finn" };
            let cells = [name.into(), Cell::Figure(Estimate::wilson(0.5, 4.0, row as u64), Unit::Number)];
            tables.iter_mut().for_each(|table| table.row(cells.clone()));
            tables[1].spill_if_long();
        }
        assert_eq!((tables[1].rows.len(), tables[1].row_count()), (2, MOST_ROWS_HELD + 3));
        assert!(tables[0].csv().unwrap() == tables[1].csv().unwrap());
    }
}
