//! A study that sets bots against each other: each bot's wins.

use indexmap::IndexMap;

use super::reading::{Case, Reading, extremes, seat_wins};
use crate::report::chart::{Figure, Point};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, listed};
use crate::stats::Estimate;

/// The most bots that the answer names on each side of an equal share.
const MOST_NAMED: usize = 4;

/// One bot in one variant.
struct Entrant<'a> {
    case: &'a Case<'a>,
    bot: &'a str,
    /// Its place in the study's list, counted from 1.
    place: usize,
    /// How many seats of the variant have this bot.
    copies: usize,
    wins: Estimate,
}

impl Entrant<'_> {
    fn equal_share(&self) -> f64 {
        1.0 / self.case.seats() as f64
    }
}

fn all<'a>(case: &'a Case<'a>) -> impl Iterator<Item = Entrant<'a>> {
    (1..).zip(&case.variant.bots).filter_map(move |(place, bot)| {
        let metric = if case.variant.rotate { format!("win.bot{place}") } else { seat_wins(place) };
        let copies = case.variant.bots.iter().filter(|other| *other == bot).count();
        Some(Entrant { case, bot, place, copies, wins: case.get(&metric)? })
    })
}

/// The bots that are on trial, with their labels: a lone bot at a table of another, or else each.
fn on_trial<'a>(reading: &'a Reading<'a>) -> Vec<(String, Entrant<'a>)> {
    let mut entrants = Vec::new();
    for case in reading.cases.iter().filter(|case| case.has_mixed_bots()) {
        let lone = all(case).filter(|entrant| entrant.copies == 1).count();
        entrants.extend(all(case).filter(|entrant| lone != 1 || entrant.copies == 1));
    }
    let mut uses: IndexMap<&str, usize> = IndexMap::new();
    entrants.iter().for_each(|entrant| *uses.entry(entrant.bot).or_default() += 1);
    let labelled = |entrant: Entrant<'a>| {
        let mut label = entrant.bot.to_owned();
        if entrant.copies > 1 {
            label += &format!(" (bot {})", entrant.place);
        }
        if uses[entrant.bot] > entrant.copies {
            label += &format!(" in {}", entrant.case.quoted());
        }
        (label, entrant)
    };
    let mut entrants: Vec<_> = entrants.into_iter().map(labelled).collect();
    entrants.sort_by(|a, b| b.1.wins.mean.total_cmp(&a.1.wins.mean));
    entrants
}

pub(super) fn tell(reading: &Reading, page: &mut Page) {
    let entrants = on_trial(reading);
    let side = |entrant: &Entrant| match entrant.wins.among(entrants.len()) {
        wide if wide.low > entrant.equal_share() => "More than an equal share",
        wide if wide.high < entrant.equal_share() => "Less than an equal share",
        _ => "Not clearly off an equal share",
    };
    let Some((first, best)) = entrants.first() else { return };
    let (last, worst) = &entrants[entrants.len() - 1];
    let (most, least) = (Unit::Chance.rounded(best.wins), Unit::Chance.rounded(worst.wins));
    let share = Unit::Chance.exact(best.equal_share());
    page.answer(match entrants.len() {
        1 => format!("{first} wins {most} of games, where an equal share is {share}."),
        _ if best.wins.low <= worst.wins.high => {
            format!("These games cannot tell the bots apart: they win from {least} to {most}.")
        }
        _ => format!(
            "{first} wins most, {most} of its games, and {last} least, {least}. An equal share is {share}."
        ),
    });
    let mut sides: IndexMap<&str, Vec<&str>> = IndexMap::new();
    entrants.iter().for_each(|(label, entrant)| sides.entry(side(entrant)).or_default().push(label));
    if entrants.len() > 2 {
        let told = sides.into_iter().map(|(side, labels)| format!("{side}: {}.", listed(labels, MOST_NAMED)));
        page.answer(told.collect::<Vec<_>>().join(" "));
    }
    for (label, entrant) in &entrants {
        page.key_figure(format!("{label} wins"), entrant.wins, Unit::Chance);
    }
    if entrants.iter().any(|(_, entrant)| !entrant.case.variant.rotate) {
        page.warning(
            "Each bot keeps its seat, so its wins include that seat's luck. `rotate = true` removes that.",
        );
    }
}

pub(super) fn chart(reading: &Reading) -> Figure {
    let entrants = on_trial(reading);
    let wins: Vec<(&str, Estimate)> =
        entrants.iter().map(|(label, entrant)| (&**label, entrant.wins)).collect();
    let title = match extremes(&wins, |(_, wins)| wins.mean) {
        Some((worst, best)) if best.1.low > worst.1.high => format!("Wins by bot: {} wins most", best.0),
        _ => "Wins by bot".into(),
    };
    let cases: Vec<&Case> = reading.cases.iter().collect();
    let figure =
        Figure::ranking("wins-by-bot", title, wins.iter().map(|&(label, wins)| Point::new(label, wins)))
            .axes("Bot", "Share of wins", Unit::Chance)
            .footnote(reading.footnote(&cases));
    match cases.iter().all(|case| case.seats() == cases[0].seats()) {
        true => figure.reference(1.0 / cases[0].seats() as f64, "Equal share"),
        false => figure,
    }
}

pub(super) fn tabulate(reading: &Reading, page: &mut Page) {
    let mut table = Table::new("bots", "Wins by bot", ["Variant", "Bot", "Wins"]);
    for entrant in reading.cases.iter().filter(|case| case.has_mixed_bots()).flat_map(all) {
        table.row([
            entrant.case.name.as_str().into(),
            entrant.bot.into(),
            Cell::Figure(entrant.wins, Unit::Chance),
        ]);
    }
    if !table.rows.is_empty() {
        page.table(table);
    }
}
