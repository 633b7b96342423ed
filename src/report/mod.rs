//! Turns results into tables, charts and pages.
//!
//! A command fills a [`Page`] with sentences, [`Figure`](chart::Figure)s and [`Table`]s, then prints [`Page::terminal`]
//! and saves [`Page::files`].

pub(crate) mod advice;
mod brief;
mod chart;
mod index;
mod page;
mod replay;
mod script;
mod split;
mod study;
mod table;
mod wording;

use crate::study::{Error, OutputFile, Results, Summary};
pub(crate) use brief::Neighbours;
pub(crate) use chart::diagram_svg;
pub(crate) use index::index;
pub(crate) use page::Page;
pub(crate) use replay::{replay_files, replay_page};
pub(crate) use split::split_page;
pub(crate) use table::{Cell, Table};
pub(crate) use wording::{Unit, counted, listed};

/// Every file of a study's report.
pub(crate) fn files(results: &Results, neighbours: &Neighbours) -> Result<Vec<OutputFile>, Error> {
    let summary = Summary::new(results);
    let mut files = vec![OutputFile::streamed("summary.json", move |out| summary.write(out))];
    files.extend(study::page(results, neighbours).files()?);
    Ok(files)
}

/// The answer, for the terminal.
pub(crate) fn terminal(results: &Results, neighbours: &Neighbours) -> String {
    study::answers(results, neighbours).terminal()
}
