use super::{MOST_TOLD, check, footnote, largest, open, played_by, quoted, verdict, what_holding_means};
use crate::report::brief::{Check, Purpose};
use crate::report::chart::{Figure, Point, Series};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, counted, listed};
use crate::study::advice::headline::Standing;
use crate::study::advice::sensitivity::{Sensitivity, Tested};

pub(crate) fn page(found: &Sensitivity) -> Page {
    let mut page = open("Which assumptions matter", &found.basis);
    if found.flips.is_empty() {
        page.answer("This study has no assumed rule with a switch, so there is nothing to flip.");
    } else {
        let checks = checks(found);
        let (held, moved) =
            (checks.iter().filter(|check| check.holds), checks.iter().filter(|check| check.moves.is_some()));
        let (all, held, moved) = (checks.len(), held.count(), moved.count());
        page.answer(format!(
            "Of {all} headline figures, {held} stand under every reading tried, {moved} move, and {} need more games.",
            all - held - moved
        ));
        page.answer(first_rule(found)).purpose(Purpose::Sensitivity { checks }).heading("In detail");
        standings(found, &mut page);
        page.note(format!(
            "{}: {} under each of {}, one at a time and with the same luck.",
            played_by(&found.basis),
            counted(found.games, "game"),
            counted(found.flips.len() as u64, "other reading"),
        ));
        page.table(summary(found).in_terminal()).heading("What each rule does");
        let mut charted: Vec<&Tested> = found.findings.iter().collect();
        charted.sort_by_key(|tested| matches!(tested.standing, Standing::Holds | Standing::TooFewGames));
        for tested in charted.into_iter().take(MOST_TOLD) {
            page.figure(tornado(found, tested));
        }
        page.table(rules(found)).table(changes(found).file_only());
        page.heading("Method").text(what_holding_means());
        page.text("Rules are flipped one at a time. Two together may do more than the sum of each.");
    }
    if !found.untested.is_empty() {
        page.note(format!(
            "{} with no switch went untested.",
            counted(found.untested.len() as u64, "ruling")
        ));
        page.heading("Rulings with no switch").list(&found.untested);
    }
    page
}

fn checks(found: &Sensitivity) -> Vec<Check> {
    let tried = format!("each of {}", counted(found.flips.len() as u64, "other reading"));
    let each = |Tested { headline, standing, shifts }: &Tested| {
        let shift = largest(shifts).map(|shift| {
            let flip = found.flips.iter().find(|flip| flip.name == shift.under);
            let ruling = flip.map_or("", |flip| flip.ruling.trim_end_matches('.'));
            (format!("With `{}` in place of “{ruling}”", shift.under), shift)
        });
        check(&found.basis, headline, *standing, &tried, shift)
    };
    found.findings.iter().map(each).collect()
}

fn first_rule(found: &Sensitivity) -> String {
    let flip = &found.flips[0];
    let moved = flip.moves.map(|index| &found.findings[index]);
    let shift = moved.and_then(|tested| tested.shifts.iter().find(|shift| shift.under == flip.name));
    let Some((Tested { headline, .. }, shift)) = moved.zip(shift) else {
        return "No other reading of a rule measurably changes a headline figure in these games.".into();
    };
    let change = Unit::from(headline.scale).difference().phrase(shift.change);
    format!(
        "Look this rule up first: “{}” With `{}`, {} changes by {change}.",
        flip.ruling,
        flip.name,
        quoted(headline)
    )
}

fn standings(found: &Sensitivity, page: &mut Page) {
    for (standing, opening) in [
        (Standing::Holds, "Stands under every reading tried"),
        (Standing::KeepsItsSide, "Changes in size, but points the same way under every reading"),
        (Standing::Moves, "Depends on the rulebook"),
        (Standing::TooFewGames, "Too few games to tell"),
    ] {
        let alike = found.findings.iter().filter(|tested| tested.standing == standing);
        let names: Vec<String> = alike.map(|tested| quoted(&tested.headline)).collect();
        if !names.is_empty() {
            page.answer(format!("{opening}: {}.", listed(names, MOST_TOLD)));
        }
    }
}

fn summary(found: &Sensitivity) -> Table {
    let columns = ["Figure", "Verdict", "As played", "Largest change", "With"];
    let mut table = Table::new("findings", "The headline figures", columns);
    for Tested { headline, standing, shifts } in &found.findings {
        let (unit, most) = (Unit::from(headline.scale), largest(shifts));
        table.row([
            headline.label.as_str().into(),
            verdict(*standing).into(),
            Cell::Figure(headline.estimate, unit),
            Cell::figure(most.map(|shift| shift.change), unit.difference()),
            most.map_or(Cell::Blank, |shift| shift.under.as_str().into()),
        ]);
    }
    table
}

fn tornado(found: &Sensitivity, Tested { headline, standing, shifts }: &Tested) -> Figure {
    let title = match (standing, largest(shifts)) {
        (Standing::Moves | Standing::KeepsItsSide, Some(most)) => {
            format!("{} moves most with {}", quoted(headline), most.under)
        }
        (Standing::Holds, _) => format!("{} holds under every reading", quoted(headline)),
        _ => format!("{}: too few games to tell", quoted(headline)),
    };
    let (unit, margin) = (Unit::from(headline.scale), headline.margin());
    let bars = Series::new("", shifts.iter().map(|shift| Point::new(&shift.under, shift.change)));
    Figure::tornado(&format!("{} {}", headline.variant, headline.metric), title, [bars])
        .axes("Other reading", format!("Change from {}", unit.mean(headline.estimate)), unit.difference())
        .zone([-margin, margin], "Too small to matter")
        .footnote(footnote(
            &found.basis,
            &format!("{}, {} each.", played_by(&found.basis), counted(found.games, "game")),
        ))
}

fn rules(found: &Sensitivity) -> Table {
    let columns = ["Other reading", "The rule as played", "Moves most"];
    let mut table = Table::new("rules", "The rules, in the order to look them up", columns);
    for flip in &found.flips {
        let moved = flip.moves.map_or("nothing measurably", |index| &found.findings[index].headline.label);
        table.row([flip.name.as_str(), &flip.ruling, moved].map(Cell::from));
    }
    table
}

fn changes(found: &Sensitivity) -> Table {
    let mut table = Table::new("changes", "Every change", ["Figure", "Other reading", "Becomes", "Change"]);
    for Tested { headline, shifts, .. } in &found.findings {
        let unit = Unit::from(headline.scale);
        for shift in shifts {
            let figures = [Cell::Figure(shift.estimate, unit), Cell::Figure(shift.change, unit.difference())];
            table.row([headline.label.as_str(), &shift.under].map(Cell::from).into_iter().chain(figures));
        }
    }
    table
}
