use crate::engine::{Decision, Game, Luck, Observer, Seat, Status};
use crate::games::heroscape::rules::draft::picker;
use crate::games::heroscape::rules::{Action, Event, Heroscape, State, Step};
use crate::games::{Playable, conformance};
use crate::input::Settings;

fn drafting(setup: &[&str]) -> Result<Heroscape, String> {
    let setup = [&["armies='draft'"], setup].concat();
    Heroscape::from_settings(&Settings::of(&setup)).map_err(|error| error.to_string())
}

/// Each pick's seat and card, and whether every figure drafted before it had been placed.
#[derive(Default)]
struct Picks(Vec<(Seat, String, bool)>);

impl Observer<Heroscape> for Picks {
    fn event(&mut self, game: &Heroscape, state: &State, event: Event) {
        if let Event::Drafted { seat, unit } = event {
            let waiting = state.position.waiting.iter().map(|figure| state.position[figure].unit);
            let placed = waiting.filter(|&other| !game.unit(other).starts_off_board()).count();
            self.0.push((seat, game.unit(unit).name.clone(), placed <= game.unit(unit).figures.into()));
        }
    }
}

/// Drafts at random, as far as the first round.
fn draft(game: &Heroscape, number: u64) -> (State, Picks) {
    let (luck, mut picks, mut legal) = (Luck::of_game(1, number), Picks::default(), Vec::new());
    let (mut state, mut chance) = (game.start(luck, &mut picks), luck.stream([9, 9, 9]));
    while state.position.round == 0 {
        legal.clear();
        game.legal_actions(&state, &mut legal);
        game.apply(&mut state, legal[chance.below(legal.len())], &mut picks);
    }
    (state, picks)
}

#[test]
fn the_second_of_two_takes_two_cards_and_more_players_pick_round_and_back() {
    assert_eq!(Vec::from_iter((0..8).map(|turn| picker(turn, 2))), [0, 1, 1, 0, 1, 0, 1, 0]);
    assert_eq!(Vec::from_iter((0..8).map(|turn| picker(turn, 3))), [0, 1, 2, 2, 1, 0, 0, 1]);
}

#[test]
fn either_seat_may_start_and_figures_are_placed_at_once() {
    let game = drafting(&[]).unwrap();
    let drafts: Vec<Picks> = (0..12).map(|number| draft(&game, number).1).collect();
    for Picks(picks) in &drafts {
        assert!(
            picks[0].0 != picks[1].0 && picks[1].0 == picks[2].0 && picks[3].0 == picks[0].0,
            "{picks:?}"
        );
        assert!(picks.iter().all(|pick| pick.2), "{picks:?}");
    }
    assert!(Seat::all(2).all(|seat| drafts.iter().any(|picks| picks.0[0].0 == seat)));
}

#[test]
fn a_card_goes_only_as_often_as_the_pool_has_it_and_a_required_one_is_kept_in_reach() {
    let game =
        drafting(&["pool='Dzu-Teh x3, Syvarris, Finn'", "requires=['Dzu-Teh x2', '']", "points=[250, 900]"])
            .unwrap();
    for number in 0..20 {
        let (state, Picks(picks)) = draft(&game, number);
        let taken = |name: &str| picks.iter().filter(|pick| pick.1.starts_with(name)).count();
        assert_eq!([taken("Dzu-Teh"), taken("Syvarris"), taken("Finn")], [3, 1, 1], "{picks:?}");
        let first = || state.position.cards.iter().filter(|card| card.owner == Seat::new(0));
        let pooled = first().find(|card| game.unit(card.unit).name == "Dzu-Teh").unwrap();
        assert!(pooled.copies >= 2 && pooled.figures.len() == 3 * usize::from(pooled.copies));
        assert!(first().map(|card| game.unit(card.unit).points * u16::from(card.copies)).sum::<u16>() <= 250);
    }
}

#[test]
fn a_draft_that_could_leave_a_seat_without_an_army_is_refused() {
    let refusal = |setup: &[&str]| drafting(setup).unwrap_err();
    assert!(refusal(&["pool='Syvarris'"]).contains("could run out of cards"));
    assert!(refusal(&["requires='Finn'"]).contains("require 2 Finn"));
    assert!(refusal(&["armies=['draft', 'random']"]).contains("only some seats draft"));
}

#[test]
fn drafted_games_conform() {
    let storm = ["armies='draft'", "scenario='storm-of-frozen-shards'", "rounds=2"];
    conformance::check::<Heroscape>(&storm, &["random", "heuristic", "expert"], 1);
}

#[test]
fn the_drafter_clearly_beats_random_picks() {
    let game = drafting(&[]).unwrap();
    let (mut bot, mut legal) = (game.bot("heuristic").unwrap().unwrap(), Vec::new());
    let mut drafter_wins = |number: u64| {
        let (luck, drafter) = (Luck::of_game(1, number), Seat::new(number as usize % 2));
        let (mut state, mut chance) = (game.start(luck, &mut ()), luck.stream([9, 9, 9]));
        loop {
            let seat = match game.status(&state) {
                Status::Over(winners) => return winners.contains(drafter),
                Status::Deciding(seat) => seat,
            };
            legal.clear();
            game.legal_actions(&state, &mut legal);
            let choice = if legal.len() == 1 || state.position.step == Step::Draft && seat != drafter {
                chance.below(legal.len())
            } else {
                bot.choose(&Decision::new(&game, &state, seat, &legal), &mut chance).unwrap()
            };
            let action: Action = legal[choice];
            game.apply(&mut state, action, &mut ());
        }
    };
    let wins = (0..400).filter(|&number| drafter_wins(number)).count();
    assert!(wins > 260, "{wins} of 400");
}
