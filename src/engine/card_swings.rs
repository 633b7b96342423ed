//! Measures what drawing each card does for a player.
//!
//! Each game has one of its draws picked at random. There the game is forked once for each card, with that card
//! swapped in, and played out under the same luck. A card's swing is its player's share of the win, less the mean
//! share over a card taken at random from the deck.

use indexmap::IndexMap;

use super::luck_removal::{WHOLE_ADJUSTED_WIN, WithLuck, in_parts};
use super::{
    BotFailure, CardGroup, CardUse, Deck, DeckCard, Fork, Game, GameLoop, Lineup, Luck, LuckSource, Observer,
    Seat, Simulator, Status, Stream, WHOLE_WIN,
};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// The key of this module's stream, which no game's own is likely to be.
const PICKS: [u32; 2] = [u32::MAX, 0xCA2D];
/// A bound for the counts that have no natural one.
const MANY: f64 = 1_000.0;

/// The name of a card's metric, such as `swing` or `kept`.
pub(crate) fn card_metric(key: &str, figure: &str) -> String {
    format!("card.{key}.{figure}")
}

/// The name of the metric for the mean swing of a group, such as a clan.
pub(crate) fn group_metric(CardGroup { by, key, .. }: &CardGroup) -> String {
    format!("cards.{by}.{key}.swing")
}

/// The metrics of the cards that are tested.
pub(crate) struct CardMetrics {
    tested: Vec<Tested>,
    /// Every copy of the other cards.
    others: Vec<usize>,
    cards: usize,
    copies: usize,
}

struct Tested {
    card: usize,
    copies: i32,
    swing: MetricId,
    groups: Vec<MetricId>,
    uses: [MetricId; CardUse::ALL.len()],
}

impl CardMetrics {
    /// `keys` name the cards to test. Those that are not in the deck are passed over.
    pub fn declare(cards: &[DeckCard], keys: &[String], list: &mut MetricList) -> Self {
        let swing = |name, label| Metric::swing(name, label).in_parts(WHOLE_ADJUSTED_WIN as u32);
        let (mut tested, mut others, mut groups) = (Vec::new(), Vec::new(), IndexMap::new());
        for (index, card) in cards.iter().enumerate() {
            if !keys.contains(&card.key) {
                others.extend(std::iter::repeat_n(index, card.copies.into()));
                continue;
            }
            let group = |group: &CardGroup| {
                let label = format!("The mean swing of the {} {}", group.by, group.name);
                *groups
                    .entry(group_metric(group))
                    .or_insert_with(|| list.add(swing(group_metric(group), label)))
            };
            let groups = card.groups.iter().map(group).collect();
            let uses = CardUse::ALL.map(|what| {
                let name = card_metric(&card.key, what.name());
                let label = format!("How often {} is {}", card.name, what.name().replace('_', " "));
                let is_count = matches!(what, CardUse::Seen | CardUse::Activated);
                list.add(if is_count {
                    Metric::mean(name, label, 0.0, MANY)
                } else {
                    Metric::rate(name, label)
                })
            });
            let swing =
                list.add(swing(card_metric(&card.key, "swing"), format!("The swing of {}", card.name)));
            tested.push(Tested { card: index, copies: card.copies.into(), swing, groups, uses });
        }
        Self {
            tested,
            others,
            cards: cards.len(),
            copies: cards.iter().map(|card| usize::from(card.copies)).sum(),
        }
    }
}

pub(crate) struct CardSimulator<'a, G: Game> {
    game: &'a G,
    lineup: &'a Lineup,
    game_loop: GameLoop<G>,
    watcher: Watcher<'a, G>,
}

/// Follows the real game, and forks it at the picked draw.
struct Watcher<'a, G: Game> {
    deck: &'a dyn Deck<G>,
    metrics: &'a CardMetrics,
    luck_source: Option<Box<dyn LuckSource<G>>>,
    picks: Stream,
    /// The draws to come before the picked one. `None` once that is past.
    draws_to_go: Option<usize>,
    /// By card and [`CardUse`].
    uses: Vec<[i32; CardUse::ALL.len()]>,
    /// One for each tested card, or none if the game ended before the picked draw.
    swings: Vec<i32>,
}

