use super::{MOST_TOLD, assumptions, footnote, open, played_by};
use crate::engine::CardUse;
use crate::report::chart::{Figure, Point, Series};
use crate::report::{Cell, Page, Table, Unit, counted, listed};
use crate::study::advice::cards::{CardReport, CardVerdict, DEAD, RankedCard, RankedDeck, Remedy};

/// The terminal and the charts show at most this many cards: the best and the worst.
const MOST_SHOWN: usize = 30;
const AXIS: &str = "Change in the chance to win, from drawing it";

pub(crate) fn page(report: &CardReport) -> Page {
    let mut page = open("What each card is worth", &report.basis);
    let decks: Vec<&RankedDeck> = report.variants.iter().filter(|deck| !deck.cards.is_empty()).collect();
    let within = |deck: &RankedDeck| {
        if report.variants.len() > 1 { format!(" in “{}”", deck.name) } else { String::new() }
    };
    for deck in decks.iter().rev().take(MOST_TOLD).rev() {
        page.answer(findings(deck, &within(deck)));
    }
    for card in decks.last().into_iter().flat_map(|deck| &deck.cards) {
        let Some(remedy) = card.remedy.as_ref().filter(|it| it.in_line && !it.numbers.is_empty()) else {
            continue;
        };
        let numbers = remedy.numbers.iter().map(|new| format!("{} {}, not {}", new.name, new.to, new.from));
        page.change(format!("Give {} {}.", card.name, numbers.collect::<Vec<_>>().join(", and ")));
    }
    let basis = format!(
        "{}, in {}. A swing is the change in a player's chance to win from drawing the card once, in place of one \
         at random. It matters from {} percentage points.",
        played_by(&report.basis),
        counted(report.games, "game"),
        (1000.0 * report.margin).round() / 10.0,
    );
    page.note(&basis);
    for (index, deck) in decks.iter().enumerate() {
        let stem = |name: &str| if index == 0 { name.to_owned() } else { format!("{name}-{}", index + 1) };
        let (within, shown) = (within(deck), shown(deck));
        let finish = |figure: Figure, labels: &str| {
            let figure = figure.axes(labels, AXIS, Unit::Swing).footnote(footnote(&report.basis, &basis));
            figure.zone([-report.margin, report.margin], "Too small to matter")
        };
        let point = |card: &&RankedCard| Point {
            flagged: card.verdict.is_flag(),
            ..Point::new(&card.name, card.swing)
        };
        let title = match (shown.len() == deck.cards.len(), shown.iter().all(|card| card.own)) {
            (true, _) => format!("The cards{within}"),
            (false, true) => format!("Your own cards{within}"),
            (false, false) => format!("The best and the worst cards{within}"),
        };
        page.heading(format!("Cards{within}"))
            .figure(finish(
                Figure::ranking(&stem("swings"), format!("{title}, by swing"), shown.iter().map(point)),
                "Card",
            ))
            .table(ranking(&stem("ranking"), &title, &shown).in_terminal());
        if deck.cards.iter().any(|card| card.change.is_some()) {
            page.table(changes(&stem("changes"), &report.variants[0].name, deck).in_terminal());
        }
        if deck.cards.iter().any(|card| card.remedy.is_some()) {
            page.table(remedies(&stem("remedies"), deck, report.margin).in_terminal());
        }
        let mut costed: Vec<(u8, &RankedCard)> =
            shown.iter().filter_map(|&card| Some((card.cost?, card))).collect();
        costed.sort_by_key(|&(cost, _)| cost);
        if !costed.is_empty() {
            let point = |&(cost, card): &(u8, &RankedCard)| Point {
                label: format!("{cost}: {}", card.name),
                ..point(&card)
            };
            let title = format!("Swing against cost in {}{within}", report.cost_name.to_lowercase());
            let bars = Figure::bars(&stem("cost"), title, [Series::new("", costed.iter().map(point))]);
            page.figure(finish(bars, &format!("{}, and card", report.cost_name)));
        }
        page.table(groups(&stem("groups"), deck)).table(all_figures(&stem("cards"), deck));
    }
    page.heading("Method").list([
        "In each game one draw is picked at random. The game is played on from there once for each card, with that \
         card swapped in and the same luck. The player may still throw it away."
            .to_owned(),
        "A card is too strong or too weak if its swing is large enough to matter and, allowing for the number of \
         cards, is no accident. It is fine if its whole interval is too small to matter."
            .to_owned(),
        format!("A card is dead if it is surely kept less than {} of the times that it is drawn.", Unit::Chance.exact(DEAD)),
        "Swings are measured against this deck, so a few very strong cards make the rest look weak. A card that the \
         bots play badly looks weak too."
            .to_owned(),
    ]);
    assumptions(&report.basis, &mut page);
    page
}

/// The user's own cards if any were tested, or else all.
fn of_interest(deck: &RankedDeck) -> Vec<&RankedCard> {
    deck.cards.iter().filter(|card| card.own == deck.cards[0].own).collect()
}

fn shown(deck: &RankedDeck) -> Vec<&RankedCard> {
    let mut cards = of_interest(deck);
    if cards.len() > MOST_SHOWN {
        cards.drain(MOST_SHOWN / 2..cards.len() - MOST_SHOWN / 2);
    }
    cards
}

