//! Finds each card's fair points, from games between armies that are drawn without a look at the printed ones.

mod company;
mod picks;
mod strongest;

use serde::Serialize;

use super::{Basis, fresh_seed};
use crate::games::{ArmyGames, Chosen, Market, Matchup, Scoring};
use crate::input::{BadInput, Place, slug, suggest};
use crate::stats::{Estimate, Fielded, Prices};
use crate::study::run::MatchupPlayer;
use crate::study::{Error, Plan, Session};
use picks::BlindDraft;
pub(crate) use strongest::StrongArmy;

/// The fit goes over every game several times, and cannot be resumed.
const MOST_GAMES: u64 = 5_000_000;
/// What `--unit` plays at most, unless `--games` says otherwise.
pub(crate) const UNIT_GAMES: u64 = 30_000;
/// In a larger pool no pair is looked for.
pub(crate) const MOST_PAIRED: usize = 60;

/// A request for prices that is checked and ready to play, in the plan's first variant.
pub(crate) struct Appraisal<'a> {
    plan: &'a Plan,
    army_games: Box<dyn ArmyGames>,
    /// The one card that was asked for.
    focus: Option<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct PriceList {
    #[serde(flatten)]
    pub basis: Basis,
    /// The games behind the prices, and those of them that points or the move cap would have had to decide.
    pub games: u64,
    pub undecided: u64,
    /// How many cards the armies were drawn from.
    pub pool: usize,
    /// The mean printed price of the cards that set the scale.
    pub mean_price: f64,
    /// Whether the games show what a point is worth. If not, every interval takes in any price.
    pub conclusive: bool,
    pub units: Vec<Price>,
    /// Whether one card was asked for, in which case there are no armies and no pairs.
    #[serde(skip)]
    pub single: bool,
    pub fresh_seed: u64,
    pub armies: Vec<StrongArmy>,
    pub pairs_compared: usize,
    /// Those that are surely worth more together, the best first.
    pub pairs: Vec<Pair>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Price {
    pub name: String,
    pub printed: u32,
    pub fair: Estimate,
    /// Whether the two differ, allowing for the number of cards listed.
    pub mispriced: bool,
    /// Its price in an army that holds one of `partners`, the cards that its powers name or whose powers name it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_company: Option<Estimate>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub partners: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Pair {
    pub names: [String; 2],
    /// The points beyond their two prices. The intervals of all the pairs compared hold at once.
    pub extra: Estimate,
}

impl<'a> Appraisal<'a> {
    pub fn new(plan: &'a Plan, unit: Option<&str>) -> Result<Self, BadInput> {
        let (study, place) = (&plan.study, || Place::new(&plan.study.source));
        let game = &plan.variants[0].game;
        let Some(army_games) =
            game.army_games(Chosen::EverySeat, game.lineup().clone()).map_err(|error| error.at(place()))?
        else {
            let problem = format!("`{}` has no cards with prices", study.game.name);
            let cure = "Price a game whose armies are bought with points. For this one, try `norn tune`.";
            return Err(BadInput::new(problem, cure).at(place()));
        };
        if army_games.market().cards.len() < 2 {
            let problem = "a price compares cards, and the pool has fewer than two";
            return Err(BadInput::new(problem, "Name more under `pool`.").at(place()));
        }
        if study.header.games > MOST_GAMES {
            let problem = format!("`price` has a limit of {} games", indicatif::HumanCount(MOST_GAMES));
            return Err(BadInput::new(problem, "Ask for fewer with --games.").at(place()));
        }
        let focus = unit.map(|name| named(army_games.market(), name)).transpose()?;
        Ok(Self { plan, army_games, focus })
    }

    pub fn run(self, session: &mut Session) -> Result<PriceList, Error> {
        let (market, header) = (self.army_games.market(), &self.plan.study.header);
        let (seed, games) = (header.seed, header.games);
        // The card that is asked for has no say in the scale, so that its printed price can be any guess.
        let anchor = |card| (Some(card) != self.focus).then(|| f64::from(market.cards[card].printed));
        let printed: Vec<Option<f64>> = (0..market.cards.len()).map(anchor).collect();
        let mean_price = printed.iter().flatten().sum::<f64>() / printed.iter().flatten().count() as f64;

        let draft = BlindDraft::new(market, mean_price, self.focus);
        let mut player = MatchupPlayer::new(&*self.army_games, session);
        let matchup = |game| Matchup { armies: draft.armies(seed, game), seed, game };
        let outcomes = player.play("varied armies", Scoring::Blind, games, &matchup)?;
        // Drawing the armies again for each pass keeps a game in one byte.
        let fielded = || {
            (0..).zip(&outcomes).map(|(game, outcome)| {
                let armies = draft.armies(seed, game).into_iter().enumerate();
                armies.map(|(seat, cards)| Fielded { cards, won: outcome.share(seat) }).collect()
            })
        };
        let prices = Prices::fit(&printed, market.buyers.len(), fielded);
        let listed = self.focus.map_or(0..market.cards.len(), |card| card..card + 1);
        let units = listed.clone().map(|card| Price {
            name: market.cards[card].name.clone(),
            printed: market.cards[card].printed,
            fair: prices.of_card(card, 1),
            mispriced: !prices.of_card(card, listed.len()).contains(market.cards[card].printed.into()),
            in_company: None,
            partners: market.cards[card].partners.iter().map(|&at| market.cards[at].name.clone()).collect(),
        });
        let mut list = PriceList {
            basis: Basis::of(self.plan),
            games,
            undecided: outcomes.iter().filter(|outcome| outcome.is_open()).count() as u64,
            pool: market.cards.len(),
            mean_price,
            conclusive: prices.has_scale(),
            units: units.collect(),
            single: self.focus.is_some(),
            fresh_seed: fresh_seed(seed),
            armies: Vec::new(),
            pairs_compared: 0,
            pairs: Vec::new(),
        };
        if list.conclusive {
            let cards: Vec<usize> =
                listed.clone().filter(|&card| !market.cards[card].partners.is_empty()).collect();
            let more_games = games / 2 * cards.len() as u64 / listed.len() as u64;
            let company = company::Company { draft: &draft, cards, seed, games: games..games + more_games };
            for (card, price) in company.prices(&mut player, &printed, fielded)? {
                list.units[card - listed.start].in_company = Some(price);
            }
        }
        if list.single || !list.conclusive {
            return Ok(list);
        }

        let fair: Vec<f64> = list.units.iter().map(|unit| unit.fair.mean).collect();
        list.armies = strongest::find(&mut player, &fair, games, games / 2)?;
        if market.cards.len() <= MOST_PAIRED {
            let pairs = prices.of_pairs(fielded);
            list.pairs_compared = pairs.len();
            for (cards, extra) in pairs.into_iter().filter(|(_, extra)| extra.low > 0.0) {
                list.pairs.push(Pair { names: cards.map(|card| market.cards[card].name.clone()), extra });
            }
            list.pairs.sort_by(|a, b| b.extra.mean.total_cmp(&a.extra.mean));
        }
        Ok(list)
    }
}

/// The card of that name, or else the only one that has those words in its name.
fn named(market: &Market, name: &str) -> Result<usize, BadInput> {
    let names: Vec<&String> = market.cards.iter().map(|card| &card.name).collect();
    if let Some(card) = names.iter().position(|known| slug(known) == slug(name)) {
        return Ok(card);
    }
    let words = |name: &str| format!("-{}-", slug(name));
    let alike: Vec<usize> = (0..names.len()).filter(|&at| words(names[at]).contains(&words(name))).collect();
    let fault = match alike[..] {
        [card] => return Ok(card),
        [] => BadInput::new(
            format!("the pool has no card `{name}`"),
            suggest(name, names) + " A card of your own needs its file under `units`.",
        ),
        _ => BadInput::new(
            format!("`{name}` fits several cards"),
            suggest(name, alike.iter().map(|&at| names[at])),
        ),
    };
    Err(fault.at(Place::new("--unit")))
}
