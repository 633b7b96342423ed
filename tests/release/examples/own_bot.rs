//! A bot of your own, played in a study: `cargo run --release --example own_bot`.

use norn::pig::{Action, Pig};
use norn::{BotFailure, Decision, Policy, Registry, Stream};

/// Tries to win in four good turns, and so holds on a quarter of the target.
struct FourTurns;

impl Policy<Pig> for FourTurns {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        let enough = 4 * decision.view.turn_total >= decision.game.target();
        let wanted = if enough { Action::Hold } else { Action::Roll };
        Ok(decision.legal.iter().position(|&action| action == wanted).unwrap_or(0))
    }
}

const STUDY: &str = r#"
game = "pig"
games = 200_000
bots = ["four-turns", "hold:20"]
"#;

fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let registry = Registry::standard().with_bot("four-turns", |_: &Pig| FourTurns);
    // `norn::main(&registry)` would give the whole command line instead, reports and all.
    let wins = norn::play(STUDY, &registry)?.estimate("base", "win.bot1").ok_or("no such metric")?;
    let [mean, low, high] = [wins.mean, wins.low, wins.high].map(|share| 100.0 * share);
    println!("Going first, four-turns wins {mean:.1}% ({low:.1} to {high:.1}) against hold:20.");
    Ok(())
}
