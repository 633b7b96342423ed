//! What casts doubt on the answers.

use indexmap::IndexMap;

use super::reading::{Case, Reading};
use crate::games::{Alarm, Finding};
use crate::report::page::Page;
use crate::stats::Estimate;

const MOST_UNFINISHED: f64 = 0.01;
/// Past this many, a sweep's warnings would bury its answer.
const MOST_WARNINGS: usize = 8;

pub(super) fn tell(reading: &Reading, page: &mut Page) {
    if let Some(caveat) = reading.results.caveat() {
        page.warning(caveat);
    }
    for caveat in reading.said(|case| case.variant.outline.caveats.clone()).iter().take(MOST_WARNINGS) {
        page.warning(caveat);
    }
    let warnings = reading.said(|case| case.variant.warnings.clone());
    for warning in warnings.iter().take(MOST_WARNINGS) {
        page.warning(warning);
    }
    if warnings.len() > MOST_WARNINGS {
        page.warning(format!("`norn check` lists {} more warnings.", warnings.len() - MOST_WARNINGS));
    }

    let sentence = "The move cap stopped {} of games, which nobody wins. Verdicts judge the other games \
                    alone. Raise move_cap, or watch a replay to see why games stall.";
    let unfinished = Alarm { finding: Finding::new("unfinished", sentence), above: MOST_UNFINISHED };
    let mut ringing: IndexMap<&str, Vec<(&Case, &Finding, Estimate)>> = IndexMap::new();
    for case in &reading.cases {
        for Alarm { finding, above } in case.variant.outline.alarms.iter().chain([&unfinished]) {
            if let Some(estimate) = case.get(&finding.metric).filter(|estimate| estimate.mean > *above) {
                ringing.entry(&finding.metric).or_default().push((case, finding, estimate));
            }
        }
    }
    for mut alarms in ringing.into_values() {
        alarms.sort_by(|a, b| b.2.mean.total_cmp(&a.2.mean));
        let (case, finding, estimate) = alarms[0];
        let worst = reading.about(case, &case.fill(finding, estimate));
        page.warning(match alarms.len() {
            1 => worst,
            count => format!("{worst} This is the worst of {count} such variants."),
        });
    }
}
