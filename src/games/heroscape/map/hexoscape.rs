//! Reads the JSON files of the Hexoscape map editor, in both their forms.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::pieces::{CASTLE, Kind, MAX_PIECES, Piece, Position, build, short, too_many};
use super::shape::{self, Axial};
use super::{GlyphFace, Map};
use crate::input::{BadInput, Place, Source};

const LAND: [(&str, &str); 16] = [
    ("g", "grass"),
    ("r", "rock"),
    ("s", "sand"),
    ("sn", "snow"),
    ("i", "ice"),
    ("w", "water"),
    ("ww", "wellspring"),
    ("l", "lava"),
    ("lf", "lavafield"),
    ("rd", "road"),
    ("sw", "swamp"),
    ("ws", "swampwater"),
    ("d", "dungeon"),
    ("a", "asphalt"),
    ("c", "concrete"),
    ("sh", "shadow"),
];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    #[serde(default)]
    hex_map: Header,
    board_pieces: Records,
}

#[derive(Default, Deserialize)]
struct Header {
    name: Option<String>,
    author: Option<String>,
}

/// Stops one past the limit, so that no file fills the memory.
struct Records(Vec<Record>);

/// A piece in the newer form. The older writes the same as `z~q~r~rotation~id`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Record {
    #[serde(rename = "inventoryID")]
    id: String,
    altitude: f64,
    rotation: f64,
    piece_coords: Coordinates,
}

#[derive(Deserialize)]
struct Coordinates {
    q: f64,
    r: f64,
}

pub(super) fn read(source: &Source, text: &str) -> Result<Map, BadInput> {
    let file: File = serde_json::from_str(text).map_err(|error| {
        let told = error.to_string();
        let told = short(told.rsplit_once(" at line").map_or(told.as_str(), |(what, _)| what));
        let problem = format!("this is no whole Hexoscape map: {told}");
        BadInput::new(problem, "Export it from Hexoscape again.").at(Place::line(source, error.line().max(1)))
    })?;
    if file.board_pieces.0.len() > MAX_PIECES {
        return Err(too_many());
    }
    let pieces = file.board_pieces.0.iter().map(Record::piece).collect::<Result<_, _>>()?;
    build(&file.hex_map.name.unwrap_or_default(), &file.hex_map.author.unwrap_or_default(), pieces)
}

impl<'de> Deserialize<'de> for Records {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Records {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the pieces")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, IgnoredAny)) = entries.next_entry::<String, _>()? {
            self.keep(Record::of_key(&key).ok_or_else(|| Error::custom(format!("`{key}` is not a piece")))?);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(record) = entries.next_element()? {
            self.keep(record);
        }
        Ok(self)
    }
}

impl Records {
    fn keep(&mut self, record: Record) {
        if self.0.len() <= MAX_PIECES {
            self.0.push(record);
        }
    }
}

impl Record {
    fn of_key(key: &str) -> Option<Self> {
        let mut parts = key.splitn(5, '~');
        let mut number = || parts.next()?.parse::<f64>().ok();
        let (altitude, q, r, rotation) = (number()?, number()?, number()?, number()?);
        Some(Self { id: parts.next()?.into(), altitude, rotation, piece_coords: Coordinates { q, r } })
    }

    fn piece(&self) -> Result<Piece, BadInput> {
        let unknown = || (Kind::Fitting(short(&format!("unknown piece {}", self.id))), shape::line(1));
        let (kind, shape) = meaning(&self.id).unwrap_or_else(unknown);
        // Parts of a Laur wall may point between two sides.
        let turns = if matches!(kind, Kind::Fitting(_)) { self.rotation.floor() } else { self.rotation };
        let numbers = [self.piece_coords.q, self.piece_coords.r, self.altitude, turns];
        if numbers.iter().any(|number| number.fract() != 0.0) {
            let problem = format!("the piece `{}` lies between hexes, levels or turns", short(&self.id));
            return Err(BadInput::new(problem, "Export the map from Hexoscape again."));
        }
        let [q, r, z, turns] = numbers.map(|number| number as i64);
        let (origin, at) = Position::new([q, r], z, turns)?;
        Ok(Piece { kind, hexes: shape::placed(&shape::turned(&shape, at.turns), origin), at })
    }
}

/// An id is some letters, and then a size or a height.
fn meaning(id: &str) -> Option<(Kind, Vec<Axial>)> {
    let (letters, digits) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    let number: u8 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    let one = |kind| Some((kind, shape::line(1)));
    let fitting = |name: &str| one(Kind::Fitting(name.into()));
    let sized = |kind| Some((kind, shape::tile(number.into())?));
    match (letters, number) {
        ("rd", 5) => Some((Kind::land("road"), shape::line(5))),
        ("cg", _) => Some((Kind::land("wallwalk"), shape::wall_walk(number.into())?)),
        ("og", 1 | 3 | 4 | 6) => sized(Kind::Glacier),
        ("o" | "ol", _) => sized(Kind::Obstacle("outcrop", 7)),
        ("rs", 2 | 3) => Some((Kind::Ruin, shape::line(number.into()))),
        ("tr", 15) => Some((Kind::Obstacle("tree", number), shape::tile(4)?)),
        ("tr" | "str", 1..) => one(Kind::Obstacle("tree", number)),
        ("tp" | "lp" | "tb" | "lb" | "sb", 1..) => one(Kind::Obstacle("jungle", number)),
        ("h", _) => Some((Kind::Obstacle("hive", 17), shape::tile(6)?)),
        ("rm" | "rmb", _) => Some((Kind::Obstacle("Marvel ruin", 10), shape::marvel_ruin())),
        ("rw", _) => fitting("road wall"),
        ("bt", _) => fitting("battlement"),
        ("ld", _) => fitting("ladder"),
        ("ca" | "cab", _) => Some((Kind::Arch { door: letters == "ca" }, shape::line(3))),
        ("cbc" | "cbs" | "cbe", _) => one(Kind::Obstacle(CASTLE, 1)),
        ("cwc" | "cws" | "cwe", _) => one(Kind::Obstacle(CASTLE, 10)),
        ("lwp", _) => one(Kind::Obstacle("Laur pillar", 12)),
        _ if letters.starts_with("lw") => fitting("Laur wall"),
        ("z", 1..) => one(Kind::Start(number.into())),
        ("y", 0) if !digits.is_empty() => one(Kind::Glyph(GlyphFace::Down)),
        ("y", _) => {
            one(Kind::Glyph(GlyphFace::Other(if number == 1 { "treasure" } else { "unknown" }.into())))
        }
        _ => sized(Kind::land(LAND.iter().find(|(known, _)| *known == letters)?.1)),
    }
}
