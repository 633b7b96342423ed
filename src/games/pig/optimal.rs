//! Exact chances in two-player Pig to 100, for tests: the best play, and any policy against it.

const TARGET: usize = 100;

/// By the roller's score, the rival's score and the turn's total.
type Table<T> = Vec<[[T; TARGET]; TARGET]>;

/// A policy that says whether to hold, from the same three numbers.
type Holds<'a> = &'a dyn Fn(usize, usize, usize) -> bool;

/// Each player's chance to win when it is to roll. A player with no policy plays the best reply to the other.
fn solve(policies: [Option<Holds<'_>>; 2]) -> ([Table<f64>; 2], Table<bool>) {
    let mut wins = [vec![[[0.0; TARGET]; TARGET]; TARGET], vec![[[0.0; TARGET]; TARGET]; TARGET]];
    let mut first_holds = vec![[[false; TARGET]; TARGET]; TARGET];
    // Banking only raises the scores, so pairs of scores are solved from the highest. A pair depends on itself through
    // a rolled 1, and is repeated until it settles.
    for (first, second) in
        (0..TARGET).rev().flat_map(|first| (0..TARGET).rev().map(move |second| (first, second)))
    {
        let mut change = 1.0;
        while change > 1e-9 {
            let before = wins[0][first][second][0];
            for (player, own, rival) in [(1, second, first), (0, first, second)] {
                for total in (0..TARGET - own).rev() {
                    let after = |total: usize| {
                        if own + total >= TARGET { 1.0 } else { wins[player][own][rival][total] }
                    };
                    let lost = 1.0 - wins[1 - player][rival][own][0];
                    let roll = (lost + (2..=6).map(|face| after(total + face)).sum::<f64>()) / 6.0;
                    let hold = 1.0 - wins[1 - player][rival][own + total][0];
                    let holds =
                        total > 0 && policies[player].map_or(hold > roll, |holds| holds(own, rival, total));
                    wins[player][own][rival][total] = if holds { hold } else { roll };
                    first_holds[own][rival][total] = holds;
                }
            }
            change = (wins[0][first][second][0] - before).abs();
        }
    }
    (wins, first_holds)
}

/// The first player's chance against the optimal policy: by `holds`, or else by playing optimally too.
pub fn first_wins_against_optimal(holds: Option<Holds<'_>>) -> f64 {
    let (wins, optimal) = solve([None, None]);
    match holds {
        None => wins[0][0][0][0],
        Some(_) => solve([holds, Some(&|own, rival, total| optimal[own][rival][total])]).0[0][0][0][0],
    }
}

#[test]
fn the_solver_gives_the_known_answers() {
    assert!((first_wins_against_optimal(None) - 0.5306).abs() < 5e-5);
    let hold_20: Holds<'_> = &|_, _, total| total >= 20;
    assert!((solve([Some(hold_20); 2]).0[0][0][0][0] - 0.534698).abs() < 1e-6);
}
