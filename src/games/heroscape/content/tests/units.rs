use proptest::prelude::*;

use super::super::catalogue::POWERS;
use super::super::*;
use crate::input::Source;

const TOML: &str = r#"
[[unit]]
name = "Frost Wyrm"
species = "dragon"
size = "huge"
height = 9
life = 5
move = 6
range = 1
attack = 4
defense = 3
points = 160
powers.flying = true
powers.fire-line = { dice = 5 }
powers.chomp.roll = 18
"#;
const HEADER: &str = "name,species,size,height,life,move,range,attack,defense,points,powers\n";
const ROW: &str = "Frost Wyrm,dragon,huge,9,5,6,1,4,3,160,flying; fire-line dice=5; chomp roll=18\n";

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Card>, String> {
    let units = Units::from_bytes(&Source::Disk(name.into()), bytes.as_ref());
    units.map(|units| units.cards).map_err(|error| error.to_string())
}

fn with_powers(cell: &str) -> Result<Powers, String> {
    read("u.csv", format!("{HEADER}A,,,5,1,5,1,3,3,50,\"{cell}\"\n")).map(|cards| cards[0].powers.clone())
}

#[test]
fn a_card_reads_the_same_from_toml_and_from_any_sheet() {
    let cards = read("u.toml", TOML).unwrap();
    assert_eq!(cards[0].powers.fire_line, Some(powers::RangedDice { range: 8, dice: 5 }));
    assert_eq!((cards[0].kind, cards[0].unique, cards[0].figures, cards[0].moves), (Kind::Hero, true, 1, 6));
    let printed = "My units\r\n\r\nPOINTS;Name;Type;Species;Size;Life;Move;Range;Attack;Defense;Powers;Notes\r\n\
                   160,0;Frost Wyrm;Unique Hero;Dragon;Huge 9;5;6;1;4;3;Flying, Fire Line Special Attack (dice 5), Chomp 18;ok\r\n";
    assert_eq!(read("u.csv", [HEADER, ROW].concat()).as_ref(), Ok(&cards));
    assert_eq!(read("u.csv", printed).as_ref(), Ok(&cards));
}

#[test]
fn the_sheet_that_new_writes_holds_the_built_in_cards() {
    let cards = Units::built_in().unwrap().cards;
    let cards: Vec<_> = cards.into_iter().map(|card| Card { origin: Default::default(), ..card }).collect();
    assert_eq!(read("u.csv", unit_sheet::write(&cards)), Ok(cards));
}

#[test]
fn every_power_can_be_given_by_name_and_some_built_in_card_has_it() {
    let (cards, all) = (Units::built_in().unwrap().cards, serde_json::json!(Powers::default()));
    assert_eq!(POWERS.len(), all.as_object().unwrap().len());
    for power in &POWERS {
        let whom = if power.name == "enhancement" { " species=dzu-teh class=hunters" } else { "" };
        let held = with_powers(&format!("{}{whom}", power.name)).unwrap().held();
        assert_eq!(held.keys().collect::<Vec<_>>(), [power.name]);
        let printed = |card: &Card| {
            card.powers.held().get(power.name).is_some_and(|own| !whom.is_empty() || *own == power.printed())
        };
        assert!(cards.iter().any(printed), "{}", power.name);
    }
}

#[test]
fn a_power_that_cannot_be_read_for_sure_is_refused() {
    let cases = [
        ("flyng", "Did you mean `flying`?"),
        ("flying; lava spit 3", "unknown power `lava spit`"),
        ("explosion 3", "no place for the number 3"),
        ("explosion dice=-3", "from 1 to 20"),
        ("explosion dice=2.5", "from 1 to 20"),
        ("explosion dice=2 dice=3", "unknown power"),
        ("chomp roll=21", "from 1 to 20"),
        ("enhancement attack=1", "whom it helps"),
        ("flying, flying", "twice"),
    ];
    for (cell, said) in cases {
        assert!(
            with_powers(cell).is_err_and(|error| error.contains(said)),
            "{cell}: {:?}",
            with_powers(cell)
        );
    }
}

#[test]
fn every_fault_of_a_unit_file_is_listed_with_its_place() {
    let error =
        read("u.toml", TOML.replace("life = 5", "lief = 5").replace("move = 6", "move = 31")).unwrap_err();
    let said =
        ["line 7: a card has no `lief`", "line 2: the card has no `life`", "line 8: `move` cannot be 31"];
    assert!(said.iter().all(|words| error.contains(words)), "{error}");
    let error = read("u.csv", [HEADER, ROW, ROW, "B,,vast,5,0,5,1,many,3,50,\n"].concat()).unwrap_err();
    let said = [
        "row 3, column `name`: two cards",
        "row 4, column `size`",
        "row 4, column `life`",
        "row 4, column `attack`",
    ];
    assert!(said.iter().all(|words| error.contains(words)), "{error}");
}

#[test]
fn an_army_list_names_a_users_card_as_it_does_norns() {
    let mut units = Units::built_in().unwrap();
    let sheet =
        [HEADER, ROW, &ROW.replace("Frost Wyrm", "Finn"), &ROW.replace("Frost Wyrm", "Ice Army 2")].concat();
    units.add(Units::from_bytes(&Source::Disk("u.csv".into()), sheet.as_bytes()).unwrap()).unwrap();
    assert_eq!(units.army("wyrm, Finn, Ice Army 2").unwrap().cards, [208, 209, 210]);
    assert_eq!(units.card(units.card_named("Finn the Viking").unwrap()).points, 80);
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]
    #[test]
    fn a_damaged_unit_file_gives_cards_within_the_limits_or_a_placed_fault(
        is_sheet: bool,
        cut in any::<prop::sample::Index>(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 0..3),
    ) {
        let mut bytes = if is_sheet { [HEADER, ROW].concat() } else { TOML.into() }.into_bytes();
        if damage.is_empty() {
            bytes.truncate(cut.index(bytes.len()));
        }
        damage.into_iter().for_each(|(index, byte)| *index.get_mut(&mut bytes) = byte);
        match read("u", bytes) {
            Err(error) => prop_assert!(error.starts_with("u:") || error.starts_with("u,"), "{}", error),
            Ok(cards) => prop_assert!(cards.iter().all(|card| (1..=MAX_STAT).contains(&card.life)
                && card.attack <= MAX_DICE
                && card.powers.chomp.is_none_or(|chomp| (1..=20).contains(&chomp.roll)))),
        }
    }
}
