use super::{
    MOST_TOLD, assumptions, check, footnote, largest, limits, open, quoted, verdict, what_holding_means,
};
use crate::report::brief::{Check, Purpose};
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, listed};
use crate::stats::Estimate;
use crate::study::advice::headline::Standing;
use crate::study::advice::ladder::{Ladder, Repeated};
use crate::study::advice::seats::{GAIN_THAT_MATTERS, SeatTest};

const SCALE: &str = "200 points are odds of about 3 to 1 against one opponent, and 400 are 10 to 1.";

pub(crate) fn page(ladder: &Ladder) -> Page {
    let mut page = open("Skill", &ladder.basis);
    let checks = checks(ladder);
    let (held, moved) = (
        checks.iter().filter(|check| check.holds).count(),
        checks.iter().filter_map(|check| check.moves.as_ref()),
    );
    page.answer(match checks.first() {
        None => format!("No rung rates above {}, so this says nothing of better play.", ladder.anchor),
        Some(Check { tried, .. }) => format!(
            "Of {} headline figures, {held} hold with {tried}, {} move, and {} need more games. {}",
            checks.len(),
            moved.clone().count(),
            checks.len() - held - moved.clone().count(),
            moved.clone().next().map_or("", String::as_str),
        ),
    });
    let others = ladder.rungs.iter().filter(|rung| rung.bot != ladder.anchor);
    let rated = others.map(|rung| format!("{} at {}", rung.bot, Unit::Change.phrase(rung.rating)));
    page.answer(format!("With {} at 0, the ratings put {}.", ladder.anchor, listed(rated, MOST_TOLD)));
    tell_seats(ladder, &mut page);
    page.note(format!("The bots met in the variant “{}”. {SCALE}", ladder.variant));
    limits(&ladder.basis, &mut page);
    page.purpose(Purpose::Ladder { checks }).heading("In detail");
    standings(ladder, "stronger", |found| found.with_stronger_bots, &mut page);
    standings(ladder, "weaker", |found| found.with_weaker_bots, &mut page);
    page.heading("The bots").figure(ratings_chart(ladder)).table(ratings(ladder));
    page.table(matches(ladder).in_terminal()).heading("The headline figures at each rung");
    page.table(figures(ladder).in_terminal());
    for found in ladder.findings.iter().take(MOST_TOLD) {
        page.figure(by_rung(ladder, found));
    }
    if !ladder.seat_tests.is_empty() {
        page.heading("What each seat gains by playing another way").table(seats(ladder).in_terminal()).text(format!(
            "One seat at a time switches to each simple bot or style, under the same luck, while the others stay \
             {}. The best switch is played again on a fresh seed. Play is called weak if that surely gains, and by \
             more than {} percentage points.",
            ladder.anchor,
            100.0 * GAIN_THAT_MATTERS
        ));
    }
    assumptions(&ladder.basis, &mut page);
    page.heading("Method").text(
        "In each match one bot plays a table of the other, as often in each seat. One fit then gives every bot \
         and every seat a rating, so that a good seat does not flatter a bot. For the headline figures, each \
         bot takes every seat. The random bot is shown but not judged, since nobody plays like it.",
    );
    page.text(what_holding_means());
    page
}

/// Each figure with the bots that rate above the study's own. If none does, with those below, but for `random`.
fn checks(ladder: &Ladder) -> Vec<Check> {
    let anchor = ladder.rungs.iter().position(|rung| rung.bot == ladder.anchor).unwrap_or(0);
    let each = |found: &Repeated| {
        let (standing, tried, rungs) = match (found.with_stronger_bots, found.with_weaker_bots) {
            (Some(standing), _) => (standing, "stronger bots", &ladder.rungs[anchor + 1..]),
            (None, weaker) => (weaker?, "weaker bots (none tried was stronger)", &ladder.rungs[..anchor]),
        };
        let is_judged = |bot: &str| bot != "random" && rungs.iter().any(|rung| rung.bot == bot);
        let most = largest(found.shifts.iter().filter(|shift| is_judged(&shift.under)));
        let side = if found.with_stronger_bots.is_some() { "stronger" } else { "weaker" };
        let shift = most.map(|shift| (format!("With the {side} {}", shift.under), shift));
        let weak =
            ladder.seat_tests.iter().filter(|test| test.weak_play && test.variant == found.headline.variant);
        let weak_play = greatest(weak).map(|test| format!("It rests on weak play: {}.", switch(test)));
        Some(Check { weak_play, ..check(&ladder.basis, &found.headline, standing, tried, shift) })
    };
    ladder.findings.iter().filter_map(each).collect()
}

fn greatest<'a>(tests: impl Iterator<Item = &'a SeatTest>) -> Option<&'a SeatTest> {
    tests.max_by(|a, b| a.gain.mean.total_cmp(&b.gain.mean))
}

fn switch(test: &SeatTest) -> String {
    let change = Unit::Swing.phrase(test.gain);
    format!("switching to {} changes Player {}’s wins by {change}", test.best_switch, test.seat)
}

fn tell_seats(ladder: &Ladder, page: &mut Page) {
    let tests = || ladder.seat_tests.iter();
    if let Some(weak) = greatest(tests().filter(|test| test.weak_play)) {
        page.warning(format!("The figures of “{}” rest on weak play: {}.", weak.variant, switch(weak)));
    } else if let Some(best) = greatest(tests()) {
        let verdict = match tests().all(|test| test.gain.high <= GAIN_THAT_MATTERS) {
            true => "No seat gains much by playing a simpler way",
            false => "These games show no seat gaining by a simpler way, but cannot rule it out",
        };
        page.answer(format!("{verdict}. At best, {}.", switch(best)));
    }
}

