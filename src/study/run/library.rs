use crate::games::Registry;
use crate::input::{Document, Source};
use crate::stats::Estimate;
use crate::study::plan::Study;
use crate::study::results::Results;

/// The figures of a study that [`play`] has played.
#[derive(Clone, Debug)]
pub struct Played(Results);

impl Played {
    /// A metric of the variant of that name, as in `summary.json`. A study with no variants has `base`.
    pub fn estimate(&self, variant: &str, metric: &str) -> Option<Estimate> {
        let index = self.0.variants.iter().position(|each| each.name == variant)?;
        self.0.figures(index).metrics.get(metric).copied()
    }
}

/// Plays a study from its text on rayon's threads. It writes no file and starts no program.
///
/// ```
/// let study = "game = 'pig'\ngames = 10_000\nbots = 'hold:20'";
/// let played = norn::play(study, &norn::Registry::standard())?;
/// assert!(played.estimate("base", "win.seat1").unwrap().low > 0.5);
/// # Ok::<(), Box<dyn std::error::Error + Send + Sync>>(())
/// ```
pub fn play(study: &str, registry: &Registry) -> Result<Played, Box<dyn std::error::Error + Send + Sync>> {
    let document = Document::from_text(&Source::Disk("study".into()), study.to_owned())?;
    Ok(Played(Study::new(&document, &[], registry)?.plan()?.run()?))
}
