//! Excel and OpenDocument workbooks. The right worksheet becomes CSV text, so that it is read as any sheet is.

use std::io::Cursor;

use calamine::{Data, Range, Reader, SheetType, SheetVisible, Sheets, open_workbook_auto_from_rs};

use super::{BadInput, Place, Sheet, Source, decode, listed, note_unread};

/// The most cells, empty ones included, from a worksheet's first to its last.
const MOST_CELLS: usize = 5_000_000;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Whether the bytes start as a zip archive does, or as an older Excel file.
fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0")
}

impl Sheet {
    /// A file's text. Of a workbook it is the worksheet that names the most of these columns, and of several
    /// such the first that is not hidden.
    pub fn text_of(&self, source: &Source, bytes: &[u8]) -> Result<String, BadInput> {
        if !is_workbook(bytes) {
            return Ok(decode(bytes));
        }
        let mut worksheets = worksheets(bytes).map_err(|error| error.at(Place::new(source)))?;
        let found = |worksheet: &Worksheet| self.headings_found(&worksheet.text);
        let is_whole = |worksheet: &Worksheet| found(worksheet) >= self.required.len();
        // An optional column more must not make a later worksheet, such as an old version, the one.
        worksheets.sort_by_cached_key(|own| (self.required.len().saturating_sub(found(own)), own.is_hidden));
        let Some((best, others)) = worksheets.split_first() else { return Ok(String::new()) };
        let rivals = others.iter().filter(|other| is_whole(other)).map(|other| format!("`{}`", other.name));
        let rivals: Vec<String> = rivals.collect();
        if !rivals.is_empty() {
            let cure = "To have another read, move it to the front, or save it as a file of its own.";
            note_unread(
                source,
                &format!("Norn reads the worksheet `{}`, and not {}. {cure}", best.name, listed(&rivals)),
            );
        }
        Ok(best.text.clone())
    }
}

struct Worksheet {
    name: String,
    is_hidden: bool,
    text: String,
}

fn worksheets(bytes: &[u8]) -> Result<Vec<Worksheet>, BadInput> {
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let listed = workbook.sheets_metadata().to_vec();
    let read = |sheet: calamine::Sheet| {
        let text = as_csv(&mut workbook, &sheet.name)?;
        Ok(Worksheet { name: sheet.name, is_hidden: sheet.visible != SheetVisible::Visible, text })
    };
    listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(read).collect()
}

fn unreadable(error: calamine::Error) -> BadInput {
    let cure = "Save it again as .xlsx, .ods or CSV, without a password.";
    BadInput::new(format!("cannot read this as a workbook: {error}"), cure)
}

