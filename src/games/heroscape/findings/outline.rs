//! What a report on Heroscape says and draws.

use super::metrics::{CAUSES, FINISHES, USES};
use super::{glyphs, spaces};
use crate::engine::{Game, Seat};
use crate::games::heroscape::content::{Army, Ending, Scoring, Tundra};
use crate::games::heroscape::rules::Heroscape;
use crate::games::{Alarm, Chart, ChartKind, Diagram, Finding, Highlight, Outline, Ruling};
use crate::input::slug;

impl Heroscape {
    pub fn diagram(&self) -> Diagram {
        let zones: Vec<_> = self.setup.sides.iter().map(|side| side.zone.clone()).collect();
        self.setup.map.diagram(&self.setup.glyphs, &zones)
    }
}

pub fn outline(game: &Heroscape) -> Outline {
    let mut telling = vec![Highlight::new("comeback", "The biggest comeback")];
    if game.has_storm() || game.has_last_storm() {
        telling.push(Highlight::new("storm.most_deaths", "The deadliest storm"));
    }
    let outline = Outline {
        caveats: game.setup.caveats.clone(),
        rulings: rulings(game),
        findings: findings(game),
        alarms: alarms(game),
        charts: charts(game),
        telling,
        diagrams: maps(game),
        about: super::about::about(game),
    };
    super::draft::describe(game, outline)
}

fn findings(game: &Heroscape) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut say = |metric: String, sentence: String| findings.push(Finding::new(metric, sentence));
    let (seats, rounds) = (Seat::all(game.seats()), game.setup.rounds);
    if game.has_storm() {
        for (seat, n) in seats.clone().zip(1..) {
            let sentence = format!("A storm destroys {seat}'s army in {{}} of games.");
            say(format!("storm.destroys.seat{n}.round{rounds}"), sentence);
        }
        say("deaths.storm".into(), "The storm destroys {} figures in a game.".into());
    }
    if game.has_last_storm() {
        say("last_storm.reached".into(), "The last storm is reached in {} of games.".into());
    }
    for (seat, n) in seats.zip(1..).filter(|_| game.has_brandar()) {
        say(format!("brandar.rounds.seat{n}"), format!("{seat} holds Brandar at the end of {{}} of rounds."));
    }
    say("rounds".into(), "A game lasts {} rounds.".into());
    findings
}

fn alarms(game: &Heroscape) -> Vec<Alarm> {
    let alarm =
        |metric: &str, sentence: &str, above| Alarm { finding: Finding::new(metric, sentence), above };
    let stalled = match game.setup.ending {
        Ending::Points => {
            "The rounds run out in {} of games, which are decided on points and not by a last army."
        }
        Ending::IceAndSnow { .. } => {
            "The rounds run out in {} of games, which are decided by counting figures."
        }
        Ending::LastStorm { .. } => "",
    };
    let mut alarms = vec![
        alarm(
            "no_fighting",
            "Nobody attacks in {} of games. Check that the armies can reach each other.",
            0.05,
        ),
        alarm("left_out", "In {} of games a figure is not used, as its start zone has no room for it.", 0.05),
    ];
    // Partial scoring is meant for games that the clock ends.
    let should_finish = !game.has_last_storm() && game.setup.scoring == Scoring::Full;
    alarms.extend(should_finish.then(|| alarm("ending.round_limit", stalled, 0.25)));
    alarms
}

fn charts(game: &Heroscape) -> Vec<Chart> {
    let seats = || Seat::all(game.seats()).zip(1..);
    let by_seat =
        |name: &'static str| seats().map(move |(seat, n)| (seat.to_string(), format!("{name}.seat{n}")));
    let by_unit = |part: &'static str| {
        let names = game.roster.iter().map(|&card| &game.unit(card).name);
        names.map(move |name| (name.clone(), format!("unit.{}.{part}", slug(name))))
    };
    let survival = Chart::new(
        ChartKind::Curves,
        "survival",
        "Armies not destroyed",
        ["Round", "Still fighting, or already the winner"],
    );
    let survival = seats().fold(survival, |chart, (seat, n)| {
        let rounds = (1..=game.setup.rounds)
            .map(|round| (round.to_string(), format!("survival.seat{n}.round{round}")));
        chart.series(seat.to_string(), rounds)
    });
    let causes = CAUSES.into_iter().filter(|cause| game.can_be_caused(cause.0));
    let finishes = FINISHES.into_iter().filter(|finish| game.can_finish(finish.0));
    let mut charts = super::fates::charts(game);
    charts.extend([
        survival,
        Chart::new(
            ChartKind::Bars,
            "deaths-by-cause",
            "Deaths by cause",
            ["Cause", "Figures destroyed in a game"],
        )
        .series("", causes.map(|(_, name, label)| (label.to_owned(), format!("deaths.{name}")))),
        Chart::new(ChartKind::Bars, "endings", "How games end", ["Ending", "Share of games"])
            .series("", finishes.map(|(_, name, label)| (label.to_owned(), format!("ending.{name}")))),
    ]);
    if game.compares_styles() {
        let title = "Which armies the map favours, against level grass";
        let chart = Chart::new(ChartKind::Bars, "favours", title, ["Army", "Change in its share of wins"]);
        charts.push(chart.series("", game.styles().map(|style| (style.label().to_owned(), style.metric()))));
    }
    charts.extend((!game.glyphs.is_empty()).then(|| glyphs::table(game)));
    if game.has_brandar() {
        let chart = Chart::new(
            ChartKind::Bars,
            "brandar",
            "Who holds Brandar",
            ["Seat", "Share of rounds that end so"],
        );
        charts.push(chart.series("", by_seat("brandar.rounds")));
    }
    if game.has_last_storm() {
        let chart = Chart::new(
            ChartKind::Bars,
            "last-storm",
            "Who wins the last storm",
            ["Seat", "Share of last storms"],
        );
        charts.push(chart.series("", by_seat("last_storm.win")));
    }
    let survivors = Chart::new(
        ChartKind::Ranking,
        "unit-survival",
        "Survival by unit",
        ["Unit", "Figures alive at the end"],
    );
    let deeds = game.roster.iter().map(|&card| &game.unit(card).name).fold(
        Chart::new(ChartKind::Table, "units", "What each card does in a game", ["Unit", "For one card"]),
        |chart, name| {
            let columns = [("Turns taken", "turns"), ("Enemy figures destroyed", "kills")];
            chart.series(
                name,
                columns.map(|(label, part)| (label.to_owned(), format!("unit.{}.{part}", slug(name)))),
            )
        },
    );
    let powers = USES.iter().fold(
        Chart::new(
            ChartKind::Table,
            "powers",
            "How often powers are used",
            ["Power", "In a game that has it"],
        ),
        |chart, power| chart.series(*power, [("Uses".to_owned(), format!("power.{}", slug(power)))]),
    );
    charts.extend([survivors.series("", by_unit("survival")), deeds, powers]);
    charts
}

