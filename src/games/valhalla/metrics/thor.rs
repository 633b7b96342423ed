//! The swings of Thor's Support.
//!
//! The real game is the branch in which a card is played. The fork is the one in which its giver passes
//! and keeps it.

use arrayvec::ArrayVec;
use indexmap::IndexSet;

use super::{ForkWatcher, STAGES, after, stage_of};
use crate::engine::{BotFailure, Fork, MAX_SEATS, Seat, WHOLE_WIN, Winners};
use crate::games::valhalla::cards::{Card, Eligibility, Kind, MOST_CARDS, MOST_DESIGNS};
use crate::games::valhalla::rules::{Action, Role, Stage, State, Valhalla};
use crate::input::slug;
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// The end of each swing's name, and whose chance it changes.
pub const SWINGS: [(&str, &str); 4] = [
    ("battle_swing", "The helped side's chance to win the battle"),
    ("giver_swing", "The giver's chance to win the game"),
    ("helped_swing", "The helped player's chance to win the game"),
    ("opponent_swing", "The opponent's chance to win the game"),
];

const GAPS: [(&str, &str); 4] =
    [("0", "Equal squads"), ("1", "1 warrior fewer"), ("2", "2 warriors fewer"), ("3", "3 or more fewer")];

/// A way to sort the cards that were played into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakdown {
    Card,
    Bonus,
    Requires,
    Side,
    Gap,
    Stage,
}

impl Breakdown {
    pub const ALL: [Self; 6] = [Self::Card, Self::Bonus, Self::Requires, Self::Side, Self::Gap, Self::Stage];

    pub fn name(self) -> &'static str {
        ["card", "bonus", "requires", "side", "gap", "stage"][self as usize]
    }

    /// Each group's label, and the start of its metrics' names.
    pub fn groups(self, game: &Valhalla) -> Vec<(String, String)> {
        let cards = game.cards.of_kind(Kind::Thor);
        let own = |label: &str| (label.to_owned(), slug(label));
        let groups: Vec<(String, String)> = match self {
            Self::Card => cards.map(|card| own(game.cards.name(card))).collect(),
            Self::Bonus => {
                bonuses(game).into_iter().map(|bonus| (bonus.clone(), super::bonus_key(&bonus))).collect()
            }
            Self::Requires => Eligibility::ALL.map(|symbol| own(symbol.name())).into(),
            Self::Side => Role::BOTH.map(|role| own(role.name())).into(),
            Self::Stage => STAGES.map(|(key, label)| (label.to_owned(), key.to_owned())).into(),
            Self::Gap => GAPS.map(|(key, label)| (label.to_owned(), key.to_owned())).into(),
        };
        groups.into_iter().map(|(label, key)| (label, format!("thor.{}.{key}", self.name()))).collect()
    }
}

fn bonuses(game: &Valhalla) -> IndexSet<String> {
    game.cards.of_kind(Kind::Thor).map(|card| game.cards.ability(card)).collect()
}

#[derive(Clone)]
pub struct Swings {
    overall: [MetricId; 4],
    /// By breakdown and group.
    groups: [Vec<[MetricId; 4]>; Breakdown::ALL.len()],
    /// By card: its group among the cards, and among the bonuses.
    places: Vec<[usize; 2]>,
    /// The battle swing of a card that could be played, whether or not it was: of any, and by bonus.
    playable: MetricId,
    playable_bonuses: Vec<MetricId>,
    largest: MetricId,
    kingmaking: MetricId,
    playing: MetricId,
    /// By seat, once it has played a Thor card: who would have won had it never played any.
    abstaining: [Option<Winners>; MAX_SEATS],
    plays: ArrayVec<Play, MOST_CARDS>,
    /// By bonus: the total of those swings in this game, and their number.
    chances: ArrayVec<[i32; 2], MOST_DESIGNS>,
}

#[derive(Clone, Copy)]
struct Play {
    card: Card,
    side: Role,
    gap: u8,
    stage: u8,
    /// The giver, the helped player and the opponent.
    seats: [Seat; 3],
    /// Who won the battle, once it is fought.
    won: Option<Role>,
    without: Unplayed,
}

