use super::{MOST_TOLD, assumptions, footnote, open, quoted, verdict, what_holding_means};
use crate::report::{Cell, Figure, Page, Point, Series, Table, Unit, listed};
use crate::stats::Estimate;
use crate::study::advice::headline::Standing;
use crate::study::advice::ladder::{Ladder, Repeated};

const SCALE: &str = "200 points are odds of about 3 to 1 against one opponent, and 400 are 10 to 1.";

pub(crate) fn page(ladder: &Ladder) -> Page {
    let mut page = open("Skill", &ladder.basis);
    let others = ladder.rungs.iter().filter(|rung| rung.bot != ladder.anchor);
    let rated = others.map(|rung| format!("{} at {}", rung.bot, Unit::Change.phrase(rung.rating)));
    page.answer(format!("With {} at 0, the ratings put {}.", ladder.anchor, listed(rated, MOST_TOLD)));
    standings(ladder, "stronger", |found| found.with_stronger_bots, &mut page);
    standings(ladder, "weaker", |found| found.with_weaker_bots, &mut page);
    if ladder.findings.iter().all(|found| found.with_stronger_bots.is_none()) {
        page.answer(format!("No rung rates above {}, so this says nothing of better play.", ladder.anchor));
    }
    page.note(format!("The bots met in the variant “{}”. {SCALE}", ladder.variant));
    page.heading("The bots").figure(ratings_chart(ladder)).table(ratings(ladder));
    page.table(matches(ladder).in_terminal()).heading("The headline figures at each rung");
    page.table(figures(ladder).in_terminal());
    for found in ladder.findings.iter().take(MOST_TOLD) {
        page.figure(by_rung(ladder, found));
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
