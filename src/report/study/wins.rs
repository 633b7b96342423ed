//! Who wins: the verdicts, and the chart of wins by seat.

use indexmap::IndexMap;

use super::reading::{Case, FEW, Reading, extremes, seat_wins};
use crate::games::ArmyChoice;
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::{Badge, Page};
use crate::report::wording::{Unit, count, listed};
use crate::stats::{Estimate, widening};
use crate::study::Balance;

/// Up to this many variants each get their own verdict.
const MOST_VERDICTS: usize = 6;
/// Fair seats can still differ. From this ratio between their wins, the answer says so.
const NOTABLE_RATIO: f64 = 1.1;

/// The verdict on the focus's seats. If they are what the study asks about, also what the other variants do to them.
pub(super) fn tell_in_brief(reading: &Reading, is_asked: bool, page: &mut Page) {
    let (focus, shares) = (reading.focus(), shares_in_brief(reading.focus()));
    let is_named = !reading.is_single() && shares.starts_with("Player");
    let shares = match is_named {
        true if focus.name == "as printed" => format!("As printed, {shares}"),
        true if reading.has_printed_values(focus) => format!("At the printed values, {shares}"),
        true => format!("In {}, {shares}", focus.quoted()),
        false => reading.about(focus, &shares),
    };
    let shares = match focus.about().army_choice.filter(|&choice| choice != ArmyChoice::Random) {
        Some(choice) => format!("With {}: {shares}", choice.words()),
        None => shares,
    };
    let sentences = [Some(shares), still_ahead(reading, focus), other_variants(reading).filter(|_| is_asked)];
    page.verdict(
        Some(Badge(focus.verdict.balance)),
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
    );
}

pub(super) fn shares_in_brief(case: &Case) -> String {
    let (mut wins, percent) = (case.wins(), |win| Unit::Chance.rounded(win));
    // Two shares that both end in a half would round to 101% together.
    if let [(_, first), (_, second)] = &mut wins[..]
        && (first.mean + second.mean - 1.0).abs() < 1e-9
    {
        (first.mean, second.mean) = (first.mean + 1e-7, second.mean - 1e-7);
    }
    match extremes(&wins, |(_, win)| win.mean) {
        _ if case.verdict.gap.is_none() => "No game was finished.".into(),
        Some(((last, least), (first, most))) if wins.len() > 3 && first != last => {
            format!(
                "Player {first} wins most, {}, and Player {last} least, {}.",
                percent(most),
                percent(least)
            )
        }
        _ => {
            let told = |&(seat, win): &(usize, Estimate)| match seat {
                1 => format!("Player 1 wins {} of games", percent(win)),
                _ => format!("Player {seat} wins {}", percent(win)),
            };
            listed(wins.iter().map(told), 6) + "."
        }
    }
}

/// How much more often the best seat wins than the worst, where both pass as fair.
fn still_ahead(reading: &Reading, case: &Case) -> Option<String> {
    let ((last, least), (first, most)) = extremes(&case.wins(), |(_, win)| win.mean)?;
    let ratio = most.mean / least.mean;
    let is_fair = case.verdict.balance == Balance::Balanced && reading.results.fair.shares.is_empty();
    if !is_fair || !ratio.is_finite() || ratio < NOTABLE_RATIO || most.low <= least.high {
        return None;
    }
    let fractions = [(0.2, "a fifth"), (0.25, "a quarter"), (1.0 / 3.0, "a third"), (0.5, "half")];
    let near = fractions.into_iter().find(|(fraction, _)| (ratio - 1.0 - fraction).abs() < 0.025);
    let more = near.map_or(format!("{:.0}%", 100.0 * (ratio - 1.0)), |(_, words)| words.into());
    Some(format!("Player {first} still wins {more} more often than Player {last}."))
}

/// The other variants in a sentence: the share of the focus's furthest seat in each of a few, or else a count.
pub(super) fn other_variants(reading: &Reading) -> Option<String> {
    let (focus, all) = (reading.focus(), reading.cases.len());
    let seat = focus.verdict.furthest_seat;
    let found = reading.measuring(&seat_wins(seat));
    let told = |(case, win): (&Case, Estimate)| format!("{} in {}", Unit::Chance.rounded(win), case.quoted());
    if all <= FEW {
        let others: Vec<String> =
            found.into_iter().filter(|own| own.0.index != focus.index).map(told).collect();
        return (!others.is_empty()).then(|| format!("Player {seat} wins {}.", listed(others, FEW)));
    }
    let with = |balance: Balance| reading.cases.iter().filter(|case| case.verdict.balance == balance).count();
    let verdicts =
        [(Balance::Balanced, "fair"), (Balance::Unbalanced, "unfair"), (Balance::TooFewGames, "undecided")];
    let counts = verdicts.into_iter().filter(|verdict| with(verdict.0) > 0);
    let counts = listed(counts.map(|(balance, word)| format!("{word} in {}", with(balance))), FEW);
    let alike: Vec<_> = found.into_iter().filter(|own| own.0.seats() == focus.seats()).collect();
    let span = extremes(&alike, |(_, win)| win.mean).filter(|_| alike.len() == all).map(|(least, most)| {
        let [least, most] = [least.1, most.1].map(|win| Unit::Chance.rounded(win));
        format!(", and Player {seat} wins from {least} to {most}")
    });
    Some(format!("Of the {all} variants, the seats are {counts}{}.", span.unwrap_or_default()))
}

