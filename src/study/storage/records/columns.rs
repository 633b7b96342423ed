//! Which columns each table has. Variants may differ in their metrics, so a table has those of them all.

use indexmap::{IndexMap, IndexSet};

use super::table::{Kind, NULL};
use crate::engine::{MAX_SEATS, Seat};
use crate::stats::{Cells, Column, Layout, Metric, Scorecard};
use crate::study::Results;
use crate::study::results::VariantResult;

pub(super) const VARIANT: &str = "variant";
pub(super) const GAME: &str = "game";

fn keys(results: &Results) -> Vec<(String, Kind)> {
    let names = results.variants.iter().map(|variant| variant.name.clone()).collect();
    vec![(VARIANT.into(), Kind::Text(names)), (GAME.into(), Kind::Whole)]
}

/// The one or two columns of a metric.
pub(super) struct MetricColumns {
    pub total: String,
    /// Absent if no game had more than one trial.
    pub trials: Option<String>,
    /// A multiple of the metric's parts in every variant.
    parts: u32,
}

/// The table of games.
pub(super) struct GamesColumns<'a> {
    results: &'a Results,
    pub metrics: IndexMap<&'a str, MetricColumns>,
    /// For each variant and each of `metrics`: its index on that variant's card, and its parts there.
    places: Vec<Vec<Option<(usize, u32)>>>,
    /// For each variant, where its card has each seat's share of the win.
    wins: Vec<Vec<usize>>,
}

impl<'a> GamesColumns<'a> {
    pub fn new(results: &'a Results) -> Self {
        let mut metrics: IndexMap<&str, MetricColumns> = IndexMap::new();
        for variant in &results.variants {
            for (index, Metric { name, parts, .. }) in listed(variant) {
                let plain = || MetricColumns { total: name.clone(), trials: None, parts: 1 };
                let columns = metrics.entry(name).or_insert_with(plain);
                columns.parts *= if columns.parts.is_multiple_of(*parts) { 1 } else { *parts };
                // A column of totals must not be mistaken for one whose mean is the figure.
                if variant.tallies.has_several_trials(index) {
                    (columns.total, columns.trials) =
                        (format!("{name}.total"), Some(format!("{name}.trials")));
                }
            }
        }
        let places_in = |variant: &VariantResult| {
            let mut places = vec![None; metrics.len()];
            for (index, metric) in listed(variant) {
                places[metrics.get_index_of(metric.name.as_str()).expect("it was listed")] =
                    Some((index, metric.parts));
            }
            places
        };
        let wins_in = |variant: &VariantResult| {
            let find = |name: String| variant.metrics.iter().position(|metric| metric.name == name);
            // A share that has had its luck taken off no longer tells who won.
            let share =
                |seat| find(format!("plain.win.seat{seat}")).or_else(|| find(format!("win.seat{seat}")));
            (1..=variant.bots.len()).filter_map(share).collect()
        };
        let places = results.variants.iter().map(places_in).collect();
        Self { results, metrics, places, wins: results.variants.iter().map(wins_in).collect() }
    }

    pub fn fields(&self) -> Vec<(String, Kind)> {
        let winners = |bits: usize| {
            let seats = Seat::all(MAX_SEATS).filter(|seat| bits >> seat.index() & 1 == 1);
            let names: Vec<String> = seats.map(|seat| seat.to_string()).collect();
            if names.is_empty() { "nobody".to_owned() } else { names.join(" and ") }
        };
        let mut fields = keys(self.results);
        fields.push(("winner".into(), Kind::Text((0..1 << MAX_SEATS).map(winners).collect())));
        fields.push(("seat_of_bot1".into(), Kind::Whole));
        for MetricColumns { total, trials, parts } in self.metrics.values() {
            fields.push((total.clone(), if *parts == 1 { Kind::Whole } else { Kind::Parts(*parts) }));
            fields.extend(trials.clone().map(|name| (name, Kind::Whole)));
        }
        fields
    }

