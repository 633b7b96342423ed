//! The sheet of Warriors of Asgard: the four covering abilities.

use proptest::prelude::*;

use super::*;
use crate::games::valhalla::cards::{Cards, Kind};
use crate::games::valhalla::need::Cover;

/// Each acts on axes. The first two show a sword, and the others a sword and a spear.
const GUIDE: &str = "Asgard Axe Guide";
const SEER: &str = "Asgard Axe Seer";
const SMITH: &str = "Asgard Axe Smith";
const HERALD: &str = "Asgard Axe Herald";

fn activates_all(squad: &[&str], faces: &str) -> bool {
    battle(&[ASGARD], squad, &[AXE]).showing(faces).activations()[0].len() == squad.len()
}

#[test]
fn cover_one_lets_any_weapon_but_no_x_cover_one_symbol_on_one_other_warrior() {
    assert!(
        activates_all(&[GUIDE, AXE], "sword bow")
            && activates_all(&[GUIDE, AXE_AXE_SPEAR], "sword axe bow spear")
    );
    assert!(!activates_all(&[GUIDE, AXE], "sword x") && !activates_all(&[GUIDE, AXE], "sword"));
    assert!(
        !activates_all(&[GUIDE, AXE, AXE], "sword bow bow")
            && !activates_all(&[GUIDE, AXE_AXE_SPEAR], "sword bow bow spear")
    );
}

#[test]
fn cover_x_lets_an_x_cover_the_symbol_on_all_other_warriors() {
    assert!(
        activates_all(&[SEER, AXE, AXE_AXE_SPEAR], "sword x x x spear")
            && activates_all(&[SEER, AXE, AXE], "sword x axe")
    );
    assert!(!activates_all(&[SEER, AXE], "sword bow") && !activates_all(&[SEER, AXE, AXE], "sword x"));
}

#[test]
fn cover_any_lets_any_weapons_but_no_x_cover_the_symbol_on_all_other_warriors() {
    assert!(activates_all(&[SMITH, AXE, AXE_AXE_SPEAR], "sword spear bow shield sword spear"));
    assert!(!activates_all(&[SMITH, AXE], "sword spear x") && !activates_all(&[SMITH, AXE], "sword spear"));
}

#[test]
fn cover_free_counts_the_symbol_as_covered_and_can_activate_a_warrior_without_dice() {
    assert!(
        activates_all(&[HERALD, AXE, AXE], "sword spear")
            && activates_all(&[HERALD, AXE_AXE_SPEAR], "sword spear spear")
    );
    assert!(!activates_all(&[HERALD, AXE_AXE_SPEAR], "sword spear x"));
}

#[test]
fn an_ability_acts_only_on_the_symbol_shown() {
    for (helper, faces) in
        [(GUIDE, "sword bow"), (SEER, "sword x"), (SMITH, "sword spear bow"), (HERALD, "sword spear")]
    {
        assert!(activates_all(&[helper, AXE], faces) && !activates_all(&[helper, SPEAR], faces), "{helper}");
    }
    assert!(!activates_all(&[HERALD, "Young Giant"], "sword spear"));
}

#[test]
fn a_warrior_of_asgard_helps_only_once_it_is_activated() {
    assert_eq!(battle(&[ASGARD], &[HERALD, AXE], &[AXE]).showing("sword x").activations(), [[0; 0]]);
}

#[test]
fn it_may_help_another_of_asgard_but_two_cannot_activate_each_other() {
    // The second shows a shield and an axe, and frees bows. The third shows a spear and a bow, and frees swords.
    let squad = [HERALD, "Asgard Bow Herald", "Asgard Sword Herald"];
    assert!(activates_all(&squad, "sword spear shield spear"));
    assert!(!activates_all(&squad, "spear shield spear"));
}

#[test]
fn abilities_on_one_symbol_combine() {
    assert!(activates_all(&[GUIDE, SEER, AXE, AXE], "sword sword bow x"));
    assert!(activates_all(&[GUIDE, SEER, AXE, AXE], "sword sword x x"));
    assert!(!activates_all(&[GUIDE, SEER, AXE, AXE], "sword sword bow bow"));
    assert!(activates_all(&[GUIDE, GUIDE, AXE, AXE], "sword sword bow bow"));
}

#[test]
fn heimdall_points_an_ability_at_another_symbol_in_place_of_its_own_with_the_same_effect() {
    let with_choice = |squad: &[&str], faces, holder| {
        let position =
            Position::new(&[ASGARD]).squad(1, squad).squad(2, &[AXE]).heimdall("Choose Symbol", holder);
        position.attack(2).showing(faces).activations()
    };
    assert_eq!(with_choice(&[HERALD, AXE, SPEAR], "sword spear", 1), [[0, 1], [0, 2]]);
    assert_eq!(with_choice(&[SEER, SPEAR], "sword x", 1), [[0, 1]]);
    assert_eq!(with_choice(&[SEER, SPEAR], "sword bow", 1), [[0]]);
    assert_eq!(with_choice(&[SEER, SPEAR], "sword x", 2), [[0]]);
}

/// The rule in its plainest form: tries every order of warriors, and every die on every symbol.
struct Plain<'a> {
    cards: &'a Cards,
    chooses_symbol: bool,
}

