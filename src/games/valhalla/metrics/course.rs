//! The course of a game: its length, its battles, the lead, and the cards that never got played.

use arrayvec::ArrayVec;

use super::{STAGES, stage_of};
use crate::engine::{CardUse, Seat, WHOLE_WIN, Winners};
use crate::games::valhalla::cards::Kind;
use crate::games::valhalla::draws::uses;
use crate::games::valhalla::rules::{Event, Role, State, Valhalla};
use crate::stats::{Column, Metric, MetricId, MetricList, Rows, Scorecard};

/// Half-time is found in games of up to twice this many turns. Each turn draws two cards, or nearly.
const MOST_TURNS: usize = 512;
/// A bound for averages that have no natural one.
const MANY: f64 = 100_000.0;

const BATTLE_COLUMNS: usize = 15;

#[derive(Clone)]
pub struct Course {
    ids: Ids,
    counts: Counts,
    battles: Rows<BATTLE_COLUMNS>,
}

#[derive(Clone)]
struct Ids {
    turns: MetricId,
    battles: MetricId,
    no_battle: MetricId,
    attacker_wins: MetricId,
    smaller_wins: MetricId,
    lead_changes: MetricId,
    comeback: MetricId,
    deficit: MetricId,
    margin: MetricId,
    winning_glory: MetricId,
    by_shields: MetricId,
    last_tactics: MetricId,
    /// By stage: the attacker's wins, and the smaller squad's.
    stages: [[MetricId; 2]; STAGES.len()],
    /// By [`Kind`], for those in the deck: the share stuck in hand, the cards played, and the share thrown away.
    kinds: [Option<[MetricId; 3]>; 4],
}

#[derive(Clone, Default)]
struct Counts {
    /// By stage: the battles, the attacker's wins, the uneven battles, and the smaller squad's wins.
    stages: [[i32; 4]; STAGES.len()],
    leader: Option<Seat>,
    lead_changes: i32,
    by_shields: bool,
    /// The seat that is last on its own now, and at the start of each turn.
    last: Option<Seat>,
    lasts: ArrayVec<Option<Seat>, MOST_TURNS>,
    has_glory_moved: bool,
    /// The most that each seat has trailed the leader by.
    deficits: [i16; crate::engine::MAX_SEATS],
    played: [i32; 4],
    last_tactics: i32,
    drawn: [i32; 4],
    thrown_away: [i32; 4],
}

