//! What the expert sees of Pig.

use std::sync::{Arc, LazyLock};

use super::bots::KeepPace;
use super::rules::{Action, Pig, Position, State};
use crate::bots::bans;
use crate::engine::{Decision, Game, MAX_SEATS, Seat, Stream};
use crate::learn::{
    Candidates, Chances, DecisionKind, Features, Layout, Learning, Model, SeatInputs, Value, features,
};

pub(super) static LAYOUT: Layout = Layout {
    game: "pig",
    position: SeatFeatures::NAMES,
    decisions: &[DecisionKind { name: "roll-or-hold", context: &[], action: RollFeatures::NAMES }],
    horizon: 12.0,
    value_horizon: 12.0,
    batch_games: 24,
    exploration: 0.001,
};

pub fn learning() -> Learning<Pig> {
    static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
        Model::shipped(
            &LAYOUT,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/configs/models/pig.model")),
        )
    });
    Learning {
        layout: &LAYOUT,
        shipped: || Arc::clone(&SHIPPED),
        features: |_, text| bans::<KeepPace>(text).map(|_| Box::new(PigFeatures) as _),
        opponents: &["heuristic", "heuristic:aggressive", "heuristic:careful", "hold:20"],
        is_default: false,
    }
}

/// Points are counted in these, so that the features of a usual game are of about the size of 1.
const POINTS: f32 = 25.0;
/// The first guess gives a score of 1 for this much chance to win.
const CHANCE_A_SCORE: f32 = 0.02;

features! {
    struct SeatFeatures {
        /// The points that the seat and its nearest rival have yet to bank, and their square roots.
        to_go,
        rival_to_go,
        root_to_go,
        root_rival_to_go,
        to_roll,
        /// The turn's total, under `turn_total` for the seat that rolls and under the other name for the rest.
        turn_total,
        rival_turn_total,
        /// The seats that roll before this one.
        wait,
    }
}

features! {
    /// The features of rolling. Those of holding are all 0.
    struct RollFeatures {
        /// How much more the value expects of rolling than of holding.
        value_gain,
        rolls,
        turn_total,
        to_go,
        rival_to_go,
        /// What would be left to go after holding.
        root_left,
        root_rival_to_go,
        rivals,
    }
}

pub(super) struct PigFeatures;

impl Pig {
    fn to_go(&self, position: &Position, seat: Seat) -> f32 {
        self.target.saturating_sub(position.scores[seat.index()]) as f32 / POINTS
    }

    fn rival_to_go(&self, position: &Position, seat: Seat) -> f32 {
        let rivals = Seat::all(self.players).filter(|&other| other != seat);
        rivals.map(|rival| self.to_go(position, rival)).fold(f32::MAX, f32::min)
    }

    fn describe(&self, position: &Position, inputs: &mut SeatInputs) {
        let (roller, total) = (position.turn, position.turn_total as f32 / POINTS);
        let has_won = position.scores[roller.index()] + position.turn_total >= self.target;
        for seat in Seat::all(self.players).filter(|&seat| seat == roller || !has_won) {
            let (to_go, rival_to_go) = (self.to_go(position, seat), self.rival_to_go(position, seat));
            let rolls = f32::from(seat == roller);
            let features = SeatFeatures {
                to_go: to_go / 2.0,
                rival_to_go: rival_to_go / 2.0,
                root_to_go: to_go.sqrt() - 1.0,
                root_rival_to_go: rival_to_go.sqrt() - 1.0,
                to_roll: rolls,
                turn_total: total * rolls,
                rival_turn_total: total * (1.0 - rolls),
                wait: ((seat.index() + self.players - roller.index()) % self.players) as f32 / 2.0,
            };
            inputs.set(seat, &features.values());
        }
    }

    fn chances(&self, value: Value<'_>, position: &Position) -> Chances {
        let mut inputs = SeatInputs::default();
        self.describe(position, &mut inputs);
        value.chances(&inputs)
    }

    /// The position after the turn ends and `banked` points are kept.
    fn after_turn(&self, position: &Position, banked: u32) -> Position {
        let mut after = *position;
        after.scores[position.turn.index()] += banked;
        (after.turn_total, after.turn) = (0, position.turn.next(self.players));
        after
    }

    /// The value of rolling: the mean over the six faces.
    fn chances_of_rolling(&self, value: Value<'_>, position: &Position) -> Chances {
        let mut mean = [0.0; MAX_SEATS];
        for face in 1..=6 {
            let mut after = if face == 1 { self.after_turn(position, 0) } else { *position };
            after.turn_total += if face == 1 { 0 } else { face };
            mean.iter_mut().zip(self.chances(value, &after)).for_each(|(mean, chance)| *mean += chance / 6.0);
        }
        mean
    }
}

impl Features<Pig> for PigFeatures {
    fn describe_position(&mut self, game: &Pig, state: &State, inputs: &mut SeatInputs) {
        game.describe(&state.position, inputs);
    }

