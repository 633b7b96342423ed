//! The exact odds, the heuristic's tables and the played dice, against values worked out elsewhere.

use proptest::prelude::*;

use super::*;
use crate::games::valhalla::need::Need;
use crate::games::valhalla::odds::{Chances, Shortfall, chance_to_cover};
use crate::games::valhalla::rules::{Aid, Reroll};
use crate::stats::Estimate;

/// With 6 dice, with 7, and with 6 and a free reroll.
const KNOWN: [(&str, [f64; 3]); 4] = [
    ("axe", [0.978_263, 0.993_934, 0.992_720]),
    ("axe+axe", [0.804_674, 0.920_129, 0.908_502]),
    ("axe+sword+spear", [0.712_260, 0.878_355, 0.857_940]),
    ("axe+axe+sword+spear", [0.317_247, 0.587_451, 0.542_479]),
];

#[test]
fn the_exact_odds_match_the_known_answers() {
    for (symbols, known) in KNOWN {
        for ((dice, free), exact) in [(6, 0), (7, 0), (6, 1)].into_iter().zip(known) {
            let found = chance_to_cover(Need::parse(symbols).unwrap(), dice, free);
            assert!((found - exact).abs() < 1e-6, "{symbols}, {dice} dice, {free} free: {found}");
        }
    }
    // Five of the 36 rolls of two dice are a pair of weapons, and no die can be spared for a reroll.
    assert!((chance_to_cover(Need::parse("same+same").unwrap(), 2, 0) - 5.0 / 36.0).abs() < 1e-12);
}

/// How often the heuristic activates the one warrior of a squad at its best, with the help of `thor`.
fn played(symbols: &str, thor: Option<&str>, rule: &str) -> Estimate {
    const ROLLS: u64 = 10_000;
    let row = format!("Hero,base,warrior,1,,{symbols},9,3,,");
    let game = super::sheets::game_with_rows(&[THOR, rule], &row).unwrap();
    let start = Position { game, ..Position::new(&[THOR]) }
        .deck(&[])
        .squad(1, &["Hero"])
        .squad(2, &[AXE])
        .hand(3, thor.as_slice());
    let (game, mut heuristic) = (&start.game, bot(&start.game, "heuristic").unwrap());
    let mut activated = |index: &u64| {
        let mut state = game.resample(&game.view(&start.state, seat(3)), Luck::of_game(1, *index));
        game.apply(&mut state, Action::Attack { defender: seat(2) }, &mut ());
        if let Some(name) = thor {
            game.apply(&mut state, Action::Support { card: start.card(name), side: Role::Attacker }, &mut ());
        }
        while state.board.battle.rolling == Role::Attacker {
            let mut legal = Vec::new();
            game.legal_actions(&state, &mut legal);
            let choice = heuristic
                .choose(&Decision::new(game, &state, seat(1), &legal), &mut Luck::of_game(0, 0).stream([]));
            game.apply(&mut state, legal[choice.unwrap()], &mut ());
        }
        state.board.battle.sides[0].activated != Warriors::NONE
    };
    Estimate::wilson((0..ROLLS).filter(&mut activated).count() as f64 / ROLLS as f64, ROLLS as f64, ROLLS)
}

#[test]
fn played_dice_match_the_known_answers() {
    let helps = [None, Some("Thor Extra Die (fewer or equal)"), Some("Thor Reroll (fewer or equal)")];
    for (symbols, known) in KNOWN {
        for (thor, exact) in helps.into_iter().zip(known) {
            crate::testing::assert_agrees(played(symbols, thor, "rules.reroll=any"), exact);
        }
    }
}

#[test]
fn rerolling_one_die_at_a_time_gives_eleven_tries_for_an_axe() {
    let exact = 1.0 - (5.0f64 / 6.0).powi(11);
    crate::testing::assert_agrees(played("axe", None, "rules.reroll=one"), exact);
    assert!((from_table(Need::parse("axe").unwrap(), Aid::default(), Reroll::One) - exact).abs() < 1e-5);
}

fn from_table(need: Need, aid: Aid, rule: Reroll) -> f64 {
    let chances = Chances::under(rule);
    chances.before_rolling(aid).chance(chances.gap(Shortfall::of(need, Dice::NONE)), aid.dice()).into()
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]
    #[test]
    fn the_tables_come_within_a_point_of_the_best_play_and_never_above_it(
        weapons in prop::collection::vec(prop::sample::select(&Face::WEAPONS), 1..=6),
        extra_dice in 0..=1u8,
        free_rerolls in 0..=2u8,
    ) {
        let need = Need::parse(&Dice::from_iter(weapons).to_string()).unwrap();
        let aid = Aid { extra_dice: extra_dice as i8, free_rerolls, ..Aid::default() };
        let lost = chance_to_cover(need, aid.dice(), free_rerolls) - from_table(need, aid, Reroll::Any);
 prop_assert!((-1e-5..0.01).contains(&lost), "{lost}");
    }
}
