use super::{MOST_TOLD, assumptions, footnote, limits, open, played_by};
use crate::report::chart::{Figure, Point};
use crate::report::page::Page;
use crate::report::table::{Cell, Table};
use crate::report::wording::{Unit, count, counted, listed};
use crate::stats::Estimate;
use crate::study::advice::price::{MOST_PAIRED, Price, PriceList, StrongArmy};

/// Past this share of undecided games, the prices come with a caution.
const MANY_UNDECIDED: f64 = 0.2;
/// The most cards whose new price is spelled out.
const MOST_REPRICED: usize = 3;

pub(crate) fn page(list: &PriceList) -> Page {
    let mut page = open("Fair prices", &list.basis);
    let undecided = list.undecided as f64 / list.games as f64;
    if undecided > MANY_UNDECIDED {
        page.warning(format!(
            "{:.0}% of the games reached the round limit or the move cap undecided. Counting points would have \
             let printed prices sway fair ones, so these prices favour cards that end a game in time.",
            100.0 * undecided
        ));
    }
    let scale = format!(
        "{} in {} between varied armies from a pool of {} cards{}. {} mean price stays as printed, at {:.0} points.",
        played_by(&list.basis),
        counted(list.games, "game"),
        list.pool,
        if list.basis.about.place.is_empty() {
            String::new()
        } else {
            format!(", on {}", list.basis.about.place)
        },
        if list.single { "The other cards'" } else { "The pool's" },
        list.mean_price
    );
    if !list.conclusive {
        page.answer(
            "These games do not show that a larger army wins more often, so they cannot price a card.",
        );
        page.note(format!(
            "Play more than {} with --games, or let them run longer.",
            counted(list.games, "game")
        ));
        return page;
    }
    if list.single {
        page.answer(one_card(&list.units[0]));
        reprice(list, &mut page);
    } else {
        all_cards(list, &mut page);
        reprice(list, &mut page);
        page.heading("In detail");
        for (side, words) in [(1.0, "Too cheap"), (-1.0, "Too dear")] {
            let names: Vec<&String> = mispriced(list, side).into_iter().map(|unit| &unit.name).collect();
            if !names.is_empty() {
                page.answer(format!("{words}: {}.", listed(names, MOST_TOLD)));
            }
        }
        best_armies(list, &mut page);
        page.answer(best_pairs(list));
    }
    page.note(&scale)
        .heading("Prices")
        .figure(chart(list).footnote(footnote(&list.basis, &scale)))
        .table(prices(list).in_terminal());
    if list.units.iter().any(|unit| unit.in_company.is_some()) {
        page.heading("Cards that go with others").table(in_company(list));
    }
    if !list.armies.is_empty() {
        page.heading("The strongest armies found").table(armies(list).in_terminal());
    }
    if !list.pairs.is_empty() {
        page.heading("Worth more together").table(pairs(list));
    }
    limits(&list.basis, &mut page);
    method(list, &mut page);
    page
}

fn gap(unit: &Price) -> f64 {
    unit.fair.mean - f64::from(unit.printed)
}

/// Among many cards, one or two miss their printed price by luck. Those are only "perhaps" mispriced.
fn verdict(unit: &Price) -> &'static str {
    match (unit.mispriced, gap(unit) > 0.0) {
        (true, true) => "too cheap",
        (true, false) => "too dear",
        _ if unit.fair.contains(unit.printed.into()) => "within the range",
        (false, true) => "perhaps too cheap",
        (false, false) => "perhaps too dear",
    }
}

/// `120 points (110 to 130)`
fn points(unit: Unit, estimate: Estimate) -> String {
    format!("{} points ({})", unit.mean(estimate), unit.interval(estimate))
}

