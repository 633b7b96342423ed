//! Army lists as players type them.
//!
//! A line is cut into [`tokens`] and read as [`clause`]s, each with its [`role`]. [`lines`] gives numbers to
//! cards, and an [`entry`] works out its count. What may be a card is never passed over in silence.

mod clause;
mod editions;
mod entry;
mod lines;
mod names;
mod role;
#[cfg(test)]
mod tests;
mod tokens;
mod words;

use indexmap::IndexMap;

use super::{Card, CardId, MAX_FIGURES, Units};
use crate::input::{BadInput, Faults, Place};
use entry::Running;
use lines::{Reading, Text};
use names::Names;
use role::Role;

const MAX_LIST_BYTES: usize = 64 << 10;
const MAX_LINE_BYTES: usize = 4 << 10;

/// An army list, read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ArmyList {
    /// A common card is listed once for each copy.
    pub cards: Vec<CardId>,
    pub warnings: Vec<String>,
}

impl ArmyList {
    /// Each different card, with its copies.
    pub fn counts<'a>(&self, units: &'a Units) -> Vec<(&'a Card, usize)> {
        let mut counts = IndexMap::<CardId, usize>::new();
        self.cards.iter().for_each(|&card| *counts.entry(card).or_default() += 1);
        counts.into_iter().map(|(card, count)| (units.card(card), count)).collect()
    }

    pub fn points(&self, units: &Units) -> usize {
        self.cards.iter().map(|&card| usize::from(units.card(card).points)).sum()
    }

    pub fn figures(&self, units: &Units) -> usize {
        self.cards.iter().map(|&card| usize::from(units.card(card).figures)).sum()
    }
}

impl Units {
    /// The one card of a full or a short name.
    pub fn card_named(&self, name: &str) -> Result<CardId, BadInput> {
        match self.army(name)?.cards[..] {
            [card] => Ok(card),
            _ => Err(BadInput::new(format!("`{name}` is more than one card"), "Name one.")),
        }
    }

    pub fn army(&self, text: &str) -> Result<ArmyList, BadInput> {
        self.army_in(text, None)
    }

    /// If the list is a `file` of its own, each fault has its line.
    pub(crate) fn army_in(&self, text: &str, file: Option<&Place>) -> Result<ArmyList, BadInput> {
        let whole = |fault: BadInput| file.into_iter().fold(fault, |fault, file| fault.at(file.clone()));
        let lines: Vec<&str> = text.split(['\n', '\u{2028}']).collect();
        if text.len() > MAX_LIST_BYTES || lines.iter().any(|line| line.len() > MAX_LINE_BYTES) {
            let (list, line) = (MAX_LIST_BYTES >> 10, MAX_LINE_BYTES >> 10);
            let problem =
                format!("this is over the limit of {list} kB for an army list, or {line} kB for a line");
            return Err(whole(BadInput::new(problem, "Check that it is the list you meant.")));
        }
        let (names, mut reading) = (Names::new(self), Reading::default());
        for (number, typed) in (1..).zip(&lines) {
            let plain = tokens::plain(typed);
            reading.line(number, &plain, &clause::clauses(&plain, &names, self), self);
        }
        self.drop_numbering(&mut reading);
        let (cards, costs) = self.add_up(&mut reading);
        let agreed = reading.faults.is_empty() && check_totals(&mut reading, &costs);
        for text in std::mem::take(&mut reading.texts) {
            self.judge(&text, agreed, &lines, &mut reading);
        }

        let mut faults = Faults::default();
        reading.faults.sort_by_key(|(line, _)| *line);
        for (line, fault) in reading.faults {
            faults.add(file.into_iter().fold(fault, |fault, file| fault.at(Place::line(file, line))));
        }
        faults.or(())?;
        if cards.is_empty() {
            return Err(whole(BadInput::new(
                "this list has no card",
                "Name some, such as `Dzu-Teh x2, Syvarris`.",
            )));
        }
        reading.warnings.sort();
        let placed = |(line, warning)| match file {
            Some(file) => format!("{}: {warning}", Place::line(file, line)),
            None => warning,
        };
        Ok(ArmyList { cards, warnings: reading.warnings.into_iter().map(placed).collect() })
    }

    fn ambiguous(&self, typed: &str, cards: &[CardId]) -> BadInput {
        let names: Vec<&str> = cards.iter().map(|&card| self.card(card).name.as_str()).collect();
        BadInput::new(format!("`{typed}` could be {}", names.join(" or ")), "Write more of its name.")
    }

    /// Entries that open with 1, 2, 3… are numbered, if any of those numbers cannot be a count.
    fn drop_numbering(&self, reading: &mut Reading) {
        let entries = &mut reading.entries;
        if entries.len() < 2 || !(1..).zip(&*entries).all(|(place, entry)| entry.opening() == Some(place)) {
            return;
        }
        let is_numbered = entries[1..].iter().any(|entry| self.card(entry.card).unique);
        // Two lines are too few to tell numbering from a doubled unique card.
        if is_numbered && entries.len() > 2 || entries.iter().any(|entry| entry.has_stated_copies()) {
            entries.iter_mut().for_each(|entry| _ = entry.before.remove(0));
        } else {
            let doubt = "1, 2… are read as counts. If they number the list, write them as 1. and 2.";
            reading.warnings.push((entries[1].line, doubt.into()));
        }
    }

