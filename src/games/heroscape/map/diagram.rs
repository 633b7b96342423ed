//! A map seen from above.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::{Floor, GlyphFace, GlyphSpot, Hex, Map, ObstacleKind, Spot, WallKind};
use crate::games::{Colour, Diagram, Stroke, Tile};

/// Not blue, which is Player 1.
const GLACIER: Colour = [78, 80, 104];
const TREE: Colour = [24, 88, 48];
const JUNGLE: Colour = [40, 130, 40];
const OBSTACLE: Colour = [88, 64, 48];
const RUIN: Colour = [40, 32, 28];
const LOW_WALL: Colour = [104, 96, 88];
const DOOR: Colour = [190, 110, 20];
const LADDER: Colour = [250, 220, 0];
const GLYPH: Colour = [128, 24, 128];
const FITTING: Colour = [214, 24, 64];
/// The colours that reports give the seats.
const ZONES: [Colour; 8] = [
    [0, 114, 178],
    [230, 159, 0],
    [0, 158, 115],
    [204, 121, 167],
    [86, 180, 233],
    [213, 94, 0],
    [150, 150, 150],
    [60, 60, 60],
];
/// From a hex's centre to its corners.
const RADIUS: f32 = 0.577_35;

impl Map {
    /// Its picture, with one tile for each floor, in their order. The floors of one hex share it as bands.
    pub fn diagram(&self, glyphs: &[GlyphSpot], zones: &[Vec<Spot>]) -> Diagram {
        let mut diagram = Diagram { name: "map".into(), title: self.name.clone(), ..Diagram::default() };
        let mut legend = IndexSet::new();
        for stack in self.floors.chunk_by(|a, b| a.at == b.at) {
            for (storey, floor) in stack.iter().enumerate() {
                let glyph = glyphs.iter().find(|glyph| glyph.spot == floor.spot());
                let (fill, meaning) = colour(floor);
                legend.insert((fill, meaning));
                diagram.tiles.push(Tile {
                    corners: band(floor.at, storey, stack.len()),
                    fill,
                    text: if stack.len() <= 2 || storey == stack.len() - 1 {
                        text(floor, glyph)
                    } else {
                        String::new()
                    },
                    name: self.spot_text(floor.spot()),
                    metric: None,
                });
            }
        }
        legend.sort_by(|a, b| a.1.cmp(&b.1));
        for (number, (zone, &colour)) in (1..).zip(zones.iter().zip(ZONES.iter().cycle())) {
            let hexes: BTreeSet<Hex> = zone.iter().map(|spot| spot.at).collect();
            for &at in &hexes {
                let border = (0..6).filter(|&side| !hexes.contains(&at.step(side)));
                diagram.strokes.extend(border.map(|side| edge(at, side, 0.9, colour, 0.1)));
            }
            legend.insert((colour, format!("start zone {number}")));
        }
        for wall in &self.walls {
            let [at, other] = wall.between;
            let side = at.neighbours().iter().position(|&next| next == other);
            let (colour, width) = match wall.kind {
                WallKind::Door => (DOOR, 0.17),
                kind if kind.is_low() => (LOW_WALL, 0.11),
                _ => (RUIN, 0.17),
            };
            diagram.strokes.extend(side.map(|side| edge(at, side, 1.0, colour, width)));
            legend.insert((colour, wall.kind.name().into()));
        }
        for ladder in &self.ladders {
            diagram
                .strokes
                .extend([0.65, 0.85].map(|scale| edge(ladder.foot.at, ladder.side, scale, LADDER, 0.07)));
            legend.insert((LADDER, "ladder".into()));
        }
        for fitting in &self.fittings {
            diagram.strokes.extend([1, 2].map(|side| edge(fitting.spot.at, side, 0.7, FITTING, 0.08)));
            legend.insert((FITTING, fitting.name.clone()));
        }
        for glyph in glyphs {
            diagram.strokes.extend((0..6).map(|side| edge(glyph.spot.at, side, 0.86, GLYPH, 0.08)));
            legend.insert((GLYPH, format!("{}: {} glyph", letter(&glyph.face), glyph.face)));
        }
        diagram.legend = legend.into_iter().collect();
        diagram.labels = self.numbers();
        diagram
    }

    /// Each row's number at its left, and each column's above, in line with the even rows.
    fn numbers(&self) -> Vec<([f32; 2], String)> {
        let hexes = || self.floors.iter().map(|floor| floor.at);
        let (Some(first), Some(west), Some(east)) =
            (hexes().next(), hexes().map(|at| at.column).min(), hexes().map(|at| at.column).max())
        else {
            return Vec::new();
        };
        let rows = first.row..=hexes().next_back().unwrap_or(first).row;
        let rows = rows.map(|row| ([f32::from(west) - 1.1, Hex::new(0, row).centre()[1]], row.to_string()));
        let columns =
            (west..=east).map(|column| ([column.into(), first.centre()[1] - 1.0], column.to_string()));
        rows.chain(columns).collect()
    }
}

fn colour(floor: &Floor) -> (Colour, String) {
    let Some(obstacle) = &floor.obstacle else {
        return (floor.terrain.colour(), floor.terrain.name().into());
    };
    let colour = match obstacle.kind {
        ObstacleKind::Glacier(_) => return (GLACIER, "glacier (+peak)".into()),
        ObstacleKind::Tree => TREE,
        ObstacleKind::Jungle => JUNGLE,
        _ => OBSTACLE,
    };
    (colour, format!("{} (+height)", obstacle.name()))
}

fn text(floor: &Floor, glyph: Option<&GlyphSpot>) -> String {
    match &floor.obstacle {
        Some(obstacle) => format!("+{}", obstacle.peak),
        None => format!("{}{}", glyph.map(|glyph| letter(&glyph.face)).unwrap_or_default(), floor.level),
    }
}

fn letter(face: &GlyphFace) -> String {
    if *face == GlyphFace::Down { "?".into() } else { face.to_string().chars().take(1).collect() }
}

/// The corner at which a side starts, going clockwise, on a hex shrunk to `scale`.
fn corner(at: Hex, side: usize, scale: f32) -> [f32; 2] {
    let ([x, y], angle) = (at.centre(), (60.0 * side as f32 - 30.0).to_radians());
    [x + scale * RADIUS * angle.cos(), y + scale * RADIUS * angle.sin()]
}

fn edge(at: Hex, side: usize, scale: f32, colour: Colour, width: f32) -> Stroke {
    Stroke { ends: [corner(at, side, scale), corner(at, side + 1, scale)], colour, width }
}

/// One of `storeys` level bands of a hex, counted from the bottom.
fn band(at: Hex, storey: usize, storeys: usize) -> Vec<[f32; 2]> {
    if storeys == 1 {
        return (0..6).map(|side| corner(at, side, 1.0)).collect();
    }
    let [x, y] = at.centre();
    let [top, bottom] = [storey + 1, storey].map(|line| RADIUS * (1.0 - 2.0 * line as f32 / storeys as f32));
    let bends = [-RADIUS / 2.0, RADIUS / 2.0].into_iter().filter(|bend| (top..bottom).contains(bend));
    let heights: Vec<f32> = [top].into_iter().chain(bends).chain([bottom]).collect();
    let point = |sign: f32, down: f32| [x + sign * (1.0 - down.abs() / RADIUS).min(0.5), y + down];
    let east = heights.iter().map(|&down| point(1.0, down));
    east.chain(heights.iter().rev().map(|&down| point(-1.0, down))).collect()
}
