use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{BadInput, Place, decode, suggest};

static SHIPPED: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/configs");

pub(super) const BACKSLASHES: &str = "In double quotes a backslash starts an escape, such as \\n for a new line. \
                                      Write a path with / in place of each backslash, or put it in single quotes.";

const MAX_FILE_BYTES: u64 = 32 << 20;

/// A file to read: the user's own, or one of `configs/` that is embedded in the binary.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Disk(PathBuf),
    Shipped(&'static Path),
}

impl Source {
    /// The files of one folder of `configs/`, in order of name.
    pub fn shipped(folder: &str) -> Vec<Self> {
        let dir = if folder.is_empty() { Some(&SHIPPED) } else { SHIPPED.get_dir(folder) };
        let mut paths: Vec<&Path> = dir.into_iter().flat_map(Dir::files).map(|file| file.path()).collect();
        paths.sort();
        paths.into_iter().map(Self::Shipped).collect()
    }

    /// A built-in name from `folder` of `configs/`, or else a path. A relative path starts at the
    /// folder of the file that names it, or without one at the working folder.
    pub fn find(name: &str, folder: &str, named_in: Option<&Self>) -> Result<Self, BadInput> {
        Self::find_among(name, &Self::shipped(folder), named_in)
    }

    /// The same, with the built-in files given.
    pub fn find_among(name: &str, shipped: &[Self], named_in: Option<&Self>) -> Result<Self, BadInput> {
        if let Some(source) = shipped.iter().find(|source| source.stem() == name) {
            return Ok(source.clone());
        }
        let beside = named_in.and_then(|file| file.path().parent()).unwrap_or(Path::new(""));
        if let (Some(Self::Shipped(_)), Some(file)) = (named_in, SHIPPED.get_file(beside.join(name))) {
            return Ok(Self::Shipped(file.path()));
        }
        let beside = if matches!(named_in, Some(Self::Disk(_))) { beside } else { Path::new("") };
        // A study written on Windows keeps working elsewhere.
        let spellings = [beside.join(name), beside.join(name.replace('\\', "/"))];
        if let Some(path) = spellings.iter().find(|path| path.exists()) {
            return Ok(Self::Disk(path.clone()));
        }
        if name.contains(char::is_control) {
            return Err(BadInput::new(format!("there is no file {name:?}"), BACKSLASHES));
        }
        let names = suggest(name, shipped.iter().map(Self::stem));
        Err(BadInput::new(
            format!("`{name}` is no built-in name, and there is no file {}", spellings[0].display()),
            format!("Give the path of a file, or a built-in name. {names}"),
        ))
    }

    pub fn path(&self) -> &Path {
        match self {
            Self::Disk(path) => path,
            Self::Shipped(path) => path,
        }
    }

    /// The file's name without its folder and its ending.
    pub fn stem(&self) -> String {
        self.path().file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// What follows the last dot of its name, in lower case.
    pub fn ending(&self) -> String {
        self.path().extension().unwrap_or_default().to_string_lossy().to_lowercase()
    }

    pub fn bytes(&self) -> Result<Vec<u8>, BadInput> {
        let read = match self {
            Self::Disk(path) => File::open(path).map_err(unreadable).and_then(Self::read_within_limit),
            Self::Shipped(path) => SHIPPED
                .get_file(path)
                .map(|file| file.contents().to_vec())
                .ok_or_else(|| unreadable(ErrorKind::NotFound.into())),
        };
        if let (Self::Disk(path), Ok(bytes)) = (self, &read) {
            super::reads::note(path, bytes);
        }
        read.map_err(|error| error.at(Place::new(self)))
    }

    pub fn text(&self) -> Result<String, BadInput> {
        Ok(decode(&self.bytes()?))
    }

    /// Reads to the end, or refuses as soon as the size limit is passed.
    pub fn read_within_limit(reader: impl Read) -> Result<Vec<u8>, BadInput> {
        let mut bytes = Vec::new();
        reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let problem = format!("this is over the limit of {} MB for one file", MAX_FILE_BYTES >> 20);
            return Err(BadInput::new(problem, "Check that it is the file you meant."));
        }
        Ok(bytes)
    }
}

fn unreadable(error: std::io::Error) -> BadInput {
    match error.kind() {
        ErrorKind::NotFound => BadInput::new("there is no such file", "Check the name and the folder."),
        ErrorKind::IsADirectory => BadInput::new("this is a folder", "Name a file in it."),
        _ => BadInput::new(format!("cannot read it: {error}"), "Check that it is whole and yours to read."),
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => write!(f, "{}", path.display()),
            Self::Shipped(path) => write!(f, "built-in {}", path.display()),
        }
    }
}
