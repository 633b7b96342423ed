//! A map maker's report.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// One row of hexes with a zone at each end, and a tournament between single heroes on it.
fn tournament(hexes: &str, more: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let last = hexes.split_whitespace().count() - 1;
    sandbox.write("map.toml", format!("hexes = '0: {hexes}'\nzones = ['0,0', '{last},0']"));
    let setup = "scenario = 'tournament'\nmap = 'map.toml'\npoints = [100, 100]\narmy_hexes = 1";
    sandbox.write(
        "s.toml",
        format!("game = 'heroscape'\nbots = 'heuristic'\ngames = 200\n[setup]\n{setup}\n{more}"),
    );
    sandbox
}

fn figure(summary: &Value, metric: &str, part: &str) -> f64 {
    summary["variants"][0]["metrics"][metric][part]
        .as_f64()
        .unwrap_or_else(|| panic!("no {metric} in {summary}"))
}

#[test]
fn a_glyph_beside_one_zone_goes_to_that_seat_and_is_worth_wins() {
    let summary =
        tournament(&"g1 ".repeat(10), "pool = 'Syvarris'\nglyphs = ['gerda 1,0']").json("run s.toml");
    // In the other games he is shot before he moves.
    assert!(figure(&summary, "glyph.gerda.first.seat1", "mean") > 0.9);
    assert_eq!(figure(&summary, "glyph.gerda.first.seat2", "mean"), 0.0);
    assert_eq!(figure(&summary, "glyph.gerda.round", "mean"), 1.0);
    assert!(
        figure(&summary, "glyph.gerda.held.seat1", "low")
            > figure(&summary, "glyph.gerda.held.seat2", "high")
    );
    assert!(figure(&summary, "glyph.gerda.worth", "low") > 0.0);
}

#[test]
fn a_cliff_between_the_zones_favours_shooters_and_level_grass_nobody() {
    let pool = "pool = 'Finn, Syvarris'";
    let level = tournament(&"g1 ".repeat(7), pool).json("run s.toml");
    assert_eq!(figure(&level, "favours.shooters", "mean"), 0.0);
    let chasm = tournament("g9 g9 g1 g1 g1 g9 g9", pool).json("run s.toml");
    assert!(figure(&chasm, "favours.shooters", "low") > 0.0);
    assert!(figure(&chasm, "favours.melee", "high") < 0.0);
}

#[test]
fn several_maps_are_ranked_from_the_fairest() {
    let variants = "[[variant]]\nname = 'hill'\n[[variant]]\nname = 'level'\nsetup.map = 'level.toml'";
    let sandbox = tournament("g4 g1 g1 g1", &format!("pool = 'Syvarris'\n{variants}"));
    sandbox.write("level.toml", "hexes = '0: g1 g1 g1 g1'\nzones = ['0,0', '3,0']");
    assert!(sandbox.text("run s.toml").contains("From the fairest, the maps are “level” and “hill”."));
}

#[test]
fn a_zone_that_cannot_hold_its_army_leads_the_report() {
    let sandbox = tournament(&"g1 ".repeat(7), "pool = 'Finn'\nterrain.grass = 'sand'");
    let text = sandbox.text("run s.toml --games 2 --set setup.army_hexes=24 --set setup.pool=Krav");
    assert!(
        text.lines().find(|line| line.contains("Caution")).unwrap().contains("start zone has 1"),
        "{text}"
    );
}
