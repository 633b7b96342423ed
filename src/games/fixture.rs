use std::panic::{AssertUnwindSafe, catch_unwind};

use indexmap::IndexSet;

use super::market::Hosted;
use super::{Arena, Diagram, Guests, Listing, MOST_SCENES, Outline, Playable, Told};
use crate::bots;
use crate::engine::{
    BotFailure, Contest, Dealer, Lineup, Luck, MeasuredTable, Observer, Policy, StandardMetrics, Table,
    Winners,
};
use crate::input::{BadInput, suggest};
use crate::stats::{Layout, Metric, MetricList};

/// A game that is set up but has no bots yet, with its type hidden.
pub(crate) trait Prepared {
    fn seats(&self) -> usize;

    fn seat(self: Box<Self>, lineup: Lineup, guests: &Guests) -> Result<Box<dyn Fixture>, BadInput>;
}

/// A game with its bots: all that a study knows of one variant.
pub(crate) trait Fixture: Contest {
    fn lineup(&self) -> &Lineup;

    fn outline(&self) -> Outline;

    fn board(&self) -> Option<Diagram>;

    fn lists(&self) -> Vec<Listing>;

    /// The means to play any armies against each other, if its armies are bought with points.
    fn arena(&self) -> Result<Option<Box<dyn Arena + '_>>, BadInput>;

    /// Plays one game of a study again, and tells it. If it fails, the story runs up to the failure.
    fn replay(&self, seed: u64, game: u64) -> (Vec<Told>, Option<BotFailure>) {
        let mut events = Vec::new();
        let failure = self.narrate(usize::MAX, seed, game, &mut |told| events.push(told));
        (events, failure)
    }

    /// The same event by event, leaving out all between the first `most` and the ending.
    fn narrate(&self, most: usize, seed: u64, game: u64, hear: &mut dyn FnMut(Told)) -> Option<BotFailure>;
}

impl<G: Playable> Prepared for G {
    fn seats(&self) -> usize {
        crate::engine::Game::seats(self)
    }

    fn seat(self: Box<Self>, lineup: Lineup, guests: &Guests) -> Result<Box<dyn Fixture>, BadInput> {
        let names: IndexSet<&String> = lineup.bots.iter().collect();
        BadInput::gather(names.iter().filter_map(|name| any_bot(&*self, name, guests).err()))?;
        let mut list = MetricList::default();
        let standard = StandardMetrics::declare(&lineup, &mut list);
        let measure = self.metrics(&mut list);
        Ok(Box::new(Seated {
            game: *self,
            lineup,
            guests: guests.clone(),
            metrics: list.metrics,
            tables: list.tables,
            standard,
            measure,
        }))
    }
}

/// A bot that comes with Norn.
pub(crate) fn bot<G: Playable>(game: &G, name: &str) -> Result<Box<dyn Policy<G>>, BadInput> {
    any_bot(game, name, &Guests::default())
}

/// The user's bot of that name, or else the game's own, or else one that plays any game.
fn any_bot<G: Playable>(game: &G, name: &str, guests: &Guests) -> Result<Box<dyn Policy<G>>, BadInput> {
    if let Some(guest) = guests.bot(game, name)? {
        return Ok(guest);
    }
    if let Some(own) = game.bot(name)? {
        return Ok(own);
    }
    let known = G::BOTS.iter().chain(bots::NAMES).copied().chain(guests.policies::<G>().map(|guest| guest.0));
    bots::by_name(game, name, || game.guide())?
        .ok_or_else(|| BadInput::new(format!("unknown bot `{name}`"), suggest(name, known)))
}

pub(super) fn table<G: Playable>(game: &G, lineup: &Lineup, guests: &Guests) -> Table<G> {
    let (mut bots, mut seating) = (Vec::new(), Vec::new());
    for (seat, name) in lineup.bots.iter().enumerate() {
        // Users are promised a bot of their own for each seat.
        let guest = guests.bot(game, name).expect("`seat` checked the name");
        match lineup.bots[..seat].iter().position(|earlier| earlier == name) {
            Some(twin) if guest.is_none() => seating.push(seating[twin]),
            _ => {
                seating.push(bots.len());
                bots.push(guest.unwrap_or_else(|| bot(game, name).expect("`seat` checked the name")));
            }
        }
    }
    Table::new(game, bots, &seating, lineup.move_cap)
}

