//! `norn report --by`: the figures again, apart for each value of a recorded column.

use std::collections::BTreeMap;
use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use polars::prelude::*;
use serde::Serialize;

use super::columns::{GAME, GamesColumns, RowsColumns, VARIANT, listed};
use super::table::Kind;
use super::{GAMES, part_name};
use crate::input::{BadInput, Place, suggest};
use crate::stats::{Entry, Estimate, Metric, Scale, Tally};
use crate::study::Results;

/// A column of numbers with more values than this is split into at most this many bands.
const MOST_BANDS: usize = 24;
const MAX_GROUPS: usize = 1_000;
const CELLS_AT_ONCE: usize = 1 << 20;

/// A report's figures, split by one column of its records.
#[derive(Debug, Serialize)]
pub(crate) struct Split {
    pub table: String,
    pub column: String,
    pub groups: Vec<Group>,
    /// The kind of each figure, by name.
    #[serde(skip)]
    pub scales: IndexMap<String, Scale>,
}

/// The rows of one variant that have one value, or band of values, in the column.
#[derive(Debug, Serialize)]
pub(crate) struct Group {
    pub variant: String,
    pub value: String,
    pub games: u64,
    pub rows: u64,
    pub metrics: IndexMap<String, Estimate>,
}

/// A figure, and the columns that it is worked out from.
struct Source {
    metric: Metric,
    total: usize,
    trials: Option<usize>,
}

/// Sorts numbers by size, then text, then the rows without a value.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bucket {
    /// In millionths.
    Number(i64),
    Text(String),
    Blank,
}

const MILLION: f64 = 1e6;

#[derive(Default)]
struct Sums {
    games: u64,
    rows: u64,
    tallies: Vec<Tally>,
    /// The rows of one game lean on each other, so they are added up before they are tallied.
    game: Option<(i64, Vec<Entry>)>,
}

impl Sums {
    fn end_game(&mut self) {
        if let Some((_, entries)) = self.game.take() {
            self.games += 1;
            self.tallies.resize(entries.len(), Tally::default());
            self.tallies.iter_mut().zip(entries).for_each(|(tally, entry)| tally.add(entry));
        }
    }
}

impl Split {
    pub fn is_of_games(&self) -> bool {
        self.table == GAMES
    }

    /// `by` is a column of the games, or of another table, which `units.seat` picks by name.
    pub fn read(folder: &Path, results: &Results, by: &str) -> Result<Self, BadInput> {
        let here = |error: BadInput| error.at(Place::new(folder.display()));
        if !folder.join(part_name(GAMES, 1)).exists() {
            return Err(here(BadInput::new(
                "there are no records here",
                "Run the study again with --records.",
            )));
        }
        let table = StoredTable::with_column(folder, results, by)?;
        table.split(results).map_err(|error| match error {
            PolarsError::OutOfBounds(limit) => {
                BadInput::new(format!("`{by}` has {limit}"), "Split by a column with fewer values.")
            }
            error => here(BadInput::new(format!("the records are damaged: {error}"), "Run the study again.")),
        })
    }
}

struct StoredTable {
    name: String,
    parts: Vec<PathBuf>,
    fields: Vec<(String, Kind)>,
    /// The index of the column to split by.
    by: usize,
}

impl StoredTable {
    fn with_column(folder: &Path, results: &Results, by: &str) -> Result<Self, BadInput> {
        let mut tables = vec![(GAMES.to_owned(), GamesColumns::new(results).fields())];
        tables
            .extend(RowsColumns::all(results).into_iter().map(|table| (table.name.clone(), table.fields())));
        let all = || {
            let columns = tables.iter().map(|table| (0..table.1.len()).map(move |index| (table, index)));
            columns
                .flatten()
                .map(|(table, index)| (format!("{}.{}", table.0, table.1[index].0), table, index))
        };
        let found = all().find(|(full, (_, fields), index)| fields[*index].0 == by || full == by);
        let Some((_, (name, fields), index)) = found else {
            let names =
                all().map(|(full, (name, fields), i)| if name == GAMES { fields[i].0.clone() } else { full });
            return Err(BadInput::new(format!("the records have no column `{by}`"), suggest(by, names)));
        };
        let parts = (1..).map(|part| folder.join(part_name(name, part))).take_while(|path| path.exists());
        Ok(Self { name: name.clone(), parts: parts.collect(), fields: fields.clone(), by: index })
    }

