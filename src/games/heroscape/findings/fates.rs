//! What has become of each army, round by round, and of each card's figures in the storm.

use arrayvec::ArrayVec;

use crate::engine::{Game, MAX_SEATS, Seat, Winners};
use crate::games::heroscape::content::{Army, MAX_CARDS_IN_PLAY};
use crate::games::heroscape::odds;
use crate::games::heroscape::rules::{Cause, Event, Heroscape, Position};
use crate::games::{Chart, ChartKind};
use crate::input::slug;
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// At the end of any round an army has exactly one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Storm,
    Battle,
    /// After the last round, this is an army that is left standing but loses on the count.
    Fighting,
    Won,
}

/// Each with the start of its metrics' names, and its label.
const FATES: [(Fate, &str, &str); 4] = [
    (Fate::Storm, "storm.destroys", "Destroyed by the storm"),
    (Fate::Battle, "battle.destroys", "Destroyed in battle"),
    (Fate::Fighting, "fighting", "Still fighting"),
    (Fate::Won, "won", "Already the winner"),
];

fn has_any_storm(game: &Heroscape) -> bool {
    game.has_storm() || game.has_last_storm()
}

fn metric_name(start: &str, seat: Seat, round: u8) -> String {
    format!("{start}.seat{}.round{round}", seat.number())
}

fn card_metric_name(card: &str) -> String {
    format!("unit.{}.storm_deaths", slug(card))
}

/// Measures the fates. A scenario with no storm has only `storm.destroys`, which is then nil.
#[derive(Clone)]
pub struct Fates {
    ids: Vec<(Seat, u8, Fate, MetricId)>,
    /// By card of the setup.
    card_ids: Vec<Option<MetricId>>,
    /// The seat that is giving out a storm's skulls.
    struck: Option<Seat>,
    /// The round in which each army was destroyed, and how.
    ends: [Option<(u8, Fate)>; MAX_SEATS],
    /// By card in play.
    storm_deaths: ArrayVec<i32, MAX_CARDS_IN_PLAY>,
}

impl Fates {
    pub fn new(game: &Heroscape, list: &mut MetricList) -> Self {
        let (mut ids, mut card_ids) = (Vec::new(), vec![None; game.setup.cards.len()]);
        for (fate, start, label) in
            FATES.into_iter().filter(|fate| has_any_storm(game) || fate.0 == Fate::Storm)
        {
            for seat in Seat::all(game.seats()) {
                for round in 1..=game.setup.rounds {
                    let label = format!("{seat} after round {round}: {}", label.to_lowercase());
                    ids.push((
                        seat,
                        round,
                        fate,
                        list.add(Metric::rate(metric_name(start, seat, round), label)),
                    ));
                }
            }
        }
        for &card in game.roster.iter().filter(|_| has_any_storm(game)) {
            let name = &game.unit(card).name;
            let metric = Metric::rate(card_metric_name(name), format!("{name}: figures lost to a storm"));
            card_ids[usize::from(card)] = Some(list.add(metric));
        }
        Self { ids, card_ids, struck: None, ends: Default::default(), storm_deaths: ArrayVec::new() }
    }

    #[inline]
    pub fn event(&mut self, position: &Position, event: Event) {
        match event {
            Event::StormStruck { seat, .. } => self.struck = Some(seat),
            Event::RoundEnded => self.struck = None,
            Event::Destroyed { figure, cause: Cause::Storm | Cause::LastStorm, .. } => {
                self.storm_deaths.extend((self.storm_deaths.len()..position.cards.len()).map(|_| 0));
                self.storm_deaths[usize::from(position[figure].card)] += 1;
            }
            Event::SeatOut { seat } => {
                let fate = if self.struck == Some(seat) { Fate::Storm } else { Fate::Battle };
                self.ends[seat.index()] = Some((position.round, fate));
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, position: &Position, winners: Winners, card: &mut Scorecard) {
        for &(seat, round, fate, id) in &self.ids {
            let own = match self.ends[seat.index()] {
                Some((ended, how)) if ended <= round => how,
                _ if position.round <= round && winners.contains(seat) => Fate::Won,
                _ => Fate::Fighting,
            };
            card.record(id, own == fate);
        }
        for (index, in_play) in position.cards.iter().enumerate() {
            if let Some(id) = self.card_ids[usize::from(in_play.unit)] {
                // A figure that comes back can be lost again, but counts once.
                let figures = in_play.figures.len() as i32;
                card.record_many(
                    id,
                    self.storm_deaths.get(index).map_or(0, |&lost| lost.min(figures)),
                    figures,
                );
            }
        }
        (self.struck, self.ends) = Default::default();
        self.storm_deaths.clear();
    }
}

/// A chart of each army's fates, and one of the cards that storms destroy.
pub(super) fn charts(game: &Heroscape) -> Vec<Chart> {
    if !has_any_storm(game) {
        return Vec::new();
    }
    let fates = |seat: Seat| {
        let (name, title) =
            (format!("fates-seat{}", seat.number()), format!("What becomes of {seat}'s army"));
        let chart = Chart::new(ChartKind::Curves, &name, title, ["Round", "Share of games"]);
        let chart = FATES.into_iter().fold(chart, |chart, (_, start, label)| {
            let rounds = 1..=game.setup.rounds;
            chart.series(label, rounds.map(|round| (round.to_string(), metric_name(start, seat, round))))
        });
        match unsheltered(game, seat) {
            Some(destroyed) => chart.exact("Storm alone, unsheltered (exact)", destroyed),
            None => chart,
        }
    };
    let axes = ["Unit", "Chance that a figure dies to a storm"];
    let names = game.roster.iter().map(|&card| &game.unit(card).name);
    let by_card = Chart::new(ChartKind::Ranking, "storm-deaths", "Who dies to the storm", axes)
        .series("", names.map(|name| (name.clone(), card_metric_name(name))));
    Seat::all(game.seats()).map(fates).chain([by_card]).collect()
}

/// For a typed army that never fights or shelters: the chance that the storm has destroyed it by each round.
fn unsheltered(game: &Heroscape, seat: Seat) -> Option<Vec<f64>> {
    let setup = &game.setup;
    let Army::Typed(cards) = &setup.sides[seat.index()].army else { return None };
    let life = odds::total_life(cards.iter().map(|&card| &setup.cards[usize::from(card)]));
    let alive = odds::storm(life, setup.rounds.into(), setup.storm);
    game.has_storm().then(|| alive.iter().map(|alive| 1.0 - alive).collect())
}