fn findings(deck: &RankedDeck, within: &str) -> String {
    let cards = of_interest(deck);
    let having = |verdict| cards.iter().filter(move |card| card.verdict == verdict);
    let with_swing = |card: &&RankedCard| format!("{} ({})", card.name, Unit::Swing.mean(card.swing));
    let lists: [(&str, Vec<String>); 3] = [
        ("Too strong", having(CardVerdict::TooStrong).map(with_swing).collect()),
        ("Too weak", having(CardVerdict::TooWeak).rev().map(with_swing).collect()),
        (
            "Dead, as hardly ever kept",
            cards.iter().filter(|card| card.dead).map(|card| card.name.clone()).collect(),
        ),
    ];
    let whose = if cards[0].own { " of your own" } else { "" };
    let mut text = format!("{}{whose} tested{within}.", counted(cards.len() as u64, "card"));
    if !cards.iter().any(|card| card.verdict.is_flag()) {
        text += " None is shown to be too strong or too weak.";
    }
    for (opening, names) in lists.into_iter().filter(|list| !list.1.is_empty()) {
        text += &format!(" {opening}: {}.", listed(names, MOST_TOLD));
    }
    match having(CardVerdict::Unknown).count() {
        0 => text,
        open => format!("{text} It takes more games to judge {open} of them."),
    }
}

fn verdict(card: &RankedCard) -> Cell {
    let words = match card.verdict {
        CardVerdict::TooStrong => "too strong",
        CardVerdict::TooWeak => "too weak",
        CardVerdict::Fine => "fine",
        CardVerdict::Unknown => "not yet known",
    };
    format!("{words}{}", if card.dead { ", dead" } else { "" }).into()
}

fn unit(what: CardUse) -> Unit {
    if matches!(what, CardUse::Seen | CardUse::Activated) { Unit::Number } else { Unit::Chance }
}

fn ranking(name: &str, title: &str, cards: &[&RankedCard]) -> Table {
    let mut table = Table::new(name, title, ["Card", "Swing", "Verdict", "Kept", "Scored"]);
    for card in cards {
        let share = |what: CardUse| {
            card.uses[what.name()]
                .map_or(Cell::Blank, |share| Cell::Exact((100.0 * share.mean).round() / 100.0, Unit::Chance))
        };
        let swing = Cell::Figure(card.swing, Unit::Swing);
        table.row([
            card.name.as_str().into(),
            swing,
            verdict(card),
            share(CardUse::Kept),
            share(CardUse::Scored),
        ]);
    }
    table
}

fn all_figures(name: &str, deck: &RankedDeck) -> Table {
    let columns = [
        "Card",
        "Printed",
        "Copies",
        "Swing",
        "Verdict",
        "Seen in a game",
        "Kept",
        "Played",
        "Activations",
        "Scored",
        "Thrown away",
    ];
    let mut table =
        Table::new(name, "Every card tested. From “Kept” on, figures are for each copy seen", columns);
    for card in &deck.cards {
        let copies = Cell::Exact(card.copies.into(), Unit::Number);
        let first = [
            card.name.as_str().into(),
            card.printed.as_str().into(),
            copies,
            Cell::Figure(card.swing, Unit::Swing),
            verdict(card),
        ];
        table.row(
            first
                .into_iter()
                .chain(CardUse::ALL.map(|what| Cell::figure(card.uses[what.name()], unit(what)))),
        );
    }
    table
}

fn groups(name: &str, deck: &RankedDeck) -> Table {
    let mut table =
        Table::new(name, "The mean swing of each group's tested cards", ["By", "Group", "Copies", "Swing"]);
    for group in &deck.groups {
        let figures =
            [Cell::Exact(group.copies.into(), Unit::Number), Cell::Figure(group.swing, Unit::Swing)];
        table.row([group.by, &group.name].map(Cell::from).into_iter().chain(figures));
    }
    table
}

fn changes(name: &str, baseline: &str, deck: &RankedDeck) -> Table {
    let title = format!("How each changed card moved from “{baseline}” to “{}”", deck.name);
    let mut table = Table::new(name, title, ["Card", "Change", "Swing before", "Swing now", "Moved by"]);
    for (card, change) in deck.cards.iter().filter_map(|card| Some((card, card.change.as_ref()?))) {
        let only_in = |one: &str, other: &str| {
            let parts: Vec<&str> =
                one.split(", ").filter(|part| !other.split(", ").any(|own| own == *part)).collect();
            if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
        };
        let words =
            format!("{} → {}", only_in(&change.was, &card.printed), only_in(&card.printed, &change.was));
        let figures = [change.swing_before, card.swing, change.difference]
            .map(|swing| Cell::Figure(swing, Unit::Swing));
        table.row([card.name.as_str(), &words].map(Cell::from).into_iter().chain(figures));
    }
    table
}

fn remedies(name: &str, deck: &RankedDeck, margin: f64) -> Table {
    let columns = ["Card", "Try", "Swing then, on a fresh seed", "Result"];
    let mut table =
        Table::new(name, "Numbers that would bring flagged cards into line, one card at a time", columns);
    for card in &deck.cards {
        let Some(Remedy { numbers, swing, in_line, .. }) = &card.remedy else { continue };
        let numbers: Vec<String> =
            numbers.iter().map(|new| format!("{} {}, not {}", new.name, new.to, new.from)).collect();
        let advice = if numbers.is_empty() { "no number helps".to_owned() } else { numbers.join("; ") };
        let result = match *in_line {
            true => "in line",
            false if swing.high - swing.low > 2.0 * margin => "too few games to tell",
            false => "the nearest found, but not in line",
        };
        table.row([
            card.name.as_str().into(),
            advice.into(),
            Cell::Figure(*swing, Unit::Swing),
            result.into(),
        ]);
    }
    table
}
