//! Single files that a user may come to edit.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Writes a file whole or not at all, and makes any folder that it needs.
pub(crate) fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    // A link or a device, such as /dev/stdout, must be written through and not replaced.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, text);
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut staged =
        tempfile::Builder::new().prefix(".norn-").make_in(folder, |path| File::create_new(path))?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().sync_data()?;
    Ok(staged.into_temp_path().persist(path)?)
}

/// Moves an edited file to a free name beside it, such as `README.edited.md`, and returns the warning.
pub(crate) fn keep_edited(path: &Path) -> io::Result<String> {
    let name = |number: u32| -> PathBuf {
        let number = if number == 1 { String::new() } else { format!("-{number}") };
        let ending = path.extension().map(|ending| format!(".{}", ending.display())).unwrap_or_default();
        path.with_extension(format!("edited{number}{ending}"))
    };
    let free = (1..).map(name).find(|path| path.symlink_metadata().is_err()).expect("some name is free");
    fs::rename(path, &free)?;
    Ok(format!(
        "{} was edited after Norn wrote it, so that version is kept as {}.",
        path.display(),
        free.display()
    ))
}