fn one_card(unit: &Price) -> String {
    let (fair, printed) = (points(Unit::Number, unit.fair), unit.printed);
    let company = unit.in_company.map_or(String::new(), |price| {
        format!(
            " In an army with one of its partners ({}) it is worth {}.",
            listed(&unit.partners, 3),
            points(Unit::Number, price)
        )
    });
    format!(
        "The fair price of {} is {fair}, so the printed {printed} is {}.{company}",
        unit.name,
        verdict(unit)
    )
}

/// The mispriced cards on one side of their printed price, the furthest first.
fn mispriced(list: &PriceList, side: f64) -> Vec<&Price> {
    let mut units: Vec<&Price> = list.units.iter().filter(|u| u.mispriced && gap(u) * side > 0.0).collect();
    units.sort_by(|a, b| gap(b).abs().total_cmp(&gap(a).abs()));
    units
}

fn all_cards(list: &PriceList, page: &mut Page) {
    if !list.units.iter().any(|unit| unit.mispriced) {
        page.answer("No card's fair price can be told from its printed one in this many games.");
    }
    let ends =
        [(1.0, "The best bargain"), (-1.0, "The worst buy")].into_iter().filter_map(|(side, opening)| {
            let first = *mispriced(list, side).first()?;
            let (fair, printed) = (points(Unit::Number, first.fair), first.printed);
            Some(format!("{opening} is {}: worth {fair}, and printed at {printed}.", first.name))
        });
    let ends: Vec<String> = ends.collect();
    if !ends.is_empty() {
        page.answer(ends.join(" "));
    }
}

/// New prices for the cards that are furthest off.
fn reprice(list: &PriceList, page: &mut Page) {
    let mut units: Vec<&Price> = list.units.iter().filter(|unit| unit.mispriced).collect();
    units.sort_by(|a, b| gap(b).abs().total_cmp(&gap(a).abs()));
    let told =
        |unit: &&Price| format!("{} at about {:.0} points, not {}", unit.name, unit.fair.mean, unit.printed);
    let told: Vec<String> = units.iter().take(MOST_REPRICED).map(told).collect();
    if !told.is_empty() {
        page.change(format!("Price {}.", told.join("; ")));
    }
    if units.len() > told.len() {
        page.change(format!("The table of prices has {} more to change.", units.len() - told.len()));
    }
}

fn players(army: &StrongArmy) -> String {
    format!("Player{} {}", if army.seats.len() > 1 { "s" } else { "" }, listed(&army.seats, MOST_TOLD))
}

/// Whether the seats differ in their limits, or in the cards that they must hold.
fn seats_differ(list: &PriceList) -> bool {
    list.armies.iter().any(|army| army.seats != list.armies[0].seats)
}

fn best_armies(list: &PriceList, page: &mut Page) {
    for best in list.armies.chunk_by(|a, b| a.seats == b.seats).map(|finalists| &finalists[0]) {
        page.answer(format!(
            "The strongest army found{} within {} points is {}. In {} against random armies it wins {}.",
            if seats_differ(list) { format!(" for {}", players(best)) } else { String::new() },
            best.limit,
            best.army,
            counted(best.against_random.n, "fresh game"),
            Unit::Chance.phrase(best.against_random),
        ));
    }
}

fn best_pairs(list: &PriceList) -> String {
    let compared = counted(list.pairs_compared as u64, "pair");
    match list.pairs.first() {
        Some(best) => format!(
            "Of {compared} of cards, {} surely worth more together. {} with {} gains most: {}.",
            if list.pairs.len() == 1 { "one is".into() } else { format!("{} are", list.pairs.len()) },
            best.names[0],
            best.names[1],
            points(Unit::Change, best.extra)
        ),
        None if list.units.len() > MOST_PAIRED => {
            format!("Pairs of cards are compared only in a pool of at most {MOST_PAIRED}.")
        }
        None if list.pairs_compared == 0 => "There were too few games to compare pairs of cards.".into(),
        None => format!("Of {compared} of cards, none is surely worth more together in this many games."),
    }
}