fn seats(ladder: &Ladder) -> Table {
    let heads = ["Variant", "Seat", "Best switch", "Change in its wins", "Weak play"];
    let mut table = Table::new("seats", format!("Each seat’s best switch from {}", ladder.anchor), heads);
    for SeatTest { variant, seat, best_switch, gain, weak_play, .. } in &ladder.seat_tests {
        table.row([
            variant.as_str().into(),
            format!("Player {seat}").into(),
            best_switch.as_str().into(),
            Cell::Figure(*gain, Unit::Swing),
            if *weak_play { "yes" } else { "no" }.into(),
        ]);
    }
    table
}

fn standings(ladder: &Ladder, bots: &str, standing: fn(&Repeated) -> Option<Standing>, page: &mut Page) {
    for (wanted, opening) in [
        (Standing::Holds, format!("Holds with {bots} bots")),
        (Standing::KeepsItsSide, format!("Moves with {bots} bots, but points the same way")),
        (Standing::Moves, format!("Moves with {bots} bots")),
        (Standing::TooFewGames, format!("Too few games to tell with {bots} bots")),
    ] {
        let alike = ladder.findings.iter().filter(|found| standing(found) == Some(wanted));
        let names: Vec<String> = alike.map(|found| quoted(&found.headline)).collect();
        if !names.is_empty() {
            page.answer(format!("{opening}: {}.", listed(names, MOST_TOLD)));
        }
    }
}

fn ratings_chart(ladder: &Ladder) -> Figure {
    let others = ladder.rungs.iter().filter(|rung| rung.bot != ladder.anchor);
    let title = match &ladder.rungs[..] {
        [.., next, top] if top.rating.low > next.rating.high => format!("The strongest bot is {}", top.bot),
        [.., next, top] => format!("{} and {} are too close to rank", top.bot, next.bot),
        _ => String::new(),
    };
    Figure::ranking("ratings", title, others.map(|rung| Point::new(&rung.bot, rung.rating)))
        .axes("Bot", format!("Rating over {}", ladder.anchor), Unit::Change)
        .footnote(footnote(&ladder.basis, SCALE))
}

fn ratings(ladder: &Ladder) -> Table {
    let mut table = Table::new("ratings", "Ratings of bots and of seats", ["Bot or seat", "Rating", "Over"]);
    for rung in ladder.rungs.iter().rev().filter(|rung| rung.bot != ladder.anchor) {
        table.row([
            rung.bot.as_str().into(),
            Cell::Figure(rung.rating, Unit::Change),
            ladder.anchor.as_str().into(),
        ]);
    }
    for (number, &rating) in (1..).zip(&ladder.seats).skip(1) {
        table.row([format!("Player {number}").into(), Cell::Figure(rating, Unit::Change), "Player 1".into()]);
    }
    table
}

fn matches(ladder: &Ladder) -> Table {
    let par = Unit::Chance.exact(1.0 / ladder.seats.len() as f64);
    let title = format!("The matches, where an equal share is {par}");
    let mut table = Table::new("matches", title, ["Bot", "Against", "Wins", "Games"]);
    for played in &ladder.matches {
        let (wins, games) = (Cell::Figure(played.wins, Unit::Chance), Cell::from(played.wins.n as f64));
        table.row([played.bot.as_str().into(), played.against.as_str().into(), wins, games]);
    }
    table
}

fn at_rung(ladder: &Ladder, found: &Repeated, bot: &str) -> Option<Estimate> {
    let shifted = found.shifts.iter().find(|shift| shift.under == bot).map(|shift| shift.estimate);
    shifted.or((bot == ladder.anchor).then_some(found.headline.estimate))
}

fn figures(ladder: &Ladder) -> Table {
    let bots = || ladder.rungs.iter().map(|rung| rung.bot.as_str());
    let mut table =
        Table::new("findings", "With one bot in every seat", ["Figure"].into_iter().chain(bots()));
    for found in &ladder.findings {
        let each = bots().map(|bot| Cell::figure(at_rung(ladder, found, bot), found.headline.scale.into()));
        table.row([found.headline.label.as_str().into()].into_iter().chain(each));
    }
    table
}

fn by_rung(ladder: &Ladder, found: &Repeated) -> Figure {
    let headline = &found.headline;
    let sides = [("stronger", found.with_stronger_bots), ("weaker", found.with_weaker_bots)];
    let title = match sides.into_iter().find_map(|(bots, standing)| Some((bots, standing?))) {
        Some((bots, standing)) => format!("{} with {bots} bots: {}", quoted(headline), verdict(standing)),
        None => format!("{} at each rung", quoted(headline)),
    };
    let points = ladder
        .rungs
        .iter()
        .filter_map(|rung| Some(Point::new(&rung.bot, at_rung(ladder, found, &rung.bot)?)));
    let (mean, margin) = (headline.estimate.mean, headline.margin());
    Figure::bars(&format!("{} {}", headline.variant, headline.metric), title, [Series::new("", points)])
        .axes("Bot, weakest first", &headline.label, headline.scale.into())
        .zone([mean - margin, mean + margin], format!("Much the same as with {}", ladder.anchor))
        .footnote(footnote(&ladder.basis, "Each bot plays in every seat."))
}
