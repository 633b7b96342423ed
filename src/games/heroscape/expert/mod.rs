//! What the expert sees of Heroscape.
//!
//! The heuristic's score is the first guess at each action, and its bans hold. The other features let the model overrule it.

mod attacks;
mod context;
mod exposure;
mod goals;
mod guesses;
mod lanes;
mod lookahead;
mod luck;
mod orders;
mod position;
mod relief;
mod seat_features;
mod skulls;
mod snapshot;
mod spaces;
mod strikes;
#[cfg(test)]
mod tests;

use std::sync::{Arc, LazyLock};

use arrayvec::ArrayVec;

use super::bots::{Heuristic, Judge, Weights};
use super::content::Army;
use super::rules::{Action, FigureSet, Heroscape, Orders, Position, State, Step, TURNS};
use crate::bots::bans;
use crate::engine::{Decision, Game, Luck, Seat, Stream};
use crate::learn::{
    Candidates, Chances, DecisionKind, Features, Layout, Learning, Model, SeatInputs, Value, chances_in,
};
use attacks::ActionFeatures;
use context::Context;
use exposure::Duels;
use guesses::{into_guesses, keep_the_best, thin_out};
use lanes::{LANES, by_lane};
use lookahead::{Lookahead, hits};
use orders::TurnFeatures;
use position::Prospects;
use relief::Relief;
use seat_features::SeatFeatures;
use skulls::{SkullFeatures, plan_skulls};
use snapshot::{Snapshot, USUAL_WORTH};
use spaces::{Mover, SpaceFeatures};
use strikes::StrikeMaps;

/// The kinds of decision, in the order of the layout's.
#[derive(Clone, Copy)]
enum Kind {
    Move,
    Place,
    Marker,
    Activate,
    Act,
    Skull,
}

pub static LAYOUT: Layout = Layout {
    game: "heroscape",
    position: SeatFeatures::NAMES,
    decisions: &[
        DecisionKind { name: "move", context: Context::NAMES, action: SpaceFeatures::NAMES },
        DecisionKind { name: "place", context: Context::NAMES, action: SpaceFeatures::NAMES },
        DecisionKind { name: "marker", context: Context::NAMES, action: TurnFeatures::NAMES },
        DecisionKind { name: "activate", context: Context::NAMES, action: TurnFeatures::NAMES },
        DecisionKind { name: "act", context: Context::NAMES, action: ActionFeatures::NAMES },
        DecisionKind { name: "skull", context: Context::NAMES, action: SkullFeatures::NAMES },
    ],
    horizon: 35.0,
    value_horizon: 80.0,
    batch_games: 30,
    exploration: 0.003,
};

pub fn learning() -> Learning<Heroscape> {
    static SHIPPED: LazyLock<Arc<Model>> = LazyLock::new(|| {
        Model::shipped(
            &LAYOUT,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/configs/models/heroscape.model")),
        )
    });
    Learning {
        layout: &LAYOUT,
        shipped: || Arc::clone(&SHIPPED),
        features: |game, text| Ok(Box::new(HeroscapeFeatures::new(game, bans(text)?))),
        opponents: &["heuristic", "heuristic:aggressive", "heuristic:careful", "sitter"],
        is_default: true,
    }
}

/// The markers that search looks past the present one.
const MARKERS_AHEAD: u32 = 1;
/// The value is asked about this many of the most promising attacks, and takers of a skull. It is the costliest feature.
const ATTACKS_WEIGHED: usize = 6;
const SKULLS_WEIGHED: usize = 3;
/// With more spaces than this to choose from, not all are judged.
const MANY_SPACES: usize = 24;

pub struct HeroscapeFeatures {
    heuristic: Heuristic,
    guesses: Vec<f32>,
    prospects: Prospects,
    lookahead: Lookahead,
    relief: Vec<Relief>,
    strikes: StrikeMaps,
    /// Room for the outcomes that luck is measured against.
    outcome: Option<Box<State>>,
}

/// One seat's position at a decision, with what has been worked out about it.
pub struct Scene<'a> {
    snapshot: &'a Snapshot<'a>,
    prospects: &'a Prospects,
    chances: Chances,
    seat: Seat,
    orders: Orders,
}

