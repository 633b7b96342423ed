//! A spreadsheet's CSV file, as people really save it.

use std::cell::RefCell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::headings::{Columns, unread};
use super::{BadInput, Place, Source, listed, note_unread, plain_minus, slug, suggest};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that are not empty.
const MOST_TITLE_ROWS: usize = 50;
const MOST_ROWS: usize = 20_000;
/// Past this many, one mistake is repeating itself.
const MOST_FAULTS: usize = 100;

/// The columns that a sheet is read for. Any other column that holds something is named in a warning.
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
    /// Each column that the sheet is read for, with this row's text if the sheet has the column.
    cells: Vec<(&'static str, Option<String>)>,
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

impl Record {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    fn cell(&self, index: usize) -> Option<&str> {
        self.cells.get(index).map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn by_column(&self, columns: &Columns) -> Vec<(&'static str, Option<String>)> {
        let text =
            |places: &[usize]| places.iter().filter_map(|&at| self.cell(at)).collect::<Vec<_>>().join("; ");
        columns.iter().map(|(name, places)| (*name, (!places.is_empty()).then(|| text(places)))).collect()
    }
}

impl Sheet {
    /// Reads each row with `parse`, or fails with every fault of the sheet.
    pub fn read_bytes<T>(
        &self,
        source: &Source,
        bytes: &[u8],
        mut parse: impl FnMut(&Row<'_>) -> T,
    ) -> Result<Vec<T>, BadInput> {
        let text = self.text_of(source, bytes)?;
        let (header, records) = self.records(source, &text).map_err(|e| e.at(Place::new(source)))?;
        let columns =
            self.columns(&header.cells).map_err(|error| error.at(row_place(source, header.number)))?;
        warn_of_columns(source, &header, &records, &columns);
        let faults = RefCell::new(Vec::new());
        let mut rows = Vec::new();
        for (index, record) in records.iter().enumerate() {
            let unended = index + 1 == records.len() && !text.ends_with('\n');
            if let Some(fault) = shape_fault(record, &header, unended.then(|| &records[..index])) {
                faults.borrow_mut().push(fault.at(row_place(source, record.number)));
            } else if record.cells != header.cells {
                rows.push(parse(&Row { source, record, cells: record.by_column(&columns), faults: &faults }));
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
    fn records(&self, source: &Source, text: &str) -> Result<(Record, Vec<Record>), BadInput> {
        let known = |record: &Record| self.headings_in(&record.cells);
        // A `sep=` line needs no reading: the delimiter is the one that splits a row into the most columns.
        let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
            split(text, delimiter)
                .filter(|record| !self.is_comment(record))
                .take(MOST_TITLE_ROWS)
                .map(move |record| (delimiter, record))
        });
        let best = candidates.min_by_key(|(_, record)| usize::MAX - known(record));
        let Some((delimiter, header)) = best.filter(|(_, header)| known(header) > 0) else {
            let cure = format!("Put a row above the data that names them: {}.", self.required.join(", "));
            return Err(BadInput::new("no row names the columns", cure));
        };
        let records = self.rows_below(source, &header, split(text, delimiter));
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

    /// How many of the sheet's columns some cells name.
    fn headings_in(&self, cells: &[String]) -> usize {
        self.match_headings(cells).iter().filter(|(_, places)| !places.is_empty()).count()
    }

    /// The most columns that one row near the top of `text` names. It tells one kind of sheet from another.
    pub fn headings_found(&self, text: &str) -> usize {
        let rows = DELIMITERS.into_iter().flat_map(|delimiter| {
            split(text, delimiter).filter(|record| !self.is_comment(record)).take(MOST_TITLE_ROWS)
        });
        rows.map(|record| self.headings_in(&record.cells)).max().unwrap_or(0)
    }

    /// Whether a row is as wide as a row of data, unlike a title or a remark.
    fn looks_like_data(&self, record: &Record) -> bool {
        record.filled() > 1 && record.cells.len() >= self.required.len()
    }

    /// A `#` opens a comment, but also a name such as `#2 Fan` or `# 1 Fan`.
    fn is_comment(&self, record: &Record) -> bool {
        let Some(rest) = record.cell(0).and_then(|first| first.strip_prefix('#')) else { return false };
        let is_numbered = rest.trim_start().starts_with(char::is_numeric) && self.looks_like_data(record);
        !record.runaway && (record.filled() == 1 || rest.starts_with(' ') && !is_numbered)
    }

    /// The rows to read. Those left out that look like data are named in a warning.
    fn rows_below(&self, source: &Source, header: &Record, all: impl Iterator<Item = Record>) -> Vec<Record> {
        let (mut rows, mut left_out) = (Vec::new(), Vec::new());
        for record in all.filter(|record| record.number != header.number) {
            if record.number > header.number && !self.is_comment(&record) {
                rows.push(record);
            } else if self.looks_like_data(&record) && record.cells.iter().any(|c| whole_number(c).is_some())
            {
                left_out.push(format!("row {} (`{}`)", record.number, record.cells[0]));
            }
            if rows.len() > MOST_ROWS {
                break;
            }
        }
        if !left_out.is_empty() {
            let cure = "A row is left out if it stands above the headings, or starts with `# `.";
            note_unread(source, &format!("Norn does not read {}. {cure}", listed(&left_out)));
        }
        rows
    }
}

fn warn_of_columns(source: &Source, header: &Record, records: &[Record], columns: &Columns) {
    let is_filled = |&index: &usize| records.iter().any(|record| record.cell(index).is_some());
    let name = |index: usize| match header.cell(index) {
        Some(heading) => format!("`{heading}`"),
        None => format!("column {} (no heading)", index + 1),
    };
    let names: Vec<String> = unread(columns, header.cells.len()).filter(is_filled).map(name).collect();
    if !names.is_empty() {
        let known: Vec<&str> = columns.iter().map(|(name, _)| *name).collect();
        let cure = format!("The columns that it reads are: {}.", known.join(", "));
        note_unread(source, &format!("Norn does not read what stands under {}. {cure}", listed(&names)));
    }
}

fn row_place(source: &Source, number: usize) -> Place {
    Place::new(format!("{source}, row {number}"))
}

/// The rows of `text`, without the empty ones.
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
    records.filter(|record| record.runaway || record.filled() > 0)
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
        self.cells.iter().any(|(name, text)| *name == column && text.is_some())
    }

    /// The cell's text, which may be empty.
    pub fn text(&self, column: &str) -> &str {
        let known = self.cells.iter().find(|(name, _)| *name == column);
        debug_assert!(known.is_some(), "`{column}` is not among the sheet's columns");
        known.and_then(|(_, text)| text.as_deref()).unwrap_or_default()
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
    let text = plain_minus(text);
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
        assert!(read("name,life,powre\nFinn,1,fly").unwrap_err().contains("none called `power`"));
    }

    fn unread(text: &str) -> String {
        let (rows, reads) = crate::input::noting_reads(|| read(text));
        rows.unwrap();
        reads.unread.into_iter().collect()
    }

    #[test]
    fn a_column_is_read_under_the_headings_that_people_use() {
        assert_eq!(read("Unit_Name,Hit Points\nFinn,4").unwrap(), [("Finn".into(), 4, String::new())]);
        assert!(read("name,hp,health\nFinn,4,5").unwrap_err().contains("`hp` or `health`"));
    }

    #[test]
    fn a_filled_column_that_is_not_read_is_named() {
        let warning = unread("name,life,hp,Artist,Empty,\nFinn,4,5,Bo,,x\n");
        assert!(warning.contains("`hp`, `Artist` and column 6 (no heading)"), "{warning}");
        assert_eq!(unread("name,life,Empty\nFinn,4,\n"), "");
    }

    #[test]
    fn a_row_that_is_left_out_is_named() {
        let warning = unread("My units\nAbove,3\nname,life\n# a remark\n# Gone,2\nFinn,4\n");
        assert!(warning.contains("row 2 (`Above`) and row 5 (`# Gone`)"), "{warning}");
    }

    #[test]
    fn a_name_may_start_with_a_number_sign() {
        assert_eq!(read("name,life\n# 1 Fan,2\n#2 Fan,3\n").unwrap().len(), 2);
    }

    #[test]
    fn any_dash_is_a_minus() {
        assert_eq!(["—2", "‑2", "－2", "−2"].map(whole_number), [Some(-2); 4]);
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
