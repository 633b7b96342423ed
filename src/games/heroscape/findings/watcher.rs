//! Turns a game's events into its metrics.

use arrayvec::ArrayVec;

use super::draft::DraftWatcher;
use super::fates::Fates;
use super::glyphs::GlyphWatcher;
use super::metrics::{CAUSES, FINISHES, Ids, USES, Use};
use super::spaces::SpaceWatcher;
use crate::engine::{BotFailure, Fork, Game, MAX_SEATS, Measure, Observer, Seat, Winners};
use crate::games::heroscape::content::{Glyph, MAX_CARDS_IN_PLAY, Powers};
use crate::games::heroscape::rules::{
    Action, Arrival, AttackKind, Cause, Event, Finish, Heroscape, Position, Power, State, Way,
};
use crate::stats::{Column, MetricList, Rows, Scorecard};

#[derive(Clone)]
pub struct Watcher {
    ids: Ids,
    seen: Seen,
    draft: Option<DraftWatcher>,
    fates: Fates,
    /// By space.
    deaths_at: Vec<u16>,
    /// The uses of each written power, or `None` if no card in the game has it.
    written: Vec<Option<i32>>,
    units: Rows<9>,
    glyphs: GlyphWatcher,
    spaces: SpaceWatcher,
}

/// What has been seen of the present game.
#[derive(Clone, Default)]
struct Seen {
    seats: [SeatSeen; MAX_SEATS],
    cards: ArrayVec<CardSeen, MAX_CARDS_IN_PLAY>,
    rounds_ended: i32,
    storm_rolls: i32,
    storms: i32,
    storm_dice_rolls: i32,
    skulls: i32,
    /// Figures lost to the present storm, and to the worst.
    storm_deaths: [i32; 2],
    deaths: [i32; CAUSES.len()],
    uses: [i32; USES.len()],
    fought: bool,
    left_out: bool,
    cut_short: bool,
    finish: Option<Finish>,
}

#[derive(Clone, Copy, Default)]
struct SeatSeen {
    out_in: Option<u8>,
    storm_wounds: i32,
    held_brandar: bool,
    brandar_rounds: i32,
    /// The most points that it had lost beyond another seat, at the end of a round.
    trailed_by: i32,
}

#[derive(Clone, Copy)]
struct CardSeen {
    /// The seat that brought it, which Mind Shackle does not change.
    seat: Seat,
    turns: i32,
    kills: i32,
    wounds: i32,
}

impl Watcher {
    pub fn new(game: &Heroscape, list: &mut MetricList) -> Self {
        let number = Column::number;
        let columns = [
            number("seat"),
            Column::named("unit", game.setup.cards.iter().map(|card| &card.name)),
            number("copies"),
            number("figures"),
            number("survivors"),
            number("turns"),
            number("wounds_dealt"),
            number("kills"),
            Column::flag("won"),
        ];
        let (ids, units) = (Ids::declare(game, list), list.table("units", columns));
        Self {
            written: vec![None; ids.written.len()],
            ids,
            fates: Fates::new(game, list),
            seen: Seen::default(),
            draft: DraftWatcher::new(game, list),
            deaths_at: vec![0; game.atlas.board.len()],
            units,
            glyphs: GlyphWatcher::new(game, list),
            spaces: SpaceWatcher::new(game, list),
        }
    }

    fn finish_cards(
        &mut self,
        game: &Heroscape,
        position: &Position,
        winners: Winners,
        card: &mut Scorecard,
    ) {
        let mut has_power = [false; USES.len()];
        for ((index, in_play), seen) in position.numbered_cards().zip(&self.seen.cards) {
            let (figures, copies) = (in_play.figures.len() as i32, i32::from(in_play.copies));
            let survivors = figures - position.destroyed(index).len() as i32;
            if let Some(ids) = self.ids.units[usize::from(in_play.unit)] {
                card.record_many(ids.survival, survivors, figures);
                card.record_many(ids.kills, seen.kills, copies);
                card.record_many(ids.turns, seen.turns, copies);
            }
            for &place in self.ids.written_places[usize::from(in_play.unit)].iter().flatten() {
                self.written[place].get_or_insert(0);
            }
            let powers = powers_of(&game.unit(in_play.unit).powers);
            has_power = std::array::from_fn(|power| has_power[power] | powers[power]);
            self.units.push(|| {
                let (seat, won) = (seen.seat.number() as i32, winners.contains(seen.seat).into());
                [
                    seat,
                    in_play.unit.into(),
                    copies,
                    figures,
                    survivors,
                    seen.turns,
                    seen.wounds,
                    seen.kills,
                    won,
                ]
            });
        }
        for (&id, uses) in self.ids.written.iter().zip(&mut self.written) {
            uses.take().into_iter().for_each(|uses| card.record(id, uses));
        }
        self.ids.cut_short.iter().for_each(|&id| card.record(id, self.seen.cut_short));
        for power in (0..USES.len()).filter(|&power| has_power[power]) {
            card.record(self.ids.uses[power], self.seen.uses[power]);
        }
    }
}

