//! The command line: arguments, progress and exit codes.

mod advice;
mod army;
mod cards;
mod check;
mod completions;
mod list;
mod map;
mod merge;
mod new;
mod odds;
mod output;
mod progress;
mod rebuild;
mod replay;
mod run;
mod session_args;
mod slurm;
mod study_args;
mod tournament;
mod train;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::games::Registry;
use crate::study::{Error, interrupt};
use output::Output;

const EXAMPLES: &str = "\
Examples:
  norn list studies                          See the studies that come with Norn
  norn run pig                               Play one, and write its report in reports/pig
  norn run my.toml --set setup.players=3     Play your own, with one key changed
  norn replay pig --game 0 --html game.html  Watch one of its games
  norn help run                              See all of a command's options";

/// Plays a board game many times, and tells its designer what the rules do and how sure that is.
#[derive(Parser)]
#[command(name = "norn", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON document and nothing else
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Play studies and write their reports
    Run(run::Args),
    /// Join the shards of a study into the report of a whole run
    Merge(merge::Args),
    /// Rebuild a report from its saved results, or split its figures by a recorded column
    Report(rebuild::Args),
    /// Play a study as a Slurm job array, with a job that merges it
    Slurm(slurm::Args),
    /// Tell one game of a study, move by move
    Replay(replay::Args),
    /// Write a study to start from, with copies of the game's content to edit
    New(new::Args),
    /// Find every fault in a study, a map, a scenario, an army list or a card sheet, without playing
    Check(check::Args),
    /// Read a Heroscape army list, and count its points and figures
    Army(army::Args),
    /// Show or convert a Heroscape map, or see where a figure can move on it
    #[command(subcommand, after_help = "Example:\n  norn map show frozen-souls --svg map.svg")]
    Map(map::Command),
    /// List the games, studies, bots, keys, metrics, or a game's content
    List(list::Args),
    /// Print a script that completes norn's commands in a shell
    Completions(completions::Args),
    /// Find the setting at which a figure meets a target
    Tune(advice::TuneArgs),
    /// Find each card's fair points, the strongest armies, and cards that are worth more together
    Price(advice::PriceArgs),
    /// Play army lists against each other in both seats, and rank them
    Tournament(tournament::Args),
    /// Rank the cards of a deck by what drawing each does for a player
    Cards(cards::Args),
    /// Flip each assumed rule in turn, and see which findings stand
    #[command(after_help = "Example:\n  norn sensitivity my-study.toml --games 20000")]
    Sensitivity(advice::Subject),
    /// Rate the bots, and see which findings move with skill
    Ladder(advice::LadderArgs),
    /// Train the expert bot on a study's own scenario, cards or maps
    Train(train::Args),
    /// Work out exact odds, without playing
    #[command(
        subcommand,
        after_help = "Examples:\n  norn odds attack 4 5\n  norn odds activate axe+axe sword"
    )]
    Odds(odds::Question),
    /// Improve the heuristic's weights by self-play
    Fit(advice::FitArgs),
}

/// Runs the `norn` command line on this process's arguments, with the games of `registry`.
pub fn main(registry: &Registry) -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    let done = match cli.command {
        Command::Run(args) => run::run(&args, registry, output),
        Command::Tune(args) => advice::tune(&args, registry, output),
        Command::Price(args) => advice::price(&args, registry, output),
        Command::Cards(args) => cards::run(&args, registry, output),
        Command::Sensitivity(args) => advice::sensitivity(&args, registry, output),
        Command::Tournament(args) => tournament::run(&args, registry, output),
        Command::Ladder(args) => advice::ladder(&args, registry, output),
        Command::Train(args) => train::run(&args, registry, output),
        Command::Fit(args) => advice::fit(&args, registry, output),
        Command::Odds(question) => odds::run(&question, output),
        Command::Merge(args) => merge::run(&args, output),
        Command::Report(args) => rebuild::run(&args, output),
        Command::Slurm(args) => slurm::run(&args, registry, output),
        Command::Replay(args) => replay::run(&args, registry, output),
        Command::New(args) => new::run(&args, registry, output),
        Command::Check(args) => check::run(&args, registry, output),
        Command::Army(args) => army::run(&args, output),
        Command::Map(command) => map::run(&command, output),
        Command::List(args) => list::run(&args, registry, output),
        Command::Completions(args) => completions::run(&args, output),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    output::note(format_args!("error: {error}"));
    ExitCode::from(match error {
        Error::Failure(_) => 1,
        Error::BadInput(_) => 2,
        Error::Interrupted => interrupt::EXIT_CODE,
    })
}
