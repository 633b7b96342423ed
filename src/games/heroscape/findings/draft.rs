//! What picking first is worth, and how early each card goes.

use crate::engine::{Game, Seat, WHOLE_WIN, Winners};
use crate::games::heroscape::content::{CardId, MAX_FIGURES};
use crate::games::heroscape::rules::{Event, Heroscape, RollOff};
use crate::games::{Chart, ChartKind, Finding, Outline, Ruling};
use crate::input::slug;
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

const FIRST_WINS: &str = "draft.first.win";

fn metric(game: &Heroscape, unit: CardId, part: &str) -> String {
    format!("draft.{}.{part}", slug(&game.unit(unit).name))
}

#[derive(Clone)]
pub struct DraftWatcher {
    first_wins: MetricId,
    /// In the order of the roster.
    cards: Vec<DraftedCard>,
    first: Seat,
    picks: i32,
}

#[derive(Clone)]
struct DraftedCard {
    taken: MetricId,
    pick: MetricId,
    /// The pick at which it first went in the present game.
    went_at: Option<i32>,
}

impl DraftWatcher {
    /// `None` unless the armies are drafted.
    pub fn new(game: &Heroscape, list: &mut MetricList) -> Option<Self> {
        if !game.setup.is_drafted() {
            return None;
        }
        let first_wins =
            list.add(Metric::rate(FIRST_WINS, "The player who picks first wins").in_parts(WHOLE_WIN as u32));
        let card = |&unit: &CardId| {
            let name = &game.unit(unit).name;
            let pick = Metric::mean(
                metric(game, unit, "pick"),
                format!("{name}: first drafted at pick"),
                1.0,
                MAX_FIGURES as f64,
            );
            let taken = Metric::rate(metric(game, unit, "taken"), format!("{name}: drafted"));
            DraftedCard { taken: list.add(taken), pick: list.add(pick), went_at: None }
        };
        Some(Self {
            first_wins,
            cards: game.roster.iter().map(card).collect(),
            first: Seat::default(),
            picks: 0,
        })
    }

    #[inline]
    pub fn event(&mut self, game: &Heroscape, event: Event) {
        match event {
            Event::RolledOff { purpose: RollOff::Draft, first, .. } => (self.first, self.picks) = (first, 0),
            Event::Drafted { unit, .. } => {
                self.picks += 1;
                let place = game.roster.binary_search(&unit).expect("only the roster is drafted");
                self.cards[place].went_at.get_or_insert(self.picks);
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, winners: Winners, scorecard: &mut Scorecard) {
        scorecard.record(self.first_wins, winners.share(self.first));
        for card in &mut self.cards {
            scorecard.record(card.taken, card.went_at.is_some());
            card.went_at.take().into_iter().for_each(|pick| scorecard.record(card.pick, pick));
        }
    }
}

/// Adds the draft's findings, charts and rulings to an outline, if the armies are drafted.
pub fn describe(game: &Heroscape, mut outline: Outline) -> Outline {
    if !game.setup.is_drafted() {
        return outline;
    }
    let equal = 100.0 / game.seats() as f64;
    let sentence = format!("Whoever picks first wins {{}} of games, where an equal share is {equal:.0}%.");
    outline.findings.insert(0, Finding::new(FIRST_WINS, sentence));
    let table =
        Chart::new(ChartKind::Table, "draft", "How early each card is drafted", ["Card", "In a draft"]);
    outline.charts.push(game.roster.iter().fold(table, |table, &unit| {
        let columns = [("Drafts that take it", "taken"), ("First goes at pick", "pick")];
        table.series(
            &game.unit(unit).name,
            columns.map(|(label, part)| (label.to_owned(), metric(game, unit, part))),
        )
    }));
    outline.rulings.push(Ruling::fixed("A draft has one copy of each unique card, and any number of each other card unless the pool gives a count."));
    if game.setup.sides.iter().any(|side| !side.requires.is_empty()) {
        outline.rulings.push(Ruling::fixed(
            "A required card may be drafted at any pick, and no pick may put it out of its player's reach.",
        ));
    }
    outline
}
