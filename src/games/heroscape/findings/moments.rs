//! The moments of a game that a report's links name.

use super::watcher::points_lost;
use crate::engine::{Game, MAX_SEATS, Winners};
use crate::games::Moments;
use crate::games::heroscape::rules::{Cause, Event, Heroscape, State};

/// Each pair is a figure and the step that shows it.
#[derive(Default)]
pub struct Finder {
    /// The figures lost to the present storm, and to the worst.
    storm: (i32, usize),
    worst_storm: (i32, usize),
    /// For each seat, the most points that it had lost beyond another at the end of a round.
    deficits: [(i32, usize); MAX_SEATS],
}

impl Moments<Heroscape> for Finder {
    fn event(&mut self, game: &Heroscape, state: &State, event: Event, step: usize) {
        match event {
            Event::StormRolled { .. } | Event::LastStormBegan if self.storm.0 == 0 => self.storm.1 = step,
            Event::Destroyed { cause: Cause::Storm | Cause::LastStorm, .. } => {
                self.storm.0 += 1;
                if self.storm.0 > self.worst_storm.0 {
                    self.worst_storm = self.storm;
                }
            }
            Event::RoundEnded => {
                self.storm.0 = 0;
                let lost = points_lost(game, &state.position);
                let least = lost[..game.seats()].iter().min().copied().unwrap_or(0);
                for (worst, lost) in self.deficits.iter_mut().zip(lost) {
                    if lost - least > worst.0 {
                        *worst = (lost - least, step);
                    }
                }
            }
            _ => {}
        }
    }

    fn finish(&mut self, _: &Heroscape, _: &State, winners: Winners) -> Vec<(&'static str, usize)> {
        let comeback = winners.seats().next().map(|seat| ("comeback", self.deficits[seat.index()]));
        let found = comeback.into_iter().chain([("storm.most_deaths", self.worst_storm)]);
        found.filter(|(_, (figure, _))| *figure > 0).map(|(metric, (_, step))| (metric, step)).collect()
    }
}
