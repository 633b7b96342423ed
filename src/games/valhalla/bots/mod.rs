//! The heuristic. It puts a worth in glory on each action that it would consider, and takes the highest.

mod gods;
mod guide;
mod hand;
mod prospect;
mod roll;
mod stakes;
mod turn;
mod weights;
mod worth;

use super::cards::Cards;
use super::rules::{Action, Board, Phase, SHIELDS, Stage, Valhalla, View};
use crate::engine::{BotFailure, Decision, Policy, Seat, Stream};
pub use prospect::{Opposition, Prospect, Scout, Sums, nearest};
pub use roll::step_toward;
pub use weights::Weights;
pub use worth::Expected;

pub struct Heuristic {
    weights: Weights,
    pub scout: Scout,
    /// By card: the part of its worth in hand that does not depend on the game.
    worths: Vec<f32>,
    /// By tactic: what is given up by playing it early.
    holds: Vec<f32>,
    /// The worth of the deck's average card in an empty hand.
    average_card: f32,
}

/// The heuristic at one decision.
struct Mind<'a> {
    game: &'a Valhalla,
    cards: &'a Cards,
    view: View<'a>,
    board: &'a Board,
    seat: Seat,
    legal: &'a [Action],
    weights: &'a Weights,
    scout: &'a mut Scout,
    worths: &'a [f32],
    holds: &'a [f32],
    turns_ahead: f32,
    /// From 1 while there is time to use a card, down to 0 at the end.
    future: f32,
    average_card: f32,
}

impl Heuristic {
    pub fn new(game: &Valhalla, weights: Weights) -> Self {
        let cards = &game.cards;
        let worths: Vec<f32> = cards.all().map(|card| hand::printed_worth(&cards[card], &weights)).collect();
        let average_card =
            cards.deck.iter().map(|card| worths[card.index()]).sum::<f32>() / cards.deck.len() as f32;
        let holds = cards.all().map(|card| hand::held_worth(&cards[card], &weights, &game.rules)).collect();
        Self { weights, scout: Scout::new(game), worths, holds, average_card }
    }

    /// Writes the worth of each legal action, or minus infinity for one that it would not consider. Returns the best.
    pub fn worths_of(&mut self, decision: &Decision<'_, Valhalla>, worths: &mut [f32]) -> f32 {
        worths.fill(f32::NEG_INFINITY);
        let mut best = f32::NEG_INFINITY;
        self.weigh(decision, &mut |action, worth| {
            if let Some(place) = place_of(action, decision.legal) {
                (worths[place], best) = (worths[place].max(worth), best.max(worth));
            }
        });
        best
    }

    /// Calls `offer` with each action worth considering and its worth, perhaps more than once. A worth of
    /// minus infinity takes the offer back.
    #[inline]
    fn weigh(&mut self, decision: &Decision<'_, Valhalla>, offer: &mut impl FnMut(Action, f32)) {
        let Decision { game, seat, view, legal, .. } = *decision;
        let Self { weights, scout, worths, holds, average_card } = self;
        let (board, cards, average_card) = (view.board(), &game.cards, *average_card);
        let turns_ahead = turns_ahead(game, board, view.deck_size(), seat, weights);
        let future = if turns_ahead < weights.horizon { turns_ahead / weights.horizon } else { 1.0 };
        let mut mind = Mind {
            game,
            cards,
            view,
            board,
            seat,
            legal,
            weights,
            scout,
            worths,
            holds,
            turns_ahead,
            future,
            average_card,
        };
        match board.stage {
            Stage::Draft | Stage::Discard { .. } | Stage::Keep { .. } => mind.weigh_cards(offer),
            Stage::PhaseA | Stage::SecondAction | Stage::Add { .. } => mind.weigh_phase_a(offer),
            Stage::Thor => mind.weigh_support(offer),
            Stage::Roll => mind.weigh_roll(offer),
            Stage::Send => mind.weigh_sending(offer),
            Stage::Look => mind.weigh_bottom_card(offer),
            Stage::Heimdall => mind.weigh_heimdall(offer),
            Stage::SendFromHand => mind.weigh_sending_from_hand(offer),
            Stage::Over => {}
        }
    }
}

impl Policy<Valhalla> for Heuristic {
    fn choose(&mut self, decision: &Decision<'_, Valhalla>, _: &mut Stream) -> Result<usize, BotFailure> {
        let mut best = (decision.legal[0], f32::NEG_INFINITY);
        self.weigh(decision, &mut |action, worth| {
            best = std::hint::select_unpredictable(worth > best.1, (action, worth), best);
        });
        place_of(best.0, decision.legal)
            .ok_or_else(|| BotFailure::new(format!("it wanted {:?}, which is not legal", best.0)))
    }
}

#[inline]
pub fn place_of(action: Action, legal: &[Action]) -> Option<usize> {
    match action {
        // These are many, and this spares a comparison of every kind of action for each.
        Action::Reroll { keep } => {
            legal.iter().position(|other| matches!(*other, Action::Reroll { keep: own } if own == keep))
        }
        _ => legal.iter().position(|&other| other == action),
    }
}

/// About how many more turns `seat` will begin, before the deck or someone's shields run out.
#[inline]
fn turns_ahead(game: &Valhalla, board: &Board, deck: usize, seat: Seat, weights: &Weights) -> f32 {
    if board.turns_left.is_some() {
        return has_last_turn(game, board, seat).into();
    }
    let shields =
        board.players[..game.players].iter().fold(SHIELDS, |least, player| least.min(player.shields));
    let by_deck = deck as f32 / (game.cards_drawn(Phase::B) * game.players) as f32;
    let by_shields = weights.siege * f32::from(shields);
    f32::from(game.rules.last_round) + if by_deck < by_shields { by_deck } else { by_shields }
}

/// Whether `seat` has yet to begin its turn of the last round.
#[inline]
pub fn has_last_turn(game: &Valhalla, board: &Board, seat: Seat) -> bool {
    let waits = seat.index() + if seat > board.turn { 0 } else { game.players } - board.turn.index();
    board.turns_left.is_none_or(|left| waits <= left.into())
}

impl Mind<'_> {
    /// What one glory of `rival` counts against its own.
    #[inline]
    fn spite(&self, rival: Seat) -> f32 {
        let players = self.game.players;
        let all: i32 = self.board.players.iter().map(|player| i32::from(player.glory)).sum();
        let (rivals, theirs) = ((players - 1) as f32, f32::from(self.board[rival].glory));
        let ahead = theirs - (all - i32::from(self.board[self.seat].glory)) as f32 / rivals;
        self.weights.spite / rivals * (1.0 + self.weights.envy * ahead).clamp(0.0, rivals)
    }
}
