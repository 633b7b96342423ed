//! The report of `norn run`: the answer, then the game, the details, the charts, the tables and the method.

mod armies;
mod army_choices;
mod bots;
mod cautions;
mod change;
mod description;
mod exhibits;
mod findings;
mod first_screen;
mod maps;
mod method;
mod reading;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod topics;
mod trust;
mod watch;
mod wins;

use super::brief::{Neighbours, Purpose};
use super::page::{Link, Page};
use crate::study::Results;
use army_choices::ArmyChoices;
use exhibits::Exhibit;
use first_screen::Drawn;
use reading::Reading;
use sweep::Sweep;

/// The first screen without its chart, which is all that the terminal shows.
pub(super) fn answers(results: &Results, neighbours: &Neighbours) -> Page {
    let reading = Reading::new(results);
    opening(&reading, &exhibits::gather(&reading), neighbours).0
}

/// The same, with the metrics that carry the answer.
fn opening(reading: &Reading, exhibits: &[Exhibit], neighbours: &Neighbours) -> (Page, Vec<String>) {
    let mut page = Page::new(&reading.results.title);
    page.about(&reading.results.game, &reading.results.name);
    if neighbours.has_index {
        page.link_to_index();
    }
    cautions::tell(reading, &mut page);
    let metrics = first_screen::tell(reading, exhibits, &mut page);
    let choices = ArmyChoices::of(reading, neighbours);
    choices.tell(reading, &mut page);
    maps::tell(reading, &mut page);
    armies::tell_in_brief(reading, &mut page);
    let mut taken_in = change::advise(reading, &choices, neighbours, &mut page);
    taken_in.extend(choices.source.map(|folder| ("Drafted and best armies", folder)));
    taken_in.extend(trust::tell(reading, &metrics, neighbours, &mut page));
    let mut sources = Vec::new();
    for (name, folder) in taken_in {
        page.source(Link::new(name, ["..", folder, "report.html"]));
        sources.push(folder.to_owned());
    }
    page.purpose(Purpose::Study { sources, armies: army_choices::compared(reading) });
    (page, metrics)
}

pub(super) fn page(results: &Results, neighbours: &Neighbours) -> Page {
    let reading = Reading::new(results);
    let (exhibits, sweep) = (exhibits::gather(&reading), Sweep::of(&reading));
    let (mut page, metrics) = opening(&reading, &exhibits, neighbours);
    let drawn = first_screen::draw(&reading, &exhibits, &metrics, &mut page);

    description::describe(&reading, &mut page);

    page.heading("In detail");
    wins::tell(&reading, &mut page);
    sweep.iter().for_each(|sweep| sweep.tell(&mut page));
    findings::tell(&reading, &mut page);
    exhibits.iter().for_each(|exhibit| exhibit.tell(&mut page));
    armies::tell(&reading, &mut page);
    ArmyChoices::of(&reading, neighbours).tabulate(&mut page);

    page.heading("Charts");
    match &sweep {
        Some(sweep) => sweep.draw(drawn == Drawn::Wins, |metric| drawn == Drawn::Sweep(metric), &mut page),
        None if drawn != Drawn::Wins => {
            page.figure(wins::chart(&reading));
        }
        None => {}
    }
    for exhibit in &exhibits {
        exhibit.draw(&reading, drawn == Drawn::Exhibit(exhibit.name), &mut page);
    }

    maps::tabulate(&reading, &mut page);
    armies::tabulate(&reading, &mut page);
    watch::link(&reading, &mut page);

    page.heading("Tables");
    page.text("Each figure has its 95% interval with it, and “pp” is percentage points.");
    bots::tabulate(&reading, &mut page);
    tables::headline(&reading, &mut page);
    exhibits.iter().for_each(|exhibit| exhibit.tabulate(&reading, &mut page));
    tables::the_rest(&reading, &mut page);

    method::explain(&reading, &mut page);
    page
}
