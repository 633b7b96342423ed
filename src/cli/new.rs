use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::Output;
use crate::games::Registry;
use crate::input::{BadInput, Place};
use crate::study::{Error, write_whole};

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn new heroscape\n  norn run heroscape.toml")]
pub(super) struct Args {
    /// One of those that `norn list games` gives
    game: String,
    /// The folder to write in [default: this one]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let game = registry.find(&args.game)?;
    let (name, starter, folder) = (game.name, (game.starter)(), args.out.clone().unwrap_or_default());
    let bots = format!("bots = \"{}\"", game.default_bot);
    let luck =
        if game.has_value { "remove_luck = true    # narrower intervals from the same games\n" } else { "" };
    let study = format!(
        "\
# Play this study with `norn run {name}.toml`. After a change, `norn check {name}.toml` finds any fault.
# `norn list keys {name}.toml` gives all that can be set. A # starts a comment.
title = \"My first study\"
game = \"{name}\"
games = 2000          # for each variant; four times as many halve each interval
seed = 1              # the same seed gives the same games
{bots:21} # or one a seat, like [\"heuristic\", \"random\"]
{luck}
{}",
        starter.study
    );
    let content = starter.files.into_iter().map(|(file, text)| (folder.join(name).join(file), text));
    let files: Vec<_> = [(folder.join(format!("{name}.toml")), study)].into_iter().chain(content).collect();

    let taken = files.iter().filter(|(path, _)| path.symlink_metadata().is_ok());
    BadInput::gather(taken.map(|(path, _)| {
        let cure = "Move it away, or write in another folder with --out.";
        BadInput::new("this file exists already", cure).at(Place::new(path.display()))
    }))?;
    // The study goes last, so that it is never there without its content.
    // After a failure none is left, or the next try would be refused.
    let written = files.iter().rev().try_for_each(|(path, text)| write(path, text));
    written.inspect_err(|_| files.iter().for_each(|(path, _)| drop(fs::remove_file(path))))?;

    let paths: Vec<String> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    output.answer(&json!({ "study": paths[0], "files": paths }), || {
        let study = shlex::try_quote(&paths[0]).unwrap_or_default();
        format!("Wrote:\n  {}\nPlay it with: norn run {study}", paths.join("\n  "))
    })
}

/// Writes a file that the user named, and any folder that it needs.
pub(super) fn write(path: &Path, text: &str) -> Result<(), BadInput> {
    write_whole(path, text).map_err(|error| {
        BadInput::new(format!("cannot write it: {error}"), "Choose another place.")
            .at(Place::new(path.display()))
    })
}
