//! What to change, if the seats are unfair.

use super::army_choices::ArmyChoices;
use super::description::differences;
use super::first_screen::Question;
use super::reading::{Case, Reading, extremes, seat_wins};
use super::wins::{shares_in_brief, unfairness};
use crate::games::{ArmyChoice, Lever};
use crate::report::brief::{Neighbours, Purpose};
use crate::report::page::Page;
use crate::report::wording::{Unit, count, listed, uncapitalised};
use crate::study::Balance;

/// The games that the suggested search gives each setting, at most.
const TUNING_GAMES: u64 = 10_000;
/// With more seats, the search helps only the weakest, since each key multiplies its games.
const MOST_SEATS_TUNED: usize = 3;

/// Returns the `tune` reports that it took the change from, each with what to call its link.
pub(super) fn advise<'n>(
    reading: &Reading,
    choices: &ArmyChoices,
    neighbours: &'n Neighbours,
    page: &mut Page,
) -> Vec<(&'static str, &'n str)> {
    let focus = reading.focus();
    let best = choices.best().filter(|best| best.variant != focus.variant.fingerprint);
    let unfair = best.filter(|best| best.balance == Balance::Unbalanced);
    let Some((folder, fix)) = unfair.and_then(|best| tuned(reading, &best.variant, neighbours)) else {
        let folder = advise_on_focus(reading, neighbours, page);
        return folder.map(|folder| ("The search for that change", folder)).into_iter().collect();
    };
    // Players bring good armies, so the change for those comes first.
    let with = |choice: ArmyChoice, fix: &str| format!("With {}: {}", choice.words(), uncapitalised(fix));
    page.change(with(ArmyChoice::Best, fix));
    let mut sources = vec![("The search with the best armies", folder)];
    if let Some(choice) = focus.about().army_choice
        && let Some((folder, fix)) = tuned(reading, &focus.variant.fingerprint, neighbours)
    {
        page.change(with(choice, fix));
        sources.push(("The search with these armies", folder));
    }
    sources
}

/// Returns the folder of the `tune` report that it took the change from, if any.
fn advise_on_focus<'n>(reading: &Reading, neighbours: &'n Neighbours, page: &mut Page) -> Option<&'n str> {
    let (focus, question) = (reading.focus(), Question::of(reading));
    // Uneven wins between different bots or armies are the answer, and no fault of the game's.
    let armies = &focus.about().armies;
    if question == Question::Bots || armies.iter().any(|army| *army != armies[0]) {
        return None;
    }
    let place = if focus.index == 0 { String::new() } else { format!(" in {}", focus.quoted()) };
    match (focus.verdict.balance, focus.verdict.games_to_settle) {
        (Balance::Unbalanced, _) => {}
        (Balance::TooFewGames, Some(games)) if question == Question::Seats => {
            page.change(format!(
                "Nothing yet. About {} games would show whether the seats are fair.",
                count(games)
            ));
            page.change_command(reading.results.command("run").into_iter().chain(games_option(games)));
            return None;
        }
        _ => return None,
    }
    if let Some((folder, fix)) = tuned(reading, &focus.variant.fingerprint, neighbours) {
        page.change(fix);
        return Some(folder);
    }
    if let Some(fair) = fairest_alternative(reading) {
        let settings = if fair.variant.swept.is_empty() { differences(focus, fair) } else { None };
        let settings = settings.map_or(String::new(), |settings| format!(" ({settings})"));
        page.change(format!(
            "Play it as in {}{settings}, which is fair. {}",
            fair.quoted(),
            shares_in_brief(fair)
        ));
        return None;
    }
    let share = |seat: usize| reading.results.fair.share(seat - 1, focus.seats());
    let wins = focus.wins();
    let ((weakest, _), (strongest, _)) = extremes(&wins, |(seat, win)| win.mean - share(seat))?;
    let is_helped =
        |seat: usize| if wins.len() > MOST_SEATS_TUNED { seat == weakest } else { seat != strongest };
    let settings = focus.about().settings.iter();
    let levers: Vec<(&String, &Lever)> = settings
        .filter_map(|setting| Some((&setting.key, setting.lever.as_ref()?)))
        .filter(|(_, lever)| is_helped(lever.seat) && lever.range[0] < lever.range[1])
        .collect();
    if levers.iter().all(|(_, lever)| lever.seat != weakest) {
        page.change(format!(
            "Player {weakest} needs help{place}. Try a rule that favours that seat as a `[[variant]]` of this study."
        ));
        return None;
    }
    let names = listed(levers.iter().map(|(key, _)| focus.setting_name(key)), MOST_SEATS_TUNED);
    page.change(format!("Raise {names}{place}. This command finds by how much:"));
    let mut words = reading.results.command("tune");
    if reading.cases[0].variant.family != focus.variant.family {
        words.extend(["--variant".into(), focus.variant.family.clone()]);
    }
    // `tune` leaves the sweep out, so the cell is set by hand.
    let cell = focus.variant.swept.iter().filter(|(key, _)| levers.iter().all(|lever| lever.0 != *key));
    words.extend(cell.flat_map(|(key, value)| ["--set".into(), format!("{key}={value}")]));
    words.extend(games_option(focus.variant.tallies.games.min(TUNING_GAMES)));
    for (key, Lever { seat, range: [low, high], .. }) in levers {
        let target = format!("{}={}", seat_wins(*seat), Unit::Number.exact(share(*seat)));
        words.extend(["--vary".into(), format!("{key}={low}..{high}"), "--target".into(), target]);
    }
    page.change_command(words);
    None
}

fn games_option(games: u64) -> [String; 2] {
    ["--games".into(), games.to_string()]
}

/// A search of the variant with this fingerprint whose confirmed shares are all fair.
fn tuned<'n>(reading: &Reading, fingerprint: &str, neighbours: &'n Neighbours) -> Option<(&'n str, &'n str)> {
    let (focus, fair) = (reading.focus(), &reading.results.fair);
    let is_fair = |&(seat, share): &(usize, f64)| {
        (share - fair.share(seat.saturating_sub(1), focus.seats())).abs() <= fair.within
    };
    neighbours.briefs.iter().find_map(|(folder, brief)| match &brief.purpose {
        Purpose::Tune { variant, shares, fix } if variant == fingerprint => {
            (!shares.is_empty() && shares.iter().all(is_fair)).then_some((&**folder, &**fix))
        }
        _ => None,
    })
}

/// The fairest variant that is fair, has no caution against it, and is not the study's baseline. Its players must
/// play and pick their armies as the focus's do, since a designer cannot change that.
fn fairest_alternative<'a>(reading: &'a Reading) -> Option<&'a Case<'a>> {
    let focus = reading.focus();
    let is_offered = |case: &&Case| {
        let is_baseline = case.variant.baseline.is_none();
        !is_baseline
            && !case.is_undermined()
            && case.verdict.balance == Balance::Balanced
            && case.variant.bots == focus.variant.bots
            && case.about().army_choice == focus.about().army_choice
    };
    let offered: Vec<&Case> = reading.cases.iter().filter(is_offered).collect();
    Some(extremes(&offered, unfairness)?.0)
}
