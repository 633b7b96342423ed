//! `--records`: one row a game in Parquet, and the game's own tables beside it.
//!
//! Threads finish games in no fixed order, so their cards first go to a spool in the checkpoint. The tables
//! are written from it at the end, in order, and so have the same bytes however the games were shared out.

mod columns;
mod split;
mod spool;
mod table;

use std::io;

use super::folder::{OutputFolder, Staged};
use crate::stats::Scorecard;
use crate::study::Error;
use crate::study::results::Results;
use columns::{GamesColumns, RowsColumns};
pub(crate) use split::Split;
pub(crate) use spool::Spool;
use table::TableWriter;

/// The folder, inside a report's, that has a folder of Parquet files for each table.
const FOLDER: &str = "records";
const GAMES: &str = "games";

/// The name of a table's file, counted from 1, inside a report's folder.
fn part_name(table: &str, part: usize) -> String {
    format!("{FOLDER}/{table}/part-{part:05}.parquet")
}

/// Turns the spools, which hold all the games of `results` between them, into tables staged in `folder`.
pub(crate) fn write(
    results: &Results,
    spools: &[Spool],
    folder: &OutputFolder,
) -> Result<Vec<Staged>, Error> {
    if spools.is_empty() {
        return Ok(Vec::new());
    }
    write_tables(results, spools, folder).map_err(|error| {
        Error::Failure(format!("cannot write the records in {}: {error}", folder.path().display()))
    })
}

fn write_tables(results: &Results, spools: &[Spool], folder: &OutputFolder) -> io::Result<Vec<Staged>> {
    let games_columns = GamesColumns::new(results);
    let mut games = TableWriter::new(GAMES, games_columns.fields(), folder);
    let mut tables: Vec<(RowsColumns, TableWriter)> = Vec::new();
    for columns in RowsColumns::all(results) {
        let writer = TableWriter::new(&columns.name, columns.fields(), folder);
        tables.push((columns, writer));
    }
    let variants = results.variants.iter();
    let mut cards: Vec<_> =
        variants.map(|v| Scorecard::with_tables(v.metrics.len(), v.tables.len())).collect();
    let played = spool::in_order(spools, |game, bytes| {
        for (index, (variant, card)) in results.variants.iter().zip(&mut cards).enumerate() {
            card.unpack(bytes, |metric| !variant.metrics[metric].chart_only).ok_or_else(spool::torn)?;
            games.push(games_columns.row(index, game, card))?;
            for (columns, writer) in &mut tables {
                columns.rows(index, game, card).try_for_each(|row| writer.push(row))?;
            }
        }
        Ok(())
    })?;
    if results.variants.iter().any(|variant| variant.tallies.games != played) {
        return Err(spool::torn());
    }
    let mut staged = games.finish()?;
    for (_, writer) in tables {
        staged.extend(writer.finish()?);
    }
    Ok(staged)
}
