//! The cards of a game whose armies are bought with points, and the rules for buying them.

/// Places in [`Market::cards`], with a card once for each copy.
pub(crate) type Army = Vec<usize>;

/// The cards on sale, and the rules for buying them.
#[derive(Clone, Debug)]
pub(crate) struct Market {
    pub cards: Vec<MarketCard>,
    /// One a seat.
    pub buyers: Vec<Buyer>,
    /// The figures, and the different cards, that one army has room for.
    pub most_figures: usize,
    pub most_kinds: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct MarketCard {
    pub name: String,
    pub printed: u32,
    /// Whether an army may hold only one.
    pub unique: bool,
    pub figures: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Buyer {
    pub limit: u32,
    pub requires: Army,
}

impl Market {
    pub fn cost(&self, army: &[usize]) -> u32 {
        army.iter().map(|&card| self.cards[card].printed).sum()
    }

    pub fn figures(&self, army: &[usize]) -> usize {
        army.iter().map(|&card| self.cards[card].figures).sum()
    }

    /// The cards that may join an army, whatever they cost.
    pub fn joiners<'a>(&'a self, army: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let room = self.most_figures.saturating_sub(self.figures(army));
        let kinds = (0..army.len()).filter(|&at| !army[..at].contains(&army[at])).count();
        (0..self.cards.len()).filter(move |card| {
            let held = &self.cards[*card];
            held.figures <= room && if army.contains(card) { !held.unique } else { kinds < self.most_kinds }
        })
    }

    /// `Dzu-Teh x2, Syvarris`, as an army is typed.
    pub fn spell(&self, army: &[usize]) -> String {
        let entry =
            |(card, held): (usize, &MarketCard)| match army.iter().filter(|&&held| held == card).count() {
                0 => None,
                1 => Some(held.name.clone()),
                copies => Some(format!("{} x{copies}", held.name)),
            };
        self.cards.iter().enumerate().filter_map(entry).collect::<Vec<_>>().join(", ")
    }
}
