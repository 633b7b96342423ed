//! `new`, `check`, `army` and `map`, on the user's own files.

use std::io::Write;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Two fields of grass with no start zone, and a tile of lava.
const LAVA_MAP: &str = r#"{"hexMap": {"name": "Hot <b>"},
    "boardPieces": {"0~0~0~0~g24": "g24", "0~3~3~3~g24": "g24", "0~2~0~0~g24": "g24", "0~-1~0~0~l1": "l1"}}"#;

/// The same with a terrain that has no rules.
fn toxic_map() -> String {
    LAVA_MAP.replace("l1", "x1")
}

#[test]
fn a_new_study_of_each_game_checks_and_runs_as_it_is() {
    for game in ["pig", "heroscape", "valhalla"] {
        let sandbox = Sandbox::new();
        for file in sandbox.json(&format!("new {game}"))["files"].as_array().unwrap() {
            assert_eq!(sandbox.json(&format!("check {file}"))["files"][0]["file"], *file);
        }
        assert_eq!(sandbox.json(&format!("run {game}.toml --games 4"))["variants"][0]["games"], 4);
        sandbox.write(&format!("{game}.toml"), "mine").refuses(&format!("new {game}"), &["exists already"]);
        assert_eq!(sandbox.read(&format!("{game}.toml")), "mine");
    }
}

#[test]
fn check_lists_every_fault_of_a_study_at_once() {
    let study = "game = 'heroscape'\ngmaes = 5\nbots = 'hueristic'\n[setup]\nsnwo = 'heavy'\nice = 'thin'\n\
                 rounds = 0\narmies = ['Mimrign', 'Finn x2']\n[[variant]]\nsetup.storm.roll = 21";
    let said = ["line 2", "line 3", "line 5", "line 6", "line 7", "Mimring", "unique", "line 10"];
    Sandbox::new().write("s.toml", study).refuses("check s.toml", &said);
}

#[test]
fn check_goes_through_a_folder_of_maps() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/a.json", toxic_map()).write("maps/notes.txt", "Not a map");
    assert!(
        sandbox.json("check maps")["files"][0]["warnings"][0].as_str().unwrap().contains("toxic (1 hex)")
    );
    let stacked = r#"{"boardPieces": {"0~2~0~0~w1": "w1", "1~2~0~0~i1": "i1"}}"#;
    sandbox.write("maps/b.hsc", "cut").write("maps/c.json", stacked);
    sandbox.refuses("check maps --json", &["b.hsc", "c.json: ice is stacked on water at 2,0"]);
}

#[test]
fn terrain_with_no_rules_is_refused_until_the_study_allows_it_and_the_report_says_so() {
    let sandbox = Sandbox::new();
    sandbox
        .write("in/hot.json", toxic_map())
        .write("in/s.toml", "game = 'heroscape'\ngames = 4\nsetup.map = 'hot.json'");
    sandbox.refuses("run in/s.toml", &["toxic (1 hex)", "setup.unknown_terrain=plain"]);
    sandbox.text("run in/s.toml --set setup.unknown_terrain=plain");
    let report = sandbox.read("reports/s/report.html");
    assert!(
        report.contains("toxic (1 hex) played as plain ground")
            && report.contains("start zones that Norn proposed")
    );
    assert!(!report.contains("Hot <b>"));
}

#[test]
fn a_map_is_shown_drawn_and_converted() {
    let sandbox = Sandbox::new();
    let shown = sandbox.write("hot.json", LAVA_MAP).json("map show hot.json --svg hot.svg");
    assert!(
        shown["spaces"]
            .as_array()
            .unwrap()
            .contains(&json!({ "at": [-1, 0], "level": 0, "terrain": "lava" }))
    );
    assert_eq!(shown["proposed_zones"].as_array().unwrap().len(), 2);
    assert!(sandbox.read("hot.svg").contains("Hot &lt;b&gt;, with proposed start zones"));
    sandbox.text("map convert hot.json --out hot.toml");
    assert_eq!(sandbox.json("map show hot.toml"), shown);
    sandbox.refuses("map convert frozen-souls --out hot.toml", &["exists already"]);
    sandbox.refuses("map show hot.toml --svg hot.toml", &["would replace the map"]);
}

#[test]
fn reach_on_frozen_souls_has_its_known_sizes() {
    let cases = [
        ("--unit 'Tarn Viking Warriors' --from 10,10 --snow heavy", 15),
        ("--unit tarn --from 10,10 --ice slippery", 29),
        ("--unit Raelin --from 10,10 --snow heavy --ice normal", 102),
        ("--unit Dzu-Teh --from 9,10 --snow heavy", 46),
        ("--unit Finn --from 9,17", 59),
    ];
    let sandbox = Sandbox::new();
    for (options, spaces) in cases {
        let reach = sandbox.json(&format!("map reach frozen-souls {options}"));
        assert_eq!(reach["reach"].as_array().unwrap().len(), spaces, "{options}");
    }
    sandbox.refuses("map reach frozen-souls --unit Finn --from 8,8", &["--from", "glacier"]);
    sandbox.refuses("map reach frozen-souls --unit Viking --from 9,9", &["--unit", "Thorgrim"]);
}

