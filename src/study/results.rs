use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::plan::Variant;
use super::{Fair, Study};
use crate::engine::{Pairing, Tallies};
use crate::games::Outline;
use crate::input::Source;
use crate::stats::{Estimate, Metric};

/// The format of saved results and of `summary.json`.
pub(super) const FORMAT: u32 = 1;

/// All that a report is made from. It needs neither the study file nor the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Results {
    pub format: u32,
    /// The study file's name, without its folder and its ending.
    pub name: String,
    pub title: String,
    pub game: String,
    pub seed: u64,
    pub fair: Fair,
    /// The study as a command names it, and the `--set` values laid over it.
    pub source: String,
    pub sets: Vec<String>,
    pub variants: Vec<VariantResult>,
}

/// A [`Variant`] after its games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct VariantResult {
    pub name: String,
    pub family: String,
    pub swept: IndexMap<String, Value>,
    pub baseline: Option<usize>,
    /// One a seat.
    pub bots: Vec<String>,
    pub rotate: bool,
    pub setup: Value,
    pub warnings: Vec<String>,
    pub outline: Outline,
    pub metrics: Vec<Metric>,
    pub tallies: Tallies,
}

/// One variant's estimates by metric name. A metric that no game measured is absent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Figures {
    pub metrics: IndexMap<String, Estimate>,
    /// This variant minus its baseline.
    pub versus_baseline: IndexMap<String, Estimate>,
}

impl VariantResult {
    pub(super) fn new(variant: &Variant, tallies: Tallies) -> Self {
        let lineup = variant.fixture.lineup();
        Self {
            name: variant.name.clone(),
            family: variant.family.clone(),
            swept: variant.swept.clone(),
            baseline: variant.baseline,
            bots: lineup.bots.clone(),
            rotate: lineup.rotate,
            setup: variant.setup.clone(),
            warnings: variant.warnings.clone(),
            outline: variant.fixture.outline(),
            metrics: variant.fixture.metrics().to_vec(),
            tallies,
        }
    }
}

impl Results {
    pub(super) fn new(study: &Study, variants: Vec<VariantResult>) -> Self {
        let (title, seed) = (study.header.title.clone(), study.header.seed);
        Self {
            format: FORMAT,
            name: study.source.stem(),
            title,
            game: study.game.name.into(),
            seed,
            fair: study.header.fair.clone(),
            source: match &study.source {
                Source::Disk(path) if path.is_relative() => path.display().to_string(),
                // Reports are passed on, and a full path tells of its owner's machine.
                Source::Disk(path) => path.file_name().unwrap_or_default().display().to_string(),
                Source::Shipped(path) => path.with_extension("").display().to_string(),
            },
            sets: study.sets.clone(),
            variants,
        }
    }

    /// Adds further games of the same variants.
    pub fn absorb(&mut self, more: &Self) {
        self.variants.iter_mut().zip(&more.variants).for_each(|(own, more)| own.tallies.merge(&more.tallies));
    }

    /// The words of a `norn` command on the same study, with the same seed.
    pub fn command(&self, name: &str) -> Vec<String> {
        let source =
            if self.source.starts_with('-') { format!("./{}", self.source) } else { self.source.clone() };
        let sets = self.sets.iter().flat_map(|set| ["--set", set]);
        let words = ["norn", name, &source].into_iter().chain(sets).map(str::to_owned);
        words.chain(["--seed".into(), self.seed.to_string()]).collect()
    }

    /// The estimates of the variant at `index`.
    pub fn figures(&self, index: usize) -> Figures {
        let VariantResult { metrics, tallies, baseline, .. } = &self.variants[index];
        let by_name =
            |found: Vec<(&Metric, Estimate)>| found.into_iter().map(|(m, e)| (m.name.clone(), e)).collect();
        let differences = baseline.map(|index| {
            let baseline = &self.variants[index];
            tallies.differences(metrics, &Pairing::new(metrics, index, &baseline.metrics), &baseline.tallies)
        });
        Figures {
            metrics: by_name(tallies.estimates(metrics)),
            versus_baseline: by_name(differences.unwrap_or_default()),
        }
    }
}
