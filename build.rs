use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// All that decides how a game goes and what is counted in it.
const RULES: [&str; 6] = ["src/engine", "src/bots", "src/learn", "src/games", "src/stats", "configs"];
/// The parts of `configs/` that only one game reads.
const CONTENT: [(&str, &str); 7] = [
    ("configs/cards", "valhalla"),
    ("configs/maps", "heroscape"),
    ("configs/models/heroscape.model", "heroscape"),
    ("configs/models/pig.model", "pig"),
    ("configs/models/valhalla.model", "valhalla"),
    ("configs/scenarios", "heroscape"),
    ("configs/units", "heroscape"),
];

fn main() -> io::Result<()> {
    let mut files = Vec::new();
    for folder in RULES {
        // The binary embeds `configs/`, so a file added there must rebuild it too.
        println!("cargo::rerun-if-changed={folder}");
        list(Path::new(folder), &mut files)?;
    }
    let is_study = |file: &Path| {
        file.parent() == Some(Path::new("configs"))
            || file.starts_with("configs/slow")
            || file.starts_with("configs/training")
    };
    files.retain(|file| !is_study(file));
    // Checkpoints and shards carry these hashes, so that games under different rules are never added up.
    // A folder of `src/games` counts for that game alone, and every other file for all games.
    let mut hashes = BTreeMap::new();
    for file in &files {
        let hash: &mut u64 = hashes.entry(owner(file)).or_insert(0xCBF2_9CE4_8422_2325);
        for byte in fs::read(file)?.into_iter().filter(|&byte| byte != b'\r') {
            // FNV-1a.
            *hash = (*hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
    let hashes: Vec<String> = hashes.iter().map(|(game, hash)| format!("{game}={hash:016x}")).collect();
    println!("cargo::rustc-env=NORN_RULES={}", hashes.join(","));
    Ok(())
}

/// The game that a file belongs to, or "" if it is shared.
fn owner(file: &Path) -> String {
    let folder = file.parent().and_then(|folder| folder.strip_prefix("src/games").ok()?.iter().next());
    match folder.and_then(|name| name.to_str()) {
        Some("conformance") => String::new(),
        Some(game) => game.to_owned(),
        None => {
            let content = CONTENT.iter().find(|(folder, _)| file.starts_with(folder));
            content.map_or("", |(_, game)| game).to_owned()
        }
    }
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
