//! A document that is written as HTML, as Markdown and for the terminal.

mod block;
mod html;
mod markdown;
mod terminal;

use super::brief::{Brief, Purpose};
use super::chart::Figure;
use super::table::Table;
use super::wording::{Unit, capitalised};
use crate::input::slug;
use crate::stats::Estimate;
use crate::study::{Error, OutputFile};
pub(super) use block::{Badge, Block, Link};
use block::{Contents, KeyFigure};
pub(super) use html::{document, prose};
pub(super) use markdown::{escape as markdown_text, link as markdown_link};

/// More key figures than this are no longer a few.
const MOST_KEY_FIGURES: usize = 6;

/// A report. Every string in it is plain text, in which `backticks` mark something to type.
///
/// Its first screen has the answers given before any heading, the key figures, the first chart, what to change
/// and how far to trust it. The terminal gets the same without the chart, and the tables that ask for it.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    contents: Contents,
    game: String,
    purpose: Purpose,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        let contents = Contents { title: title.into(), ..Contents::default() };
        Self { contents, game: String::new(), purpose: Purpose::default() }
    }

    /// Names the game and the study, for the index and for charts that are saved.
    pub fn about(&mut self, game: &str, study: &str) -> &mut Self {
        self.game = capitalised(game);
        self.contents.subject = format!("{}, study “{study}”", self.game);
        self
    }

    /// Says which other reports this one belongs with.
    pub(super) fn purpose(&mut self, purpose: Purpose) -> &mut Self {
        self.purpose = purpose;
        self
    }

    /// Links to the index in the folder above.
    pub fn link_to_index(&mut self) -> &mut Self {
        self.contents.index = Some(Link::new("All reports", ["..", "index.html"]));
        self
    }

    pub fn heading(&mut self, text: impl Into<String>) -> &mut Self {
        self.push(Block::Heading(text.into()))
    }

    /// Something that casts doubt on the answers. All are told together, and each once.
    pub fn warning(&mut self, text: impl Into<String>) -> &mut Self {
        let (text, cautions) = (text.into(), &mut self.contents.first.cautions);
        if !cautions.contains(&text) {
            cautions.push(text);
        }
        self
    }

    /// A finding, in a plain sentence. [`Unit::phrase`] words its figures.
    pub fn answer(&mut self, text: impl Into<String>) -> &mut Self {
        self.verdict(None, text)
    }

    /// An answer that may start with a badge.
    pub(super) fn verdict(&mut self, badge: Option<Badge>, text: impl Into<String>) -> &mut Self {
        if self.contents.blocks.iter().any(|block| matches!(block, Block::Heading(_))) {
            return self.push(Block::Answer(badge, text.into()));
        }
        self.contents.first.answers.push((badge, text.into()));
        self
    }

    /// One of the few figures that carry the answer. Any past the sixth are left out.
    pub fn key_figure(&mut self, label: impl Into<String>, estimate: Estimate, unit: Unit) -> &mut Self {
        let (label, figures) = (label.into(), &mut self.contents.first.figures);
        if figures.len() < MOST_KEY_FIGURES && figures.iter().all(|figure| figure.label != label) {
            figures.push(KeyFigure { label, estimate, unit });
        }
        self
    }

    /// A sentence under "What to change".
    pub fn change(&mut self, text: impl Into<String>) -> &mut Self {
        self.contents.first.changes.push(text.into());
        self
    }

    /// The command that finds what to change, from its words.
    pub fn change_command(&mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> &mut Self {
        self.contents.first.command = Some(shell_line(words));
        self
    }

    /// A sentence under "How far to trust it", such as the bots behind the answers.
    pub fn note(&mut self, text: impl Into<String>) -> &mut Self {
        self.contents.first.trust.push(text.into());
        self
    }

    /// Links to a report whose answer the first screen has taken in.
    pub(super) fn source(&mut self, link: Link) -> &mut Self {
        self.contents.first.sources.push(link);
        self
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

    /// A chart, which is also saved as an SVG file. The first goes on the first screen.
    pub fn figure(&mut self, mut figure: Figure) -> &mut Self {
        figure.name = unused(&figure.name, self.figures().map(|figure| &figure.name));
        if self.contents.first.chart.is_some() {
            return self.push(Block::Figure(Box::new(figure)));
        }
        self.contents.first.chart = Some(figure);
        self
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
        // A section whose only chart went to the first screen has nothing left.
        if let (Block::Heading(_), Some(Block::Heading(_))) = (&block, self.contents.blocks.last()) {
            self.contents.blocks.pop();
        }
        self.contents.blocks.push(block);
        self
    }

    /// `report.html`, `README.md`, an SVG file for each chart and a CSV file for each table.
    pub fn files(&self) -> Result<Vec<OutputFile>, Error> {
        let pictures: Vec<String> = self.figures().map(|figure| figure.svg(&self.contents.subject)).collect();
        let mut files = vec![
            OutputFile::new("report.html", html::render(&self.contents, &pictures)),
            OutputFile::new("README.md", markdown::render(&self.contents)),
            self.brief().file(),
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
        terminal::render(&self.contents)
    }

    fn brief(&self) -> Brief {
        let Contents { title, first, .. } = &self.contents;
        let answers = first.answers.iter().map(|(badge, text)| (badge.map(|badge| badge.0), text.clone()));
        Brief {
            title: title.clone(),
            game: self.game.clone(),
            warnings: first.cautions.clone(),
            answers: answers.collect(),
            change: first.changes.first().filter(|_| first.command.is_none()).cloned(),
            purpose: self.purpose.clone(),
        }
    }

    fn figures(&self) -> impl Iterator<Item = &Figure> {
        let later = self.contents.blocks.iter().flat_map(|block| match block {
            Block::Figure(figure) => std::slice::from_ref(&**figure),
            Block::Folded(_, figures) => figures,
            _ => &[],
        });
        self.contents.first.chart.iter().chain(later)
    }

    fn tables(&self) -> impl Iterator<Item = &Table> {
        let blocks = self.contents.blocks.iter();
        blocks.filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None })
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
