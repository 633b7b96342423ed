//! The names that players call cards by.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use super::tokens::{Mark, Placed, Token, is_in, tokens};
use super::words::is_everyday;
use crate::games::heroscape::content::{CardId, Origin, Units};

const LINKS: &str = "the of a an and";
/// Any of a name's first words may be left out. Past this many, the choices would be too many.
const MOST_WORDS: usize = 7;
const MOST_TOKENS: usize = 16;

/// How fully some words name a card, from the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fullness {
    /// The first letters, as in `Mim`.
    Clipped,
    /// Only a species, a class or the last word, as in `Samurai` or `Elite`.
    Generic,
    Part,
    Alias,
    Whole,
}

/// The cards that fit some words best.
#[derive(Clone, Debug)]
pub(super) struct Named {
    pub cards: Vec<CardId>,
    pub fullness: Fullness,
    /// Later classic cards that fit as well, but do not take the name from one of the usual pool.
    pub also: Vec<CardId>,
}

/// Names are kept as their words' stems run together, so spaces, dashes and plurals make no difference.
pub(super) struct Names(HashMap<String, Named>);

pub(super) fn stem(word: &str) -> &str {
    // Marcus is not more than one Marcu.
    word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('u')).unwrap_or(word)
}

fn spelling(token: &Token) -> Option<String> {
    match token {
        Token::Word(word) => Some(stem(word).into()),
        Token::Number(number) => Some(number.to_string()),
        Token::Decimal(whole, part) => Some(format!("{whole}.{part}")),
        Token::Mark(_) => None,
    }
}

pub(super) fn stems(name: &str) -> Vec<String> {
    tokens(name).iter().filter_map(|placed| spelling(&placed.token)).collect()
}

impl Names {
    pub fn new(units: &Units) -> Self {
        let mut names = Self::among(units, Origin::Base);
        static LATER: LazyLock<Names> =
            LazyLock::new(|| Names::among(&Units::built_in().unwrap_or_default(), Origin::Later));
        // A user's card that takes the place of one is among the first already.
        let is_later = |card: &CardId| {
            units.cards.get(usize::from(*card)).is_some_and(|card| card.origin == Origin::Later)
        };
        for (key, later) in &LATER.0 {
            let later = Named {
                cards: later.cards.iter().copied().filter(is_later).collect(),
                also: Vec::new(),
                ..*later
            };
            match names.0.get_mut(key) {
                _ if later.fullness == Fullness::Clipped || later.cards.is_empty() => {}
                Some(named) if later.fullness < Fullness::Whole && named.cards.len() == 1 => {
                    named.also = if named.fullness < Fullness::Alias { later.cards } else { Vec::new() };
                }
                Some(named) if later.fullness < Fullness::Alias => named.cards.extend(later.cards),
                _ => _ = names.0.insert(key.clone(), later),
            }
        }
        names
    }

    fn among(units: &Units, origin: Origin) -> Self {
        let generic: HashSet<String> = units
            .cards
            .iter()
            .filter(|card| card.origin == origin)
            .flat_map(|card| [stems(&card.species), stems(&card.class)])
            .flatten()
            .collect();
        let mut names = Self(HashMap::new());
        for (id, (card, aliases)) in (0..).zip(units.cards.iter().zip(&units.aliases)) {
            if card.origin != origin {
                continue;
            }
            let words = stems(&card.name);
            let telling = |word: &&String| !is_in(LINKS, word);
            names.add(words.concat(), id, Fullness::Whole);
            names.add(words.iter().filter(telling).cloned().collect(), id, Fullness::Alias);
            aliases.iter().for_each(|alias| names.add(stems(alias).concat(), id, Fullness::Alias));
            for choice in 1..1u32 << words.len().min(MOST_WORDS) {
                let part: Vec<&String> =
                    (0..MOST_WORDS).filter(|i| choice >> i & 1 == 1).map(|i| &words[i]).collect();
                let is_name = |word: &&String| {
                    word.len() > 2
                        && word.contains(char::is_alphabetic)
                        && !is_everyday(word)
                        && *word != "sotm"
                };
                if part.iter().any(is_name)
                    && part.last().is_some_and(telling)
                    && part[0].contains(char::is_alphabetic)
                {
                    let own = part.iter().copied().filter(telling).any(|word| !generic.contains(word));
                    let is_last_word = words.len() > 1 && choice == 1 << (words.len().min(MOST_WORDS) - 1);
                    let fullness = if own && !is_last_word { Fullness::Part } else { Fullness::Generic };
                    names.add(part.into_iter().cloned().collect(), id, fullness);
                }
            }
            // One that lacks a single letter is more likely a slip than a short name.
            let first: Vec<char> = words.first().map_or_else(Vec::new, |word| word.chars().collect());
            for length in 3..first.len().saturating_sub(1).min(6) {
                let clipped: String = first[..length].iter().collect();
                if !is_everyday(&clipped) {
                    names.add(clipped, id, Fullness::Clipped);
                }
            }
        }
        names
    }