fn chart(list: &PriceList) -> Figure {
    let title = match (&list.units[..], list.units.iter().filter(|unit| unit.mispriced).count()) {
        ([unit], _) => format!("{} is worth about {} points", unit.name, Unit::Number.mean(unit.fair)),
        (_, 0) => "No card is surely mispriced".into(),
        (all, 1) => format!("One of the {} cards is surely mispriced", all.len()),
        (all, some) => format!("{some} of the {} cards are surely mispriced", all.len()),
    };
    let point = |unit: &Price| Point {
        mark: Some(unit.printed.into()),
        flagged: unit.mispriced,
        ..Point::new(&unit.name, unit.fair)
    };
    Figure::ranking("prices", title, list.units.iter().map(point))
        .axes("Card", "Fair price, in points", Unit::Number)
        .marks("Printed price")
}

fn prices(list: &PriceList) -> Table {
    let mut table = Table::new("prices", "Fair and printed points", ["Card", "Printed", "Fair", "Verdict"]);
    let mut units: Vec<&Price> = list.units.iter().collect();
    units.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
    for unit in units {
        let (printed, fair) = (f64::from(unit.printed).into(), Cell::Figure(unit.fair, Unit::Number));
        table.row([unit.name.as_str().into(), printed, fair, verdict(unit).into()]);
    }
    table
}

fn in_company(list: &PriceList) -> Table {
    let columns = ["Card", "Printed", "In random company", "With a partner", "Partners"];
    let mut table =
        Table::new("company", "Fair points beside a card that its powers name, or that names it", columns);
    for (unit, price) in list.units.iter().filter_map(|unit| Some((unit, unit.in_company?))) {
        let [alone, together] = [unit.fair, price].map(|price| Cell::Figure(price, Unit::Number));
        let partners = listed(&unit.partners, MOST_TOLD).into();
        table.row([unit.name.as_str().into(), f64::from(unit.printed).into(), alone, together, partners]);
    }
    table
}

fn armies(list: &PriceList) -> Table {
    let columns = ["Points", "Against random", "Against the shortlist", "Army"];
    let columns = seats_differ(list).then_some("For").into_iter().chain(columns);
    let mut table = Table::new("armies", "Wins on a fresh seed, in the order of the search", columns);
    for army in &list.armies {
        table.row(seats_differ(list).then(|| players(army).into()).into_iter().chain([
            f64::from(army.printed).into(),
            Cell::Figure(army.against_random, Unit::Chance),
            Cell::Figure(army.against_shortlist, Unit::Chance),
            army.army.as_str().into(),
        ]));
    }
    table
}

fn pairs(list: &PriceList) -> Table {
    let title =
        format!("Points beyond the two prices, with ranges that allow for {} pairs", list.pairs_compared);
    let mut table = Table::new("pairs", title, ["Card", "With", "Extra points"]);
    for pair in &list.pairs {
        let names = pair.names.iter().map(|name| name.as_str().into());
        table.row(names.chain([Cell::Figure(pair.extra, Unit::Change)]));
    }
    table
}

fn method(list: &PriceList, page: &mut Page) {
    assumptions(&list.basis, page);
    page.heading("Method").text(format!(
        "Each game has new armies of different sizes, drawn without a look at any card's price. One fit finds what \
         each card and each seat adds to the odds of winning, and a card's part is then put in points. The ranges \
         include the doubt in that scale. A price is an average over these armies, on this battlefield, with these \
         bots. Games that points would have decided were shared, and those that the move cap stopped were left \
         out: {} in all.",
        count(list.undecided)
    ));
    if !list.single {
        page.text(format!(
            "A card is too cheap or too dear, and a pair is worth more together, only if luck would seldom make any \
             in a list that long seem so. The armies that are worth most at fair prices make a shortlist, and meet \
             in heats if there are games enough. The best are then measured on the fresh seed {}, by the rules as \
             printed. A stronger army may exist.",
            list.fresh_seed
        ));
    }
}