impl<'a, G: Game> CardSimulator<'a, G> {
    pub fn new(
        (game, deck): (&'a G, &'a dyn Deck<G>),
        metrics: &'a CardMetrics,
        lineup: &'a Lineup,
        game_loop: GameLoop<G>,
        luck_source: Option<Box<dyn LuckSource<G>>>,
    ) -> Self {
        let watcher = Watcher {
            deck,
            metrics,
            luck_source,
            picks: Luck::of_game(0, 0).stream(PICKS),
            draws_to_go: None,
            uses: vec![Default::default(); metrics.cards],
            swings: Vec::with_capacity(metrics.tested.len()),
        };
        Self { game, lineup, game_loop, watcher }
    }
}

impl<G: Game> Simulator for CardSimulator<'_, G> {
    fn play(&mut self, seed: u64, game: u64, card: &mut Scorecard) -> Result<(), BotFailure> {
        let (luck, watcher) = (Luck::of_game(seed, game), &mut self.watcher);
        if watcher.metrics.tested.is_empty() {
            return Ok(());
        }
        // Picked before the game, from as many as it could have. Picking among the draws that it does have would
        // favour those of short games.
        watcher.picks = luck.stream(PICKS);
        watcher.draws_to_go = Some(watcher.picks.below(watcher.deck.most_draws(self.game)));
        watcher.uses.fill(Default::default());
        watcher.swings.clear();
        self.game_loop.rotate_to(self.lineup.shift(game));
        self.game_loop.play(self.game, luck, watcher)?;

        for (tested, &swing) in watcher.metrics.tested.iter().zip(&watcher.swings) {
            card.record(tested.swing, swing);
            tested
                .groups
                .iter()
                .for_each(|&group| card.record_many(group, swing * tested.copies, tested.copies));
        }
        for tested in &watcher.metrics.tested {
            let [seen, others @ ..] = watcher.uses[tested.card];
            card.record(tested.uses[0], seen);
            tested.uses[1..].iter().zip(others).for_each(|(&id, count)| card.record_many(id, count, seen));
        }
        Ok(())
    }
}

impl<G: Game> Observer<G> for Watcher<'_, G> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        self.deck.note_uses(game, state, event, &mut |card, what| self.uses[card][what as usize] += 1);
    }

    fn decision(&mut self, fork: &mut Fork<'_, G>, state: &G::State, _: G::Action) -> Result<(), BotFailure> {
        let (Some(drawn), Status::Deciding(seat)) = (self.draws_to_go, fork.game().status(state)) else {
            return Ok(());
        };
        self.draws_to_go = drawn.checked_sub(self.deck.just_drawn(fork.game(), state));
        if self.draws_to_go.is_some() {
            return Ok(());
        }
        let CardMetrics { tested, others, copies, .. } = self.metrics;
        let (samples, mut weighted) = (self.picks.luck(), 0.0);
        for own in tested {
            let share = self.share_with(fork, state, (seat, drawn, own.card), samples)?;
            weighted += f64::from(own.copies) * f64::from(share);
            self.swings.push(share);
        }
        // The rest of the deck is sampled. Its noise is in every swing, and this many forks is the best use of
        // the time.
        let forks = if others.is_empty() { 0 } else { tested.len().isqrt() };
        for _ in 0..forks {
            let card = others[self.picks.below(others.len())];
            let share = self.share_with(fork, state, (seat, drawn, card), samples)?;
            weighted += others.len() as f64 / forks as f64 * f64::from(share);
        }
        let at_random = (weighted / *copies as f64).round() as i32;
        self.swings.iter_mut().for_each(|share| *share -= at_random);
        Ok(())
    }
}

impl<G: Game> Watcher<'_, G> {
    /// The seat's share of the win if `card` is swapped in, in parts of [`WHOLE_ADJUSTED_WIN`].
    fn share_with(
        &mut self,
        fork: &mut Fork<'_, G>,
        state: &G::State,
        (seat, drawn, card): (Seat, usize, usize),
        samples: Luck,
    ) -> Result<i32, BotFailure> {
        let (game, mut branch) = (fork.game(), state.clone());
        self.deck.swap_in(game, &mut branch, drawn, card);
        let (winners, luck) = match self.luck_source.as_deref_mut() {
            None => (fork.play_out(&mut branch, &mut ())?, 0),
            Some(source) => {
                source.begin(samples.stream([]));
                let winners = fork.play_out(&mut branch, &mut WithLuck { source, observer: &mut () })?;
                (winners, in_parts(source.total(), game.seats())[seat.index()])
            }
        };
        Ok(winners.share(seat) * (WHOLE_ADJUSTED_WIN / WHOLE_WIN) - luck)
    }
}
