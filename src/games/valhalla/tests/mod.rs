mod asgard;
mod base;
mod battle;
mod bots;
mod effects;
mod expert;
mod heimdall;
mod odds;
mod sheets;
mod swings;
mod thor;
mod whole;

use super::cards::Card;
use super::dice::{Dice, Face};
use super::rules::{Action, Event, Role, Stage, State, Valhalla};
use super::squad::{Squad, Warriors};
use crate::engine::{Decision, Game, Luck, Observer, Seat};
use crate::games::Playable;
use crate::games::bot_maker::bot;
use crate::input::Settings;

const THOR: &str = "expansions=['thors-support']";
const ASGARD: &str = "expansions=['warriors-of-asgard']";
const BOTH: &str = "expansions=['thors-support', 'warriors-of-asgard']";

/// One symbol, strength 2, glory 1.
const AXE: &str = "Bear Thrall A";
const SWORD: &str = "Bear Thrall B";
const SPEAR: &str = "Bear Thrall C";
/// Two symbols, strength 4, glory 2.
const AXE_SWORD: &str = "Bear Raider A";
const AXE_BOW: &str = "Bear Raider C";
const BOW_SHIELD: &str = "Wolf Raider B";
/// Three symbols, strength 6, glory 3.
const AXE_SWORD_SPEAR: &str = "Bear Huscarl A";
/// Strength 7, glory 4.
const AXE_AXE_SPEAR: &str = "Bear Berserker A";
/// What the deck of a [`Position`] is made of.
const FILLER: &str = "Stag Huscarl D";

fn game(setup: &[&str]) -> Valhalla {
    Valhalla::from_settings(&Settings::of(setup)).unwrap_or_else(|error| panic!("{error}"))
}

/// Counted from 1, as the rulebook would.
fn seat(number: usize) -> Seat {
    Seat::new(number - 1)
}

fn dice(faces: &str) -> Dice {
    faces.split_whitespace().map(|name| Face::weapon(name).unwrap_or(Face::X)).collect()
}

impl Observer<Valhalla> for Vec<Event> {
    fn event(&mut self, _: &Valhalla, _: &State, event: Event) {
        self.push(event);
    }
}

/// A game that a test lays out and plays by hand.
#[derive(Clone)]
struct Position {
    game: Valhalla,
    state: State,
    events: Vec<Event>,
}

impl Position {
    /// As it is before the draft.
    fn opening(setup: &[&str]) -> Self {
        let game = game(setup);
        Self { state: game.start(Luck::of_game(1, 0), &mut ()), game, events: Vec::new() }
    }

    /// Player 1's first turn, with empty squads and hands, and a deck of 40 fillers.
    fn new(setup: &[&str]) -> Self {
        let mut position = Self::opening(setup).deck(&[FILLER; 40]);
        let board = &mut position.state.board;
        board.offer.clear();
        (board.stage, board.deciding, board.turns, board.heimdall) = (Stage::PhaseA, seat(1), 1, None);
        position
    }

    fn card(&self, name: &str) -> Card {
        let cards = &self.game.cards;
        cards
            .all()
            .find(|&card| cards.name(card) == name)
            .unwrap_or_else(|| panic!("no card is called {name}"))
    }

    fn names(&self, cards: &[Card]) -> Vec<&str> {
        cards.iter().map(|&card| self.game.cards.name(card)).collect()
    }

    fn squad(mut self, number: usize, names: &[&str]) -> Self {
        let mut squad = Squad::default();
        names.iter().for_each(|name| squad.add(self.card(name), &self.game.cards));
        self.state.board[seat(number)].squad = squad;
        self
    }

    fn hand(mut self, number: usize, names: &[&str]) -> Self {
        for name in names {
            let card = self.card(name);
            self.state.hands[number - 1].add(card, &self.game.cards);
        }
        self
    }

    /// From the top down.
    fn deck(mut self, names: &[&str]) -> Self {
        self.state.deck = names.iter().rev().map(|name| self.card(name)).collect();
        self
    }

    /// Puts `Heimdall <name>` on the table, and the help card in front of `holder`.
    fn heimdall(mut self, name: &str, holder: usize) -> Self {
        self.state.board.heimdall = Some(self.card(&format!("Heimdall {name}")));
        self.state.board.helped = Some(seat(holder));
        self
    }

    fn legal(&self) -> Vec<Action> {
        let mut legal = Vec::new();
        self.game.legal_actions(&self.state, &mut legal);
        legal
    }

