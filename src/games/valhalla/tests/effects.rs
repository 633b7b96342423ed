//! Effects as a designer writes them.

use proptest::prelude::*;

use super::sheets::game_with_rows;
use super::*;
use crate::games::valhalla::cards::{Ability, Kind, VOCABULARY};

fn clans() -> [String; 2] {
    ["wolf", "bear"].map(str::to_owned)
}

fn written(text: &str, kind: Kind) -> Result<String, String> {
    let ability = Ability::parse(text, kind, &clans()).map_err(|error| error.to_string())?;
    Ok(ability.written(kind, &clans()))
}

/// With a Wolf of one axe and strength 2, a tactic and a Thor card, which all have `ability`.
fn with(ability: &str) -> Position {
    let tactic = if ability.contains("before") { "none" } else { ability };
    let rows = format!(
        "Hero,base,warrior,1,wolf,axe,2,1,\"{ability}\",\nTrick,base,tactic,1,,,,1,\"{tactic}\",\n\
         Gift,base,thor,1,,,,2,\"{ability}\",fewer-or-equal"
    );
    Position { game: game_with_rows(&[], &rows).unwrap(), ..Position::new(&[]) }
}

fn duel(ability: &str, attacker: &str, defender: &str) -> Position {
    with(ability).squad(1, &[attacker]).squad(2, &[defender])
}

#[test]
fn every_example_reads_on_the_cards_that_it_names_and_reads_back_the_same() {
    for &(example, _, kinds, _) in VOCABULARY {
        for kind in Kind::ALL {
            let ability = Ability::parse(example, kind, &clans());
            assert_eq!(ability.is_ok(), kinds.contains(&kind), "{example} on {kind:?}: {ability:?}");
            if let Ok(text) = written(example, kind) {
                assert_eq!(Ability::parse(&text, kind, &clans()), ability, "{text}");
            }
        }
    }
}

#[test]
fn designers_spellings_mean_the_same() {
    for (typed, meant) in [
        ("+4 Strength when defending.", "strength +4 if defending"),
        ("If defending: strength +4, reroll", "strength +4 if defending, reroll if defending"),
        ("strength +4, reroll if defending", "strength +4, reroll if defending"),
        ("Opponent loses 1 die", "opponent -1 die"),
        ("enemy −2 strength", "opponent strength -2"),
        ("When activated, reroll for free", "reroll"),
        ("strength +1 if attacking and draw a card", "strength +1 if attacking, draw"),
        ("gain 2 glory if winning", "glory +2 if you win"),
        ("strength +3 if the opponent has a bear", "enemy bear +3"),
        ("draw if opponent has more shields", "draw if fewer shields than the opponent"),
        ("reroll unless 2 or more wolves", "reroll unless at least 2 wolf warriors"),
    ] {
        assert_eq!(written(typed, Kind::Tactic).as_deref(), Ok(meant));
    }
}

#[test]
fn a_phrase_that_is_not_understood_is_refused_at_its_word() {
    for (typed, word, cure) in [
        ("strength +4 if defnding", "at `defnding`", "Did you mean `defending`?"),
        ("strength +4, rerol", "at `rerol`", "Did you mean `reroll`?"),
        ("reroll 2 dice", "at `dice`", "The choices"),
        ("strength +2 if losing", "at `strength`", "`if behind`"),
        ("draw if 2 wolves", "at `2`", "`at least 2`"),
        ("glory +1 for each wolf at the end", "at `glory`", "`in valhalla`"),
        ("strength +1 for each", "stops too soon", "wolf"),
    ] {
        let error = written(typed, Kind::Tactic).unwrap_err();
        assert!(error.contains(word) && error.contains(cure), "{error}");
    }
}

#[test]
fn a_bonus_for_defending_counts_only_for_the_defender() {
    let bonus = "strength +4 if defending";
    assert_eq!(duel(bonus, "Hero", "Hero").attack(2).stop_on("axe").stop_on("axe").strengths(), [2, 6]);
    let both = duel(bonus, AXE, AXE).hand(1, &["Trick"]).hand(2, &["Trick"]).attack(2);
    assert_eq!(both.play("Trick").stop_on("axe").play("Trick").stop_on("axe").strengths(), [2, 6]);
}

