//! The luck of the deal, of each draw and of each roll.
//!
//! Each is some measure of what fell, less the same measure of a few other things that might have.

use super::battle::Roller;
use super::position::Standing;
use super::traits::Holding;
use super::{BoardSummary, ValhallaFeatures};
use crate::engine::{MAX_SEATS, Seat, Stream};
use crate::games::valhalla::cards::{Card, Pile};
use crate::games::valhalla::dice::Dice;
use crate::games::valhalla::rules::{OPENING_HAND, Role, State, Valhalla};
use crate::learn::{Chances, Value};

const DEAL_SAMPLES: usize = 6;
const DRAW_SAMPLES: usize = 3;
const ROLL_SAMPLES: usize = 6;
const NONE: Chances = [0.0; MAX_SEATS];

/// What the side that is rolling has at stake.
#[derive(Clone, Copy, Default)]
pub struct Stakes {
    /// The change in each seat's chance from winning instead of losing, with `usual_glory` sent,
    win: Chances,
    usual_glory: f32,
    /// and from each glory more.
    glory: Chances,
    /// The strength that its tactics are good for.
    tactics: i32,
}

/// Each seat's standing and hand, with the value's score for it.
struct Scored<'a> {
    table: BoardSummary<'a>,
    value: Value<'a>,
    standings: [Standing; MAX_SEATS],
    hands: [Holding; MAX_SEATS],
    scores: [f32; MAX_SEATS],
}

impl Scored<'_> {
    #[inline]
    fn score(&self, seat: Seat, standing: &Standing, hand: &Holding) -> f32 {
        self.value.score(&self.table.features(seat, standing, hand).values())
    }

    /// The chances if some seats stood otherwise.
    fn chances_with(&self, changes: &[(Seat, Standing)]) -> Chances {
        let mut scores = self.scores;
        for (seat, standing) in changes {
            scores[seat.index()] = self.score(*seat, standing, &self.hands[seat.index()]);
        }
        Value::chances_of(scores)
    }
}

fn difference(one: Chances, other: Chances, scale: f32) -> Chances {
    std::array::from_fn(|seat| scale * (one[seat] - other[seat]))
}

fn add(sum: &mut Chances, more: Chances) {
    sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// Moves `count` cards, picked at random, to the front of `pool`.
fn pick<'a>(pool: &'a mut [Card], count: usize, samples: &mut Stream) -> &'a [Card] {
    (0..count).for_each(|place| pool.swap(place, place + samples.below(pool.len() - place)));
    &pool[..count]
}

