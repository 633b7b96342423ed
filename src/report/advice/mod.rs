//! The pages of `tune`, `price`, `sensitivity` and `ladder`.

pub(crate) mod cards;
pub(crate) mod ladder;
pub(crate) mod price;
pub(crate) mod sensitivity;
pub(crate) mod tournament;
pub(crate) mod train;
pub(crate) mod tune;

use super::{Page, Unit, listed};
use crate::study::advice::headline::{
    CHANCE_MARGIN, Headline, LEAST_SWING_MARGIN, MEAN_MARGIN, SWING_MARGIN, Shift, Standing,
};
use crate::study::advice::{Basis, CautionUnder};

/// The most figures that get a sentence or a chart each. The tables have them all.
const MOST_TOLD: usize = 8;

fn open(what: &str, basis: &Basis) -> Page {
    let mut page = Page::new(format!("{what}: {}", basis.title));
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
    page.heading("Assumptions");
    page.text(format!("{}. People may play differently, and find what they miss.", played_by(basis)));
    if !basis.rulings.is_empty() {
        page.text("Where the rules leave something open, it was played like this:")
            .list(basis.rulings.clone());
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
