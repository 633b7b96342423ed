use super::page::Block;
use super::table::Reach;
use super::wording::one_line;
use super::{Cell, Page, Table};

pub(super) fn render(page: &Page) -> String {
    let mut text = format!("{}\n", one_line(&page.title));
    for block in &page.blocks {
        let line = match block {
            Block::Warning(words) => format!("Caution: {words}"),
            Block::Answer(Some(badge), words) => format!("[{}] {words}", badge.words()),
            Block::Answer(None, words) | Block::Note(words) => words.clone(),
            Block::Table(table) if table.reach == Reach::Terminal => {
                text += &format!("\n{}\n", table.aligned());
                continue;
            }
            _ => continue,
        };
        text += &format!("  {}\n", one_line(&line));
    }
    text
}

impl Table {
    /// The table as text in columns.
    pub fn aligned(&self) -> String {
        let head = self.columns.iter().map(|title| one_line(title)).collect();
        let rows = self.rows.iter().map(|row| row.iter().map(Cell::text).collect());
        let lines: Vec<Vec<String>> = std::iter::once(head).chain(rows).collect();
        let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
        let layout: Vec<_> = (0..self.columns.len()).map(|at| (width(at), self.is_numeric(at))).collect();
        let pad = |(text, &(width, right)): (&String, &(usize, bool))| {
            let space = " ".repeat(width - text.chars().count());
            if right { format!("  {space}{text}") } else { format!("  {text}{space}") }
        };
        let join = |line: &Vec<String>| line.iter().zip(&layout).map(pad).collect::<String>();
        lines.iter().map(|line| format!("{}\n", join(line).trim_end())).collect()
    }
}