impl Course {
    pub fn declare(game: &Valhalla, list: &mut MetricList) -> Self {
        let count = |name: &str, label: &str| Metric::mean(name, label, 0.0, MANY);
        let comeback = Metric::rate("comeback.rate", "Wins by the player who is last at half-time");
        let ids = Ids {
            turns: list.add(count("turns", "Turns in a game")),
            battles: list.add(count("battles", "Battles in a game")),
            no_battle: list.add(Metric::rate("no_battle", "Games without a battle")),
            attacker_wins: list.add(Metric::rate("battle.attacker_wins", "Battles won by the attacker")),
            smaller_wins: list
                .add(Metric::rate("battle.smaller_squad_wins", "Uneven battles won by the smaller squad")),
            lead_changes: list.add(count("lead_changes", "Changes of lead in a game")),
            comeback: list.add(comeback.in_parts(WHOLE_WIN as u32)),
            deficit: list.add(count("comeback.deficit", "The most glory that the winner trailed by")),
            margin: list.add(count("margin", "The winner's margin in glory")),
            winning_glory: list.add(count("glory.winner", "The winner's glory")),
            by_shields: list
                .add(Metric::rate("ended_by_shields", "Games ended by the loss of a last shield")),
            last_tactics: list
                .add(Metric::rate("tactics.last_round", "Tactics played in the last round, of all played")),
            stages: STAGES.map(|(key, stage)| {
                [
                    ("attacker_wins", "Battles won by the attacker"),
                    ("smaller_squad_wins", "Uneven battles won by the smaller squad"),
                ]
                .map(|(name, label)| {
                    list.add(Metric::rate(
                        format!("battle.{key}.{name}"),
                        format!("{label}, {}", stage.to_lowercase()),
                    ))
                })
            }),
            kinds: Kind::ALL.map(|kind| {
                let (name, cards) = (kind.name(), kind.plural());
                let stuck =
                    Metric::rate(format!("stuck.{name}"), format!("{cards} stuck in hand, of those kept"));
                let played = count(&format!("played.{name}"), &format!("{cards} played in a game"));
                let thrown = Metric::rate(
                    format!("thrown_away.{name}"),
                    format!("{cards} thrown away, of those drawn"),
                );
                game.cards
                    .of_kind(kind)
                    .next()
                    .map(|_| [stuck, played, thrown].map(|metric| list.add(metric)))
            }),
        };
        let columns = [
            Column::number("turn"),
            Column::number("attacker"),
            Column::number("defender"),
            Column::flag("attacker_won"),
            Column::number("attacker_squad"),
            Column::number("defender_squad"),
            Column::number("attacker_activated"),
            Column::number("defender_activated"),
            Column::number("attacker_strength"),
            Column::number("defender_strength"),
            Column::number("attacker_tactics"),
            Column::number("defender_tactics"),
            Column::number("attacker_thor_cards"),
            Column::number("defender_thor_cards"),
            Column::named("heimdall_helps", Role::BOTH.map(Role::name)),
        ];
        Self { ids, counts: Counts::default(), battles: list.table("battles", columns) }
    }

    #[inline]
    pub fn event(&mut self, game: &Valhalla, state: &State, event: Event) {
        let counts = &mut self.counts;
        match event {
            Event::TurnBegan { .. } => {
                counts.follow_the_lead(game, state);
                let _ = counts.lasts.try_push(counts.last);
            }
            Event::Scored => counts.follow_the_lead(game, state),
            Event::Honoured { .. } | Event::GainedGlory { .. } | Event::TookShield => {
                counts.has_glory_moved = true
            }
            Event::Added { .. } | Event::SentFromHand { .. } => counts.played[Kind::Warrior as usize] += 1,
            Event::PlayedTactic { .. } => {
                counts.played[Kind::Tactic as usize] += 1;
                counts.last_tactics += i32::from(state.board.turns_left.is_some());
            }
            Event::Supported { .. } => counts.played[Kind::Thor as usize] += 1,
            Event::PlayedHeimdall { .. } => counts.played[Kind::Heimdall as usize] += 1,
            Event::Dealt { .. } | Event::Discarded { .. } | Event::Drew { .. } | Event::ThrewAway { .. } => {
                uses(state, event, |_, card, what| match what {
                    CardUse::Seen => counts.drawn[game.cards[card].kind as usize] += 1,
                    CardUse::ThrownAway => counts.thrown_away[game.cards[card].kind as usize] += 1,
                    _ => {}
                });
            }
            Event::EndTriggered { by_shields } => counts.by_shields = by_shields,
            Event::Won { winner } => {
                let [won, lost] = [winner, winner.other()].map(|role| state.board.squad(role).len());
                let found = [true, winner == Role::Attacker, won != lost, won < lost];
                counts.stages[stage_of(game, state)]
                    .iter_mut()
                    .zip(found)
                    .for_each(|(count, is)| *count += i32::from(is));
                self.battles.push(|| battle_row(state, winner));
            }
            _ => {}
        }
    }

