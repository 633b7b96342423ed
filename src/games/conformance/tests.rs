//! Plants each kind of leak in a guessing game, which is also the least that a `Playable` must write.

use serde_json::{Value, json};

use super::{check, check_secrets};
use crate::engine::{BotFailure, Decision, Game, Luck, Observer, Policy, Seat, Status, Stream, Winners};
use crate::games::Playable;
use crate::input::{BadInput, Settings};
use crate::stats::MetricList;

const NO_LEAK: u8 = 0;
const IN_THE_VIEW: u8 = 1;
const IN_RESAMPLE: u8 = 2;
const IN_THE_BOT: u8 = 3;

/// Player 1 wins by guessing a hidden roll.
struct Guess<const LEAK: u8>;

#[derive(Clone)]
struct State {
    secret: u8,
    guess: Option<u8>,
}

impl<const LEAK: u8> Game for Guess<LEAK> {
    type State = State;
    type Action = u8;
    type Event = (u8, u8);
    type View<'a> = &'a State;

    fn seats(&self) -> usize {
        2
    }

    fn most_actions(&self) -> usize {
        100
    }

    fn start(&self, luck: Luck, _: &mut impl Observer<Self>) -> State {
        State { secret: luck.stream([0]).roll(100), guess: None }
    }

    fn status(&self, state: &State) -> Status {
        let winner = |guess| Winners::only(Seat::new(usize::from(guess != state.secret)));
        state.guess.map_or(Status::Deciding(Seat::new(0)), |guess| Status::Over(winner(guess)))
    }

    fn legal_actions(&self, _: &State, legal: &mut Vec<u8>) {
        legal.extend(1..=100);
    }

    fn apply(&self, state: &mut State, guess: u8, observer: &mut impl Observer<Self>) {
        state.guess = Some(guess);
        observer.event(self, state, (guess, state.secret));
    }

    fn view<'a>(&self, state: &'a State, _: Seat) -> &'a State {
        state
    }

    fn resample(&self, view: &&State, luck: Luck) -> State {
        let keeps = [IN_THE_VIEW, IN_RESAMPLE].contains(&LEAK);
        State { secret: if keeps { view.secret } else { luck.stream([0]).roll(100) }, guess: view.guess }
    }

    fn score(&self, _: &State, _: Seat) -> f32 {
        0.0
    }
}

struct Guesser;

impl<const LEAK: u8> Policy<Guess<LEAK>> for Guesser {
    fn choose(&mut self, decision: &Decision<'_, Guess<LEAK>>, _: &mut Stream) -> Result<usize, BotFailure> {
        Ok(if LEAK == IN_THE_BOT { usize::from(decision.view.secret) - 1 } else { 0 })
    }
}

impl<const LEAK: u8> Playable for Guess<LEAK> {
    const NAME: &'static str = "guess";
    type Metrics = ();
    type Options = ();

    fn from_settings(_: &Settings) -> Result<Self, BadInput> {
        Ok(Self)
    }

    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput> {
        Ok((name == "heuristic").then(|| Box::new(Guesser) as _))
    }

    fn metrics(&self, _: &mut MetricList) {}

    fn view_json(&self, view: &&State) -> Value {
        json!((LEAK == IN_THE_VIEW).then_some(view.secret))
    }
}

fn check_for_leaks<const LEAK: u8>() {
    check_secrets::<Guess<LEAK>>(&[], &["heuristic"], 5, |_, state, _, chance| {
        state.secret = chance.roll(100)
    });
}

#[test]
fn a_game_that_keeps_its_secret_passes() {
    check::<Guess<NO_LEAK>>(&[], &["heuristic"], 5);
    check_for_leaks::<NO_LEAK>();
}

#[test]
#[should_panic = "the view shows a secret"]
fn a_secret_that_the_view_shows_and_resample_keeps_fails() {
    check_for_leaks::<IN_THE_VIEW>();
}

#[test]
#[should_panic = "`resample` keeps a secret"]
fn a_secret_that_only_resample_keeps_fails() {
    check_for_leaks::<IN_RESAMPLE>();
}

#[test]
#[should_panic = "heuristic uses a secret"]
fn a_bot_that_peeks_fails() {
    check_for_leaks::<IN_THE_BOT>();
}