fn maps(game: &Heroscape) -> Vec<Diagram> {
    let maps = [
        ("deaths", ["deaths-map", "Where figures die", "Figures destroyed in a game"]),
        ("attacks", ["attacks-map", "Which spaces are fought over", "Attacks from it or on it in a game"]),
        ("used", ["used-map", "Which spaces are used", "Games in which a figure stands there"]),
    ];
    let maps = maps.into_iter().take(if game.setup.map_report { 3 } else { 1 });
    maps.map(|(stem, names)| spaces::shaded_map(game, stem, names)).collect()
}

fn rulings(game: &Heroscape) -> Vec<Ruling> {
    let rules = game.setup.rules;
    let flip = |key: &str, value: bool, [yes, no]: [&str; 2]| {
        Ruling::switch(if value { yes } else { no }, key, [!value])
    };
    let fall_dice = rules.major_fall_dice;
    let mut rulings = vec![
        Ruling::fixed(
            "The base rules follow the publisher's online rules and fans' digests, not the printed rulebook.",
        ),
        Ruling::switch(
            format!("A major fall rolls {fall_dice} dice."),
            "rules.major_fall_dice",
            [if fall_dice == 3 { 2 } else { 3 }],
        ),
        flip(
            "rules.fly_over_glaciers",
            rules.fly_over_glaciers,
            ["Flyers pass over glacier mountains.", "Flyers go around glacier mountains."],
        ),
        flip(
            "rules.traverse_provokes",
            rules.traverse_provokes,
            ["Glacier Traverse draws swipes.", "Glacier Traverse draws no swipes."],
        ),
        Ruling::fixed(
            "Terrain, glacier peaks and ruins block sight, and figures do not. A figure looks from just under its Height.",
        ),
        Ruling::fixed("Walkers do not cross a ruin, and a figure under an overhang must fit the gap."),
        Ruling::fixed(
            "A player who loses their last figure on the battlefield is out, even with figures still to drop.",
        ),
    ];
    rulings.extend(rules.terrain.rulings(&game.setup.map));
    let powers = game.roster.iter().flat_map(|&card| &game.unit(card).powers.written);
    let ruled: std::collections::BTreeSet<_> =
        powers.filter_map(|power| Some(format!("{}: {}", power.title(), power.ruling()?))).collect();
    rulings.extend(ruled.into_iter().map(Ruling::fixed));
    if game.has_storm() || game.has_last_storm() {
        rulings
            .push(Ruling::fixed("Players give the storm's skulls to their own figures, and choose which."));
    }
    if game.setup.ending == Ending::Points {
        rulings.push(Ruling::fixed("A tie on points is shared."));
    }
    if game.setup.ending == Ending::Points && game.setup.scoring == Scoring::Partial {
        let text =
            "When the rounds run out, a card scores the share of its figures, or of its life, that is left.";
        rulings.push(Ruling::switch(text, "scoring", ["full"]));
    }
    if game.compares_styles() {
        rulings.push(Ruling::fixed(
            "Shooters, flyers and melee each meet random armies from every seat, on this map and on level grass of \
             the same outline with no glyphs. A card that flies counts as a flyer, whatever its range.",
        ));
    }
    if rules.tundra == Tundra::Basic {
        rulings.push(Ruling::fixed("Ice and snow follow the Basic Game: every hex counts as 1."));
    }
    if game.setup.sides.iter().any(|side| side.army == Army::Random) {
        rulings.push(Ruling::fixed(
            "A random army is drawn anew for each game, card by card, until no other fits.",
        ));
    }
    rulings
}
