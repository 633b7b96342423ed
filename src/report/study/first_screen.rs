//! The answer: a sentence or two on what the study varies, the figures that carry it, and one chart.

use super::exhibits::Exhibit;
use super::reading::{Case, Reading, extremes, seat_wins};
use super::sweep::Sweep;
use super::{bots, findings, topics, wins};
use crate::report::page::{Badge, Page};
use crate::report::wording::{Unit, listed};

/// What a study is about, as far as its file shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Question {
    /// The figures that the study names.
    Named,
    Bots,
    /// What cards or an expansion do.
    Cards,
    /// The same where no swing is measured, so that only the variants can be compared.
    Expansions,
    Armies,
    Seats,
}

/// The chart that went on the first screen, so that it is not drawn again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drawn<'a> {
    Wins,
    Exhibit(&'a str),
    Sweep(&'a str),
    Other,
}

impl Question {
    pub fn of(reading: &Reading) -> Self {
        if !findings::named(reading).is_empty() {
            Self::Named
        } else if reading.cases.iter().any(Case::has_mixed_bots) {
            Self::Bots
        } else if topics::measured(reading.focus()).any(|(topic, _)| topic.leads) {
            Self::Cards
        } else if reading
            .cases
            .iter()
            .any(|case| case.about().expansions != reading.focus().about().expansions)
        {
            Self::Expansions
        } else if !reading.focus().about().armies.is_empty() {
            Self::Armies
        } else {
            Self::Seats
        }
    }
}

/// Fills in the answers and the key figures. Returns the metrics that they rest on, the chief one first.
pub(super) fn tell(reading: &Reading, exhibits: &[Exhibit], page: &mut Page) -> Vec<String> {
    let focus = reading.focus();
    let seats = (1..=focus.seats()).map(seat_wins);
    match Question::of(reading) {
        Question::Named => {
            findings::tell_named(reading, page);
            wins::tell_in_brief(reading, false, page);
            findings::named(reading).into_iter().map(str::to_owned).collect()
        }
        Question::Bots => {
            bots::tell(reading, page);
            Vec::new()
        }
        Question::Cards => {
            let metrics = topics::tell(reading, exhibits, page);
            wins::tell_in_brief(reading, false, page);
            metrics
        }
        Question::Expansions => {
            findings::tell_in_brief(reading, page);
            wins::tell_in_brief(reading, true, page);
            seats.collect()
        }
        question @ (Question::Armies | Question::Seats) => {
            if question == Question::Armies {
                tell_armies(reading, page);
            } else {
                wins::tell_in_brief(reading, true, page);
            }
            for (seat, win) in focus.wins() {
                let part = focus.about().parts.get(seat - 1).filter(|part| !part.is_empty());
                let part = part.map_or(String::new(), |part| format!(" ({part})"));
                page.key_figure(format!("Player {seat} wins{part}"), win, Unit::Chance);
            }
            let metrics = topics::tell(reading, exhibits, page);
            if metrics.is_empty() {
                findings::tell_in_brief(reading, page);
            }
            seats.chain(metrics).collect()
        }
    }
}

/// Who beats whom, in the first few variants.
fn tell_armies(reading: &Reading, page: &mut Page) {
    const MOST_TOLD: usize = 3;
    let typed = reading.cases.iter().filter(|case| case.about().armies.len() == case.seats());
    for case in typed.clone().take(if typed.count() > MOST_TOLD { 1 } else { MOST_TOLD }) {
        let wins = case.wins();
        let Some((_, (seat, best))) = extremes(&wins, |(_, win)| win.mean) else { continue };
        let army = |seat: usize| format!("Player {seat} ({})", case.about().armies[seat - 1]);
        let rivals = wins.iter().filter(|rival| rival.0 != seat);
        let is_clear = rivals.clone().all(|(_, win)| win.high < best.low);
        let sentence = format!(
            "{} {} {}, winning {} to {}.",
            army(seat),
            if is_clear { "beats" } else { "cannot be told apart from" },
            listed(rivals.clone().map(|rival| army(rival.0)), 6),
            Unit::Chance.rounded(best),
            listed(rivals.map(|rival| Unit::Chance.rounded(rival.1)), 6),
        );
        // With different armies, an uneven result is no verdict on the seats.
        let is_mirror = case.about().armies.iter().all(|own| *own == case.about().armies[0]);
        page.verdict(is_mirror.then_some(Badge(case.verdict.balance)), reading.about(case, &sentence));
    }
    if reading.cases.len() > MOST_TOLD {
        page.answer(wins::other_variants(reading).unwrap_or_default());
    }
}

/// Draws the one chart. `metrics` are those that [`tell`] returned.
pub(super) fn draw<'a>(
    reading: &'a Reading,
    exhibits: &'a [Exhibit],
    metrics: &'a [String],
    page: &mut Page,
) -> Drawn<'a> {
    let question = Question::of(reading);
    let chief = metrics.first().filter(|_| matches!(question, Question::Named | Question::Cards));
    let sweep = Sweep::of(reading);
    if question == Question::Bots {
        page.figure(bots::chart(reading));
        return Drawn::Other;
    }
    if let Some(metric) = chief
        && let Some(figure) = sweep.as_ref().and_then(|sweep| sweep.chart_of(metric))
    {
        page.figure(figure);
        return Drawn::Sweep(metric);
    }
    if let Some(metric) = chief.filter(|_| question == Question::Named && !reading.is_single()) {
        page.figure(findings::by_variant(reading, metric));
        return Drawn::Other;
    }
    let exhibit =
        topics::measured(reading.focus()).find_map(|(topic, _)| Exhibit::named(exhibits, &topic.chart));
    match (sweep, exhibit) {
        (Some(sweep), _) => page.figure(sweep.wins_in_focus()),
        (None, Some(exhibit)) if question != Question::Armies => {
            exhibit.draw_focus(reading, page);
            return Drawn::Exhibit(exhibit.name);
        }
        (None, _) => page.figure(wins::chart(reading)),
    };
    Drawn::Wins
}
