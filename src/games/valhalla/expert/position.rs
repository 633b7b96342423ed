//! Each seat's position. It depends on the board and on that seat's own hand, so one seat's score can be worked out alone.

use super::traits::Holding;
use crate::engine::Seat;
use crate::games::valhalla::bots::{Scout, has_last_turn};
use crate::games::valhalla::rules::{Aid, Board, Phase, SHIELDS, Stage, Valhalla};
use crate::learn::features;

features! {
    /// Glory counts for more as the end nears, so each amount of it is multiplied by `sharpness`.
    pub struct SeatFeatures {
        /// Its glory, less the table's mean.
        glory,
        /// The glory in its squad, and what of that a roll is expected to activate.
        squad_glory,
        prospect,
        /// The same where its squad has only the roll at Ragnarok left.
        last_prospect,
        /// What the present battle is expected to bring it.
        battle_gain,
        /// The strength that its squad is expected to activate, and that less the mean of its rivals'.
        power,
        power_lead,
        squad_size,
        no_squad,
        squad_symbols,
        shields,
        last_shield,
        no_shield,
        /// Its hand, while it has a turn left.
        warriors,
        best_warrior,
        warrior_glory,
        warrior_strength,
        warrior_symbols,
        /// Its hand, while there may be battles.
        tactics,
        tactic_glory,
        tactic_strength,
        tactic_dice,
        thors,
        thor_glory,
        heimdalls,
        is_helped,
        /// The turns that it has left beyond the table's mean, and whether it has any.
        spare_turns,
        has_turn_left,
        /// How soon its next turn comes, and whether it has yet to draw in this one.
        acts_soon,
        draws_now,
        rounds_left,
        sharpness,
        rivals,
        /// How early its last turn is likely to come among the others', and whether it is the first.
        ends_early,
        ends_first,
    }
}

/// What is the same for every seat.
#[derive(Clone, Copy)]
pub struct Clock {
    /// About how many more rounds there will be.
    pub rounds_left: f32,
    /// What one glory is worth: 1 at the end, and less before.
    pub sharpness: f32,
    pub mean_glory: f32,
    pub least_shields: u8,
    /// The rounds until the deck is empty.
    pub deck_rounds: f32,
    pub deck: usize,
}

impl Clock {
    #[inline]
    pub fn of(game: &Valhalla, board: &Board, deck: usize) -> Self {
        let (players, count) = (&board.players[..game.players], game.players as f32);
        let least_shields = players.iter().fold(SHIELDS, |least, player| least.min(player.shields));
        let deck_rounds = deck as f32 / (game.cards_drawn(Phase::B) as f32 * count);
        let rounds_left = match board.turns_left {
            _ if board.is_ragnarok => 0.0,
            Some(left) => (f32::from(left) + 0.5) / count,
            None => {
                f32::from(game.rules.last_round)
                    + deck_rounds.min(2.0 * f32::from(least_shields))
                    + 0.5 / count
            }
        };
        Self {
            rounds_left,
            sharpness: 1.0 / (1.0 + 2.0 * rounds_left).sqrt(),
            mean_glory: players.iter().map(|player| f32::from(player.glory)).sum::<f32>() / count,
            least_shields,
            deck_rounds,
            deck,
        }
    }
}

/// What everyone can see of one seat, as numbers that a battle can be imagined to change.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    pub glory: f32,
    pub squad_glory: f32,
    pub prospect: f32,
    pub power: f32,
    pub squad_size: f32,
    pub symbols: f32,
    pub shields: f32,
    pub battle_gain: f32,
}

impl Standing {
    #[inline]
    pub fn of(game: &Valhalla, board: &Board, scout: &mut Scout, seat: Seat) -> Self {
        let (player, cards) = (&board[seat], &game.cards);
        let (glory, shields, squad) = (player.glory.into(), player.shields.into(), &player.squad);
        if squad.is_empty() || board.is_ragnarok && seat < board.deciding {
            return Self { glory, shields, ..Self::default() };
        }
        let prospect = scout.prospect(squad, Aid::default(), cards);
        Self {
            glory,
            shields,
            squad_glory: squad.glory(squad.all(), cards).into(),
            prospect: prospect.glory,
            power: scout.mean_strength(&prospect),
            squad_size: squad.len() as f32,
            symbols: squad.cards().iter().map(|&card| f32::from(cards[card].weapons.dice())).sum(),
            battle_gain: 0.0,
        }
    }

    /// After it has won a battle, and sent warriors of this much glory to Valhalla.
    #[inline]
    pub fn after_sending(self, glory: f32) -> Self {
        let left = (1.0 - glory / self.squad_glory.max(1.0)).max(0.0);
        let squad_glory = self.squad_glory * left;
        Self {
            glory: self.glory + glory,
            squad_glory,
            prospect: self.prospect.min(0.9 * squad_glory),
            power: self.power * (1.5 * left).min(1.0),
            squad_size: self.squad_size * left,
            symbols: self.symbols * left,
            ..self
        }
    }
}

