//! Games between armies that `norn price` has picked.

use super::{Heroscape, Play, RollOff, State};
use crate::engine::{Game, Luck, Seat, Winners};
use crate::games::heroscape::content::{self, Ending, MAX_ARMY_CARDS, MAX_CARDS_IN_PLAY, MAX_FIGURES};
use crate::games::{Army, ArmyRules, Buyer, Market, MarketCard};
use crate::input::BadInput;

/// What every card costs in a game that must not depend on prices.
const ANY_PRICE: u16 = 100;

impl Heroscape {
    /// The market is the pool, with any card that the scenario requires. Typed armies play no part.
    pub fn army_rules(&self) -> Result<ArmyRules<Self>, BadInput> {
        let mut setup = self.setup.clone();
        for side in &mut setup.sides {
            side.army = content::Army::Random;
            setup.pool.extend(&side.requires);
        }
        setup.pool.sort_unstable();
        setup.pool.dedup();
        let cards = setup.pool.iter().map(|&card| self.unit(card)).map(|unit| MarketCard {
            name: unit.name.clone(),
            printed: unit.points.into(),
            unique: unit.unique,
            figures: unit.figures.into(),
        });
        let buyers = setup.sides.iter().map(|side| Buyer {
            limit: side.points.into(),
            requires: side.requires.iter().filter_map(|card| setup.pool.binary_search(card).ok()).collect(),
        });
        let market = Market {
            cards: cards.collect(),
            buyers: buyers.collect(),
            most_figures: MAX_FIGURES / self.seats(),
            most_kinds: (MAX_CARDS_IN_PLAY / self.seats()).min(MAX_ARMY_CARDS),
        };
        let printed = Self::new(setup.clone())?;
        setup.cards.iter_mut().for_each(|card| card.points = ANY_PRICE);
        Ok(ArmyRules { market, printed, blind: Self::new(setup)?, start, counted })
    }
}

fn start(game: &Heroscape, armies: &[Army], luck: Luck) -> State {
    let mut state = game.blank(luck);
    let mut play = Play { game, state: &mut state, observer: &mut (), fallen: false };
    for (seat, army) in Seat::all(game.seats()).zip(armies) {
        for (_, &card) in army.iter().enumerate().filter(|&(at, card)| !army[..at].contains(card)) {
            let copies = army.iter().filter(|&&other| other == card).count();
            play.enlist(seat, game.setup.pool[card], copies as u8);
        }
    }
    play.roll_off(RollOff::Deployment);
    play.advance();
    state
}

fn counted(game: &Heroscape, state: &State) -> Option<Winners> {
    let left = Seat::all(game.seats()).filter(|seat| !state.position.out[seat.index()]);
    let left = Winners::highest(left, |_| ());
    (game.setup.ending == Ending::Points && left.seats().count() > 1).then_some(left)
}
