use serde_json::json;

use crate::cli::output::Output;
use crate::games::valhalla::{BATTLE_DICE, MOST_DICE, Need, chance_to_cover};
use crate::input::{BadInput, Place};
use crate::report::counted;
use crate::study::Error;

const MOST_FREE_REROLLS: i64 = 10;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn odds activate axe+axe sword --free-rerolls 1")]
pub(in crate::cli) struct Args {
    /// Each warrior's weapon symbols, as in a card sheet: axe+axe, or same+same for a giant
    #[arg(required = true, value_name = "SYMBOLS", num_args = 1..=MOST_DICE as usize)]
    warriors: Vec<String>,
    /// The dice of the first roll
    #[arg(long, value_name = "N", default_value_t = BATTLE_DICE, value_parser = clap::value_parser!(u8).range(0..=i64::from(MOST_DICE)))]
    dice: u8,
    /// Rerolls that cost no die
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u8).range(0..=MOST_FREE_REROLLS))]
    free_rerolls: u8,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    let written = args.warriors.iter().flat_map(|text| text.split_terminator(','));
    let parse = |text: &str| Need::parse(text).map_err(|error| error.at(Place::new(format!("`{text}`"))));
    let warriors = written.map(parse).collect::<Result<Vec<Need>, BadInput>>()?;
    let symbols: u64 = warriors.iter().map(|need| u64::from(need.dice())).sum();
    let all = match symbols <= args.dice.into() {
        true => chance_to_cover(
            warriors.into_iter().fold(Need::default(), |sum, need| sum + need),
            args.dice,
            args.free_rerolls,
        ),
        false => 0.0,
    };
    output.answer(&json!({ "all": all }), || {
        let free = counted(args.free_rerolls.into(), "free reroll");
        format!(
            "With {} dice, {free} and the best play, the chance to cover {} is {:.4}%.\n\
             This assumes that giving up a die buys a reroll of any of the others.",
            args.dice,
            args.warriors.join(" "),
            100.0 * all
        )
    })
}
