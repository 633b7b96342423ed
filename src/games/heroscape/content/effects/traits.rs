//! The words that a power can pick a card out by.

use std::collections::BTreeSet;

use super::{LIBRARY, Stat, Test};
use crate::games::heroscape::content::catalogue::Power;
use crate::games::heroscape::content::{Card, Kind};
use crate::games::heroscape::map::Terrain;
use crate::input::{BadInput, slug, suggest};

/// A figure with this Range or more is `ranged`.
const RANGED: u8 = 4;
/// What `near` can name.
const OBSTACLES: [&str; 3] = ["tree", "jungle", "glacier"];

#[derive(Clone, Debug, Default)]
pub struct Traits(BTreeSet<String>);

/// A hero's class is singular and a squad's plural.
fn singular(word: &str) -> &str {
    word.trim_end_matches('s')
}

impl Traits {
    pub fn of(card: &Card) -> Self {
        let size = format!("{:?}", card.size);
        let texts = [&card.name, &card.species, &card.class, &card.general, &card.personality, &size];
        let has = |stat| card.powers.always(stat) > 0;
        let flags = [
            ("hero", card.kind == Kind::Hero),
            ("squad", card.kind == Kind::Squad),
            ("unique", card.is_unique()),
            ("uncommon", card.uncommon),
            ("common", !card.is_unique()),
            ("ranged", card.range >= RANGED),
            ("flying", has(Stat::Flies)),
            ("lava-resistant", has(Stat::LavaProof)),
        ];
        let flags = flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0.to_owned());
        let words = texts
            .into_iter()
            .map(|text| slug(text))
            .chain(flags)
            .chain(card.powers.held().into_iter().map(|power| power.0));
        Self(words.map(|word| singular(&word).to_owned()).collect())
    }

    pub fn has_any(&self, words: &[String]) -> bool {
        words.iter().any(|word| self.0.contains(singular(word)))
    }
}

/// Refuses a word in a card's own power that fits no card and no terrain, since it is most likely a slip.
pub fn check_traits(cards: &[Card], is_checked: impl Fn(&super::Written) -> bool) -> Result<(), BadInput> {
    let powers = || cards.iter().flat_map(|card| card.powers.written.iter().map(move |power| (card, power)));
    if !powers().any(|(_, power)| is_checked(power)) {
        return Ok(());
    }
    let mut known: BTreeSet<String> = cards.iter().flat_map(|card| Traits::of(card).0).collect();
    let guises = powers().flat_map(|(_, power)| power.rule.guises.iter().flatten());
    known.extend(guises.chain(LIBRARY.keys()).map(|word| singular(word).to_owned()));
    let unknown = |test: &Test| match test {
        Test::Traits(words) => {
            let word =
                words.iter().find(|word| !known.contains(singular(word)) && Power::named(word).is_none())?;
            let nearest = suggest(word, &known);
            let nearest = nearest.split_once("The choices").unwrap_or_default().0;
            Some((
                format!("no card is `{word}`"),
                format!("{nearest}`norn list vocabulary` gives the phrases."),
            ))
        }
        Test::On(words) => words.iter().find(|word| Terrain::named(word).is_none()).map(|word| {
            (format!("`{word}` is no terrain"), "Name one such as water, snow, ice or road.".to_owned())
        }),
        Test::Near(words) => (words.iter().find(|word| !OBSTACLES.contains(&word.as_str())))
            .map(|word| (format!("`{word}` is no obstacle"), suggest(word, OBSTACLES))),
        _ => None,
    };
    BadInput::gather(powers().filter(|(_, power)| is_checked(power)).filter_map(|(card, power)| {
        let (problem, cure) = power.rule.filters.iter().flatten().find_map(|(_, test)| unknown(test))?;
        Some(BadInput::new(format!("in {}'s power `{}`, {problem}", card.name, power.name), cure))
    }))
}
