//! One game as a page that steps through it.

use maud::{PreEscaped, html};
use rayon::prelude::*;

use super::chart::COLOURS;
use super::page::{document, prose};
use super::script::Script;
use super::wording::count;
use crate::games::{MOST_SCENES, Narration};
use crate::study::{GameId, OutputFile, Plan, Results, Variant};

/// The pages that the report of `results` links to. Their games are played again.
pub(crate) fn replay_files(plan: &Plan, results: &Results) -> Vec<OutputFile> {
    let page = |id: GameId| {
        let planned = &plan.variants[id.variant];
        let found = results.variants[id.variant].armies.as_ref();
        let armed = found.map(|found| planned.with_armies(found).expect("it has just been played with them"));
        let variant = armed.as_ref().unwrap_or(planned);
        let mut script = Script::default();
        variant.game.narrate(Narration::Page, results.seed, id.game, &mut |told| script.push(told));
        OutputFile::new(id.file(), replay_page(&results.title, variant, results.seed, id.game, script))
    };
    Vec::from_iter(results.replayed()).into_par_iter().map(page).collect()
}

/// The page of game number `game`, which went as `script` tells.
pub(crate) fn replay_page(
    title: &str,
    variant: &Variant,
    seed: u64,
    game: u64,
    mut script: Script,
) -> String {
    script.board = variant.game.board();
    script.board.iter_mut().flat_map(|board| &mut board.tiles).for_each(|tile| tile.metric = None);
    script.colours =
        COLOURS.map(|colour| format!("#{:02x}{:02x}{:02x}", colour.0, colour.1, colour.2)).into();
    let data = script.to_json();

    let lineup = variant.game.lineup();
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
    let caveats = variant.game.outline().caveats.join(" ");
    let body = html! {
        h1 { (title) }
        p.note { "Game " (game) " of “" (variant.name) "”, seed " (seed) ". Bots: " (bots) "." }
        @if !caveats.is_empty() { p.warning { (prose(&caveats)) } }
        @if script.is_cut {
            p.warning {
                "This page has the first " (count(MOST_SCENES as u64)) " of the game’s events. "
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
            p #now { span #where {} " " span #told aria-live="polite" {} }
        }
        #chances {}
        #stage { #board { p #named {} } #side { #dice {} #branches {} #panels {} } ol #log {} }
        p.note { "Keys: ← and → step, Page Up and Page Down jump, Home and End go to the ends, and Space plays. The address names the step." }
        // No `<` is left that could end the script early.
        script #game type="application/json" { (PreEscaped(data.replace('<', "\\u003c"))) }
    };
    document(title, include_str!("assets/replay.css"), &body, include_str!("assets/replay.js"))
}
