use super::rules::{Action, Pig};
use crate::engine::{Game, Luck, Seat, Status, Winners};
use crate::games::conformance;
use crate::testing::{assert_agrees, run};

#[test]
fn conforms() {
    conformance::check::<Pig>(&[], &["random", "heuristic", "hold:20"], 20);
    conformance::check::<Pig>(&["players=6", "target=30", "head_start.6=9"], &["random", "heuristic"], 20);
}

#[test]
fn first_player_wins_as_often_as_the_exact_answer_says() {
    let cases = [
        ("'hold:20', 'hold:20'", 0, 0.534_698),
        ("'hold:20', 'hold:25'", 0, 0.520_034),
        ("'hold:25', 'hold:20'", 0, 0.543_482),
        ("'random', 'random'", 0, 0.512_658),
        ("'hold:20', 'hold:20'", 4, 0.513_379),
    ];
    for (bots, head_start, exact) in cases {
        let study =
            format!("game = 'pig'\ngames = 400_000\nbots = [{bots}]\nsetup.head_start = [0, {head_start}]");
        assert_agrees(run(&study).figures(0).metrics["win.seat1"], exact);
    }
}

#[test]
fn a_random_game_lasts_as_long_as_the_exact_answer_says() {
    assert_agrees(
        run("game = 'pig'\ngames = 400_000\nbots = 'random'").figures(0).metrics["decisions"],
        120.9019,
    );
}

#[test]
fn on_reaching_the_target_the_only_action_is_to_hold() {
    let pig = Pig { players: 2, target: 100, head_start: [90, 0, 0, 0, 0, 0] };
    let mut state = pig.start(Luck::of_game(1, 0), &mut ());
    for (turn_total, expected) in
        [(0, &[Action::Hold, Action::Roll][..]), (9, &[Action::Hold, Action::Roll]), (10, &[Action::Hold])]
    {
        state.position.turn_total = turn_total;
        let mut legal = Vec::new();
        pig.legal_actions(&state, &mut legal);
        assert_eq!((legal.as_slice(), pig.status(&state)), (expected, Status::Deciding(Seat::new(0))));
    }
    pig.apply(&mut state, Action::Hold, &mut ());
    assert_eq!(pig.status(&state), Status::Over(Winners::only(Seat::new(0))));
}

#[test]
fn the_heuristic_beats_holding_at_twenty() {
    let results = run("game = 'pig'\ngames = 50_000\nrotate = true\nbots = ['heuristic', 'hold:20']");
    assert!(results.figures(0).metrics["win.bot1"].low > 0.52);
}
