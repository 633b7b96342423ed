//! The tests write their own files, field by field.

use std::io::Write;

use proptest::prelude::*;

use super::*;
use crate::input::Source;

/// A VirtualScape record: type, rotation, column, row and z.
type Record = [i32; 5];

const GRASS: i32 = 1001;
const WATER: i32 = 4001;
const ICE: i32 = 5001;
const SNOW: i32 = 9001;

fn text(bytes: &mut Vec<u8>, text: &str) {
    bytes.extend(b"\xFF\xFE\xFF");
    match u8::try_from(text.len()) {
        Ok(length) if length < 0xFF => bytes.push(length),
        _ => bytes.extend([0xFF].into_iter().chain((text.len() as u16).to_le_bytes())),
    }
    bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
}

/// A start marker's rotation chooses its colour here: red, green or blue.
fn hsc_of(version: u8, records: &[Record]) -> Vec<u8> {
    let mut bytes = (f64::from(version) / 10_000.0).to_le_bytes().to_vec();
    if version >= 2 {
        ["Test", &"A".repeat(300)].iter().for_each(|field| text(&mut bytes, field));
        match version {
            2 => {}
            3 => ["2", "Win."].iter().for_each(|field| text(&mut bytes, field)),
            _ => bytes.extend(b"\x012\x03\0\0\0rtf"),
        }
        bytes.extend(vec![0; [12, 12, 12, 16, 16, 20][usize::from(version) - 2]]);
    }
    bytes.extend((records.len() as i32).to_le_bytes());
    for &[code, turns, column, row, z] in records {
        bytes.extend(code.to_le_bytes());
        bytes.extend((if version == 1 { 0.0001f64 } else { 0.0003 }).to_le_bytes());
        bytes.extend([turns, column, row, z].into_iter().flat_map(i32::to_le_bytes));
        if version > 1 {
            bytes.push((code % 1000) as u8);
            (0..2).for_each(|_| text(&mut bytes, ""));
            bytes.extend((0..4).map(|channel| if channel == turns { 0xFF } else { 0 }));
        }
        if code == 17_000 {
            bytes.extend(1i32.to_le_bytes());
            ["top.bmp", "side.bmp", "P", "My tile 2"].iter().for_each(|field| text(&mut bytes, field));
        }
    }
    bytes
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Map, String> {
    Map::from_bytes(&Source::Disk(name.into()), bytes.as_ref()).map_err(|error| error.to_string())
}

fn hsc(records: &[Record]) -> Map {
    read("m.hsc", hsc_of(7, records)).unwrap()
}

fn json_of(keys: &[&str]) -> String {
    let pieces: serde_json::Map<_, _> =
        keys.iter().map(|&key| (key.into(), key.rsplit('~').next().into())).collect();
    serde_json::json!({ "hexMap": { "name": "Test" }, "boardPieces": pieces }).to_string()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut zipper = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipper.write_all(bytes).unwrap();
    zipper.finish().unwrap()
}

/// Each floor as `column,row terrain base-level`, and any obstacle's peak.
fn floors(map: &Map) -> Vec<String> {
    let peak = |floor: &Floor| {
        floor.obstacle.as_ref().map_or(String::new(), |obstacle| format!(" +{}", obstacle.peak))
    };
    map.floors
        .iter()
        .map(|f| format!("{} {} {}-{}{}", f.at, f.terrain.name(), f.base, f.level, peak(f)))
        .collect()
}

/// A little of everything.
const SAMPLER: [Record; 18] = [
    [1024, 0, 3, 0, 0],
    [2002, 1, 3, 2, 1],
    [2003, 0, 3, 3, 6],
    [WATER, 0, 0, 0, 0],
    [13004, 0, 2, 4, 1],
    [11002, 3, 3, 0, 1],
    [14065, 0, 4, 1, 1],
    [14076, 0, 4, 2, 1],
    [15001, 0, 5, 5, 1],
    [15001, 2, 2, 1, 1],
    [10011, 0, 4, 5, 1],
    [6001, 0, 9, 9, 0],
    [17_000, 0, 8, 8, 0],
    [13001, 0, 12, 0, 0],
    [16301, 1, 0, 2, 0],
    [12004, 0, 2, -1, 0],
    [16402, 1, 5, 4, 1],
    [16402, 1, 5, 4, 3],
];

#[test]
fn every_version_of_virtualscape_reads_the_same() {
    for version in 1..=7 {
        let map = read("m.hsc", hsc_of(version, &[[SNOW, 0, 2, 3, 1], [1002, 0, 2, 3, 0]])).unwrap();
        assert_eq!(floors(&map), ["2,3 snow 0-2", "3,3 grass 0-1"], "version {version}");
        assert_eq!(map.name, if version == 1 { "m" } else { "Test" });
    }
    assert!(read("m.hsc", 0.0008f64.to_le_bytes()).unwrap_err().contains("version 8"));
}

#[test]
fn virtualscape_anchors_a_turned_piece_by_its_first_hex_and_hexoscape_by_its_origin() {
    assert_eq!(floors(&hsc(&[[1002, 4, 5, 5, 0]])), ["5,5 grass 0-1", "6,6 grass 0-1"]);
    let turned = read("m.json", json_of(&["0~3~5~4~g2"])).unwrap();
    assert_eq!(floors(&turned), ["5,4 grass 0-1", "5,5 grass 0-1"]);
}

#[test]
fn both_forms_of_hexoscape_read_the_same_zipped_or_not() {
    let older = json_of(&["0~0~0~1~r3", "1~0~0~0~i1", "1~0~1~0~z2", "1~-1~1~0~y0", "1~0~0~2.5~lwr"]);
    let newer = [(0, 0, 0, 1.0, "r3"), (1, 0, 0, 0.0, "i1"), (1, 0, 1, 0.0, "z2"), (1, -1, 1, 0.0, "y0"), (1, 0, 0, 2.5, "lwr")]
        .map(|(z, q, r, turns, id)| {
            serde_json::json!({ "uid": "a", "inventoryID": id, "altitude": z, "rotation": turns, "pieceCoords": { "q": q, "r": r, "s": -q - r } })
        });
    let newer =
        serde_json::json!({ "hexMap": { "name": "Test", "version": 1 }, "boardPieces": newer }).to_string();
    let map = read("m.json", &older).unwrap();
    assert_eq!(floors(&map), ["0,0 ice 0-1", "-1,1 rock 0-1", "0,1 rock 0-1"]);
    assert_eq!(
        (map.zones.len(), &map.glyphs[0].face, map.walls[0].between),
        (1, &GlyphFace::Down, [Hex::new(-1, 1), Hex::new(-1, 0)])
    );
    for bytes in
        [newer.clone().into_bytes(), gzipped(newer.as_bytes()), format!("\u{feff}{older}").into_bytes()]
    {
        assert_eq!(read("download", bytes).as_ref(), Ok(&map));
    }
}

#[test]
fn water_and_ice_add_no_level_and_a_gap_makes_an_overhang() {
    let map = hsc(&[
        [GRASS, 0, 0, 0, 0],
        [ICE, 0, 0, 0, 1],
        [2001, 0, 0, 0, 7],
        [WATER, 0, 1, 0, 0],
        [14066, 0, 0, 0, 1],
    ]);
    assert_eq!(floors(&map), ["0,0 ice 0-1", "0,0 rock 7-8", "1,0 water 0-0"]);
    assert_eq!(map.glyphs, [GlyphSpot { spot: map.floors[0].spot(), face: GlyphFace::Up(Glyph::Brandar) }]);
}

#[test]
fn the_four_glaciers_have_their_peaks_which_turn_with_them() {
    let peaks = |code, turns| -> Vec<u8> {
        hsc(&[[code, turns, 4, 4, 0]])
            .floors
            .iter()
            .map(|floor| floor.obstacle.as_ref().unwrap().peak)
            .collect()
    };
    assert_eq!(peaks(13001, 0), [7]);
    assert_eq!(peaks(13003, 0), [5, 9, 7]);
    assert_eq!(peaks(13003, 1), [5, 7, 9]);
    assert_eq!(peaks(13004, 0), [7, 11, 11, 9]);
    assert_eq!(peaks(13004, 3), [9, 11, 11, 7]);
    assert_eq!(peaks(13006, 0), [17, 17, 9, 9, 17, 17]);
    assert_eq!(peaks(13006, 2), [9, 17, 17, 17, 17, 9]);
}

#[test]
fn a_glacier_base_without_its_mountain_is_ice() {
    for size in [1, 3, 4, 6] {
        let map = read("m.json", json_of(&[&format!("0~0~0~0~i{size}")])).unwrap();
        assert_eq!(
            map.floors.iter().filter(|f| f.is_space() && f.terrain == Terrain::Ice && f.level == 0).count(),
            size
        );
    }
}

#[test]
fn ice_snow_and_glaciers_cannot_be_stacked_on_tiles_with_no_height() {
    for (upper, name) in [(ICE, "ice"), (SNOW, "snow"), (13001, "a glacier")] {
        for (lower, on, z) in
            [(WATER, "water", 1), (WATER, "water", 2), (ICE, "ice", 1), (ICE, "ice", 2), (6001, "lava", 1)]
        {
            let map = hsc(&[[GRASS, 0, 3, 4, 0], [lower, 0, 3, 4, 1], [upper, 0, 3, 4, z]]);
            assert_eq!(map.breaches, [format!("{name} is stacked on {on} at 3,4, level 1")]);
            assert!(map.check_building().unwrap_err().to_string().contains("at 3,4"));
        }
        assert!(hsc(&[[SNOW, 0, 3, 4, 0], [upper, 0, 3, 4, 1]]).breaches.is_empty());
    }
    let own = read("m.toml", "hexes = '0: g1 w0'\nglaciers = [{ at = '1,0', peaks = [7] }]").unwrap();
    assert_eq!(own.breaches, ["a glacier is stacked on water at 1,0, level 0"]);
}

#[test]
fn snow_that_is_held_up_may_jut_out_over_water() {
    assert!(hsc(&[[GRASS, 0, 0, 0, 0], [WATER, 0, 1, 0, 0], [9002, 0, 0, 0, 1]]).breaches.is_empty());
}

#[test]
fn a_ruin_is_a_wall_on_the_edges_of_its_hexes() {
    let frozen_souls = Map::read(&Source::find("frozen-souls", "maps", None).unwrap()).unwrap();
    assert_eq!(hsc(&[[11003, 2, 13, 14, 1], [11002, 2, 9, 17, 1]]).walls, frozen_souls.walls);
    assert_eq!(frozen_souls.walls.len(), 12);
}

#[test]
fn a_castle_wall_blocks_its_hex_up_to_the_walk_on_top() {
    let map = hsc(&[[GRASS, 0, 0, 0, 0], [16101, 0, 0, 0, 1], [16201, 0, 0, 0, 2], [16001, 0, 0, 0, 11]]);
    assert_eq!(floors(&map), ["0,0 grass 0-1 +10", "0,0 wallwalk 11-12"]);
}

#[test]
fn what_has_no_rules_is_kept_by_name_and_count() {
    let map = hsc(&SAMPLER);
    let unruled: Vec<String> = map.unruled(&map.glyphs).iter().map(ToString::to_string).collect();
    assert_eq!(unruled, ["custom-my-tile-2 (1 hex)", "Lodin glyph (1 piece)"]);
    assert_eq!(map.zones.iter().map(|zone| map.zone_text(zone)).collect::<Vec<_>>(), ["5,5", "2,1"]);
}

fn json(keys: &[&str]) -> Map {
    read("m.json", json_of(keys)).unwrap()
}

#[test]
fn the_old_code_of_a_palm_is_a_palm_of_15() {
    let map = hsc(&[[GRASS, 0, 0, 0, 0], [24001, 0, 0, 0, 1]]);
    assert_eq!(map.floors[0].obstacle, Some(Obstacle { kind: ObstacleKind::Jungle, peak: 15 }));
}

#[test]
fn an_unknown_code_is_named_and_its_ground_is_no_hole() {
    let named = |map: Map| map.unruled(&[]).iter().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(
        named(hsc(&[[44007, 0, 3, 0, 0], [45100, 0, 3, 0, 1]])),
        ["unknown-44007 (7 hexes)", "unknown piece 45100 (1 piece)"]
    );
    assert_eq!(
        named(json(&["0~0~0~0~qq3", "1~0~0~0~qq"])),
        ["unknown-qq3 (3 hexes)", "unknown piece qq (1 piece)"]
    );
}

#[test]
fn hexoscapes_later_pieces_are_ground_obstacles_and_glyphs() {
    let map = json(&[
        "0~0~0~0~wd2",
        "0~2~0~0~at1",
        "0~3~0~0~x1",
        "0~4~0~0~xw1",
        "1~0~0~0~lwt",
        "1~1~0~0~m7",
        "1~2~0~0~y13",
    ]);
    assert_eq!(
        floors(&map),
        ["0,0 wood 0-1 +10", "1,0 wood 0-1 +7", "2,0 ancient 0-1", "3,0 toxic 0-1", "4,0 toxicwater 0-0"]
    );
    assert_eq!(map.glyphs[0].face, GlyphFace::Up(Glyph::Astrid));
    assert_eq!(json(&["0~0~0~0~g1", "1~0~0~0~y17"]).glyphs[0].face, GlyphFace::Up(Glyph::Dagmar));
}

#[test]
fn ornaments_are_left_off_and_do_not_stop_a_map() {
    let map = json(&["0~0~0~0~g2", "1~0~0~0~om11", "1~1~0~0~y1"]);
    assert!(map.unruled(&map.glyphs).is_empty());
    assert!(map.ornaments(&map.glyphs).unwrap().contains("objective marker (1 piece), treasure glyph"));
}

#[test]
fn stacked_water_is_one_floor_and_a_glaciers_own_base_is_no_breach() {
    assert_eq!(floors(&json(&["0~0~0~0~w1", "1~0~0~0~w1", "1.5~0~0~0~w1"])), ["0,0 water 0-1"]);
    assert_eq!(json(&["0~0~0~0~i3", "1~0~0~0~og3"]), json(&["0~0~0~0~og3"]));
    assert!(!json(&["0~0~0~0~i3", "1~0~0~0~og1"]).breaches.is_empty());
}

#[test]
fn the_marvel_ruin_stands_on_all_of_its_base() {
    let map = json(&["0~3~0~2~c6", "1~3~0~2~rm"]);
    assert_eq!(map.floors.len(), 6);
    assert!(map.floors.iter().all(|floor| floor.terrain == Terrain::Concrete && !floor.is_space()));
}

#[test]
fn both_editors_hang_battlements_road_walls_and_ladders_alike() {
    let map = hsc(&[
        [1002, 0, 0, 0, 0],
        [16301, 1, -1, 0, 0],
        [12004, 0, 0, 2, 0],
        [16402, 1, 0, 0, 1],
        [16402, 1, 0, 0, 3],
    ]);
    let same = json(&["0~0~0~0~g2", "0~-1~0~0~bt", "0~-1~2~0~rw", "1~0~0~0~ld", "3~0~0~0~ld"]);
    assert_eq!((&map.walls, &map.ladders), (&same.walls, &same.ladders));
    let origin = Spot { at: Hex::new(0, 0), level: 1 };
    assert_eq!(map.walls[0], WallKind::Battlement.on(origin, 3));
    assert_eq!(map.walls[1..].iter().filter(|wall| wall.between.map(|hex| hex.row) == [3, 2]).count(), 8);
    assert_eq!(map.ladders, [Ladder { foot: origin, side: 0, rungs: 2 }]);
}

#[test]
fn a_wall_on_top_of_an_arch_leaves_the_way_under_it_open() {
    let map = hsc(&[[8005, 0, 0, 0, 0], [16401, 0, 0, 0, 1], [16201, 0, 1, 0, 11]]);
    assert_eq!(
        floors(&map)[..4],
        ["0,0 road 0-1 +10", "1,0 road 0-1", "1,0 bare 10-10 +10", "2,0 road 0-1 +10"]
    );
    assert_eq!(map.walls.iter().filter(|wall| wall.kind == WallKind::Door).count(), 2);
    assert_eq!(read("m.toml", map.to_toml()), Ok(map));
}

#[test]
fn a_custom_tile_can_be_played_as_any_terrain_or_obstacle() {
    let recast = |to: &str| {
        let mut map = hsc(&[[GRASS, 0, 0, 0, 0], [17_000, 0, 0, 0, 1]]);
        assert_eq!(map.recast("My tile 2", to).ok(), Some(1));
        assert!(map.unruled(&[]).is_empty());
        floors(&map).concat()
    };
    assert_eq!(["road", "water", "tree"].map(recast), ["0,0 road 0-2", "0,0 water 0-1", "0,0 bare 0-1 +10"]);
}

#[test]
fn a_share_link_holds_the_whole_map() {
    // The repeat `0~0~0~` is packed as `*`, and JSONCrush exchanges `~` with `,'`.
    let link =
        "https://hexoscape.com/hs?m=%5B('name!'Test')~0%2C'*g7'~1%2C'*tr10'%5D*0%2C'0%2C'0%2C'%01*_&v=a";
    let map = json(&["0~0~0~0~g7", "1~0~0~0~tr10"]);
    assert_eq!(Map::from_link(link).ok(), Some(map.clone()));
    assert_eq!(read("link.txt", format!("{link}\n")), Ok(map));
    assert!(read("link.txt", &link[..60]).unwrap_err().contains("cut short"));
    assert!(read("link.txt", "https://hexoscape.com/maps").unwrap_err().contains("holds no map"));
}

#[test]
fn a_converted_map_is_the_same_map() {
    let map = Map { name: "A \"quoted\" \\ name".into(), ..hsc(&SAMPLER) };
    assert_eq!(read("m.toml", map.to_toml()), Ok(map));
}

#[test]
fn every_fault_of_a_map_in_norns_format_has_its_line() {
    let text = "hexes = '''\n0: g1 g1 g1\n1: g1 grss1 g\n'''\nglaciers = [\n{ at = '0,0 1,0 2,0', peaks = [5, 7, 9] },\n\
                { at = '0,0 1,0 0,1', peaks = [7, 7, 7] },\n]\nglyphs = ['astird 0,0']\nzones = ['9,9']";
    let error = read("m.toml", text).unwrap_err();
    let said = [
        "line 3: unknown terrain `grss`",
        "line 3: `g`, at 2,1",
        "line 6: no glacier has the shape",
        "line 7: the glacier",
        "[5, 9, 7] or",
        "Did you mean `astrid`",
        "line 10: the map has no hex at 9,9",
    ];
    assert!(said.iter().all(|words| error.contains(words)), "{error}");
}

#[test]
fn a_zone_is_hexes_ranges_and_terrains() {
    let map = hsc(&SAMPLER);
    let zone = |text: &str| map.zone(text, &map.glyphs).map(|zone| map.zone_text(&zone));
    for text in ["3,0 4,0", "3..4,0", "(3, 0), (4, 0)", "[[3,0],[4,0]]", "3,0; 4 , 0", "0..9,0 except water"]
    {
        assert_eq!(zone(text).as_deref(), Ok("3..4,0"), "{text}");
    }
    assert_eq!(zone("map 1 and astrid 3,3@2").as_deref(), Ok("4,1 3,3@2 5,5"));
    assert!(["2,4", "3,3@3", "snow", "map 3", "3,0,4,0"].iter().all(|text| zone(text).is_err()));
}

#[test]
fn proposed_zones_lie_at_the_far_ends_of_the_ground_that_a_walker_can_cross() {
    let map = read("m.toml", "hexes = '0: g9 w0 g1 g1 g1 g2 g3 g3 g3 g3 . g1'").unwrap();
    let zones =
        |seats| map.proposed_zones(seats, &[]).iter().map(|zone| map.zone_text(zone)).collect::<Vec<_>>();
    assert_eq!(zones(2), ["2..3,0", "8..9,0"]);
    assert_eq!(zones(3), ["2,0", "5,0", "9,0"]);
    assert!(hsc(&[[GRASS, 0, 0, 0, 0]]).proposed_zones(2, &[]).is_empty());
}

fn proposed(rows: &str) -> (Vec<String>, bool) {
    let map = read("m.toml", format!("hexes = '''\n{rows}'''")).unwrap();
    let (zones, is_symmetric) = map.proposal(2, &[]);
    (zones.iter().map(|zone| map.zone_text(zone)).collect(), is_symmetric)
}

#[test]
fn proposed_zones_follow_a_symmetry_past_a_spur_that_breaks_it() {
    let (zones, is_symmetric) = proposed("0: g1 g1 g2 g3 g3 g3 g3 g3 g2 g1 g1 g2 g3");
    assert_eq!((zones, is_symmetric), (vec!["0..2,0".into(), "8..10,0".into()], true));
    assert!(!proposed("0: g1 g1 g2 g3 g4 g5 g6 g7").1);
}

#[test]
fn proposed_zones_keep_off_lava_and_out_of_sealed_rooms() {
    assert_eq!(proposed("0: lf1 lf1 g1 g1 g1 g1 lf1 lf1").0, ["2,0", "5,0"]);
    assert_eq!(proposed("0: g1 l0 g1 g1 g1 g1 g9 g1").0, ["2,0", "5,0"]);
}

#[test]
fn the_marked_zones_that_are_used_are_alike_in_size_and_far_apart() {
    let chosen = |zones: &str| {
        read("m.toml", format!("hexes = '0: {}'\nzones = [{zones}]", "g1 ".repeat(20)))
            .unwrap()
            .matching_zones(2)
    };
    assert_eq!(chosen("'0..4,0', '18..19,0', '10..14,0'"), [0, 2]);
    assert_eq!(chosen("'8..9,0', '0..1,0', '18..19,0'"), [1, 2]);
}

#[test]
fn a_diagram_starts_with_one_tile_for_each_floor() {
    let map = hsc(&SAMPLER);
    let tiles = map.diagram(&map.glyphs, &map.zones).tiles;
    assert_eq!(tiles.len(), map.floors.len());
    for (tile, floor) in tiles.iter().zip(&map.floors) {
        let [x, y] = floor.at.centre();
        assert!(tile.corners.len() >= 4 && tile.corners.iter().all(|at| (at[0] - x).hypot(at[1] - y) < 0.58));
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let field = |hexes: i32| (0..hexes).map(|n| [GRASS, 0, n % 60, n / 60, 0]).collect::<Vec<_>>();
    assert_eq!(hsc(&field(3000)).floors.len(), MAX_FLOORS);
    let mut counted = hsc_of(1, &[]);
    counted[8..].copy_from_slice(&i32::MAX.to_le_bytes());
    let cases = [
        (hsc_of(7, &field(3001)), "limit of 3000 spaces"),
        (hsc_of(7, &[[GRASS, 0, i32::MIN, 0, 0]]), "limit of 500"),
        (hsc_of(7, &[[GRASS, 0, 0, 0, 120]]), "level 120"),
        (counted, "counts 2147483647 pieces"),
        (gzipped(&vec![b' '; 33 << 20]), "limit of 32 MB"),
        (
            format!(
                "hexes = '''\n{}'''",
                (0..99).map(|row| format!("{row}: {}\n", "g1 ".repeat(99))).collect::<String>()
            )
            .into(),
            "limit of 3000",
        ),
    ];
    for (bytes, said) in cases {
        assert!(read("m", bytes).unwrap_err().contains(said), "{said}");
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let json = json_of(&["0~0~0~0~g7", "1~0~0~0~og1"]).into_bytes();
    for (name, whole) in [("m.hsc", hsc_of(7, &SAMPLER)), ("m.gz", gzipped(&json)), ("m.json", json)] {
        assert!(
            (0..whole.len()).all(|cut| read(name, &whole[..cut]).is_err_and(|error| error.starts_with(name)))
        );
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(1500))]
    #[test]
    fn a_damaged_file_gives_a_sound_map_or_a_placed_fault(
        format in 0..4usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9', 0..8u8]), 1..4),
    ) {
        let json = json_of(&["0~0~0~0~g24", "1~0~1~1~og3", "1~1~3~0~rs2", "1~0~0~0~z1", "1~0~4~0~cab", "7~0~4~0~cg7"]);
        let mut bytes = match format {
            0 => hsc_of(7, &SAMPLER),
            1 => json.into_bytes(),
            2 => gzipped(json.as_bytes()),
            _ => hsc(&SAMPLER).to_toml().into_bytes(),
        };
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        match read("m", bytes) {
            Err(error) => prop_assert!(error.starts_with("m:") || error.starts_with("m,"), "{}", error),
            Ok(map) => {
                prop_assert!(map.floors.is_sorted_by(|a, b| a.spot() < b.spot()));
                prop_assert!(map.floors.iter().all(|floor| floor.base <= floor.level && floor.level <= MAX_LEVEL));
                let mut marked = map.glyphs.iter().map(|glyph| &glyph.spot).chain(map.zones.iter().flatten());
                prop_assert!(marked.all(|&spot| map.index_of(spot).is_some_and(|index| map.floors[index].is_space())));
                prop_assert_eq!(map.diagram(&map.glyphs, &map.proposed_zones(2, &[])).tiles.len(), map.floors.len());
            }
        }
    }
}