    /// The cards, and the cost of each entry.
    fn add_up(&self, reading: &mut Reading) -> (Vec<CardId>, Vec<usize>) {
        let (mut cards, mut costs, mut running) = (Vec::new(), Vec::new(), Running::default());
        for entry in &reading.entries {
            let card = self.card(entry.card);
            let read = entry.copies(card, running).and_then(|(copies, doubt)| {
                let is_held = cards.iter().any(|&other| self.card(other).person() == card.person());
                if let Some((power, why)) = card.lacks() {
                    let problem = format!("Norn cannot play {}: for {power}, {why}", card.name);
                    Err(BadInput::new(problem, "Leave the card out, or give your own in a unit file."))
                } else if card.unique && copies + usize::from(is_held) > 1 {
                    let problem = format!("{} is unique, so an army holds it once", card.person());
                    Err(BadInput::new(problem, "Leave the other copies out."))
                } else if running.figures + copies * usize::from(card.figures) > MAX_FIGURES {
                    let problem =
                        format!("{} takes the army over the limit of {MAX_FIGURES} figures", card.name);
                    Err(BadInput::new(problem, "Make it smaller."))
                } else {
                    reading.warnings.extend(doubt.map(|doubt| (entry.line, doubt)));
                    Ok(copies)
                }
            });
            let copies = read.map_err(|fault| reading.faults.push((entry.line, fault))).unwrap_or(0);
            cards.extend(std::iter::repeat_n(entry.card, copies));
            costs.push(copies * usize::from(card.points));
            running.points += copies * usize::from(card.points);
            running.figures += copies * usize::from(card.figures);
        }
        (cards, costs)
    }

    /// Passes over words that are not read as cards, warns of them, or refuses them. `agreed` says that a
    /// stated total matches the cards, which shows that none is missing.
    fn judge(&self, text: &Text, agreed: bool, lines: &[&str], reading: &mut Reading) {
        let is_listed = |cards: &Vec<CardId>| reading.entries.iter().any(|entry| cards.contains(&entry.card));
        let all_listed = text.mentions.iter().all(is_listed);
        let is_refused = match text.role {
            Role::UnknownCard | Role::UnknownEdition => true,
            Role::Heading => false,
            _ if text.mentions.is_empty() && self.is_misspelt(&text.typed) => true,
            Role::Remark => false,
            Role::TitleOrCard => {
                !all_listed
                    || !(agreed
                        || text.is_sentence && !text.mentions.is_empty()
                        || is_title(text.line, lines, reading))
            }
        };
        if text.role == Role::UnknownEdition {
            let cure = "Leave it out to play the card that Norn has. If it is a remark, put it after a #.";
            reading
                .faults
                .push((text.line, BadInput::new(format!("unknown edition `{}`", text.typed), cure)));
        } else if is_refused {
            reading.faults.push((text.line, self.unknown(&text.typed)));
        } else if !all_listed || !agreed && text.role != Role::Heading {
            reading.warnings.push((text.line, format!("`{}` is passed over as a remark.", text.typed)));
        }
    }

    fn unknown(&self, typed: &str) -> BadInput {
        let typed: String = typed.chars().filter(|c| !c.is_control()).take(80).collect();
        BadInput::new(format!("unknown card `{typed}`"), self.nearest(&typed))
    }
}

/// Whether a line stands above the cards, and apart from them or without their bullets.
fn is_title(line: usize, lines: &[&str], reading: &Reading) -> bool {
    let (entries, text) = (&reading.entries, |line: usize| lines[line - 1].trim_start());
    let first = entries.first().map_or(0, |entry| entry.line);
    let is_bare = |line: usize| text(line).starts_with(char::is_alphabetic);
    let has_bullet = ["-", "•", "* ", "1"].iter().any(|bullet| text(line).starts_with(bullet));
    let all_spaced = entries.len() > 1 && entries.windows(2).all(|pair| pair[0].line + 1 < pair[1].line);
    let is_apart = (line + 1..first).any(|between| !text(between).contains(char::is_alphanumeric));
    line < first
        && (is_apart && !has_bullet && !all_spaced
            || is_bare(line) && entries.iter().all(|entry| !is_bare(entry.line)))
}

/// Warns of each stated total that disagrees. Returns whether one is the whole army's cost.
fn check_totals(reading: &mut Reading, costs: &[usize]) -> bool {
    let (whole, mut since) = (costs.iter().sum::<usize>(), 0);
    for total in &reading.totals {
        let sums =
            [0, since, total.after.saturating_sub(1)].map(|from| costs[from..total.after].iter().sum());
        // A round number above the cards is the limit that the army was built for.
        let is_limit =
            total.after == 0 && !total.called && total.points >= whole && total.points.is_multiple_of(50);
        let fits = if total.called && total.after == costs.len() { &sums[..2] } else { &sums[..] };
        if total.points != whole && !fits.contains(&total.points) && !is_limit {
            let warning =
                format!("the list gives a total of {} points, but its cards cost {whole}.", total.points);
            reading.warnings.push((total.line, warning));
        }
        since = total.after;
    }
    reading.totals.iter().any(|total| total.points == whole)
}
