//! What the expert sees of Valhalla.
//!
//! The heuristic's worth is the first guess at most actions, and its bans hold. Where there is nothing to weigh but the
//! dice, as in a roll with no tactic to play or use, the heuristic's exact tables decide alone.

mod battle;
mod choices;
mod context;
mod luck;
mod position;
mod traits;

use std::sync::{Arc, LazyLock};

use super::bots::{Heuristic, Weights, has_last_turn, place_of};
use super::cards::Kind;
use super::dice::Dice;
use super::rules::{Action, Board, Event, Role, Stage, State, Valhalla, View};
use crate::bots::bans;
use crate::engine::{Decision, Game, MAX_SEATS, Policy, Seat, Stream};
use crate::learn::{Candidates, Chances, DecisionKind, Features, Layout, Learning, Model, SeatInputs, Value};
use battle::RollFeatures;
use choices::{CardFeatures, SendFeatures, SupportFeatures, TurnFeatures, forecast};
use context::Context;
use position::{BoardSummary, Clock, SeatFeatures, Standing};
use traits::{Holding, Traits};

/// The kinds of decision, in the order of the layout's.
#[derive(Clone, Copy)]
enum Choice {
    Keep,
    Draft,
    Discard,
    Turn,
    Support,
    Roll,
    Send,
}

static LAYOUT: Layout = Layout {
    game: "valhalla",
    position: SeatFeatures::NAMES,
    decisions: &[
        DecisionKind { name: "keep", context: Context::NAMES, action: CardFeatures::NAMES },
        DecisionKind { name: "draft", context: Context::NAMES, action: CardFeatures::NAMES },
        DecisionKind { name: "discard", context: Context::NAMES, action: CardFeatures::NAMES },
        DecisionKind { name: "turn", context: Context::NAMES, action: TurnFeatures::NAMES },
        DecisionKind { name: "support", context: Context::NAMES, action: SupportFeatures::NAMES },
        DecisionKind { name: "roll", context: Context::NAMES, action: RollFeatures::NAMES },
        DecisionKind { name: "send", context: Context::NAMES, action: SendFeatures::NAMES },
    ],
    horizon: 40.0,
    value_horizon: 60.0,
    batch_games: 192,
    exploration: 0.001,
};

pub fn learning() -> Learning<Valhalla> {
    static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
        Model::shipped(
            &LAYOUT,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/configs/models/valhalla.model")),
        )
    });
    Learning {
        layout: &LAYOUT,
        shipped: || Arc::clone(&SHIPPED),
        features: |game, text| Ok(Box::new(ValhallaFeatures::new(game, bans(text)?))),
        opponents: &[
            "heuristic",
            "heuristic:aggressive",
            "heuristic:careful",
            "heuristic:generous",
            "heuristic:grudging",
        ],
        is_default: true,
    }
}

struct ValhallaFeatures {
    heuristic: Heuristic,
    plays_tactics: bool,
    /// By card.
    traits: Vec<Traits>,
    /// By legal action.
    guesses: Vec<f32>,
    /// Only the measuring of luck uses these two, and it follows one game from its start.
    stakes: luck::Stakes,
    chosen_on_top: usize,
}

/// One seat's position at a decision.
struct Scene<'a> {
    table: BoardSummary<'a>,
    view: View<'a>,
    seat: Seat,
    standings: [Standing; MAX_SEATS],
    hand: Holding,
    traits: &'a [Traits],
    /// Its glory and prospect, less its best rival's.
    lead: f32,
}

impl Scene<'_> {
    /// Whether `seat` will begin another turn.
    #[inline]
    fn has_turn_to_come(&self, seat: Seat) -> bool {
        has_last_turn(self.table.game, self.table.board, seat)
    }
}

impl ValhallaFeatures {
    fn new(game: &Valhalla, bans: Weights) -> Self {
        Self {
            heuristic: Heuristic::new(game, bans),
            plays_tactics: bans.play_tactics,
            traits: game.cards.all().map(|card| Traits::of(game, &game.cards[card], &bans)).collect(),
            guesses: vec![0.0; game.most_actions()],
            stakes: luck::Stakes::default(),
            chosen_on_top: 0,
        }
    }

