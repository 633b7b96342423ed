//! Cards as the rows of a spreadsheet.

use serde_json::{Map, Value, json};

use super::Card;
use super::catalogue::Power;
use super::effects::{LIBRARY, Written};
use super::units::{Units, table};
use crate::input::{BadInput, Place, Row, Sheet, Source, plain_minus, slug, whole_number};

const SHEET: Sheet = Sheet {
    required: &["name", "life", "move", "range", "attack", "defense", "points"],
    optional: &[
        "species",
        "class",
        "kind",
        "type",
        "rarity",
        "unique",
        "figures",
        "size",
        "height",
        "hexes",
        "powers",
        "aliases",
        "general",
        "personality",
        "set",
        "uncommon",
    ],
};
const NUMBERS: [&str; 9] =
    ["figures", "height", "hexes", "life", "move", "range", "attack", "defense", "points"];
/// The longest name of a power, in words.
const LONGEST_POWER: usize = 4;

type Table = Map<String, Value>;

/// Whether some line of `text` names the columns that only a unit has.
pub(super) fn is_unit_sheet(source: &Source, bytes: &[u8]) -> bool {
    let text = &SHEET.text_of(source, bytes).unwrap_or_default();
    SHEET.headings_found(text) >= SHEET.required.len()
        || text.lines().take(100).any(|line| {
            let words = slug(line);
            let named = ["life", "move", "range", "attack", "defense", "height"];
            named.iter().filter(|&&column| words.split('-').any(|word| word == column)).count() >= 4
        })
}

pub(super) fn read(source: &Source, bytes: &[u8]) -> Result<Units, BadInput> {
    let rows = SHEET.read_bytes(source, bytes, |row| (row_table(row), row.number()))?;
    let (tables, numbers): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
    Units::from_tables(&tables, |index, field| {
        Place::new(format!("{source}, row {}, column `{field}`", numbers[index]))
    })
}

/// A row as a unit file would give it. What cannot be read is kept as text, for the card's reader to refuse.
fn row_table(row: &Row<'_>) -> Table {
    let mut table = Table::new();
    let cell = |column| Some(row.text(column)).filter(|text| !text.is_empty());
    for column in ["name", "species", "class", "powers", "general", "personality", "set"] {
        table.extend(cell(column).map(|text| (column.into(), json!(text))));
    }
    for column in NUMBERS {
        table.extend(
            cell(column).map(|text| (column.into(), whole_number(text).map_or(json!(text), Value::from))),
        );
    }
    let aliases = row.text("aliases").split([';', ',']).map(str::trim).filter(|alias| !alias.is_empty());
    table.insert("aliases".into(), aliases.collect());

    if let Some(word) = cell("uncommon").map(str::to_lowercase) {
        let said = [["yes", "y", "true", "x", "1"], ["no", "n", "false", "-", "0"]]
            .map(|words| words.contains(&&*word));
        table.insert("uncommon".into(), if said[0] || said[1] { json!(said[0]) } else { json!(word) });
    }

    // Cards print these together, as in `Unique Squad` and `Medium 5`.
    for column in ["kind", "type", "rarity", "unique", "size"] {
        for word in row
            .text(column)
            .to_lowercase()
            .split([' ', '/', '(', ')'])
            .filter(|word| !["", "of"].contains(word))
        {
            let (field, value) = match (column, word.trim_end_matches(','), whole_number(word)) {
                ("size", _, Some(height)) => ("height", json!(height)),
                ("size", size, _) => ("size", json!(size)),
                (_, "unique", _) | ("unique", "yes" | "y" | "true" | "x", _) | ("unique", _, Some(1)) => {
                    ("unique", json!(true))
                }
                (_, "uncommon", _) => {
                    table.insert("uncommon".into(), json!(true));
                    ("unique", json!(false))
                }
                (_, "common", _) | ("unique", "no" | "n" | "false", _) | ("unique", _, Some(0)) => {
                    ("unique", json!(false))
                }
                ("unique" | "rarity", ..) => ("unique", json!(word)),
                (_, _, Some(figures)) => ("figures", json!(figures)),
                (_, kind, _) => ("kind", json!(kind)),
            };
            if table.insert(field.into(), value.clone()).is_some_and(|other| other != value) {
                let problem = format!("`{}` gives the card a second `{field}`", row.text(column));
                row.fault(
                    column,
                    BadInput::new(problem, "Give it one, such as `unique squad` or `medium 5`."),
                );
            }
        }
    }
    // An empty cell may mean no, or the default of yes, so it is refused.
    if row.has("unique") && !table.contains_key("unique") {
        table.insert("unique".into(), json!(""));
    }
    table
}

