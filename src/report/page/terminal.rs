use super::block::{Block, Contents};
use crate::report::table::Reach;
use crate::report::wording::one_line;

pub(super) fn render(page: &Contents) -> String {
    let first = &page.first;
    let answers = first.answers.iter().map(|(badge, words)| match badge {
        Some(badge) => format!("[{}] {words}", badge.words()),
        None => words.clone(),
    });
    let mut lines: Vec<String> = answers.collect();
    lines.extend(
        first.figures.iter().map(|key| format!("  {}: {}", key.label, key.unit.phrase(key.estimate))),
    );
    let mut labelled = |label: &str, sentences: &[String]| {
        lines.extend((!sentences.is_empty()).then(|| format!("{label}{}", sentences.join(" "))));
    };
    labelled("What to change: ", &first.changes);
    labelled("  ", first.command.as_slice());
    labelled("Caution: ", &first.cautions);
    labelled("How far to trust it: ", &first.trust);

    let mut text = format!("{}\n", one_line(&page.title));
    text.extend(lines.iter().map(|line| format!("  {}\n", one_line(line))));
    for block in &page.blocks {
        if let Block::Table(table) = block
            && table.reach == Reach::Terminal
        {
            text += &format!("\n{}\n", table.aligned());
        }
    }
    text
}
