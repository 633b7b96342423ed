//! Whole games.

use proptest::prelude::*;

use super::*;
use crate::games::conformance;
use crate::games::valhalla::rules::SHIELDS;

const OTHER_READINGS: [&str; 8] = [
    "rules.replace_warriors=true",
    "rules.reroll=one",
    "rules.ties=defender",
    "rules.defender_chooses=false",
    "rules.tactics_score=false",
    "rules.last_round=false",
    "rules.ragnarok=false",
    "rules.captured_shield_glory=3",
];

#[test]
fn conforms() {
    conformance::check::<Valhalla>(&["players=2"], &["random", "heuristic"], 10);
    conformance::check::<Valhalla>(&[BOTH], &["random", "greedy", "heuristic"], 10);
    conformance::check::<Valhalla>(
        &[&[BOTH, "players=6"], &OTHER_READINGS[..]].concat(),
        &["random", "heuristic"],
        10,
    );
}

fn assert_nothing_is_made_or_lost(game: &Valhalla, state: &State) {
    let (board, mut cards) = (&state.board, Vec::new());
    let players = &board.players[..game.players];
    cards.extend(
        [
            &state.deck[..],
            &state.removed,
            &state.drawn,
            &board.offer,
            &board.discards,
            board.heimdall.as_slice(),
        ]
        .concat(),
    );
    cards.extend(state.hands.iter().flat_map(|hand| hand.iter()));
    cards.extend(players.iter().flat_map(|player| player.squad.cards()));
    cards.extend(board.valhalla.iter().map(|entry| entry.1));
    cards.extend(
        board
            .battle
            .tactics
            .iter()
            .map(|tactic| tactic.1)
            .chain(board.battle.support.iter().map(|support| support.card)),
    );
    cards.sort_by_key(|card| card.index());
    assert_eq!(cards, game.cards.deck);
    assert_eq!(
        players.iter().map(|player| player.shields + player.captured).sum::<u8>(),
        SHIELDS * game.players as u8
    );
    for (seat, player) in Seat::all(game.players).zip(players) {
        let honoured =
            board.valhalla.iter().filter(|entry| entry.0 == seat).map(|entry| game.cards[entry.1].glory);
        let shields = [
            player.shields * game.rules.own_shield_glory,
            player.captured * game.rules.captured_shield_glory,
        ];
        assert_eq!(player.glory, honoured.chain(shields).map(i16::from).sum::<i16>());
        let hand = state.hand(seat);
        assert!(hand.iter().all(|card| hand.of(game.cards[*card].kind).contains(card)));
    }
}

pub(super) fn play_keeping_count(game: &Valhalla, name: &str, index: u64) {
    let (mut policy, mut chance) = (bot(game, name).unwrap(), Luck::of_game(2, index).stream([]));
    let mut state = game.start(Luck::of_game(1, index), &mut ());
    while state.board.stage != Stage::Over {
        let (seat, mut legal) = (state.board.deciding, Vec::new());
        assert_nothing_is_made_or_lost(game, &game.resample(&game.view(&state, seat), chance.luck()));
        game.legal_actions(&state, &mut legal);
        let choice = policy.choose(&Decision::new(game, &state, seat, &legal), &mut chance).unwrap();
        game.apply(&mut state, legal[choice], &mut ());
        assert_nothing_is_made_or_lost(game, &state);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]
    #[test]
    fn no_card_or_shield_is_ever_made_or_lost(
        players in 2..=6,
        expansions in prop::sample::select(&["expansions=[]", THOR, ASGARD, BOTH]),
        readings in prop::sample::subsequence(&OTHER_READINGS, 0..4),
        name in prop::sample::select(&["random", "heuristic"]),
        index: u64,
    ) {
        play_keeping_count(&game(&[&[&format!("players={players}"), expansions], &readings[..]].concat()), name, index);
    }
}

#[test]
fn a_deck_at_every_limit_plays() {
    let rows = "Titan,base,warrior,60,,same+same+same+same+same+same,50,50,strength +99,\n\
                Wraith,base,warrior,60,,axe,0,0,strength -99,\n\
                Seer,base,warrior,60,,bow+same+same,1,1,cover-one bow,\n\
                Armoury,base,tactic,100,,,,50,extra-die,\n\
                Raid,base,tactic,23,,,,1,steal,\n\
                Omen,base,tactic,23,,,,1,draw,";
    let game = super::sheets::game_with_rows(&[BOTH], rows).unwrap();
    assert_eq!(game.cards.deck.len(), 500);
    for index in 0..10 {
        ["random", "heuristic"].into_iter().for_each(|name| play_keeping_count(&game, name, index));
    }
}

#[test]
fn every_named_ruling_is_a_switch_that_changes_games() {
    let rulings = game(&[]).outline().rulings;
    let switches: Vec<_> = rulings.into_iter().filter_map(|ruling| ruling.switch).collect();
    let keys = serde_json::to_value(&game(&[]).rules).unwrap();
    let named: Vec<String> = keys.as_object().unwrap().keys().map(|key| format!("rules.{key}")).collect();
    assert_eq!(switches.iter().map(|switch| switch.0.clone()).collect::<Vec<_>>(), named);
    let variants: String =
        switches.iter().map(|(key, others)| format!("[[variant]]\nsetup.{key} = {}\n", others[0])).collect();
    let results = crate::testing::run(&format!(
        "game = 'valhalla'\ngames = 200\nbots = 'random'\n[[variant]]\n{variants}"
    ));
    for (index, key) in named.iter().enumerate() {
        assert_ne!(results.figures(index + 1).versus_baseline["glory.winner"].mean, 0.0, "{key}");
    }
}

#[test]
fn a_seat_sees_its_own_cards_and_no_others() {
    let position = Position::new(&[])
        .hand(1, &[AXE])
        .hand(2, &[SWORD])
        .deck(&[SPEAR, AXE_BOW, BOW_SHIELD])
        .squad(1, &[AXE])
        .act(Action::Draw);
    let seen = |number| position.game.view_json(&position.game.view(&position.state, seat(number)));
    let list =
        |names: &[&str]| serde_json::json!(names.iter().map(|name| position.card(name)).collect::<Vec<_>>());
    assert_eq!([&seen(1)["hand"], &seen(1)["drawn"]], [&list(&[AXE]), &list(&[SPEAR, AXE_BOW])]);
    assert_eq!([&seen(2)["hand"], &seen(2)["drawn"]], [&list(&[SWORD]), &list(&[])]);
    let view = position.game.view(&position.state, seat(1));
    let guess = |index| position.game.resample(&view, Luck::of_game(1, index)).hand(seat(2))[0];
    assert!((70..=130).contains(&(0..200).filter(|&index| guess(index) == position.card(SWORD)).count()));
}
