//! Tells the formats of map files apart, and holds their common limits.

use super::{Floor, MAX_COORDINATE, MAX_FLOORS, Map, Spot, Terrain, hexoscape, link, own, virtualscape};
use crate::input::{BadInput, Document, Faults, Place, Source, decode};

const GZIP: &[u8] = b"\x1F\x8B";

impl Map {
    /// Whether a file is meant to be a map from one of the editors.
    pub(crate) fn is_from_editor(source: &Source, bytes: &[u8]) -> bool {
        ["hsc", "json", "gz"].contains(&source.ending().as_str())
            || bytes.starts_with(GZIP)
            || virtualscape::is_its_start(bytes)
            || decode(bytes).contains("\"boardPieces\"")
            || Self::is_link(&decode(bytes))
    }

    /// Whether a map's name is a link, and no file's.
    pub(crate) fn is_link(name: &str) -> bool {
        link::find(name).is_some()
    }

    /// Reads the map in a Hexoscape share link.
    pub(crate) fn from_link(link: &str) -> Result<Self, BadInput> {
        let map = hexoscape::read_link(link.trim())?;
        Ok(if map.name.is_empty() { Self { name: "The linked map".into(), ..map } } else { map })
    }

    /// Reads a map in any format.
    pub(crate) fn read(source: &Source) -> Result<Self, BadInput> {
        Self::from_bytes(source, &source.bytes()?)
    }

    pub(super) fn from_bytes(source: &Source, bytes: &[u8]) -> Result<Self, BadInput> {
        let mut map = any_format(source, bytes).map_err(|error| error.at(Place::new(source)))?;
        if map.name.trim().is_empty() {
            map.name = source.stem();
        }
        Ok(map)
    }

    /// Refuses a map that has no space, or that breaks a rule of building.
    pub fn check_building(&self) -> Result<(), BadInput> {
        let mut faults = Faults::default();
        if !self.floors.iter().any(Floor::is_space) {
            faults.add(BadInput::new("the map has no space to stand on", "Add some terrain."));
        }
        let cure =
            "Ice, snow and glaciers go only on the table or on tiles that have height. Move one of the two.";
        self.breaches.iter().for_each(|breach| faults.add(BadInput::new(breach, cure)));
        faults.or(())
    }
}

/// A file's contents tell its format. Its name counts only if they are too damaged to.
fn any_format(source: &Source, bytes: &[u8]) -> Result<Map, BadInput> {
    let unzipped;
    let bytes = if bytes.starts_with(GZIP) {
        unzipped = Source::read_within_limit(flate2::read::GzDecoder::new(bytes))?;
        &unzipped
    } else {
        bytes
    };
    if virtualscape::is_its_start(bytes) {
        return virtualscape::read(bytes);
    }
    let text = decode(bytes);
    if let Some(link) = link::find(&text) {
        return hexoscape::read_link(link);
    }
    match source.ending().as_str() {
        _ if text.trim_start().starts_with('{') => hexoscape::read(source, &text),
        _ if bytes.starts_with(b"PK") => {
            Err(BadInput::new("this is a zip archive", "Take the map out of it."))
        }
        _ if text.trim_start().starts_with('<') => {
            Err(BadInput::new("this is a web page, not a map", "Download the map's own file."))
        }
        "hsc" => virtualscape::read(bytes),
        "json" | "gz" => hexoscape::read(source, &text),
        _ if !text.contains("hexes") => Err(BadInput::new(
            "this is not a map",
            "Give a VirtualScape .hsc file, a Hexoscape .json or .gz file, or a .toml map with `hexes`.",
        )),
        _ => own::read(&Document::from_text(source, text)?),
    }
}

pub(super) fn within_limit(floors: usize) -> Result<(), BadInput> {
    if floors <= MAX_FLOORS {
        return Ok(());
    }
    let problem = format!("the map is over the limit of {MAX_FLOORS} spaces");
    Err(BadInput::new(problem, "Make it smaller, or play one part of it."))
}

pub(super) fn too_far() -> BadInput {
    let problem = format!("the map is over the limit of {MAX_COORDINATE} columns or rows either side of 0");
    BadInput::new(problem, "Move it nearer to column 0, row 0.")
}

/// The clause for a piece of Thaelenk Tundra that is stacked on a tile with no height.
pub(super) fn breach(piece: &str, on: &Terrain, spot: Spot) -> String {
    format!("{piece} is stacked on {} at {}, level {}", on.name(), spot.at, spot.level)
}
