//! The scenario in words, for the reader of a report.

use indexmap::IndexMap;

use crate::engine::{Game, Seat};
use crate::games::heroscape::content::{Army, Ending, Side};
use crate::games::heroscape::rules::Heroscape;
use crate::games::{About, ArmyChoice, Lever, Topic};

/// The settings that have the same name in every scenario.
const SETTINGS: [(&str, &str); 12] = [
    ("storm.roll", "storms in 20 rounds"),
    ("storm.dice", "storm dice"),
    ("last_storm.dice", "dice of the last storm"),
    ("brandar.shelters", "Brandar shelters its holder from the storm"),
    ("brandar.multiplier", "Brandar's multiplier for other glyphs"),
    ("rounds", "rounds"),
    ("points", "points"),
    ("armies", "armies"),
    ("snow", "snow"),
    ("ice", "ice"),
    ("map", "map"),
    ("ending", "ending"),
];

pub fn about(game: &Heroscape) -> About {
    let sides = || Seat::all(game.seats()).zip(&game.setup.sides);
    let armies: Option<Vec<String>> = sides().map(|(_, side)| typed_army(game, side)).collect();
    let mut about = About {
        paragraphs: vec![goal(game)].into_iter().chain(weather(game)).collect(),
        seats: sides().map(|(seat, side)| seat_in_words(game, seat, side)).collect(),
        parts: sides().map(|(seat, side)| part_in_brief(game, seat, side)).collect(),
        armies: armies.unwrap_or_default(),
        place: game.setup.map.name.clone(),
        army_choice: army_choice(game),
        topics: storm(game).into_iter().chain(draft(game)).collect(),
        ..About::default()
    };
    for (key, name) in SETTINGS {
        about.name(key, name);
    }
    for ((seat, side), n) in sides().zip(1..) {
        let can_grow = typed_army(game, side).is_none() && !game.setup.mirror;
        let points = u32::from(side.points);
        let advice = format!("give {seat} about {{}} points");
        about.name(&format!("points.{n}"), format!("{seat}'s points")).lever =
            can_grow.then(|| Lever { seat: n, range: [points, 2 * points], advice });
    }
    if game.setup.sides.iter().any(|side| side.army == Army::Random) {
        about.limits.push("Armies are drawn at random, and well-chosen ones can change who wins.".into());
    } else if game.setup.has_best_seat() {
        about.limits.push("The armies are the best that a search found, and better ones may exist.".into());
    } else if game.setup.is_drafted() {
        about.limits.push("The bots draft the armies, and people may pick better.".into());
    } else if !about.armies.is_empty() {
        about.limits.push("It holds for these armies alone.".into());
    }
    about
}

fn draft(game: &Heroscape) -> Option<Topic> {
    let sentence = "Whoever picks first wins {draft.first.win} of games.".into();
    game.setup.is_drafted().then(|| Topic { sentence, ..Topic::default() })
}

fn army_choice(game: &Heroscape) -> Option<ArmyChoice> {
    let mut choices = game.setup.sides.iter().map(|side| match side.army {
        Army::Random => Some(ArmyChoice::Random),
        Army::Drafted => Some(ArmyChoice::Drafted),
        Army::Best(_) => Some(ArmyChoice::Best),
        Army::Typed(_) => None,
    });
    let first = choices.next()?;
    first.filter(|_| choices.all(|choice| choice == first))
}

fn goal(game: &Heroscape) -> String {
    let (title, rounds) = (&game.setup.title, game.setup.rounds);
    let ending = match game.setup.ending {
        Ending::Points => "the most points left win".into(),
        Ending::IceAndSnow { ties: None } => "the most figures on ice or snow win".into(),
        Ending::IceAndSnow { ties: Some(seat) } => {
            format!("the most figures on ice or snow win, and {seat} wins a tie")
        }
        Ending::LastStorm { dice } => format!("a last storm of {dice} dice strikes until one army is left"),
    };
    format!(
        "{title}: the last army on the battlefield wins. If several are left after round {rounds}, {ending}."
    )
}