/// In the order of [`Use`].
fn powers_of(powers: &Powers) -> [bool; USES.len()] {
    [
        powers.flying,
        powers.glacier_traverse,
        powers.grapple_gun.is_some(),
        powers.the_drop.is_some(),
        powers.berserker_charge.is_some(),
        powers.mind_shackle.is_some(),
        powers.chomp.is_some(),
        powers.water_clone.is_some(),
        powers.grenade.is_some(),
        powers.explosion.is_some(),
        powers.fire_line.is_some(),
        powers.attack_spirit.or(powers.armor_spirit).is_some(),
    ]
}

fn power_used(event: Event) -> Option<Use> {
    Some(match event {
        Event::Moved { way: Way::Fly, .. } => Use::Flying,
        Event::Moved { way: Way::Traverse, .. } => Use::Traverse,
        Event::Moved { way: Way::Grapple, .. } => Use::Grapple,
        Event::Placed { arrival: Arrival::Dropped, .. } => Use::Drop,
        Event::Tried { power: Power::BerserkerCharge, worked: true, .. } => Use::Charge,
        Event::Tried { power: Power::MindShackle, .. } => Use::Shackle,
        Event::Tried { power: Power::Chomp, .. } => Use::Chomp,
        Event::Tried { power: Power::WaterClone, .. } => Use::Clone,
        Event::Unleashed { kind: AttackKind::Grenade, .. } => Use::Grenade,
        Event::Unleashed { kind: AttackKind::Explosion, .. } => Use::Explosion,
        Event::Unleashed { kind: AttackKind::FireLine, .. } => Use::FireLine,
        Event::SpiritGiven { .. } => Use::Spirit,
        _ => return None,
    })
}

/// The points of each seat's destroyed figures.
pub(super) fn points_lost(game: &Heroscape, position: &Position) -> [i32; MAX_SEATS] {
    let mut lost = [0; MAX_SEATS];
    for (index, card) in position.numbered_cards() {
        let unit = game.unit(card.unit);
        lost[card.owner.index()] +=
            position.destroyed(index).len() as i32 * i32::from(unit.points) / i32::from(unit.figures);
    }
    lost
}

impl Seen {
    fn note_standings(&mut self, game: &Heroscape, position: &Position) {
        let seats = &mut self.seats[..game.seats()];
        let lost = points_lost(game, position);
        let least = lost[..seats.len()].iter().min().copied().unwrap_or(0);
        for (index, seat) in seats.iter_mut().enumerate() {
            seat.trailed_by = seat.trailed_by.max(lost[index] - least);
            seat.brandar_rounds += i32::from(position.holds(Seat::new(index), Glyph::Brandar) > 0);
        }
        self.rounds_ended += 1;
    }
}

impl Observer<Heroscape> for Watcher {
    #[inline]
    fn decision(
        &mut self,
        fork: &mut Fork<'_, Heroscape>,
        state: &State,
        action: Action,
    ) -> Result<(), BotFailure> {
        self.glyphs.decision(fork, state, action)
    }

