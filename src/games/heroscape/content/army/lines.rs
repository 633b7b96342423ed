//! Sorts the clauses of each line into cards, totals, and text that is passed over.

use super::clause::{Clause, FEW, Item, Number};
use super::entry::Entry;
use super::words;
use crate::games::heroscape::content::{CardId, Units};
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

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Plainly no part of the army.
    Heading,
    /// Most likely no part of it.
    Remark,
    /// A whole line that may be a title, or a card that Norn lacks.
    TitleOrCard,
    Card,
}

impl Reading {
    pub fn line(&mut self, line: usize, typed: &str, clauses: &[Clause<'_>], units: &Units) {
        let struck = typed.contains("~~")
            || typed.to_lowercase().contains("[s]")
            || typed.trim_start().starts_with("//");
        let listed = |clause: &Clause<'_>| clause.has_card() && clause.is_clear();
        let is_heading = !clauses.iter().any(Clause::has_copies)
            && clauses.last().is_some_and(|last| last.before_colon || clauses[0].remarked)
            && !clauses.iter().all(Clause::is_clear);
        if let Some(other) = clauses.iter().find(|clause| {
            clause.says(words::OTHER_ARMY)
                && !clause.remarked
                && (clause.before_colon && clause.words.len() < 3 || clause.words.len() == 1)
        }) {
            let problem = format!("`{}` starts cards that are not of this army", other.text);
            return self.faults.push((line, BadInput::new(problem, "Give one army alone.")));
        }
        let has_card = clauses.iter().any(listed) && !is_heading && !struck;
        let (mut kept, mut seen_card, mut in_remark) = (Vec::new(), false, false);
        for (index, clause) in clauses.iter().enumerate() {
            let rest = &clauses[index + 1..];
            let labels = !seen_card
                && clauses[index..]
                    .iter()
                    .take_while(|c| !listed(c))
                    .last()
                    .is_some_and(|last| last.before_colon)
                && rest.iter().any(listed);
            in_remark &= clause.bracketed || !clause.parted || !clause.has_copies() && clause.prose() > 0;
            let role = if struck
                || is_heading
                || clause.remarked && seen_card
                || labels && !clause.is_clear() && !clause.has_copies()
            {
                Role::Heading
            } else if clause.is_clear() && !(in_remark && clause.has_card()) {
                seen_card |= clause.has_card();
                if labels && !clause.has_card() {
                    self.total(line, &[clause]);
                } else {
                    kept.push(clause);
                }
                continue;
            } else {
                doubtful(clause, seen_card, has_card, clauses)
            };
            in_remark = role == Role::Remark && clause.bracketed;
            let mentions = clause.cards().map(|named| named.cards.clone()).collect();
            self.texts.push(Text {
                role,
                typed: clause.text.clone(),
                line,
                mentions,
                is_sentence: clause.prose() >= 2,
            });
            if role == Role::Heading
                && !seen_card
                && !struck
                && clause.numbers().any(|n| matches!(n, Number::Points(_)))
            {
                self.total(line, &[clause]);
            }
        }
        if !has_card {
            return self.numbers_alone(line, &kept, clauses.len());
        }
        if clauses[0].remarked {
            self.warnings
                .push((line, "a card after a # is counted. To leave it out, start its line with //.".into()));
        }
        self.cards(line, &kept, units);
    }

    /// Gives each number of a line to a card of it.
    fn cards(&mut self, line: usize, clauses: &[&Clause<'_>], units: &Units) {
        let (first, mut waiting) = (self.entries.len(), Vec::new());
        for group in clauses.chunk_by(|_, next| !next.parted || next.bracketed && !next.has_card()) {
            let called = group.iter().position(|clause| clause.says(words::TOTAL) && !clause.has_card());
            let called = called.filter(|&at| !group[at..].iter().any(|clause| clause.has_card()));
            let (group, total) =
                group.split_at(called.filter(|&at| !group[at].bracketed).unwrap_or(group.len()));
            let items: Vec<&Item<'_>> = group.iter().flat_map(|clause| &clause.items).collect();
            let mut named_here = false;
            for (index, item) in items.iter().enumerate() {
                let next = items[index..].iter().find_map(|item| match item {
                    Item::Card { named, .. } => Some(units.card(named.cards[0])),
                    Item::Number(_) => None,
                });
                match item {
                    Item::Card { named, typed } => {
                        if named.cards.len() > 1 {
                            self.faults.push((line, units.ambiguous(typed, &named.cards)));
                        }
                        let before = std::mem::take(&mut waiting);
                        self.entries.push(Entry { card: named.cards[0], line, before, after: Vec::new() });
                        named_here = true;
                    }
                    &&Item::Number(number) => {
                        let leads = next.is_some_and(|next| match number {
                            _ if !named_here => true,
                            Number::Copies { leads, copies } => leads && (copies == 1 || !next.unique),
                            Number::Bare(n) if n < FEW && n > 1 => {
                                !next.unique
                                    && self.entries.last().is_some_and(|last| units.card(last.card).unique)
                            }
                            _ => matches!(items[0], Item::Number(Number::Bare(FEW..) | Number::Points(_))),
                        });
                        match self.entries[first..].last_mut() {
                            Some(last) if !leads => last.after.push(number),
                            _ => waiting.push(number),
                        }
                    }
                }
            }
            if let Some(edition) = group.iter().find_map(|clause| clause.edition.as_ref()) {
                let name = self.entries.last().map_or("that card", |entry| &units.card(entry.card).name);
                let problem = format!("Norn does not have the `{edition}` edition of {name}");
                let cure = format!(
                    "It has the first, {name}. Leave `{edition}` out, or add the card in a unit file."
                );
                self.faults.push((line, BadInput::new(problem, cure)));
            }
            self.total(line, total);
        }
    }

    /// A line with no card: a total, or the count of the card above it.
    fn numbers_alone(&mut self, line: usize, clear: &[&Clause<'_>], clauses: usize) {
        let numbers: Vec<Number> = clear.iter().flat_map(|clause| clause.numbers()).collect();
        let wordless = clear.len() == clauses && clear.iter().all(|clause| clause.words.is_empty());
        match (&numbers[..], self.entries.last_mut()) {
            ([Number::Copies { leads: false, .. }, ..] | [Number::Bare(..FEW)], Some(last)) if wordless => {
                last.after.extend(numbers);
            }
            _ if wordless
                && clear
                    .iter()
                    .any(|clause| clause.text.contains(['x', 'X', '×']) && clause.has_copies()) =>
            {
                self.faults
                    .push((line, BadInput::new("this count has no card", "Put it on the line of its card.")));
            }
            _ if clear.len() == clauses
                || self.texts.last().is_some_and(|text| text.role == Role::Heading) =>
            {
                self.total(line, clear);
            }
            _ => {}
        }
    }

    fn total(&mut self, line: usize, clauses: &[&Clause<'_>]) {
        let called = clauses.iter().any(|clause| clause.says(words::TOTAL));
        let is_limit = |clause: &&&Clause<'_>| clause.says(words::LIMIT);
        let clauses =
            &clauses[..clauses.iter().position(|clause| is_limit(&clause)).unwrap_or(clauses.len())];
        let titled = clauses.iter().any(|clause| clause.says(words::TITLE) && !clause.before_colon);
        let points = clauses.iter().flat_map(|clause| clause.numbers()).find_map(|number| match number {
            Number::Bare(points @ FEW..) if called || !titled => Some(points),
            Number::Points(points) => Some(points),
            _ => None,
        });
        self.totals.extend(points.map(|points| Total { points, line, after: self.entries.len(), called }));
    }
}

/// The role of a clause that has unknown words, on a line that is no heading.
fn doubtful(clause: &Clause<'_>, after_card: bool, with_card: bool, line: &[Clause<'_>]) -> Role {
    let names_something = clause.unknown.iter().any(|word| {
        word.starts_with(char::is_uppercase)
            && !clause.text.starts_with(word.as_str())
            && words::prose(&word.to_lowercase()) == 0
    });
    let lower_case = !clause.text.starts_with(char::is_uppercase) && !names_something;
    let has_points =
        line.iter().flat_map(Clause::numbers).any(|number| !matches!(number, Number::Figures(_)));
    let is_titled = line.iter().any(|clause| clause.says(words::TITLE));
    let is_edition = clause.edition.as_ref().is_some_and(|edition| {
        clause.has_card() && with_card || after_card && clause.text.starts_with(edition)
    });
    let label = line.first().filter(|label| label.before_colon && label.text != clause.text);
    if clause.has_copies() && clause.prose() < 2 || is_edition {
        Role::Card
    } else if !with_card && label.is_some_and(|label| label.says(words::TITLE) && !label.says(words::NAMING))
    {
        if clause.unknown.len() > 1 && !has_points { Role::Remark } else { Role::TitleOrCard }
    } else if after_card
        && (clause.bracketed
            || !clause.parted && (clause.prose() > 0 || lower_case && clause.words.len() > 1))
    {
        Role::Remark
    } else if is_titled
        && (!with_card || !after_card && clause.says(words::TITLE) && !clause.has_card() && !names_something)
    {
        if clause.has_card() || with_card { Role::Remark } else { Role::Heading }
    } else if !with_card
        && line.iter().any(|clause| clause.says(words::TOTAL))
        && !names_something
        && !clause.has_card()
    {
        Role::Remark
    } else if clause.prose() >= 2 && !names_something {
        if clause.has_card() { Role::TitleOrCard } else { Role::Remark }
    } else if !with_card && !has_points {
        Role::TitleOrCard
    } else {
        Role::Card
    }
}
