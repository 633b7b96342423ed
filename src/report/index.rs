//! An index of the reports in a folder: a line for each question with its answer, grouped by game.

use std::path::Path;

use indexmap::IndexMap;
use maud::html;

use super::brief::{Brief, Purpose};
use super::page::{Badge, Link, document, markdown_link, markdown_text, prose};
use crate::study::{Balance, OutputFile};

const TITLE: &str = "Balance reports";
const MOST_ANSWERS: usize = 2;

/// One question.
struct Line {
    link: Link,
    answers: Vec<(Option<Badge>, String)>,
    change: Option<String>,
    /// Those of its cautions that the game's other reports do not share.
    cautions: Vec<String>,
}

/// One game's questions, under the cautions that they all have.
struct Group {
    cautions: Vec<String>,
    lines: Vec<Line>,
}

/// `index.html` and `README.md`, for every report directly in `folder`.
pub(crate) fn index(folder: &Path) -> Vec<OutputFile> {
    let groups = groups(Brief::all_in(folder));
    vec![OutputFile::new("index.html", as_html(&groups)), OutputFile::new("README.md", as_markdown(&groups))]
}

fn groups(mut briefs: Vec<(String, Brief)>) -> IndexMap<String, Group> {
    // A report that another took in is reached from there.
    let sources = briefs.iter().flat_map(|(_, brief)| match &brief.purpose {
        Purpose::Study { sources, .. } => sources.clone(),
        _ => Vec::new(),
    });
    let sources: Vec<String> = sources.collect();
    briefs.retain(|(name, _)| !sources.contains(name));
    let mut by_game: IndexMap<String, Vec<(String, Brief)>> = IndexMap::new();
    for (name, brief) in briefs {
        let game = if brief.game.is_empty() { "Other reports" } else { &brief.game };
        by_game.entry(game.to_owned()).or_default().push((name, brief));
    }
    by_game.sort_by(|a, first, b, second| second.len().cmp(&first.len()).then(a.cmp(b)));
    by_game.into_iter().map(|(game, briefs)| (game, group(briefs))).collect()
}

fn group(briefs: Vec<(String, Brief)>) -> Group {
    let mut shared = briefs[0].1.warnings.clone();
    shared.retain(|text| briefs.iter().all(|(_, brief)| brief.warnings.contains(text)));
    let line = |(name, brief): (String, Brief)| {
        // A verdict on the seats that only follows the answer is left to the report, unless it is bad news.
        let is_aside = |at: usize, balance: Option<Balance>| {
            at > 0 && balance.is_some_and(|own| own != Balance::Unbalanced)
        };
        let answers = brief.answers.into_iter().take(MOST_ANSWERS).enumerate();
        let answers = answers.filter(|(at, answer)| !is_aside(*at, answer.0)).map(|(_, answer)| answer);
        Line {
            link: Link::new(brief.title, [name, "report.html".into()]),
            answers: answers.map(|(balance, text)| (balance.map(Badge), text)).collect(),
            change: brief.change,
            cautions: brief.warnings.into_iter().filter(|text| !shared.contains(text)).take(1).collect(),
        }
    };
    Group { lines: briefs.into_iter().map(line).collect(), cautions: shared }
}

fn as_html(groups: &IndexMap<String, Group>) -> String {
    let body = html! {
        h1 { (TITLE) }
        .games {
            @for (game, group) in groups {
                section {
                    h2 { (game) }
                    @if !group.cautions.is_empty() { p.warning { (prose(&group.cautions.join(" "))) } }
                    @for line in &group.lines {
                        "\n" p {
                            a href=(line.link.url()) { (line.link.text) }
                            @for (badge, text) in &line.answers {
                                " " @if let Some(badge) = badge { strong.badge.(badge.tone()) { (badge.words()) } " " }
                                (prose(text))
                            }
                            @if let Some(change) = &line.change { " " strong { (prose(change)) } }
                            @for caution in &line.cautions { " " small { "Caution: " (prose(caution)) } }
                        }
                    }
                }
            }
        }
    };
    document(TITLE, include_str!("assets/index.css"), &body, "")
}

fn as_markdown(groups: &IndexMap<String, Group>) -> String {
    let mut text = format!("# {TITLE}\n");
    for (game, group) in groups {
        text += &format!("\n## {}\n\n", markdown_text(game));
        if !group.cautions.is_empty() {
            text += &format!("> **Caution:** {}\n\n", markdown_text(&group.cautions.join(" ")));
        }
        for line in &group.lines {
            text += &format!("- {}", markdown_link(&line.link));
            for (badge, answer) in &line.answers {
                text.extend(badge.map(|badge| format!(" **{}.**", badge.words())));
                text += &format!(" {}", markdown_text(answer));
            }
            text.extend(line.change.iter().map(|change| format!(" **{}**", markdown_text(change))));
            text.extend(line.cautions.iter().map(|caution| format!(" Caution: {}", markdown_text(caution))));
            text.push('\n');
        }
    }
    text
}
