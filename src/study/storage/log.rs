use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::Crc;
use serde::{Deserialize, Serialize};

/// The length and the checksum of a file's first bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub bytes: u64,
    pub crc: u32,
}

impl Mark {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = Crc::new();
        crc.update(bytes);
        Self { bytes: bytes.len() as u64, crc: crc.sum() }
    }

    pub fn of_file(path: &Path) -> io::Result<Self> {
        let mut reader = flate2::CrcReader::new(File::open(path)?);
        let bytes = io::copy(&mut reader, &mut io::sink())?;
        Ok(Self { bytes, crc: reader.crc().sum() })
    }

    /// Fails unless the file starts with the bytes that were marked. Returns their checksum, to go on from.
    pub fn check(self, path: &Path) -> io::Result<Crc> {
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?.take(self.bytes));
        let (mut crc, mut bytes) = (Crc::new(), 0);
        while let chunk @ [_, ..] = reader.fill_buf()? {
            let length = chunk.len();
            crc.update(chunk);
            bytes += length as u64;
            reader.consume(length);
        }
        if (Self { bytes, crc: crc.sum() }) == self {
            return Ok(crc);
        }
        let name = path.file_name().unwrap_or_default().display();
        Err(io::Error::other(format!("{name} is not as it was saved")))
    }
}

/// A file that only grows. A checkpoint holds its [`Mark`], and whatever lies past that does not count.
pub(crate) struct Log {
    path: PathBuf,
    bytes: u64,
    crc: Crc,
    unsynced: bool,
}

impl Log {
    pub fn open(path: PathBuf, mark: Mark) -> io::Result<Self> {
        let crc = if mark.bytes == 0 { Crc::new() } else { mark.check(&path)? };
        Ok(Self { path, bytes: mark.bytes, crc, unsynced: false })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn mark(&self) -> Mark {
        Mark { bytes: self.bytes, crc: self.crc.sum() }
    }

    /// After a failure, the log is as it was.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if !bytes.is_empty() {
            let mut file = self.file()?;
            file.seek(SeekFrom::Start(self.bytes))?;
            file.write_all(bytes)?;
            self.crc.update(bytes);
            self.bytes += bytes.len() as u64;
            self.unsynced = true;
        }
        Ok(())
    }

    pub fn sync(&mut self) -> io::Result<()> {
        if self.unsynced {
            self.file()?.sync_data()?;
            self.unsynced = false;
        }
        Ok(())
    }

    /// All that is in it now, whatever is appended later.
    pub fn reader(&self) -> io::Result<Box<dyn BufRead>> {
        if self.bytes == 0 {
            return Ok(Box::new(io::empty()));
        }
        Ok(Box::new(BufReader::new(File::open(&self.path)?.take(self.bytes))))
    }

    fn file(&self) -> io::Result<File> {
        File::options().write(true).create(true).truncate(false).open(&self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_written_after_the_mark_is_forgotten_and_damage_before_it_is_found() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("log");
        let mut log = Log::open(path.clone(), Mark::default()).unwrap();
        log.append(b"kept ").unwrap();
        let mark = log.mark();
        log.append(b"torn by a crash").unwrap();

        let mut log = Log::open(path.clone(), mark).unwrap();
        log.append(b"more").unwrap();
        assert_eq!(io::read_to_string(log.reader().unwrap()).unwrap(), "kept more");
        assert_eq!(log.mark(), Mark::of(b"kept more"));

        std::fs::write(&path, "kelp more").unwrap();
        assert!(Log::open(path, mark).is_err());
    }
}
