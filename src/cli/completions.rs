use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::output::Output;
use crate::study::Error;

const EXAMPLES: &str = "\
Examples:
  norn completions bash > ~/.local/share/bash-completion/completions/norn
  norn completions fish > ~/.config/fish/completions/norn.fish
  eval \"$(norn completions zsh)\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: &Args, output: Output) -> Result<(), Error> {
    // Not straight to standard output: clap_complete panics if that is closed.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "norn", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    output
        .answer(&serde_json::json!({ "shell": args.shell.to_string(), "script": script }), || script.clone())
}
