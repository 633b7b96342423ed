//! `norn cards`, and Valhalla's tables for analysts.

use crate::sandbox::Sandbox;

fn with_expansion() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "new.csv",
        "name,set,kind,copies,weapons,strength,glory,ability\nTitan,mine,warrior,1,axe,50,50,\n\
         Wall,mine,tactic,2,,,1,strength +4 if defending\n",
    );
    sandbox.write("s.toml", "game = 'valhalla'\ngames = 60\nbots = 'heuristic'\nsetup.cards = 'new.csv'");
    sandbox
}

#[test]
fn a_designers_cards_are_ranked_alike_on_any_number_of_threads() {
    let sandbox = with_expansion();
    let found = sandbox.json("cards s.toml --own --remedies 0 --threads 1 --out one");
    let cards = found["variants"][0]["cards"].as_array().unwrap();
    assert_eq!(
        (cards.len(), &cards[0]["name"], &cards[0]["verdict"]),
        (2, &"Titan".into(), &"too-strong".into())
    );
    assert!(cards[0]["swing"]["low"].as_f64().unwrap() > 0.1);
    assert!(
        sandbox.text("cards s.toml --own --remedies 0 --threads 2 --out two").contains("Too strong: Titan")
    );
    assert_eq!(sandbox.read("one/cards.json"), sandbox.read("two/cards.json"));
}

#[test]
fn cards_that_are_not_there_are_refused() {
    let sandbox = with_expansion();
    sandbox.refuses("cards pig", &["no deck"]);
    sandbox.refuses("cards thors-support --own", &["card of your own"]);
    sandbox.refuses("cards s.toml --only Titen", &["Did you mean `Titan`?"]);
}

#[test]
fn the_records_of_players_and_cards_can_split_a_report() {
    let sandbox = with_expansion();
    sandbox.exits(0, "run s.toml --games 8 --records --out out");
    assert!(sandbox.text("report out --by card").contains("Wall"));
    assert!(sandbox.text("report out --by players.winner").contains("final_glory"));
}
