use std::collections::HashMap;

use super::plain_minus;

/// Past this many choices, listing them all hides the answer.
const MOST_LISTED: usize = 24;

/// The cure for an unknown name: the nearest known one, and the choices.
pub(crate) fn suggest<S: AsRef<str>>(unknown: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let typed = slug(unknown);
    let nearest = known
        .iter()
        .map(|name| (strsim::jaro_winkler(&typed, &slug(name)), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .min_by(|a, b| b.0.total_cmp(&a.0));
    let guess = nearest.map(|(_, name)| format!("Did you mean `{name}`? ")).unwrap_or_default();
    match known.len() {
        0 => "Remove it.".to_owned(),
        1..=MOST_LISTED => format!("{guess}The choices are: {}.", known.join(", ")),
        _ => format!("{guess}The choices include: {}.", known[..MOST_LISTED].join(", ")),
    }
}

/// A name as it is written in a key or a metric: `Sgt. Drake` becomes `sgt-drake`.
pub(crate) fn slug(name: &str) -> String {
    let lower = name.to_lowercase().replace(['\'', '’'], "");
    let words: Vec<&str> = lower.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    words.join("-")
}

/// The slug of each name. Where names would share one, as `Thor +2` and `Thor -2` do, their signs and symbols
/// are spelt out. Names that differ only in letter case, spacing or hyphens still share it.
pub(crate) fn distinct_slugs(names: &[String]) -> Vec<String> {
    let mut uses = HashMap::<String, usize>::new();
    names.iter().for_each(|name| *uses.entry(slug(name)).or_default() += 1);
    names.iter().map(|name| if uses[&slug(name)] > 1 { spelt_out(name) } else { slug(name) }).collect()
}

fn spelt_out(name: &str) -> String {
    let name = plain_minus(name);
    let spell = |(at, symbol): (usize, char)| match symbol {
        '+' => " plus ".into(),
        '-' if !name[..at].ends_with(char::is_alphanumeric) || at + 1 == name.len() => " minus ".into(),
        '-' | '_' | ' ' | '.' | ',' | '\'' | '’' => symbol.to_string(),
        _ if symbol.is_alphanumeric() => symbol.to_string(),
        _ => format!(" u{:x} ", u32::from(symbol)),
    };
    slug(&name.char_indices().map(spell).collect::<String>())
}

/// Some names as a sentence lists them: `a, b and c`. A long list is cut short.
pub(crate) fn listed(names: &[String]) -> String {
    match names {
        [] => String::new(),
        [only] => only.clone(),
        [first @ .., last] if names.len() <= MOST_LISTED => format!("{} and {last}", first.join(", ")),
        _ => format!("{} and {} more", names[..MOST_LISTED].join(", "), names.len() - MOST_LISTED),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_gets_the_nearest_name() {
        assert!(suggest("palyers", ["target", "players"]).starts_with("Did you mean `players`?"));
    }

    #[test]
    fn a_name_like_none_gets_only_the_choices() {
        assert_eq!(suggest("zzz", ["target", "players"]), "The choices are: target, players.");
    }

    #[test]
    fn names_that_differ_in_a_sign_keep_different_slugs() {
        let names = ["Odin +1", "Odin –1", "Loki +1", "Axe Hand", "axe-hand"].map(String::from);
        assert_eq!(distinct_slugs(&names), ["odin-plus-1", "odin-minus-1", "loki-1", "axe-hand", "axe-hand"]);
    }

    #[test]
    fn slugs_drop_case_and_punctuation() {
        assert_eq!(slug("Sgt. Drake  Alexander"), "sgt-drake-alexander");
        assert_eq!(slug("Thor’s Support"), "thors-support");
    }
}
