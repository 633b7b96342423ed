//! How far to trust the answer: its luck, its bots, its armies and its rulings.

use indexmap::IndexSet;

use super::method::lineups;
use super::reading::{Case, Reading, seat_wins};
use crate::report::brief::{Check, Neighbours, Purpose};
use crate::report::page::Page;
use crate::report::wording::{Unit, count, counted};

/// What a neighbouring report found out about the figures that carry the answer.
struct Evidence<'n> {
    folder: &'n str,
    sentence: String,
}

/// `metrics` carry the answer. Returns the reports that it took in, each with what to call its link.
pub(super) fn tell<'n>(
    reading: &Reading,
    metrics: &[String],
    neighbours: &'n Neighbours,
    page: &mut Page,
) -> Vec<(&'static str, &'n str)> {
    let focus = reading.focus();
    let games = counted(focus.variant.tallies.games, "game");
    let each = if reading.is_single() { "" } else { " of each variant" };
    let removed = luck_removed(focus).unwrap_or_default();
    let within = Unit::Number.exact(reading.results.fair.within * 100.0);
    let share = if reading.results.fair.shares.is_empty() { "an equal share" } else { "its stated share" };
    page.note(format!(
        "Luck: {games}{each}{removed}. Ranges are 95% intervals, which cover luck alone. A fair seat wins within {within} \
         percentage points (pp) of {share}."
    ));

    let find = |checks_of: fn(&Purpose) -> Option<&Vec<Check>>| {
        neighbours.briefs.iter().find_map(|(folder, brief)| {
            let own =
                checks_of(&brief.purpose)?.iter().filter(|check| check.variant == focus.variant.fingerprint);
            Some(Evidence { folder, sentence: weigh(own.collect(), metrics)? })
        })
    };
    let skill = find(|purpose| if let Purpose::Ladder { checks } = purpose { Some(checks) } else { None });
    let rules =
        find(|purpose| if let Purpose::Sensitivity { checks } = purpose { Some(checks) } else { None });

    let untested = "People may find what they miss; `norn ladder` tests other skill.";
    page.note(format!(
        "Bots: {}. {}",
        lineups(reading),
        skill.as_ref().map_or(untested, |found| &found.sentence)
    ));
    for limit in &focus.about().limits {
        page.note(limit);
    }
    let rulings: IndexSet<&str> = focus.variant.outline.rulings.iter().map(|ruling| &*ruling.text).collect();
    let switches = focus.variant.outline.rulings.iter().filter(|ruling| ruling.switch.is_some()).count();
    let tested = match &rules {
        Some(found) => format!(" {}", found.sentence),
        None if switches > 0 => format!(" `norn sensitivity` can test {switches} of them."),
        None => String::new(),
    };
    match rulings.len() {
        0 => page,
        1 => page.note(format!("Rules: one is assumed. {}{tested}", rulings[0])),
        many => {
            page.note(format!("Rules: {many} rulings are assumed, and listed under Assumptions.{tested}"))
        }
    };
    let sources = [("Skill of the bots", skill), ("Rulings that matter", rules)];
    sources.into_iter().filter_map(|(name, found)| Some((name, found?.folder))).collect()
}

/// How many plain games would measure the first seat's wins as exactly, if its luck was taken off.
fn luck_removed(case: &Case) -> Option<String> {
    let name = seat_wins(1);
    let win = case
        .get(&name)
        .filter(|_| case.variant.metrics.iter().any(|own| own.name == name && own.luck_removed))?;
    let worth = 1.96f64.powi(2) * win.mean * (1.0 - win.mean) / ((win.high - win.low) / 2.0).powi(2);
    let step = 10f64.powf((worth.log10().floor() - 1.0).max(0.0));
    (worth.is_finite() && worth >= 1.0).then(|| {
        format!(
            ", with the measured luck removed, and so worth about {} plain games",
            count(((worth / step).round() * step) as u64)
        )
    })
}

/// The chief figure that moves, or else that all hold. `None` if none of `metrics` was checked.
fn weigh(checks: Vec<&Check>, metrics: &[String]) -> Option<String> {
    let of_metrics =
        metrics.iter().flat_map(|metric| checks.iter().filter(move |check| check.metric == *metric));
    let checks: Vec<&Check> = of_metrics.copied().collect();
    let tried = &checks.first()?.tried;
    let weak_play = checks.iter().find_map(|check| check.weak_play.as_ref());
    let standing = match checks.iter().find_map(|check| check.moves.clone()) {
        Some(sentence) => sentence,
        None if checks.iter().all(|check| check.holds) => format!("The answer holds with {tried}."),
        None => format!("Nothing clearly moved with {tried}, but the games were too few to be sure."),
    };
    Some(weak_play.map_or(standing.clone(), |weak| format!("{weak} {standing}")))
}
