//! The sets that a list may name beside a card, to say which printing it means.

use std::sync::LazyLock;

use crate::games::heroscape::content::Units;
use crate::input::Source;

/// Each built-in unit file that is a boxed set, and what players call it.
pub(super) const SETS: [(&str, &[&str]); 2] = [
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

/// Whether the card called `name` was printed in `set`, which is one of [`SETS`].
pub(super) fn holds(set: &str, name: &str) -> bool {
    static PRINTED: LazyLock<Vec<(String, Units)>> = LazyLock::new(|| {
        let files = Source::shipped("units").into_iter();
        let boxed = files.filter(|file| SETS.iter().any(|(set, _)| *set == file.stem()));
        boxed.filter_map(|file| Some((file.stem(), Units::read(&file).ok()?))).collect()
    });
    PRINTED.iter().any(|(stem, units)| stem == set && units.cards.iter().any(|card| card.name == name))
}
