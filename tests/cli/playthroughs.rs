//! Whole games, stored as `norn replay` tells them, so that any change of the rules shows as a diff.
//!
//! The games between random bots change only with the rules. Those between heuristics also change with the bots.
//! After a change that is meant, `INSTA_UPDATE=always cargo test --release playthroughs` stores the new games.

use crate::sandbox::Sandbox;

fn assert_stored_games(name: &str, game: &str, setup: &str) {
    let sandbox = Sandbox::new();
    for (number, bots) in ["random", "heuristic"].into_iter().enumerate() {
        sandbox.write("study.toml", format!("game = '{game}'\nbots = '{bots}'\nsetup = {{ {setup} }}"));
        let story = sandbox.text(&format!("replay study.toml --game {number}"));
        insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!(format!("{name}-{bots}"), story);
        });
    }
}

#[test]
fn pig() {
    assert_stored_games("pig", "pig", "players = 3");
}

#[test]
fn heroscape_skirmish() {
    assert_stored_games("skirmish", "heroscape", "scenario = 'skirmish'");
}

#[test]
fn heroscape_storm_of_frozen_shards() {
    assert_stored_games("storm", "heroscape", "scenario = 'storm-of-frozen-shards'");
}

#[test]
fn heroscape_deadly_frozen_wellspring() {
    assert_stored_games("wellspring", "heroscape", "scenario = 'deadly-frozen-wellspring'");
}

#[test]
fn valhalla_base_game() {
    assert_stored_games("valhalla", "valhalla", "players = 2");
}

#[test]
fn valhalla_thors_support() {
    assert_stored_games("thor", "valhalla", "players = 4, expansions = ['thors-support']");
}

#[test]
fn valhalla_warriors_of_asgard() {
    assert_stored_games("asgard", "valhalla", "players = 3, expansions = ['warriors-of-asgard']");
}
