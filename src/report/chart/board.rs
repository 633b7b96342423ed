use std::collections::HashMap;

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, RGBColor};

use super::Figure;
use super::axis::extent;
use super::canvas::{Canvas, Key, MARGIN, Pixel, RIGHT, SOFT, WIDTH};
use super::heat::{Shades, ink_on};
use super::text::width;
use crate::games::{Colour, Diagram};

/// The most pixels to a unit of the diagram, so that a small board is not drawn huge.
const MOST_SCALE: f64 = 48.0;
const MOST_HEIGHT: f64 = 1400.0;
const BORDER: RGBColor = RGBColor(160, 167, 175);

/// A board in its own colours, as an SVG document.
pub(crate) fn diagram_svg(diagram: &Diagram) -> String {
    Figure::board(&diagram.name, diagram.title.clone(), diagram, |_| None).svg("")
}

pub(super) fn draw(canvas: &mut Canvas, figure: &Figure, diagram: &Diagram) {
    let shaded: HashMap<usize, f64> =
        figure.points().map(|point| (point.x as usize, point.estimate.mean)).collect();
    let is_seen = |colour: &Colour| {
        let mut plain = diagram.tiles.iter().enumerate().filter(|(index, _)| !shaded.contains_key(index));
        shaded.is_empty()
            || plain.any(|(_, tile)| tile.fill == *colour)
            || diagram.strokes.iter().any(|stroke| stroke.colour == *colour)
    };
    let legend = diagram.legend.iter().filter(|(colour, _)| is_seen(colour));
    canvas.legend(legend.map(|(colour, name)| (Key::Patch(rgb(*colour)), name.as_str())));
    let corners = diagram.tiles.iter().flat_map(|tile| &tile.corners);
    let ends = diagram.strokes.iter().flat_map(|stroke| &stroke.ends);
    let points: Vec<&[f32; 2]> =
        corners.chain(ends).chain(diagram.labels.iter().map(|label| &label.0)).collect();
    let [(west, east), (north, south)] =
        [0, 1].map(|axis| extent(points.iter().map(|at| f64::from(at[axis]))));
    let scale =
        (f64::from(RIGHT - MARGIN - 16) / (east - west)).min(MOST_HEIGHT / (south - north)).min(MOST_SCALE);
    let (left, top) = ((f64::from(WIDTH) - (east - west) * scale) / 2.0, f64::from(canvas.top + 8));
    let pixel = |&[x, y]: &[f32; 2]| -> Pixel {
        let (x, y) = (left + (f64::from(x) - west) * scale, top + (f64::from(y) - north) * scale);
        (x.round() as i32, y.round() as i32)
    };

    let shades = Shades::of(figure);
    let size = ((scale * 0.45) as i32).clamp(3, 12);
    for (index, tile) in diagram.tiles.iter().enumerate().filter(|(_, tile)| !tile.corners.is_empty()) {
        let fill = shaded.get(&index).map_or(rgb(tile.fill), |&value| shades.at(value));
        let outline: Vec<Pixel> = tile.corners.iter().map(pixel).collect();
        let (west, east) = extent(outline.iter().map(|at| f64::from(at.0)));
        let (north, south) = extent(outline.iter().map(|at| f64::from(at.1)));
        canvas.line([outline.as_slice(), &outline[..1]].concat(), BORDER, 2);
        canvas.polygon(outline, fill.filled());
        // A bare number on a shaded tile would be taken for its figure.
        let misleads = shaded.contains_key(&index) && tile.text.parse::<f64>().is_ok();
        if !tile.text.is_empty() && !misleads {
            let size = size.min(((south - north) * 0.7) as i32);
            let size =
                (3..=size).rfind(|&size| f64::from(width(&tile.text, size)) <= east - west).unwrap_or(3);
            let centre = (((west + east) / 2.0).round() as i32, ((north + south) / 2.0).round() as i32);
            canvas.text(&tile.text, centre, HPos::Center, size, ink_on(fill));
        }
    }
    for stroke in &diagram.strokes {
        let width = (f64::from(stroke.width) * scale).round().max(1.0) as u32;
        canvas.line(stroke.ends.each_ref().map(pixel), rgb(stroke.colour), width);
    }
    diagram.labels.iter().for_each(|(at, text)| canvas.text(text, pixel(at), HPos::Center, size, SOFT));
    canvas.top += ((south - north) * scale) as i32 + 18;
    if !shaded.is_empty() {
        shades.explain(canvas, figure);
    }
}

fn rgb([red, green, blue]: Colour) -> RGBColor {
    RGBColor(red, green, blue)
}
