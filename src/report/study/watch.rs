//! The games to watch, so that a reader can judge the bots.

use super::reading::Reading;
use crate::report::page::{Block, Link, Page};
use crate::report::wording::Unit;
use crate::study::{FeaturedGame, GameId};

pub(super) fn link(reading: &Reading, page: &mut Page) {
    let (featured_games, replayed) = (reading.results.featured_games(), reading.results.replayed());
    if featured_games.is_empty() {
        return;
    }
    page.heading("Watch the bots play");
    if !replayed.is_empty() {
        let link = |featured: &FeaturedGame| Link {
            remark: remark(reading, featured),
            // A replay page knows its moments by their metrics.
            fragment: featured.figure.map_or("", |(metric, _)| metric).into(),
            ..Link::new(featured.title, featured.id.path())
        };
        page.push(Block::Links(featured_games.iter().map(link).collect()));
        return;
    }
    for featured in &featured_games {
        let GameId { variant, game } = featured.id;
        let variant = &reading.results.variants[variant];
        let options = ["--variant", &variant.name, "--game", &game.to_string(), "--html", "game.html"];
        page.text(format!("{} {}:", featured.title, remark(reading, featured)));
        page.command(reading.results.command("replay").iter().map(String::as_str).chain(options));
    }
}

fn remark(reading: &Reading, featured: &FeaturedGame) -> String {
    let case = &reading.cases[featured.id.variant];
    let of = if reading.is_single() { String::new() } else { format!(" of {}", case.quoted()) };
    // Whether a rate happened or not is all in the title.
    let figure = featured.figure.filter(|&(metric, value)| (case.unit(metric), value) != (Unit::Chance, 1.0));
    let figure = figure.map_or(String::new(), |(metric, value)| {
        let points = if case.unit(metric) == Unit::Swing { " percentage points" } else { "" };
        format!(". {}: {}{points}", case.label(metric), case.unit(metric).exact(value))
    });
    format!("(game {}{of}{figure})", featured.id.game)
}
