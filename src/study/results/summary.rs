use std::io::{self, BufWriter, Write};

use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Precision, Results};
use crate::stats::Estimate;
use crate::study::armies::{SearchSummary, SeatArmies};
use crate::study::verdict::{Fair, Verdict};

/// `summary.json`. It holds no time, path, host or thread count, so the same study gives the same bytes.
#[derive(Debug, Serialize)]
pub(crate) struct Summary {
    format: u32,
    game: String,
    seed: u64,
    fair: Fair,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    shard: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    precision: Option<Precision>,
    #[serde(serialize_with = "each_variant")]
    variants: Results,
}

/// Each variant's estimates are worked out as they are written, so that a sweep's are never all in memory.
fn each_variant<S: Serializer>(results: &Results, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq((0..results.variants.len()).map(|index| VariantSummary::new(results, index)))
}

#[derive(Debug, Serialize)]
struct VariantSummary {
    name: String,
    games: u64,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    sweep: IndexMap<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<String>,
    verdict: Verdict,
    #[serde(skip_serializing_if = "Option::is_none")]
    armies: Option<Vec<SeatArmies>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    army_search: Option<SearchSummary>,
    metrics: IndexMap<String, Estimate>,
    versus_baseline: IndexMap<String, Estimate>,
}

impl VariantSummary {
    fn new(results: &Results, index: usize) -> Self {
        let variant = &results.variants[index];
        let figures = results.figures(index);
        let listed = variant.metrics.iter().filter(|metric| !metric.chart_only);
        Self {
            name: variant.name.clone(),
            games: variant.tallies.games,
            sweep: variant.swept.clone(),
            baseline: variant.baseline.map(|index| results.variants[index].name.clone()),
            verdict: results.fair.verdict(&figures),
            armies: variant.armies.as_ref().map(|found| found.seats.clone()),
            army_search: variant.armies.as_ref().map(|found| found.search.clone()),
            metrics: listed.filter_map(|m| Some((m.name.clone(), *figures.metrics.get(&m.name)?))).collect(),
            versus_baseline: figures.versus_baseline,
        }
    }
}

impl Summary {
    pub fn new(results: &Results) -> Self {
        Self {
            format: results.format,
            game: results.game.clone(),
            seed: results.seed,
            fair: results.fair.clone(),
            partial: results.partial,
            shard: results.shard.map(|shard| shard.to_string()),
            precision: results.precision,
            variants: results.clone(),
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)?;
        out.flush()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}
