//! A study's `[setup]`, checked and made into a game.

use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cards::{
    Ability, BASE_SET, CardSheet, Cards, Design, Kind, Listed, MOST_BONUS, MOST_CARDS, MOST_DESIGNS,
    MOST_NUMBER,
};
use super::rules::{OPENING_HAND, Rerolls, Rules, Valhalla};
use crate::engine::MAX_SEATS;
use crate::input::{BadInput, Faults, Settings, Source, listed, note_played, slug, suggest};

/// The built-in card sheet.
const STAND_IN: &str = "valhalla-stand-in";
/// The expansion that brings Heimdall and a larger draw in phase B.
const ASGARD: &str = "warriors-of-asgard";
const MOST_SHEETS: usize = 32;
const WHOLE_DECK: &str = "A sheet with a row in the set `base` is taken for the whole deck. To lay it over the \
                          built-in one, list `valhalla-stand-in` before it in `setup.cards`.";
const AS_PRINTED: &str = "printed";

/// The numbers on one card, by key.
type Numbers = IndexMap<String, i32>;

#[derive(Serialize, Deserialize)]
struct Setup {
    players: usize,
    expansions: Vec<String>,
    /// One sheet, or a list of them.
    cards: Value,
    forks: bool,
    /// An ability, or a strength, that every Thor card has in place of its own.
    thor_bonus: Value,
    rules: Rules,
    card: IndexMap<String, Numbers>,
}

pub fn stand_in() -> Source {
    Source::find(STAND_IN, "cards", None).expect("the built-in sheet is in the binary")
}

/// Read once, since a sweep sets up many games.
static BUILT_IN: LazyLock<CardSheet> =
    LazyLock::new(|| CardSheet::read(&stand_in()).expect("the built-in sheet has no fault"));

/// The cards of some sheets, each laid over those before it.
pub struct Deck {
    /// As the study gives them.
    names: Value,
    pub sheet: CardSheet,
    /// The sets that are in play unless the study names others.
    laid_over: Vec<String>,
}

impl Deck {
    /// Files with no row of the base game lie over the others, or without any over the built-in deck.
    pub fn read(names: Value, files: &[(Source, Vec<u8>)]) -> Result<Self, BadInput> {
        let (whole, partial): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| CardSheet::has_base(&file.0, &file.1));
        let mut sheet = if whole.is_empty() { BUILT_IN.clone() } else { CardSheet::default() };
        let (mut laid_over, mut faults) = (Vec::new(), Faults::default());
        for (index, (source, bytes)) in whole.iter().chain(&partial).enumerate() {
            let sets = faults.keep(sheet.lay_over(source, bytes)).unwrap_or_default();
            laid_over.extend(sets.into_iter().filter(|_| index >= whole.len()));
        }
        let printed = |design: &Design, clans: &[String]| {
            let words = [design.clan.name(clans).to_owned(), design.ability.written(design.kind, clans)];
            (design.kind, design.weapons, design.strength, design.glory, design.requires, words)
        };
        for card in &mut sheet.cards {
            let built_in = BUILT_IN.cards.iter().find(|other| other.key == card.key);
            card.is_own = built_in.is_none_or(|other| {
                printed(&other.design, &BUILT_IN.clans) != printed(&card.design, &sheet.clans)
            });
        }
        let laid_over = laid_over.into_iter().collect::<IndexSet<_>>().into_iter().collect();
        faults.or(Self { names, sheet, laid_over })
    }
}

pub fn game(settings: &Settings) -> Result<Valhalla, BadInput> {
    let given: Value = settings.peek("cards")?.unwrap_or_else(|| STAND_IN.into());
    if given == STAND_IN {
        return game_with(settings, Deck { names: given, sheet: BUILT_IN.clone(), laid_over: Vec::new() });
    }
    let names = given.as_array().map_or(std::slice::from_ref(&given), Vec::as_slice);
    let names: Option<Vec<&str>> = names.iter().map(Value::as_str).collect();
    let Some(names) = names.filter(|names| (1..=MOST_SHEETS).contains(&names.len())) else {
        let cure = format!(
            "Name a card sheet, or a list of up to {MOST_SHEETS}, like `cards = [\"a.xlsx\", \"b.csv\"]`."
        );
        return Err(settings.blame("cards", BadInput::new(format!("`setup.cards` cannot be {given}"), cure)));
    };
    let read =
        |name| settings.file("cards", name, "cards").and_then(|file| Ok((file.clone(), file.bytes()?)));
    let files = names.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
    game_with(settings, Deck::read(given, &files)?)
}

