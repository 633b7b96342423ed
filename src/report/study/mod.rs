//! The report of `norn run`: the answers, then the charts, the tables, the assumptions and the method.

mod armies;
mod cautions;
mod exhibits;
mod findings;
mod maps;
mod method;
mod reading;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;
mod watch;
mod wins;

use super::Page;
use crate::study::Results;
use exhibits::Exhibit;
use reading::Reading;
use sweep::Sweep;

/// The top of the report, which is all that the terminal shows.
pub(super) fn answers(results: &Results) -> Page {
    let reading = Reading::new(results);
    opening(&reading, &exhibits::gather(&reading))
}

fn opening(reading: &Reading, exhibits: &[Exhibit]) -> Page {
    let mut page = Page::new(&reading.results.title);
    cautions::tell(reading, &mut page);
    wins::tell(reading, &mut page);
    Sweep::of(reading).iter().for_each(|sweep| sweep.tell(&mut page));
    wins::advise(reading, &mut page);
    maps::tell(reading, &mut page);
    findings::tell(reading, &mut page);
    exhibits.iter().for_each(|exhibit| exhibit.tell(&mut page));
    armies::tell(reading, &mut page);
    method::note(reading, &mut page);
    page
}

pub(super) fn page(results: &Results) -> Page {
    let reading = Reading::new(results);
    let exhibits = exhibits::gather(&reading);
    let mut page = opening(&reading, &exhibits);

    page.heading("Charts");
    match Sweep::of(&reading) {
        Some(sweep) => sweep.draw(&mut page),
        None => wins::draw(&reading, &mut page),
    }
    exhibits.iter().for_each(|exhibit| exhibit.draw(&reading, &mut page));

    maps::tabulate(&reading, &mut page);
    armies::tabulate(&reading, &mut page);
    watch::link(&reading, &mut page);

    page.heading("Tables");
    page.text("Each figure has its 95% interval with it, and “pp” is percentage points.");
    tables::headline(&reading, &mut page);
    exhibits.iter().for_each(|exhibit| exhibit.tabulate(&reading, &mut page));
    tables::the_rest(&reading, &mut page);

    method::explain(&reading, &mut page);
    page
}
