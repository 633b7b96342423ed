//! The first guess at each action, and which actions are worth the model's time.

use arrayvec::ArrayVec;

use crate::games::heroscape::rules::Action;

/// The most that `keep_the_best` can keep.
const MOST_KEPT: usize = 8;

/// Turns the heuristic's scores into first guesses: 0 for its choice, and less by the root of the points given up.
pub fn into_guesses(scores: &mut [f32], points_a_score: f32) {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores.iter_mut().for_each(|score| *score = -((best - *score) * points_a_score * 1.5).sqrt());
}

/// Rules out every other space among those with a poor guess. Neighbours are much alike, so little is lost.
pub fn thin_out(legal: &[Action], guesses: &mut [f32]) {
    let allowed = || guesses.iter().filter(|guess| guess.is_finite());
    let mean = allowed().sum::<f32>() / allowed().count() as f32;
    let poor =
        guesses.iter_mut().zip(legal).filter(|(guess, action)| **guess < mean && **action != Action::Pass);
    poor.step_by(2).for_each(|(guess, _)| *guess = f32::NEG_INFINITY);
}

/// Rules out all but the `count` actions with the best guesses, and passing.
pub fn keep_the_best(legal: &[Action], guesses: &mut [f32], count: usize) {
    let mut best = ArrayVec::<usize, { MOST_KEPT + 1 }>::new();
    for index in (0..legal.len()).filter(|&index| legal[index] != Action::Pass) {
        best.insert(best.partition_point(|&kept| guesses[kept] >= guesses[index]), index);
        best.truncate(count);
    }
    for index in (0..legal.len()).filter(|index| legal[*index] != Action::Pass && !best.contains(index)) {
        guesses[index] = f32::NEG_INFINITY;
    }
}
