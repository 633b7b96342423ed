//! Card sheets and the keys of a setup.

use proptest::prelude::*;

use super::*;
use crate::games::valhalla::cards::{Ability, CardSheet};
use crate::games::valhalla::setup::{Deck, game_with};
use crate::input::Source;

fn stand_in() -> String {
    crate::games::valhalla::setup::stand_in().text().unwrap()
}

fn read(text: impl AsRef<[u8]>) -> Result<CardSheet, String> {
    CardSheet::read_bytes(&Source::Disk("my.csv".into()), text.as_ref()).map_err(|error| error.to_string())
}

fn game_of(setup: &[&str], text: impl AsRef<[u8]>) -> Result<Valhalla, String> {
    game_of_sheets(setup, &[text.as_ref()])
}

fn game_of_sheets(setup: &[&str], sheets: &[&[u8]]) -> Result<Valhalla, String> {
    let files: Vec<_> = sheets.iter().map(|bytes| (Source::Disk("my.csv".into()), bytes.to_vec())).collect();
    let game = Deck::read("my.csv".into(), &files).and_then(|deck| game_with(&Settings::of(setup), deck));
    game.map_err(|error| error.to_string())
}

fn caveat(game: &Valhalla) -> String {
    game.outline().caveats.concat()
}

/// The stand-in deck with more rows, the first of which is row 136.
pub(super) fn game_with_rows(setup: &[&str], rows: &str) -> Result<Valhalla, String> {
    game_of(setup, format!("{}\n{rows}\n", stand_in().trim_end()))
}

fn refusal(setup: &[&str]) -> String {
    Valhalla::from_settings(&Settings::of(setup)).unwrap_err().to_string()
}

#[test]
fn a_designers_own_set_is_in_play_only_when_it_is_named() {
    let rows = "Loki's Liar,Loki's Trick,warrior,3,Frost Giant,bow + same,5,2,Ally Frost Giant +1 / +4,";
    assert_eq!(game_with_rows(&[], rows).unwrap().cards.deck.len(), 120);
    let game = game_with_rows(&["expansions=['lokis-trick']"], rows).unwrap();
    assert_eq!((game.cards.deck.len(), game.asgard), (123, false));
    let position = Position { game, ..Position::new(&[]) };
    let strength = |squad: &[&str]| {
        position.clone().squad(1, squad).squad(2, &[AXE]).attack(2).stop_on("bow axe").strengths()[0]
    };
    assert_eq!([strength(&["Loki's Liar"]), strength(&["Loki's Liar"; 2])], [5, 6]);
}

#[test]
fn sheets_of_new_cards_lie_over_the_built_in_deck_and_are_in_play() {
    let header = "name|set|kind|copies|clan|weapons|strength|glory|ability|requires";
    let first = crate::input::xlsx(&[(
        "Cards",
        &format!("{header}\nScout|Ravens|warrior|2|raven|bow|1|1|enemy bear +2"),
    )]);
    let second = format!("{header}\nOmen|Omens|tactic|3||||1|reroll against ravens|\n");
    let both = |setup: &[&str]| game_of_sheets(setup, &[&first, second.as_bytes()]).unwrap();
    assert_eq!(
        [&[][..], &["expansions=['omens']"], &[THOR]].map(|setup| both(setup).cards.deck.len()),
        [125, 123, 134]
    );
    assert!(
        caveat(&both(&[])).starts_with("Your own cards") && !caveat(&both(&[THOR])).contains("own cards")
    );

    let twin =
        |set: &str| game_of(&[], format!("{header}\nThor Draw (fewer)|{set}|thor|3||||2|draw 2|fewer\n"));
    assert_eq!(twin("Thor's Support").unwrap().cards.deck.len(), 120 + 14 + 2);
    assert!(twin("mine").unwrap_err().contains("also the name of a card in the set `thors-support`"));
}

#[test]
fn a_sheet_as_a_spreadsheet_saves_it_reads_like_the_clean_one() {
    let saved = format!("sep=;\r\nMy cards\r\n\r\n{}", stand_in().replace(',', " ; ").replace('\n', "\r\n"));
    let saved = saved
        .replace("warrior ; 1 ;", "Warrior ; 1,0 ;")
        .replace("axe+", "Axe + ")
        .replace("extra-die", "Extra die");
    let utf16: Vec<u8> = ["\u{feff}", &saved].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), Ok(read(stand_in()).unwrap()));
}

#[test]
fn every_ability_is_written_as_it_is_read() {
    let sheet = read(stand_in()).unwrap();
    for card in &sheet.cards {
        let written = card.design.ability.written(card.design.kind, &sheet.clans);
        assert_eq!(Ability::parse(&written, card.design.kind, &sheet.clans), Ok(card.design.ability));
        assert!(written == "none" || stand_in().contains(&format!(",{written},")), "{written}");
    }
}