    /// Calls `each` with the table's rows, a slice at a time.
    fn scan(
        &self,
        columns: &[String],
        mut each: impl FnMut(&DataFrame) -> PolarsResult<()>,
    ) -> PolarsResult<()> {
        let step = CELLS_AT_ONCE.div_ceil(columns.len());
        for path in &self.parts {
            let rows = read_file(path, |mut reader| reader.num_rows())?;
            for start in (0..rows).step_by(step) {
                let slice = Some((start, step));
                let frame = read_file(path, |reader| {
                    reader.with_columns(Some(columns.to_vec())).with_slice(slice).finish()
                })?;
                polars_ensure!(frame.height() > 0, ComputeError: "{} has lost rows", path.display());
                each(&frame)?;
            }
        }
        Ok(())
    }

    /// The width of the bands that a column of many numbers is split into: 1, 2 or 5 times a power of ten.
    fn band_width(&self) -> PolarsResult<Option<i64>> {
        let (name, kind) = &self.fields[self.by];
        let (mut values, mut least, mut most) = (IndexSet::new(), i64::MAX, i64::MIN);
        if matches!(kind, Kind::Whole | Kind::Parts(_)) {
            self.scan(std::slice::from_ref(name), |frame| {
                for value in numbers(frame, name)?.into_iter().flatten().map(millionths) {
                    (least, most) = (least.min(value), most.max(value));
                    values.extend((values.len() <= MOST_BANDS).then_some(value));
                }
                Ok(())
            })?;
        }
        let mut widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let fits = |width: &i64| most.div_euclid(*width) - least.div_euclid(*width) < MOST_BANDS as i64;
        Ok(if values.len() > MOST_BANDS { widths.find(fits) } else { None })
    }

    fn buckets(&self, frame: &DataFrame, band: Option<i64>) -> PolarsResult<Vec<Bucket>> {
        let (name, kind) = &self.fields[self.by];
        let width = band.unwrap_or(1);
        let found: Vec<Option<Bucket>> = match kind {
            Kind::Text(_) => {
                frame.column(name)?.str()?.iter().map(|text| Some(Bucket::Text(text?.into()))).collect()
            }
            Kind::Flag => {
                frame.column(name)?.bool()?.iter().map(|flag| Some(Bucket::Text(flag?.to_string()))).collect()
            }
            Kind::Whole | Kind::Parts(_) => {
                let bucket = |value: f64| Bucket::Number(millionths(value).div_euclid(width) * width);
                numbers(frame, name)?.into_iter().map(|value| value.map(bucket)).collect()
            }
        };
        Ok(found.into_iter().map(|bucket| bucket.unwrap_or(Bucket::Blank)).collect())
    }

    fn label(&self, bucket: Bucket, band: Option<i64>) -> String {
        let shown = |millionths: i64| millionths as f64 / MILLION;
        match (bucket, band) {
            (Bucket::Number(low), Some(width)) if self.fields[self.by].1 == Kind::Whole => {
                format!("{} to {}", shown(low), shown(low + width) - 1.0)
            }
            (Bucket::Number(low), Some(width)) => format!("{} to under {}", shown(low), shown(low + width)),
            (Bucket::Number(value), None) => shown(value).to_string(),
            (Bucket::Text(text), _) => text,
            (Bucket::Blank, _) => "none".to_owned(),
        }
    }

    /// For each variant, the summary's figures if this is the table of games, or else each column's mean.
    fn sources(&self, results: &Results) -> Vec<Vec<Source>> {
        let place = |name: &String| self.fields.iter().position(|(field, _)| field == name);
        if self.name == GAMES {
            let columns = GamesColumns::new(results).metrics;
            let source = |(_, metric): (usize, &Metric)| {
                let columns = &columns[metric.name.as_str()];
                let trials = columns.trials.as_ref().and_then(place);
                Some(Source { metric: metric.clone(), total: place(&columns.total)?, trials })
            };
            return results
                .variants
                .iter()
                .map(|variant| listed(variant).filter_map(source).collect())
                .collect();
        }
        let source = |(total, (name, kind)): (usize, &(String, Kind))| {
            let metric = match kind {
                _ if name == GAME || total == self.by => return None,
                Kind::Text(_) => return None,
                Kind::Flag => Metric::rate(name, name),
                Kind::Whole | Kind::Parts(_) => Metric::mean(name, name, i32::MIN.into(), i32::MAX.into()),
            };
            Some(Source { metric, total, trials: None })
        };
        results.variants.iter().map(|_| self.fields.iter().enumerate().filter_map(source).collect()).collect()
    }

