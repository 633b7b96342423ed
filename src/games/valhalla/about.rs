//! The game and its expansions in words, for the reader of a report.

use super::cards::{Eligibility, Kind};
use super::metrics::{covers_in, heimdall_bonuses};
use super::rules::Valhalla;
use crate::games::{About, Topic};

/// Abilities and symbols as a card sheet spells them, each with its plain words.
const PLAIN: [(&str, &str); 20] = [
    ("none", "no bonus"),
    ("reroll", "a free reroll"),
    ("extra-die", "one more die"),
    ("turn-die", "set a die to any face"),
    ("draw", "draw a card"),
    ("steal", "steal a card"),
    ("draw-more", "draw and keep one more card"),
    ("larger-squad", "room for one more warrior"),
    ("second-action", "a second action, in place of drawing"),
    ("muster", "add up to 3 warriors at once"),
    ("choose-symbol", "choose the weapon that is covered"),
    ("send-from-hand", "send a warrior from hand to Valhalla"),
    ("own-squad-strength", "+1 strength for each own warrior"),
    ("enemy-squad-strength", "+1 strength for each enemy warrior"),
    ("cover-one", "one symbol takes any weapon"),
    ("cover-x", "symbols take an X"),
    ("cover-any", "symbols take any weapon"),
    ("cover-free", "symbols need no die"),
    ("fewer", "for the smaller squad"),
    ("fewer-or-equal", "for a squad that is no larger"),
];

/// The endings by which the stand-in deck tells two Thor cards with one bonus apart.
const SYMBOLS: [(&str, &str); 2] =
    [(" (fewer)", " (smaller squad)"), (" (fewer or equal)", " (smaller or equal squad)")];

const HOARDING: &str = "Tactics are assumed to score and hands to have no limit, so strong bots hoard them for a last \
                        battle, and the seats' shares turn on who draws the last card.";
const PLACEBO: &str = "Its Thor cards give no bonus, so it shows what merely adding cards to the deck does";
const BASE: &str = "Players gather warriors into squads and attack each other. In a battle each side rolls dice to \
                    activate its warriors, and the stronger side sends them to Valhalla for glory. The most glory wins.";
const THOR: &str =
    "Thor's Support: a player who is not in a battle, the giver, may play a Thor card to help one side.";
const SWING: &str = "What a card or a bonus changes. The game is played on from that moment twice, with it and \
                     without it, under the same luck.";
const ASGARD: &str = "Warriors of Asgard: whoever lost the last battle holds the Heimdall help card and its bonus. \
                      A Warrior of Asgard covers one weapon's symbols on the other warriors of its squad, which makes \
                      them easier to activate.";

pub fn about(game: &Valhalla) -> About {
    let mut about = About {
        paragraphs: vec![format!("Valhalla for {} players. {BASE}", game.players)],
        plain_labels: PLAIN.iter().map(|&(label, words)| (label.into(), words.into())).collect(),
        expansions: usize::from(game.has_thor()) + usize::from(game.asgard),
        ..About::default()
    };
    let names = [("players", "players"), ("expansions", "expansions"), ("cards", "card sheet")];
    for (key, name) in names.into_iter().chain([("forks", "swings are measured")]) {
        about.name(key, name).is_printed = false;
    }
    about.name("thor_bonus", "bonus on every Thor card");
    if game.rules.tactics_score && game.cards.of_kind(Kind::Tactic).next().is_some() {
        about.limits.push(HOARDING.into());
    }
    if game.has_thor() {
        add_thor(game, &mut about);
    }
    if game.asgard {
        add_asgard(game, &mut about);
    }
    if game.forks && !about.topics.is_empty() {
        about.terms.push(("Swing".into(), SWING.into()));
    }
    about
}

fn labelled<const N: usize>(figures: [(&str, &str); N]) -> Vec<(String, String)> {
    figures.map(|(label, metric)| (label.into(), metric.into())).into()
}

fn add_thor(game: &Valhalla, about: &mut About) {
    about.paragraphs.push(THOR.into());
    if game.cards.of_kind(Kind::Thor).all(|card| game.cards[card].ability.is_none()) {
        about.remark = PLACEBO.into();
    }
    for card in game.cards.of_kind(Kind::Thor) {
        let squad = match game.cards[card].requires {
            Eligibility::Fewer => "fewer warriors than its opponent",
            Eligibility::FewerOrEqual => "no more warriors than its opponent",
        };
        let meaning = format!("For a side with {squad}: {}.", about.plain(&game.cards.ability(card)));
        let name = game.cards.name(card);
        let plain =
            SYMBOLS.iter().find_map(|(symbol, words)| Some(format!("{}{words}", name.strip_suffix(symbol)?)));
        about.plain_labels.extend(plain.clone().map(|plain| (name.to_owned(), plain)));
        let term = (plain.unwrap_or_else(|| name.to_owned()), meaning);
        if !about.terms.contains(&term) {
            about.terms.push(term);
        }
    }
    about.topics.extend(game.forks.then(|| Topic {
        sentence: "A Thor card changes the helped side's chance to win the battle by {thor.battle_swing}. It changes \
                   that player's chance to win the game by {thor.helped_swing}, and the giver's by {thor.giver_swing}."
            .into(),
        leads: true,
        figures: labelled([
            ("Helped side wins the battle", "thor.battle_swing"),
            ("Helped player wins the game", "thor.helped_swing"),
            ("Opponent wins the game", "thor.opponent_swing"),
            ("Giver wins the game", "thor.giver_swing"),
        ]),
        chart: "thor-cards".into(),
        entry: "card".into(),
    }));
}

fn add_asgard(game: &Valhalla, about: &mut About) {
    about.paragraphs.push(ASGARD.into());
    let has_heimdall = game.forks && !heimdall_bonuses(game).is_empty();
    about.topics.extend(has_heimdall.then(|| {
        Topic {
            sentence:
                "Holding Heimdall's help until the next battle changes a player's chance to win the game by \
                   {heimdall.win_swing}."
                    .into(),
            leads: true,
            figures: labelled([("Heimdall's holder wins the game", "heimdall.win_swing")]),
            chart: "heimdall-wins".into(),
            entry: "bonus".into(),
        }
    }));
    let has_covers = game.forks && !covers_in(game).is_empty();
    about.topics.extend(has_covers.then(|| Topic {
        sentence: "A Warrior of Asgard's ability changes its owner's chance to win the game by {cover.win_swing}."
            .into(),
        leads: true,
        figures: labelled([("Owner of a Warrior of Asgard wins the game", "cover.win_swing")]),
        chart: "cover-wins".into(),
        entry: "ability".into(),
    }));
}
