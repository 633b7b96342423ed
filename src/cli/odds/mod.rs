//! `odds`: exact chances, worked out without playing.

mod activate;

use super::output::Output;
use crate::study::Error;

#[derive(Debug, clap::Subcommand)]
pub(super) enum Question {
    /// Valhalla: the chance to activate all of some warriors, with the best rerolls
    Activate(activate::Args),
}

pub(super) fn run(question: &Question, output: Output) -> Result<(), Error> {
    match question {
        Question::Activate(args) => activate::run(args, output),
    }
}