    #[inline]
    fn table<'a>(
        &mut self,
        game: &'a Valhalla,
        board: &'a Board,
        deck: usize,
    ) -> (BoardSummary<'a>, [Standing; MAX_SEATS]) {
        let (mut standings, mut power) = ([Standing::default(); MAX_SEATS], 0.0);
        for (seat, standing) in Seat::all(game.players).zip(&mut standings) {
            *standing = Standing::of(game, board, &mut self.heuristic.scout, seat);
            power += standing.power;
        }
        (
            BoardSummary {
                game,
                board,
                clock: Clock::of(game, board, deck),
                mean_power: power / game.players as f32,
            },
            standings,
        )
    }

    /// Gives each seat what the battle that is under way is expected to bring it.
    fn add_battle(&mut self, table: &BoardSummary<'_>, state: &State, standings: &mut [Standing; MAX_SEATS]) {
        let (game, board, battle, scout) =
            (table.game, table.board, &table.board.battle, &mut self.heuristic.scout);
        let hands = battle
            .sides
            .map(|side| Holding::of(state.hand(side.seat).of(Kind::Tactic).iter().copied(), &self.traits));
        let [attacker, defender] = battle.sides.map(|side| side.seat);
        let (mut sent, odds) =
            ([standings[attacker.index()].prospect, standings[defender.index()].prospect], {
                if board.stage == Stage::Thor {
                    let [(first, own), (second, theirs)] =
                        Role::BOTH.map(|role| forecast(table, scout, board.stance(role), battle[role].aid));
                    scout.odds(
                        &first,
                        &second,
                        own - theirs + (hands[0].tactic_edge() - hands[1].tactic_edge()) / 2.0,
                    )
                } else {
                    let (side, foe) = (&battle[battle.rolling], battle[battle.rolling.other()].seat);
                    let boost = (hands[battle.rolling as usize].tactic_edge() / 2.0) as i32;
                    let [best] = battle::Roller::new(table, scout, state.hand(foe).len(), 0).best(
                        side.dice,
                        side.aid,
                        0,
                        [boost],
                        false,
                    );
                    if battle.rolling == Role::Attacker { best.odds } else { 1.0 - best.odds }
                }
            });
        if board.stage == Stage::Roll && battle.rolling == Role::Defender {
            sent[0] = board[attacker].squad.glory(battle[Role::Attacker].activated, &game.cards).into();
        }
        let chance = |role: Role| if role == Role::Attacker { odds } else { 1.0 - odds };
        // A warrior in a squad counts for about half of its glory already.
        standings[attacker.index()].battle_gain =
            odds * (sent[0] / 2.0 + f32::from(game.rules.captured_shield_glory));
        standings[defender.index()].battle_gain =
            (1.0 - odds) * sent[1] / 2.0 - odds * f32::from(game.rules.own_shield_glory);
        let tactics = battle.tactics.iter().map(|&(role, card)| (battle[role].seat, role, card));
        for (seat, role, card) in
            tactics.chain(battle.support.iter().map(|given| (given.giver, given.side, given.card)))
        {
            standings[seat.index()].battle_gain += chance(role) * self.traits[card.index()].glory;
        }
    }
}

impl Features<Valhalla> for ValhallaFeatures {
    fn describe_position(&mut self, game: &Valhalla, state: &State, inputs: &mut SeatInputs) {
        let board = &state.board;
        let (table, mut standings) = self.table(game, board, state.deck.len());
        match board.stage {
            Stage::Thor | Stage::Roll if !board.is_ragnarok => self.add_battle(&table, state, &mut standings),
            Stage::Send => {
                let glory =
                    board[board.deciding].squad.glory(board.battle[Role::Defender].activated, &game.cards);
                standings[board.deciding.index()].battle_gain = f32::from(glory) / 2.0;
            }
            _ => {}
        }
        for seat in Seat::all(game.players) {
            let hand = Holding::of(state.hand(seat).iter().copied(), &self.traits);
            inputs.set(seat, &table.features(seat, &standings[seat.index()], &hand).values());
        }
    }

