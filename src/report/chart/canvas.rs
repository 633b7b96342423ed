use maud::{PreEscaped, html};
use plotters::coord::Shift;
use plotters::element::{Circle, DashedPathElement, PathElement, Polygon, Rectangle};
use plotters::prelude::{DrawingArea, IntoDrawingArea, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{Color, FontDesc, FontFamily, FontStyle, RGBColor, ShapeStyle};

use super::text::{width, wrap};
use crate::report::wording::one_line;

/// Narrow, so that its text is still readable on a phone.
pub(super) const WIDTH: i32 = 560;
pub(super) const MARGIN: i32 = 12;
pub(super) const RIGHT: i32 = WIDTH - MARGIN;
pub(super) const TEXT_SIZE: i32 = 13;
pub(super) const LINE: i32 = 16;
const TITLE_SIZE: i32 = 16;
const SMALL_SIZE: i32 = 12;

pub(super) const INK: RGBColor = RGBColor(31, 36, 41);
pub(super) const SOFT: RGBColor = RGBColor(87, 96, 106);
pub(super) const GRID: RGBColor = RGBColor(222, 226, 231);
pub(super) const ZONE: RGBColor = RGBColor(226, 241, 233);
pub(super) const PAPER: RGBColor = RGBColor(255, 255, 255);

/// Okabe and Ito's colours, which colour-blind readers can tell apart, with grey for their pale yellow.
pub(in crate::report) const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
    RGBColor(150, 150, 150),
    RGBColor(60, 60, 60),
];

pub(super) type Pixel = (i32, i32);

/// A picture that is filled from the top down, and ends where its last part does.
pub(super) struct Canvas<'a> {
    area: DrawingArea<SVGBackend<'a>, Shift>,
    /// The first row of pixels that is still free.
    pub top: i32,
}

/// The sign of one entry in a legend.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Patch(RGBColor),
    /// The line and the symbol of the series with this index.
    Line(usize),
    Dashes,
    Mark,
}

/// An SVG document with a title above what `body` draws and a footnote below.
pub(super) fn draw(title: &str, description: &str, footnote: &str, body: impl FnOnce(&mut Canvas)) -> String {
    let mut drawn = String::new();
    let height = {
        let area = SVGBackend::with_string(&mut drawn, (WIDTH as u32, 1 << 20)).into_drawing_area();
        let mut canvas = Canvas { area, top: MARGIN };
        for line in wrap(title, TITLE_SIZE + 1, RIGHT - MARGIN, 5) {
            let font = FontStyle::Bold;
            canvas.write(&line, (MARGIN, canvas.top + 10), HPos::Left, (TITLE_SIZE, font, INK));
            canvas.top += 21;
        }
        canvas.top += 6;
        body(&mut canvas);
        canvas.small_print(footnote);
        canvas.top + MARGIN
    };
    // plotters wants the height first, and repeats the defaults on every element.
    let inner = drawn.split_once('\n').and_then(|(_, rest)| rest.rsplit_once("</svg>")).unwrap_or_default().0;
    let inner = inner.replace(" font-family=\"sans-serif\"", "").replace(" opacity=\"1\"", "");
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            role="img" font-family="Helvetica, Arial, 'Liberation Sans', sans-serif" {
            title { (one_line(title)) }
            desc { (one_line(description)) }
            rect width="100%" height="100%" fill="#fff" {}
            (PreEscaped(inner.replace(">\n", ">").replace("\n</text>", "</text>\n")))
        }
    };
    svg.into_string() + "\n"
}

