//! A spreadsheet's CSV file, as people really save it.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{BadInput, Place, Source, decode, slug, suggest};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that are not empty.
const MOST_TITLE_ROWS: usize = 50;
const MOST_ROWS: usize = 20_000;
/// Past this many, one mistake is repeating itself.
const MOST_FAULTS: usize = 100;

/// The columns that a sheet is read for. Any other column is ignored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub required: &'static [&'static str],
    /// A missing one reads as empty cells.
    pub optional: &'static [&'static str],
}

/// One row below the header. Its readers note each fault and give a stand-in value, so that one pass
/// finds every fault; no stand-in leaves [`Sheet::read_bytes`].
#[derive(Debug)]
pub(crate) struct Row<'a> {
    source: &'a Source,
    record: &'a Record,
    columns: &'a [(&'static str, Option<usize>)],
    faults: &'a RefCell<Vec<BadInput>>,
}

#[derive(Debug)]
struct Record {
    /// As a spreadsheet numbers it.
    number: usize,
    cells: Vec<String>,
    /// Whether a quote that was never closed took in the rows below.
    runaway: bool,
}

impl Sheet {
    /// Reads each row with `parse`, or fails with every fault of the sheet.
    pub fn read_bytes<T>(
        &self,
        source: &Source,
        bytes: &[u8],
        mut parse: impl FnMut(&Row<'_>) -> T,
    ) -> Result<Vec<T>, BadInput> {
        let text = decode(bytes);
        let (header, records) = self.records(source, bytes, &text).map_err(|e| e.at(Place::new(source)))?;
        let columns = self.columns(&header).map_err(|error| error.at(row_place(source, header.number)))?;
        let faults = RefCell::new(Vec::new());
        let mut rows = Vec::new();
        for (index, record) in records.iter().enumerate() {
            let unended = index + 1 == records.len() && !text.ends_with('\n');
            if let Some(fault) = shape_fault(record, &header, unended.then(|| &records[..index])) {
                faults.borrow_mut().push(fault.at(row_place(source, record.number)));
            } else if record.cells != header.cells {
                rows.push(parse(&Row { source, record, columns: &columns, faults: &faults }));
            }
            if faults.borrow().len() >= MOST_FAULTS {
                let more = BadInput::new("the rows below this were not read", "Mend the faults above first.");
                faults.borrow_mut().push(more.at(row_place(source, record.number)));
                break;
            }
        }
        BadInput::gather(faults.into_inner()).map(|()| rows)
    }

    /// The header, and the rows below it that hold something.
    fn records(&self, source: &Source, bytes: &[u8], text: &str) -> Result<(Record, Vec<Record>), BadInput> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
            return Err(BadInput::new("this is a workbook, not a CSV file", "Save the sheet as CSV."));
        }
        let known = |record: &Record| self.names().filter(|name| position(record, name).is_some()).count();
        // A `sep=` line needs no reading: the delimiter is the one that splits a row into the most columns.
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            split(text, delimiter).take(MOST_TITLE_ROWS).map(move |record| (delimiter, record))
        });
        let best = candidates.min_by_key(|(_, record)| usize::MAX - known(record));
        let Some((delimiter, header)) = best.filter(|(_, header)| known(header) > 0) else {
            let cure = format!("Put a row above the data that names them: {}.", self.required.join(", "));
            return Err(BadInput::new("no row names the columns", cure));
        };
        let below = split(text, delimiter).filter(|record| record.number > header.number);
        let records: Vec<Record> = below.take(MOST_ROWS + 1).collect();
        match records.len() {
            0 => Err(BadInput::new("there is no row below the header", "Add at least one.")
                .at(row_place(source, header.number))),
            1..=MOST_ROWS => Ok((header, records)),
            _ => Err(BadInput::new(
                format!("this is over the limit of {MOST_ROWS} rows for one sheet"),
                "Check that it is the file you meant.",
            )),
        }
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.required.iter().chain(self.optional).copied()
    }

    fn columns(&self, header: &Record) -> Result<Vec<(&'static str, Option<usize>)>, BadInput> {
        let is_extra = |cell: &&String| !cell.is_empty() && self.names().all(|name| slug(name) != slug(cell));
        let extras: Vec<&String> = header.cells.iter().filter(is_extra).collect();
        let faults = self.names().filter_map(|name| {
            let misspelt = extras.iter().find(|cell| is_misspelling(&slug(cell), &slug(name)));
            match (header.cells.iter().filter(|cell| slug(cell) == slug(name)).count(), misspelt) {
                (0, Some(cell)) => Some(BadInput::new(
                    format!("there is a column `{cell}` but none called `{name}`"),
                    format!("Call it `{name}`, or something quite unlike that if it is meant to be ignored."),
                )),
                (0, None) if self.required.contains(&name) => Some(BadInput::new(
                    format!("the column `{name}` is missing"),
                    format!("Add it. The sheet needs: {}.", self.required.join(", ")),
                )),
                (0 | 1, _) => None,
                _ => Some(BadInput::new(format!("two columns are called `{name}`"), "Rename or remove one.")),
            }
        });
        BadInput::gather(faults)?;
        Ok(self.names().map(|name| (name, position(header, name))).collect())
    }
}

