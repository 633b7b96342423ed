use proptest::prelude::*;

use super::*;

/// The cards by their first words, as in `Dzu-Teh x2, Raelin`, and the warnings.
fn read(text: &str) -> Result<(String, Vec<String>), String> {
    let units = Units::built_in().unwrap();
    let mut army = units.army_in(text, Some(&Place::new("army.txt"))).map_err(|error| error.to_string())?;
    army.warnings.retain(|warning| !warning.contains("it also fits"));
    let short = |(card, count): (&Card, usize)| {
        let word = card.name.split(' ').next().unwrap().to_owned();
        if count == 1 { word } else { format!("{word} x{count}") }
    };
    Ok((army.counts(&units).into_iter().map(short).collect::<Vec<_>>().join(", "), army.warnings))
}

/// Asserts that each list reads as `cards`, with a warning that holds `warned`, or with none.
#[track_caller]
fn all_read(cards: &str, warned: Option<&str>, lists: &[&str]) {
    let fits = |text: &&&str| match (read(text), warned) {
        (Ok((read, warnings)), None) => read == cards && warnings.is_empty(),
        (Ok((read, warnings)), Some(words)) => read == cards && warnings.iter().any(|w| w.contains(words)),
        (Err(_), _) => false,
    };
    let wrong: Vec<_> =
        lists.iter().filter(|text| !fits(text)).map(|text| format!("{text:?}: {:?}", read(text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn all_refused(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter(|(text, said)| !read(text).is_err_and(|error| error.contains(said)));
    let wrong: Vec<_> = wrong.map(|(text, _)| format!("{text:?}: {:?}", read(text))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[rustfmt::skip]
fn a_count_stands_before_or_after_its_card() {
    all_read("Dzu-Teh x2", None, &[
        "Dzu-Teh x2", "Dzu-Teh X 2", "Dzu-Teh ×2", "Dzu-Tehx2", "Dzu-Teh*2", "Dzu-Teh * 2", "Dzu-Teh (x2)",
        "Dzu-Teh (2x)", "Dzu-Teh (2)", "Dzu-Teh [2]", "Dzu-Teh 2", "Dzu-Teh 2x", "Dzu-Teh: 2", "Dzu-Teh - x2",
        "2x Dzu-Teh", "2 x Dzu-Teh", "2xDzu-Teh", "2× Dzu-Teh", "2*Dzu-Teh", "x2 Dzu-Teh", "2 Dzu-Teh", "(2) Dzu-Teh",
        "two Dzu-Tehs", "2 squads of Dzu-Teh", "Dzu-Teh (2 squads)", "a pair of Dzu-Teh Hunters", "Dzu-Teh, x2",
        "Dzu-Teh, Dzu-Teh", "Dzu-Teh\nDzu-Teh x1", "Dzu-Teh\nx2", "Dzu-Teh x2, Finn x0", "Dzu-Teh\t2.0",
        "* Dzu-Teh *2", "**Dzu-Teh** x2", "Dzu-Teh 75\nDzu-Teh 150", "Dzu-Teh x02", "2: Dzu-Teh", "150: Dzu-Teh x2",
    ]);
}

#[test]
#[rustfmt::skip]
fn points_and_figures_are_not_counts() {
    all_read("Dzu-Teh x2, Krav", None, &[
        "150 Dzu-Teh x2\n100 Krav\n250, 9 spaces", "150 2x Dzu-Teh\n100 1x Krav\n= 250",
        "Dzu-Teh x2 (150), Krav (100)", "Dzu-Teh x2 - 150 pts\nKrav - 100pts\n-----\n250 pts / 9 hexes",
        "Dzu-Teh 75 x 2\nKrav 100", "Dzu-Teh 2 x 75 = 150\nKrav 100 = 250", "75x2 Dzu-Teh\n100 Krav",
        "Dzu-Teh x2.....150\nKrav.....100\nTOTAL.....250", "Dzu-Teh x2 150 150\nKrav 100 250",
        "Dzu-Teh x2 150/150\nKrav 100/250\n250/500 points", "Dzu-Teh x2, 150, Krav, 100",
        "Dzu-Teh x2 + Krav = 250", "Dzu-Teh x2, Krav (250 points)", "Dzu-Teh x2, Krav, total 250",
        "Unit\tQty\tPoints\nDzu-Teh\t2\t150\nKrav\t1\t100\nTotal\t3\t250", "2\tDzu-Teh\t75\t150\n1\tKrav\t100\t100",
        "name,count,points\nDzu-Teh,2,150\nKrav,1,100", "Dzu-Teh x2\t150\t6\nKrav\t100\t3",
        "| Card | Points |\n|---|---|\n| Dzu-Teh x2 | 150 |\n| Krav | 100 |",
        "Dzu-Teh x2 [150 pts, 6 hexes]\nKrav [100 pts, 3 figures]\nPoints: 250\nHexes: 9\nCards: 3",
        "2x Dzu-Teh @ 75 each\nKrav @ 100", "Dzu-Teh x2\n150\nKrav\n100", "150 Dzu-Teh x2 100 Krav",
        "Dzu-Teh x2\nKrav\nTotal: 250 (limit 300)\n50 points left",
        "Dzu-Teh x2: 150p\nKrav: 100.00\nTotal points: 250 | Total figures: 9 | 3 cards",
    ]);
}

#[test]
#[rustfmt::skip]
fn bullets_numbering_separators_and_markup_change_nothing() {
    all_read("Raelin, Dzu-Teh, Krav", None, &[
        "1. Raelin\n2. Dzu-Teh\n3. Krav", "1) Raelin\n2) Dzu-Teh\n3) Krav", "#1 Raelin\n#2 Dzu-Teh\n#3 Krav",
        "1 Raelin\n2 Dzu-Teh\n3 Krav", "1 - Raelin\n2 - Dzu-Teh\n3 - Krav", "(1) Raelin\n(2) Dzu-Teh\n(3) Krav",
        "1. Raelin 2. Dzu-Teh 3. Krav", "1.Raelin\n2.Dzu-Teh\n3.Krav", "a) Raelin\nb) Dzu-Teh\nc) Krav",
        "- Raelin\n– Dzu‑Teh\n• Krav", "> * Raelin\n> * DZU—TEH\n> * krav", "o\tRaelin\no\tdzuteh\no\tKrav",
        "Raelin; Dzu Teh; Krav.", "Raelin + Dzu-Teh & Krav", "Raelin / Dzu-Teh / Krav", "Raelin|Dzu-Teh|Krav",
        "Raelin - Dzu-Teh - Krav", "Raelin\tDzu-Teh\tKrav", "Raelin Dzu-Teh Krav", "Raelin, Dzu-Teh, and the Krav",
        "Raelin w/ Dzu-Teh plus Krav", "\"Raelin\", \"Dzu-Teh\", \"Krav\"", "\u{feff}Raelin,\u{a0}Dzu\u{ad}Teh, Krav 🙂",
        "[list][*][b]Raelin[/b][*][color=red]Dzu-Teh[/color][*][url=http://a.example/b]Krav[/url][/list]",
        "<ul><li>Raelin</li><li>Dzu-Teh &amp; Krav</li></ul>", "[Raelin](https://a.example/1), _Dzu-Teh_, `Krav`",
        "I'm running Raelin, a squad of Dzu-Teh and the Krav", "Raelin, Dzu-Teh, Krav # Krav go first",
    ]);
    all_read("Raelin, Dzu-Teh x3", None, &["1. Raelin\n2. 3x Dzu-Teh", "1 Raelin\n2 Dzu-Teh x3", "Raelin 3x Dzu-Teh", "Raelin 3 Dzu-Teh", "Raelin/3x Dzu-Teh", "Raelin 80/3x Dzu-Teh 225"]);
}

#[test]
#[rustfmt::skip]
fn a_card_goes_by_its_short_names() {
    let cases: [(&str, &[&str]); 11] = [
        ("Deathwalker", &["DW9K", "dw 9000", "Death Walker 9000", "Deathwalker9000 140", "Deathwalker", "Deathwalker 9,000", "DW9Kx1"]),
        ("Raelin", &["Raelin RotV", "RotV Raelin", "Raelin (1.0)", "Raelin v1", "Raelin, the Kyrie Warrior (Rise of the Valkyrie)", "old Rae"]),
        ("Sgt.", &["Drake", "Sgt Drake", "Sergeant Drake", "Sgt. Drake Alexander [RotV]", "Drake 1.0 - 110"]),
        ("Finn", &["Finn, the Viking Champion", "Finn, Viking Champion", "Finn the Viking", "Finn (Viking Champion)"]),
        ("Ne-Gok-Sa", &["NGS", "Ne Gok Sa", "negoksa", "Ne-Gok", "Ne-Gok-Sa (NGS)"]),
        ("Tarn", &["Tarns", "Tarn Vikings", "Tarn Warriors", "TVW"]),
        ("Krav", &["KMA", "Krav Maga", "Krav Agents", "Kravs"]),
        ("Mimring", &["Mim", "Mimring the dragon", "Mimring (Utgar, unique hero)"]),
        ("Airborne", &["AE", "Airborne", "airborne elites"]),
        ("Zettian", &["Zettians", "Zetts", "Zettian Guard"]),
        ("Grimnak", &["Grim", "Grimnak (orc champion)"]),
    ];
    cases.into_iter().for_each(|(card, names)| all_read(card, None, names));
    let units = Units::built_in().unwrap();
    for (id, card) in (0..).zip(&units.cards).filter(|(_, card)| card.lacks().is_none()) {
        assert_eq!(units.card_named(&card.name), Ok(id), "{}", card.name);
    }
}

#[test]
#[rustfmt::skip]
fn titles_and_labels_are_passed_over() {
    all_read("Raelin, Krav", None, &[
        "My army:\n\nRaelin\nKrav", "Frozen Fury:\nRaelin\nKrav", "# Frozen Fury\nRaelin\nKrav", "Bob's 200 point army\nRaelin\nKrav",
        "Heroes:\nRaelin\nSquads:\nKrav", "Heroes: Raelin\nSquads: Krav", "Bob (180): Raelin, Krav", "Player 1: Raelin, Krav",
        "Frozen Fury\nRaelin\nKrav\nTotal: 180", "Krav and friends:\nRaelin\nKrav", "Army name: Frozen Fury\nRaelin\nKrav",
        "Krav army\nRaelin\nKrav",
    ]);
    all_read("Raelin, Krav", Some("passed over"), &[
        "Frozen Fury\n\nRaelin\nKrav", "Frozen Fury\n* Raelin\n* Krav", "Raelin's Raiders\n=====\nRaelin\nKrav",
        "Raelin\nKrav\nWhat do you think?", "Raelin (to protect Syvarris), Krav", "Raelin - keeps them alive\nKrav",
        "Raelin\nKrav (or Syvarris)", "Raelin\nKrav\n// Finn", "Raelin\nKrav\n~~Finn~~",
        "Raelin\nKrav\nI like the Krav for their range",
    ]);
}

#[test]
#[rustfmt::skip]
fn a_stated_figure_that_disagrees_is_a_warning() {
    all_read("Raelin, Krav", Some("190"), &[
        "Raelin\nKrav\nTotal: 190", "Raelin\nKrav\n190, 4 spaces", "Raelin + Krav = 190", "My army (190 pts):\nRaelin, Krav",
        "Raelin 190\nKrav", "Raelin, Krav, Total: 190", "Total 190\nRaelin\nKrav", "Raelin\nKrav\n190/200",
    ]);
    all_read("Raelin, Krav", Some("100"), &["Raelin\nKrav\nTotal: 100"]);
    all_read("Dzu-Teh x2", Some("read as x2"), &["Dzu-Teh 150", "Dzu-Teh\t150\t6", "Dzu-Teh (6 figures)"]);
    all_read("Raelin, Dzu-Teh", Some("450"), &["Raelin, Dzu-Teh (450 points)", "Raelin, Dzu-Teh, 450, 4"]);
    all_read("Raelin, Dzu-Teh", Some("read as x1"), &["Raelin 80 1\nDzu-Teh 75 3", "Raelin 80 1\nDzu-Teh 75 4"]);
    all_read("Tarn", Some("its figures"), &["4 Tarn Viking Warriors", "Tarn (4)"]);
    all_read("Raelin, Dzu-Teh x2", Some("read as counts"), &["1 Raelin\n2 Dzu-Teh"]);
}

#[test]
#[rustfmt::skip]
fn what_may_be_another_card_is_refused_with_the_candidates() {
    all_refused(&[
        ("Syvarris\nMimrign", "army.txt, line 2: unknown card `Mimrign`.\n  Did you mean Mimring?"),
        ("Syvaris", "Syvarris"), ("Ralein x1", "Raelin"), ("Thorgrin 80", "Thorgrim"),
        ("Viking", "Finn the Viking Champion or Tarn Viking Warriors or Thorgrim"), ("Agent", "Carr or Krav"), ("Warriors", "Marro"),
        ("Raelin\nZargos", "`Zargos`"), ("Zargos\nRaelin", "`Zargos`"), ("Zargos\n\nRaelin\n\nKrav", "`Zargos`"),
        ("Raelin, Major Q7", "`Major Q7`"), ("Zargos: 210\nRaelin: 80", "`Zargos`"), ("Raelin - Zargos", "`Zargos`"),
        ("Raelin\n3x Knights of Easton", "Knights of Easton"), ("Raelin and my Zargos", "Zargos"), ("Raelin Zargos", "Zargos"),
        ("* Zargos\n\n* Raelin\n* Krav", "Zargos"), ("Mimrign\n\nRaelin\nKrav", "Mimring"), ("My army: Zargos, Raelin", "Zargos"),
        ("My army: Zargos\nRaelin", "Zargos"), ("Marro Singers x3", "Marro Stingers"), ("Marro Samurai", "unknown"), ("Kozuka Samurai", "Kozuke"),
        ("Deathwalker 6000", "Deathwalker"), ("DW6K", "Deathwalker"), ("Raelin the Resolute", "Raelin the Kyrie"),
        ("Syvarris or Krav", "unknown"), ("Raelin vs Krav", "one army"), ("Raelin\nSideboard: Krav", "one army"),
        ("Raelin (AoA)", "`AoA` edition of Raelin"), ("SotM Finn", "SotM"), ("Drake 2.0", "`2.0`"), ("Raelin (2.0)", "`2.0`"),
        ("Finn - Swarm of the Marro", "Swarm of the Marro"), ("Raelin v2", "v2"), ("Finn (SotM sculpt)", "SotM"), ("Raelin, Raelin (SotM)", "unique"),
        ("Tor-Kul-Na", "for Trample Stomp"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_count_that_cannot_be_is_refused() {
    all_refused(&[
        ("Krav x2", "unique"), ("Finn, Finn the Viking Champion", "unique"), ("2 Zettian Guards", "unique"), ("Krav x3", "unique"),
        ("Finn (2)", "unique"), ("1 Raelin\n2 Finn", "unique"), ("2 Dzu-Teh x3", "two counts"), ("Dzu-Teh x1.5", "unknown"), ("Dzu-Teh x", "unknown"),
        ("Dzu-Teh x-1", "unknown"), ("Dzu-Teh x99999999999999999999", "limit"), ("Dzu-Teh x43", "limit"), ("Dzu-Teh x0", "no card"),
        ("", "no card"), ("Total: 500", "no card"), ("2x\nDzu-Teh", "no card"),
    ]);
}

#[test]
#[rustfmt::skip]
fn every_word_of_a_name_must_fit_the_card() {
    all_refused(&[
        ("Elites of Einar", "unknown card"), ("Utgar Guards", "unknown card"), ("Zettian Elite", "unknown card"),
        ("Mimring (TT)", "`TT` edition of Mimring"), ("RotV Dzu-Teh", "`RotV` edition"),
        ("Finn (XYZ)", "unknown edition `XYZ`"), ("Finn [Winter Box]", "unknown edition"), ("Finn (deluxe edition)", "unknown edition"),
    ]);
    all_read("Dzu-Teh, Syvarris", None, &["Dzu-Teh (TT), Syvarris (RotV)", "Dzu-Teh, Syvarris (Ullar)"]);
}

#[test]
fn only_a_close_card_is_suggested() {
    for far in ["Krallix", "Marrowind", "Tarantula", "Grimoire"] {
        assert!(!read(far).unwrap_err().contains("Did you mean"), "{far}");
    }
}

#[test]
fn a_list_copied_from_a_tournament_site_reads_as_its_cards() {
    let copy =
        "Spring Cup 2025\nRaelin\nKrav\n180 Points, 4 Figures (Drop 1), 4 Hexes\nFormat: Reverse the Whip";
    all_read("Raelin, Krav", None, &[copy]);
}

const PIECES: [&str; 24] = [
    "Dzu-Teh", "Finn", "Krav", "x", "2", "75", "1.", "0", ",", "\n", "(", ")", ":", " - ", " ", "*", "#",
    "/", "pts", "Total", "army", "[b]", "é", "\t",
];

proptest! {
    #![proptest_config(crate::testing::seeded(300))]
    #[test]
    fn any_text_gives_a_legal_army_or_a_placed_fault(
        pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..14),
        noise in ".{0,6}",
    ) {
        let text = pieces.concat() + &noise;
        match read(&text) {
            Ok((cards, _)) => prop_assert!(!cards.is_empty() && !cards.contains("Finn x") && !cards.contains("Krav x")),
            Err(error) => prop_assert!(error.starts_with("army.txt"), "{}", error),
        }
    }

    #[test]
    fn a_card_that_is_named_is_never_dropped_in_silence(
        around in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..10),
        at in 0..10usize,
    ) {
        let (before, after) = around.split_at(at.min(around.len()));
        if let Ok((cards, warnings)) = read(&format!("{} Syvarris {}", before.concat(), after.concat())) {
            prop_assert!(cards.contains("Syvarris") || !warnings.is_empty() || around.contains(&"0"));
        }
    }
}

#[test]
fn a_later_card_goes_by_its_players_name_and_takes_no_name_from_the_first_cards() {
    let units = Units::built_in().unwrap();
    let named =
        |text| units.army(text).map(|list| (units.card(list.cards[0]).name.clone(), list.warnings.len()));
    for (typed, name, warnings) in [
        ("Q9", "Major Q9", 0),
        ("4th Mass x3", "4th Massachusetts Line", 0),
        ("2x rats", "Deathreavers", 0),
        ("10th x2", "10th Regiment of Foot", 0),
        ("Stingers", "Marro Stingers", 0),
        ("Charos (Orm's Return)", "Charos", 0),
        ("Raelin (SotM)", "Raelin the Kyrie Warrior (SotM)", 0),
        ("Drake - Swarm of the Marro", "Sgt. Drake Alexander (SotM)", 0),
        ("Raelin (RotV)", "Raelin the Kyrie Warrior", 0),
        ("Raelin", "Raelin the Kyrie Warrior", 1),
        ("Marro", "Marro Warriors", 1),
        ("Deathwalker", "Deathwalker 9000", 1),
    ] {
        assert_eq!(named(typed), Ok((name.into(), warnings)), "{typed}");
    }
    for (id, card) in (0..).zip(&units.cards).filter(|(_, card)| card.lacks().is_none()) {
        let read = units.army(&card.name).map(|list| (list.cards, list.warnings));
        assert_eq!(read, Ok((vec![id], vec![])), "{}", card.name);
    }
}
