//! Tells titles and remarks from the names of cards that Norn lacks.

use super::clause::{Clause, Number};
use super::words;

/// A number between these, with no label, is the year of an event.
const FIRST_YEAR: usize = 2004;
const LAST_YEAR: usize = 2099;

/// What a clause is, if it is not read for its cards and numbers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Plainly no part of the army.
    Heading,
    /// Most likely no part of it.
    Remark,
    /// A title, or a card that Norn lacks. The rest of the list must tell.
    TitleOrCard,
    UnknownCard,
    /// A name in brackets after a card, which most likely picks a printing of it.
    UnknownEdition,
}

/// The role of each clause of a line, or `None` for one that is read.
pub(super) fn roles(typed: &str, line: &[Clause<'_>]) -> Vec<Option<Role>> {
    if is_struck_out(typed) || is_heading(line) {
        return vec![Some(Role::Heading); line.len()];
    }
    let first_card = line.iter().position(Clause::lists_a_card);
    // All up to the last colon before the first card is a label, as in `Bob (450): Raelin`.
    let label_end = first_card.and_then(|first| line[..first].iter().rposition(|clause| clause.before_colon));
    let label_end = label_end.filter(|&end| line[..=end].iter().any(|clause| !clause.words.is_empty()));
    let mut in_remark = false;
    let role = |(index, clause): (usize, &Clause<'_>)| {
        let after_card = first_card.is_some_and(|first| first < index);
        let is_label = label_end.is_some_and(|end| index <= end) && !clause.has_copies();
        in_remark &= clause.bracketed;
        let role = match clause.is_clear() {
            _ if is_label || after_card && clause.remarked && !line[0].remarked => Some(Role::Heading),
            true => (in_remark && clause.has_card()).then_some(Role::Remark),
            false => Some(doubtful(clause, after_card, line)),
        };
        in_remark |= role == Some(Role::Remark) && clause.bracketed;
        role
    };
    line.iter().enumerate().map(role).collect()
}

pub(super) fn is_struck_out(typed: &str) -> bool {
    typed.contains("~~") || typed.to_lowercase().contains("[s]") || typed.trim_start().starts_with("//")
}

fn is_heading(line: &[Clause<'_>]) -> bool {
    let is_about_event = line.first().is_some_and(|label| label.before_colon && label.says(words::EVENT))
        && !line.iter().any(Clause::has_card);
    let is_marked = is_about_event || line.last().is_some_and(|last| last.before_colon || line[0].remarked);
    is_marked && !line.iter().all(Clause::is_clear) && !line.iter().any(Clause::has_copies)
}

/// The role of a clause that has unknown words.
fn doubtful(clause: &Clause<'_>, after_card: bool, line: &[Clause<'_>]) -> Role {
    let with_card = line.iter().any(Clause::lists_a_card);
    let is_no_cost = |number| matches!(number, Number::Figures(_) | Number::Bare(FIRST_YEAR..=LAST_YEAR));
    let with_points = !line.iter().flat_map(Clause::numbers).all(is_no_cost);
    let is_dropped_figure = clause.bracketed && clause.says("drop") && !clause.has_card();
    let is_a_name =
        clause.prose() == 0 && clause.unknown.iter().all(|word| word.contains(char::is_uppercase));
    let line_says = |list| line.iter().any(|clause| clause.says(list));
    let has_name = clause.unknown.iter().any(|word| {
        let is_capital = word.starts_with(char::is_uppercase) && !clause.text.starts_with(word.as_str());
        is_capital && words::prose(&word.to_lowercase()) == 0
    });
    let is_sentence = clause.is_sentence() && !has_name;
    let is_phrase = clause.prose() > 0 || clause.words.len() > 1 && !clause.text.contains(char::is_uppercase);
    let is_aside = after_card && (clause.bracketed || !clause.parted && is_phrase);
    let later_set =
        clause.set.as_ref().filter(|(set, _)| !["rise-of-the-valkyrie", "thaelenk-tundra"].contains(set));
    let is_edition = (clause.edition.as_ref().or(later_set.map(|(_, typed)| typed)))
        .is_some_and(|edition| with_card && (clause.has_card() || clause.text.starts_with(edition)));
    let label = line.first().filter(|label| label.before_colon && label.text != clause.text);
    let is_labelled_army = label.is_some_and(|label| label.says(words::TITLE) && !label.says(words::NAMING));

    if clause.has_copies() && !clause.is_sentence() || is_edition {
        Role::UnknownCard
    } else if is_dropped_figure {
        Role::Remark
    } else if after_card
        && clause.bracketed
        && !clause.has_card()
        && (is_a_name || clause.says("edition version"))
    {
        Role::UnknownEdition
    } else if is_aside {
        Role::Remark
    } else if with_card {
        let is_title = !after_card && clause.says(words::TITLE) && !has_name;
        if (is_title || is_sentence) && !clause.has_card() { Role::Remark } else { Role::UnknownCard }
    } else if is_labelled_army {
        if clause.unknown.len() > 1 && !with_points { Role::Remark } else { Role::TitleOrCard }
    } else if line_says(words::TITLE) {
        Role::Heading
    } else if (is_sentence || line_says(words::TOTAL) && !has_name) && !clause.has_card() {
        Role::Remark
    } else if is_sentence || !with_points {
        Role::TitleOrCard
    } else {
        Role::UnknownCard
    }
}