    #[inline]
    fn event(&mut self, game: &Heroscape, state: &State, event: Event) {
        let (seen, position) = (&mut self.seen, &state.position);
        self.fates.event(position, event);
        self.draft.iter_mut().for_each(|draft| draft.event(game, event));
        self.glyphs.event(position, event);
        self.spaces.event(position, event);
        if let Some(power) = power_used(event) {
            seen.uses[power as usize] += 1;
        }
        if let Event::Used { power, .. }
        | Event::ExtraTurn { power, .. }
        | Event::Unleashed { kind: AttackKind::Written(power), .. } = event
        {
            let card = usize::from(power.form) % game.setup.cards.len();
            let place = self.ids.written_places[card][usize::from(power.index)];
            place.into_iter().for_each(|place| *self.written[place].get_or_insert(0) += 1);
        }
        match event {
            Event::CutShort { .. } => seen.cut_short = true,
            Event::Wounded { figure, by, wounds, .. } if position[figure].owner != position[by].owner => {
                seen.fought = true;
                seen.cards[usize::from(position[by].card)].wounds += i32::from(wounds);
            }
            Event::Mustered { .. } | Event::Drafted { .. } => {
                let new = position.cards[seen.cards.len()..].iter();
                seen.cards.extend(new.map(|card| CardSeen {
                    seat: card.owner,
                    turns: 0,
                    kills: 0,
                    wounds: 0,
                }));
            }
            Event::LeftOut { .. } => seen.left_out = true,
            Event::TurnBegan { card: Some(card), lost: false, .. } | Event::ExtraTurn { card, .. } => {
                seen.cards[usize::from(card)].turns += 1
            }
            Event::Attacked { figure, target, wounds, .. } => {
                seen.fought = true;
                let is_enemy = position[figure].owner != position[target].owner;
                seen.cards[usize::from(position[figure].card)].wounds +=
                    i32::from(wounds) * i32::from(is_enemy);
            }
            Event::Tried { power: Power::Chomp, .. } => seen.fought = true,
            Event::GlyphEntered { figure, glyph: Glyph::Brandar, .. } => {
                seen.seats[position[figure].owner.index()].held_brandar = true;
            }
            Event::Destroyed { figure, cause, by } => {
                seen.deaths[cause as usize] += 1;
                self.deaths_at[position[figure].stance.0.index()] += 1;
                if let Some(by) = by.filter(|&by| position[by].owner != position[figure].owner) {
                    seen.cards[usize::from(position[by].card)].kills += 1;
                }
                let [now, worst] = &mut seen.storm_deaths;
                *now += i32::from(matches!(cause, Cause::Storm | Cause::LastStorm));
                *worst = (*worst).max(*now);
            }
            Event::SeatOut { seat } => seen.seats[seat.index()].out_in = Some(position.round),
            Event::StormRolled { comes, .. } => {
                seen.storm_rolls += 1;
                seen.storms += i32::from(comes);
            }
            Event::StormStruck { roll, .. } => {
                seen.storm_dice_rolls += 1;
                seen.skulls += i32::from(roll.hits);
            }
            Event::StormWounded { figure } => seen.seats[position[figure].owner.index()].storm_wounds += 1,
            Event::RoundEnded => {
                seen.storm_deaths[0] = 0;
                seen.note_standings(game, position);
            }
            Event::Ended { how } => seen.finish = Some(how),
            _ => {}
        }
    }
}

impl Measure<Heroscape> for Watcher {
    fn finish(&mut self, game: &Heroscape, state: &State, winners: Winners, card: &mut Scorecard) {
        let position = &state.position;
        self.finish_cards(game, position, winners, card);
        self.draft.iter_mut().for_each(|draft| draft.finish(winners, card));
        self.fates.finish(position, winners, card);
        let (ids, seen) = (&self.ids, std::mem::take(&mut self.seen));
        let last_storm = position.last_storm.is_some();
        card.record(ids.rounds, position.round);
        card.record(ids.no_fighting, !seen.fought);
        card.record(ids.left_out, seen.left_out);
        ids.storm_rate.iter().for_each(|&rate| card.record_many(rate, seen.storms, seen.storm_rolls));
        if let Some([skulls, most_deaths]) = ids.storm {
            card.record_many(skulls, seen.skulls, seen.storm_dice_rolls);
            card.record(most_deaths, seen.storm_deaths[1]);
        }
        ids.last_storm_reached.iter().for_each(|&reached| card.record(reached, last_storm));
        for (id, (how, ..)) in ids.finishes.iter().zip(FINISHES) {
            id.iter().for_each(|&id| card.record(id, seen.finish == Some(how)));
        }
        for (id, deaths) in ids.deaths.iter().zip(seen.deaths) {
            id.iter().for_each(|&id| card.record(id, deaths));
        }
        for (seat, (ids, own)) in Seat::all(game.seats()).zip(ids.seats.iter().zip(&seen.seats)) {
            for (round, &id) in (1..).zip(&ids.survival) {
                card.record(id, own.out_in.is_none_or(|out_in| out_in > round));
            }
            card.record(ids.figures_left, position.army(seat).len() as i32);
            card.record(ids.storm_wounds, own.storm_wounds);
            if let Some([held, rounds]) = ids.brandar {
                card.record(held, own.held_brandar);
                card.record_many(rounds, own.brandar_rounds, seen.rounds_ended);
            }
            ids.last_storm_wins
                .iter()
                .filter(|_| last_storm)
                .for_each(|&id| card.record(id, winners.share(seat)));
        }
        if let Some(winner) = winners.seats().next() {
            card.record(ids.comeback, seen.seats[winner.index()].trailed_by);
        }
        for (&id, deaths) in ids.deaths_at.iter().zip(&mut self.deaths_at) {
            card.record(id, std::mem::take(deaths));
        }
        self.glyphs.finish(winners, card);
        self.spaces.finish(card);
        self.units.finish(card);
    }
}