#[test]
fn the_opponent_rolls_a_die_fewer_if_they_have_yet_to_roll() {
    let curse = "opponent -1 die";
    let by_tactic = duel(curse, AXE, AXE).hand(1, &["Trick"]).attack(2).play("Trick");
    assert_eq!((by_tactic.dice_rolled(), by_tactic.stop_on("axe").dice_rolled()), (6, 5));
    let by_warrior = duel(curse, "Hero", AXE).attack(2);
    assert_eq!(["axe", "bow"].map(|faces| by_warrior.clone().stop_on(faces).dice_rolled()), [5, 6]);
    assert_eq!(
        duel(curse, AXE, AXE).hand(3, &["Gift"]).attack(2).support("Gift", Role::Defender).dice_rolled(),
        5
    );
    assert_eq!(duel("opponent -2 dice before the battle", AXE, "Hero").attack(2).dice_rolled(), 4);
}

#[test]
fn a_defender_can_lower_the_total_that_the_attacker_has_made() {
    let by_warrior = duel("opponent strength -1", AXE, "Hero").attack(2).stop_on("axe").stop_on("axe");
    assert_eq!((by_warrior.strengths(), by_warrior.winner()), ([1, 2], Some(Role::Defender)));
    let by_attacker = duel("opponent strength -1", "Hero", AXE).attack(2).stop_on("axe").stop_on("axe");
    assert_eq!(by_attacker.strengths(), [2, 1]);
}

#[test]
fn a_warrior_gives_its_reroll_once_when_the_dice_show_its_symbols() {
    let mut position = duel("reroll", "Hero", AXE).attack(2).showing("bow bow");
    let side = &mut position.state.board.battle[Role::Attacker];
    (side.shown, side.aid.free_rerolls, side.aid.die_turns) = (Warriors::NONE, 0, 3);
    for (from, to, rerolls) in
        [(Face::Bow, Face::Spear, 0), (Face::Spear, Face::Axe, 1), (Face::Bow, Face::Axe, 1)]
    {
        position = position.act(Action::TurnDie { from, to });
        assert_eq!(position.state.board.battle[Role::Attacker].aid.free_rerolls, rerolls);
    }
}

#[test]
fn a_card_has_all_its_effects_and_its_costs() {
    let played =
        |ability| duel(ability, AXE, AXE).hand(1, &["Trick"]).attack(2).showing("axe x bow").play("Trick");
    let side = played("strength +4, reroll, -1 die").state.board.battle[Role::Attacker];
    assert_eq!((side.aid.strength, side.aid.free_rerolls, side.dice), (4, 1, dice("axe bow")));
    assert_eq!(played("cannot reroll").legal().len(), 1);
}

#[test]
fn counts_look_at_the_right_side_and_place() {
    for (ability, strength) in [
        ("strength +1 for each wolf", 2),
        ("strength +1 for each other wolf", 1),
        ("strength +1 for each enemy warrior", 1),
        ("strength +1 for each axe", 3),
        ("strength +1 for each shield symbol", 1),
        ("strength +1 for each shield", 4),
        ("strength +1 for each enemy shield", 3),
        ("strength +1 for each tactic in valhalla", 1),
        ("strength +1 if outnumbering and more shields", 1),
        ("strength +1 if outnumbering and ahead", 0),
        ("strength +1 unless alone", 1),
    ] {
        let mut position = with(ability).squad(1, &["Hero", BOW_SHIELD, AXE_AXE_SPEAR]).squad(2, &[AXE]);
        let trick = position.card("Trick");
        position.state.board.valhalla.extend([(seat(1), trick), (seat(2), trick)]);
        position.state.board[seat(2)].shields = 3;
        assert_eq!(position.attack(2).stop_on("axe").strengths()[0], 2 + strength, "{ability}");
    }
}

#[test]
fn winning_and_losing_have_their_own_effects() {
    let start = duel("glory +3 if you win, opponent discards 1 and draw 2 if you lose", "Hero", AXE_SWORD);
    let fought = |faces| start.clone().hand(2, &[SPEAR]).attack(2).stop_on("axe").stop_on(faces);
    let (won, lost) = (fought("x"), fought("axe sword"));
    assert_eq!((won.glory(1), won.in_hand(1).len(), won.in_hand(2).len()), (8 + 2 + 1 + 3, 0, 1));
    assert_eq!((lost.glory(1), lost.in_hand(1).len(), lost.discarded()), (8, 2, vec![SPEAR]));
}

