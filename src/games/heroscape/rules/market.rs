//! Games between armies that a command has chosen: those of `norn price`, and of the search for the best.

use super::{Heroscape, Play, State};
use crate::engine::{Game, Luck, Seat, Winners};
use crate::games::heroscape::content::{self, CardId, Ending, Setup, Side, footprint};
use crate::games::{Army, ArmyRules, Brings, Buyer, Chosen, Market, MarketCard, Mix};
use crate::input::{BadInput, Place};

/// What every card costs in a game that must not depend on prices.
const ANY_PRICE: u16 = 100;

impl Heroscape {
    /// The market is the pool, with any card that the scenario requires.
    pub fn army_rules(&self, chosen: Chosen) -> Result<ArmyRules<Self>, BadInput> {
        let mut setup = self.setup.clone();
        let mut cards = setup.pool.clone();
        cards.extend(
            setup.sides.iter().filter(|side| is_chosen(side, chosen)).flat_map(|side| &side.requires),
        );
        cards.sort_unstable();
        cards.dedup();
        if chosen == Chosen::EverySeat {
            setup.sides.iter_mut().for_each(|side| side.army = content::Army::Random);
            setup.pool.clone_from(&cards);
        } else {
            // A card that only one seat requires is not for sale to the others.
            setup
                .copies
                .extend(cards.iter().filter(|card| !setup.pool.contains(card)).map(|&card| (card, 0)));
        }
        let printed = Self::new(setup.clone())?;
        let [most_figures, most_kinds] = printed.random_room;
        let buyers = (0..self.seats()).map(|seat| printed.buyer(seat, &cards, chosen)).collect();
        let market_cards = cards.iter().map(|&card| printed.market_card(card, &cards)).collect();
        let market = Market { cards: market_cards, buyers, most_figures, most_kinds };
        setup.cards.iter_mut().for_each(|card| card.points = ANY_PRICE);
        Ok(ArmyRules { market, printed, blind: Self::new(setup)?, start, with_mixes, read_army, counted })
    }

    fn market_card(&self, id: CardId, market: &[CardId]) -> MarketCard {
        let unit = self.unit(id);
        let goes_with = |&at: &usize| market[at] != id && unit.partners.contains(&market[at]);
        MarketCard {
            id: id.into(),
            name: unit.name.clone(),
            printed: unit.points.into(),
            unique: unit.unique,
            is_separate: unit.uncommon,
            namesake: unit.namesake.and_then(|other| market.binary_search(&other).ok()),
            figures: unit.figures.into(),
            spaces: footprint(&self.setup.cards[usize::from(id)]),
            partners: (0..market.len()).filter(goes_with).collect(),
        }
    }

    /// `Dzu-Teh x2, Syvarris`, in the order of `cards`.
    fn spell(&self, cards: &[CardId]) -> String {
        let entry = |copies: &[CardId]| match (&self.unit(copies[0]).name, copies.len()) {
            (name, 1) => name.clone(),
            (name, count) => format!("{name} x{count}"),
        };
        cards.chunk_by(|a, b| a == b).map(entry).collect::<Vec<_>>().join(", ")
    }

    fn buyer(&self, seat: usize, market: &[CardId], chosen: Chosen) -> Buyer {
        let (side, place) = (&self.setup.sides[seat], |card: &CardId| market.binary_search(card).ok());
        let brings = match &side.army {
            content::Army::Best(_) => Brings::Best,
            content::Army::Typed(cards) => Brings::Typed(self.spell(cards)),
            _ => Brings::Random,
        };
        let is_limited = chosen == Chosen::BestSeats && brings == Brings::Best;
        let copies = self.setup.copies.iter().zip(0..).filter(|_| is_limited);
        let copies = copies.filter_map(|((card, copies), turn)| {
            Some((place(card)?, share_of_copies(&self.setup, seat, *card, *copies, turn)))
        });
        Buyer {
            limit: side.points.into(),
            requires: side.requires.iter().filter_map(place).collect(),
            spaces: if is_limited { self.zones[seat].len() } else { usize::MAX }
                .min(self.setup.army_hexes.map_or(usize::MAX, usize::from)),
            copies: copies.collect(),
            brings,
        }
    }
}

fn is_chosen(side: &Side, chosen: Chosen) -> bool {
    chosen == Chosen::EverySeat || matches!(side.army, content::Army::Best(_))
}

/// How many of a card's `copies` a best seat may use. Typed armies and required cards take theirs first, and the
/// best seats share the rest evenly. Odd copies go round those seats, from one that `turn` picks.
fn share_of_copies(setup: &Setup, seat: usize, card: CardId, copies: usize, turn: usize) -> usize {
    let taken = |side: &Side| {
        let cards = if let content::Army::Typed(cards) = &side.army { cards } else { &side.requires };
        cards.iter().filter(|&&held| held == card).count()
    };
    let left = copies.saturating_sub(setup.sides.iter().map(taken).sum());
    let best = |sides: &[Side]| sides.iter().filter(|side| is_chosen(side, Chosen::BestSeats)).count();
    let (sharers, before) = (best(&setup.sides), best(&setup.sides[..seat]));
    taken(&setup.sides[seat]) + left / sharers + usize::from((before + turn) % sharers < left % sharers)
}

fn start(game: &Heroscape, market: &Market, armies: &[Army], luck: Luck) -> State {
    let mut state = game.blank(luck);
    let mut play = Play { game, state: &mut state, observer: &mut (), fallen: false };
    play.muster(|seat| {
        let army = Some(&armies[seat.index()]).filter(|army| !army.is_empty())?;
        Some(army.iter().map(|&card| market.cards[card].id as CardId))
    });
    play.advance();
    state
}

fn with_mixes(game: &Heroscape, market: &Market, mixes: &[Mix]) -> Result<Heroscape, BadInput> {
    let mut setup = game.setup.clone();
    for (side, mix) in setup.sides.iter_mut().zip(mixes) {
        if let content::Army::Best(own) = &mut side.army {
            *own = mix.renumbered(|card| market.cards[card].id);
        }
    }
    Heroscape::new(setup)
}

fn read_army(game: &Heroscape, text: &str, file: &Place) -> Result<(String, Vec<String>), BadInput> {
    let list = game.setup.units().army_in(text, Some(file))?;
    if list.cards.is_empty() {
        return Err(BadInput::new("this list has no card", "Name one card on each line.").at(file.clone()));
    }
    Ok((game.spell(&list.cards), list.warnings))
}

fn counted(game: &Heroscape, state: &State) -> Option<Winners> {
    let left = Seat::all(game.seats()).filter(|seat| !state.position.out[seat.index()]);
    let left = Winners::highest(left, |_| ());
    (game.setup.ending == Ending::Points && left.seats().count() > 1).then_some(left)
}
