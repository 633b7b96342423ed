//! Reads what users write: files in any common encoding, TOML with its line numbers, and settings by key.

mod bad_input;
mod document;
mod headings;
mod key;
mod reads;
mod settings;
mod sheet;
mod source;
mod suggest;
mod text;
mod typed;
mod workbook;

pub use bad_input::BadInput;
pub(crate) use bad_input::{Faults, Place};
pub(crate) use document::Document;
pub(crate) use key::Key;
pub(crate) use reads::{FileRead, note_played, note_unread, noting_reads};
pub use settings::Settings;
pub(crate) use settings::{Assignment, Ignored};
pub(crate) use sheet::{Row, Sheet, whole_number};
use source::BACKSLASHES;
pub(crate) use source::Source;
pub(crate) use suggest::{distinct_slugs, listed, slug, suggest};
pub(crate) use text::{DASHES, decode, plain_minus};
#[cfg(test)]
pub(crate) use workbook::tests::xlsx;
