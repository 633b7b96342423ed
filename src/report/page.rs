use serde::{Deserialize, Serialize};

use super::chart::Figure;
use super::{Table, html, index, markdown, terminal};
use crate::input::slug;
use crate::study::{Balance, Error, OutputFile};

/// A document that is written as HTML, as Markdown and for the terminal. Every string in it is plain text.
///
/// The terminal gets the title, the warnings, the answers, the notes and the tables that ask for it.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub(super) title: String,
    pub(super) blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    Heading(String),
    Warning(String),
    Answer(Option<Badge>, String),
    Note(String),
    Text(String),
    List(Vec<String>),
    Links(Vec<Link>),
    Command(String),
    Figure(Box<Figure>),
    /// Figures that stay folded away until they are asked for.
    Folded(String, Vec<Figure>),
    Table(Table),
}

/// A word or two before an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Badge(pub Balance);

impl Badge {
    pub fn words(self) -> &'static str {
        match self.0 {
            Balance::Balanced => "Balanced",
            Balance::Unbalanced => "Unbalanced",
            Balance::TooFewGames => "Too few games to tell",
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

/// A link to a file beside the page, with a remark after it.
#[derive(Clone, Debug)]
pub(super) struct Link {
    pub text: String,
    /// Its folders and its name. A `report.html` becomes `README.md` in Markdown.
    pub path: Vec<String>,
    pub remark: String,
}

impl Link {
    pub fn url(&self) -> String {
        let encode = |byte: u8| match byte {
            b'-' | b'.' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        self.path.iter().map(|part| part.bytes().map(encode).collect()).collect::<Vec<String>>().join("/")
    }
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    /// Something that casts doubt on the answers. Put it before them.
    pub fn warning(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Warning(text.into()))
    }

    /// A finding, in a plain sentence. [`Unit::phrase`](super::Unit::phrase) words its figures.
    pub fn answer(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Answer(None, text.into()))
    }

    /// Small print under the answers, such as the bots behind them.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Note(text.into()))
    }

    /// A paragraph that the terminal leaves out.
    pub fn text(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Text(text.into()))
    }

    /// A list that the terminal leaves out.
    pub fn list(&mut self, items: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        self.push(Block::List(items.into_iter().map(Into::into).collect()))
    }

    /// A command to copy, from its words. They are quoted as a shell needs.
    pub fn command(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        self.push(Block::Command(shell_line(words)))
    }

    /// A chart, which is also saved as an SVG file.
    pub fn figure(&mut self, mut figure: Figure) -> &mut Self {
        figure.name = unused(&figure.name, self.figures().map(|figure| &figure.name));
        self.push(Block::Figure(Box::new(figure)))
    }

    /// More charts like the last, folded away under `title`.
    pub(super) fn folded(&mut self, title: impl Into<String>, figures: Vec<Figure>) -> &mut Self {
        let mut folded: Vec<Figure> = Vec::new();
        for mut figure in figures {
            figure.name = unused(&figure.name, self.figures().chain(&folded).map(|figure| &figure.name));
            folded.push(figure);
        }
        if folded.is_empty() { self } else { self.push(Block::Folded(title.into(), folded)) }
    }

    /// A table, which is also saved as a CSV file.
    pub fn table(&mut self, mut table: Table) -> &mut Self {
        table.name = unused(&table.name, self.tables().map(|table| &table.name));
        self.push(Block::Table(table))
    }

    pub(super) fn push(&mut self, block: Block) -> &mut Self {
        self.blocks.push(block);
        self
    }

    /// `report.html`, `README.md`, an SVG file for each chart and a CSV file for each table.
    pub fn files(&self) -> Result<Vec<OutputFile>, Error> {
        let pictures: Vec<String> = self.figures().map(Figure::svg).collect();
        let mut files = vec![
            OutputFile::new("report.html", html::render(self, &pictures)),
            OutputFile::new("README.md", markdown::render(self)),
            index::brief(self),
        ];
        files.extend(self.figures().zip(pictures).map(|(figure, svg)| OutputFile::new(figure.file(), svg)));
        for table in self.tables() {
            let csv = table.csv().map_err(|error| Error::Failure(format!("cannot make a table: {error}")))?;
            files.push(OutputFile::new(table.file(), csv));
        }
        Ok(files)
    }

    /// The answer, for the terminal.
    pub fn terminal(&self) -> String {
        terminal::render(self)
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Figure(figure) => std::slice::from_ref(&**figure),
            Block::Folded(_, figures) => figures,
            _ => &[],
        })
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks
            .iter()
            .filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
    }
}

/// A stem that is safe in any file system and any link, and is none of `taken`.
fn unused<'a>(name: &str, taken: impl Iterator<Item = &'a String>) -> String {
    let taken: Vec<&String> = taken.collect();
    let ascii: String = name.chars().filter(char::is_ascii).take(60).collect();
    let stem = Some(slug(&ascii)).filter(|stem| !stem.is_empty()).unwrap_or_else(|| "figures".into());
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| !taken.contains(&name)).expect("the numbers never end")
}

pub(super) fn shell_line(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let quote = |word: &str| {
        // shlex also quotes `=` and `,`, which are harmless after a command's name.
        let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./:=,".contains(c));
        if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
    };
    words.into_iter().map(|word| quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}
