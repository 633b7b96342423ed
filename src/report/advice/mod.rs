//! The pages of `tune`, `price`, `sensitivity` and `ladder`.

pub(crate) mod cards;
pub(crate) mod ladder;
pub(crate) mod price;
pub(crate) mod sensitivity;
pub(crate) mod tournament;
pub(crate) mod train;
pub(crate) mod tune;

use super::brief::Check;
use super::page::Page;
use super::wording::{Unit, listed};
use crate::study::advice::headline::{
    CHANCE_MARGIN, Headline, LEAST_SWING_MARGIN, MEAN_MARGIN, SWING_MARGIN, Shift, Standing,
};
use crate::study::advice::{Basis, CautionUnder};

/// The most figures that get a sentence or a chart each. The tables have them all.
const MOST_TOLD: usize = 8;

fn open(what: &str, basis: &Basis) -> Page {
    let mut page = Page::new(format!("{what}: {}", basis.title));
    page.about(&basis.game, &basis.study);
    for warning in &basis.warnings {
        page.warning(warning);
    }
    for CautionUnder { under, caution } in &basis.cautions {
        let sentence = &caution.finding.sentence;
        let (before, after) = sentence.rsplit_once("{}").unwrap_or((sentence, ""));
        page.warning(format!("“{under}”: {before}{}{after}", Unit::Chance.phrase(caution.estimate)));
    }
    page
}

fn assumptions(basis: &Basis, page: &mut Page) {
    if !basis.about.paragraphs.is_empty() {
        page.heading("The game");
        for paragraph in &basis.about.paragraphs {
            page.text(paragraph);
        }
        if !basis.about.seats.is_empty() {
            page.list(&basis.about.seats);
        }
    }
    page.heading("Assumptions");
    page.text(format!("{}. People may play differently, and find what they miss.", played_by(basis)));
    if !basis.rulings.is_empty() {
        page.text("Where the rules leave something open, it was played like this:")
            .list(basis.rulings.clone());
    }
}

/// What else the answer rests on, after the notes on its games.
fn limits(basis: &Basis, page: &mut Page) {
    for limit in &basis.about.limits {
        page.note(limit);
    }
    if basis.rulings.len() > 1 {
        page.note(format!(
            "Rules: {} rulings are assumed, and listed under Assumptions.",
            basis.rulings.len()
        ));
    }
}

/// How a figure stood up to `tried`, for its study's report. `shift` is its largest, after the words for its cause.
fn check(
    basis: &Basis,
    headline: &Headline,
    standing: Standing,
    tried: &str,
    shift: Option<(String, &Shift)>,
) -> Check {
    let unit = Unit::from(headline.scale);
    let moved = shift.filter(|_| matches!(standing, Standing::Moves | Standing::KeepsItsSide));
    let moves = moved.map(|(cause, shift)| {
        let [before, after] =
            [headline.estimate, shift.estimate].map(|figure| unit.rounded(figure) + unit.suffix());
        format!("{cause}, {} goes from {before} to {after}.", quoted(headline))
    });
    Check {
        variant: basis.fingerprints.get(&headline.variant).cloned().unwrap_or_default(),
        metric: headline.metric.clone(),
        tried: tried.into(),
        holds: standing == Standing::Holds,
        moves,
        weak_play: None,
    }
}

fn footnote(basis: &Basis, text: &str) -> String {
    [text].into_iter().chain(basis.caveat.as_deref()).collect::<Vec<_>>().join(" ")
}

fn played_by(basis: &Basis) -> String {
    format!("Played by {} bots", listed(&basis.bots, 6))
}

fn verdict(standing: Standing) -> &'static str {
    match standing {
        Standing::Holds => "holds",
        Standing::KeepsItsSide => "moves, but points the same way",
        Standing::Moves => "moves",
        Standing::TooFewGames => "too few games to tell",
    }
}

fn quoted(headline: &Headline) -> String {
    format!("“{}”", headline.label)
}

/// The shift that changes the figure most.
fn largest<'a>(shifts: impl IntoIterator<Item = &'a Shift>) -> Option<&'a Shift> {
    shifts.into_iter().max_by(|a, b| a.change.mean.abs().total_cmp(&b.change.mean.abs()))
}

fn what_holding_means() -> String {
    let [swing, mean] = [SWING_MARGIN, MEAN_MARGIN].map(|part| Unit::Chance.exact(part));
    format!(
        "A figure holds if every change is surely small: within {} percentage points for a chance, within \
         {swing} of its size or {} point for a swing, and within {mean} of its size for anything else. It \
         moves if some change is larger than that and, allowing for the number of comparisons, is no accident. \
         It points the same way if the same seat stays above or below an equal share, or a swing keeps its sign.",
        100.0 * CHANCE_MARGIN,
        100.0 * LEAST_SWING_MARGIN,
    )
}
