//! The games to watch, so that a reader can judge the bots.

use super::reading::Reading;
use crate::report::page::{Block, Link};
use crate::report::{Page, Unit};
use crate::study::{GameId, Showing};

pub(super) fn link(reading: &Reading, page: &mut Page) {
    let (showings, replayed) = (reading.results.showings(), reading.results.replayed());
    if showings.is_empty() {
        return;
    }
    page.heading("Watch the bots play");
    if !replayed.is_empty() {
        let link = |showing: &Showing| Link {
            text: showing.title.into(),
            path: showing.id.path().into(),
            remark: remark(reading, showing),
        };
        page.push(Block::Links(showings.iter().map(link).collect()));
        return;
    }
    for showing in &showings {
        let GameId { variant, game } = showing.id;
        let variant = &reading.results.variants[variant];
        let options = ["--variant", &variant.name, "--game", &game.to_string(), "--html", "game.html"];
        page.text(format!("{} {}:", showing.title, remark(reading, showing)));
        page.command(reading.results.command("replay").iter().map(String::as_str).chain(options));
    }
}

fn remark(reading: &Reading, showing: &Showing) -> String {
    let case = &reading.cases[showing.id.variant];
    let of = if reading.is_single() { String::new() } else { format!(" of {}", case.quoted()) };
    // Whether a rate happened or not is all in the title.
    let figure = showing.figure.filter(|&(metric, value)| (case.unit(metric), value) != (Unit::Chance, 1.0));
    let figure = figure.map_or(String::new(), |(metric, value)| {
        let points = if case.unit(metric) == Unit::Swing { " percentage points" } else { "" };
        format!(". {}: {}{points}", case.label(metric), case.unit(metric).exact(value))
    });
    format!("(game {}{of}{figure})", showing.id.game)
}