    fn split(&self, results: &Results) -> PolarsResult<Split> {
        let (band, sources) = (self.band_width()?, self.sources(results));
        let variants: IndexSet<&str> = results.variants.iter().map(|variant| variant.name.as_str()).collect();
        let names: Vec<String> = self.fields.iter().map(|(name, _)| name.clone()).collect();
        let mut groups: Vec<BTreeMap<Bucket, Sums>> = variants.iter().map(|_| BTreeMap::new()).collect();
        self.scan(&names, |frame| {
            let cells = self.fields.iter().map(|(name, kind)| match kind {
                Kind::Text(_) => Ok(Vec::new()),
                _ => numbers(frame, name),
            });
            let (cells, games) = (cells.collect::<PolarsResult<Vec<_>>>()?, numbers(frame, GAME)?);
            let rows = frame.column(VARIANT)?.str()?.iter().zip(self.buckets(frame, band)?);
            for (row, (variant, bucket)) in rows.enumerate() {
                let variant = variant.and_then(|name| variants.get_index_of(name));
                let variant =
                    variant.ok_or_else(|| polars_err!(ComputeError: "they are of another study"))?;
                let (sums, game) =
                    (groups[variant].entry(bucket).or_default(), games[row].unwrap_or(0.0) as i64);
                if sums.game.as_ref().is_some_and(|(open, _)| *open != game) {
                    sums.end_game();
                }
                sums.rows += 1;
                let blank = || (game, vec![Entry::default(); sources[variant].len()]);
                for (entry, source) in sums.game.get_or_insert_with(blank).1.iter_mut().zip(&sources[variant])
                {
                    let Some(total) = cells[source.total][row] else { continue };
                    entry.total += (total * f64::from(source.metric.parts)).round() as i32;
                    entry.trials +=
                        source.trials.map_or(1, |column| cells[column][row].unwrap_or(0.0) as i32);
                }
                polars_ensure!(groups[variant].len() <= MAX_GROUPS, OutOfBounds: "over {MAX_GROUPS} values");
            }
            Ok(())
        })?;

        let mut split = Vec::new();
        for ((variant, sources), groups) in results.variants.iter().zip(&sources).zip(groups) {
            let rows: u64 = groups.values().map(|sums| sums.rows).sum();
            polars_ensure!(self.name != GAMES || rows == variant.tallies.games, ComputeError: "games are missing");
            for (bucket, mut sums) in groups {
                sums.end_game();
                let estimate = |(Source { metric, .. }, tally): (&Source, &Tally)| {
                    Some((metric.name.clone(), tally.estimate(metric)?))
                };
                split.push(Group {
                    variant: variant.name.clone(),
                    value: self.label(bucket, band),
                    games: sums.games,
                    rows: sums.rows,
                    metrics: sources.iter().zip(&sums.tallies).filter_map(estimate).collect(),
                });
            }
        }
        let scales = sources
            .iter()
            .flatten()
            .map(|Source { metric, .. }| (metric.name.clone(), metric.scale))
            .collect();
        Ok(Split { scales, table: self.name.clone(), column: self.fields[self.by].0.clone(), groups: split })
    }
}

/// Names the file in any fault. polars panics at some damage, which is a fault too.
fn read_file<T>(path: &Path, read: impl FnOnce(ParquetReader<File>) -> PolarsResult<T>) -> PolarsResult<T> {
    let read = catch_unwind(AssertUnwindSafe(|| read(ParquetReader::new(File::open(path)?))));
    let read = read.unwrap_or_else(|_| Err(polars_err!(ComputeError: "it cannot be decoded")));
    read.map_err(|error| polars_err!(ComputeError: "{}: {error}", path.display()))
}

fn numbers(frame: &DataFrame, name: &str) -> PolarsResult<Vec<Option<f64>>> {
    Ok(frame.column(name)?.cast(&DataType::Float64)?.f64()?.iter().collect())
}

fn millionths(value: f64) -> i64 {
    (value * MILLION).round() as i64
}