    fn add(&mut self, key: String, card: CardId, fullness: Fullness) {
        let named = self.0.entry(key).or_insert(Named { cards: Vec::new(), fullness, also: Vec::new() });
        // `Agent` fits two cards even if one of them has no other word that is its own.
        let rank = |fullness| if fullness == Fullness::Generic { Fullness::Part } else { fullness };
        if rank(fullness) > rank(named.fullness) {
            *named = Named { cards: vec![card], fullness, also: Vec::new() };
        } else if rank(fullness) == rank(named.fullness) && !named.cards.contains(&card) {
            named.cards.push(card);
        }
    }

    /// The longest name that `tokens` start with, and how many of them it takes.
    pub fn at_start(&self, tokens: &[Placed]) -> Option<(usize, &Named)> {
        let (mut key, mut longest, mut broken) = (String::new(), None, false);
        for (index, placed) in tokens.iter().enumerate().take(MOST_TOKENS) {
            match (spelling(&placed.token), &placed.token) {
                (Some(word), _) => key += &word,
                (None, Token::Mark(Mark::Remark)) => break,
                (None, _) if index == 0 => break,
                // A comma parts two cards, unless the whole of one name or a `the` spans it.
                (None, _) => {
                    broken |=
                        !tokens.get(index + 1).is_some_and(|next| next.token == Token::Word("the".into()));
                    continue;
                }
            }
            let named = self.0.get(&key).filter(|named| !broken || named.fullness >= Fullness::Alias);
            longest = named.map(|named| (index + 1, named)).or(longest);
        }
        longest
    }
}

/// Whether a slip or two of the pen turn what was typed, or a long word of it, into a name or a word of that.
fn is_close(typed: &[String], name: &[String]) -> bool {
    let pieces = |words: &[String]| -> Vec<String> {
        words.iter().filter(|word| word.len() > 3).cloned().chain([words.concat()]).collect()
    };
    let slips = |word: &str| (word.chars().count() / 4).min(2);
    let name = pieces(name);
    pieces(typed)
        .iter()
        .any(|typed| name.iter().any(|word| strsim::damerau_levenshtein(typed, word) <= slips(word)))
}

impl Units {
    /// The cards whose names are like `typed`, the likest first, each with a likeness of up to 1.
    fn like(&self, typed: &str) -> Vec<(f64, &str)> {
        let typed = stems(typed);
        let likeness = |name: &String| {
            let words = stems(name);
            let starts = (1..=words.len())
                .map(|length| strsim::jaro_winkler(&typed.concat(), &words[..length].concat()));
            let long =
                |words: &[String]| words.iter().filter(|word| word.len() > 3).cloned().collect::<Vec<_>>();
            let (words, typed) = (long(&words), long(&typed));
            let pairs = words
                .iter()
                .flat_map(|word| typed.iter().map(move |other| strsim::jaro_winkler(word, other) - 0.05));
            starts.chain(pairs).fold(0.0, f64::max)
        };
        let mut near: Vec<(f64, &str)> = (self.cards.iter().zip(&self.aliases))
            .filter(|(card, aliases)| {
                aliases.iter().chain([&card.name]).any(|name| is_close(&typed, &stems(name)))
            })
            .map(|(card, aliases)| {
                (aliases.iter().chain([&card.name]).map(likeness).fold(0.0, f64::max), &*card.name)
            })
            .filter(|(likeness, _)| *likeness > 0.78)
            .collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near
    }

    /// Whether `typed` is most likely a card's name with a slip in it.
    pub(super) fn is_misspelt(&self, typed: &str) -> bool {
        stems(typed).len() == 1 && self.like(typed).first().is_some_and(|near| near.0 > 0.92)
    }

    /// The cure for a name that is no card's.
    pub(super) fn nearest(&self, typed: &str) -> String {
        let near = self.like(typed);
        let best = near.first().map_or(0.0, |near| near.0);
        let near: Vec<&str> =
            near.iter().take(4).filter(|near| near.0 > best - 0.06).map(|near| near.1).collect();
        match near[..] {
            [] => "`norn list units` gives the cards that Norn has, and a unit file adds your own. If this is a \
                   title or a remark, end its line with a colon or start it with #."
                .into(),
            _ => format!("Did you mean {}? `norn list units` gives them all.", near.join(" or ")),
        }
    }
}
