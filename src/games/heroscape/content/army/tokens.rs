//! Cuts a line of an army list into words, numbers and marks.

/// The tags of forum posts, which say nothing about the army.
const TAGS: &str = "* b i u li ul ol list url color colour size font quote center left right code indent spoiler \
                    table tr td th";
/// Past this, a number counts as this.
const HUGE: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// In lower case.
    Word(String),
    Number(usize),
    /// A number with a point in it, such as the 1.0 of an edition: its two parts.
    Decimal(usize, usize),
    Mark(Mark),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// Stands between cards, as a comma does.
    Next,
    /// Stands between a card and its numbers or a remark, as a dash or a tab does.
    Pause,
    Colon,
    Slash,
    Open,
    Close,
    /// Opens a remark that runs to the end of the line.
    Remark,
}

/// A token, and where its line has it.
#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub token: Token,
    pub start: usize,
    pub end: usize,
}

/// The line without tags, links and invisible marks.
pub(super) fn plain(line: &str) -> String {
    let line = line.replace("&nbsp;", " ").replace("&amp;", "&").replace("&times;", "x");
    let line = line.replace(['\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{ad}', '\u{fe0f}'], "");
    let (mut plain, mut rest) = (String::new(), line.as_str());
    while let Some(first) = rest.chars().next() {
        let (length, instead) = markup(rest).unwrap_or((first.len_utf8(), &rest[..first.len_utf8()]));
        plain += instead;
        rest = &rest[length..];
    }
    plain
}

/// The length of the tag or the link that `text` starts with, and what it stands for.
fn markup(text: &str) -> Option<(usize, &str)> {
    if ["http://", "https://", "www."].iter().any(|start| text.starts_with(start)) {
        return Some((text.find([' ', '\t', ')', ']']).unwrap_or(text.len()), " "));
    }
    let close = [('[', ']'), ('<', '>')].into_iter().find(|(open, _)| text.starts_with(*open))?.1;
    let end = text.char_indices().take(300).find(|&(_, c)| c == close)?.0;
    let name = text[1..end].trim_matches('/').split(['=', ' ']).next()?.to_lowercase();
    let is_html = close == '>' && ["a", "br", "p", "div", "span", "em", "strong"].contains(&name.as_str());
    let parts = ["*", "li", "br", "p", "tr"].contains(&name.as_str());
    (is_html || is_in(TAGS, &name)).then_some((end + 1, if parts { ";" } else { " " }))
}

/// Whether `word` is one of the words of `list`.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub(super) fn tokens(line: &str) -> Vec<Placed> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = line[start..].chars().next() {
        let (before, rest) = line.split_at(start);
        let (length, token) = match first {
            '0'..='9' => number(rest),
            _ if first.is_alphanumeric() => word(before, rest),
            _ => mark(before, rest, first),
        };
        tokens.extend(token.map(|token| Placed { token, start, end: start + length }));
        start += length;
    }
    without_numbering(line, tokens)
}

fn digits(text: &str) -> (usize, usize) {
    let length = text.bytes().take_while(u8::is_ascii_digit).count();
    (length, text[..length].parse().map_or(HUGE, |number: usize| number.min(HUGE)))
}

fn number(text: &str) -> (usize, Option<Token>) {
    let (length, whole) = digits(text);
    let after = text.get(length + 1..).unwrap_or_default();
    match (text.as_bytes().get(length), digits(after)) {
        // Only a leading 0 tells 1,050 from the two cells 2,150.
        (Some(b',' | b'.'), (3, rest)) if after.starts_with('0') => {
            (length + 4, Some(Token::Number(whole * 1000 + rest)))
        }
        (Some(b'.'), (more @ 1..=2, 0)) if whole > 9 => (length + 1 + more, Some(Token::Number(whole))),
        (Some(b'.'), (more @ 1..=2, part)) => (length + 1 + more, Some(Token::Decimal(whole, part))),
        _ => (length, Some(Token::Number(whole))),
    }
}