    pub fn row(&self, variant: usize, game: u64, card: &Scorecard) -> impl Iterator<Item = i64> {
        let VariantResult { bots, rotate, .. } = &self.results.variants[variant];
        let won = self.wins[variant].iter().map(|&index| i64::from(card.0[index].total > 0));
        let winners = won.rev().fold(0, |bits, won| bits << 1 | won);
        let seat = if *rotate { game as i64 % bots.len() as i64 + 1 } else { 1 };
        let measured = self.metrics.values().zip(&self.places[variant]).flat_map(|(columns, place)| {
            let cells = match place.map(|(index, parts)| (card.0[index], i64::from(columns.parts / parts))) {
                None => [NULL, NULL],
                Some((entry, _)) if entry.trials == 0 => [if columns.trials.is_some() { 0 } else { NULL }, 0],
                Some((entry, scale)) => [i64::from(entry.total) * scale, entry.trials.into()],
            };
            cells.into_iter().take(1 + usize::from(columns.trials.is_some()))
        });
        [variant as i64, game as i64, winners, seat].into_iter().chain(measured)
    }
}

/// A variant's metrics that are recorded, each with its index on the card.
pub(super) fn listed(variant: &VariantResult) -> impl Iterator<Item = (usize, &Metric)> {
    variant.metrics.iter().enumerate().filter(|(_, metric)| !metric.chart_only)
}

/// One of a game's own tables.
pub(super) struct RowsColumns<'a> {
    pub name: String,
    results: &'a Results,
    /// Each column, with the names that its cells stand for in any variant.
    columns: IndexMap<&'a str, (&'a Cells, IndexSet<&'a str>)>,
    /// One a variant, if it has this table.
    sources: Vec<Option<RowsSource>>,
}

struct RowsSource {
    table: usize,
    width: usize,
    /// For each column: its place in this variant's rows, and where its names are among those of all.
    places: Vec<Option<(usize, Option<Vec<i64>>)>>,
}

impl<'a> RowsColumns<'a> {
    pub fn all(results: &'a Results) -> Vec<Self> {
        let layouts = results.variants.iter().flat_map(|variant| &variant.tables);
        let names: IndexSet<&str> = layouts.map(|layout| layout.name.as_str()).collect();
        names.into_iter().map(|name| Self::new(results, name)).collect()
    }

    fn new(results: &'a Results, name: &str) -> Self {
        let find =
            |variant: &'a VariantResult| variant.tables.iter().enumerate().find(|(_, t)| t.name == name);
        let mut columns: IndexMap<&str, (&Cells, IndexSet<&str>)> = IndexMap::new();
        for column in results.variants.iter().filter_map(find).flat_map(|(_, layout)| &layout.columns) {
            let (_, known) = columns.entry(&column.name).or_insert((&column.cells, IndexSet::new()));
            if let Cells::Names(names) = &column.cells {
                known.extend(names.iter().map(String::as_str));
            }
        }
        let source = |(table, layout): (usize, &Layout)| {
            let place = |(name, (_, known)): (&&str, &(&Cells, IndexSet<&str>))| {
                let index = layout.columns.iter().position(|column| column.name == *name)?;
                let Cells::Names(names) = &layout.columns[index].cells else { return Some((index, None)) };
                let shared = names.iter().filter_map(|name| Some(known.get_index_of(name.as_str())? as i64));
                Some((index, Some(shared.collect())))
            };
            RowsSource {
                table,
                width: layout.columns.len().max(1),
                places: columns.iter().map(place).collect(),
            }
        };
        let sources = results.variants.iter().map(|variant| find(variant).map(source)).collect();
        Self { name: name.to_owned(), results, columns, sources }
    }

    pub fn fields(&self) -> Vec<(String, Kind)> {
        let own = self.columns.iter().map(|(&name, (cells, names))| {
            let kind = match cells {
                Cells::Numbers => Kind::Whole,
                Cells::Flags => Kind::Flag,
                Cells::Names(_) => Kind::Text(names.iter().map(|&name| name.to_owned()).collect()),
            };
            (name.to_owned(), kind)
        });
        keys(self.results).into_iter().chain(own).collect()
    }

    pub fn rows(
        &self,
        variant: usize,
        game: u64,
        card: &Scorecard,
    ) -> impl Iterator<Item = impl Iterator<Item = i64>> {
        self.sources[variant].iter().flat_map(move |source| {
            card.1[source.table].chunks_exact(source.width).map(move |row| {
                let cells = source.places.iter().map(|place| match place {
                    Some((index, None)) if row[*index] != Column::BLANK => row[*index].into(),
                    Some((index, Some(shared))) => shared.get(row[*index] as usize).copied().unwrap_or(NULL),
                    _ => NULL,
                });
                [variant as i64, game as i64].into_iter().chain(cells)
            })
        })
    }
}
