use serde::{Deserialize, Serialize};

use super::rules::{Action, Pig, State};
use crate::bots::{Guide, HeuristicOptions};
use crate::engine::{BotFailure, Decision, Game, MAX_SEATS, Policy, Seat, Stream};
use crate::input::BadInput;

/// The heuristic: Neller and Presser's "keep pace and end race".
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct KeepPace {
    /// It holds at this total when level,
    pace: f32,
    /// and this much later for each point that it trails,
    catch_up: f32,
    /// but rolls for the win once anyone is this near the target.
    end_race: f32,
}

impl Default for KeepPace {
    fn default() -> Self {
        Self { pace: 21.0, catch_up: 0.125, end_race: 29.0 }
    }
}

impl HeuristicOptions for KeepPace {
    const STYLES: &'static [(&'static str, &'static str)] =
        &[("aggressive", "pace=30,end_race=40"), ("careful", "pace=14,end_race=15")];
}

pub(super) fn by_name(name: &str) -> Result<Option<Box<dyn Policy<Pig>>>, BadInput> {
    if let Some(heuristic) = KeepPace::parse(name)? {
        return Ok(Some(Box::new(heuristic)));
    }
    let Some(total) = name.strip_prefix("hold:") else { return Ok(None) };
    match total.trim().parse() {
        Ok(total) => Ok(Some(Box::new(HoldAt(total)))),
        Err(_) => {
            Err(BadInput::new(format!("the bot `{name}` needs a whole number"), "Write it like `hold:20`."))
        }
    }
}

fn hold_if(hold: bool, decision: &Decision<'_, Pig>) -> usize {
    let wanted = if hold { Action::Hold } else { Action::Roll };
    usize::from(decision.legal[0] != wanted)
}

/// Rolls until the turn's total reaches a number.
struct HoldAt(u32);

impl Policy<Pig> for HoldAt {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        Ok(hold_if(decision.view.turn_total >= self.0, decision))
    }
}

impl KeepPace {
    #[inline]
    fn holds(&self, decision: &Decision<'_, Pig>) -> bool {
        let Decision { game, seat, view, .. } = *decision;
        let others = Seat::all(game.players).filter(|&other| other != seat);
        let rival = others.map(|other| view.scores[other.index()]).max().unwrap_or(0) as f32;
        let own = view.scores[seat.index()] as f32;
        let racing = own.max(rival) + self.end_race >= game.target as f32;
        let pace = self.pace + (rival - own) * self.catch_up;
        !racing & (view.turn_total > 0) & (view.turn_total as f32 + 0.5 > pace)
    }
}

impl Policy<Pig> for KeepPace {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        Ok(hold_if(self.holds(decision), decision))
    }
}

impl Guide<Pig> for KeepPace {
    fn rate(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream, scores: &mut [f32]) {
        scores.fill(0.0);
        scores[hold_if(self.holds(decision), decision)] = 1.0;
    }

    /// Pig is short enough to play to the end.
    fn far_enough(&self, _: &Pig, _: &State, _: &State) -> bool {
        false
    }

    fn chances(&mut self, game: &Pig, _: &State) -> [f32; MAX_SEATS] {
        std::array::from_fn(|seat| if seat < game.seats() { 1.0 / game.seats() as f32 } else { 0.0 })
    }
}