fn word(before: &str, text: &str) -> (usize, Option<Token>) {
    const APOSTROPHES: [char; 2] = ['\'', '’'];
    let is_letter = |c: char| c.is_alphanumeric() && !c.is_ascii_digit();
    let is_digit = |c: char| c.is_ascii_digit();
    let mut length = text.find(|c| !is_letter(c) && !APOSTROPHES.contains(&c)).unwrap_or(text.len());
    // The x of 2xDzu-Teh and of Dzu-Tehx2 is a word of its own.
    if before.ends_with(is_digit) && text.starts_with(['x', 'X']) {
        length = 1;
    } else if length > 1 && text[..length].ends_with(['x', 'X']) && text[length..].starts_with(is_digit) {
        length -= 1;
    }
    (length, Some(Token::Word(text[..length].to_lowercase().replace(APOSTROPHES, ""))))
}

fn mark(before: &str, text: &str, first: char) -> (usize, Option<Token>) {
    let after = &text[first.len_utf8()..];
    let is_count = |digits: usize, number: usize| digits > 0 && number < 20;
    let mark = match first {
        '×' | '✕' | '✖' => return (first.len_utf8(), Some(Token::Word("x".into()))),
        '*' => {
            let (next, last) = (digits(after.trim_start()), before.trim_end());
            let last = digits(&last[last.trim_end_matches(|c: char| c.is_ascii_digit()).len()..]);
            // Elsewhere a star is a bullet, emphasis or a footnote.
            let times = before.contains(char::is_alphanumeric)
                && (before.matches('*').count() + after.matches('*').count()
                    == usize::from(before.trim_start().starts_with('*')))
                && (is_count(next.0, next.1) || is_count(last.0, last.1));
            return (1, times.then(|| Token::Word("x".into())));
        }
        '/' if after.starts_with('/') => return (2, Some(Token::Mark(Mark::Remark))),
        '/' => Mark::Slash,
        '#' if !after.starts_with(|c: char| c.is_ascii_digit()) => Mark::Remark,
        ',' | ';' | '+' | '&' | '|' | '•' | '·' | '\\' | '、' | '，' => Mark::Next,
        '(' | '[' | '{' | '（' => Mark::Open,
        ')' | ']' | '}' | '）' => Mark::Close,
        ':' => Mark::Colon,
        '\t' | '=' | '@' | '~' | '>' | '→' | '!' | '?' => Mark::Pause,
        '-' | '\u{2010}'..='\u{2015}' | '−'
            if before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic) =>
        {
            return (first.len_utf8(), None);
        }
        '-' | '\u{2010}'..='\u{2015}' | '−' => Mark::Pause,
        _ => return (first.len_utf8(), None),
    };
    (first.len_utf8(), Some(Token::Mark(mark)))
}

/// Turns the `1.`, `2)`, `#3` or `b)` of a numbered list into a separator.
fn without_numbering(line: &str, mut tokens: Vec<Placed>) -> Vec<Placed> {
    let first = tokens.iter().position(|placed| !matches!(placed.token, Token::Mark(_)));
    let mut next = None;
    for (index, placed) in tokens.iter_mut().enumerate() {
        let (before, after) = (&line[..placed.start], &line[placed.end..]);
        let dotted = after.starts_with('.') && !after.starts_with("..")
            || after.starts_with(')') && !before.ends_with('(');
        let leads = Some(index) == first && after.contains(char::is_alphabetic);
        let numbers = match &placed.token {
            &Token::Number(number) if number < 40 && (dotted || before.ends_with('#')) => {
                let follows = next == Some(number) && before.trim_end_matches('#').ends_with([' ', ',', ';']);
                let numbers = leads || follows && !before.trim_end().ends_with(['x', 'X', '×']);
                next = if numbers { Some(number + 1) } else { next };
                numbers
            }
            Token::Word(word) => {
                leads && dotted && (word.len() == 1 || is_in("ii iii iv vi vii viii ix", word))
            }
            _ => false,
        };
        if numbers {
            placed.token = Token::Mark(Mark::Next);
        }
    }
    tokens
}
