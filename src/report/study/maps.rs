//! A map maker's answers: the armies that a map favours, its glyphs and its use, and several maps ranked.

use super::reading::{Case, FEW, Reading, extremes, seat_wins, shown};
use crate::games::{Chart, Diagram};
use crate::report::wording::{Unit, counted, listed};
use crate::report::{Cell, Page, Table};
use crate::stats::Estimate;

/// A space that figures stand on in a smaller share of games than this is hardly used.
const HARDLY_USED: f64 = 0.01;
/// How many spaces a sentence names.
const MOST_NAMED: usize = 5;

impl<'a> Case<'a> {
    fn chart(&self, name: &str) -> Option<&'a Chart> {
        self.variant.charts().iter().find(|chart| chart.name == name)
    }

    /// Each space of a shaded board, with its figure.
    fn spaces(&self, board: &str) -> Vec<(&'a str, f64)> {
        let board: Option<&Diagram> = self.variant.diagrams().iter().find(|diagram| diagram.name == board);
        let tiles = board.into_iter().flat_map(|board| &board.tiles);
        tiles.filter_map(|tile| Some((tile.name.as_str(), self.get(tile.metric.as_ref()?)?.mean))).collect()
    }

    /// What the map adds to the wins of each style of army.
    fn favours(&self) -> Vec<(&'a str, Estimate)> {
        let points = self
            .chart("favours")
            .into_iter()
            .flat_map(|chart| &chart.series)
            .flat_map(|series| &series.points);
        points.filter_map(|(label, metric)| Some((label.as_str(), self.get(metric)?))).collect()
    }
}

/// The answers for each map, or for several their ranking.
pub(super) fn tell(reading: &Reading, page: &mut Page) {
    let ranked = ranked(reading);
    if let [first, .., last] = ranked[..] {
        let gaps = first.verdict.gap.zip(last.verdict.gap);
        let is_clear = gaps
            .is_some_and(|(least, most)| least.low.abs().max(least.high.abs()) < most.low.max(-most.high));
        let doubt = if is_clear { "" } else { " These games are too few to be sure of that order." };
        let order = listed(ranked.iter().map(|case| case.quoted()), 2 * FEW);
        page.answer(format!("From the fairest, the maps are {order}.{doubt}"));
    } else if let Some(case) = reading.cases.first().filter(|case| !case.spaces("used-map").is_empty()) {
        let sentences: Vec<String> = [styles(case), glyph(case), usage(case)].into_iter().flatten().collect();
        if !sentences.is_empty() {
            page.answer(reading.about(case, &sentences.join(" ")));
        }
    }
}

fn styles(case: &Case) -> Option<String> {
    let all = case.favours();
    let clear = all.iter().filter(|(_, change)| {
        let widened = change.among(all.len());
        widened.low > 0.0 || widened.high < 0.0
    });
    let told = |(style, change): &(&str, Estimate)| {
        let verb = if change.mean > 0.0 { "favours" } else { "hinders" };
        format!("{verb} {}, by {}", style.to_lowercase(), Unit::Swing.phrase(*change))
    };
    (!all.is_empty()).then(|| match clear.map(told).collect::<Vec<_>>() {
        told if told.is_empty() => {
            "Against level grass, these games show no clear edge for shooters, flyers or melee.".into()
        }
        told => format!("Against level grass, the map {}.", listed(told, FEW)),
    })
}

fn glyph(case: &Case) -> Option<String> {
    let worths = case.chart("glyphs")?.series.iter().filter_map(|glyph| {
        let (_, metric) = glyph.points.iter().find(|(_, metric)| metric.ends_with(".worth"))?;
        Some((glyph.label.as_str(), case.get(metric)?))
    });
    let worths: Vec<_> = worths.collect();
    let (_, (name, worth)) = extremes(&worths, |(_, worth)| worth.among(worths.len()).low)?;
    Some(match worth.among(worths.len()).low > 0.0 {
        true => format!(
            "The glyph with the surest worth is {name}, which adds {} to its first taker’s wins.",
            Unit::Swing.phrase(worth)
        ),
        false => "No glyph is clearly worth anything to its first taker in these games.".into(),
    })
}

fn usage(case: &Case) -> Option<String> {
    let (mut fought, used) = (case.spaces("attacks-map"), case.spaces("used-map"));
    fought.retain(|&(_, attacks)| attacks > 0.0);
    fought.sort_by(|a, b| b.1.total_cmp(&a.1));
    let hottest: Vec<&str> = fought.iter().take(MOST_NAMED).map(|&(name, _)| name).collect();
    let never = used.iter().filter(|(_, share)| *share == 0.0).count();
    (!hottest.is_empty()).then(|| {
        let spaces = counted(used.len() as u64, "space");
        format!(
            "The most fought-over spaces are {}. Of {spaces}, no figure ever stood on {never}.",
            hottest.join("; ")
        )
    })
}

/// The variants from the fairest, if each has a map of its own.
fn ranked<'a>(reading: &'a Reading) -> Vec<&'a Case<'a>> {
    let maps: std::collections::BTreeSet<String> =
        reading.cases.iter().filter_map(|case| case.variant.setup.tree().get("map").map(shown)).collect();
    let mut cases: Vec<&Case> =
        reading.cases.iter().filter(|_| maps.len() == reading.cases.len().max(2)).collect();
    let unfairness = |case: &Case| case.verdict.gap.map_or(1.0, |gap| gap.mean.abs());
    cases.sort_by(|a, b| unfairness(a).total_cmp(&unfairness(b)));
    cases
}

pub(super) fn tabulate(reading: &Reading, page: &mut Page) {
    let ranked = ranked(reading);
    let Some(first) = ranked.first() else { return };
    let styles: Vec<&str> = first.favours().into_iter().map(|(style, _)| style).collect();
    let heads = ["Map", "Rank", "Player 1 wins"].into_iter().chain(styles.iter().copied());
    let is_watched = !first.spaces("used-map").is_empty();
    let heads = heads.chain(is_watched.then_some("Spaces hardly used"));
    let mut table =
        Table::new("maps", "The maps from the fairest, with what each adds to a style’s wins", heads);
    for (rank, case) in (1..).zip(ranked) {
        let wins = case.get(&seat_wins(1)).map_or(Cell::Blank, |wins| Cell::Figure(wins, Unit::Chance));
        let (favours, used) = (case.favours(), case.spaces("used-map"));
        let favour = |style: &&str| {
            favours
                .iter()
                .find(|(own, _)| own == style)
                .map_or(Cell::Blank, |&(_, change)| Cell::Figure(change, Unit::Swing))
        };
        let idle = used.iter().filter(|(_, share)| *share < HARDLY_USED).count();
        let idle = if used.is_empty() {
            Cell::Blank
        } else {
            Cell::Exact(idle as f64 / used.len() as f64, Unit::Chance)
        };
        let start = [case.name.as_str().into(), rank.to_string().into(), wins];
        table.row(start.into_iter().chain(styles.iter().map(favour)).chain(is_watched.then_some(idle)));
    }
    page.table(table);
}
