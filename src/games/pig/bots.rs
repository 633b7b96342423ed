use super::rules::{Action, Pig};
use crate::engine::{BotFailure, Decision, Policy, Seat, Stream};
use crate::input::BadInput;

/// The heuristic is Neller and Presser's "keep pace and end race". It holds at this total when level,
const PACE: i32 = 21;
/// and one later for each this many points that it trails,
const POINTS_BEHIND_A_STEP: f32 = 8.0;
/// but rolls for the win once anyone is this near the target.
const END_RACE: u32 = 29;

pub(super) fn by_name(name: &str) -> Result<Option<Box<dyn Policy<Pig>>>, BadInput> {
    if name == "heuristic" {
        return Ok(Some(Box::new(KeepPace)));
    }
    let Some(total) = name.strip_prefix("hold:") else { return Ok(None) };
    match total.trim().parse() {
        Ok(total) => Ok(Some(Box::new(HoldAt(total)))),
        Err(_) => {
            Err(BadInput::new(format!("the bot `{name}` needs a whole number"), "Write it like `hold:20`."))
        }
    }
}

fn hold_if(hold: bool, decision: &Decision<'_, Pig>) -> Result<usize, BotFailure> {
    let wanted = if hold { Action::Hold } else { Action::Roll };
    Ok(usize::from(decision.legal[0] != wanted))
}

/// Rolls until the turn's total reaches a number.
struct HoldAt(u32);

impl Policy<Pig> for HoldAt {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        hold_if(decision.view.turn_total >= self.0, decision)
    }
}

struct KeepPace;

impl Policy<Pig> for KeepPace {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        let Decision { game, seat, view, .. } = *decision;
        let own = view.scores[seat.index()];
        let others = Seat::all(game.players).filter(|&other| other != seat);
        let rival = others.map(|other| view.scores[other.index()]).max().unwrap_or(0);
        let racing = own.max(rival) + END_RACE >= game.target;
        let pace = PACE + ((rival as f32 - own as f32) / POINTS_BEHIND_A_STEP).round() as i32;
        hold_if(!racing && view.turn_total as i32 >= pace.max(1), decision)
    }
}
