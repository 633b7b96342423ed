//! The armies that a search found for the seats set to `"best"`.

use super::reading::{Case, FEW, Reading};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, counted, listed};
use crate::study::{FoundArmies, Method};

fn searched<'a>(reading: &'a Reading) -> impl Iterator<Item = (&'a Case<'a>, &'a FoundArmies)> {
    reading.cases.iter().filter_map(|case| Some((case, case.variant.armies.as_ref()?)))
}

/// What each searched seat brings, and how much a better army could still change.
pub(super) fn tell(reading: &Reading, page: &mut Page) {
    for (case, found) in searched(reading).take(FEW) {
        let brings =
            (1..).zip(&found.seats).filter(|(_, seat)| seat.kind == "best").map(|(number, seat)| match &seat
                .mix[..]
            {
                [only] => format!("Player {number} brings {}.", only.army),
                mix => format!(
                    "Player {number} mixes {} armies, most often ({:.0}%) {}.",
                    mix.len(),
                    100.0 * mix[0].share,
                    mix[0].army
                ),
            });
        let sentences: Vec<String> = brings.chain(doubts(found)).collect();
        page.answer(reading.about(case, &sentences.join(" ")));
    }
}

/// The army that each searched seat of the focus brings most often.
pub(super) fn tell_in_brief(reading: &Reading, page: &mut Page) {
    let Some(found) = &reading.focus().variant.armies else { return };
    let searched = (1..).zip(&found.seats).filter(|(_, seat)| seat.kind == "best");
    let told = searched.filter_map(|(number, seat)| {
        let often = if seat.mix.len() > 1 { " most often" } else { "" };
        Some(format!("Player {number}{often} brings {}.", seat.mix.first()?.army))
    });
    page.answer(told.collect::<Vec<_>>().join(" "));
}

fn doubts(found: &FoundArmies) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some((seat, gain)) = found.gain_left() {
        let (player, amount) = (seat + 1, Unit::Chance.difference().phrase(gain));
        sentences.push(format!("The best reply that was found changes Player {player}'s wins by {amount}."));
        if gain.low > found.search.gain {
            sentences.push("So the search has not settled, and the verdict could move that far.".into());
        }
    }
    if let Some(first) = found.search.starts.first() {
        let spread = |seat: usize| {
            let shares = || found.search.starts.iter().map(move |wins| 100.0 * wins[seat].mean);
            let (least, most) = (shares().fold(100.0, f64::min), shares().fold(0.0, f64::max));
            format!("Player {} {least:.0}% to {most:.0}%", seat + 1)
        };
        let (starts, spreads) =
            (found.search.starts.len(), listed((0..first.len()).map(spread), first.len()));
        sentences.push(format!("Searches from {starts} starts gave {spreads}."));
    }
    sentences.push("A better army may exist.".into());
    sentences
}

pub(super) fn tabulate(reading: &Reading, page: &mut Page) {
    let Some((_, first)) = searched(reading).next() else { return };
    let mut table = Table::new(
        "best-armies",
        "The armies that each seat brings",
        ["Variant", "Seat", "Share of games", "Army"],
    );
    for (case, found) in searched(reading) {
        for (number, seat) in (1..).zip(&found.seats) {
            for army in &seat.mix {
                let (seat, share) = (format!("Player {number}"), Cell::Exact(army.share, Unit::Chance));
                table.row([case.name.as_str().into(), seat.into(), share, army.army.as_str().into()]);
            }
        }
    }
    let how = match first.search.method {
        Method::Counter => {
            "It bred armies against what the other seats bring, and kept the winner of a knockout."
        }
        Method::DoubleOracle => {
            "It solved the game between the armies found so far, added each seat's best reply, and went on until \
             no reply gained much or its games ran out."
        }
        Method::FictitiousPlay => {
            "Each seat in turn found its best reply to all that the others had brought. With three or more seats \
             the result can depend on the start, and the start that left the least to gain is the one played here."
        }
    };
    let games = counted(searched(reading).map(|(_, found)| found.search.games).sum(), "game");
    page.heading("The best armies").table(table).text(format!(
        "The search played {games} with {} bots. {how} The figures of this report are from other games, with the \
         study's own bots. To search longer, raise setup.search.games.",
        first.search.bots
    ));
}
