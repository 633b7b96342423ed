//! A game as the data that `assets/replay.js` steps through.

use std::io;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::ser::Formatter;

use crate::engine::Seat;
use crate::games::{Branch, Diagram, MOST_SCENES, Panel, Piece, ReplayEvent, Row, Token};

/// Little changes from one scene to the next, so each piece, panel, row and token is kept once, and the
/// others name it by its place.
#[derive(Default, Serialize)]
pub(crate) struct Script {
    pub(super) colours: Vec<String>,
    pub(super) board: Option<Diagram>,
    steps: Vec<Step>,
    pieces: Vec<Piece>,
    panels: Vec<PanelPlaces>,
    rows: IndexSet<(String, Places)>,
    tokens: IndexSet<Token>,
    /// Each seat's chance to win in percent, after each step at which it changed.
    chances: Vec<(usize, Vec<u8>)>,
    /// The other side of each swing, by its step.
    branches: Vec<(usize, Branch)>,
    /// The steps that links can name.
    moments: Vec<(&'static str, usize)>,
    /// How the game ended, as a branch tells it.
    ending: String,
    /// Whether the game had more than [`MOST_SCENES`] events.
    #[serde(skip)]
    pub(super) is_cut: bool,
}

/// An event's text and its level of heading (2 for a round), and then its scene's pieces, arrows, dice and panels.
#[derive(Serialize)]
struct Step(String, u8, Places, Vec<[[f32; 2]; 2]>, Places, Places);

type Places = Box<[usize]>;

/// A panel's title, seat, light and meter, and the places of its rows.
#[derive(PartialEq, Serialize)]
struct PanelPlaces(String, Option<Seat>, bool, Option<[f32; 2]>, Places);

impl FromIterator<ReplayEvent> for Script {
    fn from_iter<I: IntoIterator<Item = ReplayEvent>>(events: I) -> Self {
        let mut script = Self::default();
        events.into_iter().for_each(|told| script.push(told));
        script
    }
}

impl Script {
    pub fn push(&mut self, ReplayEvent { kind, text, heading, scene, notes, .. }: ReplayEvent) {
        if self.steps.len() == MOST_SCENES {
            self.is_cut = true;
            return;
        }
        let step = self.steps.len();
        let percents: Vec<u8> = notes.chances.iter().map(|chance| (100.0 * chance).round() as u8).collect();
        if !percents.is_empty()
            && (kind == "end" || self.chances.last().is_none_or(|last| last.1 != percents))
        {
            // They were worked out before this event, and so show what the step before it did.
            self.chances.push((if kind == "end" { step } else { step.saturating_sub(1) }, percents));
        }
        self.branches.extend(notes.branch.map(|branch| (step, branch)));
        self.moments.extend(notes.moments);
        if let Some(score) = notes.score {
            self.ending = format!("{text} {score}");
        }
        let level = u8::from(heading) + u8::from(heading && kind == "round");
        let recent = || self.steps.iter().rev().take(RECENT);
        let known_pieces: Vec<usize> = recent().flat_map(|step| step.2.iter().copied()).collect();
        let known_panels: Vec<usize> = recent().flat_map(|step| step.5.iter().copied()).collect();
        let pieces =
            scene.pieces.into_iter().map(|piece| place(piece, &mut self.pieces, &known_pieces)).collect();
        let dice = scene.dice.into_iter().map(|row| self.row(row)).collect();
        let panel = |Panel { title, seat, lit, meter, rows }| {
            let rows = rows.into_iter().map(|row| self.row(row)).collect();
            place(PanelPlaces(title, seat, lit, meter, rows), &mut self.panels, &known_panels)
        };
        let panels = scene.panels.into_iter().map(panel).collect();
        self.steps.push(Step(text, level, pieces, scene.arrows, dice, panels));
    }

    fn row(&mut self, row: Row) -> usize {
        let tokens = row.tokens.into_iter().map(|token| self.tokens.insert_full(token).0).collect();
        self.rows.insert_full((row.label, tokens)).0
    }

    pub fn to_json(&self) -> String {
        let mut json = Vec::new();
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut json, Hundredths))
            .expect("every key is a string");
        String::from_utf8(json).expect("JSON is text")
    }
}

/// How many scenes back a piece or a panel is looked for.
const RECENT: usize = 8;

/// The place of `item` in `all`. It is added unless it is at one of the `likely` places.
fn place<T: PartialEq>(item: T, all: &mut Vec<T>, likely: &[usize]) -> usize {
    likely.iter().copied().find(|&place| all[place] == item).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}

/// Coordinates need no more digits.
struct Hundredths;

impl Formatter for Hundredths {
    fn write_f32<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        self.write_f64(writer, (f64::from(value) * 100.0).round() / 100.0)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::games::Scene;

    #[test]
    fn what_scenes_share_is_kept_once() {
        let told = |x: f32, card: &str| {
            let mut scene = Scene::default().panel(Panel::new("Hand").row("", ["Axe", card].map(Token::new)));
            scene.pieces.extend([0.0, x].map(|x| Piece { at: vec![[x, 0.0]], ..Piece::default() }));
            ReplayEvent { scene, ..ReplayEvent::new("move", "") }
        };
        let events = [told(1.234, "Bow"), told(2.0, "Bow"), told(1.234, "Axe")];
        let script: Value = serde_json::from_str(&Script::from_iter(events).to_json()).unwrap();
        let steps =
            json!([["", 0, [0, 1], [], [], [0]], ["", 0, [0, 2], [], [], [0]], ["", 0, [0, 1], [], [], [1]]]);
        assert_eq!((&script["steps"], &script["rows"]), (&steps, &json!([["", [0, 1]], ["", [0, 0]]])));
        assert_eq!(script["pieces"][1]["at"], json!([[1.23, 0.0]]));
    }
}
