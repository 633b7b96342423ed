//! Commands that play a study many ways, to answer a question about it.

pub(crate) mod cards;
pub(crate) mod fit;
pub(crate) mod headline;
pub(crate) mod ladder;
pub(crate) mod price;
pub(crate) mod seats;
pub(crate) mod sensitivity;
pub(crate) mod tournament;
pub(crate) mod train;
pub(crate) mod tune;

use serde_json::Value;

use super::results::{Caution, Results};
use super::{Plan, Study, Variant};
use crate::bots::BotName;
use crate::engine::Luck;
use crate::input::{Assignment, BadInput, Key, Place, suggest};

/// The format of the JSON documents that these commands save.
const FORMAT: u32 = 1;

impl Study {
    /// The study without its sweep, and with only the variant of that name if one is given.
    pub fn narrowed(mut self, variant: Option<&str>) -> Result<Plan, BadInput> {
        if let Some(name) = variant {
            let cure = suggest(name, self.variants.iter().map(|spec| &spec.name));
            self.variants.retain(|spec| spec.name == name);
            if self.variants.is_empty() {
                return Err(BadInput::new(format!("unknown variant `{name}`"), cure));
            }
        }
        let swept = !std::mem::take(&mut self.sweep).is_empty();
        let mut plan = self.plan()?;
        if swept {
            plan.variants[0]
                .warnings
                .push("The study's [sweep] is left out. --set picks one of its values.".into());
        }
        Ok(plan)
    }
}

/// What lies behind every figure of a command.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Basis {
    format: u32,
    pub game: String,
    pub seed: u64,
    #[serde(skip)]
    pub title: String,
    /// The study's own bots.
    pub bots: Vec<String>,
    /// The game's caveats and the study's warnings.
    pub warnings: Vec<String>,
    /// What casts doubt on the games that were played, as in the report of `run`. One a metric.
    pub cautions: Vec<CautionUnder>,
    /// The first of those caveats, which goes wherever a chart goes.
    #[serde(skip)]
    pub caveat: Option<String>,
    #[serde(skip)]
    pub rulings: Vec<String>,
    /// The study file's name, without its folder and its ending.
    #[serde(skip)]
    pub study: String,
    /// The first variant, in the game's words.
    #[serde(skip)]
    pub about: crate::games::About,
    /// Each variant's, by its name.
    #[serde(skip)]
    pub fingerprints: indexmap::IndexMap<String, String>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct CautionUnder {
    /// The variant, setting or bot under which it first arose.
    pub under: String,
    #[serde(flatten)]
    pub caution: Caution,
}

impl Basis {
    /// Keeps the cautions of `results` that are new. `under` names each variant, by its index.
    fn note_cautions(&mut self, results: &Results, under: impl Fn(usize) -> String) {
        for (index, variant) in results.variants.iter().enumerate() {
            for caution in variant.cautions(&results.figures(index)) {
                if self.cautions.iter().all(|known| known.caution.finding.metric != caution.finding.metric) {
                    self.cautions.push(CautionUnder { under: under(index), caution });
                }
            }
        }
    }

    fn of(plan: &Plan) -> Self {
        let warnings = plan.variants.iter().flat_map(|v| [v.game.outline().caveats, v.warnings.clone()]);
        let warnings: indexmap::IndexSet<String> = warnings.flatten().collect();
        let bots: indexmap::IndexSet<&String> =
            plan.variants.iter().flat_map(|variant| &variant.game.lineup().bots).collect();
        let rulings = plan.variants.iter().flat_map(|variant| variant.game.outline().rulings);
        let rulings: indexmap::IndexSet<String> = rulings.map(|ruling| ruling.text).collect();
        Self {
            caveat: plan.variants[0].game.outline().caveats.into_iter().next(),
            rulings: rulings.into_iter().collect(),
            cautions: Vec::new(),
            study: plan.study.source.stem(),
            about: plan.variants[0].game.outline().about,
            fingerprints: plan
                .variants
                .iter()
                .map(|variant| (variant.name.clone(), variant.fingerprint()))
                .collect(),
            format: FORMAT,
            game: plan.study.game.name.into(),
            seed: plan.study.header.seed,
            title: plan.study.header.title.clone(),
            bots: bots.into_iter().cloned().collect(),
            warnings: warnings.into_iter().collect(),
        }
    }
}

/// The study's variant at `index`, with keys set over it as if by `option`.
fn altered(
    study: &Study,
    index: usize,
    option: &str,
    changes: impl IntoIterator<Item = (impl AsRef<str>, Value)>,
) -> Result<Variant, BadInput> {
    let assignment = |(key, value)| Assignment { key: Key::parse(key), value, place: Place::new(option) };
    let (keys, values): (Vec<_>, Vec<_>) = changes.into_iter().unzip();
    let changes: Vec<_> = keys.iter().map(AsRef::as_ref).zip(values).map(assignment).collect();
    study.variant(&study.variants[index], &changes)
}

fn is_slow(bot: &str) -> bool {
    BotName::parse(bot).is_slow()
}

/// A seed whose games no search under `seed` has seen. It is short enough to type.
fn fresh_seed(seed: u64) -> u64 {
    let drawn = Luck::of_game(seed, u64::MAX).stream([]).bits() % 1_000_000;
    if drawn == seed { drawn + 1 } else { drawn }
}

#[cfg(test)]
fn prepare(text: &str) -> (Plan, super::Session) {
    let plan = crate::testing::study(text).unwrap().narrowed(None).unwrap();
    let session = super::Session::unsaved(&plan.study);
    (plan, session)
}