/// The same, once the sheets have been read.
pub fn game_with(settings: &Settings, deck: Deck) -> Result<Valhalla, BadInput> {
    let Deck { names, mut sheet, laid_over } = deck;
    let name = &names.as_str().map_or_else(|| names.to_string(), str::to_owned);
    let setup = settings.resolve(&Setup {
        players: 4,
        expansions: laid_over,
        cards: names,
        forks: true,
        thor_bonus: AS_PRINTED.into(),
        rules: Rules::default(),
        card: sheet.cards.iter().map(|card| (card.key.clone(), numbers(card))).collect(),
    })?;
    let players = settings.within("players", setup.players, 2..=MAX_SEATS)?;
    let expansions: Vec<String> = setup.expansions.iter().map(|name| slug(name)).collect();
    let thor_bonus = thor_bonus(&setup.thor_bonus).map_err(|error| settings.blame("thor_bonus", error));
    let mut faults = vec![thor_bonus.clone().map(drop)];
    for (key, glory) in
        [("own", setup.rules.own_shield_glory), ("captured", setup.rules.captured_shield_glory)]
    {
        faults.push(settings.within(&format!("rules.{key}_shield_glory"), glory, 0..=MOST_NUMBER).map(drop));
    }
    let known = sheet.expansions();
    for unknown in expansions.iter().filter(|&name| name != BASE_SET && !known.contains(&name.as_str())) {
        let fault =
            BadInput::new(format!("no card of `{name}` is in the set `{unknown}`"), suggest(unknown, &known));
        faults.push(Err(settings.blame("expansions", fault)));
    }
    for card in &mut sheet.cards {
        faults.push(renumber(card, &setup.card[&card.key], settings));
        if let (Kind::Thor, Ok(Some(bonus))) = (card.design.kind, &thor_bonus) {
            card.design.ability = *bonus;
        }
    }
    BadInput::gather(faults.into_iter().filter_map(Result::err))?;

    note_sets(&sheet, &expansions);
    let has_own_sheet = sheet.cards.iter().any(|card| card.is_own);
    let in_play =
        |card: &Listed| card.design.copies > 0 && (card.set == BASE_SET || expansions.contains(&card.set));
    for card in sheet.cards.iter().filter(|card| card.set != BASE_SET && !expansions.contains(&card.set)) {
        settings.ignore(&format!("card.{}", card.key), "that card's set is not in `setup.expansions`");
    }
    if !sheet.cards.iter().any(|card| in_play(card) && card.design.kind == Kind::Thor) {
        settings.ignore("thor_bonus", "no Thor card is in play");
    }
    let listed: Vec<Listed> = sheet.cards.into_iter().filter(in_play).collect();
    check_sizes(&listed, name, players).map_err(|error| settings.blame("cards", error))?;
    let game = Valhalla {
        players,
        cards_removed: setup
            .rules
            .removed_for(players)
            .map_err(|e| settings.blame("rules.cards_removed", e))?,
        rerolls: Rerolls::under(setup.rules.reroll),
        rules: setup.rules,
        cards: Cards::new(listed, sheet.clans),
        asgard: expansions.iter().any(|name| name == ASGARD),
        forks: setup.forks,
        has_own_sheet,
    };
    check_deck(&game, settings)?;
    Ok(game)
}

/// A set that no variant plays may be a slip for one that is played. The built-in sets, which a copy of the
/// built-in sheet brings along, are not.
fn note_sets(sheet: &CardSheet, expansions: &[String]) {
    for set in sheet.expansions() {
        let is_own =
            |card: &&Listed| !BUILT_IN.cards.iter().any(|other| other.key == card.key && other.set == set);
        let own = sheet.cards.iter().filter(|card| card.set == set).filter(is_own);
        let names: Vec<String> = own.map(|card| card.name.clone()).collect();
        if !names.is_empty() {
            let warning = format!(
                "No variant plays the set `{set}`, which holds {}. Correct the set's name, or add it to \
                 `setup.expansions`.",
                listed(&names)
            );
            note_played(warning, expansions.iter().any(|name| name == set));
        }
    }
}

