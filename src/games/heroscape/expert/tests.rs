//! The shipped model, in positions where the first heuristic was seen to blunder.

use super::*;
use crate::engine::{Luck, Status};
use crate::games::bot_maker::bot;
use crate::games::conformance;
use crate::games::heroscape::content::{Glyph, Storm};
use crate::games::heroscape::rules::tests::arena::{Arena, At, TestGame};
use crate::testing::run;

fn choice(bout: &TestGame) -> Action {
    let Status::Deciding(seat) = bout.game.status(&bout.state) else { panic!("the game is over") };
    let (legal, mut expert) = (bout.legal(), bot(&*bout.game, "expert").unwrap());
    let decision = Decision::new(&*bout.game, &bout.state, seat, &legal);
    legal[expert.choose(&decision, &mut Luck::of_game(1, 0).stream([0])).unwrap()]
}

/// Where the figure on `at` ends its move.
fn destination(arena: &Arena, at: At) -> At {
    let bout = arena.turn(at);
    if let Action::Move { to, .. } = choice(&bout) { bout.hex_of(to.0) } else { at }
}

fn stormy(arena: Arena) -> Arena {
    arena.rules(|setup| {
        (setup.storm, setup.brandar.shelters, setup.rounds) = (Storm { roll: 14, dice: 6 }, true, 12)
    })
}

#[test]
fn it_counts_the_skulls_to_come_and_loses_no_card() {
    let arena = Arena::flat(14, 3).with(1, "Drake", &[(0, 0)]).with(1, "Dzu-Teh", &[(0, 1), (1, 1), (0, 2)]);
    let arena = stormy(arena).with(2, "Ne-Gok-Sa", &[(13, 0)]).with(2, "Finn", &[(13, 1)]);
    let mut bout = arena.bout().from(Step::Wound { skulls: 5 });
    for _ in 0..5 {
        let skull = choice(&bout);
        bout = bout.act(skull);
    }
    assert_eq!(bout.life((0, 0)), 1);
}

#[test]
fn a_sheltered_defender_stays_on_brandar_and_does_not_charge() {
    let arena = stormy(Arena::flat(14, 3).level((1, 1), 3).glyph((1, 1), Glyph::Brandar));
    let arena = arena.with(1, "Drake", &[(1, 1)]).with(2, "Finn", &[(6, 1)]).with(2, "Thorgrim", &[(12, 1)]);
    assert_eq!(destination(&arena, (1, 1)), (1, 1));
}

#[test]
fn the_attacker_strikes_at_brandars_holder() {
    for (holder, other) in [((4, 0), (4, 2)), ((4, 2), (4, 0))] {
        let arena = stormy(Arena::flat(8, 3).glyph(holder, Glyph::Brandar)).with(1, "Syvarris", &[(0, 1)]);
        let bout = arena.with(2, "Tarn", &[holder, other]).turn((0, 1)).stay();
        assert_eq!(choice(&bout), bout.attack_of((0, 1), holder));
    }
}

#[test]
fn under_the_storm_a_figure_presses_on_and_does_not_shuttle() {
    for column in [8, 12, 16, 20] {
        let arena = stormy(Arena::flat(24, 3).glyph((0, 1), Glyph::Brandar)).with(2, "Thorgrim", &[(0, 1)]);
        assert!(
            destination(&arena.with(1, "Drake", &[(column, 1)]), (column, 1)).0 <= column - 3,
            "from {column}"
        );
    }
}

#[test]
fn it_keeps_a_glyph_that_its_army_is_using() {
    let arena =
        Arena::flat(16, 4).glyph((2, 1), Glyph::Gerda).with(1, "Tarn", &[(2, 1), (10, 0), (10, 2), (9, 1)]);
    let arena = arena.with(1, "Drake", &[(10, 1)]).with(2, "Izumi", &[(11, 0), (11, 1), (11, 2)]).with(
        2,
        "Finn",
        &[(13, 1)],
    );
    assert_eq!(destination(&arena, (2, 1)), (2, 1));
}

#[test]
fn mimring_does_not_fly_into_an_army_alone() {
    let arena = Arena::flat(22, 5).with(1, "Mimring", &[(6, 2), (7, 2)]).with(
        1,
        "Tarn",
        &[(0, 0), (0, 1), (0, 2), (0, 3)],
    );
    let arena = arena.with(2, "Drake", &[(14, 2)]).with(2, "Izumi", &[(14, 1), (14, 3), (15, 2)]).with(
        2,
        "Finn",
        &[(15, 1)],
    );
    // From column 8 or before, his Fire Line reaches them and they cannot reach him.
    assert!(destination(&arena, (6, 2)).0 <= 8);
}

#[test]
fn raelin_comes_up_to_cover_her_squad() {
    let arena = Arena::flat(18, 4).with(1, "Raelin", &[(2, 1)]).with(
        1,
        "Tarn",
        &[(10, 0), (10, 1), (10, 2), (10, 3)],
    );
    let arena = arena.with(2, "Izumi", &[(11, 0), (11, 1), (11, 2)]).with(2, "Thorgrim", &[(12, 1)]);
    assert!(destination(&arena, (2, 1)).0 >= 6);
}

#[test]
fn it_counts_an_aura_in_the_dice_and_shoots_the_figure_without_it() {
    for (covered, bare) in [((4, 0), (4, 4)), ((4, 4), (4, 0))] {
        let arena = Arena::flat(12, 5).with(1, "Deathwalker", &[(0, 2)]).with(2, "Tarn", &[covered, bare]);
        let bout = arena.with(2, "Raelin", &[(8, covered.1)]).turn((0, 2)).stay();
        let is_at_bare = |action| matches!(action, Action::Attack { target, .. } | Action::Explosion { target, .. } if target == bout.at(bare));
        assert!(is_at_bare(choice(&bout)), "{:?}", choice(&bout));
    }
}

#[test]
fn it_beats_the_heuristic_and_keeps_a_ban() {
    let study =
        "game = 'heroscape'\ngames = 400\nrotate = true\nremove_luck = true\nbots = ['expert', 'heuristic']";
    let wins = run(&format!("{study}\nsetup = {{ scenario = 'skirmish', mirror = true }}"))
        .figures(0)
        .metrics["win.bot1"];
    assert!(wins.low > 0.6, "{wins:?}");
    let study = "game = 'heroscape'\ngames = 20\nsetup.scenario = 'storm-of-frozen-shards'\nbots = 'expert";
    let held =
        |bans: &str| run(&format!("{study}{bans}'")).figures(0).metrics["glyph.brandar.held.seat1"].mean;
    assert!(held("") > 0.3 && held(":take_brandar=false") == 0.0);
}

#[test]
fn it_conforms() {
    for setup in [
        &["scenario='storm-of-frozen-shards'"][..],
        &["scenario='deadly-frozen-wellspring'"],
        &["pool='classic'"],
    ] {
        conformance::check::<Heroscape>(setup, &["expert", "sitter"], 2);
    }
}
