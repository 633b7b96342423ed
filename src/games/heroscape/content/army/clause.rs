//! Reads a line as clauses, each with its cards, its numbers and any words that mean nothing to Norn.

use super::names::{Fullness, Named, Names, stem, stems};
use super::tokens::{Mark, Placed, Token, is_in, tokens};
use super::{editions, words};
use crate::games::heroscape::content::Units;

/// A number below this may count cards, and one above it is points.
pub(super) const FEW: usize = 20;

/// A number, and what the words beside it say that it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Number {
    /// As in `x2`, which leans on the name before it, or `2x`, which `leads` the next.
    Copies {
        copies: usize,
        leads: bool,
    },
    Points(usize),
    Figures(usize),
    Bare(usize),
}

impl Number {
    pub fn points(self) -> Option<usize> {
        if let Self::Bare(points @ FEW..) | Self::Points(points) = self { Some(points) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Item<'a> {
    Card { named: &'a Named, typed: String },
    Number(Number),
}

/// What stands between two marks.
#[derive(Clone, Debug, Default)]
pub(super) struct Clause<'a> {
    pub text: String,
    pub items: Vec<Item<'a>>,
    /// Every word that is no part of a card's name.
    pub words: Vec<String>,
    /// Those of them that mean nothing to Norn, as they were typed.
    pub unknown: Vec<String>,
    /// The printing that it names, if Norn lacks it.
    pub edition: Option<String>,
    /// The set that it names among those that Norn has, and how it was typed.
    pub set: Option<(&'static str, String)>,
    /// Whether a word such as `army` follows a card, as in a title.
    pub titled: bool,
    /// Whether a comma or the like parts it from the clause before.
    pub parted: bool,
    pub bracketed: bool,
    /// Whether it follows a `#` or a `//`.
    pub remarked: bool,
    pub before_colon: bool,
}

impl Clause<'_> {
    pub fn cards(&self) -> impl Iterator<Item = &Named> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Card { named, .. } = item { Some(*named) } else { None })
    }

    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.items
            .iter()
            .filter_map(|item| if let Item::Number(number) = item { Some(*number) } else { None })
    }

    pub fn has_card(&self) -> bool {
        self.cards().next().is_some()
    }

    pub fn has_copies(&self) -> bool {
        self.numbers().any(|number| matches!(number, Number::Copies { .. }))
    }

    pub fn says(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_in(list, word))
    }

    pub fn prose(&self) -> usize {
        self.words.iter().map(|word| words::prose(word)).sum()
    }

    pub fn is_sentence(&self) -> bool {
        self.prose() >= 2
    }

    pub fn lists_a_card(&self) -> bool {
        self.has_card() && self.is_clear()
    }

    /// Whether it is a `vs` between cards, or a label such as `Sideboard:`.
    pub fn starts_another_army(&self) -> bool {
        self.says(words::OTHER_ARMY)
            && !self.remarked
            && self.words.len() <= 1 + usize::from(self.before_colon)
    }

    /// Whether it is all cards, numbers and words that Norn knows.
    pub fn is_clear(&self) -> bool {
        self.unknown.is_empty() && !self.titled
    }
}

pub(super) fn clauses<'a>(line: &str, names: &'a Names, units: &Units) -> Vec<Clause<'a>> {
    let tokens = tokens(line);
    let mut reader = Reader {
        line,
        names,
        units,
        done: Vec::new(),
        clause: Clause::default(),
        start: None,
        last_card: None,
    };
    let mut index = 0;
    while index < tokens.len() {
        let (start, clauses) = (tokens[index].start, reader.done.len());
        let is_mark = matches!(tokens[index].token, Token::Mark(_));
        index += reader.read(&tokens[index..]);
        if !is_mark && clauses == reader.done.len() {
            reader.clause.text = line[*reader.start.get_or_insert(start)..tokens[index - 1].end].into();
        }
    }
    reader.end_clause();
    reader.done
}

struct Reader<'a, 'b> {
    line: &'b str,
    names: &'a Names,
    units: &'b Units,
    done: Vec<Clause<'a>>,
    clause: Clause<'a>,
    start: Option<usize>,
    /// The card that was named since the last comma.
    last_card: Option<&'a Named>,
}

