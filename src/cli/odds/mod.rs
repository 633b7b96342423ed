//! `odds`: exact chances, worked out without playing.

mod activate;
mod heroscape;

use super::output::Output;
use crate::study::Error;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Question {
    /// Heroscape: the chance of each number of wounds in one attack
    Attack(heroscape::Attack),
    /// Heroscape: an army's chance to outlast the Storm of Frozen Shards, round by round
    Storm(heroscape::Shards),
    /// Heroscape: each seat's chance to win the Wellspring's last storm
    SuddenDeath(heroscape::SuddenDeath),
    /// Valhalla: the chance to activate all of some warriors, with the best rerolls
    Activate(activate::Args),
}

pub(super) fn run(question: &Question, output: Output) -> Result<(), Error> {
    match question {
        Question::Attack(args) => heroscape::attack(args, output),
        Question::Storm(args) => heroscape::storm(args, output),
        Question::SuddenDeath(args) => heroscape::sudden_death(args, output),
        Question::Activate(args) => activate::run(args, output),
    }
}