pub(super) fn tell(reading: &Reading, page: &mut Page) {
    if reading.cases.len() > MOST_VERDICTS {
        return sum_up(reading, page);
    }
    for case in &reading.cases {
        let sentences = [Some(shares(case)), against_baseline(reading, case), bots(case), to_settle(&[case])];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        page.verdict(Some(Badge(case.verdict.balance)), reading.about(case, &text));
    }
}

/// One answer for each verdict, with the variant that is furthest from fair.
fn sum_up(reading: &Reading, page: &mut Page) {
    let mut groups: IndexMap<Balance, Vec<&Case>> = IndexMap::new();
    reading.cases.iter().for_each(|case| groups.entry(case.verdict.balance).or_default().push(case));
    for (balance, cases) in groups {
        let Some((_, worst)) = extremes(&cases, unfairness) else { continue };
        let all = reading.cases.len();
        let which = match cases.len() {
            1 => format!("1 of {all} variants,"),
            some if some == all => format!("All {all} variants. Furthest from fair is"),
            some => format!("{some} of {all} variants: {}. Furthest from fair is", reading.names(&cases)),
        };
        let settle = to_settle(&cases).map_or_else(String::new, |sentence| format!(" {sentence}"));
        let text = format!("{which} {}: {}{settle}", worst.quoted(), shares(worst));
        page.verdict(Some(Badge(balance)), text);
    }
    let paired = reading.cases.iter().filter(|case| reading.baseline(case).is_some());
    let changes: Vec<_> = paired.filter_map(|case| Some((case, largest_change(case)?))).collect();
    if let Some((_, (case, (seat, change)))) = extremes(&changes, |(_, (_, change))| change.mean.abs()) {
        let comparisons = changes.iter().map(|(case, _)| free_seats(case)).sum();
        let doubt = if is_clear(change, comparisons) { "" } else { " Among so many, that may be chance." };
        page.answer(format!(
            "The largest change from a baseline is in {}, against {}: Player {seat}’s chance changes by {}.{doubt}",
            case.quoted(),
            reading.baseline(case).map(Case::quoted).unwrap_or_default(),
            Unit::Swing.phrase(change),
        ));
    }
}

pub(super) fn unfairness(case: &Case) -> f64 {
    case.verdict.gap.map_or(1.0, |gap| gap.mean.abs())
}

fn shares(case: &Case) -> String {
    let wins = case.wins();
    let phrase = |win: Estimate| Unit::Chance.phrase(win);
    match extremes(&wins, |(_, win)| win.mean) {
        _ if case.verdict.gap.is_none() => "No game was finished.".into(),
        Some(((last, least), (first, most))) if wins.len() > 3 && first != last => {
            let (most, least) = (phrase(most), phrase(least));
            format!(
                "Of {} seats, Player {first} wins most, {most}, and Player {last} least, {least}.",
                wins.len()
            )
        }
        _ => listed(wins.iter().map(|&(seat, win)| format!("Player {seat} wins {}", phrase(win))), 6) + ".",
    }
}

/// The seats whose shares can change apart from each other: one of two, or else all.
fn free_seats(case: &Case) -> usize {
    if case.seats() == 2 { 1 } else { case.seats() }
}

fn largest_change(case: &Case) -> Option<(usize, Estimate)> {
    let changes: Vec<_> =
        (1..=free_seats(case)).filter_map(|seat| Some((seat, case.change(&seat_wins(seat))?))).collect();
    Some(extremes(&changes, |(_, change)| change.mean.abs())?.1)
}

/// Whether a change differs from none, given that it was picked as the largest of `comparisons`.
fn is_clear(change: Estimate, comparisons: usize) -> bool {
    let arm = if change.mean > 0.0 { change.mean - change.low } else { change.high - change.mean };
    change.mean.abs() > arm * widening(comparisons)
}

