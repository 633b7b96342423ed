use std::path::{Path, PathBuf};
use std::{fs, io};

/// All that decides how a game goes and what is counted in it.
const RULES: [&str; 5] = ["src/engine", "src/bots", "src/games", "src/stats", "configs"];

fn main() -> io::Result<()> {
    let mut files = Vec::new();
    for folder in RULES {
        // The binary embeds `configs/`, so a file added there must rebuild it too.
        println!("cargo::rerun-if-changed={folder}");
        list(Path::new(folder), &mut files)?;
    }
    // Checkpoints and shards carry this FNV-1a hash, so that games under different rules are never added up.
    let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
    for file in files.iter().filter(|file| file.parent() != Some(Path::new("configs"))) {
        for byte in fs::read(file)?.into_iter().filter(|&byte| byte != b'\r') {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
    println!("cargo::rustc-env=NORN_RULES={hash:016x}");
    Ok(())
}

/// Adds the files under `folder` in order of name, without tests and hidden files.
fn list(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        match path.file_stem().unwrap_or_default().as_encoded_bytes() {
            b"tests" | [b'.', ..] => {}
            _ if path.is_dir() => list(&path, files)?,
            _ => files.push(path),
        }
    }
    Ok(())
}
