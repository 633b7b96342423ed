//! Matches the headings of a sheet to the columns that it is read for.

use super::{BadInput, Sheet, slug};

/// What people and their tools call each column, without spaces or punctuation. A heading that could mean two
/// columns goes to the first of them that the sheet lacks.
const SYNONYMS: [(&str, &str); 24] = [
    ("name", "cardname unitname cardtitle title card unit"),
    ("set", "setname cardset expansion"),
    ("kind", "cardtype cardkind type"),
    ("type", "unittype cardtype herosquad squadhero heroorsquad"),
    (
        "copies",
        "qty quantity count cardcount amount copy numcopies numberofcopies noofcopies numcards numberofcards",
    ),
    ("clan", "tribe faction clanname"),
    ("weapons", "weapon symbols weaponsymbols cost"),
    ("strength", "str power"),
    ("glory", "glorypoints vp victorypoints points"),
    ("ability", "abilities specialability effect power"),
    ("requires", "requirement requirements"),
    ("points", "cost pointcost pointscost pointvalue pts price"),
    ("life", "lives lifepoints hp hitpoints health"),
    ("move", "movement mv speed"),
    ("range", "rng"),
    ("attack", "atk att attackdice"),
    ("defense", "defence def defensedice defencedice"),
    ("figures", "squadsize figurecount figs numfigures numberoffigures nooffigures numunits models count"),
    ("hexes", "hexesperfigure basesize"),
    ("rarity", "uniqueness"),
    ("unique", "isunique"),
    ("species", "race"),
    ("aliases", "alias nickname nicknames"),
    ("powers", "power powername abilities ability abilityname specialpowers specialabilities specialability"),
];
/// The column that may be spread over several, as in `Power 1` and `Power 2`.
const LIST_COLUMN: &str = "powers";

/// Each column of a sheet, with the places of the cells that hold it.
pub(super) type Columns = Vec<(&'static str, Vec<usize>)>;

fn squeezed(heading: &str) -> String {
    slug(heading).replace('-', "")
}

fn is_synonym(heading: &str, column: &str) -> bool {
    let stem = if column == LIST_COLUMN { heading.trim_end_matches(char::is_numeric) } else { heading };
    stem == column
        || SYNONYMS.iter().any(|(name, others)| *name == column && others.split(' ').any(|o| o == stem))
}

fn is_misspelling(heading: &str, column: &str) -> bool {
    let plural = column.strip_suffix('y').is_some_and(|stem| heading == format!("{stem}ies"));
    plural || strsim::damerau_levenshtein(heading, column) <= 1 + usize::from(column.len() > 6)
}

impl Sheet {
    /// The cells of `header` that name each column. A column's own name comes before any synonym.
    pub(super) fn match_headings(&self, header: &[String]) -> Columns {
        let mut free: Vec<(usize, String)> = header.iter().map(|cell| squeezed(cell)).enumerate().collect();
        let mut take = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
            free.extract_if(.., |(_, heading)| fits(heading)).map(|(index, _)| index).collect()
        };
        let names = self.required.iter().chain(self.optional);
        let mut columns: Columns = names.map(|&name| (name, take(&|cell| cell == squeezed(name)))).collect();
        for (name, cells) in columns.iter_mut().filter(|(_, cells)| cells.is_empty()) {
            *cells = take(&|cell| is_synonym(cell, name));
        }
        columns
    }

    /// The same, unless a column is missing, misspelt or there twice.
    pub(super) fn columns(&self, header: &[String]) -> Result<Columns, BadInput> {
        let columns = self.match_headings(header);
        let faults = columns.iter().filter_map(|(name, cells)| {
            let mut unread = unread(&columns, header.len()).map(|index| &header[index]);
            match (&cells[..], unread.find(|cell| is_misspelling(&slug(cell), &slug(name)))) {
                ([], Some(cell)) => Some(BadInput::new(
                    format!("there is a column `{cell}` but none called `{name}`"),
                    format!("Call it `{name}`, or something quite unlike that if it is meant to be ignored."),
                )),
                ([], None) if self.required.contains(name) => Some(BadInput::new(
                    format!("the column `{name}` is missing"),
                    format!("Add it. The sheet needs: {}.", self.required.join(", ")),
                )),
                (&[first, second, ..], _) if *name != LIST_COLUMN => Some(BadInput::new(
                    format!("two columns are called `{name}`, or mean it"),
                    format!("Rename or remove `{}` or `{}`.", header[first], header[second]),
                )),
                _ => None,
            }
        });
        BadInput::gather(faults)?;
        Ok(columns)
    }
}

/// The places, of `width` in all, that hold no column.
pub(super) fn unread(columns: &Columns, width: usize) -> impl Iterator<Item = usize> {
    (0..width).filter(|index| columns.iter().all(|(_, cells)| !cells.contains(index)))
}
