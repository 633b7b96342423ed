//! The game's own headline figures, in its own sentences.

use super::reading::{Case, FEW, Reading, extremes};
use crate::report::{Page, listed};
use crate::stats::Estimate;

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
