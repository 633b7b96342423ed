use serde::{Deserialize, Serialize};

/// A board seen from above, in units of about one space, with `y` running down.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Diagram {
    /// The stem of its files.
    pub(crate) name: String,
    /// What it shows.
    pub(crate) title: String,
    /// What the shading measures, if any tile has a metric.
    pub(crate) figure_axis: String,
    /// The spaces, drawn in order.
    pub(crate) tiles: Vec<Tile>,
    /// Walls and borders, drawn over the tiles.
    pub(crate) strokes: Vec<Stroke>,
    /// Small texts outside the tiles, such as row and column numbers.
    pub(crate) labels: Vec<([f32; 2], String)>,
    /// What each colour means.
    pub(crate) legend: Vec<(Colour, String)>,
}

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// One polygon of a diagram.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tile {
    /// Its outline.
    pub corners: Vec<[f32; 2]>,
    /// Its colour, unless it is shaded by a metric.
    pub fill: Colour,
    /// A few characters for its centre.
    pub text: String,
    /// What it is called in the diagram's table.
    pub name: String,
    /// The metric that shades it.
    pub metric: Option<String>,
}

/// A line of a diagram.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Stroke {
    /// Its two ends.
    pub ends: [[f32; 2]; 2],
    /// Its colour.
    pub colour: Colour,
    /// Its width, in the diagram's units.
    pub width: f32,
}
