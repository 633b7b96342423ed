//! What casts doubt on the answers.

use indexmap::IndexMap;

use super::reading::{Case, Reading};
use crate::games::Finding;
use crate::report::page::Page;
use crate::stats::Estimate;
use crate::study::Caution;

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

    let mut ringing: IndexMap<&str, Vec<(&Case, &Finding, Estimate)>> = IndexMap::new();
    for case in &reading.cases {
        for Caution { finding, estimate } in &case.cautions {
            ringing.entry(&finding.metric).or_default().push((case, finding, *estimate));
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
