//! What kind of bot a name in a study stands for.

use super::search::MAX_SIMULATIONS;
use crate::input::BadInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BotName<'a> {
    Random,
    Greedy,
    Expert(ExpertOptions<'a>),
    /// `mcts:N`, with the options of the expert that guides it.
    Search {
        simulations: &'a str,
        guide: ExpertOptions<'a>,
    },
    /// The command line of a `cmd:` bot.
    Command(&'a str),
    /// A bot of one game, such as its heuristic, or a user's own.
    Other,
}

/// What follows `expert:`, as in `take_brandar=false,model=mine.model`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ExpertOptions<'a> {
    pub bans: &'a str,
    /// It is written last, since a path may hold commas.
    pub model: Option<&'a str>,
}

impl<'a> BotName<'a> {
    pub fn parse(name: &'a str) -> Self {
        match name.split_once(':').map_or((name, None), |(head, rest)| (head, Some(rest))) {
            ("random", None | Some("")) => Self::Random,
            ("greedy", None | Some("")) => Self::Greedy,
            ("expert", options) => Self::Expert(ExpertOptions::parse(options.unwrap_or_default())),
            ("mcts", rest) => {
                let rest = rest.unwrap_or_default();
                let (simulations, options) = rest.split_once(',').unwrap_or((rest, ""));
                Self::Search { simulations, guide: ExpertOptions::parse(options) }
            }
            ("cmd", Some(command)) => Self::Command(command.trim()),
            _ => Self::Other,
        }
    }

    /// Whether its games take so long that commands give it fewer.
    pub fn is_slow(self) -> bool {
        matches!(self, Self::Search { .. } | Self::Command(_))
    }

    /// The model file that it names.
    pub fn model(self) -> Option<&'a str> {
        match self {
            Self::Expert(options) | Self::Search { guide: options, .. } => options.model,
            _ => None,
        }
    }
}

impl<'a> ExpertOptions<'a> {
    fn parse(text: &'a str) -> Self {
        let starts =
            text.match_indices("model").map(|(start, word)| (&text[..start], &text[start + word.len()..]));
        let mut models = starts.filter_map(|(before, after)| {
            let bans = before.trim_end();
            let file =
                after.trim_start().strip_prefix('=').filter(|_| bans.is_empty() || bans.ends_with(','))?;
            Some(Self { bans: bans.trim_end_matches(','), model: Some(file.trim()) })
        });
        models.next().unwrap_or(Self { bans: text.trim(), model: None })
    }
}

/// The `N` of the bot `name`, which is `mcts:N`.
pub(super) fn simulations(name: &str, count: &str) -> Result<u32, BadInput> {
    let count = count.trim().replace('_', "").parse().ok();
    count.filter(|count| (1..=MAX_SIMULATIONS).contains(count)).ok_or_else(|| {
        let problem = format!("the bot `{name}` needs a number of simulations from 1 to {MAX_SIMULATIONS}");
        BadInput::new(problem, "Write it like `mcts:200`.")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_named_last_and_its_path_may_hold_anything() {
        let options = ExpertOptions { bans: "play_thor=false", model: Some(r"C:\my, models\model=1.model") };
        assert_eq!(
            BotName::parse(r"expert:play_thor=false, model = C:\my, models\model=1.model"),
            BotName::Expert(options)
        );
        assert_eq!(BotName::parse("mcts:50,model=a.model").model(), Some("a.model"));
        assert_eq!(BotName::parse("expert"), BotName::Expert(ExpertOptions::default()));
        assert_eq!(BotName::parse("experts"), BotName::Other);
    }
}
