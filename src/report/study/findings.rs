//! The game's own headline figures, in its own sentences.

use super::reading::{Case, FEW, Reading, extremes};
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::wording::listed;
use crate::stats::Estimate;

/// The most figures, besides wins, that a first screen has when the game leads with none.
const MOST_IN_BRIEF: usize = 2;

/// The figures that the study names as its headline, as far as any variant measured them.
pub(super) fn named<'a>(reading: &Reading<'a>) -> Vec<&'a str> {
    let is_measured = |metric: &&str| reading.cases.iter().any(|case| case.get(metric).is_some());
    reading.results.headline.iter().map(String::as_str).filter(is_measured).collect()
}

pub(super) fn tell_named(reading: &Reading, page: &mut Page) {
    let mut sentences = Vec::new();
    for metric in named(reading) {
        let found = reading.measuring(metric);
        let (case, estimate) =
            *found.iter().find(|own| own.0.index == reading.focus().index).unwrap_or(&found[0]);
        let (label, unit) = (case.label(metric), case.unit(metric));
        page.key_figure(
            if reading.is_single() { label.into() } else { format!("{label}, in {}", case.quoted()) },
            estimate,
            unit,
        );
        let told = |(case, own): (&Case, Estimate)| format!("{} in {}", unit.phrase(own), case.quoted());
        sentences.push(match extremes(&found, |(_, own)| own.mean) {
            _ if reading.is_single() => format!("{label}: {}.", unit.phrase(estimate)),
            Some((least, most)) if found.len() > FEW => {
                format!("{label}: from {} to {}.", told(least), told(most))
            }
            _ => format!("{label}: {}.", listed(found.iter().copied().map(told), FEW)),
        });
    }
    sentences.truncate(MOST_IN_BRIEF);
    page.answer(sentences.join(" "));
}

/// One figure as a bar for each variant.
pub(super) fn by_variant(reading: &Reading, metric: &str) -> Figure {
    let found = reading.measuring(metric);
    let cases: Vec<&Case> = found.iter().map(|own| own.0).collect();
    let (label, bars) =
        (cases[0].label(metric), found.iter().map(|(case, own)| Point::new(&case.name, *own)));
    Figure::bars(metric, format!("{label}, by variant"), [Series::new("", bars)])
        .axes("Variant", label, cases[0].unit(metric))
        .footnote(reading.footnote(&cases))
}

/// The figures that the variants change most, as a part of their size. With no such change, the game's first.
pub(super) fn tell_in_brief(reading: &Reading, page: &mut Page) {
    let findings = reading.findings();
    let compared = findings.values().map(Vec::len).sum();
    let largest = findings.iter().filter_map(|(&metric, found)| {
        let changes = found.iter().filter_map(|&(case, _, after)| {
            let (baseline, change) = (reading.baseline(case)?, case.change(metric)?);
            let before = baseline.get(metric).filter(|_| !change.among(compared).contains(0.0))?;
            let size = change.mean.abs() / before.mean.abs().max(after.mean.abs());
            let (label, unit) = (case.label(metric), case.unit(metric));
            let [before, after] = [before, after].map(|figure| unit.mean(figure));
            Some((
                size,
                format!("{label}: {after} in {}, against {before} in {}.", case.quoted(), baseline.quoted()),
            ))
        });
        changes.max_by(|a, b| a.0.total_cmp(&b.0))
    });
    let mut largest: Vec<(f64, String)> = largest.collect();
    largest.sort_by(|a, b| b.0.total_cmp(&a.0));
    let focus = reading.focus();
    let own = focus.variant.outline.findings.iter();
    let own = own
        .filter_map(|finding| Some(reading.about(focus, &focus.fill(finding, focus.get(&finding.metric)?))));
    let sentences: Vec<String> = match largest.is_empty() {
        true => own.take(MOST_IN_BRIEF).collect(),
        false => largest.into_iter().map(|change| change.1).take(MOST_IN_BRIEF).collect(),
    };
    if !sentences.is_empty() {
        page.answer(sentences.join(" "));
    }
}

pub(super) fn tell(reading: &Reading, page: &mut Page) {
    let mut findings = reading.findings();
    // What a variant brings in, such as an expansion's swings, is what the study is about.
    findings.sort_by_key(|_, found| found[0].0.index == 0);
    for (metric, found) in findings {
        let (first, finding, estimate) = found[0];
        let unit = first.unit(metric);
        let told =
            |(case, _, own): (&Case, _, Estimate)| format!("{} in {}", unit.phrase(own), case.quoted());
        // A paired difference is the sharper test, where there is one.
        let differs = |&&(case, _, own): &&(&Case, _, Estimate)| match case.change(metric) {
            Some(change) if case.variant.baseline == Some(first.index) => !change.contains(0.0),
            _ => own.low > estimate.high || own.high < estimate.low,
        };
        let others: Vec<_> = found[1..].iter().filter(differs).copied().collect();
        let rest = match extremes(&found, |(_, _, own)| own.mean) {
            _ if others.is_empty() => String::new(),
            Some((least, most)) if found.len() > FEW => {
                format!(" It runs from {} to {}.", told(least), told(most))
            }
            _ => format!(" It is {}.", listed(others.into_iter().map(told), FEW)),
        };
        page.answer(reading.about(first, &first.fill(finding, estimate)) + &rest);
    }
}
