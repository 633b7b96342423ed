//! The swings of Thor's Support.
//!
//! The real game is the branch in which a card is played. The fork is the one in which its giver passes
//! and keeps it.

use arrayvec::ArrayVec;
use indexmap::IndexSet;

use super::{FirstBattle, after};
use crate::engine::{BotFailure, Fork, Seat, WHOLE_WIN, Winners};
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
}

impl Breakdown {
    pub const ALL: [Self; 5] = [Self::Card, Self::Bonus, Self::Requires, Self::Side, Self::Gap];

    pub fn name(self) -> &'static str {
        ["card", "bonus", "requires", "side", "gap"][self as usize]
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
    groups: [Vec<[MetricId; 4]>; 5],
    /// By card: its group among the cards, and among the bonuses.
    places: Vec<[usize; 2]>,
    /// The battle swing of a card that could be played, whether or not it was: of any, and by bonus.
    playable: MetricId,
    playable_bonuses: Vec<MetricId>,
    largest: MetricId,
    plays: ArrayVec<Play, MOST_CARDS>,
    /// By bonus: the total of those swings in this game, and their number.
    chances: ArrayVec<[i32; 2], MOST_DESIGNS>,
}

#[derive(Clone, Copy)]
struct Play {
    card: Card,
    side: Role,
    gap: u8,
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
            let (mut branch, mut battle) = (after(game, state, Action::Pass), FirstBattle::default());
            let winners = fork.play_out(&mut branch, &mut battle)?;
            let seats = [board.deciding, board.battle[side].seat, board.battle[side.other()].seat];
            let without = Unplayed { won: battle.0, winners, lead: game.lead(&branch.board, seats[1]) };
            let gap = (board.squad(side.other()).len() - board.squad(side).len()).min(GAPS.len() - 1) as u8;
            self.plays.push(Play { card, side, gap, seats, won: None, without });
            battle.0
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
        let mut largest = None;
        for Play { card: played, side, gap, seats, won, without } in self.plays.drain(..) {
            let Some(battle) = battle_swing(side, won, without.won) else { continue };
            let [giver, helped, opponent] =
                seats.map(|seat| winners.share(seat) - without.winners.share(seat));
            let [place, bonus] = self.places[played.index()];
            let places = [place, bonus, game.cards[played].requires as usize, side as usize, gap.into()];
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
    let (mut branch, mut battle) = (after(fork.game(), state, action), FirstBattle::default());
    fork.play_until(&mut branch, &mut battle, |_, battle| battle.0.is_some())?;
    Ok(battle.0)
}

fn battle_swing(helped: Role, with: Option<Role>, without: Option<Role>) -> Option<i32> {
    Some(i32::from(with? == helped) - i32::from(without? == helped))
}
