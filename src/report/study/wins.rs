//! Who wins: the verdicts, what to change, and the chart of wins by seat.

use indexmap::IndexMap;

use super::reading::{Case, FEW, Reading, extremes, seat_wins};
use crate::report::page::{Badge, Block, shell_line};
use crate::report::{Figure, Page, Point, Series, Unit, count, listed};
use crate::stats::{Estimate, widening};
use crate::study::Balance;

/// Up to this many variants each get their own verdict at the top.
const MOST_VERDICTS: usize = 6;

pub(super) fn tell(reading: &Reading, page: &mut Page) {
    if reading.cases.len() > MOST_VERDICTS {
        return sum_up(reading, page);
    }
    for case in &reading.cases {
        let sentences = [Some(shares(case)), against_baseline(reading, case), bots(case), to_settle(&[case])];
        let text = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
        page.push(Block::Answer(Some(Badge(case.verdict.balance)), reading.about(case, &text)));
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
        page.push(Block::Answer(Some(Badge(balance)), text));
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

fn unfairness(case: &Case) -> f64 {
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

/// What to change, if any variant is unbalanced.
pub(super) fn advise(reading: &Reading, page: &mut Page) {
    let cases: Vec<&Case> = reading.cases.iter().collect();
    let Some((fairest, _)) = extremes(&cases, unfairness) else { return };
    if cases.iter().all(|case| case.verdict.balance != Balance::Unbalanced) {
        return;
    }
    let closest = match fairest.verdict.gap {
        Some(gap) if !reading.is_single() => {
            let (name, seat, gap) =
                (fairest.quoted(), fairest.verdict.furthest_seat, Unit::Swing.phrase(gap));
            format!(" {name} came closest to fair, with Player {seat} off a fair share by {gap}.")
        }
        _ => String::new(),
    };
    let remedy = match cases[0] {
        _ if fairest.verdict.balance != Balance::Unbalanced => None,
        // `tune` plays the first variant, and leaves a sweep out.
        first if first.variant.swept.is_empty() => remedy(reading, first),
        _ => Some(" Try values beyond those of this sweep, or another key.".into()),
    };
    page.answer(format!("What to change:{closest}{}", remedy.unwrap_or_default()));
}

fn remedy(reading: &Reading, case: &Case) -> Option<String> {
    let place = if reading.is_single() { String::new() } else { format!(" in {}", case.quoted()) };
    let share = |seat: usize| reading.results.fair.share(seat - 1, case.seats());
    let ((weakest, _), _) = extremes(&case.wins(), |(seat, win)| win.mean - share(seat))?;
    // A setting with a number for each seat is the likeliest lever.
    let is_lever = |values: &Vec<serde_json::Value>| values.len() == case.seats() && values[0].is_number();
    let mut settings = case.variant.setup.as_object().into_iter().flatten();
    let lever = settings.find(|(_, value)| value.as_array().is_some_and(is_lever));
    let key = lever.map_or("KEY".into(), |(key, _)| format!("setup.{key}.{weakest}"));
    let target = format!("{}={}", seat_wins(weakest), Unit::Number.exact(share(weakest)));
    let options = ["--vary", &format!("{key}=LOW..HIGH"), "--target", &target].map(str::to_owned);
    let command = shell_line(reading.results.command("tune").iter().chain(&options));
    Some(format!(" Player {weakest} needs help{place}. To find how much, choose a range and run: {command}"))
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

pub(super) fn draw(reading: &Reading, page: &mut Page) {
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
    page.figure(with_fair_range(figure, reading, &cases).footnote(reading.footnote(&cases)));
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
        (_, all) if all == cases.len() => "Unbalanced".into(),
        (0, 0) => "Too few games to tell".into(),
        (some, 0) => format!("{some} of {} variants are clearly balanced", cases.len()),
        (_, 1) => format!("1 of {} variants is unbalanced", cases.len()),
        (_, some) => format!("{some} of {} variants are unbalanced", cases.len()),
    };
    format!("{verdict}: Player {seat} wins {wins}{place}")
}
