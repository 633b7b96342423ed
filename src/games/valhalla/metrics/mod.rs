//! What is measured in a game: its course, and by forks what Thor, Heimdall and the Warriors of Asgard do.

mod asgard;
mod course;
mod records;
mod thor;

use super::rules::{Action, Event, OPENING_HAND, Role, State, Valhalla};
use crate::engine::{BotFailure, Fork, Game, Measure, Observer, Winners};
use crate::stats::{MetricList, Scorecard};
pub use asgard::{covers_in, heimdall_bonuses};
pub use thor::{Breakdown, SWINGS};

#[derive(Clone)]
pub struct Metrics {
    course: course::Course,
    records: records::Records,
    thor: Option<thor::Swings>,
    asgard: Option<asgard::Worths>,
}

impl Metrics {
    pub fn declare(game: &Valhalla, list: &mut MetricList) -> Self {
        let thor = thor::Swings::declare(game, list);
        Self {
            course: course::Course::declare(game, list),
            records: records::Records::declare(game, list),
            thor,
            asgard: asgard::Worths::declare(game, list),
        }
    }
}

impl Observer<Valhalla> for Metrics {
    #[inline]
    fn event(&mut self, game: &Valhalla, state: &State, event: Event) {
        self.course.event(game, state, event);
        self.records.event(state, event);
        if let (Some(thor), Event::Won { winner }) = (&mut self.thor, event) {
            thor.battle_won(winner);
        }
    }

    #[inline]
    fn decision(
        &mut self,
        fork: &mut Fork<'_, Valhalla>,
        state: &State,
        action: Action,
    ) -> Result<(), BotFailure> {
        if let Some(thor) = &mut self.thor {
            thor.decision(fork, state, action)?;
        }
        self.asgard.as_mut().map_or(Ok(()), |asgard| asgard.decision(fork, state, action))
    }
}

impl Measure<Valhalla> for Metrics {
    fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners, card: &mut Scorecard) {
        if let Some(thor) = &mut self.thor {
            thor.finish(game, state, winners, card);
        }
        if let Some(asgard) = &mut self.asgard {
            asgard.finish(game, state, winners, card);
        }
        self.course.finish(game, state, winners, card);
        self.records.finish(game, state, winners, card);
    }
}

/// The stages of a game: each one's part of a metric's name, and its words.
pub const STAGES: [(&str, &str); 3] =
    [("early", "First half of the deck"), ("late", "Second half of the deck"), ("last_round", "Last round")];

/// The present stage's place in [`STAGES`].
#[inline]
fn stage_of(game: &Valhalla, state: &State) -> usize {
    let at_first = game.cards.deck.len() - game.cards_removed - game.players * (1 + OPENING_HAND);
    if state.board.turns_left.is_some() { 2 } else { usize::from(2 * state.deck.len() < at_first) }
}

/// Notes who wins the first battle of a fork, and a bit for each seat that plays a Thor card in it.
#[derive(Default)]
struct ForkWatcher {
    first_winner: Option<Role>,
    givers: u8,
}

impl Observer<Valhalla> for ForkWatcher {
    #[inline]
    fn event(&mut self, _: &Valhalla, _: &State, event: Event) {
        match event {
            Event::Won { winner } => _ = self.first_winner.get_or_insert(winner),
            Event::Supported { giver, .. } => self.givers |= 1 << giver.index(),
            _ => {}
        }
    }
}

/// A copy of `state` in which `action` has been taken.
fn after(game: &Valhalla, state: &State, action: Action) -> State {
    let mut branch = state.clone();
    game.apply(&mut branch, action, &mut ());
    branch
}

/// An ability as a part of a metric's name: `strength +2` is `strength-2`.
fn bonus_key(ability: &str) -> String {
    crate::input::slug(&ability.replace(" -", " minus "))
}
