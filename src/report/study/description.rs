//! The game that was played, and how its variants differ, in words.

use serde_json::Value;

use super::reading::{Case, FEW, Reading};
use crate::input::Key;
use crate::report::page::{Block, Page};
use crate::report::wording::{capitalised, in_words, listed};

const MOST_VARIANTS: usize = 12;
const MOST_TERMS: usize = 60;

pub(super) fn describe(reading: &Reading, page: &mut Page) {
    let (focus, first) = (reading.focus(), &reading.cases[0]);
    let about = focus.about();
    let others = reading.cases[1..].iter().filter(|case| case.variant.swept == first.variant.swept);
    let told = |case: &Case| {
        let remark = Some(&case.about().remark).filter(|remark| !remark.is_empty());
        let remark = remark.map_or(String::new(), |remark| format!("{remark}. "));
        Some((case.variant.family.clone(), format!("{remark}{}.", capitalised(&differences(first, case)?))))
    };
    let variants: Vec<(String, String)> = others.filter_map(told).take(MOST_VARIANTS).collect();
    if about.paragraphs.is_empty() && variants.is_empty() {
        return;
    }
    page.heading("The game");
    if !reading.is_single() && !about.paragraphs.is_empty() {
        page.text(format!("This is the variant {}.", focus.quoted()));
    }
    for paragraph in &about.paragraphs {
        page.text(paragraph);
    }
    if !about.seats.is_empty() {
        page.list(&about.seats);
    }
    if !about.terms.is_empty() {
        page.push(Block::Terms(about.terms.iter().take(MOST_TERMS).cloned().collect()));
    }
    if !variants.is_empty() {
        page.text(format!("How the other variants differ from “{}”:", first.variant.family));
        page.push(Block::Terms(variants));
    }
}

/// What `case` has in place of what `other` has. `None` if they are set up alike.
pub(super) fn differences(other: &Case, case: &Case) -> Option<String> {
    let (before, after) = (settings(other), settings(case));
    // A key that only one of them has, such as a card of an expansion, follows from one that both have.
    let told = after.iter().filter_map(|(key, value)| {
        let (_, earlier) = before.iter().find(|earlier| earlier.0 == *key && earlier.1 != *value)?;
        Some(format!("{}: {}, not {}", case.setting_name(key), in_words(value), in_words(earlier)))
    });
    let mut told: Vec<String> = told.collect();
    if case.variant.bots != other.variant.bots && case.seats() == other.seats() {
        told.push(format!("bots: {}", listed(&case.variant.bots, 6)));
    }
    if told.len() > FEW + 1 {
        let rest = told.split_off(FEW).len();
        told.push(format!("and {rest} more"));
    }
    (!told.is_empty()).then(|| told.join("; "))
}

/// Whether two variants have the same bots, and the same settings but for those under `keys`.
pub(super) fn differs_only_in(one: &Case, other: &Case, keys: &[&str]) -> bool {
    let rest = |case: &Case| {
        let mut all = settings(case);
        all.retain(|(key, _)| !keys.iter().any(|free| key.starts_with(free)));
        all
    };
    one.variant.bots == other.variant.bots && rest(one) == rest(other)
}

/// Every key under `setup`. A list whose entries the game names is taken apart.
fn settings(case: &Case) -> Vec<(String, Value)> {
    let leaves = Key::default().leaves(&case.variant.setup.tree()).into_iter();
    let entries = |(key, value): (Key, Value)| match value {
        Value::Array(list) if case.about().setting(&format!("setup.{key}.1")).is_some() => {
            (1..).zip(list).map(|(number, entry)| (format!("setup.{key}.{number}"), entry)).collect()
        }
        value => vec![(format!("setup.{key}"), value)],
    };
    leaves.flat_map(entries).collect()
}
