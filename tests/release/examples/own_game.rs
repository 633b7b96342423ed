//! A whole game in one file, with the whole command line:
//! `cargo run --release --example own_game -- run examples/bids.toml`.
//!
//! Bids: each player has the cards 1 to N. In each of N rounds a die sets a prize, and both bid one card
//! face down. The higher card takes the prize, and Player 1 takes it on a tie. The most points win.

use std::process::ExitCode;

use norn::{
    BadInput, BotFailure, Decision, Finding, Game, Guide, Luck, Measure, Metric, MetricId, MetricList,
    Observer, Outline, Playable, Policy, Registry, Ruling, Scorecard, Seat, Settings, Status, Stream, Told,
    Winners,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const FIRST: Seat = Seat::new(0);
const SECOND: Seat = Seat::new(1);

/// The rules. Each field is a key under `[setup]`.
#[derive(Serialize, Deserialize)]
struct Bids {
    cards: u8,
    /// Points that Player 2 starts with.
    bonus: u8,
    first_wins_ties: bool,
}

/// What both players can see.
#[derive(Clone, Copy, Serialize)]
struct Table {
    /// Bit `n` is set until card `n` has been shown.
    hands: [u16; 2],
    points: [u8; 2],
    prize: u8,
    first_has_bid: bool,
}

#[derive(Clone)]
struct State {
    table: Table,
    face_down: u8,
    die: Stream,
}

#[derive(Clone, Copy, Debug)]
struct Showdown {
    bids: [u8; 2],
    prize: u8,
}

fn cards(hand: u16) -> impl Iterator<Item = u8> {
    (1..16).filter(move |card| hand >> card & 1 == 1)
}

impl Game for Bids {
    type State = State;
    type Action = u8;
    type Event = Showdown;
    type View<'a> = Table;

    fn seats(&self) -> usize {
        2
    }

    fn most_actions(&self) -> usize {
        self.cards.into()
    }

    fn start(&self, luck: Luck, _: &mut impl Observer<Self>) -> State {
        let (mut die, hand) = (luck.stream([0]), (2 << self.cards) - 2);
        let table =
            Table { hands: [hand; 2], points: [0, self.bonus], prize: die.roll(6), first_has_bid: false };
        State { table, face_down: 0, die }
    }

    fn status(&self, State { table, .. }: &State) -> Status {
        match table.hands {
            [0, 0] => Status::Over(Winners::highest(Seat::all(2), |seat| table.points[seat.index()])),
            _ => Status::Deciding(if table.first_has_bid { SECOND } else { FIRST }),
        }
    }

    fn legal_actions(&self, State { table, .. }: &State, legal: &mut Vec<u8>) {
        legal.extend(cards(table.hands[usize::from(table.first_has_bid)]));
    }

    fn apply(&self, state: &mut State, card: u8, observer: &mut impl Observer<Self>) {
        let table = &mut state.table;
        table.first_has_bid = !table.first_has_bid;
        if table.first_has_bid {
            state.face_down = card;
            return;
        }
        let (bids, prize) = ([state.face_down, card], table.prize);
        if bids[0] != bids[1] || self.first_wins_ties {
            table.points[usize::from(bids[1] > bids[0])] += prize;
        }
        table.hands = [0, 1].map(|seat| table.hands[seat] & !(1 << bids[seat]));
        table.prize = state.die.roll(6);
        observer.event(self, state, Showdown { bids, prize });
    }

    fn view(&self, state: &State, _: Seat) -> Table {
        state.table
    }

    /// Guesses the card that lies face down, and the dice to come.
    fn resample(&self, table: &Table, luck: Luck) -> State {
        let guess = luck.stream([1]).below(table.hands[0].count_ones().max(1) as usize);
        State {
            table: *table,
            face_down: cards(table.hands[0]).nth(guess).unwrap_or(0),
            die: luck.stream([0]),
        }
    }

    fn score(&self, State { table, .. }: &State, seat: Seat) -> f32 {
        f32::from(table.points[seat.index()]) - f32::from(table.points[seat.next(2).index()])
    }
}

/// The heuristic: the greater the prize, the higher the card, give or take one.
struct InProportion;

impl Policy<Bids> for InProportion {
    fn choose(&mut self, decision: &Decision<'_, Bids>, chance: &mut Stream) -> Result<usize, BotFailure> {
        let highest = decision.legal.len() - 1;
        let fitting = usize::from(decision.view.prize - 1) * highest / 5;
        Ok((fitting + chance.below(3)).saturating_sub(1).min(highest))
    }
}

/// Counts tied bids.
#[derive(Clone)]
struct Ties {
    metric: MetricId,
    seen: i32,
}

impl Observer<Bids> for Ties {
    fn event(&mut self, _: &Bids, _: &State, Showdown { bids, .. }: Showdown) {
        self.seen += i32::from(bids[0] == bids[1]);
    }
}

impl Measure<Bids> for Ties {
    fn finish(&mut self, game: &Bids, _: &State, _: Winners, card: &mut Scorecard) {
        card.record_many(self.metric, std::mem::take(&mut self.seen), game.cards.into());
    }
}

impl Playable for Bids {
    const NAME: &'static str = "bids";
    const BOTS: &'static [&'static str] = &["heuristic"];
    type Metrics = Ties;
    type Options = ();

    fn from_settings(settings: &Settings) -> Result<Self, BadInput> {
        let game = settings.resolve(&Self { cards: 7, bonus: 0, first_wins_ties: true })?;
        settings.within("cards", game.cards, 1..=13)?;
        settings.within("bonus", game.bonus, 0..=100)?;
        Ok(game)
    }

    fn bot(&self, name: &str) -> Result<Option<Box<dyn Policy<Self>>>, BadInput> {
        Ok((name == "heuristic").then(|| Box::new(InProportion) as _))
    }

    fn guide(&self) -> Option<Box<dyn Guide<Self>>> {
        None
    }

    fn view_json(&self, table: &Table) -> Value {
        json!(table)
    }

    fn setup_json(&self) -> Value {
        json!(self)
    }

    fn metrics(&self, list: &mut MetricList) -> Ties {
        Ties { metric: list.add(Metric::rate("ties", "Rounds with tied bids")), seen: 0 }
    }

    fn outline(&self) -> Outline {
        let ties = if self.first_wins_ties { "Player 1 wins a tied bid." } else { "Nobody wins a tied bid." };
        let mut outline = Outline::default();
        outline.findings.push(Finding::new("ties", "The bids are tied in {} of rounds."));
        outline.rulings.push(Ruling::switch(ties, "first_wins_ties", [!self.first_wins_ties]));
        outline
    }

    fn tell(&self, state: &State, Showdown { bids: [first, second], prize }: Showdown) -> Option<Told> {
        let [own, other] = state.table.points;
        let text =
            format!("For {prize} points, {FIRST} bids {first} and {SECOND} {second}: {own} to {other}.");
        Some(Told::new("showdown", text).with("bids", [first, second]))
    }
}

fn main() -> ExitCode {
    norn::main(&Registry::standard().with_game::<Bids>())
}

#[test]
fn search_and_sweeps_come_with_the_game() {
    let registry = Registry::standard().with_game::<Bids>().with_bot("mine", |_: &Bids| InProportion);
    let wins = |study: &str, variant: &str, metric: &str| {
        norn::play(study, &registry).unwrap().estimate(variant, metric).unwrap()
    };
    let duel = |bots: &str| format!("game = 'bids'\ngames = 500\nrotate = true\nbots = [{bots}]");
    assert!(wins(&duel("'mcts:200', 'random'"), "base", "win.bot1").low > 0.6);
    assert!(wins(&duel("'mine', 'random'"), "base", "win.bot1").low > 0.6);
    let swept =
        |bonus: u8| wins(include_str!("bids.toml"), &format!("base, setup.bonus={bonus}"), "win.seat1");
    assert!(swept(0).low > 0.5 && swept(10).high < 0.5);
}
