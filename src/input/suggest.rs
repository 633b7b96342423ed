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
    fn slugs_drop_case_and_punctuation() {
        assert_eq!(slug("Sgt. Drake  Alexander"), "sgt-drake-alexander");
        assert_eq!(slug("Thor’s Support"), "thors-support");
    }
}
