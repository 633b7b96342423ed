//! The page of `norn report --by`.

use indexmap::IndexSet;

use super::page::Page;
use super::table::{Cell, Table};
use super::wording::Unit;
use crate::input::slug;
use crate::study::{Results, Split};

/// More columns of figures than this do not fit a terminal.
const MOST_SHOWN: usize = 6;

/// The page, and the name of its folder inside the report's.
pub(crate) fn split_page(results: &Results, split: &Split) -> (String, Page) {
    let Split { table, column, groups, scales } = split;
    let names: IndexSet<&String> = groups.iter().flat_map(|group| group.metrics.keys()).collect();
    let wins: Vec<&String> = names.iter().copied().filter(|name| name.starts_with("win.seat")).collect();
    let shown = if split.is_of_games() { wins } else { names.iter().copied().take(MOST_SHOWN).collect() };
    let (of, name) = if split.is_of_games() {
        (String::new(), column.clone())
    } else {
        (format!(" of {table}"), format!("{table}.{column}"))
    };

    let headings = ["Variant", column, "Rows"].into_iter().chain(shown.iter().map(|name| name.as_str()));
    let mut brief = Table::new("split", format!("By `{column}`{of}"), headings).in_terminal();
    let mut all = Table::new("figures", "Every figure", ["Variant", column, "Metric", "Value"]).file_only();
    for group in groups {
        let keys = [Cell::Text(group.variant.clone()), Cell::Text(group.value.clone())];
        let figure = |name: &String| Cell::figure(group.metrics.get(name).copied(), Unit::from(scales[name]));
        let rows = Cell::Exact(group.rows as f64, Unit::Number);
        brief.row(keys.iter().cloned().chain([rows]).chain(shown.iter().copied().map(figure)));
        for name in group.metrics.keys() {
            all.row(keys.iter().cloned().chain([Cell::Text(name.clone()), figure(name)]));
        }
    }
    let mut page = Page::new(results.title.clone());
    page.about(&results.game, &results.name);
    if let Some(caveat) = results.caveat() {
        page.warning(caveat);
    }
    page.table(brief).table(all).note(
        "A split shows what goes together, not what causes what. To measure an effect, compare two variants.",
    );
    (format!("by-{}", slug(&name)), page)
}
