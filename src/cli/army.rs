use std::path::PathBuf;

use serde_json::{Value, json};

use super::output::{Output, warn};
use crate::games::heroscape::content::Units;
use crate::input::{BadInput, Place, Source, decode, noting_reads};
use crate::report::{Table, counted};
use crate::study::Error;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  norn army my-army.txt\n  echo \"2x Dzu-Teh, Raelin, Krav\" | norn army -"
)]
pub(super) struct Args {
    /// The list as you would post it, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    units: OwnUnits,
}

#[derive(Debug, clap::Args)]
pub(super) struct OwnUnits {
    /// A file of your own units, in TOML or CSV
    #[arg(long, value_name = "FILE")]
    units: Vec<PathBuf>,
}

impl OwnUnits {
    /// Norn's cards and these.
    pub fn read(&self) -> Result<Units, BadInput> {
        let mut units = Units::built_in()?;
        for path in &self.units {
            let (own, reads) = noting_reads(|| Units::read(&Source::Disk(path.clone())));
            warn(&Vec::from_iter(reads.unread));
            units.add(own?)?;
        }
        Ok(units)
    }
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    let units = args.units.read()?;
    let (name, text) = if args.file.as_os_str() == "-" {
        ("standard input".into(), decode(&Source::read_within_limit(std::io::stdin().lock())?))
    } else {
        (args.file.display().to_string(), Source::Disk(args.file.clone()).text()?)
    };
    let army = units.army_in(&text, Some(&Place::new(name)))?;
    warn(&army.warnings);

    let (cards, points, figures) = (army.counts(&units), army.points(&units), army.figures(&units));
    let entries = cards.iter().map(|&(card, count)| {
        json!({ "name": card.name, "count": count, "points": count * usize::from(card.points), "figures": count * usize::from(card.figures) })
    });
    let document = json!({ "points": points, "figures": figures, "cards": entries.collect::<Value>(), "warnings": army.warnings });
    output.answer(&document, || {
        let columns = ["name", "count", "points", "figures"];
        let mut table = Table::new("", "", columns.map(str::to_uppercase));
        for entry in document["cards"].as_array().into_iter().flatten() {
            table.row(columns.map(|column| (&entry[column]).into()));
        }
        format!(
            "{}{}, {}.",
            table.aligned(),
            counted(points as u64, "point"),
            counted(figures as u64, "figure")
        )
    })
}
