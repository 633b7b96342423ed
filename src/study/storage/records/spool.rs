use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use crate::stats::Batch;

/// A file of batches of packed cards, and how many of its bytes count.
pub(crate) type Spool = (PathBuf, u64);

pub(super) fn torn() -> io::Error {
    io::Error::other("the saved cards do not fit the games that were played")
}

/// Calls `each` for game 0, 1, 2 and so on, with bytes that start at that game's cards, which it must take off
/// their front. Each spool must go on where the one before it ends. Returns the number of games.
pub(super) fn in_order(
    spools: &[Spool],
    mut each: impl FnMut(u64, &mut &[u8]) -> io::Result<()>,
) -> io::Result<u64> {
    let (mut next, mut cards) = (0, Vec::new());
    for (path, length) in spools.iter().filter(|(_, length)| *length > 0) {
        let mut file = File::open(path)?;
        // Only the places of batches that came early are kept, so memory does not grow with the run.
        let mut early = BTreeMap::new();
        let mut offset = 0;
        while offset < *length {
            let mut header = [0; Batch::HEADER];
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(&mut header)?;
            let (batch, start) = (Batch::read(&header), offset + Batch::HEADER as u64);
            offset = start.checked_add(batch.bytes).filter(|end| end <= length).ok_or_else(torn)?;
            early.insert(batch.games.start, (batch, start));
            while let Some((batch, start)) = early.remove(&next) {
                cards.resize(batch.bytes as usize, 0);
                file.seek(SeekFrom::Start(start))?;
                file.read_exact(&mut cards)?;
                let mut rest = cards.as_slice();
                next = batch.games.end;
                batch.games.into_iter().try_for_each(|game| each(game, &mut rest))?;
            }
        }
        if !early.is_empty() {
            return Err(torn());
        }
    }
    Ok(next)
}
