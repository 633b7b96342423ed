//! Fits text into a picture without a font to measure it by.

use crate::report::wording::one_line;

/// The width of `text` at a font size, in pixels. It errs on the wide side for the usual fonts.
pub(super) fn width(text: &str, size: i32) -> i32 {
    let hundredths = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '’' | '|' | '!' | ' ' => 32,
        'f' | 't' | 'r' | '(' | ')' | '[' | ']' | '-' | '/' => 40,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | 'Æ' | 'æ' | '…' | '—' => 100,
        'A'..='Z' | '&' | '#' => 76,
        ' '..='~' | '−' | '±' | '“' | '”' => 61,
        '\u{80}'..='\u{52f}' => 80,
        _ => 125,
    };
    (text.chars().map(hundredths).sum::<i32>() * size + 99) / 100
}

/// Breaks `text` into lines no wider than `room`. Past `most_lines`, the middle gives way to an ellipsis,
/// since long names tend to differ at their ends.
pub(super) fn wrap(text: &str, size: i32, room: i32, most_lines: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in one_line(text).split_whitespace() {
        let line = lines.last_mut().expect("there is always a line");
        if !line.is_empty() && width(&format!("{line} {word}"), size) <= room {
            line.push(' ');
        } else if !line.is_empty() {
            lines.push(String::new());
        }
        for c in word.chars() {
            match lines.last_mut() {
                Some(line) if line.is_empty() || width(&format!("{line}{c}"), size) <= room => line.push(c),
                _ => lines.push(c.into()),
            }
        }
    }
    if lines.len() > most_lines {
        let rest = lines.split_off(most_lines - 1).join(" ");
        let ends = rest.char_indices().rev().map(|(at, _)| format!("…{}", &rest[at..]));
        lines.push(ends.take_while(|end| width(end, size) <= room).last().unwrap_or_else(|| "…".into()));
    }
    lines
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_name_that_is_cut_keeps_both_its_ends() {
        let lines = wrap(&format!("First {} last", "middle ".repeat(30)), 12, 100, 2);
        assert!(lines[0].starts_with("First") && lines[1].starts_with('…') && lines[1].ends_with("last"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]
        #[test]
        fn wrapped_text_fits_its_room(text in ".{0,200}", room in 30..300, most in 1..4usize) {
            let lines = wrap(&text, 13, room, most);
            prop_assert!(lines.len() <= most && lines.iter().all(|line| width(line, 13) <= room));
        }
    }
}