/// Rows keep their numbers, so that an error names the row that the spreadsheet shows.
fn as_csv(workbook: &mut Workbook<'_>, name: &str) -> Result<String, BadInput> {
    let values = workbook.worksheet_range(name).map_err(unreadable)?;
    // In other formats a formula that gives empty text looks like one that was never worked out.
    let formulas = match workbook {
        Sheets::Xlsx(_) => workbook.worksheet_formula(name).map_err(unreadable)?,
        _ => Range::empty(),
    };
    let Some((last_row, last_column)) =
        values.end().into_iter().chain(formulas.end()).reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)))
    else {
        return Ok(String::new());
    };
    if (last_row as usize + 1) * (last_column as usize + 1) > MOST_CELLS {
        let problem = format!("the worksheet `{name}` is over the limit of {MOST_CELLS} cells");
        return Err(BadInput::new(problem, "Delete whatever lies far below its table, or far to the right."));
    }
    let cell = |at: (u32, u32)| match (values.get_value(at), formulas.get_value(at)) {
        (None | Some(Data::Empty), Some(formula)) if !formula.is_empty() => {
            format!("={formula} (a formula with no saved value: open the workbook, and save it)")
        }
        (value, _) => value.map(shown).unwrap_or_default(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in 0..=last_row {
        writer
            .write_record((0..=last_column).map(|column| cell((row, column))))
            .expect("memory takes any row");
    }
    Ok(String::from_utf8_lossy(&writer.into_inner().expect("memory takes any row")).into_owned())
}

fn shown(value: &Data) -> String {
    match value {
        // A formula such as 0.1 * 30 misses its whole number in the last digit.
        Data::Float(number) if (number - number.round()).abs() < 1e-9 => (number.round() + 0.0).to_string(),
        // Underneath it is a count of days, which must not pass for the number that was typed.
        Data::DateTime(_) => "a date".to_owned(),
        _ => value.to_string().replace(['\r', '\n'], " "),
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::input::{Row, noting_reads};

    const UNITS: Sheet = Sheet { required: &["name", "life"], optional: &["copies"] };

    /// An archive whose files are stored as they are.
    fn zip(files: &[(String, String)]) -> Vec<u8> {
        let (mut body, mut index) = (Vec::new(), Vec::new());
        for (name, text) in files {
            let mut crc = flate2::Crc::new();
            crc.update(text.as_bytes());
            let sizes =
                [crc.sum(), text.len() as u32, text.len() as u32, name.len() as u32].map(u32::to_le_bytes);
            let shared = [&[20, 0, 0, 0, 0, 0, 0, 0, 33, 0], sizes.as_flattened()].concat();
            let start = (body.len() as u32).to_le_bytes();
            index.extend([b"PK\x01\x02\x14\0", &shared[..], &[0; 10], &start, name.as_bytes()].concat());
            body.extend([b"PK\x03\x04", &shared[..], name.as_bytes(), text.as_bytes()].concat());
        }
        let ending =
            [files.len() as u32 * 0x1_0001, index.len() as u32, body.len() as u32].map(u32::to_le_bytes);
        [&body[..], &index, b"PK\x05\x06\0\0\0\0", ending.as_flattened(), &[0; 2]].concat()
    }

    /// Worksheets by name, from cell B1 on, with `|` between cells. A formula is `=FORMULA→VALUE`.
    pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
        let (mut files, mut names, mut links) = (Vec::new(), String::new(), String::new());
        let office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
        for (number, (name, text)) in (1..).zip(sheets) {
            let row = |(row, line): (usize, &str)| {
                let cell = |(column, cell): (char, &str)| match cell
                    .strip_prefix('=')
                    .and_then(|f| f.split_once('→'))
                {
                    Some((formula, "\"\"")) => {
                        format!("<c r='{column}{row}' t='str'><f>{formula}</f><v></v></c>")
                    }
                    Some((formula, value)) => {
                        format!("<c r='{column}{row}'><f>{formula}</f><v>{value}</v></c>")
                    }
                    None => format!("<c r='{column}{row}' t='inlineStr'><is><t>{cell}</t></is></c>"),
                };
                format!("<row r='{row}'>{}</row>", ('B'..).zip(line.split('|')).map(cell).collect::<String>())
            };
            let rows: String = (1..).zip(text.lines()).map(row).collect();
            let state = if name.starts_with("Hidden") { "hidden" } else { "visible" };
            names += &format!("<sheet name='{name}' sheetId='{number}' state='{state}' r:id='s{number}'/>");
            links += &format!(
                "<Relationship Id='s{number}' Type='{office}/worksheet' Target='worksheets/{number}.xml'/>"
            );
            files.push((
                format!("xl/worksheets/{number}.xml"),
                format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
            ));
        }
        let root = format!("<Relationship Id='w' Type='{office}/officeDocument' Target='xl/workbook.xml'/>");
        files.extend([
            ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
            (
                "xl/workbook.xml".into(),
                format!("<workbook xmlns:r='{office}'><sheets>{names}</sheets></workbook>"),
            ),
            ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ]);
        zip(&files)
    }

    fn read(bytes: &[u8]) -> Result<Vec<(String, u8, u8)>, String> {
        let parse = |row: &Row<'_>| {
            (
                row.filled("name").to_owned(),
                row.whole("life", 1..=9, None),
                row.whole("copies", 1..=9, Some(1)),
            )
        };
        UNITS.read_bytes(&Source::Disk("u.xlsx".into()), bytes, parse).map_err(|error| error.to_string())
    }

    #[test]
    fn the_first_visible_worksheet_with_the_columns_is_read_and_its_rivals_are_named() {
        let workbook = xlsx(&[
            ("Notes", "Name|Idea\nFinn|taller"),
            ("Hidden draft", "name|life\nDraft|1"),
            ("Units", "My units, 2nd try\n\nName|Life\nÆgir, \"the\" Sea|2"),
            ("Old", "name|life|copies\nOld|1|1"),
        ]);
        let (rows, reads) = noting_reads(|| read(&workbook));
        assert_eq!(rows.unwrap(), [("Ægir, \"the\" Sea".into(), 2, 1)]);
        assert!(reads.unread[0].contains("`Units`, and not `Old` and `Hidden draft`"), "{:?}", reads.unread);
    }

    #[test]
    fn a_formula_gives_its_saved_value_and_is_refused_without_one() {
        let with =
            |cell: &str| read(&xlsx(&[("Units", &format!("Title\n\nname|life|copies\nFinn|2|{cell}"))]));
        assert_eq!(with("=0.1*30→3.0000000000000004").unwrap()[0].2, 3);
        assert_eq!(with("=T(1)→\"\"").unwrap()[0].2, 1);
        let error = with("=1+2→").unwrap_err();
        assert!(error.contains("row 4, column `copies`") && error.contains("no saved value"), "{error}");
    }

    #[test]
    fn an_opendocument_workbook_reads_alike() {
        let text = |text: &str| {
            format!(
                "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
            )
        };
        let four =
            "<table:table-cell table:formula=\"of:=2+2\" office:value-type=\"float\" office:value=\"4\"/>";
        let rows = [text("name") + &text("life"), text("Finn") + four];
        let rows = rows.map(|cells| format!("<table:table-row>{cells}</table:table-row>")).concat();
        let content = format!(
            "<office:document-content><table:table table:name=\"A\">{rows}</table:table></office:document-content>"
        );
        let workbook = zip(&[
            ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
            ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
            ("content.xml".into(), content),
        ]);
        assert_eq!(read(&workbook).unwrap(), [("Finn".into(), 4, 1)]);
    }

    #[test]
    fn a_workbook_that_is_cut_short_is_refused_by_name() {
        let workbook = xlsx(&[("Units", "name|life\nFinn|2")]);
        assert!(
            read(&workbook[..workbook.len() / 2])
                .unwrap_err()
                .starts_with("u.xlsx: cannot read this as a workbook")
        );
    }
}
