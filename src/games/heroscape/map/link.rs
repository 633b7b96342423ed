//! Unpacks a Hexoscape share link. The whole map is in the link, so nothing is fetched.

use crate::input::BadInput;

/// Far more than the longest link unpacks to, and little enough that no link fills the memory.
const MAX_UNPACKED: usize = 4 << 20;

/// Pairs of texts that JSONCrush exchanges, in the order that undoes them.
const SWAPS: [[&str; 2]; 5] = [["{", "("], ["}", ")"], [",'", "~"], ["':", "!"], ["\"", "'"]];

/// The link that `text` is, or that a browser's shortcut file holds.
pub(super) fn find(text: &str) -> Option<&str> {
    let text = text.trim();
    let shortcut = text.starts_with("[InternetShortcut]");
    let link = if shortcut { text.lines().find_map(|line| line.strip_prefix("URL="))? } else { text };
    ["https://", "http://", "hexoscape.com/", "www."]
        .iter()
        .any(|start| link.starts_with(start))
        .then_some(link)
}

/// The JSON in a link.
pub(super) fn unpack(link: &str) -> Result<String, BadInput> {
    let query = link.split_once('?').map_or("", |(_, query)| query);
    let packed = query.split(['&', '#']).find_map(|pair| pair.strip_prefix("m=")).ok_or_else(|| {
        let cure =
            "Norn fetches nothing. Give a Hexoscape share link, which has `?m=`, or download the map's file.";
        BadInput::new("this link holds no map", cure)
    })?;
    // Mail programs break long lines, and a link has no white space of its own.
    let packed: String = packed.split_whitespace().collect();
    unescape(&packed).and_then(|packed| uncrush(&packed)).ok_or_else(cut_short)
}

pub(super) fn cut_short() -> BadInput {
    BadInput::new("this Hexoscape link is cut short or changed", "Copy the whole link from Hexoscape again.")
}

fn unescape(text: &str) -> Option<String> {
    let text = text.replace('+', " ");
    let mut parts = text.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8(bytes).ok()
}

/// JSONCrush ends its text with the characters that stand for repeats. Each one's meaning follows its last use.
fn uncrush(crushed: &str) -> Option<String> {
    let crushed = crushed.strip_suffix('_')?;
    let (text, marks) = crushed.split_once('\u{1}').unwrap_or((crushed, ""));
    let mut text = text.to_owned();
    for mark in marks.chars().take(256) {
        let (body, repeat) = text.rsplit_once(mark)?;
        if body.len() + body.matches(mark).count() * repeat.len() > MAX_UNPACKED {
            return None;
        }
        text = body.replace(mark, repeat);
    }
    Some(SWAPS.into_iter().fold(text, |text, [one, other]| {
        text.split(one).map(|part| part.replace(other, one)).collect::<Vec<_>>().join(other)
    }))
}
