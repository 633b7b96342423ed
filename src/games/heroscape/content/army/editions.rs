//! The sets that a list may name beside a card, to say which printing it means.

use crate::games::heroscape::content::{CardId, Units};
use crate::input::slug;

/// Each built-in unit file that is a boxed set, and what players call it.
pub(super) const SETS: &[(&str, &[&str])] = &[
    ("aquillas-alliance", &["aquillas alliance"]),
    ("battle-for-the-underdark", &["battle for the underdark", "bftu"]),
    ("blackmoons-siege", &["blackmoons siege"]),
    ("champions-of-the-forgotten-realms", &["champions of the forgotten realms"]),
    ("crest-of-the-valkyrie", &["crest of the valkyrie"]),
    ("dawn-of-darkness", &["dawn of darkness"]),
    ("defenders-of-kinsland", &["defenders of kinsland"]),
    ("fields-of-valor", &["fields of valor"]),
    ("jandars-oath", &["jandars oath"]),
    ("malliddons-prophecy", &["malliddons prophecy"]),
    ("moltenclaws-invasion", &["moltenclaws invasion"]),
    ("orms-return", &["orms return"]),
    ("raknars-vision", &["raknars vision"]),
    ("swarm-of-the-marro", &["swarm of the marro", "master set 2", "sotm", "som", "swarm", "ms 2"]),
    (
        "the-road-to-the-forgotten-forest",
        &["the road to the forgotten forest", "road to the forgotten forest"],
    ),
    ("thoras-vengeance", &["thoras vengeance"]),
    ("ticalla-jungle", &["ticalla jungle"]),
    ("utgars-rage", &["utgars rage"]),
    ("valkrills-gambit", &["valkrills gambit"]),
    ("volcarren-wasteland", &["volcarren wasteland"]),
    ("warriors-of-eberron", &["warriors of eberron"]),
    ("zanafors-discovery", &["zanafors discovery"]),
    (
        "rise-of-the-valkyrie",
        &[
            "rise of the valkyrie",
            "rise of the valkyries",
            "master set 1",
            "master set",
            "rotv",
            "rov",
            "ms 1",
        ],
    ),
    ("thaelenk-tundra", &["thaelenk tundra", "tt", "tundra"]),
];

/// These mean the first printing of any card.
pub(super) const FIRST: [&str; 5] = ["v 1", "classic", "original", "old", "og"];

/// The printing of a card in `set`, which is one of [`SETS`], if it has one.
pub(super) fn in_set(set: &str, card: CardId, units: &Units) -> Option<CardId> {
    let person = units.card(card).person();
    (0..)
        .zip(&units.cards)
        .find(|(_, other)| other.person() == person && slug(&other.set) == set)
        .map(|(id, _)| id)
}
