//! The parts of a page.

use serde::{Deserialize, Serialize};

use crate::report::chart::Figure;
use crate::report::table::Table;
use crate::report::wording::Unit;
use crate::stats::Estimate;
use crate::study::Balance;

#[derive(Clone, Debug)]
pub(in crate::report) enum Block {
    Heading(String),
    Answer(Option<Badge>, String),
    Text(String),
    List(Vec<String>),
    /// Words, each with its meaning.
    Terms(Vec<(String, String)>),
    Links(Vec<Link>),
    Command(String),
    Figure(Box<Figure>),
    /// Figures that stay folded away until they are asked for.
    Folded(String, Vec<Figure>),
    Table(Table),
}

/// What stands on a page's first screen, under its title.
#[derive(Clone, Debug, Default)]
pub(in crate::report) struct FirstScreen {
    pub answers: Vec<(Option<Badge>, String)>,
    pub figures: Vec<KeyFigure>,
    pub chart: Option<Figure>,
    /// Sentences on what to change.
    pub changes: Vec<String>,
    /// A command that finds the change.
    pub command: Option<String>,
    pub cautions: Vec<String>,
    /// Sentences on how far to trust the answer.
    pub trust: Vec<String>,
    /// The reports that some of those sentences come from.
    pub sources: Vec<Link>,
}

/// One of the few figures that carry an answer.
#[derive(Clone, Debug)]
pub(in crate::report) struct KeyFigure {
    pub label: String,
    pub estimate: Estimate,
    pub unit: Unit,
}

/// The verdict on the seats, before an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::report) struct Badge(pub Balance);

impl Badge {
    pub fn words(self) -> &'static str {
        match self.0 {
            Balance::Balanced => "Seats are fair",
            Balance::Unbalanced => "Seats are unfair",
            Balance::TooFewGames => "Too few games to judge the seats",
        }
    }

    /// Its class in the style sheet.
    pub fn tone(self) -> &'static str {
        match self.0 {
            Balance::Balanced => "good",
            Balance::Unbalanced => "bad",
            Balance::TooFewGames => "open",
        }
    }
}

/// A link to a file near the page, with a remark after it.
#[derive(Clone, Debug)]
pub(in crate::report) struct Link {
    pub text: String,
    /// Its folders and its name. A `report.html` or an `index.html` becomes `README.md` in Markdown.
    pub path: Vec<String>,
    /// The place in that file, or nothing.
    pub fragment: String,
    pub remark: String,
}

impl Link {
    pub fn new(text: impl Into<String>, path: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let path = path.into_iter().map(Into::into).collect();
        Self { text: text.into(), path, fragment: String::new(), remark: String::new() }
    }

    pub fn url(&self) -> String {
        let encode = |byte: u8| match byte {
            b'-' | b'.' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        let encoded = |part: &String| part.bytes().map(encode).collect::<String>();
        let path = self.path.iter().map(encoded).collect::<Vec<_>>().join("/");
        if self.fragment.is_empty() { path } else { format!("{path}#{}", encoded(&self.fragment)) }
    }
}

/// A page's contents, as its three formats read them.
#[derive(Clone, Debug, Default)]
pub(in crate::report) struct Contents {
    pub title: String,
    /// The game and the study, above the title and under every chart.
    pub subject: String,
    /// The index that lists this page.
    pub index: Option<Link>,
    pub first: FirstScreen,
    pub blocks: Vec<Block>,
}
