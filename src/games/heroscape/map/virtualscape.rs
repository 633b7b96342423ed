//! Reads VirtualScape's `.hsc` files, versions 1 to 7.

use super::pieces::{Kind, MAX_PIECES, Piece, Position, build, too_many};
use super::shape::{self, Axial};
use super::terrain::{CUSTOM, LATER_GLYPHS};
use super::{GlyphFace, Hex, Map, ObstacleKind, Terrain, WallKind};
use crate::games::heroscape::content::Glyph;
use crate::input::{BadInput, slug};

const NEWEST_VERSION: u8 = 7;
const CUSTOM_TILE: i32 = 17_000;
/// The colours of the start zones, in the editor's order.
const ZONE_COLOURS: [u32; 8] =
    [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff, 0xff8000, 0x8000ff];
const LAND: [(i32, &str); 16] = [
    (1, "grass"),
    (2, "rock"),
    (3, "sand"),
    (4, "water"),
    (5, "ice"),
    (6, "lava"),
    (7, "lavafield"),
    (8, "road"),
    (9, "snow"),
    (16, "wallwalk"),
    (19, "swampwater"),
    (20, "swamp"),
    (21, "concrete"),
    (22, "asphalt"),
    (25, "shadow"),
    (26, "dungeon"),
];

/// The format has no mark but its version.
pub(super) fn is_its_start(bytes: &[u8]) -> bool {
    Reader { bytes, at: 0 }.version().is_ok()
}

pub(super) fn read(bytes: &[u8]) -> Result<Map, BadInput> {
    let mut reader = Reader { bytes, at: 0 };
    let (name, author) = reader.header()?;
    let count = reader.length()?;
    if count > bytes.len() {
        return Err(reader.damaged(&format!("it counts {count} pieces")));
    } else if count > MAX_PIECES {
        return Err(too_many());
    }
    let pieces = (0..count).map(|_| reader.piece()).collect::<Result<_, _>>()?;
    // A few stray bytes are harmless, but one more whole piece shows that the count is wrong.
    if reader.piece().is_ok() {
        return Err(reader.damaged(&format!("it holds more than the {count} pieces that it counts")));
    }
    build(&name, &author, pieces)
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn damaged(&self, how: &str) -> BadInput {
        let problem = format!("this VirtualScape map is cut short or damaged: near byte {}, {how}", self.at);
        BadInput::new(problem, "Download it again, or open it in VirtualScape and save it.")
    }

    fn take(&mut self, count: usize) -> Result<&'a [u8], BadInput> {
        let taken = self.bytes[self.at..].get(..count).ok_or_else(|| self.damaged("it ends too soon"))?;
        self.at += count;
        Ok(taken)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], BadInput> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    fn number(&mut self) -> Result<i32, BadInput> {
        self.array().map(i32::from_le_bytes)
    }

    fn length(&mut self) -> Result<usize, BadInput> {
        let length = self.number()?;
        usize::try_from(length).map_err(|_| self.damaged(&format!("it gives a length of {length}")))
    }

    /// 0.0003 is version 3.
    fn version(&mut self) -> Result<u8, BadInput> {
        let version = f64::from_le_bytes(self.array()?) * 10_000.0;
        let whole = (1..100).find(|&whole| (version - f64::from(whole)).abs() < 0.01);
        whole.ok_or_else(|| self.damaged("it gives no version"))
    }

    fn text(&mut self) -> Result<String, BadInput> {
        let wide = self.bytes[self.at..].starts_with(b"\xFF\xFE\xFF");
        self.at += if wide { 3 } else { 0 };
        let length = match self.array()? {
            [0xFF] => match u16::from_le_bytes(self.array()?) {
                0xFFFF => self.length()?,
                length => length.into(),
            },
            [length] => length.into(),
        };
        let encoding = if wide { encoding_rs::UTF_16LE } else { encoding_rs::WINDOWS_1252 };
        let bytes = self.take(length.saturating_mul(1 + usize::from(wide)))?;
        Ok(encoding.decode_without_bom_handling(bytes).0.into_owned())
    }

    /// Reads up to the count of pieces. Returns the map's name and its author.
    fn header(&mut self) -> Result<(String, String), BadInput> {
        let version = self.version()?;
        if version > NEWEST_VERSION {
            let problem = format!("this VirtualScape map is of version {version}");
            return Err(BadInput::new(problem, format!("Norn reads versions 1 to {NEWEST_VERSION}.")));
        } else if version == 1 {
            return Ok(Default::default());
        }
        let named = (self.text()?, self.text()?);
        if version >= 3 {
            let _players = self.text()?;
            // The scenario, first as plain text and later as rich text.
            if version == 3 {
                self.text()?;
            } else {
                self.length().and_then(|length| self.take(length))?;
            }
        }
        let print_settings = 3 + usize::from(version >= 5) + usize::from(version >= 7);
        self.take(4 * print_settings).map(|_| named)
    }

    fn piece(&mut self) -> Result<Piece, BadInput> {
        let (code, version, turns) = (self.number()?, self.version()?, self.number()?);
        let (column, row, z) = (self.number()?, self.number()?, self.number()?);
        if version > 3 || !(0..6).contains(&turns) {
            return Err(self.damaged("a piece has an unknown version or rotation"));
        }
        let mut record =
            Record { code, letter: (code % 1000) as u8, colour: 0, custom: String::new(), size: 1 };
        if version >= 2 {
            [record.letter] = self.array()?;
            let _names = (self.text()?, self.text()?);
        }
        if version >= 3 {
            record.colour = u32::from_be_bytes(self.array()?) >> 8;
            if code == CUSTOM_TILE {
                record.size = self.length()?;
                let _textures_and_letter = (self.text()?, self.text()?, self.text()?);
                record.custom = self.text()?;
            } else if code / 1000 == 18 {
                let _name_and_model = (self.text()?, self.text()?);
            }
        }
        let (kind, shape) = record
            .meaning()
            .unwrap_or_else(|| Kind::unknown(&code.to_string(), code.rem_euclid(1000) as usize));
        // A battlement or a ladder faces one side short of its rotation.
        let turns = turns - i32::from(matches!(kind, Kind::Rung | Kind::Parapet(WallKind::Battlement, _)));
        let ([column, row], at) = Position::new([column.into(), row.into()], z.into(), turns.into())?;
        Ok(Piece {
            kind,
            hexes: shape::placed_by_first(&shape::turned(&shape, at.turns), Hex::new(column, row)),
            at,
        })
    }
}

