//! What the figures rest on, and how to get them again.

use super::reading::{Case, FEW, Reading, shown};
use crate::games::Ruling;
use crate::report::page::Page;
use crate::report::wording::{counted, listed};

/// A sweep can word a ruling anew in each of its cells.
const MOST_RULINGS: usize = 80;

/// The bots of the variants, in a phrase.
pub(super) fn lineups(reading: &Reading) -> String {
    let lineup = |case: &Case| match (case.has_mixed_bots(), case.variant.rotate) {
        (false, _) => [format!("{} in every seat", case.variant.bots[0])],
        (true, true) => [format!("{}, taking turns in the seats", listed(&case.variant.bots, 6))],
        (true, false) => [format!("{}, in order of seat", listed(&case.variant.bots, 6))],
    };
    let lineups = reading.said(lineup);
    if lineups.len() <= 2 {
        return lineups.join("; ");
    }
    let bots: indexmap::IndexSet<&String> =
        reading.cases.iter().flat_map(|case| &case.variant.bots).collect();
    listed(bots, FEW)
}

fn rulings(reading: &Reading) -> Vec<String> {
    let told = |ruling: &Ruling| match &ruling.switch {
        Some((key, others)) if !others.is_empty() => {
            let others: Vec<String> = others.iter().map(shown).collect();
            format!("{} (To change it, set `setup.{key}` to {}.)", ruling.text, others.join(" or "))
        }
        _ => ruling.text.clone(),
    };
    let mut rulings = reading.said(|case| case.variant.outline.rulings.iter().map(told).collect::<Vec<_>>());
    if rulings.len() > MOST_RULINGS {
        let rest = rulings.split_off(MOST_RULINGS).len();
        rulings.push(format!("{rest} more, which differ from one variant to the next."));
    }
    rulings
}

pub(super) fn explain(reading: &Reading, page: &mut Page) {
    let results = reading.results;
    page.heading("Assumptions");
    page.text(format!(
        "Bots: {}. People may play differently, and find what these bots miss.",
        lineups(reading)
    ));
    let rulings = rulings(reading);
    if !rulings.is_empty() {
        page.text("Where the rules leave something open, it was played like this:").list(rulings);
    }

    page.heading("Method");
    let games = results.variants[0].tallies.games;
    let (version, played) = (env!("CARGO_PKG_VERSION"), counted(games, "game"));
    let paired = " Game for game, the variants meet the same luck, so a change between them is known more \
                  exactly than their own figures.";
    let (each, paired) = if reading.is_single() { ("", "") } else { (" for each variant", paired) };
    page.text(format!(
        "Norn {version} played {played} of {}{each}. The range beside a figure is its 95% interval: ranges made \
         this way hold the true figure 19 times in 20. Four times the games make a range half as wide. A shared \
         win is split.{paired}",
        results.game
    ));
    page.text(
        "The seats are fair if every seat’s whole range is fair, and unfair if some seat’s whole range is not. An \
         entry in a ranking is marked only if it differs from the average by more than chance would give any entry \
         in a list that long, and by a quarter of that average or more.",
    );
    page.text("This command gives the same figures again:");
    let options = ["--games".into(), games.to_string()];
    page.command(results.command("run").iter().chain(&options));
}
