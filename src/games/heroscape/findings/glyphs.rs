//! Who holds each glyph, how soon, and what it is worth.

use arrayvec::ArrayVec;

use crate::engine::{BotFailure, Fork, Game, MAX_SEATS, Seat, WHOLE_WIN, Winners};
use crate::games::heroscape::content::MAX_GLYPHS;
use crate::games::heroscape::rules::{Action, Event, FigureId, Heroscape, Position, State, Step};
use crate::games::{Chart, ChartKind};
use crate::input::slug;
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// About how many glyphs have their worth measured in one game, since each takes a game of its own.
const FORKS: usize = 2;
/// The key of a stream of chance that no rule draws on.
const SAMPLING: u32 = u32::MAX;

/// One glyph of the setup, or all that share a name.
pub(super) struct Subject {
    key: String,
    pub label: String,
    /// A bit for each of its places among the glyphs.
    places: u32,
}

impl Subject {
    pub fn metric(&self, part: &str) -> String {
        format!("glyph.{}.{part}", self.key)
    }

    pub fn is_single(&self) -> bool {
        self.places.count_ones() == 1
    }
}

/// A glyph is known by its name. Where several share one, each is also known by its name and place.
pub(super) fn subjects(game: &Heroscape) -> Vec<Subject> {
    let names: Vec<String> = game
        .glyphs
        .iter()
        .map(|lying| lying.glyph.map_or("Face-down".into(), |glyph| glyph.to_string()))
        .collect();
    let mut subjects = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let places = names.iter().rev().fold(0u32, |bits, other| bits << 1 | u32::from(other == name));
        if places.trailing_zeros() as usize == place {
            subjects.push(Subject { key: slug(name), label: name.clone(), places });
        }
        if places.count_ones() > 1 {
            let at = game.setup.map.spot_text(game.atlas.board.spot(game.glyphs[place].space));
            let key = format!("{}-at-{}", slug(name), at.replace([',', '@'], "_"));
            subjects.push(Subject { key, label: format!("{name} at {at}"), places: 1 << place });
        }
    }
    subjects
}

#[derive(Clone)]
struct Ids {
    places: u32,
    /// By seat, the rounds that it held it, and the games in which it got there first.
    seats: Vec<[MetricId; 2]>,
    round: MetricId,
    worth: Option<MetricId>,
}

#[derive(Clone, Copy, Default)]
struct Seen {
    /// Who first stood on it, and in which round.
    taken: Option<(Seat, u8)>,
    /// Who won when it was taken away as a seat's figure was about to step on it.
    without: Option<(Seat, Winners)>,
}

#[derive(Clone)]
pub(super) struct GlyphWatcher {
    ids: Vec<Ids>,
    /// By place.
    seen: ArrayVec<Seen, MAX_GLYPHS>,
    /// By subject and seat.
    rounds_held: Vec<[i32; MAX_SEATS]>,
    rounds: i32,
}

impl GlyphWatcher {
    pub fn new(game: &Heroscape, list: &mut MetricList) -> Self {
        let declare = |subject: &Subject| {
            let name = &subject.label;
            let of_seat = |seat: Seat| {
                let n = seat.number();
                let held = Metric::rate(
                    subject.metric(&format!("held.seat{n}")),
                    format!("Rounds that end with {seat} on {name}"),
                );
                let first = Metric::rate(
                    subject.metric(&format!("first.seat{n}")),
                    format!("{seat} is first on {name}"),
                );
                [list.add(held), list.add(first)]
            };
            let seats = Seat::all(game.seats()).map(of_seat).collect();
            let label = format!("The round in which {name} is first taken");
            let round = list.add(Metric::mean(subject.metric("round"), label, 0.0, game.setup.rounds.into()));
            let worth = Metric::swing(
                subject.metric("worth"),
                format!("What {name} adds to the wins of the first to take it"),
            );
            let worth = game.setup.map_report.then(|| list.add(worth.in_parts(WHOLE_WIN as u32)));
            Ids { places: subject.places, seats, round, worth }
        };
        let ids: Vec<Ids> = subjects(game).iter().map(declare).collect();
        let seen = game.glyphs.iter().map(|_| Seen::default()).collect();
        Self { rounds_held: vec![[0; MAX_SEATS]; ids.len()], ids, seen, rounds: 0 }
    }

