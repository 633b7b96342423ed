use super::super::prepare;
use super::search::{Reading, along};
use super::{Outcome, Tuned, Tuning};
use crate::testing::{assert_agrees, run};

fn tune(study: &str, vary: &[&str], targets: &[&str]) -> Tuned {
    let (plan, mut session) = prepare(&format!("game = 'pig'\nbots = 'hold:20'\n{study}"));
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect::<Vec<String>>();
    Tuning::new(&plan, &owned(vary), &owned(targets)).unwrap().run(&mut session).unwrap()
}

/// The exact chance that the first of two `hold:20` players wins, for each head start of the second.
fn exact_wins() -> Vec<f64> {
    // What a turn banks from each score, and with what chance. A bust is left out.
    let turn = |score: usize| {
        let (goal, mut chances) = (20.min(100 - score), [0.0; 26]);
        chances[0] = 1.0;
        for total in 0..goal {
            let chance = std::mem::take(&mut chances[total]);
            (2..=6).for_each(|die| chances[total + die] += chance / 6.0);
        }
        chances
    };
    let mut wins = vec![[0.0; 100]; 100];
    for sum in (0..=198usize).rev() {
        for own in sum.saturating_sub(99)..=sum.min(99) {
            let side = |own: usize, other: usize| {
                let after = |to: usize| if to >= 100 { 1.0 } else { 1.0 - wins[other][to] };
                let banked = turn(own).into_iter().zip(own..).map(|(chance, to)| chance * after(to));
                (banked.sum::<f64>(), 1.0 - turn(own).iter().sum::<f64>())
            };
            let ((mine, my_bust), (theirs, their_bust)) = (side(own, sum - own), side(sum - own, own));
            wins[own][sum - own] =
                (mine + my_bust * (1.0 - theirs - their_bust)) / (1.0 - my_bust * their_bust);
        }
    }
    wins[0].to_vec()
}

#[test]
fn it_finds_pigs_exactly_fair_head_start() {
    let exact = exact_wins();
    assert!((exact[0] - 0.534_698).abs() < 1e-6 && (exact[4] - 0.513_379).abs() < 1e-6);
    // An even game lies all but midway between two head starts: 50.29% at 6, and 49.72% at 7.
    assert!(exact[6] > 0.5 && exact[7] < 0.5 && (exact[6] + exact[7] - 1.0).abs() < 2e-4);
    for (target, answers) in [(0.5, 6..=7), (exact[12], 12..=12)] {
        let tuned = tune("games = 100_000", &["setup.head_start.2=0..60"], &[&format!("win.seat1={target}")]);
        let best = tuned.best.as_u64().unwrap() as usize;
        assert!(answers.contains(&best), "{best} for {target}");
        assert_agrees(tuned.estimate, exact[best]);
    }
}

#[test]
fn over_many_seeds_the_range_holds_the_answer_and_the_figure_is_not_flattered() {
    let exact = exact_wins();
    let (mut in_range, mut covered, mut met) = (0, 0, 0);
    for seed in 0..100 {
        let target = format!("win.seat1={}", exact[20]);
        let tuned = tune(&format!("games = 500\nseed = {seed}"), &["setup.head_start.2=0..60"], &[&target]);
        let [low, high] = tuned.keys[0].range.each_ref().map(|end| end.as_u64().unwrap());
        in_range += u32::from((low..=high).contains(&20));
        covered += u32::from(tuned.estimate.contains(exact[tuned.best.as_u64().unwrap() as usize]));
        met += u32::from(tuned.met);
    }
    assert!(in_range >= 90 && covered >= 90 && met >= 90, "{in_range}, {covered} and {met} of 100");
}

#[test]
fn the_figure_comes_from_the_fresh_seed_alone() {
    let tuned = tune("games = 2_000", &["setup.head_start.2=0..30"], &["win.seat1=0.5"]);
    let (seed, best) = (tuned.fresh_seed, &tuned.best);
    let again =
        format!("game = 'pig'\nbots = 'hold:20'\ngames = 2_000\nseed = {seed}\nsetup.head_start.2 = {best}");
    assert_ne!(seed, 1);
    assert_eq!(run(&again).figures(0).metrics["win.seat1"], tuned.estimate);
}

#[test]
fn a_target_beyond_the_range_is_said_to_be_so() {
    let tuned = tune("games = 20_000", &["setup.head_start.2=0..20"], &["win.seat1=0.2"]);
    assert_eq!((tuned.outcome, tuned.met, tuned.best.as_u64()), (Outcome::OutOfReach, false, Some(20)));
}

#[test]
fn a_target_between_two_steps_is_said_to_be_so() {
    let tuned = tune("games = 20_000", &["setup.players=2..6"], &["win.seat1=0.43"]);
    assert_eq!((tuned.outcome, tuned.best.as_u64()), (Outcome::SteppedOver, Some(3)));
}

#[test]
fn two_keys_even_three_seats() {
    let vary = ["setup.head_start.2=0..40", "setup.head_start.3=0..60"];
    let tuned = tune("games = 20_000\nsetup.players = 3", &vary, &["win.seat1=0.333", "win.seat2=0.333"]);
    assert_eq!(tuned.outcome, Outcome::Met);
    assert!(tuned.targets.iter().all(|target| (target.estimate.mean - 0.333).abs() < 0.012), "{tuned:?}");
    assert!(tuned.best["setup.head_start.2"].as_u64() < tuned.best["setup.head_start.3"].as_u64());
}

/// The best setting, its range, and the games played within 100 of it and beyond.
fn search(miss: impl Fn(i64) -> f64) -> (i64, [i64; 2], [u64; 2]) {
    let mut played = Vec::new();
    let mut probe = |settings: &[Vec<i64>], games: u64| {
        played.extend(settings.iter().map(|at| (at[0], games)));
        let reaches = vec![1.0 / (games as f64).sqrt()];
        let reading =
            |at: &Vec<i64>| Reading { at: at.clone(), misses: vec![miss(at[0])], reaches: reaches.clone() };
        Ok(settings.iter().map(reading).collect())
    };
    let line = along(&mut probe, &[0], 0, [0, 1000], 100_000).unwrap();
    let best = line.readings[line.best].at[0];
    let spent = |near| played.iter().filter(|(at, _)| ((at - best).abs() <= 100) == near).map(|p| p.1).sum();
    (best, line.range(0), [spent(true), spent(false)])
}

#[test]
fn a_narrow_stair_is_found_and_most_games_are_spent_near_it() {
    let (best, [low, high], [near, far]) = search(|at| 0.03 * (at / 20 - 31) as f64);
    assert!(620 <= low && low <= best && best <= high && high < 640 && high - low > 8, "{low} {best} {high}");
    assert!(near > 10 * far, "{near} and {far}");
}

#[test]
fn a_cliff_across_the_target_is_found_between_level_stretches() {
    assert!(search(|at| if at < 777 { -0.2 } else { 0.1 }).0 >= 777);
}

#[test]
fn a_crossing_is_preferred_to_a_near_miss() {
    let (best, ..) = search(|at| if at < 300 { 0.04 } else { (900 - at) as f64 / 400.0 });
    assert!((899..=901).contains(&best), "{best}");
}
