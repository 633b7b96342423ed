use super::super::{prepare, tune::Tuning};
use super::*;

const HEADER: &str = "name,set,kind,copies,clan,weapons,strength,glory,ability";

/// A study of short games between two players, with a deck of these rows alone.
fn study(rows: &str, keys: &str) -> (Plan, Session, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let sheet = folder.path().join("cards.csv");
    std::fs::write(&sheet, format!("{HEADER}\n{rows}\n")).unwrap();
    let setup = format!("setup = {{ players = 2, cards = '{}', rules.cards_removed = 0 }}", sheet.display());
    let (plan, session) = prepare(&format!("game = 'valhalla'\nbots = 'heuristic'\n{setup}\n{keys}"));
    (plan, session, folder)
}

fn report(rows: &str, keys: &str, only: &[&str], remedies: usize) -> CardReport {
    let (plan, mut session, _folder) = study(rows, keys);
    let request = Request { own: false, only: only.iter().map(|&name| name.into()).collect(), remedies };
    CardTest::new(&plan, &request).unwrap().run(&mut session).unwrap()
}

fn card<'a>(deck: &'a RankedDeck, name: &str) -> &'a RankedCard {
    deck.cards.iter().find(|card| card.name == name).unwrap()
}

const DECK: &str = "Plain,base,warrior,10,wolf,axe,2,2,\nOther,base,warrior,10,bear,bow,2,2,\n\
                    Twin,base,warrior,1,wolf,axe,2,2,\nStrong,base,warrior,1,wolf,axe,20,2,\n\
                    Famous,base,warrior,1,wolf,axe,2,20,\nBlunder,base,tactic,1,,,,0,strength -2";

#[test]
fn a_copy_has_its_originals_swing_and_a_better_card_has_more() {
    let found = report(DECK, "games = 400", &[], 0);
    let deck = &found.variants[0];
    let [plain, twin, strong, famous, blunder] =
        ["Plain", "Twin", "Strong", "Famous", "Blunder"].map(|name| card(deck, name));
    assert!((plain.swing.mean - twin.swing.mean).abs() < 0.02, "{plain:?} {twin:?}");
    assert!(strong.swing.low > plain.swing.high && famous.swing.low > plain.swing.high, "{deck:#?}");
    assert_eq!((&*deck.cards[0].name, famous.verdict), ("Famous", CardVerdict::TooStrong));
    assert!(blunder.dead && !plain.dead);
    let share = |what: &str| famous.uses[what].unwrap().mean;
    assert!((share("kept") + share("thrown_away") - 1.0).abs() < 1e-9 && share("scored") <= share("played"));
}

#[test]
fn the_swings_of_cards_tested_apart_average_nothing_over_the_deck() {
    let parts = [("wolf", 1), ("bear", 2), ("tactic", 3)];
    let parts = parts.map(|(group, seed)| report(DECK, &format!("games = 300\nseed = {seed}"), &[group], 0));
    let sets =
        parts.iter().map(|part| part.variants[0].groups.iter().find(|group| group.by == "set").unwrap());
    let (total, reach) = sets.fold((0.0, 0.0f64), |(total, reach), Group { copies, swing, .. }| {
        (total + f64::from(*copies) * swing.mean, reach.hypot(f64::from(*copies) * (swing.high - swing.mean)))
    });
    assert!(total.abs() < reach && reach / 24.0 < 0.05, "{total} ± {reach}");
}

#[test]
fn a_deck_of_equal_cards_is_seldom_flagged() {
    let rows = ["axe", "sword", "spear", "bow"]
        .map(|weapon| format!("{weapon},base,warrior,6,,{weapon},2,2,"))
        .join("\n");
    let is_flagged = |seed: &u32| {
        let found = report(&rows, &format!("games = 30\nseed = {seed}\nfair.card_swing = 0.001"), &[], 0);
        found.variants[0].cards.iter().any(|card| card.verdict.is_flag())
    };
    assert!((1..=20).filter(is_flagged).count() <= 1);
}

#[test]
fn a_flag_needs_a_swing_that_matters_and_that_stands_among_all_the_cards() {
    let verdict =
        |mean, reach, cards| CardVerdict::of(Estimate::around(mean, reach, (-1.0, 1.0), 99), 0.02, cards);
    assert_eq!(
        [verdict(0.03, 0.025, 1), verdict(-0.03, 0.01, 99)],
        [CardVerdict::TooStrong, CardVerdict::TooWeak]
    );
    assert_eq!(
        [verdict(0.03, 0.025, 99), verdict(0.015, 0.001, 1)],
        [CardVerdict::Unknown, CardVerdict::Fine]
    );
}

#[test]
fn a_changed_card_is_compared_with_its_first_version_and_a_flagged_one_gets_new_numbers() {
    let keys = "games = 200\nfair.card_swing = 0.08\n[[variant]]\n[[variant]]\nname = 'v2'\nsetup.card.famous.glory = 1";
    let found = report(DECK, keys, &["Famous", "Twin"], 1);
    let change = card(&found.variants[1], "Famous").change.as_ref().unwrap();
    assert!(change.was.contains("glory 20") && change.difference.high < 0.0, "{change:?}");
    assert!(card(&found.variants[1], "Twin").change.is_none());
    let remedy = card(&found.variants[0], "Famous").remedy.as_ref().unwrap();
    assert!(
        remedy.in_line && remedy.numbers.iter().any(|new| new.name == "glory" && new.to < 8),
        "{remedy:?}"
    );
}

#[test]
fn tune_can_aim_at_a_cards_swing() {
    let (plan, mut session, _folder) = study(DECK, "games = 150");
    let tuning =
        Tuning::new(&plan, &["setup.card.famous.glory=0..20".into()], &["card.famous.swing=0".into()]);
    let best = tuning.unwrap().run(&mut session).unwrap().keys[0].best.as_i64().unwrap();
    assert!(best < 8, "{best}");
}
