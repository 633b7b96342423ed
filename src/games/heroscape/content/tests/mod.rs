mod units;

use super::*;
use crate::engine::Seat;
use crate::games::heroscape::map::{Floor, GlyphFace, Hex, Terrain};
use crate::input::Settings;

const STORM: &str = "scenario=storm-of-frozen-shards";

fn setup(keys: &[&str]) -> Setup {
    Setup::from_settings(&Settings::of(keys)).unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(keys: &[&str]) -> String {
    Setup::from_settings(&Settings::of(keys)).map(drop).unwrap_err().to_string()
}

fn card<'a>(setup: &'a Setup, name: &str) -> &'a Card {
    setup.cards.iter().find(|card| card.name.starts_with(name)).unwrap()
}

fn zone_sizes(setup: &Setup) -> Vec<usize> {
    setup.sides.iter().map(|side| side.zone.len()).collect()
}

#[test]
fn the_default_is_a_skirmish_in_the_wellsprings_outer_zones() {
    let (skirmish, wellspring) = (setup(&[]), setup(&["scenario=deadly-frozen-wellspring"]));
    assert_eq!((skirmish.cards.len(), skirmish.pool.len(), skirmish.map.floors.len()), (208, 17, 244));
    assert_eq!((skirmish.rounds, skirmish.storm.roll, skirmish.ending), (20, 0, Ending::Points));
    assert_eq!((skirmish.snow, skirmish.ice), (Snow::Light, Ice::Normal));
    assert!(skirmish.glyphs.is_empty() && skirmish.caveats.is_empty());
    assert_eq!(skirmish.sides, [wellspring.sides[0].clone(), wellspring.sides[2].clone()]);
}

#[test]
fn the_wellspring_is_as_printed() {
    let setup = setup(&["scenario=deadly-frozen-wellspring"]);
    assert_eq!(setup.sides.iter().map(|side| side.points).collect::<Vec<_>>(), [450, 625, 450]);
    assert_eq!(zone_sizes(&setup), [32, 57, 32]);
    assert_eq!((setup.snow, setup.ice, setup.glyphs.len()), (Snow::Light, Ice::Slippery, 5));
    assert_eq!((setup.rounds, setup.storm.roll, setup.ending), (8, 0, Ending::LastStorm { dice: 6 }));
    assert_eq!(setup.brandar, Brandar { shelters: false, multiplier: 3 });
}

#[test]
fn the_defender_starts_on_any_ice_or_snow_but_not_on_brandar() {
    let setup = setup(&[STORM]);
    let brandar = &setup.glyphs[0];
    assert_eq!((&brandar.face, brandar.spot.at), (&GlyphFace::Up(Glyph::Brandar), Hex::new(6, 6)));
    let frozen =
        setup.map.floors.iter().filter(|floor| matches!(floor.terrain, Terrain::Ice | Terrain::Snow));
    let allowed: Vec<_> = frozen.map(Floor::spot).filter(|&spot| spot != brandar.spot).collect();
    assert_eq!(setup.sides[0].zone, allowed);
    assert_eq!(zone_sizes(&setup)[1], 61);
    assert_eq!((setup.storm, setup.rounds), (Storm { roll: 14, dice: 6 }, 12));
    assert_eq!(setup.ending, Ending::IceAndSnow { ties: Some(Seat::new(0)) });
}

#[test]
fn a_typed_army_that_breaks_the_scenarios_rules_is_refused_with_the_reason() {
    let typed = setup(&[STORM, r#"armies=["Dzu-Teh x2", "Finn"]"#, "points=[150, 2000]"]);
    assert!(matches!(&typed.sides[0].army, Army::Typed(cards) if cards.len() == 2));
    assert!(refusal(&[STORM, "armies.1=Finn"]).contains("must hold at least 1 Dzu-Teh"));
    assert!(refusal(&[STORM, "armies.1=Dzu-Teh x7"]).contains("costs 525 points, over its limit of 450"));
    assert!(refusal(&[STORM, r#"armies=["Dzu-Teh"]"#]).contains("has 1 for 2 seats"));
}

#[test]
fn point_limits_that_no_army_fits_or_that_pass_the_figure_limit_are_refused() {
    assert!(refusal(&["points.1=49"]).contains("The cheapest costs 50"));
    assert!(refusal(&[STORM, "points.1=74"]).contains("The cheapest costs 75"));
    assert!(refusal(&["points_spread=401"]).contains("`points_spread`"));
    assert!(refusal(&["points=[3000, 3000]"]).contains("over the limit of 128"));
    assert_eq!(setup(&["points=2000"]).sides[1].points, 2000);
}

#[test]
fn every_number_of_a_card_is_a_key() {
    let changed = setup(&[
        "unit.dzu-teh.defense=4",
        "unit.mimring.powers.fire-line.dice=5",
        "unit.mimring.powers.flying=false",
        "unit.syvarris.powers.explosion.range=3",
    ]);
    assert_eq!(card(&changed, "Dzu-Teh").defense, 4);
    let mimring = &card(&changed, "Mimring").powers;
    assert_eq!((mimring.fire_line, mimring.flying), (Some(powers::RangedDice { range: 8, dice: 5 }), false));
    assert_eq!(card(&changed, "Syvarris").powers.explosion, Some(powers::RangedDice { range: 3, dice: 3 }));
    assert!(
        refusal(&["unit.mimring.life=0"]).starts_with("--set setup.unit.mimring.life=0: `life` cannot be 0")
    );
}

#[test]
fn zones_and_glyphs_are_the_studys_to_move() {
    let moved = setup(&[STORM, r#"glyphs=["brandar 5,5", "face-down 9,12"]"#, "zones.2=[[16, 2], [15, 2]]"]);
    let starts_on = |at| moved.sides[0].zone.iter().any(|spot| spot.at == at);
    assert!(starts_on(Hex::new(6, 6)) && !starts_on(Hex::new(5, 5)));
    assert_eq!((&moved.glyphs[1].face, zone_sizes(&moved)[1]), (&GlyphFace::Down, 2));
    assert!(refusal(&[r#"glyphs=["astrid 8,8"]"#]).contains("under a glacier"));
    assert!(refusal(&[r#"glyphs=["astrid 9,12", "ivor 9,12"]"#]).contains("two glyphs"));
    assert!(refusal(&[r#"glyphs=["lodin 9,12"]"#]).contains("Lodin glyph (1 piece)"));
}

#[test]
fn a_map_with_too_few_zones_gets_proposed_ones_and_a_caveat() {
    let four = setup(&["points=[200, 200, 200, 200]"]);
    assert_eq!(zone_sizes(&four), [23; 4]);
    assert!(four.caveats[0].contains("start zones that Norn proposed"));
}

#[test]
fn a_start_zone_too_small_for_its_army_is_a_caveat() {
    let warnings = |keys: &[&str]| setup(keys).caveats.concat();
    let small = r#"zones=["13..16,3", "map 1"]"#;
    assert_eq!(warnings(&[small, "armies.1=Marro Warriors, Airborne"]), "");
    assert!(warnings(&[small, "armies.1=Krav, Grimnak"]).contains("needs 5 spaces and its start zone has 4"));
    assert!(warnings(&[small]).contains("Player 1's army needs about"));
}
