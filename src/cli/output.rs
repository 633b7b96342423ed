use std::fmt::Display;
use std::io::{ErrorKind, Write};

use serde::Serialize;

use crate::study::Error;

/// Standard output, for a person or as one JSON document.
#[derive(Clone, Copy, Debug)]
pub(super) struct Output {
    pub json: bool,
}

impl Output {
    /// Prints a command's answer in the form that was asked for.
    pub fn answer(self, document: &impl Serialize, text: impl FnOnce() -> String) -> Result<(), Error> {
        if !self.json {
            return print(&text());
        }
        print(&serde_json::to_string_pretty(document).map_err(|error| Error::Failure(error.to_string()))?)
    }

    /// Prints text that a JSON document leaves out.
    pub fn prose(self, text: &str) -> Result<(), Error> {
        if self.json { Ok(()) } else { print(text) }
    }
}

fn print(text: &str) -> Result<(), Error> {
    match writeln!(std::io::stdout().lock(), "{}", text.strip_suffix('\n').unwrap_or(text)) {
        // A reader such as `head` has seen enough, which is no failure.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::Failure(format!("cannot print: {error}")))
        }
        _ => Ok(()),
    }
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn note(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Prints each distinct warning once.
pub(super) fn warn<'a>(warnings: impl IntoIterator<Item = &'a String>) {
    let distinct: indexmap::IndexSet<&String> = warnings.into_iter().collect();
    distinct.into_iter().for_each(|warning| note(format_args!("warning: {warning}")));
}
