use std::collections::HashMap;
use std::rc::Rc;

use indexmap::IndexMap;
use serde_json::Value;

use crate::games::{About, Finding};
use crate::report::wording::{Unit, counted, in_words, listed};
use crate::stats::{Estimate, Metric};
use crate::study::{Caution, Results, VariantResult, Verdict};

/// Up to this many variants are each told in full. More are summed up, and left to the tables.
pub(super) const FEW: usize = 4;

/// A study's results, worked out once for the whole report.
pub(super) struct Reading<'a> {
    pub results: &'a Results,
    pub cases: Vec<Case<'a>>,
    focus: usize,
}

/// One variant, with its figures.
pub(super) struct Case<'a> {
    pub index: usize,
    /// Its name, without what all the variants' names share.
    pub name: String,
    pub variant: &'a VariantResult,
    pub verdict: Verdict,
    pub cautions: Vec<Caution>,
    /// Each metric's index, by name. Variants with the same metrics share it.
    indices: Rc<HashMap<&'a str, usize>>,
    /// By the metric's index.
    estimates: Vec<Option<Estimate>>,
    /// In order of the metric's index.
    changes: Vec<(usize, Estimate)>,
}

impl<'a> Reading<'a> {
    pub fn new(results: &'a Results) -> Self {
        let one_family = results.variants.iter().all(|variant| variant.family == results.variants[0].family);
        let mut shared_indices = HashMap::new();
        let case = |(index, variant): (usize, &'a VariantResult)| {
            let family = (!one_family || variant.swept.is_empty()).then(|| variant.family.clone());
            let about = &variant.outline.about;
            let values = variant.swept.iter().map(|(key, value)| match about.setting(key) {
                Some(setting) => format!("{} = {}", setting.name, in_words(value)),
                None => format!("{} = {}", short(key), shown(value)),
            });
            let figures = results.figures(index);
            let names = || variant.metrics.iter().map(|metric| metric.name.as_str());
            let indices = shared_indices
                .entry(variant.metrics.as_ptr())
                .or_insert_with(|| Rc::new(names().zip(0..).collect()));
            let change = |(index, name)| Some((index, *figures.versus_baseline.get(name)?));
            Case {
                index,
                name: family.into_iter().chain(values).collect::<Vec<_>>().join(", "),
                variant,
                verdict: results.fair.verdict(&figures),
                cautions: variant.cautions(&figures),
                indices: Rc::clone(indices),
                estimates: names().map(|name| figures.metrics.get(name).copied()).collect(),
                changes: names().enumerate().filter_map(change).collect(),
            }
        };
        let cases = results.variants.iter().enumerate().map(case).collect();
        Self { results, cases, focus: results.focus() }
    }

    /// The variant that the study is about.
    pub fn focus(&self) -> &Case<'a> {
        &self.cases[self.focus]
    }

    /// Whether `case` is the cell of a lone variant's sweep that has the game's printed values.
    pub fn has_printed_values(&self, case: &Case) -> bool {
        let is_printed = |(key, value): (&String, &Value)| {
            self.results.defaults.get(key) == Some(value)
                && case.about().setting(key).is_some_and(|own| own.is_printed)
        };
        let swept = &case.variant.swept;
        let is_alone = self.cases.iter().all(|other| other.variant.family == case.variant.family);
        is_alone && !swept.is_empty() && swept.iter().all(is_printed)
    }

    pub fn is_single(&self) -> bool {
        self.cases.len() == 1
    }

    pub fn most_seats(&self) -> usize {
        self.cases.iter().map(Case::seats).max().unwrap_or(0)
    }

    /// `sentence`, after the variant's name if there are others to tell it from.
    pub fn about(&self, case: &Case, sentence: &str) -> String {
        if self.is_single() { sentence.to_owned() } else { format!("{}: {sentence}", case.quoted()) }
    }

    /// The variant that `case` is compared with, unless their seats do not match.
    pub fn baseline(&self, case: &Case) -> Option<&Case<'a>> {
        Some(&self.cases[case.variant.baseline?]).filter(|baseline| baseline.seats() == case.seats())
    }

    /// The game's headline metrics, each with the variants that measured it and their sentences for it.
    pub fn findings(&self) -> IndexMap<&str, Vec<(&Case<'a>, &Finding, Estimate)>> {
        let mut found: IndexMap<&str, Vec<_>> = IndexMap::new();
        for case in &self.cases {
            for finding in &case.variant.outline.findings {
                if let Some(estimate) = case.get(&finding.metric) {
                    found.entry(&finding.metric).or_default().push((case, finding, estimate));
                }
            }
        }
        found
    }

    /// The variants that measured a metric, each with its figure.
    pub fn measuring(&self, metric: &str) -> Vec<(&Case<'a>, Estimate)> {
        self.cases.iter().filter_map(|case| Some((case, case.get(metric)?))).collect()
    }

    /// What the variants say, each text once, after the names of those that say it unless all do.
    pub fn said<I: IntoIterator<Item = String>>(&self, says: impl Fn(&Case<'a>) -> I) -> Vec<String> {
        let mut speakers: IndexMap<String, Vec<&Case>> = IndexMap::new();
        for case in &self.cases {
            says(case).into_iter().for_each(|text| speakers.entry(text).or_default().push(case));
        }
        let attribute = |(text, cases): (String, Vec<&Case>)| match cases.len() >= self.cases.len() {
            true => text,
            false => format!("{}: {text}", self.names(&cases)),
        };
        speakers.into_iter().map(attribute).collect()
    }

    /// The names of `cases`, or of their families if they are whole families.
    pub fn names(&self, cases: &[&Case]) -> String {
        let mut families: Vec<&String> = cases.iter().map(|case| &case.variant.family).collect();
        families.dedup();
        let members = self.cases.iter().filter(|case| families.contains(&&case.variant.family)).count();
        if members == cases.len() {
            listed(families.iter().map(|family| format!("“{family}”")), FEW)
        } else {
            listed(cases.iter().map(|case| case.quoted()), FEW)
        }
    }

    /// Small print for a chart of `cases`, which may be posted without its report.
    pub fn footnote(&self, cases: &[&Case]) -> String {
        let mut bots: Vec<&String> = cases.iter().flat_map(|case| &case.variant.bots).collect();
        bots.sort();
        bots.dedup();
        let variant = match cases {
            [case] if !self.is_single() => format!("Variant {}. ", case.quoted()),
            _ => String::new(),
        };
        let games = counted(cases.first().map_or(0, |case| case.variant.tallies.games), "game");
        let each = if cases.len() > 1 { " of each variant" } else { "" };
        let caveat = cases.iter().find_map(|case| case.variant.outline.caveats.first());
        format!("{variant}{games}{each}. Bots: {}. {}", listed(bots, FEW), caveat.map_or("", String::as_str))
    }
}

