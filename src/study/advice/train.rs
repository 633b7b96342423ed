//! Trains the expert on a study's variants, and checks it on fresh seeds.

use serde::{Deserialize, Serialize};

use super::{Basis, fresh_seed};
use crate::engine::{GameFailure, Simulation};
use crate::games::Learner;
use crate::input::{BadInput, Place};
use crate::learn::Model;
use crate::learn::training::{Rival, Trainer, TrainerState};
use crate::stats::Estimate;
use crate::study::{Error, Plan, Session};

/// After each stage the work is saved, the model joins the league, and its strength is measured.
const STAGES: u64 = 20;
/// Those measurements, and each last check, have this part of the games of training, up to a limit.
const CURVE_GAMES: (u64, u64) = (200, 2_000);
const CHECK_GAMES: (u64, u64) = (20, 20_000);

pub(crate) struct Training<'a> {
    plan: &'a Plan,
    learner: Learner,
    start: Model,
}

#[derive(Debug, Serialize)]
pub(crate) struct Trained {
    #[serde(flatten)]
    pub basis: Basis,
    pub games: u64,
    pub from_nothing: bool,
    /// The bot that strength is measured against.
    pub opponent: String,
    /// Over all the variants together.
    pub curve: Vec<Strength>,
    /// The new model's wins on fresh seeds: against `opponent`, and against the model that it started from.
    pub against_opponent: Estimate,
    pub against_start: Estimate,
    /// An equal share of the wins, over the variants.
    pub par: f64,
    pub variants: Vec<VariantCheck>,
    #[serde(skip)]
    pub model: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Strength {
    /// The games of training so far.
    pub games: u64,
    pub wins: Estimate,
}

#[derive(Debug, Serialize)]
pub(crate) struct VariantCheck {
    pub name: String,
    pub par: f64,
    pub against_opponent: Option<Estimate>,
    pub against_start: Option<Estimate>,
}

impl<'a> Training<'a> {
    /// It starts from the model that the study's bots name, or else from the shipped one.
    pub fn new(plan: &'a Plan, from_nothing: bool) -> Result<Self, BadInput> {
        let learner =
            plan.variants[0].game.learner().map_err(|error| error.at(Place::new(&plan.study.source)))?;
        let start =
            if from_nothing { Model::untrained(learner.model.layout) } else { Model::clone(&learner.model) };
        Ok(Self { plan, learner, start })
    }

    pub fn run(self, session: &mut Session) -> Result<Trained, Error> {
        let Plan { study, variants } = self.plan;
        let (seed, games) = (study.header.seed, study.header.games);
        let mut trainer = Trainer::new(&self.start, seed, games, self.learner.opponents.len());
        let plays: Vec<_> =
            (0..).zip(variants).filter_map(|(index, v)| v.game.self_play(index, trainer.batch())).collect();
        let plays: Vec<&dyn Simulation> = plays.iter().map(|play| &**play).collect();
        let failed = |failure: GameFailure| {
            let name = &variants[(failure.game % variants.len() as u64) as usize].name;
            Error::Failure(format!(
                "{}, variant `{name}`: a game of training failed: {}.",
                study.source, failure.reason
            ))
        };
        let part = |(part, most): (u64, u64)| games.div_ceil(part).min(most);

        let mut curve = Vec::new();
        for stage in 0..STAGES {
            let (first, until) = (games * stage / STAGES, games * (stage + 1) / STAGES);
            let (state, wins): (TrainerState, Estimate) =
                session.step(&format!("stage {}", stage + 1), (first, games), || {
                    trainer.learn_until(&plays, until).map_err(failed)?;
                    let check = trainer.check(&plays, Rival::Opponent, fresh_seed(seed), part(CURVE_GAMES));
                    Ok((trainer.state.clone(), check.map_err(failed)?.all))
                })?;
            trainer.state = state;
            trainer.join_league();
            curve.push(Strength { games: until, wins });
        }
        curve.dedup_by_key(|strength| strength.games);

        let mut check = |label: &str, rival: Rival<'_>| {
            session.step(label, (games, games), || {
                trainer.check(&plays, rival, fresh_seed(fresh_seed(seed)), part(CHECK_GAMES)).map_err(failed)
            })
        };
        let (opponent, start) =
            (check("checking", Rival::Opponent)?, check("comparing", Rival::Model(&self.start))?);
        let checks = variants.iter().enumerate().map(|(index, variant)| VariantCheck {
            name: variant.name.clone(),
            par: 1.0 / variant.game.lineup().bots.len() as f64,
            against_opponent: opponent.by_variant[index],
            against_start: start.by_variant[index],
        });
        let variants: Vec<VariantCheck> = checks.collect();
        Ok(Trained {
            basis: Basis::of(self.plan),
            games,
            from_nothing: self.start.games == 0,
            opponent: self.learner.opponents[0].to_owned(),
            curve,
            against_opponent: opponent.all,
            against_start: start.all,
            par: variants.iter().map(|variant| variant.par).sum::<f64>() / variants.len() as f64,
            variants,
            model: trainer.model().to_text(),
        })
    }
}
