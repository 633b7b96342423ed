use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

const NAME: &str = ".norn-lock";

/// The sole right to write in a folder. The system frees it when the process ends, however it ends.
#[derive(Debug)]
pub(crate) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// `None` if another process holds it.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(NAME);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path)?;
            // Some clusters' file systems have no locks. A run there goes on without one.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            if is_at(&file, &path)? {
                return Ok(Some(Self { path, _file: file }));
            }
        }
    }
}

/// The last holder removes the file as it leaves, perhaps just after this process opened it.
#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let opened = file.metadata()?.ino();
    Ok(path.metadata().is_ok_and(|found| found.ino() == opened))
}

#[cfg(not(unix))]
fn is_at(_: &File, _: &Path) -> io::Result<bool> {
    Ok(true)
}

impl Drop for Lock {
    fn drop(&mut self) {
        if cfg!(unix) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
