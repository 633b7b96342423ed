//! Notes which of the user's files a setup reads, so that a change to one can be noticed later.

use std::cell::RefCell;
use std::path::Path;

use flate2::Crc;

use super::decode;

/// A file's name without its folder, which differs between machines, and a checksum of its text.
pub(crate) type FileRead = (String, String);

thread_local! {
    static READS: RefCell<Option<Vec<FileRead>>> = const { RefCell::new(None) };
}

/// Does `work`, and lists the files that it read through a [`Source`](super::Source).
pub(crate) fn noting_reads<T>(work: impl FnOnce() -> T) -> (T, Vec<FileRead>) {
    let outer = READS.replace(Some(Vec::new()));
    let done = work();
    (done, READS.replace(outer).unwrap_or_default())
}

pub(super) fn note(path: &Path, bytes: &[u8]) {
    READS.with_borrow_mut(|reads| {
        let Some(reads) = reads else { return };
        let mut crc = Crc::new();
        crc.update(decode(bytes).as_bytes());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        reads.push((name, format!("{:08x}", crc.sum())));
    });
}