// Drawing into a string cannot fail, so the results are dropped.
impl Canvas<'_> {
    pub fn rectangle(&self, corners: [Pixel; 2], colour: RGBColor) {
        let _ = self.area.draw(&Rectangle::new(corners, colour.filled()));
    }

    pub fn polygon(&self, corners: Vec<Pixel>, style: ShapeStyle) {
        let _ = self.area.draw(&Polygon::new(corners, style));
    }

    pub fn line(&self, points: impl Into<Vec<Pixel>>, colour: RGBColor, width: u32) {
        let _ = self.area.draw(&PathElement::new(points.into(), colour.stroke_width(width)));
    }

    pub fn dashes(&self, ends: [Pixel; 2]) {
        let _ = self.area.draw(&DashedPathElement::new(ends, 7, 5, SOFT.stroke_width(1)));
    }

    /// Each series has its own shape, so that colour is never the only sign.
    pub fn symbol(&self, (x, y): Pixel, series: usize) {
        let style = COLOURS[series % COLOURS.len()].filled();
        let corners: &[Pixel] = match series % 5 {
            0 => return drop(self.area.draw(&Circle::new((x, y), 4, style))),
            1 => &[(-4, -4), (4, -4), (4, 4), (-4, 4)],
            2 => &[(0, -5), (5, 4), (-5, 4)],
            3 => &[(0, -5), (5, 0), (0, 5), (-5, 0)],
            _ => &[(0, 5), (5, -4), (-5, -4)],
        };
        self.polygon(corners.iter().map(|(dx, dy)| (x + dx, y + dy)).collect(), style);
    }

    /// A hollow diamond.
    pub fn mark(&self, (x, y): Pixel) {
        for (reach, colour) in [(7, INK), (4, PAPER)] {
            self.polygon(
                vec![(x, y - reach), (x + reach, y), (x, y + reach), (x - reach, y)],
                colour.filled(),
            );
        }
    }

    /// One line of text, whose middle is at the height given.
    pub fn text(&self, text: &str, at: Pixel, align: HPos, size: i32, colour: RGBColor) {
        self.write(text, at, align, (size, FontStyle::Normal, colour));
    }

    /// Lines of text, whose middle is at the height given.
    pub fn lines(&self, lines: &[String], (x, y): Pixel, align: HPos) {
        let first = y - (lines.len() as i32 - 1) * LINE / 2;
        for (index, line) in (0..).zip(lines) {
            self.text(line, (x, first + index * LINE), align, TEXT_SIZE, INK);
        }
    }

    fn write(&self, text: &str, at: Pixel, align: HPos, (size, style, colour): (i32, FontStyle, RGBColor)) {
        // plotters divides a font's size by 1.24.
        let font = FontDesc::new(FontFamily::SansSerif, f64::from(size) * 1.24, style);
        let _ =
            self.area.draw_text(&one_line(text), &font.color(&colour).pos(Pos::new(align, VPos::Center)), at);
    }

    /// The name of an axis, on rows of its own.
    pub fn axis_title(&mut self, text: &str, align: HPos) {
        let x = match align {
            HPos::Left => MARGIN,
            HPos::Center => WIDTH / 2,
            HPos::Right => RIGHT,
        };
        self.paragraph(text, x, align, TEXT_SIZE);
    }

    pub fn small_print(&mut self, text: &str) {
        self.paragraph(text, MARGIN, HPos::Left, SMALL_SIZE);
    }

    fn paragraph(&mut self, text: &str, x: i32, align: HPos, size: i32) {
        for line in wrap(text, size, RIGHT - MARGIN, 8).iter().filter(|line| !line.is_empty()) {
            self.text(line, (x, self.top + 9), align, size, SOFT);
            self.top += size + 4;
        }
    }

    /// Labels along the foot of a chart, each at its pixel. One that would touch the last is left out.
    pub fn ticks(&mut self, labels: impl IntoIterator<Item = (i32, String)>) {
        let mut free = 0;
        for (x, label) in labels {
            let half = width(&label, TEXT_SIZE) / 2;
            let x = x.min(WIDTH - 2 - half);
            if x - half >= free {
                self.text(&label, (x, self.top + 12), HPos::Center, TEXT_SIZE, INK);
                free = x + half + 8;
            }
        }
        self.top += 22;
    }

    /// Entries side by side, on as many rows as they need. Those with no name are left out.
    pub fn legend<'k>(&mut self, entries: impl IntoIterator<Item = (Key, &'k str)>) {
        let mut x = MARGIN;
        for (key, name) in entries.into_iter().filter(|(_, name)| !name.is_empty()) {
            let lines = wrap(name, TEXT_SIZE, RIGHT - MARGIN - 26, 2);
            let room = if lines.len() > 1 { RIGHT - MARGIN } else { 26 + width(&lines[0], TEXT_SIZE) };
            if x > MARGIN && x + room > RIGHT {
                (x, self.top) = (MARGIN, self.top + LINE + 3);
            }
            let y = self.top + 9;
            match key {
                Key::Patch(colour) => {
                    self.rectangle([(x + 3, y - 7), (x + 19, y + 7)], GRID);
                    self.rectangle([(x + 4, y - 6), (x + 18, y + 6)], colour);
                }
                Key::Line(series) => {
                    self.line([(x, y), (x + 20, y)], COLOURS[series], 2);
                    self.symbol((x + 10, y), series);
                }
                Key::Dashes => self.dashes([(x, y), (x + 20, y)]),
                Key::Mark => self.mark((x + 11, y)),
            }
            let more = (lines.len() as i32 - 1) * LINE;
            self.lines(&lines, (x + 26, y + more / 2), HPos::Left);
            (x, self.top) = (x + room + 12, self.top + more);
        }
        if x > MARGIN {
            self.top += LINE + 10;
        }
    }
}