fn is_misspelling(cell: &str, name: &str) -> bool {
    let plural = name.strip_suffix('y').is_some_and(|stem| cell == format!("{stem}ies"));
    plural || strsim::damerau_levenshtein(cell, name) <= 1 + usize::from(name.len() > 6)
}

fn position(header: &Record, name: &str) -> Option<usize> {
    let name = slug(name);
    header.cells.iter().position(|cell| slug(cell) == name)
}

fn row_place(source: &Source, number: usize) -> Place {
    Place::new(format!("{source}, row {number}"))
}

/// The rows of `text`, without the empty ones and the comments.
fn split(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut number = 0;
    let records = std::iter::from_fn(move || {
        let mut record = csv::StringRecord::new();
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        // The reader skips blank lines, which a spreadsheet counts.
        number += 1 + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        let holds_a_row =
            |line: &str| line.bytes().filter(|&byte| byte == delimiter).count() + 1 >= record.len();
        let raw = &text.as_bytes()[start..reader.position().byte() as usize];
        let unpaired = raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let runaway = record.iter().any(|cell| {
            cell.contains('\n') && (unpaired || record.len() > 3 && cell.lines().skip(1).any(holds_a_row))
        });
        Some(Record { number, cells: record.iter().map(tidy).collect(), runaway })
    });
    records.filter(|record| {
        let filled = record.cells.iter().filter(|cell| !cell.is_empty()).count();
        let first = record.cells.first().map_or("", String::as_str);
        let comment = first.starts_with("# ") || first.starts_with('#') && filled == 1;
        record.runaway || filled > 0 && !comment
    })
}

/// A cell without stray spaces, invisible marks, or the quotes that a space before them kept in.
fn tidy(cell: &str) -> String {
    let visible = cell.replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{1a}', '\0'], "");
    let spaced = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    match spaced.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) if cell.starts_with(char::is_whitespace) => inner.trim().to_owned(),
        _ => spaced,
    }
}

/// `above` is given for a last row that no line break ends.
fn shape_fault(record: &Record, header: &Record, above: Option<&[Record]>) -> Option<BadInput> {
    let width = header.cells.len();
    let all_full = |above: &[Record]| !above.is_empty() && above.iter().all(|row| row.cells.len() >= width);
    if record.runaway {
        Some(BadInput::new("a double quote opens here and is not closed", "Close it or remove it."))
    } else if let Some(cell) = record.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
        Some(BadInput::new(
            format!("`{cell}` stands beyond the last of the {width} columns"),
            "Put double quotes around any cell that holds the separator, or give the column a name.",
        ))
    } else if record.cells.len() < width && above.is_some_and(all_full) {
        Some(BadInput::new(
            "the file ends in the middle of this row",
            "Check that it was saved whole. If it was, end the row with a line break.",
        ))
    } else {
        None
    }
}