/// How the fork went.
#[derive(Clone, Copy)]
struct Unplayed {
    won: Option<Role>,
    winners: Winners,
    /// The helped player's, at the end.
    lead: i16,
}

impl Swings {
    /// `None` if no Thor card can be played, or forks are off.
    pub fn declare(game: &Valhalla, list: &mut MetricList) -> Option<Self> {
        if !game.forks || !game.has_thor() {
            return None;
        }
        let mut four = |stem: &str, group: &str| {
            std::array::from_fn(|index| {
                let swing = Metric::swing(
                    format!("{stem}.{}", SWINGS[index].0),
                    format!("{}, {group}", SWINGS[index].1),
                );
                list.add(if index == 0 { swing } else { swing.in_parts(WHOLE_WIN as u32) })
            })
        };
        let overall = four("thor", "per Thor card");
        let groups =
            Breakdown::ALL.map(|by| by.groups(game).iter().map(|(label, stem)| four(stem, label)).collect());
        let mut playable = |stem: &str, bonus: &str| {
            list.add(Metric::swing(
                format!("{stem}.playable_swing"),
                format!("{}, wherever {bonus} could be played", SWINGS[0].1),
            ))
        };
        let any = playable("thor", "a Thor card");
        let playable_bonuses =
            Breakdown::Bonus.groups(game).iter().map(|(bonus, stem)| playable(stem, bonus)).collect();
        let (bonuses, mut places) = (bonuses(game), vec![[0; 2]; MOST_DESIGNS]);
        for (place, card) in game.cards.of_kind(Kind::Thor).enumerate() {
            places[card.index()] = [place, bonuses.get_index_of(&game.cards.ability(card))?];
        }
        let label = "The most that one Thor card of a game moved the helped player's final lead, in glory";
        Some(Self {
            overall,
            groups,
            places,
            playable: any,
            playable_bonuses,
            largest: list.add(Metric::mean("thor.largest_glory_swing", label, 0.0, u16::MAX.into())),
            kingmaking: list.add(Metric::rate(
                "thor.kingmaking",
                "Games whose winner is changed by a Thor card from a giver who loses either way",
            )),
            playing: list.add(
                Metric::swing(
                    "thor.playing_swing",
                    "A player's chance to win the game, from playing Thor cards and not only holding them",
                )
                .in_parts(WHOLE_WIN as u32),
            ),
            abstaining: [None; MAX_SEATS],
            plays: ArrayVec::new(),
            chances: bonuses.iter().map(|_| [0; 2]).collect(),
        })
    }

    #[inline]
    pub fn decision(
        &mut self,
        fork: &mut Fork<'_, Valhalla>,
        state: &State,
        action: Action,
    ) -> Result<(), BotFailure> {
        if state.board.stage == Stage::Thor { self.fork(fork, state, action) } else { Ok(()) }
    }

    fn fork(
        &mut self,
        fork: &mut Fork<'_, Valhalla>,
        state: &State,
        chosen: Action,
    ) -> Result<(), BotFailure> {
        let (game, board) = (fork.game(), &state.board);
        let unaided = if let Action::Support { card, side } = chosen {
            let (mut branch, mut battle) = (after(game, state, Action::Pass), ForkWatcher::default());
            let winners = fork.play_out(&mut branch, &mut battle)?;
            let seats = [board.deciding, board.battle[side].seat, board.battle[side.other()].seat];
            let without =
                Unplayed { won: battle.first_winner, winners, lead: game.lead(&branch.board, seats[1]) };
            let gap = (board.squad(side.other()).len() - board.squad(side).len()).min(GAPS.len() - 1) as u8;
            let giver = board.deciding;
            if self.abstaining[giver.index()].is_none() {
                // The fork that passed serves for this too, unless the giver played a Thor card later in it.
                self.abstaining[giver.index()] = Some(if battle.givers >> giver.index() & 1 == 0 {
                    winners
                } else {
                    let mut branch = after(game, state, Action::Pass);
                    branch.board.never_supports = Some(giver);
                    fork.play_out(&mut branch, &mut ())?
                });
            }
            self.plays.push(Play {
                card,
                side,
                gap,
                stage: stage_of(game, state) as u8,
                seats,
                won: None,
                without,
            });
            battle.first_winner
        } else {
            fight(fork, state, Action::Pass)?
        };
        for (card, side) in game.supports(state, board.deciding) {
            let aided = fight(fork, state, Action::Support { card, side })?;
            if let Some(swing) = battle_swing(side, aided, unaided) {
                let [total, count] = &mut self.chances[self.places[card.index()][1]];
                (*total, *count) = (*total + swing, *count + 1);
            }
        }
        Ok(())
    }