    fn describe_actions(
        &mut self,
        decision: &Decision<'_, Valhalla>,
        chance: &mut Stream,
        candidates: &mut Candidates<'_>,
    ) {
        let Decision { game, seat, view, legal, .. } = *decision;
        let board = view.board();
        let has_tactic = self.plays_tactics && !board.is_ragnarok && !view.hand().of(Kind::Tactic).is_empty();
        let aid = board.battle[board.battle.rolling].aid;
        let has_aid = self.plays_tactics && (aid.free_rerolls > 0 || aid.die_turns > 0);
        let choice = match board.stage {
            Stage::Keep { .. } => Choice::Keep,
            Stage::Draft => Choice::Draft,
            Stage::Discard { .. } => Choice::Discard,
            Stage::PhaseA | Stage::SecondAction | Stage::Add { .. } => Choice::Turn,
            Stage::Thor => Choice::Support,
            Stage::Roll if has_tactic || has_aid && !board.is_ragnarok => Choice::Roll,
            Stage::Send => Choice::Send,
            _ => return candidates.only(self.heuristic.choose(decision, chance).unwrap_or(0)),
        };
        let (table, standings) = self.table(game, board, view.deck_size());
        let worth = |seat: Seat| standings[seat.index()].glory + standings[seat.index()].prospect;
        let lead = worth(seat) - game.others(seat).map(worth).fold(f32::MIN, f32::max);
        let hand = Holding::of(view.hand().iter().copied(), &self.traits);
        let scene = Scene { table, view, seat, standings, hand, traits: &self.traits, lead };
        candidates.begin(choice as usize, &scene.context().values());
        if let Choice::Roll = choice {
            return scene.roll_features(&mut self.heuristic.scout, legal, |action, features| {
                if let Some(index) = place_of(action, legal) {
                    candidates.add(index, &features.values());
                }
            });
        }
        let guesses = &mut self.guesses[..legal.len()];
        let (best, scout) = (self.heuristic.worths_of(decision, guesses), &mut self.heuristic.scout);
        for (index, (&action, worth)) in
            legal.iter().zip(guesses).enumerate().filter(|(_, (_, worth))| worth.is_finite())
        {
            let guess = -(best - *worth).sqrt();
            match (choice, action) {
                (_, Action::Keep { card } | Action::Draft { card } | Action::Discard { card }) => {
                    candidates
                        .add(index, &CardFeatures { guess, ..scene.card_features(scout, card) }.values());
                }
                (_, Action::Support { card, side }) => {
                    candidates.add(
                        index,
                        &SupportFeatures { guess, ..scene.support_features(scout, card, side) }.values(),
                    );
                }
                (Choice::Support, _) => {
                    candidates.add(index, &SupportFeatures { guess, ..Default::default() }.values())
                }
                (_, Action::Send { warriors }) => {
                    candidates
                        .add(index, &SendFeatures { guess, ..scene.send_features(scout, warriors) }.values());
                }
                _ => {
                    let features =
                        scene.turn_features(scout, action, !matches!(board.stage, Stage::Add { .. }));
                    candidates.add(index, &TurnFeatures { guess, ..features }.values());
                }
            }
        }
    }

    fn luck_of_action(
        &mut self,
        game: &Valhalla,
        value: Value<'_>,
        state: &State,
        _: Action,
        samples: &mut Stream,
    ) -> Chances {
        // The deal has no event of its own, and this is the first decision after it.
        let board = &state.board;
        let is_dealt = matches!(board.stage, Stage::Discard { .. }) && board.discards.is_empty();
        if is_dealt { self.luck_of_deal(game, value, state, samples) } else { [0.0; MAX_SEATS] }
    }

    fn luck_of_event(
        &mut self,
        game: &Valhalla,
        value: Value<'_>,
        state: &State,
        event: Event,
        samples: &mut Stream,
    ) -> Chances {
        match event {
            Event::TurnedUp => self.chosen_on_top = 0,
            Event::Returned { on_top, .. } => self.chosen_on_top += usize::from(on_top),
            Event::Drew { seat, .. } => return self.luck_of_draw(game, value, state, seat, samples),
            Event::Rolled => {
                self.find_stakes(game, value, state);
                return self.luck_of_roll(game, state, Dice::NONE, samples);
            }
            Event::Rerolled { kept, .. } => return self.luck_of_roll(game, state, kept, samples),
            _ => {}
        }
        [0.0; MAX_SEATS]
    }

    fn far_enough(&self, _: &Valhalla, from: &State, now: &State) -> bool {
        now.board.stage == Stage::PhaseA && now.board.turns > from.board.turns + 1
    }
}