    pub fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners, card: &mut Scorecard) {
        let (ids, counts, board) = (&self.ids, std::mem::take(&mut self.counts), &state.board);
        card.record(ids.turns, board.turns as i32);
        let battles: i32 = counts.stages.iter().map(|stage| stage[0]).sum();
        card.record(ids.battles, battles);
        card.record(ids.no_battle, battles == 0);
        for (own, [battles, attacker_wins, uneven, smaller_wins]) in ids.stages.into_iter().zip(counts.stages)
        {
            for [attacker, smaller] in [own, [ids.attacker_wins, ids.smaller_wins]] {
                card.record_many(attacker, attacker_wins, battles);
                card.record_many(smaller, smaller_wins, uneven);
            }
        }
        card.record_many(ids.last_tactics, counts.last_tactics, counts.played[Kind::Tactic as usize]);
        card.record(ids.lead_changes, counts.lead_changes);
        let stuck: [i32; 4] =
            Kind::ALL.map(|kind| state.hands.iter().map(|hand| hand.of(kind).len() as i32).sum());
        for (kind, ids) in ids.kinds.iter().enumerate() {
            if let Some([stuck_id, played_id, thrown_id]) = *ids {
                card.record_many(stuck_id, stuck[kind], stuck[kind] + counts.played[kind]);
                card.record(played_id, counts.played[kind]);
                card.record_many(thrown_id, counts.thrown_away[kind], counts.drawn[kind]);
            }
        }
        if let Some(winner) = winners.seats().next() {
            card.record(ids.margin, game.lead(board, winner));
            card.record(ids.winning_glory, board[winner].glory);
            card.record(
                ids.deficit,
                winners.seats().map(|seat| counts.deficits[seat.index()]).max().unwrap_or(0),
            );
            card.record(ids.by_shields, counts.by_shields);
            if let Some(&Some(last)) = counts.lasts.get(board.turns as usize / 2) {
                card.record(ids.comeback, winners.share(last));
            }
        }
        self.battles.finish(card);
    }
}

impl Counts {
    /// A tie neither takes the lead nor gives it up.
    fn follow_the_lead(&mut self, game: &Valhalla, state: &State) {
        if !std::mem::take(&mut self.has_glory_moved) {
            return;
        }
        let glories = || state.board.players[..game.players].iter().map(|player| player.glory);
        let (most, least) = (glories().max().unwrap_or(0), glories().min().unwrap_or(0));
        let alone_at = |level: i16| {
            let seats = glories()
                .enumerate()
                .fold(0u8, |seats, (index, own)| seats | u8::from(own == level) << index);
            seats.is_power_of_two().then(|| Seat::new(seats.trailing_zeros() as usize))
        };
        self.last = alone_at(least);
        if let Some(leader) = alone_at(most) {
            self.lead_changes +=
                i32::from(self.leader.replace(leader).is_some_and(|before| before != leader));
        }
        self.deficits.iter_mut().zip(glories()).for_each(|(worst, own)| *worst = (*worst).max(most - own));
    }
}

fn battle_row(state: &State, winner: Role) -> [i32; BATTLE_COLUMNS] {
    let (board, battle) = (&state.board, &state.board.battle);
    let [first, second] = Role::BOTH.map(|role| {
        let side = &battle[role];
        let tactics = battle.tactics.iter().filter(|tactic| tactic.0 == role).count();
        let support = battle.support.iter().filter(|support| support.side == role).count();
        let counts =
            [side.seat.number(), board.squad(role).len(), side.activated.places().count(), tactics, support];
        let [seat, squad, activated, tactics, support] = counts.map(|count| count as i32);
        [seat, squad, activated, side.strength.into(), tactics, support]
    });
    let helped = Role::BOTH.into_iter().find(|&role| board.helped == Some(battle[role].seat));
    let mut row = [0; BATTLE_COLUMNS];
    row[..4].copy_from_slice(&[board.turns as i32, first[0], second[0], (winner == Role::Attacker).into()]);
    for pair in 1..first.len() {
        (row[2 + 2 * pair], row[3 + 2 * pair]) = (first[pair], second[pair]);
    }
    row[BATTLE_COLUMNS - 1] = helped.map_or(Column::BLANK, |role| role as i32);
    row
}
