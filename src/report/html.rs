use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::page::Block;
use super::table::{Reach, trimmed};
use super::wording::{count, counted};
use super::{Cell, Figure, Page, Table};

/// Past this, the rest of a table is in its file alone.
const MOST_ROWS: usize = 250;
/// A longer table starts folded.
const MOST_OPEN_ROWS: usize = 20;

/// `pictures` are the page's figures as SVG, in order.
pub(super) fn render(page: &Page, pictures: &[String]) -> String {
    let mut pictures = pictures.iter();
    let mut picture = |figure: &Figure| {
        html! {
            figure data-name=(figure.name) {
                (PreEscaped(pictures.next().expect("every figure has its picture")))
            }
        }
    };
    let body = html! {
        h1 { (page.title) }
        @for block in &page.blocks {
            "\n"
            @match block {
                Block::Heading(text) => h2 { (text) },
                Block::Warning(text) => p.warning { strong { "Caution: " } (text) },
                Block::Answer(badge, text) => p.answer {
                    @if let Some(badge) = badge { strong.badge.(badge.tone()) { (badge.words()) } " " }
                    (text)
                },
                Block::Note(text) => p.note { (text) },
                Block::Text(text) => p { (text) },
                Block::List(items) => ul { @for item in items { li { (item) } } },
                Block::Links(links) => ul {
                    @for link in links { li { a href=(link.url()) { (link.text) } " " (link.remark) } }
                },
                Block::Command(line) => pre { code { (line) } },
                Block::Figure(figure) => (picture(figure)),
                Block::Folded(title, figures) => details {
                    summary { (title) }
                    @for figure in figures { (picture(figure)) }
                },
                Block::Table(table) => (grid(table)),
            }
        }
    };
    document(&page.title, include_str!("assets/report.css"), &body, include_str!("assets/report.js"))
}

/// A page that needs no other file, and that its policy keeps from asking for one.
pub(super) fn document(title: &str, style: &'static str, body: &Markup, script: &'static str) -> String {
    let policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(policy);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("assets/base.css"))) (PreEscaped(style)) }
            }
            body { main { (body) } script { (PreEscaped(script)) } }
        }
    };
    page.into_string() + "\n"
}

fn grid(table: &Table) -> Markup {
    let file = html! { a href=(table.file()) { (table.file()) } };
    let rows = table.rows.len();
    if table.reach == Reach::File {
        return html! { p { strong { (table.title) } ": " (file) } };
    }
    let numeric: Vec<bool> = (0..table.columns.len()).map(|column| table.is_numeric(column)).collect();
    let cell = |cell: &Cell| {
        let (text, interval) = cell.words();
        html! {
            td data-value=[cell.value().map(trimmed)] {
                (text) @if let Some(interval) = interval { " " small { (interval) } }
            }
        }
    };
    html! {
        details open[rows <= MOST_OPEN_ROWS || table.reach == Reach::Terminal] {
            summary { (table.title) " " small { (counted(rows as u64, "row")) } }
            .scroll tabindex="0" role="region" aria-label=(table.title) {
                table {
                    thead { tr {
                        @for (title, &numeric) in table.columns.iter().zip(&numeric) {
                            th.number[numeric] scope="col" { button type="button" { (title) } }
                        }
                    } }
                    tbody {
                        @for row in table.rows.iter().take(MOST_ROWS) {
                            "\n" tr { @for entry in row { (cell(entry)) } }
                        }
                    }
                }
            }
            p.note {
                @if rows > MOST_ROWS { "These are the first " (MOST_ROWS) " of " (count(rows as u64)) " rows in " }
                (file)
            }
        }
    }
}
