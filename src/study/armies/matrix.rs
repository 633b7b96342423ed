//! Solves a small game between two players in which one's win is the other's loss.

const ITERATIONS: usize = 20_000;

/// The row player's and the column player's optimal mixes, where `payoff[row][column]` is the row player's chance
/// to win. The method is regret matching+ with linear averaging.
pub(super) fn solve(payoff: &[Vec<f64>]) -> [Vec<f64>; 2] {
    let sizes = [payoff.len(), payoff[0].len()];
    let (mut regrets, mut totals) = (sizes.map(|size| vec![0.0; size]), sizes.map(|size| vec![0.0; size]));
    let mut mixes = sizes.map(|size| normalised(&vec![0.0; size]));
    for iteration in 1..=ITERATIONS {
        for player in 0..2 {
            let gain =
                |own: usize, other: usize| if player == 0 { payoff[own][other] } else { -payoff[other][own] };
            let value = |own| {
                mixes[1 - player].iter().enumerate().map(|(other, share)| share * gain(own, other)).sum()
            };
            let values: Vec<f64> = (0..sizes[player]).map(value).collect();
            let mean: f64 = values.iter().zip(&mixes[player]).map(|(value, share)| value * share).sum();
            for (regret, value) in regrets[player].iter_mut().zip(values) {
                *regret = f64::max(0.0, *regret + value - mean);
            }
            mixes[player] = normalised(&regrets[player]);
            for (total, share) in totals[player].iter_mut().zip(&mixes[player]) {
                *total += iteration as f64 * share;
            }
        }
    }
    totals.map(|totals| normalised(&totals))
}

/// Shares in proportion to `weights`, or equal shares if all are 0.
fn normalised(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| if total > 0.0 { weight / total } else { 1.0 / weights.len() as f64 })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lopsided_game_has_its_textbook_mixes_and_a_dominated_row_gets_nothing() {
        let [rows, columns] = solve(&[vec![0.9, 0.3], vec![0.4, 0.6], vec![0.3, 0.2]]);
        for (found, exact) in rows.iter().chain(&columns).zip([0.25, 0.75, 0.0, 0.375, 0.625]) {
            assert!((found - exact).abs() < 1e-3, "{rows:?} {columns:?}");
        }
    }
}
