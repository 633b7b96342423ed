//! What the games of a study came to.

mod alarms;
mod featured;
mod precision;
mod summary;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub(crate) use self::alarms::Caution;
pub(crate) use self::featured::{FeaturedGame, GameId};
pub(crate) use self::precision::Precision;
pub(crate) use self::summary::Summary;
use super::armies::FoundArmies;
use super::figures::Figures;
use super::plan::{SetupKeys, Shard, Study, Variant};
use super::verdict::Fair;
use crate::engine::{Interner, MAX_SEATS, Pairing, Shared, Tallies};
use crate::games::{Chart, Diagram, Outline};
use crate::input::Source;
use crate::stats::{Estimate, Layout, Metric};

/// The format of saved results and of `summary.json`.
pub(crate) const FORMAT: u32 = 1;

/// All that a report is made from. It needs neither the study file nor the game.
///
/// It is saved, and every later release must read it: give each new field, here and below, a `serde(default)`.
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
    /// Whether Ctrl-C stopped the run.
    pub partial: bool,
    pub shard: Option<Shard>,
    pub precision: Option<Precision>,
    /// The metrics that the study asks its report to lead with.
    #[serde(default)]
    pub headline: Vec<String>,
    /// The game's own value of each swept key.
    #[serde(default)]
    pub defaults: IndexMap<String, Value>,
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
    pub move_cap: u32,
    pub setup: SetupKeys,
    pub warnings: Vec<String>,
    /// Without its charts and diagrams, which are in `pictures`.
    pub outline: Outline,
    #[serde(default)]
    pictures: Shared<Pictures>,
    pub metrics: Shared<Vec<Metric>>,
    /// The game's own tables of records.
    pub tables: Vec<Layout>,
    pub tallies: Shared<Tallies>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub armies: Option<FoundArmies>,
    /// See [`Variant::fingerprint`]. It is empty in the first release's results.
    #[serde(default)]
    pub fingerprint: String,
}

/// The part of an outline that is large, and the same in most cells of a sweep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Pictures {
    charts: Vec<Chart>,
    diagrams: Vec<Diagram>,
}

impl VariantResult {
    fn new(variant: &Variant, tallies: Tallies) -> Self {
        let lineup = variant.game.lineup();
        Self {
            name: variant.name.clone(),
            family: variant.family.clone(),
            swept: variant.swept.clone(),
            baseline: variant.baseline,
            bots: lineup.bots.clone(),
            rotate: lineup.rotate,
            move_cap: lineup.move_cap,
            setup: variant.setup.clone(),
            warnings: variant.warnings.clone(),
            outline: variant.game.outline(),
            pictures: Shared::default(),
            metrics: variant.game.metrics().to_vec().into(),
            tables: variant.game.tables().to_vec(),
            tallies: tallies.into(),
            armies: variant.armies.clone(),
            fingerprint: variant.fingerprint(),
        }
        .sharing()
    }

    /// The same, sharing its large parts with any variant that has them too.
    pub fn sharing(mut self) -> Self {
        static METRICS: Interner<Vec<Metric>> = Interner::new();
        static PICTURES: Interner<Pictures> = Interner::new();
        let mut pictures = std::mem::take(&mut *self.pictures);
        pictures.charts.extend(std::mem::take(&mut self.outline.charts));
        pictures.diagrams.extend(std::mem::take(&mut self.outline.diagrams));
        self.pictures = PICTURES.intern(pictures);
        self.metrics = METRICS.intern(std::mem::take(&mut *self.metrics));
        self
    }

    pub fn charts(&self) -> &[Chart] {
        &self.pictures.charts
    }

    pub fn diagrams(&self) -> &[Diagram] {
        &self.pictures.diagrams
    }

    fn is_set_up_as(&self, other: &Self) -> bool {
        (&self.setup, &self.bots, self.rotate, self.move_cap)
            == (&other.setup, &other.bots, other.rotate, other.move_cap)
    }
}

impl Results {
    pub fn new(study: &Study, variants: &[Variant], seed: u64, tallies: Vec<Tallies>) -> Self {
        let variants =
            variants.iter().zip(tallies).map(|(variant, tallies)| VariantResult::new(variant, tallies));
        Self {
            format: FORMAT,
            name: study.source.stem(),
            title: study.header.title.clone(),
            game: study.game.name.into(),
            seed,
            fair: study.header.fair.clone(),
            source: match &study.source {
                Source::Disk(path) if path.is_relative() => path.display().to_string(),
                // Reports are passed on, and a full path tells of its owner's machine.
                Source::Disk(path) => path.file_name().unwrap_or_default().display().to_string(),
                shipped @ Source::Shipped(_) => shipped.stem(),
            },
            sets: study.sets.clone(),
            variants: variants.collect(),
            partial: false,
            shard: None,
            precision: None,
            headline: study.header.headline.clone(),
            defaults: study.swept_defaults(),
        }
    }

    /// Why these are not all the games that were asked for, if they are not.
    pub fn caveat(&self) -> Option<String> {
        let games = self.variants[0].tallies.games;
        Some(match (self.shard, self.precision) {
            _ if self.partial => format!(
                "These results are partial: the run was stopped after {games} games of each variant. Run it \
                 again with --resume to finish it."
            ),
            (Some(shard), _) => {
                format!("This is only shard {shard} of the games. `norn merge` joins the shards.")
            }
            (_, Some(precision @ Precision { goal, widest, met: false })) => format!(
                "The ceiling of {games} games came before a precision of ±{goal}: the widest interval is \
                 ±{widest:.4}. About {:.0} games would reach it; raise `games` or --games.",
                (games as f64 * precision.shortfall() * 1.1).ceil()
            ),
            _ => return None,
        })
    }

    /// Whether results that were read from a file hang together, so that no index in them is out of range.
    pub fn is_consistent(&self) -> bool {
        let fits = |variant: &VariantResult| {
            let pair = |index: usize| {
                Some(Pairing::new(&variant.metrics, index, &self.variants.get(index)?.metrics))
            };
            let pairing = variant.baseline.and_then(pair);
            pairing.is_some() == variant.baseline.is_some()
                && variant.tallies.fits(variant.metrics.len(), pairing.as_ref())
                && variant.tallies.are_possible(&variant.metrics)
                && (1..=MAX_SEATS).contains(&variant.bots.len())
        };
        !self.variants.is_empty() && self.variants.iter().all(fits)
    }

    pub fn measures_as(&self, other: &Self) -> bool {
        self.variants.iter().map(|own| &own.metrics).eq(other.variants.iter().map(|theirs| &theirs.metrics))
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

    /// The estimates of every variant, in order.
    pub fn all_figures(&self) -> impl Iterator<Item = Figures> {
        (0..self.variants.len()).map(|index| self.figures(index))
    }

    /// The estimates of the variant at `index`.
    pub fn figures(&self, index: usize) -> Figures {
        let variant @ VariantResult { metrics, tallies, baseline, .. } = &self.variants[index];
        let by_name =
            |found: Vec<(&Metric, Estimate)>| found.into_iter().map(|(m, e)| (m.name.clone(), e)).collect();
        let differences = baseline.map(|index| {
            let baseline = &self.variants[index];
            let pairing = Pairing::new(metrics, index, &baseline.metrics);
            tallies.differences(
                metrics,
                &pairing,
                (&baseline.tallies, &baseline.metrics),
                variant.is_set_up_as(baseline),
            )
        });
        Figures {
            metrics: by_name(tallies.estimates(metrics)),
            versus_baseline: by_name(differences.unwrap_or_default()),
        }
    }
}
