//! Ranks the cards of a deck by what drawing each does for a player.

mod remedy;
#[cfg(test)]
mod tests;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::Basis;
use crate::engine::{CardGroup, CardUse, DeckCard, card_metric, group_metric};
use crate::input::{BadInput, Place, slug, suggest};
use crate::stats::Estimate;
use crate::study::figures::Figures;
use crate::study::{Error, Plan, Session, Study, Variant};
pub(crate) use remedy::Remedy;

/// A card that is surely kept less often than this is dead.
pub(crate) const DEAD: f64 = 0.1;

/// Which cards to test, and for how many flagged ones to search for better numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub own: bool,
    /// Names of cards, or of groups such as sets.
    pub only: Vec<String>,
    pub remedies: usize,
}

/// A request that is checked and ready to play.
pub(crate) struct CardTest {
    plan: Plan,
    basis: Basis,
    keys: Vec<String>,
    remedies: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct CardReport {
    #[serde(flatten)]
    pub basis: Basis,
    pub games: u64,
    /// The least swing that matters.
    pub margin: f64,
    #[serde(skip)]
    pub cost_name: &'static str,
    pub variants: Vec<RankedDeck>,
}

#[derive(Debug, Serialize)]
pub(crate) struct RankedDeck {
    pub name: String,
    /// The user's own first, and each lot from the highest swing down.
    pub cards: Vec<RankedCard>,
    pub groups: Vec<Group>,
}

#[derive(Debug, Serialize)]
pub(crate) struct RankedCard {
    pub name: String,
    pub swing: Estimate,
    pub verdict: CardVerdict,
    pub dead: bool,
    pub own: bool,
    pub copies: u16,
    pub printed: String,
    pub cost: Option<u8>,
    #[serde(flatten)]
    pub groups: IndexMap<&'static str, String>,
    /// By the name of each [`CardUse`].
    #[serde(flatten)]
    pub uses: IndexMap<&'static str, Option<Estimate>>,
    /// How it differs from the first variant's card of that name, if it does.
    pub change: Option<Change>,
    pub remedy: Option<Remedy>,
    #[serde(skip)]
    card: DeckCard,
}

#[derive(Debug, Serialize)]
pub(crate) struct Change {
    pub was: String,
    pub swing_before: Estimate,
    pub difference: Estimate,
}

#[derive(Debug, Serialize)]
pub(crate) struct Group {
    pub by: &'static str,
    pub name: String,
    /// Of the cards that were tested.
    pub copies: u32,
    pub swing: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum CardVerdict {
    TooStrong,
    TooWeak,
    Fine,
    Unknown,
}

impl CardVerdict {
    /// One of many cards looks off by luck, so a flag needs the interval for all of them at once.
    fn of(swing: Estimate, margin: f64, cards: usize) -> Self {
        if swing.mean.abs() > margin && !swing.among(cards).contains(0.0) {
            if swing.mean > 0.0 { Self::TooStrong } else { Self::TooWeak }
        } else if swing.low >= -margin && swing.high <= margin {
            Self::Fine
        } else {
            Self::Unknown
        }
    }

    pub fn is_flag(self) -> bool {
        matches!(self, Self::TooStrong | Self::TooWeak)
    }
}

impl CardTest {
    pub fn new(plan: &Plan, request: &Request) -> Result<Self, BadInput> {
        let cards: Vec<DeckCard> = plan.variants.iter().flat_map(deck_of).collect();
        if cards.is_empty() {
            let problem = format!("{} has no deck of cards to draw from", plan.study.game.name);
            let cure = "Use a Valhalla study. For Heroscape's army cards there is `norn price`.";
            return Err(BadInput::new(problem, cure).at(Place::new(&plan.study.source)));
        }
        let is_called = |card: &DeckCard, name: &str| {
            card.name == name
                || card.key == slug(name)
                || card.groups.iter().any(|group| group.key == slug(name))
        };
        if let Some(name) = request.only.iter().find(|name| !cards.iter().any(|card| is_called(card, name))) {
            let groups = cards.iter().flat_map(|card| &card.groups).map(|group| &group.name);
            let known: IndexSet<&String> = groups.chain(cards.iter().map(|card| &card.name)).collect();
            let fault = BadInput::new(
                format!("no card, set, kind or clan in play is called `{name}`"),
                suggest(name, known),
            );
            return Err(fault.at(Place::new("--only")));
        }
        let is_named = |card: &DeckCard| {
            request.only.is_empty() || request.only.iter().any(|name| is_called(card, name))
        };
        let wanted = cards.iter().filter(|card| (card.is_own || !request.own) && is_named(card));
        let keys: Vec<String> =
            wanted.map(|card| card.key.clone()).collect::<IndexSet<_>>().into_iter().collect();
        if keys.is_empty() {
            let cure =
                "Name your sheet in `setup.cards` and its sets in `setup.expansions`, or leave out --own.";
            return Err(
                BadInput::new("none of those in play is a card of your own", cure).at(Place::new("--own"))
            );
        }
        let tested = Study { tested_cards: keys.clone(), ..plan.study.clone() }.plan()?;
        Ok(Self { plan: tested, basis: Basis::of(plan), keys, remedies: request.remedies })
    }