impl Row<'_> {
    /// The row's number, as a spreadsheet shows it.
    pub fn number(&self) -> usize {
        self.record.number
    }

    /// Whether the sheet has this optional column.
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|(name, index)| *name == column && index.is_some())
    }

    /// The cell's text, which may be empty.
    pub fn text(&self, column: &str) -> &str {
        let known = self.columns.iter().find(|(name, _)| *name == column);
        debug_assert!(known.is_some(), "`{column}` is not among the sheet's columns");
        known.and_then(|&(_, index)| self.record.cells.get(index?)).map_or("", String::as_str)
    }

    /// The text of a cell that must not be empty.
    pub fn filled(&self, column: &str) -> &str {
        let text = self.text(column);
        if text.is_empty() {
            self.fault(column, BadInput::new("this cell is empty", "Fill it in."));
        }
        text
    }

    /// A whole number, however it is written. An empty cell is `default`, or a fault without one.
    pub fn whole<T>(&self, column: &str, range: RangeInclusive<T>, default: Option<T>) -> T
    where
        T: Copy + PartialOrd + Display + TryFrom<i64>,
    {
        let text = self.text(column);
        if let (Some(default), true) = (default, text.is_empty()) {
            return default;
        }
        let number = whole_number(text).and_then(|number| T::try_from(number).ok());
        number.filter(|number| range.contains(number)).unwrap_or_else(|| {
            let problem = if text.is_empty() {
                "this cell is empty".to_owned()
            } else {
                format!("it cannot be `{text}`")
            };
            let cure =
                format!("Give a whole number from {} to {}, in digits alone.", range.start(), range.end());
            self.fault(column, BadInput::new(problem, cure));
            *range.start()
        })
    }

    /// The value of one of some words, in any letter case or punctuation. `None` is a fault.
    pub fn choice<T: Copy>(&self, column: &str, choices: &[(&str, T)]) -> Option<T> {
        self.parse(column, |text| {
            let found = choices.iter().find(|(word, _)| slug(word) == slug(text));
            found.map(|&(_, value)| value).ok_or_else(|| {
                let problem = if text.is_empty() {
                    "this cell is empty".to_owned()
                } else {
                    format!("it cannot be `{text}`")
                };
                BadInput::new(problem, suggest(text, choices.iter().map(|(word, _)| word)))
            })
        })
    }

    /// The cell as `parse` reads it. `None` is a fault.
    pub fn parse<T>(&self, column: &str, parse: impl FnOnce(&str) -> Result<T, BadInput>) -> Option<T> {
        parse(self.text(column)).map_err(|error| self.fault(column, error)).ok()
    }

    /// Notes a fault in a cell.
    pub fn fault(&self, column: &str, error: BadInput) {
        self.faults.borrow_mut().push(error.at(self.place(column)));
    }

    /// The file, the row and the column, for a fault that is found later.
    pub fn place(&self, column: &str) -> Place {
        Place::new(format!("{}, row {}, column `{column}`", self.source, self.number()))
    }
}