impl ValhallaFeatures {
    fn scored<'a>(&mut self, game: &'a Valhalla, value: Value<'a>, state: &'a State) -> Scored<'a> {
        let (table, standings) = self.table(game, &state.board, state.deck.len());
        let mut scored =
            Scored { table, value, standings, hands: Default::default(), scores: [f32::NEG_INFINITY; _] };
        for seat in Seat::all(game.players) {
            let hand = Holding::of(state.hand(seat).iter().copied(), &self.traits);
            (scored.hands[seat.index()], scored.scores[seat.index()]) =
                (hand, scored.score(seat, &standings[seat.index()], &hand));
        }
        scored
    }

    /// The hands have just been dealt.
    pub(super) fn luck_of_deal(
        &mut self,
        game: &Valhalla,
        value: Value<'_>,
        state: &State,
        samples: &mut Stream,
    ) -> Chances {
        let (scored, mut luck) = (self.scored(game, value, state), NONE);
        let hands = Seat::all(game.players).flat_map(|seat| state.hand(seat).iter());
        let mut pool: Pile = hands.chain(&state.deck).chain(&state.removed).copied().collect();
        for _ in 0..DEAL_SAMPLES {
            let (mut scores, dealt) = (scored.scores, pick(&mut pool, OPENING_HAND * game.players, samples));
            for (seat, hand) in Seat::all(game.players).zip(dealt.chunks(OPENING_HAND)) {
                let hand = Holding::of(hand.iter().copied(), &self.traits);
                scores[seat.index()] = scored.score(seat, &scored.standings[seat.index()], &hand);
            }
            add(
                &mut luck,
                difference(
                    Value::chances_of(scored.scores),
                    Value::chances_of(scores),
                    1.0 / DEAL_SAMPLES as f32,
                ),
            );
        }
        luck
    }

    /// `seat` has just drawn, and will keep the best.
    pub(super) fn luck_of_draw(
        &mut self,
        game: &Valhalla,
        value: Value<'_>,
        state: &State,
        seat: Seat,
        samples: &mut Stream,
    ) -> Chances {
        // Heimdall lets a player choose the top card or the bottom one, and those are then no matter of chance.
        let (count, chosen_on_top) = (state.drawn.len(), self.chosen_on_top);
        self.chosen_on_top = chosen_on_top.saturating_sub(count);
        if chosen_on_top > 0 || state.deck.is_empty() {
            return NONE;
        }
        let (scored, mut luck) = (self.scored(game, value, state), NONE);
        let chances = |drawn: &[Card]| {
            let hands = drawn.iter().map(|card| scored.hands[seat.index()].with(&self.traits[card.index()]));
            let mut scores = scored.scores;
            scores[seat.index()] = hands
                .map(|hand| scored.score(seat, &scored.standings[seat.index()], &hand))
                .fold(f32::MIN, f32::max);
            Value::chances_of(scores)
        };
        let (real, mut pool) =
            (chances(&state.drawn), state.drawn.iter().chain(&state.deck[1..]).copied().collect::<Pile>());
        let is_tactic = |card: &Card| self.traits[card.index()].tactic > 0.0;
        let (tactics, mut sampled) = (pool.iter().copied().filter(is_tactic), 0.0);
        let others = pool.len() - tactics.clone().count();
        let reference = tactics.min_by_key(|card| card.index());
        for _ in 0..DRAW_SAMPLES {
            let other = pick(&mut pool, count, samples);
            sampled += f32::from(other.iter().any(is_tactic)) / DRAW_SAMPLES as f32;
            add(&mut luck, difference(real, chances(other), 1.0 / DRAW_SAMPLES as f32));
        }
        // Most of a draw's luck is whether it has a tactic. The odds of that are known, so the samples' own luck in it
        // can be taken off.
        let none: f32 =
            (0..count).map(|at| others.saturating_sub(at) as f32 / (pool.len() - at) as f32).product();
        if let Some(tactic) = reference {
            add(
                &mut luck,
                difference(chances(&[tactic]), Value::chances_of(scored.scores), sampled - (1.0 - none)),
            );
        }
        luck
    }

    /// Works out the stakes of a side that has just made its first roll. They do not depend on its dice.
    pub(super) fn find_stakes(&mut self, game: &Valhalla, value: Value<'_>, state: &State) {
        let (scored, board, role) =
            (self.scored(game, value, state), &state.board, state.board.battle.rolling);
        let [seat, foe] = [role, role.other()].map(|role| board.battle[role].seat);
        let [own, theirs] = [seat, foe].map(|seat| scored.standings[seat.index()]);
        if board.is_ragnarok {
            let ending = |glory: f32| {
                scored.chances_with(&[(
                    seat,
                    Standing { glory: own.glory + glory, shields: own.shields, ..Standing::default() },
                )])
            };
            let glory = difference(ending(own.prospect + 2.0), ending(own.prospect - 2.0), 0.25);
            return self.stakes = Stakes { glory, ..Stakes::default() };
        }
        let sent = match role {
            Role::Attacker => theirs.prospect,
            Role::Defender => {
                board[foe].squad.glory(board.battle[Role::Attacker].activated, &game.cards).into()
            }
        };
        let outcome = |winner: Role, glory: f32| {
            let (mut winning, mut losing) = if winner == role { (own, theirs) } else { (theirs, own) };
            winning = winning.after_sending(glory);
            if winner == Role::Attacker {
                winning.glory += f32::from(game.rules.captured_shield_glory);
                (losing.glory, losing.shields) =
                    (losing.glory - f32::from(game.rules.own_shield_glory), losing.shields - 1.0);
            }
            scored.chances_with(&[
                (board.battle[winner].seat, winning),
                (board.battle[winner.other()].seat, losing),
            ])
        };
        let (won, less) = (outcome(role, own.prospect), outcome(role, own.prospect / 2.0));
        self.stakes = Stakes {
            win: difference(won, outcome(role.other(), sent), 1.0),
            usual_glory: own.prospect,
            glory: difference(won, less, 2.0 / own.prospect.max(1.0)),
            tactics: (scored.hands[seat.index()].tactic_edge() / 2.0) as i32,
        };
    }

    /// The side that is rolling has kept some dice, and rolled the rest.
    pub(super) fn luck_of_roll(
        &mut self,
        game: &Valhalla,
        state: &State,
        kept: Dice,
        samples: &mut Stream,
    ) -> Chances {
        let (board, Stakes { win, usual_glory, glory, tactics }) = (&state.board, self.stakes);
        let (side, foe) =
            (&board.battle[board.battle.rolling], board.battle[board.battle.rolling.other()].seat);
        let table = BoardSummary { game, board, clock: super::Clock::of(game, board, 0), mean_power: 0.0 };
        let roller = Roller::new(&table, &mut self.heuristic.scout, state.hand(foe).len(), 0);
        let [real] = roller.best(side.dice, side.aid, 0, [tactics], false);
        let (mut more_odds, mut more_glory) = (real.odds, real.glory);
        for _ in 0..ROLL_SAMPLES {
            let dice = kept + Dice::roll((side.dice - kept).count(), samples);
            let [other] = roller.best(dice, side.aid, 0, [tactics], false);
            more_odds -= other.odds / ROLL_SAMPLES as f32;
            more_glory -= other.glory / ROLL_SAMPLES as f32;
        }
        std::array::from_fn(|seat| {
            more_odds * win[seat] + (more_glory - more_odds * usual_glory) * glory[seat]
        })
    }
}