fn against_baseline(reading: &Reading, case: &Case) -> Option<String> {
    let (baseline, (seat, change)) = (reading.baseline(case)?.quoted(), largest_change(case)?);
    let by = Unit::Swing.phrase(change);
    Some(if change.low == change.high && change.mean == 0.0 {
        format!("Every game went as in {baseline}.")
    } else if is_clear(change, free_seats(case)) {
        format!("Against {baseline}, Player {seat}’s chance changes by {by}.")
    } else {
        format!("Against {baseline}, no seat’s chance clearly changes: the most is Player {seat}’s, by {by}.")
    })
}

fn bots(case: &Case) -> Option<String> {
    if !case.has_mixed_bots() {
        return None;
    }
    if !case.variant.rotate {
        return Some("The seats have different bots, so this measures the bots too.".into());
    }
    let told = (1..).zip(&case.variant.bots).filter_map(|(place, bot)| {
        Some(format!("{bot} wins {}", Unit::Chance.phrase(case.get(&format!("win.bot{place}"))?)))
    });
    Some(format!("Over all seats, {}.", listed(told, 6)))
}

fn to_settle(cases: &[&Case]) -> Option<String> {
    let is_open = |case: &&&Case| case.verdict.balance == Balance::TooFewGames && case.verdict.gap.is_some();
    let mut needs: Vec<u64> =
        cases.iter().filter(is_open).map(|case| case.verdict.games_to_settle.unwrap_or(u64::MAX)).collect();
    needs.sort_unstable();
    let what = if needs.len() > 2 {
        "half of them"
    } else if needs.len() == 2 {
        "one of them"
    } else {
        "it"
    };
    Some(match *needs.get(needs.len().checked_sub(1)? / 2)? {
        u64::MAX => "The figure lies on the very edge of fair, so more games may not settle it.".into(),
        games => format!("About {} games would settle {what}.", count(games)),
    })
}

/// Shades the fair range, if it is the same for every seat of `cases`.
pub(super) fn with_fair_range(figure: Figure, reading: &Reading, cases: &[&Case]) -> Figure {
    let (fair, seats) = (&reading.results.fair, cases[0].seats());
    if !fair.shares.is_empty() || cases.iter().any(|case| case.seats() != seats) {
        return figure;
    }
    let share = fair.share(0, seats);
    let range = [(share - fair.within).max(0.0), share + fair.within];
    figure.reference(share, "Equal share").zone(range, "Fair")
}

pub(super) fn chart(reading: &Reading) -> Figure {
    let cases: Vec<&Case> = reading.cases.iter().collect();
    let by_seat = reading.cases.len() <= FEW;
    let series: Vec<Series> = if by_seat {
        let bar = |(seat, win): (usize, Estimate)| Point::new(format!("Player {seat}"), win);
        cases.iter().map(|case| Series::new(&case.name, case.wins().into_iter().map(bar))).collect()
    } else {
        let seats = cases.iter().map(|case| free_seats(case)).max().unwrap_or(1);
        let bar = |seat: usize, case: &Case| Some(Point::new(&case.name, case.get(&seat_wins(seat))?));
        let bars = |seat| cases.iter().filter_map(move |case| bar(seat, case));
        (1..=seats).map(|seat| Series::new(format!("Player {seat}"), bars(seat))).collect()
    };
    let labels = if by_seat { "Seat" } else { "Variant" };
    let figures = if by_seat || series.len() > 1 { "Share of wins" } else { "Player 1’s share of wins" };
    let figure =
        Figure::bars("wins-by-seat", title(reading, &cases), series).axes(labels, figures, Unit::Chance);
    with_fair_range(figure, reading, &cases).footnote(reading.footnote(&cases))
}

/// What a chart of wins shows.
pub(super) fn title(reading: &Reading, cases: &[&Case]) -> String {
    let with = |balance: Balance| cases.iter().filter(|case| case.verdict.balance == balance).count();
    let worst = match cases[0] {
        first if first.variant.swept.is_empty() && first.verdict.balance == Balance::Unbalanced => first,
        first => extremes(cases, unfairness).map_or(first, |(_, worst)| worst),
    };
    let seat = worst.verdict.furthest_seat;
    let wins = worst.get(&seat_wins(seat)).map_or_else(String::new, |win| Unit::Chance.mean(win));
    let place = if reading.is_single() { String::new() } else { format!(" in {}", worst.quoted()) };
    let verdict = match (with(Balance::Balanced), with(Balance::Unbalanced)) {
        (all, _) if all == cases.len() => return "Every seat wins about its fair share".into(),
        (_, all) if all == cases.len() => "The seats are unfair".into(),
        (0, 0) => "Too few games to tell".into(),
        (some, 0) => format!("{some} of {} variants are clearly fair", cases.len()),
        (_, 1) => format!("1 of {} variants is unfair", cases.len()),
        (_, some) => format!("{some} of {} variants are unfair", cases.len()),
    };
    format!("{verdict}: Player {seat} wins {wins}{place}")
}