    #[track_caller]
    fn act(mut self, action: Action) -> Self {
        assert!(self.legal().contains(&action), "{action:?} is not among {:?}", self.legal());
        self.game.apply(&mut self.state, action, &mut self.events);
        self
    }

    fn act_first(self) -> Self {
        let first = self.legal()[0];
        self.act(first)
    }

    /// The legal action that plays the card of that name, for `side` if it is a Thor card.
    fn action_with(&self, name: &str, side: Option<Role>) -> Option<Action> {
        use Action::{Add, Heimdall, Keep, SendFromHand, Support, Tactic};
        self.legal().into_iter().find(|action| match *action {
            Add { card } | Keep { card } | Tactic { card } | Heimdall { card } | SendFromHand { card } => {
                card == self.card(name)
            }
            Support { card, side: own } => card == self.card(name) && Some(own) == side,
            _ => false,
        })
    }

    #[track_caller]
    fn play(self, name: &str) -> Self {
        let action =
            self.action_with(name, None).unwrap_or_else(|| panic!("{name} is not among {:?}", self.legal()));
        self.act(action)
    }

    #[track_caller]
    fn support(self, name: &str, side: Role) -> Self {
        let card = self.card(name);
        self.act(Action::Support { card, side })
    }

    #[track_caller]
    fn attack(self, number: usize) -> Self {
        self.act(Action::Attack { defender: seat(number) })
    }

    /// Changes the dice of the side that is rolling.
    #[track_caller]
    fn showing(mut self, faces: &str) -> Self {
        assert_eq!(self.state.board.stage, Stage::Roll);
        let battle = &mut self.state.board.battle;
        let role = battle.rolling;
        battle[role].dice = dice(faces);
        self
    }

    /// The side that is rolling stops on these dice.
    #[track_caller]
    fn stop_on(self, faces: &str) -> Self {
        self.showing(faces).act_first()
    }

    /// Draws and keeps until the next turn, or the end, begins.
    fn idle_turn(mut self) -> Self {
        self = self.act(Action::Draw);
        while matches!(self.state.board.stage, Stage::Keep { .. }) {
            self = self.act_first();
        }
        self
    }

    /// Who decides what.
    fn asks(&self) -> (usize, Stage) {
        (self.state.board.deciding.number(), self.state.board.stage)
    }

    fn dice_rolled(&self) -> u8 {
        self.state.board.battle[self.state.board.battle.rolling].dice.count()
    }

    /// The places, from 0, of each choice of warriors that the dice activate.
    fn activations(&self) -> Vec<Vec<usize>> {
        let places = |action| {
            if let Action::Activate { warriors } = action {
                Some(Warriors::places(warriors).collect())
            } else {
                None
            }
        };
        self.legal().into_iter().filter_map(places).collect()
    }

    fn strengths(&self) -> [i16; 2] {
        self.state.board.battle.sides.map(|side| side.strength)
    }

    fn winner(&self) -> Option<Role> {
        self.events
            .iter()
            .find_map(|event| if let Event::Won { winner } = event { Some(*winner) } else { None })
    }

    fn in_squad(&self, number: usize) -> Vec<&str> {
        self.names(self.state.board[seat(number)].squad.cards())
    }

    fn in_hand(&self, number: usize) -> Vec<&str> {
        self.names(self.state.hand(seat(number)))
    }

    fn in_valhalla(&self, number: usize) -> Vec<&str> {
        let own = self.state.board.valhalla.iter().filter(|entry| entry.0 == seat(number));
        own.map(|entry| self.game.cards.name(entry.1)).collect()
    }

    fn discarded(&self) -> Vec<&str> {
        self.names(&self.state.board.discards)
    }

    fn glory(&self, number: usize) -> i16 {
        self.state.board[seat(number)].glory
    }

    fn choice_of(&self, name: &str) -> Action {
        let legal = self.legal();
        let decision = Decision::new(&self.game, &self.state, self.state.board.deciding, &legal);
        legal[bot(&self.game, name).unwrap().choose(&decision, &mut Luck::of_game(2, 0).stream([0])).unwrap()]
    }
}

/// Player 1 has attacked Player 2.
fn battle(setup: &[&str], attackers: &[&str], defenders: &[&str]) -> Position {
    Position::new(setup).squad(1, attackers).squad(2, defenders).attack(2)
}