    pub fn run(self, session: &mut Session) -> Result<CardReport, Error> {
        let (study, variants) = (&self.plan.study, &self.plan.variants);
        let (games, margin) = (study.header.games, study.header.fair.card_swing);
        let figures: Vec<Figures> =
            session.play("cards", variants, study.header.seed, 0..games)?.all_figures().collect();
        let mut decks: Vec<RankedDeck> =
            (0..variants.len()).map(|index| self.rank(index, &figures, margin)).collect();

        // The user's own cards, in their latest version, and the furthest out of line.
        let mut flagged: Vec<(usize, &mut RankedCard)> = (decks.iter_mut().enumerate())
            .flat_map(|(index, deck)| deck.cards.iter_mut().map(move |card| (index, card)))
            .filter(|(_, card)| card.verdict.is_flag() && !card.card.numbers.is_empty())
            .collect();
        let has_own =
            variants.iter().flat_map(deck_of).any(|card| card.is_own && self.keys.contains(&card.key));
        flagged.retain(|(_, card)| card.own || !has_own);
        flagged.sort_by(|(a, one), (b, other)| {
            b.cmp(a).then(other.swing.mean.abs().total_cmp(&one.swing.mean.abs()))
        });
        let mut done = IndexSet::new();
        for (index, card) in flagged {
            if done.len() < self.remedies && done.insert(card.card.key.clone()) {
                card.remedy = Some(remedy::search((study, index), &card.card, card.swing, margin, session)?);
            }
        }
        let cost_name = variants[0].game.deck().map_or("", |deck| deck.1);
        Ok(CardReport { basis: self.basis, games, margin, cost_name, variants: decks })
    }

    fn rank(&self, index: usize, all: &[Figures], margin: f64) -> RankedDeck {
        let (variant, figures) = (&self.plan.variants[index], &all[index]);
        let tested: Vec<DeckCard> =
            deck_of(variant).into_iter().filter(|card| self.keys.contains(&card.key)).collect();
        let earlier =
            variant.baseline.map(|baseline| (deck_of(&self.plan.variants[baseline]), &all[baseline]));
        let change = |card: &DeckCard| {
            let ((deck, before), metric) = (earlier.as_ref()?, card_metric(&card.key, "swing"));
            let was = deck.iter().find(|old| old.key == card.key && old.printed != card.printed)?;
            Some(Change {
                was: was.printed.clone(),
                swing_before: *before.metrics.get(&metric)?,
                difference: *figures.versus_baseline.get(&metric)?,
            })
        };
        let ranked = |card: &DeckCard| {
            let figure = |name: &str| figures.metrics.get(&card_metric(&card.key, name)).copied();
            let swing = figure("swing").unwrap_or(UNMEASURED);
            RankedCard {
                name: card.name.clone(),
                swing,
                verdict: CardVerdict::of(swing, margin, tested.len()),
                dead: figure(CardUse::Kept.name()).is_some_and(|kept| kept.high < DEAD),
                own: card.is_own,
                copies: card.copies,
                printed: card.printed.clone(),
                cost: card.cost,
                groups: card.groups.iter().map(|group| (group.by, group.name.clone())).collect(),
                uses: CardUse::ALL.iter().map(|what| (what.name(), figure(what.name()))).collect(),
                change: change(card),
                remedy: None,
                card: card.clone(),
            }
        };
        let mut cards: Vec<RankedCard> = tested.iter().map(ranked).collect();
        cards.sort_by(|a, b| b.own.cmp(&a.own).then(b.swing.mean.total_cmp(&a.swing.mean)));
        let mut groups: IndexMap<&CardGroup, u32> = IndexMap::new();
        for card in &tested {
            card.groups.iter().for_each(|group| *groups.entry(group).or_default() += u32::from(card.copies));
        }
        let group = |(group, copies): (&CardGroup, u32)| {
            let swing = figures.metrics.get(&group_metric(group)).copied().unwrap_or(UNMEASURED);
            Group { by: group.by, name: group.name.clone(), copies, swing }
        };
        let mut groups: Vec<Group> = groups.into_iter().map(group).collect();
        groups.sort_by(|a, b| b.by.cmp(a.by).then(b.swing.mean.total_cmp(&a.swing.mean)));
        RankedDeck { name: variant.name.clone(), cards, groups }
    }
}

/// The swing of a card if every game ended before its picked draw.
const UNMEASURED: Estimate = Estimate { mean: 0.0, low: -1.0, high: 1.0, n: 0 };

fn deck_of(variant: &Variant) -> Vec<DeckCard> {
    variant.game.deck().map(|deck| deck.0).unwrap_or_default()
}

/// The study set up to measure the cards that `metrics` name, if they name any.
pub(super) fn for_metrics<'a>(
    plan: &Plan,
    metrics: impl Iterator<Item = &'a str> + Clone,
) -> Result<Option<Plan>, BadInput> {
    let key = |name: &str| Some(name.trim().strip_prefix("card.")?.split('.').next()?.to_owned());
    let (metrics, keys): (Vec<_>, Vec<String>) =
        (metrics.clone().collect(), metrics.filter_map(key).collect());
    let deck = deck_of(&plan.variants[0]);
    if keys.is_empty() || deck.is_empty() {
        return Ok(None);
    }
    if keys.len() < metrics.len() {
        let fault = BadInput::new("cards' figures are measured in games of their own", "Aim at them alone.");
        return Err(fault.at(Place::new("--target")));
    }
    if let Some(key) = keys.iter().find(|&key| deck.iter().all(|card| card.key != *key)) {
        let cure = suggest(key, deck.iter().map(|card| &card.key));
        return Err(
            BadInput::new(format!("no card in play is called `{key}`"), cure).at(Place::new("--target"))
        );
    }
    Study { tested_cards: keys, ..plan.study.clone() }.plan().map(Some)
}
