//! The page of `train`.

use super::{footnote, open};
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, counted};
use crate::study::advice::train::Trained;

/// The model's file, beside the page.
pub(crate) const MODEL_FILE: &str = "expert.model";

pub(crate) fn page(trained: &Trained) -> Page {
    let mut page = open("Training", &trained.basis);
    let Trained { opponent, against_opponent, against_start, par, .. } = trained;
    let start = if trained.from_nothing { "an untrained model" } else { "the model that it started from" };
    let verdict = match against_start {
        wins if wins.low > *par => "stronger than",
        wins if wins.high < *par => "weaker than",
        _ => "not measurably stronger than",
    };
    page.answer(format!(
        "After {} the new model is {verdict} {start}. It wins {} against that, and {} against {opponent}, where an \
         equal share is {}.",
        counted(trained.games, "game"),
        Unit::Chance.phrase(*against_start),
        Unit::Chance.phrase(*against_opponent),
        Unit::Chance.exact((par * 1000.0).round() / 1000.0),
    ));
    page.answer(format!("To use it, copy {MODEL_FILE} beside your study, and write there: bots = \"expert:model={MODEL_FILE}\""));
    page.figure(curve(trained)).heading("Each variant").table(variants(trained));
    page.heading("Method").text(
        "The model plays the study's variants by turns: against itself, against its own older versions, and against \
         simpler bots. In each check it takes one seat, and each seat by turns, against a table of the other bot. The \
         curve and the last checks have seeds of their own, which training never saw.",
    );
    page
}

fn curve(trained: &Trained) -> Figure {
    let points = trained.curve.iter().map(|strength| Point::at(strength.games as f64, strength.wins));
    let title = format!("Wins against {} as training went on", trained.opponent);
    Figure::curves("strength", title, [Series::new("", points)])
        .axes("Games of training", "The model wins", Unit::Chance)
        .reference(trained.par, "An equal share")
        .footnote(footnote(&trained.basis, "All variants together, with the same seeds at each point."))
}

fn variants(trained: &Trained) -> Table {
    let against = format!("Against {}", trained.opponent);
    let headings = ["Variant", "Equal share", &against, "Against the first model"];
    let mut table = Table::new("checks", "The new model's wins on fresh seeds", headings);
    for variant in &trained.variants {
        table.row([
            variant.name.as_str().into(),
            Unit::Chance.exact((variant.par * 1000.0).round() / 1000.0).into(),
            Cell::figure(variant.against_opponent, Unit::Chance),
            Cell::figure(variant.against_start, Unit::Chance),
        ]);
    }
    table
}
