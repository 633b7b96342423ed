mod reach;
mod show;

use std::path::{Path, PathBuf};

use serde_json::json;

use super::new::write;
use super::output::{Output, warn};
use crate::games::heroscape::map::Map;
use crate::input::{BadInput, Place, Source};
use crate::study::Error;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Command {
    /// Show a map's terrain, levels, glyphs and start zones
    Show(show::Args),
    /// Show where a figure, alone on a map, can end one move
    Reach(reach::Args),
    /// Write a map in Norn's own format, which any text editor can change
    Convert(ConvertArgs),
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn map convert my-map.hsc --out my-map.toml")]
pub(super) struct ConvertArgs {
    /// A .hsc, .json, .gz or .toml file, a Hexoscape link, or frozen-souls
    map: String,
    /// The new file [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(command: &Command, output: Output) -> Result<(), Error> {
    match command {
        Command::Show(args) => show::run(args, output),
        Command::Reach(args) => reach::run(args, output),
        Command::Convert(args) => convert(args, output),
    }
}

/// The file at this path, or else the built-in map of this name.
fn find(name: &str) -> Result<Source, BadInput> {
    if Path::new(name).is_file() { Ok(Source::Disk(name.into())) } else { Source::find(name, "maps", None) }
}

/// The map in a share link, or in what [`find`] finds.
fn read(name: &str) -> Result<Map, BadInput> {
    if Map::is_link(name) { Map::from_link(name) } else { Map::read(&find(name)?) }
}

fn convert(args: &ConvertArgs, output: Output) -> Result<(), Error> {
    let map = read(&args.map)?;
    warn(&map.breaches.iter().map(|breach| format!("{breach}.")).collect::<Vec<_>>());
    let text = map.to_toml();
    let Some(out) = &args.out else { return output.answer(&json!({ "toml": text }), || text.clone()) };
    if out.exists() {
        let exists = BadInput::new("this file exists already", "Remove it, or choose another name.");
        return Err(exists.at(Place::new(out.display())).into());
    }
    write(out, &text)?;
    output.answer(&json!({ "file": out.display().to_string() }), || format!("Wrote {}.", out.display()))
}
