//! What every game must do. Call [`check`] from a game's tests, and [`check_secrets`] too if it hides anything.
//!
//! ```
//! norn::conformance::check::<norn::pig::Pig>(&["target=20"], &["random", "heuristic"], 3);
//! ```

mod allocator;
mod secrets;
#[cfg(test)]
mod tests;

pub use self::allocator::CountingAllocator;
pub(crate) use self::allocator::allocations;
pub use self::secrets::check_secrets;
use super::Playable;
use super::bot_maker::{bot, game_loop};
use super::dyn_game::ConfiguredGame;
use crate::bots::HeuristicOptions;
use crate::engine::{Decision, GameLoop, Lineup, Luck, Seat, Status, WHOLE_WIN};
use crate::input::Settings;
use crate::stats::Scorecard;

const MOVE_CAP: u32 = 100_000;

/// Plays `games` games of the setup, given as `key=value` lines, with each of `bots` in every seat.
///
/// # Panics
///
/// At the first thing that the game does wrong, with the game and the decision.
pub fn check<G: Playable>(setup: &[&str], bots: &[&str], games: u64) {
    let prepare = || G::from_settings(&Settings::of(setup)).unwrap_or_else(|error| panic!("{error}"));
    let game = prepare();
    for name in bots {
        (0..games).for_each(|index| play_checking_each_step(&game, name, index));
        games_repeat_without_allocating(prepare(), name, games);
        the_quick_loop_plays_as_a_plain_one(&game, name, games);
    }
    looking_ahead_does_not_cheat(&game);
    for (style, _) in G::Options::STYLES {
        assert!(bot(&game, &format!("heuristic:{style}")).is_ok(), "the style `{style}` can be read");
    }
}

fn play_checking_each_step<G: Playable>(game: &G, name: &str, index: u64) {
    let seats = crate::engine::Game::seats(game);
    let mut policy = bot(game, name).unwrap();
    let mut chance = Luck::of_game(7, index).stream([0]);
    let mut state = game.start(Luck::of_game(1, index), &mut ());
    let (mut legal, mut imagined_legal) = (Vec::new(), Vec::new());
    for step in 0..MOVE_CAP {
        let at = format!("{name}, game {index}, decision {step}");
        let seat = match game.status(&state) {
            Status::Deciding(seat) => seat,
            Status::Over(winners) => {
                let shares: i32 = Seat::all(seats).map(|seat| winners.share(seat)).sum();
                return assert_eq!(shares, WHOLE_WIN, "shares of the win sum to 1: {at}");
            }
        };
        legal.clear();
        game.legal_actions(&state, &mut legal);
        assert!((1..=game.most_actions()).contains(&legal.len()), "{} legal actions: {at}", legal.len());
        for (position, &action) in legal.iter().enumerate() {
            assert!(!legal[..position].contains(&action), "{action:?} is listed twice: {at}");
            let mut copy = state.clone();
            game.apply(&mut copy, action, &mut ());
            assert!(game.score(&copy, seat).is_finite(), "the score after {action:?}: {at}");
        }

        // A state that differs only in what the seat cannot see offers the same choice, and gets it.
        let imagined = game.resample(&game.view(&state, seat), chance.luck());
        assert_eq!(game.status(&imagined), Status::Deciding(seat), "{at}");
        imagined_legal.clear();
        game.legal_actions(&imagined, &mut imagined_legal);
        assert_eq!(legal, imagined_legal, "{at}");
        let mut choice = 0;
        if legal.len() > 1 {
            let blind =
                policy.choose(&Decision::new(game, &imagined, seat, &legal), &mut chance.clone()).unwrap();
            choice = policy.choose(&Decision::new(game, &state, seat, &legal), &mut chance).unwrap();
            assert_eq!(choice, blind, "the bot used what it cannot see: {at}");
        }
        game.apply(&mut state, legal[choice], &mut ());
    }
    panic!("game {index} between {name} bots does not end");
}