    pub fn battle_won(&mut self, winner: Role) {
        self.plays
            .iter_mut()
            .rev()
            .take_while(|play| play.won.is_none())
            .for_each(|play| play.won = Some(winner));
    }

    pub fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners, card: &mut Scorecard) {
        for seat in Seat::all(game.players) {
            let without = self.abstaining[seat.index()].take().unwrap_or(winners);
            card.record(self.playing, winners.share(seat) - without.share(seat));
        }
        card.record(
            self.kingmaking,
            self.plays.iter().any(|play| makes_a_king(play.seats[0], [winners, play.without.winners])),
        );
        let mut largest = None;
        for Play { card: played, side, gap, stage, seats, won, without } in self.plays.drain(..) {
            let Some(battle) = battle_swing(side, won, without.won) else { continue };
            let [giver, helped, opponent] =
                seats.map(|seat| winners.share(seat) - without.winners.share(seat));
            let [place, bonus] = self.places[played.index()];
            let places =
                [place, bonus, game.cards[played].requires as usize, side as usize, gap.into(), stage.into()];
            let groups = self.groups.iter().zip(places).map(|(groups, place)| &groups[place]);
            for ids in groups.chain([&self.overall]) {
                ids.iter()
                    .zip([battle, giver, helped, opponent])
                    .for_each(|(&id, swing)| card.record(id, swing));
            }
            largest = largest.max(Some(game.lead(&state.board, seats[1]).abs_diff(without.lead)));
        }
        if let Some(largest) = largest {
            card.record(self.largest, largest);
        }
        for (&id, chances) in self.playable_bonuses.iter().zip(&mut self.chances) {
            let [total, count] = std::mem::take(chances);
            card.record_many(id, total, count);
            card.record_many(self.playable, total, count);
        }
    }
}

/// Who wins this battle after `action`, unless the move cap comes first.
fn fight(fork: &mut Fork<'_, Valhalla>, state: &State, action: Action) -> Result<Option<Role>, BotFailure> {
    let (mut branch, mut battle) = (after(fork.game(), state, action), ForkWatcher::default());
    fork.play_until(&mut branch, &mut battle, |_, battle| battle.first_winner.is_some())?;
    Ok(battle.first_winner)
}

fn battle_swing(helped: Role, with: Option<Role>, without: Option<Role>) -> Option<i32> {
    Some(i32::from(with? == helped) - i32::from(without? == helped))
}

/// Whether two branches that both ended have different winners, and the giver is among neither's.
fn makes_a_king(giver: Seat, branches: [Winners; 2]) -> bool {
    branches[0] != branches[1]
        && branches.iter().all(|&winners| winners != Winners::default() && winners.share(giver) == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kingmaker_changes_the_winner_and_wins_in_neither_branch() {
        let won_by = |index| Winners::highest(Seat::all(3), |seat| i16::from(seat.index() == index));
        let is_kingmaker = |winners: [usize; 2]| makes_a_king(Seat::new(0), winners.map(won_by));
        assert_eq!([[1, 2], [1, 1], [0, 1], [2, 0]].map(is_kingmaker), [true, false, false, false]);
        assert!(!makes_a_king(Seat::new(0), [won_by(1), Winners::default()]));
    }
}
