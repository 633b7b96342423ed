//! An index of the reports in a folder, whichever commands wrote them.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::page::{Badge, Block, Link};
use super::{Page, html, markdown};
use crate::study::OutputFile;

/// The file in which a report leaves its [`Brief`].
const BRIEF: &str = ".norn-brief";
/// Of the answers that are no verdict.
const MOST_ANSWERS: usize = 4;

/// What an index says of one report.
#[derive(Serialize, Deserialize)]
struct Brief {
    title: String,
    warnings: Vec<String>,
    answers: Vec<(Option<Badge>, String)>,
    /// What the answers rest on.
    note: Option<String>,
}

/// The top of a page, for an index to quote.
pub(super) fn brief(page: &Page) -> OutputFile {
    let mut brief =
        Brief { title: page.title.clone(), warnings: Vec::new(), answers: Vec::new(), note: None };
    for block in &page.blocks {
        match block {
            Block::Warning(text) => brief.warnings.push(text.clone()),
            Block::Answer(badge, text) => brief.answers.push((*badge, text.clone())),
            Block::Note(text) => brief.note = Some(text.clone()),
            Block::Heading(_) => break,
            _ => {}
        }
    }
    let verdicts = brief.answers.iter().filter(|(badge, _)| badge.is_some()).count();
    brief.answers.truncate(verdicts + MOST_ANSWERS);
    OutputFile::new(BRIEF, serde_json::to_string(&brief).expect("every key is a string") + "\n")
}

/// `index.html` and `README.md`, for every report directly in `folder`.
pub(crate) fn index(folder: &Path) -> Vec<OutputFile> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let mut page = Page::new("Balance reports");
    for name in names {
        let text = fs::read(folder.join(&name).join(BRIEF)).unwrap_or_default();
        let Ok(Brief { title, warnings, answers, note }) = serde_json::from_slice(&text) else { continue };
        page.heading(title);
        page.blocks.extend(warnings.into_iter().map(Block::Warning));
        page.blocks.extend(answers.into_iter().map(|(badge, text)| Block::Answer(badge, text)));
        page.blocks.extend(note.map(Block::Note));
        let text = format!("The full report: {name}");
        page.push(Block::Links(vec![Link {
            text,
            path: vec![name, "report.html".into()],
            remark: String::new(),
        }]));
    }
    vec![
        OutputFile::new("index.html", html::render(&page, &[])),
        OutputFile::new("README.md", markdown::render(&page)),
    ]
}
