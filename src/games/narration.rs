//! Plays one game and tells it, event by event.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{MOST_SCENES, Playable, ReplayEvent};
use crate::engine::{BotFailure, Fork, Game, GameLoop, Luck, Observer, Winners};

/// What a replay page knows about an event beyond its words and its scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Notes {
    /// Each seat's chance to win just before it, if a decision came before it and the game has a learned value.
    pub chances: Vec<f32>,
    /// How the game would have gone without it.
    pub branch: Option<Branch>,
    /// On the last event: the metric of each highlight, with the index of the event that it names.
    pub moments: Vec<(&'static str, usize)>,
    /// On the last event: the score, as a branch tells it.
    pub score: Option<String>,
}

/// The other side of a swing, under the same luck.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Branch {
    /// Such as "Had Player 2 kept the card".
    pub title: String,
    /// Its events up to the next heading.
    pub events: Vec<String>,
    pub ending: String,
}

/// Finds the moments that a game's highlights name. `step` is the index of the next event to be told.
pub(crate) trait Moments<G: Game> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event, step: usize);

    /// If `action` is one whose swing is measured: the action that it is held against, and that branch's title.
    fn alternative(
        &mut self,
        _: &G,
        _: &G::State,
        _: G::Action,
        _step: usize,
    ) -> Option<(G::Action, String)> {
        None
    }

    /// The branch of the last [`Self::alternative`] has ended in this state.
    fn branch_ended(&mut self, _: &G, _: &G::State) {}

    /// The score at the end of the game or of a branch, as a sentence.
    fn score(&self, _: &G, _: &G::State) -> Option<String> {
        None
    }

    /// Each highlight's metric, with its step.
    fn finish(&mut self, game: &G, state: &G::State, winners: Winners) -> Vec<(&'static str, usize)>;
}

/// Each seat's chance to win from a state in which a decision is due.
pub(super) type Valuer<'a, G> = Box<dyn FnMut(&<G as Game>::State) -> Vec<f32> + 'a>;

/// Hands on a game's first `most` events. Only a page needs `moments` and `valuer`.
pub(super) struct Narrator<'a, G: Game> {
    hear: &'a mut dyn FnMut(ReplayEvent),
    most: usize,
    moments: Option<Box<dyn Moments<G>>>,
    valuer: Option<Valuer<'a, G>>,
    /// Held back, since the ending shows its scene.
    last: Option<ReplayEvent>,
    count: usize,
    /// For the next event.
    notes: Notes,
}

impl<'a, G: Playable> Narrator<'a, G> {
    pub fn new(most: usize, hear: &'a mut dyn FnMut(ReplayEvent)) -> Self {
        Self { hear, most, moments: None, valuer: None, last: None, count: 0, notes: Notes::default() }
    }

    /// Also fills in each event's [`Notes`].
    pub fn with_notes(self, moments: Option<Box<dyn Moments<G>>>, valuer: Option<Valuer<'a, G>>) -> Self {
        Self { moments, valuer, ..self }
    }

    /// Returns why the game broke off, if it did.
    pub fn play(mut self, game: &G, game_loop: &mut GameLoop<G>, luck: Luck) -> Option<BotFailure> {
        let play = AssertUnwindSafe(|| game_loop.play(game, luck, &mut self));
        let played = catch_unwind(play).unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)));
        let end = played.as_ref().ok().map(|played| {
            let (winners, mut end) = (played.winners, ending(played.winners, played.decisions));
            end.scene = self.last.as_ref().map(|last| last.scene.at_end(winners)).unwrap_or_default();
            if let Some(moments) = &mut self.moments {
                end.notes.moments = moments.finish(game, &played.state, winners);
                end.notes.score = moments.score(game, &played.state);
            }
            if self.valuer.is_some() && winners.seats().next().is_some() {
                end.notes.chances = crate::learn::final_chances(winners)[..game.seats()].into();
            }
            end
        });
        self.last.into_iter().chain(end).for_each(self.hear);
        played.err()
    }
}

impl<G: Playable> Observer<G> for Narrator<'_, G> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        if self.count == self.most {
            return;
        }
        if let Some(moments) = &mut self.moments {
            moments.event(game, state, event, self.count);
        }
        let Some(mut told) = game.tell(state, event) else { return };
        if self.count < MOST_SCENES {
            told.scene = game.scene(state, event);
        }
        told.notes = std::mem::take(&mut self.notes);
        self.count += 1;
        if let Some(earlier) = self.last.replace(told) {
            (self.hear)(earlier);
        }
    }

    fn decision(
        &mut self,
        fork: &mut Fork<'_, G>,
        state: &G::State,
        action: G::Action,
    ) -> Result<(), BotFailure> {
        if self.count >= MOST_SCENES {
            return Ok(());
        }
        if let Some(valuer) = &mut self.valuer {
            self.notes.chances = valuer(state);
        }
        let (game, Some(moments)) = (fork.game(), &mut self.moments) else { return Ok(()) };
        let Some((other, title)) = moments.alternative(game, state, action, self.count) else {
            return Ok(());
        };
        let (mut branch, mut passage) = (state.clone(), Passage::default());
        game.apply(&mut branch, other, &mut passage);
        let winners = fork.play_out(&mut branch, &mut passage)?;
        moments.branch_ended(game, &branch);
        let ending =
            [result(winners), moments.score(game, &branch)].into_iter().flatten().collect::<Vec<_>>();
        self.notes.branch = Some(Branch { title, events: passage.events, ending: ending.join(" ") });
        Ok(())
    }
}

/// The words of the events up to the next heading.
#[derive(Default)]
struct Passage {
    events: Vec<String>,
    is_over: bool,
}

impl<G: Playable> Observer<G> for Passage {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        match if self.is_over { None } else { game.tell(state, event) } {
            Some(told) if told.heading => self.is_over = true,
            told => self.events.extend(told.map(|told| told.text)),
        }
    }
}

fn result(winners: Winners) -> Option<String> {
    let names: Vec<String> = winners.seats().map(|seat| seat.to_string()).collect();
    match names.as_slice() {
        [] => None,
        [winner] => Some(format!("{winner} wins.")),
        _ => Some(format!("{} share the win.", names.join(" and "))),
    }
}

fn ending(winners: Winners, decisions: u32) -> ReplayEvent {
    let text = result(winners)
        .unwrap_or_else(|| format!("The move cap stops the game after {decisions} decisions."));
    ReplayEvent::new("end", text).with("winners", winners).with("decisions", decisions).heading()
}
