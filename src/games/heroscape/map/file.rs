//! Tells the formats of map files apart, and holds their common limits.

use super::{Floor, MAX_COORDINATE, MAX_FLOORS, Map, Spot, Terrain, own};
use crate::input::{BadInput, Document, Faults, Place, Source, decode};

impl Map {
    /// Reads a map in any format.
    pub fn read(source: &Source) -> Result<Self, BadInput> {
        Self::from_bytes(source, &source.bytes()?)
    }

    pub(super) fn from_bytes(source: &Source, bytes: &[u8]) -> Result<Self, BadInput> {
        let read = Document::from_text(source, decode(bytes)).and_then(|document| own::read(&document));
        let mut map = read.map_err(|error| error.at(Place::new(source)))?;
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