impl HeroscapeFeatures {
    pub fn new(game: &Heroscape, weights: Weights) -> Self {
        let (heuristic, guesses) = (Heuristic::new(game, weights), vec![0.0; game.most_actions()]);
        Self {
            heuristic,
            guesses,
            prospects: Prospects::new(),
            lookahead: Lookahead::new(),
            relief: relief::of(game),
            strikes: StrikeMaps::new(game),
            outcome: Some(Box::new(game.start(Luck::of_game(0, 0), &mut ()))),
        }
    }
}

impl Features<Heroscape> for HeroscapeFeatures {
    fn describe_position(&mut self, game: &Heroscape, state: &State, inputs: &mut SeatInputs) {
        let judge = Judge::new(game.field(&state.position), &self.heuristic.precomputed, Seat::default());
        self.strikes.update(judge.field, |figure| judge.traits(figure).worth.range);
        let mut snapshot = Snapshot::new(&judge, &self.relief, &self.strikes);
        snapshot.fill(|seat| Some(state.orders[seat.index()]));
        self.prospects.describe(&snapshot, inputs);
    }

    fn describe_actions(
        &mut self,
        decision: &Decision<'_, Heroscape>,
        chance: &mut Stream,
        candidates: &mut Candidates<'_>,
    ) {
        if let Some(pick) = self.heuristic.draft_pick(decision, chance) {
            return candidates.only(pick);
        }
        let Decision { game, seat, view, legal } = *decision;
        let (position, field, guesses) =
            (view.position, game.field(view.position), &mut self.guesses[..legal.len()]);
        self.heuristic.score_all(decision, guesses);
        // The choices within a power are too many and too rare to learn, so the heuristic weighs them by their steps.
        let interrupted = !(position.spirits | position.summoners).is_empty() || position.step == Step::Power;
        let placed = match position.step {
            _ if interrupted => None,
            Step::Move { figure } => Some(figure),
            Step::Deploy => field.next_to_deploy(),
            Step::Drop { card } => field.next_to_drop(card),
            Step::Clone { .. } => field.next_to_clone(),
            _ => None,
        };
        let is_surveyed = placed.is_some() && position.step != Step::Deploy;
        into_guesses(guesses, if is_surveyed { 1.0 / 12.0 } else { 1.0 });
        // Little hangs on the decoy, or on the order of figures that will all move.
        let is_slight = position.step == (Step::Mark { placed: TURNS })
            || position.step == Step::Activate
                && position.turn.unmoved.len() <= position.turn.moves_left.into();
        if interrupted || is_slight {
            return candidates.only(guesses.iter().position(|&guess| guess == 0.0).unwrap_or(0));
        }

        if placed.is_some() && legal.len() > MANY_SPACES {
            thin_out(legal, guesses);
        }
        let judge = Judge::new(field, &self.heuristic.precomputed, seat);
        if let (Step::Deploy, Some(figure)) = (position.step, placed) {
            self.heuristic.survey.make(&judge, figure, None);
        }
        self.strikes.update(judge.field, |figure| judge.traits(figure).worth.range);
        let mut snapshot = Snapshot::new(&judge, &self.relief, &self.strikes);
        snapshot.fill(|other| (other == seat).then_some(view.orders));
        let value = candidates.value();
        let chances = self.prospects.chances(&snapshot, value, &mut self.lookahead.inputs);
        self.lookahead.forget(&snapshot);
        if let Step::Wound { skulls } = position.step {
            plan_skulls(&snapshot, skulls, legal, guesses);
        }
        if matches!(position.step, Step::Attack | Step::Wound { .. }) {
            keep_the_best(
                legal,
                guesses,
                if position.step == Step::Attack { ATTACKS_WEIGHED } else { SKULLS_WEIGHED },
            );
            for (&action, _) in legal.iter().zip(&*guesses).filter(|(_, guess)| guess.is_finite()) {
                if let Action::Wound { figure } = action {
                    self.lookahead.find_stake(&mut snapshot, value, &chances, figure);
                }
                for (figure, _) in hits(&snapshot, action).into_iter().flat_map(|(_, hits)| hits) {
                    self.lookahead.find_stake(&mut snapshot, value, &chances, figure);
                }
            }
        }
        let scene =
            Scene { snapshot: &snapshot, prospects: &self.prospects, chances, seat, orders: view.orders };
        let allowed = legal.iter().zip(&*guesses).enumerate().filter(|(_, (_, guess))| guess.is_finite());
        let allowed = allowed.map(|(index, (&action, &guess))| (index, action, guess));

        if let Some(figure) = placed {
            let (figure, is_moving) = (snapshot.describe(figure), matches!(position.step, Step::Move { .. }));
            candidates.begin(
                if is_moving { Kind::Move } else { Kind::Place } as usize,
                &scene.context(Some(&figure)).values(),
            );
            let stances = allowed.filter_map(|(index, action, guess)| match action {
                Action::Move { to, risk, .. } => Some((index, to, risk, guess)),
                Action::Place { on } => Some((index, on, 0, guess)),
                _ => is_moving.then_some((index, position[figure.id].stance, 0, guess)),
            });
            let mut duels = Duels::new(&scene, figure);
            duels.fill(if is_moving {
                stances.clone().map(|option| figure.hexes[option.1.0.index()]).max().unwrap_or(0)
            } else {
                u8::MAX
            });
            let mover = Mover::new(&scene, &self.heuristic.survey, figure);
            let minds_moving = is_moving && field.unit(figure.id).script.minds_moving;
            let patience = if minds_moving { 3.0 * judge.patience(figure.id) / USUAL_WORTH } else { 0.0 };
            let mut stances = stances.peekable();
            while let Some(&first) = stances.peek() {
                let batch: ArrayVec<_, LANES> = stances.by_ref().take(LANES).collect();
                let exposure = duels.exposure(&by_lane(|lane| batch.get(lane).unwrap_or(&first).1));
                for (lane, &(index, on, risk, guess)) in batch.iter().enumerate() {
                    let stays = f32::from(is_moving && legal[index] == Action::Pass);
                    candidates.add(
                        index,
                        &SpaceFeatures {
                            guess,
                            stays,
                            patience: stays * patience,
                            ..mover.features(on, risk, &exposure, lane)
                        }
                        .values(),
                    );
                }
            }
            return;
        }
        let kind = match position.step {
            Step::Mark { .. } => Kind::Marker,
            Step::Activate => Kind::Activate,
            Step::Wound { .. } => Kind::Skull,
            _ => Kind::Act,
        };
        candidates.begin(kind as usize, &scene.context(None).values());
        for (index, action, guess) in allowed {
            match action {
                Action::Mark { card } => {
                    let markers = view.orders.iter().filter(|&&order| order == Some(card)).count() as u8;
                    let follows_itself = f32::from(view.orders.iter().flatten().last() == Some(&card));
                    let features = scene.marker_features(card, markers);
                    candidates.add(index, &TurnFeatures { guess, follows_itself, ..features }.values());
                }
                Action::Activate { figure } => {
                    let features = scene.turn_features(FigureSet::only(figure), 1, 0);
                    candidates.add(index, &TurnFeatures { guess, ..features }.values());
                }
                Action::Wound { figure } => {
                    let features = scene.skull_features(&self.lookahead, figure);
                    candidates.add(index, &SkullFeatures { guess, ..features }.values());
                }
                _ => {
                    let features = scene.action_features(&self.lookahead, action, legal);
                    candidates.add(index, &ActionFeatures { guess, ..features }.values());
                }
            }
        }
    }

    fn luck_of_action(
        &mut self,
        game: &Heroscape,
        value: Value<'_>,
        state: &State,
        action: Action,
        samples: &mut Stream,
    ) -> Chances {
        let mut room = self.outcome.take().expect("it is put back after each use");
        let chances = |outcome: &State| chances_in(self, game, value, outcome);
        let luck = luck::of_action(game, (state, &mut room), action, samples, chances);
        self.outcome = Some(room);
        luck
    }

    fn has_random_setup(&self, game: &Heroscape) -> bool {
        game.setup.sides.iter().any(|side| matches!(side.army, Army::Random | Army::Best(_)))
    }

    fn far_enough(&self, _: &Heroscape, from: &State, now: &State) -> bool {
        let clock =
            |position: &Position| u32::from(position.round) * u32::from(TURNS) + u32::from(position.marker);
        let ahead =
            if matches!(from.position.step, Step::Mark { .. }) { TURNS.into() } else { MARKERS_AHEAD };
        clock(&now.position) >= clock(&from.position) + ahead
            && !matches!(now.position.step, Step::Wound { .. })
    }
}
