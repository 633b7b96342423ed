use clap::value_parser;
use serde_json::json;

use crate::cli::army::OwnUnits;
use crate::cli::output::{Output, warn};
use crate::engine::{MAX_SEATS, Seat};
use crate::games::heroscape::content::{MAX_DICE, Storm};
use crate::games::heroscape::odds;
use crate::input::{BadInput, Place};
use crate::report::counted;
use crate::study::Error;

const MOST_DICE: i64 = 200;
const MOST_LIFE: i64 = 4_000;
const MOST_ROUNDS: i64 = 1_000;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn odds attack 4 5")]
pub(in crate::cli) struct Attack {
    /// Attack dice, with every bonus
    #[arg(value_parser = value_parser!(u8).range(0..=MOST_DICE))]
    attack: u8,
    /// Defense dice, with every bonus
    #[arg(value_parser = value_parser!(u8).range(0..=MOST_DICE))]
    defense: u8,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  norn odds storm --life 12 --rounds 12\n  norn odds storm --army \"Drake, Dzu-Teh\""
)]
pub(in crate::cli) struct Shards {
    /// The Life of all the army's figures together
    #[arg(long, value_name = "N", required_unless_present = "army", value_parser = value_parser!(u16).range(1..=MOST_LIFE))]
    life: Option<u16>,
    /// The army as a list, such as "Drake, Dzu-Teh", in place of --life
    #[arg(long, value_name = "LIST", conflicts_with = "life")]
    army: Option<String>,
    #[command(flatten)]
    units: OwnUnits,
    /// The rounds to follow it for
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(1..=MOST_ROUNDS))]
    rounds: u16,
    /// The storm comes on a d20 of this or less
    #[arg(long, value_name = "N", default_value_t = 14, value_parser = value_parser!(u8).range(0..=20))]
    roll: u8,
    /// The attack dice that a storm rolls
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(0..=i64::from(MAX_DICE)))]
    dice: u8,
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  norn odds sudden-death 8 12 6")]
pub(in crate::cli) struct SuddenDeath {
    /// Each seat's total Life, in order of seat
    #[arg(required = true, value_name = "LIFE", num_args = 2..=MAX_SEATS, value_parser = value_parser!(u16).range(0..=MOST_LIFE))]
    lives: Vec<u16>,
    /// The attack dice that each seat rolls
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..=i64::from(MAX_DICE)))]
    dice: u8,
}

/// A heading, and a line for each chance.
fn listing(heading: String, chances: impl Iterator<Item = (String, f64)>) -> String {
    chances.fold(heading, |text, (label, chance)| format!("{text}\n  {label:<16}{:>9.4}%", 100.0 * chance))
}

pub(super) fn attack(&Attack { attack, defense }: &Attack, output: Output) -> Result<(), Error> {
    let wounds = odds::attack(attack, defense);
    output.answer(&json!({ "wounds": wounds }), || {
        let mean: f64 = (0..).zip(&wounds).map(|(count, chance)| f64::from(count) * chance).sum();
        let heading = format!(
            "Attack {attack} against defense {defense} wounds {:.1}% of the time, for {mean:.2} wounds on average.",
            100.0 * (1.0 - wounds[0]).max(0.0)
        );
        listing(heading, (0..).zip(&wounds).map(|(count, &chance)| (counted(count, "wound"), chance)))
    })
}

pub(super) fn storm(args: &Shards, output: Output) -> Result<(), Error> {
    let &Shards { rounds, roll, dice, .. } = args;
    let life = match &args.army {
        Some(list) => {
            let units = args.units.read()?;
            let army = units.army(list).map_err(|error| error.at(Place::new("--army")))?;
            warn(&army.warnings);
            odds::total_life(army.cards.iter().map(|&card| units.card(card)))
        }
        None => args.life.unwrap_or_default(),
    };
    let survival = odds::storm(life, rounds.into(), Storm { roll, dice });
    output.answer(&json!({ "survival": survival }), || {
        let heading =
            format!("The chance that an army of {life} Life is alive, with no shelter and no fighting:");
        listing(
            heading,
            (1..).zip(&survival).map(|(round, &chance)| (format!("after round {round}"), chance)),
        )
    })
}

pub(super) fn sudden_death(args: &SuddenDeath, output: Output) -> Result<(), Error> {
    if args.lives.iter().all(|&life| life == 0) {
        return Err(BadInput::new("no seat has any Life", "Give at least one seat 1 or more.").into());
    }
    let wins = odds::sudden_death(&args.lives, args.dice);
    output.answer(&json!({ "win": wins }), || {
        let heading = "The chance to be the last to survive the Wellspring's last storm:".to_owned();
        listing(heading, Seat::all(wins.len()).zip(&wins).map(|(seat, &chance)| (seat.to_string(), chance)))
    })
}
