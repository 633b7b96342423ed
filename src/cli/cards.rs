//! `norn cards`.

use super::advice::{Subject, publish};
use super::output::Output;
use crate::games::Registry;
use crate::report;
use crate::study::Error;
use crate::study::advice::cards::{CardTest, Request};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  norn cards my.toml --own\n  norn cards thors-support --only thor --games 2000"
)]
pub(super) struct Args {
    /// Spend all the games on the cards that you wrote
    #[arg(long)]
    own: bool,
    /// Test only this card, set, kind or clan. May be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// For how many of the flagged cards to search for a better strength or glory
    #[arg(long, value_name = "N", default_value_t = 3)]
    remedies: usize,
    #[command(flatten)]
    subject: Subject,
}

pub(super) fn run(args: &Args, registry: &Registry, output: Output) -> Result<(), Error> {
    let plan = args.subject.plan(registry)?;
    let request = Request { own: args.own, only: args.only.clone(), remedies: args.remedies };
    let test = CardTest::new(&plan, &request)?;
    let options = [
        ("--own", args.own.to_string()),
        ("--only", args.only.join("; ")),
        ("--remedies", args.remedies.to_string()),
    ];
    let mut session = args.subject.session.open("cards", &plan, &options)?;
    let found = test.run(&mut session)?;
    publish("cards.json", &found, report::advice::cards::page(&found), session, output)
}
