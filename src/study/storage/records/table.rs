use std::fs::File;
use std::io;

use polars::io::parquet::write::BatchedWriter;
use polars::prelude::*;

use super::part_name;
use crate::study::storage::folder::{OutputFolder, Staged};

/// Rows are held until they come to this many cells, and then written as one row group.
const GROUP_CELLS: usize = 1 << 17;
/// A Parquet writer remembers each column of each row group until its file ends. After this many, the table
/// goes on in a new file, so that memory does not grow with the number of games.
const FILE_CHUNKS: usize = 1_500;

/// A cell with no value.
pub(super) const NULL: i64 = i64::MIN;

/// How a column's integers are written.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Whole,
    /// Divided by this.
    Parts(u32),
    Flag,
    /// An index into these.
    Text(Vec<String>),
}

/// Streams the rows of one table into Parquet files.
pub(super) struct TableWriter<'a> {
    name: String,
    fields: Vec<(String, Kind)>,
    /// One list a column.
    held: Vec<Vec<i64>>,
    folder: &'a OutputFolder,
    /// The file being written, and the chunks in it.
    open: Option<(BatchedWriter<File>, File, usize)>,
    staged: Vec<Staged>,
}

impl<'a> TableWriter<'a> {
    pub fn new(name: &str, fields: Vec<(String, Kind)>, folder: &'a OutputFolder) -> Self {
        let held = vec![Vec::new(); fields.len()];
        Self { name: name.to_owned(), fields, held, folder, open: None, staged: Vec::new() }
    }

    pub fn push(&mut self, row: impl Iterator<Item = i64>) -> io::Result<()> {
        self.held.iter_mut().zip(row).for_each(|(column, cell)| column.push(cell));
        if self.held[0].len() * self.held.len() >= GROUP_CELLS { self.write_group() } else { Ok(()) }
    }

    /// A table with no rows still gets a file, so that scripts find its columns.
    pub fn finish(mut self) -> io::Result<Vec<Staged>> {
        if !self.held[0].is_empty() || self.staged.is_empty() {
            self.write_group()?;
        }
        self.end_file()?;
        Ok(self.staged)
    }

    fn write_group(&mut self) -> io::Result<()> {
        let columns =
            self.fields.iter().zip(&self.held).map(|((name, kind), cells)| column(name, kind, cells));
        let frame = DataFrame::new(self.held[0].len(), columns.collect()).map_err(io::Error::other)?;
        self.held.iter_mut().for_each(Vec::clear);
        let (writer, _, chunks) = match &mut self.open {
            Some(open) => open,
            None => {
                let (staged, file) = self.folder.stage(part_name(&self.name, self.staged.len() + 1))?;
                self.staged.push(staged);
                let writer = ParquetWriter::new(file.try_clone()?)
                    .with_compression(ParquetCompression::Zstd(None))
                    .with_statistics(StatisticsOptions::empty())
                    .set_parallel(false);
                self.open.insert((writer.batched(frame.schema()).map_err(io::Error::other)?, file, 0))
            }
        };
        writer.write_batch(&frame).map_err(io::Error::other)?;
        *chunks += self.fields.len();
        if *chunks >= FILE_CHUNKS { self.end_file() } else { Ok(()) }
    }

    fn end_file(&mut self) -> io::Result<()> {
        let Some((writer, file, _)) = self.open.take() else { return Ok(()) };
        writer.finish().map_err(io::Error::other)?;
        file.sync_data()
    }
}

fn column(name: &str, kind: &Kind, cells: &[i64]) -> Column {
    let cells = cells.iter().map(|&cell| (cell != NULL).then_some(cell));
    let series = match kind {
        Kind::Whole => cells.collect::<Int64Chunked>().into_series(),
        Kind::Parts(parts) => {
            cells.map(|cell| Some(cell? as f64 / f64::from(*parts))).collect::<Float64Chunked>().into_series()
        }
        Kind::Flag => cells.map(|cell| Some(cell? != 0)).collect::<BooleanChunked>().into_series(),
        Kind::Text(names) => {
            let name = |cell: Option<i64>| Some(names.get(cell? as usize)?.as_str());
            cells.map(name).collect::<StringChunked>().into_series()
        }
    };
    series.with_name(name.into()).into()
}
