//! Reads the JSON files of the Hexoscape map editor, in both their forms, and its share links.

use std::collections::BTreeSet;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::pieces::{Kind, MAX_PIECES, Piece, Position, build, short, too_many};
use super::shape::{self, Axial};
use super::{GlyphFace, Map, ObstacleKind, Terrain, WallKind, link};
use crate::input::{BadInput, Place, Source};

const LAND: [(&str, &str); 20] = [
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
    ("wd", "wood"),
    ("at", "ancient"),
    ("x", "toxic"),
    ("xw", "toxicwater"),
];

/// The glyphs `y2` to `y27`. Those from there on are treasures and objectives.
const GLYPHS: &str = "Haukeland Quillivon Felaron Brandar Erland Kelda Mitonsoul Sturla Nilrend Xenithrax Oreld \
    Astrid Gerda Valda Ivor Dagmar Jalgard Lodin Rannveig Crevcor Thorian Proftaka Ulaniva Wannok Yadulkia Zipline";

/// The names of the glyphs that it has, with or without rules in Norn.
pub(super) fn glyph_names() -> impl Iterator<Item = &'static str> {
    GLYPHS.split_whitespace()
}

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
    file.into_map()
}

/// A link holds a list: the header, and then each piece in the older form.
pub(super) fn read_link(link: &str) -> Result<Map, BadInput> {
    let list: Vec<serde_json::Value> =
        serde_json::from_str(&link::unpack(link)?).map_err(|_| link::cut_short())?;
    let file = list.split_first().and_then(|(header, pieces)| {
        let records = pieces.iter().map(|piece| Record::of_key(piece.as_str()?)).collect::<Option<_>>()?;
        Some(File { hex_map: Header::deserialize(header).ok()?, board_pieces: Records(records) })
    });
    file.ok_or_else(link::cut_short)?.into_map()
}

impl File {
    fn into_map(self) -> Result<Map, BadInput> {
        if self.board_pieces.0.len() > MAX_PIECES {
            return Err(too_many());
        }
        let mut pieces = self.board_pieces.0.iter().map(Record::piece).collect::<Result<_, _>>()?;
        join_glaciers_to_bases(&mut pieces);
        build(&self.hex_map.name.unwrap_or_default(), &self.hex_map.author.unwrap_or_default(), pieces)
    }
}

/// One version saves a glacier one level above its base, which is ice with the same footprint.
fn join_glaciers_to_bases(pieces: &mut Vec<Piece>) {
    let footprint = |piece: &Piece, z: u8| (BTreeSet::from_iter(piece.hexes.iter().copied()), z);
    let seat = |piece: &Piece| matches!(piece.kind, Kind::Glacier).then(|| footprint(piece, piece.at.z));
    let seats: BTreeSet<_> = pieces.iter().filter_map(seat).collect();
    let is_base = |piece: &mut Piece| {
        matches!(piece.kind, Kind::Land(Terrain::Ice)) && seats.contains(&footprint(piece, piece.at.z + 1))
    };
    let bases: BTreeSet<_> =
        pieces.extract_if(.., is_base).map(|base| footprint(&base, base.at.z + 1)).collect();
    for piece in pieces.iter_mut().filter(|piece| seat(piece).is_some_and(|seat| bases.contains(&seat))) {
        piece.at.z -= 1;
    }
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
        let unknown =
            || Kind::unknown(&self.id, self.id.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0));
        let (kind, shape) = meaning(&self.id, self.rotation).unwrap_or_else(unknown);
        // Parts of a Laur wall may point between two sides, and stacked water lies between two levels.
        let is_loose =
            self.id.starts_with("lw") || matches!(kind, Kind::Fitting(_) | Kind::Land(Terrain::Other(_)));
        let turns = if is_loose { self.rotation.floor() } else { self.rotation };
        let z = self.altitude - if self.altitude.fract() == 0.5 { 0.5 } else { 0.0 };
        let numbers = [self.piece_coords.q, self.piece_coords.r, z, turns];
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
fn meaning(id: &str, rotation: f64) -> Option<(Kind, Vec<Axial>)> {
    let (letters, digits) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    let number: u8 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    let one = |kind| Some((kind, shape::line(1)));
    let fitting = |name: &str| one(Kind::Fitting(name.into()));
    let sized = |kind| Some((kind, shape::tile(number.into())?));
    match (letters, number) {
        ("rd", 5) => Some((Kind::land("road"), shape::line(5))),
        ("cg", _) => Some((Kind::land("wallwalk"), shape::wall_walk(number.into())?)),
        ("og", 1 | 3 | 4 | 6) => sized(Kind::Glacier),
        ("c", 6) => Some((Kind::land("concrete"), shape::marvel_ruin_of_hexoscape())),
        ("o" | "ol" | "ox", 1 | 3 | 4 | 6) => sized(Kind::Outcrop),
        ("rs", 2 | 3) => Some((Kind::ruin(number.into()), shape::line(number.into()))),
        ("tr", 15) => Some((Kind::Obstacle(ObstacleKind::Tree, number), shape::tile(4)?)),
        ("tr" | "str", 1..) => one(Kind::Obstacle(ObstacleKind::Tree, number)),
        ("tp" | "lp" | "tb" | "lb" | "sb", 1..) => one(Kind::Obstacle(ObstacleKind::Jungle, number)),
        ("h", _) => Some((Kind::Obstacle(ObstacleKind::Hive, 17), shape::tile(6)?)),
        ("m", 1..) => one(Kind::other_obstacle("shroudshroom", number)),
        ("sl", _) => Some((Kind::other_obstacle("ship wall", 9), shape::line(3))),
        ("rm" | "rmb" | "rmn" | "rmnb", _) => {
            Some((Kind::other_obstacle("Marvel ruin", 10), shape::marvel_ruin_of_hexoscape()))
        }
        ("fw", _) => {
            let sides = vec![(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 0), (2, 1)];
            Some((Kind::Wall(WallKind::Fortified, sides), shape::fortified_wall()))
        }
        ("rw", _) => Some((Kind::Parapet(WallKind::RoadWall, &[1, 2]), shape::line(4))),
        ("bt", _) => one(Kind::Parapet(WallKind::Battlement, &[0])),
        ("ld", _) => one(Kind::Rung),
        ("ca" | "cab", _) => Some((Kind::Arch { door: letters == "ca" }, shape::line(3))),
        ("cbc" | "cbs" | "cbe", _) => one(Kind::Obstacle(ObstacleKind::CastleWall, 1)),
        ("cwc" | "cws" | "cwe", _) => one(Kind::Obstacle(ObstacleKind::CastleWall, 10)),
        ("lwp" | "lwt", _) => one(Kind::laur_pillar()),
        ("lws" | "lwl" | "lwr", _) if rotation.fract() != 0.0 => one(Kind::LaurSpan),
        ("lws" | "lwl" | "lwr", _) => one(Kind::Wall(WallKind::Laur, vec![(0, 0)])),
        // Figures walk under an arch between two pillars.
        ("lwa", _) => one(Kind::Wall(WallKind::Laur, Vec::new())),
        ("om", _) => fitting("objective marker"),
        ("z", 1..) => one(Kind::Start(number.into())),
        ("y", 0) if !digits.is_empty() => one(Kind::Glyph(GlyphFace::Down)),
        ("y", 1..) => {
            let name = usize::from(number).checked_sub(2).and_then(|place| glyph_names().nth(place));
            one(Kind::Glyph(GlyphFace::named(name.unwrap_or("treasure"))?))
        }
        _ => sized(Kind::land(LAND.iter().find(|(known, _)| *known == letters)?.1)),
    }
}