/// What tells one piece from another.
struct Record {
    code: i32,
    letter: u8,
    colour: u32,
    /// A custom tile's name, and its number of hexes.
    custom: String,
    size: usize,
}

impl Record {
    fn meaning(&self) -> Option<(Kind, Vec<Axial>)> {
        let (family, detail) = (self.code / 1000, usize::try_from(self.code % 1000).ok()?);
        let one = |kind| Some((kind, shape::line(1)));
        let fitting = |name: &str| one(Kind::Fitting(name.into()));
        let sized = |kind| Some((kind, shape::tile(detail)?));
        match (family, detail) {
            (4, 2) => one(Kind::land("water")),
            (25, 2) => one(Kind::land("shadow")),
            (21, 6) => Some((Kind::land("concrete"), shape::marvel_ruin())),
            (8, 5) => Some((Kind::land("road"), shape::line(5))),
            (10, 4) => sized(Kind::Obstacle(ObstacleKind::Tree, 15)),
            (10, 11..=13) => one(Kind::Obstacle(ObstacleKind::Tree, detail as u8 - 1)),
            (11, 2 | 3) => Some((Kind::ruin(detail), shape::line(detail as i16))),
            (11, 6 | 7) => Some((Kind::other_obstacle("Marvel ruin", 10), shape::marvel_ruin())),
            (12, 4) => Some((Kind::Parapet(WallKind::RoadWall, &[1, 2]), shape::line(4))),
            (13, 1 | 3 | 4 | 6) => sized(Kind::Glacier),
            (14, _) => one(Kind::Glyph(self.glyph())),
            (15, _) => {
                let usual = ZONE_COLOURS.iter().position(|&colour| colour == self.colour);
                one(Kind::Start(usual.map_or(self.colour + 8, |place| place as u32)))
            }
            (16, 7 | 9) => Some((Kind::land("wallwalk"), shape::wall_walk(detail)?)),
            (16, 101..=103) => one(Kind::Obstacle(ObstacleKind::CastleWall, 1)),
            (16, 201..=203) => one(Kind::Obstacle(ObstacleKind::CastleWall, 9)),
            (16, 301) => one(Kind::Parapet(WallKind::Battlement, &[0])),
            (16, 401 | 404) => Some((Kind::Arch { door: detail == 401 }, shape::line(3))),
            (16, 402) => one(Kind::Rung),
            (16, 403) => fitting("flag"),
            (17, 0) => Some((self.custom_kind(), shape::tile(self.size).unwrap_or_else(|| shape::line(1)))),
            (18, _) => fitting("figure"),
            (23, _) => Some((Kind::Obstacle(ObstacleKind::Hive, 17), shape::tile(6)?)),
            (24, 1) => one(Kind::Obstacle(ObstacleKind::Jungle, 15)),
            (24, 2) => one(Kind::Obstacle(ObstacleKind::Jungle, 9)),
            (24, 14..=16) => one(Kind::Obstacle(ObstacleKind::Jungle, detail as u8)),
            (27, 1 | 3 | 4 | 6) => sized(Kind::Outcrop),
            _ => sized(Kind::land(LAND.iter().find(|(known, _)| *known == family)?.1)),
        }
    }

    /// Map makers stand in for newer pieces with custom tiles that have their names, such as `snow3`.
    fn custom_kind(&self) -> Kind {
        let name = slug(&self.custom).replace('-', "");
        let ground = name.trim_end_matches(|c: char| c.is_ascii_digit());
        match Terrain::names().find(|&known| known == ground) {
            Some(known) => Kind::land(known),
            None if name.starts_with("wellspring") => Kind::Land(Terrain::Wellspring),
            None if name.ends_with("pillar") => Kind::laur_pillar(),
            None => Kind::Land(Terrain::other(CUSTOM, &self.custom)),
        }
    }

    fn glyph(&self) -> GlyphFace {
        let ruled = Glyph::ALL.into_iter().find(|glyph| glyph.to_string().as_bytes()[0] == self.letter);
        let later = LATER_GLYPHS.iter().find(|(letter, _)| *letter == self.letter);
        match ruled {
            Some(glyph) => GlyphFace::Up(glyph),
            None if self.letter == b'?' => GlyphFace::Down,
            None => GlyphFace::Other(later.map_or("unknown", |(_, name)| name).into()),
        }
    }
}
