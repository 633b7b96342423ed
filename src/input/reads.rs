//! Notes which of the user's files a piece of work reads, and what it passes over in them.

use std::cell::RefCell;
use std::path::Path;

use encoding_rs::UTF_8;
use flate2::Crc;
use indexmap::{IndexMap, IndexSet};

use super::text::encoding;
use super::{Source, decode};

/// A file's name without its folder, which differs between machines, and a checksum of its text.
pub(crate) type FileRead = (String, String);

#[derive(Debug, Default)]
pub(crate) struct Reads {
    /// So that a change to one can be noticed later.
    pub files: Vec<FileRead>,
    /// A warning for each part of a file that was not read.
    pub unread: IndexSet<String>,
    /// Whether each part that may go unplayed, such as a set of cards, was played, by the warning due if not.
    pub played: IndexMap<String, bool>,
    /// The name of each text file that is not in UTF-8, and the encoding that was chosen for it.
    pub encodings: IndexSet<(String, &'static str)>,
}

thread_local! {
    static READS: RefCell<Option<Reads>> = const { RefCell::new(None) };
}

/// Does `work`, and tells what it read through a [`Source`]. An enclosing call is told too.
pub(crate) fn noting_reads<T>(work: impl FnOnce() -> T) -> (T, Reads) {
    let outer = READS.replace(Some(Reads::default()));
    let done = work();
    let reads = READS.replace(outer).unwrap_or_default();
    with_reads(|outer| {
        outer.files.extend(reads.files.iter().cloned());
        outer.unread.extend(reads.unread.iter().cloned());
        outer.encodings.extend(reads.encodings.iter().cloned());
    });
    reads.played.iter().for_each(|(warning, &played)| note_played(warning.clone(), played));
    (done, reads)
}

fn with_reads(note: impl FnOnce(&mut Reads)) {
    READS.with_borrow_mut(|reads| reads.as_mut().map(note));
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub(super) fn note(path: &Path, bytes: &[u8]) {
    with_reads(|reads| {
        let mut crc = Crc::new();
        crc.update(decode(bytes).as_bytes());
        reads.files.push((file_name(path), format!("{:08x}", crc.sum())));
        let encoding = encoding(bytes);
        let is_binary = encoding.output_encoding() != UTF_8 && bytes.contains(&0);
        if encoding != UTF_8 && !is_binary {
            reads.encodings.insert((file_name(path), encoding.name()));
        }
    });
}

/// Warns that a part of one of the user's files was passed over.
pub(crate) fn note_unread(source: &Source, warning: &str) {
    if let Source::Disk(path) = source {
        with_reads(|reads| _ = reads.unread.insert(format!("In {}, {warning}", file_name(path))));
    }
}

/// Notes whether a variant plays a part of a file. A study gives `warning` if none of its variants does.
pub(crate) fn note_played(warning: String, played: bool) {
    with_reads(|reads| *reads.played.entry(warning).or_default() |= played);
}
