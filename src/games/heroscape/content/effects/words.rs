//! A power's text as a row of words, with its numbers named so that a study can change them.

use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use crate::games::heroscape::content::units::whole;
use crate::input::{BadInput, plain_minus, suggest};

const MARKS: &str = ",.:()";
/// The longest text of a power, in characters.
const LONGEST: usize = 1000;

pub(super) struct Words<'a> {
    words: Vec<String>,
    next: usize,
    /// The numbers that a card or a study gives in place of those in the text.
    given: &'a Map<String, Value>,
    /// Each number read so far, named for the word that it goes with. The second `roll` is `roll2`.
    pub numbers: Vec<(String, i8)>,
}

impl<'a> Words<'a> {
    pub fn new(text: &str, given: &'a Map<String, Value>) -> Result<Self, BadInput> {
        if text.chars().count() > LONGEST {
            return Err(BadInput::new(
                format!("its text is over {LONGEST} characters"),
                "Make it two powers.",
            ));
        }
        let text = plain_minus(text).to_lowercase().replace('’', "'").replace("defence", "defense");
        let spaced = MARKS.chars().fold(text, |text, mark| text.replace(mark, &format!(" {mark} ")));
        Ok(Self {
            words: spaced.split_whitespace().map(str::to_owned).collect(),
            next: 0,
            given,
            numbers: vec![],
        })
    }

    /// The next word, or nothing at the end.
    pub fn peek(&self) -> &str {
        self.words.get(self.next).map_or("", String::as_str)
    }

    pub fn take(&mut self) -> String {
        let word = self.peek().to_owned();
        self.next += 1;
        word
    }

    pub fn sees(&self, phrase: &str) -> bool {
        (self.next..)
            .zip(phrase.split(' '))
            .all(|(at, word)| self.words.get(at).is_some_and(|own| own == word))
    }

    pub fn eat(&mut self, phrase: &str) -> bool {
        let seen = self.sees(phrase);
        self.next += if seen { phrase.split(' ').count() } else { 0 };
        seen
    }

    pub fn eat_any<T: Copy>(&mut self, phrases: &[(&str, T, &str)]) -> Option<T> {
        phrases.iter().find(|phrase| self.eat(phrase.0)).map(|phrase| phrase.1)
    }

    pub fn expect(&mut self, phrase: &str) -> Result<(), BadInput> {
        if self.eat(phrase) { Ok(()) } else { Err(self.wanted(&format!("`{phrase}`"))) }
    }

    /// Whether the rest of the sentence has this word.
    pub fn sentence_has(&self, word: &str) -> bool {
        self.words.iter().skip(self.next).take_while(|own| *own != ".").any(|own| own == word)
    }

    pub fn at_number(&self) -> bool {
        self.peek().trim_matches('+').parse::<i64>().is_ok()
    }

    /// Whether a number comes next, and then one of these words.
    pub fn at_number_of(&self, units: &[&str]) -> bool {
        self.at_number() && self.words.get(self.next + 1).is_some_and(|word| units.contains(&word.as_str()))
    }

    pub fn signed(&mut self, name: &str, limits: RangeInclusive<i8>) -> Result<i8, BadInput> {
        let written: i64 = self.peek().trim_matches('+').parse().map_err(|_| self.wanted("a number"))?;
        let is_free = |key: &String| self.numbers.iter().all(|(taken, _)| taken != key);
        let mut keys = [name.to_owned()].into_iter().chain((2..).map(|nth| format!("{name}{nth}")));
        let key = keys.find(is_free).unwrap_or_default();
        let number = whole(&key, self.given.get(&key).unwrap_or(&written.into()), limits)?;
        let word = &mut self.words[self.next];
        let before = if word.starts_with(['+', '-']) && number >= 0 { "+" } else { "" };
        *word = format!("{before}{number}{}", if word.ends_with('+') { "+" } else { "" });
        self.next += 1;
        self.numbers.push((key, number));
        Ok(number)
    }

    pub fn number(&mut self, name: &str, limits: RangeInclusive<u8>) -> Result<u8, BadInput> {
        Ok(self.signed(name, *limits.start() as i8..=*limits.end() as i8)? as u8)
    }

    /// The fault of finding the next word where something else is needed.
    pub fn wanted(&self, what: &str) -> BadInput {
        self.wanted_among(what, [])
    }

    pub fn wanted_among(&self, what: &str, choices: impl IntoIterator<Item = &'static str>) -> BadInput {
        let at = self.next.min(self.words.len());
        let rest = &self.words[at..(at + 4).min(self.words.len())];
        let place = if rest.is_empty() { "at the end".into() } else { format!("at `{}`", joined(rest)) };
        let nearest = suggest(
            &rest.iter().take_while(|w| !MARKS.contains(*w)).cloned().collect::<Vec<_>>().join(" "),
            choices,
        );
        let nearest = nearest.split_once("The choices").unwrap_or_default().0;
        BadInput::new(
            format!("{what} is needed {place}"),
            format!("{nearest}`norn list vocabulary` gives the phrases."),
        )
    }

    /// The text, with the numbers that were given.
    pub fn text(&self) -> String {
        joined(&self.words)
    }
}

fn joined(words: &[String]) -> String {
    let tight = [(" ,", ","), (" .", "."), (" :", ":"), (" )", ")"), ("( ", "(")];
    tight.iter().fold(words.join(" "), |text, (loose, tight)| text.replace(loose, tight))
}
