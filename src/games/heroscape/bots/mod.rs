//! The heuristic: it scores each legal action in points of worth, and takes the best.

mod blows;
mod choices;
mod draft;
mod effects;
mod guide;
mod judge;
mod markers;
mod plans;
mod precomputed;
mod sitter;
mod strikes;
mod survey;
#[cfg(test)]
mod tests;
mod weights;
mod worth;

pub use sitter::Sitter;
pub use weights::Weights;

use super::rules::{Action, FigureId, Heroscape, Step, TURNS};
use crate::engine::{BotFailure, Decision, Game, Policy, Stream};
pub use blows::Blow;
pub use judge::Judge;
use markers::Briefing;
use precomputed::Precomputed;
pub use strikes::{MOST_DICE, each_outcome};
pub use survey::Survey;

pub struct Heuristic {
    pub precomputed: Precomputed,
    pub survey: Survey,
    briefing: Briefing,
    scores: Vec<f32>,
}

impl Heuristic {
    pub fn new(game: &Heroscape, weights: Weights) -> Self {
        Self {
            precomputed: Precomputed::new(game, weights),
            survey: Survey::new(game),
            briefing: Briefing::new(),
            scores: vec![0.0; game.most_actions()],
        }
    }

    /// The card to take, if the decision is a pick of the draft.
    pub fn draft_pick(&self, decision: &Decision<'_, Heroscape>, chance: &mut Stream) -> Option<usize> {
        (decision.view.position.step == Step::Draft).then(|| draft::pick(&self.precomputed, decision, chance))
    }

    pub fn score_all(&mut self, decision: &Decision<'_, Heroscape>, scores: &mut [f32]) {
        let Decision { game, seat, view, legal } = *decision;
        let (position, field) = (view.position, game.field(view.position));
        let judge = Judge::new(field, &self.precomputed, seat);
        if let Some(spirit) = position.spirits.first() {
            return each(legal, scores, |action| match action {
                Action::Spirit { card } => judge.spirit_value(spirit, card),
                _ => 0.0,
            });
        }
        let arriving = match (position.summoners.first(), position.step) {
            (Some(summoner), _) if position.summoned.is_none() => {
                return each(legal, scores, |action| match action {
                    Action::Summon { figure } => judge.summon_value(summoner, figure),
                    _ => 0.0,
                });
            }
            (Some(_), _) => position.summoned,
            (_, Step::Drop { card }) => field.next_to_drop(card),
            (_, Step::Power) => field.next_to_place(),
            (_, Step::Clone { .. }) => field.next_to_clone(),
            _ => None,
        };
        if let Some(figure) = arriving {
            return place(&mut self.survey, &judge, figure, legal, scores);
        }
        match position.step {
            Step::Move { figure } => {
                let score = survey_moves(&mut self.survey, &judge, figure, legal);
                each(legal, scores, |action| rank(score(action)));
            }
            Step::Attack => judge.rate_attacks(legal, scores),
            Step::Power => each(legal, scores, |action| judge.choice_value(action)),
            Step::Deploy => {
                let value = judge.deployment(field.next_to_deploy().expect("one waits"));
                each(legal, scores, |action| if let Action::Place { on } = action { value(on) } else { 0.0 });
            }
            // The decoy goes on the largest card that has no marker, where an enemy would most believe it.
            Step::Mark { placed: TURNS } => each(legal, scores, |action| match action {
                Action::Mark { card } if !view.orders.contains(&Some(card)) => {
                    position.survivors(card).len() as f32
                }
                _ => 0.0,
            }),
            Step::Mark { .. } => {
                let value = self.briefing.markers(&judge, &view.orders);
                each(legal, scores, |action| match action {
                    Action::Mark { card } => value(card),
                    _ => 0.0,
                });
            }
            _ => each(legal, scores, |action| match action {
                Action::Activate { figure } => judge.urgency(figure),
                Action::Chomp { figure, target } => judge.chomp_value(figure, target),
                Action::MindShackle { figure, target } => judge.shackle_value(figure, target),
                Action::Wound { figure } => -judge.skull_cost(figure),
                _ => 0.0,
            }),
        }
    }
}

#[inline]
fn each(legal: &[Action], scores: &mut [f32], score: impl Fn(Action) -> f32) {
    scores.iter_mut().zip(legal).for_each(|(slot, &action)| *slot = score(action));
}

/// Scores the places for a figure that is dropped, cloned or summoned. An enemy gets the worst.
fn place(survey: &mut Survey, judge: &Judge<'_>, figure: FigureId, legal: &[Action], scores: &mut [f32]) {
    let owner = judge.field.figure(figure).owner;
    survey.make(&Judge::new(judge.field, judge.precomputed, owner), figure, None);
    each(legal, scores, |action| match action {
        Action::Place { on } if owner == judge.seat => rank(survey.score(on, 0)),
        Action::Place { on } => -(survey.score(on, 0) as f32),
        _ => f32::MIN,
    });
}

/// Surveys a figure's moves, and gives the score of each.
#[inline]
fn survey_moves<'a>(
    survey: &'a mut Survey,
    judge: &Judge<'_>,
    figure: FigureId,
    legal: &[Action],
) -> impl Fn(Action) -> i32 + use<'a> {
    let (field, stance) = (judge.field, judge.field.figure(figure).stance);
    let hexes = if field.can_traverse(figure) || !field.unit(figure).script.leaps.is_empty() {
        let ranges = field.board().range.row(stance.0);
        legal
            .iter()
            .map(|action| if let Action::Move { to, .. } = action { ranges[to.0.index()] } else { 0 })
            .fold(0, u8::max)
    } else {
        field.longest_move(figure).max(1)
    };
    survey.make(judge, figure, Some(hexes.saturating_add(u8::from(stance.is_wide()))));
    let minds_moving = field.unit(figure).script.minds_moving && field.position.turn.free.is_none();
    let patience = if minds_moving { survey::score_of(judge.patience(figure)) } else { 0 };
    move |action| {
        if let Action::Move { to, risk, .. } = action {
            survey.score(to, risk)
        } else {
            survey.score(stance, 0).saturating_add(patience)
        }
    }
}

/// A survey's score as search reads it.
#[inline]
fn rank(score: i32) -> f32 {
    if score == i32::MIN { f32::NEG_INFINITY } else { score as f32 }
}

#[inline]
fn first_best(scores: impl Iterator<Item = f32>) -> usize {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    scores.enumerate().fold((0, f32::NEG_INFINITY), better).0
}

impl Policy<Heroscape> for Heuristic {
    fn choose(
        &mut self,
        decision: &Decision<'_, Heroscape>,
        chance: &mut Stream,
    ) -> Result<usize, BotFailure> {
        let Decision { game, seat, view, legal } = *decision;
        if let Some(pick) = self.draft_pick(decision, chance) {
            return Ok(pick);
        }
        // Moves have the most actions by far, so they are compared as they are scored.
        if let Step::Move { figure } = view.position.step {
            let judge = Judge::new(game.field(view.position), &self.precomputed, seat);
            let score = survey_moves(&mut self.survey, &judge, figure, legal);
            let keys = legal
                .iter()
                .enumerate()
                .map(|(index, &action)| i64::from(score(action)) << 32 | i64::from(!(index as u32)));
            return Ok(!(keys.fold(i64::MIN, i64::max) as u32) as usize);
        }
        let mut scores = std::mem::take(&mut self.scores);
        let used = &mut scores[..decision.legal.len()];
        self.score_all(decision, used);
        let best = first_best(used.iter().copied());
        self.scores = scores;
        Ok(best)
    }
}