#[test]
fn a_thor_cards_glory_goes_to_its_giver() {
    let given = duel("glory +3, draw", AXE, AXE).hand(3, &["Gift"]).attack(2).support("Gift", Role::Attacker);
    assert_eq!((given.glory(1), given.glory(3), given.in_hand(1).len()), (8, 11, 1));
}

#[test]
fn glory_at_the_end_needs_the_card_in_valhalla() {
    let mut position =
        with("glory +2 for each other wolf in valhalla at the end").deck(&[]).hand(2, &["Hero"]);
    let cards = ["Hero", BOW_SHIELD, BOW_SHIELD, AXE].map(|name| (seat(1), position.card(name)));
    position.state.board.valhalla.extend(cards);
    position.state.board.turns_left = Some(0);
    let over = position.idle_turn();
    assert_eq!((over.asks().1, over.glory(1), over.glory(2)), (Stage::Over, 12, 8));
}

#[test]
fn the_heuristic_keeps_a_tactic_for_what_it_does() {
    let rows = "Blunder,base,tactic,1,,,,1,strength -2,\nEagle,base,tactic,1,,,,0,strength +6,\n\
                Curse,base,tactic,1,,,,1,opponent -2 dice,\nBoon,base,tactic,1,,,,1,opponent +2 dice,";
    let start = Position { game: game_with_rows(&[], rows).unwrap(), ..Position::new(&[]) };
    for [worse, better] in [["Blunder", "Eagle"], ["Boon", "Curse"]] {
        let drawn = start.clone().deck(&[worse, better]).act(Action::Draw);
        assert_eq!(drawn.choice_of("heuristic"), Action::Keep { card: drawn.card(better) });
    }
}

#[test]
fn a_deck_of_every_example_plays_to_the_end() {
    let mut rows = Vec::new();
    for (index, &(example, _, kinds, _)) in VOCABULARY.iter().enumerate() {
        for kind in kinds {
            let cells = ["wolf,axe,2,1", ",,,1", ",,,2", ",,,"][*kind as usize];
            let requires = if *kind == Kind::Thor { "fewer-or-equal" } else { "" };
            rows.push(format!("{0} {index},base,{0},2,{cells},\"{example}\",{requires}", kind.name()));
        }
    }
    for (index, rows) in rows.chunks(60).enumerate() {
        let game = game_with_rows(&[ASGARD], &rows.join("\n")).unwrap();
        for (bot_name, number) in ["heuristic", "random"].into_iter().cycle().zip(0..40) {
            let mut position = Position { game: game.clone(), ..Position::new(&[]) };
            position.state = game.start(Luck::of_game(index as u64, number), &mut ());
            let (mut player, mut chance) =
                (bot(&game, bot_name).unwrap(), Luck::of_game(2, number).stream([0]));
            while position.asks().1 != Stage::Over {
                let legal = position.legal();
                let decision = Decision::new(&game, &position.state, position.state.board.deciding, &legal);
                let action = legal[player.choose(&decision, &mut chance).unwrap()];
                position = position.act(action);
            }
            let State { board, hands, deck, removed, .. } = &position.state;
            let held: usize =
                hands.iter().zip(&board.players).map(|(hand, own)| hand.len() + own.squad.len()).sum();
            let piles = deck.len() + removed.len() + board.discards.len() + board.valhalla.len();
            assert_eq!(held + piles + usize::from(board.heimdall.is_some()), game.cards.deck.len());
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]
    #[test]
    fn spliced_examples_are_refused_or_read_back_the_same(
        parts in prop::array::uniform2((prop::sample::select(VOCABULARY), 0..6usize)),
        kind in prop::sample::select(&Kind::ALL),
    ) {
        let [(first, keep), (second, skip)] = parts;
        let words: Vec<&str> = first.0.split(' ').take(keep).chain(second.0.split(' ').skip(skip)).collect();
        if let Ok(text) = written(&words.join(" "), kind) {
            prop_assert_eq!(written(&text, kind), Ok(text));
        }
    }
}