impl Plain<'_> {
    fn activates(&self, waiting: &[Card], dice: Dice, covers: &[(Cover, Face)]) -> bool {
        let next = |index: usize| {
            let (weapons, rest) =
                (self.cards[waiting[index]].weapons, [&waiting[..index], &waiting[index + 1..]].concat());
            let symbols: Vec<Face> = weapons.exact.faces().collect();
            let groups = Face::WEAPONS.map(|weapon| Dice::of(weapon, weapons.dice() - weapons.exact.count()));
            let groups = &groups[..if weapons.is_plain() { 1 } else { 5 }];
            groups.iter().any(|&group| {
                dice.contains(group) && self.covers(&symbols, (waiting[index], &rest), dice - group, covers)
            })
        };
        waiting.is_empty() || (0..waiting.len()).any(next)
    }

    fn covers(&self, symbols: &[Face], then: (Card, &[Card]), dice: Dice, covers: &[(Cover, Face)]) -> bool {
        let Some((&symbol, others)) = symbols.split_first() else {
            let Some((cover, printed)) = self.cards[then.0].ability.cover() else {
                return self.activates(then.1, dice, covers);
            };
            let mut choices =
                Face::WEAPONS.into_iter().filter(|&weapon| self.chooses_symbol || weapon == printed);
            return choices
                .any(|weapon| self.activates(then.1, dice, &[covers, &[(cover, weapon)]].concat()));
        };
        let has = |cover| covers.iter().position(|&own| own == (cover, symbol));
        if has(Cover::Free).is_some() {
            return self.covers(others, then, dice, covers);
        }
        Face::ALL.into_iter().filter(|&face| dice.showing(face) > 0).any(|face| {
            let left = dice - Dice::one(face);
            if face == symbol || has(if face == Face::X { Cover::X } else { Cover::Any }).is_some() {
                return self.covers(others, then, left, covers);
            }
            let one = has(Cover::One).filter(|_| face != Face::X);
            one.is_some_and(|spent| {
                self.covers(others, then, left, &[&covers[..spent], &covers[spent + 1..]].concat())
            })
        })
    }
}

#[test]
fn the_fast_assignment_of_dice_agrees_with_trying_everything() {
    let cards = game(&[ASGARD]).cards;
    let warriors: Vec<Card> = cards.of_kind(Kind::Warrior).collect();
    let odd = warriors.iter().filter(|&&card| cards[card].clan.bit() == 0).copied();
    let any_warrior =
        prop_oneof![prop::sample::select(odd.collect::<Vec<_>>()), prop::sample::select(warriors)];
    let any_roll = prop::collection::vec(prop::sample::select(&Face::ALL), 1..=8);
    proptest!(crate::testing::seeded(3_000), |(members in prop::collection::vec(any_warrior, 1..=5), faces in any_roll, chooses_symbol: bool)| {
        let (mut squad, dice, plain) = (Squad::default(), Dice::from_iter(faces), Plain { cards: &cards, chooses_symbol });
        members.iter().for_each(|&card| squad.add(card, &cards));
        let is_met = |some: &Warriors| plain.activates(&some.places().map(|place| members[place]).collect::<Vec<_>>(), dice, &[]);
        let met: Vec<Warriors> = squad.all().selections().filter(is_met).collect();
        let is_largest = |some: &&Warriors| met.iter().all(|other| other == *some || other.0 & some.0 != some.0);
        let largest: Vec<Warriors> = met.iter().filter(is_largest).copied().collect();
        prop_assert_eq!(squad.activations(&cards, dice, chooses_symbol).collect::<Vec<_>>(), largest);
    });
}

#[test]
fn a_replay_says_which_die_covers_which_symbol() {
    let squad = [AXE_BOW, "Young Giant", "Asgard Axe Seer"];
    let stopped = battle(&[ASGARD], &squad, &[AXE]).showing("sword x bow spear spear");
    let mut state = stopped.state.clone();
    state.board.battle[Role::Attacker].activated = Warriors(0b111);
    let told = stopped.game.tell(&state, Event::Activated).unwrap().text;
    assert!(
        told.ends_with(
            "for axe, bow on Bear Raider C; spear, spear on Young Giant; sword on Asgard Axe Seer."
        ),
        "{told}"
    );
}

#[test]
fn every_activation_that_the_rules_allow_can_be_told() {
    let start = Position::new(&[ASGARD]).squad(2, &[AXE]);
    let cards = &start.game.cards;
    let warriors: Vec<&str> = cards.of_kind(Kind::Warrior).map(|card| cards.name(card)).skip(66).collect();
    let mut chance = Luck::of_game(3, 0).stream([0]);
    for round in 0..300 {
        let squad = [(); 4].map(|()| warriors[chance.below(warriors.len())]);
        let mut position = start.clone().squad(1, &squad).attack(2);
        let side = &mut position.state.board.battle[Role::Attacker];
        (side.dice, side.aid.chooses_symbol) = (Dice::roll(6, &mut chance), round % 2 == 0);
        for warriors in position.game.activations(&position.state.board, Role::Attacker) {
            position.state.board.battle[Role::Attacker].activated = warriors;
            let symbols: u8 =
                warriors.places().map(|place| cards[position.card(squad[place])].weapons.dice()).sum();
            let told = position.game.tell(&position.state, Event::Activated).unwrap();
            assert_eq!(told.details["covered"].as_array().unwrap().len(), usize::from(symbols));
        }
    }
}
