//! Turns results into tables, charts and pages.

use crate::study::{Error, OutputFile, Results, Summary};

/// Every file of a study's report.
pub(crate) fn files(results: &Results) -> Result<Vec<OutputFile>, Error> {
    Ok(vec![OutputFile::new("summary.json", Summary::new(results).to_json())])
}

/// The answer, for the terminal.
pub(crate) fn terminal(results: &Results) -> String {
    let mut text = format!("{}\n", results.title);
    for (index, variant) in results.variants.iter().enumerate() {
        for (name, found) in
            results.figures(index).metrics.iter().filter(|(name, _)| name.starts_with("win."))
        {
            text += &format!(
                "{}: {name} {:.4} ({:.4} to {:.4})\n",
                variant.name, found.mean, found.low, found.high
            );
        }
    }
    text
}
