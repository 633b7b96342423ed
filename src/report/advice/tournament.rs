use rayon::prelude::*;

use super::{MOST_TOLD, assumptions, footnote, open, played_by};
use crate::bots::BotName;
use crate::games::Narration;
use crate::report::chart::{Figure, Point};
use crate::report::page::{Block, Link, Page, shell_line};
use crate::report::replay::replay_page;
use crate::report::script::Script;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, counted, listed};
use crate::study::OutputFile;
use crate::study::advice::tournament::{Pairing, Standing, Standings, Tournament};

/// The pairings of twelve armies. A larger tournament gives commands for the rest.
const MOST_PAGES: usize = 66;

pub(crate) fn page(found: &Standings) -> Page {
    let mut page = open("Tournament", &found.basis);
    let (top, wins) = (&found.standings[0], Unit::Chance.phrase(found.standings[0].win));
    let headline = match &top.not_settled_against[..] {
        [] => format!("{} is the strongest army", top.name),
        close => format!("{} leads, but is not surely ahead of {}", top.name, listed(close, MOST_TOLD)),
    };
    page.answer(format!("{headline}: it wins {wins} of its {}.", counted(top.win.n, "game")));
    let open_orders = found.standings[1..].iter().filter(|standing| !standing.not_settled_against.is_empty());
    let open_orders: Vec<String> = open_orders
        .map(|standing| format!("{} against {}", standing.name, standing.not_settled_against[0]))
        .collect();
    if !open_orders.is_empty() {
        page.answer(format!(
            "The order is not settled for {}. More --games may settle it.",
            listed(open_orders, MOST_TOLD)
        ));
    }
    page.note(format!("{}. Ranges are 95% intervals, which cover luck alone.", played_by(&found.basis)));
    let points = found.standings.iter().map(|standing| Point::new(&standing.name, standing.win));
    let chart = Figure::ranking("standings", headline, points)
        .axes("Army", "Games won", Unit::Chance)
        .reference(0.5, "Half")
        .footnote(footnote(&found.basis, "Each army meets each other one, as often in each seat."));
    page.heading("Standings").figure(chart).table(standings(found).in_terminal());
    page.heading("Who beats whom").table(who_beats_whom(found));
    if found.variants.len() > 1 {
        page.table(by_variant(found).in_terminal());
    }
    page.heading("The armies")
        .list(found.standings.iter().map(|each| format!("{}: {}", each.name, each.army)).collect::<Vec<_>>());
    let link =
        |(index, pairing): (usize, &Pairing)| Link::new(pairing.armies.join(" against "), replay_path(index));
    page.heading("Watch a game").push(Block::Links(shown(found).map(link).collect()));
    page.text("The table of pairings has a command that tells a game of each, in either order of seats.");
    page.table(pairings(found).file_only());
    assumptions(&found.basis, &mut page);
    page.heading("Method").text(
        "A shared win counts as half. The order of two armies is settled when their 95% intervals do not overlap. \
         An army's best and worst matchups are picked from the same games that measure them, so they may look a \
         little more extreme than they are.",
    );
    page
}

fn standings(found: &Standings) -> Table {
    let columns = ["Army", "Wins", "Best against", "Wins there", "Worst against", "Wins in that"];
    let mut table = Table::new("standings", "The standings", columns);
    for Standing { name, win, matchups, .. } in &found.standings {
        let ends = [&matchups[0], &matchups[matchups.len() - 1]];
        let ends = ends
            .into_iter()
            .flat_map(|end| [end.against.as_str().into(), Cell::Figure(end.win, Unit::Chance)]);
        table.row([name.as_str().into(), Cell::Figure(*win, Unit::Chance)].into_iter().chain(ends));
    }
    table
}

fn who_beats_whom(found: &Standings) -> Table {
    let names = || found.standings.iter().map(|standing| standing.name.as_str());
    let title = "How often the army of each row beats the army of each column";
    let mut table = Table::new("who-beats-whom", title, ["Army"].into_iter().chain(names()));
    for standing in &found.standings {
        let against = |name| {
            standing.matchups.iter().find(|matchup| matchup.against == name).map(|matchup| matchup.win)
        };
        let cells = names().map(|name| Cell::figure(against(name), Unit::Chance));
        table.row([standing.name.as_str().into()].into_iter().chain(cells));
    }
    table
}

fn by_variant(found: &Standings) -> Table {
    let columns = ["Army"].into_iter().chain(found.variants.iter().map(String::as_str));
    let mut table = Table::new("by-variant", "Each army's wins in each variant", columns);
    for standing in &found.standings {
        let cells = standing.by_variant.iter().map(|&wins| Cell::Figure(wins, Unit::Chance));
        table.row([standing.name.as_str().into()].into_iter().chain(cells));
    }
    table
}

fn pairings(found: &Standings) -> Table {
    let columns = ["Variant", "Player 1", "Player 2", "Player 1 wins", "Replay"];
    let mut table = Table::new("pairings", "Every pairing", columns);
    for Pairing { variant, armies, wins, replay, .. } in &found.pairings {
        let names = [variant, &armies[0], &armies[1]].map(|name| name.as_str().into());
        table.row(names.into_iter().chain([Cell::Figure(wins[0], Unit::Chance), shell_line(replay).into()]));
    }
    table
}

/// The pairings that get a page: each two armies once, in the first variant.
fn shown(found: &Standings) -> impl Iterator<Item = (usize, &Pairing)> {
    // Search bots and users' programs play only the games that were asked for.
    let most = if found.basis.bots.iter().any(|bot| BotName::parse(bot).is_slow()) { 0 } else { MOST_PAGES };
    let is_shown =
        |(_, pairing): &(usize, &Pairing)| matches!(pairing.places, (0, [first, second]) if first < second);
    found.pairings.iter().enumerate().filter(is_shown).take(most)
}

fn replay_path(index: usize) -> [String; 2] {
    ["replays".into(), format!("pairing-{}.html", index + 1)]
}

/// The pages that [`page`] links to. Their games are played again.
pub(crate) fn replay_files(tournament: &Tournament<'_>, found: &Standings) -> Vec<OutputFile> {
    let (title, seed) = (&found.basis.title, found.basis.seed);
    let file = |(index, pairing): (usize, &Pairing)| {
        let variant = tournament.variant(pairing.places).expect("it has just been played");
        let mut script = Script::default();
        variant.game.narrate(Narration::Page, seed, pairing.first_game, &mut |event| script.push(event));
        OutputFile::new(
            replay_path(index).join("/"),
            replay_page(title, &variant, seed, pairing.first_game, script),
        )
    };
    shown(found).collect::<Vec<_>>().into_par_iter().map(file).collect()
}
