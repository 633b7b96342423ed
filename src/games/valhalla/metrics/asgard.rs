//! The worth of Heimdall's bonuses and of the covering abilities, each by a fork that goes without it.

use arrayvec::ArrayVec;
use indexmap::IndexSet;

use super::after;
use crate::engine::{BotFailure, Fork, Game, Observer, Seat, WHOLE_WIN, Winners};
use crate::games::valhalla::cards::{Card, Kind, MOST_CARDS, MOST_DESIGNS};
use crate::games::valhalla::need::Cover;
use crate::games::valhalla::rules::{Action, Board, Event, Role, Stage, State, Valhalla};
use crate::stats::{Metric, MetricId, MetricList, Scorecard};

/// The help card moves after every battle, and a fork for each would take most of a run. So the battles
/// of only one turn in this many are followed by one.
const TURNS_A_SAMPLE: usize = 3;

/// Each of Heimdall's bonuses in the deck, and the start of its metrics' names.
pub fn heimdall_bonuses(game: &Valhalla) -> Vec<(String, String)> {
    let cards = game.cards.of_kind(Kind::Heimdall).filter(|_| game.asgard);
    let bonuses: IndexSet<String> = cards.map(|card| game.cards.ability(card)).collect();
    bonuses
        .into_iter()
        .map(|bonus| (bonus.clone(), format!("heimdall.{}", super::bonus_key(&bonus))))
        .collect()
}

/// The same for the covering abilities.
pub fn covers_in(game: &Valhalla) -> Vec<(String, String)> {
    let is_in = |cover: &Cover| {
        game.cards.all().any(|card| game.cards[card].ability.cover().is_some_and(|(own, _)| own == *cover))
    };
    Cover::ALL
        .into_iter()
        .filter(is_in)
        .map(|cover| (cover.name().to_owned(), cover.name().replace('-', ".")))
        .collect()
}

/// The change in the owner's chance to win, and in their final lead.
type Pair = [MetricId; 2];

#[derive(Clone)]
pub struct Worths {
    /// By card: the figures of its own ability, and of all of its kind.
    ids: Vec<Option<[Pair; 2]>>,

    forks: ArrayVec<Without, MOST_CARDS>,
}

#[derive(Clone, Copy)]
struct Without {
    ids: [Pair; 2],
    owner: Seat,
    share: i32,
    lead: i16,
}

impl Worths {
    /// `None` if the deck has neither, or forks are off.
    pub fn declare(game: &Valhalla, list: &mut MetricList) -> Option<Self> {
        let mut ids = vec![None; MOST_DESIGNS];
        let kinds = [
            ("heimdall", "holder", "the help card", heimdall_bonuses(game)),
            ("cover", "owner", "a covering ability", covers_in(game)),
        ];
        for (stem, owner, any, abilities) in kinds.into_iter().filter(|kind| game.forks && !kind.3.is_empty())
        {
            let mut pair = |stem: &str, ability: &str| {
                let win = Metric::swing(
                    format!("{stem}.win_swing"),
                    format!("The {owner}'s chance to win the game, from {ability}"),
                );
                let (label, most) =
                    (format!("The {owner}'s final lead in glory, from {ability}"), f64::from(u16::MAX));
                [
                    win.in_parts(WHOLE_WIN as u32),
                    Metric::mean(format!("{stem}.glory_swing"), label, -most, most),
                ]
                .map(|m| list.add(m))
            };
            let all = pair(stem, any);
            for (ability, own_stem) in abilities {
                let own = pair(&own_stem, &ability);
                let has_it = |&card: &_| match game.cards[card].ability.cover() {
                    Some((cover, _)) => cover.name() == ability,
                    _ => game.cards[card].kind == Kind::Heimdall && game.cards.ability(card) == ability,
                };
                game.cards.all().filter(has_it).for_each(|card| ids[card.index()] = Some([own, all]));
            }
        }
        ids.iter().any(Option::is_some).then(|| Self { ids, forks: ArrayVec::new() })
    }

    #[inline]
    pub fn decision(
        &mut self,
        fork: &mut Fork<'_, Valhalla>,
        state: &State,
        action: Action,
    ) -> Result<(), BotFailure> {
        let (game, board) = (fork.game(), &state.board);
        match action {
            Action::Add { card } | Action::Replace { card, .. } | Action::Draft { card }
                if self.ids[card.index()].is_some() =>
            {
                let mut branch = after(game, state, action);
                branch.board[board.deciding].squad.blank_newest();
                self.play_without(fork, &mut branch, board.deciding, card)
            }
            // Any of these may be the last decision of a battle.
            Action::Activate { .. }
            | Action::Send { .. }
            | Action::Return { .. }
            | Action::Heimdall { .. }
            | Action::Pass
                if board.heimdall.is_some() && is_sampled(board) && is_late_in_battle(board) =>
            {
                let (mut branch, mut help) = (state.clone(), PlacedHelp(None));
                branch.board.is_help_blank = true;
                game.apply(&mut branch, action, &mut help);
                help.0.map_or(Ok(()), |(holder, card)| self.play_without(fork, &mut branch, holder, card))
            }
            _ => Ok(()),
        }
    }

    fn play_without(
        &mut self,
        fork: &mut Fork<'_, Valhalla>,
        branch: &mut State,
        owner: Seat,
        card: Card,
    ) -> Result<(), BotFailure> {
        if let (Some(ids), false) = (self.ids[card.index()], self.forks.is_full()) {
            let share = fork.play_out(branch, &mut ())?.share(owner);
            self.forks.push(Without { ids, owner, share, lead: fork.game().lead(&branch.board, owner) });
        }
        Ok(())
    }

    pub fn finish(&mut self, game: &Valhalla, state: &State, winners: Winners, card: &mut Scorecard) {
        for Without { ids, owner, share, lead } in self.forks.drain(..) {
            for [win, glory] in ids {
                card.record(win, winners.share(owner) - share);
                card.record(glory, i32::from(game.lead(&state.board, owner)) - i32::from(lead));
            }
        }
    }
}

/// Which turns are sampled shifts from game to game, with the first card discarded.
fn is_sampled(board: &Board) -> bool {
    board
        .discards
        .first()
        .is_some_and(|card| (board.turns as usize + card.index()).is_multiple_of(TURNS_A_SAMPLE))
}

fn is_late_in_battle(board: &Board) -> bool {
    match board.stage {
        Stage::Roll => board.battle.rolling == Role::Defender,
        stage => matches!(stage, Stage::Send | Stage::Look | Stage::Heimdall),
    }
}

/// Notes who has the help card, and for which Heimdall card, as a battle ends.
struct PlacedHelp(Option<(Seat, Card)>);

impl Observer<Valhalla> for PlacedHelp {
    #[inline]
    fn event(&mut self, _: &Valhalla, state: &State, event: Event) {
        if event == Event::BattleEnded {
            self.0 = state.board.helped.zip(state.board.heimdall);
        }
    }
}
