//! One game as a page that steps through it.

use indexmap::IndexSet;
use maud::{PreEscaped, html};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::chart::COLOURS;
use super::count;
use super::html::document;
use crate::games::{MOST_SCENES, Scene, Told};
use crate::study::{GameId, OutputFile, Plan, Results, Variant};

/// The pages that the report of `results` links to. Their games are played again.
pub(crate) fn replay_files(plan: &Plan, results: &Results) -> Vec<OutputFile> {
    let page = |id: GameId| {
        let variant = &plan.variants[id.variant];
        let (events, _) = variant.fixture.replay_up_to(MOST_SCENES, results.seed, id.game);
        OutputFile::new(id.file(), replay_page(&results.title, variant, results.seed, id.game, &events))
    };
    Vec::from_iter(results.replayed()).into_par_iter().map(page).collect()
}

/// The page of game number `game`, which went as `events` tell.
pub(crate) fn replay_page(title: &str, variant: &Variant, seed: u64, game: u64, events: &[Told]) -> String {
    let shown = &events[..events.len().min(MOST_SCENES)];
    let mut pool = Pool::default();
    let scenes = pool.add_scenes(shown.iter().map(|told| &told.scene));
    let step = |(told, scene): (&Told, usize)| json!([told.text, u8::from(told.heading), scene]);
    let steps: Vec<Value> = shown.iter().zip(scenes).map(step).collect();
    let mut board = variant.fixture.board();
    board.iter_mut().flat_map(|board| &mut board.tiles).for_each(|tile| tile.metric = None);
    let board = pool.add(&json!(board));
    let colours = COLOURS.map(|colour| format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2));
    let pool = Vec::from_iter(pool.0).join(",");
    let data = format!(
        r#"{{"colours":{},"board":{board},"steps":{},"pool":[{pool}]}}"#,
        json!(colours),
        json!(steps)
    );

    let lineup = variant.fixture.lineup();
    let mut bots = lineup.bots.clone();
    bots.rotate_right(lineup.shift(game));
    let alike = bots.iter().all(|bot| *bot == bots[0]);
    let bots = if alike {
        format!("{} in every seat", bots[0])
    } else {
        format!("{}, in order of seat", bots.join(", "))
    };
    let buttons = [
        ("first", "Start", "Home"),
        ("earlier", "«", "Previous heading: Page Up"),
        ("back", "‹ Back", "Left arrow"),
        ("play", "Play", "Space"),
        ("next", "Next ›", "Right arrow"),
        ("later", "»", "Next heading: Page Down"),
        ("last", "End", "End"),
    ];
    let body = html! {
        h1 { (title) }
        p.note { "Game " (game) " of “" (variant.name) "”, seed " (seed) ". Bots: " (bots) "." }
        @for caveat in variant.fixture.outline().caveats { p.warning { (caveat) } }
        @if shown.len() < events.len() {
            p.warning {
                "This page has the first " (count(shown.len() as u64)) " of the game’s events. "
                "Without --html, norn replay tells them all."
            }
        }
        noscript { p.warning { "This page needs JavaScript to step through the game." } }
        #controls {
            nav {
                @for (id, face, hint) in buttons { button type="button" id=(id) title=(hint) { (face) } }
                input #slider type="range" min="1" value="1" aria-label="Step";
                small #place {}
            }
            p #told aria-live="polite" {}
        }
        #stage { #board {} #side { #dice {} #panels {} } }
        ol #log {}
        p.note { "Keys: ← and → step, Page Up and Page Down jump, Home and End go to the ends, and Space plays." }
        // No `<` is left that could end the script early.
        script #game type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
    };
    document(title, include_str!("assets/replay.css"), &body, include_str!("assets/replay.js"))
}

/// Every distinct JSON value once, with the members of lists and objects replaced by their places here.
/// Little changes from one scene to the next, so this keeps the page small.
#[derive(Default)]
struct Pool(IndexSet<String>);

impl Pool {
    /// The place of each scene.
    fn add_scenes<'a>(&mut self, scenes: impl Iterator<Item = &'a Scene>) -> Vec<usize> {
        let mut before: (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = Default::default();
        let add = |scene: &'a Scene| {
            let flat = json!({
                "pieces": self.add_list(&scene.pieces, &mut before.0),
                "arrows": self.add_list(&scene.arrows, &mut before.1),
                "dice": self.add_list(&scene.dice, &mut before.2),
                "panels": self.add_list(&scene.panels, &mut before.3),
            });
            self.0.insert_full(flat.to_string()).0
        };
        scenes.map(add).collect()
    }

    /// `before` has the last scene's items with their places, so that only what changed is written out.
    fn add_list<'a, T: PartialEq + Serialize>(
        &mut self,
        items: &'a [T],
        before: &mut Vec<(&'a T, usize)>,
    ) -> usize {
        let place = |(index, item): (usize, &'a T)| {
            let same = before.iter().skip(index).find(|(earlier, _)| *earlier == item);
            (item, same.map_or_else(|| self.add(&json!(item)), |&(_, place)| place))
        };
        *before = items.iter().enumerate().map(place).collect();
        let places: Vec<usize> = before.iter().map(|&(_, place)| place).collect();
        self.0.insert_full(serde_json::to_string(&places).expect("numbers are JSON")).0
    }

    fn add(&mut self, value: &Value) -> usize {
        let is_default = |value: &Value| matches!(value, Value::Null | Value::Bool(false)) || *value == "";
        let flat: Value = match value {
            Value::Array(items) => items.iter().map(|item| self.add(item)).collect(),
            Value::Object(fields) => {
                let set = fields.iter().filter(|(_, field)| !is_default(field));
                set.map(|(name, field)| (name.clone(), Value::from(self.add(field)))).collect()
            }
            // Coordinates need no more than hundredths.
            Value::Number(number) if number.is_f64() => {
                json!(number.as_f64().map(|n| (n * 100.0).round() / 100.0))
            }
            _ => value.clone(),
        };
        self.0.insert_full(flat.to_string()).0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_two_scenes_share_is_kept_once() {
        let mut pool = Pool::default();
        let places =
            [json!(["a", { "b": 1.234, "c": false }]), json!([{ "b": 1.23 }])].map(|scene| pool.add(&scene));
        assert_eq!(places, [3, 4]);
        assert_eq!(Vec::from_iter(pool.0), [r#""a""#, "1.23", r#"{"b":1}"#, "[0,2]", "[2]"]);
    }
}