/// The board as the value sees it.
pub struct BoardSummary<'a> {
    pub game: &'a Valhalla,
    pub board: &'a Board,
    pub clock: Clock,
    pub mean_power: f32,
}

impl BoardSummary<'_> {
    /// Where a seat would come in the last round, from 0, if every later turn drew in both phases. `drawn` are the
    /// cards that the present turn draws in phase A from now on.
    #[inline]
    pub fn place_in_last_round(&self, seat: Seat, drawn: usize) -> usize {
        let (board, players) = (self.board, self.game.players);
        let first = match board.turns_left {
            Some(left) => board.turn.index() + usize::from(left) + 1,
            None => board.turn.index() + self.turns_to_empty_deck(drawn) + 1,
        };
        (seat.index() + players - first % players) % players
    }

    /// The turns after this one that it would take.
    #[inline]
    pub fn turns_to_empty_deck(&self, drawn: usize) -> usize {
        let [first, second] = [Phase::A, Phase::B].map(|phase| self.game.cards_drawn(phase));
        let has_drawn = matches!(self.board.stage, Stage::Keep { phase: Phase::B, .. });
        self.clock.deck.saturating_sub(drawn + if has_drawn { 0 } else { second }).div_ceil(first + second)
    }

    /// Whether `seat` has yet to take a phase A.
    #[inline]
    pub fn has_turn_left(&self, seat: Seat) -> bool {
        let is_choosing =
            seat == self.board.turn && matches!(self.board.stage, Stage::PhaseA | Stage::Add { .. });
        !self.board.is_ragnarok && (is_choosing || has_last_turn(self.game, self.board, seat))
    }

    #[inline]
    pub fn features(&self, seat: Seat, own: &Standing, hand: &Holding) -> SeatFeatures {
        let Self { game, board, clock, .. } = *self;
        let (players, scale) = (game.players, clock.sharpness / 2.0);
        let has_turn = f32::from(self.has_turn_left(seat));
        let (to_add, to_fight) = (has_turn * scale, f32::from(!board.is_ragnarok) * scale);
        let is_choosing = seat == board.turn && board.stage == Stage::PhaseA;
        let waits =
            if is_choosing { 0 } else { (seat.index() + players - board.turn.index() - 1) % players + 1 };
        let acts_soon = has_turn * (1.0 - waits as f32 / players as f32);
        let place = self.place_in_last_round(seat, 0);
        SeatFeatures {
            ends_early: clock.sharpness * (1.0 - 2.0 * place as f32 / (players - 1) as f32),
            ends_first: 2.0 * clock.sharpness * f32::from(place == 0),
            glory: scale * (own.glory - clock.mean_glory),
            squad_glory: to_add * own.squad_glory,
            prospect: to_add * own.prospect,
            last_prospect: (1.0 - has_turn) * f32::from(game.rules.ragnarok) * scale * own.prospect,
            battle_gain: scale * own.battle_gain,
            power: to_fight * own.power / 2.0,
            power_lead: to_fight * (own.power - self.mean_power) / 2.0,
            squad_size: own.squad_size / 2.0 - 1.0,
            no_squad: f32::from(own.squad_size < 0.5),
            squad_symbols: to_add * own.symbols,
            shields: own.shields / 2.0 - 1.0,
            last_shield: f32::from(own.shields == 1.0),
            no_shield: f32::from(own.shields == 0.0),
            warriors: has_turn * hand.warriors.sqrt() / 2.0,
            best_warrior: to_add * hand.best_warrior,
            warrior_glory: to_add * 2.0 * hand.warrior_glory.max(0.0).sqrt(),
            warrior_strength: to_add * hand.warrior_strength / (hand.warriors + 1.0),
            warrior_symbols: has_turn * hand.warrior_symbols / (hand.warriors + 1.0) / 2.0,
            tactics: to_fight * 2.0 * hand.tactics,
            tactic_glory: to_fight * hand.tactic_glory,
            tactic_strength: to_fight * hand.tactic_strength / 2.0,
            tactic_dice: to_fight * hand.tactic_dice / 2.0,
            thors: to_fight * 2.0 * hand.thors,
            thor_glory: to_fight * hand.thor_glory,
            heimdalls: to_fight * 2.0 * hand.heimdalls,
            is_helped: f32::from(board.helped == Some(seat)),
            spare_turns: 4.0 * scale * if board.turns_left.is_some() { has_turn } else { acts_soon },
            has_turn_left: has_turn,
            acts_soon,
            draws_now: f32::from(seat == board.turn && board.turns > 0 && !board.is_ragnarok),
            rounds_left: clock.rounds_left / 4.0 - 1.0,
            sharpness: 2.0 * clock.sharpness - 1.0,
            rivals: (players as f32 - 4.0) / 2.0,
        }
    }
}
