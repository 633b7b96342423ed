//! What all the actions of a decision have in common.

use super::Scene;
use crate::games::valhalla::rules::Stage;
use crate::learn::features;

features! {
    pub struct Context {
        /// Its lead over its best rival, counting what squads are expected to send: plainly, and by the sharpness.
        lead,
        sharp_lead,
        over_the_mean,
        rounds_left,
        sharpness,
        deck_ending,
        least_shields,
        is_last_round,
        has_turn_to_come,
        rivals,
        shields,
        squad_size,
        squad_symbols,
        prospect,
        power,
        power_lead,
        warriors,
        best_warrior,
        tactics,
        tactic_strength,
        tactic_dice,
        thors,
        is_helped,
        is_adding,
        /// Whether the deck could run out before its next turn.
        deck_may_end,
    }
}

impl Scene<'_> {
    #[inline]
    pub fn context(&self) -> Context {
        let (own, hand, clock, board) =
            (&self.standings[self.seat.index()], &self.hand, self.table.clock, self.table.board);
        Context {
            lead: self.lead / 8.0,
            sharp_lead: self.lead * clock.sharpness / 2.0,
            over_the_mean: (own.glory - clock.mean_glory) / 8.0,
            rounds_left: clock.rounds_left / 3.0 - 1.0,
            sharpness: 4.0 * clock.sharpness - 1.5,
            deck_ending: 2.0 / (1.0 + clock.deck_rounds),
            least_shields: f32::from(clock.least_shields) - 2.0,
            is_last_round: f32::from(board.turns_left.is_some()),
            has_turn_to_come: f32::from(self.has_turn_to_come(self.seat)),
            rivals: (self.table.game.players as f32 - 4.0) / 2.0,
            shields: own.shields - 3.0,
            squad_size: own.squad_size - 2.0,
            squad_symbols: own.symbols / 3.0 - 1.5,
            prospect: own.prospect / 3.0 - 1.5,
            power: own.power / 4.0 - 1.5,
            power_lead: (own.power - self.table.mean_power) / 4.0,
            warriors: 1.5 * hand.warriors.sqrt() - 1.5,
            best_warrior: hand.best_warrior / 2.0 - 1.0,
            tactics: hand.tactics / 2.0 - 1.0,
            tactic_strength: hand.tactic_strength / 4.0 - 1.0,
            tactic_dice: hand.tactic_dice / 3.0 - 0.5,
            thors: hand.thors,
            is_helped: f32::from(board.helped == Some(self.seat)),
            deck_may_end: f32::from(self.table.turns_to_empty_deck(0) < self.table.game.players),
            is_adding: f32::from(matches!(board.stage, Stage::Add { .. })),
        }
    }
}
