//! Best armies and tournaments, on a small map with few cards.

use serde_json::Value;

use crate::sandbox::Sandbox;

const STUDY: &str = "\
game = 'heroscape'
games = 12
bots = 'heuristic'
[setup]
scenario = 'skirmish'
points = [200, 200]
rounds = 2
";

fn searching(armies: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let pool = "pool = 'Dzu-Teh x3, Syvarris, Marro Warriors, Finn'";
    sandbox.write(
        "s.toml",
        format!("{STUDY}armies = {armies}\n{pool}\nsearch.games = 200\nsearch.bots = 'random'"),
    );
    sandbox
}

/// The copies of a card in each army of a seat's mix, as `norn army` reads them.
fn copies(sandbox: &Sandbox, seat: &Value, card: &str) -> Vec<u64> {
    let mix = seat["mix"].as_array().unwrap();
    assert!((mix.iter().map(|army| army["share"].as_f64().unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
    let count = |army: &Value| {
        let read = sandbox.write("army.txt", army["army"].as_str().unwrap()).json("army army.txt");
        assert!(read["points"].as_u64().unwrap() <= 200);
        let held = read["cards"].as_array().unwrap().iter().filter(|held| held["name"] == card);
        held.map(|held| held["count"].as_u64().unwrap()).sum()
    };
    mix.iter().map(count).collect()
}

#[test]
fn a_best_seat_leaves_a_typed_army_its_copies_and_its_games_replay() {
    let sandbox = searching("['best', 'Dzu-Teh x2']");
    let summary = sandbox.json("run s.toml --set setup.requires.1=Dzu-Teh");
    let armies = &summary["variants"][0]["armies"];
    assert_eq!(
        (copies(&sandbox, &armies[0], "Dzu-Teh"), copies(&sandbox, &armies[1], "Dzu-Teh")),
        (vec![1], vec![2])
    );
    let army = armies[0]["mix"][0]["army"].as_str().unwrap();
    assert!(sandbox.read("reports/s/README.md").contains("A better army may exist"));
    let replay = sandbox.text("replay s.toml --game 3 --set setup.requires.1=Dzu-Teh");
    assert_eq!(replay, sandbox.text(&format!("replay s.toml --game 3 --set 'setup.armies.1={army}'")));
}

#[test]
fn two_best_seats_give_the_same_bytes_in_shards_and_on_any_threads() {
    let sandbox = searching("'best'");
    let summary = sandbox.json("run s.toml --out whole --threads 1");
    let armies = &summary["variants"][0]["armies"];
    let most = |seat: usize| copies(&sandbox, &armies[seat], "Dzu-Teh").into_iter().max().unwrap();
    assert!(most(0) + most(1) <= 3 && armies[0]["gain_left"]["n"].as_u64() > Some(0));
    for shard in 1..=2 {
        sandbox.exits(0, &format!("run s.toml --shard {shard}/2 --out shard-{shard} --threads 2"));
    }
    sandbox.exits(0, "merge shard-1 shard-2 --out merged");
    sandbox.assert_same_files("whole", "merged");
}

#[test]
fn a_search_that_cannot_be_played_is_refused_before_any_game() {
    let sandbox = searching("'best'");
    sandbox.refuses("run s.toml --set setup.search.bots=wizard", &["unknown bot `wizard`"]);
    sandbox.refuses("run s.toml --set 'setup.pool=Syvarris x1'", &["no card of the pool fits Player 2"]);
}

fn entrants() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s.toml", STUDY).write("strong.txt", "Syvarris\nKrav Maga Agents\n");
    sandbox.write("weak.txt", "Marro Warriors").write("twin.txt", "Marro Warriors");
    sandbox
}

#[test]
fn a_tournament_ranks_armies_from_the_rows_side_and_says_which_order_is_open() {
    let sandbox = entrants();
    let found = sandbox.json("tournament s.toml weak.txt strong.txt twin.txt --games 40");
    let [top, second, third] = [0, 1, 2].map(|place| &found["standings"][place]);
    assert_eq!((&top["name"], &top["win"]["n"]), (&"strong".into(), &40.into()));
    assert!(top["matchups"][1]["win"]["low"].as_f64() > Some(0.5));
    assert_eq!(
        (top["not_settled_against"].get(0), &second["not_settled_against"][0]),
        (None, &third["name"])
    );
    let table = sandbox.read("reports/s-tournament/who-beats-whom.csv");
    let row: Vec<&str> = table.lines().nth(1).unwrap().split(',').collect();
    assert!(row[0] == "strong" && row[5].parse::<f64>().unwrap() > 0.5, "{table}");

    let words =
        found["pairings"][0]["replay"].as_array().unwrap()[1..].iter().map(|word| word.as_str().unwrap());
    assert!(sandbox.text(&shlex::try_join(words).unwrap()).contains("Player 2 wins"));
    assert!(sandbox.path("reports/s-tournament/replays/pairing-1.html").is_file());
}

#[test]
fn a_tournament_names_the_file_of_an_army_that_it_cannot_field() {
    let sandbox = entrants();
    sandbox.write("dear.txt", "Grimnak\nMimring").write("typo.txt", "Finn\nSyvaris the Unknown Elf x2");
    sandbox.refuses("tournament s.toml weak.txt dear.txt", &["dear.txt", "over its limit of 200"]);
    sandbox.refuses("tournament s.toml weak.txt typo.txt", &["typo.txt", "2"]);
    sandbox.refuses("tournament s.toml weak.txt weak.txt", &["two armies are called `weak`"]);
    sandbox.refuses("tournament s.toml weak.txt", &["2 to 32"]);
    sandbox.refuses("tournament pig weak.txt strong.txt", &["has no armies"]);
}

#[test]
fn a_report_takes_in_the_verdicts_for_drafted_and_best_armies() {
    let sandbox = Sandbox::new();
    let variants = "[[variant]]\nname = 'random'\n[[variant]]\nname = 'drafted'\nsetup.armies = 'draft'\n\
                    [[variant]]\nname = 'best'\nsetup.armies = 'best'\nsetup.search.games = 200";
    sandbox.write("armies.toml", format!("{STUDY}{variants}")).text("run armies.toml");
    sandbox.write("plain.toml", STUDY).text("run plain.toml");
    let report = sandbox.read("reports/plain/README.md");
    assert!(
        report.contains("with drafted armies") && report.contains("with the best armies found"),
        "{report}"
    );
    sandbox.text("run plain.toml --set setup.rounds=3");
    assert!(!sandbox.read("reports/plain/README.md").contains("drafted"));
}

#[test]
fn a_hero_is_priced_higher_beside_the_squad_that_bonds_with_him() {
    let pool = "pool = 'Knights of Weston, Sir Denrick, Izumi, Tarn, Carr, Dzu-Teh, Zettian, Ne-Gok-Sa'";
    let study =
        format!("game = 'heroscape'\ngames = 8000\nbots = 'heuristic'\n[setup]\npoints = [300, 300]\n{pool}");
    let sandbox = Sandbox::new();
    let prices = sandbox.write("s.toml", study).json("price s.toml --unit Denrick");
    let denrick = &prices["units"][0];
    assert_eq!(denrick["partners"][0], "Knights of Weston");
    assert!(denrick["in_company"]["mean"].as_f64() > denrick["fair"]["mean"].as_f64(), "{denrick}");
    assert!(sandbox.read("reports/s-price/README.md").contains("pool of 8 cards, on Frozen Souls"));
}

#[test]
fn a_replay_gives_ids_targets_and_paths_in_the_tournament_scenario() {
    let setup = "scenario = 'tournament'\narmies = ['Marcus, Roman Legionnaires', 'Q9, rats']";
    let sandbox = Sandbox::new();
    let replay = sandbox
        .write("s.toml", format!("game = 'heroscape'\n[setup]\n{setup}"))
        .json("replay s.toml --game 0");
    let events = replay["events"].as_array().unwrap();
    let attacks: Vec<&Value> = events.iter().filter(|event| event["attack_dice"].is_number()).collect();
    assert!(!attacks.is_empty());
    assert!(attacks.iter().all(|it| it["target_seat"] != it["seat"] && it["target_id"] != it["figure_id"]));
    let walks: Vec<&Value> = events.iter().filter(|event| event["way"] == "walk").collect();
    assert!(!walks.is_empty());
    for walk in walks {
        let end = walk["path"].as_array().and_then(|path| path.last()).unwrap_or_else(|| panic!("{walk}"));
        assert!(walk["to"].as_array().unwrap().contains(end), "{walk}");
    }
}
