use super::block::{Badge, Block, Contents, FirstScreen, Link};
use crate::report::chart::Figure;
use crate::report::table::{Reach, Table};
use crate::report::wording::{code_spans, counted, one_line};

/// A longer table is only linked, since Markdown can neither fold nor sort it.
const MOST_ROWS: usize = 20;
const MOST_COLUMNS: usize = 9;

pub(super) fn render(page: &Contents) -> String {
    let blocks = page.blocks.iter().map(|block| match block {
        Block::Heading(text) => format!("## {}", escape(text)),
        Block::Answer(badge, text) => answer(*badge, text),
        Block::Text(text) => escape(text),
        Block::List(items) => bullets(items.iter().map(|item| escape(item))),
        Block::Terms(terms) => {
            bullets(terms.iter().map(|(term, meaning)| format!("**{}**: {}", escape(term), escape(meaning))))
        }
        Block::Links(links) => bullets(links.iter().map(link)),
        Block::Command(line) => command(line),
        Block::Figure(figure) => format!("!{}", picture(figure)),
        Block::Folded(title, figures) => {
            format!("{}:\n\n{}", escape(title), bullets(figures.iter().map(picture)))
        }
        Block::Table(table) => grid(table),
    });
    let all = first_screen(&page.first).into_iter().chain(blocks).chain(page.index.iter().map(link));
    let all = all.filter(|block| !block.is_empty());
    all.fold(format!("# {}\n", escape(&page.title)), |text, block| format!("{text}\n{block}\n"))
}

fn first_screen(first: &FirstScreen) -> Vec<String> {
    let mut parts: Vec<String> = first.answers.iter().map(|(badge, text)| answer(*badge, text)).collect();
    let figures = first.figures.iter();
    parts.push(bullets(
        figures.map(|key| format!("{}: {}", escape(&key.label), key.unit.phrase(key.estimate))),
    ));
    parts.extend(first.chart.iter().map(|figure| format!("!{}", picture(figure))));
    if !first.changes.is_empty() {
        parts.push(format!("**What to change.** {}", escape(&first.changes.join(" "))));
        parts.extend(first.command.as_deref().map(command));
    }
    if !first.cautions.is_empty() {
        parts.push(format!("> **Caution:** {}", escape(&first.cautions.join(" "))));
    }
    if !first.trust.is_empty() {
        parts.push("**How far to trust it.**".into());
        parts
            .push(bullets(first.trust.iter().map(|text| escape(text)).chain(first.sources.iter().map(link))));
    }
    parts
}

fn answer(badge: Option<Badge>, text: &str) -> String {
    badge.map_or(String::new(), |badge| format!("**{}.** ", badge.words())) + &escape(text)
}

fn command(line: &str) -> String {
    let longest = line.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    format!("{0}sh\n{line}\n{0}", "`".repeat(3.max(longest + 1)))
}

fn bullets(items: impl Iterator<Item = String>) -> String {
    items.map(|item| format!("- {item}")).collect::<Vec<_>>().join("\n")
}

pub(in crate::report) fn link(link: &Link) -> String {
    let url = link.url();
    let url = match url.rsplit_once('/') {
        Some((folder, "report.html" | "index.html")) => format!("{folder}/README.md"),
        _ => url,
    };
    format!("[{}]({url}) {}", escape(&link.text), escape(&link.remark)).trim_end().to_owned()
}

fn picture(figure: &Figure) -> String {
    format!("[{}]({})", escape(&figure.title), figure.file())
}

fn grid(table: &Table) -> String {
    let (file, rows) = (table.file(), counted(table.row_count() as u64, "row"));
    let caption = format!("**{}** ([{file}]({file}), {rows})", escape(&table.title));
    let is_long = table.rows.len() > MOST_ROWS && table.reach != Reach::Terminal;
    if table.reach == Reach::File || is_long || table.columns.len() > MOST_COLUMNS {
        return caption;
    }
    let line = |cells: Vec<String>| format!("\n| {} |", cells.join(" | "));
    let head = line(table.columns.iter().map(|title| escape(title)).collect());
    let rule = (0..table.columns.len()).map(|at| if table.is_numeric(at) { "--:" } else { "---" }.into());
    let body = table.texts().into_iter().map(|row| line(row.iter().map(|text| escape(text)).collect()));
    format!("{caption}\n{head}{}{}", line(rule.collect()), body.collect::<String>())
}

/// Text that Markdown shows as it is, with its code spans kept.
pub(in crate::report) fn escape(text: &str) -> String {
    let part = |(part, is_code): (&str, bool)| match is_code && !part.contains(['|', '<', '\\']) {
        true => format!("`{part}`"),
        false => escape_all(part),
    };
    code_spans(one_line(text).trim()).into_iter().map(part).collect()
}

fn escape_all(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for (at, &c) in chars.iter().enumerate() {
        let (before, after) = (&chars[..at], chars.get(at + 1));
        let in_word = || {
            before.last().is_some_and(|c| c.is_alphanumeric()) && after.is_some_and(|c| c.is_alphanumeric())
        };
        let starts_list =
            || at > 0 && after.is_none_or(|&c| c == ' ') && before.iter().all(char::is_ascii_digit);
        match c {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            '_' if !in_word() => escaped.extend(['\\', c]),
            '-' | '+' if at == 0 && !after.is_some_and(char::is_ascii_digit) => escaped.extend(['\\', c]),
            '.' | ')' if starts_list() => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escape("<b>[a](b) | *c*\n# d"), r"&lt;b&gt;\[a\](b) \| \*c\* \# d");
        assert_eq!([escape("- a"), escape("1. a"), escape("_a_")], [r"\- a", r"1\. a", r"\_a\_"]);
    }

    #[test]
    fn plain_text_is_left_readable() {
        let text = "+1.5 for setup.head_start (1.4 to 1.6)";
        assert_eq!(escape(text), text);
    }
}
