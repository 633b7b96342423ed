use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::input::{BadInput, slug, suggest};

const MAX_WEIGHT: f64 = 1e6;

/// The settings of a game's heuristic: a flat struct whose `f32` fields are weights, which `norn fit`
/// improves, and whose `bool` fields allow or forbid something. `()` has none.
///
/// A study writes them after the bot's name, as in `heuristic:careful,height=2.5,take_brandar=false`.
/// `norn fit` moves each weight in proportion to its default, so one whose default is 0 stays there.
pub trait HeuristicOptions: Serialize + DeserializeOwned + Default {
    /// Each style's name and the options it stands for, such as `("careful", "threat=2,damage=0.8")`.
    const STYLES: &'static [(&'static str, &'static str)] = &[];

    /// The options of the bot `name`, or `None` if that is not `heuristic` or `heuristic:…`.
    fn parse(name: &str) -> Result<Option<Self>, BadInput> {
        let (head, written) = name.split_once(':').unwrap_or((name, ""));
        if head.trim() != "heuristic" {
            return Ok(None);
        }
        let mut options = listed(&Self::default());
        for word in words(written) {
            match Self::STYLES.iter().find(|(style, _)| slug(style) == slug(word)) {
                Some((_, meaning)) => words(meaning).try_for_each(|word| set::<Self>(&mut options, word))?,
                None => set::<Self>(&mut options, word)?,
            }
        }
        if options.is_empty() {
            return Ok(Some(Self::default()));
        }
        serde_json::from_value(options.into()).map(Some).map_err(|error| {
            BadInput::new(format!("the bot `{name}` cannot be read: {error}"), "Check its numbers.")
        })
    }
}

impl HeuristicOptions for () {}

/// Every option of the bot `name` with its value, if that is a heuristic.
pub(crate) fn options_of<O: HeuristicOptions>(name: &str) -> Option<Map<String, Value>> {
    Some(listed(&O::parse(name).ok()??))
}

/// The heuristic's options with only the expert's `bans` laid over them. Weights are refused, since it has learned its own.
pub(crate) fn bans<O: HeuristicOptions>(bans: &str) -> Result<O, BadInput> {
    let options = listed(&O::default());
    let known = || options.iter().filter(|(_, value)| value.is_boolean()).map(|(name, _)| name.as_str());
    for word in words(bans) {
        let name = word.split_once('=').map_or(word, |(name, _)| name.trim());
        if !known().any(|ban| slug(ban) == slug(name)) {
            let cure = format!(
                "{} Styles and weights are for `heuristic`.",
                suggest(name, known().chain(["model"]))
            );
            return Err(BadInput::new(format!("the expert has no option `{name}`"), cure));
        }
    }
    Ok(O::parse(&format!("heuristic:{bans}"))?.unwrap_or_default())
}

fn listed(options: &impl Serialize) -> Map<String, Value> {
    // By way of text, so that the `f32` 0.3 does not become 0.30000001192.
    let text = serde_json::to_string(options).unwrap_or_default();
    serde_json::from_str(&text).unwrap_or_default()
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|word| !word.is_empty())
}

fn set<O: HeuristicOptions>(options: &mut Map<String, Value>, word: &str) -> Result<(), BadInput> {
    let (name, text) = word.split_once('=').map_or((word, ""), |(name, text)| (name.trim(), text.trim()));
    let Some((_, option)) = options.iter_mut().find(|(known, _)| slug(known) == slug(name)) else {
        let known = O::STYLES.iter().map(|style| style.0).chain(options.keys().map(String::as_str));
        let problem = format!("the heuristic has no style or option `{name}`");
        return Err(BadInput::new(problem, suggest(name, known)));
    };
    let (value, wanted) = if option.is_boolean() {
        (text.parse::<bool>().ok().map(Value::from), "true or false")
    } else if option.is_f64() {
        let number = text.parse::<f64>().ok().filter(|number| number.abs() <= MAX_WEIGHT);
        (number.map(Value::from), "a number from -1000000 to 1000000")
    } else {
        (text.parse::<i32>().ok().map(Value::from), "a whole number")
    };
    *option = value.ok_or_else(|| {
        let problem = format!("the heuristic's option `{name}` needs {wanted}");
        BadInput::new(problem, format!("Write it like `heuristic:{name}={option}`."))
    })?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
    struct Options {
        threat: f32,
        height: f32,
        take_brandar: bool,
    }

    impl Default for Options {
        fn default() -> Self {
            Self { threat: 0.3, height: 1.0, take_brandar: true }
        }
    }

    impl HeuristicOptions for Options {
        const STYLES: &'static [(&'static str, &'static str)] = &[("careful", "threat=2,height=3")];
    }

    #[test]
    fn options_are_laid_over_the_defaults_in_order() {
        assert_eq!(Options::parse("heuristic"), Ok(Some(Options::default())));
        assert_eq!(Options::parse("heuristics"), Ok(None));
        assert_eq!(
            Options::parse("heuristic: Careful, height = 4, take-brandar=false"),
            Ok(Some(Options { threat: 2.0, height: 4.0, take_brandar: false }))
        );
        assert_eq!(options_of::<Options>("heuristic").unwrap()["threat"], 0.3);
    }

    #[test]
    fn a_bad_option_is_refused_with_its_cure() {
        let error = |name| Options::parse(name).unwrap_err().to_string();
        assert!(error("heuristic:carefull").contains("Did you mean `careful`?"));
        assert!(error("heuristic:threat").contains("`heuristic:threat=0.3`"));
        assert!(error("heuristic:threat=nan").contains("needs a number"));
        assert!(error("heuristic:take_brandar=2").contains("true or false"));
        assert!(<()>::parse("heuristic:careful").is_err());
    }
}