/// Follows one game, and now and then asks the bots that look ahead about the real state and about one
/// with other hidden cards and other future dice.
fn looking_ahead_does_not_cheat<G: Playable>(game: &G) {
    let mut heuristic = bot(game, "heuristic").unwrap();
    let mut lookers = ["greedy", "mcts:12"].map(|name| (name, bot(game, name).unwrap()));
    let mut chance = Luck::of_game(7, 0).stream([0]);
    let (mut state, mut legal) = (game.start(Luck::of_game(1, 0), &mut ()), Vec::new());
    for step in 0..MOVE_CAP {
        let Status::Deciding(seat) = game.status(&state) else { return };
        legal.clear();
        game.legal_actions(&state, &mut legal);
        if legal.len() > 1 && step % 7 == 0 {
            let imagined = game.resample(&game.view(&state, seat), chance.luck());
            let both = [&state, &imagined].map(|state| Decision::new(game, state, seat, &legal));
            let [real, other] = both.each_ref().map(|decision| game.view_json(&decision.view));
            assert_eq!(real, other, "the view shows what is hidden: decision {step}");
            for (name, looker) in &mut lookers {
                let mut choices = [0; 2];
                let ask = |decision| looker.choose(decision, &mut chance.clone()).unwrap();
                assert_eq!(allocations(|| choices = both.each_ref().map(ask)), 0, "{name}, decision {step}");
                assert_eq!(choices[0], choices[1], "{name} used what it cannot see: decision {step}");
            }
        }
        let mut choice = 0;
        if legal.len() > 1 {
            choice = heuristic.choose(&Decision::new(game, &state, seat, &legal), &mut chance).unwrap();
        }
        game.apply(&mut state, legal[choice], &mut ());
    }
}

/// Seats share one bot, and a table of random bots has a loop of its own. Neither may change a game.
fn the_quick_loop_plays_as_a_plain_one<G: Playable>(game: &G, name: &str, games: u64) {
    let seats: Vec<usize> = (0..crate::engine::Game::seats(game)).collect();
    let lineup = Lineup {
        bots: vec![name.into(); seats.len()],
        rotate: false,
        move_cap: MOVE_CAP,
        wins_only: true,
        tested_cards: Vec::new(),
        remove_luck: false,
    };
    let mut quick = game_loop(game, &lineup, &Default::default());
    let mut plain =
        GameLoop::new(game, seats.iter().map(|_| bot(game, name).unwrap()).collect(), &seats, MOVE_CAP);
    let scores =
        |state: &G::State| Vec::from_iter(Seat::all(seats.len()).map(|seat| game.score(state, seat)));
    for index in 0..games {
        let luck = Luck::of_game(1, index);
        let (played, mut state) = (quick.play(game, luck, &mut ()).unwrap(), game.start(luck, &mut ()));
        let winners = plain.play_from(game, &mut state, luck).unwrap();
        assert_eq!(
            (played.winners, scores(&played.state)),
            (winners, scores(&state)),
            "{name}, game {index}"
        );
    }
}

fn games_repeat_without_allocating<G: Playable>(game: G, name: &str, games: u64) {
    let bots = vec![name.to_owned(); ConfiguredGame::seats(&game)];
    let game = Box::new(game)
        .with_bots(
            Lineup {
                bots,
                rotate: true,
                move_cap: MOVE_CAP,
                wins_only: false,
                tested_cards: Vec::new(),
                remove_luck: G::capabilities().learning.is_some(),
            },
            &Default::default(),
        )
        .unwrap();
    let names: std::collections::HashSet<&str> = game.metrics().iter().map(|m| m.name.as_str()).collect();
    assert_eq!(names.len(), game.metrics().len(), "each metric has a name of its own");
    let outline = game.outline();
    let charted = outline.charts.iter().flat_map(|chart| &chart.series).flat_map(|s| &s.points).map(|p| &p.1);
    let told = outline.findings.iter().chain(outline.alarms.iter().map(|alarm| &alarm.finding));
    for metric in charted.chain(told.map(|finding| &finding.metric)) {
        assert!(names.contains(metric.as_str()), "the outline names `{metric}`, which is no metric");
    }

    let blank = || Scorecard::new(names.len());
    let mut simulator = game.simulator();
    for index in 0..games {
        let (mut card, mut again) = (blank(), blank());
        assert_eq!(allocations(|| simulator.play(1, index, &mut card).unwrap()), 0, "{name}, game {index}");
        game.simulator().play(1, index, &mut again).unwrap();
        assert_eq!(card.0, again.0, "a game does not depend on those before it: {name}, game {index}");
        for (entry, metric) in card.0.iter().zip(game.metrics()).filter(|(entry, _)| entry.trials != 0) {
            let value = f64::from(entry.total) / f64::from(entry.trials) / f64::from(metric.parts);
            let (least, most) = metric.scale.bounds();
            assert!(
                metric.luck_removed || (least..=most).contains(&value),
                "{} is {value}: {name}, game {index}",
                metric.name
            );
        }
    }
    assert_eq!(game.replay(1, 0).0, game.replay(1, 0).0, "a seed repeats");
    assert_ne!(game.replay(1, 0).0, game.replay(2, 0).0, "another seed is another game");
}
