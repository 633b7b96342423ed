//! An ability's text as words and numbers, with errors that point at one of them.

use std::ops::Range;

use winnow::ascii::{digit1, space0};
use winnow::combinator::{alt, opt, repeat};
use winnow::token::{any, one_of, take_while};
use winnow::{LocatingSlice, Parser};

use super::MOST_BONUS;
use crate::input::{BadInput, DASHES, slug, suggest};

/// Words that add nothing to the meaning.
const FILLERS: [&str; 3] = ["the", "is", "are"];

pub struct Words<'a> {
    text: &'a str,
    /// Each in lower case, with its place in the text.
    words: Vec<(String, Range<usize>)>,
    pub next: usize,
    /// The phrases that would have fitted at the furthest word reached, and that word's place.
    expected: (usize, Vec<String>),
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let fraction = opt((one_of(['.', ',']), digit1));
        let number = (opt((one_of(('+', '-', DASHES)), space0)), digit1, fraction).void();
        let word = take_while(1.., |c: char| c.is_alphabetic() || matches!(c, '\'' | '’')).void();
        let token = alt((number, word, any.void())).span();
        let spans: winnow::Result<Vec<Range<usize>>> =
            repeat(0.., token).parse_next(&mut LocatingSlice::new(text));
        let word = |span: Range<usize>| {
            let plain = text[span.clone()].to_lowercase().replace(DASHES, "-").replace('\n', ";");
            (plain.replace(|c: char| c.is_whitespace() || "'’_()".contains(c), ""), span)
        };
        let counts = |(word, _): &(String, _)| !["", "-"].contains(&&**word) && !FILLERS.contains(&&**word);
        let words = spans.unwrap_or_default().into_iter().map(word).filter(counts).collect();
        Self { text, words, next: 0, expected: (0, Vec::new()) }
    }

    pub fn is_done(&self) -> bool {
        self.next == self.words.len()
    }

    /// Takes the longest of the phrases, which `|` divides. The first is the one that an error suggests.
    pub fn take(&mut self, phrases: &str) -> bool {
        self.choose([(phrases, ())]).is_some()
    }

    /// The same among several meanings.
    pub fn choose<S: AsRef<str>, T>(&mut self, meanings: impl IntoIterator<Item = (S, T)>) -> Option<T> {
        let mut best = (0, None);
        for (phrases, meaning) in meanings {
            let phrases = phrases.as_ref();
            self.expect(phrases.split('|').next().unwrap_or_default());
            let length = phrases.split('|').filter_map(|phrase| self.fit(phrase)).max().unwrap_or(0);
            if length > best.0 {
                best = (length, Some(meaning));
            }
        }
        self.next += best.0;
        best.1
    }

    /// How many of the next words `phrase` matches, if it does.
    fn fit(&self, phrase: &str) -> Option<usize> {
        let wanted = || phrase.split([' ', '-']).filter(|word| !FILLERS.contains(word));
        let found = self.words[self.next..].iter().map(|word| word.0.as_str()).take(wanted().count());
        found.eq(wanted()).then(|| wanted().count())
    }

    fn expect(&mut self, phrase: &str) {
        if self.next > self.expected.0 {
            self.expected = (self.next, Vec::new());
        }
        let is_new = !slug(phrase).is_empty() && !self.expected.1.iter().any(|known| known == phrase);
        if self.next == self.expected.0 && is_new {
            self.expected.1.push(phrase.to_owned());
        }
    }

    /// Takes a number, if one is next.
    pub fn number(&mut self) -> Result<Option<i8>, BadInput> {
        let Some((word, _)) = self.words.get(self.next) else { return Ok(None) };
        let spelt = ["one", "two", "three", "four", "five", "six"].iter().position(|name| name == word);
        if spelt.is_none() && !word.ends_with(|c: char| c.is_ascii_digit()) {
            return Ok(None);
        }
        let number = spelt.map(|index| index as i8 + 1).or(word.parse().ok());
        let Some(number) = number.filter(|number| (-MOST_BONUS..=MOST_BONUS).contains(number)) else {
            let cure = format!("Numbers are whole, and at most {MOST_BONUS}, as in `strength +2`.");
            return Err(self.fault(self.next, cure));
        };
        self.next += 1;
        Ok(Some(number))
    }

    /// The error for a word that fits nothing that was tried.
    pub fn unknown(&self) -> BadInput {
        let (place, expected) = &self.expected;
        let word = self.words.get(*place).map_or("", |word| &word.0);
        self.fault(*place, format!("{} `norn list abilities` has examples.", suggest(word, expected)))
    }

    /// An error that points at the word at `place`.
    pub fn fault(&self, place: usize, cure: impl Into<String>) -> BadInput {
        let text = self.text;
        let problem = match self.words.get(place) {
            Some((_, span)) => {
                let (before, word) = (text[..span.start].trim(), &text[span.clone()]);
                let after = if before.is_empty() { String::new() } else { format!(", after `{before}`") };
                format!("cannot read the ability `{text}` at `{word}`{after}")
            }
            None => format!("cannot read the ability `{text}`: it stops too soon"),
        };
        BadInput::new(problem, cure)
    }
}
