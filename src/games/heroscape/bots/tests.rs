use super::*;
use crate::engine::{Luck, Status};
use crate::games::Playable;
use crate::games::heroscape::board::Stance;
use crate::games::heroscape::content::{Glyph, Storm};
use crate::games::heroscape::rules::tests::arena::{Arena, At, TestGame};
use crate::input::Settings;

const START: At = (0, 0);

fn choice(bout: &TestGame) -> Action {
    let Status::Deciding(seat) = bout.game.status(&bout.state) else { panic!("the game is over") };
    let (legal, mut bot) = (bout.legal(), Heuristic::new(&bout.game, Weights::default()));
    let decision = Decision::new(&*bout.game, &bout.state, seat, &legal);
    legal[bot.choose(&decision, &mut Luck::of_game(1, 0).stream([0])).unwrap()]
}

fn destination(bout: &TestGame) -> At {
    let Action::Move { to, .. } = choice(bout) else { panic!("it stays") };
    bout.hex_of(to.0)
}

#[test]
fn it_takes_height_to_attack_from() {
    let arena = Arena::flat(6, 3).level((3, 2), 2).with(1, "Finn", &[(1, 1)]).with(2, "Thorgrim", &[(3, 1)]);
    assert_eq!(destination(&arena.turn((1, 1))), (3, 2));
}

#[test]
fn it_finishes_a_wounded_target() {
    let arena = Arena::row(&[1; 6]).with(1, "Syvarris", &[START]).with(2, "Finn", &[(3, 0)]).with(
        2,
        "Thorgrim",
        &[(5, 0)],
    );
    for wounded in [(3, 0), (5, 0)] {
        let bout = arena.turn(START).with_life(wounded, 1).stay();
        assert_eq!(choice(&bout), bout.attack_of(START, wounded));
    }
}

#[test]
fn it_goes_for_brandar_under_a_storm_and_stays_on_it() {
    let arena = Arena::row(&[1; 12]).glyph(START, Glyph::Brandar).with(2, "Thorgrim", &[(11, 0)]);
    let arena =
        arena.rules(|setup| (setup.storm, setup.brandar.shelters) = (Storm { roll: 14, dice: 6 }, true));
    assert_eq!(destination(&arena.clone().with(1, "Finn", &[(4, 0)]).turn((4, 0))), START);
    assert_eq!(choice(&arena.with(1, "Finn", &[START]).turn(START)), Action::Pass);
}

#[test]
fn it_marks_the_card_that_can_act() {
    for (near, card) in [("Finn", 0), ("Thorgrim", 1)] {
        let place = |name| if name == near { [(26, 0)] } else { [START] };
        let arena =
            Arena::row(&[1; 30]).with(1, "Finn", &place("Finn")).with(1, "Thorgrim", &place("Thorgrim"));
        let bout = arena.with(2, "Drake", &[(29, 0)]).bout().from(Step::BeginRound);
        assert_eq!(choice(&bout), Action::Mark { card });
    }
}

#[test]
fn it_gives_storm_skulls_to_the_figure_that_it_misses_least() {
    let arena = Arena::row(&[1; 9]).with(1, "Deathwalker", &[START]).with(1, "Finn", &[(1, 0)]).with(
        1,
        "Krav",
        &[(2, 0)],
    );
    let bout = arena.with(2, "Drake", &[(8, 0)]).bout().from(Step::Wound { skulls: 1 });
    assert_eq!(choice(&bout), Action::Wound { figure: bout.at((1, 0)) });
}

#[test]
fn it_explodes_a_crowd_but_not_its_own() {
    let crowd = [(4, 1), (5, 1), (4, 0), (4, 2)];
    let arena = Arena::flat(7, 3).with(1, "Deathwalker", &[(0, 1)]);
    let explodes = |arena: Arena| matches!(choice(&arena.turn((0, 1)).stay()), Action::Explosion { .. });
    assert!(explodes(arena.clone().with(2, "Marro", &crowd)));
    assert!(!explodes(arena.with(2, "Marro", &crowd[..1]).with(1, "Krav", &crowd[1..])));
}

#[test]
fn it_uses_the_grapple_gun_to_reach_an_enemy_on_a_cliff() {
    let bout = Arena::row(&[1, 12, 12]).with(1, "Drake", &[START]).with(2, "Syvarris", &[(2, 0)]).turn(START);
    assert_eq!(destination(&bout), (1, 0));
}

#[test]
fn it_keeps_its_own_spirits() {
    let arena =
        Arena::row(&[1; 9]).with(2, "Drake", &[(8, 0)]).with(1, "Finn", &[START]).with(1, "Krav", &[(2, 0)]);
    let bout = arena.bout().with_life(START, 1).from(Step::Wound { skulls: 1 });
    let figure = bout.at(START);
    assert_eq!(choice(&bout.act(Action::Wound { figure })), Action::Spirit { card: 2 });
}

#[test]
fn scores_are_the_same_with_and_without_vector_instructions() {
    let game = std::rc::Rc::new(
        Heroscape::from_settings(&Settings::of(&["scenario=deadly-frozen-wellspring"])).unwrap(),
    );
    let (precomputed, mut surveys) =
        (Precomputed::new(&game, Weights::default()), [Survey::new(&game), Survey::new(&game)]);
    let (mut bout, mut compared) = (TestGame::start(&game, 1), 0);
    while let Status::Deciding(seat) = game.status(&bout.state) {
        if let Step::Move { figure } = bout.step() {
            let judge = Judge::new(bout.field(), &precomputed, seat);
            surveys[0].make(&judge, figure, None);
            surveys[1].make_portably(&judge, figure, None);
            let mut stances = game.atlas.board.spaces().map(Stance::on);
            assert!(stances.all(|on| surveys[0].score(on, 1) == surveys[1].score(on, 1)));
            compared += 1;
        }
        let action = choice(&bout);
        bout = bout.act(action);
    }
    assert!(compared > 50);
}

#[test]
fn what_it_keeps_between_markers_never_changes_a_choice() {
    let game = std::rc::Rc::new(
        Heroscape::from_settings(&Settings::of(&["scenario=deadly-frozen-wellspring"])).unwrap(),
    );
    let (mut veteran, mut compared) = (Heuristic::new(&game, Weights::default()), 0);
    for mut bout in (0..6).map(|index| TestGame::start(&game, index)) {
        while let Status::Deciding(seat) = game.status(&bout.state) {
            let (legal, chance) = (bout.legal(), &mut Luck::of_game(1, 0).stream([0]));
            let action =
                legal[veteran.choose(&Decision::new(&*game, &bout.state, seat, &legal), chance).unwrap()];
            if matches!(bout.step(), Step::Mark { .. }) {
                assert_eq!(action, choice(&bout));
                compared += 1;
            }
            bout = bout.act(action);
        }
    }
    assert!(compared > 200);
}
