use serde::{Deserialize, Serialize};

use super::{MetricList, Scorecard};

/// How a column's integers read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Cells {
    Numbers,
    Flags,
    Names(Vec<String>),
}

/// One column of a table of [`Rows`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Column {
    pub(crate) name: String,
    pub(crate) cells: Cells,
}

impl Column {
    /// A cell that has no value, in a column of any kind.
    pub const BLANK: i32 = i32::MIN;

    /// Whole numbers. Give a seat as its number, counted from 1.
    pub fn number(name: impl Into<String>) -> Self {
        Self { name: name.into(), cells: Cells::Numbers }
    }

    /// 0 for false and 1 for true.
    pub fn flag(name: impl Into<String>) -> Self {
        Self { name: name.into(), cells: Cells::Flags }
    }

    /// Text. A cell is an index into `names`.
    pub fn named(name: impl Into<String>, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { name: name.into(), cells: Cells::Names(names.into_iter().map(Into::into).collect()) }
    }
}

/// A table that `--records` writes beside the table of games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub name: String,
    pub columns: Vec<Column>,
}

/// One game's rows of a table of `N` columns, such as one a battle. Without `--records` it stays empty.
#[derive(Clone, Debug)]
pub struct Rows<const N: usize> {
    table: usize,
    kept: bool,
    cells: Vec<i32>,
}

impl<const N: usize> Rows<N> {
    /// Adds a row. `row` is not called unless records are kept.
    #[inline]
    pub fn push(&mut self, row: impl FnOnce() -> [i32; N]) {
        if self.kept {
            self.cells.extend(row());
        }
    }

    /// Moves the game's rows onto its card. Call it last in [`Measure::finish`](crate::Measure::finish).
    #[inline]
    pub fn finish(&mut self, card: &mut Scorecard) {
        if self.kept {
            card.1[self.table].append(&mut self.cells);
        }
    }
}

/// Room for the rows of any likely game, so that play does not allocate.
pub(super) const ROOM: usize = 4_096;

impl MetricList {
    /// Declares a table for `--records`, with a plain name such as `battles`. Each row also gets the columns
    /// `variant` and `game`. Every setup of a game must declare the same tables and columns, though the
    /// names that a column's cells stand for may differ.
    pub fn table<const N: usize>(&mut self, name: &str, columns: [Column; N]) -> Rows<N> {
        self.tables.push(Layout { name: name.to_owned(), columns: columns.into() });
        let cells = Vec::with_capacity(if self.recording { ROOM } else { 0 });
        Rows { table: self.tables.len() - 1, kept: self.recording, cells }
    }
}