struct Seated<G: Playable> {
    game: G,
    lineup: Lineup,
    guests: Guests,
    metrics: Vec<Metric>,
    tables: Vec<Layout>,
    standard: StandardMetrics,
    measure: G::Metrics,
}

impl<G: Playable> Seated<G> {
    fn table(&self) -> Table<G> {
        table(&self.game, &self.lineup, &self.guests)
    }
}

impl<G: Playable> Contest for Seated<G> {
    fn metrics(&self) -> &[Metric] {
        &self.metrics
    }

    fn dealer(&self) -> Box<dyn Dealer + '_> {
        let Self { game, lineup, standard, measure, .. } = self;
        if lineup.wins_only {
            return Box::new(MeasuredTable { game, lineup, standard, table: self.table(), measure: () });
        }
        Box::new(MeasuredTable { game, lineup, standard, table: self.table(), measure: measure.clone() })
    }

    fn telling(&self) -> Vec<String> {
        let telling = if self.lineup.wins_only { Vec::new() } else { self.game.outline().telling };
        telling.into_iter().map(|telling| telling.metric).collect()
    }

    fn tables(&self) -> &[Layout] {
        &self.tables
    }

    fn recording_dealer(&self) -> Box<dyn Dealer + '_> {
        let Self { game, lineup, standard, .. } = self;
        let mut list = MetricList { recording: true, ..MetricList::default() };
        StandardMetrics::declare(lineup, &mut list);
        Box::new(MeasuredTable {
            game,
            lineup,
            standard,
            table: self.table(),
            measure: game.metrics(&mut list),
        })
    }
}

impl<G: Playable> Fixture for Seated<G> {
    fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    fn outline(&self) -> Outline {
        self.game.outline()
    }

    fn board(&self) -> Option<Diagram> {
        self.game.board()
    }

    fn lists(&self) -> Vec<Listing> {
        self.game.lists()
    }

    fn arena(&self) -> Result<Option<Box<dyn Arena + '_>>, BadInput> {
        let Self { game, lineup, guests, .. } = self;
        Ok(game.pricing().transpose()?.map(|pricing| Box::new(Hosted { pricing, lineup, guests }) as _))
    }

    fn narrate(&self, most: usize, seed: u64, game: u64, hear: &mut dyn FnMut(Told)) -> Option<BotFailure> {
        let (mut table, mut story) = (self.table(), Story { hear, last: None, count: 0, most });
        table.rotate_to(self.lineup.shift(game));
        let play = AssertUnwindSafe(|| table.play(&self.game, Luck::of_game(seed, game), &mut story));
        let played = catch_unwind(play).unwrap_or_else(|panic| Err(BotFailure::of_panic(&*panic)));
        let scene = story.last.as_ref().map(|last| last.scene.at_rest()).unwrap_or_default();
        let end =
            played.as_ref().ok().map(|played| Told { scene, ..ending(played.winners, played.decisions) });
        story.last.into_iter().chain(end).for_each(hear);
        played.err()
    }
}

struct Story<'a> {
    hear: &'a mut dyn FnMut(Told),
    /// Held back, since the ending shows its scene.
    last: Option<Told>,
    count: usize,
    most: usize,
}

impl<G: Playable> Observer<G> for Story<'_> {
    fn event(&mut self, game: &G, state: &G::State, event: G::Event) {
        if self.count == self.most {
            return;
        }
        let Some(mut told) = game.tell(state, event) else { return };
        if self.count < MOST_SCENES {
            told.scene = game.scene(state, event);
        }
        self.count += 1;
        if let Some(earlier) = self.last.replace(told) {
            (self.hear)(earlier);
        }
    }
}

fn ending(winners: Winners, decisions: u32) -> Told {
    let names: Vec<String> = winners.seats().map(|seat| seat.to_string()).collect();
    let text = match names.as_slice() {
        [] => format!("The move cap stops the game after {decisions} decisions."),
        [winner] => format!("{winner} wins."),
        _ => format!("{} share the win.", names.join(" and ")),
    };
    Told::new("end", text).with("winners", winners).with("decisions", decisions).heading()
}
