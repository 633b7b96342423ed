//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::games::Registry;
use crate::games::conformance::CountingAllocator;
pub(crate) use crate::games::conformance::allocations;
use crate::input::{Document, Source};
use crate::stats::Estimate;
use crate::study::{Results, Study};

/// Property tests that try the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Reads a study from its text.
pub fn study(text: &str) -> Result<Study, String> {
    let document = Document::from_text(&Source::Disk("study.toml".into()), text.to_owned());
    document.and_then(|document| Study::new(&document, &[], &Registry::standard())).map_err(|e| e.to_string())
}

/// Plays a study from its text.
pub fn run(text: &str) -> Results {
    let plan = study(text).and_then(|study| study.plan().map_err(|error| error.to_string()));
    plan.unwrap_or_else(|error| panic!("{error}")).run().unwrap()
}

/// Asserts that a played figure agrees with an exact one. The interval is widened to about 99.9%, so
/// that a suite of many such checks does not hang on a lucky seed.
#[track_caller]
pub fn assert_agrees(estimate: Estimate, exact: f64) {
    let Estimate { mean, low, high, .. } = estimate;
    let widened = mean - 1.7 * (mean - low)..=mean + 1.7 * (high - mean);
    assert!(widened.contains(&exact), "{exact} is outside {estimate:?}");
}

#[global_allocator]
static COUNTING: CountingAllocator = CountingAllocator;

#[test]
fn allocations_are_counted() {
    assert_eq!(allocations(|| drop(std::hint::black_box(vec![1u8]))), 1);
}
