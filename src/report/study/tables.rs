//! The tables that every study has.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::reading::{Case, FEW, Reading, seat_wins};
use crate::report::page::{Badge, Page};
use crate::report::table::{Cell, Table};
use crate::report::wording::Unit;

/// Wins and verdicts, and then the game's headline figures, with a row for each variant.
pub(super) fn headline(reading: &Reading, page: &mut Page) {
    let seats = 1..=reading.most_seats();
    let heads = seats.clone().map(|seat| format!("Player {seat} wins"));
    let heads = identity_heads(reading).into_iter().chain(["Verdict".into()]).chain(heads);
    let mut table = Table::new("wins", "Wins by seat", heads);
    for case in &reading.cases {
        let wins = seats.clone().map(|seat| Cell::figure(case.get(&seat_wins(seat)), Unit::Chance));
        table.row(identity(case).chain([Badge(case.verdict.balance).words().into()]).chain(wins));
    }
    page.table(table);

    let heads = seats.clone().map(|seat| format!("Player {seat}"));
    let heads = identity_heads(reading).into_iter().chain(["Against".into()]).chain(heads);
    let mut table = Table::new("changes", "Change in wins from the baseline", heads);
    for (case, baseline) in reading.cases.iter().filter_map(|case| Some((case, reading.baseline(case)?))) {
        let changes = seats.clone().map(|seat| Cell::figure(case.change(&seat_wins(seat)), Unit::Swing));
        table.row(identity(case).chain([baseline.name.as_str().into()]).chain(changes));
    }
    if !table.rows.is_empty() {
        page.table(table);
    }

    let findings = reading.findings();
    if reading.cases.len() <= FEW {
        return side_by_side(
            reading,
            "findings",
            "Headline figures",
            |metric| findings.contains_key(metric),
            page,
        );
    }
    let heads = findings.iter().map(|(metric, found)| found[0].0.label(metric).to_owned());
    let mut table =
        Table::new("findings", "Headline figures", identity_heads(reading).into_iter().chain(heads));
    for case in &reading.cases {
        let figures = findings.keys().map(|metric| Cell::figure(case.get(metric), case.unit(metric)));
        table.row(identity(case).chain(figures));
    }
    if !findings.is_empty() {
        page.table(table);
    }
}

fn identity_heads(reading: &Reading) -> Vec<String> {
    let keys = reading.cases[0].variant.swept.keys().map(|key| reading.focus().setting_name(key).to_owned());
    std::iter::once("Variant".into()).chain(keys).collect()
}

fn identity(case: &Case) -> impl Iterator<Item = Cell> {
    std::iter::once(case.variant.family.as_str().into()).chain(case.variant.swept.values().map(Cell::from))
}

/// The figures that no other table has, and then all of them in one file.
pub(super) fn the_rest(reading: &Reading, page: &mut Page) {
    if reading.cases.len() <= FEW {
        let charts = reading.cases.iter().flat_map(|case| case.variant.charts());
        let points = charts.flat_map(|chart| &chart.series).flat_map(|series| &series.points);
        let shown: HashSet<&str> =
            points.map(|point| &*point.1).chain(reading.findings().into_keys()).collect();
        let mixed = reading.cases.iter().any(Case::has_mixed_bots);
        let is_new = |metric: &str| {
            !shown.contains(metric)
                && !metric.starts_with("win.seat")
                && (mixed || !metric.starts_with("win.bot"))
        };
        side_by_side(reading, "other-figures", "Other figures", is_new, page);
    }
    let mut all =
        Table::new("metrics", "Every figure of every variant", ["variant", "metric", "mean", "change"]);
    for case in &reading.cases {
        for metric in case.variant.metrics.iter().filter(|metric| !metric.chart_only) {
            let Some(estimate) = case.get(&metric.name) else { continue };
            let figures =
                [Some(estimate), case.change(&metric.name)].map(|found| Cell::figure(found, Unit::Number));
            all.row(
                [case.variant.name.as_str().into(), metric.name.as_str().into()].into_iter().chain(figures),
            );
        }
        all.spill_if_long();
    }
    page.table(all.file_only());
}

/// A row for each metric, and columns for each variant and its change from its baseline.
fn side_by_side(reading: &Reading, name: &str, title: &str, wanted: impl Fn(&str) -> bool, page: &mut Page) {
    let mut labels: IndexMap<&str, &str> = IndexMap::new();
    for case in &reading.cases {
        let listed = case.variant.metrics.iter().filter(|metric| !metric.chart_only && wanted(&metric.name));
        for metric in listed.filter(|metric| case.get(&metric.name).is_some()) {
            labels.entry(&metric.name).or_insert(&metric.label);
        }
    }
    let heads = reading.cases.iter().flat_map(|case| {
        let change = case.variant.baseline.map(|_| format!("Change in {}", case.name));
        std::iter::once(if reading.is_single() { "Value".into() } else { case.name.clone() }).chain(change)
    });
    let mut table = Table::new(name, title, std::iter::once("Figure".into()).chain(heads));
    for (metric, label) in &labels {
        let cells = reading.cases.iter().flat_map(|case| {
            let unit = case.unit(metric);
            let change = case.variant.baseline.map(|_| Cell::figure(case.change(metric), unit.difference()));
            std::iter::once(Cell::figure(case.get(metric), unit)).chain(change)
        });
        table.row(std::iter::once((*label).into()).chain(cells));
    }
    if !labels.is_empty() {
        page.table(table);
    }
}