    fn describe_actions(
        &mut self,
        decision: &Decision<'_, Pig>,
        _: &mut Stream,
        candidates: &mut Candidates<'_>,
    ) {
        let Decision { game, seat, view: position, legal } = *decision;
        let held = game.chances(candidates.value(), &game.after_turn(position, position.turn_total));
        let rolled = game.chances_of_rolling(candidates.value(), position);
        let (to_go, rival_to_go) = (game.to_go(position, seat), game.rival_to_go(position, seat));
        let turn_total = position.turn_total as f32 / POINTS;
        let roll = RollFeatures {
            value_gain: (rolled[seat.index()] - held[seat.index()]) / CHANCE_A_SCORE,
            rolls: 1.0,
            turn_total: 2.0 * (turn_total - 1.0),
            to_go: to_go - 2.0,
            rival_to_go: rival_to_go - 2.0,
            root_left: (to_go - turn_total).max(0.0).sqrt() - 1.0,
            root_rival_to_go: rival_to_go.sqrt() - 1.0,
            rivals: (game.players - 2) as f32 / 2.0,
        };
        candidates.begin(0, &[]);
        for (index, action) in legal.iter().enumerate() {
            // Holding on nothing only passes the die, and two bots that both did so would never finish.
            match action {
                Action::Roll => candidates.add(index, &roll.values()),
                Action::Hold if position.turn_total > 0 => {
                    candidates.add(index, &RollFeatures::default().values())
                }
                Action::Hold => {}
            }
        }
    }

    fn luck_of_action(
        &mut self,
        game: &Pig,
        value: Value<'_>,
        state: &State,
        action: Action,
        _: &mut Stream,
    ) -> Chances {
        if action == Action::Hold {
            return [0.0; MAX_SEATS];
        }
        let mut after = state.clone();
        game.apply(&mut after, action, &mut ());
        let (expected, got) =
            (game.chances_of_rolling(value, &state.position), game.chances(value, &after.position));
        std::array::from_fn(|seat| got[seat] - expected[seat])
    }

    fn far_enough(&self, _: &Pig, _: &State, _: &State) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::super::optimal::first_wins_against_optimal;
    use super::*;
    use crate::engine::{Luck, Policy};
    use crate::learn::Expert;
    use crate::learn::training::{SelfPlay, Trainer};

    const GAME: Pig = Pig { players: 2, target: 100, head_start: [0; MAX_SEATS] };

    /// The model's exact chance to win as first player against the optimal policy.
    fn exact_wins(model: Model) -> f64 {
        let mut expert = Expert::new(&GAME, Box::new(PigFeatures), Arc::new(model));
        let (mut state, mut chance) =
            (GAME.start(Luck::of_game(0, 0), &mut ()), Luck::of_game(0, 0).stream([]));
        let mut holds = vec![[[false; 100]; 100]; 100];
        for (own, rival) in (0..100).flat_map(|own| (0..100).map(move |rival| (own, rival))) {
            for (total, holds) in holds[own][rival][..100 - own].iter_mut().enumerate() {
                state.position.scores[..2].copy_from_slice(&[own as u32, rival as u32]);
                state.position.turn_total = total as u32;
                let decision = Decision::new(&GAME, &state, Seat::new(0), &[Action::Hold, Action::Roll]);
                *holds = expert.choose(&decision, &mut chance).unwrap() == 0;
            }
        }
        first_wins_against_optimal(Some(&|own, rival, total| holds[own][rival][total]))
    }

    /// Trains from nothing. With `interrupted`, it goes on halfway from what a checkpoint would hold.
    fn trained(games: u64, interrupted: bool) -> Model {
        let bots = || -> (Box<dyn Features<Pig>>, _) {
            (Box::new(PigFeatures), vec![super::super::bots::by_name("heuristic").unwrap().unwrap()])
        };
        let new_trainer = || Trainer::new(&Model::untrained(&LAYOUT), 1, games, 1);
        let learn = |trainer: &mut Trainer, until| {
            let variant = SelfPlay::new(&GAME, 0, 10_000, trainer.batch(), bots);
            trainer.learn_until(&[&variant], until).unwrap();
        };
        let mut trainer = new_trainer();
        learn(&mut trainer, games / 2);
        if interrupted {
            let saved = serde_json::to_string(&trainer.state).unwrap();
            trainer = new_trainer();
            trainer.state = serde_json::from_str(&saved).unwrap();
        }
        trainer.join_league();
        learn(&mut trainer, games);
        trainer.model()
    }

    #[test]
    fn trained_from_nothing_it_comes_within_a_point_of_optimal_play() {
        for model in [trained(20_000, false), Model::clone(&(learning().shipped)())] {
            let wins = exact_wins(model);
            assert!(wins >= 0.52, "{wins}");
        }
    }

    #[test]
    fn training_that_is_resumed_gives_the_same_model() {
        let model = trained(6_000, true);
        assert_eq!(model, trained(6_000, false));
        assert_eq!(Model::from_text(&LAYOUT, &model.to_text()).unwrap(), model);
    }
}