fn word_at(tokens: &[Placed], index: usize) -> &str {
    match tokens.get(index).map(|placed| &placed.token) {
        Some(Token::Word(word)) => word,
        _ => "",
    }
}

fn number_at(tokens: &[Placed], index: usize) -> Option<usize> {
    match tokens.get(index)?.token {
        Token::Number(number) | Token::Decimal(number, 0) => Some(number),
        Token::Word(ref word) => words::count(word),
        _ => None,
    }
}

/// The length of the one of `phrases` that the tokens start with.
fn phrase(tokens: &[Placed], phrases: &[&str]) -> Option<usize> {
    let fits = |(index, part): (usize, &str)| {
        word_at(tokens, index) == part
            || part.parse().is_ok_and(|number| number_at(tokens, index) == Some(number))
    };
    phrases
        .iter()
        .find(|phrase| phrase.split(' ').enumerate().all(fits))
        .map(|phrase| phrase.split(' ').count())
}

impl<'a> Reader<'a, '_> {
    fn typed(&self, tokens: &[Placed]) -> String {
        self.line[tokens[0].start..tokens[tokens.len() - 1].end].into()
    }

    /// Reads what the tokens start with, and returns how many it took.
    fn read(&mut self, tokens: &[Placed]) -> usize {
        let name = self.names.at_start(tokens);
        let named_length = name.map_or(0, |(length, _)| length);
        let longer = |phrases| phrase(tokens, phrases).filter(|&length| length > named_length);
        if let Some(length) = longer(&words::OTHER_EDITIONS) {
            self.clause.edition = Some(self.typed(&tokens[..length]));
            return length;
        } else if let Some((set, length)) =
            editions::SETS.iter().find_map(|&(set, phrases)| Some((set, longer(phrases)?)))
        {
            self.clause.set = Some((set, self.typed(&tokens[..length])));
            return length;
        } else if let Some(length) = longer(&editions::FIRST) {
            return length;
        } else if let Some((length, named)) = name {
            return self.card(tokens, length, named);
        }
        let is_common = self.last_card.is_some_and(|named| !self.units.card(named.cards[0]).unique);
        match &tokens[0].token {
            &Token::Mark(mark) => self.mark(mark),
            Token::Decimal(1, 0) if word_at(tokens, 1) != "x" => {}
            Token::Decimal(_, 0) if !is_common && self.last_card.is_some() => {
                self.clause.edition = Some(self.typed(&tokens[..1]));
            }
            _ if number_at(tokens, 0).is_some() => return self.number(tokens),
            Token::Word(word) if word == "x" && number_at(tokens, 1).is_some() => {
                self.push(Number::Copies { copies: number_at(tokens, 1).unwrap_or(1), leads: false });
                return 2;
            }
            Token::Word(word) if is_in(words::AND, word) && self.clause.unknown.is_empty() => {
                self.mark(Mark::Next)
            }
            Token::Word(word) => {
                self.clause.titled |= is_in(words::TITLE, word) && self.clause.has_card();
                if !words::is_filler(word) && !self.describes(stem(word)) {
                    self.clause.unknown.push(self.typed(&tokens[..1]));
                }
                self.clause.words.push(word.clone());
            }
            _ => self.clause.unknown.push(self.typed(&tokens[..1])),
        }
        1
    }

    /// Whether a word is the species or the class of the card before it, as in `Mimring the dragon`.
    fn describes(&self, word: &str) -> bool {
        self.last_card.map(|named| self.units.card(named.cards[0])).is_some_and(|card| {
            [&card.species, &card.class].iter().any(|words| stems(words).iter().any(|own| own == word))
        })
    }

    fn card(&mut self, tokens: &[Placed], length: usize, named: &'a Named) -> usize {
        let is_weak = |named: &Named| named.fullness <= Fullness::Generic;
        let again = self.clause.bracketed && self.last_card.is_some_and(|last| last.cards == named.cards);
        let tells_of_last =
            |index| words::is_filler(word_at(tokens, index)) || self.describes(stem(word_at(tokens, index)));
        let is_description = is_weak(named) && self.describes(stem(word_at(tokens, 0)))
            || named.fullness < Fullness::Alias && self.last_card.is_some() && (0..length).all(tells_of_last);
        if again || is_description {
            return length;
        }
        // Deathwalker 8000 is another card, and so is a Marro Samurai.
        let has_model = self.units.card(named.cards[0]).name.ends_with(|c: char| c.is_ascii_digit());
        let is_attached =
            || word_at(tokens, length - 1).len() == 1 && tokens[length - 1].end == tokens[length].start;
        let model = has_model
            && number_at(tokens, length)
                .is_some_and(|n| n >= 1000 || word_at(tokens, length + 1) == "k" || is_attached());
        let joined = matches!(self.clause.items.last(), Some(Item::Card { named: last, .. }) if is_weak(last) || is_weak(named));
        if model || joined {
            self.clause.unknown.push(self.typed(&tokens[..length]));
        } else {
            self.clause.items.push(Item::Card { named, typed: self.typed(&tokens[..length]) });
            self.last_card = Some(named);
        }
        length
    }

    fn push(&mut self, number: Number) {
        self.clause.items.push(Item::Number(number));
    }

    fn number(&mut self, tokens: &[Placed]) -> usize {
        let number = number_at(tokens, 0).unwrap_or_default();
        // The 500 of 330/500 is a limit or a running total.
        let slashed = tokens.get(1).is_some_and(|next| next.token == Token::Mark(Mark::Slash))
            || word_at(tokens, 1) == "of";
        let over = slashed
            && number_at(tokens, 2).is_some()
            && self.names.at_start(tokens.get(3..).unwrap_or_default()).is_none()
            && word_at(tokens, 3) != "x";
        let next = if over { 3 } else { 1 };
        let label = word_at(tokens, next);
        let (number, length) = match number_at(tokens, next + 1) {
            _ if self.names.at_start(tokens.get(next..).unwrap_or_default()).is_some() => {
                (Number::Bare(number), next)
            }
            // In `75 x 2` the count is the second, and in `1 x2` the one that touches the x.
            Some(after)
                if label == "x" && (after < number || after < FEW && tokens[1].end == tokens[2].start) =>
            {
                (Number::Bare(number), next)
            }
            _ if label == "x" || is_in(words::COPIES, label) => {
                (Number::Copies { copies: number, leads: true }, next + 1)
            }
            _ if is_in(words::POINTS, label) => (Number::Points(number), next + 1),
            _ if is_in(words::FIGURES, label) || is_in("start starting", label) => {
                (Number::Figures(number), next + 1)
            }
            _ => (self.after_label(number), next),
        };
        self.push(number);
        length
    }

    /// A number whose label may stand before it, as in `Hexes: 10`.
    fn after_label(&self, number: usize) -> Number {
        let heading = self.done.last().filter(|last| last.before_colon && self.clause.text.is_empty());
        let clause = heading.unwrap_or(&self.clause);
        match clause.words.last().filter(|word| clause.text.to_lowercase().ends_with(*word)) {
            Some(word) if is_in(words::FIGURES, word) => Number::Figures(number),
            Some(word) if is_in(words::POINTS, word) => Number::Points(number),
            Some(word) if is_in("cards units", word) && self.last_card.is_none() => Number::Figures(number),
            _ => Number::Bare(number),
        }
    }

    fn mark(&mut self, mark: Mark) {
        self.clause.before_colon = mark == Mark::Colon;
        self.end_clause();
        match mark {
            Mark::Next | Mark::Slash => {
                self.clause.parted = true;
                self.last_card = self.last_card.filter(|_| self.clause.bracketed);
            }
            Mark::Open => self.clause.bracketed = true,
            Mark::Close => self.clause.bracketed = false,
            Mark::Remark => self.clause.remarked = true,
            Mark::Pause | Mark::Colon => {}
        }
    }

    fn end_clause(&mut self) {
        if self.clause.says(words::GENERALS)
            && self.clause.cards().any(|named| named.fullness < Fullness::Alias)
        {
            self.clause.unknown.push(self.clause.text.clone());
        }
        let Clause { bracketed, remarked, parted, before_colon, .. } = self.clause;
        let is_empty = self.start.take().is_none();
        let next = Clause { bracketed, remarked, parted: parted && is_empty, ..Clause::default() };
        let clause = std::mem::replace(&mut self.clause, next);
        match self.done.last_mut() {
            Some(last) if is_empty => last.before_colon |= before_colon,
            _ if is_empty => {}
            _ => self.done.push(clause),
        }
    }
}
