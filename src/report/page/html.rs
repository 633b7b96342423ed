use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::block::{Badge, Block, Contents, FirstScreen, KeyFigure, Link};
use crate::report::chart::Figure;
use crate::report::table::{Reach, Table, trimmed};
use crate::report::wording::{code_spans, count, counted};

/// Past this, the rest of a table is in its file alone.
const MOST_ROWS: usize = 250;
/// A longer table starts folded.
const MOST_OPEN_ROWS: usize = 20;

/// `pictures` are the page's figures as SVG, in order.
pub(super) fn render(page: &Contents, pictures: &[String]) -> String {
    let mut pictures = pictures.iter();
    let mut picture = |figure: &Figure| {
        html! {
            figure data-name=(figure.name) {
                (PreEscaped(pictures.next().expect("every figure has its picture")))
            }
        }
    };
    let headings = page.blocks.iter().enumerate().filter_map(|(at, block)| match block {
        Block::Heading(text) => Some((at, text)),
        _ => None,
    });
    let body = html! {
        header {
            p.note { @if let Some(index) = &page.index { (anchor(index)) " › " } (page.subject) }
            h1 { (page.title) }
            (first_screen(&page.first, page.first.chart.as_ref().map(&mut picture)))
        }
        nav { @for (at, text) in headings { a href={ "#part-" (at) } { (text) } " " } }
        @for (at, block) in page.blocks.iter().enumerate() {
            "\n"
            @match block {
                Block::Heading(text) => h2 id={ "part-" (at) } { (text) },
                Block::Answer(badge, text) => p { (answer(*badge, text)) },
                Block::Text(text) => p { (prose(text)) },
                Block::List(items) => ul { @for item in items { li { (prose(item)) } } },
                Block::Terms(terms) => dl {
                    @for (term, meaning) in terms { dt { (term) } dd { (prose(meaning)) } }
                },
                Block::Links(links) => ul { @for link in links { li { (anchor(link)) " " (link.remark) } } },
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
    document(&page.title, include_str!("../assets/report.css"), &body, include_str!("../assets/report.js"))
}

fn first_screen(first: &FirstScreen, chart: Option<Markup>) -> Markup {
    html! {
        #answer {
            @for (badge, text) in &first.answers { p.answer { (answer(*badge, text)) } }
            @if !first.figures.is_empty() {
                ul.figures {
                    @for KeyFigure { label, estimate, unit } in &first.figures {
                        li {
                            strong { (unit.mean(*estimate)) (unit.suffix()) } " "
                            small { (unit.interval(*estimate)) } " " span { (label) }
                        }
                    }
                }
            }
        }
        @if let Some(chart) = chart { (chart) }
        #advice {
            @if !first.changes.is_empty() {
                h2 { "What to change" }
                p { (prose(&first.changes.join(" "))) }
                @if let Some(line) = &first.command { pre { code { (line) } } }
            }
            @if !first.cautions.is_empty() || !first.trust.is_empty() { h2 { "How far to trust it" } }
            @if !first.cautions.is_empty() {
                p.warning { strong { "Caution: " } (prose(&first.cautions.join(" "))) }
            }
            ul.trust {
                @for text in &first.trust { li { (prose(text)) } }
                @if !first.sources.is_empty() {
                    li { "See also:" @for link in &first.sources { " " (anchor(link)) "." } }
                }
            }
        }
    }
}

fn answer(badge: Option<Badge>, text: &str) -> Markup {
    html! {
        @if let Some(badge) = badge { strong.badge.(badge.tone()) { (badge.words()) } " " }
        (prose(text))
    }
}

fn anchor(link: &Link) -> Markup {
    html! { a href=(link.url()) { (link.text) } }
}

/// Text, with whatever stands between backticks set as code.
pub(in crate::report) fn prose(text: &str) -> Markup {
    html! { @for (part, is_code) in code_spans(text) { @if is_code { code { (part) } } @else { (part) } } }
}

/// A page that needs no other file, and that its policy keeps from asking for one.
pub(in crate::report) fn document(
    title: &str,
    style: &'static str,
    body: &Markup,
    script: &'static str,
) -> String {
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
                style { (PreEscaped(include_str!("../assets/base.css"))) (PreEscaped(style)) }
            }
            body { main { (body) } script { (PreEscaped(script)) } }
        }
    };
    page.into_string() + "\n"
}

fn grid(table: &Table) -> Markup {
    let file = html! { a href=(table.file()) { (table.file()) } };
    let rows = table.row_count();
    if table.reach == Reach::File {
        return html! { p { strong { (table.title) } ": " (file) } };
    }
    let numeric: Vec<bool> = (0..table.columns.len()).map(|column| table.is_numeric(column)).collect();
    let (words, groups) = (table.words(), table.groups());
    html! {
        details open[rows <= MOST_OPEN_ROWS || table.reach == Reach::Terminal] {
            summary { (prose(&table.title)) " " small { (counted(rows as u64, "row")) } }
            .scroll tabindex="0" role="region" aria-label=(table.title) {
                table {
                    thead { tr {
                        @for (title, &numeric) in table.columns.iter().zip(&numeric) {
                            th.number[numeric] scope="col" { button type="button" { (title) } }
                        }
                    } }
                    @for group in groups.into_iter().filter(|group| group.start < MOST_ROWS) {
                        tbody {
                            @for at in group.start..group.end.min(MOST_ROWS) {
                                "\n" tr {
                                    @for (cell, (text, interval)) in table.rows[at].iter().zip(&words[at]) {
                                        td data-value=[cell.value().map(trimmed)] {
                                            (prose(text))
                                            @if let Some(interval) = interval { " " small { (interval) } }
                                        }
                                    }
                                }
                            }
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