/// Reads a cell of powers. A power of the card's own is its name, a colon and its rule, and ends at a semicolon.
pub(super) fn powers_table(text: &str) -> Result<Table, BadInput> {
    if let Ok(table) = named_powers(text) {
        return Ok(table);
    }
    let mut table = Table::new();
    for piece in text.split(';') {
        let own =
            piece.split_once(':').filter(|(name, _)| Power::named(name).is_none() && !name.contains(','));
        let powers = match (listed_powers(piece), own) {
            (Err(_), Some((name, rule))) => Table::from_iter([(slug(name), json!(rule.trim()))]),
            (listed, _) => listed?,
        };
        for (name, power) in powers {
            if table.insert(name.clone(), power).is_some() {
                return Err(BadInput::new(format!("the card has `{name}` twice"), "Remove one."));
            }
        }
    }
    Ok(table)
}

/// Reads powers that Norn knows by name, where each of the library's starts after a comma.
fn listed_powers(text: &str) -> Result<Table, BadInput> {
    let (mut table, mut others, mut depth) = (Table::new(), Vec::new(), 0i32);
    let parts = text.split(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0 && matches!(letter, ',' | '\n')
    });
    for part in parts {
        let lower = plain_minus(part).to_lowercase().replace("special attack", " ");
        let words: Vec<&str> = lower
            .split(|c: char| c.is_whitespace() || ",:=()".contains(c))
            .filter(|w| !w.is_empty())
            .collect();
        let name = |length: usize| slug(&words[..length].join(" "));
        match (1..=words.len()).rev().find(|&length| LIBRARY.contains_key(&name(length))) {
            Some(length) => _ = table.insert(name(length), library_numbers(&name(length), &words[length..])?),
            None => others.push(part),
        }
    }
    table.extend(named_powers(&others.join(","))?);
    Ok(table)
}

/// The numbers after the name of a power of the library: each after its own name, or one alone as a card prints it.
fn library_numbers(name: &str, words: &[&str]) -> Result<Value, BadInput> {
    let printed = Written::read(name, &json!(true))?;
    let number = |word: &str| word.trim_start_matches('+').parse::<i64>().map_or(json!(word), Value::from);
    let keys = || printed.numbers.iter().map(|number| &number.0);
    match (words, keys().find(|key| *key == "roll" || keys().count() == 1)) {
        ([], _) => Ok(json!(true)),
        ([value], Some(key)) => Ok(json!({ key: number(value) })),
        _ if words.len().is_multiple_of(2) && words.chunks(2).all(|pair| number(pair[1]).is_number()) => {
            Ok(words.chunks(2).map(|pair| (pair[0].to_owned(), number(pair[1]))).collect::<Table>().into())
        }
        _ => Err(BadInput::new(
            format!("`{name}` has no place for `{}`", words.join(" ")),
            format!(
                "Write it as `{}`, with a semicolon before the next power.",
                power_text(name, &printed.value())
            ),
        )),
    }
}

