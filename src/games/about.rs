//! How a built-in game describes itself to the reader of a report.

use serde::{Deserialize, Serialize};

/// The words of an [`Outline`](super::Outline) that tell what was played, and what its report leads with.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct About {
    /// The game as it is set up, a paragraph each.
    pub paragraphs: Vec<String>,
    /// One a seat: its part, what it brings and where it starts.
    pub seats: Vec<String>,
    /// One a seat, or none: its part in a few words, such as "defending, 450 points".
    pub parts: Vec<String>,
    /// The name of the map, if the game has one.
    pub place: String,
    /// What sets this setup apart, where its settings alone would not tell a reader.
    pub remark: String,
    /// One a seat, if every seat brings the same army to every game: its cards.
    pub armies: Vec<String>,
    /// How the armies are picked, if every seat picks alike.
    pub army_choice: Option<ArmyChoice>,
    /// Cards and terms, each with what it does or means.
    pub terms: Vec<(String, String)>,
    /// Labels of charts as the game's files spell them, each with its plain words.
    pub plain_labels: Vec<(String, String)>,
    pub settings: Vec<SettingName>,
    pub topics: Vec<Topic>,
    /// How many expansions are in play. A study is about the variant that has most.
    pub expansions: usize,
    /// What the figures depend on besides luck, bots and rulings, a sentence each.
    pub limits: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ArmyChoice {
    Random,
    Drafted,
    Best,
}

impl ArmyChoice {
    pub fn words(self) -> &'static str {
        match self {
            Self::Random => "random armies",
            Self::Drafted => "drafted armies",
            Self::Best => "the best armies found",
        }
    }
}

/// A key under `[setup]`, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SettingName {
    /// With its `setup.`.
    pub key: String,
    /// A phrase such as "Player 2's points".
    pub name: String,
    /// Whether the game prints a value for it, and does not leave it to the players.
    pub is_printed: bool,
    pub lever: Option<Lever>,
}

/// A setting that helps one seat as it grows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lever {
    /// Counted from 1.
    pub seat: usize,
    /// From its value now, to the most that is worth trying. The game accepts both.
    pub range: [u32; 2],
    /// The advice, with `{}` for the value: "give Player 2 about {} points".
    pub advice: String,
}

/// What the game has to say on a report's first screen, besides who wins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Topic {
    /// Each `{metric}` gives way to its figure. It is left out if any was not measured.
    pub sentence: String,
    /// Whether it comes before the verdict on the seats, as an expansion's effect does.
    pub leads: bool,
    /// Short labels, each with its metric. The first is the one that a sweep is read by.
    pub figures: Vec<(String, String)>,
    /// The name of the chart that shows it.
    pub chart: String,
    /// If that chart is a ranking, what one entry is called: "card".
    pub entry: String,
}

impl About {
    /// Names a setting that the game prints. `key` is without its `setup.`.
    pub fn name(&mut self, key: &str, name: impl Into<String>) -> &mut SettingName {
        let key = format!("setup.{key}");
        self.settings.push(SettingName { key, name: name.into(), is_printed: true, lever: None });
        self.settings.last_mut().expect("one was just added")
    }

    pub fn setting(&self, key: &str) -> Option<&SettingName> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// A chart's label in plain words.
    pub fn plain<'a>(&'a self, label: &'a str) -> &'a str {
        self.plain_labels.iter().find(|(own, _)| own == label).map_or(label, |(_, words)| words)
    }
}
