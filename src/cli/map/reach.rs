use serde_json::json;

use super::read;
use crate::cli::army::OwnUnits;
use crate::cli::output::{Output, warn};
use crate::games::heroscape::content::{Ice, Setup, Snow};
use crate::games::heroscape::map::{Floor, Hex};
use crate::games::heroscape::reach_alone;
use crate::input::Place;
use crate::report::counted;
use crate::study::Error;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn map reach frozen-souls --unit Tarn --from 10,10 --snow heavy")]
pub(in crate::cli) struct Args {
    /// A .hsc, .json, .gz or .toml file, a Hexoscape link, or frozen-souls
    map: String,
    /// The figure's card, by its name or a short one
    #[arg(long, value_name = "NAME")]
    unit: String,
    /// Where it starts. Under an overhang add the level, as in 9,12@1
    #[arg(long, value_name = "COL,ROW", allow_hyphen_values = true)]
    from: String,
    /// The type of all snow
    #[arg(long, default_value = "light", value_parser = ["light", "heavy"])]
    snow: String,
    /// The type of all ice
    #[arg(long, default_value = "normal", value_parser = ["normal", "slippery"])]
    ice: String,
    #[command(flatten)]
    units: OwnUnits,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    let (map, units) = (read(&args.map)?, args.units.read()?);
    let card = units.card_named(&args.unit).map_err(|error| error.at(Place::new("--unit")))?;
    let from = map.space(&args.from).map_err(|error| error.at(Place::new("--from")))?;
    let name = units.card(card).name.clone();
    let setup = Setup {
        snow: if args.snow == "heavy" { Snow::Heavy } else { Snow::Light },
        ice: if args.ice == "slippery" { Ice::Slippery } else { Ice::Normal },
        ..Setup::alone(map.clone(), units, from)?
    };
    warn(&setup.caveats);
    let spots = reach_alone(setup, card, from).map_err(|error| error.at(Place::new("--from")))?;
    let mut hexes: Vec<Hex> = spots.iter().map(|spot| spot.at).collect();
    hexes.dedup();

    output.answer(&json!({ "unit": name, "from": from.at, "reach": hexes }), || {
        let mark = |floors: &[Floor]| {
            let mark = match floors[0].at {
                at if at == from.at => "@",
                at if hexes.contains(&at) => "o",
                _ if floors.iter().any(Floor::is_space) => "-",
                _ => "^",
            };
            Some(mark.to_owned())
        };
        let spaces = counted(spots.len() as u64, "space");
        format!("From {} (@), {name} can end a move on {spaces} (o).\n\n{}", from.at, map.grid(true, mark))
    })
}