/// Reads powers as in `flying; fire-line range=8 dice=4` or `Flying, Fire Line (range 8, dice 4)`.
fn named_powers(text: &str) -> Result<Table, BadInput> {
    let lower = plain_minus(text)
        .to_lowercase()
        .replace("special attack", " ")
        .replace("in_water", "inwater")
        .replace("in water", "inwater");
    let pieces = lower.split(|c: char| c.is_whitespace() || ";,|/&+:=()[]{}\"".contains(c));
    let is_number =
        |piece: &str| piece.trim_start_matches(['-', '−']).starts_with(|c: char| c.is_ascii_digit());
    let words: Vec<&str> = (pieces
        .flat_map(|piece| piece.split(move |c| "-_.".contains(c) && !is_number(piece))))
    .filter(|word| !word.is_empty())
    .collect();
    let power_at = |words: &[&str]| {
        (1..=words.len().min(LONGEST_POWER)).find_map(|n| Some((n, Power::named(&words[..n].join("-"))?)))
    };
    let (mut table, mut rest) = (Table::new(), &words[..]);
    while let [first, others @ ..] = rest {
        let Some((length, power)) = power_at(rest) else {
            if ["none", "and"].contains(first) {
                rest = others;
                continue;
            }
            let name = (1..rest.len())
                .find(|&n| power_at(&rest[n..]).is_some() || is_number(rest[n]))
                .unwrap_or(rest.len());
            return Err(Power::unknown(&rest[..name.min(LONGEST_POWER)].join(" ")));
        };
        let end = (length..rest.len()).find(|&n| power_at(&rest[n..]).is_some()).unwrap_or(rest.len());
        let (given, used) = numbers(power, &rest[length..end]);
        if table
            .insert(power.name.into(), if given.is_empty() { json!(true) } else { given.into() })
            .is_some()
        {
            return Err(BadInput::new(format!("the card has `{}` twice", power.name), "Remove one."));
        }
        rest = &rest[length + used..];
        if let Some(stray) = rest.first().filter(|word| is_number(word)) {
            let problem = format!("`{}` has no place for the number {stray}", power.name);
            return Err(BadInput::new(
                problem,
                format!("Write it as `{}`.", power_text(power.name, &power.printed())),
            ));
        }
    }
    Ok(table)
}

/// The settings of `power` that `words` start with, and how many words they take.
fn numbers(power: &Power, words: &[&str]) -> (Table, usize) {
    let printed = power.printed();
    let key = |word: &str| {
        let key = word.replace("inwater", "in_water").replace("defence", "defense");
        printed.get(&key).map(|value| (key.clone(), value.is_string()))
    };
    let number = |word: &str| whole_number(word).map_or(json!(word), Value::from);
    let (mut given, mut rest) = (Table::new(), words);
    loop {
        rest = match (rest, rest.first().and_then(|word| key(word)), power.numbers) {
            ([_, after @ ..], Some((name, true)), _) => {
                let (text, after) =
                    after.split_at(after.iter().position(|word| key(word).is_some()).unwrap_or(after.len()));
                given.insert(name, json!(text.join(" ")));
                after
            }
            ([_, value, after @ ..], Some((name, _)), _) if !given.contains_key(&name) => {
                given.insert(name, number(value));
                after
            }
            ([value, after @ ..], None, [(only, _)]) if given.is_empty() && whole_number(value).is_some() => {
                given.insert((*only).into(), number(value));
                after
            }
            _ => return (given, words.len() - rest.len()),
        };
    }
}

/// One power as a cell holds it.
pub(super) fn power_text(name: &str, value: &Value) -> String {
    if let Some(rule) = value["rule"].as_str() {
        return format!("{name}: {rule}");
    }
    let settings = value
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| **value != "" && **value != 0 || name != "enhancement");
    settings.fold(name.to_owned(), |text, (key, value)| format!("{text} {key}={}", plain(value)))
}

pub(super) fn powers_text(card: &Card) -> String {
    card.powers.held().iter().map(|(name, value)| power_text(name, value)).collect::<Vec<_>>().join("; ")
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(yes) => if *yes { "yes" } else { "no" }.into(),
        other => other.to_string(),
    }
}

/// A sheet of cards, for the user to edit.
pub(super) fn write(cards: &[Card]) -> String {
    let mut sheet = csv::Writer::from_writer(Vec::new());
    for (index, card) in cards.iter().enumerate() {
        let mut fields = table(card);
        fields.shift_insert(0, "name".into(), json!(card.name));
        fields["powers"] = json!(powers_text(card));
        // Writing to memory cannot fail.
        if index == 0 {
            let _ = sheet.write_record(fields.keys());
        }
        let _ = sheet.write_record(fields.values().map(plain));
    }
    String::from_utf8_lossy(&sheet.into_inner().unwrap_or_default()).into_owned()
}
