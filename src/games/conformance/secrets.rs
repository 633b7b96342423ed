use super::MOVE_CAP;
use crate::engine::{Decision, Game, Luck, Observer, Seat, Status, Stream};
use crate::games::Playable;
use crate::games::bot_maker::bot;
use crate::input::Settings;

/// The decisions over which two resampled states must play alike.
const PLAYED_ON: usize = 60;

/// Fails if a seat can learn a secret through its view, through `resample`, or through one of `bots`.
///
/// `change_secrets` must change, in place, all that the seat may not know: others' cards, the order of the deck,
/// and future luck. Write it from the rulebook, with no call to `view` or `resample`, which are what is being
/// tested. The first of `bots` plays the `games` games.
///
/// # Panics
///
/// At the first leak, with the game and the decision.
pub fn check_secrets<G: Playable>(
    setup: &[&str],
    bots: &[&str],
    games: u64,
    change_secrets: impl Fn(&G, &mut G::State, Seat, &mut Stream),
) {
    let game = &G::from_settings(&Settings::of(setup)).unwrap_or_else(|error| panic!("{error}"));
    let mut bots: Vec<_> = bots.iter().map(|name| (name, bot(game, name).unwrap())).collect();
    for index in 0..games {
        let mut chance = Luck::of_game(7, index).stream([0]);
        let (mut state, mut legal) = (game.start(Luck::of_game(1, index), &mut ()), Vec::new());
        for step in 0..MOVE_CAP {
            let Status::Deciding(seat) = game.status(&state) else { break };
            let at = format!("game {index}, decision {step}");
            let mut twin = state.clone();
            change_secrets(game, &mut twin, seat, &mut chance);
            let both = [&state, &twin];

            let [real, other] = both.map(|state| game.view_json(&game.view(state, seat)));
            assert_eq!(real, other, "the view shows a secret: {at}");
            let luck = chance.luck();
            let [real, other] =
                both.map(|state| future(game, game.resample(&game.view(state, seat), luck), luck));
            assert!(real == other, "`resample` keeps a secret: {at}");

            legal.clear();
            game.legal_actions(&state, &mut legal);
            let mut choice = 0;
            for (name, bot) in bots.iter_mut().rev().filter(|_| legal.len() > 1) {
                let ask = |state| bot.choose(&Decision::new(game, state, seat, &legal), &mut chance.clone());
                let [real, other] = both.map(ask).map(Result::unwrap);
                assert_eq!(real, other, "{name} uses a secret: {at}");
                choice = real;
            }
            game.apply(&mut state, legal[choice], &mut ());
        }
    }
}

/// What every seat sees of `state`, and then what happens in random play from it.
fn future<G: Playable>(game: &G, mut state: G::State, luck: Luck) -> Vec<String> {
    let views = Seat::all(game.seats()).map(|seat| game.view_json(&game.view(&state, seat)).to_string());
    let (mut log, mut chance, mut legal) = (EventLog(views.collect()), luck.stream([u32::MAX]), Vec::new());
    for _ in 0..PLAYED_ON {
        if let Status::Over(winners) = game.status(&state) {
            log.0.push(format!("{winners:?}"));
            break;
        }
        legal.clear();
        game.legal_actions(&state, &mut legal);
        game.apply(&mut state, legal[chance.below(legal.len())], &mut log);
    }
    log.0
}

struct EventLog(Vec<String>);

impl<G: Game> Observer<G> for EventLog {
    fn event(&mut self, _: &G, _: &G::State, event: G::Event) {
        self.0.push(format!("{event:?}"));
    }
}