#[test]
fn an_army_is_read_from_standard_input_and_a_wrong_total_is_only_a_warning() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("army - --json");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"2x Dzu\x96Teh\r\nKrav\r\nTotal: 260\r\n").unwrap();
    let output = child.wait_with_output().unwrap();
    let army: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&army["points"], &army["figures"], &army["cards"][0]["count"]], [250, 9, 2]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 3: the list gives a total of 260"));
}

#[test]
fn a_users_scenario_seats_six_with_their_own_units() {
    let sandbox = Sandbox::new();
    let scenario = "units = 'yeti.csv'\npoints = [100, 100, 100, 100, 100, 100]\npool = 'Yeti Cub'\nzones = 'proposed'\n\
                    glyphs = ['face-down 9,12']\nrounds = 2\nending = 'last-storm'";
    sandbox.write("mine/six.toml", scenario);
    sandbox.write("mine/yeti.csv", "name;type;size;life;move;range;attack;defense;points\nYeti Cub;common squad of 2;small 3;1;5;1;2;2;40\n");
    sandbox.write("s.toml", "game = 'heroscape'\ngames = 6\nsetup.scenario = 'mine/six.toml'");
    let metrics = &sandbox.json("run s.toml")["variants"][0]["metrics"];
    let wins: f64 = (1..=6).map(|seat| metrics[format!("win.seat{seat}")]["mean"].as_f64().unwrap()).sum();
    assert!((wins - 1.0).abs() < 1e-9);
    assert_eq!(sandbox.json("list units s.toml")["units"][17]["name"], "Yeti Cub");
    sandbox.write("mine/six.toml", format!("{scenario}\nstrom.roll = 3\nties = 7"));
    sandbox
        .refuses("check mine/six.toml", &["six.toml, line 8", "Did you mean `storm`?", "six.toml, line 9"]);
}

#[test]
fn nothing_in_a_card_sheet_is_dropped_in_silence() {
    let sheet = "Card Name,Set,Type,Qty,Tribe,Weapons,Strength,Glory,Abilities,Artist\n\
                 Odin +1,base,warrior,50,bear,axe,2,1,strength +1,Bo\n\
                 Odin -1,base,warrior,40,bear,axe,2,1,strength \u{2014}1,\n\
                 Stray,bsae,warrior,9,wolf,bow,2,1,,\nExtra,more,warrior,2,wolf,bow,2,1,,\n";
    let study = "game = 'valhalla'\ngames = 4\nbots = 'heuristic'\nsetup.cards = 'c.csv'\n[[variant]]\n\
                 [[variant]]\nsetup.expansions = ['more']\nsetup.card.odin-minus-1.bonus = -2";
    let sandbox = Sandbox::new();
    sandbox.write("c.csv", sheet).write("s.toml", study);
    assert!(sandbox.text("check c.csv").contains("90 in `base` (90 warrior), 9 in `bsae`"));
    assert!(sandbox.text("check s.toml").contains("plays 90 cards: 90 warrior in `base`"));
    assert!(sandbox.text("list cards s.toml").contains("strength -1"));
    let checked = sandbox.json("check s.toml").to_string();
    let ran = String::from_utf8(sandbox.exits(0, "run s.toml").stderr).unwrap();
    for said in [checked, ran, sandbox.read("reports/s/report.html")] {
        assert!(said.contains("Artist") && said.contains("bsae") && said.contains("Stray"), "{said}");
        assert!(!said.contains("holds Extra"));
    }
}

#[test]
fn a_unit_sheet_is_read_under_other_headings_and_in_its_own_encoding() {
    let sheet = "unit_name;type;uniqueness;height;Squad Size;cost;life;move;range;attack;defence;Power 1;Power 2\n\
                 Болотные копейщики;Squad;Common;5;4;60;1;5;1;2;3;Counter Strike;Flying\n";
    let sandbox = Sandbox::new();
    sandbox.write("u.csv", encoding_rs::WINDOWS_1251.encode(sheet).0);
    assert!(sandbox.text("check u.csv").contains("1 common squad; u.csv is read as windows-1251"));
    sandbox.write("s.toml", "game = 'heroscape'\nsetup.units = 'u.csv'");
    let listed = sandbox.json("list units s.toml");
    let card = listed["units"].as_array().unwrap().last().unwrap();
    assert_eq!([&card["name"], &card["powers"]], ["Болотные копейщики", "flying; counter-strike"]);
    assert_eq!([&card["figures"], &card["points"]], [4, 60]);
}