impl Case<'_> {
    pub fn quoted(&self) -> String {
        format!("“{}”", self.name)
    }

    pub fn about(&self) -> &About {
        &self.variant.outline.about
    }

    /// A key in the game's words, if it has any for it.
    pub fn setting_name<'k>(&'k self, key: &'k str) -> &'k str {
        self.about().setting(key).map_or(short(key), |setting| &setting.name)
    }

    pub fn seats(&self) -> usize {
        self.variant.bots.len()
    }

    pub fn get(&self, metric: &str) -> Option<Estimate> {
        self.estimates[*self.indices.get(metric)?]
    }

    /// Its figure minus its baseline's.
    pub fn change(&self, metric: &str) -> Option<Estimate> {
        let found = self.changes.binary_search_by_key(self.indices.get(metric)?, |(index, _)| *index);
        Some(self.changes[found.ok()?].1)
    }

    fn metric(&self, name: &str) -> Option<&Metric> {
        Some(&self.variant.metrics[*self.indices.get(name)?])
    }

    /// Whether a caution says that its verdict may not mean what it seems to.
    pub fn is_undermined(&self) -> bool {
        !self.cautions.is_empty()
    }

    /// Each seat's number and its share of the wins.
    pub fn wins(&self) -> Vec<(usize, Estimate)> {
        (1..=self.seats()).filter_map(|seat| Some((seat, self.get(&seat_wins(seat))?))).collect()
    }

    pub fn has_mixed_bots(&self) -> bool {
        self.variant.bots.iter().any(|bot| *bot != self.variant.bots[0])
    }

    pub fn unit(&self, metric: &str) -> Unit {
        self.metric(metric).map_or(Unit::Number, |metric| metric.scale.into())
    }

    /// The metric in the game's own words.
    pub fn label<'m>(&'m self, metric: &'m str) -> &'m str {
        self.metric(metric).map_or(metric, |metric| &metric.label)
    }

    /// A finding's sentence, with its figure in place.
    pub fn fill(&self, finding: &Finding, estimate: Estimate) -> String {
        let (before, after) = finding.sentence.rsplit_once("{}").unwrap_or((&finding.sentence, ""));
        format!("{before}{}{after}", self.unit(&finding.metric).phrase(estimate))
    }
}

/// The metric of the seat with this number.
pub(super) fn seat_wins(seat: usize) -> String {
    format!("win.seat{seat}")
}

/// A key without the `setup.` that nearly all have.
pub(super) fn short(key: &str) -> &str {
    key.strip_prefix("setup.").unwrap_or(key)
}

pub(super) fn shown(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The items with the lowest and the highest mean. Of equals, the first.
pub(super) fn extremes<T: Copy>(items: &[T], mean: impl Fn(T) -> f64) -> Option<(T, T)> {
    let first =
        |sign: f64| items.iter().copied().min_by(|&a, &b| (sign * mean(a)).total_cmp(&(sign * mean(b))));
    first(1.0).zip(first(-1.0))
}
