//! What the figures rest on, and how to get them again.

use indexmap::IndexSet;

use super::reading::{Case, FEW, Reading, shown};
use crate::games::Ruling;
use crate::input::Key;
use crate::report::{Page, Unit, counted, listed};

/// A sweep can word a ruling anew in each of its cells.
const MOST_RULINGS: usize = 80;

/// The small print under the answers.
pub(super) fn note(reading: &Reading, page: &mut Page) {
    let fair = &reading.results.fair;
    let shares = match fair.shares.as_slice() {
        [] => "an equal share".into(),
        shares => format!("its share ({})", listed(shares.iter().map(|&share| Unit::Chance.exact(share)), 6)),
    };
    let within = Unit::Number.exact(fair.within * 100.0);
    page.note(format!(
        "Ranges in brackets are 95% intervals. Fair means that each seat wins within {within} percentage points of {shares}."
    ));
    page.note(games_and_bots(reading) + &rulings_in_brief(reading));
}

fn games_and_bots(reading: &Reading) -> String {
    let games = counted(reading.cases[0].variant.tallies.games, "game");
    format!("From {games}{}. {}", if reading.is_single() { "" } else { " of each variant" }, bots(reading))
}

fn bots(reading: &Reading) -> String {
    let lineup = |case: &Case| match (case.has_mixed_bots(), case.variant.rotate) {
        (false, _) => [format!("{} in every seat", case.variant.bots[0])],
        (true, true) => [format!("{}, taking turns in the seats", listed(&case.variant.bots, 6))],
        (true, false) => [format!("{}, in order of seat", listed(&case.variant.bots, 6))],
    };
    let mut lineups = reading.said(lineup);
    if lineups.len() > FEW + 1 {
        let rest = lineups.split_off(FEW).len();
        lineups.push(format!("and {rest} more"));
    }
    format!("Bots: {}.", lineups.join("; "))
}

fn rulings_in_brief(reading: &Reading) -> String {
    let all = || reading.cases.iter().flat_map(|case| &case.variant.outline.rulings);
    let texts: IndexSet<&str> = all().map(|ruling| ruling.text.as_str()).collect();
    let keys: IndexSet<&String> = all().filter_map(|ruling| Some(&ruling.switch.as_ref()?.0)).collect();
    match texts.len() {
        0 => String::new(),
        1 | 2 => format!(" Rulings: {}", Vec::from_iter(texts).join(" ")),
        many if keys.is_empty() => {
            format!(" It rests on {many} rulings, listed under Assumptions. The first: {}", texts[0])
        }
        many => {
            format!(" It rests on {many} rulings, listed under Assumptions, such as {}.", listed(keys, FEW))
        }
    }
}

fn rulings(reading: &Reading) -> Vec<String> {
    let told = |ruling: &Ruling| match &ruling.switch {
        Some((key, others)) if !others.is_empty() => {
            let others: Vec<String> = others.iter().map(shown).collect();
            format!("{} (To change it, set setup.{key} to {}.)", ruling.text, others.join(" or "))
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

/// The settings in which each of the first variants differs from the study's first.
fn differences(reading: &Reading) -> Vec<String> {
    let settings = |case: &Case| Key::default().leaves(&case.variant.setup);
    let first = &reading.cases[0];
    let (base, cell) = (settings(first), &first.variant.swept);
    let others = reading.cases[1..].iter().filter(|case| case.variant.swept == *cell).take(3 * FEW);
    let told = others.filter_map(|case| {
        let changed = settings(case).into_iter().filter(|setting| !base.contains(setting));
        let changed = listed(changed.map(|(key, value)| format!("{key} = {}", shown(&value))), FEW);
        (!changed.is_empty()).then(|| format!("“{}” has {changed}.", case.variant.family))
    });
    told.collect()
}

pub(super) fn explain(reading: &Reading, page: &mut Page) {
    let results = reading.results;
    page.heading("Assumptions");
    page.text(format!("{} People may play differently, and find what these bots miss.", bots(reading)));
    let rulings = rulings(reading);
    if !rulings.is_empty() {
        page.text("Where the rules leave something open, it was played like this:").list(rulings);
    }
    let differences = differences(reading);
    if !differences.is_empty() {
        page.text(format!("How the variants differ from “{}”:", results.variants[0].family))
            .list(differences);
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
        "A variant is balanced if every seat’s whole range is fair, and unbalanced if some seat’s whole range is \
         not. An entry in a ranking stands out only if it differs from the average by more than chance would give \
         any entry in a list that long.",
    );
    page.text("This command gives the same figures again:");
    let options = ["--games".into(), games.to_string()];
    page.command(results.command("run").iter().chain(&options));
}