fn numbers(card: &Listed) -> Numbers {
    let mut design = card.design;
    let printed = [
        Some(("copies", design.copies.into())),
        (design.kind == Kind::Warrior).then_some(("strength", design.strength.into())),
        (design.kind != Kind::Heimdall).then_some(("glory", design.glory.into())),
    ];
    let bonuses = design.ability.numbers().into_iter().map(|(key, number)| (key, i32::from(*number)));
    printed.into_iter().flatten().chain(bonuses).map(|(key, number)| (key.to_owned(), number)).collect()
}

fn renumber(card: &mut Listed, numbers: &Numbers, settings: &Settings) -> Result<(), BadInput> {
    let read = |key: &str, least: i32, most: i32| match numbers.get(key).copied().unwrap_or_default() {
        number if (least..=most).contains(&number) => Ok(number),
        number => settings.within(&format!("card.{}.{key}", card.key), number, least..=most),
    };
    let design = &mut card.design;
    design.copies = read("copies", 0, MOST_CARDS as i32)? as u16;
    design.strength = read("strength", 0, MOST_NUMBER.into())? as u8;
    design.glory = read("glory", 0, MOST_NUMBER.into())? as u8;
    for (key, number) in design.ability.numbers() {
        *number = read(key, (-MOST_BONUS).into(), MOST_BONUS.into())? as i8;
    }
    Ok(())
}

fn thor_bonus(value: &Value) -> Result<Option<Ability>, BadInput> {
    match value.as_str() {
        Some(text) if slug(text) == AS_PRINTED => Ok(None),
        Some(text) => Ability::parse(text, Kind::Thor, &[]).map(Some),
        None => Ability::parse(&format!("strength {value}"), Kind::Thor, &[]).map(Some),
    }
}

fn check_sizes(listed: &[Listed], name: &str, players: usize) -> Result<(), BadInput> {
    let copies = |card: &Listed| usize::from(card.design.copies);
    let cards: usize = listed.iter().map(copies).sum();
    let warriors: usize = listed.iter().filter(|card| card.design.kind == Kind::Warrior).map(copies).sum();
    if listed.iter().all(|card| card.set != BASE_SET) {
        let cure = "Give some of them a copy or more.";
        Err(BadInput::new(format!("no card of `{name}` is in the set `{BASE_SET}`"), cure))
    } else if cards > MOST_CARDS || listed.len() > MOST_DESIGNS {
        let problem = format!("`{name}` puts {cards} cards in play, from {} rows", listed.len());
        Err(BadInput::new(
            problem,
            format!("The limits are {MOST_CARDS} cards and {MOST_DESIGNS} rows. Play with fewer."),
        ))
    } else if warriors <= players {
        let problem = format!("`{name}` has {warriors} warriors, and the draft turns up {}", players + 1);
        Err(BadInput::new(problem, format!("Add warriors. {WHOLE_DECK}")))
    } else {
        Ok(())
    }
}

fn check_deck(game: &Valhalla, settings: &Settings) -> Result<(), BadInput> {
    let has = |kind| game.cards.of_kind(kind).next().is_some();
    let (cards, removed) = (game.cards.deck.len(), game.cards_removed);
    let dealt = game.players * (1 + OPENING_HAND) + usize::from(game.asgard && has(Kind::Heimdall));
    if cards <= dealt + removed {
        let problem =
            format!("no deck is left of {cards} cards once {dealt} are dealt and {removed} removed");
        let key = if cards > dealt { "rules.cards_removed" } else { "cards" };
        return Err(settings.blame(
            key,
            BadInput::new(problem, format!("Add cards, or lower `setup.rules.cards_removed`. {WHOLE_DECK}")),
        ));
    }
    if game.players == 2 && has(Kind::Thor) {
        settings
            .warn("Thor's Support can never be played with 2 players: it needs a bystander to the battle.");
    }
    if !game.asgard && has(Kind::Heimdall) {
        settings.warn(format!("Heimdall cards can never be played without the expansion `{ASGARD}`."));
    }
    Ok(())
}
