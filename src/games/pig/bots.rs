use serde::{Deserialize, Serialize};

use super::rules::{Action, Pig, State};
use crate::bots::{Guide, HeuristicOptions};
use crate::engine::{BotFailure, Decision, Game, MAX_SEATS, Policy, Stream};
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
        return Ok(Some(Box::new(Heuristic::new(heuristic))));
    }
    let Some(total) = name.strip_prefix("hold:") else { return Ok(None) };
    match total.trim().parse() {
        Ok(total) => Ok(Some(Box::new(HoldAt(total)))),
        Err(_) => {
            Err(BadInput::new(format!("the bot `{name}` needs a whole number"), "Write it like `hold:20`."))
        }
    }
}

#[inline]
fn hold_if(hold: bool, decision: &Decision<'_, Pig>) -> usize {
    usize::from(hold != (decision.legal[0] == Action::Hold))
}

/// Rolls until the turn's total reaches a number.
struct HoldAt(u32);

impl Policy<Pig> for HoldAt {
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        Ok(hold_if(decision.view.turn_total >= self.0, decision))
    }
}

/// A point, in the parts that [`Heuristic`] counts in.
const POINT: i64 = 1 << 16;

/// Plays by [`KeepPace`], with its weights as integers, which search's rollouts reckon with sooner.
pub(super) struct Heuristic {
    pace: i64,
    catch_up: i64,
    end_race: i64,
}

impl Heuristic {
    pub fn new(KeepPace { pace, catch_up, end_race }: KeepPace) -> Self {
        let [pace, catch_up, end_race] =
            [pace, catch_up, end_race].map(|weight| (weight * POINT as f32) as i64);
        Self { pace, catch_up, end_race }
    }

    #[inline(always)]
    fn holds(&self, decision: &Decision<'_, Pig>) -> bool {
        let Decision { game, seat, view, .. } = *decision;
        let (mut other, mut rival) = (seat, 0);
        for _ in 1..game.players {
            other = other.next(game.players);
            rival = rival.max(view.scores[other.index()]);
        }
        let [own, rival, total] = [view.scores[seat.index()], rival, view.turn_total].map(i64::from);
        let racing = own.max(rival) * POINT + self.end_race >= i64::from(game.target) * POINT;
        let pace = self.pace + (rival - own) * self.catch_up;
        !racing & (total > 0) & (total * POINT + POINT / 2 > pace)
    }
}

impl Policy<Pig> for Heuristic {
    #[inline(always)]
    fn choose(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream) -> Result<usize, BotFailure> {
        // With a branch, a rollout's next decision need not wait for this one's arithmetic.
        if self.holds(decision) {
            std::hint::cold_path();
            return Ok(hold_if(true, decision));
        }
        Ok(hold_if(false, decision))
    }
}

impl Guide<Pig> for Heuristic {
    fn rate(&mut self, decision: &Decision<'_, Pig>, _: &mut Stream, scores: &mut [f32]) {
        scores.fill(0.0);
        scores[hold_if(self.holds(decision), decision)] = 1.0;
    }

    /// Pig is short enough to play to the end.
    #[inline]
    fn far_enough(&self, _: &Pig, _: &State, _: &State) -> bool {
        false
    }

    fn chances(&mut self, game: &Pig, _: &State) -> [f32; MAX_SEATS] {
        std::array::from_fn(|seat| if seat < game.seats() { 1.0 / game.seats() as f32 } else { 0.0 })
    }
}