    #[inline]
    pub fn event(&mut self, position: &Position, event: Event) {
        match event {
            Event::GlyphEntered { figure, .. } => {
                let under = position
                    .glyphs
                    .iter()
                    .zip(&mut self.seen)
                    .filter(|(g, _)| position[figure].stance.covers(g.space));
                under.for_each(|(_, seen)| {
                    _ = seen.taken.get_or_insert((position[figure].owner, position.round))
                });
            }
            Event::RoundEnded => {
                self.rounds += 1;
                let mut held = [0u32; MAX_SEATS];
                for (place, lying) in position.glyphs.iter().enumerate().filter(|(_, lying)| !lying.removed) {
                    let holder = position.occupant(lying.space);
                    if holder != FigureId::NOBODY {
                        held[position[holder].owner.index()] |= 1 << place;
                    }
                }
                for (ids, rounds) in self.ids.iter().zip(&mut self.rounds_held) {
                    rounds
                        .iter_mut()
                        .zip(held)
                        .for_each(|(rounds, held)| *rounds += i32::from(held & ids.places != 0));
                }
            }
            _ => {}
        }
    }

    /// Plays on without a glyph that a move is about to take for the first time.
    #[inline]
    pub fn decision(
        &mut self,
        fork: &mut Fork<'_, Heroscape>,
        state: &State,
        action: Action,
    ) -> Result<(), BotFailure> {
        let (game, position) = (fork.game(), &state.position);
        let (true, Step::Move { figure }, Action::Move { to, .. }) =
            (game.setup.map_report, position.step, action)
        else {
            return Ok(());
        };
        for (place, seen) in self.seen.iter_mut().enumerate() {
            let is_first =
                seen.taken.is_none() && seen.without.is_none() && to.covers(position.glyphs[place].space);
            if is_first && state.luck.stream([SAMPLING, place as u32]).below(position.glyphs.len()) < FORKS {
                let mut without = state.clone();
                without.position.glyphs[place].removed = true;
                game.apply(&mut without, action, &mut ());
                seen.without = Some((position[figure].owner, fork.play_out(&mut without, &mut ())?));
            }
        }
        Ok(())
    }

    pub fn finish(&mut self, winners: Winners, card: &mut Scorecard) {
        for (ids, held) in self.ids.iter().zip(&mut self.rounds_held) {
            let seen = self
                .seen
                .iter()
                .enumerate()
                .filter(|(place, _)| ids.places >> place & 1 == 1)
                .map(|(_, seen)| seen);
            for seen in seen {
                for (seat, &[_, first]) in ids.seats.iter().enumerate() {
                    card.record(first, seen.taken.is_some_and(|(taker, _)| taker.index() == seat));
                }
                seen.taken.iter().for_each(|&(_, round)| card.record(ids.round, round));
                if let (Some(worth), Some((seat, without))) = (ids.worth, seen.without)
                    && ![winners, without].contains(&Winners::default())
                {
                    card.record(worth, winners.share(seat) - without.share(seat));
                }
            }
            for (&[id, _], rounds) in ids.seats.iter().zip(std::mem::take(held)) {
                card.record_many(id, rounds, self.rounds);
            }
        }
        self.seen.fill(Seen::default());
        self.rounds = 0;
    }
}

/// A row for each glyph.
pub(super) fn table(game: &Heroscape) -> Chart {
    let chart = Chart::new(ChartKind::Table, "glyphs", "Who gets each glyph", ["Glyph", "In a game"]);
    subjects(game).iter().filter(|subject| subject.is_single()).fold(chart, |chart, subject| {
        let seats = |part: &'static str, verb: &'static str| {
            Seat::all(game.seats())
                .map(move |seat| (format!("{seat} {verb}"), format!("{part}.seat{}", seat.number())))
        };
        let last = [("Round first taken", "round"), ("Worth to its first taker", "worth")];
        let last = last.into_iter().filter(|&(_, part)| part != "worth" || game.setup.map_report);
        let last = last.map(|(label, part)| (label.to_owned(), part.to_owned()));
        let columns = seats("first", "is first").chain(seats("held", "holds it")).chain(last);
        chart.series(&subject.label, columns.map(|(label, part)| (label, subject.metric(&part))))
    })
}
