//! The figures that cast doubt on all others when they are high.

use serde::Serialize;

use super::VariantResult;
use crate::games::{Alarm, Finding};
use crate::stats::Estimate;
use crate::study::figures::Figures;

const MOST_UNFINISHED: f64 = 0.01;

/// An alarm whose metric has passed its threshold.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Caution {
    #[serde(flatten)]
    pub finding: Finding,
    pub estimate: Estimate,
}

impl VariantResult {
    /// The game's own alarms that ring, and that of unfinished games. `figures` are this variant's.
    pub fn cautions(&self, figures: &Figures) -> Vec<Caution> {
        let sentence = "The move cap stopped {} of games, which nobody wins. Verdicts judge the other games \
                        alone. Raise move_cap, or watch a replay to see why games stall.";
        let unfinished = Alarm { finding: Finding::new("unfinished", sentence), above: MOST_UNFINISHED };
        let ring = |Alarm { finding, above }: &Alarm| {
            let estimate = *figures.metrics.get(&finding.metric).filter(|estimate| estimate.mean > *above)?;
            Some(Caution { finding: finding.clone(), estimate })
        };
        self.outline.alarms.iter().chain([&unfinished]).filter_map(ring).collect()
    }
}
