use super::Search;
use super::root::Root;
use crate::engine::{Decision, Game, Luck, Observer, Policy, Seat, Status, Winners};
use crate::testing::run;

/// Nim with one heap: take 1 to 3, and whoever takes the last wins. The winning move leaves a multiple of 4.
struct Nim(u8);

impl Game for Nim {
    type State = (u8, Seat);
    type Action = u8;
    type Event = ();
    type View<'a> = (u8, Seat);

    fn seats(&self) -> usize {
        2
    }

    fn most_actions(&self) -> usize {
        3
    }

    fn start(&self, _: Luck, _: &mut impl Observer<Self>) -> Self::State {
        (self.0, Seat::new(0))
    }

    fn status(&self, &(left, turn): &Self::State) -> Status {
        if left == 0 { Status::Over(Winners::only(turn.next(2))) } else { Status::Deciding(turn) }
    }

    fn legal_actions(&self, state: &Self::State, legal: &mut Vec<u8>) {
        legal.extend(1..=state.0.min(3));
    }

    fn apply(&self, state: &mut Self::State, taken: u8, _: &mut impl Observer<Self>) {
        *state = (state.0 - taken, state.1.next(2));
    }

    fn view(&self, state: &Self::State, _: Seat) -> Self::State {
        *state
    }

    fn resample(&self, view: &Self::State, _: Luck) -> Self::State {
        *view
    }

    fn score(&self, _: &Self::State, _: Seat) -> f32 {
        0.0
    }
}

#[test]
fn search_without_a_guide_solves_nim() {
    for heap in [5, 6, 7, 9, 10, 11, 13, 14, 15] {
        let nim = Nim(heap);
        let state = nim.start(Luck::of_game(1, 0), &mut ());
        let decision = Decision::new(&nim, &state, Seat::new(0), &[1, 2, 3]);
        let choice = Search::new(&nim, None, 20_000).choose(&decision, &mut Luck::of_game(1, 0).stream([]));
        assert_eq!(choice.unwrap() + 1, usize::from(heap % 4), "from {heap}");
    }
}

/// Runs a root on `result(action, round)`, and gives its choice and the simulations spent.
fn race(actions: usize, evidence: Option<f32>, result: impl Fn(usize, u32) -> f32) -> (usize, u32) {
    let (mut root, mut round, mut spent) = (Root::new(actions), 0, 0);
    root.begin(&(0..actions).collect::<Vec<_>>(), 200, evidence);
    while root.has_budget() {
        root.play_round(|action| Ok(result(action, round)).inspect(|_| spent += 1)).unwrap();
        round += 1;
    }
    (root.choice(), spent)
}

#[test]
fn the_budget_is_spent_and_never_passed() {
    for actions in [2, 3, 7, 50, 100] {
        let (choice, spent) = race(actions, None, |action, _| action as f32);
        assert_eq!(choice, actions - 1);
        assert!((199..=200).contains(&spent), "{spent} for {actions} actions");
    }
}

#[test]
fn the_heuristics_choice_gives_way_only_to_evidence() {
    let noisy_lead = |action, round| if action == 0 { 0.5 } else { [1.0, 0.02][round as usize % 2] };
    assert_eq!(race(2, None, noisy_lead).0, 1);
    assert_eq!(race(2, Some(1.0), noisy_lead).0, 0);
    let small_lead_under_shared_luck = |action, round| (round % 2) as f32 + [0.0, -0.1, 0.001][action];
    assert_eq!(race(3, Some(1.0), small_lead_under_shared_luck).0, 2);
    assert_eq!(race(7, Some(1.0), |_, _| 0.5).0, 0);
}

#[test]
fn each_rung_beats_the_one_below_at_pig() {
    for (upper, lower) in [("greedy", "random"), ("heuristic", "greedy"), ("mcts:100", "greedy")] {
        let results =
            run(&format!("game = 'pig'\ngames = 1_000\nrotate = true\nbots = ['{upper}', '{lower}']"));
        let wins = results.figures(0).metrics["win.bot1"];
        assert!(wins.low > 0.5, "{upper} against {lower}: {wins:?}");
    }
}