fn weather(game: &Heroscape) -> Vec<String> {
    let (storm, brandar, mut sentences) = (game.setup.storm, game.setup.brandar, Vec::new());
    if game.has_storm() {
        sentences.push(format!(
            "After each round a storm comes {} times in 20, and rolls {} dice of damage against the armies.",
            storm.roll, storm.dice
        ));
    }
    if game.has_brandar() && game.has_storm() && brandar.shelters {
        sentences.push("It spares the army that holds the Glyph of Brandar.".into());
    }
    if game.has_brandar() && brandar.multiplier > 1 {
        let times = brandar.multiplier;
        sentences
            .push(format!("Whoever holds the Glyph of Brandar has their other glyphs {times} times over."));
    }
    if sentences.is_empty() { sentences } else { vec![sentences.join(" ")] }
}

/// Whether the seat defends, if any does. Whoever wins a tie on ice and snow has only to hold that ground.
fn defends(game: &Heroscape, seat: Seat) -> Option<bool> {
    if let Ending::IceAndSnow { ties } = game.setup.ending { Some(ties? == seat) } else { None }
}

fn part_in_brief(game: &Heroscape, seat: Seat, side: &Side) -> String {
    let part = defends(game, seat).map(|defends| if defends { "defending" } else { "attacking" }.to_owned());
    let points = typed_army(game, side).is_none().then(|| format!("{} points", side.points));
    part.into_iter().chain(points).collect::<Vec<_>>().join(", ")
}

fn seat_in_words(game: &Heroscape, seat: Seat, side: &Side) -> String {
    let part = defends(game, seat)
        .map_or("fights", |defends| if defends { "defends the ice and snow" } else { "attacks" });
    if let Some(army) = typed_army(game, side) {
        return format!("{seat} {part} with {army}.");
    }
    let kind = match side.army {
        Army::Random => "a random army",
        Army::Best(_) => "the best army found",
        _ => "a drafted army",
    };
    let names: Vec<&str> = side.requires.iter().map(|&card| game.unit(card).name.as_str()).collect();
    let holding =
        if names.is_empty() { String::new() } else { format!(" that includes {}", names.join(", ")) };
    format!("{seat} {part} with {kind} of up to {} points{holding}.", side.points)
}

fn typed_army(game: &Heroscape, side: &Side) -> Option<String> {
    let Army::Typed(cards) = &side.army else { return None };
    let mut copies: IndexMap<&str, usize> = IndexMap::new();
    cards.iter().for_each(|&card| *copies.entry(&game.unit(card).name).or_default() += 1);
    let entry =
        |(name, count): (&str, usize)| if count > 1 { format!("{name} ×{count}") } else { name.into() };
    Some(copies.into_iter().map(entry).collect::<Vec<_>>().join(", "))
}

/// Each side's odds of surviving, at a third of the rounds, at two thirds and at the end.
fn storm(game: &Heroscape) -> Option<Topic> {
    let (last, seats) = (game.setup.rounds, || Seat::all(game.seats()).zip(1..));
    if !game.has_storm() {
        let sentence = "The last storm is reached in {last_storm.reached} of games.".into();
        let figures = vec![("Games that reach the last storm".into(), "last_storm.reached".into())];
        return game.has_last_storm().then(|| Topic { sentence, figures, ..Topic::default() });
    }
    let mut rounds = vec![last.div_ceil(3), (2 * last).div_ceil(3), last];
    rounds.dedup();
    let in_a_row = |part: &dyn Fn(u8) -> String| {
        let parts: Vec<String> = rounds.iter().map(|&round| part(round)).collect();
        match parts.split_last() {
            Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
            _ => parts.concat(),
        }
    };
    let odds = |n: usize| in_a_row(&|round| format!("{{survival.seat{n}.round{round}}}"));
    let others = seats().skip(1).map(|(seat, n)| format!(", and {seat}'s in {}", odds(n)));
    let by_storm = seats().map(|(seat, n)| format!("{seat}'s in {{storm.destroys.seat{n}.round{last}}}"));
    let sentence = format!(
        "Player 1's army survives round{} {} in {} of games{}, counting an earlier win. The storm itself destroys {}.",
        if rounds.len() > 1 { "s" } else { "" },
        in_a_row(&|round| round.to_string()),
        odds(1),
        others.collect::<String>(),
        by_storm.collect::<Vec<_>>().join(", and ")
    );
    let destroyed = |(seat, n)| {
        (format!("The storm destroys {seat}'s army"), format!("storm.destroys.seat{n}.round{last}"))
    };
    let figures = seats().map(destroyed).collect();
    Some(Topic { sentence, figures, chart: "survival".into(), ..Topic::default() })
}