#[test]
fn a_bad_sheet_is_refused_with_every_fault_by_row_and_column() {
    let faults = [
        ("A,base,warior,1,,axe,1,1,,", "kind", "Did you mean `warrior`?"),
        ("B,base,warrior,1,,axe+sord,1,1,,", "weapons", "Did you mean `sword`?"),
        ("C,base,warrior,1,,,1,1,,", "weapons", "0 weapon symbols"),
        ("D,base,warrior,1,,axe,2.5,1,,", "strength", "whole number"),
        ("E,base,warrior,-1,,axe,1,1,,", "copies", "whole number"),
        ("F,base,warrior,1,,axe,1,1,ally wolve +2/+5,", "ability", "Did you mean `wolf`?"),
        ("G,base,warrior,1,,axe,1,1,ally wolf +2,", "ability", "ally wolf +2/+5"),
        ("H,base,warrior,1,,axe,1,1,muster,", "ability", "a warrior card cannot"),
        ("I,base,tactic,1,,,,1,strength +2.5,", "ability", "strength +2"),
        ("J,base,tactic,1,,,2,1,reroll,", "strength", "no use for this cell"),
        ("K,base,tactic,1,,,,1,,", "ability", "`none`"),
        ("L,mine,thor,1,,,,2,draw,more", "requires", "fewer-or-equal"),
        ("M,mine,thor,1,,,,2,extra-die twice,fewer", "ability", "cannot read"),
        ("charge,base,tactic,1,,,,1,none,", "name", "also the name in row"),
    ];
    let error = game_with_rows(&[], &faults.map(|fault| fault.0).join("\n")).unwrap_err();
    let told: Vec<&str> = error.split("my.csv, ").skip(1).collect();
    assert_eq!(told.len(), faults.len(), "{error}");
    for (row, (told, (_, column, cure))) in (136..).zip(told.into_iter().zip(faults)) {
        assert!(told.starts_with(&format!("row {row}, column `{column}`")) && told.contains(cure), "{told}");
    }
}

#[test]
fn a_deck_that_is_too_large_or_too_small_is_refused() {
    assert!(
        game_with_rows(&[], "Horde,base,warrior,381,,axe,1,1,,")
            .unwrap_err()
            .contains("limits are 500 cards")
    );
    let rows: Vec<String> =
        (0..174).map(|index| format!("Horde {index},base,warrior,1,,axe,1,1,,")).collect();
    assert!(game_with_rows(&[], &rows.join("\n")).unwrap_err().contains("257 rows"));
    let small =
        |row: &str| game_of(&[], format!("name,set,kind,copies,weapons,strength,glory,ability\n{row}\n"));
    assert!(small("A,base,warrior,4,axe,1,1,").unwrap_err().contains("the draft turns up 5"));
    assert!(small("A,base,warrior,42,axe,1,1,").unwrap_err().contains("no deck is left"));
    assert!(!caveat(&small("A,base,warrior,43,axe,1,1,").unwrap()).contains("stand-in"));
}

#[test]
fn every_number_of_a_card_has_a_key() {
    let kinsman = ["copies=3", "strength=4", "glory=5", "bonus=6", "second_bonus=7"]
        .map(|set| format!("card.bear-kinsman-a.{set}"));
    let position = Position::new(
        &[&kinsman.each_ref().map(String::as_str)[..], &[THOR, "card.thor-plus-two-fewer.bonus=9"]].concat(),
    );
    let (cards, kinsman) = (&position.game.cards, position.card("Bear Kinsman A"));
    assert_eq!((cards.deck.len(), cards[kinsman].strength, cards[kinsman].glory), (136, 4, 5));
    assert_eq!(cards.ability(kinsman), "ally wolf +6/+7");
    assert_eq!(cards.ability(position.card("Thor Plus Two (fewer)")), "strength +9");
}

#[test]
fn one_key_gives_every_thor_card_the_same_bonus() {
    for (value, ability) in [("4", "strength +4"), ("none", "none"), ("extra-die", "extra-die")] {
        let position = Position::new(&[THOR, &format!("thor_bonus={value}")]);
        let of = |name| position.game.cards.ability(position.card(name));
        assert_eq!([of("Thor Draw (fewer)"), of("Charge")], [ability, "strength +2"]);
    }
}

#[test]
fn a_bad_setup_is_refused_with_its_cure() {
    assert!(refusal(&["players=7"]).contains("from 2 to 6"));
    assert!(refusal(&["expansions=['thor-support']"]).contains("Did you mean `thors-support`?"));
    assert!(refusal(&["rules.reroll=all"]).contains("any, one"));
    assert!(refusal(&["rules.cards_removed=[1, 2]"]).contains("a list of five"));
    assert!(refusal(&["rules.cards_removed=88"]).contains("no deck is left"));
    assert!(refusal(&["card.charge.bonus=100"]).contains("from -99 to 99"));
    assert!(refusal(&["thor_bonus=muster"]).contains("a thor card cannot"));
}

proptest! {
    #![proptest_config(crate::testing::seeded(48))]
    #[test]
    fn a_damaged_sheet_is_refused_or_plays_to_the_end(
        cut in 5_000..9_000usize,
        damage in prop::collection::vec((0..5_000usize, prop::sample::select(b"0129+-/ ,\"\nx\xFF")), 0..3),
    ) {
        let mut bytes = stand_in().into_bytes();
        damage.into_iter().for_each(|(index, byte)| bytes[index] = byte);
        bytes.truncate(cut);
        match game_of(&[], &bytes) {
            Ok(game) => super::whole::play_keeping_count(&game, "heuristic", 0),
            Err(error) => prop_assert!(error.contains("my.csv"), "{}", error),
        }
    }
}
