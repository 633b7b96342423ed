use indexmap::IndexMap;

use crate::stats::Estimate;

/// One variant's estimates by metric name. A metric that no game measured is absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    pub metrics: IndexMap<String, Estimate>,
    /// This variant minus its baseline.
    pub versus_baseline: IndexMap<String, Estimate>,
}
