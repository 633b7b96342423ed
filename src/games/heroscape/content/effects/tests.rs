use serde_json::json;

use super::*;
use crate::games::heroscape::content::{CLASSIC_CARDS, Units};

fn fault(rule: &str) -> String {
    Written::read("frostbite", &json!(rule)).unwrap_err().to_string()
}

#[test]
fn every_power_of_the_library_reads_and_reads_again_from_its_own_text() {
    let faults = LIBRARY.keys().filter_map(|name| Written::read(name, &json!(true)).err());
    assert_eq!(faults.map(|fault| fault.to_string()).collect::<Vec<_>>(), [""; 0]);
    for name in LIBRARY.keys() {
        let power = Written::read(name, &json!(true)).unwrap();
        assert_eq!(Written::read(name, &json!(power.text)).unwrap().rule, power.rule, "{name}");
        assert_eq!(Written::read(name, &power.value()).unwrap(), power);
    }
}

#[test]
fn every_word_of_the_library_fits_a_card_and_at_least_200_cards_are_whole() {
    let cards = Units::built_in().unwrap().cards;
    assert_eq!(cards.len(), CLASSIC_CARDS);
    check_traits(&cards, |_| true).unwrap();
    assert!(cards.iter().filter(|card| card.lacks().is_none()).count() >= 200);
}

#[test]
fn each_number_has_a_key_that_changes_it_and_its_text() {
    let rule = "after moving: roll 16+, give it attack +1 this turn, roll 5+, heal it 2";
    let power = Written::read("rage", &json!({ "rule": rule, "attack": -2, "roll2": 9 })).unwrap();
    assert_eq!(power.text, "after moving: roll 16+, give it attack -2 this turn, roll 9+, heal it 2");
    let keys: Vec<&str> = power.numbers.iter().map(|number| number.0.as_str()).collect();
    assert_eq!(keys, ["roll", "attack", "roll2", "heal"]);
    let stray = Written::read("rage", &json!({ "rule": rule, "atack": 2 })).unwrap_err();
    assert!(stray.to_string().contains("Did you mean `attack`?"));
}

#[test]
fn a_mistake_is_pointed_at() {
    for (rule, told) in [
        ("after wunding: heal it 1", "Did you mean `after wounding`?"),
        (
            "after wounding: give target move -2",
            "`this turn`, `this round` or `for good` is needed at the end",
        ),
        ("after moving: wound target 1", "there is no target at this point"),
        ("after moving: on 16+ heal it 1", "`on` has no roll to read"),
        ("attack +99", "`attack` cannot be 99"),
        ("if target is adjacent: move +1", "has no target or attack to depend on"),
        ("if it is engaged: flies", "built into a figure"),
        ("after moving: ignore the wounds", "no wounds to ignore"),
        ("attack +1 defense +1", "a comma or a full stop is needed at `defense +1`"),
        ("", "is needed at the end"),
    ] {
        assert!(fault(rule).contains(told) && fault(rule).contains("frostbite"), "{}", fault(rule));
    }
}
