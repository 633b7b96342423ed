//! Sorts the clauses of each line into cards, totals, and text that is passed over.

use super::clause::{Clause, FEW, Item, Number};
use super::entry::Entry;
use super::role::{Role, is_struck_out, roles};
use super::{editions, words};
use crate::games::heroscape::content::{Card, CardId, Units};
use crate::input::BadInput;

/// What the lines of a list say, before any of it is added up.
#[derive(Default)]
pub(super) struct Reading {
    pub entries: Vec<Entry>,
    pub totals: Vec<Total>,
    pub texts: Vec<Text>,
    pub faults: Vec<(usize, BadInput)>,
    pub warnings: Vec<(usize, String)>,
}

/// A stated total.
pub(super) struct Total {
    pub points: usize,
    pub line: usize,
    /// How many entries stand before it.
    pub after: usize,
    /// Whether the list calls it a total.
    pub called: bool,
}

/// Words that are not read as cards.
pub(super) struct Text {
    pub role: Role,
    pub typed: String,
    pub line: usize,
    /// The cards that it mentions, each as its candidates.
    pub mentions: Vec<Vec<CardId>>,
    pub is_sentence: bool,
}

impl Reading {
    pub fn line(&mut self, line: usize, typed: &str, clauses: &[Clause<'_>], units: &Units) {
        if let Some(other) = clauses.iter().find(|clause| clause.starts_another_army()) {
            let problem = format!("`{}` starts cards that are not of this army", other.text);
            return self.faults.push((line, BadInput::new(problem, "Give one army alone.")));
        }
        let (mut read, mut heading) = (Vec::new(), Vec::new());
        for (clause, role) in clauses.iter().zip(roles(typed, clauses)) {
            let Some(role) = role else {
                read.push(clause);
                continue;
            };
            let is_stated = clause.is_clear() || clause.numbers().any(|n| matches!(n, Number::Points(_)));
            if role == Role::Heading && is_stated && !read.iter().any(|clause| clause.has_card()) {
                heading.push(clause);
            }
            let (typed, is_sentence) = (clause.text.clone(), clause.is_sentence());
            let mentions = clause.cards().map(|named| named.cards.clone()).collect();
            self.texts.push(Text { role, typed, line, mentions, is_sentence });
        }
        if !is_struck_out(typed) {
            self.total(line, &heading);
        }
        if read.iter().any(|clause| clause.has_card()) {
            self.cards(line, &read, units);
        } else if read.len() < clauses.len() || !self.lone_count(line, clauses, units) {
            self.total(line, &read);
        }
    }

    /// Gives each number of a line to a card of it.
    fn cards(&mut self, line: usize, clauses: &[&Clause<'_>], units: &Units) {
        if clauses[0].remarked {
            let warning = "a card after a # is counted. To leave it out, start its line with //.";
            self.warnings.push((line, warning.into()));
        }
        let (first, mut waiting) = (self.entries.len(), Vec::new());
        for group in clauses.chunk_by(|_, next| !next.parted || next.bracketed && !next.has_card()) {
            let cardless = group.iter().rposition(|clause| clause.has_card()).map_or(0, |last| last + 1);
            let total =
                (cardless..group.len()).find(|&at| group[at].says(words::TOTAL) && !group[at].bracketed);
            let (group, total) = group.split_at(total.unwrap_or(group.len()));
            let items: Vec<&Item<'_>> = group.iter().flat_map(|clause| &clause.items).collect();
            for (index, &item) in items.iter().enumerate() {
                match (item, self.entries[first..].last_mut()) {
                    (&Item::Number(number), Some(last)) if !leads(number, &items, index, units) => {
                        last.after.push(number)
                    }
                    (&Item::Number(number), _) => waiting.push(number),
                    (Item::Card { named, typed }, _) => {
                        if named.cards.len() > 1 {
                            self.faults.push((line, units.ambiguous(typed, &named.cards)));
                        }
                        if let Some(&other) = named.also.first() {
                            let [read, other] = [named.cards[0], other].map(|card| &units.card(card).name);
                            self.warnings.push((
                                line,
                                format!("`{typed}` is read as {read}, though it also fits {other}."),
                            ));
                        }
                        let before = std::mem::take(&mut waiting);
                        self.entries.push(Entry { card: named.cards[0], line, before, after: Vec::new() });
                    }
                }
            }
            let name = self.entries.last().map_or("that card", |entry| &units.card(entry.card).name);
            let named = items.iter().filter(|item| matches!(item, Item::Card { .. })).count().max(1);
            let other_set = group.iter().filter_map(|clause| clause.set.as_ref()).find(|(set, _)| {
                let printed =
                    self.entries.iter_mut().rev().take(named).find_map(|entry| {
                        editions::in_set(set, entry.card, units).map(|card| entry.card = card)
                    });
                if printed.is_some() {
                    // The set has settled which card is meant.
                    self.warnings.retain(|(at, warning)| *at != line || !warning.ends_with("(SotM)."));
                }
                printed.is_none()
            });
            let edition = group.iter().find_map(|clause| clause.edition.as_ref());
            if let Some(edition) = edition.or(other_set.map(|(_, typed)| typed)) {
                let problem = format!("Norn does not have the `{edition}` edition of {name}");
                let has_second = units.cards.iter().any(|card| card.person() == name && card.name != name);
                let others =
                    if has_second { "For the second, write `(SotM)`." } else { "A unit file adds others." };
                let cure = format!("To play the first edition, leave `{edition}` out. {others}");
                self.faults.push((line, BadInput::new(problem, cure)));
            }
            self.total(line, total);
        }
        self.closing_total(first);
    }

    /// Points that follow the last of a line's several cards, and no other, are their total.
    fn closing_total(&mut self, first: usize) {
        let after = self.entries.len();
        let Some((last, others)) = self.entries[first..].split_last_mut() else { return };
        if others.is_empty() || others.iter().flat_map(Entry::numbers).any(|number| number.points().is_some())
        {
            return;
        }
        if let Some(start) = last.after.iter().rposition(|number| number.points().is_some())
            && !last.after[start..].iter().any(|number| matches!(number, Number::Copies { .. }))
        {
            let points = last.after.split_off(start)[0].points();
            self.totals.extend(points.map(|points| Total { points, line: last.line, after, called: false }));
        }
    }

    /// Reads a line that is nothing but the count of the card above it. Returns whether it is one.
    fn lone_count(&mut self, line: usize, clauses: &[Clause<'_>], units: &Units) -> bool {
        if clauses.iter().any(|clause| !clause.words.is_empty() || clause.text.contains('/')) {
            return false;
        }
        let numbers: Vec<Number> = clauses.iter().flat_map(Clause::numbers).collect();
        match (&numbers[..], self.entries.last_mut()) {
            ([Number::Copies { leads: false, .. }, ..], Some(last)) => last.after.extend(numbers),
            ([Number::Bare(count @ ..FEW)], Some(last))
                if !units.card(last.card).unique && !last.has_stated_copies() =>
            {
                self.warnings.push((line, format!("{count} is read as the count of the card above it.")));
                last.after.extend(numbers);
            }
            _ if clauses
                .iter()
                .any(|clause| clause.has_copies() && clause.text.contains(['x', 'X', '×'])) =>
            {
                let fault = BadInput::new("this count has no card", "Put it on the line of its card.");
                self.faults.push((line, fault));
            }
            _ => return false,
        }
        true
    }

    /// Notes the total that some clauses state, if any.
    fn total(&mut self, line: usize, clauses: &[&Clause<'_>]) {
        let called = clauses.iter().any(|clause| clause.says(words::TOTAL));
        let is_title =
            !called && clauses.iter().any(|clause| clause.says(words::TITLE) && !clause.before_colon);
        let numbers =
            clauses.iter().take_while(|clause| !clause.says(words::LIMIT)).flat_map(|c| c.numbers());
        let points = numbers
            .filter(|number| !is_title || matches!(number, Number::Points(_)))
            .find_map(Number::points);
        self.totals.extend(points.map(|points| Total { points, line, after: self.entries.len(), called }));
    }
}

/// Whether the number at `index` belongs to the card after it, and not to the one before.
fn leads(number: Number, items: &[&Item<'_>], index: usize, units: &Units) -> bool {
    let card = |item: &&Item<'_>| -> Option<&Card> {
        if let Item::Card { named, .. } = item { Some(units.card(named.cards[0])) } else { None }
    };
    match (items[..index].iter().rev().find_map(card), number, items[index..].iter().find_map(card)) {
        (_, _, None) => false,
        (None, ..) => true,
        (_, Number::Copies { leads, copies }, Some(next)) => leads && (copies == 1 || !next.unique),
        (Some(last), Number::Bare(2..FEW), Some(next)) => last.unique && !next.unique,
        _ => matches!(items[0], Item::Number(first) if first.points().is_some()),
    }
}