/// `2`, `+2`, `2.0` and `2,00` are all 2. `2.000` is refused, as it may mean two thousand.
pub(crate) fn whole_number(text: &str) -> Option<i64> {
    let text = text.replace(['−', '–'], "-");
    let (digits, zeros) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let number = digits.parse().ok()?;
    (zeros.bytes().all(|digit| digit == b'0') && (zeros.len() != 3 || number == 0)).then_some(number)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const UNITS: Sheet = Sheet { required: &["name", "life"], optional: &["power"] };
    const CLEAN: &str = "name,life,power\nÆgir,2,fly\nFinn,4,\n";

    fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<(String, u8, String)>, String> {
        let parse = |row: &Row<'_>| {
            (row.filled("name").to_owned(), row.whole("life", 1..=9, None), row.text("power").to_owned())
        };
        UNITS.read_bytes(&Source::Disk("u.csv".into()), bytes.as_ref(), parse).map_err(|e| e.to_string())
    }

    #[test]
    fn a_file_as_it_is_saved_reads_like_the_clean_one() {
        let clean = vec![("Ægir".into(), 2, "fly".into()), ("Finn".into(), 4, String::new())];
        let utf16: Vec<u8> = CLEAN.replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved: [&[u8]; 9] = [
            CLEAN.as_bytes(),
            &utf16,
            b"sep=;\r\nname;life;power\r\n\xC6gir;2,0;fly\r\nFinn;4;",
            "\u{feff}My units, by name\n\n,,\nname,life,power\n\nÆgir,2.0,fly\n,,\nFinn,\"4,00\",\n\n"
                .as_bytes(),
            "Notes,POWER, Life ,Name\n\"a,\nb\",fly,2,Ægir\n,,4,Finn\n".as_bytes(),
            "name, life, power\n \"Ægir\" ,\u{a0}2 , fly\nFinn,+4\n".as_bytes(),
            "# name, life\nname,life,power\nÆgir,2,fly,\n# gone,1,\nFinn,4,,\n".as_bytes(),
            "name,life,power\nÆgir,2,fly\nname,life,power\nFinn,4,\n".as_bytes(),
            ",name,life,power\n,Ægir,2,fly\n,Finn,4,\n".as_bytes(),
        ];
        for bytes in saved {
            assert_eq!(read(bytes).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(bytes));
        }
    }

    #[test]
    fn an_optional_column_may_be_left_out_but_not_misspelt() {
        assert_eq!(read("life,name\n1,Finn").unwrap(), [("Finn".into(), 1, String::new())]);
        assert!(read("name,life,powers\nFinn,1,fly").unwrap_err().contains("none called `power`"));
    }

    #[test]
    fn every_fault_is_listed_under_the_row_that_a_spreadsheet_shows() {
        let error = read("Title\n\nname,life,power\n\"two\nlines\",1,\n\n,2.5,\nFinn,1.000,\n").unwrap_err();
        let places: Vec<&str> = error.lines().filter_map(|line| Some(line.split_once(": ")?.0)).collect();
        assert_eq!(
            places,
            ["u.csv, row 6, column `name`", "u.csv, row 6, column `life`", "u.csv, row 7, column `life`"]
        );
    }

    #[test]
    fn what_cannot_be_read_for_sure_is_refused_with_its_cause() {
        let cases = [
            ("", "no row names the columns"),
            ("name,life\n", "no row below the header"),
            ("name,power\nFinn,fly", "row 1: the column `life` is missing"),
            ("name,life,Life\nFinn,1,2", "two columns are called `life`"),
            ("name,life\nFinn,2,0\n", "row 2: `0` stands beyond"),
            ("name,life,power\nFinn,1,\"fly\nÆgir,2,\n", "row 2: a double quote opens"),
            ("name,life,power\nFinn,1,fly\nÆgir,2", "row 3: the file ends in the middle"),
            ("PK\x03\x04name,life", "workbook"),
        ];
        for (text, cause) in cases {
            assert!(read(text).unwrap_err().contains(cause), "{text}: {:?}", read(text));
        }
        assert!(read(format!("name,life\n{}", "a,1\n".repeat(MOST_ROWS + 1))).unwrap_err().contains("limit"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]
        #[test]
        fn a_damaged_sheet_is_read_within_its_ranges_or_refused_by_name(
            cut in 0..=CLEAN.len(),
            damage in prop::collection::vec((0..CLEAN.len(), any::<u8>()), 0..4),
        ) {
            let mut bytes = CLEAN.as_bytes().to_vec();
            damage.into_iter().for_each(|(index, byte)| bytes[index] = byte);
            match read(&bytes[..cut]) {
                Ok(rows) => prop_assert!(rows.iter().all(|row| !row.0.is_empty() && (1..=9).contains(&row.1))),
                Err(error) => prop_assert!(error.starts_with("u.csv"), "{}", error),
            }
        }
    }
}
