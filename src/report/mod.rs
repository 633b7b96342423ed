//! Turns results into tables, charts and pages.
//!
//! A command fills a [`Page`] with sentences, [`Figure`]s and [`Table`]s, then prints [`Page::terminal`]
//! and saves [`Page::files`].

mod chart;
mod html;
mod markdown;
mod page;
mod table;
mod terminal;
mod wording;

use crate::study::{Error, OutputFile, Results, Summary};
pub(crate) use chart::{Figure, Point, Series, diagram_svg};
pub(crate) use page::Page;
pub(crate) use table::{Cell, Table};
pub(crate) use wording::{Unit, count, counted, listed};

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
